package crt

import (
	"bytes"

	"footplate/content/plugin/win32/internal/format"
	"footplate/content/plugin/win32/internal/process"
)

// keepsWide reports whether wide characters lie in the file as they do in memory.
func (s stream) keepsWide() bool {
	return s.Kind == process.File && (!s.Text || s.Coding == utf16Coding)
}

func (s stream) codePage() uint32 {
	if s.Coding == utf8Coding {
		return process.UTF8
	}
	return codePage(s.p)
}

// get reads a character, or gives format.End.
func (s stream) get(w width) int {
	s.p.SetWord(s.address+streamCount, 0)
	if s.flags()&hasPushed != 0 {
		s.setFlags(0, hasPushed)
		return int(s.p.Word(s.address + streamPushed))
	}
	s.p.Charge(12)
	data, size := s.p.Unread(s.Handle), uint32(1)
	lineEnd := "\r\n"
	if w == wide && s.keepsWide() {
		size, lineEnd = 2, "\r\x00\n\x00"
	}
	if !s.Reads || uint32(len(data)) < size || s.Text && size == 1 && data[0] == endOfText {
		s.setFlags(atEnd, 0)
		return format.End
	}
	unit := int(data[0])
	switch {
	case s.Text && bytes.HasPrefix(data, []byte(lineEnd)):
		unit, size = '\n', 2*size
	case size == 2:
		unit |= int(data[1]) << 8
	case w == wide && unit >= 0x80:
		size = min(sequenceLength(s.codePage(), uint32(unit)), uint32(len(data)))
		unit = int(s.p.Widen(process.FromBytes(data[:size]), s.codePage())[0])
	}
	s.Position += size
	return unit
}

// unget steps back if that gives the same character, so that several can be put back.
func (s stream) unget(unit uint32, w width) uint32 {
	if unit == failed || unit == 0xffff || s.flags()&hasPushed != 0 {
		return unitOf(failed, w) | failed*process.Bool(w == narrow)
	}
	unit = unitOf(unit, w)
	data, last := s.p.Contents(s.Handle), s.Position-1
	s.setFlags(0, atEnd)
	if w == narrow && last < uint32(len(data)) && uint32(data[last]) == unit {
		s.Position--
	} else {
		s.p.SetWord(s.address+streamPushed, unit)
		s.setFlags(hasPushed, 0)
	}
	return unit
}

func (s stream) putText(chars process.Chars, w width) bool {
	s.p.SetWord(s.address+streamCount, 0)
	if w == wide && !s.keepsWide() {
		chars, w = s.p.Recode(chars, narrow, s.codePage()), narrow
	}
	var lines process.Chars
	for _, unit := range chars {
		if unit == '\n' && s.Text && w == wide {
			lines = append(lines, '\r')
		}
		lines = append(lines, unit)
	}
	return s.write(lines.Bytes(w))
}

// scan reads ahead as far as scanf looks, and then goes back to the end of what it used.
func (s stream) scan(style format.Style, pattern, list uint32, sized bool) uint32 {
	type step struct {
		unit            int
		position, flags uint32 // before it
	}
	var steps []step
	source := func(i uint32) int {
		for uint32(len(steps)) <= i {
			s.p.Charge(20)
			before := step{position: s.Position, flags: s.flags()}
			before.unit = s.get(style.Width)
			steps = append(steps, before)
		}
		s.p.Charge(2)
		return steps[i].unit
	}
	stored, used := format.Scan(s.p, style, source, pattern, list, sized)
	if used < uint32(len(steps)) && steps[used].unit != format.End {
		s.Position = steps[used].position
		s.setFlags(steps[used].flags, failed)
	}
	return uint32(stored)
}

func addStreamText(t table) {
	// The end is -1 for narrow functions, and 0xffff for wide ones.
	result := func(unit uint32, w width) uint32 { return unit & (failed >> (16 * (w - 1))) }
	console := func(p guest, i uint32) stream { return streamAt(p, standardStreams(p)+i*streamSize) }
	put := func(s stream, unit uint32, w width) uint32 {
		return result(unitOf(unit, w)|failed*process.Bool(!s.putText(process.Chars{uint16(unitOf(unit, w))}, w)), w)
	}
	t.CText("fgetc getc _fgetc_nolock _getc_nolock _filbuf", "fgetwc getwc _fgetwc_nolock", func(p guest, a args, w width) uint32 {
		return result(uint32(streamAt(p, a[0]).get(w)), w)
	})
	t.CText("getchar", "getwchar", func(_ guest, _ args, w width) uint32 { return result(failed, w) })
	t.CText("ungetc _ungetc_nolock", "ungetwc", func(p guest, a args, w width) uint32 { return streamAt(p, a[1]).unget(a[0], w) })
	t.CText("fputc putc _fputc_nolock _putc_nolock _flsbuf", "fputwc putwc", func(p guest, a args, w width) uint32 {
		return put(streamAt(p, a[1]), a[0], w)
	})
	t.CText("putchar", "putwchar", func(p guest, a args, w width) uint32 { return put(console(p, 1), a[0], w) })
	t.CText("fputs", "fputws", func(p guest, a args, w width) uint32 {
		return process.Bool(streamAt(p, a[1]).putText(p.String(a[0], w), w)) - 1
	})
	t.CText("puts", "_putws", func(p guest, a args, w width) uint32 {
		return process.Bool(console(p, 1).putText(append(p.String(a[0], w), '\n'), w)) - 1
	})
	t.CText("fgets", "fgetws", func(p guest, a args, w width) uint32 {
		s, n := streamAt(p, a[2]), uint32(0)
		for unit := 0; unit != '\n' && int32(n+1) < int32(a[1]); n++ {
			unit = s.get(w)
			if unit == format.End {
				break
			}
			p.SetChar(a[0], n, w, uint32(unit))
		}
		if n == 0 && a[1] != 1 {
			return 0
		}
		p.SetChar(a[0], n, w, 0)
		return a[0]
	})
}

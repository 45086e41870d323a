package crt

import (
	"math/bits"

	"footplate/content/plugin/win32/internal/format"
	"footplate/content/plugin/win32/internal/process"
)

// sequenceLength returns the bytes in a character of a code page, from its first.
func sequenceLength(page, first uint32) uint32 {
	if page == process.UTF8 {
		return uint32(max(bits.LeadingZeros8(^uint8(first)), 1))
	}
	return 1 + process.Bool(process.IsLeadByte(page, first))
}

func addMultibyte(t table) {
	other := func(w width) width { return narrow + wide - w }
	converted := func(p guest, from uint32, to width) process.Chars {
		return p.Recode(p.String(from, other(to)), to, codePage(p))
	}
	put := func(p guest, buffer, room uint32, w width, chars process.Chars) uint32 {
		if buffer == 0 {
			return chars.Len()
		}
		p.PutChars(buffer, w, append(chars, 0)[:min(room, chars.Len()+1)])
		return min(room, chars.Len())
	}
	t.CText("wcstombs _wcstombs_l", "mbstowcs _mbstowcs_l", func(p guest, a args, w width) uint32 {
		return put(p, a[0], a[2], w, converted(p, a[1], w))
	})
	t.CText("wcstombs_s _wcstombs_s_l", "mbstowcs_s _mbstowcs_s_l", func(p guest, a args, w width) uint32 {
		chars, result := converted(p, a[3], w), uint32(0)
		if a[1] != 0 {
			if a[4] == noLimit && chars.Len() >= a[2] && a[2] > 0 {
				chars, result = chars[:a[2]-1], truncated
			}
			chars = chars[:min(chars.Len(), a[4])]
			result |= putChecked(p, a[1], a[2], w, chars)
		}
		p.Put(a[0], chars.Len()+1)
		return result
	})
	t.C("mbtowc mbrtowc", func(p guest, a args) uint32 { return widenOne(p, a[0], a[1], a[2]) })
	t.C("mblen mbrlen", func(p guest, a args) uint32 { return widenOne(p, 0, a[0], a[1]) })
	t.C("wctomb wcrtomb", func(p guest, a args) uint32 {
		chars := p.Recode(process.Chars{uint16(a[1])}, narrow, codePage(p))
		return put(p, a[0], chars.Len(), narrow, chars)
	})
	t.C("btowc wctob", process.FirstArgument)
	t.C("isleadbyte _ismbblead", func(p guest, a args) uint32 { return process.Bool(process.IsLeadByte(p.CodePage, a[0]&0xff)) })
	addPairs(t)
}

func widenOne(p guest, result, text, most uint32) uint32 {
	if text == 0 || most == 0 {
		return 0
	}
	n := sequenceLength(codePage(p), p.Char(text, 0, narrow))
	if n > most {
		return failed
	}
	unit := p.Widen(p.Chars(text, narrow, n), codePage(p))[0]
	if result != 0 {
		p.SetChar(result, 0, wide, uint32(unit))
	}
	return n * process.Bool(unit != 0)
}

// addPairs adds the functions that must not take the second byte of a pair for a character.
func addPairs(t table) {
	next := func(p guest, at uint32) uint32 { return at + 1 + process.Bool(p.IsPair(at, narrow)) }
	value := func(p guest, at uint32) uint32 {
		if p.IsPair(at, narrow) {
			return p.Char(at, 0, narrow)<<8 | p.Char(at, 1, narrow)
		}
		return p.Char(at, 0, narrow)
	}
	t.C("_mbsinc", func(p guest, a args) uint32 { return next(p, a[0]) })
	t.C("_mbsnextc", func(p guest, a args) uint32 { return value(p, a[0]) })
	t.C("_mbclen", func(p guest, a args) uint32 { return next(p, a[0]) - a[0] })
	t.C("_mbslen _mbstrlen", func(p guest, a args) (n uint32) {
		for at := a[0]; value(p, at) != 0; at = next(p, at) {
			n++
		}
		return n
	})
	for name, first := range map[string]bool{"_mbschr": true, "_mbsrchr": false} {
		t.C(name, func(p guest, a args) (found uint32) {
			for at := a[0]; ; at = next(p, at) {
				if value(p, at) == a[1] {
					found = at
				}
				if value(p, at) == 0 || first && found != 0 {
					return found
				}
			}
		})
	}
}

// classes returns those of a character. In the "C" locale, no byte above ASCII has any.
func classes(p guest, unit uint32, w width) uint32 {
	if w == narrow && unit >= 0x80 || unitOf(unit, w) == 0xffff {
		return 0
	}
	p.Charge(format.ClassCost)
	return format.Classes(unitOf(unit, w))
}

// ClassTable returns the address of the classes of each byte.
func ClassTable(p guest) uint32 {
	return p.Once("classes", func() uint32 {
		table := p.Alloc(2*(128+256)) + 2*128 // a signed char can be an index
		for unit := range uint32(0x80) {
			p.SetChar(table, unit, wide, format.Classes(unit)&^(format.Blank*process.Bool(unit == '\t')))
		}
		return table
	})
}

func addClasses(t table) {
	const graphic = format.Alpha | format.Digit | format.Punct
	for name, wanted := range map[string]uint32{
		"alpha": format.Alpha, "upper": format.Upper, "lower": format.Lower, "digit": format.Digit, "xdigit": format.Hex,
		"space": format.Space, "punct": format.Punct, "cntrl": format.Control, "blank": format.Blank,
		"alnum": format.Alpha | format.Digit, "graph": graphic,
	} {
		t.CText("is"+name+" _is"+name+"_l _ismbc"+name, "isw"+name, func(p guest, a args, w width) uint32 { return classes(p, a[0], w) & wanted })
	}
	t.CText("isprint", "iswprint", func(p guest, a args, w width) uint32 {
		return classes(p, a[0], w) & (graphic | format.Blank) * process.Bool(a[0] != '\t')
	})
	t.CText("_isctype _isctype_l", "iswctype is_wctype", func(p guest, a args, w width) uint32 { return classes(p, a[0], w) & a[1] })
	t.C("__isascii iswascii", func(_ guest, a args) uint32 { return process.Bool(a[0] < 0x80) })
	t.C("__toascii", func(_ guest, a args) uint32 { return a[0] & 0x7f })
	t.C("tolower _tolower _tolower_l towlower _mbctolower", func(_ guest, a args) uint32 { return lower(a[0]) })
	t.C("toupper _toupper _toupper_l towupper _mbctoupper", func(_ guest, a args) uint32 { return upper(a[0]) })
	t.C("__pctype_func __pwctype_func", func(p guest, _ args) uint32 { return ClassTable(p) })
	t.Variable("_ctype", func(p guest) uint32 { return ClassTable(p) - 2 })
	addVariable(t, "_pctype", "__p__pctype", func(p guest) uint32 { return word("pointer to classes", ClassTable(p))(p) })
}

package windows

import (
	"unicode"

	"footplate/content/plugin/win32/internal/format"
	"footplate/content/plugin/win32/internal/process"
)

func addStrings(t table) {
	for _, f := range []struct {
		name string
		pops uint32
		body process.TextBody
	}{
		{"lstrlen", 1, func(p guest, a args, w width) uint32 { return p.String(a[0], w).Len() }},
		{"lstrcpy", 2, func(p guest, a args, w width) uint32 { return copyString(p, a[0], 0, process.NoLimit, a[1], w) }},
		{"lstrcpyn", 3, func(p guest, a args, w width) uint32 { return copyString(p, a[0], 0, a[2], a[1], w) }},
		{"lstrcat", 2, func(p guest, a args, w width) uint32 {
			return copyString(p, a[0], p.String(a[0], w).Len(), process.NoLimit, a[1], w)
		}},
		{"lstrcmp", 2, func(p guest, a args, w width) uint32 {
			return collate(p, p.String(a[0], w), p.String(a[1], w), w, false)
		}},
		{"lstrcmpi", 2, func(p guest, a args, w width) uint32 {
			return collate(p, p.String(a[0], w), p.String(a[1], w), w, true)
		}},
	} {
		t.StdText(f.name, f.pops, f.body)
		t.Std(f.name, f.pops, f.body.Of(narrow))
	}
	t.StdText("wsprintf", 0, func(p guest, a args, w width) uint32 { return printShort(p, a, p.Rest(2), w) })
	t.StdText("wvsprintf", 3, func(p guest, a args, w width) uint32 { return printShort(p, a, a[2], w) })
	t.StdText("StrToInt", 1, func(p guest, a args, w width) uint32 {
		n, _ := format.InMemory(p, a[0], w, process.NoLimit).Integer(0, 10)
		return uint32(n.Wrapped())
	})
	addCharacters(t)
	addCountedStrings(t)
}

func copyString(p guest, to, skip, room, from uint32, w width) uint32 {
	if to == 0 || from == 0 {
		return 0
	}
	p.PutString(to+skip*w, room, w, p.Chars(from, w, p.Length(from, w, room)))
	return to
}

func printShort(p guest, a args, list uint32, w width) uint32 {
	const room = 1025
	return p.PutString(a[0], room, w, format.Print(p, format.Style{Width: w, Old: true}, a[1], list))
}

// nextChar returns the address after the character at an address, which may be a pair of bytes.
func nextChar(p guest, address uint32, w width) uint32 {
	return address + w*(process.Bool(p.Char(address, 0, w) != 0)+process.Bool(p.IsPair(address, w)))
}

func addCharacters(t table) {
	t.StdText("CharNext", 1, func(p guest, a args, w width) uint32 { return nextChar(p, a[0], w) })
	t.StdText("CharPrev", 2, func(p guest, a args, w width) uint32 {
		at := a[0]
		for next := at; next < a[1] && p.Char(next, 0, w) != 0; next = nextChar(p, next, w) {
			at = next
		}
		return at
	})
	t.Std("CharToOemA OemToCharA", 2, func(p guest, a args) uint32 { return min(copyString(p, a[1], 0, process.NoLimit, a[0], narrow), 1) })
	for name, to := range map[string]func(rune) rune{"CharUpper": unicode.ToUpper, "CharLower": unicode.ToLower} {
		t.StdText(name, 1, func(p guest, a args, w width) uint32 {
			if a[0] <= 0xffff {
				return uint32(changeCase(p, process.Chars{uint16(a[0])}, w, to)[0])
			}
			p.PutChars(a[0], w, changeCase(p, p.String(a[0], w), w, to))
			return a[0]
		})
		t.StdText(name+"Buff", 2, func(p guest, a args, w width) uint32 {
			p.PutChars(a[0], w, changeCase(p, p.Chars(a[0], w, a[1]), w, to))
			return a[1]
		})
	}
	for name, classes := range map[string]uint32{
		"IsCharAlpha": format.Alpha, "IsCharAlphaNumeric": format.Alpha | format.Digit, "IsCharUpper": format.Upper, "IsCharLower": format.Lower,
	} {
		t.StdText(name, 1, func(p guest, a args, w width) uint32 {
			return process.Bool(format.Classes(uint32(p.Convert(process.Chars{uint16(a[0])}, w, wide)[0]))&classes != 0)
		})
	}
}

// addCountedStrings adds the strings of OLE, which Delphi uses for wide text. Their size is before them.
func addCountedStrings(t table) {
	allocate := func(p guest, from, count uint32) uint32 {
		count = min(count, 1<<30)
		block := p.Alloc(4 + (count+1)*wide)
		p.SetWord(block, count*wide)
		if from != 0 {
			p.Copy(block+4, from, count*wide)
		}
		return block + 4
	}
	t.Std("SysAllocStringLen", 2, func(p guest, a args) uint32 { return allocate(p, a[0], a[1]) })
	t.Std("SysAllocString", 1, func(p guest, a args) uint32 { return allocate(p, a[0], p.String(a[0], wide).Len()) })
	t.Std("SysFreeString", 1, func(p guest, a args) uint32 { return process.Bool(p.Free(a[0] - 4)) })
	t.Std("SysReAllocStringLen", 3, func(p guest, a args) uint32 {
		old := p.Word(a[0])
		p.SetWord(a[0], allocate(p, a[1], a[2]))
		p.Free(old - 4)
		return 1
	})
	t.Std("SysStringLen", 1, func(p guest, a args) uint32 {
		if a[0] == 0 {
			return 0
		}
		return p.Word(a[0]-4) / wide
	})
	t.Std("VariantInit VariantClear", 1, func(p guest, a args) uint32 { p.SetChar(a[0], 0, wide, 0); return 0 })
}

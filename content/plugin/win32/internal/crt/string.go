package crt

import (
	"cmp"
	"slices"

	"footplate/content/plugin/win32/internal/process"
)

func same(unit uint32) uint32 { return unit }

func lower(unit uint32) uint32 { return unit + 0x20*process.Bool(unit-'A' < 26) }

func upper(unit uint32) uint32 { return unit - 0x20*process.Bool(unit-'a' < 26) }

// unitOf cuts a character argument to its width.
func unitOf(argument uint32, w width) uint32 { return argument & (1<<(8*w) - 1) }

func compare(p guest, x, y, most uint32, w width, fold func(uint32) uint32) uint32 {
	for i := range most {
		a, b := fold(p.Char(x, i, w)), fold(p.Char(y, i, w))
		if a != b || a == 0 {
			return uint32(cmp.Compare(a, b))
		}
	}
	return 0
}

// copyString copies up to a number of units and then a 0, and returns the units before the 0.
func copyString(p guest, to, from, most uint32, w width) uint32 {
	n := p.Length(from, w, most)
	p.Copy(to, from, n*w)
	p.SetChar(to, n, w, 0)
	return n
}

func end(p guest, text uint32, w width) uint32 { return text + w*p.Length(text, w, noLimit) }

// change replaces each unit of a string, up to a number. It leaves pairs of bytes alone.
func change(p guest, text, most uint32, w width, to func(uint32) uint32) uint32 {
	for i := uint32(0); i < most && p.Char(text, i, w) != 0; i++ {
		if p.IsPair(text+i*w, w) {
			i++
		} else {
			p.SetChar(text, i, w, to(p.Char(text, i, w)))
		}
	}
	return text
}

func addStrings(t table) {
	t.CText("strlen", "wcslen", func(p guest, a args, w width) uint32 { return p.Length(a[0], w, noLimit) })
	t.CText("strnlen __strncnt", "wcsnlen __wcsncnt", func(p guest, a args, w width) uint32 { return p.Length(a[0], w, a[1]) })
	t.CText("strcpy _mbscpy", "wcscpy", func(p guest, a args, w width) uint32 { copyString(p, a[0], a[1], noLimit, w); return a[0] })
	t.CText("strcat _mbscat", "wcscat", func(p guest, a args, w width) uint32 {
		copyString(p, end(p, a[0], w), a[1], noLimit, w)
		return a[0]
	})
	t.CText("strncat _mbsnbcat", "wcsncat", func(p guest, a args, w width) uint32 {
		copyString(p, end(p, a[0], w), a[1], a[2], w)
		return a[0]
	})
	t.CText("strncpy _mbsnbcpy", "wcsncpy", func(p guest, a args, w width) uint32 {
		n := p.Length(a[1], w, a[2])
		p.Copy(a[0], a[1], n*w)
		p.Set(a[0]+n*w, product(a[2]-n, w), 0)
		return a[0]
	})
	t.CText("_strdup strdup _mbsdup", "_wcsdup", func(p guest, a args, w width) uint32 {
		if a[0] == 0 {
			return 0
		}
		return p.NewString(p.String(a[0], w), w)
	})
	t.CText("strxfrm", "wcsxfrm", func(p guest, a args, w width) uint32 {
		p.PutString(a[0], a[2], w, p.String(a[1], w))
		return p.Length(a[1], w, noLimit)
	})
	t.CText("strcmp strcoll _mbscmp", "wcscmp wcscoll", func(p guest, a args, w width) uint32 { return compare(p, a[0], a[1], noLimit, w, same) })
	t.CText("strncmp _mbsnbcmp", "wcsncmp", func(p guest, a args, w width) uint32 { return compare(p, a[0], a[1], a[2], w, same) })
	t.CText("_stricmp _strcmpi stricmp _stricoll _mbsicmp", "_wcsicmp _wcsicoll", func(p guest, a args, w width) uint32 {
		return compare(p, a[0], a[1], noLimit, w, lower)
	})
	t.CText("_strnicmp strnicmp _mbsnbicmp", "_wcsnicmp", func(p guest, a args, w width) uint32 { return compare(p, a[0], a[1], a[2], w, lower) })
	for name, to := range map[string]func(uint32) uint32{"lwr": lower, "upr": upper} {
		t.CText("_str"+name+" _mbs"+name, "_wcs"+name, func(p guest, a args, w width) uint32 { return change(p, a[0], noLimit, w, to) })
		t.CText("_str"+name+"_s _mbs"+name+"_s", "_wcs"+name+"_s", func(p guest, a args, w width) uint32 { change(p, a[0], a[1], w, to); return 0 })
	}
	t.CText("_strset", "_wcsset", func(p guest, a args, w width) uint32 {
		return change(p, a[0], noLimit, w, func(uint32) uint32 { return a[1] })
	})
	t.CText("_strnset", "_wcsnset", func(p guest, a args, w width) uint32 {
		return change(p, a[0], a[2], w, func(uint32) uint32 { return a[1] })
	})
	t.CText("_strrev", "_wcsrev", func(p guest, a args, w width) uint32 {
		chars := p.String(a[0], w)
		slices.Reverse(chars)
		p.PutChars(a[0], w, chars)
		return a[0]
	})
}

// copyChecked copies up to a number of units to a place in a buffer. With cut, what does not fit is left out.
func copyChecked(p guest, buffer, room, at, from, most uint32, w width, cut bool) uint32 {
	if buffer == 0 || at >= room || from == 0 && most != 0 {
		return setErrno(p, invalid)
	}
	switch {
	case p.Length(from, w, min(most, room-at)) < room-at:
		copyString(p, buffer+at*w, from, most, w)
		return 0
	case cut:
		copyString(p, buffer+at*w, from, room-at-1, w)
		return truncated
	}
	p.SetChar(buffer, 0, w, 0)
	return setErrno(p, outOfRange)
}

func addCheckedStrings(t table) {
	t.CText("strcpy_s _mbscpy_s", "wcscpy_s", func(p guest, a args, w width) uint32 {
		return copyChecked(p, a[0], a[1], 0, a[2], noLimit, w, false)
	})
	t.CText("strncpy_s _mbsnbcpy_s", "wcsncpy_s", func(p guest, a args, w width) uint32 {
		return copyChecked(p, a[0], a[1], 0, a[2], a[3], w, a[3] == noLimit)
	})
	t.CText("strcat_s _mbscat_s", "wcscat_s", func(p guest, a args, w width) uint32 {
		return copyChecked(p, a[0], a[1], p.Length(a[0], w, a[1]), a[2], noLimit, w, false)
	})
	t.CText("strncat_s _mbsnbcat_s", "wcsncat_s", func(p guest, a args, w width) uint32 {
		return copyChecked(p, a[0], a[1], p.Length(a[0], w, a[1]), a[2], a[3], w, a[3] == noLimit)
	})
}

// find returns the address of a unit in a string, or 0. The 0 at its end can be found.
func find(p guest, text, unit uint32, w width) uint32 {
	for ; p.Char(text, 0, w) != unit; text += w {
		if p.Char(text, 0, w) == 0 {
			return 0
		}
	}
	return text
}

// skip returns the address of the first unit that is, or is not, in a set. It stops at the end.
func skip(p guest, text, set uint32, w width, members bool) uint32 {
	for p.Char(text, 0, w) != 0 && (find(p, set, p.Char(text, 0, w), w) != 0) == members {
		text += w
	}
	return text
}

func addSearches(t table) {
	t.CText("strchr", "wcschr", func(p guest, a args, w width) uint32 { return find(p, a[0], unitOf(a[1], w), w) })
	t.CText("strrchr", "wcsrchr", func(p guest, a args, w width) uint32 {
		for at := end(p, a[0], w); at >= a[0]; at -= w {
			if p.Char(at, 0, w) == unitOf(a[1], w) {
				return at
			}
		}
		return 0
	})
	t.CText("strstr _mbsstr", "wcsstr", func(p guest, a args, w width) uint32 {
		n := p.Length(a[1], w, noLimit)
		for at := a[0]; ; at += w {
			if compare(p, at, a[1], n, w, same) == 0 {
				return at
			}
			if p.Char(at, 0, w) == 0 {
				return 0
			}
		}
	})
	t.CText("strspn _mbsspn", "wcsspn", func(p guest, a args, w width) uint32 { return (skip(p, a[0], a[1], w, true) - a[0]) / w })
	t.CText("strcspn _mbscspn", "wcscspn", func(p guest, a args, w width) uint32 { return (skip(p, a[0], a[1], w, false) - a[0]) / w })
	t.CText("strpbrk _mbspbrk", "wcspbrk", func(p guest, a args, w width) uint32 {
		at := skip(p, a[0], a[1], w, false)
		return at * process.Bool(p.Char(at, 0, w) != 0)
	})
	// The newer wcstok has a third argument, and the older not. A place of our own serves both.
	t.CText("strtok _mbstok", "wcstok", func(p guest, a args, w width) uint32 { return token(p, a[0], a[1], p.Static("tokens", 12)+4*w, w) })
	t.CText("strtok_s _mbstok_s", "wcstok_s", func(p guest, a args, w width) uint32 { return token(p, a[0], a[1], a[2], w) })
}

func token(p guest, text, separators, place uint32, w width) uint32 {
	text = cmp.Or(text, p.Word(place))
	if text == 0 {
		return 0
	}
	text = skip(p, text, separators, w, true)
	after := skip(p, text, separators, w, false)
	p.SetWord(place, after)
	if p.Char(after, 0, w) != 0 {
		p.SetChar(after, 0, w, 0)
		p.SetWord(place, after+w)
	}
	return text * process.Bool(after != text)
}

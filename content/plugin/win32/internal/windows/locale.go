package windows

import (
	"slices"
	"strconv"
	"time"
	"unicode"

	"footplate/content/plugin/win32/internal/format"
	"footplate/content/plugin/win32/internal/process"
)

const english = 0x409

func addLocale(t table) {
	t.Std(`GetUserDefaultLCID GetSystemDefaultLCID GetThreadLocale GetUserDefaultLangID GetSystemDefaultLangID
		GetUserDefaultUILanguage GetSystemDefaultUILanguage`, 0, process.Returns(english))
	t.Std("SetThreadLocale IsValidLocaleName", 1, process.Returns(1))
	t.Std("IsValidLocale", 2, process.Returns(1))
	t.Std("LocaleNameToLCID", 2, process.Returns(english))
	name := append(process.ASCII("en-US"), 0)
	t.Std("GetUserDefaultLocaleName", 2, func(p guest, a args) uint32 { return giveChars(p, a[0], a[1], wide, name) })
	t.Std("LCIDToLocaleName", 4, func(p guest, a args) uint32 { return giveChars(p, a[1], a[2], wide, name) })
	t.StdText("EnumSystemLocales", 2, func(p guest, a args, w width) uint32 { p.Call(a[0], p.Constant("00000409", w)); return 1 })
	t.StdText("EnumCalendarInfo", 4, func(guest, args, width) uint32 { return 1 })
	t.StdText("GetLocaleInfo", 4, localeInfo)
	t.Std("GetLocaleInfoEx", 4, process.TextBody(localeInfo).Of(wide))
	t.StdText("LCMapString", 6, mapString)
	t.Std("LCMapStringEx", 9, process.TextBody(mapString).Of(wide))
	t.StdText("CompareString", 6, compareString)
	t.Std("CompareStringEx", 9, process.TextBody(compareString).Of(wide))
	t.Std("GetStringTypeW", 4, func(p guest, a args) uint32 { return stringType(p, a[1], a[2], a[3], wide) })
	t.Std("GetStringTypeA", 5, func(p guest, a args) uint32 { return stringType(p, a[2], a[3], a[4], narrow) })
	t.StdText("GetStringTypeEx", 5, func(p guest, a args, w width) uint32 { return stringType(p, a[2], a[3], a[4], w) })
}

func localeText(p guest, item uint32) (string, bool) {
	const days, shortDays, months, shortMonths, end = 0x2a, 0x31, 0x38, 0x44, 0x50
	switch {
	case item == 0x0b || item == 0x1004:
		return strconv.Itoa(int(p.CodePage)), true
	case item >= days && item < shortDays:
		return time.Weekday((item - days + 1) % 7).String(), true
	case item >= shortDays && item < months:
		return time.Weekday((item - shortDays + 1) % 7).String()[:3], true
	case item >= months && item < shortMonths:
		return time.Month(item - months + 1).String(), true
	case item >= shortMonths && item < end:
		return time.Month(item - shortMonths + 1).String()[:3], true
	}
	text, found := map[uint32]string{
		0x01: "0409", 0x02: "English (United States)", 0x03: "ENU", 0x04: "English", 0x05: "1", 0x06: "United States", 0x07: "USA",
		0x09: "0409", 0x0c: ",", 0x0d: "1", 0x0e: ".", 0x0f: ",", 0x10: "3;0", 0x11: "2", 0x12: "1", 0x14: "$", 0x15: "USD",
		0x16: ".", 0x17: ",", 0x18: "3;0", 0x19: "2", 0x1a: "2", 0x1b: "0", 0x1c: "0", 0x1d: "/", 0x1e: ":", 0x1f: shortDate,
		0x20: "dddd, MMMM d, yyyy", 0x21: "0", 0x23: "0", 0x25: "0", 0x28: "AM", 0x29: "PM", 0x50: "", 0x51: "-", 0x52: "3",
		0x53: "0", 0x54: "1", 0x55: "0", 0x56: "1", 0x57: "0", 0x59: "en", 0x5a: "US", 0x5c: "en-US",
		0x1001: "English", 0x1002: "United States", 0x1003: longTime, 0x1005: "0", 0x1009: "1",
	}[item]
	return text, found
}

func localeInfo(p guest, a args, w width) uint32 {
	const asNumber, badFlags = 0x20000000, 1004
	p.Charge(500)
	text, found := localeText(p, a[1]&0xffff)
	if !found {
		return p.Fail(badFlags)
	}
	if a[1]&asNumber == 0 {
		return giveChars(p, a[2], a[3], w, append(process.ASCII(text), 0))
	}
	base := 10
	if len(text) > 1 && text[0] == '0' {
		base = 16
	}
	n, _ := strconv.ParseUint(text, base, 32) // what is not a number gives 0
	p.Put(a[2], uint32(n))
	return 4 / w
}

// changeCase maps each letter. One whose other case the code page lacks stays as it is.
func changeCase(p guest, chars process.Chars, w width, to func(rune) rune) process.Chars {
	p.Charge(5 * len(chars))
	changed := slices.Clone(chars)
	for i := 0; i < len(chars); i++ {
		switch unit := chars[i]; {
		case unit < 0x80 || w == wide:
			changed[i] = uint16(to(rune(unit)))
		case process.IsLeadByte(p.CodePage, uint32(unit)):
			i++
		default:
			other := p.Convert(process.Chars{uint16(to(rune(p.Convert(chars[i:i+1], narrow, wide)[0])))}, wide, narrow)
			if len(other) == 1 && other[0] != '?' {
				changed[i] = other[0]
			}
		}
	}
	return changed
}

func mapString(p guest, a args, w width) uint32 {
	const lower, upper, sortKey = 0x100, 0x200, 0x400
	chars := takeChars(p, a[2], a[3], w)
	switch {
	case a[1]&sortKey != 0:
		key := p.Recode(p.Convert(changeCase(p, chars, w, unicode.ToLower), w, wide), narrow, process.UTF8)
		return giveChars(p, a[4], a[5], narrow, append(key, 0))
	case a[1]&lower != 0:
		chars = changeCase(p, chars, w, unicode.ToLower)
	case a[1]&upper != 0:
		chars = changeCase(p, chars, w, unicode.ToUpper)
	}
	return giveChars(p, a[4], a[5], w, chars)
}

// collate orders text by its letters, and then with lower case first.
func collate(p guest, x, y process.Chars, w width, ignoreCase bool) uint32 {
	order := slices.Compare(changeCase(p, x, w, unicode.ToLower), changeCase(p, y, w, unicode.ToLower))
	if order == 0 && !ignoreCase {
		order = slices.Compare(y, x)
	}
	return uint32(order)
}

func compareString(p guest, a args, w width) uint32 {
	const ignoreCase, equal = 1, 2
	take := func(address, count uint32) process.Chars {
		if int32(count) < 0 {
			count = process.NoLimit
		}
		return p.Chars(address, w, count)
	}
	return equal + collate(p, take(a[2], a[3]), take(a[4], a[5]), w, a[1]&ignoreCase != 0)
}

func stringType(p guest, text, count, result uint32, w width) uint32 {
	const defined = 0x200
	for i, unit := range p.Convert(takeChars(p, text, count, w), w, wide) {
		p.Charge(format.ClassCost)
		p.SetChar(result, uint32(i), wide, format.Classes(uint32(unit))|defined)
	}
	return 1
}

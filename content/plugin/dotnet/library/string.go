package library

import (
	"slices"
	"strings"
	"unicode"

	"footplate/content/plugin/dotnet/interp"
)

const newLine = "\r\n"

// chars makes a member that gives a string.
func chars(f func(c call) []uint16) interp.Func {
	return func(c call) value { return c.NewChars(f(c)) }
}

func stringClasses() []class {
	table := members{
		"Empty":                              func(c call) value { return c.Literal(nil) },
		".ctor(char[],int?,int?)":            chars(func(c call) []uint16 { return narrow[uint16](part(c, 1)) }),
		".ctor(char,int)":                    chars(func(c call) []uint16 { return repeat(c, c.A[1], c.A[2].Int()) }),
		"get_Length()":                       func(c call) value { return integer(len(c.A[0].R.Text)) },
		"ToString(IFormatProvider?) Clone()": interp.First,
		"Intern(string)":                     func(c call) value { return c.Literal(c.Chars(0)) },
		"Copy(string)":                       chars(func(c call) []uint16 { return c.Chars(0) }),
		"GetHashCode()":                      func(c call) value { return integer(hashText(c.Chars(0))) },
		"IsNullOrEmpty(string)":              test(func(c call) bool { return c.A[0].R == nil || len(c.A[0].R.Text) == 0 }),
		"IsNullOrWhiteSpace(string)":         test(func(c call) bool { return c.A[0].R == nil || strings.TrimSpace(c.Text(0)) == "" }),
		"ToLower*(CultureInfo?)":             chars(func(c call) []uint16 { return mapChars(c.Chars(0), unicode.ToLower) }),
		"ToUpper*(CultureInfo?)":             chars(func(c call) []uint16 { return mapChars(c.Chars(0), unicode.ToUpper) }),
		"Trim*(char|char[]?)":                chars(trim),
		"PadLeft(int,char?)":                 chars(func(c call) []uint16 { return append(padding(c), c.Chars(0)...) }),
		"PadRight(int,char?)":                chars(func(c call) []uint16 { return slices.Concat(c.Chars(0), padding(c)) }),
		"Remove(int,int?)":                   chars(removeText),
		"Insert(int,string)":                 chars(insertText),
		"Replace(char|string,char|string)":   chars(replaceText),
		"Split(char|char[]|string|string[],int?,StringSplitOptions?)": split,
		"Format(IFormatProvider?,string,...)":                         chars(func(c call) []uint16 { return composite(c, 0) }),
		"Concat(...)":                                                 func(c call) value { return join(c, nil, 0) },
		"Join(string,*)":                                              func(c call) value { return join(c, shownAt(c, 0), 1) },
		"GetEnumerator()":                                             func(c call) value { return enumerate(c, charArray(c, c.Chars(0)), overArray, c.Type("char")) },
		"get_Chars(int)":                                              getChar,
		"Substring(int,int?)":                                         chars(substring),
		"ToCharArray(int?,int?)":                                      func(c call) value { return charArray(c, substring(c)) },
		"CopyTo(int,char[],int,int)": do(func(c call) {
			copy(part(c, 2), charArray(c, within(c, c.Chars(0), c.A[1].Int(), c.A[4].Int())).R.Fields)
		}),
	}
	return []class{
		{Name: "System.String", Implements: "IComparable ICloneable IComparable`1<string> IEquatable`1<string> IEnumerable`1<char>", Members: table.With(searchMembers())},
		{Name: "System.CharEnumerator", Base: "Footplate.Enumerator`1<char>"},
	}
}

func searchMembers() members {
	mode := func(c call) comparison { return comparison(c.Option("StringComparison").N | c.Option("bool").N) }
	equals := func(c call) bool {
		if mode(c)&ignoringCase != 0 {
			return (ordinal|ignoringCase).compare(c.Machine, c.A[0], c.A[1]) == 0
		}
		return (c.A[1].R == nil || c.A[1].R.Type == c.Method.Owner) && equal(c.Machine, c.A[0], c.A[1], c.Method.Owner)
	}
	return members{
		"Equals(*) Equals(string?,string,StringComparison?) op_Equality(*,*)": test(equals),
		"op_Inequality(*,*)": test(func(c call) bool { return !equals(c) }),
		"CompareTo(*) Compare(string,string,StringComparison|bool?,CultureInfo?)": func(c call) value {
			return integer(mode(c).compare(c.Machine, c.A[0], c.A[1]))
		},
		"Compare(string,int,string,int,int,StringComparison|bool?)": func(c call) value {
			piece := func(i int) []uint16 {
				return within(c, c.Chars(i), c.A[i+1].Int(), min(c.A[4].Int(), len(c.Chars(i))-c.A[i+1].Int()))
			}
			return integer(mode(c).order(piece(0), piece(2)))
		},
		"CompareOrdinal(string,string)": func(c call) value { return integer(ordinal.compare(c.Machine, c.A[0], c.A[1])) },
		"StartsWith(char|string,StringComparison|bool?,CultureInfo?)": test(func(c call) bool {
			return hasPrefix(mode(c).fold(c.Chars(0)), mode(c).fold(textAt(c, 1)))
		}),
		"EndsWith(char|string,StringComparison|bool?,CultureInfo?)": test(func(c call) bool {
			all, end := mode(c).fold(c.Chars(0)), mode(c).fold(textAt(c, 1))
			return hasPrefix(all[max(len(all)-len(end), 0):], end)
		}),
		"Contains(char|string,StringComparison?)": test(func(c call) bool { return search(c, mode(c), false) >= 0 }),
		"IndexOf(char|string,int?,int?,StringComparison?) IndexOfAny(char[],int?,int?)": func(c call) value {
			return integer(search(c, mode(c), false))
		},
		"LastIndexOf(char|string,int?,int?,StringComparison?) LastIndexOfAny(char[],int?,int?)": func(c call) value {
			return integer(search(c, mode(c), true))
		},
	}
}

func getChar(c call) value {
	text := c.A[0].R.Text
	if uint64(c.A[1].N) >= uint64(len(text)) {
		c.Raise("IndexOutOfRangeException", "Index was outside the bounds of the array.")
	}
	return integer(int(text[c.A[1].N]))
}

func substring(c call) []uint16 {
	part, _ := rest(c, c.A[0].R.Text, 1)
	return part
}

func charArray(c call, text []uint16) value {
	array := c.NewArray(c.Type("char[]"), len(text))
	for i, char := range text {
		array.Field(i).N = int64(char)
	}
	return array
}

// textAt returns A[i], which is a character or a string.
func textAt(c call, i int) []uint16 {
	if c.Param(i).Short == "char" {
		return []uint16{uint16(c.A[i].N)}
	}
	return c.Chars(i)
}

// choices returns the texts in A[i], which is a character, a string, an array of either, or null.
func choices(c call, i int) (texts [][]uint16) {
	if len(c.A) <= i || !c.A[i].Bool() && c.Param(i).Short != "char" {
		return nil
	}
	if c.Param(i).Rank == 0 {
		return [][]uint16{textAt(c, i)}
	}
	for _, v := range part(c, i) {
		if c.Param(i).Elem.Short == "char" {
			texts = append(texts, []uint16{uint16(v.N)})
		} else if v.R != nil && len(v.R.Text) > 0 {
			texts = append(texts, v.R.Text)
		}
	}
	return texts
}

func hasPrefix(text, prefix []uint16) bool {
	return len(text) >= len(prefix) && slices.Equal(text[:len(prefix)], prefix)
}

// prefixLength returns the length of the first of some choices that text begins with, or -1.
func prefixLength(c call, text []uint16, choices [][]uint16) int {
	for _, choice := range choices {
		c.Pay(1 + len(choice)/16)
		if hasPrefix(text, choice) {
			return len(choice)
		}
	}
	return -1
}

// separatorLength is like prefixLength, but with no choices it looks for white space.
func separatorLength(c call, text []uint16, choices [][]uint16) int {
	if choices == nil && unicode.IsSpace(rune(text[0])) {
		return 1
	}
	return prefixLength(c, text, choices)
}

func search(c call, mode comparison, backwards bool) int {
	if c.Param(1).Short != "char" {
		c.Object(1)
	}
	wanted := choices(c, 1)
	for i := range wanted {
		wanted[i] = mode.fold(wanted[i])
	}
	text, start := c.A[0].R.Text, 0
	if !backwards {
		text, start = rest(c, text, 2)
	} else if len(text) > 0 && len(c.A) > 2 && c.Param(2).Short == "int" {
		end := min(c.A[2].Int()+1, len(text))
		if len(c.A) > 3 && c.Param(3).Short == "int" {
			start = end - c.A[3].Int()
		}
		text = within(c, text, start, end-start)
	}
	if mode&ignoringCase != 0 || wanted == nil {
		c.Pay(len(text))
	}
	text = mode.fold(text)
	for i := range max(len(text), 1) {
		if backwards {
			i = max(len(text)-1-i, 0)
		}
		if prefixLength(c, text[i:], wanted) >= 0 {
			return start + i
		}
	}
	return -1
}

func trim(c call) []uint16 {
	text, unwanted := c.Chars(0), choices(c, 1)
	for c.Method.Name != "TrimEnd" && len(text) > 0 && separatorLength(c, text, unwanted) > 0 {
		text = text[1:]
	}
	for c.Method.Name != "TrimStart" && len(text) > 0 && separatorLength(c, text[len(text)-1:], unwanted) > 0 {
		text = text[:len(text)-1]
	}
	return text
}

func repeat(c call, char value, count int) []uint16 {
	inRange(c, count >= 0)
	c.Reserve(2 * count)
	return slices.Repeat([]uint16{uint16(char.N)}, count)
}

func padding(c call) []uint16 {
	inRange(c, c.A[1].N >= 0)
	char, given := c.Find("char")
	if !given {
		char = integer(' ')
	}
	return repeat(c, char, max(c.A[1].Int()-len(c.A[0].R.Text), 0))
}

func removeText(c call) []uint16 {
	text := c.Chars(0)
	gone, start := rest(c, text, 1)
	return slices.Concat(text[:start], text[start+len(gone):])
}

func insertText(c call) []uint16 {
	text := c.Chars(0)
	head := within(c, text, 0, c.A[1].Int())
	return slices.Concat(head, shownAt(c, 2), text[len(head):])
}

func replaceText(c call) []uint16 {
	old, with := [][]uint16{textAt(c, 1)}, shownAt(c, 2)
	if len(old[0]) == 0 {
		c.Raise("ArgumentException", "String cannot be of zero length.")
	}
	var out interp.Object
	for text := c.Chars(0); len(text) > 0; {
		if prefixLength(c, text, old) > 0 {
			c.AppendText(&out, with)
			text = text[len(old[0]):]
		} else {
			out.Text = append(out.Text, text[0])
			text = text[1:]
		}
	}
	return out.Text
}

func split(c call) value {
	text, separators := c.Chars(0), choices(c, 1)
	most, limited := c.Find("int")
	inRange(c, most.N >= 0)
	keepEmpty := c.Option("StringSplitOptions").N&1 == 0
	parts := c.NewArray(c.Type("string[]"), 0)
	start := 0
	for i := 0; i < len(text); i++ {
		n := separatorLength(c, text[i:], separators)
		if n <= 0 {
			continue
		}
		if keepEmpty || i > start {
			if limited && len(parts.R.Fields)+1 >= most.Int() {
				break
			}
			c.Append(parts.R, c.NewChars(text[start:i]))
		}
		start = i + n
		i = start - 1
	}
	if (keepEmpty || start < len(text)) && !(limited && most.N == 0) {
		c.Append(parts.R, c.NewChars(text[start:]))
	}
	return parts
}

// objects returns the arguments from A[i] on, or the items of one that is a collection, as objects.
func objects(c call, i int) []value {
	if len(c.A) != i+1 || c.Param(i).Rank == 0 && c.Param(i).Short != "IEnumerable`1" {
		return c.A[i:]
	}
	if c.Param(i).Rank > 0 {
		return part(c, i)
	}
	list := collect(c, i)
	for n, v := range list {
		list[n] = c.Box(v, c.Param(i).Args[0])
	}
	return list
}

func join(c call, separator []uint16, first int) value {
	out := c.NewChars(nil)
	for i, v := range objects(c, first) {
		if i > 0 {
			c.AppendText(out.R, separator)
		}
		c.AppendText(out.R, shown(c.Machine, v, ""))
	}
	return out
}

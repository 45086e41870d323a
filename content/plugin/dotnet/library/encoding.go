package library

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"footplate/content/plugin/dotnet/interp"
)

// The slots of an Encoding. A null one stands for UTF-8 without a byte-order mark.
const encodingName, encodingMarked = 0, 1

// webName returns the name that the web has for a code page or for another name.
func webName(name string) string {
	known := map[string]string{"932": "shift_jis", "936": "gbk", "949": "euc-kr", "950": "big5", "1200": "utf-16le", "1201": "utf-16be",
		"20127": "us-ascii", "ascii": "us-ascii", "28591": "latin1", "51932": "euc-jp", "65001": "utf-8", "0": "windows-1252"}[name]
	_, err := strconv.Atoi(name)
	if known == "" && err == nil {
		return "windows-" + name
	}
	if known == "" {
		return name
	}
	return known
}

func codec(e value) encoding.Encoding {
	if e.R == nil {
		return unicode.UTF8
	}
	found, err := htmlindex.Get(e.Field(encodingName).String())
	if err != nil {
		return unicode.UTF8
	}
	return found
}

func isASCII(e value) bool { return e.R != nil && e.Field(encodingName).String() == "us-ascii" }

// onlyASCII puts question marks for other characters, if the encoding is ASCII.
func onlyASCII(e value, text string) string {
	if !isASCII(e) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r > 127 {
			return '?'
		}
		return r
	}, text)
}

// decode turns bytes into text. Readers of files obey a byte-order mark.
func decode(c call, data []byte, e value, obeyMark bool) string {
	c.Reserve(4 * len(data))
	var decoder transform.Transformer = codec(e).NewDecoder()
	if obeyMark {
		decoder = unicode.BOMOverride(decoder)
	}
	text, _, _ := transform.Bytes(decoder, data) // what is not valid becomes U+FFFD
	return onlyASCII(e, string(text))
}

// encode turns text into bytes, with a question mark for each UTF-16 unit that the encoding lacks.
func encode(c call, text []uint16, e value) []byte {
	c.Reserve(100 + 8*len(text))
	encoder := codec(e).NewEncoder()
	data, _, err := transform.Bytes(encoder, []byte(goString(text)))
	if err == nil && !isASCII(e) {
		return data
	}
	c.Pay(20 * len(text))
	data = nil
	for _, r := range goString(text) {
		bytes, err := encoder.String(onlyASCII(e, string(r)))
		if err != nil || bytes == "?" {
			bytes = strings.Repeat("?", utf16.RuneLen(r))
		}
		data = append(data, bytes...)
	}
	return data
}

func preamble(c call, e value) []byte {
	if e.R == nil || !e.Field(encodingMarked).Bool() {
		return nil
	}
	return encode(c, []uint16{0xFEFF}, e)
}

func encodingClasses() []class {
	get := func(c call, name string) value {
		_, err := htmlindex.Get(name)
		if err != nil {
			c.Raise("ArgumentException", "'"+name+"' is not a supported encoding name.")
		}
		return c.New(c.Type("Encoding"), c.NewString(name), boolean(strings.HasPrefix(name, "utf")))
	}
	fixed := func(name string) interp.Func { return func(c call) value { return get(c, name) } }
	subclass := func(class, name, params string) interp.Class {
		return interp.Class{Name: "System.Text." + class, Base: "Encoding", Members: members{".ctor(" + params + ")": do(func(c call) {
			*c.Field(encodingName), *c.Field(encodingMarked) = c.NewString(name), boolean(name == "utf-16le" || len(c.A) > 1 && c.A[1].Bool())
		})}}
	}
	bytes := func(c call) value { return byteArray(c.Machine, encode(c, shownAt(c, 1), c.A[0])) }
	return []class{
		{Name: "System.Text.Encoding", Fields: "name:string marked:bool", Members: members{
			"get_UTF8()": fixed("utf-8"), "get_ASCII()": fixed("us-ascii"), "get_Default()": fixed("windows-1252"),
			"get_Unicode()": fixed("utf-16le"), "get_BigEndianUnicode()": fixed("utf-16be"),
			"GetEncoding(int|string)": func(c call) value {
				return get(c, webName(strings.ToLower(strings.TrimSpace(goString(shownAt(c, 0))))))
			},
			"get_WebName()": interp.Getter(encodingName),
			"GetPreamble()": func(c call) value { return byteArray(c.Machine, preamble(c, c.A[0])) },
			"GetBytes(string) GetBytes(char[],int?,int?)": bytes,
			"GetByteCount(string|char[])":                 func(c call) value { return integer(len(bytes(c).R.Fields)) },
			"GetString(byte[],int?,int?)":                 text(func(c call) string { return decode(c, narrow[byte](part(c, 1)), c.A[0], false) }),
		}},
		subclass("UTF8Encoding", "utf-8", "bool?,bool?"),
		subclass("ASCIIEncoding", "us-ascii", ""),
		subclass("UnicodeEncoding", "utf-16le", ""),
	}
}

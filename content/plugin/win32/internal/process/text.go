package process

import (
	"bytes"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// A Width is the bytes in one unit of a string.
type Width = uint32

// The widths. Narrow text is in a code page, and wide text in UTF-16.
const (
	Narrow Width = 1
	Wide   Width = 2
)

// Chars are the units of a string of either width, without the 0 at its end.
type Chars []uint16

const (
	// NoLimit is a length that nothing reaches.
	NoLimit = 0xffffffff
	// MaxChars is the most units that are taken out of the guest at once.
	MaxChars = 8 << 20
	// UTF8 is the number of that code page.
	UTF8 = 65001
)

// ASCII returns the units of a string that is the same in every code page.
func ASCII(text string) Chars { return FromBytes([]byte(text)) }

// FromBytes returns the units of a narrow string.
func FromBytes(data []byte) Chars {
	chars := make(Chars, len(data))
	for i, b := range data {
		chars[i] = uint16(b)
	}
	return chars
}

// Bytes returns units as they lie in memory.
func (c Chars) Bytes(w Width) []byte {
	data := make([]byte, 0, len(c)*int(w))
	for _, unit := range c {
		data = append(data, byte(unit))
		if w == Wide {
			data = append(data, byte(unit>>8))
		}
	}
	return data
}

// Len returns the count of units.
func (c Chars) Len() uint32 { return uint32(len(c)) }

// Char returns one unit of a string. It charges, so a loop over a string needs no other limit.
func (p *Process) Char(address, index uint32, w Width) uint32 {
	p.Charge(2)
	return uint32(p.Load(address+index*w, w))
}

// SetChar changes one unit of a string.
func (p *Process) SetChar(address, index uint32, w Width, value uint32) {
	p.Charge(2)
	p.Store(address+index*w, w, uint64(value))
}

// Length counts the units of a string, up to a limit.
func (p *Process) Length(address uint32, w Width, most uint32) uint32 {
	n := uint32(0)
	for w == Narrow && n < most {
		part := p.View(address + n)
		before, _, found := bytes.Cut(part[:min(uint32(len(part)), most-n)], []byte{0})
		p.Charge(1 + len(before)/16)
		n += uint32(len(before))
		if found {
			return n
		}
	}
	for n < most && p.Char(address, n, w) != 0 {
		n++
	}
	return n
}

// Bytes returns a copy of some memory.
func (p *Process) Bytes(address, size uint32) []byte {
	if size > MaxChars {
		panic(Stop("passed the system more than 8 MiB at once"))
	}
	p.Charge(10 + int(size/8))
	data := make([]byte, size)
	p.Read(address, data)
	return data
}

// Chars returns a number of units, or with NoLimit those before the first 0.
func (p *Process) Chars(address uint32, w Width, count uint32) Chars {
	if count == NoLimit {
		count = p.Length(address, w, MaxChars+1)
	}
	data := p.Bytes(address, min(count, MaxChars+1)*w)
	p.Charge(int(count))
	chars := make(Chars, count)
	for i := range chars {
		chars[i] = uint16(data[i*int(w)])
		if w == Wide {
			chars[i] |= uint16(data[2*i+1]) << 8
		}
	}
	return chars
}

// String returns the units before the first 0. A null pointer gives none.
func (p *Process) String(address uint32, w Width) Chars {
	if address == 0 {
		return nil
	}
	return p.Chars(address, w, NoLimit)
}

// PutChars writes units, with no 0 after them.
func (p *Process) PutChars(address uint32, w Width, chars Chars) {
	p.Charge(10 + len(chars))
	p.Write(address, chars.Bytes(w))
}

// PutString writes as much of a string as fits in some room with a 0, and returns the units before the 0.
func (p *Process) PutString(address, room uint32, w Width, chars Chars) uint32 {
	if room == 0 {
		return 0
	}
	chars = chars[:min(chars.Len(), room-1)]
	p.PutChars(address, w, chars)
	p.SetChar(address, chars.Len(), w, 0)
	return chars.Len()
}

// NewString returns a copy of a string on the heap.
func (p *Process) NewString(chars Chars, w Width) uint32 {
	address := p.Alloc((chars.Len() + 1) * w)
	p.PutChars(address, w, chars)
	return address
}

// Constant returns the address of a string of the system's.
func (p *Process) Constant(text string, w Width) uint32 {
	return p.Once(strings.Repeat(`"`, int(w))+text, func() uint32 { return p.NewString(ASCII(text), w) })
}

// Encoding returns that of a code page, or nil.
func Encoding(codePage uint32) encoding.Encoding {
	switch codePage {
	case 437:
		return charmap.CodePage437
	case 850:
		return charmap.CodePage850
	case 866:
		return charmap.CodePage866
	case 874:
		return charmap.Windows874
	case 932:
		return japanese.ShiftJIS
	case 936:
		return simplifiedchinese.GBK
	case 949:
		return korean.EUCKR
	case 950:
		return traditionalchinese.Big5
	case 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258:
		return [...]*charmap.Charmap{
			charmap.Windows1250, charmap.Windows1251, charmap.Windows1252, charmap.Windows1253, charmap.Windows1254,
			charmap.Windows1255, charmap.Windows1256, charmap.Windows1257, charmap.Windows1258,
		}[codePage-1250]
	case 20127, 28591:
		return charmap.ISO8859_1
	case UTF8:
		return unicode.UTF8
	}
	return nil
}

// LeadBytes returns the first and last of each range of bytes that start a pair in a code page.
func LeadBytes(codePage uint32) []byte {
	switch codePage {
	case 932:
		return []byte{0x81, 0x9f, 0xe0, 0xfc}
	case 936, 949, 950:
		return []byte{0x81, 0xfe}
	}
	return nil
}

// IsLeadByte reports whether a byte starts a pair in a code page.
func IsLeadByte(codePage, b uint32) bool {
	for ranges := LeadBytes(codePage); len(ranges) > 0; ranges = ranges[2:] {
		if b >= uint32(ranges[0]) && b <= uint32(ranges[1]) {
			return true
		}
	}
	return false
}

// IsPair reports whether a character of two bytes starts at an address, in the code page of the process.
func (p *Process) IsPair(address uint32, w Width) bool {
	return w == Narrow && IsLeadByte(p.CodePage, p.Char(address, 0, w)) && p.Char(address, 1, w) != 0
}

// Widen turns narrow text of a known code page into wide text.
func (p *Process) Widen(narrow Chars, codePage uint32) Chars {
	p.Charge(30 + 6*len(narrow))
	text, _ := Encoding(codePage).NewDecoder().Bytes(narrow.Bytes(Narrow)) // what is not valid becomes U+FFFD
	wide := Chars(utf16.Encode(bytes.Runes(text)))
	if _, single := Encoding(codePage).(*charmap.Charmap); single {
		for i, unit := range wide {
			if unit == 0xfffd { // Windows keeps the bytes that have no letter
				wide[i] = narrow[i]
			}
		}
	}
	return wide
}

// Narrowed turns wide text into narrow text. What the code page lacks is given to a function, which
// returns what to put in its place.
func (p *Process) Narrowed(wide Chars, codePage uint32, lacking func(rune) string) Chars {
	p.Charge(30 + 4*len(wide))
	e := Encoding(codePage)
	_, single := e.(*charmap.Charmap)
	encoder := e.NewEncoder()
	var narrow []byte
	for _, r := range utf16.Decode(wide) {
		if r < 0x80 || single && r < 0xa0 {
			narrow = append(narrow, byte(r))
			continue
		}
		p.Charge(40)
		piece, err := encoder.String(string(r))
		if err != nil {
			piece = lacking(r)
		}
		narrow = append(narrow, piece...)
	}
	return FromBytes(narrow)
}

// Convert changes the width of text, in the code page of the process.
func (p *Process) Convert(chars Chars, from, to Width) Chars {
	if from == to {
		return chars
	}
	return p.Recode(chars, to, p.CodePage)
}

// Recode turns text of the other width into one width. What the code page lacks becomes a question mark.
func (p *Process) Recode(chars Chars, to Width, codePage uint32) Chars {
	if to == Wide {
		return p.Widen(chars, codePage)
	}
	return p.Narrowed(chars, codePage, func(rune) string { return "?" })
}

// Decode returns text as a Go string.
func (p *Process) Decode(chars Chars, w Width) string {
	p.Charge(3 * len(chars))
	return string(utf16.Decode(p.Convert(chars, w, Wide)))
}

// Encode is the reverse of Decode.
func (p *Process) Encode(text string, w Width) Chars {
	return p.Convert(utf16.Encode([]rune(text)), Wide, w)
}

// Text returns the string at an address as a Go string.
func (p *Process) Text(address uint32, w Width) string { return p.Decode(p.String(address, w), w) }

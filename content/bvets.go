package content

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"footplate/content/diag"
)

// A BveTsText is a text file of BVE 5 or 6.
type BveTsText struct {
	// Kind is what its header calls it, in lower case, such as "map" or "structure list". It is
	// empty if the file has no header.
	Kind    string
	Version float64
	Text    string // with the header blanked out, so that lines keep their numbers
}

// bveTsHeader matches a first line such as "BveTs Map 2.02:shift_jis".
var bveTsHeader = regexp.MustCompile(`(?i)^[\s"\x{FEFF}]*(bvets +([a-z ]*[a-z]) *(\d+(?:\.\d+)?)?[ \t]*(?::[ \t]*([\w-]*))?"?)`)

const bveTsHeaderSize = 256

// BveTsKind returns what the header of a BVE 5 or 6 file calls it, in lower case, or "" for any other file.
func (f File) BveTsKind() string {
	if m := bveTsHeader.FindStringSubmatch(f.HeadText(bveTsHeaderSize)); m != nil {
		return strings.ToLower(m[2])
	}
	return ""
}

// UseBveTsEncoding makes the add-on's encoding Shift_JIS, unless the user named one. BVE reads the
// names of textures in it, whatever the other files are written in. It also makes black opaque in the
// textures of X objects, as it is since BVE 5.
func (ld *Loader) UseBveTsEncoding() {
	ld.bveTs = true
	if !ld.encoding.given {
		ld.encoding, _ = namedEncoding("shift_jis")
	}
}

// BveTsText reads a text file of BVE 5 or 6, or reports at the place of the reference why it cannot.
// Each such file has an encoding of its own. Headers are often wrong about it, so one is heeded only
// if the file is not UTF-8.
func (ld *Loader) BveTsText(f File, at diag.Pos) (BveTsText, bool) {
	data, ok := ld.read(f, at, maxTextSize)
	text := ld.bveTsEncoding(data).decode(data)
	m := bveTsHeader.FindStringSubmatchIndex(text[:min(len(text), bveTsHeaderSize)])
	if m == nil {
		return BveTsText{Text: text}, ok
	}
	t := BveTsText{Kind: strings.ToLower(text[m[4]:m[5]]), Text: text[:m[2]] + strings.Repeat(" ", m[3]-m[2]) + text[m[3]:]}
	if m[6] >= 0 {
		t.Version, _ = strconv.ParseFloat(text[m[6]:m[7]], 64) // the pattern lets only a number through
	}
	return t, ok
}

func (ld *Loader) bveTsEncoding(data []byte) *textEncoding {
	if utf8.Valid(data) {
		plain, _ := namedEncoding("utf-8")
		return &plain
	}
	if ld.encoding.given {
		return &ld.encoding
	}
	if m := bveTsHeader.FindSubmatch(data[:min(len(data), bveTsHeaderSize)]); m != nil {
		declared, err := namedEncoding(string(m[4]))
		if err == nil && !strings.HasPrefix(declared.name, "utf-") {
			return &declared
		}
	}
	usual, _ := namedEncoding("shift_jis")
	return &usual
}

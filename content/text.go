package content

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"footplate/content/diag"
	"footplate/content/internal/format/xfile"
	"footplate/content/scan"
)

const (
	// Bytes of words given to the detector. It is slow, and will not speak of a
	// short text, so that is repeated.
	minSample, maxSample = 1 << 10, 8 << 10
	// emojiStart begins an emoji in UTF-8. The detector takes those for faults, so is not shown them.
	emojiStart = "\xF0\x9F"
)

type textEncoding struct {
	name  string
	codec encoding.Encoding
	given bool // the user named it
	doubt bool // it was guessed, and may be wrong

	sample []byte // the words from which it was guessed
	// These hold the add-on's files that are not ASCII, by the names that findings give them.
	marked map[string]bool         // those with a byte-order mark
	inUTF8 map[string]*atomic.Bool // those that are UTF-8 without one, and whether that has been reported
}

// codePages gives the web's names for those that Windows and the detector use.
var codePages = map[string]string{
	"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5",
	"utf-8-sig": "utf-8",
}

// dosCodePages are those in which Windows writes names in zip files, and which the web does not know.
var dosCodePages = map[string]encoding.Encoding{"cp437": charmap.CodePage437, "cp850": charmap.CodePage850, "cp852": charmap.CodePage852}

func namedEncoding(name string) (textEncoding, error) {
	dos := strings.Replace(strings.ToLower(name), "ibm", "cp", 1)
	if codec, ok := dosCodePages[dos]; ok {
		return textEncoding{name: dos, codec: codec}, nil
	}
	codec, err := htmlindex.Get(cmp.Or(codePages[strings.ToLower(name)], name))
	if err != nil {
		return textEncoding{}, fmt.Errorf("unknown encoding %q; try utf-8, utf-16, windows-1252, windows-1250, shift_jis, big5, gbk, euc-kr, cp437 or cp850", name)
	}
	name, err = htmlindex.Name(codec)
	return textEncoding{name: name, codec: codec}, err
}

// Codec returns the encoding with a name that a loader takes. No name stands for UTF-8.
func Codec(name string) (encoding.Encoding, error) {
	e, err := givenEncoding(name)
	return e.codec, err
}

func givenEncoding(name string) (textEncoding, error) {
	e, err := namedEncoding(cmp.Or(name, "utf-8"))
	e.given = name != ""
	return e, err
}

// Encoding returns the name of the add-on's text encoding, in lower case.
func (ld *Loader) Encoding() string { return ld.encoding.name }

// DetectEncoding settles the add-on's encoding from the words in its text files
// that are not ASCII, unless the user named one. It reports whether the
// encoding changed. Until it is called, text is taken as UTF-8. A file with a
// byte-order mark is always read by its mark.
func (ld *Loader) DetectEncoding(files ...File) (changed bool) {
	sample := ld.encoding.survey(files)
	if ld.encoding.given || len(sample) == 0 {
		return false
	}
	ld.encoding.sample = sample
	found, err := namedEncoding(chardet.Detect(bytes.Repeat(sample, 1+minSample/len(sample))).Encoding)
	if err != nil {
		return false // names that do not decode are reported where they are used
	}
	changed = found.name != ld.encoding.name
	ld.encoding.name, ld.encoding.codec = found.name, found.codec
	ld.encoding.doubt = ld.encoding.inDoubt()
	return changed
}

// survey gathers the words that hold bytes beyond ASCII, and notes what findings need to know of their files.
func (e *textEncoding) survey(files []File) (sample []byte) {
	e.marked, e.inUTF8 = map[string]bool{}, map[string]*atomic.Bool{}
	for _, f := range files {
		data, err := f.readSaved(maxTextSize)
		if err != nil || isASCII(data) || xfile.IsBinary(data) {
			continue
		}
		if hasMark(data) {
			e.marked[f.String()] = true
			continue
		}
		if utf8.Valid(data) {
			e.inUTF8[f.String()] = new(atomic.Bool)
		}
		// No second byte of a character in these encodings is below '@'.
		for word := range bytes.FieldsFuncSeq(data, func(c rune) bool { return c < '@' }) {
			if len(sample) < maxSample && len(word) < maxSample && !isASCII(word) && !bytes.Contains(word, []byte(emojiStart)) {
				sample = append(append(sample, word...), ' ')
			}
		}
	}
	return sample
}

func hasMark(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\xEF\xBB\xBF")) || bytes.HasPrefix(data, []byte("\xFF\xFE")) || bytes.HasPrefix(data, []byte("\xFE\xFF"))
}

func isASCII(data []byte) bool {
	var all byte
	for _, c := range data {
		all |= c
	}
	return all < utf8.RuneSelf
}

// Decode turns the bytes of a text file into text. What is not valid in the encoding becomes U+FFFD.
// A file with the header of BVE 5 has an encoding of its own. The byte-order mark is left out. So are
// NULs and the end-of-file mark of DOS editors, which add-ons hold and which mean nothing in any format.
func (ld *Loader) Decode(data []byte) string { return ld.encodingOf(data).decode(data) }

// EncodingOf returns the name of the encoding in which Decode reads a file that has no byte-order mark.
func (ld *Loader) EncodingOf(data []byte) string { return ld.encodingOf(data).name }

func (ld *Loader) encodingOf(data []byte) *textEncoding {
	if bveTsHeader.Match(data[:min(len(data), bveTsHeaderSize)]) {
		return ld.bveTsEncoding(data)
	}
	return &ld.encoding
}

func (e *textEncoding) decode(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(e.codec.NewDecoder()), data) // decoders replace; they do not fail
	return strings.TrimRight(strings.ReplaceAll(string(text), "\x00", ""), "\x1a")
}

// Encode is the reverse of Decode. It fails if the encoding lacks one of the characters.
func (ld *Loader) Encode(text string) (string, error) {
	return ld.encoding.codec.NewEncoder().String(text)
}

// HeadText returns the text of at most the first n bytes of a file, for telling what kind of file it is.
// It is read as UTF-8, unless it has a byte-order mark. What cannot be read is empty.
func (f File) HeadText(n int) string {
	head, _ := f.Head(n)
	plain := textEncoding{codec: unicode.UTF8}
	return plain.decode(head)
}

// Text returns a file's text, or reports at the place of the reference why it cannot.
func (ld *Loader) Text(f File, at diag.Pos) (string, bool) {
	data, ok := ld.read(f, at, maxTextSize)
	return ld.Decode(data), ok
}

// Sections reads a file of "[Name]" and "Key = Value" lines, without ";"
// comments, empty lines and trailing commas.
func (ld *Loader) Sections(f File, at diag.Pos) ([]scan.Section, bool) {
	text, ok := ld.Text(f, at)
	return scan.Sections(ld, f.String(), text), ok
}

// XML reads an XML file into a nameless element that holds the document's root.
// After a fault in the syntax it holds what came before the fault.
func (ld *Loader) XML(f File, at diag.Pos) (*scan.Element, bool) {
	text, ok := ld.Text(f, at)
	return scan.XML(ld, f.String(), text), ok
}

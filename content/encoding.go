package content

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"footplate/content/internal/diag"
)

const (
	// Bytes of words given to the detector. It is slow, and will not speak of a
	// short text, so that is repeated.
	minSample, maxSample = 1 << 10, 8 << 10
	// fewWords is how many words leave a guess in doubt.
	fewWords = 2
)

type textEncoding struct {
	name  string
	codec encoding.Encoding
	given bool // the user named it
	doubt bool // it was guessed from very little
}

// codePages gives the web's names for those that Windows and the detector use.
var codePages = map[string]string{
	"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5",
	"utf-8-sig": "utf-8", "macroman": "macintosh", "maccyrillic": "x-mac-cyrillic",
}

func namedEncoding(name string) (textEncoding, error) {
	codec, err := htmlindex.Get(cmp.Or(codePages[strings.ToLower(name)], name))
	if err != nil {
		return textEncoding{}, fmt.Errorf("unknown encoding %q; try utf-8, utf-16, windows-1252, shift_jis, big5, gbk or euc-kr", name)
	}
	name, err = htmlindex.Name(codec)
	return textEncoding{name: name, codec: codec}, err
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
	if ld.encoding.given {
		return false
	}
	sample, from := foreignWords(files)
	if len(sample) == 0 {
		return false
	}
	guess := chardet.Detect(bytes.Repeat(sample, 1+minSample/len(sample)))
	found, err := namedEncoding(guess.Encoding)
	if err != nil {
		ld.Notef(from.Pos(), diag.BadEncoding, "there is too little text to tell its encoding; name it with --encoding")
		return false
	}
	found.doubt = found.name != "utf-8" && bytes.Count(sample, []byte(" ")) <= fewWords
	changed = found.name != ld.encoding.name
	ld.encoding = found
	return changed
}

// foreignWords gathers the words that hold bytes beyond ASCII, and names the first file with one.
func foreignWords(files []File) (sample []byte, from File) {
	for _, f := range files {
		data, err := f.Read()
		if err != nil || isASCII(data) || hasMark(data) {
			continue
		}
		from = cmp.Or(from, f)
		// No second byte of a character in these encodings is below '@'.
		for word := range bytes.FieldsFuncSeq(data, func(c rune) bool { return c < '@' }) {
			if len(sample) < maxSample && len(word) < maxSample && !isASCII(word) {
				sample = append(append(sample, word...), ' ')
			}
		}
	}
	return sample, from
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

// Decode turns the bytes of a text file into text, without its byte-order mark
// and stray NULs. What is not valid in the encoding becomes U+FFFD.
func (ld *Loader) Decode(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(ld.encoding.codec.NewDecoder()), data) // decoders replace; they do not fail
	return strings.ReplaceAll(string(text), "\x00", "")
}

// Text returns a file's text, or reports at the place of the reference why it cannot.
func (ld *Loader) Text(f File, at Pos) (string, bool) {
	data, ok := ld.Read(f, at)
	return ld.Decode(data), ok
}

// CheckName warns if a name that players will see did not decode, or may have been misread.
func (ld *Loader) CheckName(at Pos, name string) {
	if strings.ContainsRune(name, utf8.RuneError) {
		ld.Warnf(at, diag.BadEncoding, "%q is not valid %s; name the add-on's encoding with --encoding", name, ld.Encoding())
	} else if ld.encoding.doubt && !isASCII([]byte(name)) {
		ld.Warnf(at, diag.BadEncoding, "%q is read as %s, but there is too little text to be sure; save the file as UTF-8, or use --encoding", name, ld.Encoding())
	}
}

package content

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"footplate/content/diag"
)

// inDoubt reports whether a guessed encoding may be wrong for the words from which it was guessed.
func (e *textEncoding) inDoubt() bool {
	const fewWords, fewBytes = 2, 24
	if e.name == "utf-8" {
		return false
	}
	text := e.decode(e.sample)
	central, _ := charmap.Windows1250.NewDecoder().Bytes(e.sample) // decoders replace; they do not fail
	few := bytes.Count(e.sample, []byte(" ")) <= fewWords && len(e.sample) < fewBytes
	return !ReadsAsWords(text) || few && text != string(central)
}

// CheckName warns if text that players will see did not decode, or may have been misread.
// Each cause is reported once.
func (ld *Loader) CheckName(at diag.Pos, name string) {
	if isASCII([]byte(name)) {
		return
	}
	reported := ld.encoding.inUTF8[at.File]
	if reported != nil && ld.encoding.name != "utf-8" {
		if !reported.Swap(true) {
			ld.Warnf(at, diag.BadEncoding, "%s is saved as UTF-8, but the add-on is read as %s, which gives %q; save all its files as UTF-8, or use --encoding",
				at.File, ld.Encoding(), excerpt(name))
		}
		return
	}
	broken := strings.ContainsRune(name, utf8.RuneError)
	switch suspect := broken || ld.encoding.doubt && !ld.encoding.marked[at.File]; {
	case !suspect || ld.nameDoubted.Swap(true):
	case broken && len(ld.encoding.inUTF8) > 0 && ld.encoding.inUTF8[at.File] == nil && !ld.encoding.marked[at.File]:
		ld.Warnf(at, diag.BadEncoding, "%q is not valid %s, and this file is not saved as UTF-8, though %s is; save all the add-on's files as UTF-8, or use --encoding",
			excerpt(name), ld.Encoding(), slices.Min(slices.Collect(maps.Keys(ld.encoding.inUTF8))))
	case broken:
		ld.Warnf(at, diag.BadEncoding, "%q is not valid %s; name the add-on's encoding with --encoding", excerpt(name), ld.Encoding())
	default:
		ld.Warnf(at, diag.BadEncoding, "%q is read as %s, which is a guess and may be wrong; save the file as UTF-8, or use --encoding, such as windows-1250 for Central Europe",
			excerpt(name), ld.Encoding())
	}
}

// excerpt returns a short text whole, and of a long one the part where it first leaves ASCII.
func excerpt(text string) string {
	const before, most = 15, 40
	letters := []rune(text)
	if len(letters) <= most {
		return text
	}
	start := max(slices.IndexFunc(letters, func(c rune) bool { return c >= utf8.RuneSelf })-before, 0)
	return string(letters[start:min(start+most, len(letters))])
}

// A Reading is a few of an add-on's words in one encoding.
type Reading struct {
	Encoding string
	Words    []string
}

// Readings returns a few of the words from which the encoding was guessed, in each of some encodings
// in which they are valid and read differently. The likeliest comes first. Words that are in the
// shown text are preferred to those of comments. If the user named the encoding there are none.
func (ld *Loader) Readings(shown string, encodings []string) (readings []Reading) {
	const mostWords = 4
	var inShown, others [][]byte
	for word := range bytes.FieldsFuncSeq(ld.encoding.sample, func(c rune) bool { return c == ' ' }) {
		list := &others
		if strings.Contains(shown, ld.Decode(word)) {
			list = &inShown
		}
		if !slices.ContainsFunc(*list, func(other []byte) bool { return bytes.Equal(other, word) }) {
			*list = append(*list, word)
		}
	}
	if len(inShown) == 0 {
		inShown = others
	}
	words := bytes.Join(inShown, []byte(" "))
	guessed := strings.Split(ld.Decode(words), " ")
	seen, rank := map[string]bool{"": true}, map[string]int{}
	var all [][]string
	for _, name := range encodings {
		e, err := namedEncoding(name)
		if err != nil {
			continue
		}
		text := e.decode(words)
		if seen[text] || strings.ContainsFunc(text, func(c rune) bool { return c == utf8.RuneError || unicode.IsControl(c) }) {
			continue
		}
		seen[text] = true
		if !ReadsAsWords(text) {
			rank[name] = 1
		}
		readings = append(readings, Reading{Encoding: name})
		all = append(all, strings.Split(text, " "))
	}
	for _, i := range tellingWords(all, len(guessed), mostWords) {
		for r := range readings {
			readings[r].Words = append(readings[r].Words, all[r][i])
		}
	}
	slices.SortStableFunc(readings, func(a, b Reading) int { return cmp.Compare(rank[a.Encoding], rank[b.Encoding]) })
	return readings
}

// tellingWords returns the places of the words that differ most between some readings of them.
func tellingWords(readings [][]string, count, most int) []int {
	for _, words := range readings {
		count = min(count, len(words))
	}
	places, forms := make([]int, count), make([]int, count)
	for i := range places {
		seen := map[string]bool{}
		for _, words := range readings {
			seen[words[i]] = true
		}
		places[i], forms[i] = i, len(seen)
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(forms[b], forms[a]) })
	return places[:min(count, most)]
}

// Package edit changes users' text files as a careful person would. It changes the fewest characters,
// keeps the encoding, line ends and comments, writes atomically, and can take each step back.
package edit

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"footplate/content"
	"footplate/content/scan"
)

// The reasons for which an edit changes nothing.
var (
	ErrChanged   = errors.New("the file was changed by another program, so it is left as it is")
	ErrReadOnly  = errors.New("the file is read-only, so it is left as it is")
	ErrDirective = errors.New("the value comes from a directive; change it in a text editor")
)

// A Document is the text of one file. Lines and columns count from 1, as in a diag.Pos.
// An edit that fails leaves it as it was.
type Document struct {
	// HashComments says that "#" starts a comment among sections too, as in the files of a BVE 5 vehicle.
	HashComments bool

	name  string
	mark  []byte // the byte-order mark, if there is one
	body  []byte // the bytes after it
	text  string
	codec encoding.Encoding
}

// Parse returns the document in a file's bytes. A byte-order mark wins over the named
// encoding, and "" stands for UTF-8. name is for messages.
func Parse(name string, data []byte, encodingName string) (*Document, error) {
	codec, err := content.Codec(encodingName)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	d := &Document{name: name, body: data, codec: codec}
	for mark, marked := range map[string]encoding.Encoding{
		"\xEF\xBB\xBF": unicode.UTF8,
		"\xFF\xFE":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"\xFE\xFF":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		if body, ok := bytes.CutPrefix(data, []byte(mark)); ok {
			d.mark, d.body, d.codec = []byte(mark), body, marked
		}
	}
	if d.codec == unicode.UTF8 {
		d.codec = encoding.Nop // which keeps bytes that are not valid
	}
	d.text = d.decode(d.body)
	return d, nil
}

func (d *Document) decode(body []byte) string {
	text, _, _ := transform.Bytes(d.codec.NewDecoder(), body) // decoders replace; they do not fail
	return string(text)
}

// Text returns the text as it stands, with its own line ends.
func (d *Document) Text() string { return d.text }

// Bytes returns what the file is to hold.
func (d *Document) Bytes() []byte { return slices.Concat(d.mark, d.body) }

// CanHold reports whether the file's encoding has all the characters of a text.
func (d *Document) CanHold(text string) bool {
	_, err := d.codec.NewEncoder().String(text)
	return err == nil
}

// A span is a stretch of the text, in bytes.
type span struct{ from, to int }

func (d *Document) at(s span) string { return d.text[s.from:s.to] }

// narrow leaves out the start and the end that a span shares with the text that is to replace it.
func (d *Document) narrow(s span, with string) (span, string) {
	for s.from < s.to && with != "" {
		_, n := utf8.DecodeRuneInString(with)
		if !strings.HasPrefix(d.at(s), with[:n]) {
			break
		}
		s.from, with = s.from+n, with[n:]
	}
	for s.from < s.to && with != "" {
		_, n := utf8.DecodeLastRuneInString(with)
		if !strings.HasSuffix(d.at(s), with[len(with)-n:]) {
			break
		}
		s.to, with = s.to-n, with[:len(with)-n]
	}
	return s, with
}

// A replacement is other text for a span.
type replacement struct {
	span
	with string
}

func (d *Document) replace(s span, with string) error { return d.replaceAll(replacement{s, with}) }

// replaceAll makes replacements, which are in order and apart, in one pass. All bytes outside the
// characters that differ stay as they are.
func (d *Document) replaceAll(all ...replacement) error {
	var text strings.Builder
	var body []byte
	rest := remainder{d.text, d.body, d.codec.NewDecoder()}
	for _, r := range all {
		s, with := d.narrow(r.span, r.with)
		encoded, err := d.codec.NewEncoder().String(with)
		if err != nil {
			return fmt.Errorf("%s: the file's encoding cannot hold \"%s\"; save the file as UTF-8", d.name, with)
		}
		keptText, keptBody := rest.cut(s.from - (len(d.text) - len(rest.text)))
		rest.cut(s.to - s.from)
		text.WriteString(keptText + with)
		body = append(append(body, keptBody...), encoded...)
	}
	return d.set(text.String()+rest.text, append(body, rest.body...))
}

// set gives the document a text and its bytes, unless those would be read as another text.
func (d *Document) set(text string, body []byte) error {
	if d.decode(body) != text {
		return fmt.Errorf("%s: the file's encoding cannot hold the change; save the file as UTF-8", d.name)
	}
	d.text, d.body = text, body
	return nil
}

// A remainder is the end of a text, with the bytes that make it.
type remainder struct {
	text    string
	body    []byte
	decoder *encoding.Decoder
}

// cut takes n bytes of text, and the file's bytes for them, off the start.
func (r *remainder) cut(n int) (text string, body []byte) {
	_, used, _ := r.decoder.Transform(make([]byte, n), r.body, true) // it stops when the room is full
	text, body = r.text[:n], r.body[:used]
	r.text, r.body = r.text[n:], r.body[used:]
	return text, body
}

// Splice replaces the bytes of Text between two offsets.
func (d *Document) Splice(from, to int, with string) error { return d.replace(span{from, to}, with) }

// A line is the span of a line without its end, and where the next begins.
type line struct {
	span
	next int
}

// end is where the text stops, leaving out the end-of-file mark of DOS editors.
func (d *Document) end() int { return len(strings.TrimRight(d.text, "\x1a\x00")) }

func (d *Document) lines() (all []line) {
	text := d.text[:d.end()]
	from := 0
	for _, characters := range scan.Lines(text) {
		to := from + len(characters)
		next := len(text) - len(strings.TrimLeft(text[to:], "\r"))
		if strings.HasPrefix(text[next:], "\n") {
			next++
		} else if next < len(text) {
			next = to + 1
		}
		all = append(all, line{span{from, to}, next})
		from = next
	}
	return all
}

// lineEnd returns the first line end of the file, or that of Windows if it has none.
func (d *Document) lineEnd() string {
	i := strings.IndexAny(d.text, "\r\n")
	if i < 0 || strings.HasPrefix(strings.TrimLeft(d.text[i:], "\r"), "\n") && d.text[i] == '\r' {
		return "\r\n"
	}
	return d.text[i : i+1]
}

// InsertLines puts whole lines at the offset in Text at which a line starts, or at the end.
func (d *Document) InsertLines(at int, lines ...string) error {
	end := d.lineEnd()
	text := strings.Join(lines, end)
	if at > 0 && !strings.ContainsAny(d.text[at-1:at], "\r\n") {
		return d.replace(span{at, at}, end+text)
	}
	return d.replace(span{at, at}, text+end)
}

// Offset returns the offset in Text of a line and column.
func (d *Document) Offset(line, column int) (int, bool) {
	_, at, ok := d.offset(line, column)
	return at, ok
}

// LineAround returns the offsets in Text at which the line with an offset starts and ends, and at which the next starts.
func (d *Document) LineAround(at int) (from, to, next int) {
	from = strings.LastIndexAny(d.text[:at], "\r\n") + 1
	n := strings.IndexAny(d.text[at:], "\r\n")
	if n < 0 {
		return from, max(d.end(), at), max(d.end(), at)
	}
	if strings.HasPrefix(d.text[at+n:], "\r\n") {
		return from, at + n, at + n + 2
	}
	return from, at + n, at + n + 1
}

// AddLines puts whole lines at the end of the text.
func (d *Document) AddLines(lines ...string) error { return d.InsertLines(d.end(), lines...) }

func (d *Document) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", d.name, line, fmt.Errorf(format, args...))
}

// offset returns the place in the text of a line and a column of characters.
func (d *Document) offset(number, column int) (line, int, bool) {
	lines := d.lines()
	if number < 1 || number > len(lines) {
		return line{}, 0, false
	}
	l := lines[number-1]
	at := l.from
	for range column - 1 {
		_, n := utf8.DecodeRuneInString(d.text[at:l.to])
		at += n
	}
	return l, at, true
}

// directive matches the start of a route's preprocessing directive, such as $Rnd( or $Sub(.
var directive = regexp.MustCompile(`(?i)\$\s*(include|chr|chrascii|chruni|rnd|sub|if|else|elseif|endif)\s*\(`)

// Replace changes the text that begins at a line and column, in a file of any format. old is what the
// loader read there. If the file holds something else, a directive made it or the file has changed.
func (d *Document) Replace(line, column int, old, with string) error {
	l, at, ok := d.offset(line, column)
	switch found := ok && strings.HasPrefix(d.text[at:l.to], old); {
	case found && !directive.MatchString(old) && !insideDirective(d.text[l.from:at]):
		return d.replace(span{at, at + len(old)}, with)
	case directive.MatchString(d.at(l.span)):
		return d.errorf(line, "%w", ErrDirective)
	}
	return d.errorf(line, "%w", ErrChanged)
}

// insideDirective reports whether the start of a line leaves a directive's brackets open.
func insideDirective(before string) bool {
	for _, match := range directive.FindAllStringIndex(before, -1) {
		depth := 1
		for _, c := range before[match[1]:] {
			if c == '(' && depth > 0 {
				depth++
			} else if c == ')' && depth > 0 {
				depth--
			}
		}
		if depth > 0 {
			return true
		}
	}
	return false
}

package edit

import (
	"slices"
	"strings"
	"unicode"
)

// A Key is a "Name = Value" line of a section, or an element that holds only text.
// In a section, one with no Name is a bare line, such as a file under [Include].
type Key struct{ Name, Value string }

// A Section is a "[Name]" line and the keys under it.
type Section struct {
	Name  string
	Label string // the comment on the line above its heading
	Line  int    // of its heading, by which the methods of Document know it
	Keys  []Key
}

// Value returns the value of a key, whatever its letter case, or "".
func (s Section) Value(key string) string {
	for _, k := range s.Keys {
		if sameKey(k.Name, key) && k.Value != "" {
			return k.Value
		}
	}
	return ""
}

func sameKey(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, " ", ""), strings.ReplaceAll(b, " ", ""))
}

// A placedSection is a Section with the places of its lines.
type placedSection struct {
	Section
	start   int // of its label, or else its heading
	heading line
	entries []entry // one for each key
}

type entry struct {
	line
	name, value span
}

// last returns the last line that is neither empty nor a comment.
func (s *placedSection) last() line {
	if len(s.entries) == 0 {
		return s.heading
	}
	return s.entries[len(s.entries)-1].line
}

// trim leaves out the spaces round a span, and the quotation marks and commas that a spreadsheet adds.
func (d *Document) trim(s span) span {
	blank := func(c rune) bool { return c == '"' || unicode.IsSpace(c) }
	rest := strings.TrimLeftFunc(d.at(s), blank)
	s.from = s.to - len(rest)
	s.to = s.from + len(strings.TrimRightFunc(rest, func(c rune) bool { return c == ',' || blank(c) }))
	return s
}

// cutComment splits a line at the mark that starts its comment.
func (d *Document) cutComment(line string) (code, comment string, found bool) {
	marks := ";"
	if d.HashComments {
		marks = ";#"
	}
	at := strings.IndexAny(line, marks)
	if at < 0 {
		return line, "", false
	}
	return line[:at], line[at+1:], true
}

func (d *Document) sections() (all []placedSection) {
	var above line
	for i, l := range d.lines() {
		code, _, _ := d.cutComment(d.at(l.span))
		whole := d.trim(span{l.from, l.from + len(code)})
		if name, ok := strings.CutPrefix(d.at(whole), "["); ok {
			name, _, _ = strings.Cut(name, "]")
			s := placedSection{Section: Section{Name: strings.TrimSpace(name), Line: i + 1}, start: l.from, heading: l}
			before, label, commented := d.cutComment(d.at(d.trim(above.span)))
			if commented && before == "" {
				s.Label, s.start = strings.TrimSpace(label), above.from
			}
			all = append(all, s)
		} else if whole.from < whole.to && len(all) > 0 {
			e := entry{line: l, value: whole}
			if equals := strings.Index(d.at(whole), "="); equals >= 0 {
				e.name = d.trim(span{whole.from, whole.from + equals})
				e.value = d.trim(span{whole.from + equals + 1, whole.to})
			}
			s := &all[len(all)-1]
			s.entries = append(s.entries, e)
			s.Keys = append(s.Keys, Key{d.at(e.name), d.at(e.value)})
		}
		above = l
	}
	return all
}

// Sections lists the sections of a file such as panel.animated or panel2.cfg.
func (d *Document) Sections() (all []Section) {
	for _, s := range d.sections() {
		all = append(all, s.Section)
	}
	return all
}

// section returns the section that a line belongs to.
func (d *Document) section(line int) (*placedSection, error) {
	for _, s := range slices.Backward(d.sections()) {
		if s.Line <= line {
			return &s, nil
		}
	}
	return nil, d.errorf(line, "there is no section here")
}

// Section returns the section whose heading is on a line, or else the nearest above it.
// The other methods find a section in the same way.
func (d *Document) Section(line int) (Section, error) {
	s, err := d.section(line)
	if err != nil {
		return Section{}, err
	}
	return s.Section, nil
}

// checkKeys refuses what would not be read back as it is written.
func (d *Document) checkKeys(line int, keys ...Key) error {
	for _, k := range keys {
		if strings.ContainsAny(k.Name+k.Value, ";\r\n") || strings.ContainsAny(k.Name, "=[") {
			return d.errorf(line, "%s cannot be \"%s\", since a semicolon or a line end would cut it short", k.Name, k.Value)
		}
	}
	return nil
}

// SetKey gives a key a value, adding the key if the section lacks it. Of a repeated key, each is
// set, since some formats read the first and some the last.
func (d *Document) SetKey(line int, key, value string) error {
	s, err := d.section(line)
	if err != nil {
		return err
	}
	if err := d.checkKeys(line, Key{key, value}); err != nil {
		return err
	}
	changed, found := *d, false
	for _, e := range slices.Backward(s.entries) {
		if !sameKey(d.at(e.name), key) {
			continue
		}
		if directive.MatchString(d.at(e.value)) {
			return d.errorf(line, "%s: %w", key, ErrDirective)
		}
		found = true
		if err := changed.replace(e.value, value); err != nil {
			return err
		}
	}
	if found {
		*d = changed
		return nil
	}
	indent, equals := "", " = "
	for _, e := range s.entries {
		if e.name.from < e.name.to && e.value.from < e.value.to && !strings.Contains(d.text[e.from:e.value.from], `"`) {
			indent, equals = d.text[e.from:e.name.from], d.text[e.name.to:e.value.from]
		}
	}
	return d.InsertLines(s.last().next, indent+key+equals+value)
}

// RemoveKey takes a key out of a section, if it is there. A comment on its line stays.
func (d *Document) RemoveKey(line int, key string) error {
	s, err := d.section(line)
	if err != nil {
		return err
	}
	changed := *d
	for _, e := range slices.Backward(s.entries) {
		if !sameKey(d.at(e.name), key) {
			continue
		}
		gone := span{e.from, e.next}
		code, _, commented := d.cutComment(d.at(e.span))
		if commented {
			gone.to = e.from + len(code)
		}
		if err := changed.replace(gone, ""); err != nil {
			return err
		}
	}
	*d = changed
	return nil
}

// AddSection adds a section at the end of the file, and returns the line of its heading.
// The label, if there is one, becomes a comment above it.
func (d *Document) AddSection(name, label string, keys ...Key) (line int, err error) {
	existing := d.lines()
	if err := d.checkKeys(len(existing), append([]Key{{Value: name}}, keys...)...); err != nil {
		return 0, err
	}
	var lines []string
	if n := len(existing); n > 0 && strings.TrimSpace(d.at(existing[n-1].span)) != "" {
		lines = append(lines, "")
	}
	if label != "" {
		lines = append(lines, comment(label))
	}
	lines = append(lines, "["+name+"]")
	line = len(existing) + len(lines)
	for _, k := range keys {
		lines = append(lines, strings.TrimPrefix(k.Name+" = "+k.Value, " = "))
	}
	return line, d.InsertLines(d.end(), lines...)
}

func comment(label string) string { return "; " + strings.Join(strings.Fields(label), " ") }

// SetLabel writes the comment above a section's heading. A first label moves the heading down a line.
func (d *Document) SetLabel(line int, label string) error {
	s, err := d.section(line)
	if err != nil {
		return err
	}
	return d.replace(span{s.start, s.heading.from}, comment(label)+d.lineEnd())
}

// RemoveSection takes out a section, from its label to its last key, and one empty line beside it.
func (d *Document) RemoveSection(line int) error {
	s, err := d.section(line)
	if err != nil {
		return err
	}
	gone := span{s.start, s.last().next}
	for _, l := range slices.Backward(d.lines()) {
		if l.from == l.to && (l.from == gone.to || l.next == gone.from) {
			gone = span{min(l.from, gone.from), max(l.next, gone.to)}
			break
		}
	}
	return d.replace(gone, "")
}

package edit

import (
	"slices"
	"strings"
)

// ChangeSections gives change each section as a document of its own, and then joins them again. Its
// time grows with the file's length, however many sections change. line is that of the section's
// heading in the whole file, and alone holds the section s and the comments after it.
func (d *Document) ChangeSections(change func(line int, alone *Document, s Section) error) error {
	var text strings.Builder
	var body []byte
	rest := remainder{d.text, d.body, d.codec.NewDecoder()}
	take := func(upTo int) *Document {
		piece := &Document{name: d.name, codec: d.codec}
		piece.text, piece.body = rest.cut(upTo - (len(d.text) - len(rest.text)))
		return piece
	}
	keep := func(piece *Document) {
		text.WriteString(piece.text)
		body = append(body, piece.body...)
	}
	sections := d.sections()
	for i, s := range sections {
		keep(take(s.start))
		end := len(d.text)
		if i+1 < len(sections) {
			end = sections[i+1].start
		}
		alone := take(end)
		err := change(s.Line, alone, alone.Sections()[0])
		if err != nil {
			return err
		}
		keep(alone)
	}
	return d.set(text.String()+rest.text, append(body, rest.body...))
}

// AddSections is AddSection for many at once.
func (d *Document) AddSections(sections []Section) error {
	if len(sections) == 0 {
		return nil
	}
	var lines []string
	for _, s := range sections[1:] {
		alone := &Document{name: d.name, codec: d.codec}
		_, err := alone.AddSection(s.Name, s.Label, s.Keys...)
		if err != nil {
			return err
		}
		lines = slices.AppendSeq(append(lines, ""), strings.SplitSeq(strings.TrimSuffix(alone.text, alone.lineEnd()), alone.lineEnd()))
	}
	changed := *d
	_, err := changed.AddSection(sections[0].Name, sections[0].Label, sections[0].Keys...)
	if err == nil && len(lines) > 0 {
		err = changed.InsertLines(changed.end(), lines...)
	}
	if err == nil {
		*d = changed
	}
	return err
}

package edit

import (
	"cmp"
	"encoding/xml"
	"io"
	"regexp"
	"slices"
	"strings"
)

// An Element is a part of an XML file, such as a panel's Touch. The methods of Document know
// one by the Line and Column of its "<", as a diag.Pos gives them.
type Element struct {
	Name         string
	Text         string // its own text, trimmed
	Children     []*Element
	Line, Column int

	outer, inner span
	texts        []span // its own text that is not blank
}

// NewElement returns an element to add, with a child for each key.
func NewElement(name string, keys ...Key) *Element {
	e := &Element{Name: name}
	for _, k := range keys {
		e.Children = append(e.Children, &Element{Name: k.Name, Text: k.Value})
	}
	return e
}

// Child returns the first child of that name, whatever its letter case, or nil. e may be nil.
func (e *Element) Child(name string) *Element {
	if e != nil {
		for _, c := range e.Children {
			if strings.EqualFold(c.Name, name) {
				return c
			}
		}
	}
	return nil
}

// elements lists all elements in the order in which they begin.
func (d *Document) elements() (all []*Element, err error) {
	decoder := xml.NewDecoder(strings.NewReader(d.text[:d.end()]))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*Element{{}}
	for {
		line, column := decoder.InputPos()
		from, top := int(decoder.InputOffset()), open[len(open)-1]
		token, err := decoder.Token()
		to := int(decoder.InputOffset())
		if err == io.EOF {
			return all, nil
		} else if err != nil {
			return nil, d.errorf(line, "the XML is broken (%v); mend it in a text editor", err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			e := &Element{Name: t.Name.Local, Line: line, Column: column, outer: span{from: from}, inner: span{from: to}}
			top.Children = append(top.Children, e)
			all, open = append(all, e), append(open, e)
		case xml.CharData:
			if raw := strings.TrimSpace(d.text[from:to]); raw != "" {
				from += strings.Index(d.text[from:to], raw)
				top.texts = append(top.texts, span{from, from + len(raw)})
				top.Text += string(t)
			}
		case xml.EndElement:
			top.inner.to, top.outer.to, top.Text = from, to, strings.TrimSpace(top.Text)
			open = open[:len(open)-1]
		}
	}
}

// Root returns the outermost element of an XML file.
func (d *Document) Root() (*Element, error) {
	all, err := d.elements()
	if len(all) == 0 {
		return nil, cmp.Or(err, d.errorf(1, "the file has no element"))
	}
	return all[0], nil
}

// Element returns the element that begins at a place. A column of 0 stands for the first on the line.
func (d *Document) Element(line, column int) (*Element, error) {
	all, err := d.elements()
	for _, e := range all {
		if e.Line == line && (column == 0 || e.Column == column) {
			return e, nil
		}
	}
	return nil, cmp.Or(err, d.errorf(line, "no element begins here"))
}

// SetChild gives a text to each child of that name, adding the child if there is none.
func (d *Document) SetChild(line, column int, name, text string) error {
	parent, err := d.Element(line, column)
	if err != nil {
		return err
	}
	changed, found := *d, false
	for _, e := range slices.Backward(parent.Children) {
		if strings.EqualFold(e.Name, name) {
			found = true
			if err := changed.setText(e, escape(text)); err != nil {
				return err
			}
		}
	}
	if !found {
		return d.AddElement(line, column, &Element{Name: name, Text: text})
	}
	*d = changed
	return nil
}

// SetText gives a text to the element that begins at a place.
func (d *Document) SetText(line, column int, text string) error {
	e, err := d.Element(line, column)
	if err != nil {
		return err
	}
	changed := *d
	err = changed.setText(e, escape(text))
	if err == nil {
		*d = changed
	}
	return err
}

func (d *Document) setText(e *Element, text string) error {
	if len(e.texts) == 0 {
		return d.fill(e, e.inner.from, text)
	}
	for _, s := range slices.Backward(e.texts[1:]) {
		if err := d.replace(s, ""); err != nil {
			return err
		}
	}
	return d.replace(e.texts[0], text)
}

// fill puts text at a place inside an element, which is opened first if it is written as <Name/>.
func (d *Document) fill(e *Element, at int, text string) error {
	if e.inner.to < e.outer.to {
		return d.replace(span{at, at}, text)
	}
	tag := d.at(e.outer)
	return d.replace(span{e.outer.to - len("/>"), e.outer.to}, ">"+text+"</"+tag[1:strings.IndexAny(tag, " \t\r\n/")]+">")
}

// indentOf returns the spaces before an element, and whether it begins its line.
func (d *Document) indentOf(e *Element) (string, bool) {
	before := d.text[strings.LastIndexAny(d.text[:e.outer.from], "\r\n")+1 : e.outer.from]
	rest := strings.TrimLeft(before, " \t")
	return before[:len(before)-len(rest)], rest == ""
}

// AddElement adds a last child to the element at a place, laid out as its other children are.
func (d *Document) AddElement(line, column int, child *Element) error {
	parent, err := d.Element(line, column)
	if err != nil {
		return err
	}
	outer, _ := d.indentOf(parent)
	end, step := d.lineEnd(), "  "
	if n := len(parent.Children); n > 0 {
		indent, ownLine := d.indentOf(parent.Children[n-1])
		if step = strings.TrimPrefix(indent, outer); !ownLine {
			end, outer, step = "", "", ""
		}
	}
	text, ok := child.markup(end+outer+step, step)
	if !ok {
		return d.errorf(line, "an element's name may hold only letters and digits")
	}
	inside := strings.TrimRight(d.at(parent.inner), " \t\r\n")
	if !strings.ContainsAny(d.at(parent.inner)[len(inside):], "\r\n") {
		text += end + outer
	}
	return d.fill(parent, parent.inner.from+len(inside), text)
}

var (
	escape      = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	elementName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`)
)

// markup writes an element after a lead of a line end and spaces. It reports whether its names are valid.
func (e *Element) markup(lead, step string) (string, bool) {
	text, valid := lead+"<"+e.Name+">"+escape(e.Text), elementName.MatchString(e.Name)
	for _, c := range e.Children {
		inner, ok := c.markup(lead+step, step)
		text, valid = text+inner, valid && ok
	}
	if len(e.Children) > 0 {
		text += lead
	}
	return text + "</" + e.Name + ">", valid
}

// RemoveElement takes out the element at a place, and its lines if nothing else is on them.
func (d *Document) RemoveElement(line, column int) error {
	e, err := d.Element(line, column)
	if err != nil {
		return err
	}
	gone := e.outer
	indent, ownLine := d.indentOf(e)
	after := strings.TrimLeft(d.text[gone.to:], " \t")
	if rest := strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n"); ownLine && len(rest) < len(after) {
		gone = span{gone.from - len(indent), len(d.text) - len(rest)}
	}
	return d.replace(gone, "")
}

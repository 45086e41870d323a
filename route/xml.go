package route

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"footplate/content"
)

// A sideFile is one of the XML files that a route refers to.
type sideFile struct {
	*builder
	dir  content.File
	root *content.Element // nil if the file is unusable
}

// readers say what to do with each element that may lie within another, by its name.
type readers map[string]func(*content.Element)

func (b *builder) openSideFile(f content.File, at content.Pos) sideFile {
	root, opened := b.sideFiles[f]
	if !opened {
		document, ok := b.ld.XML(f, at)
		if root = document.Child("openBVE"); root == nil && ok {
			b.ld.Errorf(f.Pos(), content.BadSyntax, "the file has no <openBVE> element, and is left out; put its content within one")
		}
		b.sideFiles[f], b.r.Sources = root, append(b.r.Sources, f)
	}
	return sideFile{b, f.Dir(), root}
}

// read hands each child of an element to its reader, and reports those that have none.
func (x sideFile) read(parent *content.Element, known readers) {
	if parent == nil || x.err != nil {
		return
	}
	if x.elementsRead += len(parent.Children); x.elementsRead > maxElements {
		x.refuse(parent.Pos, content.LimitExceeded, fmt.Sprintf("the route's XML files come to more than %d elements; use fewer", maxElements))
		return
	}
children:
	for _, e := range parent.Children {
		for name, read := range known {
			if e.Is(name) {
				read(e)
				continue children
			}
		}
		x.ld.Errorf(e.Pos, content.UnknownKey, "<%s> does not belong within <%s>, and is left out%s", e.Name, parent.Name, content.Correction(e.Name, maps.Keys(known)))
	}
}

// The methods below each return a reader that stores an element's value.

func (x sideFile) text(to *string) func(*content.Element) {
	return func(e *content.Element) {
		x.ld.CheckName(e.Pos, e.Text)
		*to = e.Text
	}
}

// number stores a number, times the unit.
func (x sideFile) number(to *float64, unit float64) func(*content.Element) {
	const largest = 1e10
	return func(e *content.Element) {
		*to = min(max(content.Number(x.ld, e.Pos, "<"+e.Name+">", e.Text, *to/unit), -largest), largest) * unit
	}
}

// amount is number for what cannot be negative.
func (x sideFile) amount(to *float64, unit float64) func(*content.Element) {
	return func(e *content.Element) {
		before := *to
		if x.number(to, unit)(e); *to < 0 && *to != before {
			x.ld.Errorf(e.Pos, content.BadValue, "<%s> cannot be negative; its sign is dropped", e.Name)
			*to = math.Abs(*to)
		}
	}
}

func (x sideFile) count(to *int) func(*content.Element) {
	return func(e *content.Element) {
		if n := content.Integer(x.ld, e.Pos, "<"+e.Name+">", e.Text, *to); n >= 0 {
			*to = n
		} else {
			x.ld.Errorf(e.Pos, content.BadValue, "<%s> cannot be negative, and is left out", e.Name)
		}
	}
}

func (x sideFile) time(to *float64) func(*content.Element) {
	return func(e *content.Element) {
		if t := timeOf(x.ld, e.Pos, "<"+e.Name+">", e.Text); t != NoTime {
			*to = t
		}
	}
}

func (x sideFile) flag(to *bool) func(*content.Element) {
	return oneOf(x, to, map[string]bool{"true": true, "1": true, "false": false, "0": false})
}

func (x sideFile) doors(to *Doors) func(*content.Element) {
	return func(e *content.Element) { *to = sides(x.ld, e.Pos, e.Text, Doors{}) }
}

// oneOf stores the value for a word. The words are in lower case.
func oneOf[T any](x sideFile, to *T, words map[string]T) func(*content.Element) {
	return func(e *content.Element) {
		if value, ok := words[strings.ToLower(e.Text)]; ok {
			*to = value
		} else if e.Text != "" {
			x.ld.Errorf(e.Pos, content.BadValue, "<%s> cannot be %q, and is left out; write one of %s", e.Name, e.Text, strings.Join(slices.Sorted(maps.Keys(words)), ", "))
		}
	}
}

// numbers reads n numbers parted by commas or semicolons.
func (x sideFile) numbers(e *content.Element, n int) ([]float64, bool) {
	texts := strings.FieldsFunc(e.Text, func(c rune) bool { return c == ',' || c == ';' })
	if len(texts) != n {
		x.ld.Errorf(e.Pos, content.BadValue, "<%s> needs %d numbers parted by commas, and is left out", e.Name, n)
		return nil, false
	}
	values := make([]float64, n)
	for i, text := range texts {
		x.number(&values[i], 1)(&content.Element{Name: e.Name, Text: text, Pos: e.Pos})
	}
	return values, true
}

// find returns the file that an element names, from the side file's own folder.
func (x sideFile) find(e *content.Element) content.File {
	f, _ := x.ld.Find(x.dir, e.Text, e.Pos)
	return f
}

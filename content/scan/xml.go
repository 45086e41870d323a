package scan

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"footplate/content/diag"
)

// Far above the six or so levels, and few thousand elements, that real files have.
const (
	maxXMLDepth    = 64
	maxXMLElements = 250_000
)

// Element is an XML element with its place in the file.
type Element struct {
	Name     string // as written
	Text     string // its own character data, trimmed
	Children []*Element
	Pos      diag.Pos
}

// Is reports whether the element has that name, ignoring case.
func (e *Element) Is(name string) bool { return strings.EqualFold(e.Name, name) }

// Child returns the first child of that name, ignoring case. It returns nil if
// there is none or e is nil, so that calls can be chained.
func (e *Element) Child(name string) *Element {
	if e != nil {
		for _, c := range e.Children {
			if c.Is(name) {
				return c
			}
		}
	}
	return nil
}

// XML returns a nameless element that holds the document's root. After a fault
// in the syntax it holds what came before the fault.
func XML(r diag.Reporter, file, text string) *Element {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	document := &Element{Pos: diag.Pos{File: file}}
	open, texts := []*Element{document}, [][]byte{nil}
	for elements := 0; ; {
		line, column := decoder.InputPos()
		at, top := diag.Pos{File: file, Line: line, Column: column}, len(open)-1
		token, err := decoder.Token()
		if err != nil {
			reportXML(r, at, err)
			return document
		}
		switch t := token.(type) {
		case xml.StartElement:
			if len(open) > maxXMLDepth {
				r.Errorf(at, diag.LimitExceeded, "elements are nested more than %d deep; the rest of the file is left out", maxXMLDepth)
				return document
			}
			elements++
			if elements > maxXMLElements {
				r.Errorf(at, diag.LimitExceeded, "the file has over %d elements, and the rest are left out; split it", maxXMLElements)
				return document
			}
			e := &Element{Name: t.Name.Local, Pos: at}
			open[top].Children = append(open[top].Children, e)
			open, texts = append(open, e), append(texts, nil)
		case xml.CharData:
			texts[top] = append(texts[top], t...)
		case xml.EndElement:
			open[top].Text = strings.TrimSpace(string(texts[top]))
			open, texts = open[:top], texts[:top]
		}
	}
}

func reportXML(r diag.Reporter, at diag.Pos, err error) {
	if err == io.EOF {
		return
	}
	cause := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = syntax.Msg
		if syntax.Line != at.Line {
			at.Line, at.Column = syntax.Line, 1
		}
		if strings.HasSuffix(cause, "after <") || strings.Contains(cause, "character entity") {
			cause += "; in text, write < as &lt; and & as &amp;"
		}
	}
	r.Errorf(at, diag.BadSyntax, "the XML is broken (%s); the rest of the file is left out", cause)
}

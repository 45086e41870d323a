// Package xfile reads DirectX object files: as text or binary, plain or compressed.
package xfile

import (
	"bytes"
	"errors"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/diag"
	"footplate/content/mesh"
)

const (
	headerSize = 16
	signature  = "xof "
	maxDepth   = 256     // frames within frames
	maxBlocks  = 500_000 // frames, meshes, materials and the like
	maxFaults  = 1000    // after which the file is taken to be garbled
)

// Source is what the parser needs of the file that it reads.
type Source interface {
	mesh.Source
	// Decode turns bytes into text, in the add-on's encoding.
	Decode([]byte) string
	// Redirect returns the object that a name refers to, from the file's folder.
	Redirect(name string, at diag.Pos) *mesh.Mesh
}

// IsBinary reports whether data is an X file that is binary or compressed.
func IsBinary(data []byte) bool {
	return len(data) >= headerSize && bytes.HasPrefix(data, []byte(signature)) && string(data[8:11]) != "txt"
}

// Parse reads an object. It returns nil for one that is past a limit or is no object.
func Parse(source Source, data []byte) *mesh.Mesh {
	whole := diag.Pos{File: source.Name()}
	if !IsBinary(data) {
		return parseText(source, source.Decode(data))
	}
	form, floats, body := string(data[8:12]), string(data[12:16]), data[headerSize:]
	if form == "tzip" || form == "bzip" {
		var err error
		body, err = unpack(body)
		if errors.Is(err, errTooLarge) {
			source.Errorf(whole, diag.LimitExceeded, "%v; split it into several files", err)
			return nil
		} else if err != nil {
			source.Errorf(whole, diag.BadSyntax, "the compressed X file cannot be unpacked: %v; export it again", err)
			return nil
		}
	}
	switch form {
	case "tzip":
		return parse(source, &textLexer{text: source.Decode(body), line: 1})
	case "bin ", "bzip":
		return parse(source, &binaryLexer{data: body, doubles: floats == "0064", decode: source.Decode})
	}
	source.Errorf(whole, diag.Unsupported, "X files of the form %q are not supported; export it as text or binary", form)
	return nil
}

func parseText(source Source, text string) *mesh.Mesh {
	const longestName = 1000
	start := diag.Pos{File: source.Name(), Line: 1, Column: 1}
	trimmed := strings.TrimSpace(text)
	switch {
	case len(trimmed) >= len(signature) && strings.EqualFold(trimmed[:len(signature)], signature):
		lexer := &textLexer{text: text, line: 1}
		lexer.skipHeader()
		return parse(source, lexer)
	case trimmed == "": // how routes name an object that shows nothing
		return new(mesh.Draft).Mesh(source)
	case len(trimmed) <= longestName && !strings.ContainsAny(trimmed, "\r\n{};"):
		return source.Redirect(trimmed, start)
	}
	source.Errorf(start, diag.BadSyntax, "this is not an X file, which would start with %q; export it again", signature)
	return nil
}

type parser struct {
	source  Source
	file    string
	lexer   lexer
	token   token // the next one, not yet used
	broken  bool  // the block being read has a fault, which has been reported
	refused bool
	blocks  int
	faults  int

	draft     mesh.Draft
	frames    []frame
	shapes    []shape
	materials map[string]material // by name
}

// frame places what is inside it. Frame 0 is the file itself.
type frame struct {
	parent int
	matrix mgl64.Mat4
}

// shape is where a mesh lies in the draft.
type shape struct {
	frame          int
	point, polygon int // its first
	points, faces  int
}

func parse(source Source, lexer lexer) *mesh.Mesh {
	p := &parser{source: source, file: source.Name(), lexer: lexer, materials: map[string]material{}}
	p.frames = []frame{{matrix: mgl64.Ident4()}}
	p.draft.Finishes = []mesh.Finish{{}}
	for p.advance(); p.token.kind != end; p.advance() { // a stray "}" is passed over
		p.frameContents(0, 0)
	}
	if p.refused {
		return nil
	}
	for i := 1; i < len(p.frames); i++ {
		f := &p.frames[i]
		f.matrix = p.frames[f.parent].matrix.Mul4(f.matrix)
	}
	d := &p.draft
	for _, s := range p.shapes {
		if m := p.frames[s.frame].matrix; m != mgl64.Ident4() {
			d.Transform(m, d.Points[s.point:][:s.points], d.Polygons[s.polygon:][:s.faces])
		}
	}
	return d.Mesh(source)
}

func (p *parser) frameContents(index, depth int) {
	p.children(func(template, label string) {
		switch template {
		case "frame", "frameroot":
			if depth == maxDepth {
				p.refuse("frames lie within one another more than %d deep, so the object is left out; flatten them", maxDepth)
			} else {
				p.frames = append(p.frames, frame{index, mgl64.Ident4()})
				p.frameContents(len(p.frames)-1, depth+1)
			}
		case "frametransformmatrix":
			var m mgl64.Mat4 // rows that act on row vectors are laid out as our columns are
			for i := range m {
				m[i] = p.number()
			}
			if !p.broken && index > 0 {
				p.frames[index].matrix = m
			}
		case "mesh":
			p.mesh(index)
		case "material":
			p.material(label)
		case "animationset":
			if p.token.kind != closing {
				p.source.Warnf(p.here(), diag.Unsupported, "the animation in an X file is not played; move its parts with an .animated file")
			}
		}
	})
}

// children calls visit for each block up to the end of the current one, with its
// template in lower case, and skips what visit leaves unread. A reference to a
// named block has an empty template.
func (p *parser) children(visit func(template, label string)) {
	var template, label string
	for p.token.kind != end && p.token.kind != closing {
		t := p.token
		p.advance()
		switch {
		case t.kind == opening:
			if template == "" {
				label = p.token.text
			}
			p.blocks++
			if p.blocks > maxBlocks {
				p.refuse("the object has over %d blocks, and is left out; split it into several files", maxBlocks)
				return
			}
			p.broken = false
			visit(template, label)
			p.skipBlock(t)
			template, label = "", ""
		case template == "" && t.kind == word:
			template = strings.ToLower(t.text)
		case template != "" && label == "":
			label = t.text
		}
	}
}

// skipBlock passes the end of the block that was opened by a token.
func (p *parser) skipBlock(opened token) {
	for depth := 1; depth > 0; p.advance() {
		switch p.token.kind {
		case opening:
			depth++
		case closing:
			depth--
		case end:
			if !p.broken && !p.refused {
				p.source.Warnf(p.at(opened), diag.BadSyntax, "the file ends inside this block; add the missing }, or export it again")
			}
			p.broken = true
			return
		}
	}
	p.broken = false
}

func (p *parser) advance() {
	if p.refused {
		p.token = token{}
		return
	}
	p.token = p.lexer.next()
}

func (p *parser) at(t token) diag.Pos { return diag.Pos{File: p.file, Line: t.line, Column: t.column} }

func (p *parser) here() diag.Pos { return p.at(p.token) }

// stop ends the reading, and leaves the object out.
func (p *parser) stop() { p.refused, p.broken, p.token = true, true, token{} }

func (p *parser) refuse(format string, limit int) {
	p.source.Errorf(p.here(), diag.LimitExceeded, format, limit)
	p.stop()
}

// fault reports a mistake that loses a part of the object.
func (p *parser) fault(t token, code diag.Code, format string, args ...any) {
	p.source.Errorf(p.at(t), code, format, args...)
	p.faults++
	if p.faults == maxFaults {
		p.refuse("after %d faults the file seems garbled, and is left out; export it again", maxFaults)
	}
}

// number reads the next number. If there is none the block is broken, and it gives 0.
func (p *parser) number() float64 {
	t := p.token
	switch {
	case p.broken:
		return 0
	case t.kind == number:
		p.advance()
		return t.value
	case t.kind == end:
		p.fault(t, diag.BadSyntax, "the file ends where a number should be; export it again")
	default:
		p.fault(t, diag.BadSyntax, "a number should be here, not %q, so the rest of the list is lost; check the count before the list", t.text)
	}
	p.broken = true
	return 0
}

// count reads a length or an index. One that is out of all reason stays so.
func (p *parser) count() int {
	const huge = 1 << 30
	v := p.number()
	if v >= 0 && v < huge {
		return int(v)
	}
	return huge
}

// list reads a length, and calls item that often or until the block breaks.
func (p *parser) list(item func(i int)) {
	for i, n := 0, p.count(); i < n && !p.broken; i++ {
		if i == mesh.MaxCorners {
			mesh.ReportTooLarge(p.source, p.here())
			p.stop()
			return
		}
		item(i)
	}
}

package wavefront

import (
	"slices"
	"strings"

	"footplate/content/mesh"
)

// A Part is a named run of faces, which ends where the next begins.
type Part struct {
	Name      string
	FirstFace int
}

// ParseParts reads an object as Blender's, whichever program wrote it, and lists its "o"
// statements or, if it has none, its "g" statements.
func ParseParts(source Source, text string) (*mesh.Mesh, []Part) {
	p := newParser(source)
	p.exporter, p.parts = blender, map[string][]Part{}
	m := p.read(text)
	named := p.parts["o"]
	if named == nil {
		named = p.parts["g"]
	}
	return m, slices.Insert(named, 0, Part{})
}

// part starts a part. It takes the place of one that has no faces.
func (p *parser) part() {
	if p.parts == nil {
		return
	}
	keyword, next := strings.ToLower(p.words[0].text), Part{p.rest(1), len(p.draft.Polygons)}
	list := p.parts[keyword]
	if len(list) > 0 && list[len(list)-1].FirstFace == next.FirstFace {
		list = list[:len(list)-1]
	}
	p.parts[keyword] = append(list, next)
}

package wavefront

import "footplate/content/mesh"

// A part is the object and the group to which a face belongs.
type part struct{ object, group string }

// ParseParts reads an object as Blender's, whichever program wrote it. For each face it gives the
// name in the "o" statement above it or, if the file names no object, in the "g" statement.
func ParseParts(source Source, text string) (m *mesh.Mesh, names []string) {
	p := newParser(source)
	p.exporter, p.importing = blender, true
	m = p.read(text)
	for _, each := range p.parts {
		if p.hasObjects {
			names = append(names, each.object)
		} else {
			names = append(names, each.group)
		}
	}
	return m, names
}

func (p *parser) object() { p.part.object, p.hasObjects = p.rest(1), true }

func (p *parser) group() { p.part.group = p.rest(1) }

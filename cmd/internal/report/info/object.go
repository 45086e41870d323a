package info

import (
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/system/term"
	"footplate/content"
	"footplate/content/anim"
	"footplate/content/mesh"
)

type objectFacts struct {
	Kind      string     `json:"kind"`
	Encoding  string     `json:"encoding"`
	Triangles int        `json:"triangles"`
	Min       mgl64.Vec3 `json:"min"`
	Max       mgl64.Vec3 `json:"max"`
	Textures  []string   `json:"textures"`
	Parts     int        `json:"animated_parts"`
	Variables []string   `json:"variables"`

	file content.File
}

// Object describes an object at rest: each animated part is in its first state, and unmoved.
// Textures are named from the object's folder.
func Object(o *anim.Object, f content.File, encoding string) Description {
	facts := &objectFacts{Kind: "object", Encoding: encoding, Parts: len(o.Parts), file: f,
		Variables: each(o.Readings(), anim.Reading.String)}
	bounds, textures := mesh.EmptyBox(), map[string]bool{}
	add := func(m *mesh.Mesh, place mgl64.Mat4, shown bool) {
		if m == nil {
			return
		}
		if shown {
			facts.Triangles += m.Triangles()
			bounds.Join(m.BoundsUnder(place))
		}
		for _, material := range m.Materials {
			for _, t := range [...]*mesh.Texture{material.Day, material.Night} {
				if t != nil {
					textures[nameFrom(f.Dir(), t.Name())] = true
				}
			}
		}
	}
	for _, piece := range o.Static {
		add(piece.Mesh, mgl64.Translate3D(piece.Offset.Elem()), true)
	}
	for _, part := range o.Parts {
		for state, m := range part.States {
			add(m, part.Rest(), state == 0)
		}
	}
	facts.Min, facts.Max = corners(bounds)
	facts.Textures = append([]string{}, slices.Sorted(maps.Keys(textures))...)
	return facts
}

func nameFrom(dir content.File, name string) string {
	from, _ := filepath.Abs(dir.String())
	to, _ := filepath.Abs(name)
	if relative, err := filepath.Rel(from, to); err == nil {
		return filepath.ToSlash(relative)
	}
	return name
}

func (f *objectFacts) Print(w io.Writer) {
	size := f.Max.Sub(f.Min)
	term.Line(w, "Object %s", f.file)
	term.Line(w, "")
	fact(w, "Triangles", "%d", f.Triangles)
	fact(w, "Size", "%.3f m wide, %.3f m high, %.3f m long", size[0], size[1], size[2])
	fact(w, "From", "%.3f, %.3f, %.3f", f.Min[0], f.Min[1], f.Min[2])
	fact(w, "To", "%.3f, %.3f, %.3f", f.Max[0], f.Max[1], f.Max[2])
	fact(w, "Textures", "%s", orNone(strings.Join(f.Textures, ", ")))
	if f.Parts > 0 {
		fact(w, "Animated", "%s, reading %s", term.Count(f.Parts, "part"), orNone(strings.Join(f.Variables, ", ")))
	}
}

package structure

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/anim"
	"footplate/content/diag"
	"footplate/content/mesh"
)

// NewSignal returns a signal that has a structure, and perhaps a glare, for each aspect. For an
// aspect with no structure it shows the next one below, which permits less.
func NewSignal(heads, glares []*Entry, at diag.Pos) *Entry {
	e := &Entry{Declared: at, joined: true, heads: heads, glares: glares}
	for _, head := range heads {
		if head != nil && !e.File.Exists() {
			e.File = head.File
		}
	}
	return e
}

// Mesh returns the shape of a static object that is loaded, or nil. e may be nil.
func (e *Entry) Mesh() *mesh.Mesh {
	if e == nil || e.Object == nil || len(e.Object.Static) == 0 {
		return nil
	}
	return e.Object.Static[0].Mesh
}

// joinAspects makes the object of a signal whose structures are loaded.
func joinAspects(e *Entry) *anim.Object {
	part := &anim.Part{Pos: e.Declared, States: []*mesh.Mesh{nil}}
	state := "0"
	for aspect, head := range e.heads {
		if head.Mesh() == nil || len(part.States) > maxAspects {
			continue
		}
		shown := head.Mesh()
		if aspect < len(e.glares) && e.glares[aspect].Mesh() != nil {
			var b mesh.Builder
			b.AddMesh(shown, mgl64.Ident4())
			b.AddMesh(repainted(e.glares[aspect].Mesh(), func(m *mesh.Material) {
				m.Additive, m.Glow = true, mesh.Glow{Half: glowHalf, Power: 4}
			}), mgl64.Ident4())
			shown = b.Mesh()
		}
		part.States = append(part.States, shown)
		state += fmt.Sprintf("+(section>=%d)", aspect)
	}
	return switchedBy(state, part)
}

package content

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// ID returns the id of the model of the nth of the object's static meshes and then its parts.
func (a *Animation) ID(n int) ModelID { return a.firstID + ModelID(n) }

// A Pivot is the point about which a model turns, as it is now.
type Pivot struct {
	// Frame is at that point, with the axes in which the part's rotations are written.
	Frame mgl64.Mat4
	// Directions holds, for each of the part's Motions, the axis in the world
	// about which it turns or along which it slides; for other kinds, zero.
	Directions []mgl64.Vec3
}

// Pivot returns that of a model, if it is one of this animation's. world is where the object is.
func (a *Animation) Pivot(id ModelID, world mgl64.Mat4) (Pivot, bool) {
	n, static := id-a.firstID, ModelID(len(a.object.Static))
	if n < static {
		return Pivot{Frame: world.Mul4(translation(a.object.Static[n].Offset))}, true
	} else if n-static >= ModelID(len(a.parts)) {
		return Pivot{}, false
	}
	p, s, carrier := a.object.Parts[n-static], &a.parts[n-static], world
	if s.parent >= 0 {
		carrier = a.parts[s.parent].place(&world)
	}
	pivot := Pivot{carrier.Mul4(p.placed(mgl64.Ident3(), mgl64.Vec3{})), make([]mgl64.Vec3, len(p.Motions))}
	pivot.Frame.SetCol(3, s.place(&world).Col(3))
	turned := pivot.Frame.Mat3() // by the rotations that come later, and so carry the earlier axes round
	for j, m := range slices.Backward(p.Motions) {
		if length := m.Direction.Len(); m.Kind == Rotate && length > 0 {
			pivot.Directions[j] = turned.Mul3x1(m.Direction)
			turned = turned.Mul3(mgl64.HomogRotate3D(s.motions[j].value, m.Direction.Mul(1/length)).Mat3())
		} else if m.Kind == Translate {
			pivot.Directions[j] = carrier.Mat3().Mul3x1(m.Direction)
		}
	}
	return pivot, true
}

// MeshFiles returns the file that each of the library's loaded meshes came from.
// No load may be running.
func (l *Library) MeshFiles() map[*Mesh]File {
	l.mu.Lock()
	defer l.mu.Unlock()
	files := map[*Mesh]File{}
	for key, p := range l.parsed {
		if m, ok := p.value.(*Mesh); ok && m != nil && (!files[m].Exists() || key.path < files[m].path) {
			files[m] = File{library: l, path: key.path}
		}
	}
	return files
}

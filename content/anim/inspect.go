package anim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/diag"
)

// ID returns the id of the model of the nth of the object's static meshes and then its parts.
func (a *Animation) ID(n int) content.ModelID { return a.firstID + content.ModelID(n) }

// An Inspection is what a designer may want to know of a model.
type Inspection struct {
	Pos  diag.Pos // the line that put it there
	Part *Part    // nil for a static mesh
	// State is the part's state, or -1 if it is hidden.
	State int
	// Results holds the part's formulas with their latest values.
	Results []Result
}

// A Result is a formula and what it last gave.
type Result struct {
	Formula *Formula
	Value   float64
}

// Inspect describes a model, if it is one of this animation's.
func (a *Animation) Inspect(id content.ModelID) (Inspection, bool) {
	static := content.ModelID(len(a.object.Static))
	switch n := id - a.firstID; {
	case n < static:
		return Inspection{Pos: a.object.Static[n].Pos}, true
	case n-static < content.ModelID(len(a.parts)):
		p, s := a.object.Parts[n-static], &a.parts[n-static]
		found := Inspection{Pos: p.Pos, Part: p, State: s.state}
		if p.State != nil {
			found.Results = append(found.Results, Result{Formula: p.State, Value: s.result})
		}
		for j, m := range p.Motions {
			found.Results = append(found.Results, Result{Formula: m.Formula, Value: s.motions[j].result})
		}
		return found, true
	}
	return Inspection{}, false
}

// A Pivot is the point about which a model turns, as it is now.
type Pivot struct {
	// Frame is at that point, with the axes in which the part's rotations are written.
	Frame mgl64.Mat4
	// Directions holds, for each of the part's Motions, the axis in the world
	// about which it turns or along which it slides; for other kinds, zero.
	Directions []mgl64.Vec3
}

// Pivot returns the pivot of a model, if it is one of this animation's. world is where the object is.
func (a *Animation) Pivot(id content.ModelID, world mgl64.Mat4) (Pivot, bool) {
	n, static := id-a.firstID, content.ModelID(len(a.object.Static))
	if n < static {
		return Pivot{Frame: world.Mul4(translation(a.object.Static[n].Offset))}, true
	}
	if n-static >= content.ModelID(len(a.parts)) {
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
		length := m.Direction.Len()
		if m.Kind == Rotate && length > 0 {
			pivot.Directions[j] = turned.Mul3x1(m.Direction)
			turned = turned.Mul3(mgl64.HomogRotate3D(s.motions[j].value, m.Direction.Mul(1/length)).Mat3())
		} else if m.Kind == Translate {
			pivot.Directions[j] = carrier.Mat3().Mul3x1(m.Direction)
		}
	}
	return pivot, true
}

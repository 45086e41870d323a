package cabedit

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/mesh"
)

// points yields the part's vertices at rest, measured from its pivot.
func (p *Part) points(yield func(mgl64.Vec3) bool) {
	m := p.Mesh()
	for i := 0; m != nil && i < len(m.Vertices); i++ {
		v := m.Vertices[i].Position
		if !yield(p.Tilt.Mul3x1(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])})) {
			return
		}
	}
}

// boxAlong returns the box round the part at rest, measured from its pivot along the columns of a matrix.
func (p *Part) boxAlong(axes mgl64.Mat3) mesh.Box {
	box, into := mesh.EmptyBox(), axes.Transpose()
	for point := range p.points {
		box.Add(into.Mul3x1(point))
	}
	return box
}

// ownAxes returns the part's own axes in the cab. If nothing says what they are, the third is the
// normal that most of its surface has, since a dial is often modelled on its slope.
func (p *Part) ownAxes() mgl64.Mat3 {
	m := p.Mesh()
	if m == nil || p.Axes != mgl64.Ident3() {
		return p.Tilt.Mul3(p.Axes)
	}
	areas, best := map[[3]float64]mgl64.Vec3{}, mgl64.Vec3{}
	for i := 0; i+2 < len(m.Indices); i += 3 {
		a, b, c := m.Vertices[m.Indices[i]].Position, m.Vertices[m.Indices[i+1]].Position, m.Vertices[m.Indices[i+2]].Position
		cross := b.Sub(a).Cross(c.Sub(a))
		area := mgl64.Vec3{float64(cross[0]), float64(cross[1]), float64(cross[2])}
		if area.Len() == 0 {
			continue
		}
		if area.Dot(mgl64.Vec3{0.01, 1, -1.1}) < 0 { // front and back count together
			area = area.Mul(-1)
		}
		n := area.Normalize()
		key := [3]float64{round(n[0], 2), round(n[1], 2), round(n[2], 2)}
		areas[key] = areas[key].Add(area)
		if areas[key].Len() > best.Len() {
			best = areas[key]
		}
	}
	if best.Len() == 0 {
		return p.Tilt
	}
	return p.Tilt.Mul3(Facing(best.Normalize()))
}

// Facing returns the turn that takes -z to a normal. What it turns stays upright on a wall, and has
// its top away from the driver on a desk.
func Facing(normal mgl64.Vec3) mgl64.Mat3 {
	const nearlyLevel = 0.9
	inward := normal.Mul(-1)
	right := mgl64.Vec3{0, 1, 0}.Cross(inward)
	if math.Abs(normal[1]) > nearlyLevel {
		right = mgl64.Vec3{1, 0, 0}.Sub(normal.Mul(normal[0]))
	}
	right = right.Normalize()
	return mgl64.Mat3FromCols(right, inward.Cross(right), inward)
}

// measure returns the part's own axes, and which of them it is thinnest and longest along.
func (p *Part) measure() (axes mgl64.Mat3, thinnest, longest int) {
	axes = p.ownAxes()
	box := p.boxAlong(axes)
	size := box.Max.Sub(box.Min)
	for i := range size {
		if size[i] < size[thinnest] {
			thinnest = i
		}
		if size[i] > size[longest] {
			longest = i
		}
	}
	return axes, thinnest, longest
}

// towards returns an axis, or its opposite, so that it points to the side of the part that the eye is on.
func (p *Part) towards(eye, axis mgl64.Vec3) mgl64.Vec3 {
	if m := p.Mesh(); m != nil && axis.Dot(eye.Sub(mgl64.TransformCoordinate(m.Bounds.Centre(), p.Rest()))) < 0 {
		return axis.Mul(-1)
	}
	return axis
}

// Front returns the way that the part faces: out of its flat side, or for a lever along its stem.
func (p *Part) Front(eye mgl64.Vec3) mgl64.Vec3 {
	axes, front, longest := p.measure()
	if p.Movement.Kind == Turns && p.Movement.Input.IsHandle() && math.Abs(p.Movement.Axis[0]) > math.Sqrt2/2 {
		front = longest
	}
	return p.towards(eye, axes.Col(front))
}

// Middle returns the pivot of a part that turns about a point on itself, and else the middle of its mesh at rest.
func (p *Part) Middle() mgl64.Vec3 {
	if p.Mesh() == nil || p.Movement.Kind == Turns && p.Holds(p.Position) {
		return p.Position
	}
	return mgl64.TransformCoordinate(p.Mesh().Bounds.Centre(), p.Rest())
}

// NewMovement returns a first movement for the part, with the axis that its shape suggests: a needle
// turns in its own plane, an upright lever leans forward, and a button goes in. eye is the driver's.
func (p *Part) NewMovement(kind Kind, in Input, eye mgl64.Vec3) Movement {
	const upright, pressed = 0.7, -4 // the least y of an upright lever; millimetres
	m := Movement{Kind: kind, Input: in, Axis: mgl64.Vec3{0, 0, -1}, Marks: []Mark{{}}}
	if p.Flat {
		return m
	}
	axes, thinnest, longest := p.measure()
	m.Axis = p.towards(eye, axes.Col(thinnest))
	switch {
	case kind == Turns && in.IsHandle() && math.Abs(axes.Col(longest)[1]) > upright:
		m.Axis = nearestAxis(axes, mgl64.Vec3{1, 0, 0})
	case kind == Slides && in.IsSwitch():
		m.Marks = append(m.Marks, Mark{1, pressed})
	case kind == Slides:
		m.Axis = nearestAxis(axes, mgl64.Vec3{0, 0.5, 1})
	}
	return m
}

// Following returns the movement that the part is to have when it is given an input. If it moves in that way
// already, it keeps an axis that was more than a guess, and its marks if they suit the new input too.
func (p *Part) Following(kind Kind, in Input, eye mgl64.Vec3) Movement {
	const same = 1e-4
	m, was := p.NewMovement(kind, in, eye), p.Movement
	if was.Kind != kind || len(was.Marks) == 1 && was.Axis.Sub(p.NewMovement(kind, was.Input, eye).Axis).Len() < same {
		return m
	}
	m.Axis = was.Axis
	if len(was.Marks) > 0 && slices.Contains(in.Units(), was.Input.Unit) {
		m.Marks, m.Input.Unit = was.Marks, was.Input.Unit
	}
	return m
}

// nearestAxis returns the column, or its opposite, that is nearest to a direction.
func nearestAxis(axes mgl64.Mat3, to mgl64.Vec3) (best mgl64.Vec3) {
	for i := range 3 {
		if axis := axes.Col(i).Mul(math.Copysign(1, axes.Col(i).Dot(to))); axis.Dot(to) > best.Dot(to) {
			best = axis
		}
	}
	return best
}

// NextAxis returns the one of the part's own axes that comes after the one it moves on.
func (p *Part) NextAxis(eye mgl64.Vec3) mgl64.Vec3 {
	const parallel = 0.999
	axes := p.ownAxes()
	for i := range 3 {
		if math.Abs(axes.Col(i).Dot(p.Movement.Axis)) > parallel {
			return p.towards(eye, axes.Col((i+1)%3))
		}
	}
	return p.towards(eye, axes.Col(0))
}

// Tip returns the point of a turning part that is farthest from its axis, at rest. It is given as
// the point of the axis that it circles, and the arm from there. That of a blunt end is in the end's middle.
func (p *Part) Tip() (centre, arm mgl64.Vec3) {
	const nearlyAsFar, cone = 0.97, 0.5 // as a share; the cosine of the angle from the farthest vertex
	axis := p.Movement.Axis
	across := func(v mgl64.Vec3) mgl64.Vec3 { return v.Sub(axis.Mul(v.Dot(axis))) }
	if m := p.Mesh(); m != nil && m.Triangles() == 2 && m.Materials[0].Day != nil {
		return p.tipOfPicture(across)
	}
	for point := range p.points {
		if across(point).Len() > arm.Len() {
			arm = across(point)
		}
	}
	if arm.Len() == 0 {
		return p.Position, arm
	}
	outward := arm.Normalize()
	axes := mgl64.Mat3FromCols(outward, axis.Cross(outward), axis)
	end := mesh.EmptyBox()
	for point := range p.points {
		if out := across(point); out.Len() >= nearlyAsFar*arm.Len() && out.Normalize().Dot(outward) > cone {
			end.Add(axes.Transpose().Mul3x1(point))
		}
	}
	middle := axes.Mul3x1(end.Centre())
	return p.Position.Add(axis.Mul(middle.Dot(axis))), across(middle)
}

// tipOfPicture is Tip for a needle that is painted on a rectangle. It is taken to point straight at
// the farthest side, and of sides that are as far as each other, at the top one.
func (p *Part) tipOfPicture(across func(mgl64.Vec3) mgl64.Vec3) (centre, arm mgl64.Vec3) {
	const upwardBias = 0.05
	corners, indices, best := slices.Collect(p.points), p.Mesh().Indices, 0.0
	for i, index := range indices {
		from, to := across(corners[index]), across(corners[indices[i/3*3+(i+1)%3]])
		along := to.Sub(from).Normalize()
		foot := from.Sub(along.Mul(from.Dot(along)))
		if score := foot.Len() + upwardBias*foot[1]; score > best {
			arm, best = foot, score
		}
	}
	return p.Position.Add(corners[0].Sub(across(corners[0]))), arm
}

// Moved returns what a movement of some amount does to the part, as a transform of the cab.
func (p *Part) Moved(amount float64) mgl64.Mat4 {
	m := p.Movement
	amount *= m.Kind.PerAmount()
	if m.Kind != Turns {
		return mgl64.Translate3D(m.Axis.Mul(amount).Elem())
	}
	return about(p.Position, mgl64.HomogRotate3D(amount, m.Axis))
}

// about returns a rotation that leaves a point where it is.
func about(point mgl64.Vec3, turn mgl64.Mat4) mgl64.Mat4 {
	return mgl64.Translate3D(point.Elem()).Mul4(turn).Mul4(mgl64.Translate3D(point.Mul(-1).Elem()))
}

// reach is how many metres outside a part's box something may be and still be on it.
const reach = 0.02

// Holds reports whether a point is on the part, wherever its marks take it.
func (p *Part) Holds(point mgl64.Vec3) bool {
	m := p.Mesh()
	if m == nil {
		return false
	}
	for i := -1; i < len(p.Movement.Marks); i++ {
		place := p.Rest()
		if i >= 0 {
			place = p.Moved(p.Movement.Marks[i].Amount).Mul4(place)
		}
		if gapTo(m.Bounds, mgl64.TransformCoordinate(point, place.Inv())) <= reach {
			return true
		}
	}
	return false
}

func gapTo(box mesh.Box, point mgl64.Vec3) (gap float64) {
	for i, x := range point {
		gap = max(gap, box.Min[i]-x, x-box.Max[i])
	}
	return gap
}

// Bears reports whether another part seems to be mounted on this one, as a needle is on its dial.
func (p *Part) Bears(other *Part) bool {
	if p.Flat || p.Mesh() == nil || other.Mesh() == nil || p.Movement.Kind != Fixed {
		return false
	}
	size := func(q *Part) float64 { return q.Mesh().Bounds.Max.Sub(q.Mesh().Bounds.Min).Len() }
	pivotIsOnIt := gapTo(other.Mesh().Bounds, mgl64.Vec3{}) < size(other)
	lesser := size(other) < size(p) || other.Movement.Kind != Fixed && size(other) < 2*size(p)
	return pivotIsOnIt && lesser && !p.HasStateFormula() && p.Holds(other.Position)
}

package occlusion

import (
	"github.com/go-gl/mathgl/mgl32"

	"footplate/render/internal/frustum"
)

// Quad is a flat, convex face. A triangle repeats its last corner. The first three corners give the
// plane, so they are the larger half: the other may be a sliver, whose plane is a matter of rounding.
type Quad struct {
	Corners  [4]mgl32.Vec3
	Area     float32
	TwoSided bool
}

// AppendTriangle adds a triangle to a list. It joins the last quad if the two make one.
func AppendTriangle(quads []Quad, a, b, c mgl32.Vec3, twoSided bool) []Quad {
	normal := b.Sub(a).Cross(c.Sub(a))
	area := normal.Len() / 2
	if !(area > 0) {
		return quads
	}
	last := len(quads) - 1
	if last >= 0 && quads[last].TwoSided == twoSided && quads[last].join([3]mgl32.Vec3{a, b, c}, normal) {
		quads[last].Area += area
		return quads
	}
	return append(quads, Quad{[4]mgl32.Vec3{a, b, c, c}, area, twoSided})
}

// join makes a triangle a quad, if another shares an edge and its plane, and the two are convex.
func (q *Quad) join(other [3]mgl32.Vec3, normal mgl32.Vec3) bool {
	const flat = 2e-5 // the most by which a corner may leave the plane, as a share of the shared edge
	if q.Corners[2] != q.Corners[3] {
		return false
	}
	for i := range 3 {
		a, b, c := q.Corners[i], q.Corners[(i+1)%3], q.Corners[(i+2)%3]
		for j := range 3 {
			if other[j] != a || other[(j+1)%3] != c {
				continue
			}
			d := other[(j+2)%3]
			bent := mgl32.Abs(normal.Dot(b.Sub(a))) > flat*normal.Len()*c.Sub(a).Len()
			turn := func(from, by, to mgl32.Vec3) float32 { return by.Sub(from).Cross(to.Sub(from)).Dot(normal) }
			if bent || turn(d, a, b) < 0 || turn(b, c, d) < 0 || turn(a, b, c) <= 0 {
				return false
			}
			q.Corners = [4]mgl32.Vec3{a, b, c, d}
			if turn(a, b, c) < turn(c, d, a) {
				q.Corners = [4]mgl32.Vec3{c, d, a, b}
			}
			return true
		}
	}
	return false
}

// Faces bounds some faces more closely than the box around them all.
type Faces struct {
	Large []Quad
	// Marked, if it is not nil, is the parts of the large faces in which their texture is not absent.
	Marked []Quad
	// Small is the box around the other faces, if there are any.
	Small    frustum.Box
	HasSmall bool
}

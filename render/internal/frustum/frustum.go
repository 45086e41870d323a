// Package frustum decides whether boxes can be seen.
package frustum

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Box is a box along the axes of some block or model.
type Box struct{ Centre, Half mgl32.Vec3 }

// Between returns the box with those corners.
func Between(low, high mgl32.Vec3) Box { return Box{low.Add(high).Mul(0.5), high.Sub(low).Mul(0.5)} }

// Frustum is the view as planes in the space of one block or model.
type Frustum [6]struct {
	normal, spread mgl32.Vec3 // spread is the normal without its signs
	offset         float32
}

// Of returns the frustum of a matrix that leads to clip space.
func Of(toClip mgl64.Mat4) (f Frustum) {
	for i := range f {
		row, sign := i/2, float64(1-2*(i%2))
		for axis := range 3 {
			n := toClip[4*axis+3] + sign*toClip[4*axis+row]
			f[i].normal[axis], f[i].spread[axis] = float32(n), float32(math.Abs(n))
		}
		f[i].offset = float32(toClip[15] + sign*toClip[12+row])
	}
	return f
}

// Endless returns the frustum without its far plane.
func (f Frustum) Endless() Frustum {
	f[5] = f[4]
	return f
}

// Meets reports whether some of a box may be in view.
func (f *Frustum) Meets(b *Box) bool {
	for i := range f {
		p := &f[i]
		centre := p.normal[0]*b.Centre[0] + p.normal[1]*b.Centre[1] + p.normal[2]*b.Centre[2] + p.offset
		if !(centre+p.spread[0]*b.Half[0]+p.spread[1]*b.Half[1]+p.spread[2]*b.Half[2] >= 0) {
			return false
		}
	}
	return true
}

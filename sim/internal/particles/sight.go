// Package particles moves rain, snow and smoke. It is only for show, and spends
// its time on the particles that can be seen, or soon will be.
package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Eye is the camera in one frame.
type Eye struct {
	Position, Velocity mgl64.Vec3
	Forward, Up        mgl64.Vec3 // unit vectors
	FOV, Aspect        float64    // vertical radians; width over height
}

// sight is the four sides of a view, as unit normals that point into it.
type sight [4]mgl64.Vec3

// sight returns the view, widened on each side by an angle.
func (e *Eye) sight(margin float64) (s sight) {
	half := [2]float64{math.Atan(math.Tan(e.FOV/2) * e.Aspect), e.FOV / 2}
	for i, across := range [2]mgl64.Vec3{e.Up.Cross(e.Forward), e.Up} {
		sin, cos := math.Sincos(min(half[i]+margin, math.Pi/2))
		s[2*i], s[2*i+1] = e.Forward.Mul(sin).Add(across.Mul(cos)), e.Forward.Mul(sin).Sub(across.Mul(cos))
	}
	return s
}

// entry returns in how many seconds something comes into view: 0 if it is in
// view, and false if it will not be within the time. Its place and velocity are
// relative to the eye.
func (s *sight) entry(place, velocity mgl64.Vec3, within float64) (float64, bool) {
	enters, leaves := 0.0, within
	for i := range s {
		depth, rate := s[i].Dot(place), s[i].Dot(velocity)
		switch {
		case depth < 0 && rate <= 0:
			return 0, false
		case depth < 0:
			enters = max(enters, -depth/rate)
		case rate < 0:
			leaves = min(leaves, -depth/rate)
		}
	}
	return enters, enters <= leaves
}

func (s *sight) holds(place mgl64.Vec3) bool {
	return s[0].Dot(place) >= 0 && s[1].Dot(place) >= 0 && s[2].Dot(place) >= 0 && s[3].Dot(place) >= 0
}

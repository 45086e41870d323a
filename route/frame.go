package route

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/route/internal/track"
)

// A Frame is a place in the world with the unit vectors to its right, above and ahead.
type Frame struct{ Position, Side, Up, Forward mgl64.Vec3 }

func frameOf(p track.Pose) Frame {
	side, up, forward := p.Axes()
	return Frame{p.Position, side, up, forward}
}

// Matrix returns the transform from the frame's coordinates to the world's.
func (f Frame) Matrix() mgl64.Mat4 {
	return mgl64.Mat4FromCols(f.Side.Vec4(0), f.Up.Vec4(0), f.Forward.Vec4(0), f.Position.Vec4(1))
}

// Moved returns the frame shifted to its own right, up and ahead.
func (f Frame) Moved(offset mgl64.Vec3) Frame {
	f.Position = f.Position.Add(f.Side.Mul(offset[0])).Add(f.Up.Mul(offset[1])).Add(f.Forward.Mul(offset[2]))
	return f
}

// Turned returns the frame turned to the right by yaw, then nose up by pitch, then right side
// down by roll, all in radians.
func (f Frame) Turned(yaw, pitch, roll float64) Frame {
	f.Forward, f.Side = swing(f.Forward, f.Side, yaw)
	f.Forward, f.Up = swing(f.Forward, f.Up, pitch)
	f.Up, f.Side = swing(f.Up, f.Side, roll)
	return f
}

// swing turns two perpendicular axes in their plane, a towards b.
func swing(a, b mgl64.Vec3, angle float64) (mgl64.Vec3, mgl64.Vec3) {
	if angle == 0 {
		return a, b
	}
	sin, cos := math.Sincos(angle)
	return a.Mul(cos).Add(b.Mul(sin)), b.Mul(cos).Sub(a.Mul(sin))
}

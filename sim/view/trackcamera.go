package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/route"
	"footplate/train/cab"
)

// A TrackCamera is a camera that is placed by the track, so that it stays with its part of the line
// when a route is changed and loaded again. The zero value lies on the rails at position 0.
type TrackCamera struct {
	At     float64    // the track position
	Offset mgl64.Vec3 // metres right of rail 0, above it, and ahead
	// Yaw is radians right of the way that positions grow. Pitch is up from the level.
	Yaw, Pitch, Roll float64
	Magnify          float64 // 0 means 1
}

// TrackCameraAt returns one above the rails, facing the way that the route is driven.
func TrackCameraAt(r *route.Route, at float64) TrackCamera {
	l := TrackCamera{At: mgl64.Clamp(at, r.Start, r.End), Offset: mgl64.Vec3{0, eyeHeight, 0}}
	if r.Reverse {
		l.Yaw = math.Pi
	}
	return l
}

// TrackCameraFrom returns the one that has a place in the world, by the track at a position.
func TrackCameraFrom(r *route.Route, f route.Frame, at float64) TrackCamera {
	l := TrackCamera{At: at}
	base := l.base(r)
	local := func(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v.Dot(base.Side), v[1], v.Dot(base.Forward)} }
	forward := local(f.Forward)
	l.Offset = local(f.Position.Sub(base.Position))
	l.Yaw, l.Pitch = math.Atan2(forward[0], forward[2]), math.Asin(mgl64.Clamp(forward[1], -1, 1))
	level := base.Turned(l.Yaw, l.Pitch, 0)
	l.Roll = math.Atan2(f.Up.Dot(level.Side), f.Up.Dot(level.Up))
	return l
}

// TrackCameraOn returns one from which a ball is seen whole, looking the way that the route is driven.
func TrackCameraOn(r *route.Route, centre mgl64.Vec3, radius, at float64) TrackCamera {
	const nearest, farthest, roomy, down = 8, 150, 3, 0.15 // metres, metres, radii, radians
	l := TrackCameraAt(r, at)
	back := mgl64.Clamp(roomy*radius, nearest, farthest)
	// It stands over the track, where nothing is likely to be in the way.
	l.At -= math.Cos(l.Yaw) * back
	l.Offset[1] = max(l.Offset[1], down*back)
	from := l.frame(r).Position
	if to := centre.Sub(from); to.Len() > 2*back {
		from = centre.Sub(to.Normalize().Mul(2 * back))
	}
	to := centre.Sub(from)
	return TrackCameraFrom(r, worldFrame.Moved(from).Turned(math.Atan2(to[0], to[2]), math.Atan2(to[1], math.Hypot(to[0], to[2])), 0), l.At)
}

// base returns the level frame of the track.
func (c *TrackCamera) base(r *route.Route) route.Frame {
	follower := r.Follow(0, c.At)
	f := follower.Frame()
	return worldFrame.Moved(f.Position).Turned(math.Atan2(f.Forward[0], f.Forward[2]), 0, 0)
}

// frame returns where it is in the world.
func (c *TrackCamera) frame(r *route.Route) route.Frame {
	return c.base(r).Moved(c.Offset).Turned(c.Yaw, c.Pitch, c.Roll)
}

// Turn turns it right, up and clockwise, in radians.
func (c *TrackCamera) Turn(yaw, pitch, roll float64) {
	c.Yaw, c.Roll = math.Remainder(c.Yaw+yaw, 2*math.Pi), math.Remainder(c.Roll+roll, 2*math.Pi)
	c.Pitch = mgl64.Clamp(c.Pitch+pitch, -steepestLook, steepestLook)
}

// Zoom magnifies the picture by a factor.
func (c *TrackCamera) Zoom(factor float64) {
	if c.Magnify == 0 {
		c.Magnify = 1
	}
	c.Magnify = mgl64.Clamp(c.Magnify*factor, leastMagnify, mostMagnify)
}

// Follow moves it some metres across the track, up, and along the track. Right and forward are
// for someone who faces along the line, whichever way it more nearly does.
func (c *TrackCamera) Follow(r *route.Route, by mgl64.Vec3) {
	way := math.Copysign(1, math.Cos(c.Yaw))
	c.Offset = c.Offset.Add(mgl64.Vec3{way * by[0], by[1], 0})
	c.At = mgl64.Clamp(c.At+way*by[2], min(r.Start-runUp, c.At), max(r.End, c.At))
}

// runUp is how many metres before the line a track camera can go, to see its start.
const runUp = 100

// Fly moves it some metres to its own right, straight up, and the way that it looks.
func (c *TrackCamera) Fly(r *route.Route, by mgl64.Vec3) {
	f, magnify := c.frame(r).Moved(mgl64.Vec3{by[0], 0, by[2]}), c.Magnify
	f.Position[1] += by[1]
	*c = TrackCameraFrom(r, f, r.Nearest(f.Position))
	c.Magnify = magnify
}

// SetTrackCamera makes a track camera the camera, until a mode is chosen.
func (v *View) SetTrackCamera(l TrackCamera) {
	base := l.base(v.world.Route())
	v.free, v.flightAt = true, l.At
	v.flight = cab.Head{
		Offset: base.Moved(l.Offset).Position, Magnify: l.Magnify,
		Yaw: math.Atan2(base.Forward[0], base.Forward[2]) + l.Yaw, Pitch: l.Pitch, Roll: l.Roll,
	}
}

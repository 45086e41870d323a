package view

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/scan"
	"footplate/route"
	"footplate/sim"
	"footplate/train/cab"
)

// A Mode is a kind of camera.
type Mode uint8

// The modes.
const (
	CabMode          Mode = iota
	LookAheadMode         // in the cab, with the head turning into curves
	NoCabMode             // the driver's eye, with neither the cab nor the train drawn
	LeftWindowMode        // leaning out of the driver's car
	RightWindowMode       // likewise
	ExteriorMode          // circling one of the cars
	TrackMode             // beside the line
	FlyByMode             // beside the line ahead, watching the train go by
	ZoomingFlyByMode      // the same, keeping the train large
)

var modeNames = [...]string{"cab", "lookahead", "nocab", "leftwindow", "rightwindow", "exterior", "track", "flyby", "flybyzoom"}

// String returns the mode's name, as [ParseMode] reads it.
func (m Mode) String() string {
	if int(m) >= len(modeNames) {
		return ""
	}
	return modeNames[m]
}

// ParseMode reads a mode's name, in any letter case.
func ParseMode(name string) (Mode, error) {
	if i := slices.Index(modeNames[:], strings.ToLower(name)); i >= 0 {
		return Mode(i), nil
	}
	return 0, fmt.Errorf("there is no view %q; choose from %s%s",
		name, strings.Join(modeNames[:], ", "), scan.DidYouMean(name, slices.Values(modeNames[:])))
}

const (
	usualFOV     = math.Pi / 4
	eyeHeight    = 2.5  // metres above the rails, of a camera on the track
	steepestLook = 1.55 // radians up or down
	leastMagnify = 0.4
	mostMagnify  = 30.0
)

// camera holds where each kind of camera was left. Each pose is a [cab.Head].
type camera struct {
	mode   Mode
	eye    content.Camera // in the last frame
	aspect float64

	head   cab.Head // in the cab
	glance float64  // radians by which the look-ahead camera has turned it

	window cab.Head // leaning out; its Offset has no effect

	orbit cab.Head // Offset is of the point looked at, but its z is minus the distance from it
	car   int

	lineside   cab.Head // beside the track, from linesideAt
	linesideAt float64
	point      *route.PointOfInterest // where it stands instead, if set

	free     bool // the camera flies, whatever the mode
	flight   cab.Head
	flightAt float64 // the track position nearest to it
}

// Mode returns the kind of camera.
func (v *View) Mode() Mode { return v.mode }

// SetMode chooses a kind of camera, as it was last left, and ends a free flight or a ride in
// another car. A world with no train has only TrackMode.
func (v *View) SetMode(m Mode) {
	v.free = false
	if v.world.Player == nil || int(m) >= len(modeNames) {
		return
	}
	beside := func(m Mode) bool { return m >= TrackMode }
	if beside(m) && !beside(v.mode) {
		v.resetLineside()
	}
	if v.Riding() {
		v.followFormations()
		v.ride(v.world.Player.Spec.Driver)
	}
	v.mode = m
}

func (v *View) leaning() bool { return v.mode == LeftWindowMode || v.mode == RightWindowMode }

// Car returns the car of the player's train that the camera is in or circles, or else the driver's.
func (v *View) Car() int {
	v.followFormations()
	if v.mode == ExteriorMode {
		return v.car
	}
	return v.cab.car
}

func (v *View) inCab() bool { return v.mode == CabMode || v.mode == LookAheadMode }

// Inside reports whether the camera is at the driver's eye.
func (v *View) Inside() bool { return v.mode <= NoCabMode && !v.free }

// pose returns that of the camera in use.
func (v *View) pose() *cab.Head {
	switch {
	case v.free:
		return &v.flight
	case v.leaning():
		return &v.window
	case v.mode == ExteriorMode:
		return &v.orbit
	case v.mode >= TrackMode:
		return &v.lineside
	}
	return &v.head
}

// Turn turns the camera right, up and clockwise, in radians. The exterior camera circles its car.
func (v *View) Turn(yaw, pitch, roll float64) {
	p := v.pose()
	p.Yaw, p.Roll = math.Remainder(p.Yaw+yaw, 2*math.Pi), math.Remainder(p.Roll+roll, 2*math.Pi)
	p.Pitch = mgl64.Clamp(p.Pitch+pitch, -steepestLook, steepestLook)
}

// Move moves the camera right, up and forward, in metres. The track camera follows the line, and
// the exterior camera comes nearer to its car.
func (v *View) Move(by mgl64.Vec3) {
	const nearest = 1.0 // metres
	p := v.pose()
	level := mgl64.Rotate3DY(p.Yaw).Mul3x1(by)
	switch {
	case v.free:
		p.Offset = p.Offset.Add(mgl64.Rotate3DY(p.Yaw).Mul3(mgl64.Rotate3DX(-p.Pitch)).Mul3x1(by))
	case p == &v.orbit:
		p.Offset = p.Offset.Add(by)
		p.Offset[2] = min(p.Offset[2], -nearest)
	case p == &v.lineside && v.point == nil:
		r := v.world.Route()
		p.Offset = p.Offset.Add(mgl64.Vec3{level[0], level[1], 0})
		v.linesideAt = mgl64.Clamp(v.linesideAt+level[2], r.Start, r.End)
	default:
		p.Offset = p.Offset.Add(level)
	}
}

// Zoom magnifies the picture by a factor; one below 1 widens it.
func (v *View) Zoom(factor float64) {
	p := v.pose()
	p.Magnify = mgl64.Clamp(cmp.Or(p.Magnify, 1)*factor, leastMagnify, mostMagnify)
}

// Reset returns the camera to its usual place, and ends a free flight.
func (v *View) Reset() {
	v.free = false
	switch v.pose() {
	case &v.head:
		v.head = cab.Head{Unrestricted: v.head.Unrestricted}
	case &v.window:
		v.window = cab.Head{}
	case &v.orbit:
		v.resetOrbit()
	default:
		v.resetLineside()
	}
}

// ToggleRestriction frees the driver's head from the cab's bounds, or binds it again, and
// reports whether it is now bound.
func (v *View) ToggleRestriction() bool {
	v.head.Unrestricted = !v.head.Unrestricted
	return !v.head.Unrestricted
}

func (v *View) resetCameras() {
	if s := v.world.Player; s != nil {
		v.resetOrbit()
	}
	v.resetLineside()
}

// resetOrbit looks back at the train from ahead and a little aside, clear of platforms and wires.
func (v *View) resetOrbit() {
	const back, aside, down = 18.0, 0.13, 0.05 // metres beyond the car's end; radians
	v.car = 0
	v.orbit = cab.Head{Yaw: math.Pi + aside*v.openSide(), Pitch: -down}
	v.orbit.Offset[2] = -v.world.Player.Spec.Cars[0].Length/2 - back
}

// openSide returns 1 if the right of the train is likelier to be clear, or else -1: the side
// away from the next platform.
func (v *View) openSide() float64 {
	if s := v.world.Player; s.Call < len(s.Calls) && s.Calls[s.Call].Doors == (route.Doors{Right: true}) {
		return -1
	}
	return 1
}

// resetLineside puts the track camera ahead of the train, facing it, or at the start if there is none.
func (v *View) resetLineside() {
	const ahead, seconds, aside, turned = 30.0, 6.0, 3.0, 0.08 // metres, seconds of running, metres, radians
	w := v.world
	v.point, v.linesideAt = nil, w.Line.Way*w.State.Tally.From
	v.lineside = cab.Head{Offset: mgl64.Vec3{0, eyeHeight, 0}, Yaw: math.Acos(w.Line.Way)}
	if s := w.Player; s != nil {
		speed := s.Train.Speed()
		v.lineside.Yaw = math.Acos(s.Way)
		v.linesideAt = s.Way * (s.Train.Front() + ahead + seconds*speed)
		if speed < -sim.Standstill {
			v.linesideAt = s.Way * (s.Train.Rear() - ahead + seconds*speed)
		}
		v.lineside.Offset[0] = s.Way * aside * v.openSide()
		v.lineside.Yaw += math.Pi + turned*v.openSide()
	}
}

// StepCar moves the exterior camera by some cars towards the rear, and returns the car's index.
func (v *View) StepCar(by int) int {
	v.followFormations()
	if s := v.world.Player; s != nil {
		v.car = min(max(v.car+by, 0), len(s.Spec.Cars)-1)
	}
	return v.car
}

// Visit puts the track camera at the route's next point of interest, or with a negative step at
// the one before. It returns nil, and stays, if there is none that way.
func (v *View) Visit(step int) *route.PointOfInterest {
	points := v.world.Route().PointsOfInterest
	i := slices.IndexFunc(points, func(p route.PointOfInterest) bool { return p.At > v.eye.TrackPosition })
	if i < 0 {
		i = len(points)
	}
	for j := range points {
		if v.mode == TrackMode && !v.free && v.point == &points[j] {
			i = j + int(truth(step >= 0))
		}
	}
	if step < 0 {
		i--
	}
	if i < 0 || i >= len(points) {
		return nil
	}
	v.mode, v.free, v.point, v.linesideAt, v.lineside = TrackMode, false, &points[i], points[i].At, cab.Head{}
	return v.point
}

// Fly frees the camera where it is, to be moved and turned at will. The mode still decides
// whether the cab and the train are drawn.
func (v *View) Fly() {
	if v.FlyFrom(v.eye.Position, v.eye.Forward, v.eye.Up) == nil {
		v.flightAt = v.eye.TrackPosition
	}
}

// Flying reports whether the camera is free.
func (v *View) Flying() bool { return v.free }

// FlyFrom is [View.Fly] from a world position, with a direction and an up.
func (v *View) FlyFrom(position, forward, up mgl64.Vec3) error {
	if size := up.Cross(forward).Len() + 0*position.Len(); !(size > 0) || math.IsInf(size, 0) {
		return errors.New("a camera needs a direction and an up that are neither zero nor parallel")
	}
	forward = forward.Normalize()
	p := cab.Head{Offset: position, Yaw: math.Atan2(forward[0], forward[2]), Pitch: math.Asin(mgl64.Clamp(forward[1], -1, 1))}
	level := worldFrame.Turned(p.Yaw, p.Pitch, 0)
	p.Roll = math.Atan2(up.Dot(level.Side), up.Dot(level.Up))
	v.free, v.flight, v.flightAt = true, p, v.world.Route().Nearest(position)
	return nil
}

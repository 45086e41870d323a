// Package view shows a running world. A [View] is a camera that fills a [content.Scene] for a
// renderer, and a [Hearing] lists what can be heard from there. Neither is saved, or changes the run.
package view

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/anim"
	"footplate/route"
	"footplate/sim"
	"footplate/train/cab"
)

// A View is a camera on a world, with all that is only for show: running animations, fades and
// raindrops. Nothing in it is saved, and nothing in it changes the run.
//
// Its exported fields may be changed between frames.
type View struct {
	FOV        float64        // vertical, in radians, before zooming; 0 means 45°
	Distance   float64        // how far one can see, in metres; 0 means 600
	Overrides  anim.Overrides // formula variables fixed by the user
	SteadyHead bool           // the driver's head does not move with the forces
	Headlights bool           // in the dark, the player's headlights light what is ahead
	Look       content.Look   // the effects; the zero value is the classic look
	Timetable  bool           // the driver has the timetable out
	Lettering  cab.Lettering  // of the timetable card that is drawn for a route with no picture of one
	// TrackVisibility hides animated scenery that is far along the track, however near in space.
	TrackVisibility bool

	world   *sim.World
	hearing *Hearing // nil if nobody listens
	camera

	consists        []consist // as the world's services, and then the scripted trains
	changes         int       // the world's count of changes of formation, when they were listed
	structureTrains []structureTrain
	cab             shownCab
	scenery         []shownScenery // as the grid's Animated
	inRange         []int
	aspects         map[int]int // that have been fixed, by section
	sky             sky
	air             air
	card            timetableCard
	variables       objectVariables

	atmosphere     atmosphere
	rainBeacons    []route.Beacon
	lastLook       content.Look
	timetableStart float64 // seconds after midnight

	now, dt  float64 // the world's elapsed seconds in this frame, and since the last
	lag      float64 // seconds by which this frame is before the world's last tick
	resets   int
	settling bool
}

// usualDistance is how many metres one sees, unless the user says.
const usualDistance = 600

// A Frame is the picture that a scene is wanted for.
type Frame struct {
	Aspect float64 // width over height; 0 means 16:9
	// Blend is how far the frame is from the last tick but one, at 0, to the last, at 1.
	// [sim.Clock.Advance] gives it.
	Blend float64
}

// New returns a view from where the route asks a drive to start, or beside the track if the
// world has no train.
func New(w *sim.World) *View {
	v := &View{world: w, scenery: make([]shownScenery, len(w.Route().Grid.Animated())), resets: -1}
	v.variables.view, v.air.plumes = v, map[outletKey]*plume{}
	v.aspects, v.timetableStart = map[int]int{}, w.TimetableStart()
	v.listConsists()
	v.rainBeacons = rainBeaconsOf(w)
	v.addStructureTrains()
	v.mode = TrackMode
	if w.Player != nil {
		v.cab.windscreen = w.Player.Spec.Cab.NewWindscreen(w.Options.Seed)
		v.ride(w.Player.Spec.Driver)
		v.mode = [...]Mode{
			route.CabView: CabMode, route.ExteriorView: ExteriorMode, route.TrackView: TrackMode,
			route.FlyByView: FlyByMode, route.ZoomingFlyByView: ZoomingFlyByMode,
		}[w.Route().Viewpoint]
	}
	v.resetCameras()
	return v
}

// Settle makes the next frame show everything as it would be after standing for some seconds,
// with needles at rest and fades over.
func (v *View) Settle() { v.settling = true }

// Fill replaces a scene's contents with the world as the camera sees it. It allocates only when
// something first comes into view.
func (v *View) Fill(scene *content.Scene, frame Frame) {
	w := v.world
	v.lag = (1 - mgl64.Clamp(frame.Blend, 0, 1)) * sim.TickSeconds
	if w.Carried || w.State.Ticks == 0 {
		v.lag = 0
	}
	now := w.Elapsed() - v.lag
	v.dt, v.now = max(now-v.now, 0), now
	reset := v.resets != w.Resets
	v.resets = w.Resets
	if reset {
		v.dt = 0
	}

	scene.Reset()
	v.followFormations()
	for i := range v.consists {
		v.placeConsist(&v.consists[i], reset)
	}
	v.aim(cab.Window{Aspect: cmp.Or(frame.Aspect, 16.0/9), FOV: v.FOV})
	v.eye.Distance = w.Route().ViewDistance(v.eye.TrackPosition, cmp.Or(v.Distance, usualDistance))
	scene.Camera, scene.Time = v.eye, v.now
	v.fillLight(scene, reset || v.settling)
	v.fillHeadlights(scene)
	v.trackEye()
	v.fillScenery(scene)
	for i := range v.consists {
		v.fillConsist(scene, &v.consists[i])
	}
	v.fillStructureTrains(scene)
	v.fillShowers(scene)
	v.fillCab(scene)
	v.settling = false
}

// time returns the time of day in this frame.
func (v *View) time() float64 { return v.world.Time() - v.lag }

// reach returns the metres within which things are animated and listed: somewhat more than can
// be seen, so that the renderer has them ready.
func (v *View) reach() float64 {
	const ahead = 100
	return cmp.Or(v.Distance, usualDistance) + ahead
}

// An animation is made when it is first needed.
type animation struct {
	*anim.Animation
	updated float64 // the view's now at the last update
}

// play brings an object's animation up to this frame, asking v.variables, and adds it to the scene.
func (v *View) play(scene *content.Scene, s *animation, o *anim.Object, place mgl64.Mat4, look anim.DrawOptions) {
	if o == nil {
		return
	}
	if s.Animation == nil {
		*s = animation{anim.NewAnimation(o, anim.Options{Seed: v.variables.seed()}), v.now}
	}
	if v.settling {
		s.Settle(place, &v.variables)
	} else {
		s.Update(max(v.now-s.updated, 0), place, &v.variables)
	}
	s.updated = v.now
	s.AppendTo(scene, place, look)
}

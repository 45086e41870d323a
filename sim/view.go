package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/route"
	"footplate/train"
)

// A View is a camera on a world, with all that is only for show: running animations, fades and
// raindrops. Nothing in it is saved, and nothing in it changes the run.
//
// Its exported fields may be changed between frames.
type View struct {
	FOV        float64           // vertical, in radians, before zooming; 0 means 45°
	Distance   float64           // how far one can see, in metres; 0 means 600
	Overrides  content.Overrides // formula variables fixed by the user
	SteadyHead bool              // the driver's head does not move with the forces
	Headlights bool              // the player's train lights what is ahead of it in the dark
	Timetable  bool              // the driver has the timetable out
	// TrackVisibility hides animated scenery that is far along the track, however near in space.
	TrackVisibility bool

	world *World
	camera

	consists []consist // the player's first
	cab      cabShow
	scenery  []sceneryShow // as the grid's Animated
	inRange  []int
	sky      sky
	air      air
	card     timetableCard
	asker    asker

	now, dt  float64 // the world's elapsed seconds in this frame, and since the last
	lag      float64 // seconds by which this frame is before the world's last tick
	leaps    int
	settling bool
}

// A Frame is the picture that a scene is wanted for.
type Frame struct {
	Aspect float64 // width over height; 0 means 16:9
	// Blend is how far the frame is from the last tick but one, at 0, to the last, at 1.
	// [Clock.Advance] gives it.
	Blend float64
}

// NewView returns a view from where the route asks a drive to start, or beside the track if the
// world has no train.
func NewView(w *World) *View {
	v := &View{world: w, scenery: make([]sceneryShow, len(w.route.Grid.Animated())), leaps: -1}
	v.asker.view, v.air.plumes = v, map[outletKey]*plume{}
	v.addConsists()
	v.mode = TrackMode
	if w.player != nil {
		v.cab = newCabShow(w.player.spec.Cab, w.options.Seed)
		v.mode = [...]Mode{
			route.CabView: CabMode, route.ExteriorView: ExteriorMode, route.TrackView: TrackMode,
			route.FlyByView: FlyByMode, route.ZoomingFlyByView: ZoomingFlyByMode,
		}[w.route.Viewpoint]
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
	if v.lag = (1 - mgl64.Clamp(frame.Blend, 0, 1)) * dt; w.carried || w.s.Ticks == 0 {
		v.lag = 0
	}
	now := w.Elapsed() - v.lag
	v.dt, v.now = max(now-v.now, 0), now
	leapt := v.leaps != w.leaps
	if v.leaps = w.leaps; leapt {
		v.dt = 0
	}

	scene.Reset()
	for i := range v.consists {
		v.placeConsist(&v.consists[i], leapt)
	}
	v.aim(train.Window{Aspect: cmp.Or(frame.Aspect, 16.0/9), FOV: v.FOV})
	v.eye.Distance = v.Distance
	scene.Camera, scene.Time = v.eye, v.now
	scene.Light, scene.Fog = w.route.LightAt(v.eye.TrackPosition, v.time()), w.route.FogAt(v.eye.TrackPosition)
	v.sky.fill(scene, w.route.BackgroundAt(v.eye.TrackPosition, v.time()), v.dt, leapt || v.settling)
	w.climate.cloudOver(scene)
	scene.Headlight = v.headlight(scene.Light)
	v.trackEye()
	v.fillScenery(scene)
	for i := range v.consists {
		v.fillConsist(scene, &v.consists[i])
	}
	v.fillShowers(scene)
	v.fillCab(scene)
	v.settling = false
}

// time returns the time of day in this frame.
func (v *View) time() float64 { return v.world.Time() - v.lag }

// reach returns the metres within which things are animated and listed: somewhat more than can
// be seen, so that the renderer has them ready.
func (v *View) reach() float64 {
	const usual, ahead = 600, 100
	return cmp.Or(v.Distance, usual) + ahead
}

// A show is an animation, made when it is first needed.
type show struct {
	*content.Animation
	updated float64 // the view's now at the last update
}

// play brings an object's animation up to this frame, asking v.asker, and adds it to the scene.
func (v *View) play(scene *content.Scene, s *show, o *content.Object, place mgl64.Mat4, look content.Look) {
	if o == nil {
		return
	}
	if s.Animation == nil {
		*s = show{content.NewAnimation(o, content.AnimationOptions{Seed: v.asker.seed()}), v.now}
	}
	if v.settling {
		s.Settle(place, &v.asker)
	} else {
		s.Update(max(v.now-s.updated, 0), place, &v.asker)
	}
	s.updated = v.now
	s.AppendTo(scene, place, look)
}

type sceneryShow struct {
	show
	track besideTrack
}

// besideTrack is rail 0 near an object, for its parts that follow the track.
type besideTrack struct {
	follower route.Follower
	at       float64
}

func (t *besideTrack) Point(along float64) mgl64.Vec3 {
	t.follower.MoveTo(t.at+along, nil)
	return t.follower.Frame().Position
}

func (v *View) fillScenery(scene *content.Scene) {
	r, eye := v.world.route, v.eye.Position
	v.inRange = r.Grid.AppendAnimatedInRange(v.inRange[:0], mgl64.Vec2{eye[0], eye[2]}, v.reach())
	for _, i := range v.inRange {
		a, s := &r.Grid.Animated()[i], &v.scenery[i]
		v.asker = asker{view: v, car: noCar, at: a.At, section: a.Section, number: i}
		if s.Animation == nil && a.Object != nil {
			s.track = besideTrack{r.Follow(0, a.At), a.At}
			s.show = show{content.NewAnimation(a.Object, content.AnimationOptions{Seed: v.asker.seed(), Track: &s.track}), v.now}
		}
		shown := len(scene.Models)
		v.play(scene, &s.show, a.Object, a.Transform, content.Look{})
		if v.hiddenAlongTrack(a) {
			scene.Models = scene.Models[:shown]
		}
	}
}

// Inspect returns the animated scenery that a model of the last scene belongs to, and what its
// formulas last gave.
func (v *View) Inspect(id content.ModelID) (*route.Animated, content.Inspection, bool) {
	for _, i := range v.inRange {
		if s := &v.scenery[i]; s.Animation != nil {
			if found, ok := s.Inspect(id); ok {
				return &v.world.route.Grid.Animated()[i], found, true
			}
		}
	}
	return nil, content.Inspection{}, false
}

// sky is the background, and the one that it is fading in over.
type sky struct {
	now, before route.Background
	left        float64 // seconds of the fade
	id          content.ModelID
}

func (s *sky) fill(scene *content.Scene, want route.Background, dt float64, snap bool) {
	if s.left = max(s.left-dt, 0); want != s.now {
		s.before, s.now, s.left = s.now, want, want.Fade
	}
	if snap || s.now.Mesh != nil || s.before.Mesh != nil {
		s.left = 0
	}
	if scene.Background = s.now.Background; s.left > 0 {
		scene.Fading, scene.Fade = s.before.Background, float32(s.left/s.now.Fade)
	}
	if s.now.Mesh != nil {
		if s.id == 0 {
			s.id = content.NewModelIDs(1)
		}
		eye := scene.Camera.Position
		scene.Backdrop = append(scene.Backdrop, content.Model{ID: s.id, Mesh: s.now.Mesh, Transform: mgl64.Translate3D(eye[0], eye[1], eye[2])})
	}
}

// hiddenAlongTrack reports whether track visibility hides an object that is near in space.
func (v *View) hiddenAlongTrack(a *route.Animated) bool {
	at := v.eye.TrackPosition
	return v.TrackVisibility && !math.IsInf(a.Radius, 1) && !a.Stretch.Overlaps(route.Stretch{From: at - v.reach(), To: at + v.reach()})
}

// timetableCard is the timetable that we draw for a route that has no picture of its own.
type timetableCard struct {
	texture *content.Texture
	first   int // the call at its top
}

// TimetablePicture returns the route's own picture of the timetable as it now applies. Its
// textures are nil if the route has none.
func (v *View) TimetablePicture() route.Timetable {
	s := v.world.player
	if s == nil {
		return route.Timetable{}
	}
	for i, c := range slices.Backward(s.calls[:min(s.Call+1, len(s.calls))]) {
		if (c.Timetable.Day != nil || c.Timetable.Night != nil) && (i == 0 || c.from <= s.train.Front()) {
			return route.Timetable{Day: cmp.Or(c.Timetable.Day, c.Timetable.Night), Night: c.Timetable.Night}
		}
	}
	return route.Timetable{}
}

// cabTimetable returns what the cab's timetable holder shows.
func (v *View) cabTimetable() route.Timetable {
	const page = 20 // calls, after which a long timetable is turned over
	if own := v.TimetablePicture(); own.Day != nil {
		return own
	}
	s := v.world.player
	if first := min(s.Call, max(len(s.calls)-1, 0)) / page * page; v.card.texture == nil || v.card.first != first {
		var rows []train.TimetableRow
		for _, c := range s.calls[first:] {
			if c.stops && !c.Hidden {
				rows = append(rows, train.TimetableRow{Station: c.Name, Arrival: timeOfDay(c.Arrival), Departure: timeOfDay(c.Departure)})
			}
		}
		v.card = timetableCard{train.DrawTimetable(rows), first}
	}
	return route.Timetable{Day: v.card.texture}
}

func timeOfDay(seconds float64) string {
	if seconds == route.NoTime {
		return ""
	}
	n := int(seconds)
	return fmt.Sprintf("%02d:%02d:%02d", n/3600%24, n/60%60, n%60)
}

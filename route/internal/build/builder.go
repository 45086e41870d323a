// Package build makes a [route.Route] from what the reader of a format tells it. It knows no format.
//
// A reader declares its structures and calls [Builder.Begin]. Then it goes along the line in track
// order: it calls [Builder.MoveTo], and tells the builder's parts what is there. It ends with
// [Builder.EndTrack] and [Builder.Finish].
//
// A format that has no segments gives the whole track at once to [Rails.LayDesign], in place of
// Begin, MoveTo and EndTrack. Either way, each rail ends up as a [track.Path].
package build

import (
	"fmt"
	"math"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/units"
	"footplate/route"
	"footplate/route/internal/steps"
	"footplate/route/internal/structure"
	"footplate/route/track"
)

// Limits on a route. A dense line of 1,000 km has 40,000 segments and 500,000 placements.
const (
	MaxPosition     = 10_000_000 // metres
	MaxSegments     = 500_000
	maxRails        = 10_000
	maxTrains       = 250        // that signals see; each must look out for all the others
	maxRailSegments = 20_000_000 // segments times rails
	maxPlacements   = 2_500_000
	maxWidened      = 4_000_000 // vertices, in all the different widths of platforms, roofs and cracks
)

// The codes of findings that hold for every format.
const (
	UndefinedStructure diag.Code = "undefined-structure"
	TimeOrder          diag.Code = "time-order"
	EmptyRoute         diag.Code = "empty-route"
	noSuchSection      diag.Code = "no-such-section"
	railNotStarted     diag.Code = "rail-not-started"
	stationWithoutStop diag.Code = "station-without-stop"
	badStation         diag.Code = "bad-station"
)

// leastRadius, in metres, is the tightest curve that goes on past the last command. A tighter one
// would come round into view again.
const leastRadius = 300.0

// Freezing is 0 °C in kelvin.
const Freezing = 273.15

// Advice tells an author, in the words of one format, how to correct a fault that the builder finds.
type Advice struct {
	NoStation, NoStop string
	MustStop          string // for a station that trains are sent to, and that some trains pass
	StartRail         string // the name of the command that starts a rail
}

// Common is what all the parts of a builder share.
type Common struct {
	Route     *route.Route
	Loader    *content.Loader
	Options   route.Options
	Catalogue *structure.Catalogue
	Advice    Advice
	// IfComplete returns where to report that the route lacks something. It drops the finding if a
	// fault that is already reported may be the reason.
	IfComplete func() diag.Reporter

	At           float64  // the current track position
	AfterLaying  []func() // work that must wait until the whole line is laid
	AfterLoading []func() // work that must wait until the objects are loaded
	Err          error    // a limit was passed, and building has stopped

	first   int // the number of the line's first segment
	segment int // the index, from the line's start, of the segment being built

	unplaced []*structure.Entry // whose meshes are part of the route, but not of its grid
}

// WantsScenery reports whether objects are to be found and placed.
func (b *Common) WantsScenery() bool { return b.Options.Scenery != route.NoScenery }

// Refuse stops building, because the route has passed a limit.
func (b *Common) Refuse(at diag.Pos, cause string) {
	if b.Err == nil {
		b.Loader.Errorf(at, diag.LimitExceeded, "%s", cause)
		b.Err = fmt.Errorf("%s: %s", at, cause)
	}
}

// Structure returns the structure that is declared under a key, and notes in the trace where it is first used.
func (b *Common) Structure(key structure.Key) (e *structure.Entry, declared bool) {
	t := b.Route.Trace
	if t != nil {
		_, used := t.FirstUses[key]
		if !used {
			t.FirstUses[key] = b.At
		}
	}
	return b.Catalogue.Lookup(key)
}

// WithMesh has a structure loaded, and then gives its mesh, if it has one, to what is not scenery.
func (b *Common) WithMesh(e *structure.Entry, use func(*mesh.Mesh)) {
	b.Catalogue.Use(e)
	b.unplaced = append(b.unplaced, e)
	b.AfterLoading = append(b.AfterLoading, func() {
		if e.Mesh() != nil {
			use(e.Mesh())
		}
	})
}

// SegmentStart returns the track position at which the segment being built starts.
func (b *Common) SegmentStart() float64 { return float64(b.first+b.segment) * b.Route.SegmentLength }

// SettingStart returns where a setting made in the segment being built takes effect. One in the
// first segment holds before the line's start too, where the rear of a train may stand.
func (b *Common) SettingStart() float64 {
	if b.segment == 0 {
		return math.Inf(-1)
	}
	return b.SegmentStart()
}

// A Builder makes one route. Each of its parts has one job.
type Builder struct {
	*Common
	Rails    *Rails
	Scenery  *Scenery
	Stations *Stations
	Signals  Signals
	Sky      Sky
}

// New returns a builder for the route in a file. The caller must set its Advice and IfComplete.
func New(ld *content.Loader, f content.File, objects *structure.Folder, options route.Options) *Builder {
	c := &Common{Loader: ld, Options: options, Route: &route.Route{
		File: f, SpeedUnit: route.SpeedUnit{Name: "km/h", Speed: units.KMH}, SegmentLength: 25, Gauge: 1.435,
		Atmosphere: route.Atmosphere{Gravity: units.Gravity, Temperature: 20 + Freezing, Pressure: 101325},
		StartTime:  route.NoTime, Destination: -1, OtherTrainLimit: math.Inf(1), Rails: map[int]*route.Rail{},
		Sections:     []route.Section{{Aspects: []int{0, 4}, Station: -1, Invisible: true}},
		AspectSpeeds: map[int]float64{0: 0, 1: 25 * units.KMH, 2: 55 * units.KMH, 3: 75 * units.KMH},
	}}
	if !c.WantsScenery() {
		objects = nil
	}
	c.Catalogue = structure.New(ld, objects)
	if options.Traced {
		c.Route.Trace = &route.Trace{FirstUses: map[structure.Key]float64{}, Declared: c.Catalogue.Declarations}
	}
	rails := &Rails{Common: c, RunSounds: map[int]int{}, FlangeSounds: map[int]int{}, states: map[int]*RailState{}}
	scenery := &Scenery{Common: c, rails: rails, Cycles: map[structure.Key][]int{}, stances: map[*route.Cause]Stance{}}
	stations := &Stations{Common: c}
	return &Builder{c, rails, scenery, stations, Signals{c, scenery, stations}, Sky{c}}
}

// Begin starts the line at a position. The last position and the number of commands only help to reserve memory.
func (b *Builder) Begin(start, last float64, commands int) {
	b.first = track.SegmentOf(start, b.Route.SegmentLength)
	segments := b.endSegment(last) - b.first
	b.Rails.shapes = make([]track.Shape, 0, segments)
	b.Scenery.begin(commands, segments)
}

func (b *Common) endSegment(last float64) int {
	return track.SegmentOf(last+route.RunOn, b.Route.SegmentLength) + 2
}

// MoveTo goes forward to a track position, and finishes the segments before it.
func (b *Builder) MoveTo(at float64) {
	b.closeSegmentsTo(track.SegmentOf(at, b.Route.SegmentLength))
	b.At = at
}

// EndTrack lays the track up to the last position, and for [route.RunOn] beyond it.
func (b *Builder) EndTrack(last float64) {
	b.MoveTo(last)
	if math.Abs(b.Rails.Shape.Radius) < leastRadius {
		b.Rails.Shape.Radius = 0
	}
	b.closeSegmentsTo(b.endSegment(last))
}

// closeSegmentsTo finishes every segment before the one with that number.
func (b *Builder) closeSegmentsTo(number int) {
	for ; b.first+b.segment < number && b.Err == nil; b.segment++ {
		b.Scenery.closeSegment()
		b.Rails.closeSegment()
	}
}

// Finish does the work that needs the whole line, and then loads and places the objects.
func (b *Builder) Finish() error {
	const textDone, objectsDone = 0.1, 0.95 // shares of the progress
	b.countTrains()
	if b.Err != nil {
		return b.Err
	}
	b.Rails.finish()
	b.Stations.finish()
	b.Signals.finishBeacons()
	for _, work := range b.AfterLaying {
		work()
	}
	b.Route.ListEvents()
	b.Options.Progress(textDone)
	if b.Options.Refreshable {
		b.allowRefresh()
	}
	b.Catalogue.Load(b.Options.Scenery == route.AllScenery, func(done, total int) {
		b.Options.Progress(steps.Mix(textDone, objectsDone, float64(done)/float64(total)))
	})
	for _, work := range b.AfterLoading {
		work()
	}
	b.Route.Grid = b.Scenery.grid(nil)
	b.noteAuthoring()
	return b.Err
}

// countTrains refuses a route that has too many trains with a timetable, or standing on the line.
func (b *Builder) countTrains() {
	trains := len(b.Route.RunIntervals)
	for _, t := range b.Route.OtherTrains {
		if len(t.Waypoints) == 0 {
			trains++
		}
	}
	if trains > maxTrains {
		b.Refuse(b.Route.File.Pos(), fmt.Sprintf("the route has more than %d trains that keep its timetable or stand on the line; give it fewer run intervals", maxTrains))
	}
}

package route

import (
	"fmt"
	"math"

	"footplate/content"
	"footplate/route/internal/csvrw"
	"footplate/route/internal/structure"
	"footplate/route/internal/track"
)

// Limits on a route. A dense line of 1,000 km has 40,000 segments and 500,000 placements.
const (
	maxPosition     = 10_000_000 // metres
	maxSegments     = 500_000
	maxRails        = 10_000
	maxRailSegments = 20_000_000 // segments times rails
	maxPlacements   = 2_500_000
	maxStretched    = 4_000_000 // vertices, in all the different widths of platforms, roofs and cracks
	maxElements     = 1_000_000 // in XML files, each counted as often as its file is used
)

// runOn is how many metres track and scenery go on past the last command, and leastRunOnRadius the
// tightest curve that they keep: a tighter one would come round into view again.
const (
	runOn            = 600.0
	leastRunOnRadius = 300.0
)

// The shares of a load's progress at which its text has been read, and its objects.
const (
	textDone    = 0.1
	objectsDone = 0.95
)

// Scenery says which of a route's objects are loaded.
type Scenery uint8

// The choices of scenery.
const (
	UsedScenery Scenery = iota // the objects that the route places
	NoScenery                  // nothing in the Object folder is sought or read, and the grid is empty
	AllScenery                 // also those that it declares and never places, to check them
)

// Options are the choices in loading a route. The zero value loads it for driving.
type Options struct {
	Seed    uint64 // for $Rnd and weighted $Include
	Scenery Scenery
	// Train is the folder in which timetable images are sought first. By default it is that of the
	// train which the route names.
	Train content.File
	// Progress, if set, is told the share of the work done, from 0 to 1. Calls come one at a time,
	// but from any goroutine.
	Progress func(done float64)
	// Named, if set, is told Route.Train before any object is read, so that the train can be
	// loaded meanwhile.
	Named func(train string)
	// Traced keeps what [Route.PositionOf] needs.
	Traced bool
}

// A builder makes a route out of its commands. Its embedded parts are the state of each group of them.
type builder struct {
	ld      *content.Loader
	options Options
	rw      bool
	script  *csvrw.Script
	args    *csvrw.Args
	r       *Route
	err     error // a limit was passed, and building has stopped

	objects, sounds *structure.Folder
	catalogue       *structure.Catalogue
	verdicts        map[*csvrw.Name]verdict
	commandsLost    bool // some were unknown, and have been reported
	sideFiles       map[content.File]*content.Element
	elementsRead    int

	// at is the position of the command being obeyed, and first the number of the line's first segment.
	at    float64
	first int

	heading
	laying
	dressing
	calling
	sky   skyPlan
	sited []func() // what cannot be put in the world until the line is laid
}

// Load reads a CSV or RW route, and settles ld's encoding. What is wrong with the route goes to
// ld; an error means that nothing usable came back.
func Load(ld *content.Loader, f content.File, options Options) (*Route, error) {
	format := FormatOf(f)
	if format != NotRoute && !format.Supported() {
		const advice = "routes are not supported; Footplate runs openBVE's CSV and RW routes"
		ld.Errorf(f.Pos(), content.Unsupported, "%s %s", format, advice)
		return nil, fmt.Errorf("%s: %s %s", f, format, advice)
	}
	if options.Progress == nil {
		options.Progress = func(float64) {}
	}
	script, err := readScript(ld, f, csvrw.Options{RW: format == RW, Seed: options.Seed})
	if err != nil {
		return nil, err
	}
	b := newBuilder(ld, f, script, options)
	b.rw = format == RW
	if err := b.build(); err != nil {
		return nil, err
	}
	options.Progress(1)
	return b.r, nil
}

// readScript reads a route's text. Its encoding is told from its includes too, and which files
// those are is known only by reading it, so an encoding other than expected means a second reading.
func readScript(ld *content.Loader, f content.File, options csvrw.Options) (*csvrw.Script, error) {
	trial := ld.Fork()
	script, err := csvrw.Read(trial, f, options)
	if err == nil && ld.DetectEncoding(script.Files...) {
		return csvrw.Read(ld, f, options)
	}
	ld.Adopt(trial)
	return script, err
}

func newBuilder(ld *content.Loader, f content.File, script *csvrw.Script, options Options) *builder {
	const kmh = 1 / 3.6
	b := &builder{
		ld: ld, options: options, script: script, args: script.NewArgs(ld),
		objects: structure.FindFolder(ld, f, "Object"), sounds: structure.FindFolder(ld, f, "Sound"),
		heading: newHeading(), sky: newSkyPlan(), laying: laying{states: map[int]*railState{}},
		verdicts: map[*csvrw.Name]verdict{}, sideFiles: map[content.File]*content.Element{},
		r: &Route{
			File: f, Sources: script.Files, Comment: script.Description,
			SpeedUnit: SpeedUnit{"km/h", kmh}, SegmentLength: 25, Gauge: 1.435,
			Atmosphere: Atmosphere{Gravity: 9.80665, Temperature: 20 + freezing, Pressure: 101325},
			StartTime:  NoTime, Destination: -1, OtherTrainLimit: math.Inf(1),
			Sections:     []Section{{Aspects: []int{0, 4}, Station: -1, Invisible: true}},
			aspectSpeeds: map[int]float64{0: 0, 1: 25 * kmh, 2: 55 * kmh, 3: 75 * kmh},
			rails:        map[int]*rail{},
		},
	}
	b.catalogue = structure.New(ld, nil)
	if b.scenic() {
		b.catalogue = structure.New(ld, b.objects)
	}
	return b
}

func (b *builder) scenic() bool { return b.options.Scenery != NoScenery }

// build shows the whole order of work.
func (b *builder) build() error {
	b.obeyHeading()
	if b.options.Named != nil {
		b.options.Named(b.r.Train)
	}
	orders, start, last := b.sortTrackCommands()
	if len(orders) == 0 {
		b.objects.Report()
		const cause = "there are no track commands, so this is no route to drive; if it is part of one, open the file that includes it"
		if !b.commandsLost {
			b.lacking().Errorf(b.r.File.Pos(), emptyRoute, cause)
		}
		return fmt.Errorf("%s: %s", b.r.File, cause)
	}
	b.beginTrace(orders)
	b.obeyTrack(orders, start, last)
	b.objects.Report()
	b.sounds.Report()
	if b.err != nil {
		return b.err
	}
	b.r.line = track.NewLine(b.first, b.r.SegmentLength, b.shapes)
	b.r.Start, b.r.End = b.r.line.Start(), b.r.line.End()
	b.finishStations()
	b.finishBeacons()
	b.findPointwork()
	b.reportRailsNeverStarted()
	for _, site := range b.sited {
		site()
	}
	b.r.listEvents()
	b.options.Progress(textDone)
	b.catalogue.Load(b.options.Scenery == AllScenery, func(done, total int) {
		b.options.Progress(mix(textDone, objectsDone, float64(done)/float64(total)))
	})
	b.r.Grid = b.place()
	return b.err
}

// lacking returns where to report that the route lacks something. That is nowhere if a fault
// already reported may be why: an include left out, or a directive in the command being obeyed.
func (b *builder) lacking() content.Reporter {
	if b.script.Incomplete || b.args.Faulty() {
		return csvrw.Silence{}
	}
	return b.ld
}

// refuse gives up the whole route.
func (b *builder) refuse(at content.Pos, code content.Code, cause string) {
	if b.err == nil {
		b.ld.Errorf(at, code, "%s", cause)
		b.err = fmt.Errorf("%s: %s", at, cause)
	}
}

// obeyHeading obeys every command outside the Track namespace: the units first, since all others
// may be written in them.
func (b *builder) obeyHeading() {
	for _, now := range [...]stage{unitStage, headingStage} {
		for i := range b.script.Commands {
			c := &b.script.Commands[i]
			if c.Name.Track {
				continue
			}
			if known := lookUp(c.Name); known == nil && now == headingStage {
				b.reportUnknown(c)
			} else if known != nil && known.stage == now {
				b.args.Open(c)
				known.obey(b, b.args)
				b.args.Close()
			}
		}
	}
	b.finishHeading()
}

// obeyTrack walks the line a segment at a time, obeying each command on the way.
func (b *builder) obeyTrack(orders []trackOrder, start, last float64) {
	length := b.r.SegmentLength
	b.first = track.SegmentOf(start, length)
	end := track.SegmentOf(last+runOn, length) + 2
	b.shapes = make([]track.Shape, 0, end-b.first)
	if b.scenic() {
		const usualPerSegment = 6 // ground, a few rails and their borders
		b.orders = make([]order, 0, min(len(orders)+usualPerSegment*(end-b.first), maxPlacements))
	}
	b.beginTrack()
	for _, o := range orders {
		b.closeSegmentsTo(track.SegmentOf(o.at, length))
		if b.err != nil {
			return
		}
		b.at = o.at
		b.args.Open(o.command)
		if gap := o.at - b.segmentStart(); o.known.stage == segmentStage && gap > length/1000 {
			b.args.Warnf(b.args.At(), betweenSegments, "%s acts only where a segment starts, so this one at %g m acts at %g m; move it to a multiple of %g m",
				o.command.Name.Written, o.at, b.segmentStart(), length)
		}
		o.known.obey(b, b.args)
		b.args.Close()
	}
	b.closeSegmentsTo(track.SegmentOf(last, length))
	if math.Abs(b.shape.Radius) < leastRunOnRadius {
		b.shape.Radius = 0
	}
	b.closeSegmentsTo(end)
}

// segment returns the index, from the line's start, of the segment being built.
func (b *builder) segment() int { return len(b.shapes) }

func (b *builder) segmentStart() float64 { return float64(b.first+b.segment()) * b.r.SegmentLength }

// closeSegmentsTo finishes every segment before the one with that number.
func (b *builder) closeSegmentsTo(number int) {
	for b.first+b.segment() < number && b.err == nil {
		b.dressSegment()
		b.shapes = append(b.shapes, b.shape)
		b.shape.Turn = 0
		if b.railSegments += len(b.ordered); b.railSegments > maxRailSegments {
			b.refuse(b.r.File.Pos(), content.LimitExceeded, fmt.Sprintf("the route's rails times its segments come to more than %d; use rail numbers again once they have ended", maxRailSegments))
		}
	}
}

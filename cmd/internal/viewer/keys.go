package viewer

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/check"
	"footplate/cmd/internal/drive"
	"footplate/cmd/internal/input"
	"footplate/cmd/internal/screen"
	"footplate/content"
	"footplate/sim"
	"footplate/train"
)

// lineKeys are the route viewer's. Where OpenBVE's has a key for something, it is that one.
var lineKeys = [...]shortcut[*Line]{
	{keys('O'), "Open the line in the editor", (*Line).editPick},
	{keys(input.Escape), "Deselect, or go back", func(l *Line, stage *screen.Stage) {
		l.back(stage, l.picked != nil, func() { l.picked = nil })
	}},
	// The rest need a route.
	{keys(input.F1 + 1), "Drive from here", (*Line).drive},
	{keys('T'), "Follow the track, or fly", func(l *Line, _ *screen.Stage) { l.camera.way = flying - l.camera.way }},
	{keys('R', input.Pad0+5), "", func(l *Line, _ *screen.Stage) { l.jump(sim.LookoutAt(l.Route, l.camera.At)) }},
	{keys(input.PageUp), "", func(l *Line, stage *screen.Stage) { l.step(stage, station, 1) }},
	{keys(input.PageDown), "", func(l *Line, stage *screen.Stage) { l.step(stage, station, -1) }},
	{keys(']', input.Pad0+7), "", func(l *Line, stage *screen.Stage) { l.step(stage, sight, 1) }},
	{keys('[', input.Pad0+1), "", func(l *Line, stage *screen.Stage) { l.step(stage, sight, -1) }},
	{keys(input.Home), "", func(l *Line, _ *screen.Stage) { l.slideTo(l.Start) }},
	{keys(input.End), "", func(l *Line, _ *screen.Stage) { l.slideTo(l.Written().To) }},
	{keys('K'), "Position, curve and gradient", func(l *Line, _ *screen.Stage) { flip(&l.overlays.readings) }},
	{keys('P'), "Rail numbers", func(l *Line, _ *screen.Stage) { flip(&l.overlays.rails) }},
	{keys('E'), "Stations, limits, signalling", func(l *Line, _ *screen.Stage) {
		on := !slices.Contains(l.overlays.events[:], true)
		for kind := range l.overlays.events {
			l.overlays.events[kind] = on
		}
	}},
	{keys('M'), "Map", func(l *Line, _ *screen.Stage) { flip(&l.overlays.plan) }},
	{keys('H'), "Stop the clock", func(l *Line, _ *screen.Stage) { flip(&l.paused) }},
	{keys('G'), "Blocks and their circles", func(l *Line, _ *screen.Stage) { flip(&l.overlays.grid) }},
	{keys('C'), "Freeze culling", func(l *Line, _ *screen.Stage) { flip(&l.debug.Freeze) }},
	{keys('B'), "Back faces", func(l *Line, _ *screen.Stage) { flip(&l.debug.BackFaces) }},
}

// keyCount returns how many of the keys can be used.
func (l *Line) keyCount() int {
	const withoutRoute = 2
	if l.survey == nil {
		return withoutRoute
	}
	return len(lineKeys)
}

var lineMoves = [...][2]string{
	{"Click", "See what placed an object"}, {"Click again", "The next object behind it"},
	{"Drag, arrows", "Look round"}, {"Right-drag", "Slide"}, {"Wheel, Ctrl+wheel", "Go along; zoom"},
	{"W S, Pad9 Pad3", "Forward, back"}, {"A D, Pad4 Pad6", "Left, right"}, {"X Z, Pad8 Pad2", "Up, down"},
	{"Shift, Ctrl, Alt", "2, 4 and 8 times as fast"}, {"Pad/ Pad*", "Roll"}, {"Pad. Pad0", "Zoom in, out"},
	{"R, Pad5", "Back onto the track"}, {"Page Up, Page Down", "Next, previous station"},
	{"] [, Pad7 Pad1", "Next, previous point of interest"}, {"Home, End", "The ends of the line"},
	{"0 to 9, + −", "Type a position, or how far to go"}, {"Ctrl+G", "Type a position or a name"},
}

func (l *Line) editPick(stage *screen.Stage) {
	var source content.Pos
	if l.picked != nil {
		source = cmp.Or(l.picked.cause.Source, l.picked.cause.File.Pos())
	}
	l.edit(stage, source, l.file.Pos())
}

// drive puts a train on the route as it is loaded, with its front at the camera. The train is read
// afresh, through a shelf that nothing else is changing.
func (l *Line) drive(stage *screen.Stage) {
	o, s, ld := l.options, l.survey, l.Value.loader
	o.Start.Station, o.Start.At, o.Start.Time, o.Start.OtherTrains = "", new(mgl64.Clamp(l.camera.At, s.Start, s.End)), nil, s.others
	if l.timed {
		o.Start.Time = new(l.world.Time())
	}
	l.away = true
	stage.Push(screen.Load("the train", func(func(float64)) (screen.Screen, error) {
		pair := &addon.Pair{Route: s.Route, RouteLoader: ld, TrainLoader: o.Loader()}
		if err := o.loadTrain(pair); err != nil {
			return nil, err
		}
		run, err := o.Plan.On(pair)
		if err != nil {
			return nil, err
		}
		view := sim.NewView(run.World)
		view.TrackVisibility, view.Overrides = o.TrackVisibility, o.Held
		return drive.New(run, view, o.Settings), nil
	}))
}

func (o *Options) loadTrain(p *addon.Pair) error {
	shelf := o.shelf()
	file, err := reopen(shelf, p.Route.File)
	dir, found := shelf.FindTrain(file, p.Route.Train)
	if o.Train != "" {
		dir, err = shelf.OpenTrain(o.Train, file)
	}
	plugin, missing := shelf.OpenPlugin(o.Start.Safety)
	if err = cmp.Or(err, missing); err != nil {
		return err
	}
	p.TrainDir, p.Substituted = cmp.Or(dir, addon.BuiltinTrain()), !found && o.Train == ""
	p.Train, err = train.Load(p.TrainLoader, p.TrainDir, train.Options{Cab: train.CabOptions{Panel: o.Panel}, Plugin: plugin})
	check.Summarise(o.messages(), p.TrainDir, p.TrainLoader.Diagnostics())
	return err
}

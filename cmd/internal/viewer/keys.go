package viewer

import (
	"cmp"
	"slices"

	"footplate/cmd/internal/input"
	"footplate/cmd/internal/inspect"
	"footplate/cmd/internal/screen"
	"footplate/content"
	"footplate/sim"
)

// lineKeys are the route viewer's. Where OpenBVE's has a key for something, it is that one.
var lineKeys = [...]inspect.Shortcut[*Line]{
	inspect.On('O', "Open the line in the editor", (*Line).editPick),
	inspect.On(input.Escape, "Deselect, or go back", func(l *Line, stage *screen.Stage) {
		l.back(stage, l.picked != nil, func() { l.picked = nil })
	}),
	// The rest need a route.
	inspect.On(input.F1+1, "Drive from here", (*Line).drive),
	inspect.On('T', "Follow the track, or fly", func(l *Line, _ *screen.Stage) { l.camera.way = flying - l.camera.way }),
	inspect.On('R', "", func(l *Line, _ *screen.Stage) { l.jump(sim.LookoutAt(l.Route, l.camera.At)) }).Or(input.Pad0 + 5),
	inspect.On(input.PageUp, "", func(l *Line, stage *screen.Stage) { l.step(stage, station, 1) }),
	inspect.On(input.PageDown, "", func(l *Line, stage *screen.Stage) { l.step(stage, station, -1) }),
	inspect.On(']', "", func(l *Line, stage *screen.Stage) { l.step(stage, sight, 1) }).Or(input.Pad0 + 7),
	inspect.On('[', "", func(l *Line, stage *screen.Stage) { l.step(stage, sight, -1) }).Or(input.Pad0 + 1),
	inspect.On(input.Home, "", func(l *Line, _ *screen.Stage) { l.slideTo(l.Start) }),
	inspect.On(input.End, "", func(l *Line, _ *screen.Stage) { l.slideTo(l.Written().To) }),
	inspect.On('K', "Position, curve and gradient", func(l *Line, _ *screen.Stage) { flip(&l.overlays.readings) }),
	inspect.On('P', "Rail numbers", func(l *Line, _ *screen.Stage) { flip(&l.overlays.rails) }),
	inspect.On('E', "Stations, limits, signalling", func(l *Line, _ *screen.Stage) {
		on := !slices.Contains(l.overlays.events[:], true)
		for kind := range l.overlays.events {
			l.overlays.events[kind] = on
		}
	}),
	inspect.On('M', "Map", func(l *Line, _ *screen.Stage) { flip(&l.overlays.plan) }),
	inspect.On('H', "Stop the clock", func(l *Line, _ *screen.Stage) { flip(&l.paused) }),
	inspect.On('G', "Blocks and their circles", func(l *Line, _ *screen.Stage) { flip(&l.overlays.grid) }),
	inspect.On('C', "Freeze culling", func(l *Line, _ *screen.Stage) { flip(&l.debug.Freeze) }),
	inspect.On('B', "Back faces", func(l *Line, _ *screen.Stage) { flip(&l.debug.BackFaces) }),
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

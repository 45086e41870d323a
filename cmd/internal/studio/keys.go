package studio

import (
	"math"

	"footplate/cmd/internal/input"
	"footplate/cmd/internal/inspect"
	"footplate/cmd/internal/screen"
	"footplate/cmd/internal/ui"
	"footplate/cmd/internal/watch"
)

// A shortcut is a key of the studio's. None is a default key of the train's.
type shortcut struct {
	key   input.Key
	mods  input.Mods
	title string
	do    func(*Studio, *screen.Stage)
}

var shortcuts = [...]shortcut{
	{'L', 0, "Controls or live", func(s *Studio, _ *screen.Stage) { s.SetLive(!s.live.on) }},
	{'N', 0, "Day or night", func(s *Studio, _ *screen.Stage) { s.Night = 1 - math.Round(s.Night) }},
	{'O', 0, "Driver's eye or orbit", func(s *Studio, _ *screen.Stage) { s.setCamera(orbiting - s.camera) }},
	{'R', 0, "Reset the camera", func(s *Studio, _ *screen.Stage) { s.resetCamera() }},
	{'G', 0, "Go to the part", func(s *Studio, _ *screen.Stage) { s.goTo(s.selected) }},
	{'I', 0, "Isolate the part", func(s *Studio, _ *screen.Stage) { s.isolate() }},
	{'X', 0, "Hide the part", func(s *Studio, _ *screen.Stage) { s.hide() }},
	{'U', 0, "Show all parts", func(s *Studio, _ *screen.Stage) { s.showAll() }},
	{'E', 0, "Open the part in the editor", (*Studio).edit},
	{'B', 0, "Lay the body over the cab", func(s *Studio, _ *screen.Stage) { s.exterior.way = (s.exterior.way + 1) % exteriorWays }},
	{'T', 0, "Show touch areas", func(s *Studio, _ *screen.Stage) { s.touches = !s.touches }},
	{'W', 0, "Wireframe", func(s *Studio, _ *screen.Stage) { s.viewPage.wireframe = !s.viewPage.wireframe }},
	{'R', input.Ctrl, "Read every file again", func(s *Studio, _ *screen.Stage) { s.files.Reload() }},
	{input.Escape, 0, "Deselect, or go back", (*Studio).back},
	{input.F1, 0, "These keys", func(s *Studio, _ *screen.Stage) { s.helping = !s.helping }},
	{input.F12, 0, "Screenshot", func(s *Studio, stage *screen.Stage) { stage.Screenshot(s.Settings.NewScreenshot, s.spec.Name) }},
	{'Q', input.Ctrl, "Quit", func(_ *Studio, stage *screen.Stage) { stage.Quit() }},
}

// takeKeys acts on the keys that no widget has used.
func (s *Studio) takeKeys(stage *screen.Stage) {
	for i := range shortcuts {
		for k := &shortcuts[i]; !stage.UI.Typing() && stage.Input.Take(k.key, k.mods); {
			k.do(s, stage)
		}
	}
	s.takeDrivingKeys(stage)
}

// edit opens what most needs it: a fault, else the selected part, else the cab's file.
func (s *Studio) edit(stage *screen.Stage) {
	switch faults := s.files.Faults; {
	case len(faults) > 0 && faults[0].Pos.File != "":
		watch.Edit(stage, faults[0].Pos)
	case s.selected != none:
		watch.Edit(stage, s.parts[s.selected].pos)
	case s.spec.Cab != nil:
		watch.Edit(stage, s.source)
	}
}

func (s *Studio) back(stage *screen.Stage) {
	switch {
	case s.helping:
		s.helping = false
	case stage.UI.Focused():
		stage.UI.Blur()
	case s.selected != none:
		s.choose(none)
	case stage.Depth() > 1:
		stage.Pop()
	}
}

func (s *Studio) drawHelp(stage *screen.Stage) {
	if !s.helping {
		return
	}
	const width, keyWidth = 760, 132
	c := stage.UI
	box := c.Dialogue("Mouse and keys", width, float32(ui.DialogueMargin+len(shortcuts)*inspect.Line+ui.RowHeight))
	foot := box.CutBottom(ui.RowHeight)
	row := func(column *ui.Rect, key, title string) {
		r := column.CutTop(inspect.Line)
		c.Label(r.CutLeft(keyWidth), key, ui.Style{Strong: true, Colour: ui.Accent})
		c.Label(r, title, ui.Style{})
	}
	left, right := box.Column(0, 2), box.Column(1, 2)
	for _, k := range &shortcuts {
		row(&right, input.Chord{Key: k.key, Mods: k.mods}.String(), k.title)
	}
	for _, line := range [...][2]string{
		{"Click", "Inspect a part"}, {"Click again", "The next part under the pointer"},
		{"Drag, arrows", "Look round, or circle"}, {"Right-drag", "Slide the orbit"}, {"Wheel", "Zoom"},
		{"Shift+arrows", "Nudge the eye across and up"}, {"Shift+Page Up", "Nudge it forward"}, {"Shift+Page Down", "Nudge it back"},
		{"Right-click", "Type a control's value"}, {"Tab", "Go through the widgets"},
	} {
		row(&left, line[0], line[1])
	}
	left.CutTop(ui.Padding)
	left.W -= 2 * ui.Padding
	c.Paragraph(&left, "In live mode the train has the keys of a drive, and a click on a touch area works it. Ctrl+click inspects there instead.", ui.Caption())
	if c.MainButton(foot.CutRight(c.ButtonWidth("Close")), "Close") {
		s.helping = false
	}
}

package studio

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"footplate/cmd/internal/controls"
	"footplate/cmd/internal/input"
	"footplate/cmd/internal/inspect"
	"footplate/cmd/internal/screen"
	"footplate/cmd/internal/sketch"
	"footplate/cmd/internal/ui"
	"footplate/cmd/internal/watch"
	"footplate/content"
	"footplate/sim"
	"footplate/train"
)

// live is the state of live mode, in which the train runs and is driven.
type live struct {
	on    bool
	clock sim.Clock
	// aside is what the controls hold in the other mode. Each has its own, or a needle that was
	// set by hand would not follow the train.
	aside    content.Overrides
	touching bool
	cursor   ui.Picture
	cursorOf *content.Texture

	keyboard *controls.Keyboard // nil until needed for this train
	buttons  []button
	strokes  []controls.Stroke
	scroll   ui.Scroll
}

// A button is one of the train's controls that is not a handle.
type button struct {
	title, key string
	command    train.Command
}

// SetLive sets the train running, or stops it where it is.
func (s *Studio) SetLive(on bool) {
	l := &s.live
	if l.aside == nil {
		l.aside = content.Overrides{}
		maps.Copy(l.aside, s.Held)
	}
	if on == l.on {
		return
	}
	l.on, l.aside, s.knobs.Held, s.idle = on, s.knobs.Held, l.aside, 0
	if on && s.tab == controlsTab {
		s.tab = driveTab
	} else if !on && s.tab == driveTab {
		s.tab = controlsTab
	}
}

// advance lets time pass, for the whole world or only its clock, and returns the frame's blend.
func (s *Studio) advance(elapsed time.Duration) float64 {
	if !s.live.on {
		s.idle += elapsed.Seconds()
		return 1
	}
	ticks, blend := s.live.clock.Advance(elapsed)
	for range ticks {
		s.world.Step()
	}
	return blend
}

// learnKeys finds the keys and buttons of this train and its safety system.
func (s *Studio) learnKeys() {
	l := &s.live
	if l.keyboard != nil {
		return
	}
	l.keyboard, l.buttons = s.Settings.Keys.For(s.spec), nil
	handles := []train.Control{train.StepPower, train.StepBrake, train.StepSingle, train.StepNeutral, train.StepReverser, train.StepLocoBrake}
	for _, group := range controls.Groups() {
		for _, e := range group.Entries {
			command, ok := e.Action.Command()
			if command.Control == train.SafetyKey {
				e.Title = s.world.Train().KeyPurpose(train.Key(command.Value))
			}
			if ok && e.Title != "" && e.Fits(s.spec) && !slices.Contains(handles, command.Control) {
				l.buttons = append(l.buttons, button{e.Title, l.keyboard.Name(e.Action), command})
			}
		}
	}
}

// takeDrivingKeys gives the train the keys that are left.
func (s *Studio) takeDrivingKeys(stage *screen.Stage) {
	l := &s.live
	s.learnKeys()
	if l.on && !stage.UI.Typing() && !s.helping {
		l.strokes = l.keyboard.AppendStrokes(l.strokes[:0], stage.Input.Keys)
	} else {
		l.strokes = l.keyboard.AppendReleases(l.strokes[:0])
	}
	for _, stroke := range l.strokes {
		if command, ok := stroke.Action.Command(); ok {
			if command.Action = train.Release; stroke.Down {
				command.Action = train.Press
			}
			s.world.Do(sim.Control{Command: command})
		} else if stroke.Action == controls.Mute && stroke.Down {
			stage.ToggleMute()
		} else if stroke.Action == controls.HandOver && stroke.Down {
			s.world.Do(sim.Control{Order: sim.ToggleComputer})
		}
	}
}

// touch names the touch area under the pointer and, in live mode, works it. It reports whether
// that has taken the mouse.
func (s *Studio) touch(stage *screen.Stage, g ui.Gesture, view ui.Rect) bool {
	c, l := stage.UI, &s.live
	if l.touching {
		if l.touching = g.Held; !g.Held {
			s.view.Release()
		}
		return true
	}
	if !g.Hovered || g.Held && !g.Pressed || !l.on && !s.touches {
		return false
	}
	ray := sketch.New(c, s.scene.Camera, view).Ray(c.Pointer())
	t := s.spec.Cab.TouchAt(s.place, ray.Origin, ray.Direction, s.page())
	if t == nil {
		return false
	}
	tip := watch.Place(c, t.Pos)
	for _, name := range t.Names {
		tip = c.Join(tip, "  ", name)
	}
	if c.Tip(view, tip); !l.on || stage.Input.Mods() == input.Ctrl {
		return false
	}
	l.showCursor(c, t.Cursor)
	if !g.Pressed || g.Button != input.Primary {
		return false
	}
	s.view.Press(t)
	l.touching = true
	return true
}

// showCursor shows a touch area's own cursor, or a hand if it has none.
func (l *live) showCursor(c *ui.Context, texture *content.Texture) {
	if texture != l.cursorOf {
		l.cursorOf, l.cursor = texture, ui.PictureOf(texture)
	}
	c.SetHand(l.cursor)
}

// prompt returns what the safety system wants of the driver, with the key for it.
func (s *Studio) prompt(c *ui.Context) string {
	advice := s.world.Train().Advice()
	if advice.Fault != "" {
		return advice.Fault
	}
	if !s.live.on || advice.Prompt == "" || s.world.Status().Computer {
		return ""
	}
	for _, b := range s.live.buttons {
		if b.command == train.KeyCommand(advice.Key, train.Tap) {
			return c.Join(advice.Prompt, " (", b.key, ")")
		}
	}
	return advice.Prompt
}

func (s *Studio) restart(stage *screen.Stage) {
	if err := s.begin(s.Start); err != nil {
		stage.ToastError(err)
	}
	s.live.keyboard = nil
	s.learnKeys()
}

func (s *Studio) drawDrive(stage *screen.Stage, r ui.Rect) {
	c, l, status := stage.UI, &s.live, s.world.Status()
	page := c.BeginScroll(r, &l.scroll)
	row := page.Row()
	if l.on && c.Button(row.Column(0, 2), "Pause") || !l.on && c.MainButton(row.Column(0, 2), "Go live") {
		s.SetLive(!l.on)
		s.tab = driveTab
	}
	if c.Button(row.Column(1, 2), "Back to the start") {
		s.restart(stage)
	}
	var systems, titles []string
	for name, title := range s.spec.SafetySystems() {
		systems, titles = append(systems, name), append(titles, title)
	}
	chosen := slices.Index(systems, s.world.Train().SafetyName())
	if c.Choice(page.Row(), "Safety system", &chosen, titles...) {
		s.Start.Safety = systems[chosen]
		s.restart(stage)
	}
	c.Disable(!l.on)
	if computer := status.Computer; c.Switch(page.CutTop(ui.RowHeight), "The computer drives", &computer) {
		s.world.Do(sim.Control{Order: sim.ToggleComputer})
	}
	const kmh = 3.6
	c.Fact(page.CutTop(inspect.Line), "Speed", c.Join(c.Number(status.Speed*kmh, 0), " km/h"))
	c.Fact(page.CutTop(inspect.Line), "Position", c.Join(c.Number(status.At, 0), " m"))
	c.Section(&page, "Handles")
	s.drawHandles(c, &page, &status)
	c.Section(&page, "Buttons and keys")
	for _, b := range l.buttons {
		if c.MenuItem(page.CutTop(ui.RowHeight-4), b.title, b.key) {
			s.world.Do(sim.Control{Command: b.command})
		}
	}
	c.Disable(false)
	c.EndScroll(page)
}

func (s *Studio) drawHandles(c *ui.Context, page *ui.Rect, status *sim.Status) {
	s.learnKeys()
	handle := func(title, position string, control train.Control, up, down controls.Action) {
		row, step := page.CutTop(ui.RowHeight-2), 0
		page.CutTop(ui.Gap / 2)
		if c.Stepper(row, title, &step, -1, 1, position) {
			s.world.Do(sim.Control{Command: train.Command{Control: control, Value: step}})
		}
		const stepper = 120 + ui.Gap
		row.W -= stepper
		c.Label(row, c.Join(s.live.keyboard.Name(down), "   ", s.live.keyboard.Name(up)), ui.Caption().At(ui.Right))
	}
	names := &status.Names
	handle("Reverser", names.Reverser, train.StepReverser, "REVERSER_UP", "REVERSER_DOWN")
	if h := status.Handles; !s.spec.SingleHandle {
		handle("Power", names.Power, train.StepPower, "POWER_UP", "POWER_DOWN")
		handle("Brake", names.Brake, train.StepBrake, "BRAKE_UP", "BRAKE_DOWN")
	} else if h.Brake > 0 || h.Emergency || h.HoldBrake {
		handle("Handle", names.Brake, train.StepSingle, "SINGLE_POWER", "SINGLE_BRAKE")
	} else {
		handle("Handle", cmp.Or(names.Power, "N"), train.StepSingle, "SINGLE_POWER", "SINGLE_BRAKE")
	}
	if s.spec.LocoBrakeNotches > 0 {
		handle("Loco brake", names.LocoBrake, train.StepLocoBrake, "LOCO_BRAKE_UP", "LOCO_BRAKE_DOWN")
	}
}

// Package drive is the screen on which a train is driven: the view, the keys and mouse, the HUD,
// and the menus and pages that open over them.
package drive

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/config"
	"footplate/cmd/internal/config/bindings"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/runner"
	"footplate/cmd/internal/screens/drive/hud"
	"footplate/cmd/internal/screens/drive/lesson"
	"footplate/cmd/internal/wording"
	"footplate/cmd/internal/wording/lang"
	"footplate/content"
	"footplate/sim"
	"footplate/sim/view"
)

// A Drive is the screen for one run.
type Drive struct {
	*runner.Run
	// Recording, if set before the first frame, is a file to record the drive to.
	Recording string
	// Lesson is nil unless the drive is one, which [Drive.Teach] makes it.
	Lesson *lesson.Progress
	// Unlogged, if set before the first frame, keeps the drive out of the logbook.
	Unlogged bool

	view        *view.View
	settings    *config.Store
	keyboard    *bindings.Keyboard
	controllers *bindings.Controllers
	strokes     []bindings.Stroke
	clock       sim.Clock
	blend       float64
	scene       content.Scene

	began, still bool
	inFrame      bool // it stays set if a frame crashes
	paused       bool
	jumped       bool // the camera is in a new place, so the next frame waits for its scenery
	mouse        mouse
	menus        menus
	timetable    timetable
	aids         aids
	speaking     speaking
	graph        graph
	ending       ending
	sound        sound
	moved        bool // the train has, other than in a replay
	autosaves    autosaves
	shedding     shedding
	logging      logging
	computerRun  computerRun
	seat         seating
	lineMap      lineMap

	hud      hud.HUD
	readout  hud.Readout
	counters hud.Counters
}

// New returns the screen for a run, seen through a view of its world. It follows the settings, and
// changes them as the player asks.
func New(run *runner.Run, view *view.View, store *config.Store) *Drive {
	d := &Drive{Run: run, view: view, settings: store, jumped: true, blend: 1}
	d.bind()
	d.readout.Unit = d.routeUnit()
	d.ending.seen = run.World.Ending()
	view.Settle()
	return d
}

// Resumed is New for a run that comes from a save. If the player is driving a moving train, it
// begins paused, so that they can see what lies ahead.
func Resumed(run *runner.Run, store *config.Store) *Drive {
	const moving = 0.1 // m/s
	d, now := New(run, view.New(run.World), store), run.World.Status()
	d.paused = math.Abs(now.Speed) > moving && !now.Computer
	return d
}

func (d *Drive) bind() {
	d.keyboard, d.controllers = d.settings.Keys.For(d.Train), d.settings.Devices.For(d.Train)
}

// Still returns a screen that shows a run as it stands, for taking its picture. The view is left as
// it is, and the user's settings play no part.
func Still(run *runner.Run, view *view.View, level config.HUDLevel) *Drive {
	d := New(run, view, config.OpenIn(""))
	d.began, d.still, d.settings.HUD.Level = true, true, level
	return d
}

// Began reports whether the drive has been on the screen.
func (d *Drive) Began() bool { return d.began }

// Frame implements screen.Screen.
func (d *Drive) Frame(s *screen.Stage) {
	if !d.began && !d.begin(s) {
		return
	}
	d.inFrame = true
	if !d.still {
		d.readKeys(s)
		d.readPads(s)
		d.followSettings(s)
		d.steerCamera(s)
		d.followSeat()
		d.advance(s)
		d.moved = d.moved || !d.Replaying() && !d.World.Player.Standing()
		d.followAids(s)
		d.keepLogbook(s)
		d.saveAtStops()
	}
	d.drawView(s)
	d.drawHUD(s)
	if !d.still {
		d.timetable.draw(s, d)
		d.lineMap.draw(s, d)
		d.menuButton(s)
		d.menus.draw(s, d)
		d.counters.Draw(s.UI, s.Area)
	}
	d.inFrame = false
}

func (d *Drive) begin(s *screen.Stage) bool {
	if d.Recording != "" {
		if err := d.RecordLive(d.Recording); err != nil {
			s.Fail(lang.Text("Cannot record"), err)
			return false
		}
	}
	if s.CrashRecording != nil {
		d.KeepBlackBox(s.CrashRecording)
	}
	d.began, s.Elapsed = true, 0
	d.autosaves = autosaves{stop: callingAt(d.World), stage: s}
	d.beginSound(s)
	d.takeSeat(s)
	d.keepLogbook(s)
	s.Display.SetTitle(wording.RouteTitle(runner.Title(d.Route.File)) + " – Footplate")
	return true
}

// running reports whether time passes.
func (d *Drive) running() bool { return !d.paused && !d.menus.open() }

func (d *Drive) advance(s *screen.Stage) {
	if !d.running() {
		s.Rest()
		return
	}
	var ticks int
	for ticks, d.blend = d.clock.Advance(s.Elapsed); ticks > 0; ticks-- {
		if !d.Step() {
			d.show(s, resultsPage)
			break
		}
	}
	d.graph.follow(d.World)
	if d.ending.due(d.World) {
		d.show(s, resultsPage)
	}
}

func (d *Drive) followSettings(s *screen.Stage) {
	d.followLook(s)
	v, p := d.view, &d.settings.Picture
	v.FOV, v.Distance, v.Headlights = mgl64.DegToRad(p.FOV), p.Distance, p.Headlights
	v.Lettering = wording.Lettering()
	v.SteadyHead, v.Timetable = d.settings.Drive.SteadyHead, d.timetable.shown != noTimetable
}

func (d *Drive) drawView(s *screen.Stage) {
	d.view.Fill(&d.scene, view.Frame{Aspect: float64(s.Size.X) / float64(s.Size.Y), Blend: d.blend})
	d.markTrack()
	if d.jumped {
		d.jumped = false
		var poster screen.Poster
		if !d.still {
			poster = screen.Poster{Title: wording.RouteTitle(runner.Title(d.Route.File)), Picture: d.hud.Picture(d.Route.LoadingImage)}
		}
		s.Complete(d.Route.Grid, &d.scene, s.Area, poster)
	}
	d.playSound(s)
	s.Draw(d.Route.Grid, &d.scene, s.Area)
	if s.Renderer != nil {
		d.counters.Count(s.Elapsed, s.Renderer.Stats())
	}
}

func (d *Drive) drawHUD(s *screen.Stage) {
	r := &d.readout
	r.Read(d.World)
	r.SingleHandle = d.Train.SingleHandle
	r.In3DCab = d.Train.Cab != nil && !d.Train.Cab.Flat()
	r.Mode = d.mode(s)
	r.Aside = d.timetable.shown != noTimetable || d.lineMap.shown
	r.Prompt, r.PromptKey = "", ""
	if !d.still {
		d.markGauge()
		d.prompt(s)
	}
	if !d.menus.open() {
		d.hud.Draw(s.UI, s.Area, r, d.settings.HUD)
	}
}

// mode names what is unusual about the way that time passes or the train is driven.
func (d *Drive) mode(s *screen.Stage) string {
	who := ""
	switch {
	case d.paused:
		return lang.Text("Paused")
	case d.Replaying():
		who = lang.Text("Replay")
	case d.readout.Computer:
		who = lang.Text("Computer")
	}
	if d.clock.Rate <= 1 {
		return who
	} else if who != "" {
		who = s.UI.Join(who, " ")
	}
	return s.UI.Join(who, "×", s.UI.Number(d.clock.Rate, 0))
}

// ending opens the results a moment after the run is over, once for each way that it ends.
type ending struct {
	seen  sim.Ending
	since float64 // the world's elapsed seconds when it was last not over
}

func (e *ending) due(w *sim.World) bool {
	const moment = 3.0 // seconds
	now := w.Ending()
	if now == "" || now == e.seen {
		e.seen, e.since = now, w.Elapsed()
	}
	if now == e.seen || w.Elapsed()-e.since < moment {
		return false
	}
	e.seen = now
	return now != sim.Stranded // a stranded train is only a player who is looking around
}

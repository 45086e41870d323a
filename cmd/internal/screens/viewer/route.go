package viewer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/edit/routeedit"
	"footplate/cmd/internal/gui/input"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/report/chart"
	"footplate/cmd/internal/runner"
	"footplate/cmd/internal/screens/workbench"
	"footplate/cmd/internal/screens/workbench/gizmo"
	"footplate/cmd/internal/wording/lang"
	"footplate/content"
	"footplate/content/diag"
	"footplate/route"
	"footplate/route/review"
	"footplate/route/routefile"
	"footplate/sim"
	"footplate/sim/view"
	"footplate/train"
)

// A loadedRoute is a route, with the data that the viewer computes from it after each load.
type loadedRoute struct {
	*route.Route
	others []*train.Spec
	texts  map[string][]byte // the source files as they were loaded; those on disk may be newer
	plan   *chart.Plan
	runs   []route.LaidRail
	events []event
	places []place
	edits  *routeedit.Editor
}

// A RouteViewer is the screen.Screen that shows a route.
type RouteViewer struct {
	base[*loadedRoute]
	*loadedRoute // nil while the shell is Empty
	file         content.File

	world      *sim.World
	view       *view.View
	clock      sim.Clock
	paused     bool
	timeChosen bool            // the user has chosen the time of day
	aspect     int             // of all signals; -1 leaves them their own
	aspects    map[float64]int // of single ones, by where their sections start

	camera     camera
	selected   *selection
	overlays   overlays
	goTo       ui.Field
	list       ui.List
	wasCovered bool // another screen has used the window, so the title must be set

	pointer    pointer
	moving     moving
	arrival    *arrival // of the change that is being loaded
	ghosts     ghosts
	tools      tools
	toolScroll ui.Scroll
	toolPage   ui.Rect // a field, so that passing its address allocates nothing
}

// OpenRoute loads a route and starts to watch its files.
func OpenRoute(f content.File, o Options) (*RouteViewer, error) {
	libraries := o.libraries()
	f, err := reopen(libraries, f)
	if err != nil {
		return nil, err
	}
	v := &RouteViewer{file: f, aspect: -1, aspects: map[float64]int{}, wasCovered: true, timeChosen: o.Start.Time != nil}
	v.options, v.overlays = o, overlays{trackInfo: true, showMap: true}
	v.Title, v.Tab, v.Empty = runner.Title(f), placesTab, true
	v.review = func(report diag.Reporter, r *loadedRoute) { review.Route(report, r.Route) }
	source := &routeSource{libraries: libraries, file: f, options: route.Options{
		Seed: o.Seed, Scenery: route.AllScenery, Traced: true, Refreshable: true, Progress: o.Progress,
	}}
	err = v.start([]content.File{f, content.Builtin()}, source.load, workbench.Screen{
		DrawPicture: v.drawPicture, DrawBar: v.drawBar, GoToProblem: v.goToProblem, Deselect: v.cancel,
		Shortcuts: v.shortcuts(), MouseHelp: routeMouseHelp, Edits: true, Hint: v.routeHint,
		Tabs: []workbench.Tab{
			{Name: "Inspect", Draw: v.drawSelected, Scrolls: true}, {Name: "Places", Draw: v.drawPlaces}, {Name: "View", Draw: v.drawViewPage, Scrolls: true},
			{Name: "Build", Draw: v.drawBuildPage},
		},
	}, "Click anything to inspect or move it. W and S go along, dragging looks round. F1 lists the keys.")
	if err != nil {
		return nil, err
	}
	if err = v.Value.whyEmpty; err == nil {
		err = v.showFirstRoute(o.Start)
	} else if format := routefile.FormatOf(f); format == routefile.NotRoute || format.Supported() {
		err = nil // a later save may fix it
	}
	if err != nil {
		v.Close()
		return nil, err
	}
	return v, nil
}

// A routeSource loads one route after each save.
type routeSource struct {
	libraries *addon.Libraries
	file      content.File
	options   route.Options
	last      *loadedRoute // nil if the last load failed
}

func (s *routeSource) load(ld *content.Loader, changed []string) (*loadedRoute, *content.Loader, error) {
	if s.last != nil {
		r, refreshed := s.last.Trace.Refresh(changed)
		if r != nil {
			return s.finish(r, refreshed, s.last.edits.For(r, refreshed), s.last.texts), refreshed, nil
		}
	}
	r, err := routefile.Load(ld, s.file, s.options)
	s.last, s.options.Progress = nil, nil
	if err != nil {
		return nil, ld, err
	}
	texts := map[string][]byte{}
	for _, source := range r.Sources {
		texts[source.String()], _ = source.Read() // a failure has been reported
	}
	return s.finish(r, ld, routeedit.New(r, ld, texts), texts), ld, nil
}

func (s *routeSource) finish(r *route.Route, ld *content.Loader, edits *routeedit.Editor, texts map[string][]byte) *loadedRoute {
	s.libraries.NoteTrain(ld, r)
	s.last = &loadedRoute{
		Route: r, others: sim.LoadOtherTrains(ld, r, train.Options{}), texts: texts, edits: edits,
		plan: chart.PlanOf(r), runs: r.LaidRails(), events: eventsOf(r), places: placesOf(r),
	}
	return s.last
}

// showFirstRoute shows the first load that gave a route, from the place that the options ask for.
func (v *RouteViewer) showFirstRoute(start sim.Options) error {
	v.loadedRoute, v.Empty = v.Value.subject, false
	if err := v.newWorld(sim.Options{Station: start.Station, At: start.At, Time: start.Time}); err != nil {
		return err
	}
	v.resetTools()
	v.listStructures()
	at := v.Start
	if v.Reverse {
		at = v.Written().To
	}
	if start.At != nil || start.Station != "" || len(v.Stations) > 0 {
		v.view.Fill(&v.scene, view.Frame{})
		at = v.scene.Camera.TrackPosition
	}
	v.jump(view.TrackCameraAt(v.Route, at))
	return nil
}

func (v *RouteViewer) newWorld(start sim.Options) error {
	start.Seed = v.options.Seed
	world, err := sim.New(v.Route, nil, start)
	if err != nil {
		return err
	}
	v.world, v.view = world, view.New(world)
	v.view.FOV, v.view.Distance, v.view.Look = v.options.FOV, v.options.Distance, v.options.Look
	v.view.TrackVisibility, v.view.Overrides = v.options.TrackVisibility, v.options.Held
	v.view.Settle()
	v.showAspects()
	return nil
}

func (v *RouteViewer) showAspects() {
	for i, s := range v.Sections {
		aspect, fixed := v.aspects[s.At]
		if !fixed {
			aspect = v.aspect
		}
		v.view.FixAspect(i, aspect)
	}
}

// reload takes in a save. The camera, the clock, the seed and what is selected stay as they are.
func (v *RouteViewer) reload() error {
	if !v.poll() || v.Value.whyEmpty != nil {
		return nil
	}
	if v.Empty {
		return v.showFirstRoute(sim.Options{Time: v.options.Start.Time})
	}
	now, timetabled := v.world.Time(), len(v.Stations) > 0
	v.loadedRoute = v.Value.subject
	v.selected = v.findAgain(v.selected)
	if v.arrival != nil {
		v.selected = cmp.Or(v.findArrival(*v.arrival), v.selected)
	}
	v.arrival, v.pointer, v.ghosts.models = nil, pointer{}, v.ghosts.models[:0]
	v.listStructures()
	if err := v.newWorld(sim.Options{}); err != nil {
		return fmt.Errorf("cannot show the route: %w", err)
	}
	if timetabled || v.timeChosen || len(v.Stations) == 0 { // else the first station has just given the time of day
		v.world.SetClock(now)
	}
	return nil
}

// firstTrack is the shortest route that shows track. It is the advice for an empty file.
const firstTrack = "Structure.Rail(0) Ballast.csv\n0, Track.RailType 0;0"

// Frame implements screen.Screen.
func (v *RouteViewer) Frame(stage *screen.Stage) {
	if err := v.reload(); err != nil {
		stage.Fail(v.Title, err)
		return
	}
	if v.wasCovered {
		stage.Display.SetTitle(lang.Text("{name} – route viewer", v.Title))
		v.wasCovered, v.waitForScene = false, true
	}
	v.showAskedLine(stage)
	v.DrawFrame(stage)
	if !v.camera.moving && !v.pointer.moved && !v.moving.dragging {
		stage.Rest()
	}
}

func (v *RouteViewer) drawPicture(stage *screen.Stage, area ui.Rect) {
	if v.Empty {
		v.drawEmpty(stage, area, v.file, lang.Text("Write these two lines in the file, and save it:")+"\n"+firstTrack) // the lines are not translated
		return
	}
	c := stage.UI
	if !v.PictureOnly {
		v.drawPositionBar(c, area.CutBottom(positionBarHeight))
	}
	g := c.Area(area, "Route")
	v.steer(stage, g, area)
	v.view.SetTrackCamera(v.camera.TrackCamera)
	v.view.Fill(&v.scene, view.Frame{Aspect: c.Aspect(area), Blend: v.advance(stage.Elapsed)})
	models := len(v.scene.Models)
	v.scene.Models = append(v.scene.Models, v.ghosts.models...)
	v.drawScene(stage, v.Grid, area)
	v.scene.Models = v.scene.Models[:models]
	pen := gizmo.New(c, v.scene.Camera, area)
	v.followPointer(c, pen, g)
	if !v.drawOverlays(stage, pen, area, g) && g.Clicked && g.Button == input.Primary {
		v.click(pen.Ray(c.Pointer()), v.lastClick.again(c.Pointer(), v.scene.Camera))
	}
	if !v.PictureOnly {
		v.drawReadout(c, area)
	}
	if !v.PictureOnly && len(v.Faults) == 0 { // the banner takes their place
		v.drawTrackInfo(c, area)
		v.drawMap(c, area)
	}
	v.DrawBanner(stage, area)
	v.counters.Draw(c, area)
}

func (v *RouteViewer) routeHint(c *ui.Context) (string, ui.Colour) {
	if hint := v.editHint(); hint != "" && !v.Empty {
		return hint, ui.Accent
	}
	return v.hint(c)
}

// advance lets time pass, and returns how far the frame is into the next tick.
func (v *RouteViewer) advance(elapsed time.Duration) float64 {
	if v.paused {
		elapsed = 0
	}
	ticks, blend := v.clock.Advance(elapsed)
	for range ticks {
		v.world.Step()
	}
	return blend
}

func (v *RouteViewer) drawBar(stage *screen.Stage, r ui.Rect) {
	const ways, entry = 124, 190
	c := stage.UI
	drive := lang.Text("Drive from here")
	c.Disable(v.Empty)
	if c.MainButton(workbench.CutControl(&r, c.ButtonWidth(drive)), drive) {
		v.drive(stage)
	}
	c.Segments(workbench.CutControl(&r, ways), c.Text("Camera"), &v.camera.mode, c.Text("Track##the camera follows it"), c.Text("Free##camera"))
	v.drawGoTo(stage, workbench.CutControl(&r, entry))
	c.Disable(false)
	v.DrawUndo(stage, &r)
	c.Label(r.CutTop(r.H*0.55), v.heading(), ui.Style{Strong: true})
	workbench.Link(stage, r, v.file.Name(), v.posOf(v.file), ui.Caption())
}

// heading returns a scenario's title, or the first line of the route's comment if that could be a name,
// or else its file's title.
func (v *RouteViewer) heading() string {
	if v.Empty {
		return v.Title
	}
	if v.File.Ext() == ".txt" && v.TimetableTitle != "" {
		return v.TimetableTitle
	}
	first, _, _ := strings.Cut(strings.TrimSpace(v.Comment), "\n")
	const longestName = 48 // bytes
	if len(first) > longestName {
		return v.Title
	}
	return cmp.Or(strings.TrimSpace(first), v.Title)
}

func (v *RouteViewer) drawViewPage(stage *screen.Stage, page *ui.Rect) {
	c, o := stage.UI, &v.overlays
	c.Section(page, c.Text("Along the line"))
	toggle(c, page, c.Text("Position, curve and gradient"), "K", &o.trackInfo)
	toggle(c, page, c.Text("Rail numbers"), "P", &o.rails)
	for kind, name := range eventNames {
		toggle(c, page, c.Text(name), eventKeys[kind], &o.events[kind])
	}
	toggle(c, page, c.Text("Map"), "M", &o.showMap)
	c.Section(page, c.Text("Time and signals"))
	v.drawClock(c, page)
	most := 0
	for _, s := range v.Sections {
		most = max(most, slices.Max(s.Aspects))
	}
	if drawAspect(c, page, c.Text("Aspect of all signals"), &v.aspect, most) {
		v.showAspects()
	}
	c.Section(page, c.Text("Drawing"))
	v.drawDebugSwitches(c, page)
	toggle(c, page, c.Text("Back faces"), "B", &v.debug.BackFaces)
	toggle(c, page, c.Text("Blocks and their circles"), "G", &o.grid)
	toggle(c, page, c.Text("Freeze culling"), "C", &v.debug.Freeze)
}

func (v *RouteViewer) drawClock(c *ui.Context, page *ui.Rect) {
	const hour = 3600
	row, hours := page.CutTop(ui.SliderHeight), float64(int(v.world.Time())%(24*hour))/hour
	c.Label(ui.Rect{X: row.X, Y: row.Y, W: row.W, H: row.H / 2}, c.Clock(v.world.Time()), ui.Style{Colour: ui.Muted, Align: ui.Centre})
	if c.Slider(row, c.Text("Time of day"), &hours, ui.Range{Max: 23.9, Step: 0.1, Unit: "h"}) {
		v.world.SetClock(hours * hour)
		v.view.Settle()
		v.timeChosen, v.waitForScene = true, true
	}
	toggle(c, page, c.Text("Stop the clock"), "H", &v.paused)
}

// drawAspect cuts a control for an aspect, in which -1 is the signal's own, off the top of a page.
func drawAspect(c *ui.Context, page *ui.Rect, label string, aspect *int, most int) bool {
	text := c.Text("own")
	if *aspect >= 0 {
		text = c.Number(float64(*aspect), 0)
	}
	page.CutTop(ui.Gap / 2)
	return c.Stepper(page.CutTop(ui.RowHeight-2), label, aspect, -1, most, text)
}

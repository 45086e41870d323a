package launcher

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/check"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/report/chart"
	"footplate/cmd/internal/runner"
	"footplate/cmd/internal/screens/drive"
	"footplate/cmd/internal/screens/launcher/catalogue"
	"footplate/cmd/internal/screens/studio"
	"footplate/cmd/internal/screens/viewer"
	"footplate/cmd/internal/wording/lang"
	"footplate/content"
	"footplate/content/diag"
	"footplate/sim/view"
	"footplate/train"
)

// A callbackScreen is a screen that closes at once and calls a function. It lets work in the background
// end in a frame, where the settings and the launcher may be changed.
type callbackScreen func(*screen.Stage)

func (h callbackScreen) Frame(s *screen.Stage) {
	s.Pop()
	h(s)
}

// choice returns what has been chosen for the drive.
func (l *Launcher) choice() catalogue.Choice {
	o := catalogue.Choice{Route: l.routes.chosen.Path, Train: l.trains.chosen.Path, Computer: l.driver == 1, Weather: l.weather, Options: l.optionsNow()}
	if d := l.detailsOf(l.routes.chosen); d != nil && l.startList(d).Selected > 0 {
		stop := d.Starts[l.startList(d).Selected]
		o.Station = stop.Name
		if first := slices.IndexFunc(d.Starts, func(s chart.Stop) bool { return strings.EqualFold(s.Name, stop.Name) }); d.Starts[first] != stop {
			o.Station, o.At = "", stop.At // a circular line calls twice
		}
	}
	return o
}

func (l *Launcher) drive(s *screen.Stage, chosen catalogue.Choice, title string, where givenPaths) {
	libraries := l.store.OpenLibraries()
	loading := screen.Load(title, func(progress func(float64)) (screen.Screen, error) {
		o := chosen
		o.Route, o.Train = cmp.Or(catalogue.Path(where.route), o.Route), cmp.Or(catalogue.Path(where.train), o.Train)
		o, err := o.AfterMove(libraries)
		if err != nil {
			return l.askIfLost(err, where, func(s *screen.Stage, where givenPaths) { l.drive(s, chosen, title, where) })
		}
		plan, err := o.Plan(libraries)
		if err != nil {
			return nil, err
		}
		run, err := runner.Begin(libraries, plan, l.messages, progress)
		if err != nil {
			return nil, err
		}
		if run.Substituted { // the launcher has already said so
			run.Notices = run.Notices[1:]
		}
		if n := check.Count(run.RouteLoader.Diagnostics(), diag.Error); n > 0 { // there may be no terminal to list them in
			run.Notices = append(run.Notices, lang.Count(n, "The route has {n} error, so parts may be missing. The viewer says which.",
				"The route has {n} errors, so parts may be missing. The viewer says which."))
		}
		return callbackScreen(func(s *screen.Stage) {
			if err := catalogue.Remember(l.store.Dir, catalogue.Recent{Choice: o, Title: title, When: time.Now()}, chosen); err != nil {
				s.ToastError(err)
			}
			next := drive.New(run, view.New(run.World), l.store)
			if o.Record {
				path, err := l.store.NewRecording(runner.FileTitle(run.Route.File))
				if err != nil {
					s.ToastError(err)
					return
				}
				next.Recording = path
				s.Toast(lang.Text("Recording to {file}", path))
			}
			s.Push(next)
		}), nil
	})
	if d := l.detailsOf(l.routes.chosen); d != nil && chosen.Route == l.routes.chosen.Path {
		loading.Picture = d.Loading
	}
	s.Push(loading)
}

// resume goes on from a save.
func (l *Launcher) resume(s *screen.Stage, save catalogue.Save, where givenPaths) {
	libraries := l.store.OpenLibraries()
	s.Push(screen.Load(save.Title, func(progress func(float64)) (screen.Screen, error) {
		run, err := runner.Begin(libraries, runner.Plan{Resume: save.File, Route: where.route, Train: where.train}, l.messages, progress)
		if err != nil {
			return l.askIfLost(err, where, func(s *screen.Stage, where givenPaths) { l.resume(s, save, where) })
		}
		return callbackScreen(func(s *screen.Stage) { s.Push(drive.Resumed(run, l.store)) }), nil
	}))
}

// open loads a tool's screen for a route or train.
func (l *Launcher) open(s *screen.Stage, item catalogue.Item, tool func(content.File, func(float64)) (screen.Screen, error)) {
	libraries := l.store.OpenLibraries()
	s.Push(screen.Load(item.Title, func(progress func(float64)) (screen.Screen, error) {
		f, err := item.Path.Open(libraries, item.Kind)
		if err != nil {
			return nil, err
		}
		return tool(f, progress)
	}))
}

func (l *Launcher) view(s *screen.Stage, item catalogue.Item) {
	o := viewer.Options{
		Plan: runner.Plan{Options: addon.Options{Encoding: l.keyOf(item).encoding}}, Others: l.store.LibraryFolders(), Settings: l.store, Messages: l.messages,
		FOV: mgl64.DegToRad(l.store.Picture.FOV), Distance: l.store.Picture.Distance,
	}
	l.open(s, item, func(f content.File, progress func(float64)) (screen.Screen, error) {
		o.Progress = progress
		if item.Kind == addon.Route {
			return viewer.OpenRoute(f, o)
		}
		return viewer.OpenObjects([]content.File{f}, o)
	})
}

func (l *Launcher) studio(s *screen.Stage, item catalogue.Item) {
	o := studio.Options{Options: addon.Options{Encoding: l.keyOf(item).encoding}, FOV: mgl64.DegToRad(l.store.Picture.FOV), Settings: l.store}
	if l.optionsNow().Safety == train.OfferedSafety {
		o.Start.Safety = train.OfferedSafety
	}
	l.open(s, item, func(f content.File, _ func(float64)) (screen.Screen, error) {
		o.Train = f
		return studio.Open(o, l.messages)
	})
}

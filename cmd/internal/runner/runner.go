// Package runner starts a run from what the user asked for, afresh or from a file, and keeps the
// files that go with it. The drive, run, shot and bench commands all begin here.
package runner

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/check"
	"footplate/cmd/internal/system/atomicfile"
	"footplate/cmd/internal/wording"
	"footplate/cmd/internal/wording/lang"
	"footplate/content"
	"footplate/route/routefile"
	"footplate/sim"
	"footplate/sim/save"
	"footplate/sim/script"
	"footplate/train"
)

// A Plan says what to run. The zero value is the built-in line from its start.
type Plan struct {
	Route string // a path; empty for the built-in line
	Train string // a path; empty for the train that the route names
	// RouteFile and TrainDir, if they exist, are used when there is no path.
	RouteFile, TrainDir content.File
	addon.Options
	Panel  string
	Unseen bool // nothing will be drawn

	Start  sim.Options // its seed, origin and other trains are filled in
	Script script.Script

	// Resume or Replay, if set, is a file that takes the place of all of the above, but for Route
	// and Train, which then say where its content has moved to.
	Resume, Replay string
	Force          bool
}

// A Run is a world that is under way, with its content and its files.
type Run struct {
	*addon.Pair
	World   *sim.World
	Notices []string // what the player should be told at the start
	// PluginNotice is the one of Notices that says why the train's plug-in cannot run, or is empty.
	PluginNotice string

	script     script.Script
	replay     *save.Replay
	recordings []recording
	blackBox   blackBox
}

// Begin loads the content and starts the run. The worst of what is wrong with the content is
// written to problems; progress may be nil.
func Begin(libraries *addon.Libraries, plan Plan, problems io.Writer, progress func(float64)) (*Run, error) {
	request := addon.Request{Options: plan.Options, Panel: plan.Panel, Unseen: plan.Unseen, Progress: progress}
	saved, err := plan.read()
	if err != nil {
		return nil, err
	}
	if saved != nil {
		plan.Start.Safety = saved.Options.Safety
		libraries, err = plan.locateSaved(libraries, saved, &request)
	} else {
		err = plan.locate(libraries, &request)
	}
	if err == nil {
		request.Plugin, err = libraries.OpenPlugin(plan.Start.Safety)
	}
	if err != nil {
		return nil, err
	}
	pair, err := libraries.Load(request)
	if err == nil {
		plan.Start.OtherTrains = sim.LoadOtherTrains(pair.RouteLoader, pair.Route, train.Options{SkipExterior: plan.Unseen})
	}
	check.Summarise(problems, request.Route, pair.RouteLoader.Diagnostics())
	check.Summarise(problems, pair.TrainDir, pair.TrainLoader.Diagnostics())
	switch {
	case err != nil:
		return nil, err
	case saved != nil:
		return plan.reopen(pair, saved)
	}
	if libraries.Library != "" {
		plan.Start.Origin.Library, _ = filepath.Abs(libraries.Library)
	}
	return plan.On(pair)
}

func (p *Plan) locate(libraries *addon.Libraries, request *addon.Request) (err error) {
	request.Train = cmp.Or(p.TrainDir, request.Train)
	request.Route = cmp.Or(p.RouteFile, addon.BuiltinRoute())
	if p.Route != "" {
		request.Route, _, err = libraries.OpenAs(p.Route, addon.Route)
	}
	if p.Train != "" && err == nil {
		request.Train, err = libraries.OpenTrain(p.Train, request.Route)
	}
	return err
}

// On starts the run afresh on content that is already loaded, with the plan's seed and encoding.
func (p Plan) On(pair *addon.Pair) (*Run, error) {
	origin := &p.Start.Origin
	origin.Route, _ = pair.Route.File.OnDisk()
	origin.Train, _ = pair.Train.File.OnDisk()
	origin.Encoding, p.Start.Seed = p.Encoding, p.Seed
	world, err := sim.New(pair.Route, pair.Train, p.Start)
	if err != nil {
		return nil, err
	}
	d := &Run{Pair: pair, World: world, script: p.Script}
	switch {
	case pair.Substituted && pair.Route.Train == "":
		d.Notices = append(d.Notices, lang.Text("The route names no train, so the built-in one is used; choose another with --train."))
	case pair.Substituted:
		d.Notices = append(d.Notices, lang.Text("The built-in train is used: {reason}.", addon.MissingTrain(pair.Route)))
	}
	if safety := world.Safety(); safety.Reason != "" && pair.Train.File != addon.BuiltinTrain() {
		d.Notices = append(d.Notices, wording.Safety(safety.Reason))
		if pair.Train.Plugin().Err != nil {
			d.PluginNotice = wording.Safety(safety.Reason)
		}
	}
	return d, d.checkScript()
}

func (d *Run) checkScript() error {
	if err := d.script.Check(d.World); err != nil {
		return fmt.Errorf("in the timed controls, %w", err)
	}
	return nil
}

// Replaying reports whether a recording is being played, so that the player has no controls.
func (d *Run) Replaying() bool { return d.replay != nil }

// TakeOver ends a replay, leaving the world where it is for the player to drive on.
func (d *Run) TakeOver() { d.replay = nil }

// Do carries out a control, unless a recording is being played.
func (d *Run) Do(c sim.Input) {
	if d.replay == nil {
		d.World.Do(c)
	}
}

// Step runs one tick, or reports false if a replay is over.
func (d *Run) Step() bool {
	d.blackBox.tick(d.World)
	if d.replay != nil {
		return d.replay.Step()
	}
	d.script.Feed(d.World)
	d.World.Step()
	return true
}

// Drifts returns how often a replay has had to be put back on its recording.
func (d *Run) Drifts() int {
	if d.replay == nil {
		return 0
	}
	return d.replay.Drifts
}

// Save writes the run's state to a file.
func (d *Run) Save(path string) error {
	return atomicfile.Write(path, func(out io.Writer) error { return save.Write(d.World, out) })
}

// Close finishes the recordings, and reports damage met in a replay.
func (d *Run) Close() error {
	var err error
	for _, r := range d.recordings {
		err = errors.Join(err, r.finish())
	}
	d.recordings = nil
	if d.replay != nil {
		err = errors.Join(err, d.replay.Err())
	}
	return err
}

// Title returns the name by which a route is shown.
func Title(route content.File) string { return cmp.Or(routefile.Title(route), FileTitle(route)) }

// FileTitle returns a name for a route that suits a saved file.
func FileTitle(route content.File) string {
	const builtin = "The Dunmere line"
	duties := map[string]string{"Return": builtin + " and back", "Shunting": "Coupling at Dunmere"}
	name := route.Name()[:len(route.Name())-len(filepath.Ext(route.Name()))]
	switch {
	case route == addon.BuiltinRoute():
		return builtin
	case route.Dir() == addon.BuiltinRoute().Dir() && duties[name] != "":
		return duties[name]
	case route.Dir() == addon.BuiltinRoute().Dir():
		return builtin + " at " + strings.ToLower(name)
	}
	return strings.ReplaceAll(name, "_", " ")
}

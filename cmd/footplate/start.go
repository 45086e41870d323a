package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/runner"
	"footplate/cmd/internal/system/userfile"
	"footplate/content/units"
	"footplate/sim"
	"footplate/sim/script"
)

// startFlags say how a run begins.
type startFlags struct {
	Train   string     `group:"Start" placeholder:"DIR" help:"The train's folder or its name, or a BVE 5 vehicle's file. By default, the one that the route names, else the built-in one."`
	Station string     `group:"Start" placeholder:"NAME" xor:"place" help:"Start at this station's stop. A part of its name will do, or its number from 1."`
	At      *number    `group:"Start" placeholder:"METRES" xor:"place" help:"Start with the train's front at this track position."`
	Time    *timeOfDay `group:"Start" placeholder:"HH:MM:SS" help:"The clock. By default, the timetable's."`
	Speed   *number    `group:"Start" placeholder:"KMH" help:"Start ready at this speed, 0 included: doors shut, reverser forward, brakes released."`
	Load    *number    `group:"Start" placeholder:"RATIO" help:"Fix the passenger load: 0 is empty, 1 is normal."`
	Safety  safety     `group:"Start" placeholder:"NAME|FILE" offer:"auto,none,ats,uk,plugin,offered" help:"The safety system: auto, none, ats (Japanese), uk, plugin (the train's own), offered (another DLL that it has), or a plug-in's .dll or .wasm file."`
	Weather string     `group:"Start" placeholder:"NAME" offer:"clear,drizzle,rain,heavy-rain,snow,heavy-snow,fog,wet-leaves" help:"The weather, which also sets the adhesion, in place of the route's: clear, drizzle, rain, heavy-rain, snow, heavy-snow, fog or wet-leaves."`
	Cold    bool       `group:"Start" help:"Begin with the train shut down, to be started up by hand."`
	AI      bool       `group:"Start" name:"ai" help:"The computer drives."`
	loadFlags
}

func (f *startFlags) check() error {
	if f.Weather != "" && !slices.Contains(sim.Weathers(), strings.ToLower(f.Weather)) {
		return fmt.Errorf("--weather %q is not one of %s", f.Weather, strings.Join(sim.Weathers(), ", "))
	}
	return cmp.Or(f.Speed.within("speed", -1000, 1000), f.Load.within("load", 0, 100))
}

func (f *startFlags) plan(route string) runner.Plan {
	start := sim.Options{
		Station: f.Station, At: (*float64)(f.At), Time: (*float64)(f.Time), Load: (*float64)(f.Load),
		Safety: string(f.Safety), Weather: f.Weather, Cold: f.Cold, Computer: f.AI,
	}
	if f.Speed != nil {
		start.Speed = new(units.FromKMH(float64(*f.Speed)))
	}
	return runner.Plan{Route: route, Train: f.Train, Options: f.options(), Start: start}
}

// playFlags say what drives a run, besides the player and the computer.
type playFlags struct {
	Do     string `group:"Playing" placeholder:"CONTROLS" xor:"controls" help:"Timed controls, as SECONDS:CONTROL. \"0:P4 20:P0 30:B2\" takes power 4, shuts off, then brakes."`
	Script string `group:"Playing" placeholder:"FILE" xor:"controls" help:"A file of timed controls."`
	Replay string `group:"Playing" placeholder:"FILE" xor:"controls,file" help:"Play a recording."`
	Resume string `group:"Playing" placeholder:"FILE" xor:"file" help:"Go on from a save, or from the end of a recording."`
	Force  bool   `group:"Playing" help:"Replay a recording even though its route or train has changed."`
}

// plan joins the two groups of flags into a plan.
func (f *playFlags) plan(route string, start *startFlags) (runner.Plan, error) {
	plan := start.plan(route)
	plan.Replay, plan.Resume, plan.Force = f.Replay, f.Resume, f.Force
	decided := startFlags{Train: start.Train, AI: start.AI && f.Replay == "", loadFlags: start.loadFlags}
	if f.Replay+f.Resume != "" && *start != decided {
		return plan, usagef("%s decides how the run starts; of the flags for that, give only --train, or --ai with --resume", f.Replay+f.Resume)
	}
	text, source := f.Do, cmp.Or(f.Script, "--do")
	var err error
	if f.Script != "" {
		text, err = readScript(f.Script)
		if err != nil {
			return plan, err
		}
	}
	plan.Script, err = script.Parse(text)
	if err != nil {
		return plan, usagef("%s: %w", source, err)
	}
	return plan, nil
}

// readScript returns the text of a script of controls, or of calls to a plug-in.
func readScript(path string) (string, error) {
	const largest = 64 << 20
	data, err := userfile.Read(path, largest)
	return addon.Options{}.Loader().Decode(data), err
}

// begin starts a run, and tells the user what they should know about it.
func begin(c *console, libraries *addon.Libraries, plan runner.Plan, progress func(float64)) (*runner.Run, error) {
	d, err := runner.Begin(libraries, plan, c.messages, progress)
	if err != nil {
		return nil, err
	}
	if err := c.outputs.CheckUnused(slices.Concat(d.RouteLoader.Files(), d.TrainLoader.Files())); err != nil {
		return nil, err
	}
	for _, notice := range d.Notices {
		c.say("%s", notice)
	}
	return d, nil
}

// Package openbveapi runs a train's .NET plug-in. It is our own version of the side of OpenBveApi
// that a plug-in sees, behind plain Go calls. It knows nothing of our trains.
//
// Load starts a plug-in. Each method of IRuntime is then a method of Plugin. What the plug-in asks
// for in return (sounds, messages, score and doors) waits in Events. If it fails or passes a limit,
// it stops for good: every call does nothing, and Err says why. Resume starts it again from a snapshot.
//
// The same files, Config and calls give the same answers. The plug-in's clock shows Config.Date at
// the Time of the latest Elapse.
package openbveapi

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"footplate/content/plugin/disk"
	"footplate/content/plugin/dotnet"
	"footplate/content/plugin/dotnet/interp"
	"footplate/content/plugin/dotnet/library"
)

// The limits of a plug-in, besides those of package interp.
const (
	LoadBudget = 40_000_000 // instructions in Load; the most seen is under 5 million
	CallBudget = 20_000_000 // instructions in any other call, which may read settings too
	MaxSounds  = 256        // playing at once; one more stops the oldest, sparing loops
	MaxEvents  = 4096       // waiting to be taken
	MaxText    = 1000       // characters in a message; the rest is cut off
	MaxPanel   = 1 << 16    // values of the panel that are read
)

// The names under which the machine keeps our objects. They are a stored format.
const rootPlugin, rootPanel, rootSounds, rootStations = "plugin", "panel", "sounds", "stations"

// A Config says where a plug-in is and what it sees.
type Config struct {
	// Disk holds its files. Each Plugin needs its own. A snapshot names assemblies by their paths
	// on it, so mount a train at the same path wherever it is installed.
	Disk *disk.Disk
	// Path is that of the DLL, and TrainFolder that of the train, both on the disk.
	Path, TrainFolder string
	// Seed settles its chance.
	Seed int32
	// Date is the midnight from which Time counts. If zero, it is the start of 2020.
	Date time.Time
	// Time is what the clock shows before the first Elapse, in seconds.
	Time float64
}

// A Plugin is a running plug-in. It is used by one goroutine at a time.
type Plugin struct {
	m     *interp.Machine
	state state
	err   error
}

func newPlugin(config Config) *Plugin {
	p := &Plugin{state: state{Time: config.Time, Date: config.Date, Seed: config.Seed}}
	if config.Date.IsZero() {
		p.state.Date = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	api := interp.NewLibrary(slices.Concat(recordClasses(), typeClasses(), []interp.Class{p.hostClass()}))
	api.Replaces = func(assembly string) bool { return assembly == "OpenBveApi" || assembly == "OpenBveAPI" }
	p.m = dotnet.New(interp.Host{
		Libraries: []*interp.Library{api},
		Disk:      config.Disk,
		Seed:      config.Seed,
		Now:       func() time.Time { return p.state.Date.Add(time.Duration(p.state.Time*1e6) * time.Microsecond) },
		Message:   func(text string) { p.emit(Event{Kind: Notice, Text: clean(text)}) },
	})
	return p
}

// open reads the plug-in's file.
func (p *Plugin) open(path string) *interp.Assembly {
	a, err := p.m.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		p.m.Stop(interp.Invalid, "it does not exist")
	}
	if err != nil {
		p.m.Stop(interp.Invalid, "%v", err)
	}
	return a
}

// runtimeType returns an assembly's first type that implements IRuntime, or nil.
func (p *Plugin) runtimeType(a *interp.Assembly) *interp.Type {
	for _, t := range a.Types() {
		if !t.IsAbstract() && t.Is(p.m.Type("IRuntime")) {
			return t
		}
	}
	return nil
}

// ErrDeclined is the error for a plug-in whose Load returns false. Its own reason follows.
var ErrDeclined = errors.New("it declined to start")

// Load makes the plug-in's first type that implements IRuntime, and calls its Load. An error wraps
// an *interp.Fault or ErrDeclined, and reads as a clause that can follow the file's name.
func Load(config Config) (*Plugin, error) {
	p := newPlugin(config)
	m := p.m
	var declined error
	p.err = m.Run(LoadBudget, func() {
		runtime := p.runtimeType(p.open(config.Path))
		if runtime == nil {
			m.Stop(interp.Invalid, "it is not a train's plug-in, as none of its types implements IRuntime")
		}
		m.SetRoot(rootSounds, m.NewArray(m.Type("SoundHandle[]"), 0))
		p.setStations(nil)
		m.SetRoot(rootPlugin, m.Box(m.Create(runtime), runtime))
		properties := m.New(m.Type("LoadProperties"), m.NewString(disk.Dir(config.Path)), m.NewString(disk.Absolute(config.TrainFolder)))
		host := m.New(m.Type(hostClass))
		for i, c := range callbacks {
			*properties.Field(2 + i) = m.NewDelegate(m.Type(c.delegate), host, host.R.Type.Method(c.method, c.result, c.params...))
		}
		if !m.CallVirtual(m.Type("IRuntime").Method("Load", "bool", "LoadProperties"), m.Root(rootPlugin), properties).Bool() {
			declined = p.declined(plainText(*properties.Field(loadFailure)))
		}
		m.SetRoot(rootPanel, *properties.Field(loadPanel))
		p.state.AISupport = AISupport(properties.Field(loadAISupport).N)
	})
	err := cmp.Or(p.err, declined)
	if err != nil {
		return nil, withNeeds(err, config)
	}
	return p, nil
}

// withNeeds adds what a plug-in could never have, if it has failed before getting that far. The user
// then knows that mending the first fault will not help.
func withNeeds(err error, config Config) error {
	var fault *interp.Fault
	if errors.As(err, &fault) && fault.Cause != interp.Unhandled {
		return err
	}
	found, _ := Describe(config.Disk, config.Path)
	var needs []string
	for _, lack := range found.Lacks {
		if lack.Needs != "" && !slices.Contains(needs, lack.Needs) {
			needs = append(needs, lack.Needs)
		}
	}
	if needs == nil {
		return err
	}
	return fmt.Errorf("%w; it also refers to %s, which a plug-in cannot have", err, strings.Join(needs, " and "))
}

// declined words a refusal. A plug-in that gives no reason may have shown one in a message box.
func (p *Plugin) declined(reason string) error {
	for _, e := range p.state.Events {
		if reason == "" && e.Kind == Notice {
			reason = e.Text
		}
	}
	if reason == "" {
		return ErrDeclined
	}
	return fmt.Errorf("%w: %s", ErrDeclined, reason)
}

// A Description is what can be learnt of an assembly without running it.
type Description struct {
	// Runtime is the name of its first type that implements IRuntime, or is empty.
	Runtime string
	// Lacks lists the members that it refers to and we do not have. Each matters only if it is reached.
	Lacks []interp.Lack
}

// Describe reads the assembly at a path on a disk.
func Describe(d *disk.Disk, path string) (Description, error) {
	p := newPlugin(Config{Disk: d})
	var found Description
	err := p.m.Run(LoadBudget, func() {
		a := p.open(path)
		found.Lacks = a.Lacks()
		if runtime := p.runtimeType(a); runtime != nil {
			found.Runtime = clean(runtime.Name)
		}
		for i := range found.Lacks {
			found.Lacks[i].Member = clean(found.Lacks[i].Member)
		}
	})
	return found, err
}

// Err returns why the plug-in has stopped, as an *interp.Fault, or nil.
func (p *Plugin) Err() error { return p.err }

// AISupport returns what the plug-in said in Load.
func (p *Plugin) AISupport() AISupport { return p.state.AISupport }

// Panel returns one value of the panel, or 0 if there is no such value.
func (p *Plugin) Panel(index int) int {
	panel := p.m.Root(rootPanel).R
	if panel == nil || p.err != nil || index < 0 || index >= len(panel.Fields) {
		return 0
	}
	return panel.Fields[index].Int()
}

// AppendPanel appends the values of the panel, which is the array that the plug-in left in Load.
// A plug-in that has stopped has none.
func (p *Plugin) AppendPanel(values []int) []int {
	panel := p.m.Root(rootPanel).R
	if panel == nil || p.err != nil {
		return values
	}
	for _, v := range panel.Fields[:min(len(panel.Fields), MaxPanel)] {
		values = append(values, v.Int())
	}
	return values
}

// run uses the machine. A plug-in that stops has no sounds, and has asked for nothing.
func (p *Plugin) run(work func()) {
	p.err = p.m.Run(CallBudget, work)
	if p.err != nil {
		p.state.Sounds, p.state.Events = nil, nil
	}
}

// SetStations gives the stations that each later Elapse tells of. They are part of a snapshot.
func (p *Plugin) SetStations(stations []Station) { p.run(func() { p.setStations(stations) }) }

func (p *Plugin) setStations(stations []Station) {
	m, f := p.m, interp.Float
	var list []interp.Value
	for _, s := range stations {
		list = append(list, m.New(m.Type("Station"), m.NewString(s.Name), f(s.Arrival), f(s.Departure), f(s.StopTime), interp.Bool(s.ForceStopSignal),
			interp.Bool(s.Doors&LeftDoors != 0), interp.Bool(s.Doors&RightDoors != 0), f(s.Position), f(s.StopPosition),
			f(s.ForwardTolerance), f(s.BackwardTolerance), number(s.StopMode), number(s.Type)))
	}
	m.SetRoot(rootStations, library.NewList(m, m.Type("List`1<Station>"), list))
}

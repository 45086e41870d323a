package openbveapi

import (
	"slices"
	"time"

	"footplate/content/plugin/dotnet/interp"
)

// state is what a plug-in has outside its machine. The JSON names are a stored format.
type state struct {
	Seed      int32     `json:"seed"`
	Date      time.Time `json:"date"`
	Time      float64   `json:"time"`
	AISupport AISupport `json:"ai_support,omitempty"`
	LastSound int       `json:"last_sound,omitempty"`
	Sounds    []Sound   `json:"sounds,omitempty"`
	Events    []Event   `json:"events,omitempty"`
}

func (s state) clone() state {
	s.Sounds, s.Events = append([]Sound(nil), s.Sounds...), append([]Event(nil), s.Events...)
	return s
}

// A Snapshot is the whole state of a plug-in, to be stored as JSON. Equal states give equal bytes.
// The version of the machine's snapshot is the version of the whole.
type Snapshot struct {
	Machine interp.Snapshot `json:"machine"`
	state
}

// Snapshot returns the state of the plug-in, and shares nothing that will change.
func (p *Plugin) Snapshot() Snapshot { return Snapshot{p.m.Snapshot(), p.state.clone()} }

// Resume returns a plug-in in the state of a snapshot, without running any of its code. Of the config
// it needs only the Disk. The errors are those of interp.Machine.Restore.
func Resume(config Config, s Snapshot) (*Plugin, error) {
	p := newPlugin(config)
	err := p.restore(s)
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Plugin) restore(s Snapshot) error {
	err := p.m.Restore(s.Machine)
	if err != nil {
		return err
	}
	p.state, p.m.Seed = s.state.clone(), s.Seed
	for i, e := range p.state.Events {
		p.state.Events[i].Text = clean(e.Text)
	}
	sound := len(s.Sounds) <= MaxSounds && len(s.Events) <= MaxEvents
	p.run(func() { sound = sound && p.hasRoots() })
	if !sound || p.err != nil && s.Machine.Fault == nil {
		return interp.ErrDamagedSnapshot
	}
	return nil
}

// hasRoots reports whether the machine holds the objects that this package relies on.
func (p *Plugin) hasRoots() bool {
	is := func(v interp.Value, class string) bool {
		return v.Kind == interp.Plain && v.R != nil && v.R.Type.Is(p.m.Type(class))
	}
	root := p.m.Root
	return is(root(rootPlugin), "IRuntime") && is(root(rootStations), "List`1<Station>") && is(root(rootSounds), "SoundHandle[]") &&
		len(p.handles().Fields) == len(p.state.Sounds) &&
		!slices.ContainsFunc(p.handles().Fields, func(v interp.Value) bool { return !is(v, "SoundHandle") })
}

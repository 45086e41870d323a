package sim

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"footplate/route"
	"footplate/train"
)

// A Replay plays a recording.
type Replay struct {
	_ [0]func()

	// World is where it is played. Step the replay, not the world, and give it no controls.
	World *World
	// Drifts counts the times that the run had strayed from the recording and was put back, as
	// happens after a correction to the physics.
	Drifts int

	saved        *Saved
	next         int // into the file's entries
	controlsOnly bool
	err          error
}

// Replay starts to play a recording. With Force, one that is cut short plays as far as it goes,
// and one whose content has changed gives its controls to a fresh run.
func (s *Saved) Replay(r *route.Route, spec *train.Spec) (*Replay, error) {
	if !s.Recording {
		return nil, errors.New("it is a save, with no controls to replay; resume it instead")
	}
	for _, e := range s.file.Entries {
		if _, err := ParseControl(e.Control); e.Control != "" && err != nil {
			return nil, fmt.Errorf("%w: %v", ErrDamaged, err)
		}
	}
	w, changed, err := s.open(r, spec)
	if err = s.refuse(err, changed); err != nil {
		return nil, err
	}
	var first worldState
	state := s.file.Entries[0].State
	if changed != nil && json.Unmarshal(state, &first) == nil && first.Ticks == 0 {
		err = w.begin()
	} else {
		err = s.load(w, state, changed)
	}
	if err != nil {
		return nil, err
	}
	p := &Replay{World: w, saved: s, next: 1, controlsOnly: changed != nil}
	p.catchUp()
	return p, nil
}

// Step plays one tick, or reports false if the recording is over.
func (p *Replay) Step() bool {
	if p.next == len(p.saved.file.Entries) {
		return false
	}
	p.World.Step()
	p.catchUp()
	return true
}

// Err returns the damage that ended a replay early, or nil.
func (p *Replay) Err() error { return p.err }

// catchUp deals with the entries for the present step.
func (p *Replay) catchUp() {
	w, entries := p.World, p.saved.file.Entries
	for ; p.next < len(entries) && entries[p.next].Step <= w.steps; p.next++ {
		e := &entries[p.next]
		if e.Control != "" {
			c, _ := ParseControl(e.Control) // checked at the start
			w.Do(c)
		}
		if e.State == nil || p.controlsOnly {
			continue
		}
		if now, err := w.capture(); err == nil && !bytes.Equal(now, e.State) {
			if entries[p.next-1].Control != (Control{Order: Rewind}).String() {
				p.Drifts++
			}
			if p.err = p.saved.load(w, e.State, nil); p.err != nil {
				p.err, p.next = errors.Join(p.err, w.restore(now)), len(entries)
				return
			}
		}
	}
}

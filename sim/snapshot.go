package sim

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"footplate/train"
)

// RewindTime is how far back [Rewind] goes.
const RewindTime = 30 * time.Second

const (
	ticksPerMoment = 10 * ticksPerSecond
	momentsKept    = 31 // five minutes, for rewinding again and again
)

// A snapshot is all of a world that changes. The JSON names are a stored format.
type snapshot struct {
	worldState
	Services []savedService `json:"trains"`
}

type savedService struct {
	serviceState
	Rails []int           `json:"rails,omitempty"` // of the nose, then of each axle
	Train json.RawMessage `json:"train,omitempty"`
}

// capture returns the world's state. Equal states give equal bytes. It fails only if some
// quantity is no longer a number.
func (w *World) capture() (json.RawMessage, error) {
	saved := snapshot{worldState: w.s}
	for _, s := range w.services {
		entry := savedService{serviceState: s.serviceState}
		if s.running() {
			var err error
			if entry.Train, err = s.train.MarshalJSON(); err != nil {
				return nil, err
			}
			entry.Rails = append(entry.Rails, s.nose.Rail())
			for i := range s.axles {
				entry.Rails = append(entry.Rails, s.axles[i].Rail())
			}
		}
		saved.Services = append(saved.Services, entry)
	}
	return json.Marshal(saved)
}

// Hash returns a fingerprint of the world's state: two runs that have the same one go on alike.
// It may differ between versions of the program, and between kinds of processor.
func (w *World) Hash() string {
	state, err := w.capture()
	if err != nil {
		return ""
	}
	return fingerprint(state)
}

func fingerprint(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

var errOtherWorld = errors.New("its trains, stations or signals are not those of this route")

// restore returns the world to a captured state. After an error it must not be used until
// a restore succeeds.
func (w *World) restore(state json.RawMessage) error {
	var saved snapshot
	if err := json.Unmarshal(state, &saved); err != nil {
		return err
	}
	if len(saved.Services) != len(w.services) || len(saved.Thrown) != len(w.route.Switches) ||
		len(saved.Appeared) != len(w.scripted) || saved.Ticks < 0 {
		return errOtherWorld
	}
	w.s = saved.worldState
	for i, s := range w.services {
		if err := w.restoreService(s, &saved.Services[i]); err != nil {
			return err
		}
	}
	w.leaps++
	w.cues = w.cues[:0]
	w.bulletin.clear()
	w.setSignals()
	w.bulletin.update(w)
	return nil
}

func (w *World) restoreService(s *service, saved *savedService) error {
	s.serviceState = saved.serviceState
	isCall := func(i int) bool { return i >= 0 && i < len(s.calls) }
	switch {
	case s.Presence == gone && !s.player:
		return nil
	case s.Presence == waiting && !s.player && isCall(s.Call):
		return nil
	case !s.running() || len(saved.Rails) != 1+len(s.axles) || s.Section < 0 || s.Section >= len(w.route.Sections),
		!isCall(s.Call) && (s.Call != len(s.calls) || s.Stage != approaching) || s.Missed && !isCall(s.Call-1),
		slices.ContainsFunc(s.Declined, func(i int) bool { return !isCall(i) }):
		return errOtherWorld
	}
	if err := s.train.UnmarshalJSON(saved.Train); err != nil {
		return fmt.Errorf("%s: %w", s.spec.Name, err)
	}
	s.nose = w.route.Follow(saved.Rails[0], w.way*s.train.Front())
	for i := range s.axles {
		s.axles[i] = w.route.Follow(saved.Rails[1+i], w.way*s.axleAt(i))
	}
	w.feelTrack(s)
	return nil
}

// A moment is a recent state, with the controls given between it and the next.
type moment struct {
	ticks    int64
	state    json.RawMessage
	controls []timedControl
}

type timedControl struct {
	ticks int64
	Control
}

// remember keeps a moment every ten seconds.
func (w *World) remember() {
	if w.s.Ticks%ticksPerMoment == 0 {
		w.keepMoment()
	}
}

func (w *World) keepMoment() {
	if state, err := w.capture(); err == nil {
		w.history = slices.Delete(w.history, 0, max(len(w.history)+1-momentsKept, 0))
		w.history = append(w.history, moment{ticks: w.s.Ticks, state: state})
	}
}

func (w *World) rememberControl(c Control) {
	if n := len(w.history); n > 0 {
		w.history[n-1].controls = append(w.history[n-1].controls, timedControl{w.s.Ticks, c})
	}
}

// rewind goes back to a moment, and runs on from it to the very tick that is wanted.
func (w *World) rewind() {
	if len(w.history) == 0 {
		return
	}
	from, goal := w.s.Ticks, max(w.s.Ticks-int64(RewindTime/Tick), w.history[0].ticks)
	for w.history[len(w.history)-1].ticks > goal {
		w.history = w.history[:len(w.history)-1]
	}
	m := &w.history[len(w.history)-1]
	if err := w.restore(m.state); err != nil {
		panic(fmt.Sprintf("sim: a world refused its own state: %v", err))
	}
	m.controls = slices.DeleteFunc(m.controls, func(c timedControl) bool { return c.ticks >= goal })
	for controls := m.controls; w.s.Ticks < goal; w.tick() {
		for ; len(controls) > 0 && controls[0].ticks <= w.s.Ticks; controls = controls[1:] {
			w.obey(controls[0].Control)
		}
	}
	// The player's hand is no longer on a button that was held then.
	for _, command := range train.Words() {
		if command.Action = train.Release; command.Control != train.SafetyKey {
			w.rememberControl(Control{Command: command})
			w.obey(Control{Command: command})
		}
	}
	w.cues = w.cues[:0]
	w.tell(Notice, "Went back %.0f s", float64(from-goal)*dt)
}

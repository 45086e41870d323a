package sim

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// A snapshot is all of a world that changes. The JSON names are a stored format. It is read into
// zero values, so a field that is added later must have one that means the behaviour before it.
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

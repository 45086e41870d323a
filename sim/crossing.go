package sim

import (
	"slices"

	"footplate/route"
	"footplate/sim/message"
	"footplate/train/controls"
	"footplate/train/safety"
)

// A OneTimeEvent is an event that only the first train to cross it sets off. The JSON names are a stored format.
type OneTimeEvent struct {
	Kind  EventKind `json:"kind"`
	Index int       `json:"index"` // into the route's list for the kind
}

// EventKind says which list of the route an event is in.
type EventKind string

const (
	DestinationEvent EventKind = "destination"
	HornEvent        EventKind = "horn"
)

// useOnce reports whether an event is yet to be used up, and uses it up.
func (w *World) useOnce(o OneTimeEvent) bool {
	if slices.Contains(w.State.Spent, o) {
		return false
	}
	w.State.Spent = append(w.State.Spent, o)
	return true
}

// cross deals with one thing that a train's front has crossed.
func (w *World) cross(s *Service, e route.Event) {
	r, backward := w.route, e.Backward != (s.Way < 0)
	switch {
	case e.Kind == route.CrossedDestination:
		d := r.Destinations[e.Index]
		if value := destinationFor(s, d, e.Backward); value >= 0 && (!d.Once || w.useOnce(OneTimeEvent{DestinationEvent, e.Index})) {
			s.Destination = value
		}
	case e.Kind == route.RanThroughSwitch:
		s.Train.Derail(0)
		if s.IsPlayer {
			w.scorer.add(LogAccident, accidentPoints, message.Message{ID: message.RanThroughSwitch})
		}
	case backward || s.TurnedBack || !s.HasDriver():
	case e.Kind == route.CrossedRequest:
		w.Stations.decideRequest(s, s.CallOf(e.Index))
	case e.Kind == route.CrossedAnnouncement && s.IsPlayer:
		w.addSound(SoundEvent{Kind: AnnouncementSound, Service: s, Index: e.Index})
	case e.Kind == route.CrossedHornPoint && s.Computer:
		if h := r.HornPoints[e.Index]; !h.Once || w.useOnce(OneTimeEvent{HornEvent, e.Index}) {
			s.Train.Apply(controls.Command{Control: controls.Horn, Value: h.Horn + 1})
		}
	}
}

// destinationFor returns what a destination point sets on a train that passes, or -1. backward
// is towards lower track positions.
func destinationFor(s *Service, d route.Destination, backward bool) int {
	switch {
	case s.IsPlayer && !d.Player || !s.IsPlayer && !d.Others:
		return -1
	case backward:
		return d.Backward
	}
	return d.Forward
}

// departureBeacon is the type of ATS beacon that stands just beyond a stop.
const departureBeacon = 2

// reaches reports whether a train's safety system is told of a beacon that it passes.
func (sg *Signals) reaches(s *Service, b *route.Beacon) bool {
	switch {
	case !s.IsPlayer:
		return false
	case b.Type == departureBeacon && b.Data <= 0 && s.Train.SafetyName() == "ats":
		// One that is short of this train's stop guards the stop of a shorter train.
		return !slices.ContainsFunc(s.Calls, func(c Call) bool { return c.From <= b.At && b.At < c.Stop.At })
	}
	return true
}

// passBeacons tells a train's safety system of the beacons that its front has just passed.
func (sg *Signals) passBeacons(s *Service) {
	front := s.Train.Front()
	for ; s.beaconsPassed < len(s.Beacons) && s.Beacons[s.beaconsPassed].At <= front; s.beaconsPassed++ {
		if b := &s.Beacons[s.beaconsPassed]; sg.reaches(s, b) {
			s.Train.PassBeacon(sg.BeaconFor(s, b))
		}
	}
	for s.beaconsPassed > 0 && s.Beacons[s.beaconsPassed-1].At > front {
		s.beaconsPassed--
	}
}

// BeaconFor returns what one of the beacons of its direction would tell a train now.
func (sg *Signals) BeaconFor(s *Service, b *route.Beacon) safety.Beacon {
	section := b.Section
	if section == route.NextRed || b.StopsAtRed {
		if section == route.NextRed {
			section = len(s.Sections)
		}
		for i := max(s.Section, s.Box.Find(b.At, s.Section)) + 1; i < section; i++ {
			if s.Box.Aspect(i) == 0 {
				section = i
			}
		}
	}
	return safety.Beacon{Type: b.Type, Data: b.Data, Signal: sg.SeenBy(s, section)}
}

// ReplayBeacons tells the safety system of a train just placed what it would have learnt on the
// way there: the beacons before the first stop, which routes use to set a system up, and the
// later ones that describe the line and its weather. No signal is at danger for these. A train that
// has turned back learns only of the line.
func (sg *Signals) ReplayBeacons(s *Service) {
	setUp := s.Train.Front()
	if i := slices.IndexFunc(s.Calls, func(c Call) bool { return c.Booked }); i >= 0 {
		setUp = s.Calls[i].Stop.At
	}
	if !sg.route.BeaconsUnderStart {
		setUp -= s.Spec.Length
	}
	clear := sg.SeenBy(s, len(s.Sections))
	for _, b := range s.Beacons[:s.beaconsPassed] {
		beacon := safety.Beacon{Type: b.Type, Data: b.Data, Signal: clear}
		if b.Type < 0 || !s.TurnedBack && (b.Type == route.RainBeacon || b.At <= setUp) {
			s.Train.PassBeacon(beacon)
		}
	}
}

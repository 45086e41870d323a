package save

import (
	"math"

	"footplate/route"
	"footplate/sim"
	"footplate/sim/message"
)

// firmBraking is the m/s² that a driver can be asked for, at a stop that was already known.
const firmBraking = 1.0

// grantGrace stops judging the player for as far as it takes to stop, if a limit, signal or speed
// trap that may have changed is too near to be obeyed.
func (ad *adapter) grantGrace() {
	s, c := ad.Player, ad.change
	speed, room := math.Abs(s.Train.Speed()), s.StoppingRoom()
	tooNear := func(metres, allowed float64) bool {
		return speed > allowed+sim.OverspeedGrace && metres < room-allowed*allowed/(2*sim.GentleBraking)
	}
	limits := c.mayTouch(message.LimitsPart, message.TrackPart, message.TrainPart)
	signals := c.mayTouch(message.SignalsPart, message.StationsPart, message.TrafficPart, message.TrackPart, message.TrainPart)
	traps := limits || signals || c.mayTouch(message.BeaconsPart)

	// A fault that was under way against the same limit is the driver's own.
	limit := min(ad.Line.Limit(s), ad.Signals.Limit(s))
	needed := (limits || signals) && speed > limit && (ad.State.Tally.Over == 0 || limit < ad.State.Tally.OverLimit)
	for i := s.Section + 1; signals && i < len(s.Sections); i++ {
		needed = needed || tooNear(s.Sections[i].At-s.Train.Front(), ad.Route().AspectSpeed(s.Box.Aspect(i)))
	}
	ad.Line.WalkAhead(s, room, func(_ route.Event, metres, limit float64) {
		needed = needed || limits && tooNear(metres, limit)
	})
	for _, b := range s.BeaconsAhead(room) {
		needed = needed || traps && tooNear(b.At-s.Train.Front(), s.Train.TripSpeed(ad.Signals.BeaconFor(s, &b)))
	}
	// The computer brakes hard for a stop that has come nearer.
	if next := s.NextStop(); next >= 0 && c.known && c.mayTouch(message.StationsPart, message.TrackPart, message.TrainPart) {
		needed = needed || s.Computer && tooNear(s.Calls[next].Stop.At-s.Train.Front(), 0)
	}
	if needed {
		ad.State.Grace = max(ad.State.Grace, room)
	}
}

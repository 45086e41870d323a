package sim

import (
	"math"

	"footplate/train"
)

// stopAtBuffers stops a train whose front or rear has just run into a buffer stop.
func (w *World) stopAtBuffers(s *service) {
	const reach = 3.0 // metres: more than any train covers in a tick
	for _, b := range w.route.Buffers {
		at, blow := w.way*b.At, 0.0
		switch past, behind := s.train.Front()-at, at-s.train.Rear(); {
		case b.PlayerOnly && !s.player:
		case past > 0 && past < reach && b.Rail == s.nose.Rail():
			blow = s.train.HitBuffer(at, train.FrontEnd)
		case behind > 0 && behind < reach && b.Rail == s.lastAxle().Rail():
			blow = s.train.HitBuffer(at, train.RearEnd)
		}
		if blow > 0 && s.player && w.Ending() != Derailed {
			w.note(LogAccident, accidentPoints, "Hit the buffers at %.1f km/h", blow*kmh)
		}
	}
}

// collide parts the trains that have run into each other. A wreck loses no further points.
func (w *World) collide() {
	for _, s := range w.services {
		ahead := w.trainAhead(s)
		if ahead == nil || w.carried && (s.player || ahead.player) {
			continue
		}
		if blow := train.Collide(s.train, ahead.train); blow > 0 && (s.player || ahead.player) && w.Ending() != Derailed {
			w.note(LogAccident, accidentPoints, "Collided with another train at %.1f km/h", blow*kmh)
		}
	}
}

// trainAhead returns the nearest train in front of a running one on its rail, or nil. Where
// there are switches, a train that is still far off may be on any rail.
func (w *World) trainAhead(s *service) *service {
	const beside = 100.0 // metres within which a train on another rail is out of the way
	var nearest *service
	for _, other := range w.services {
		if other == s || !other.running() || !s.running() || other.train.Front() <= s.train.Front() {
			continue
		}
		apart := other.lastAxle().Rail() != s.nose.Rail() && other.train.Rear()-s.train.Front() < beside
		if !apart && (nearest == nil || other.train.Rear() < nearest.train.Rear()) {
			nearest = other
		}
	}
	return nearest
}

// gapAhead returns the metres to the rear of the train ahead, or +Inf.
func (w *World) gapAhead(s *service) float64 {
	const touching = 1e-3 // for 0 tells a train that there is none
	if ahead := w.trainAhead(s); ahead != nil {
		return max(ahead.train.Rear()-s.train.Front(), touching)
	}
	return math.Inf(1)
}

// checkTrackEnd derails the player's train once it is a segment beyond the end of its rail.
// The allowance is for rails that routes end just short of a switch.
func (w *World) checkTrackEnd(s *service) {
	if s.nose.OnTrack() || !s.player || w.carried {
		return
	}
	for _, by := range [...]float64{-1, 1} {
		if f := w.route.Follow(s.nose.Rail(), s.nose.At()+by*w.route.SegmentLength); f.OnTrack() {
			return
		}
	}
	for car := range s.spec.Cars {
		s.train.Derail(car)
	}
}

package uk

import (
	"cmp"
	"math"

	"footplate/content/units"
	"footplate/train/safety"
)

const (
	demandTime   = 60    // s for which a brake demand holds
	overrideTime = 20    // s in which a train stop may be passed
	sensorTime   = 0.974 // s; a train that reaches the trigger loop sooner after the arming loop is too fast
	usualPair    = 15    // m between such loops, for a driver who cannot see where the second is

	// A route may lay the loops one by one, with their frequencies as their data.
	// Those for the opposite direction are higher by reverseShift.
	armOverspeed, trigger, armStop, reverseShift = 64250, 65250, 66250, 500
)

// A demandCause is what has called for the brake. Saves hold these words.
type demandCause string

const (
	byWarning   demandCause = "aws"
	byOverspeed demandCause = "overspeed"
	byTrainStop demandCause = "train-stop"
)

var causeWords = map[demandCause]string{
	byWarning:   "the AWS warning was not acknowledged",
	byOverspeed: "that is too fast for a TPWS sensor",
	byTrainStop: "a TPWS train stop was passed at danger",
}

// tpws is the Train Protection and Warning System. It also applies the brake for AWS.
type tpws struct {
	Demand       bool             `json:"demand"`
	By           demandCause      `json:"by,omitempty"`
	Acknowledged bool             `json:"acknowledged"`
	Since        float64          `json:"since_s"`
	Override     safety.Countdown `json:"override_s"`

	// By direction:
	Timers    [2]safety.Countdown `json:"timers_s"`
	StopArmed [2]bool             `json:"stop_armed"`
	StopAt    [2]float64          `json:"stop_m"`
}

func energised(b safety.Beacon) bool { return b.Type == beaconFixedOverspeed || b.Signal.Aspect == 0 }

// loop returns a single loop's frequency as for the normal direction, and its direction.
func loop(b safety.Beacon) (frequency, direction int, single bool) {
	switch b.Data {
	case armOverspeed, trigger, armStop:
		return b.Data, 0, true
	case armOverspeed + reverseShift, trigger + reverseShift, armStop + reverseShift:
		return b.Data - reverseShift, 1, true
	}
	return 0, 0, false
}

// ArmsTimer reports whether a beacon is the first of two timed loops. It returns the data of the second.
func ArmsTimer(b safety.Beacon) (triggerData int, arms bool) {
	frequency, way, _ := loop(b)
	return trigger + way*reverseShift, frequency == armOverspeed
}

func (s *System) passLoop(b safety.Beacon) {
	p := &s.TPWS
	frequency, way, single := loop(b)
	switch {
	case !energised(b):
	case frequency == armOverspeed:
		p.Timers[way] = sensorTime
	case frequency == armStop:
		p.StopArmed[way], p.StopAt[way] = true, s.Position
	case b.Type != BeaconStop:
		if single && p.Timers[way].Running() || !single && s.Speed > units.FromKMH(float64(b.Data)) {
			s.demandBrake(byOverspeed)
		}
	case !single || p.StopArmed[way] && math.Abs(s.Position-p.StopAt[way]) <= sameSite:
		p.StopArmed[way] = false
		if p.Override.Running() {
			p.Override = 0
		} else {
			s.demandBrake(byTrainStop)
		}
	}
}

func (s *System) TripSpeed(b safety.Beacon) float64 {
	if s.Isolated {
		return math.Inf(1)
	}
	return TripSpeed(b, s.TPWS.Override.Running())
}

// TripSpeed returns the speed above which any TPWS brakes a train at a beacon, or +Inf. overridden
// says that the train stop override is in force.
func TripSpeed(b safety.Beacon, overridden bool) float64 {
	frequency, _, single := loop(b)
	switch {
	case b.Type < beaconOverspeed || b.Type > beaconFixedOverspeed || !energised(b):
	case b.Type == BeaconStop:
		if !overridden {
			return 0
		}
	case !single:
		return units.FromKMH(float64(max(0, b.Data)))
	case frequency == armOverspeed:
		return cmp.Or(b.ToTrigger, usualPair) / sensorTime
	}
	return math.Inf(1)
}

func (s *System) demandBrake(by demandCause) {
	if p := &s.TPWS; !p.Demand {
		p.Demand, p.By, p.Acknowledged, p.Since = true, by, false, s.Time
	}
}

func (s *System) stepTPWS(in *safety.Inputs, out *safety.Outputs) {
	p := &s.TPWS
	p.Timers[0].Expires(in.Dt)
	p.Timers[1].Expires(in.Dt)
	p.Override.Expires(in.Dt)
	if s.Keys.Pressed(keyOverride) && !p.Demand {
		p.Override = overrideTime
		s.Cues.Add(soundSwitch)
	}
	if !p.Demand {
		return
	}
	out.Handles.Emergency = true
	p.Acknowledged = p.Acknowledged || s.Keys.Pressed(keyAWS)
	p.Demand = !p.Acknowledged || !s.Standing || s.Time-p.Since < demandTime
}

package driver

import "math"

const (
	cruiseMargin = 0.1  // m/s under the limit up to which power is taken
	notchTime    = 0.3  // seconds between one notch and the next, going up
	worthRaising = 3.0  // seconds that a higher notch must be usable for
	worthKeeping = 0.8  // the same for the present notch, or a lower one
	slowLimit    = 14.0 // m/s, below which both are shorter, as each km/h under the limit costs more time
	stallTime    = 4.0  // seconds without moving, after which another notch is tried
	leastPull    = 0.04 // m/s² that a notch must have in hand to start the train
)

// choosePower returns the highest notch that the limit, the rails and the targets allow.
func (d *Driver) choosePower(a *Ability, s *Situation) int {
	const dragging = 0.1 // share of full service
	if a.Air && s.Cylinder > dragging && s.Speed > walking {
		return 0
	}
	highest := d.Power
	if d.Since >= notchTime {
		const stepsToFull = 8 // so that a handle with many notches is not opened slowly
		highest += (a.PowerNotches + stepsToFull - 1) / stepsToFull
	}
	starting := d.startingNotch(a, s)
	if s.Speed < walking {
		highest = max(highest, starting)
	}
	for notch := min(highest, a.PowerNotches); notch > 0; notch-- {
		pull, grips := a.Traction(notch, s.Speed)
		if notch > 1 && !grips {
			continue
		}
		if s.Speed < standstill && notch == starting && d.Stalled > a.Release.Delay+2*a.Release.Lag {
			return notch // the train has somewhere to go, and nothing less will move it
		}
		hold := worthKeeping
		if notch > d.Power {
			hold = worthRaising
		}
		cruising := max(worthKeeping, hold*min(s.Limit/slowLimit, 1))
		if d.underLimit(a, s, pull, cruising) && d.inTime(a, s, order{power: notch, effort: -pull}, hold) {
			return notch
		}
	}
	return 0
}

// startingNotch returns the lowest notch that moves the train from rest.
func (d *Driver) startingNotch(a *Ability, s *Situation) int {
	notch := 1
	for notch < a.PowerNotches && a.pull(notch, 0)+s.Slope < leastPull {
		notch++
	}
	lags := a.Release.Delay + settleLags*a.Release.Lag
	return min(notch+int(max(d.Stalled-lags, 0)/stallTime), a.PowerNotches)
}

// underLimit reports whether a pull can be held for some seconds, and then shut off, without
// reaching the limit.
func (d *Driver) underLimit(a *Ability, s *Situation, pull, hold float64) bool {
	shutOff := a.PowerOff.Delay + a.PowerOff.Lag
	gain := (pull+s.SlopeAhead-rolling)*hold + max(s.SlopeAhead+max(pull, -d.Effort), 0)*shutOff
	if s.SlopeAhead > rolling {
		// Power that the brake must undo in a moment is wasted, and wears an air brake out.
		const coast = 10.0 // seconds
		gain += min((s.SlopeAhead-rolling)*coast, s.Limit/4)
	}
	return s.Speed+max(gain, 0) <= s.Limit-cruiseMargin || s.Speed < s.Limit/3
}

// inTime reports whether every target can still be met with the planned brake after a pull
// has been held for some seconds.
func (d *Driver) inTime(a *Ability, s *Situation, pull order, hold float64) bool {
	for _, t := range s.Targets {
		then := d.countingOn(a, s, d.plannedLevel(a, s, t), t.Slope)
		if d.beyondConcern(a, t, then.effort) {
			continue
		}
		distance, speed := d.aimAt(a, t)
		distance = max(distance, 0)
		wait := hold
		if speed == 0 {
			// Drawing up by a metre takes only a touch of power.
			const touch, roomy = 0.2, 100.0 // share of hold; metres
			wait *= min(touch+math.Sqrt(distance/roomy), 2)
		}
		if d.reach(a, s, plan{pull, wait, then}, t.Slope, speed, distance) > distance {
			return false
		}
	}
	return true
}

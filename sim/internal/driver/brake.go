package driver

import (
	"math"
	"sort"
)

const (
	comfortable = 0.7  // m/s² of planned deceleration from speed
	gentle      = 0.25 // the same from a crawl
	easeRate    = 0.09 // m/s² that the plan gains for each m/s
	brakeShare  = 0.6  // of the brake that a plan may count on; the rest is for surprises
	airShare    = 0.5  // the same for an air brake, which cannot be eased off

	limitMargin  = 0.15 // m/s under a limit at which the brake holds the train
	targetMargin = 0.4  // m/s under a lower limit at which to arrive there
	targetLead   = 5.0  // metres before it
	taperTime    = 0.7  // seconds of running kept in hand, so that a stop ends softly
	taperSpeed   = 2.0  // m/s below which none is kept

	worthReleasing = 2.0 // seconds that a notched brake must be able to stay off
	rechargeLags   = 2.5 // release lags that an air brake must be able to stay off, to refill
)

// topLevel returns the highest brake level that does not make the wheels slide.
func (d *Driver) topLevel(a *Ability, s *Situation) int {
	share := gripShare * d.Caution * s.BrakeGrip / a.Full
	return max(int(min(share, 1)*float64(a.levels())), 1)
}

// plannedLevel returns the level with which the driver means to brake on a slope.
func (d *Driver) plannedLevel(a *Ability, s *Situation, slope float64) int {
	top := d.topLevel(a, s)
	share := brakeShare
	if a.Air {
		share = airShare
	}
	spare := d.effortAt(a, top) - slope
	net := min(comfortable, gentle+easeRate*s.Speed, share*spare)
	level := d.levelNear(a, slope+max(net, 0), top)
	if level == top && top > 1 && d.effortAt(a, top-1)-slope > net/2 {
		level-- // keep a notch in hand
	}
	for level < top && d.effortAt(a, level)-slope < net/2 {
		level++
	}
	return level
}

// chooseBrake returns the highest level that the limit or any target calls for.
func (d *Driver) chooseBrake(a *Ability, s *Situation) int {
	level, aim, aiming := d.levelForLimit(a, s), 0.0, false
	for _, t := range s.Targets {
		if n := d.levelForTarget(a, s, t); n > level {
			level, aim, aiming = n, t.At, true
		}
	}
	d.Aim, d.Aiming = aim, aiming
	const runaway = -0.5 // m/s
	if s.Speed < runaway {
		return d.holdingLevel(a, s)
	}
	if a.Air && level > 0 {
		return max(level, d.Level)
	}
	return level
}

// pause returns how long the brake must be able to stay off for that to be chosen.
func (d *Driver) pause(a *Ability) float64 {
	switch {
	case d.Level == 0 || d.Speed < standstill:
		return Period
	case a.Air:
		return rechargeLags * (a.Release.Delay + a.Release.Lag)
	}
	return min(worthReleasing, d.Speed)
}

// levelForLimit holds the train under the limit in force, which matters most downhill.
func (d *Driver) levelForLimit(a *Ability, s *Situation) int {
	ceiling, slope := s.Limit-limitMargin, s.SlopeAhead
	const farBelow = 15.0 // m/s
	if s.Speed < ceiling-farBelow || s.Speed < standstill {
		return 0
	}
	top := d.topLevel(a, s)
	if over := s.Speed - ceiling; over > 0 {
		const catchUp = 2.0 // seconds
		want := d.levelNear(a, slope+min(over/catchUp+rolling, comfortable), top)
		if over < limitMargin && slope <= 0 && d.Level == 0 {
			return 0 // coasting will do
		}
		return max(want, d.balancingLevel(a, slope, top))
	}
	holds := func(p plan) bool { return d.forecast(a, p, slope, ceiling).peak <= ceiling }
	balancing := d.balancingLevel(a, slope, top)
	const bite = 0.1 // m/s² beyond the gradient's pull
	firm := d.effortAt(a, max(d.levelNear(a, slope+bite, top), balancing))
	if holds(plan{rolling, 2 * d.pause(a), firm}) || a.Air && d.Level > 0 && holds(plan{rolling, d.pause(a), firm}) {
		return 0
	}
	level := balancing + sort.Search(top-balancing, func(i int) bool { return holds(now(d.effortAt(a, balancing+i))) })
	if d.Level > level && d.Since < worthReleasing {
		return d.Level
	}
	return level
}

// balancingLevel returns the lowest level that overcomes a slope.
func (d *Driver) balancingLevel(a *Ability, slope float64, top int) int {
	level := d.levelNear(a, slope, top)
	if level < top && d.effortAt(a, level) <= slope {
		level++
	}
	return level
}

// aimAt returns the distance and the speed that the driver really aims for, with margins.
func (d *Driver) aimAt(a *Ability, t Target) (distance, speed float64) {
	switch {
	case t.Speed > 0:
		return t.Distance - targetLead, max(t.Speed-targetMargin, t.Speed/2)
	case a.Air:
		return t.Distance, 0
	}
	return t.Distance - taperTime*max(d.Speed-taperSpeed, 0), 0
}

// beyondConcern reports cheaply that a target is too far off to need a forecast.
func (d *Driver) beyondConcern(a *Ability, t Target, effort float64) bool {
	const spurt, spare = 5.0, 20.0 // m/s that the train might yet gain; seconds of running
	v := d.Speed + spurt
	net := effort - t.Slope
	lags := a.Apply.Delay + a.Apply.Lag + a.Release.Delay + a.Release.Lag
	return v < t.Speed || net > 0 && t.Distance > (v*v-t.Speed*t.Speed)/(2*net)+v*(spare+rechargeLags*lags)
}

// levelForTarget returns the brake level that a target calls for now.
func (d *Driver) levelForTarget(a *Ability, s *Situation, t Target) int {
	planned := d.plannedLevel(a, s, t.Slope)
	if d.beyondConcern(a, t, d.effortAt(a, planned)) || s.Speed < standstill {
		return 0
	}
	distance, speed := d.aimAt(a, t)
	distance = max(distance, 0)
	overrun := func(p plan) float64 { return d.forecast(a, p, t.Slope, speed).reach - distance }

	// Once braking, the driver lets go only if a much lighter brake would do later.
	const sameTarget = 10.0 // metres
	if d.Aiming && math.Abs(t.At-d.Aim) < sameTarget {
		planned = max(d.levelNear(a, (d.effortAt(a, planned)+max(t.Slope, 0))/2, planned), d.balancingLevel(a, t.Slope, planned))
	}
	if overrun(plan{rolling, d.pause(a), d.effortAt(a, planned)}) <= 0 {
		return 0
	}

	// A notch is kept while it ends within a band that narrows as the target nears. An air
	// brake stays on the light side, since it can be added to but not eased.
	long, short := 0.08+0.01*distance, 0.2+0.06*distance
	if a.Air {
		long = 0.1 + 0.04*distance
	}
	if d.Level > 0 {
		switch over := overrun(now(d.effortAt(a, d.Level))); {
		case over < -short:
			long = 0
		case over <= long:
			return d.Level
		}
	}
	top := d.topLevel(a, s)
	if t.Speed > 0 && s.Speed < t.Speed+targetMargin {
		top = min(top, max(planned, d.Level)) // nearly there: not worth a jolt
	}
	return 1 + sort.Search(top-1, func(i int) bool { return overrun(now(d.effortAt(a, i+1))) <= long })
}

package driver

import (
	"math"
	"sort"
)

const (
	comfortable   = 0.7           // m/s² of planned deceleration from speed
	gentle        = 0.45          // the same from a crawl, with a brake that has no delay
	easeRate      = 0.09          // m/s² that the plan gains for each m/s
	brakeShare    = 0.6           // of the brake that a plan may count on; the rest is for surprises
	topShare      = 0.8           // the same where the notches are too coarse for that
	lighterShare  = 0.8           // of the planned brake, that must be enough later for it to be let off now
	firstTouch    = 0.2           // share of the distance by which an air brake's first application falls short
	leastAirLevel = airLevels / 4 // that is sure to move a triple valve
	airShare      = 0.5           // the same for an air brake, which cannot be eased off

	limitMargin  = 0.05 // m/s under a limit at which the brake holds the train
	targetMargin = 0.25 // m/s under a lower limit at which to arrive there
	sameTarget   = 10.0 // metres that a target may move and still be the one aimed at
	targetLead   = 5.0  // metres before it
	taperTime    = 0.2  // seconds of running kept in hand, so that a stop ends softly
	taperDelay   = 0.5  // share of the brake's delay that is added to that
	taperSpeed   = 2.0  // m/s below which none is kept

	holdingBand    = 0.7  // m/s by which the speed may swing downhill
	longestRest    = 20.0 // seconds that the brake need stay off there
	worthReleasing = 2.0  // seconds that a notched brake must be able to stay off
	rechargeLags   = 2.5  // release lags that an air brake must be able to stay off, to refill
)

// topLevel returns the highest brake level that does not make the wheels slide.
func (d *Driver) topLevel(a *Ability, s *Situation) int {
	share := gripShare * d.Caution * s.BrakeGrip / a.Full
	return max(int(min(share, 1)*float64(a.levels())), 1)
}

// leastLevel returns the lowest level to brake for a target with. A stop on a climb needs enough
// to hold the train, already in the cylinders when it comes to rest.
func (d *Driver) leastLevel(a *Ability, s *Situation, t Target) int {
	if t.Speed > 0 {
		return 1
	}
	return d.balancingLevel(a, -t.Slope, d.topLevel(a, s))
}

// plannedLevel returns the level with which the driver means to brake for a target.
func (d *Driver) plannedLevel(a *Ability, s *Situation, t Target) int {
	top, slope := d.topLevel(a, s), t.Slope
	share := brakeShare
	if a.Air {
		share = airShare
	}
	spare := d.effortAt(a, top) - slope
	net := min(comfortable, gentle/(1+a.Apply.Delay)+easeRate*s.Speed, share*spare)
	level := d.levelNear(a, slope+max(net, 0), top)
	if a.Air {
		level = max(level, min(leastAirLevel, top))
	}
	if level == top && top > 1 && d.effortAt(a, top-1)-slope > net/2 {
		level-- // keep a notch in hand
	}
	for level < top && d.effortAt(a, level)-slope < net/2 {
		level++
	}
	return max(level, d.leastLevel(a, s, t))
}

// countingOn returns the order for a level in a plan. The top level is not counted on in full,
// since nothing could be added to it.
func (d *Driver) countingOn(a *Ability, s *Situation, level int, slope float64) order {
	const least = 0.002 // m/s²
	spare := max(topShare*(d.effortAt(a, d.topLevel(a, s))-slope), least)
	return order{level: level, effort: min(d.effortAt(a, level), slope+spare)}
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
	if a.Air && s.Slipping && s.Cylinder*a.Full > gripShare*s.BrakeGrip {
		return 0 // locked wheels do nothing, and there is no other way to ease the brake
	}
	// A notch just taken is left to act, so that the handle does not flutter.
	settling := d.Since < min(worthReleasing, s.Speed/2) && d.Level <= d.topLevel(a, s)
	if a.Air && level > 0 || settling && s.Speed > taperSpeed {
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
	firm := d.braking(a, max(d.levelNear(a, slope+bite, top), balancing))
	pause := d.pause(a)
	if d.Level > 0 && !a.Air && slope > rolling {
		pause = min(holdingBand/slope, longestRest)
	}
	if holds(plan{coasting(), pause, firm}) {
		return 0
	}
	return balancing + sort.Search(top-balancing, func(i int) bool { return holds(now(d.braking(a, balancing+i))) })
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
	return t.Distance - (taperTime+taperDelay*a.Apply.Delay)*max(d.Speed-taperSpeed, 0), 0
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
	planned := d.plannedLevel(a, s, t)
	if t.Speed > 0 && s.Speed < standstill || d.beyondConcern(a, t, d.countingOn(a, s, planned, t.Slope).effort) {
		return 0
	}
	distance, speed := d.aimAt(a, t)
	distance = max(distance, 0)
	overrun := func(p plan) float64 { return d.reach(a, s, p, t.Slope, speed, distance) - distance }

	// A notch is kept while it ends within a band that narrows as the target nears. An air
	// brake starts on the light side, since it can be added to but not eased.
	least, top, aiming := d.leastLevel(a, s, t), d.topLevel(a, s), d.Aiming && math.Abs(t.At-d.Aim) < sameTarget
	long, short := 0.08+0.04*distance, 0.2+0.06*distance
	if a.Air && d.Level == 0 {
		long += firstTouch * distance
	}
	over := math.Inf(1)
	if d.Level > 0 {
		over = overrun(now(d.braking(a, d.Level)))
	}
	keep := over <= long && over >= -short && d.Level >= least
	if keep && aiming && s.Speed > standstill && t.Speed == 0 {
		return min(d.Level, top)
	}

	// Once braking, the driver lets go only if a lighter brake would do later.
	if aiming && s.Speed > walking {
		lighter := d.levelNear(a, lighterShare*(d.effortAt(a, planned)+max(t.Slope, 0)), planned)
		planned = max(lighter, least, d.balancingLevel(a, t.Slope, planned))
	}
	switch {
	case overrun(plan{coasting(), d.pause(a), d.countingOn(a, s, planned, t.Slope)}) <= 0:
		return 0
	case keep || a.Air && over < 0:
		return min(d.Level, top)
	case over < 0:
		long = 0
	}
	if t.Speed > 0 && s.Speed < t.Speed+targetMargin {
		top = min(top, max(planned, d.Level)) // nearly there: not worth a jolt
	}
	return least + sort.Search(top-least, func(i int) bool { return overrun(now(d.braking(a, least+i))) <= long })
}

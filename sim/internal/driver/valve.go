package driver

import "math"

// The positions of an automatic air brake's handle.
const (
	Release = iota
	Lap
	Service
)

const (
	airLevels   = 50    // steps in which the driver thinks of an air brake
	settledRise = 0.001 // share of full service that a settled cylinder may gain in a period
	settleTime  = 0.4   // seconds for a reduction to run down the pipe
	refillTime  = 1.0   // seconds in which a release lifts the pipe clear of the reservoirs
	saturated   = 0.97  // share of full service above which the cylinders count as full
)

// A Valve works an automatic air brake: each application is a timed spell at Service, then
// Lap, and the brake comes off only all at once.
type Valve struct {
	Spell    float64 `json:"spell_s"`    // seconds still to spend at Service
	Wait     float64 `json:"wait_s"`     // seconds until the last spell can be judged
	Cylinder float64 `json:"cylinder"`   // at the last decision
	Released float64 `json:"released_s"` // seconds for which the handle has been at Release, up to refillTime
	Spent    float64 `json:"spent_s"`    // seconds at Service since the last release
}

// seek is called at each decision. It moves the brake from one level towards another, and
// returns the level that it is then known or expected to reach.
func (v *Valve) seek(a *Ability, from, to int, cylinder float64) int {
	rise := cylinder - v.Cylinder
	v.Cylinder, v.Wait = cylinder, max(v.Wait-Period, 0)
	if to == from && to > 0 && v.Wait == 0 && rise < settledRise {
		// What the gauge shows now is all that will come: less than was meant, if the
		// reservoirs were low.
		return min(max(int(math.Round(cylinder*airLevels)), 1), airLevels)
	}
	return v.move(a, from, to)
}

// move starts the spell at Service that should take the brake from one level to another.
func (v *Valve) move(a *Ability, from, to int) int {
	if to == 0 {
		v.Spell, v.Wait, v.Spent = 0, 0, 0
		return 0
	}
	if to <= from {
		return from
	}
	spell := float64(to-from) / airLevels / a.SpellGain
	if from == 0 {
		// A brake that was only just released has air left in its cylinders, and little
		// of the pipe's rise to undo.
		spell = max(spell-v.Cylinder/a.SpellGain, 0) + a.DeadSpell*min(v.Released/refillTime, 1)
	}
	// More would empty the pipe for nothing, and it would take longer to refill.
	const longest = 5
	if v.Cylinder < saturated && v.Spent < longest*(a.DeadSpell+1/a.SpellGain) || from == 0 {
		v.Spell += spell
		v.Spent += spell
	}
	v.Wait, v.Released = v.Spell+a.Apply.Delay+settleTime, 0
	return to
}

// position returns where the handle stands for the next dt seconds.
func (v *Valve) position(level int, dt float64) int {
	switch {
	case level == 0:
		v.Released = min(v.Released+dt, refillTime)
		return Release
	case v.Spell >= dt/2:
		v.Spell -= dt
		return Service
	}
	v.Spell = 0
	return Lap
}

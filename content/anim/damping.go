package anim

import "math"

// Damping makes a motion trail its formula as a needle on a spring does.
type Damping struct {
	Frequency float64 // of the undamped spring, in rad/s; 0 holds the part still
	Ratio     float64 // under 1 overshoots, 1 is critical, over 1 creeps
}

// step returns a spring's distance from its target, and its speed, dt seconds
// later. It is the exact solution, so the frame rate changes nothing.
func (d *Damping) step(gap, speed, dt float64) (newGap, newSpeed float64) {
	decay := d.Frequency * d.Ratio
	ring := d.Frequency * math.Sqrt(math.Abs(1-d.Ratio*d.Ratio))
	// even and odd are the responses to a unit gap and a unit speed.
	var even, odd float64
	switch {
	case ring == 0:
		even = math.Exp(-decay * dt)
		odd = even * dt
	case d.Ratio < 1:
		fade := math.Exp(-decay * dt)
		sin, cos := math.Sincos(ring * dt)
		even, odd = fade*cos, fade*sin/ring
	default:
		slow, fast := math.Exp((ring-decay)*dt), math.Exp((-ring-decay)*dt)
		even, odd = (slow+fast)/2, (slow-fast)/(2*ring)
	}
	newGap = gap*even + (speed+decay*gap)*odd
	newSpeed = speed*even - (decay*speed+d.Frequency*d.Frequency*gap)*odd
	// A spring at rest must give the very same matrix each frame, and one with
	// absurd constants must not poison it. The test is false for a non-number.
	const still = 1e-6
	size := math.Abs(newGap) + math.Abs(newSpeed)
	if size > still && !math.IsInf(size, 0) {
		return newGap, newSpeed
	}
	return 0, 0
}

package ride

import "math"

// faults are the track's errors at one place, each from -1 to 1.
type faults struct{ twist, line, top float64 }

// faultsAt depends on position alone, so every car of every train meets the
// same bump at the same place, and no state is needed.
func faultsAt(position float64) faults {
	const spacing = 14 // m between independent faults
	cell := math.Floor(position / spacing)
	t := position/spacing - cell
	t = t * t * (3 - 2*t)
	a, b := scramble(int64(cell)), scramble(int64(cell)+1)
	blend := func(shift uint) float64 {
		from, to := float64(int16(a>>shift)), float64(int16(b>>shift))
		return (from + (to-from)*t) / -math.MinInt16
	}
	return faults{blend(16), blend(32), blend(48)}
}

// scramble is a multiplicative hash whose high bits look random.
func scramble(n int64) uint64 {
	x := uint64(n) * 0x9e3779b97f4a7c15
	return (x ^ x>>29) * 0xbf58476d1ce4e5b9
}

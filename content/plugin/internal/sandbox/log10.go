package sandbox

import "math"

// Log10 is exact at powers of ten, where plug-ins use it to count digits.
func Log10(x float64) float64 {
	log := math.Log10(x)
	if math.Abs(log) < 300 && math.Pow10(int(math.Round(log))) == x {
		return math.Round(log)
	}
	return log
}

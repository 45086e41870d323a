// Package units converts between SI, which the engine uses, and the units of files and screens.
package units

import "fmt"

// Speeds, in m/s. Multiply by one to get m/s: 25 * KMH is 25 km/h.
const (
	KMH = 1 / 3.6
	MPH = Mile / 3600
)

// Mile is a mile in metres.
const Mile = 1609.344

// Gravity is standard gravity, in m/s².
const Gravity = 9.80665

// ToKMH converts m/s to km/h.
func ToKMH(speed float64) float64 { return speed * (1 / KMH) }

// FromKMH converts km/h to m/s. It rounds once, where multiplying by KMH rounds twice.
func FromKMH(speed float64) float64 { return speed / (1 / KMH) }

// Clock writes seconds since midnight as hh:mm:ss, or nothing for a negative time, which is none.
func Clock(seconds float64) string {
	if seconds < 0 {
		return ""
	}
	s := int(seconds)
	return fmt.Sprintf("%02d:%02d:%02d", s/3600%24, s/60%60, s%60)
}

package content

import "math"

// ClockValue answers for the variables that tell the time, now being the seconds
// since midnight, and reports whether v is one of them.
func ClockValue(v Variable, now float64) (float64, bool) {
	switch v {
	case VarTime:
		return now, true
	case VarHour:
		return math.Floor(now / 3600), true
	case VarMinute:
		return math.Mod(math.Floor(now/60), 60), true
	case VarSecond:
		return math.Mod(math.Floor(now), 60), true
	}
	return 0, false
}

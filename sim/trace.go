package sim

import "math"

// TraceColumns names the values of [World.AppendTrace], with their units. Later versions may add
// more at the end.
func TraceColumns() []string {
	return []string{
		"t_s", "distance_m", "speed_ms", "accel_ms2", "bc_kpa", "bp_kpa", "mr_kpa", "er_kpa",
		"at_m", "limit_kmh", "gradient_permille", "reverser", "power", "brake", "emergency", "slipping",
	}
}

// AppendTrace appends a row of a trace of the player's run. A limit of 0 is none.
func (w *World) AppendTrace(dst []float64) []float64 {
	const kilo = 1000
	s := w.Status()
	if math.IsInf(s.Limit, 1) {
		s.Limit = 0
	}
	return append(dst,
		w.Elapsed(), s.Distance, s.Speed, s.Acceleration, s.Car.Cylinder/kilo, s.Car.Pipe/kilo, s.Car.Main/kilo, s.Car.Equalising/kilo,
		s.At, s.Limit*kmh, s.Gradient*kilo, float64(s.Handles.Reverser), float64(s.Handles.Power), float64(s.Handles.Brake),
		truth(s.Handles.Emergency), truth(w.player != nil && w.player.train.Slipping()))
}

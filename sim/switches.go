package sim

import "math"

// SwitchSetting returns the rail that one of the route's switches is set to.
func (w *World) SwitchSetting(i int) int { return w.route.Switches[i].Set(w.s.Thrown[i]) }

// SwitchOccupied reports whether a train stands over one of the route's switches.
func (w *World) SwitchOccupied(i int) bool {
	at := w.way * w.route.Switches[i].At
	for _, s := range w.services {
		if s.running() && at <= s.train.Front() && at >= s.train.Rear() {
			return true
		}
	}
	return false
}

// NextSwitch returns the index of the nearest switch ahead of the player that can be thrown, or 0.
func (w *World) NextSwitch() int {
	next, nearest := 0, math.Inf(1)
	for i, sw := range w.route.Switches {
		if ahead := w.way * (sw.At - w.player.nose.At()); ahead > 0 && ahead < nearest && !sw.Fixed {
			next, nearest = i, ahead
		}
	}
	return next
}

// throwSwitch changes a switch, unless it is fixed or occupied.
func (w *World) throwSwitch(i int) {
	if w.SwitchOccupied(i) {
		w.tell(Warning, "The switch cannot move under a train")
		return
	}
	w.s.Thrown[i] = !w.s.Thrown[i] && !w.route.Switches[i].Fixed
}

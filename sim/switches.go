package sim

// Thrown reports whether the switch with this index in the route's list is away from its initial setting.
func (w *World) Thrown(index int) bool { return w.s.Thrown[index] }

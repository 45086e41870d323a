package train

// Imitate puts t, a spare train of the same Spec, in the state of another, on straight track of
// one gradient with the grip that the other has now. It is for trying out a course of action
// with Rehearse. It does not allocate.
func (t *Train) Imitate(other *Train, gradient float64) {
	t.s.copyFrom(&other.s)
	copy(t.chain.Cars, other.chain.Cars)
	copy(t.track, other.track)
	for i := range t.track {
		t.track[i].Front.Gradient, t.track[i].Rear.Gradient = gradient, gradient
	}
}

// Rehearse is the part of Step that decides where the train goes, with nothing between the
// handles and the equipment. A step of 0.05 s is still accurate enough to stop by.
func (t *Train) Rehearse(dt float64, around *Surroundings) {
	t.s.Time += dt
	t.relayHandles(t.s.Driver)
	t.stepAir(dt)
	t.gatherForces(around, dt)
	t.chain.Solve()
	t.moveCars(dt)
	t.gathering = t.gathering[:0]
}

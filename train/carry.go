package train

// Carry moves the whole train to have its front at a position, and makes its instruments show
// a speed, with no physics. It is for trains that follow a script. It does not allocate.
func (t *Train) Carry(front, speed float64) {
	by := front - t.Front()
	t.shift(by)
	for i := range t.s.Cars {
		car := &t.s.Cars[i]
		car.Speed, car.Wheels, car.Odometer = speed, speed, car.Odometer+by
	}
}

// StepDoors is the part of Step that a carried train still needs.
func (t *Train) StepDoors(dt float64) {
	t.stepDoors(dt)
	t.events, t.gathering = t.gathering, t.events[:0]
}

package train

import "math"

const (
	// regulatorGain is how hard the constant speed device and the hold brake
	// answer a change of speed: m/s² of effort for each m/s.
	regulatorGain = 1.6

	slidingShare   = 0.5  // of their grip that locked wheels keep
	groundFriction = 0.5  // of a derailed car
	parkingGrip    = 100  // m/s² with which a parked train is held
	creepSpeed     = 0.05 // m/s below which braked wheels hold rather than slide
	couplerPlay    = 1e-6 // m within which a coupler is at its stop
)

// gatherForces works out what acts on each car by itself, for the couplers to settle.
func (t *Train) gatherForces(around *Surroundings, dt float64) {
	g, air, live := around.gravity(), around.airDensity(), t.live()
	last := len(t.s.Cars) - 1
	for i := range t.s.Cars {
		car, c, k, link := &t.s.Cars[i], &t.stock.Cars[i], &t.track[i], &t.chain.Cars[i]
		slope := (k.Front.Gradient + k.Rear.Gradient) / 2
		upright := 1 / math.Sqrt(1+slope*slope)
		grip := t.stock.Friction * (k.Front.Adhesion + k.Rear.Adhesion) / 2 * g * upright * t.sand(i, dt)

		// Efforts are those of the empty car, so a load weakens them.
		pull, hold := t.motorForces(i, grip, live, dt)
		if hold += t.frictionBrake(i, grip); car.locked() && !car.Derailed {
			hold = slidingShare * max(0, grip)
		}
		area := c.Sheltered
		if i == 0 && car.Speed >= 0 || i == last && car.Speed <= 0 {
			area = c.Exposed
		}
		friction := hold*c.Mass + g*t.stock.Rolling*link.Mass + air*t.stock.Drag*area*car.Speed*car.Speed/2
		if car.Derailed {
			friction += groundFriction * g * link.Mass
		}
		if t.s.Parked {
			friction += parkingGrip * link.Mass
		}
		link.Momentum = link.Mass*(car.Speed-g*slope*upright*dt) + pull*c.Mass*dt
		link.Friction = friction * dt
		if i < last {
			gap := t.gap(i)
			link.Stretched, link.Bunched = gap >= c.Coupler.Max-couplerPlay, gap <= c.Coupler.Min+couplerPlay
		}
	}
}

// gap returns the distance between car i and the next.
func (t *Train) gap(i int) float64 {
	return t.s.Cars[i].Position - t.s.Cars[i+1].Position - (t.stock.Cars[i].Length+t.stock.Cars[i+1].Length)/2
}

// motorForces returns car i's pull along the track and its electric braking.
// Wheels that are asked for more than grip slip, and give nothing.
func (t *Train) motorForces(i int, grip float64, live bool, dt float64) (pull, hold float64) {
	car, reverser := &t.s.Cars[i], float64(t.s.Acting.Reverser)
	if car.Slipping = false; !t.stock.Cars[i].Motor {
		return 0, 0
	}
	if reverser == 0 || car.Derailed {
		car.Effort = 0
		return 0, 0
	}
	want := -t.electricBrake(i, dt)
	if want == 0 && live {
		if want = t.powerDemand(i, grip, dt); want > 0 && want >= grip {
			car.Slipping, want = true, 0
		}
	}
	car.Effort = t.stock.Jerk.Follow(car.Effort, want, dt)
	switch {
	case car.Effort >= 0:
		return reverser * car.Effort, 0
	case -car.Effort >= grip:
		car.Slipping = math.Abs(car.Speed) > creepSpeed
		return 0, 0
	}
	return 0, -car.Effort
}

// powerDemand returns the effort that the power handle asks of car i.
func (t *Train) powerDemand(i int, grip, dt float64) float64 {
	h, car, c := &t.s.Acting, &t.s.Cars[i], &t.stock.Cars[i]
	reverser, notch := float64(h.Reverser), h.Power
	if h.ConstSpeed && notch == 0 {
		notch = t.spec.PowerNotches
	}
	demand := 0.0
	if notch > 0 && notch <= len(c.Curves) && !h.Emergency && !h.HoldBrake {
		demand = c.Curves[notch-1].At(reverser * car.Wheels)
	}
	if h.ConstSpeed {
		demand = clamp(car.Cruise-regulatorGain*reverser*t.s.Acceleration*dt, 0, demand)
	}
	car.Cruise = demand
	return car.Limiter.Limit(&c.Readhesion, demand, grip, dt)
}

// locked reports whether either brake has stopped the wheels of a car that is still moving.
func (c *carState) locked() bool { return c.Sliding || c.Slipping && c.Effort < 0 }

// frictionBrake returns the deceleration from car i's air brake, unless that locks the wheels.
func (t *Train) frictionBrake(i int, grip float64) float64 {
	car := &t.s.Cars[i]
	demand := t.stock.Brake.Deceleration * t.cylinder(i) / t.stock.Cars[i].Air.ServiceMax
	car.Sliding = car.Derailed || demand > 0 && demand >= grip && math.Abs(car.Speed) > creepSpeed
	if car.Sliding {
		return 0
	}
	return min(demand, max(0, grip))
}

// moveCars gives the cars the speeds that the couplers settled on, and moves them.
func (t *Train) moveCars(dt float64) {
	cars := t.s.Cars
	var shift, moment, mass, gained float64
	for i := range cars {
		car, link := &cars[i], &t.chain.Cars[i]
		gained += link.Mass * (link.Speed - car.Speed)
		car.Acceleration = (link.Speed - car.Speed) / dt
		t.turnWheels(car, link.Speed, dt)
		car.Speed = link.Speed
		car.Odometer += car.Speed * dt
		car.Position += car.Speed*dt + shift
		// A coupler that reached its stop during the step has gone a little past it.
		if i > 0 {
			gap, c := t.gap(i-1), &t.stock.Cars[i-1].Coupler
			if over := gap - clamp(gap, c.Min, c.Max); math.Abs(over) > couplerPlay {
				car.Position += over
				shift += over
			}
		}
		moment += link.Mass * shift
		mass += link.Mass
	}
	for i := 0; moment != 0 && i < len(cars); i++ {
		cars[i].Position -= moment / mass // the correction must not move the train as a whole
	}
	t.s.Acceleration = gained / mass / dt
}

// turnWheels sets what the speedometer shows, as the car takes a new speed.
func (t *Train) turnWheels(car *carState, speed, dt float64) {
	const (
		spinUp, catchUp = 4, 15 // m/s² at the wheel's rim
		fastestSpin     = 30    // m/s above the car's speed
	)
	slip, rate, want := car.Wheels-car.Speed, float64(catchUp), 0.0
	switch {
	case car.locked():
		want = -speed
	case car.Slipping:
		rate, want = spinUp, fastestSpin*float64(t.s.Acting.Reverser)
	}
	car.Wheels = speed + clamp(want, slip-rate*dt, slip+rate*dt)
}

// live reports whether the motors have current. A train with no collectors carries its own power.
func (t *Train) live() bool {
	selfPowered := true
	for i := range t.stock.Cars {
		c, supply := &t.stock.Cars[i], t.track[i].Supply
		if c.Pantograph && t.s.PantographUp && (supply == nil || supply.Overhead.Volts != 0) ||
			c.Shoe && (supply == nil || supply.ThirdRail.Volts != 0 || supply.FourthRail.Volts != 0) {
			return true
		}
		selfPowered = selfPowered && !c.Pantograph && !c.Shoe
	}
	return selfPowered
}

package train

import (
	"math"
	"slices"

	"footplate/content/units"
	"footplate/train/internal/coupling"
	"footplate/train/stock"
)

// motion moves the cars along the track.
type motion struct {
	*common
	motors  *motors
	brakes  *brakes
	sanders *sanders
	bodies  *bodies
	chain   coupling.Chain
}

func (m *motion) step(around *Surroundings, dt float64) {
	m.gatherForces(around, dt)
	m.chain.Solve()
	m.moveCars(dt)
}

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
func (m *motion) gatherForces(around *Surroundings, dt float64) {
	g, air, live := around.gravity(), around.airDensity(), m.motors.engines.haveCurrent()
	last := len(m.s.Cars) - 1
	for i := range m.s.Cars {
		car, c, k, link := &m.s.Cars[i], &m.stock.Cars[i], &m.track[i], &m.chain.Cars[i]
		slope := (k.Front.Gradient + k.Rear.Gradient) / 2
		upright := 1 / math.Sqrt(1+slope*slope)
		grip := c.Design.Friction * (k.Front.Adhesion + k.Rear.Adhesion) / 2 * g * upright * m.sanders.step(i, dt) * m.pressing(i)
		weight := link.Mass - c.Rotating

		// Efforts are those of the empty car, so a load weakens them.
		pull, hold := m.motors.forces(i, grip, live, dt)
		hold += m.brakes.friction(i, grip)
		if car.locked() && !car.Derailed {
			hold = slidingShare * max(0, grip)
		}
		area := c.Sheltered
		if i == 0 && car.Speed >= 0 || i == last && car.Speed <= 0 {
			area = c.Exposed
		}
		friction := hold*c.Mass + g*c.Design.Rolling*link.Mass + air*c.Design.Drag*area*car.Speed*car.Speed/2
		friction += resistance(&c.Resistance, k, math.Abs(car.Speed), air)
		if car.Derailed {
			friction += groundFriction * g * weight
		}
		if m.s.Parked {
			friction += parkingGrip * link.Mass
		}
		link.Momentum = link.Mass*(car.Speed-g*slope*upright*dt*(weight/link.Mass)) + pull*c.Mass*dt
		link.Friction = friction * dt
		if i < last {
			gap := m.gap(i)
			link.Stretched, link.Bunched = gap >= c.Coupler.Max-couplerPlay, gap <= c.Coupler.Min+couplerPlay
		}
	}
}

// pressing returns how many times harder than when empty car i presses on the rails. OpenBVE
// leaves the load out of this, and its trains were tuned so.
func (m *motion) pressing(i int) float64 {
	c := &m.stock.Cars[i]
	return 1 + m.carLoad(i)*c.Payload/c.Mass
}

// resistance returns the newtons that hold a car back at a speed, in air of some density.
func resistance(r *stock.Resistance, under *Track, speed, air float64) float64 {
	if *r == (stock.Resistance{}) {
		return 0
	}
	return r.Constant + (r.Linear+r.Square*speed*air/standardAir)*speed + r.Curve*math.Abs(under.Curvature())
}

// gap returns the distance between car i and the next.
func (m *motion) gap(i int) float64 {
	return m.s.Cars[i].Position - m.s.Cars[i+1].Position - (m.stock.Cars[i].Length+m.stock.Cars[i+1].Length)/2
}

// locked reports whether either brake has stopped the wheels of a car that is still moving.
func (c *carState) locked() bool { return c.Sliding || c.Slipping && c.Effort < 0 }

// moveCars gives the cars the speeds that the couplers settled on, and moves them.
func (m *motion) moveCars(dt float64) {
	cars := m.s.Cars
	var shift, moment, mass, gained float64
	for i := range cars {
		car, link := &cars[i], &m.chain.Cars[i]
		gained += link.Mass * (link.Speed - car.Speed)
		car.Acceleration = (link.Speed - car.Speed) / dt
		m.turnWheels(car, link.Speed, dt)
		car.Speed = link.Speed
		car.Odometer += car.Speed * dt
		car.Position += car.Speed*dt + shift
		// A coupler that reached its stop during the step has gone a little past it.
		if i > 0 {
			gap, c := m.gap(i-1), &m.stock.Cars[i-1].Coupler
			over := gap - clamp(gap, c.Min, c.Max)
			if math.Abs(over) > couplerPlay {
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
	m.s.Acceleration = gained / mass / dt
}

// turnWheels sets what the speedometer shows, as the car takes a new speed.
func (m *motion) turnWheels(car *carState, speed, dt float64) {
	const fastestSpin = 30 // m/s above the car's speed
	slip, rate, want := car.Wheels-car.Speed, float64(catchUp), 0.0
	switch {
	case car.locked():
		want = -speed
	case car.Slipping:
		rate, want = spinUp, fastestSpin*float64(m.s.Acting.Reverser)
	}
	car.Wheels = speed + clamp(want, slip-rate*dt, slip+rate*dt)
}

// Position returns the track position of a car's middle.
func (m *motion) Position(car int) float64 { return m.s.Cars[car].Position }

// Front returns the track position of the train's front.
func (m *motion) Front() float64 { return m.s.Cars[0].Position + m.stock.Cars[0].Length/2 }

// Rear returns the track position of the train's rear.
func (m *motion) Rear() float64 {
	last := len(m.s.Cars) - 1
	return m.s.Cars[last].Position - m.stock.Cars[last].Length/2
}

// Mass returns that of the train and its load, with the inertia of what turns.
func (m *motion) Mass() float64 {
	sum := 0.0
	for i := range m.chain.Cars {
		sum += m.chain.Cars[i].Mass
	}
	return sum
}

// Speed returns the speed of the train's centre of mass, negative when it runs backwards.
func (m *motion) Speed() float64 {
	momentum := 0.0
	for i := range m.s.Cars {
		momentum += m.chain.Cars[i].Mass * m.s.Cars[i].Speed
	}
	return momentum / m.Mass()
}

// Acceleration returns that of the centre of mass in the last Step. Unlike a
// single car's, it is not jolted by the couplers.
func (m *motion) Acceleration() float64 { return m.s.Acceleration }

// Slipping reports whether any car's wheels are spinning or locked.
func (m *motion) Slipping() bool {
	return slices.ContainsFunc(m.s.Cars, func(c carState) bool { return c.Slipping || c.Sliding })
}

// Traction returns the acceleration that a power notch gives the train as now
// loaded, at a speed, before resistance and gradient. grips says whether the
// rails now under it can take that.
func (m *motion) Traction(notch int, speed float64) (acceleration float64, grips bool) {
	force, grips := 0.0, true
	for i := range m.stock.Cars {
		effort := m.motors.effortAt(i, notch, speed)
		if effort > 0 {
			force, grips = force+effort*m.stock.Cars[i].Mass, grips && effort < m.grip(i)*m.pressing(i)
		}
	}
	return force / m.Mass(), grips
}

// BrakingGrip returns the greatest deceleration of the empty train at which no wheel slides,
// on rails of the given adhesion.
func (m *motion) BrakingGrip(adhesion float64) float64 {
	var mass, braked float64
	friction := math.Inf(1)
	for i := range m.stock.Cars {
		c := &m.stock.Cars[i]
		mass += c.Mass
		braked += c.Mass * truth(!c.Piped)
		friction = min(friction, c.Design.Friction)
	}
	return friction * adhesion * units.Gravity * (braked / mass)
}

func (m *motion) grip(car int) float64 {
	k := &m.track[car]
	return m.stock.Cars[car].Design.Friction * ((k.Front.Adhesion + k.Rear.Adhesion) / 2) * units.Gravity
}

// SetLoad fills the cars: 0 is empty, and 1 is their Payload or else a passenger to each square metre.
// A load weakens both power and brakes, unless the train makes up for it.
func (m *motion) SetLoad(ratio float64) {
	m.s.Load = clamp(ratio, 0, fullestLoad)
	for i := range m.s.Cars {
		m.s.Cars[i].KeepsLoad, m.s.Cars[i].Load = false, 0
	}
	m.weigh()
}

const fullestLoad = 10

func (m *motion) carLoad(i int) float64 {
	if m.s.Cars[i].KeepsLoad {
		return m.s.Cars[i].Load
	}
	return m.s.Load
}

// weigh works out the mass of each car with its load.
func (m *motion) weigh() {
	const passengerMass = 70
	for i := range m.stock.Cars {
		c, load := &m.stock.Cars[i], m.carLoad(i)
		m.chain.Cars[i].Mass = c.Mass + c.Rotating + load*c.Payload
		if c.Cargo != stock.NoCargo && c.Payload == 0 {
			m.chain.Cars[i].Mass += passengerMass * math.Round(load*c.Length*c.Width)
		}
	}
}

// Load returns the ratio that SetLoad set.
func (m *motion) Load() float64 { return m.s.Load }

// Carry moves the whole train to have its front at a position, and makes its instruments show
// a speed, with no physics. It is for trains that follow a script. It does not allocate.
func (m *motion) Carry(front, speed float64) {
	by := front - m.Front()
	m.shift(by)
	m.motors.engines.carry(speed)
	for i := range m.s.Cars {
		car := &m.s.Cars[i]
		car.Speed, car.Wheels, car.Odometer = speed, speed, car.Odometer+by
	}
}

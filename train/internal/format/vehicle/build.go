package vehicle

import (
	"math"
	"slices"
	"strconv"

	"footplate/content/diag"
	"footplate/content/units"
	"footplate/train/internal/airbrake"
	"footplate/train/stock"
)

// orElse gives a value its default, if the file left it unstated.
func orElse(value *float64, usual float64) {
	if *value == unstated {
		*value = usual
	}
}

// buildBrake settles the kind of brake, and the pressure of each notch.
func (r *reader) buildBrake(p *parameters) {
	const straightGain, straightOffset, brakeFromAbove = 0.94, 30e3, 5 * units.KMH
	b, perf := &r.train.Brake, &p.performance
	b.Kind = airbrake.ElectricCommand
	switch {
	case p.has("cl"):
		b.Kind = airbrake.Automatic
		p.cab.holdBrake = false
	case p.has("smee"):
		b.Kind = airbrake.StraightAir
		orElse(&perf.Air.Gain, straightGain)
		orElse(&perf.Air.Offset, straightOffset)
	}
	orElse(&perf.Air.Gain, 1)
	orElse(&perf.Air.Offset, 0)
	orElse(&perf.Drive.BrakeFrom, perf.Drive.BrakeUntil+brakeFromAbove)
	perf.Blend.LockOut, perf.Air.Cylinder.Servo = p.has("lockoutvalve"), !p.has("bc")
	perf.Drive.Slip.Fitted, perf.Skid.Fitted = p.has("powerreadhesion"), p.has("brakereadhesion")
	if b.Kind == airbrake.Automatic {
		p.rateAutomaticBrake()
		return
	}
	p.cab.holdBrake = p.cab.holdBrake && p.cab.brake > 1
	perf.Air.Commands = r.commands(p)
	notches := p.cab.brake
	if p.cab.holdBrake { // which has a position of its own here
		perf.Air.Commands = slices.Delete(perf.Air.Commands, 1, 2)
		perf.Blend.FirstNotch--
		notches--
	}
	p.air.ServiceMax = max(1, perf.Air.Pressure(perf.Air.Commands[notches]))
	p.air.EmergencyMax = max(p.air.ServiceMax, perf.Air.Pressure(perf.Air.Commands[notches+1]))
}

// commands returns the pressure of each brake position, as the file numbers them.
func (r *reader) commands(p *parameters) []float64 {
	b, notches := &p.brake, p.cab.brake
	if b.rates == nil {
		first := 0
		if p.cab.holdBrake {
			first = 1
		}
		for n := range notches + 2 {
			b.rates = append(b.rates, min(1, float64(max(0, n-first))/float64(notches-first)))
		}
	} else if len(b.rates) < notches+2 {
		r.ld.Warnf(b.ratesAt, stock.Mismatch, "PressureRates has %d numbers, but release, %d notches and emergency need %d; the last is used for the rest", len(b.rates), notches, notches+2)
	}
	commands := make([]float64, max(len(b.rates), notches+2))
	for n := range commands {
		commands[n] = min(b.full*b.rates[min(n, len(b.rates)-1)], highestPressure)
	}
	return commands
}

// rateAutomaticBrake turns the valves' speeds into the mean rates that the automatic air brake works with.
func (p *parameters) rateAutomaticBrake() {
	e, cylinder := &p.air, &p.performance.Air.Cylinder
	// A valve of speed k takes 2√P/k seconds to level out a difference of P.
	mean := func(speed, pressure float64) float64 { return speed * math.Sqrt(pressure) / 2 }
	e.ServiceMax, e.EmergencyMax = p.brake.full, p.brake.full
	e.FillRate, e.ReleaseRate = 2*mean(cylinder.Apply, e.MainMin), mean(cylinder.Release, e.ServiceMax)
	e.EqualisingCharge = 2 * mean(p.equalising.Apply, e.MainMin)
	e.EqualisingEmergency = mean(p.equalising.Vent, e.PipeNormal)
	e.EqualisingService = min(e.EqualisingService, mean(p.equalising.Release, e.PipeNormal))
}

func (r *reader) buildHandles(p *parameters) {
	const holdsDownhill = 2 // the lowest setting at which the constant speed device brakes
	c, h, d := &p.cab, &r.train.Handles, &r.train.Devices
	if p.has("onelevercab") {
		h.Layout = stock.OneHandle
	}
	h.Power = stock.Handle{Notches: c.power, Up: []float64{c.powerDelay}, Down: []float64{c.powerDelay}, Names: c.powerNames}
	h.Brake = stock.Handle{Notches: c.brake, Up: []float64{c.brakeDelay}, Down: []float64{c.brakeDelay}}
	positions := c.brake + 2
	if r.train.Brake.Kind == airbrake.Automatic {
		positions = 4
	}
	if len(c.brakeNames) >= positions { // a Handle's begin with emergency, and then the hold brake
		names := c.brakeNames[:positions]
		if c.holdBrake {
			names[0], names[1] = names[1], names[0]
		}
		h.Brake.Names = slices.Concat(names[positions-1:], names[:positions-1])
	}
	if len(c.reverserNames) == 3 { // from back to forward
		h.ReverserNames = []string{c.reverserNames[1], c.reverserNames[2], c.reverserNames[0]}
	}
	strongest := slices.Max(c.cruise[:])
	d.HoldBrake, d.ConstSpeed = c.holdBrake, strongest > 0
	p.performance.CruiseBrakes = strongest >= holdsDownhill
	r.buildHolding(p)
}

// buildHolding gives the power handle its notches below off. Files count them with either sign.
func (r *reader) buildHolding(p *parameters) {
	c := &p.cab
	if c.holding != 0 && p.has("onelevercab") {
		r.ld.Warnf(p.sections["onelevercab"], diag.Unsupported, "a single handle goes from off to the brake, so HoldingSpeedNotchCount has no effect; use HoldingSpeedBrake, or [Cab]")
		return
	}
	for notch := 1; notch <= max(c.holding, -c.holding); notch++ {
		name := "H" + strconv.Itoa(notch)
		if notch < len(c.holdingNames) {
			name = c.holdingNames[notch]
		}
		p.performance.Holding = append(p.performance.Holding, name)
	}
}

// usualResistance gives the train the running and curve resistance that BVE documents, where it states none.
func (c *carParameters) usualResistance() {
	motors, trailers := c.motor.count*c.motor.mass, c.trailer.count*c.trailer.mass
	orElse(&c.resistance.Square, (0.275+0.076*(c.motor.count+c.trailer.count-1))/(units.KMH*units.KMH))
	orElse(&c.resistance.Linear, (0.000242*motors+0.0000275*trailers)/units.KMH)
	orElse(&c.resistance.Constant, 0.0162*motors+0.00765*trailers)
	orElse(&c.resistance.Curve, units.Gravity*0.6*(motors+trailers))
}

// buildCars makes the cars. Where a count is a fraction, whole cars share out the same mass and forces.
func (r *reader) buildCars(p *parameters) {
	const leastCount, quickestDoors, width = 0.01, 0.1, 2.8
	c, t := &p.cars, r.train
	if c.motor.count < leastCount {
		r.ld.Warnf(c.countAt, stock.CannotMove, "the train has no motor car, so it is given one; raise MotorcarCount")
		c.motor.count = 1
	}
	c.usualResistance()
	stated := c.motor.count + c.trailer.count
	total := max(1, int(math.Round(stated)))
	motors := min(max(1, int(math.Round(c.motor.count))), total)
	motor, trailer := c.motor.share(motors), c.trailer.share(total-motors)
	if motors == total {
		rest := c.trailer.share(motors)
		motor.mass, motor.rotating = motor.mass+rest.mass, motor.rotating+rest.rotating
	}
	car, n := stock.NewCar(), float64(total)
	car.Length, car.Width, car.Coupler, car.Air = c.length, width, stock.Coupler{}, p.air
	car.Air.Feeds, car.DoorClosing = true, max(c.doorTime, quickestDoors)
	car.Payload = c.capacity * c.bodyMass * stated / n
	if car.Payload == 0 {
		car.Cargo = stock.NoCargo
	}
	if c.capacity >= 1 {
		p.performance.Boarding, p.performance.Alighting = c.boarding/c.capacity, c.alighting/c.capacity
	}
	car.Resistance = stock.Resistance{Constant: c.resistance.Constant / n, Linear: c.resistance.Linear / n, Square: c.resistance.Square / n, Curve: c.resistance.Curve / n}
	inertia := 0.0
	for i := range total {
		car.Motor = isMotor(i, motors, total, c.motorFirst)
		kind := trailer
		if car.Motor {
			kind = motor
		}
		car.Mass, car.Rotating = max(1, kind.mass), kind.rotating
		inertia += car.Mass + car.Rotating
		t.Cars = append(t.Cars, car)
	}
	if c.compensates {
		p.performance.Compensation = n * car.Payload / inertia
	}
	p.performance.Shoes.Area *= stated / n
	r.motorShare = c.motor.count / float64(motors)
	t.Rolling, t.Drag = 0, 0
	t.Eye, t.EyeFrom = c.eye, c.length/2
	t.Eye[2] += t.EyeFrom
	const typicalSpeed = 50 * units.KMH
	t.Brake.Deceleration = n * p.performance.Shoes.Force(p.air.ServiceMax, typicalSpeed) / inertia
}

// A carMass is the kg of one car, and what its turning parts add to its inertia.
type carMass struct{ mass, rotating float64 }

// share returns the mass of each of some cars that stand for this kind.
func (k carKind) share(cars int) carMass {
	mass := k.mass * k.count / float64(max(cars, 1))
	return carMass{mass, mass * k.inertia}
}

// isMotor spreads the motor cars evenly along the train. The file says only what the first car is.
func isMotor(car, motors, total int, motorFirst bool) bool {
	if motorFirst {
		return car*motors%total < motors
	}
	return (car+1)*motors%total < motors
}

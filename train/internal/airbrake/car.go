package airbrake

// Car is the air in one car.
type Car struct {
	Main        float64 `json:"main_pa"`
	Auxiliary   float64 `json:"auxiliary_pa"`
	Cylinder    float64 `json:"cylinder_pa"`
	Compressing bool    `json:"compressing"`
}

// ChargedCar returns a car with full reservoirs and its brake off.
func ChargedCar(e *Equipment) Car {
	return Car{Main: e.MainMax, Auxiliary: e.auxiliaryMax()}
}

// Apply puts the brake on at once, with the pressures that it would settle at.
func (c *Car) Apply(kind Kind, e *Equipment, emergency bool) {
	if c.Cylinder = e.ServiceMax; emergency || kind == Automatic { // its pipe has emptied
		c.Cylinder = e.EmergencyMax
	}
	if kind == ElectricCommand {
		c.Cylinder = min(c.Cylinder, c.Main)
		return
	}
	ratio := e.cylinderToAuxiliary()
	c.Cylinder = min(c.Cylinder, max(0, e.auxiliaryMax()-deadBand)/(1+ratio))
	if kind == Automatic || emergency {
		c.Auxiliary = e.auxiliaryMax() - ratio*c.Cylinder
	}
}

// Step advances the car by dt and returns what it added to its length of
// brake pipe, for Line.Settle. The motors have taken over the fraction relief
// of the full service brake, which the cylinder need not give.
func (c *Car) Step(o *Order, e *Equipment, l *Line, relief, dt float64) float64 {
	added := 0.0
	if e.Feeds {
		c.compress(e, dt)
		if o.Kind != ElectricCommand {
			added = l.relay(o, e, dt)
			c.Main = max(0, c.Main-max(0, added)*o.pipeToMain())
		}
	}
	pipe := l.Pipe + added
	switch o.Kind {
	case ElectricCommand:
		c.command(o, e, relief, dt)
	case StraightAir:
		added -= c.recharge(e, pipe, 1, e.AuxiliaryRate, dt)
		c.straight(o, e, l.Pipe+added, relief, dt)
	case Automatic:
		added -= c.distribute(o, e, pipe, dt)
	}
	return added
}

// pipeToMain is the ratio of one car's pipe volume to a main reservoir's,
// which is sized for the train.
func (o *Order) pipeToMain() float64 {
	if o.Kind == Automatic {
		return 0.25 / float64(o.Cars)
	}
	return 0.075 / float64(o.Cars)
}

func (c *Car) compress(e *Equipment, dt float64) {
	if c.Compressing {
		c.Main = min(e.MainMax, c.Main+e.CompressorRate*dt)
	}
	c.Compressing = c.Main < e.MainMax && (c.Compressing || c.Main < e.MainMin)
}

func target(o *Order, e *Equipment, emergency bool, relief float64) (pressure, rate float64) {
	pressure, rate = o.Share*e.ServiceMax, serviceFillShare*e.FillRate
	if emergency {
		pressure, rate = e.EmergencyMax, e.FillRate
	}
	if relief > 0 {
		pressure = clamp(pressure-relief*e.ServiceMax, 0, e.ServiceMax)
	}
	return pressure, rate
}

func (c *Car) command(o *Order, e *Equipment, relief, dt float64) {
	want, rate := target(o, e, o.Emergency, relief)
	if c.Cylinder > want+deadBand || want == 0 {
		c.exhaust(o, e, want, c.Cylinder, dt)
	} else if c.Cylinder+deadBand < want || want == e.EmergencyMax {
		gap := max(0, min(want, c.Main)-c.Cylinder)
		in := min(gap, flow(rate, gap/e.EmergencyMax, dt))
		c.Cylinder += in
		c.Main = max(0, c.Main-in*e.cylinderToAuxiliary()*auxiliaryToPipe*o.pipeToMain())
	}
}

func (c *Car) straight(o *Order, e *Equipment, pipe, relief, dt float64) {
	want, rate := target(o, e, o.Emergency || pipe+deadBand < c.Auxiliary, relief)
	if c.Cylinder > want+deadBand || want == 0 {
		c.exhaust(o, e, want, c.Cylinder-want, dt)
	} else if c.Cylinder+deadBand < want {
		c.fill(e, want, flow(rate, (c.Auxiliary-c.Cylinder)/e.EmergencyMax, dt))
	}
}

// distribute works the triple valve and returns what it drew from the pipe.
func (c *Car) distribute(o *Order, e *Equipment, pipe, dt float64) float64 {
	// A valve opens gradually over a second dead band.
	opening := func(gap float64) float64 { return min(1, gap/deadBand-1) }
	if rise := pipe - c.Auxiliary; rise > deadBand {
		c.exhaust(o, e, 0, c.Cylinder*opening(rise), dt)
		return c.recharge(e, pipe, opening(rise), chargeShare*e.AuxiliaryRate, dt)
	} else if gap := c.Auxiliary - c.Cylinder; rise < -deadBand && gap > deadBand {
		c.fill(e, e.EmergencyMax, flow(chargeShare*e.FillRate, gap*opening(gap)/e.auxiliaryMax(), dt))
	}
	return 0
}

// recharge tops up the auxiliary reservoir and returns what that drew from the pipe.
func (c *Car) recharge(e *Equipment, pipe, opening, rate, dt float64) float64 {
	gap, room := pipe-c.Auxiliary, e.auxiliaryMax()-c.Auxiliary
	if gap <= deadBand || room <= 0 {
		return 0
	}
	in := min(room, gap/(2*auxiliaryToPipe), flow(rate, gap*opening/e.auxiliaryMax(), dt))
	c.Auxiliary += in
	return in * auxiliaryToPipe
}

// fill moves up to offered from the auxiliary reservoir into the cylinder.
func (c *Car) fill(e *Equipment, limit, offered float64) {
	in := max(0, min(offered, limit-c.Cylinder, (c.Auxiliary-c.Cylinder)/2))
	c.Cylinder += in
	c.Auxiliary -= in * e.cylinderToAuxiliary()
}

// exhaust lets the cylinder down towards floor, driven by the pressure head.
func (c *Car) exhaust(o *Order, e *Equipment, floor, head, dt float64) {
	if !o.Blocked && c.Cylinder > floor {
		c.Cylinder = max(floor, c.Cylinder-flow(e.ReleaseRate, head/e.EmergencyMax, dt))
	}
}

// Direct moves a locomotive's own cylinder, which is fed straight from the
// main reservoir, towards want and returns its new pressure.
func Direct(e *Equipment, pressure, want, dt float64) float64 {
	if pressure < want {
		return min(want, pressure+flow(chargeShare*e.FillRate, 1-pressure/e.EmergencyMax, dt))
	}
	return max(want, pressure-flow(e.ReleaseRate, pressure/e.EmergencyMax, dt))
}

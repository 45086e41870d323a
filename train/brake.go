package train

import (
	"math"

	"footplate/train/internal/airbrake"
	"footplate/train/internal/stock"
)

// stepAir works the driver's brake valves and every car's air.
func (t *Train) stepAir(dt float64) {
	s, b, cab := &t.s, &t.stock.Brake, t.spec.DriverCar
	order := airbrake.Order{
		Kind: b.Kind, Cars: len(s.Cars), Emergency: s.Acting.Emergency, Handle: s.Acting.Brake,
		Share:   float64(s.Acting.Brake) / float64(t.stock.Handles.Brake.Notches),
		Blocked: b.LocoRule == stock.Blocking && s.LocoDemand > 0,
	}
	s.Line.StepValve(&order, &t.stock.Cars[cab].Air, s.Cars[cab].Air.Main, dt)
	added, burst := 0.0, 0
	for i := range s.Cars {
		car := &s.Cars[i]
		was := car.Air
		t.fade(car)
		added += car.Air.Step(&order, &t.stock.Cars[i].Air, &s.Line, t.relief(i), dt)
		if car.Derailed {
			burst++
		}
		t.listenToAir(i, &was)
	}
	s.Line.Settle(added, len(s.Cars), burst, dt)
	if b.Loco {
		t.stepLocoBrake(dt)
	}
}

func (t *Train) listenToAir(i int, was *airbrake.Car) {
	const audible = 10e3 // Pa
	car := &t.s.Cars[i]
	if car.Air.Compressing != was.Compressing {
		t.emitSwitch(compressorRan, i, car.Air.Compressing)
	}
	falling := car.Air.Cylinder < was.Cylinder
	if falling && !car.Releasing && was.Cylinder > audible {
		t.emit(event{airReleased, i, int(was.Cylinder / 1e3), min(1, t.s.Acting.Brake)})
	}
	car.Releasing = falling
}

// fade keeps the electric brake out once it has handed over to the air. Were it
// to return at the control speed, and let the air go again, a train on a falling
// gradient could never get below that speed.
func (t *Train) fade(car *carState) {
	const margin = 2 // m/s above the control speed at which it does return
	threshold := t.stock.Brake.ControlSpeed + margin*truth(car.Faded)
	car.Faded = t.s.Acting.Brake > 0 && math.Abs(car.Speed) < threshold
}

// motorsCanBrake reports whether car i's electric brake is available.
func (t *Train) motorsCanBrake(i int) bool {
	h, b, car := &t.s.Acting, &t.stock.Brake, &t.s.Cars[i]
	return t.stock.Cars[i].Motor && b.Kind != airbrake.Automatic && !h.Emergency && h.Reverser != 0 && !car.Derailed &&
		!car.Faded && math.Abs(car.Speed) >= b.ControlSpeed && (b.ElectricNotch == 0 || h.Brake <= b.ElectricNotch)
}

// relief returns the share of the full service brake that car i's motors take off its air.
func (t *Train) relief(i int) float64 {
	b := &t.stock.Brake
	switch {
	case b.Blending == stock.BothBrakes || !t.motorsCanBrake(i) || math.Abs(t.s.Cars[i].Speed) == b.ControlSpeed:
		return 0
	case b.Blending == stock.LockOut || b.Deceleration == 0:
		return math.Inf(1)
	}
	return b.Electric / b.Deceleration
}

// electricBrake returns the deceleration asked of car i's motors.
func (t *Train) electricBrake(i int, dt float64) float64 {
	s, car, most := &t.s, &t.s.Cars[i], t.stock.Brake.Electric
	if s.Acting.HoldBrake && s.Acting.Brake == 0 && s.Acting.Reverser != 0 {
		car.Hold = clamp(car.Hold+regulatorGain*s.Acceleration*sign(car.Speed)*dt, 0, most)
		return car.Hold
	}
	if car.Hold = 0; s.Electric.Notch <= 0 || !t.motorsCanBrake(i) {
		return 0
	}
	return most * float64(s.Electric.Notch) / float64(t.stock.Handles.Brake.Notches)
}

// stepLocoBrake works the brake that acts on the driver's car alone.
func (t *Train) stepLocoBrake(dt float64) {
	const travelTime = 4 // s for an air handle to ask for, or release, the whole brake
	s, e := &t.s, &t.stock.Cars[t.spec.DriverCar].Air
	if notch := float64(s.Acting.LocoBrake); t.stock.Brake.LocoByAir {
		s.LocoDemand = clamp(s.LocoDemand+(notch-Lap)*e.ServiceMax*dt/travelTime, 0, e.ServiceMax)
	} else {
		s.LocoDemand = e.ServiceMax * notch / float64(t.stock.Handles.Loco.Notches)
	}
	s.LocoCylinder = airbrake.Direct(e, s.LocoCylinder, min(s.LocoDemand, s.Cars[t.spec.DriverCar].Air.Main), dt)
}

// cylinder returns the pressure that acts on car i's wheels.
func (t *Train) cylinder(i int) float64 {
	s, b := &t.s, &t.stock.Brake
	switch {
	case !b.Loco || i != t.spec.DriverCar:
		return s.Cars[i].Air.Cylinder
	case b.LocoRule == stock.Independent && !s.Acting.Emergency:
		return s.LocoCylinder
	}
	return max(s.LocoCylinder, s.Cars[i].Air.Cylinder)
}

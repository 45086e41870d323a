package train

import (
	"cmp"
	"math"

	"footplate/train/controls"
	"footplate/train/internal/airbrake"
	"footplate/train/internal/event"
	"footplate/train/internal/traction"
	"footplate/train/stock"
)

// brakes works the air brake and the locomotive's brake, and shares the work with the electric brake.
type brakes struct {
	*common
	engines *engines
}

// step works the driver's brake valves and every car's air.
func (br *brakes) step(dt float64) {
	s, b, cab := &br.s, &br.stock.Brake, br.spec.DriverCar
	if br.stock.Performance != nil && b.Kind != airbrake.Automatic {
		br.stepValves(dt)
		return
	}
	demand := airbrake.Demand{
		Kind: b.Kind, Cars: len(s.Cars), Emergency: s.Acting.Emergency, Handle: s.Acting.Brake,
		Share:   float64(s.Acting.Brake) / float64(br.stock.Handles.Brake.Notches),
		Blocked: b.LocoRule == stock.Blocking && s.LocoDemand > 0,
	}
	s.Pipes.StepValve(&demand, &br.stock.Cars[cab].Air, s.Cars[cab].Air.Main, dt)
	added, burst := 0.0, 0
	for i := range s.Cars {
		car := &s.Cars[i]
		was := car.Air
		br.fadeElectric(car)
		demand.Piped, demand.Unpowered = br.stock.Cars[i].Piped, len(br.diesels) > 0 && br.engines.unpowered(i)
		added += car.Air.Step(&demand, &br.stock.Cars[i].Air, &s.Pipes, br.motorShare(i), dt)
		if car.Derailed {
			burst++
		}
		br.noteAirEvents(i, &was)
	}
	s.Pipes.Settle(added, len(s.Cars), burst, dt)
	if br.stock.Performance != nil {
		br.blendAutomatic()
	}
	if b.Loco {
		br.stepLocoBrake(dt)
	}
}

func (br *brakes) noteAirEvents(i int, was *airbrake.Car) {
	const audible = 10e3 // Pa
	car := &br.s.Cars[i]
	if car.Air.Compressing != was.Compressing {
		br.events.AddSwitch(event.CompressorRan, i, car.Air.Compressing)
	}
	falling := car.Air.Cylinder < was.Cylinder
	if falling && !car.Releasing && was.Cylinder > audible {
		br.events.Add(event.AirReleased, i, int(was.Cylinder/1e3), min(1, br.s.Acting.Brake))
	}
	car.Releasing = falling
}

// fadeElectric keeps the electric brake off once the air brake has taken over. If it
// came back at the control speed and released the air, a train on a falling
// gradient could never get below that speed.
func (br *brakes) fadeElectric(car *carState) {
	const margin = 2 // m/s above the control speed at which it does return
	threshold := br.stock.Brake.ControlSpeed + margin*truth(car.Faded)
	car.Faded = br.s.Acting.Brake > 0 && math.Abs(car.Speed) < threshold
}

// motorsCanBrake reports whether car i's electric brake is available.
func (br *brakes) motorsCanBrake(i int) bool {
	h, b, car := &br.s.Acting, &br.stock.Brake, &br.s.Cars[i]
	return br.stock.Cars[i].Motor && b.Kind.Blends() && !h.Emergency && h.Reverser != 0 && !car.Derailed &&
		!car.Faded && math.Abs(car.Speed) >= b.ControlSpeed && (b.ElectricNotch == 0 || h.Brake <= b.ElectricNotch) && !br.engines.cutOut(i)
}

// motorShare returns the share of the full service brake that car i's motors take off its air.
func (br *brakes) motorShare(i int) float64 {
	b, own := &br.stock.Brake, &br.stock.Cars[i].Design.Brake
	switch {
	case b.Blending == stock.BothBrakes || !br.motorsCanBrake(i) || math.Abs(br.s.Cars[i].Speed) == b.ControlSpeed:
		return 0
	case b.Blending == stock.LockOut || own.Deceleration == 0:
		return math.Inf(1)
	}
	return own.Electric / own.Deceleration
}

// holding works the hold brake of car i, and reports whether it is on.
func (br *brakes) holding(i int, dt float64) bool {
	s, car := &br.s, &br.s.Cars[i]
	if !s.Acting.HoldBrake || s.Acting.Brake != 0 || s.Acting.Reverser == 0 || br.engines.cutOut(i) {
		car.Hold = 0
		return false
	}
	car.Hold = clamp(car.Hold+regulatorGain*s.Acceleration*sign(car.Speed)*dt, 0, br.stock.Brake.Electric)
	return true
}

// electric returns the deceleration asked of car i's motors.
func (br *brakes) electric(i int, dt float64) float64 {
	s, car, most := &br.s, &br.s.Cars[i], br.stock.Cars[i].Design.Brake.Electric
	if br.holding(i, dt) {
		return car.Hold
	}
	if s.Electric.Notch <= 0 || !br.motorsCanBrake(i) {
		return 0
	}
	return most * float64(s.Electric.Notch) / float64(br.stock.Handles.Brake.Notches)
}

// stepLocoBrake works the brake that acts on the driver's car alone.
func (br *brakes) stepLocoBrake(dt float64) {
	const travelTime = 4 // s for an air handle to ask for, or release, the whole brake
	s, e := &br.s, &br.stock.Cars[br.spec.DriverCar].Air
	notch := float64(s.Acting.LocoBrake)
	if br.stock.Brake.LocoByAir {
		s.LocoDemand = clamp(s.LocoDemand+(notch-controls.Lap)*e.ServiceMax*dt/travelTime, 0, e.ServiceMax)
	} else {
		s.LocoDemand = e.ServiceMax * notch / float64(br.stock.Handles.Loco.Notches)
	}
	s.LocoCylinder = airbrake.Direct(e, s.LocoCylinder, min(s.LocoDemand, s.Cars[br.spec.DriverCar].Air.Main), dt)
}

// cylinder returns the pressure that acts on car i's wheels.
func (br *brakes) cylinder(i int) float64 {
	s, b := &br.s, &br.stock.Brake
	switch {
	case !b.Loco || i != br.spec.DriverCar:
		return s.Cars[i].Air.Cylinder - s.Cars[i].Relief
	case b.LocoRule == stock.Independent && !s.Acting.Emergency:
		return s.LocoCylinder
	}
	return max(s.LocoCylinder, s.Cars[i].Air.Cylinder)
}

// friction returns the deceleration from car i's air brake, unless that locks the wheels.
func (br *brakes) friction(i int, grip float64) float64 {
	car := &br.s.Cars[i]
	demand := br.stock.Cars[i].Design.Brake.Deceleration * br.cylinder(i) / br.stock.Cars[i].Air.ServiceMax
	if br.stock.Performance != nil {
		demand = br.shoeEffort(i)
	}
	car.Sliding = car.Derailed || demand > 0 && demand >= grip && math.Abs(car.Speed) > creepSpeed
	if car.Sliding {
		return 0
	}
	return min(demand, max(0, grip))
}

// stepValves works the notched brake of a train with performance tables.
func (br *brakes) stepValves(dt float64) {
	s, p, cab := &br.s, br.stock.Performance, br.spec.DriverCar
	emergencyNotch := br.stock.Handles.Brake.Notches + 1
	notch := clamp(s.Acting.Brake, 0, len(p.Air.Commands)-1)
	if s.Acting.Emergency {
		notch = emergencyNotch
	}
	command, emergency := p.Air.Command(&s.Pipes, br.stock.Brake.Kind, &br.stock.Cars[cab].Air, notch, emergencyNotch, &s.Cars[cab].Air.Main, dt)
	motor := br.compensation() * p.Air.Pressure(command)
	trailer := motor
	s.ElectricShare = 0
	if !emergency && notch >= p.Blend.FirstNotch {
		s.ElectricShare = min(1, p.Air.Pressure(command)/max(1, p.Air.Pressure(p.Blend.Full)))
		motor, trailer = br.blend(motor, br.compensation()*p.Air.Pressure(p.Blend.Full))
	}
	for i := range s.Cars {
		was, target := s.Cars[i].Air, trailer
		if br.stock.Cars[i].Motor {
			target = motor
		}
		br.regulate(i, target, dt)
		br.noteAirEvents(i, &was)
	}
}

// blendAutomatic asks the motors for as much as the triple valves ask of the cylinders, and holds
// back the air that this saves.
func (br *brakes) blendAutomatic() {
	const applied = 10e3 // Pa
	s, p, load := &br.s, br.stock.Performance, br.compensation()
	asked := s.Cars[br.spec.DriverCar].Air.Cylinder
	motor, trailer := load*asked, load*asked
	s.ElectricShare = 0
	if asked > applied && !s.Acting.Emergency && len(p.Drive.Brake) > 0 {
		s.ElectricShare = min(1, asked/max(1, p.Blend.Full))
		motor, trailer = br.blend(load*asked, load*p.Blend.Full)
	}
	for i := range s.Cars {
		left := trailer
		if br.stock.Cars[i].Motor {
			left = motor
		}
		s.Cars[i].Relief = min(s.Cars[i].Air.Cylinder, (load*asked-left)/load)
	}
}

// blend returns what is left for the cylinders of motor cars and of trailers to give, when each is
// asked for a pressure and the motors brake as they do now. At full, the motors give their most.
func (br *brakes) blend(asked, full float64) (motor, trailer float64) {
	p, force, motors := br.stock.Performance, 0.0, 0.0
	for i := range br.s.Cars {
		car := &br.s.Cars[i]
		motors += truth(br.stock.Cars[i].Motor)
		if car.Control.Mode == traction.Braking && math.Abs(car.Speed) >= p.Blend.Until {
			force += car.Control.Force
		}
	}
	initial := min(asked, p.Blend.Initial)
	switch {
	case force <= 0:
		return asked, asked
	case p.Blend.LockOut:
		return max(initial, asked-full), asked
	}
	saved := force / motors / (p.Shoes.Area * p.Blend.Friction)
	motor = max(initial, asked-saved)
	spare := (saved + motor - asked) * motors
	return motor, max(0, asked-spare/max(1, float64(len(br.s.Cars))-motors))
}

// regulate brings car i's cylinder to a target, unless its wheels slide and it has a device against that.
func (br *brakes) regulate(i int, target, dt float64) {
	car, p := &br.s.Cars[i], br.stock.Performance
	valve := p.Air.Cylinder
	car.Skid.Watch(&p.Skid, car.slip(car.Sliding && !car.Derailed), car.Air.Cylinder <= max(valve.ReleaseStart, valve.ReleaseStop, 1), dt)
	switch car.Skid.Phase {
	case traction.Cutting:
		target, valve.Release = 0, cmp.Or(p.Skid.Cut, valve.Release)
	case traction.Holding:
		target = min(target, car.Air.Cylinder)
	case traction.Restoring:
		valve.Apply = cmp.Or(p.Skid.Restore, valve.Apply)
		if target-car.Air.Cylinder <= max(valve.ApplyStart, valve.ApplyStop) {
			car.Skid = traction.Guarding{}
		}
	}
	car.Air.Regulate(&br.stock.Cars[i].Air, &valve, target, dt)
}

// electricShare returns the part of car i's electric brake that the brake handle asks for.
func (br *brakes) electricShare(i int, dt float64) float64 {
	most := br.stock.Brake.Electric
	if br.holding(i, dt) && most > 0 {
		return br.s.Cars[i].Hold / most
	}
	return br.s.ElectricShare
}

// shoeEffort returns the deceleration that its shoes would give car i if it were empty.
func (br *brakes) shoeEffort(i int) float64 {
	pressure := br.cylinder(i)
	if br.stock.Brake.Kind == airbrake.Automatic { // its triple valve knows nothing of the load
		pressure *= br.compensation()
	}
	return br.stock.Performance.Shoes.Force(pressure, math.Abs(br.s.Cars[i].Speed)) / br.stock.Cars[i].Mass
}

package train

import (
	"cmp"
	"slices"

	"footplate/content/anim"
	"footplate/train/internal/airbrake"
	"footplate/train/internal/event"
)

// CarStatus is what instruments could tell of one car.
type CarStatus struct {
	Speed, Wheels float64 // m/s of the car, and of its wheels' rims
	// Effort is the m/s² that the motors give the empty car, negative when they brake.
	Effort      float64
	EffortShare float64 // of the motors' most, from -1 in braking to 1

	Cylinder, Pipe, Main, Equalising float64 // Pa
	Vacuum                           bool    // the brake is a vacuum brake, so Pipe is below the atmosphere
	// BrakeShare is the cylinder's pressure over that of a full service application.
	BrakeShare float64
	// ValveShare also counts the air that a triple valve asks for, and that is held back while the motors brake.
	ValveShare float64

	Slipping bool // the motors ask more of the wheels than they can grip
	Sliding  bool // the air brake has locked the wheels, or they are off the rails

	Derailed, Compressing, Sanding, OutOfSand bool

	RPM float64 // of its diesel engine
}

// Status returns the state of one car.
func (t *Train) Status(car int) CarStatus {
	c, line, cylinder := &t.s.Cars[car], &t.s.Pipes, t.brakes.cylinder(car)
	return CarStatus{
		Speed: c.Speed, Effort: c.Effort, Slipping: c.Slipping, Sliding: c.Sliding, Wheels: c.Wheels, EffortShare: t.motors.effortShare(car),
		Derailed: c.Derailed, Compressing: c.Air.Compressing, Sanding: c.Sand.On, OutOfSand: t.sanders.empty(car), RPM: c.Engine.RPM,
		Vacuum:   t.stock.Brake.Kind == airbrake.Vacuum,
		Cylinder: cylinder, Pipe: line.Pipe, Main: c.Air.Main, Equalising: line.Equalising, BrakeShare: cylinder / t.stock.Cars[car].Air.ServiceMax,
		ValveShare: (cylinder + c.Relief) / t.stock.Cars[car].Air.ServiceMax,
	}
}

// Alarms are the states that the cab's warning sounds follow.
type Alarms struct {
	Emergency   bool // the emergency brake is acting, whoever applied it
	Supervision int  // 0 quiet, 1 alert, 2 tripped
	Horns       [3]bool
}

// Alarms returns those states as they are now.
func (t *Train) Alarms() Alarms {
	horns := &t.s.Buttons.Horns
	return Alarms{t.s.Acting.Emergency, t.s.Supervision.Stage, [3]bool{horns[0].down(), horns[1].down(), horns[2].down()}}
}

// Events returns what happened in the last Step that can be heard.
func (t *Train) Events() []event.Event { return t.events.Last }

// Value answers a formula's reading for a part of the given car, or of the
// driver's car if that is negative. It reports false for the variables that
// only the world knows: time, cameras, distances, stations, limits, signals,
// the station alarms and the windscreen.
func (t *Train) Value(r anim.Reading, car int) (float64, bool) {
	if car < 0 {
		car = t.spec.DriverCar
	}
	read := trainVariables.find(r.Variable)
	if r.Indexed && r.Variable.Info().Index == anim.CarIndex {
		car = r.Index
		if car < 0 {
			car += len(t.s.Cars)
		}
	} else if read != nil {
		return read(readout{t, car, r.Index}), true
	}
	read = carVariables.find(r.Variable)
	switch {
	case read == nil:
		return 0, false
	case car < 0 || car >= len(t.s.Cars):
		return -truth(r.Variable == anim.VarLeftDoors || r.Variable == anim.VarRightDoors), true
	}
	return read(readout{t, car, r.Index}), true
}

// OutsideValue is [Train.Value] for a part of a car's outside. That was made for the car's own
// unit, so it reads directions, sides and car numbers as they are there.
func (t *Train) OutsideValue(r anim.Reading, car int) (float64, bool) {
	v := t.spec.Vehicles[car]
	r = t.spec.Renumber(r, car)
	if !v.Turned {
		return t.Value(r, car)
	}
	for _, pair := range oppositeVariables {
		i := slices.Index(pair[:], r.Variable)
		if i >= 0 {
			r.Variable = pair[1-i]
			break
		}
	}
	x, ok := t.Value(r, car)
	switch r.Variable {
	case anim.VarReverserNotch:
		// Lamps follow this variable, and should show the driver's end in neutral too.
		return -cmp.Or(x, 1), ok
	case anim.VarSpeed, anim.VarSpeedometer, anim.VarAcceleration, anim.VarAccelerationMotor, anim.VarOdometer,
		anim.VarCurveRadius, anim.VarFrontAxleCurveRadius, anim.VarRearAxleCurveRadius, anim.VarCurveCant, anim.VarPitch:
		return -x, ok
	}
	return x, ok
}

// oppositeVariables change places in a car that is turned.
var oppositeVariables = [...][2]anim.Variable{
	{anim.VarLeftDoors, anim.VarRightDoors}, {anim.VarLeftDoorsTarget, anim.VarRightDoorsTarget},
	{anim.VarLeftDoorButton, anim.VarRightDoorButton}, {anim.VarFrontCoupler, anim.VarRearCoupler},
	{anim.VarFrontAxleCurveRadius, anim.VarRearAxleCurveRadius},
}

// Renumber takes a reading that names a car of one vehicle's unit, and names that car's place in
// this train. If the two have been parted, the vehicle answers for it.
func (s *Spec) Renumber(r anim.Reading, vehicle int) anim.Reading {
	if s == s.unit || !r.Indexed || r.Variable.Info().Index != anim.CarIndex {
		return r
	}
	cars := len(s.Vehicles[vehicle].Unit.Cars)
	if r.Index < 0 {
		r.Index += cars
	}
	place, together := s.Sibling(vehicle, r.Index)
	switch {
	case together:
		r.Index = place
	case r.Index >= 0 && r.Index < cars:
		r.Index = vehicle
	default:
		r.Index = len(s.Cars)
	}
	return r
}

// A readout is the place from which a variable is read.
type readout struct {
	*Train
	car, index int // index is the one in the formula
}

// variables says how to read each variable that it knows.
type variables []func(readout) float64

func (table variables) find(v anim.Variable) func(readout) float64 {
	if int(v) >= len(table) {
		return nil
	}
	return table[v]
}

// trainVariables have one value for the whole train.
var trainVariables = variables{
	anim.VarCars:                    func(r readout) float64 { return float64(len(r.s.Cars)) },
	anim.VarLength:                  func(r readout) float64 { return r.spec.Length },
	anim.VarAccelerationMotor:       func(r readout) float64 { return r.motors.acceleration(r.motors.first()) },
	anim.VarAmps:                    func(r readout) float64 { return r.motors.totalAmps() },
	anim.VarPantographState:         func(r readout) float64 { return r.motors.anyPantograph() },
	anim.VarEngineRunning:           func(r readout) float64 { return truth(r.motors.anyRunning()) },
	anim.VarEngineRPM:               func(r readout) float64 { return r.engines.mean((*engines).rpm) },
	anim.VarEnginePower:             func(r readout) float64 { return r.motors.meanPower() },
	anim.VarFuelLevel:               func(r readout) float64 { return r.engines.mean((*engines).fuel) },
	anim.VarDoors:                   func(r readout) float64 { return max(r.Doors(Left), r.Doors(Right)) },
	anim.VarLeftDoors:               func(r readout) float64 { return r.Doors(Left) },
	anim.VarRightDoors:              func(r readout) float64 { return r.Doors(Right) },
	anim.VarLeftDoorButton:          func(r readout) float64 { return truth(r.s.Buttons.Doors[Left].down()) },
	anim.VarRightDoorButton:         func(r readout) float64 { return truth(r.s.Buttons.Doors[Right].down()) },
	anim.VarPilotLamp:               func(r readout) float64 { return truth(!r.s.DoorsOpen) },
	anim.VarHasPlugin:               func(r readout) float64 { return truth(r.SafetyName() != noSafety && r.SafetyName() != japanese) },
	anim.VarPluginState:             func(r readout) float64 { return float64(r.protection.panel(r.index)) },
	anim.VarDriverSupervisionDevice: func(r readout) float64 { return truth(r.s.Supervision.Tripped) },
	anim.VarWiperState:              func(r readout) float64 { return float64(r.s.Wipers) },
	anim.VarReverserNotch:           func(r readout) float64 { return float64(r.s.Driver.Reverser) },
	anim.VarPowerNotch:              func(r readout) float64 { return float64(r.s.Driver.Power) },
	anim.VarPowerNotches:            func(r readout) float64 { return float64(r.spec.PowerNotches) },
	anim.VarBrakeNotch:              func(r readout) float64 { return float64(r.s.Driver.Brake) },
	anim.VarBrakeNotches:            func(r readout) float64 { return float64(r.spec.BrakeNotches) },
	anim.VarBrakeNotchLinear:        func(r readout) float64 { return float64(r.spec.brakePosition(r.s.Driver)) },
	anim.VarBrakeNotchesLinear:      func(r readout) float64 { return float64(r.spec.EmergencyPosition()) },
	anim.VarLocoBrakeNotch:          func(r readout) float64 { return float64(r.s.Driver.LocoBrake) },
	anim.VarLocoBrakeNotches:        func(r readout) float64 { return float64(r.spec.LocoBrakeNotches) },
	anim.VarHeadlights:              func(r readout) float64 { return float64(r.s.Headlights) },
	anim.VarKlaxon:                  func(r readout) float64 { return float64(r.buttons.playingHorn()) },
	anim.VarPrimaryKlaxon:           func(r readout) float64 { return truth(r.buttons.hornPlays(0)) },
	anim.VarSecondaryKlaxon:         func(r readout) float64 { return truth(r.buttons.hornPlays(1)) },
	anim.VarMusicKlaxon:             func(r readout) float64 { return truth(r.buttons.hornPlays(2)) },
	anim.VarEmergencyBrake:          func(r readout) float64 { return truth(r.s.Driver.Emergency) },
	anim.VarHasAirBrake:             func(r readout) float64 { return truth(r.spec.AirBrake) },
	anim.VarHoldBrake:               func(r readout) float64 { return truth(r.s.Driver.HoldBrake) },
	anim.VarHasHoldBrake:            func(r readout) float64 { return truth(r.spec.HoldBrake) },
	anim.VarConstSpeed:              func(r readout) float64 { return truth(r.s.Driver.ConstSpeed) },
	anim.VarHasConstSpeed:           func(r readout) float64 { return truth(r.spec.ConstSpeed) },
}

// carVariables have a value for each car.
var carVariables = variables{
	anim.VarSpeed:                func(r readout) float64 { return r.carState().Speed },
	anim.VarSpeedometer:          func(r readout) float64 { return r.carState().Wheels },
	anim.VarAcceleration:         func(r readout) float64 { return r.carState().Acceleration },
	anim.VarAccelerationMotor:    func(r readout) float64 { return r.motors.acceleration(r.car) },
	anim.VarOdometer:             func(r readout) float64 { return r.carState().Odometer },
	anim.VarWheelRadius:          func(r readout) float64 { return 1 },
	anim.VarWheelSlip:            func(r readout) float64 { return truth(r.carState().Slipping) },
	anim.VarFrontCoupler:         func(r readout) float64 { return truth(r.car > 0) },
	anim.VarRearCoupler:          func(r readout) float64 { return truth(r.car < len(r.s.Cars)-1) },
	anim.VarDoors:                func(r readout) float64 { return max(r.carState().Doors[Left], r.carState().Doors[Right]) },
	anim.VarLeftDoors:            func(r readout) float64 { return r.carState().Doors[Left] },
	anim.VarRightDoors:           func(r readout) float64 { return r.carState().Doors[Right] },
	anim.VarLeftDoorsTarget:      func(r readout) float64 { return truth(r.s.DoorTargets[Left]) },
	anim.VarRightDoorsTarget:     func(r readout) float64 { return truth(r.s.DoorTargets[Right]) },
	anim.VarMainReservoir:        func(r readout) float64 { return r.carState().Air.Main },
	anim.VarEqualizingReservoir:  func(r readout) float64 { return r.s.Pipes.Equalising },
	anim.VarBrakePipe:            func(r readout) float64 { return r.s.Pipes.Pipe },
	anim.VarBrakeCylinder:        func(r readout) float64 { return r.brakes.cylinder(r.car) },
	anim.VarStraightAirPipe:      func(r readout) float64 { return r.s.Pipes.Straight },
	anim.VarPantographState:      func(r readout) float64 { return r.motors.pantograph(r.car) },
	anim.VarAmps:                 func(r readout) float64 { return r.motors.amps(r.car) },
	anim.VarEngineRunning:        func(r readout) float64 { return truth(r.engines.running(r.car)) },
	anim.VarEngineRPM:            func(r readout) float64 { return r.engines.rpm(r.car) },
	anim.VarEnginePower:          func(r readout) float64 { return r.motors.enginePower(r.car) },
	anim.VarFuelLevel:            func(r readout) float64 { return r.engines.fuel(r.car) },
	anim.VarSanders:              func(r readout) float64 { return truth(r.carState().Sand.On) },
	anim.VarSandLevel:            func(r readout) float64 { return r.carState().Sand.Level },
	anim.VarSandShots:            func(r readout) float64 { return r.sanders.shots(r.car) },
	anim.VarCurveRadius:          func(r readout) float64 { return (r.under().Front.Radius + r.under().Rear.Radius) / 2 },
	anim.VarFrontAxleCurveRadius: func(r readout) float64 { return r.under().Front.Radius },
	anim.VarRearAxleCurveRadius:  func(r readout) float64 { return r.under().Rear.Radius },
	anim.VarCurveCant:            func(r readout) float64 { return r.under().Front.Cant },
	anim.VarPitch:                func(r readout) float64 { return r.under().Front.Gradient },
	anim.VarOverheadAC:           func(r readout) float64 { return truth(r.supply().Overhead.AC) },
	anim.VarOverheadHeight:       func(r readout) float64 { return r.supply().Overhead.Height },
	anim.VarOverheadVolts:        func(r readout) float64 { return r.supply().Overhead.Volts },
	anim.VarOverheadAmps:         func(r readout) float64 { return r.supply().Overhead.Amps },
	anim.VarThirdRailAC:          func(r readout) float64 { return truth(r.supply().ThirdRail.AC) },
	anim.VarThirdRailHeight:      func(r readout) float64 { return r.supply().ThirdRail.Height },
	anim.VarThirdRailVolts:       func(r readout) float64 { return r.supply().ThirdRail.Volts },
	anim.VarThirdRailAmps:        func(r readout) float64 { return r.supply().ThirdRail.Amps },
	anim.VarFourthRailAC:         func(r readout) float64 { return truth(r.supply().FourthRail.AC) },
	anim.VarFourthRailHeight:     func(r readout) float64 { return r.supply().FourthRail.Height },
	anim.VarFourthRailVolts:      func(r readout) float64 { return r.supply().FourthRail.Volts },
	anim.VarFourthRailAmps:       func(r readout) float64 { return r.supply().FourthRail.Amps },
}

func (r readout) carState() *carState { return &r.s.Cars[r.car] }
func (r readout) under() *Track       { return &r.track[r.car] }
func (r readout) supply() Supply      { return *cmp.Or(r.under().Supply, &Supply{}) }

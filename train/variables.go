package train

import (
	"footplate/content"
	"footplate/train/internal/stock"
)

// Value answers a formula's reading for a part of the given car, or of the
// driver's car if that is negative. It reports false for the variables that
// only the world knows: time, cameras, distances, stations, limits, signals,
// the station alarms and the windscreen.
func (t *Train) Value(r content.Reading, car int) (float64, bool) {
	if car < 0 {
		car = t.spec.DriverCar
	}
	if r.Indexed && r.Variable.Info().Index == content.CarIndex {
		if car = r.Index; car < 0 {
			car += len(t.s.Cars)
		}
	} else if x, ok := t.wholeValue(r); ok {
		return x, true
	} else if x, ok := t.handleValue(r.Variable); ok {
		return x, true
	}
	there := car >= 0 && car < len(t.s.Cars)
	car = clamp(car, 0, len(t.s.Cars)-1)
	x, ok := t.carValue(r.Variable, car)
	if !ok {
		x, ok = t.trackValue(r.Variable, &t.track[car])
	}
	if !there {
		return -truth(r.Variable == content.VarLeftDoors || r.Variable == content.VarRightDoors), ok
	}
	return x, ok
}

// wholeValue answers for the train as a whole.
func (t *Train) wholeValue(r content.Reading) (float64, bool) {
	s := &t.s
	switch r.Variable {
	case content.VarCars:
		return float64(len(s.Cars)), true
	case content.VarLength:
		return t.spec.Length, true
	case content.VarAccelerationMotor:
		for i := range s.Cars {
			if t.stock.Cars[i].Motor {
				return t.carValue(r.Variable, i)
			}
		}
	case content.VarAmps:
		sum := 0.0
		for i := range s.Cars {
			sum += t.amps(i)
		}
		return sum, true
	case content.VarPantographState:
		state := 0.0
		for i := range s.Cars {
			state = max(state, t.pantograph(i))
		}
		return state, true
	case content.VarDoors:
		return max(t.Doors(Left), t.Doors(Right)), true
	case content.VarLeftDoors:
		return t.Doors(Left), true
	case content.VarRightDoors:
		return t.Doors(Right), true
	case content.VarLeftDoorButton:
		return truth(s.Buttons.Doors[Left].down()), true
	case content.VarRightDoorButton:
		return truth(s.Buttons.Doors[Right].down()), true
	case content.VarPilotLamp:
		return truth(!s.DoorsOpen), true
	case content.VarHasPlugin:
		return truth(t.SafetyName() != noSafety && t.SafetyName() != japanese), true
	case content.VarPluginState:
		return float64(t.panel(r.Index)), true
	case content.VarDriverSupervisionDevice:
		return truth(s.Supervision.Tripped), true
	case content.VarWiperState:
		return float64(s.Wipers), true
	}
	return 0, false
}

func (t *Train) handleValue(v content.Variable) (float64, bool) {
	h, spec, horns := &t.s.Driver, t.spec, &t.s.Buttons.Horns
	n := 0
	switch v {
	case content.VarReverserNotch:
		n = h.Reverser
	case content.VarPowerNotch:
		n = h.Power
	case content.VarPowerNotches:
		n = spec.PowerNotches
	case content.VarBrakeNotch:
		n = h.Brake
	case content.VarBrakeNotches:
		n = spec.BrakeNotches
	case content.VarBrakeNotchLinear:
		n = t.brakePlace(h)
	case content.VarBrakeNotchesLinear:
		n = t.brakePlace(&Handles{Emergency: true})
	case content.VarLocoBrakeNotch:
		n = h.LocoBrake
	case content.VarLocoBrakeNotches:
		n = spec.LocoBrakeNotches
	case content.VarHeadlights:
		n = t.s.Headlights
	case content.VarKlaxon:
		n = t.horn()
	case content.VarPrimaryKlaxon:
		return truth(horns[0].down()), true
	case content.VarSecondaryKlaxon:
		return truth(horns[1].down()), true
	case content.VarMusicKlaxon:
		return truth(horns[2].down()), true
	case content.VarEmergencyBrake:
		return truth(h.Emergency), true
	case content.VarHasAirBrake:
		return truth(spec.AirBrake), true
	case content.VarHoldBrake:
		return truth(h.HoldBrake), true
	case content.VarHasHoldBrake:
		return truth(spec.HoldBrake), true
	case content.VarConstSpeed:
		return truth(h.ConstSpeed), true
	case content.VarHasConstSpeed:
		return truth(spec.ConstSpeed), true
	default:
		return 0, false
	}
	return float64(n), true
}

func (t *Train) carValue(v content.Variable, i int) (float64, bool) {
	c := &t.s.Cars[i]
	switch v {
	case content.VarSpeed:
		return c.Speed, true
	case content.VarSpeedometer:
		return c.Wheels, true
	case content.VarAcceleration:
		return c.Acceleration, true
	case content.VarAccelerationMotor:
		if c.Effort > 0 {
			return c.Effort * float64(t.s.Acting.Reverser), true
		}
		return c.Effort * sign(c.Speed), true
	case content.VarOdometer:
		return c.Odometer, true
	case content.VarWheelRadius:
		return 1, true
	case content.VarWheelSlip:
		return truth(c.Slipping), true
	case content.VarFrontCoupler:
		return truth(i > 0), true
	case content.VarRearCoupler:
		return truth(i < len(t.s.Cars)-1), true
	case content.VarDoors:
		return max(c.Doors[Left], c.Doors[Right]), true
	case content.VarLeftDoors:
		return c.Doors[Left], true
	case content.VarRightDoors:
		return c.Doors[Right], true
	case content.VarLeftDoorsTarget:
		return truth(t.s.DoorTargets[Left]), true
	case content.VarRightDoorsTarget:
		return truth(t.s.DoorTargets[Right]), true
	}
	return t.equipmentValue(v, i)
}

func (t *Train) equipmentValue(v content.Variable, i int) (float64, bool) {
	c, line := &t.s.Cars[i], &t.s.Line
	switch v {
	case content.VarMainReservoir:
		return c.Air.Main, true
	case content.VarEqualizingReservoir:
		return line.Equalising, true
	case content.VarBrakePipe:
		return line.Pipe, true
	case content.VarBrakeCylinder:
		return t.cylinder(i), true
	case content.VarStraightAirPipe:
		return line.Straight, true
	case content.VarPantographState:
		return t.pantograph(i), true
	case content.VarAmps:
		return t.amps(i), true
	case content.VarSanders:
		return truth(c.Sand.On), true
	case content.VarSandLevel:
		return c.Sand.Level, true
	case content.VarSandShots:
		return float64(c.Sand.Shots) * truth(t.stock.Cars[i].Sanders.Kind == stock.SandShots), true
	}
	return 0, false
}

func (t *Train) trackValue(v content.Variable, k *Track) (float64, bool) {
	var supply Supply
	if k.Supply != nil {
		supply = *k.Supply
	}
	c := &supply.Overhead
	switch v {
	case content.VarCurveRadius:
		return (k.Front.Radius + k.Rear.Radius) / 2, true
	case content.VarFrontAxleCurveRadius:
		return k.Front.Radius, true
	case content.VarRearAxleCurveRadius:
		return k.Rear.Radius, true
	case content.VarCurveCant:
		return k.Front.Cant, true
	case content.VarPitch:
		return k.Front.Gradient, true
	case content.VarThirdRailAC, content.VarThirdRailHeight, content.VarThirdRailVolts, content.VarThirdRailAmps:
		c = &supply.ThirdRail
	case content.VarFourthRailAC, content.VarFourthRailHeight, content.VarFourthRailVolts, content.VarFourthRailAmps:
		c = &supply.FourthRail
	}
	switch v {
	case content.VarOverheadAC, content.VarThirdRailAC, content.VarFourthRailAC:
		return truth(c.AC), true
	case content.VarOverheadHeight, content.VarThirdRailHeight, content.VarFourthRailHeight:
		return c.Height, true
	case content.VarOverheadVolts, content.VarThirdRailVolts, content.VarFourthRailVolts:
		return c.Volts, true
	case content.VarOverheadAmps, content.VarThirdRailAmps, content.VarFourthRailAmps:
		return c.Amps, true
	}
	return 0, false
}

// pantograph returns 0 if car i has none up, 1 if it is up, and 2 if it is up with no wire above.
func (t *Train) pantograph(i int) float64 {
	supply := t.track[i].Supply
	if !t.stock.Cars[i].Pantograph || !t.s.PantographUp {
		return 0
	}
	return 1 + truth(supply != nil && supply.Overhead == Conductor{})
}

// amps returns the current in car i's motors, negative when they give it back.
func (t *Train) amps(i int) float64 {
	share := t.effortShare(i)
	if share < 0 {
		return share * t.stock.Cars[i].RegenerativeAmps
	}
	return share * t.stock.Cars[i].Amps
}

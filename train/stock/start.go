package stock

import (
	"slices"

	"footplate/content/diag"
	"footplate/content/units"
)

// longestWait is the most seconds that a driver would wait for a train to start.
const longestWait = 120

// ensureMotor gives motors to the first car of a train that has none.
func (t *Train) ensureMotor(r diag.Reporter, at diag.Pos) {
	if !slices.ContainsFunc(t.Cars, func(c Car) bool { return c.Motor }) {
		r.Warnf(at, CannotMove, "no car has motors, so the first car is given them; write <MotorCar>True</MotorCar> in the cars that should have them")
		t.Cars[0].Motor = true
	}
}

// startingPull returns the most newtons that any notch gives at rest, on rails that take less than
// grip m/s². Wheels that are asked for more give nothing, unless a re-adhesion device may help.
func (t *Train) startingPull(grip float64, helped bool) (best float64) {
	for notch := range t.Handles.Power.DriverNotches {
		pull := 0.0
		for i := range t.Cars {
			c := &t.Cars[i]
			switch {
			case notch >= len(c.Curves):
			case c.Curves[notch].A0 < grip:
				pull += c.Mass * c.Curves[notch].A0
			case helped && c.Readhesion.CutEvery > 0:
				pull += c.Mass * grip
			}
		}
		best = max(best, pull)
	}
	return best
}

// checkTraction reports what keeps the motors from starting the train on dry, level track.
func (t *Train) checkTraction(r diag.Reporter, at func(name string) diag.Pos) {
	const (
		endlessGrip = 1e30
		slippery    = 0.1 // a coefficient of friction below that of wet rails
	)
	var mass, motorMass float64
	for i := range t.Cars {
		mass += t.Cars[i].Mass
		if t.Cars[i].Motor {
			motorMass += t.Cars[i].Mass
		}
	}
	resistance, asked := units.Gravity*t.Rolling*mass, t.startingPull(endlessGrip, false)
	slips := t.startingPull(units.Gravity*t.Friction, true) <= resistance
	switch {
	case asked == 0:
		r.Warnf(at("Acceleration"), CannotMove, "the train cannot move, since no power notch has an acceleration curve; add one for each notch")
	case t.Rolling > usualRolling && (asked <= resistance || slips) && t.startingPull(units.Gravity*t.Friction, true) > units.Gravity*usualRolling*mass:
		r.Warnf(at("CoefficientOfRollingResistance"), CannotMove, "the train cannot move, since a rolling resistance of %g is more than its motors can overcome; the usual value is %g", t.Rolling, usualRolling)
	case asked <= resistance:
		r.Warnf(at("Acceleration"), CannotMove, "the train cannot move, since its motors give at most %.2g km/h/s and rolling takes %.2g; raise the acceleration at rest", asked/mass/units.KMH, resistance/mass/units.KMH)
	case slips && t.Friction < usualFriction && t.startingPull(units.Gravity*usualFriction, true) > resistance:
		r.Warnf(at("CoefficientOfStaticFriction"), CannotMove, "the train cannot move, since a static friction of %g lets its wheels spin in every notch; the usual value is %g", t.Friction, usualFriction)
	case slips && motorMass < mass/10:
		r.Warnf(at("MotorCarMass"), CannotMove, "the train cannot move, since motor cars of %g t in all cannot grip well enough to pull %g t; correct the masses, or weaken the first acceleration curve", motorMass/1e3, mass/1e3)
	case slips:
		r.Warnf(at("Acceleration"), CannotMove, "the train cannot move, since every notch asks more than the wheels can grip; weaken the first acceleration curve, or fit a re-adhesion device")
	case t.Friction < slippery && t.startingPull(units.Gravity*t.Friction, false) <= resistance:
		r.Warnf(at("CoefficientOfStaticFriction"), CannotMove, "the train can hardly move, since a static friction of %g lets its wheels spin in every notch; the usual value is %g", t.Friction, usualFriction)
	case resistance/motorMass > longestWait*t.Jerk.PowerUp:
		r.Warnf(at("JerkPowerUp"), CannotMove, "the power rises so slowly that the train stands for over %d s; raise JerkPowerUp, which is in 1/100 m/s³ and usually 1000", longestWait)
	}
}

// checkRelease reports what keeps the brake on, or the power handle off.
func (t *Train) checkRelease(r diag.Reporter, at func(name string) diag.Pos) {
	const quickestHand = 0.1 // s from one notch to the next
	spring := t.Handles.Power.Spring
	if spring.HeldBy != NoControls && spring.After > 0 && spring.After < quickestHand {
		r.Warnf(at("PowerSpring"), CannotMove, "the train cannot move, since the power handle springs back after %g s; raise SpringTime", spring.After)
	}
	for i := range t.Cars {
		e := &t.Cars[i].Air
		switch {
		case e.ServiceMax > longestWait*e.ReleaseRate:
			r.Warnf(at("BrakeCylinderDown"), CannotMove, "the brake takes over %d s to release at %g kPa/s, and holds the train; the usual rate is 200 kPa/s", longestWait, e.ReleaseRate/1e3)
		case !e.CanRelease(t.Brake.Kind):
			r.Warnf(at("BrakePipeNormalPressure"), CannotMove, "the brake never releases, since %g kPa in the brake pipe is too little; the usual pressure is 490 kPa", e.PipeNormal/1e3)
		case i == t.DriverCar && e.RechargeTime(t.Brake.Kind) > longestWait:
			name := "BrakePipeChargeRate"
			if e.EqualisingCharge < e.PipeCharge {
				name = "EqualizingReservoirChargeRate"
			}
			r.Warnf(at(name), CannotMove, "the brake pipe takes over %d s to charge, and the brake holds the train; raise ChargeRate, which is in Pa/s", longestWait)
		default:
			continue
		}
		return
	}
}

package train

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"footplate/content/anim"
	"footplate/train/controls"
)

func roll(seconds float64, trains ...*Train) {
	for range int(seconds * 100) {
		for _, t := range trains {
			t.Step(0.01, &Surroundings{})
		}
	}
}

func TestMomentumAndMassAreKeptThroughAnyCouplingAndDividing(t *testing.T) {
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 24))
		unit := func(front float64) *Train {
			dat := trainDat(fmt.Sprintf("CAR %d|%d|%d|%d|%d|1", 20+r.IntN(60), 1+r.IntN(3), 10+r.IntN(40), r.IntN(4), 10+r.IntN(15)))
			made := cleanSpec(t, "train.dat", dat).New(Setup{})
			made.Place(front, 20*r.Float64()-5, controls.StartReady)
			made.SetLoad(2 * r.Float64())
			return made
		}
		own, other := unit(0), unit(0)
		way, parts := 1.0, []*Train{other} // the parts keep the first way
		totals := func() (momentum, mass float64) {
			momentum, mass = way*own.Mass()*own.Speed(), own.Mass()
			for _, p := range parts {
				momentum, mass = momentum+p.Mass()*p.Speed(), mass+p.Mass()
			}
			return momentum, mass
		}
		for step := range 20 {
			momentum, mass := totals()
			switch cars := len(own.Spec().Cars); {
			case r.IntN(4) == 0:
				own.Turn()
				way = -way
			case len(parts) > 0 && r.IntN(2) == 0:
				added, end := parts[0], End(r.IntN(2))
				if parts = parts[1:]; way < 0 {
					added.Turn()
				}
				added.shift([...]float64{own.Front() + 0.3 - added.Rear(), own.Rear() - 0.3 - added.Front()}[end])
				own.Couple(added, end)
			case cars > 1:
				parts = append(parts, own.Divide(r.IntN(cars-1)))
				if way < 0 {
					parts[len(parts)-1].Turn()
				}
			}
			after, heavy := totals()
			if math.Abs(after-momentum) > 1e-6*mass || math.Abs(heavy-mass) > 1e-6 {
				t.Fatalf("seed %d, step %d: %g kg with %g N·s became %g kg with %g", seed, step, mass, momentum, heavy, after)
			}
			// The couplers then even out the speeds. Only the brakes and the resistance take anything.
			const seconds, hardestBraking = 0.2, 4
			before := own.Speed()
			roll(seconds, own)
			if math.Abs(own.Speed()-before) > seconds*hardestBraking {
				t.Fatalf("seed %d, step %d: the speed went from %g to %g m/s", seed, step, before, own.Speed())
			}
		}
	}
}

func withCoupler(t *testing.T, brake, coupler string) *Spec {
	return cleanSpec(t, "train.dat", trainDat("CAR 40|1|40|2|20|1", brake),
		"train.xml", "<openBVE><Train><Car/><Coupler>"+coupler+"</Coupler><Car/><Car/></Train></openBVE>")
}

func TestTheCouplerSaysWhatBecomesOfTheBrakes(t *testing.T) {
	for _, brake := range []string{"BRAKE 0|0|0", "BRAKE 1|0|0", "BRAKE 2|0|0"} {
		for behaviour, stops := range map[string][2]bool{
			"EmergencyUncoupledConsist": {false, true}, "Emergency": {true, true}, "EmergencyPlayer": {true, false},
			"ReleasedUncoupledConsist": {false, false}, "Released": {false, false},
		} {
			own := withCoupler(t, brake, "<UncouplingBehaviour>"+behaviour+"</UncouplingBehaviour>").New(Setup{})
			own.Place(0, 10, controls.StartReady)
			left := own.Divide(0)
			roll(40, own, left)
			if got := [2]bool{own.Speed() == 0, left.Speed() == 0}; got != stops {
				t.Errorf("%s, %s: the parts run at %g and %g m/s", brake, behaviour, own.Speed(), left.Speed())
			}
		}
	}
}

func TestCoupledCarsReleaseAndPullWithTheTrain(t *testing.T) {
	for _, brake := range []string{"BRAKE 0|0|0", "BRAKE 1|0|0", "BRAKE 2|0|0"} {
		spec := withCoupler(t, brake, "")
		alone, own, other := spec.New(Setup{}), spec.New(Setup{}), spec.Form(Formation{spec.Vehicles, NoDriver}).New(Setup{})
		other.Place(own.Rear()-0.3, 0, controls.StartEmergency)
		own.Couple(other, RearEnd)
		for _, each := range []*Train{alone, own} {
			each.Apply(controls.Command{Control: controls.SetBrake})
			roll(30, each)
			each.Apply(controls.Command{Control: controls.SetPower, Value: spec.PowerNotches})
			roll(10, each)
		}
		if own.Status(5).Cylinder > 0 || alone.Speed() < 3 || math.Abs(own.Speed()-alone.Speed()) > 0.1 {
			t.Errorf("%s: one unit reaches %g m/s and two %g, with %g Pa in the last cylinder", brake, alone.Speed(), own.Speed(), own.Status(5).Cylinder)
		}
	}
}

func TestAFixedCouplerHoldsFromEitherEnd(t *testing.T) {
	spec := withCoupler(t, "BRAKE 1|0|0", "<CanUncouple>false</CanUncouple>")
	turned := spec.Form(spec.Turned())
	if spec.CanUncouple(0) || !spec.CanUncouple(1) || !turned.CanUncouple(0) || turned.CanUncouple(1) || spec.CanUncouple(2) {
		t.Error("only the coupler behind the unit's first car is fixed, and the last car has none behind it")
	}
	if turned.Form(turned.Turned()) != spec {
		t.Error("turning twice does not give the train as it was loaded")
	}
}

func TestATurnedCarsOutsideReadsAsItsUnitStands(t *testing.T) {
	train := withCoupler(t, "BRAKE 1|0|0", "").New(Setup{})
	train.SnapDoors(Left, true)
	train.ChangeEnds()
	outside := func(v anim.Variable) float64 {
		x, _ := train.OutsideValue(anim.Reading{Variable: v}, 0)
		return x
	}
	if train.Doors(Right) != 1 || outside(anim.VarLeftDoors) != 1 || outside(anim.VarReverserNotch) != -1 || outside(anim.VarRearCoupler) != 0 {
		t.Errorf("the driver has the right doors at %g; the car has the left at %g, the reverser at %g and a rear coupler of %g",
			train.Doors(Right), outside(anim.VarLeftDoors), outside(anim.VarReverserNotch), outside(anim.VarRearCoupler))
	}
}

func TestTheDriverTakesAFarCabThatLooksBackAndNotASaloon(t *testing.T) {
	const car = "<Car><InteriorView>%s.csv</InteriorView><DriverPosition>0,2,%d</DriverPosition><InteriorDirection>%d,0,0</InteriorDirection></Car>"
	for place, ownCab := range map[int]bool{-19: true, -10: false} {
		cars := fmt.Sprintf(car+car, "front", -1, 0, "back", place, 180)
		spec, _, err := loadFolder(Options{}, "train.dat", trainDat("CAR 40|1|40|1|20|1"), "front.csv", triangle, "back.csv", triangle,
			"train.xml", "<openBVE><Train>"+cars+"</Train></openBVE>")
		if err != nil {
			t.Fatal(err)
		}
		back, ok := spec.Interior(1)
		driving, _ := spec.Form(spec.Turned()).Interior(0)
		if !ok || back.Cab == spec.Cab || (driving.Cab == back.Cab) != ownCab || driving.Turned != ownCab {
			t.Errorf("%s: from the far end the driver has %+v", cars, driving)
		}
	}
}

func TestCoupledCarsKeepTheGripAndTheBlendingOfTheirOwnUnit(t *testing.T) {
	own := cleanSpec(t, "train.dat", trainDat("BRAKE 1|2|0"))
	other, _, _ := loadFolder(Options{}, "train.dat", trainDat("BRAKE 1|2|0", "PERFORMANCE 9|0.05|0|0.0025|1.1"))
	alone := other.New(Setup{})
	coupled := own.Form(Formation{slices.Concat(own.Vehicles, other.Vehicles), 0}).New(Setup{})
	motor := alone.motors.first()
	for _, each := range []*Train{alone, coupled} {
		each.Place(0, 20, controls.StartReady)
	}
	_, grips := coupled.Traction(own.PowerNotches, 0)
	if grips || coupled.BrakingGrip(1) != alone.BrakingGrip(1) {
		t.Errorf("the train is taken to grip: %t under power, and up to %g m/s² in braking", grips, coupled.BrakingGrip(1))
	}
	got, want := coupled.brakes.motorShare(len(own.Cars)+motor), alone.brakes.motorShare(motor)
	if got != want || want == 0 {
		t.Errorf("its motors take %g of the brake, and %g in their own unit", got, want)
	}
}

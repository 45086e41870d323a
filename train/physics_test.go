package train

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/units"
	"footplate/train/controls"
	"footplate/train/internal/event"
)

func TestPowerFollowsItsCurveWhateverTheShareOfMotors(t *testing.T) {
	for _, cars := range []string{"CAR 40|2|40|1|20|1", "CAR 60|1|30|2|20|0"} {
		for speed, want := range map[float64]float64{20: 1, 60: 50.0 / 60, 120: 50.0 * 80 / (120 * 120)} {
			r := newRig(t, speed*units.KMH, cars).do("P2").run(0.5)
			r.near("the acceleration", r.Acceleration(), want, 0.02)
			predicted, _ := r.Traction(2, r.Speed())
			r.near("the prediction", predicted, r.Acceleration(), 0.02)
		}
	}
}

func TestCurveWithAZeroStillStartsTheTrain(t *testing.T) {
	spec, found, _ := loadFolder(Options{SkipCab: true}, "train.dat", trainDat("ACCELERATION 0,3.6,50,50,1|2,2,50,50,1"))
	r := rigOf(t, spec, "none", 0).do("P1").run(1)
	r.holds("it is reported", len(found) == 1 && found[0].Code == "train-mismatch")
	r.near("the acceleration", r.Acceleration(), 1, 1e-9)
}

func TestDelayAndJerkShapeTheStart(t *testing.T) {
	r := newRig(t, 0, "DELAY 0.5|0.2|0|0", "MOVE 50|100|1000|1000|300|200").do("P2").run(0.5)
	r.near("the effort during the delay", r.Status(0).Effort, 0, 0)
	r.near("the effort a second later", r.run(1).Status(0).Effort, 0.5, 0.01)
	r.near("the effort after shutting off", r.run(3).do("P0").run(0.7).Status(0).Effort, 1, 0.02)
}

func TestDelaysMayDifferByNotch(t *testing.T) {
	r := newRig(t, 0, "HEADER OPENBVE1534", "DELAY 1,0|0|0|0").do("P1").run(0.9)
	r.holds("the first notch is slow", r.s.Acting.Power == 0)
	r.holds("the second is not", r.run(0.2).do("P2").run(tick).s.Acting.Power == 2)
}

func TestFifthDelayOfABVE2FileHoldsBackTheElectricBrake(t *testing.T) {
	r := newRig(t, 20, "HEADER BVE2000000", "DELAY 0|0|0|0|0.5", "BRAKE 1|2|5").do("B4").run(0.5)
	r.near("the electric brake at 0.5 s", r.Status(0).Effort, 0, 0)
	r.near("the electric brake at 0.7 s", r.run(0.2).Status(0).Effort, -1, 1e-9)
}

func TestResistanceGradientAndAltitude(t *testing.T) {
	for _, density := range []float64{1.2, 0.8} {
		r := newRig(t, 30, "PERFORMANCE 3.6|0.35|0|0.002|1", "CAR 40|2|40|1|20|1|3|4").on(Rail{Gradient: 0.01, Adhesion: 1})
		r.around.AirDensity = density
		area := (0.65 + 2*0.2) * 3 * 4
		want := -units.Gravity*(0.002+0.01) - density*area*30*30/(2*120e3)
		r.near("the acceleration", r.run(tick).Acceleration(), want, 1e-4)
	}
}

func TestLoadWeakensPowerAndBrakes(t *testing.T) {
	r := newRig(t, 5)
	r.SetLoad(2)
	empty := 40e3 / (40e3 + 2*52*70)
	r.near("the acceleration", r.do("P2").run(1).Acceleration(), empty, 1e-6)
	r.near("the deceleration", r.do("P0 B4").run(5).Acceleration(), -empty, 0.02)
}

func TestEachBrakeTypeAppliesAndReleases(t *testing.T) {
	for kind, brake := range []string{"BRAKE 0|0|500", "BRAKE 1|0|500", "BRAKE 2|0|0"} {
		r := newRig(t, 60, brake).do("SRV").run(10)
		r.holds("the service brake is on", r.Acceleration() < -0.97 && r.Acceleration() > -1.11)
		r.holds("only the automatic brake lowers its pipe", (r.Status(0).Pipe < 400e3) == (kind != 0))
		r.do("REL").run(25)
		r.near("the released cylinder", r.Status(2).Cylinder, 0, 0)
		r.holds("air was heard", r.count(event.AirReleased, 0) >= 3)
		r.near("the emergency cylinder", r.do("EB").run(10).Status(1).Cylinder, 437e3, 10e3)
		r.run(60)
		r.holds("it stops and stays", r.Speed() == 0)
	}
}

func TestLapHoldsAPartialApplication(t *testing.T) {
	r := newRig(t, 30, "BRAKE 2|0|0").do("SRV").run(0.6).do("LAP").run(5)
	held := r.Status(1).Cylinder
	r.holds("it is partial", held > 100e3 && held < 300e3)
	r.near("the cylinder later", r.run(10).Status(1).Cylinder, held, 0)
	r.holds("a second pulse adds to it", r.do("SRV").run(0.2).do("LAP").run(5).Status(1).Cylinder > held+30e3)
}

func TestCompressorRefillsTheMainReservoir(t *testing.T) {
	r, started, lowest := newRig(t, 0, "BRAKE 2|0|0"), 0, math.Inf(1)
	for range 6 {
		r.do("EB").run(8).do("REL").run(20, func() { lowest = min(lowest, r.Status(0).Main) })
		started += r.count(event.CompressorRan, 1)
	}
	r.holds("it started below the minimum", started > 0 && lowest < 690e3)
	r.holds("it stops", !r.run(60).s.Cars[0].Air.Compressing && r.Status(0).Main >= 690e3)
}

func TestElectricBrakeBlending(t *testing.T) {
	for brake, want := range map[string]float64{"BRAKE 1|0|10": 1, "BRAKE 1|1|10": 0, "BRAKE 1|2|10": 0.5} {
		r := newRig(t, 50, brake, "PERFORMANCE 7.2|0.35|0|0|0", "ACCELERATION 1.8,1.8,50,50,1|1.8,1.8,50,80,2").do("B4").run(8)
		r.near(brake+": the motor car's air", r.Status(0).BrakeShare, want, 0.02)
		r.near("its electric brake", r.Status(0).Effort, -1, 1e-9)
		r.near("the electric brake in emergency", r.do("EB").run(1).Status(0).Effort, 0, 0)
		r.near("the air below the control speed", r.do("B4").run(60).Status(0).BrakeShare, 1, 0.02)
	}
}

func TestBlendedBrakeStopsOnAFallingGradient(t *testing.T) {
	for _, brake := range []string{"BRAKE 1|1|10", "BRAKE 0|2|10"} {
		r := newRig(t, 10, brake, "CAR 40|3|40|0|20|1", "MOVE 1000|1000|1000|1000|200|400").on(Rail{Gradient: -0.022, Adhesion: 1})
		r.near(brake+": the speed", r.do("B3").run(60).Speed(), 0, 0)
	}
}

func TestHoldBrakeHoldsTheSpeedDownhill(t *testing.T) {
	r := newRig(t, 20, "DEVICE -1|0|0|0|1").on(Rail{Gradient: -0.025, Adhesion: 1})
	r.holds("it takes one of the file's notches", r.spec.BrakeNotches == 3)
	r.near("the speed", r.do("BRAKE_UP").run(60).Speed(), 20, 0.4)
	r.reads("brakeNotchLinear", 0, 1)
	r.do("BRAKE_UP").reads("brakeNotchLinear", 0, 2)
	r.reads("brakeNotchesLinear", 0, 5)
}

func TestConstantSpeedHoldsUphillAndEndsOnBraking(t *testing.T) {
	r := newRig(t, 15, "DEVICE -1|0|0|1|0").do("P2 CONST_SPEED").on(Rail{Gradient: 0.02, Adhesion: 1})
	r.near("the speed", r.run(60).Speed(), 15, 0.3)
	r.holds("it does not brake downhill", r.on(Rail{Gradient: -0.02, Adhesion: 1}).run(20).Speed() > 18)
	r.holds("the brake cancels it", !r.do("B1").Handles().ConstSpeed)
}

func TestLocoBrakeRules(t *testing.T) {
	loco := func(rule string) *rig { return newRig(t, 40, "BRAKE 1|0|500|1", "HANDLE 0|2|4|0|0|2|"+rule) }
	r := loco("0").do("LB1").run(8)
	r.near("the locomotive", r.Status(0).BrakeShare, 0.5, 0.01)
	r.near("the train", r.Status(1).BrakeShare, 0, 0)
	r.near("combined, under the train brake", r.do("B4").run(8).Status(0).BrakeShare, 1, 0.02)
	r.near("independent, under the train brake", loco("1").do("B4").run(8).Status(0).BrakeShare, 0, 0)
	r = loco("2").do("B4 LB1").run(8).do("REL").run(8)
	r.near("blocked", r.Status(1).BrakeShare, 1, 0.02)
	r.near("unblocked", r.do("LB0").run(8).Status(1).BrakeShare, 0, 0)

	r = newRig(t, 40, "BRAKE 2|0|0|2").do("LB2").run(2).do("LB1").run(8)
	r.near("a lapped air handle", r.Status(0).BrakeShare, 0.5, 0.01)
}

func TestSlipGivesNoForceAndShowsOnTheSpeedometer(t *testing.T) {
	r := newRig(t, 5).on(Rail{Adhesion: 0.3}).do("P2").run(1)
	r.near("the speed", r.Speed(), 5, 1e-9)
	r.holds("the wheels race", r.Slipping() && r.s.Cars[0].Wheels > 8)
	r.reads("wheelSlip", 0, 1)
	_, grips := r.Traction(2, 5)
	r.holds("that was foreseen", !grips)
	r.do("P1").run(2)
	r.holds("a lower notch grips", !r.Slipping() && r.s.Cars[0].Wheels == r.Status(0).Speed && r.Speed() > 5.5)
}

func TestStatedFrictionIsObeyed(t *testing.T) {
	r := newRig(t, 5, "PERFORMANCE 3.6|0.12|0|0|0").do("P2").run(1)
	r.holds("the wheels slip", r.Slipping())
}

func TestEachReadhesionDeviceGetsTheTrainMoving(t *testing.T) {
	for _, device := range []string{"0", "1", "2", "3"} {
		r := newRig(t, 0, "DEVICE -1|0|0|0|0|"+device, "ACCELERATION 1,1,200,200,1|3.6,3.6,200,200,1").on(Rail{Adhesion: 0.3})
		r.holds("device "+device+" finds grip", r.do("P2").run(40).Speed() > 1)
		r.near("full power on dry rails", r.on(Rail{Adhesion: 1}).run(25).Acceleration(), 1, 0.01)
	}
}

func TestLockedWheelsSlideAndStopTheSpeedometer(t *testing.T) {
	r := newRig(t, 20).on(Rail{Adhesion: 0.2}).do("EB").run(5)
	r.holds("it slides", r.Status(0).Sliding && r.Speed() > 15)
	r.near("the speedometer", r.s.Cars[0].Wheels, 0, 1e-9)
	r.do("B2").run(5)
	r.holds("a lighter brake grips", !r.Slipping() && r.Acceleration() < -0.45)
}

func TestSandersDoubleTheGripUntilTheyRunOut(t *testing.T) {
	sanders := func(kind string) *rig {
		files := withXML("<Sanders><Type>"+kind+"</Type><Rate>1</Rate><SandLevel>3</SandLevel><NumberOfShots>1</NumberOfShots>"+
			"<ApplicationTime>3</ApplicationTime><ActivationTime>0.5</ActivationTime></Sanders>", "CAR 40|1|20|1|20|1")
		return rigOf(t, cleanSpec(t, files...), "none", 1).on(Rail{Adhesion: 0.3})
	}
	for kind, words := range map[string]string{"PressAndHold": "SAND+", "Toggle": "SAND", "NumberOfShots": "SAND", "Automatic": ""} {
		r := sanders(kind).do("P2 " + words).run(2)
		r.holds(kind+" grips", r.s.Cars[0].Sand.On && !r.Slipping() && r.count(event.SandersRan, 1) == 1)
		r.holds(kind+" runs out", !r.run(2).do(words).run(0.1).s.Cars[0].Sand.On && r.Slipping())
	}
}

func TestSlackRunsOutOneCouplerAtATime(t *testing.T) {
	r := newRig(t, 0, "CAR 80|1|40|3|20|1").do("P1").run(0.15)
	r.holds("only the locomotive moves at first", r.Status(0).Speed > 0 && r.Status(1).Speed == 0)
	r.run(3)
	r.near("the stretched length", r.Front()-r.Rear(), 80+3*0.33, 1e-4)
	r.near("the last car's speed", r.Status(3).Speed, r.Status(0).Speed, 1e-12)
}

func TestHundredCarTrainIsStable(t *testing.T) {
	r := newRig(t, 0, "CAR 120|3|50|97|15|1", "BRAKE 2|0|0", "ACCELERATION 0.1,0.1,50,50,1|0.25,0.25,50,80,2")
	worst, jolt := 0.0, 0.0
	hills := func() {
		for i := range r.track {
			k := r.Under(i)
			k.Front.Gradient = 0.004 * math.Sin(r.Position(i)/150)
			k.Rear = k.Front
			if i > 0 {
				worst = max(worst, math.Abs(r.motion.gap(i-1)-0.3))
				jolt = max(jolt, math.Abs(r.Status(i).Speed-r.Status(i-1).Speed))
			}
		}
	}
	r.holds("it gets going", r.do("P2").run(120, hills).Speed() > 7)
	r.do("P0").run(20, hills).do("SRV").run(90, hills)
	stood := r.Front()
	r.near("its place after standing", r.run(20, hills).Front(), stood, 0)
	r.holds("couplers keep within their travel", worst < 0.03+1e-4)
	r.holds("no car snatches", jolt < 1.5 && !r.Derailed())
}

func TestPlacedTrainStaysOnASteepGradient(t *testing.T) {
	for _, brake := range []string{"BRAKE 0|1|10", "BRAKE 1|2|0", "BRAKE 2|0|0"} {
		for _, how := range []controls.Start{controls.StartService, controls.StartEmergency} {
			r := newRig(t, 0, brake, "PERFORMANCE 1|0.35|0|0|0").on(Rail{Gradient: 0.09, Adhesion: 0.3})
			r.Place(500, 0, how)
			r.near("its front", r.run(60).Front(), 500, 1e-9)
			r.holds("it rolls back once released", r.do("REL").run(20).Front() < 499)
		}
	}
}

func TestGaugesOfAPlacedTrainAreAlreadySettled(t *testing.T) {
	for _, brake := range []string{"BRAKE 0|0|10", "BRAKE 1|0|10", "BRAKE 2|0|0"} {
		r := newRig(t, 0, brake)
		r.Place(0, 0, controls.StartService)
		line, placed := r.s.Pipes, r.Status(0)
		later := r.run(10).Status(0)
		r.near(brake+": the straight pipe", line.Straight, r.s.Pipes.Straight, 5e3)
		r.near(brake+": the brake pipe", placed.Pipe, later.Pipe, 5e3)
		r.near(brake+": the cylinder", placed.Cylinder, later.Cylinder, 10e3)
	}
}

func TestBrakesAloneHoldAStoppedTrain(t *testing.T) {
	r := newRig(t, 5, "BRAKE 1|0|500|1", "HANDLE 0|2|4|0|0|2|0").on(Rail{Gradient: -0.02, Adhesion: 1}).do("LB2").run(60)
	stood := r.Front()
	r.near("the locomotive holds the unbraked cars", r.run(60).Front(), stood, 0)
}

func TestDoorsTakeTimeAndLockOutPower(t *testing.T) {
	r := newRig(t, 0).do("DOORS_LEFT P2").run(0.5)
	r.near("the left doors", r.Doors(Left), 0.4, 0.01)
	r.holds("each car's doors were heard", r.count(event.DoorsOpened, int(Left)) == 3 && r.count(event.PilotLampLit, 0) == 1)
	r.reads("leftDoorsTarget", 1, 1)
	r.reads("rightDoors[1]", 0, 0)
	r.reads("leftDoors[7]", 0, -1)
	r.holds("no power until they are shut", r.run(2).do("DOORS_LEFT").run(1.2).Speed() == 0)
	r.holds("then power", r.run(1).Speed() > 0 && r.DoorsShut())

	r = newRig(t, 0, "DEVICE -1|0|0|0|0|-1|0|0|1|1").do("DOORS_RIGHT").run(1)
	r.holds("the driver cannot work the guard's doors", r.DoorsShut())
}

func TestPantographNeedsALiveWire(t *testing.T) {
	r := rigOf(t, cleanSpec(t, withXML(`<ElectricEngine><Pantograph>true</Pantograph>
		<TractionMotor><MaxAmps>600</MaxAmps></TractionMotor></ElectricEngine>`)...), "none", 0)
	pulls := func() bool { return r.run(1).Acceleration() > 0.5 }
	r.do("P2")
	r.holds("a route that says nothing gives power", pulls())
	r.reads("amps", 0, 600)
	r.Under(0).Supply = &Supply{ThirdRail: Conductor{Volts: 750}}
	r.holds("a third rail is no use", !pulls())
	r.reads("pantographState", 0, 2)
	r.reads("thirdRailVolts", 0, 750)
	r.Under(0).Supply = &Supply{Overhead: Conductor{Volts: 25e3, Height: 5}}
	r.holds("a wire gives power", pulls())
	r.do("PANTOGRAPH_DOWN")
	r.holds("but not with the pantograph down", !pulls())
}

func TestBodyAndHeadMoveWithTheForces(t *testing.T) {
	r := newRig(t, 20).on(Rail{Radius: 400, Adhesion: 1}).run(10)
	r.holds("the body and head lean out of a right-hand curve", r.s.Cars[0].Body.Roll.At < -0.005 && r.EyeSway().X() < -0.01)
	r.holds("the matrix leans the roof left", r.Lean(0, 1.435).Mul4x1(mgl64.Vec4{0, 3, 0, 1}).X() < -0.03)
	r.on(Rail{Radius: 400, Cant: 1.435 / units.Gravity, Adhesion: 1}).run(20)
	r.near("the roll at the balancing cant", r.s.Cars[0].Body.Roll.At, 0, 1e-6)
	r.on(Rail{Adhesion: 1}).do("B4").run(6)
	r.holds("braking dips the nose and throws the head forward", r.s.Cars[0].Body.Pitch.At < 0 && r.EyeSway().Z() > 0.01)
	r.holds("the matrix lowers the front", r.Lean(0, 1.435).Mul4x1(mgl64.Vec4{0, 0, 10, 1}).Y() < 0)
}

func TestRoughTrackShakesOnlyAMovingTrain(t *testing.T) {
	shake := func(speed, accuracy float64) (most float64) {
		r := newRig(t, speed).on(Rail{Adhesion: 1, Accuracy: accuracy})
		r.run(30, func() { most = max(most, math.Abs(r.s.Cars[1].Body.Roll.At)) })
		return most
	}
	if usual := shake(25, 2); shake(25, 0) != 0 || shake(0, 4) != 0 || usual < 0.002 || usual > 0.02 || shake(25, 4) < 1.9*usual {
		t.Errorf("rolls of %g, %g, %g and, standing, %g", shake(25, 0), usual, shake(25, 4), shake(0, 4))
	}
}

func TestTopplingAndDerailment(t *testing.T) {
	curve := Rail{Radius: 100, Adhesion: 1} // the wheels lift at 21 m/s
	r := newRig(t, 20.5).on(curve).run(5)
	r.holds("it keeps its wheels down", r.s.Cars[0].Body.Tip == 0)
	r = newRig(t, 22).on(curve).run(5)
	r.holds("it lifts them outwards", r.Tipped(0) && r.s.Cars[0].Body.Tip < 0 && !r.Derailed())
	r.holds("and settles on the straight", r.on(Rail{Adhesion: 1}).run(15).s.Cars[0].Body.Tip == 0)
	r = newRig(t, 28).on(curve).run(20)
	r.holds("it goes over and stops", r.s.Cars[0].Derailed && r.s.Cars[2].Derailed && r.Speed() == 0)
	r.near("its angle", r.s.Cars[0].Body.Tip, -math.Pi/2, 1e-9)

	r.Train = r.spec.New(Setup{NoDerailments: true})
	r.Place(0, 28, controls.StartReady)
	r.holds("unless that is switched off", !r.on(curve).run(20).Derailed())
}

func TestDerailmentBurstsTheBrakePipe(t *testing.T) {
	r := newRig(t, 20, "BRAKE 2|0|0", "CAR 80|1|40|20|20|1", "DEVICE -1|0|0|0|0|0").do("LAP")
	r.Derail(10)
	r.Derail(11)
	r.Derail(12)
	r.holds("the pipe loses air", r.run(0.2).Status(0).Pipe < 487e3)
}

func TestBuffersStopAndMayDerail(t *testing.T) {
	r := newRig(t, 3).run(1)
	r.near("a buffer not yet reached", r.HitBuffer(1100, FrontEnd), 0, 0)
	r.near("the blow", r.HitBuffer(1002, FrontEnd), 3, 1e-9)
	r.holds("it stands at the buffer, on the rails", r.Speed() == 0 && math.Abs(r.Front()-1002) < 1e-9 && !r.Derailed())
	r = newRig(t, -20).run(1)
	r.HitBuffer(r.Rear()+0.1, RearEnd)
	r.holds("a hard blow derails the nearest cars", r.s.Cars[2].Derailed && r.s.Cars[1].Derailed && !r.s.Cars[0].Derailed)
}

func TestCollisionKeepsMomentum(t *testing.T) {
	behind, ahead := newRig(t, 6), newRig(t, 0, "CAR 60|2|60|2|20|1")
	ahead.Place(1000+ahead.spec.Length-0.05, 0, controls.StartReady)
	behind.near("the closing speed", Collide(Tip{behind.Train, FrontEnd}, Tip{ahead.Train, RearEnd}, behind.Front()-ahead.Rear()), 6, 1e-9)
	behind.near("its speed", behind.Speed(), 2, 1e-9)
	behind.near("the other's", ahead.Speed(), 2, 1e-9)
	behind.near("the overlap", behind.Front()-ahead.Rear(), 0, 1e-9)
}

func TestLockedWheelsStillStopATrainButLaterThanTurningOnes(t *testing.T) {
	distance := func(words string) float64 {
		r := newRig(t, 20).on(Rail{Adhesion: 0.2}).do(words).run(90)
		r.holds(words+" stops it", r.Speed() == 0)
		return r.Front()
	}
	if locked, turning := distance("EB"), distance("B2"); locked <= turning {
		t.Errorf("it slid to a stop in %.0f m, and braked to one in %.0f m", locked, turning)
	}
}

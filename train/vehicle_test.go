package train

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/units"
	"footplate/train/controls"
	"footplate/train/internal/traction"
)

const tableHeader = "BveTs Vehicle Performance Table 2.01|"

// vehicleFiles is a BVE 5 vehicle by the names of its files. "|" ends a line.
type vehicleFiles map[string]string

// smallVehicle is a motor car of 30 t and a trailer of 20 t, with no delays, resistance or turning
// masses. A load of 1 adds 10 t. At full service each car's shoes give 400 kPa × 0.25 m² × 0.25 = 25 kN.
// Each pair of changes is a file's name, and lines to add to it or, if they begin with "=", its whole text.
func smallVehicle(changes ...string) vehicleFiles {
	files := vehicleFiles{
		"Vehicle.txt": `BveTs Vehicle 2.00|Parameters = Data\Parameters.txt|PerformanceCurve = Data\Curves.txt`,
		"Data/Parameters.txt": "BveTs Vehicle Parameters 2.01|FirstCar = M|[Cab]|PowerNotchCount = 2|BrakeNotchCount = 4|" +
			"[MainCircuit]|LeverDelay = 0|[Ecb]|LeverDelay = 0|MaximumPressure = 400000|PressureRates = 0, 0.25, 0.5, 0.75, 1, 1.2|" +
			"[Brake]|PistonArea = 0.25|ShoeFriction = 0.25, 0, 0|[Passengers]|Capacity = 100|BodyWeight = 50|" +
			"[Dynamics]|MotorcarWeight = 30000|TrailerWeight = 20000|MotorcarCount = 1|TrailerCount = 1|" +
			"MotorcarInertiaFactor = 0|TrailerInertiaFactor = 0|RunningResistanceFactor = 0, 0, 0",
		"Data/Curves.txt": "[Power]|Force = F.csv|MaxForce = FMax.csv|Current = I.csv|MaxCurrent = IMax.csv|NoLoadCurrent = I0.csv|Params = Steps.csv",
		"Data/F.csv":      tableHeader + "0,20000,50000|36,20000,50000|108,10000,20000",
		"Data/FMax.csv":   tableHeader + "0,30000,75000|36,30000,75000|108,10000,20000",
		"Data/I.csv":      tableHeader + "0,100,220|36,100,220|108,60,100",
		"Data/IMax.csv":   tableHeader + "0,140,320|36,140,320|108,60,100",
		"Data/I0.csv":     tableHeader + "0,20,20",
		"Data/Steps.csv":  tableHeader + "JerkRegulation_Up,100,100|JerkRegulation_Down,200,200",
		"Data/BF.csv":     tableHeader + "0,30000",
		"Data/BI.csv":     tableHeader + "0,300",
	}
	for pair := range slices.Chunk(changes, 2) {
		whole, replaces := strings.CutPrefix(pair[1], "=")
		if !replaces {
			whole = files[pair[0]] + "|" + pair[1]
		}
		files[pair[0]] = whole
	}
	return files
}

const (
	parametersFile, stepsFile = "Data/Parameters.txt", "Data/Steps.csv"
	curvesFile, electricBrake = "Data/Curves.txt", "[Brake]|Force = BF.csv|Current = BI.csv"
)

func (files vehicleFiles) load() (*Spec, []diag.Diagnostic, error) {
	disk := fstest.MapFS{}
	for name, text := range files {
		disk["Unit/"+name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "|", "\r\n"))}
	}
	f, _ := content.NewLibrary(disk, "").Root().Find("Unit/Vehicle.txt")
	ld, _ := content.NewLoader(content.LoaderOptions{})
	spec, err := Load(ld, f, Options{SkipCab: true, SkipExterior: true})
	return spec, ld.Diagnostics(), err
}

func vehicleRig(t testing.TB, speed float64, changes ...string) *rig {
	t.Helper()
	spec, found, err := smallVehicle(changes...).load()
	if err != nil || len(found) > 0 {
		t.Fatalf("loading: %v %v", err, found)
	}
	return rigOf(t, spec, "none", speed)
}

// at runs for some seconds at one speed, so that the tables are read at a known place.
func (r *rig) at(speed, seconds float64) *rig {
	return r.run(seconds, func() { r.Carry(r.Front(), speed) })
}

func (r *rig) gives(what string, acceleration, amps float64) {
	r.t.Helper()
	r.near("the acceleration "+what, r.Acceleration(), acceleration, 1e-3)
	r.near("the current "+what, r.motors.current(), amps, 0.01)
}

func (r *rig) cylinders(motor, trailer float64) {
	r.t.Helper()
	r.near("the motor car's kPa", r.Status(0).Cylinder/1e3, motor, 0.01)
	r.near("the trailer's kPa", r.Status(1).Cylinder/1e3, trailer, 0.01)
}

func TestVehiclePullsAsItsTablesSay(t *testing.T) {
	r := vehicleRig(t, 0)
	r.do("P1").at(5, 3).gives("in notch 1", 20.0/50, 100)
	r.do("P2").at(5, 3).gives("in notch 2", 50.0/50, 220)
	r.at(20, 3).gives("half way from 36 to 108 km/h", 35.0/50, 160)
	r.at(40, 3).gives("past the last row", 20.0/50, 100)
	r.reads("amps", -1, 100)

	// 10% of 30 t and 5% of 20 t turn, and take their part of the force but not of gravity.
	r = vehicleRig(t, 0, parametersFile, "MotorcarInertiaFactor = 0.1|TrailerInertiaFactor = 0.05").on(Rail{Gradient: 0.01, Adhesion: 1})
	r.do("P2").at(5, 3).gives("uphill", (50-50*0.0980665)/54, 220)
}

func TestVehicleCurrentFollowsItsJerk(t *testing.T) {
	r := vehicleRig(t, 0, stepsFile, "BreakerDelay_On,0.5|ResetTime,2,2").do("P2")
	r.at(5, 0.48).gives("before the breaker closes", 0, 0)
	r.at(5, 0.21).gives("at the idle current", 0, 20)
	r.at(5, 1).gives("half way from idle to full", 0.5, 120)
	r.at(5, 2).do("P0").at(5, 0.5).gives("while it is shut off", 0.5, 120)
	r.at(5, 0.61).do("P2").at(5, 2.4).gives("until the breaker has reset and closed", 0, 0)
	r.holds("it pulls again", r.at(5, 1).Acceleration() > 0)
}

func TestVehicleMakesUpForItsLoad(t *testing.T) {
	r := vehicleRig(t, 0)
	r.SetLoad(1) // 60 t need 60 kN, which is 0.4 of the way from 50 to 75 kN
	r.do("P2").at(5, 4).gives("at a load of 1", 1, 220+0.4*100)
	r.SetLoad(5) // 100 t
	r.at(5, 4).gives("past the full table", 75.0/100, 320)
	r.SetLoad(1)
	r.do("P0 B4").at(5, 6).gives("under the brake", -1, 0)
	r.cylinders(480, 480)

	r = vehicleRig(t, 0, parametersFile, "[]|LoadCompensating = false")
	r.SetLoad(1)
	r.do("P2").at(5, 4).gives("with no device", 50.0/60, 220)
	r.do("P0 B4").at(5, 6).gives("under the brake with no device", -50.0/60, 0)
}

func TestVehicleStepsWaitForTheCurrentToFall(t *testing.T) {
	r := vehicleRig(t, 0, stepsFile, "="+tableHeader+"RequiredNotch_Up,1|RequiredNotch_Down,0,0|CurrentLimitingValue_Empty,80|CurrentLimitingValue_Full,90|StepDelay_Up,0.5")
	r.do("P1").at(19, 2).gives("while 82 A flow", 15.5/50, 82)
	r.at(21, 0.4).gives("during the step's delay", 14.5/50, 78)
	r.at(21, 0.2).gives("on the second step", 33.5/50, 154)
	r.do("P0").at(21, 0.02).gives("when shut off", 0, 0)
	r.SetLoad(1) // which raises the limit to 90 A
	r.do("P1").at(19, 2).gives("with a load", 36.5/60, 166)
}

func TestVehicleThatDoesNotStepBackSaysSo(t *testing.T) {
	r := vehicleRig(t, 0, stepsFile, "RequiredNotch_Down,0,0")
	fresh, _ := r.Traction(1, 5)
	r.do("P2").at(5, 3).do("P1").at(5, 3).gives("back in notch 1", 1, 220)
	held, _ := r.Traction(1, 5)
	r.near("the forecast from rest", fresh, 0.4, 1e-9)
	r.near("the forecast from notch 2", held, 1, 1e-9)
}

func TestVehicleResistanceHasTheDocumentedDefaults(t *testing.T) {
	text := strings.TrimSuffix(smallVehicle()[parametersFile], "RunningResistanceFactor = 0, 0, 0")
	r := vehicleRig(t, 0, parametersFile, "="+text)
	const running = (0.275+0.076)*72*72 + (7.26+0.55)*72 + 486 + 153 // N at 72 km/h
	r.at(20, 1).gives("coasting", -running/50e3, 0)
	r.on(Rail{Radius: -300, Adhesion: 1}).at(20, 0.01).gives("in a curve", -(running+9.80665*0.6*50e3/300)/50e3, 0)
}

func TestVehicleBrakesByItsRatesAndShoes(t *testing.T) {
	r := vehicleRig(t, 0)
	r.do("B1").at(10, 0.5).cylinders(100-math.Pow(math.Sqrt(100e3)-500*0.5/2, 2)/1e3, 100-math.Pow(math.Sqrt(100e3)-500*0.5/2, 2)/1e3)
	r.at(10, 3).gives("in B1", -0.25, 0)
	r.do("EB").at(10, 3).gives("in emergency", -1.2, 0)
	r.near("the main reservoir's kPa", r.Status(0).Main/1e3, 800-480.0/20, 0.01)
	r.do("B0").at(10, 4).cylinders(0, 0)

	r = vehicleRig(t, 0, parametersFile, "[Brake]|ShoeFriction = 0.25, 0.01, 0.025")
	r.do("B4").at(72*units.KMH, 4).gives("at 72 km/h", -1.72/2.8, 0)

	r = vehicleRig(t, 20)
	start := r.do("B4").at(20, 4).Front()
	r.Carry(start, 20)
	r.near("the metres to stop at 1 m/s²", r.run(25).Front()-start, 200, 0.2)
}

func TestVehicleAirMakesUpWhatTheMotorsLack(t *testing.T) {
	// The motors' 30 kN are worth 480 kPa in one car.
	r := vehicleRig(t, 0, curvesFile, electricBrake, parametersFile, "[AirSupplement]|MaximumPressure = 400000|InitialPressure = 20000|ShoeFriction = 0.25|[BcServo]|ApplyStart = 0|ReleaseStart = 0")
	r.do("B4").at(10, 4).gives("in B4", -1, -300)
	r.cylinders(20, 400-(480+20-400))
	r.do("B2").at(10, 4).gives("in B2", -0.5, -150)
	r.at(1, 4).gives("below the regeneration limit", -0.5, 0)
	r.cylinders(200, 200)
	r.do("B0").at(2, 4).do("B2").at(2, 4).gives("begun below 10 km/h", -0.5, 0)
	r.do("EB").at(10, 4).gives("in emergency", -1.2, 0)
}

func TestVehicleWithStraightAirAndALockoutValve(t *testing.T) {
	r := vehicleRig(t, 0, curvesFile, electricBrake, parametersFile, "[Smee]|[LockoutValve]|MaximumPressure = 400000|InitialPressure = 0|[Bc]|ApplyStart = 0|ReleaseStart = 0")
	const full = 0.94 * (400 - 30)
	r.do("B4").at(10, 4).gives("in B4", -(30+full/16)/50, -300)
	r.cylinders(0, full)
	r.reads("straightAirPipe", -1, 400e3)
	r.do("EB").at(10, 4).cylinders(0.94*(480-30), 0.94*(480-30))
	r.reads("brakePipe", -1, 0)
	r.do("B0").at(10, 0.5).cylinders(0.94*(480-30), 0.94*(480-30)) // until the pipe is charged
	r.at(10, 6).cylinders(0, 0)
	r.reads("brakePipe", -1, 490e3)
}

func TestVehicleWithAnAutomaticAirBrake(t *testing.T) {
	r := vehicleRig(t, 0, parametersFile, "[Cl]")
	r.holds("it has that handle", r.spec.AirBrake && r.spec.BrakeNotches == controls.Service)
	r.do("B2").at(10, 2).do("B1").at(10, 5)
	held := r.Status(0).Cylinder
	r.holds("lap holds part of the brake", held > 50e3 && held <= 400e3)
	r.at(10, 5).gives("in lap", -held/400e3, 0)
	r.do("B0").at(10, 20).cylinders(0, 0)
}

func TestVehicleHoldsItsSpeed(t *testing.T) {
	hold := "[Cab]|HoldingSpeedBrake = true|BrakeText = N, H, 1, 2, 3, EB|[ConstantSpeedControl]|Power = 3"
	r := vehicleRig(t, 20, curvesFile, electricBrake, parametersFile, hold).on(Rail{Gradient: -0.02, Adhesion: 1})
	r.Apply(controls.Command{Control: controls.HoldBrake})
	r.holds("notch 1 is the hold brake", r.spec.BrakeNotches == 3 && r.HandleNames().Brake == "H")
	r.near("the speed under the hold brake", r.run(30).Speed(), 20, 0.3)
	r.do("B1").at(1, 4).cylinders(200, 200)
	r.holds("the next notch has the file's name", r.HandleNames().Brake == "1")
	for _, gradient := range []float64{-0.02, 0.02} {
		r.Place(0, 20, controls.StartReady)
		r.Apply(controls.Command{Control: controls.ToggleConstSpeed})
		r.near("the constant speed", r.on(Rail{Gradient: gradient, Adhesion: 1}).run(30).Speed(), 20, 0.5)
	}
}

func TestVehicleWheelsGripAgain(t *testing.T) {
	slippery := Rail{Adhesion: 0.2} // which takes 0.69 m/s² from a car
	gain := func(notch string, speed float64, changes ...string) (gained float64, slipping int) {
		r := vehicleRig(t, speed, changes...).on(slippery).do(notch)
		r.run(15, func() { slipping += int(truth(r.Slipping())) })
		return math.Abs(r.Speed() - speed), slipping
	}
	for _, c := range []struct {
		notch, device string
		speed         float64
	}{{"P2", "[PowerReAdhesion]|SlipVelocity = 1|HoldingTime = 1", 0}, {"B4", "[BrakeReAdhesion]|SlipVelocity = 1|HoldingTime = 1", 30}} {
		without, always := gain(c.notch, c.speed)
		with, sometimes := gain(c.notch, c.speed, parametersFile, c.device)
		if with < 1.2*without || sometimes == 0 || sometimes > always/2 {
			t.Errorf("in %s the speed changes by %g m/s with the device and %g without; the wheels slip for %d and %d ticks", c.notch, with, without, sometimes, always)
		}
	}
}

func TestVehicleHasNotchesForItsSafetySystem(t *testing.T) {
	r := vehicleRig(t, 0, parametersFile, "[Cab]|PowerNotchCount = 1|[Ecb]|PressureRates = 0, 0.25, 0.5, 0.75, 1, 1.2, 0.125")
	v := r.spec.vehicle()
	r.holds("it has one more of each", v.ExtraPower == 1 && v.ExtraBrake == 1 && v.PowerNotches == 1)
	r.holds("its plug-in is told of shut doors, and of the cancel notch", v.StartsOpen && v.CancelNotch == 1)
	r.s.Driver.Power = 2
	r.at(5, 3).gives("in the extra power notch", 1, 220)
	r.s.Driver.Power, r.s.Driver.Brake = 0, 6
	r.at(5, 3).cylinders(50, 50)
}

func TestVehicleWithAFractionOfAMotorCar(t *testing.T) {
	r := vehicleRig(t, 0, parametersFile, "MotorcarCount = 0.5|TrailerCount = 0.5")
	r.holds("it has one car", len(r.spec.Cars) == 1)
	r.do("P2").at(5, 3).gives("from half the force on half the mass", 1, 220)
	r.do("P0 B4").at(5, 6).gives("under the brake", -1, 0)
}

func TestVehicleResumesExactlyAndAllocatesNothing(t *testing.T) {
	r := vehicleRig(t, 15, curvesFile, electricBrake).do("P2").run(1).do("P0 B3").run(0.7)
	saved, _ := r.MarshalJSON()
	other := rigOf(t, r.spec, "none", 0)
	if err := other.UnmarshalJSON(saved); err != nil {
		t.Fatal(err)
	}
	want, _ := r.run(3).MarshalJSON()
	got, _ := other.run(3).MarshalJSON()
	r.holds("the runs agree", bytes.Equal(got, want))
	r.near("allocations", testing.AllocsPerRun(10, func() { r.Step(tick, &r.around) }), 0, 0)
}

func TestOldVersionsAndSpreadsheetsGiveTheSameVehicle(t *testing.T) {
	figures := func(files vehicleFiles) string {
		spec, found, err := files.load()
		if err != nil || len(found) > 0 {
			t.Fatalf("loading: %v %v", err, found)
		}
		var out strings.Builder
		spec.WriteFigures(&out)
		return out.String()
	}
	old := smallVehicle(
		"Vehicle.txt", "=\uFEFFBvets Vehicle 0.03 : UTF-8|[Summary]|Title = 古い車両|Author = x|parameters=data/parameters.TXT # a comment|PERFORMANCECURVE = Data\\Curves.txt;another",
		parametersFile, "="+strings.NewReplacer("2.01", "0.04:shift_jis|;\x93\x64\x8e\xd4", "[Brake]|PistonArea", "[BCServo]|PistonArea", "|ShoeF", "|[brake]|ShoeF").Replace(smallVehicle()[parametersFile]),
		parametersFile, "[AirSupplement]|MotorcarRate = 0.5|[Engine.dll]|Anything = 1",
		"Data/F.csv", "=BveTs Vehicle Performance Table 0.01,,,|#,p1,p2,|,,,|108,10000,20000,|0,\"20000\",50000,|36,20000,50000,")
	if figures(old) != figures(smallVehicle()) {
		t.Errorf("got\n%s\nwant\n%s", figures(old), figures(smallVehicle()))
	}
}

func TestVehicleFaultsAreReportedWhereTheyAre(t *testing.T) {
	for _, c := range []struct {
		file, added string
		code        diag.Code
	}{
		{parametersFile, "MotorcarWeigth = 1", diag.UnknownKey},
		{parametersFile, "[Dinamics]", diag.UnknownSection},
		{parametersFile, "TrailerCount = 1e9", diag.BadValue},
		{parametersFile, "MotorcarCount = 0", "train-cannot-move"},
		{parametersFile, "[Ecb]|PressureRates = 0, 1", "train-mismatch"},
		{parametersFile, "[Ecb]|PressureRates = " + strings.Repeat("0,", 2000) + "1", diag.LimitExceeded},
		{"Data/F.csv", "120" + strings.Repeat(",1", 300), diag.LimitExceeded},
		{"Data/F.csv", "120,much", diag.BadNumber},
		{parametersFile, "[Cab]|HoldingSpeedNotchCount = 3|[OneLeverCab]", diag.Unsupported},
		{parametersFile, "[PowerReAdhesion]|ReferenceAcceleration = 2", diag.Unsupported},
		{stepsFile, "Jerk,1", diag.UnknownKey},
		{"Vehicle.txt", "Sound = None.txt", diag.FileNotFound},
	} {
		files := smallVehicle(c.file, c.added)
		_, found, err := files.load()
		if err != nil || len(found) != 1 || found[0].Code != c.code || !strings.HasSuffix(found[0].Pos.File, c.file) || found[0].Pos.Line != 1+strings.Count(files[c.file], "|") {
			t.Errorf("%.40q gives %v %v, want %s on its last line", c.added, err, found, c.code)
		}
	}
	if _, _, err := smallVehicle("Vehicle.txt", "=BveTs Vehicle 2.00").load(); err == nil {
		t.Error("a vehicle with no parameters loads")
	}
}

func TestVehicleMotorNoise(t *testing.T) {
	r := vehicleRig(t, 0, "Vehicle.txt", "MotorNoise = Noise.txt", "Noise.txt", "=[Power]|Volume = V.csv|Frequency = P.csv",
		"V.csv", "=bvets motor noise table 0.01|#,0,1|0,1,0|18,,1|36,0", "P.csv", "=bvets motor noise table 0.01|0,0.5|36,1.5")
	tracks := r.spec.Cars[0].MotorNoise.Power
	at := func(table traction.Table) float64 { return table.At(5) }
	got := []float64{at(tracks[0].Volume), at(tracks[0].Pitch), at(tracks[1].Volume), at(tracks[1].Pitch)}
	if !slices.Equal(got, []float64{0.5, 1, 1, 1}) {
		t.Errorf("the volumes and pitches at 18 km/h are %v", got)
	}
}

func FuzzVehicle(f *testing.F) {
	base := smallVehicle(curvesFile, electricBrake+"|Params = Steps.csv")
	names := slices.Sorted(maps.Keys(base))
	for i, name := range names {
		f.Add(uint8(i), base[name])
	}
	for _, more := range []string{"[Smee]|[Bc]|[LockoutValve]|[BrakeReAdhesion]|[PowerReAdhesion]", "[Cl]|[Cab]|HoldingSpeedBrake = true|BrakeText = a,b,c,d", "[OneLeverCab]|BrakeNotchCount = 1|HoldingSpeedBrake = 1"} {
		f.Add(uint8(slices.Index(names, parametersFile)), base[parametersFile]+"|"+more)
	}
	f.Fuzz(func(t *testing.T, file uint8, text string) {
		files := maps.Clone(base)
		files[names[int(file)%len(names)]] = text
		spec, _, err := files.load()
		if err != nil {
			return
		}
		r := rigOf(t, spec, "none", 10)
		for _, words := range []string{"P9", "P0 B2", "EB", "B0"} {
			r.do(words).run(0.6).HandleNames()
		}
		if _, err := r.MarshalJSON(); err != nil { // which refuses what is not a finite number
			t.Fatal(err)
		}
	})
}

func TestVehicleSaysHowLongItsPassengersTake(t *testing.T) {
	r := vehicleRig(t, 0, parametersFile, "[Passengers]|BoardingSpeed = 2|AlightingSpeed = 5") // of 100 in a car
	r.near("the seconds for 50 to get off and 70 on", r.spec.Stock.ExchangeTime(10, 1, 1.2), 10+35, 1e-9)
	r.near("the seconds for 20 to get off and 40 on", r.spec.Stock.ExchangeTime(10, 0.2, 0.4), 10+20, 1e-9)
	r.near("the seconds for 100 to get off", r.spec.Stock.ExchangeTime(10, 1, 0), 20, 1e-9)
}

func TestVehicleReadhesionHeedsTheWheelsAcceleration(t *testing.T) {
	// watch returns the highest slip in m/s, and the lowest current after it was noticed.
	watch := func(keys string) (slip, amps float64) {
		r := vehicleRig(t, 0, parametersFile, "[PowerReAdhesion]|SlipVelocity = 7.2|"+keys).on(Rail{Adhesion: 0.2}).do("P2")
		car, amps := &r.s.Cars[0], math.Inf(1)
		r.run(5, func() {
			slip = max(slip, car.Wheels-car.Speed)
			if car.Control.Slip.Phase != traction.Watching {
				amps = min(amps, car.Control.Current)
			}
		})
		return slip, amps
	}
	early, held := watch("SlipAcceleration = 5")
	late, _ := watch("SlipAcceleration = 1000")
	_, cut := watch("BalanceAcceleration = -1000")
	if early > 0.5 || late < 2 || held < 90 || cut > 20 {
		t.Errorf("the slip is %g m/s if it is noticed early, and %g if late; the current falls to %g A, or to %g if it is cut fully", early, late, held, cut)
	}
}

func TestVehicleWithAnAutomaticAirBrakeUsesItsMotors(t *testing.T) {
	// The motors' 30 kN are worth 480 kPa in one car.
	r := vehicleRig(t, 0, curvesFile, electricBrake, parametersFile, "[Cl]|[AirSupplement]|MaximumPressure = 400000|InitialPressure = 20000|ShoeFriction = 0.25")
	r.do("B2").at(10, 2).do("B1").at(10, 5)
	asked := r.s.Cars[0].Air.Cylinder / 1e3
	r.gives("in lap", -asked/400, -300*asked/400)
	r.cylinders(20, asked-(1.2*asked+20-asked))
	r.at(1, 2).gives("below the regeneration limit", -asked/400, 0)
	r.cylinders(asked, asked)
	r.do("B0").at(10, 20).gives("when released", 0, 0)
	r.do("EB").at(10, 8).gives("in emergency", -r.s.Cars[0].Air.Cylinder/400e3, 0)
}

func TestVehicleBrakesInItsHoldingNotches(t *testing.T) {
	const holding = "[Cab]|HoldingSpeedNotchCount = 2|HoldingSpeedText = off, low"
	r := vehicleRig(t, 0, curvesFile, electricBrake, parametersFile, holding,
		"Data/BF.csv", "="+tableHeader+"0,10000,30000", "Data/BI.csv", "="+tableHeader+"0,120,300")
	r.do("P1 POWER_DOWN POWER_DOWN").at(10, 2).gives("in the first", -0.2, -120)
	r.cylinders(0, 0)
	r.holds("it has the file's name", r.HandleNames().Power == "low")
	r.do("POWER_DOWN POWER_DOWN").at(10, 2).gives("in the last", -0.6, -300)
	r.holds("it has the usual name", r.HandleNames().Power == "H2")
	saved, _ := r.MarshalJSON()
	other := rigOf(t, r.spec, "none", 0)
	r.holds("a save keeps it", other.UnmarshalJSON(saved) == nil && other.Handles().Holding == 2)
	r.do("POWER_UP").at(10, 2).gives("back in the first", -0.2, -120)
	r.do("P1").at(10, 3).gives("under power", 0.4, 100)

	r = vehicleRig(t, 0, curvesFile, electricBrake, parametersFile, holding)
	r.do("POWER_DOWN").at(10, 2).gives("with one step for two notches", -0.3, -150)
}

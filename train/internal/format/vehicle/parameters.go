package vehicle

import (
	"cmp"
	"maps"

	"footplate/content/diag"
	"footplate/content/units"
	"footplate/train/internal/airbrake"
	"footplate/train/internal/format/field"
	"footplate/train/internal/traction"
	"footplate/train/stock"
)

// The ranges of values, far above those of any real vehicle.
const (
	highestPressure = 1e8 // Pa
	longestTime     = 600 // s
	fastest         = 1e4 // km/h
	mostRates       = 4 * stock.MaxNotches

	unstated = -1 // a value whose default depends on others
)

// parameters is what a parameters file says, in SI units. What needs no more work is put straight
// into performance.
type parameters struct {
	sections    map[string]diag.Pos
	performance stock.Performance
	air         airbrake.Equipment
	cab         cabParameters
	brake       brakeParameters
	cars        carParameters
	equalising  airbrake.Valve
}

type cabParameters struct {
	power, brake, holding                 int // notches
	holdBrake                             bool
	powerNames, brakeNames, reverserNames []string
	holdingNames                          []string // from off
	cruise                                [3]int   // what the constant speed device does under power, in neutral and under braking
	powerDelay, brakeDelay                float64
}

type brakeParameters struct {
	full    float64   // the command at a rate of 1
	rates   []float64 // by notch
	ratesAt diag.Pos
}

type carParameters struct {
	motorFirst, compensates bool
	motor, trailer          carKind
	length, doorTime        float64
	capacity, bodyMass      float64
	boarding, alighting     float64          // people a second, in each car
	resistance              stock.Resistance // of the whole train
	eye                     [3]float64       // from the front of the train, at rail level
	countAt                 diag.Pos
}

// A carKind is the motor cars, or the trailers. Their count may be a fraction.
type carKind struct{ mass, count, inertia float64 }

// defaults returns the values that BVE documents for a file that states none.
func defaults() *parameters {
	valve := airbrake.Valve{Apply: 500, Release: 500, Vent: 1000, VolumeRatio: 20}
	p := &parameters{
		performance: stock.Performance{
			Drive: traction.Drive{BrakeFrom: unstated, BrakeUntil: 5 * units.KMH, Slip: traction.Guard{Margin: 2 * units.KMH, Onset: 10 * units.KMH, Recovery: 2 * units.KMH, Hold: 2}},
			Air: airbrake.Valves{Gain: unstated, Offset: unstated, Straight: valve, Pipe: valve,
				Cylinder: airbrake.CylinderValve{Valve: valve, ApplyStart: 20e3, ReleaseStart: 20e3}},
			Shoes:       airbrake.Shoes{Area: 0.4, A: 0.26, B: 0.01 / units.KMH, C: 0.025 / units.KMH},
			Skid:        traction.Guard{Margin: 10 * units.KMH, Onset: 20 * units.KMH},
			Blend:       stock.Blend{FirstNotch: 1, Full: 440e3, Initial: 40e3, Until: 5 * units.KMH, Friction: 0.18},
			CancelNotch: 1,
		},
		air: airbrake.Standard(), equalising: valve,
		cab:   cabParameters{power: 5, brake: 8, powerDelay: 0.5, brakeDelay: 0.2},
		brake: brakeParameters{full: 440e3},
		cars: carParameters{
			compensates: true, motor: carKind{31500, 5, 0.1}, trailer: carKind{31500, 5, 0.05}, length: 20, doorTime: 5,
			capacity: 150, bodyMass: 65, boarding: 3.15, alighting: 6.3, eye: [3]float64{-1, 2.5, -1},
			resistance: stock.Resistance{Constant: unstated, Linear: unstated, Square: unstated, Curve: unstated},
		},
	}
	p.air.MainMin, p.air.MainMax, p.air.CompressorRate, p.air.PipeNormal = 700e3, 800e3, 5e3, 490e3
	return p
}

func (r *reader) readParameters(f stock.Reference) bool {
	p := defaults()
	known := p.cabKeys()
	maps.Copy(known, p.brakeKeys())
	maps.Copy(known, p.carKeys())
	var ok bool
	p.sections, ok = r.sections(f, known)
	r.train.Sources = append(r.train.Sources, f.File)
	r.train.Performance, r.train.ParametersFile = &p.performance, f.File
	r.train.Stated["MainReservoirMinimumPressure"] = cmp.Or(p.sections["compressor"], f.File.Pos())
	r.train.Stated["BrakePipeNormalPressure"] = cmp.Or(p.sections["cl"], p.sections["smee"], f.File.Pos())
	r.buildBrake(p)
	r.buildHandles(p)
	r.buildCars(p)
	return ok
}

func (p *parameters) has(section string) bool {
	_, found := p.sections[section]
	return found
}

func pressure(dst *float64) func(field.Value) { return number(dst, 1, 0, highestPressure) }
func speed(dst *float64) func(field.Value)    { return number(dst, units.KMH, 0, fastest) }
func seconds(dst *float64) func(field.Value)  { return number(dst, 1, 0, longestTime) }
func rate(dst *float64) func(field.Value)     { return number(dst, 1, 0, 1e9) }

// acceleration reads km/h/s, and deceleration stores the same with the other sign.
func acceleration(dst *float64) func(field.Value) { return number(dst, units.KMH, -1e9, 1e9) }
func deceleration(dst *float64) func(field.Value) { return number(dst, -units.KMH, -1e9, 1e9) }

func words(dst *[]string) func(field.Value) {
	return func(v field.Value) {
		*dst = nil
		for _, part := range v.Split() {
			*dst = append(*dst, part.Text)
		}
	}
}

// cabKeys returns the sections about the handles and the motors.
func (p *parameters) cabKeys() map[string]keys {
	c, drive := &p.cab, &p.performance.Drive
	cab := keys{
		"PowerNotchCount": whole(&c.power, 1, stock.MaxNotches), "BrakeNotchCount": whole(&c.brake, 1, stock.MaxNotches),
		"HoldingSpeedNotchCount": whole(&c.holding, -stock.MaxNotches, stock.MaxNotches), "HoldingSpeedBrake": flag(&c.holdBrake),
		"AtsCancelNotch":  whole(&p.performance.CancelNotch, 0, stock.MaxNotches),
		"MotorBrakeNotch": whole(&p.performance.Blend.FirstNotch, 0, mostRates),
		"PowerText":       words(&c.powerNames), "BrakeText": words(&c.brakeNames), "ReverserText": words(&c.reverserNames), "HoldingSpeedText": words(&c.holdingNames),
	}
	const lastCruise = 3
	return map[string]keys{
		"Cab": cab, "OneLeverCab": cab,
		"ConstantSpeedControl": {"Power": whole(&c.cruise[0], 0, lastCruise), "Neutral": whole(&c.cruise[1], 0, lastCruise), "Brake": whole(&c.cruise[2], 0, lastCruise)},
		"MainCircuit": {
			"RegenerationLimit": speed(&drive.BrakeUntil), "RegenerationStartLimit": speed(&drive.BrakeFrom),
			"LeverDelay": seconds(&c.powerDelay), "BrakePriority": flag(&p.performance.BrakeFirst), "SlipVelocityCoefficient": notModelled,
		},
		"PowerReAdhesion": {
			"SlipVelocity": speed(&drive.Slip.Margin), "HoldingTime": seconds(&drive.Slip.Hold),
			"CurrentDecrease": rate(&drive.Slip.Cut), "CurrentIncrease": rate(&drive.Slip.Restore),
			"SlipAcceleration": acceleration(&drive.Slip.Onset), "BalanceAcceleration": deceleration(&drive.Slip.Recovery),
			"ReferenceAcceleration": notModelled, "ReferenceDeceleration": notModelled,
		},
	}
}

func valveKeys(v *airbrake.Valve) keys {
	const slowest, quickest = 1, 1e9
	return keys{
		"ApplySpeed": number(&v.Apply, 1, slowest, quickest), "ReleaseSpeed": number(&v.Release, 1, slowest, quickest),
		"RapidReleaseSpeed": number(&v.Vent, 1, slowest, quickest), "VolumeRatio": number(&v.VolumeRatio, 1, 0.01, 1e9),
	}
}

// brakeKeys returns the sections about the air brake.
func (p *parameters) brakeKeys() map[string]keys {
	valves, blend, shoes, skid := &p.performance.Air, &p.performance.Blend, &p.performance.Shoes, &p.performance.Skid
	system := keys{
		"MaximumPressure": number(&p.brake.full, 1, 1, highestPressure), "PressureRates": p.brake.readRates,
		"SapBcRatio": number(&valves.Gain, 1, 0.01, 100), "SapBcOffset": pressure(&valves.Offset),
		"BpInitialPressure": number(&p.air.PipeNormal, 1, 1, highestPressure), "LeverDelay": seconds(&p.cab.brakeDelay),
	}
	blending := keys{
		"MaximumPressure": pressure(&blend.Full), "InitialPressure": pressure(&blend.Initial), "RegenerationLimit": speed(&blend.Until),
		"ShoeFriction": number(&blend.Friction, 1, 0.001, 100),
		"MotorcarRate": unused, // which later versions work out from the cars
	}
	area, c := number(&shoes.Area, 1, 1e-6, 1e3), &valves.Cylinder
	cylinder := valveKeys(&c.Valve)
	maps.Copy(cylinder, keys{
		"ApplyStart": pressure(&c.ApplyStart), "ApplyStop": pressure(&c.ApplyStop),
		"ReleaseStart": pressure(&c.ReleaseStart), "ReleaseStop": pressure(&c.ReleaseStop),
		"PistonArea": area, // where it stood before version 2
	})
	return map[string]keys{
		"Ecb": system, "Smee": system, "Cl": system, "AirSupplement": blending, "LockoutValve": blending, "Bc": cylinder, "BcServo": cylinder,
		"Sap": valveKeys(&valves.Straight), "Bp": valveKeys(&valves.Pipe), "Er": valveKeys(&p.equalising),
		"Brake": {"PistonArea": area, "ShoeFriction": list(number(&shoes.A, 1, 0, 100), number(&shoes.B, 1/units.KMH, 0, 100), number(&shoes.C, 1/units.KMH, 0, 100))},
		"BrakeReAdhesion": {
			"SlipVelocity": speed(&skid.Margin), "HoldingTime": seconds(&skid.Hold), "BcReleaseSpeed": rate(&skid.Cut), "BcApplySpeed": rate(&skid.Restore),
			"SlipDeceleration": acceleration(&skid.Onset), "BalanceDeceleration": deceleration(&skid.Recovery), "ReferenceDeceleration": notModelled,
		},
		"Compressor": {
			"LowerPressure": number(&p.air.MainMin, 1, 1, highestPressure), "UpperPressure": number(&p.air.MainMax, 1, 1, highestPressure),
			"CompressionSpeed": rate(&p.air.CompressorRate),
		},
	}
}

func (b *brakeParameters) readRates(v field.Value) {
	parts := v.Split()
	if len(parts) > mostRates {
		v.Reporter.Errorf(v.At, diag.LimitExceeded, "%s has over %d numbers, and is ignored; shorten it", v.Name, mostRates)
		return
	}
	b.rates, b.ratesAt = make([]float64, len(parts)), v.At
	for i, part := range parts {
		b.rates[i] = b.rates[max(i-1, 0)] // in place of one that cannot be read
		part.Real(&b.rates[i], 1, 0, highestPressure)
	}
}

// carKeys returns the sections about the cars.
func (p *parameters) carKeys() map[string]keys {
	const heaviest, strongest, farthest = 1e8, 1e12, 1e3
	c, drag := &p.cars, &p.cars.resistance
	count := func(dst *float64) func(field.Value) {
		return func(v field.Value) {
			v.Real(dst, 1, 0, stock.MaxCars/2)
			c.countAt = v.At
		}
	}
	return map[string]keys{
		"": {
			"FirstCar":         func(v field.Value) { field.Choice(v, &c.motorFirst, map[string]bool{"M": true, "T": false}) },
			"LoadCompensating": flag(&c.compensates),
		},
		"Dynamics": {
			"MotorcarWeight": number(&c.motor.mass, 1, 1, heaviest), "TrailerWeight": number(&c.trailer.mass, 1, 0, heaviest),
			"MotorcarCount": count(&c.motor.count), "TrailerCount": count(&c.trailer.count),
			"MotorcarInertiaFactor": number(&c.motor.inertia, 1, 0, 100), "TrailerInertiaFactor": number(&c.trailer.inertia, 1, 0, 100),
			"CarLength": number(&c.length, 1, 1, farthest), "CurveResistanceFactor": number(&drag.Curve, 1, 0, strongest),
			"RunningResistanceFactor": list(number(&drag.Square, 1/(units.KMH*units.KMH), 0, strongest),
				number(&drag.Linear, 1/units.KMH, 0, strongest), number(&drag.Constant, 1, 0, strongest)),
		},
		"Passengers": {
			"Capacity": number(&c.capacity, 1, 0, 1e5), "BodyWeight": number(&c.bodyMass, 1, 0, 1e5),
			"BoardingSpeed": rate(&c.boarding), "AlightingSpeed": rate(&c.alighting),
		},
		"Door":      {"CloseTime": seconds(&c.doorTime)},
		"ViewPoint": {"X": number(&c.eye[0], 1, -farthest, farthest), "Y": number(&c.eye[1], 1, -farthest, farthest), "Z": number(&c.eye[2], 1, -farthest, farthest)},
	}
}

package trainxml

import (
	"cmp"
	"maps"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/content/units"
	"footplate/train/internal/airbrake"
	"footplate/train/internal/format/field"
	"footplate/train/internal/traction"
	"footplate/train/stock"
)

// seatedEye is the metres above the rails of a passenger's eye, in a car that does not place it.
const seatedEye = 2.4

func (r *reader) car(e *scan.Element, index int) {
	c := &r.t.Cars[index]
	// What belongs to the cab is read from every car, for its faults, but only the view is kept from other cars.
	cab := r.t
	if index != r.t.DriverCar {
		cab = stock.New()
	}
	var eye mgl64.Vec3
	var eyeAt diag.Pos
	seated := false
	table := r.part(&c.Body)
	maps.Copy(table, r.body(c))
	maps.Copy(table, r.traction(c, cab))
	maps.Copy(table, r.engines(c))
	maps.Copy(table, elements{
		"Brake":                   r.brake(c, cab),
		"DriverPosition":          func(e *scan.Element) { seated, eyeAt = r.value(e).Vector(&eye, reach), e.Pos },
		"DriverSupervisionDevice": r.supervision(cab),
		"InteriorView":            r.file(&cab.Cab.Interior),
		"InteriorDirection": func(e *scan.Element) {
			if r.value(e).Vector(&cab.Cab.Direction, 360) && cab.Cab.Direction[2] != 0 {
				r.ld.Warnf(e.Pos, diag.Unsupported, "the third number of <%s> has no effect, since a view cannot start rolled", e.Name)
			}
		},
		"CameraRestriction": r.cameraLimits(&cab.Cab),
		"DSD":               r.supervision(cab),
		"Windscreen":        r.windscreen(&cab.Devices.Windscreen),
	})
	r.children(e, table)
	r.settleMotor(e, c)
	if seated {
		// The documentation measures from the car's middle, but trains are made to measure from its front.
		cab.EyeFrom, cab.EyeInXML = c.Length/2, true
		cab.Stated["DriverPosition"] = eyeAt
		cab.Eye = eye.Add(mgl64.Vec3{0, 0, cab.EyeFrom})
	}
	if cab != r.t {
		c.View = stock.CarView{Cab: cab.Cab, Eye: cab.Eye}
		if !seated {
			c.View.Eye = mgl64.Vec3{0, seatedEye, 0}
		}
	}
	if p := &c.Body; p.FrontAxle < p.RearAxle {
		r.ld.Warnf(e.Pos, diag.BadValue, "the car's FrontAxle, %g, is behind its RearAxle, %g; they are swapped", p.FrontAxle, p.RearAxle)
		p.FrontAxle, p.RearAxle = p.RearAxle, p.FrontAxle
	}
}

func (r *reader) part(p *stock.Part) elements {
	return elements{
		"FrontAxle": r.number(&p.FrontAxle, -reach, reach), "RearAxle": r.number(&p.RearAxle, -reach, reach),
		"Object": r.file(&p.Source), "Reversed": r.flag(&p.Reversed),
	}
}

func (r *reader) body(c *stock.Car) elements {
	const quickest, slowest = 0.01, 600 // s for a door
	const neverBlocked = "passengers never block the doors"
	return elements{
		"Length": r.number(&c.Length, 0.01, reach), "Width": r.number(&c.Width, 0.01, 100), "Height": r.number(&c.Height, 0.01, 100),
		"Mass": r.number(&c.Mass, 1, 1e9), "CenterOfGravityHeight": r.number(&c.MassHeight, -100, 100),
		"ExposedFrontalArea": r.number(&c.Exposed, 0, 1e4), "UnexposedFrontalArea": r.number(&c.Sheltered, 0, 1e4),
		"FrontBogie": r.group(r.part(&c.Bogies[0])), "RearBogie": r.group(r.part(&c.Bogies[1])),
		"LoadingSway": r.flag(&c.Rocks), "VisibleFromInterior": r.flag(&c.SeenFromCabs),
		"Cargo": choice(r, &c.Cargo, map[string]stock.Cargo{
			"Passenger": stock.Passengers, "Passengers": stock.Passengers, "Freight": stock.Freight, "None": stock.NoCargo}),
		"Doors": r.group(elements{
			"OpenSpeed": r.number(&c.DoorOpening, quickest, slowest), "CloseSpeed": r.number(&c.DoorClosing, quickest, slowest),
			"Width": r.unsupported(neverBlocked, "1", "1.0", "1000"), "Tolerance": r.unsupported(neverBlocked, "0", "0.0")}),
		"ParticleSource":     func(e *scan.Element) { c.Particles = append(c.Particles, r.particleSource(e)) },
		"Sounds":             r.file(&c.Sounds),
		"UncouplingBehavior": r.parting(&c.Coupler), "UncouplingBehaviour": r.parting(&c.Coupler),
	}
}

func (r *reader) traction(c *stock.Car, cab *stock.Train) elements {
	curves := r.stated("Acceleration", r.stated("PowerNotches", func(e *scan.Element) {
		c.Curves = []traction.Curve{}
		multiplier := 1.0
		if all := e.Child("Multiplier"); all != nil {
			r.number(&multiplier, 0, 1000)(all)
		}
		r.children(e, elements{"Multiplier": nil, "OpenBVE": func(e *scan.Element) { c.Curves = append(c.Curves, r.curve(e, multiplier)) }})
	}))
	handle := r.handle(&cab.Handles.Power)
	if cab == r.t {
		handle["SpringTime"] = r.stated("PowerSpring", handle["SpringTime"])
	}
	power := maps.Clone(handle) // real files put the handle's elements straight into <Power> too
	power["Handle"], power["AccelerationCurves"], power["Notches"] = r.group(handle), curves, r.notches(&r.t.Handles.Power)
	device := traction.ReadhesionType
	return elements{
		"MotorCar": r.stated("MotorCar", r.flag(&c.Motor)), "Power": r.stated("PowerNotches", r.group(power)), "AccelerationCurves": curves,
		"ReadhesionDevice": choice(r, &c.Readhesion, map[string]traction.Readhesion{
			"TypeA": device(0), "TypeB": device(1), "TypeC": device(2), "TypeD": device(3),
			"A": device(0), "B": device(1), "C": device(2), "D": device(3), "None": {}, "NotFitted": {},
			"0": device(0), "1": device(1), "2": device(2), "3": device(3), "-1": {}}),
		"SoundTable": r.soundTable(c),
		"Sanders":    r.sanders(&c.Sanders),
	}
}

// fitted reads a flag that is true if its element is present and empty.
func (r *reader) fitted(dst *bool) func(*scan.Element) {
	return func(e *scan.Element) {
		*dst = true
		r.value(e).Flag(dst)
	}
}

func (r *reader) curve(e *scan.Element, multiplier float64) traction.Curve {
	const highest = 1e4
	c := traction.Curve{Exponent: 1}
	inKMH := func(dst *float64) func(*scan.Element) {
		return func(e *scan.Element) { r.value(e).Real(dst, units.KMH, 0, highest) }
	}
	r.children(e, elements{
		"StageZeroAcceleration": inKMH(&c.A0), "StageOneAcceleration": inKMH(&c.A1),
		"StageOneSpeed": inKMH(&c.V1), "StageTwoSpeed": inKMH(&c.V2),
		"StageTwoExponent": r.number(&c.Exponent, 0, highest), "Multiplier": r.number(&multiplier, 0, 1000),
	})
	c.V2 = max(c.V1, c.V2)
	return c.Scaled(multiplier)
}

func (r *reader) notches(h *stock.Handle) func(*scan.Element) {
	return func(e *scan.Element) {
		brake := h == &r.t.Handles.Brake
		if brake && r.t.Brake.Kind == airbrake.Automatic {
			r.ld.Warnf(e.Pos, stock.Mismatch, "<Notches> has no effect, since train.dat gives the train an automatic air brake")
		} else if field.Whole(r.value(e), &h.Notches, 1, stock.MaxNotches) {
			h.DriverNotches = h.Notches
			if brake && r.t.Devices.HoldBrake {
				h.Notches++ // train.dat counts the hold position as a notch, and this file does not
			}
		}
	}
}

func (r *reader) handle(h *stock.Handle) elements {
	return elements{
		"Notches":        r.notches(h),
		"SpringTime":     r.number(&h.Spring.After, 0, 1e6),
		"MaxSprungNotch": whole(r, &h.Spring.Limit, 0, stock.MaxNotches),
		"SpringType": choice(r, &h.Spring.HeldBy, map[string]stock.ControlSet{"None": stock.NoControls, "Unsprung": stock.NoControls,
			"Single": stock.ThisHandle, "AnyHandle": stock.EitherHandle, "AnyKey": stock.AnyControl}),
	}
}

// datNames gives train.dat's names for the values of the air brake that it has too.
var datNames = map[string]string{
	"BrakeCylinderReleaseRate":          "BrakeCylinderDown",
	"EqualizingReservoirNormalPressure": "BrakePipeNormalPressure",
	"CompressorRestartPressure":         "MainReservoirMinimumPressure",
}

func (r *reader) brake(c *stock.Car, cab *stock.Train) func(*scan.Element) {
	a := &c.Air
	var restart float64
	vessel := func(vessel string, values map[string]*float64) func(*scan.Element) {
		table := elements{"Volume": r.unsupported("the sizes of the reservoirs and pipes are fixed")}
		for name, dst := range values {
			table[name] = r.stated(cmp.Or(datNames[vessel+name], vessel+name), r.number(dst, 1, 1e12))
		}
		return r.group(table)
	}
	handle := r.handle(&cab.Handles.Brake)
	handle["MotorBrakeNotch"] = whole(r, &cab.Brake.ElectricNotch, 0, stock.MaxNotches)
	table := elements{
		"Handle": r.group(handle), "Notches": r.notches(&r.t.Handles.Brake), "Piped": r.stated("Piped", r.fitted(&c.Piped)),
		"LegacyPressureDistribution": r.unsupported("the brake pipe has one pressure along the train", "true", "1"),
		"Compressor":                 vessel("Compressor", map[string]*float64{"Rate": &a.CompressorRate, "RestartPressure": &restart}),
		"MainReservoir":              vessel("MainReservoir", map[string]*float64{"MinimumPressure": &a.MainMin, "MaximumPressure": &a.MainMax}),
		"AuxiliaryReservoir":         vessel("AuxiliaryReservoir", map[string]*float64{"ChargeRate": &a.AuxiliaryRate}),
		"EqualizingReservoir": vessel("EqualizingReservoir", map[string]*float64{"NormalPressure": &a.PipeNormal,
			"ChargeRate": &a.EqualisingCharge, "ServiceRate": &a.EqualisingService, "EmergencyRate": &a.EqualisingEmergency}),
		"BrakePipe": vessel("BrakePipe", map[string]*float64{"NormalPressure": &a.PipeNormal,
			"ChargeRate": &a.PipeCharge, "ServiceRate": &a.PipeService, "EmergencyRate": &a.PipeEmergency}),
		"StraightAirPipe": vessel("StraightAirPipe", map[string]*float64{
			"ServiceRate": &a.StraightService, "EmergencyRate": &a.StraightEmergency, "ReleaseRate": &a.StraightRelease}),
		"BrakeCylinder": vessel("BrakeCylinder", map[string]*float64{"ServiceMaximumPressure": &a.ServiceMax,
			"EmergencyMaximumPressure": &a.EmergencyMax, "EmergencyRate": &a.FillRate, "ReleaseRate": &a.ReleaseRate}),
	}
	return func(e *scan.Element) {
		r.children(e, table)
		a.MainMin = cmp.Or(restart, a.MainMin)
		a.Feeds = e.Child("Compressor") != nil
	}
}

package cabedit

import (
	"cmp"
	"math"
	"slices"

	"footplate/content/anim"
	"footplate/content/units"
)

// A Unit is what a dial is marked in.
type Unit struct {
	Name string
	Step float64 // the least difference that is worth setting
	Gap  float64 // the usual difference between two marks
	Most float64 // as far as a dial may go

	size float64 // in the variable's own unit
	sum  string  // turns the variable into it
}

var unitsOf = map[string][]Unit{
	"m/s": {
		{"km/h", 5, 20, 400, units.KMH, " * 3.6"}, {"mph", 5, 10, 250, units.MPH, " / 0.44704"}, {"m/s", 1, 5, 110, 1, ""},
	},
	"Pa": {
		{"kPa", 10, 100, 1200, 1000, " / 1000"}, {"bar", 0.1, 1, 12, 100000, " / 100000"},
		{"psi", 5, 20, 180, 6894.757, " / 6894.757"}, {"kgf/cm²", 0.1, 1, 12, 98066.5, " / 98066.5"},
	},
}

// An Input is what moves or lights a part: a variable, in the unit that the part is marked in.
type Input struct {
	anim.Reading
	Unit Unit
	// LessBrake takes the brake's notch from it, as for one handle that works both power and brake.
	LessBrake bool
}

var brakeReading = anim.Reading{Variable: anim.VarBrakeNotchLinear}

// NewInput returns a variable in the unit that people usually want.
func NewInput(r anim.Reading) Input {
	in, info := Input{Reading: r}, r.Variable.Info()
	switch all := in.Units(); {
	case len(all) > 0:
		in.Unit = all[0]
	case info.Widget != anim.Slider:
		in.Unit = Unit{Step: 1, Gap: 1, Most: info.Max, size: 1}
	default:
		step := math.Pow10(int(math.Floor(math.Log10(info.Max-info.Min))) - 2)
		in.Unit = Unit{Name: info.Unit, Step: step, Gap: 20 * step, Most: info.Max, size: 1}
	}
	return in
}

// CombinedHandle returns the input that is positive for power and negative for brake.
func CombinedHandle() Input {
	in := NewInput(anim.Reading{Variable: anim.VarPowerNotch})
	in.LessBrake = true
	return in
}

// Units lists the units that there is a choice of. The caller must not change them.
func (in Input) Units() []Unit { return unitsOf[in.Variable.Info().Unit] }

// InMph returns the input in miles an hour, if it is a speed.
func (in Input) InMph() Input {
	for _, unit := range in.Units() {
		if unit.size == units.MPH {
			in.Unit = unit
		}
	}
	return in
}

// IsSwitch reports whether the input is only ever 0 or 1.
func (in Input) IsSwitch() bool { return in.Variable.Info().Widget == anim.Switch }

// IsHandle reports whether the input is the position of one of the driver's handles.
func (in Input) IsHandle() bool {
	switch in.Variable {
	case anim.VarPowerNotch, anim.VarBrakeNotch, anim.VarBrakeNotchLinear, anim.VarLocoBrakeNotch, anim.VarReverserNotch:
		return true
	}
	return false
}

func (in Input) isSpeed() bool {
	return in.Variable == anim.VarSpeed || in.Variable == anim.VarSpeedometer
}

// text returns the input as a formula. A speedometer reads the same in reverse.
func (in Input) text() string {
	switch {
	case in.LessBrake:
		return in.String() + " - " + brakeReading.String()
	case in.isSpeed():
		return "Abs[" + in.String() + "]" + in.Unit.sum
	}
	return in.String() + in.Unit.sum
}

// inputsOf lists the inputs that a formula may have been written for.
func inputsOf(f *anim.Formula) (all []Input) {
	readings := f.Readings()
	if len(readings) == 2 && slices.Contains(readings, brakeReading) && slices.Contains(readings, CombinedHandle().Reading) {
		return []Input{CombinedHandle()}
	}
	if len(readings) != 1 || !readings[0].Indexed && readings[0].Variable.Info().Index == anim.RequiredIndex {
		return nil
	}
	all = []Input{NewInput(readings[0])}
	for i, unit := range all[0].Units() {
		if i > 0 {
			all = append(all, Input{Reading: readings[0], Unit: unit})
		}
	}
	return all
}

// Value returns what the input is now, in its unit, to three decimals.
func (in Input) Value(vars anim.Variables) float64 {
	x := vars.Value(in.Reading, anim.Site{})
	if in.LessBrake {
		x -= vars.Value(brakeReading, anim.Site{})
	} else if in.isSpeed() {
		x = math.Abs(x)
	}
	return round(x/cmp.Or(in.Unit.size, 1), 3)
}

// Hold sets the variables so that the input has a value.
func (in Input) Hold(held anim.Overrides, value float64) {
	held[in.Reading] = value * in.Unit.size
	if in.LessBrake {
		held[in.Reading], held[brakeReading] = max(value, 0), max(-value, 0)
	}
}

// Span returns the least and the most that the input can be on a train.
func (in Input) Span(train anim.Variables) (low, high float64) {
	count := func(v anim.Variable) float64 { return max(train.Value(anim.Reading{Variable: v}, anim.Site{}), 1) }
	switch in.Variable {
	case anim.VarPowerNotch:
		if in.LessBrake {
			low = -count(anim.VarBrakeNotchesLinear)
		}
		return low, count(anim.VarPowerNotches)
	case anim.VarBrakeNotch:
		return 0, count(anim.VarBrakeNotches)
	case anim.VarBrakeNotchLinear:
		return 0, count(anim.VarBrakeNotchesLinear)
	case anim.VarLocoBrakeNotch:
		return 0, count(anim.VarLocoBrakeNotches)
	case anim.VarPluginState:
		const most = 100 // a slider's end; larger values can be stepped to
		return 0, most
	}
	return in.Variable.Info().Min / in.Unit.size, in.Unit.Most
}

// evaluate returns what a formula gives for a value of the input.
func (in Input) evaluate(f *anim.Formula, value float64) float64 {
	held := anim.Overrides{}
	in.Hold(held, value)
	return f.Evaluate(anim.Overridden{Overrides: held})
}

func round(x float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(x*scale)/scale + 0
}

package anim

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"footplate/content/units"
)

const (
	// dialSweep is about as far as a needle goes round its dial, in radians.
	dialSweep = 5 * math.Pi / 3
	// leastTried is how many small whole values are tried on each formula.
	leastTried = 24
)

// FitRanges returns a range for each variable that some objects' formulas read. It is the usual one,
// fitted to the train's notches and to what the formulas make of it: a speed ends where its dial
// does, and a plug-in's state at the last that looks different. vars gives the other variables
// meanwhile. An object may be nil.
func FitRanges(vars Variables, objects ...*Object) map[Reading]Range {
	uses := map[Reading][]use{}
	for _, o := range objects {
		if o != nil {
			addUses(uses, o)
		}
	}
	ranges := map[Reading]Range{}
	for r := range uses {
		ranges[r] = fitRange(vars, r, uses[r])
	}
	return ranges
}

// A use is a formula that reads a variable, and what it does to its part.
type use struct {
	formula *Formula
	states  int // that it picks from; 0 for a motion
	kind    MotionKind
	travel  float64 // as in Motion
}

func addUses(uses map[Reading][]use, o *Object) {
	first := map[string]*Formula{} // with each text, so that a repeated one is tried once
	seen := map[use]bool{}
	add := func(u use) {
		if u.formula == nil {
			return
		}
		u.formula = cmp.Or(first[u.formula.Text], u.formula)
		first[u.formula.Text] = u.formula
		if seen[u] {
			return
		}
		seen[u] = true
		for _, r := range u.formula.Readings() {
			uses[r] = append(uses[r], u)
		}
	}
	for _, part := range o.Parts {
		add(use{formula: part.State, states: max(len(part.States), 1)})
		for _, m := range part.Motions {
			add(use{formula: m.Formula, kind: m.Kind, travel: m.Travel})
		}
	}
}

func fitRange(vars Variables, r Reading, uses []use) Range {
	span := r.Variable.Info().Range
	notches := func(v Variable) float64 { return max(vars.Value(Reading{Variable: v}, Site{}), 1) }
	switch r.Variable {
	case VarPowerNotch:
		span.Max = notches(VarPowerNotches)
	case VarBrakeNotch:
		span.Max = notches(VarBrakeNotches)
	case VarBrakeNotchLinear:
		span.Max = notches(VarBrakeNotchesLinear)
	case VarLocoBrakeNotch:
		span.Max = notches(VarLocoBrakeNotches)
	case VarSpeed, VarSpeedometer:
		if top := topDialSpeed(vars, r, uses); top > 0 {
			span.Max = top
		}
	case VarPluginState, VarPanelScreen:
		span.Max = 1
		for _, u := range uses {
			span.Max = max(span.Max, u.lastChange(varied{r, 0, vars, false}), u.lastChange(varied{r, 0, vars, true}))
		}
		if span.Max == 1 && r.Indexed {
			span.Widget = Switch
		}
	}
	return span
}

// varied is a set of variables in which one has another value.
type varied struct {
	reading Reading
	x       float64
	others  Variables
	allOn   bool // there is a plug-in, and its other states are 1, as formulas often demand
}

func (t varied) Value(r Reading, at Site) float64 {
	switch {
	case r == t.reading:
		return t.x
	case t.allOn && (r.Variable == VarHasPlugin || r.Variable == VarPluginState):
		return 1
	}
	return t.others.Value(r, at)
}

// topDialSpeed returns the speed at which the last needle has gone round or met its stop, or 0 if
// there is none.
func topDialSpeed(vars Variables, r Reading, uses []use) (top float64) {
	const step, steps, slack = 10 * units.KMH, 60, 0.999
	for _, u := range uses {
		if u.states > 0 || u.kind != Rotate {
			continue
		}
		angle := func(n int) float64 { return u.formula.Evaluate(varied{r, float64(n) * step, vars, false}) }
		rest, last := angle(0), angle(steps)
		for n := 2; n < steps && last != rest; n++ {
			now := angle(n)
			if now == last || math.Abs(now-rest) >= cmp.Or(u.travel, dialSweep)*slack {
				top = max(top, float64(n)*step)
				break
			}
		}
	}
	return top
}

// lastChange returns the highest whole value at which the part looks different from all lower ones.
func (u use) lastChange(t varied) (last float64) {
	const (
		grain       = 1e6  // looks that differ by less than its inverse are the same
		switchStep  = 0.25 // radians: a part that turns so far at once is a switch of a few positions
		switchSteps = 3    // the most that such a switch has
	)
	values := u.valuesToTry()
	seen, rest := map[float64]bool{}, u.formula.Evaluate(t)
	t.x = 1
	if u.travel > 0 && u.formula.Evaluate(t) != rest {
		return min(math.Round(u.travel/math.Abs(u.formula.Evaluate(t)-rest)), values[len(values)-1])
	}
	for _, t.x = range values {
		look := u.formula.Evaluate(t)
		switch {
		case u.states > 0:
			look = math.RoundToEven(look)
			if look < 0 || look >= float64(u.states) {
				continue
			}
		case u.kind == ShiftTexture:
			look -= math.Floor(look + 1/grain)
		case u.kind == Rotate && t.x > 0 && math.Abs(look-rest) > dialSweep:
			if math.Abs(look-rest) >= switchStep*t.x {
				return min(last, switchSteps)
			}
			return last
		}
		look = math.Round(look * grain)
		if !seen[look] {
			seen[look], last = true, t.x
		}
	}
	if u.states == 0 && last == values[len(values)-1] { // it slides for ever, so nothing says how far it should
		return u.usualTravel(t, rest)
	}
	return last
}

// usualTravel treats a part as a button if one unit moves it visibly, and otherwise as a gauge.
func (u use) usualTravel(t varied, rest float64) float64 {
	const visible, gauge = 0.002, 100 // metres; units
	t.x = 1
	if math.Abs(u.formula.Evaluate(t)-rest) >= visible {
		return 1
	}
	return gauge
}

// valuesToTry returns, in order, the whole values worth trying: small ones, round ones, and those that
// the formula mentions.
func (u use) valuesToTry() (values []float64) {
	const largest = 100_000
	for n := range max(u.states, leastTried) + 1 {
		values = append(values, float64(n))
	}
	for power := 10.0; power < largest; power *= 10 {
		for n := 2.0; n <= 10; n++ {
			values = append(values, n*power)
		}
	}
	for word := range strings.FieldsFuncSeq(u.formula.Text, func(c rune) bool { return c < '0' || c > '9' }) {
		if n, err := strconv.Atoi(word); err == nil && n < largest {
			values = append(values, float64(n), float64(n+1))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

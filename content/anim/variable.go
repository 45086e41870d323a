package anim

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/internal/formula"
)

// A Variable is something about the world that a formula can read.
type Variable uint16

// AllVariables yields every variable.
func AllVariables() iter.Seq[Variable] {
	return func(yield func(Variable) bool) {
		for v := range variableCount {
			if !yield(v) {
				return
			}
		}
	}
}

// Info describes the variable.
func (v Variable) Info() VariableInfo { return variableTable[v] }

// String returns the variable's name in formulas.
func (v Variable) String() string { return variableTable[v].name }

// VariableInfo describes a variable to those who offer it to people.
type VariableInfo struct {
	Index IndexKind
	Range

	name, alias string
}

// A VariableGroup is a heading under which variables are listed. Groups are
// ordered as they should be shown, and their numbers may change.
type VariableGroup uint8

// Group returns the variable's heading.
func (v Variable) Group() VariableGroup {
	return VariableGroup(slices.IndexFunc(variableGroups[:], func(g variableRun) bool { return g.first <= v && v <= g.last }))
}

// String returns the heading, such as "Doors".
func (g VariableGroup) String() string { return variableGroups[g].title }

// IndexKind says what may follow a variable's name in square brackets.
type IndexKind uint8

const (
	NoIndex       IndexKind = iota // nothing
	CarIndex                       // optionally a car: 0 is the first and -1 the last
	RequiredIndex                  // always a number: a plug-in state, a station, a raindrop
)

// A Range is the sensible values of a variable, in the variable's own Unit.
type Range struct {
	Widget   Widget
	Unit     string
	Min, Max float64
	// Shown, if not empty, is a unit that people prefer, and PerUnit how many of
	// it make one Unit.
	Shown   string
	PerUnit float64

	start float64 // suits a train that stands ready, with its cab switched on
}

// Widget is the kind of on-screen control that suits a variable.
type Widget uint8

const (
	Slider  Widget = iota // any value
	Stepper               // whole numbers
	Switch                // 0 or 1
)

// A Reading is a variable as a formula asks for it, such as speed or
// pluginState[7]. Index is 0 unless Indexed is set.
type Reading struct {
	Variable Variable
	Indexed  bool
	Index    int
}

// String returns the reading as it is written in a formula.
func (r Reading) String() string {
	if r.Indexed {
		return fmt.Sprintf("%s[%d]", r.Variable, r.Index)
	}
	return r.Variable.String()
}

func compareReadings(a, b Reading) int {
	if a.Variable == b.Variable && a.Indexed != b.Indexed {
		if a.Indexed {
			return 1
		}
		return -1
	}
	return cmp.Or(cmp.Compare(a.Variable, b.Variable), cmp.Compare(a.Index, b.Index))
}

// A Site is the place of the part that a formula moves. Some variables measure
// a distance from it.
type Site struct {
	Position mgl64.Vec3 // in the world
	// Along is how far the part has followed the track from where its object
	// was placed, in metres.
	Along float64
}

// Variables gives formulas their values. The running world has one for each car and each
// piece of scenery; a row of sliders is another. Value must not allocate, and
// should give 0 for a variable that it does not know.
type Variables interface {
	Value(r Reading, at Site) float64
}

// Resting gives the values of a train that stands ready, with its cab switched on.
type Resting struct{}

func (Resting) Value(r Reading, _ Site) float64 { return variableTable[r.Variable].start }

// ParseReading reads a variable's name, with its index if it has one.
func ParseReading(text string) (Reading, error) {
	f, err := ParseFormula(text)
	if err != nil {
		return Reading{}, err
	}
	u, ok := f.program.SoleUse()
	if !ok {
		return Reading{}, fmt.Errorf("%q is not a variable such as speedometer or pluginState[7]", text)
	}
	return Reading{Variable(u.Slot), u.Indexed, u.Index}, nil
}

var variablesByName = sync.OnceValue(func() map[string]formula.Symbol {
	symbols := make(map[string]formula.Symbol, variableCount)
	for v, info := range &variableTable {
		s := formula.Symbol{Slot: v, Plain: info.Index != RequiredIndex, Indexed: info.Index != NoIndex}
		symbols[strings.ToLower(info.name)] = s
		if info.alias != "" {
			symbols[strings.ToLower(info.alias)] = s
		}
	}
	return symbols
})

func lookUpVariable(name string) (formula.Symbol, bool) {
	s, ok := variablesByName()[name]
	return s, ok
}

// ClockValue answers for the variables that tell the time, now being the seconds
// since midnight, and reports whether v is one of them.
func ClockValue(v Variable, now float64) (float64, bool) {
	switch v {
	case VarTime:
		return now, true
	case VarHour:
		return math.Floor(now / 3600), true
	case VarMinute:
		return math.Mod(math.Floor(now/60), 60), true
	case VarSecond:
		return math.Mod(math.Floor(now), 60), true
	}
	return 0, false
}

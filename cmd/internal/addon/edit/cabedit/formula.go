package cabedit

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/content/anim"
)

// A Kind is a way of moving.
type Kind int

// The ways of moving.
const (
	Fixed  Kind = iota
	Turns       // amounts are degrees, clockwise as seen from the tip of the axis
	Slides      // amounts are millimetres
)

// PerAmount returns the radians or metres in one of the kind's amounts.
func (k Kind) PerAmount() float64 { return [...]float64{1, math.Pi / 180, 0.001}[k] }

// A Mark says how far a part has turned or slid when its input has a value.
type Mark struct{ Value, Amount float64 }

// A Movement is how a part follows an input. It goes evenly from each mark to the next, and stops at the first and the last.
type Movement struct {
	Kind  Kind
	Axis  mgl64.Vec3 // a unit long
	Input Input
	Marks []Mark // by rising value; none if the formula was not written here
	Scale Scale
}

// Span returns the least and the most that a mark may be for. train gives the numbers of notches.
func (m Movement) Span(train anim.Variables) (low, high float64) {
	if m.Scale == AnyMarks {
		return m.Input.Span(train)
	}
	return m.Marks[0].Value, m.Marks[1].Value
}

// AmountAt returns how far the part has moved at a value.
func (m Movement) AmountAt(value float64) float64 {
	if len(m.Marks) == 0 {
		return 0
	}
	amount := m.Marks[0].Amount
	for i, to := range m.Marks[1:] {
		from := m.Marks[i]
		amount += (to.Amount - from.Amount) * mgl64.Clamp((value-from.Value)/(to.Value-from.Value), 0, 1)
	}
	return amount
}

// MarkAt returns the index of the mark for a value, or else where it would go.
func (m Movement) MarkAt(value float64) (index int, found bool) {
	return slices.BinarySearchFunc(m.Marks, round(value, 3), func(k Mark, value float64) int { return cmp.Compare(k.Value, value) })
}

// With returns the movement with a mark added, or moved. An even dial keeps its two marks, and passes through the new one.
func (m Movement) With(mark Mark) Movement {
	if m.Scale != AnyMarks {
		return m.through(mark)
	}
	m = m.Without(mark.Value)
	at, _ := m.MarkAt(mark.Value)
	m.Marks = slices.Insert(m.Marks, at, Mark{round(mark.Value, 3), round(mark.Amount, 1)})
	return m
}

// Without returns the movement with no mark at a value.
func (m Movement) Without(value float64) Movement {
	m.Marks = slices.DeleteFunc(slices.Clone(m.Marks), func(k Mark) bool { return k.Value == round(value, 3) })
	return m
}

// Next returns the value that the designer is likely to mark after one.
func (m Movement) Next(value float64) float64 {
	at, found := m.MarkAt(value)
	if found {
		at++
	}
	if at < len(m.Marks) {
		return m.Marks[at].Value
	}
	if n := len(m.Marks); n > 1 {
		return round(value+m.Marks[n-1].Value-m.Marks[n-2].Value, 3)
	}
	return round(value+m.Input.Unit.Gap, 3)
}

// formula has a term for each stretch between two marks. It never puts a minus straight after another
// operator, which OpenBVE misreads.
func (m Movement) formula() string {
	var b strings.Builder
	b.WriteString("(" + edit.Number(m.Marks[0].Amount))
	for i := range max(len(m.Marks)-1, 1) {
		from, to := m.Marks[i], m.Marks[min(i+1, len(m.Marks)-1)]
		within := "Min[Max[" + m.Input.text() + ", " + edit.Number(from.Value) + "], " + edit.Number(to.Value) + "]"
		if from.Value != 0 {
			within = "(" + within + signed(-from.Value) + ")"
		}
		b.WriteString(signed(to.Amount-from.Amount) + " * " + within)
		if stretch := to.Value - from.Value; stretch != 0 && stretch != 1 {
			b.WriteString(" / " + edit.Number(stretch))
		}
	}
	return b.String() + [...]string{Turns: ") * Pi / 180", Slides: ") / 1000"}[m.Kind]
}

func signed(x float64) string {
	if x < 0 {
		return " - " + edit.Number(-x)
	}
	return " + " + edit.Number(x)
}

var stretchEnds = regexp.MustCompile(`, (-?[\d.]+)\], (-?[\d.]+)\]`)

// readMarks fills in the input and the marks, if they give just this formula.
func (m *Movement) readMarks(f *anim.Formula) {
	for _, in := range inputsOf(f) {
		tried := Movement{Kind: m.Kind, Axis: m.Axis, Input: in}
		for _, ends := range stretchEnds.FindAllStringSubmatch(f.Text, mostMarks) {
			for _, end := range ends[1:] {
				value, _ := strconv.ParseFloat(end, 64)
				tried = tried.With(Mark{value, in.evaluate(f, value) / m.Kind.PerAmount()})
			}
		}
		if len(tried.Marks) > 0 && tried.formula() == f.Text {
			*m = tried
			return
		}
	}
}

// mostMarks keeps a formula to a length that a person can still read, and any program can run.
const mostMarks = 64

// sampled returns a movement whose marks follow a formula that was written by other means.
func (m Movement) sampled(f *anim.Formula, train anim.Variables, mph bool) Movement {
	const straight, wholeTurn = 0.06, 360 // amounts: what rounding may cause; as far as a dial goes
	m.Input, m.Marks = inputsOf(f)[0], nil
	if mph {
		m.Input = m.Input.InMph()
	}
	low, high := m.Input.Span(train)
	step := m.Input.Unit.Step
	at := func(value float64) float64 { return m.Input.evaluate(f, value) / m.Kind.PerAmount() }
	m = m.With(Mark{low, at(low)})
	for n := 1.0; low+n*step <= high+step/2 && len(m.Marks) < mostMarks; n++ {
		value := low + n*step
		last := value+step > high+step/2 || m.Kind == Turns && math.Abs(at(value+step)-at(low)) > wholeTurn
		from := m.Marks[len(m.Marks)-1].Value
		bend := at(value) - at(from) - (at(value+step)-at(from))*(value-from)/(value+step-from)
		if !last && math.Abs(bend) > straight || last && math.Abs(at(value)-at(from)) > straight {
			m = m.With(Mark{value, at(value)})
		}
		if last {
			break
		}
	}
	return m
}

// A Test is how a lamp's input is compared with its value.
type Test int

// The tests. Picks compares nothing: the input is the number of the state to show.
const (
	IsNot Test = iota
	Is
	IsOver
	IsUnder
	Picks
)

var operators = [...]string{IsNot: " != ", Is: " == ", IsOver: " > ", IsUnder: " < "}

// A Lamp says when a part is lit. A part with one state is shown only then; one with more shows its second then, and else its first.
type Lamp struct {
	Input Input
	Test  Test
	Value float64
}

// NewLamp returns the lamp that is lit while an input is on.
func NewLamp(in Input) Lamp {
	if in.Variable.Info().Widget == anim.Slider {
		return Lamp{Input: in, Test: IsOver}
	}
	return Lamp{Input: in}
}

func (l Lamp) formula(states int) string {
	if l.Test == Picks {
		return l.Input.text()
	}
	answers := ", 0, -1]"
	if states > 1 {
		answers = ", 1, 0]"
	}
	value := edit.Number(l.Value)
	if l.Value < 0 {
		value = "(" + value + ")"
	}
	return "If[" + l.Input.text() + operators[l.Test] + value + answers
}

var lampValue = regexp.MustCompile(`[=<>] \(?(-?[\d.]+)`)

// readLamp returns the lamp that gives just this formula, or nil.
func readLamp(f *anim.Formula, states int) *Lamp {
	l := &Lamp{}
	if found := lampValue.FindStringSubmatch(f.Text); found != nil {
		l.Value, _ = strconv.ParseFloat(found[1], 64)
	}
	for _, l.Input = range inputsOf(f) {
		for l.Test = range Picks + 1 {
			if l.formula(states) == f.Text {
				return l
			}
		}
	}
	return nil
}

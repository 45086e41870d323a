package cabedit

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/content/scan"
)

// This file is about the needles of panel.cfg and of BVE 5's panels. Those formats have no formulas,
// so a dial is even, and its keys give only its two ends.

// A Scale says which marks a part's format can hold.
type Scale int

// The scales.
const (
	AnyMarks     Scale = iota
	TwoEnds            // the first and the last mark, at any angles
	MirroredEnds       // those two, equally far to each side of twelve o'clock
)

// subjectUnits holds the unit of each subject that is a variable and no more. "" is the variable's own.
var subjectUnits = map[string]string{
	"kmph": "km/h", "mph": "mph", "ms": "m/s", "bc": "kPa", "bp": "kPa", "er": "kPa", "mr": "kPa", "sap": "kPa",
	"ats": "", "am": "", "amabs": "",
}

// isEvenDial reports whether the part is in a format whose needles cannot have a Function.
func (p *Part) isEvenDial() bool { return p.Flat && (p.source.bve5 || !p.Is("Needle")) }

// readEnds gives the needle of an even dial its two marks, if it shows a plain variable on a rising scale.
func (p *Part) readEnds() {
	motion := p.motion()
	if motion == nil || motion.Travel == 0 || len(inputsOf(motion.Formula)) == 0 {
		return
	}
	m, inputs := p.Movement, inputsOf(motion.Formula)
	unit, known := p.dialUnit()
	m.Input = inputs[max(slices.IndexFunc(inputs, func(in Input) bool { return in.Unit.Name == unit }), 0)]
	if p.source.bve5 {
		m.Scale = TwoEnds
		m.Marks = []Mark{{p.number("Minimum", 0), p.number("InitialAngle", -120)}, {p.number("Maximum", 1000), p.number("LastAngle", 120)}}
	} else {
		at := func(value float64) float64 { return mgl64.RadToDeg(m.Input.evaluate(motion.Formula, value)) }
		end := func(degrees float64) Mark { return Mark{round((degrees-at(0))/(at(1)-at(0)), 3), round(degrees, 3)} }
		half := mgl64.RadToDeg(motion.Travel) / 2
		m.Scale, m.Marks = MirroredEnds, []Mark{end(-half), end(half)}
	}
	if known && m.Marks[0].Value < m.Marks[1].Value {
		p.Movement = m
	}
}

// dialUnit returns the name of the unit that an even dial's keys are in, and whether its needle shows a plain variable.
func (p *Part) dialUnit() (name string, known bool) {
	if p.source.bve5 {
		name, known = subjectUnits[strings.TrimRight(strings.ToLower(p.Value("Subject")), "0123456789")]
		return name, known
	}
	unit := strings.ToLower(p.Value(p.spelling("Unit", "単位")))
	if unit == "1" || strings.HasPrefix(unit, "kg") {
		return "kgf/cm²", true
	}
	return "", true // km/h or kPa, which are offered first
}

func (b *Block) number(key string, fallback float64) float64 {
	x, ok, _ := scan.ParseNumber(b.Value(key))
	if !ok {
		return fallback
	}
	return x
}

// through returns the movement of an even dial with one end changed, so that its needle meets a mark.
func (m Movement) through(mark Mark) Movement {
	first, last := m.Marks[0], m.Marks[1]
	slope := (mark.Amount - first.Amount) / (mark.Value - first.Value)
	switch {
	case mark.Value <= first.Value && m.Scale == MirroredEnds:
		first.Amount, last.Amount = round(mark.Amount, 1), -round(mark.Amount, 1)
	case mark.Value <= first.Value:
		first.Amount = round(mark.Amount, 1)
	case m.Scale == MirroredEnds:
		last.Value = round(first.Value+(last.Amount-first.Amount)/slope, 2)
	default:
		last.Amount = round(first.Amount+(last.Value-first.Value)*slope, 1)
	}
	m.Marks = []Mark{first, last}
	return m
}

// setEnds writes the keys of an even dial that differ from what they were.
func (p *Part) setEnds(step *edit.Step, m Movement) error {
	if m.Scale != p.Movement.Scale {
		return errors.New("this format has no formulas; change what the needle shows in a text editor")
	}
	first, last := m.Marks[0], m.Marks[1]
	if m.Scale == MirroredEnds && (first.Amount >= 0 || last.Value <= first.Value || math.IsInf(last.Value, 0)) {
		return errors.New("a dial of panel.cfg starts on the left, and runs clockwise")
	}
	w, was := p.open(step), p.Movement.Marks
	set := func(differs bool, x float64, names ...string) {
		if differs {
			w.setNumbers(p.spelling(names...), x)
		}
	}
	if m.Scale == TwoEnds {
		set(first != was[0], first.Amount, "InitialAngle")
		set(last != was[1], last.Amount, "LastAngle")
	} else {
		set(first != was[0], 180+first.Amount, "Angle", "角度") // which is measured from six o'clock
		set(last.Value != was[1].Value, last.Value, "Maximum", "最大")
	}
	return w.err
}

package anim

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"footplate/content/diag"
	"footplate/content/internal/formula"
	"footplate/content/scan"
)

// The codes of findings about formulas.
const (
	unknownVariable diag.Code = "unknown-variable"
	badFormula      diag.Code = "bad-formula"
	doubtfulFormula diag.Code = "doubtful-formula"
)

// A Formula is a compiled expression over Variables. It is immutable, and keeps
// its source for those who inspect a part.
type Formula struct {
	Key  string // what its file calls it, such as "RotateXFunction"
	Text string
	Pos  diag.Pos // of the text

	program *formula.Program
	script  *script // in place of a program
}

// ParseFormula compiles a formula that comes from no file.
func ParseFormula(text string) (*Formula, error) {
	program, err := formula.Compile(text, lookUpVariable)
	if err != nil {
		return nil, errors.New(explainFormula(err))
	}
	return &Formula{Text: text, program: program}, nil
}

// CompileFormula compiles the value of a key in a file. If it cannot, it
// reports why and returns nil.
func CompileFormula(r diag.Reporter, at diag.Pos, key, text string) *Formula {
	return compileFormula(r, Formula{Key: key, Text: text, Pos: at}, formula.Compile)
}

type notation func(string, formula.Lookup) (*formula.Program, *formula.Error)

func compileFormula(r diag.Reporter, f Formula, compile notation) *Formula {
	var err *formula.Error
	f.program, err = compile(f.Text, lookUpVariable)
	if err != nil {
		codes := [...]diag.Code{formula.Syntax: badFormula, formula.UnknownName: unknownVariable, formula.TooLarge: diag.LimitExceeded}
		f.Pos.Column += utf8.RuneCountInString(f.Text[:err.Offset])
		r.Errorf(f.Pos, codes[err.Fault], "%s is ignored: %s", f.Key, explainFormula(err))
		return nil
	}
	if doubt := f.program.Doubt; doubt != nil {
		r.Warnf(f.Pos, doubtfulFormula, "in %s, %s", f.Key, doubt.Message)
	}
	return &f
}

// panelSubjects holds the variables behind the subjects of panel2.cfg, which those who
// design flat panels know better.
var panelSubjects = map[string]string{
	"kmph": "speedometer, in m/s", "mph": "speedometer, in m/s", "ms": "speedometer", "acc": "acceleration", "motor": "accelerationMotor",
	"bc": "brakeCylinder, in Pa", "bp": "brakePipe, in Pa", "er": "equalizingReservoir, in Pa", "mr": "mainReservoir, in Pa", "sap": "straightAirPipe, in Pa",
	"brake": "brakeNotchLinear", "rev": "reverserNotch", "csc": "constSpeed", "sec": "second", "atc": "pluginState[271]",
}

func explainFormula(err *formula.Error) string {
	if err.Fault != formula.UnknownName {
		return err.Message
	}
	name := strings.ToLower(err.Name)
	variable, ok := panelSubjects[name]
	index, isState := strings.CutPrefix(name, "ats")
	if isState && index != "" && strings.Trim(index, "0123456789") == "" {
		variable, ok = "pluginState["+index+"]", true
	}
	if ok {
		return err.Name + " is a panel's subject, not a variable; use " + variable
	}
	var names []string
	for v := range AllVariables() {
		names = append(names, v.String())
	}
	return err.Message + scan.DidYouMean(err.Name, slices.Values(append(names, formula.Names()...)))
}

// Evaluate returns the formula's value for a part at the world's origin that
// has just been made: value, delta and currentState are 0. A script gives 0, since
// it needs a memory of its own and may trap on values that it would never meet.
func (f *Formula) Evaluate(vars Variables) float64 {
	if f.script != nil {
		return 0
	}
	return f.program.Run(&formula.Env{Source: &variableReader{vars: vars}})
}

// Readings lists what the formula reads, in order and each once. A variable
// whose index is worked out as the formula runs is listed with none.
func (f *Formula) Readings() []Reading { return tidyReadings(f.appendReadings(nil)) }

func (f *Formula) appendReadings(dst []Reading) []Reading {
	switch {
	case f == nil:
	case f.script != nil:
		for _, argument := range f.script.arguments {
			dst = argument.appendReadings(dst)
		}
	default:
		for u := range f.program.Uses() {
			dst = append(dst, Reading{Variable(u.Slot), u.Indexed && !u.Computed, u.Index})
		}
	}
	return dst
}

func tidyReadings(all []Reading) []Reading {
	slices.SortFunc(all, compareReadings)
	return slices.Compact(all)
}

// A variableReader reads Variables for the formulas of one part.
type variableReader struct {
	vars Variables
	site Site
}

func (r *variableReader) Read(slot, index int, indexed bool) float64 {
	return r.vars.Value(Reading{Variable(slot), indexed, index}, r.site)
}

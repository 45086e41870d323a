package anim

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/internal/formula"
	"footplate/content/plugin/wasm"
	"footplate/content/scan"
)

// scriptStopped is the code of a finding about a script that trapped or ran for too long.
const scriptStopped diag.Code = "script-stopped"

// A script is a plug-in's function that stands in for a formula. Its arguments are formulas, so
// it needs no way of its own to read variables, and the tools know what it reads.
type script struct {
	plugin    *wasm.Module
	file      string
	function  string
	arguments []*Formula
	// stopped is shared by every copy of the object, or each would have to overrun for itself.
	stopped atomic.Pointer[diag.Diagnostic]
}

// script links a key such as "RotateXScript = wiper.wasm?sweep, value, delta".
func (l *linker) script(source Formula) *Formula {
	name, call, _ := strings.Cut(source.Text, "?")
	name = strings.TrimSpace(name)
	if !strings.HasSuffix(strings.ToLower(name), content.PluginExtension) {
		l.ld.Warnf(source.Pos, diag.Unsupported, "the script %q is not run, since add-ons may not run C# or native code; use %s instead, or a .wasm plug-in",
			name, strings.TrimSuffix(source.Key, "Script")+"Function")
		return nil
	}
	f, found := l.ld.Find(l.dir, name, source.Pos)
	if !found {
		return nil
	}
	function, list, _ := strings.Cut(strings.TrimRight(call, ", \t"), ",")
	s := &script{file: f.Name(), function: strings.TrimSpace(function)}
	if s.function == "" {
		l.ld.Errorf(source.Pos, diag.BadSyntax, "%s is ignored: it names no function; write %s?function, and then any arguments", source.Key, name)
		return nil
	}
	offset := len(source.Text) - len(call) + len(function) + 1
	for _, text := range splitArguments(list) {
		at := source.Pos
		at.Column += utf8.RuneCountInString(source.Text[:offset])
		s.arguments = append(s.arguments, CompileFormula(l.ld, at, source.Key, text))
		offset += len(text) + 1
		if len(s.arguments) > maxScriptArguments {
			l.ld.Errorf(at, diag.LimitExceeded, "%s is ignored: a script takes at most %d arguments", source.Key, maxScriptArguments)
			return nil
		}
	}
	if slices.Contains(s.arguments, nil) {
		return nil
	}
	if err := s.link(l.ld, f, source.Pos); err != nil {
		l.ld.Errorf(source.Pos, content.PluginRefused, "%s is ignored, because of %s: %v", source.Key, s.file, err)
		return nil
	}
	if err := s.try(); err != nil {
		l.ld.Errorf(source.Pos, scriptStopped, "%s is ignored, because %s failed when it was tried: %v", source.Key, s.file, err)
		return nil
	}
	source.script = s
	return &source
}

const maxScriptArguments = 64

// splitArguments cuts a list at the commas that are outside brackets.
func splitArguments(list string) (arguments []string) {
	if list == "" {
		return nil
	}
	depth, from := 0, 0
	for i, c := range list {
		switch {
		case c == '[' || c == '(':
			depth++
		case c == ']' || c == ')':
			depth--
		case c == ',' && depth == 0:
			arguments, from = append(arguments, list[from:i]), i+1
		}
	}
	return append(arguments, list[from:])
}

func (s *script) link(ld *content.Loader, f content.File, at diag.Pos) (err error) {
	s.plugin, err = ld.Plugin(f, at)
	if err != nil {
		return err
	}
	if !s.plugin.Exports(s.function) { // like every other name in the file, it may be in any case
		for _, name := range s.plugin.Functions() {
			if strings.EqualFold(name, s.function) {
				s.function = name
			}
		}
	}
	err = s.plugin.Check(s.function, strings.Repeat("d", len(s.arguments)), "d")
	if !s.plugin.Exports(s.function) {
		return fmt.Errorf("%w%s", err, scan.DidYouMean(s.function, slices.Values(s.plugin.Functions())))
	}
	if err != nil {
		return fmt.Errorf("%w, to suit the arguments that the key gives", err)
	}
	return nil
}

// try calls the function once, on a spare copy, for a train at rest.
func (s *script) try() error {
	var spare scriptRunner
	_, err := spare.call(s, &formula.Env{Source: &variableReader{vars: Resting{}}})
	for _, instance := range spare.instances {
		instance.Close()
	}
	return err
}

// A scriptRunner runs formulas and scripts for one copy of an object, which has one instance of
// each plug-in. It allocates only at a script's first call.
type scriptRunner struct {
	instances map[*wasm.Module]*wasm.Instance
	functions map[*script]*wasm.Function
	arguments []uint64
	stopped   []*diag.Diagnostic
}

// run returns a formula's value. A script that has stopped keeps the one that it had.
func (r *scriptRunner) run(f *Formula, env *formula.Env) float64 {
	s := f.script
	if s == nil {
		return f.program.Run(env)
	}
	if s.stopped.Load() == nil {
		result, err := r.call(s, env)
		if err == nil {
			return result
		}
		s.stopped.CompareAndSwap(nil, &diag.Diagnostic{Severity: diag.Error, Code: scriptStopped, Pos: f.Pos, Count: 1,
			Message: fmt.Sprintf("the script %s has been stopped, so %s stands still: %v", s.file, f.Key, err)})
	}
	if why := s.stopped.Load(); !slices.Contains(r.stopped, why) {
		r.stopped = append(r.stopped, why)
	}
	return env.Value
}

func (r *scriptRunner) call(s *script, env *formula.Env) (_ float64, err error) {
	if r.instances == nil {
		r.instances, r.functions = map[*wasm.Module]*wasm.Instance{}, map[*script]*wasm.Function{}
	}
	instance, function := r.instances[s.plugin], r.functions[s]
	if instance == nil {
		instance, err = s.plugin.Start()
		if err != nil {
			return 0, err
		}
		r.instances[s.plugin] = instance
	}
	if function == nil {
		function = instance.Function(s.function)
		r.functions[s] = function
	}
	r.arguments = r.arguments[:0]
	for _, a := range s.arguments {
		r.arguments = append(r.arguments, math.Float64bits(a.program.Run(env)))
	}
	result := math.Float64frombits(function.Call(r.arguments...))
	if math.IsNaN(result) || math.IsInf(result, 0) {
		result = 0
	}
	return result, instance.Fault()
}

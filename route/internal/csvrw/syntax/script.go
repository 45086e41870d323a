// Package syntax reads the syntax of CSV and RW routes. It expands the $ directives, cuts the text
// into commands, and reads their arguments; what a command means is for its caller to say.
package syntax

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/route"
)

// Limits on a route with its includes. A densely built line of 1,000 km has 400,000 statements in 12 MiB.
const (
	maxStatements   = 1_500_000
	maxNames        = 20_000   // different spellings, stray words included
	maxArguments    = 10_000   // of one command
	maxText         = 96 << 20 // bytes read or made by directives, each include counted as often as it is used
	maxIncludes     = 200_000
	maxIncludeDepth = 64
)

// The codes of findings about syntax.
const (
	BadDirective diag.Code = "bad-directive"
	UnsetSub     diag.Code = "unset-sub"
	BadTime      diag.Code = "bad-time"
	DecimalComma diag.Code = "decimal-comma"
	LiveComment  diag.Code = "live-comment"
)

// A Script is a route's text as commands, in the order written.
type Script struct {
	Commands    []Command
	Marks       []Mark
	Description string         // the text before an RW route's first section
	Files       []content.File // the route and what it included, each once
	Incomplete  bool           // an include was left out, so what seems undefined may not be

	rw bool
}

// A Mark is a track position as written. Its value depends on options that may follow it.
type Mark struct {
	Text   string
	Offset float64 // metres added by $Include
	Pos    diag.Pos
}

// A Name is what commands spelt alike share.
type Name struct {
	// Key is the name with its namespace, in lower case, without indices or an optional suffix:
	// "track.curve", "texture.background.x", "signal".
	Key     string
	Written string
	Track   bool // it is in the Track namespace
}

// A Command is one instruction, whether or not its name means anything.
type Command struct {
	Name *Name
	Mark int32 // the track position before it, as an index into Script.Marks; -1 for none

	line, column int32
	argsColumn   int32 // 0 once directives have moved the arguments
	file         *string
	indices      string
	args         string
	bracketed    bool // the arguments were in brackets
	faulty       bool // it has been reported, and more findings would only follow from that one
}

// Pos returns where the command starts.
func (c *Command) Pos() diag.Pos {
	return diag.Pos{File: *c.file, Line: int(c.line), Column: int(c.column)}
}

// Options are the choices in reading a route.
type Options struct {
	RW      bool
	Seed    uint64
	Choices route.Choices // if not nil, they decide in place of the seed
}

// reader is the state of one reading.
type reader struct {
	ld     *content.Loader
	script Script
	folder content.File // of the route, which all includes are relative to
	random *rand.Rand
	trace  *trace // nil unless choices are given
	err    error  // a limit was passed, and reading has stopped

	texts      map[content.File]string
	open       []content.File // the chain of includes being read
	statements int
	includes   int
	textSize   int

	subs       map[int]string
	conditions []condition

	prefix       string // from With or a section
	alwaysPrefix bool   // a section's prefix applies to names without a leading dot too
	names        map[[2]string]*Name
}

func newReader(ld *content.Loader, f content.File, options Options) *reader {
	r := &reader{
		ld: ld, folder: f.Dir(), random: rand.New(rand.NewPCG(options.Seed, 0)),
		texts: map[content.File]string{}, subs: map[int]string{}, names: map[[2]string]*Name{},
	}
	r.script.rw = options.RW
	if options.Choices != nil {
		r.trace = &trace{choices: options.Choices, drawn: route.Choices{}, subs: map[int][]influence{}}
	}
	return r
}

// Read reads a route and its includes. It fails if the route cannot be read or passes a limit.
func Read(ld *content.Loader, f content.File, options Options) (*Script, error) {
	r := newReader(ld, f, options)
	if !r.readFile(f, diag.Pos{}, 0) {
		return nil, fmt.Errorf("cannot read %s", f)
	}
	if r.err != nil {
		return nil, r.err
	}
	for _, c := range r.conditions {
		ld.Errorf(c.at, BadDirective, "this $If is never closed; add $EndIf()")
	}
	return &r.script, nil
}

func (r *reader) readFile(f content.File, from diag.Pos, offset float64) bool {
	text, ok := r.texts[f]
	if !ok {
		text, ok = r.ld.Text(f, from)
		if !ok {
			return false
		}
		r.texts[f] = text
		r.script.Files = append(r.script.Files, f)
	}
	name := f.String()
	r.countText(from, len(text))
	if r.err != nil {
		return true
	}
	const bytesPerCommand = 20 // in tightly written routes
	r.script.Commands = slices.Grow(r.script.Commands, min(len(text)/bytesPerCommand, maxStatements-r.statements))
	describing := r.script.rw && len(r.open) == 0
	var description strings.Builder
	r.open = append(r.open, f)
	for number, line := range scan.Lines(text) {
		describing = describing && !opensRW(line)
		if describing {
			description.WriteString(strings.TrimRight(withoutRWComment(line), ", \t") + "\n")
			continue
		}
		r.readLine(statement{file: &name, line: number, offset: offset}, line)
		if r.err != nil {
			break
		}
	}
	r.open = r.open[:len(r.open)-1]
	if len(r.open) == 0 {
		r.script.Description = strings.TrimSpace(description.String())
	}
	return true
}

// opensRW reports whether a line ends the description with which an RW route starts.
func opensRW(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "$") || strings.HasPrefix(line, "[") && strings.Contains(line, "]")
}

// countText adds text to the total, and checks the limit.
func (r *reader) countText(at diag.Pos, bytes int) {
	r.textSize += bytes
	if r.textSize > maxText {
		r.refuse(at, "the route comes to more than %d MiB of text", maxText>>20)
	}
}

func (r *reader) refuse(at diag.Pos, format string, limit int) {
	if r.err == nil {
		if at.File == "" {
			at = r.script.Files[0].Pos()
		}
		cause := fmt.Sprintf(format, limit) + "; shorten it, or look for includes or $Sub values that multiply"
		r.ld.Errorf(at, diag.LimitExceeded, "%s", cause)
		r.err = fmt.Errorf("%s: %s", at, cause)
	}
}

// namespaces are what With can name, in lower case.
var namespaces = []string{"options", "route", "train", "structure", "texture", "track", "cycle", "signal"}

func startsAny(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(s, p) })
}

// OpensAsRoute looks, in lower-case text, for the first command that only a route, or only an object, would have.
func OpensAsRoute(text string) (isRoute, known bool) {
	for _, line := range scan.Lines(text) {
		for cell := range strings.SplitSeq(line, ",") {
			cell = strings.Trim(cell, " \t\"")
			switch {
			case startsAny(cell, "createmeshbuilder", "[meshbuilder", "addvertex"):
				return false, true
			case startsAny(cell, "$include", "$sub", "options.", "route.", "train.", "structure.", "texture.", "track.", "cycle.", "signal("):
				return true, true
			case strings.HasPrefix(cell, "with") &&
				startsAny(strings.TrimLeft(cell[len("with"):], " \t("), namespaces...):
				return true, true
			}
		}
	}
	return false, false
}

const badPosition diag.Code = "bad-position"

// strayGap is the metres by which a lone position must lie beyond all others to be taken for a typing mistake.
const strayGap = 20_000

// Positions returns the metres of each of the script's marks. A wrong one keeps the position
// before it, and one that is beyond the farthest is NaN.
func (s *Script) Positions(r diag.Reporter, units *Units, farthest float64) []float64 {
	positions := make([]float64, len(s.Marks))
	previous := 0.0
	for i, m := range s.Marks {
		at, ok := units.Metres(m.Text, leadingNumber)
		at += m.Offset
		switch {
		case !ok:
			r.Errorf(m.Pos, badPosition, "the track position %s has more parts than Options.UnitOfLength has units, and is left out", m.Text)
			at = previous
		case at < 0:
			r.Errorf(m.Pos, badPosition, "the track position %s is below 0, and is left out; the commands after it stay at the position before", m.Text)
			at = previous
		case !(at <= farthest):
			r.Errorf(m.Pos, diag.LimitExceeded, "the track position %s is beyond the limit of %.0f km, and its commands are left out; correct the number", m.Text, farthest/1000)
			at = math.NaN()
		}
		positions[i], previous = at, at
	}
	s.checkFarthest(r, positions)
	return positions
}

// checkFarthest warns of a position that lies far beyond all others, though nearer ones follow it
// in the file: mostly it has a digit too many.
func (s *Script) checkFarthest(r diag.Reporter, positions []float64) {
	var farthest, second float64
	where := 0
	for i, at := range positions {
		if at > farthest {
			farthest, second, where = at, farthest, i
		} else if at > second {
			second = at
		}
	}
	followed := slices.ContainsFunc(positions[where:], func(at float64) bool { return at > 0 && at < farthest })
	if m := s.Marks; followed && farthest-second > max(strayGap, second) {
		r.Warnf(m[where].Pos, badPosition, "the track position %s lies %.0f km beyond all others, and the line runs on to it; look for a digit too many", m[where].Text, (farthest-second)/1000)
	}
}

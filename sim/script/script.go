// Package script reads a list of timed inputs, and gives them to a world.
package script

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"footplate/content/scan"
	"footplate/sim"
)

// A Script is a list of timed controls. The zero value is empty.
type Script struct{ entries []entry }

type entry struct {
	step  int64
	line  int
	input sim.Input
}

// Parse reads controls such as "0:P4 20:P0 30:B2": each a time in seconds, then one or more
// words. Spaces, commas, colons, quotes and line ends all separate, and # or ; starts a comment.
func Parse(text string) (Script, error) {
	const latest = 1e9 // seconds
	var s Script
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",:\"\uFEFF", r) }
	for number, line := range scan.Lines(strings.ReplaceAll(text, ";", "#")) {
		line, _, _ = strings.Cut(line, "#")
		time, used := "", true
		var step int64
		for _, word := range strings.FieldsFunc(line, separates) {
			seconds, err := strconv.ParseFloat(word, 64)
			if err == nil && !used {
				break
			}
			if err == nil {
				if !(seconds >= 0 && seconds <= latest) {
					return Script{}, fmt.Errorf("line %d: %s is not a time in seconds from the start", number, word)
				}
				time, used, step = word, false, int64(math.Round(seconds*float64(sim.TicksPerSecond)))
				continue
			}
			if time == "" {
				return Script{}, fmt.Errorf("line %d: %q needs a time in seconds before it, as in 20:P4", number, word)
			}
			c, err := sim.ParseInput(word)
			if err != nil {
				return Script{}, fmt.Errorf("line %d: %w", number, err)
			}
			s.entries, used = append(s.entries, entry{step, number, c}), true
		}
		if !used {
			return Script{}, fmt.Errorf("line %d: the time %s has no control; write plain seconds, as in 90.5:P4", number, time)
		}
	}
	slices.SortStableFunc(s.entries, func(a, b entry) int { return cmp.Compare(a.step, b.step) })
	return s, nil
}

// Check returns an error for the first control that asks for a notch, station or switch that the
// world does not have.
func (s *Script) Check(w *sim.World) error {
	for _, e := range s.entries {
		if err := w.CheckInput(e.input); err != nil {
			return fmt.Errorf("line %d: %w", e.line, err)
		}
	}
	return nil
}

// Feed does the controls that have fallen due, and drops them. Call it before each Step. Times
// count the steps since the world was made or resumed.
func (s *Script) Feed(w *sim.World) {
	for len(s.entries) > 0 && s.entries[0].step <= w.Steps {
		w.Do(s.entries[0].input)
		s.entries = s.entries[1:]
	}
}

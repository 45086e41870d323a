package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Script is a list of timed controls. The zero value is empty.
type Script struct{ entries []scriptEntry }

type scriptEntry struct {
	step    int64
	line    int
	control Control
}

// ParseScript reads controls such as "0:P4 20:P0 30:B2": each a time in seconds, then one or more
// words. Spaces, commas, colons, quotes and line ends all separate, and # or ; starts a comment.
func ParseScript(text string) (Script, error) {
	const latest = 1e9 // seconds
	var s Script
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",:\"\uFEFF", r) }
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", ";", "#").Replace(text)
	for i, line := range strings.Split(text, "\n") {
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
					return Script{}, fmt.Errorf("line %d: %s is not a time in seconds from the start", i+1, word)
				}
				time, used, step = word, false, int64(math.Round(seconds*float64(ticksPerSecond)))
				continue
			}
			if time == "" {
				return Script{}, fmt.Errorf("line %d: %q needs a time in seconds before it, as in 20:P4", i+1, word)
			}
			c, err := ParseControl(word)
			if err != nil {
				return Script{}, fmt.Errorf("line %d: %w", i+1, err)
			}
			s.entries, used = append(s.entries, scriptEntry{step, i + 1, c}), true
		}
		if !used {
			return Script{}, fmt.Errorf("line %d: the time %s has no control; write plain seconds, as in 90.5:P4", i+1, time)
		}
	}
	slices.SortStableFunc(s.entries, func(a, b scriptEntry) int { return cmp.Compare(a.step, b.step) })
	return s, nil
}

// Check returns an error for the first control that asks for a notch, station or switch that the
// world does not have.
func (s *Script) Check(w *World) error {
	for _, e := range s.entries {
		if err := w.check(e.control); err != nil {
			return fmt.Errorf("line %d: %w", e.line, err)
		}
	}
	return nil
}

// Feed does the controls that have fallen due, and drops them. Call it before each Step. Times
// count the steps since the world was made or resumed.
func (s *Script) Feed(w *World) {
	for len(s.entries) > 0 && s.entries[0].step <= w.steps {
		w.Do(s.entries[0].control)
		s.entries = s.entries[1:]
	}
}

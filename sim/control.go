package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"footplate/train"
)

// A Control is one thing that the player does: a command to the train or, if Order is set, an
// order to the world. Its text form is the word that scripts and recordings use.
type Control struct {
	Command train.Command
	Order   Order
	Index   int // of the station or switch, in the route's list
}

// An Order is a control that is not in the cab. Its number may change between versions, so
// store a Control's text.
type Order uint8

// The orders.
const (
	NoOrder        Order = iota
	ToggleComputer       // the computer takes over, or hands back
	JumpToStation
	ThrowSwitch
	Rewind // by 30 s, or to the start
)

// orderWords holds each order's word. A number from 1 follows those that need an index.
var orderWords = [...]struct {
	word    string
	indexed bool
}{
	ToggleComputer: {"AI", false}, JumpToStation: {"JUMP", true}, ThrowSwitch: {"SWITCH", true}, Rewind: {"REWIND", false},
}

// ParseControl reads a word such as "P4", "EB", "A1", "AI" or "JUMP3", in any letter case.
func ParseControl(text string) (Control, error) {
	for order := ToggleComputer; int(order) < len(orderWords); order++ {
		o := orderWords[order]
		rest, ok := strings.CutPrefix(strings.ToUpper(strings.TrimSpace(text)), o.word)
		if ok && !o.indexed && rest == "" {
			return Control{Order: order}, nil
		}
		if ok && o.indexed {
			n, err := strconv.Atoi(rest)
			if err != nil || n < 1 {
				return Control{}, fmt.Errorf("%q needs a number from 1, as in %s2", text, o.word)
			}
			return Control{Order: order, Index: n - 1}, nil
		}
	}
	command, err := train.ParseCommand(text)
	return Control{Command: command}, err
}

// String returns the control's word, or "" if it has none.
func (c Control) String() string {
	if c.Order == NoOrder || int(c.Order) >= len(orderWords) {
		return c.Command.String()
	}
	o := orderWords[c.Order]
	if o.indexed {
		return o.word + strconv.Itoa(c.Index+1)
	}
	return o.word
}

// Check returns an error if a control asks for a notch, station or switch that is not there.
// [World.Do] would take the nearest notch, and ignore the others.
func (w *World) Check(c Control) error {
	switch {
	case w.player == nil:
		return errors.New("there is no train to drive")
	case c.Order == JumpToStation && (c.Index < 0 || c.Index >= len(w.route.Stations)):
		return fmt.Errorf("%s: the route has %d stations", c, len(w.route.Stations))
	case c.Order == ThrowSwitch && (c.Index < 0 || c.Index >= len(w.route.Switches)):
		return fmt.Errorf("%s: the route has %d switches", c, len(w.route.Switches))
	case c.Order == NoOrder:
		return w.player.spec.Check(c.Command)
	}
	return nil
}

// Do carries out a control at once, between two ticks. Moving a driving handle takes the train
// back from the computer.
func (w *World) Do(c Control) {
	if w.player == nil || c.Order != NoOrder && w.Check(c) != nil {
		return
	}
	for _, r := range w.recordings {
		c, _ = ParseControl(c.String()) // what is done must be what a replay will read
		r.control(c)
	}
	if c.Order == Rewind {
		w.rewind()
		for _, r := range w.recordings {
			r.keyframe() // since it may have led to before the recording began
		}
		return
	}
	w.rememberControl(c)
	w.obey(c)
}

func (w *World) obey(c Control) {
	s := w.player
	switch c.Order {
	case ToggleComputer:
		w.setComputer(!s.Computer)
		w.announceDriver()
	case JumpToStation:
		w.jump(c.Index)
	case ThrowSwitch:
		w.throwSwitch(c.Index)
	default:
		before := s.train.Handles()
		s.train.Apply(c.Command)
		if s.Computer && s.train.Handles() != before {
			w.setComputer(false)
			w.announceDriver()
		}
	}
}

func (w *World) announceDriver() {
	if w.player.Computer {
		w.tell(Notice, "The computer is driving")
	} else {
		w.tell(Notice, "You are driving")
	}
}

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

// Check returns an error for the first control that [World.Check] refuses.
func (s *Script) Check(w *World) error {
	for _, e := range s.entries {
		if err := w.Check(e.control); err != nil {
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

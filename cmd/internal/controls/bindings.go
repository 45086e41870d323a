package controls

import (
	"iter"
	"slices"
	"strings"

	"footplate/cmd/internal/input"
	"footplate/sim"
	"footplate/train"
)

// Bindings holds the keys of the actions that the user has changed; the others have their
// defaults. The zero value is all defaults.
type Bindings map[Action][]input.Chord

// Keys returns the keys for an action.
func (b Bindings) Keys(e Entry) []input.Chord {
	if keys, changed := b[e.Action]; changed {
		return keys
	}
	var keys []input.Chord
	for name := range strings.FieldsSeq(e.keys) {
		chord, err := input.ParseChord(name)
		if err != nil {
			panic(err) // in our own table
		}
		keys = append(keys, chord)
	}
	return keys
}

// Set gives an action these keys, or none.
func (b *Bindings) Set(e Entry, keys []input.Chord) {
	if *b == nil {
		*b = Bindings{}
	}
	if delete(*b, e.Action); !slices.Equal(b.Keys(e), keys) {
		(*b)[e.Action] = append([]input.Chord{}, keys...)
	}
}

// Rivals returns the other actions that a key would work on any train that has this one.
func (b Bindings) Rivals(of Entry, key input.Chord) []Entry {
	return rivals(of, func(e Entry) bool { return slices.Contains(b.Keys(e), key) })
}

func rivals(of Entry, shares func(Entry) bool) (found []Entry) {
	together := func(e Entry) bool {
		return slices.ContainsFunc([]bool{false, true}, func(single bool) bool {
			spec := &train.Spec{SingleHandle: single, ConstSpeed: true, LocoBrakeNotches: 1}
			return e.Fits(spec) && of.Fits(spec)
		})
	}
	for e := range entries() {
		if e.Action != of.Action && together(e) && shares(e) {
			found = append(found, e)
		}
	}
	return found
}

// entries yields every action, in the order in which they are shown.
func entries() iter.Seq[Entry] {
	return slices.Values(slices.Concat(driving(), safety(), camera(), game()))
}

// A Stroke is an action beginning or ending.
type Stroke struct {
	Action Action
	Down   bool
}

// A Keyboard turns keys into the actions of one train.
type Keyboard struct {
	actions map[input.Chord]Action
	names   map[Action][]string
	held    map[input.Key]Action
}

// For returns the keyboard for a train. Of two actions with one key, the first listed has it.
func (b Bindings) For(spec *train.Spec) *Keyboard {
	k := &Keyboard{map[input.Chord]Action{}, map[Action][]string{}, map[input.Key]Action{}}
	for _, group := range Groups() {
		for _, e := range group.Entries {
			for _, chord := range b.Keys(e) {
				if e.Fits(spec) && k.actions[chord] == "" {
					k.actions[chord] = e.Action
					k.names[e.Action] = append(k.names[e.Action], chord.String())
				}
			}
		}
	}
	return k
}

// Names returns the names of the keys that work an action.
func (k *Keyboard) Names(a Action) []string { return k.names[a] }

// Name returns the name of the first key that works an action, or nothing.
func (k *Keyboard) Name(a Action) string {
	if len(k.names[a]) == 0 {
		return ""
	}
	return k.names[a][0]
}

// AppendStrokes appends what some key events mean. An action ends when its key comes up, whatever
// has become of the modifiers; a key that is held does not repeat.
func (k *Keyboard) AppendStrokes(dst []Stroke, events []input.Event) []Stroke {
	for _, e := range events {
		switch action := k.actions[e.Chord]; {
		case e.Kind == input.KeyDown && action != "" && k.held[e.Key] == "":
			k.held[e.Key] = action
			dst = append(dst, Stroke{action, true})
		case e.Kind == input.KeyUp && k.held[e.Key] != "":
			dst = append(dst, Stroke{k.held[e.Key], false})
			delete(k.held, e.Key)
		}
	}
	return dst
}

// AppendReleases ends every action that is held, for when a menu takes the keyboard.
func (k *Keyboard) AppendReleases(dst []Stroke) []Stroke {
	start := len(dst)
	for _, action := range k.held {
		dst = append(dst, Stroke{action, false})
	}
	clear(k.held)
	slices.SortFunc(dst[start:], func(a, b Stroke) int { return strings.Compare(string(a.Action), string(b.Action)) })
	return dst
}

// Axis returns 1 while the action more is held, -1 while less is, and 0 for both or neither.
func (k *Keyboard) Axis(less, more Action) (axis float64) {
	for _, action := range k.held {
		switch action {
		case less:
			axis--
		case more:
			axis++
		}
	}
	return min(max(axis, -1), 1)
}

// ActionFor returns the action that gives a control, or nothing.
func ActionFor(c sim.Control) Action {
	for e := range entries() {
		if its, err := sim.ParseControl(string(e.Action)); err == nil && its == c {
			return e.Action
		}
	}
	return ""
}

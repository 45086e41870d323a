package settings

import (
	"slices"
	"strings"
	"sync"

	"footplate/cmd/internal/config/bindings"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/wording"
	"footplate/cmd/internal/wording/lang"
	"footplate/train"
	"footplate/train/controls"
)

// A binder lists and changes what works each action: keys, or the buttons of one device.
type binder[T comparable] struct {
	add, press lang.Phrase // the tip of the button that adds one, and the request for it
	get        func(bindings.Entry) []T
	set        func(bindings.Entry, []T)
	conflicts  func(bindings.Entry, T) []bindings.Entry
	name       func(T) string
	// listen starts to wait for a press. The function that it returns is called each frame.
	listen func(*screen.Stage) func(*screen.Stage) (pressed T, ok bool)
}

// list cuts a row for each action that matches the search off the top of r.
func (b binder[T]) list(o *Screen, s *screen.Stage, r *ui.Rect) {
	sought := strings.ToLower(strings.TrimSpace(o.search.Text))
	for _, group := range bindings.GroupsFor(o.Train) {
		entries := slices.DeleteFunc(group.Entries, func(e bindings.Entry) bool {
			return !hasWords(group.Title+" "+e.Title+" "+string(e.Action)+" "+o.usualPurposes(e), sought) &&
				!slices.ContainsFunc(b.get(e), func(t T) bool {
					return strings.EqualFold(b.name(t), sought) || strings.EqualFold(wording.KeyName(b.name(t)), sought)
				})
		})
		if len(entries) > 0 {
			s.UI.Section(r, group.Title)
		}
		for _, e := range entries {
			if row := r.CutTop(ui.RowHeight + ui.Gap/2); s.UI.Visible(row.Inset(0, -row.H)) {
				b.row(o, s, row.Inset(0, ui.Gap/2), e)
			}
		}
	}
}

// hasWords reports whether a text has every one of some words, which are in lower case.
func hasWords(text, words string) bool {
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(words) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// usualPurposes says what a safety key does in the built-in systems. It is empty for other actions,
// and for a key that the train being driven has its own use for.
func (o *Screen) usualPurposes(e bindings.Entry) string {
	command, _ := e.Action.Command()
	key := controls.Key(command.Value)
	if command.Control != controls.SafetyKey || o.Train != nil && o.Train.KeyPurpose(key) != "" {
		return ""
	}
	var purposes []string
	for _, purpose := range usualPurposes()[key] {
		purposes = append(purposes, wording.Safety(purpose))
	}
	return lang.Series(purposes...)
}

var usualPurposes = sync.OnceValue(train.UsualPurposes)

func (b binder[T]) row(o *Screen, s *screen.Stage, r ui.Rect, e bindings.Entry) {
	const titleWidth, leastChip = 300, 44
	c, bound, clash := s.UI, b.get(e), ""
	usual, width := o.usualPurposes(e), float32(titleWidth)
	if usual != "" { // the title is only a key's short name
		width = max(c.Measure(e.Title, ui.Style{})+ui.Gap, leastChip)
	}
	c.Label(r.CutLeft(width), e.Title, ui.Style{})
	if c.IconButton(r.CutRight(r.H), ui.Plus, c.Text(b.add, e.Title)) {
		b.ask(o, s, e, len(bound))
	}
	for i, t := range slices.Backward(bound) {
		r.CutRight(ui.Gap / 2)
		name := wording.KeyName(b.name(t))
		chip := r.CutRight(max(c.ButtonWidth(name)-ui.Gap, leastChip))
		if c.Button(chip, name) {
			b.ask(o, s, e, i)
		}
		if conflicts := b.conflicts(e, t); len(conflicts) > 0 {
			c.Outline(chip, ui.Radius, 2, ui.Danger)
			clash = c.Text("{key} is also {actions}", name, titles(conflicts))
		}
	}
	r.CutRight(ui.Gap)
	if clash == "" {
		c.Label(r, usual, ui.Style{Colour: ui.Muted})
	}
	c.Label(r, clash, ui.Caption().In(ui.Danger).At(ui.Right))
}

func titles(entries []bindings.Entry) string {
	var names []string
	for _, e := range entries {
		names = append(names, lang.Text("“{name}”", e.Title))
	}
	return lang.List(names...)
}

// question draws a dialogue that holds some text, and returns the row for its buttons.
func question(c *ui.Context, title, text string) ui.Rect {
	const lines = 3
	r := c.Dialogue(title, ui.DialogueWidth, ui.DialogueMargin+lines*ui.Style{}.LineHeight()+ui.RowHeight)
	foot := r.CutBottom(ui.RowHeight)
	c.Paragraph(&r, text, ui.Style{})
	return foot
}

// ask waits for what is to be an action's i'th binding.
func (b binder[T]) ask(o *Screen, s *screen.Stage, e bindings.Entry, i int) {
	listen, bound := b.listen(s), slices.Clone(b.get(e))
	o.asking = func(s *screen.Stage) bool {
		c := s.UI
		if pressed, ok := listen(s); ok {
			if !slices.Contains(bound, pressed) {
				b.set(e, slices.Replace(slices.Clone(bound), i, min(i+1, len(bound)), pressed))
			}
			if len(b.conflicts(e, pressed)) == 0 {
				return true
			}
			o.asking = func(s *screen.Stage) bool { return b.askAboutConflict(s, e, pressed, bound) }
			return false
		}
		foot := question(c, e.Title, c.Text(b.press))
		if i < len(bound) && c.Button(c.FootButton(&foot, c.Text("Remove {key}", wording.KeyName(b.name(bound[i]))))) {
			b.set(e, slices.Delete(bound, i, i+1))
			return true
		}
		return c.Button(c.FootButton(&foot, lang.Text("Cancel"))) || s.Escaped()
	}
}

// askAboutConflict asks what is to become of the other actions that a new binding works.
// Cancelling gives the action back the bindings that it had before.
func (b binder[T]) askAboutConflict(s *screen.Stage, e bindings.Entry, pressed T, before []T) (done bool) {
	c, conflicts := s.UI, b.conflicts(e, pressed)
	foot := question(c, e.Title, c.Text("{key} is also {actions}. If both keep it, it works only the one that is listed first.", wording.KeyName(b.name(pressed)), titles(conflicts)))
	if c.MainButton(c.FootButton(&foot, c.Text("Take it from the other"))) {
		for _, other := range conflicts {
			b.set(other, slices.DeleteFunc(slices.Clone(b.get(other)), func(t T) bool { return t == pressed }))
		}
		return true
	}
	if c.Button(c.FootButton(&foot, c.Text("Keep both"))) {
		return true
	}
	cancelled := c.Button(c.FootButton(&foot, c.Text("Cancel"))) || s.Escaped()
	if cancelled {
		b.set(e, before)
	}
	return cancelled
}

// searchRow cuts a row for finding an action off the top of r, and reports whether the defaults are wanted back.
func (o *Screen) searchRow(c *ui.Context, r *ui.Rect, changed bool) (reset bool) {
	row := r.Row()
	c.Disable(!changed)
	reset = c.Button(c.FootButton(&row, c.Text("Restore the defaults")))
	c.Disable(false)
	c.Field(row, c.Text("Find an action"), &o.search)
	return reset
}

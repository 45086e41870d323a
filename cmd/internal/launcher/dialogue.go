package launcher

import (
	"footplate/cmd/internal/input"
	"footplate/cmd/internal/screen"
	"footplate/cmd/internal/ui"
)

const dialogueWidth = 640

// message draws a dialogue that is as tall as its text, and returns the row for its buttons.
func message(c *ui.Context, title, text string, scroll *ui.Scroll) (foot ui.Rect) {
	height := c.ParagraphHeight(text, dialogueWidth-ui.DialogueSides, ui.Style{})
	r := c.Dialogue(title, dialogueWidth, ui.DialogueMargin+height+1+ui.Padding+ui.RowHeight)
	foot = r.CutBottom(ui.RowHeight)
	r.CutBottom(ui.Padding)
	page := c.BeginScroll(r, scroll)
	c.Paragraph(&page, text, ui.Style{})
	c.EndScroll(page)
	return foot
}

// tell shows some text until it is dismissed.
func (l *Launcher) tell(title, text string) {
	var scroll ui.Scroll
	l.dialogue = func(s *screen.Stage) bool {
		foot := message(s.UI, title, text, &scroll)
		return s.UI.MainButton(s.UI.FootButton(&foot, "OK")) || s.Escaped() || s.Input.Take(input.Enter, 0)
	}
}

// confirm asks whether to do something.
func (l *Launcher) confirm(title, text, yes string, do func(*screen.Stage)) {
	var scroll ui.Scroll
	l.dialogue = func(s *screen.Stage) bool {
		c := s.UI
		foot := message(c, title, text, &scroll)
		if c.MainButton(c.FootButton(&foot, yes)) {
			do(s)
			return true
		}
		return c.Button(c.FootButton(&foot, "Cancel")) || s.Escaped()
	}
}

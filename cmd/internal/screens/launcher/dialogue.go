package launcher

import (
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/wording/lang"
)

// showMessage shows some text until it is dismissed.
func (l *Launcher) showMessage(title, text string) {
	var scroll ui.Scroll
	l.dialogue = func(s *screen.Stage) bool {
		foot := s.UI.Message(title, text, &scroll)
		return s.UI.MainButton(s.UI.FootButton(&foot, lang.Text("OK"))) || s.Escaped()
	}
}

// confirm asks whether to do something.
func (l *Launcher) confirm(title, text, yes string, do func(*screen.Stage)) {
	var scroll ui.Scroll
	l.dialogue = func(s *screen.Stage) bool {
		c := s.UI
		foot := c.Message(title, text, &scroll)
		if c.MainButton(c.FootButton(&foot, yes)) {
			do(s)
			return true
		}
		return c.Button(c.FootButton(&foot, lang.Text("Cancel"))) || s.Escaped()
	}
}

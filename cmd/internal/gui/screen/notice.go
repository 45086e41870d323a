package screen

import (
	"time"

	"footplate/cmd/internal/gui/ui"
)

// A notice is a screen that says what went wrong and waits to be dismissed.
type notice struct {
	title, text string
	next        Screen // takes its place; without one, it goes back
	scroll      ui.Scroll
}

// NoticeBefore returns a screen that tells the user something, and then gives way to another.
func NoticeBefore(title, text string, next Screen) Screen {
	return &notice{title: title, text: text, next: next}
}

func (n *notice) Frame(s *Stage) {
	c := s.UI
	foot := c.Message(n.title, n.text, &n.scroll)
	label := c.Text("Go back")
	if n.next != nil {
		label = c.Text("Go on")
	}
	if c.MainButton(c.FootButton(&foot, label)) || s.Escaped() {
		s.Pop()
		if n.next != nil {
			s.Push(n.next)
		}
	}
	s.Rest()
}

// A toast is a line that shows for a few seconds over any screen.
type toast struct {
	text   string
	colour ui.Colour
	until  time.Duration
}

// Toast shows a short message for a few seconds, in place of any earlier one.
func (s *Stage) Toast(text string) { s.toast = toast{text, ui.Ink, s.now + 3*time.Second} }

// ToastError is Toast for something that failed, which is given longer to be read.
func (s *Stage) ToastError(err error) { s.toast = toast{err.Error(), ui.Danger, s.now + 8*time.Second} }

func (t *toast) draw(s *Stage) {
	if s.now >= t.until {
		return
	}
	const widest, aboveBottom = 640, 140
	c, style := s.UI, ui.Style{Colour: t.colour, Align: ui.Centre}
	width := min(c.Measure(t.text, style)+1, widest)
	height := c.ParagraphHeight(t.text, width, style) + 2*ui.Gap
	box := ui.Rect{Y: s.Area.H - aboveBottom - height, W: s.Area.W, H: height}.Centred(width+2*ui.Padding, height)
	c.Card(box, ui.Radius, ui.Surface)
	box = box.Inset(ui.Padding, ui.Gap)
	c.Paragraph(&box, t.text, style)
}

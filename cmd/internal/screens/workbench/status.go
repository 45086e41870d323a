package workbench

import (
	"time"

	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/wording/lang"
	"footplate/content/diag"
)

// DrawBanner says at the top of a view why the last save is not shown, if it is not.
func (s *Shell[T]) DrawBanner(stage *screen.Stage, view ui.Rect) {
	if len(s.Faults) == 0 {
		return
	}
	const widest, line, mostLines = 680, 24, 4
	open, anyway := lang.Text("Open in editor"), lang.Text("Show anyway")
	c, fault, style := stage.UI, s.Faults[0], ui.Style{}
	box := view.Inset(max((view.W-widest)/2, ui.Padding), ui.Padding)
	text := min(c.ParagraphHeight(fault.Message, box.W-2*ui.Padding, style), mostLines*style.LineHeight())
	box.H = 2*ui.Padding + line + text + ui.Gap + ui.RowHeight
	in := c.Panel(box)
	c.Outline(box, ui.Radius+4, 2, ui.Danger)
	head, foot := in.CutTop(line), in.CutBottom(ui.RowHeight)
	title := c.Text("The last save cannot be used")
	if fault.Pos.File != "" {
		title = PosText(c, fault.Pos)
	}
	c.Label(head, title, ui.Style{Strong: true, Colour: ui.Danger})
	c.Paragraph(&in, fault.Message, style)
	if fault.Pos.File != "" && c.Button(foot.CutRight(c.ButtonWidth(open)), open) {
		openInEditor(stage, fault.Pos)
	}
	foot.CutRight(ui.Gap)
	if s.CanAcceptWithErrors() && c.Button(foot.CutRight(c.ButtonWidth(anyway)), anyway) {
		s.AcceptWithErrors()
	}
	note := c.Text("Showing the last good save.")
	if more := len(s.Faults) - 1; more > 0 {
		note = c.Count(more, "{n} more. Showing the last good save.", "{n} more. Showing the last good save.")
	}
	c.Label(foot, note, ui.Caption())
}

// Announce shows good news in the status line for some time.
func (s *Shell[T]) Announce(text string, duration time.Duration) {
	s.notice, s.noticeLeft = text, duration
}

// fontAdviceTime is how long the status line asks for a missing font, before the screen's hints return.
const fontAdviceTime = 30 * time.Second

// drawStatus says how the last save went, or gives the screen's hint. It also counts the errors and warnings.
func (s *Shell[T]) drawStatus(c *ui.Context, r ui.Rect) {
	text, colour := s.screen.Hint(c)
	switch {
	case len(s.Faults) > 0:
		text, colour = c.Text(s.screen.FaultStatus), ui.Danger
	case s.Waiting():
		text, colour = c.Text("Saving…"), ui.Accent
	case s.noticeLeft > 0:
		text, colour = s.notice, ui.Good
	case s.WatchErr != nil:
		text, colour = c.Text("{key} reloads: {reason}", s.screen.ReloadKey.String(), s.WatchErr.Error()), ui.Warning
	case c.ShowedBoxes() && s.fontAdviceShown < fontAdviceTime:
		text, colour = c.Text(ui.FontAdvice), ui.Warning
	}
	c.Fill(r, ui.Surface)
	r = r.Inset(ui.Padding, 0)
	for _, severity := range [...]diag.Severity{diag.Warning, diag.Error} {
		if n := s.Problems.Count(severity); n > 0 {
			count := c.Count(n, "{n} warning", "{n} warnings")
			if severity == diag.Error {
				count = c.Count(n, "{n} error", "{n} errors")
			}
			box := r.CutRight(c.Measure(count, ui.Caption()) + ui.Padding)
			c.Label(box, count, ui.Caption().In(severityColours[severity]).At(ui.Right))
			if c.Area(box, "Tally").Clicked {
				s.Tab = len(s.screen.Tabs)
			}
		}
	}
	c.Label(r, text, ui.Caption().In(colour))
}

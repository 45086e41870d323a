package watch

import (
	"path/filepath"
	"unicode/utf8"

	"footplate/cmd/internal/editor"
	"footplate/cmd/internal/screen"
	"footplate/cmd/internal/ui"
	"footplate/content"
)

// DrawBanner says at the top of a view why the last save is not shown, if it is not.
func (w *Watch[T]) DrawBanner(s *screen.Stage, view ui.Rect) {
	if len(w.Faults) == 0 {
		return
	}
	const widest, line, mostLines, open, anyway = 680, 24, 4, "Open in editor", "Show anyway"
	c, fault, style := s.UI, w.Faults[0], ui.Style{}
	box := view.Inset(max((view.W-widest)/2, ui.Padding), ui.Padding)
	text := min(c.ParagraphHeight(fault.Message, box.W-2*ui.Padding, style), mostLines*style.LineHeight())
	box.H = 2*ui.Padding + line + text + ui.Gap + ui.RowHeight
	in := c.Panel(box)
	c.Outline(box, ui.Radius+4, 2, ui.Danger)
	head, foot := in.CutTop(line), in.CutBottom(ui.RowHeight)
	title := "The last save cannot be used"
	if fault.Pos.File != "" {
		title = Place(c, fault.Pos)
	}
	c.Label(head, title, ui.Style{Strong: true, Colour: ui.Danger})
	c.Paragraph(&in, fault.Message, style)
	if fault.Pos.File != "" && c.Button(foot.CutRight(c.ButtonWidth(open)), open) {
		Edit(s, fault.Pos)
	}
	foot.CutRight(ui.Gap)
	if w.CanInsist() && c.Button(foot.CutRight(c.ButtonWidth(anyway)), anyway) {
		w.Insist()
	}
	note := "Showing the last good save."
	if more := len(w.Faults) - 1; more > 0 {
		note = c.Join(c.Number(float64(more), 0), " more. ", note)
	}
	c.Label(foot, note, ui.Caption())
}

// Place returns a file's own name and the line, for this frame. A long name loses its middle, so
// that the line is never what is cut off.
func Place(c *ui.Context, at content.Pos) string {
	const kept = 10 // letters at each end
	name := filepath.Base(at.File)
	if at.Line == 0 {
		return name
	}
	if letters := utf8.RuneCountInString(name); letters > 2*kept+1 {
		head, tail := 0, len(name)
		for range kept {
			_, first := utf8.DecodeRuneInString(name[head:])
			_, last := utf8.DecodeLastRuneInString(name[:tail])
			head, tail = head+first, tail-last
		}
		name = c.Join(name[:head], "…", name[tail:])
	}
	return c.Join(name, ":", c.Number(float64(at.Line), 0))
}

// Edit opens a place in the user's editor, or says on the stage why it cannot.
func Edit(s *screen.Stage, at content.Pos) {
	if err := editor.Open(at); err != nil {
		s.ToastError(err)
	}
}

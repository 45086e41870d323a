// Package workbench is what the viewers and the cab studio have in common. A Shell reloads their
// files and draws the panels around the picture. The rest of the package draws parts of their pages.
package workbench

import (
	"cmp"
	"slices"
	"time"

	"footplate/cmd/internal/addon/edit"
	"footplate/cmd/internal/addon/watch"
	"footplate/cmd/internal/config"
	"footplate/cmd/internal/gui/input"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/wording/lang"
	"footplate/content/diag"
)

// A Screen is the part of a viewer or the studio that a Shell does not supply.
type Screen struct {
	DrawPicture, DrawBar func(*screen.Stage, ui.Rect)
	Hint                 func(*ui.Context) (string, ui.Colour) // the status line when there is nothing to say about saves
	GoToProblem          func(*screen.Stage, *diag.Diagnostic)
	Deselect             func() bool // reports whether anything was selected

	SideWidth   float32
	Tabs        []Tab      // the shell adds the Problems tab after these
	Shortcuts   []Shortcut // the shell adds the common ones after these
	MouseHelp   [][2]lang.Phrase
	ReloadKey   input.Chord
	FaultStatus lang.Phrase   // the status line while the last save has an error
	Settings    *config.Store // names the screenshots
	Edits       bool          // it changes files, so it has the keys for undo and redo
}

// A Tab is a page of the side panel.
type Tab struct {
	Name    lang.Phrase
	Draw    func(stage *screen.Stage, page *ui.Rect)
	Scrolls bool
	scroll  ui.Scroll
}

// A Shell holds the last good load of some files, and runs the frame of the Screen that shows it.
type Shell[T any] struct {
	*watch.Watch[T]
	Title                 string // for screenshots
	Problems              Problems
	Tab                   int
	Empty                 bool // there is nothing to show yet, so the screen's own tabs and some shortcuts are off
	PictureOnly, HelpOpen bool
	History               edit.History // of the changes that the screen has made

	screen     Screen
	tabNames   []string
	page       ui.Rect // a field, so that passing its address allocates nothing
	notice     string
	noticeLeft time.Duration
	waitLeft   time.Duration // for the load of the screen's own change

	fontAdviceShown time.Duration
}

// Attach gives the shell the files to follow and the screen that shows them. Call it once, before any other method.
func (s *Shell[T]) Attach(files *watch.Watch[T], own Screen) {
	s.Watch, s.screen = files, own
	s.screen.Shortcuts = slices.Concat(own.Shortcuts, s.commonShortcuts())
	s.Problems.Set(files.Findings)
}

// Poll takes in a finished load and lists its problems. It reports whether Value is new.
func (s *Shell[T]) Poll() bool {
	before := s.Loads
	changed := s.Watch.Poll()
	if s.Loads != before {
		s.Problems.Set(s.Findings)
		s.waitLeft = 0
	}
	return changed
}

// The heights of the panels above and below the picture, in units.
const barHeight, statusHeight = 48, 26

// DrawFrame draws the picture, the panels and the help, and then acts on the keys.
func (s *Shell[T]) DrawFrame(stage *screen.Stage) {
	c, view := stage.UI, stage.Area
	s.noticeLeft -= stage.Elapsed
	if c.ShowedBoxes() {
		s.fontAdviceShown += stage.Elapsed
	}
	if s.WatchErr != nil {
		s.waitLeft -= stage.Elapsed
	}
	if s.PictureOnly {
		s.screen.DrawPicture(stage, view)
	} else {
		side, bar, status := view.CutRight(s.screen.SideWidth), view.CutTop(barHeight), view.CutBottom(statusHeight)
		s.screen.DrawPicture(stage, view)
		c.Fill(bar, ui.Surface)
		s.screen.DrawBar(stage, bar.Inset(ui.Padding, (bar.H-ui.RowHeight)/2))
		s.drawStatus(c, status)
		s.drawSide(stage, side)
	}
	if s.HelpOpen {
		s.drawHelp(c)
	}
	if s.screen.Edits {
		s.takeUndoKeys(stage)
	}
	s.runShortcuts(stage)
}

func (s *Shell[T]) drawSide(stage *screen.Stage, r ui.Rect) {
	c := stage.UI
	c.Fill(r, ui.Surface)
	c.Fill(ui.Rect{X: r.X, Y: r.Y, W: 1, H: r.H}, ui.Edge)
	s.tabNames = s.tabNames[:0]
	for _, tab := range s.screen.Tabs {
		s.tabNames = append(s.tabNames, c.Text(tab.Name))
	}
	s.tabNames = append(s.tabNames, c.Text("Problems"))
	c.Tabs(r.CutTop(barHeight).Inset(ui.Gap/2, 0), &s.Tab, s.tabNames...)
	s.page = r.Inset(ui.Padding, ui.Padding-4)
	switch tabs := s.screen.Tabs; {
	case s.Tab == len(tabs):
		if d := s.Problems.draw(stage, s.page); d != nil && !s.Empty {
			s.screen.GoToProblem(stage, d)
		}
	case s.Empty:
	case tabs[s.Tab].Scrolls:
		s.page = c.BeginScroll(s.page, &tabs[s.Tab].scroll)
		tabs[s.Tab].Draw(stage, &s.page)
		c.EndScroll(s.page)
	default:
		tabs[s.Tab].Draw(stage, &s.page)
	}
}

// Edit opens the last save's error in the editor. If there is none, it opens the first place that is set.
func (s *Shell[T]) Edit(stage *screen.Stage, places ...diag.Pos) {
	if len(s.Faults) > 0 && s.Faults[0].Pos.File != "" {
		openInEditor(stage, s.Faults[0].Pos)
	} else if at := cmp.Or(places...); at.File != "" {
		openInEditor(stage, at)
	}
}

// CutControl takes room for a widget off the right of the bar.
func CutControl(bar *ui.Rect, width float32) ui.Rect {
	r := bar.CutRight(width)
	bar.CutRight(ui.Gap)
	return r
}

package screen

import (
	"math"
	"sync/atomic"
	"time"

	"footplate/cmd/internal/input"
	"footplate/cmd/internal/ui"
	"footplate/content"
	"footplate/route"
)

// A Loading is a screen that shows a progress bar while another is made, and then gives way to it.
type Loading struct {
	title string
	share atomic.Uint64 // the bits of a float64
	done  chan loaded
}

type loaded struct {
	screen Screen
	err    error
}

// Load starts work in the background at once, so a window can be opened meanwhile. work may report
// the share that it has done, from any goroutine; it must not touch the stage.
func Load(title string, work func(progress func(share float64)) (Screen, error)) *Loading {
	l := &Loading{title: title, done: make(chan loaded, 1)}
	go func() {
		screen, err := work(func(share float64) { l.share.Store(math.Float64bits(share)) })
		l.done <- loaded{screen, err}
	}()
	return l
}

// Frame implements Screen.
func (l *Loading) Frame(s *Stage) {
	select {
	case result := <-l.done:
		if result.err != nil {
			s.Fail("Cannot load "+l.title, result.err)
			return
		}
		s.Replace(result.screen)
	default:
		if s.Input.Take(input.Escape, 0) {
			s.Pop()
		}
		s.Rest()
	}
	drawProgress(s, l.title, readingShare*math.Float64frombits(l.share.Load()))
}

// readingShare is the part of the bar for reading files; the rest is for Complete.
const readingShare = 0.5

// Complete waits until all that a scene's camera can see in r is ready to draw. If that takes long
// and there is a title, it shows a progress bar meanwhile. Call it before drawing anything.
func (s *Stage) Complete(grid *route.Grid, scene *content.Scene, r ui.Rect, title string) {
	if s.Renderer == nil {
		return
	}
	const redraw = 150 * time.Millisecond
	last := time.Now()
	s.Renderer.Complete(grid, scene, s.UI.Pixels(r).Size(), func(done, total int) {
		if title != "" && time.Since(last) > redraw {
			drawProgress(s, title, readingShare+(1-readingShare)*float64(done)/float64(total))
			s.Renderer.DrawQuads(s.UI.End())
			s.Display.Present()
			s.begin()
			last = time.Now()
		}
	})
}

// drawProgress fills the window with the name of what is loading and how far it has got.
func drawProgress(s *Stage, title string, share float64) {
	const width, height = 520, 96
	c, box := s.UI, s.Area.Centred(width, height)
	c.Label(box.CutTop(ui.RowHeight+ui.Gap), title, ui.Title().At(ui.Centre))
	c.Progress(box.CutTop(ui.RowHeight), share)
	c.Label(box, "Loading", ui.Caption().At(ui.Centre))
}

package screen

import (
	"math"
	"sync/atomic"

	"footplate/cmd/internal/input"
	"footplate/cmd/internal/ui"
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
		} else {
			s.Replace(result.screen)
		}
	default:
		if s.Input.Take(input.Escape, 0) {
			s.Pop()
		}
		s.Rest()
	}
	DrawProgress(s, l.title, math.Float64frombits(l.share.Load()))
}

// DrawProgress fills the window with the name of what is loading and how far it has got.
func DrawProgress(s *Stage, title string, share float64) {
	const width, height = 520, 96
	c, box := s.UI, s.Area.Centred(width, height)
	c.Fill(s.Area, ui.Backdrop)
	c.Label(box.CutTop(ui.RowHeight+ui.Gap), title, ui.Title().At(ui.Centre))
	c.Progress(box.CutTop(ui.RowHeight), share)
	c.Label(box, "Loading. Esc cancels.", ui.Caption().At(ui.Centre))
}

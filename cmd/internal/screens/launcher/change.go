package launcher

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"footplate/cmd/internal/addon/install"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/screens/launcher/catalogue"
	"footplate/cmd/internal/wording/lang"
)

// A change is an install or a removal under way.
type change struct {
	done, total atomic.Int64
	clashes     chan []string
	verdicts    chan install.Verdict
	asked       []string
	folders     chan []string // where a pack will go
	approved    chan struct{}
	offered     []string
	scroll      ui.Scroll
}

// An outcome is what a change came to.
type outcome struct {
	lines []string
	first string // the path of the route or train to show, if there is one
	err   error
}

func (l *Launcher) install(_ *screen.Stage, archive string) {
	lib := l.library()
	l.runChange(lang.Text("Installing {name}", filepath.Base(archive)), lang.Text("Installed"), func(ctx context.Context, ch *change) outcome {
		done, err := lib.Install(ctx, archive, install.InstallOptions{
			Progress: func(done, total int64) { ch.done.Store(done); ch.total.Store(total) },
			Ask:      func(paths []string) install.Verdict { return ch.ask(ctx, paths) },
			Approve:  func(folders []string) bool { return ch.approve(ctx, folders) },
		})
		if err != nil {
			return outcome{err: err}
		}
		result := outcome{lines: done.Lines()}
		if added := slices.Concat(done.Routes, done.Trains); len(added) > 0 {
			result.first = filepath.Join(lib.Dir, added[0])
		}
		return result
	})
}

func (ch *change) ask(ctx context.Context, paths []string) install.Verdict {
	ch.clashes <- paths
	select {
	case verdict := <-ch.verdicts:
		return verdict
	case <-ctx.Done():
		return install.Refuse
	}
}

func (l *Launcher) remove(name string) {
	lib := l.library()
	l.runChange(lang.Text("Removing {name}", name), lang.Text("Removed"), func(ctx context.Context, _ *change) outcome {
		done, err := lib.Remove(ctx, name)
		if err != nil {
			return outcome{err: err}
		}
		return outcome{lines: done.Lines()}
	})
}

// runChange runs a change to the library behind a dialogue, and then says what came of it.
func (l *Launcher) runChange(during, after string, work func(context.Context, *change) outcome) {
	if l.store.ReadErr != nil {
		l.showMessage(lang.Text("Nothing was changed"), lang.Text("Your settings say where the library is, and they cannot be read. Mend them or set them aside, then try again."))
		return
	}
	ctx, cancel := context.WithCancel(l.ctx)
	ch := &change{
		clashes: make(chan []string, 1), verdicts: make(chan install.Verdict, 1),
		folders: make(chan []string, 1), approved: make(chan struct{}),
	}
	result := make(job[outcome], 1)
	l.changes.Go(func() { result <- work(ctx, ch) })
	waiting := result
	l.dialogue = func(s *screen.Stage) bool {
		o, over := waiting.take()
		if !over {
			ch.draw(s, during, cancel)
			return false
		}
		cancelled := ctx.Err() != nil
		cancel()
		if o.err == nil {
			l.rescan()
			f, kind, err := l.store.OpenLibraries().Open(o.first)
			if o.first != "" && err == nil {
				item := catalogue.ItemOf(f, kind)
				l.listFor(item).choose(item) // the scan will list it in its place
				l.page = pageFor(item)
			}
			l.showMessage(after, strings.Join(o.lines, "\n"))
		} else if !cancelled {
			l.showMessage(lang.Text("Nothing was changed"), o.err.Error())
		}
		return true
	}
}

func (ch *change) draw(s *screen.Stage, title string, cancel func()) {
	c := s.UI
	select {
	case ch.asked = <-ch.clashes:
	case ch.offered = <-ch.folders:
	default:
	}
	if ch.offered != nil {
		ch.drawPack(s, cancel)
		return
	}
	if ch.asked != nil {
		ch.drawClash(s, cancel)
		return
	}
	r := c.Dialogue(title, ui.DialogueWidth, ui.DialogueMargin+2*ui.RowHeight+ui.Gap)
	done, total, share := ch.done.Load(), ch.total.Load(), -1.0
	if done < total {
		share = float64(done) / float64(total)
	}
	c.Progress(r.Row(), share)
	if c.Button(c.FootButton(&r, c.Text("Cancel"))) || s.Escaped() {
		cancel()
	}
	if done > 0 {
		c.Label(r, c.Text("{size} unpacked", install.Megabytes(done)), ui.Caption())
	}
}

func (ch *change) drawClash(s *screen.Stage, cancel func()) {
	c := s.UI
	title := c.Count(len(ch.asked), "You have other versions of {n} file", "You have other versions of {n} files")
	foot := c.Message(title, c.Join(c.Text("Overwriting them may change other add-ons that use them."), "\n\n", listPaths(ch.asked)), &ch.scroll)
	answer := func(label string, verdict install.Verdict) {
		if c.Button(c.FootButton(&foot, label)) {
			ch.asked = nil
			ch.verdicts <- verdict
		}
	}
	answer(c.Text("Keep mine"), install.Keep)
	answer(c.Text("Overwrite"), install.Overwrite)
	if c.Button(c.FootButton(&foot, c.Text("Cancel"))) || s.Escaped() {
		cancel()
	}
}

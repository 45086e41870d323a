// Package watch loads something again whenever a file that it depends on is saved. Loads run off
// the frame's thread, one at a time; a fast run of saves makes one load, and a save that breaks
// something leaves the last good result in place.
package watch

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"footplate/content"
	"footplate/content/diag"
)

const (
	// readDelay is how long files must be unchanged before they are read.
	readDelay = 2 * time.Millisecond
	// settleTime is how long they must be unchanged before the result is used. It is longer than
	// the gaps within one save, and too short to notice.
	settleTime = 15 * time.Millisecond
	// longestDelay is how long a run of saves with no such gap may delay a load.
	longestDelay = 250 * time.Millisecond
	// mostIgnored is how many changes that do not matter are kept before the libraries are told.
	mostIgnored = 256
)

// A Load reads something from libraries that keep what has not changed. changed holds the paths
// that have, and is nil the first time. It returns the loaders that it used even if it fails. It
// runs on any goroutine, and nothing else may load from those libraries until Close.
type Load[T any] func(changed []string) (T, []*content.Loader, error)

// A Watch holds the latest good result of a Load. Its methods and fields are for one goroutine,
// and its fields change only in Poll.
type Watch[T any] struct {
	Value    T
	Findings []diag.Diagnostic // of the latest load, good or not
	// Faults says why the latest load is not the Value: the errors that it added. It is empty if all is well.
	Faults []diag.Diagnostic
	// WatchErr, if set, says why some saves will not be noticed.
	WatchErr error
	Loads    int // counts those that have come back since the first, good or not

	accepted []diag.Diagnostic // the findings about Value
	refused  *result[T]
	accept   bool

	load      Load[T]
	results   chan *result[T] // holds only the newest
	again     chan struct{}
	stopped   context.Context
	stop      context.CancelFunc
	listening sync.WaitGroup
	own       ownWrites
	noticed   atomic.Pointer[time.Time] // when the save was that is yet to be loaded
}

// ownWrites are the saves that the program makes itself, through Hold.
type ownWrites struct {
	sync.Mutex // locked while one is being made
	count      int
	paths      []string // that no load has been told of
	made       chan struct{}
	left       map[string]fs.FileInfo // each file as the program left it
}

// explains reports whether a file is as the program itself left it. The news of such a save may come
// after its load, and would then pass for another program's.
func (o *ownWrites) explains(path string) bool {
	o.Lock()
	defer o.Unlock()
	was, own := o.left[filepath.Clean(path)]
	if !own {
		return false
	}
	is, err := os.Stat(path)
	return err == nil && os.SameFile(was, is) && was.Size() == is.Size() && was.ModTime().Equal(is.ModTime())
}

type result[T any] struct {
	writes        int // how many of the program's own saves it has seen
	value         T
	findings      []diag.Diagnostic
	err, watchErr error
}

// Start loads for the first time, which is good unless it fails outright, and begins to watch.
func Start[T any](load Load[T]) (*Watch[T], error) {
	w := &Watch[T]{load: load, results: make(chan *result[T], 1), again: make(chan struct{}, 1)}
	w.own.made, w.own.left = make(chan struct{}, 1), map[string]fs.FileInfo{}
	w.stopped, w.stop = context.WithCancel(context.Background())
	began := time.Now()
	first, loaders := w.run(nil)
	if first.err != nil {
		return nil, first.err
	}
	w.Value, w.Findings, w.accepted = first.value, first.findings, first.findings
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		w.WatchErr = fmt.Errorf("saves will not be noticed: %w", err)
		return w, nil
	}
	f := &folders{Watcher: watcher, libraries: map[*content.Library]bool{}, changed: map[string]bool{}}
	w.WatchErr = f.follow(filesOf(loaders), began)
	w.listening.Go(func() { w.listen(f) })
	return w, nil
}

func (w *Watch[T]) run(changed []string) (o *result[T], loaders []*content.Loader) {
	o = &result[T]{}
	o.value, loaders, o.err = w.load(changed)
	for _, ld := range loaders {
		o.findings = append(o.findings, ld.Diagnostics()...)
	}
	return o, loaders
}

func filesOf(loaders []*content.Loader) (files []content.File) {
	for _, ld := range loaders {
		files = append(files, ld.Files()...)
	}
	return files
}

func (w *Watch[T]) listen(f *folders) {
	defer f.Close()
	due, first, last := time.NewTimer(settleTime), time.Now(), time.Time{}
	var worked []content.File // of the last load that did not fail: one that does may stop early
	var ready *result[T]      // loaded, and waiting for settleTime to pass
	handle := func(e fsnotify.Event) {
		if e.Has(fsnotify.Create|fsnotify.Write) && w.own.explains(e.Name) {
			return
		}
		if !f.stale && ready == nil {
			first = time.Now()
		}
		if f.note(e) {
			last = time.Now()
			w.noticed.Store(new(first))
			due.Reset(min(readDelay, longestDelay-time.Since(first)))
		} else if !f.stale && len(f.changed) > mostIgnored {
			f.flush()
		}
	}
	for {
		select {
		case <-w.stopped.Done():
			return
		case e := <-f.Events:
			handle(e)
		case <-f.Errors: // events were lost
			f.markAllChanged()
			due.Reset(settleTime)
		case <-w.again:
			f.markAllChanged()
			due.Reset(0)
		case <-w.own.made:
			first, f.stale = time.Now(), true
			due.Reset(readDelay)
		case <-due.C:
			if ready != nil && (!f.stale || time.Since(first) >= longestDelay) {
				w.deliver(ready)
				first = time.Now()
			}
			ready = nil
			if f.stale {
				ready = w.reload(f, &worked)
				select { // a save during the load makes the result out of date
				case e := <-f.Events:
					handle(e)
				default:
				}
				due.Reset(settleTime - time.Since(last))
			}
		}
	}
}

// reload loads what has changed, and watches what that used.
func (w *Watch[T]) reload(f *folders, worked *[]content.File) *result[T] {
	w.own.Lock()
	for _, path := range w.own.paths {
		f.changed[path] = true
	}
	writes := w.own.count
	w.own.paths = nil
	w.own.Unlock()
	began := time.Now()
	o, loaders := w.run(f.flush())
	o.writes = writes
	files := filesOf(loaders)
	if o.err == nil {
		*worked = files
	} else {
		files = append(files, *worked...)
	}
	o.watchErr = f.follow(files, began)
	return o
}

func (w *Watch[T]) deliver(o *result[T]) {
	select {
	case <-w.results:
	default:
	}
	w.results <- o
	w.noticed.Store(nil)
}

// Hold starts no load while the caller writes some files, so that they are loaded together however
// slow the disk is. write returns the paths that it changed. Poll then gives no load that is older.
func (w *Watch[T]) Hold(write func() []string) {
	w.own.Lock()
	defer w.own.Unlock()
	paths := write()
	if len(paths) == 0 {
		return
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil {
			w.own.left[filepath.Clean(path)] = info
		}
	}
	w.own.count++
	w.own.paths = append(w.own.paths, paths...)
	select {
	case w.own.made <- struct{}{}:
	default:
	}
}

// Await waits for the load of a save that has been noticed, until some time after that save. Where
// the processor draws the frames too, the load is quicker for the pause and misses no frame.
func (w *Watch[T]) Await(limit time.Duration) {
	const look = time.Millisecond
	for at := w.noticed.Load(); at != nil && time.Since(*at) < limit; at = w.noticed.Load() {
		time.Sleep(look)
	}
}

// Poll takes in a load that has finished, if there is one, and reports whether Value is new. Call
// it once a frame.
func (w *Watch[T]) Poll() bool {
	o := w.refused
	select {
	case o = <-w.results:
		if o.writes < w.own.count { // which only this goroutine changes
			return false
		}
		w.Loads++
		w.Findings, w.WatchErr, w.refused = o.findings, o.watchErr, nil
		w.Faults = newErrors(o.findings, w.accepted)
		if o.err != nil {
			w.Faults = append(w.Faults, diag.Diagnostic{Severity: diag.Error, Message: o.err.Error(), Count: 1})
			return false
		} else if len(w.Faults) > 0 {
			w.refused, w.accept = o, false
			return false
		}
	default:
		if !w.accept || o == nil {
			return false
		}
	}
	w.Value, w.accepted, w.Faults, w.refused, w.accept = o.value, o.findings, nil, nil, false
	return true
}

// CanAcceptWithErrors reports whether the load that was refused for its Faults gave something to show.
func (w *Watch[T]) CanAcceptWithErrors() bool { return w.refused != nil }

// AcceptWithErrors makes the next Poll take that load after all, and accept its errors from then on.
func (w *Watch[T]) AcceptWithErrors() { w.accept = w.CanAcceptWithErrors() }

// Reload reads everything afresh, for where saves go unnoticed, as on a network drive.
func (w *Watch[T]) Reload() {
	select {
	case w.again <- struct{}{}:
	default:
	}
}

// Close stops watching, once any load that is running has ended.
func (w *Watch[T]) Close() error {
	w.stop()
	w.listening.Wait()
	return nil
}

// newErrors returns the errors that are new. Real add-ons have errors to begin with, whose lines and
// advice change as files are edited, so a file must have gained one of a kind for it to count.
func newErrors(now, before []diag.Diagnostic) []diag.Diagnostic {
	type kind struct {
		file string
		code diag.Code
	}
	gained, seen := map[kind]int{}, map[string]bool{}
	for _, d := range before {
		if d.Severity == diag.Error {
			gained[kind{d.Pos.File, d.Code}]--
			seen[d.Pos.File+d.Message] = true
		}
	}
	for _, d := range now {
		if d.Severity == diag.Error {
			gained[kind{d.Pos.File, d.Code}]++
		}
	}
	return slices.DeleteFunc(slices.Clone(now), func(d diag.Diagnostic) bool {
		return d.Severity != diag.Error || gained[kind{d.Pos.File, d.Code}] <= 0 || seen[d.Pos.File+d.Message]
	})
}

package viewer

import (
	"errors"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"footplate/cmd/internal/addon/watch"
	"footplate/content"
	"footplate/content/diag"
	"footplate/content/mesh"
)

// loaded is the route or the objects as they were at one save.
type loaded[T any] struct {
	subject   T
	whyEmpty  error // why there is nothing to show, as when the file is still empty
	loader    *content.Loader
	meshFiles map[*mesh.Mesh]content.File
	began     time.Time // when the load started
}

// A loadFunc loads a viewer's subject with a new loader, or returns another that it used. changed is as for a [watch.Load].
type loadFunc[T any] func(ld *content.Loader, changed []string) (T, *content.Loader, error)

// watchFiles loads the subject, and loads it again after each save. Until there is something to
// show, a failure is not an error: the viewer waits for a better save.
func watchFiles[T any](o Options, roots []content.File, load loadFunc[T]) (*watch.Watch[*loaded[T]], error) {
	saved, shown := map[string]bool{}, false
	return watch.Start(func(changed []string) (*loaded[T], []*content.Loader, error) {
		e := &loaded[T]{began: time.Now(), meshFiles: map[*mesh.Mesh]content.File{}}
		e.subject, e.loader, e.whyEmpty = load(o.Loader(), changed)
		loaders := []*content.Loader{e.loader}
		if e.whyEmpty != nil && shown {
			return nil, loaders, e.whyEmpty
		}
		shown = e.whyEmpty == nil
		// An image that has just been broken makes a broken save. The verifier tries the other images later.
		for _, path := range changed {
			saved[strings.ToLower(path)] = true
		}
		e.loader.VerifySome(func(file content.File) bool {
			path, _ := file.OnDisk()
			return saved[strings.ToLower(path)]
		})
		for _, root := range roots {
			maps.Copy(e.meshFiles, root.Library().MeshFiles())
		}
		return e, loaders, nil
	})
}

// poll takes in finished loads and checks, and reports whether there is something new to show.
func (b *base[T]) poll() bool {
	const pause = 200 * time.Millisecond // the user is in the editor, and does not notice it
	b.Await(pause)
	changed := b.Poll()
	if !changed && b.Value.whyEmpty != nil && b.CanAcceptWithErrors() { // there is no good save to keep
		b.AcceptWithErrors()
		changed = b.Poll()
	}
	if changed {
		b.reloads++
	}
	if done := b.verified.Swap(nil); done != nil && done.loader == b.Value.loader && len(b.Faults) == 0 {
		b.Problems.Set(done.findings)
	}
	return changed
}

// A verifier does the slow part of a check in the background: it decodes a load's images and sounds,
// and has its subject reviewed.
type verifier[T any] struct {
	review func(diag.Reporter, T) // may be nil

	wanted    atomic.Pointer[content.Loader]
	verified  atomic.Pointer[verification]
	verifying sync.WaitGroup
}

type verification struct {
	loader   *content.Loader
	findings []diag.Diagnostic
}

// verify starts on a load, unless it already has. Call it when what was loaded is on the screen.
func (v *verifier[T]) verify(l *loaded[T]) {
	ld := l.loader
	if v.wanted.Swap(ld) == ld {
		return
	}
	v.verifying.Go(func() {
		ld.VerifySome(func(content.File) bool { return v.wanted.Load() == ld })
		if v.review != nil && l.whyEmpty == nil && v.wanted.Load() == ld {
			v.review(ld, l.subject)
		}
		if v.wanted.Load() == ld {
			v.verified.Store(&verification{ld, ld.Diagnostics()})
		}
	})
}

// Close stops watching the files.
func (b *base[T]) Close() error {
	b.wanted.Store(nil)
	b.verifying.Wait()
	return errors.Join(b.editor.Close(), b.Shell.Close())
}

// Package routeedit turns what an author does to a route into changes of its text. It moves, copies and
// deletes objects, and works out the commands for rows of objects, curves and rails. It writes CSV, RW and
// BVE 5 maps, with only the commands that OpenBVE or BVE 5 has too.
package routeedit

import (
	"errors"
	"slices"

	"footplate/cmd/internal/addon/edit"
	"footplate/content"
	"footplate/content/diag"
	"footplate/route"
	"footplate/route/routefile"
)

var errBuiltIn = errors.New("the built-in line cannot be changed; \"footplate new DIR\" writes a copy that can")

// An Editor changes the text of one load of a route. Make a new one after each load.
type Editor struct {
	// Free are the structures that can be placed anywhere.
	Free []route.Structure

	route      *route.Route
	loader     *content.Loader
	texts      map[string][]byte // by the name of the file
	format     routefile.Format
	main       content.File // which new lines go into
	mapVersion float64
	usualRail  string // once it has been looked for
	lastFound  *foundStatement
}

// New returns the editor of a route that was loaded with Options.Traced and with all its scenery.
// texts holds the bytes of its sources as they were then. A file that has changed since is never written.
func New(r *route.Route, ld *content.Loader, texts map[string][]byte) *Editor {
	e := &Editor{route: r, loader: ld, texts: texts, format: routefile.FormatOf(r.File), main: r.File, lastFound: &foundStatement{}}
	for _, s := range r.Trace.Structures {
		if s.Use == route.FreeStructure {
			e.Free = append(e.Free, s)
		}
	}
	if e.isMap() {
		e.main = r.Sources[max(slices.IndexFunc(r.Sources, func(f content.File) bool { return f.BveTsKind() != "scenario" }), 0)]
		text, _ := ld.Fork().BveTsText(e.main, diag.Pos{}) // the load has reported any failure
		e.mapVersion = text.Version
	}
	return e
}

// For is New for a route with the same texts as this editor's. It may be called on any goroutine.
func (e *Editor) For(r *route.Route, ld *content.Loader) *Editor {
	next := New(r, ld, e.texts)
	next.lastFound = e.lastFound
	return next
}

func (e *Editor) isMap() bool { return e.format == routefile.BVE5 }

// read returns a source as it was loaded.
func (e *Editor) read(f content.File) (*edit.Document, error) {
	data := e.texts[f.String()]
	return edit.Parse(f.Name(), data, e.loader.EncodingOf(data))
}

// open returns a source to be changed.
func (e *Editor) open(step *edit.Step, f content.File) (*edit.Document, error) {
	path, onDisk := f.OnDisk()
	if !onDisk {
		return nil, errBuiltIn
	}
	data := e.texts[f.String()]
	return step.OpenLoaded(path, data, e.loader.EncodingOf(data))
}

package library

import (
	"slices"
	"strings"

	"footplate/cmd/internal/addon"
	"footplate/content"
	"footplate/route"
	"footplate/train"
)

// usedByOthers loads the library's other routes and trains, installed or copied in by hand, and
// returns those of an add-on's files that they read. An add-on that reads one becomes its owner,
// so that the file goes when that does.
func (w *work) usedByOthers(gone *AddOn, done *Removed) map[string]bool {
	used, scenery := map[string]bool{}, route.NoScenery
	for file := range gone.Files {
		if !strings.HasPrefix(strings.ToLower(file), "train/") && !strings.HasPrefix(strings.ToLower(file), "documents/") {
			scenery = route.AllScenery
		}
	}
	if !w.mayBeRead(gone) {
		return used
	}
	var library, folder content.File
	for f, kind := range addon.Survey(w.open(".")) {
		if w.ctx.Err() != nil {
			break
		} else if gone.has(f.Path()) {
			continue
		}
		if f.Dir() != folder { // a library keeps all that it has parsed, which is of use only to near relations
			library, folder = w.open("."), f.Dir()
		}
		reads, named := read(library, f.Path(), kind, scenery)
		if slices.ContainsFunc(gone.Trains, func(dir string) bool { return strings.EqualFold(dir, "Train/"+named) }) {
			done.Stranded = append(done.Stranded, f.Path())
		}
		heir := slices.IndexFunc(w.index.AddOns, func(a *AddOn) bool { return a.has(f.Path()) && a.Files != nil })
		for _, each := range reads {
			if file, ok := gone.Files[each.Path()]; ok && each.Library() == library.Library() {
				if used[each.Path()] = true; heir >= 0 {
					w.index.AddOns[heir].Files[each.Path()] = file
				}
			}
		}
	}
	return used
}

func (a *AddOn) has(routeOrTrain string) bool {
	return slices.Contains(a.Routes, routeOrTrain) || slices.Contains(a.Trains, routeOrTrain)
}

// read returns the files that a route or train reads, even if it is broken, and the train that a route names.
func read(library content.File, path string, kind addon.Kind, scenery route.Scenery) (files []content.File, named string) {
	f, _ := library.Find(path)
	ld := addon.Options{}.Loader()
	if kind == addon.Train {
		_, _ = train.Load(ld, f, train.Options{Cab: train.CabOptions{ReadAll: true}})
	} else if r, err := route.Load(ld, f, route.Options{Scenery: scenery}); err == nil {
		named = r.Train
	}
	return ld.Files(), named
}

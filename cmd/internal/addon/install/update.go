package install

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"footplate/cmd/internal/addon/install/internal/needs"
	"footplate/cmd/internal/wording/lang"
)

// isUpdate reports whether an archive differs from the version that was installed. If it does not,
// the user is installing it again, perhaps to undo changes.
func isUpdate(old *AddOn, nodes []*node) bool {
	return old != nil && (len(old.Files) != len(nodes) ||
		slices.ContainsFunc(nodes, func(n *node) bool { return old.Files[n.path].Sum != n.file.Sum }))
}

// setAside plans to keep the user's version of a file beside the new one, under a name that nothing loads.
func (w *transaction) setAside(file string) string {
	aside := file + ".yours"
	for n := 2; w.exists(aside); n++ {
		aside = fmt.Sprintf("%s.yours%d", file, n)
	}
	w.moves = append(w.moves, move{file, aside})
	return aside
}

// dropOld plans to take away what an add-on's earlier version had and the archive has not. The
// add-on's entry lists both.
func (w *transaction) dropOld(own *AddOn, nodes []*node, done *Installed) error {
	if len(done.Routes)+len(done.Trains) == 0 && len(own.Routes)+len(own.Trains) > 0 {
		return nil // it only adds to the add-on
	}
	old := &AddOn{Files: maps.Clone(own.Files)}
	q := needs.Question{Update: true, Arriving: map[string]string{}}
	for _, n := range nodes {
		delete(old.Files, n.path)
		_, replaced := slices.BinarySearch(done.Replaced, n.path)
		if replaced {
			q.Arriving[n.path] = w.onDisk(n.file.stored)
		} else if !n.onDisk {
			q.Arriving[n.path] = w.onDisk(path.Join(newFolder, n.path))
		}
	}
	for file := range old.Files {
		delete(own.Files, file)
	}
	w.splitOffUnrelated(own, old, done)
	own.Routes, own.Trains = slices.Clone(done.Routes), slices.Clone(done.Trains)
	var result Removed
	if err := w.removeFiles(old, own, q, &result); err != nil {
		return err
	}
	for _, file := range result.Changed { // so that a later removal lists it, or takes it if it is as it was
		own.Files[file] = old.Files[file]
	}
	done.Dropped = result.Files
	done.Notes = append(done.Notes, result.keptLines(lang.Text("The new version does not have these.")+" ")...)
	return nil
}

// splitOffUnrelated makes another add-on of the routes that may have come from an unrelated archive,
// in an entry that version 1 of the index could have merged. It inherits the files that they need.
func (w *transaction) splitOffUnrelated(own, old *AddOn, done *Installed) {
	if !slices.Contains(w.index.MayBeMerged, own.Name) {
		return
	}
	w.index.forget(own.Name)
	split := &AddOn{Name: w.index.freeName(own.Name, nil), Installed: own.Installed, Files: map[string]File{}}
	for _, route := range own.Routes {
		file, dropped := old.Files[route]
		related := func(kept string) bool {
			return similarNames(route, kept) && path.Base(route) != path.Base(kept) ||
				path.Dir(route) == path.Dir(kept) && !strings.EqualFold(path.Dir(route), "Railway/Route") && !strings.EqualFold(path.Base(path.Dir(route)), own.Name)
		}
		if dropped && w.exists(route) && !slices.ContainsFunc(done.Routes, related) {
			split.Routes, split.Files[route] = append(split.Routes, route), file
		}
	}
	if len(split.Routes) == 0 {
		return
	}
	for _, train := range own.Trains {
		if slices.Contains(done.Trains, train) {
			continue
		}
		split.Trains = append(split.Trains, train)
		for name, file := range old.Files {
			if strings.HasPrefix(name, train+"/") {
				split.Files[name] = file
			}
		}
	}
	maps.DeleteFunc(old.Files, func(name string, _ File) bool { return split.Files[name].Sum != "" })
	w.index.AddOns = append(w.index.AddOns, split)
	w.index.MayBeMerged = append(w.index.MayBeMerged, split.Name)
	done.Notes = append(done.Notes, lang.Text("These routes may be from another download, and are listed as {name}: {routes}.", `"`+split.Name+`"`, firstFew(split.Routes)))
}

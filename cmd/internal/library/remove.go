package library

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"footplate/cmd/internal/term"
)

// Removed is what a removal did. The lists are of the paths that it spared.
type Removed struct {
	Name                   string
	Files                  int
	Needed, Changed, Found []string
	Stranded               []string // routes that name a train which has gone
}

// Lines says what was done, a sentence to a line.
func (r *Removed) Lines() []string {
	lines := []string{fmt.Sprintf("Removed %s: %s.", r.Name, term.Count(r.Files, "file"))}
	for _, list := range []struct {
		why   string
		paths []string
	}{
		{"Kept, because another add-on needs them", r.Needed}, {"Kept, because you changed them", r.Changed},
		{"Kept, because you had them before", r.Found}, {"These routes name a train that has now gone", r.Stranded},
	} {
		if len(list.paths) > 0 {
			lines = append(lines, list.why+": "+some(list.paths)+".")
		}
	}
	return lines
}

// Remove removes an add-on, but for the files that another needs or the user has changed.
func (l Library) Remove(ctx context.Context, name string) (*Removed, error) {
	w, err := l.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer w.end()
	gone := w.index.named(name)
	if gone == nil {
		return nil, fmt.Errorf("no add-on called %q is installed in %s%s", name, l.Dir, w.index.suggest(name))
	}
	w.index.AddOns = slices.DeleteFunc(w.index.AddOns, func(a *AddOn) bool { return a == gone })
	done := &Removed{Name: gone.Name}
	if err = w.remove(gone, done); err == nil {
		err = w.commit()
	}
	if err != nil {
		return nil, fmt.Errorf("%s was not removed: %w", gone.Name, plainly(err))
	}
	for file := range gone.Files {
		for dir := path.Dir(file); dir != "." && w.removeIfEmpty(dir); dir = path.Dir(dir) {
		}
	}
	return done, nil
}

func (w *work) removeIfEmpty(dir string) bool {
	info, err := w.root.Lstat(dir)
	return err == nil && info.IsDir() && w.root.Remove(dir) == nil
}

// remove plans a removal.
func (w *work) remove(gone *AddOn, done *Removed) error {
	needed := w.usedByOthers(gone, done)
	for _, a := range w.index.AddOns {
		for file := range a.Files {
			needed[file] = true
		}
	}
	for _, file := range slices.Sorted(maps.Keys(gone.Files)) {
		now, err := w.sumOf(file)
		switch was := gone.Files[file]; {
		case w.ctx.Err() != nil:
			return w.ctx.Err()
		case errors.Is(err, fs.ErrNotExist):
		case was.Found:
			done.Found = append(done.Found, file)
		case needed[file]:
			done.Needed = append(done.Needed, file)
		case err != nil || now.Sum != was.Sum:
			done.Changed = append(done.Changed, file)
		default:
			done.Files++
			w.discard(file)
		}
	}
	return nil
}

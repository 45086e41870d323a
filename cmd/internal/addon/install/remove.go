package install

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"footplate/cmd/internal/addon/install/internal/needs"
	"footplate/cmd/internal/wording/lang"
)

// Removed is what a removal did. The lists are of the paths that it spared.
type Removed struct {
	Name                   string
	Files                  int
	Needed, Changed, Found []string
	Stranded               []string // routes that name a train which has gone

	named []string // in an update, those that the add-on itself still needs
}

// Lines says what was done, a sentence to a line.
func (r *Removed) Lines() []string {
	lines := append([]string{lang.Count(r.Files, "Removed {name}: {n} file.", "Removed {name}: {n} files.", r.Name)}, r.keptLines("")...)
	if len(r.Stranded) > 0 {
		lines = append(lines, lang.Text("These routes name a train that has now gone: {routes}.", firstFew(r.Stranded)))
	}
	return lines
}

// keptLines lists the files that were spared, with a line for each reason.
func (r *Removed) keptLines(opening string) (lines []string) {
	for _, list := range []struct {
		why   lang.Phrase
		paths []string
	}{
		{"Kept, because another add-on needs them: {files}.", r.Needed}, {"Kept, because it still names them: {files}.", r.named},
		{"Kept, because you changed them: {files}.", r.Changed}, {"Kept, because you had them before: {files}.", r.Found},
	} {
		if len(list.paths) > 0 {
			lines = append(lines, opening+lang.Text(list.why, firstFew(list.paths)))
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
		return nil, fmt.Errorf("no add-on called \"%s\" is installed in %s%s", name, l.Dir, w.index.suggest(name))
	}
	w.index.AddOns = slices.DeleteFunc(w.index.AddOns, func(a *AddOn) bool { return a == gone })
	done := &Removed{Name: gone.Name}
	w.index.forget(gone.Name)
	err = w.removeFiles(gone, nil, needs.Question{Trains: gone.Trains}, done)
	if err == nil {
		err = w.commit()
	}
	if err != nil {
		return nil, fmt.Errorf("%s was not removed: %w", gone.Name, explainInterrupt(err))
	}
	return done, nil
}

// removeEmptyFolders removes the folders in which a change has left nothing.
func (w *transaction) removeEmptyFolders() {
	dirs := map[string]bool{}
	for _, file := range w.taken {
		for dir := path.Dir(file); dir != "." && !dirs[dir]; dir = path.Dir(dir) {
			dirs[dir] = true
		}
	}
	for _, dir := range slices.Backward(slices.Sorted(maps.Keys(dirs))) {
		info, err := w.root.Lstat(dir)
		if err == nil && info.IsDir() {
			_ = w.root.Remove(dir) // only if it is empty
		}
	}
}

// removeFiles plans to remove the files of an entry that is not in the index, but for those that are
// needed or are the user's. An add-on that needs one becomes its owner, so that the file goes when
// that does. updated, if set, is the add-on whose old files these are.
func (w *transaction) removeFiles(gone, updated *AddOn, q needs.Question, done *Removed) error {
	if len(gone.Files) == 0 {
		return nil
	}
	owners := map[string]*AddOn{}
	for _, a := range w.index.AddOns {
		for file := range a.Files {
			owners[file] = a
		}
	}
	files, changed := slices.Sorted(maps.Keys(gone.Files)), map[string]bool{}
	for _, file := range files {
		if gone.Files[file].Found || owners[file] != nil {
			continue
		}
		// What the user has changed stays in force after an update, so what it reads must stay too.
		changed[file] = updated != nil && w.isChanged(file, gone.Files[file])
		if !changed[file] {
			q.Leaving = append(q.Leaving, file)
		}
	}
	q.Dir = w.dir
	q.Owned = func(file string) bool { return owners[file] != nil }
	answer, err := needs.Find(w.ctx, q)
	if err != nil {
		return err
	}
	for _, file := range files {
		was := gone.Files[file]
		reader, needed := answer.Readers[file]
		newOwner := owners[reader]
		if changed[reader] {
			newOwner = updated
		}
		_, absent := os.Lstat(w.onDisk(file))
		switch {
		case w.ctx.Err() != nil:
			return w.ctx.Err()
		case errors.Is(absent, fs.ErrNotExist):
			w.taken = append(w.taken, file)
		case was.Found:
			done.Found = append(done.Found, file)
		case needed && newOwner != nil && newOwner == updated:
			done.named = append(done.named, file)
		case needed || owners[file] != nil:
			done.Needed = append(done.Needed, file)
		case changed[file] || updated == nil && w.isChanged(file, was):
			done.Changed = append(done.Changed, file)
		default:
			done.Files++
			w.taken = append(w.taken, file)
			w.discard(file)
		}
		if newOwner != nil && absent == nil {
			newOwner.Files[file] = was
		}
	}
	isTrain := func(file string) bool {
		return isTrainDat(file) || slices.Contains(gone.Trains, file) ||
			strings.EqualFold(path.Base(file), "train.xml") && slices.Contains(gone.Trains, path.Dir(file))
	}
	if slices.ContainsFunc(w.taken, isTrain) {
		done.Stranded = answer.Stranded
	}
	return nil
}

// isChanged reports whether a file is not as it was installed, or cannot be read.
func (w *transaction) isChanged(file string, was File) bool {
	now, err := w.sumOf(file)
	return err != nil || now.Sum != was.Sum
}

package install

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"footplate/cmd/internal/system/atomicfile"
	"footplate/cmd/internal/system/userfile"
)

const (
	lockFile    = ownFolder + "/lock"
	workFolder  = ownFolder + "/work"
	newFolder   = workFolder + "/new"
	journalFile = workFolder + "/journal.json"

	journalVersion = 1
)

// A transaction is one change to a library. All is made ready in a folder of its own, and then a few
// renames carry it out. They are written in a journal first, so that if the process is killed among
// them, the next change can undo them.
type transaction struct {
	ctx   context.Context
	dir   string
	root  *os.Root // through which no path or link leads out of the library
	lock  *lockedfile.File
	made  bool // the library's folder did not exist
	index index
	moves []move
	taken []string // files that go, whose folders may be left empty
}

type move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

type journal struct {
	Version int    `json:"version"`
	Moves   []move `json:"moves"`
}

// begin waits until no other change is under way, and undoes any that was cut short.
func (l Library) begin(ctx context.Context) (w *transaction, err error) {
	if l.Dir == "" {
		return nil, errNoHome
	}
	_, absent := os.Stat(l.Dir)
	w = &transaction{ctx: ctx, dir: l.Dir, made: absent != nil}
	w.lock, err = lock(filepath.Join(l.Dir, lockFile))
	if err != nil {
		return nil, fmt.Errorf("cannot change the library %s: %w", l.Dir, err)
	}
	w.root, err = os.OpenRoot(l.Dir)
	if err != nil {
		return nil, errors.Join(err, w.lock.Close())
	}
	if err = w.undo(); err == nil {
		err = cmp.Or(w.root.RemoveAll(workFolder), w.root.Mkdir(workFolder, 0o777))
	}
	if err == nil {
		w.index, err = l.readIndex()
	}
	if err != nil {
		w.end()
		return nil, err
	}
	return w, nil
}

// lock locks a file that its last holder may have removed meanwhile.
func lock(path string) (*lockedfile.File, error) {
	for {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, err
		}
		file, err := lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			return nil, err
		}
		held, err := file.Stat()
		if there, gone := os.Stat(path); err == nil && gone == nil && os.SameFile(held, there) {
			return file, nil
		}
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
	}
}

// end clears up. What it cannot remove is harmless, and the next change tries again.
func (w *transaction) end() {
	if !w.exists(journalFile) { // else files of the user's are still to be put back
		_ = w.root.RemoveAll(workFolder)
	}
	_ = w.root.Remove(lockFile)
	_ = w.lock.Close()
	_ = w.root.Remove(ownFolder) // only if it is empty, as is the next
	_ = w.root.Close()
	if w.made {
		_ = os.Remove(w.dir)
	}
}

func (w *transaction) exists(path string) bool {
	_, err := w.root.Lstat(path)
	return err == nil
}

func (w *transaction) onDisk(path string) string {
	return filepath.Join(w.dir, filepath.FromSlash(path))
}

// discard plans to take a file out of the library.
func (w *transaction) discard(file string) {
	w.moves = append(w.moves, move{file, path.Join(workFolder, "old"+strconv.Itoa(len(w.moves)))})
}

// commit carries out the planned moves and stores the index. If it fails, nothing has changed.
func (w *transaction) commit() error {
	if err := w.prepare(); err != nil {
		return err
	}
	for _, m := range w.moves {
		if err := w.root.Rename(m.From, m.To); err != nil {
			return errors.Join(err, w.undo())
		}
	}
	if err := w.root.Remove(journalFile); err != nil {
		return err
	}
	w.removeEmptyFolders()
	return nil
}

func (w *transaction) prepare() error {
	const draft = workFolder + "/index.json"
	w.index.Version = indexVersion
	slices.SortFunc(w.index.AddOns, func(a, b *AddOn) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	if w.exists(indexFile) {
		w.discard(indexFile)
	}
	w.moves = append(w.moves, move{draft, indexFile})
	if err := cmp.Or(w.ctx.Err(), writeJSON(w.onDisk(draft), w.index)); err != nil {
		return err
	}
	return writeJSON(w.onDisk(journalFile), journal{journalVersion, w.moves})
}

func writeJSON[T index | journal](path string, value T) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "\t")
		return encoder.Encode(value)
	})
}

// undo takes back those of a journal's moves that were made. It can itself be cut short and run again.
func (w *transaction) undo() error {
	data, err := w.root.ReadFile(journalFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var j journal
	err = cmp.Or(err, userfile.DecodeJSON(data, &j, &j.Version, journalVersion))
	for _, m := range slices.Backward(j.Moves) {
		if err == nil && !w.exists(m.From) && w.exists(m.To) {
			err = w.root.Rename(m.To, m.From)
		}
	}
	if err != nil {
		return fmt.Errorf("cannot undo an unfinished change to the library, whose files are in %s: %w", w.onDisk(workFolder), err)
	}
	return w.root.Remove(journalFile)
}

// interrupted is context.Canceled in words for users.
type interrupted struct{}

func (interrupted) Error() string { return "it was interrupted, and the library is as it was" }
func (interrupted) Unwrap() error { return context.Canceled }

func explainInterrupt(err error) error {
	if errors.Is(err, context.Canceled) {
		return interrupted{}
	}
	return err
}

package edit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"footplate/cmd/internal/system/atomicfile"
	"footplate/cmd/internal/system/userfile"
)

// maxFileSize is far above any text file or texture that a tool edits.
const maxFileSize = 256 << 20

// A Step is what one undo takes back: changes to any number of files.
type Step struct {
	history *History
	name    string
	files   []*file
	changed []*file  // once the step is written
	folders []string // that were made for its files, outermost first
}

// A version is what a file holds, or that it is not there.
type version struct {
	data   []byte
	exists bool
}

func (v version) equal(w version) bool { return v.exists == w.exists && bytes.Equal(v.data, w.data) }

type file struct {
	path          string
	before, after version
	document      *Document // if set, it takes the place of after
}

func (f *file) next() version {
	if f.document == nil {
		return f.after
	}
	data := f.document.Bytes()
	return version{data, f.after.exists || len(data) > 0}
}

// A direction says which of a file's versions replaces which.
type direction func(*file) (from, to version)

func forward(f *file) (from, to version)  { return f.before, f.after }
func backward(f *file) (from, to version) { return f.after, f.before }

func read(path string) (version, error) {
	data, err := userfile.ReadPlain(path, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return version{}, nil
	}
	return version{data, true}, err
}

func (s *Step) file(path string) (*file, error) {
	path = atomicfile.Target(path)
	i := slices.IndexFunc(s.files, func(f *file) bool { return f.path == path })
	if i >= 0 {
		return s.files[i], nil
	}
	v, err := read(path)
	if err != nil {
		return nil, err
	}
	if bytes.Equal(v.data, s.history.seen[path]) { // so that a run of steps keeps each version once
		v.data = s.history.seen[path]
	}
	f := &file{path: path, before: v, after: v}
	s.files = append(s.files, f)
	return f, nil
}

// Open returns a file's document, the same one each time. That of a missing file is empty,
// and the file is made once it has text.
func (s *Step) Open(path string) (*Document, error) { return s.open(path, s.history.Encoding) }

// OpenLoaded is Open for a file whose bytes the caller kept when it was loaded, and which has an
// encoding of its own. It gives ErrChanged if the file holds other bytes now.
func (s *Step) OpenLoaded(path string, loaded []byte, encoding string) (*Document, error) {
	s.history.Seen(path, loaded)
	return s.open(path, encoding)
}

func (s *Step) open(path, encoding string) (*Document, error) {
	f, err := s.file(path)
	if err != nil {
		return nil, err
	}
	if f.document != nil {
		return f.document, nil
	}
	seen, known := s.history.seen[f.path]
	if known && !bytes.Equal(seen, f.before.data) {
		return nil, fmt.Errorf("%s: %w", path, ErrChanged)
	}
	f.document, err = Parse(path, f.after.data, encoding)
	return f.document, err
}

// Read returns what a file is to hold after the step, and whether it is there.
func (s *Step) Read(path string) (data []byte, exists bool, err error) {
	f, err := s.file(path)
	if err != nil {
		return nil, false, err
	}
	v := f.next()
	return v.data, v.exists, nil
}

// Put makes or replaces a whole file of any kind, and the folders above it.
func (s *Step) Put(path string, data []byte) error { return s.want(path, version{data, true}) }

// Remove deletes a file.
func (s *Step) Remove(path string) error { return s.want(path, version{}) }

func (s *Step) want(path string, v version) error {
	f, err := s.file(path)
	if err == nil {
		f.after, f.document = v, nil
	}
	return err
}

// Write ends the step, and puts its changes on disk: all of them, or none. It gives ErrChanged if
// another program has changed one of the files, and refuses one that is read-only.
func (s *Step) Write() error {
	for _, f := range s.files {
		f.after, f.document = f.next(), nil
		if !f.after.equal(f.before) {
			s.changed = append(s.changed, f)
		}
	}
	s.files = nil
	err := s.move(forward)
	if err != nil {
		s.changed = nil
	}
	if len(s.changed) > 0 {
		s.history.done, s.history.undone = append(s.history.done, s), nil
	}
	return err
}

// Paths lists the files that the step has changed.
func (s *Step) Paths() (paths []string) {
	for _, f := range s.changed {
		paths = append(paths, f.path)
	}
	return paths
}

// Name returns what the step was called when it began.
func (s *Step) Name() string { return s.name }

// move takes each file from one version to another, once all are found as expected.
func (s *Step) move(way direction) error {
	for _, f := range s.changed {
		from, _ := way(f)
		err := checkReplaceable(f.path, from)
		if err != nil {
			return err
		}
	}
	defer s.removeEmptyFolders()
	for i, f := range s.changed {
		_, to := way(f)
		err := s.store(f.path, to)
		if err != nil {
			for _, moved := range s.changed[:i] {
				from, _ := way(moved)
				err = errors.Join(err, s.store(moved.path, from))
			}
			return err
		}
	}
	return nil
}

func checkReplaceable(path string, expected version) error {
	found, err := read(path)
	switch {
	case err != nil:
		return err
	case !found.equal(expected):
		return fmt.Errorf("%s: %w", path, ErrChanged)
	case userfile.IsReadOnly(path):
		return fmt.Errorf("%s: %w", path, ErrReadOnly)
	}
	return nil
}

func (s *Step) store(path string, v version) (err error) {
	if v.exists {
		err = s.makeFolder(filepath.Dir(path))
		if err == nil {
			err = userfile.Write(path, v.data)
		}
	} else {
		err = os.Remove(path)
	}
	if err == nil {
		s.history.Seen(path, v.data)
	}
	return err
}

// makeFolder is os.MkdirAll that notes the folders, so that undoing the step removes them.
func (s *Step) makeFolder(path string) error {
	_, err := os.Stat(path)
	if !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
		return err
	}
	err = s.makeFolder(filepath.Dir(path))
	if err != nil {
		return err
	}
	s.folders = append(s.folders, path)
	return atomicfile.Explain(path, os.Mkdir(path, 0o777))
}

func (s *Step) removeEmptyFolders() {
	for i, path := range slices.Backward(s.folders) {
		if os.Remove(path) == nil {
			s.folders = slices.Delete(s.folders, i, i+1)
		}
	}
}

package content

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// An Overlay holds text that is not saved yet, which libraries read in place of the files on disk.
// The zero value is empty. It is safe for concurrent use.
type Overlay struct {
	mu    sync.RWMutex
	texts map[string]string // by absolute path
}

// Set gives the file at an absolute path a text. The file need not exist, but its folder must.
// A library that has read the file must be told to Forget it.
func (o *Overlay) Set(path, text string) {
	const mark = "\uFEFF" // it makes the text UTF-8, whatever the encoding of the add-on's other files
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.texts == nil {
		o.texts = map[string]string{}
	}
	if !isASCII([]byte(text)) {
		text = mark + strings.TrimPrefix(text, mark)
	}
	o.texts[path] = text
}

// Remove lets the file on disk show again.
func (o *Overlay) Remove(path string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.texts, path)
}

// Cover makes a library on disk read through an overlay. It must be called before anything is read.
// An add-on's encoding is still guessed from its saved files.
func (l *Library) Cover(o *Overlay) {
	if l.onDisk && o != nil {
		l.files = overlayFS{diskFS(l.root), o}
	}
}

// readSaved reads the file as it is on disk, whatever an overlay holds for it.
func (f File) readSaved(limit int64) ([]byte, error) {
	if f.Exists() && f.library.onDisk {
		return readFile(diskFS(f.library.root), f.path, limit, false)
	}
	return f.read(limit, false)
}

type overlayFS struct {
	diskFS
	overlay *Overlay
}

func (o overlayFS) Open(name string) (fs.File, error) {
	o.overlay.mu.RLock()
	text, unsaved := o.overlay.texts[filepath.Join(string(o.diskFS), name)]
	o.overlay.mu.RUnlock()
	if unsaved {
		return unsavedFile{strings.NewReader(text), path.Base(name)}, nil
	}
	return o.diskFS.Open(name)
}

// ReadDir adds the files that have never been saved to those on disk.
func (o overlayFS) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.diskFS, name)
	dir := filepath.Join(string(o.diskFS), name)
	o.overlay.mu.RLock()
	defer o.overlay.mu.RUnlock()
	for path := range o.overlay.texts {
		if filepath.Dir(path) != dir {
			continue
		}
		base := filepath.Base(path)
		i, saved := slices.BinarySearchFunc(entries, base, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
		if !saved {
			entries = slices.Insert(entries, i, fs.FileInfoToDirEntry(unsavedFile{strings.NewReader(""), base}))
		}
	}
	return entries, err
}

// An unsavedFile is both an fs.File and its fs.FileInfo.
type unsavedFile struct {
	*strings.Reader
	name string
}

func (f unsavedFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f unsavedFile) Name() string               { return f.name }
func (unsavedFile) Close() error                 { return nil }
func (unsavedFile) Mode() fs.FileMode            { return 0 }
func (unsavedFile) ModTime() time.Time           { return time.Time{} }
func (unsavedFile) IsDir() bool                  { return false }
func (unsavedFile) Sys() any                     { return nil }

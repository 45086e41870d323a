package content

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"footplate/content/builtin"
	"footplate/content/picture"
)

// Library is a tree of add-ons, which their paths may not leave. It keeps
// folder listings and parsed files, and is safe for concurrent use.
type Library struct {
	files   fs.FS
	root    string // an absolute folder on disk, or just a name for messages
	onDisk  bool
	working string // the working folder with its separator, which messages leave off
	reach   *Reach // if set, only this part of the root may be read

	// decoding keeps the pixels that are being decoded at once to those of the
	// largest image, however many processors there are.
	decoding *semaphore.Weighted

	mu       sync.Mutex
	listings map[string]*listing
	parsed   map[parsedKey]*parsed
	textures map[textureKey]*textureFile
}

// NewLibrary returns the library in a file system. Messages call its root name,
// which may be empty.
func NewLibrary(files fs.FS, name string) *Library {
	return &Library{
		files: files, root: name, decoding: semaphore.NewWeighted(picture.MaxPixels),
		listings: map[string]*listing{}, parsed: map[parsedKey]*parsed{}, textures: map[textureKey]*textureFile{},
	}
}

// OpenLibrary returns the library in a folder on disk.
func OpenLibrary(dir string) (*Library, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(root); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	l := NewLibrary(diskFS(root), root)
	l.onDisk = true
	if working, err := os.Getwd(); err == nil {
		l.working = working + string(filepath.Separator)
	}
	return l, nil
}

// Builtin returns the root of the library that is embedded in the program: the
// built-in line and train, and the default objects.
func Builtin() File { return builtinLibrary().Root() }

var builtinLibrary = sync.OnceValue(func() *Library { return NewLibrary(builtin.Files(), "built-in") })

// Root returns the library's top folder.
func (l *Library) Root() File { return File{library: l, path: ".", dir: true} }

// Open returns the file or folder at a path on disk, which must be inside the library.
func (l *Library) Open(path string) (File, error) {
	inside, ok := l.inside(path)
	if !ok {
		return File{}, fmt.Errorf("%s is outside the library %s", path, l.Root())
	}
	f := l.Root()
	for name := range strings.SplitSeq(inside, "/") {
		if name == "." {
			continue
		}
		child, ok := f.child(name)
		if !ok {
			err := l.list(f.path).err
			if err != nil && f.dir {
				return File{}, err
			}
			return File{}, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
		}
		f = child
	}
	return f, nil
}

// inside turns a path as messages or the disk have it into one from the library's root.
func (l *Library) inside(path string) (string, bool) {
	if l.onDisk {
		path, _ = filepath.Abs(path) // on failure "" is outside too
	}
	relative, err := filepath.Rel(l.root, path)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// escapes reports whether the link at path leads out of the library.
func (l *Library) escapes(path string, dir bool) bool {
	if !l.onDisk {
		return false
	}
	root, _ := filepath.EvalSymlinks(l.root)
	target, _ := filepath.EvalSymlinks(filepath.Join(l.root, path))
	relative, err := filepath.Rel(root, target)
	return err != nil || !filepath.IsLocal(relative) || !File{l, filepath.ToSlash(relative), dir}.linkable()
}

// linkable reports whether a link may lead to f. What lies beyond a link is judged by the link's
// path, so a folder must be in reach as a whole.
func (f File) linkable() bool {
	if f.dir {
		f = f.join(dirEntry{name: "any file"})
	}
	return f.inReach()
}

// diskFS is os.DirFS without its demand that names be UTF-8, which unpacked
// Japanese add-ons often are not.
type diskFS string

func (d diskFS) Open(name string) (fs.File, error) { return os.Open(filepath.Join(string(d), name)) }

func (d diskFS) Stat(name string) (fs.FileInfo, error) {
	return os.Stat(filepath.Join(string(d), name))
}

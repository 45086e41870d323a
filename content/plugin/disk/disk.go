// Package disk is the drive C: that a train's plug-in sees. One folder of a library is mounted on
// it and is never written. What the plug-in writes goes to a layer in memory, which is part of saves.
package disk

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"footplate/content"
)

// The limits of a disk.
const (
	MaxFileSize = 32 << 20 // bytes in a file that is read
	MaxWritten  = 8 << 20  // bytes in the layer, names included
	MaxEntries  = 4096     // files and folders in the layer
)

// The reasons for refusing a read or a write, besides fs.ErrNotExist and fs.ErrExist.
var (
	ErrFull     = errors.New("the disk is full")
	ErrTooLarge = errors.New("the file is too large")
	ErrIsFolder = errors.New("it is a folder")
	ErrNotEmpty = errors.New("the folder is not empty")
)

// A Disk is used by one goroutine at a time. Paths are Windows paths, in any letter case.
type Disk struct {
	// Layer is what the plug-in has changed. Store it in a snapshot, and set it to restore one.
	Layer Layer

	// Cache, if set, keeps the files that are read. Copies of a disk share it.
	Cache *Cache

	mount  string
	folder content.File
	above  int // how many of the folder's parents show too
}

// An Entry is a file or folder.
type Entry struct {
	Name   string
	Folder bool
}

// New returns a disk that shows a folder at a path, such as `C:\train`. Besides that, it has only
// the folders above the mount, and an empty WorkingFolder.
func New(mount string, folder content.File) *Disk {
	return &Disk{mount: Absolute(mount), folder: folder}
}

// Around returns a disk, with a cache, that shows a folder and its parents as far as the library goes.
// They have fixed names, so a plug-in sees the same paths wherever its train is installed.
func Around(folder content.File) *Disk {
	const mount = `C:\~6\~5\~4\~3\~2\~1\~0`
	d := New(mount, folder)
	d.above, d.Cache = strings.Count(mount, `\`)-1, &Cache{data: map[content.File][]byte{}}
	return d
}

// mounts yields the mounted folder and then the parents that show, each with its path.
func (d *Disk) mounts(yield func(string, content.File) bool) {
	path, folder := d.mount, d.folder
	for level := 0; yield(path, folder) && level < d.above && folder != folder.Dir(); level++ {
		path, folder = Dir(path), folder.Dir()
	}
}

// PathOf returns the path at which a file of the library shows, if it does.
func (d *Disk) PathOf(f content.File) (string, bool) {
	if f.Library() != d.folder.Library() {
		return "", false
	}
	for path, folder := range d.mounts {
		rest, inside := f.Path(), true
		if top := folder.Path(); top != "." {
			rest, inside = strings.CutPrefix(rest+"/", top+"/")
		}
		if inside {
			return Absolute(path + `\` + rest), true
		}
	}
	return "", false
}

// Stat returns what is at a path.
func (d *Disk) Stat(path string) (Entry, bool) {
	path = Absolute(path)
	if change, found := d.Layer[key(path)]; found {
		return Entry{change.Name, change.Folder}, !change.Removed
	}
	_, above := below(d.mount, path)
	if above || key(path) == key(WorkingFolder) {
		return Entry{Base(path), true}, true
	}
	f, found := d.find(path)
	return Entry{f.Name(), f.IsDir()}, found
}

// Read returns the bytes of a file, which the caller must not change.
func (d *Disk) Read(path string) ([]byte, error) {
	path = Absolute(path)
	entry, found := d.Stat(path)
	if !found {
		return nil, fs.ErrNotExist
	}
	if entry.Folder {
		return nil, ErrIsFolder
	}
	if change, written := d.Layer[key(path)]; written {
		return change.Data, nil
	}
	f, _ := d.find(path)
	return d.Cache.Read(f)
}

// List returns what a folder holds, ordered by name.
func (d *Disk) List(path string) []Entry {
	path = Absolute(path)
	entries := map[string]Entry{}
	for _, fixed := range []string{d.mount, WorkingFolder} {
		rest, found := below(fixed, path)
		if found && rest != "" {
			name, _, _ := strings.Cut(rest, `\`)
			entries[key(name)] = Entry{name, true}
		}
	}
	folder, _ := d.find(path)
	for _, f := range folder.List() {
		entries[key(f.Name())] = Entry{f.Name(), f.IsDir()}
	}
	for changed, change := range d.Layer {
		if Dir(changed) != Absolute(key(path)) {
			continue
		}
		entries[key(change.Name)] = Entry{change.Name, change.Folder}
		if change.Removed {
			delete(entries, key(change.Name))
		}
	}
	var list []Entry
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		list = append(list, entries[name])
	}
	return list
}

// Write makes or replaces a file, in a folder that exists. The disk keeps data, so the caller must
// not change it afterwards.
func (d *Disk) Write(path string, data []byte) error {
	entry, found := d.Stat(path)
	if found && entry.Folder {
		return ErrIsFolder
	}
	return d.change(path, Change{Data: data})
}

// MakeFolder makes a folder, in one that exists.
func (d *Disk) MakeFolder(path string) error {
	if _, found := d.Stat(path); found {
		return fs.ErrExist
	}
	return d.change(path, Change{Folder: true})
}

// Remove removes a file or an empty folder.
func (d *Disk) Remove(path string) error {
	entry, found := d.Stat(path)
	if !found {
		return fs.ErrNotExist
	}
	if entry.Folder && len(d.List(path)) > 0 {
		return ErrNotEmpty
	}
	return d.change(path, Change{Removed: true})
}

func (d *Disk) change(path string, change Change) error {
	path = Absolute(path)
	parent, found := d.Stat(Dir(path))
	if !found || !parent.Folder {
		return fs.ErrNotExist
	}
	change.Name = Base(path)
	return d.record(key(path), change)
}

// find returns the library's file at an absolute path.
func (d *Disk) find(path string) (content.File, bool) {
	for mount, folder := range d.mounts {
		rest, inside := below(path, mount)
		if inside && rest == "" {
			return folder, folder.Exists()
		}
		if inside && onlyDescends(rest) {
			return folder.Find(rest)
		}
		if inside {
			break
		}
	}
	return content.File{}, false
}

// onlyDescends reports whether File.Find takes each part of a path as a name. It reads paths as add-ons
// write them, in which "??" parts alternatives, and dots go up whatever white space is around them.
func onlyDescends(path string) bool {
	isDots := func(name string) bool { return strings.Trim(strings.TrimSpace(name), ".") == "" }
	return !strings.Contains(path, "??") && !slices.ContainsFunc(strings.Split(path, `\`), isDots)
}

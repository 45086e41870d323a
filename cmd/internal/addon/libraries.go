package addon

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"footplate/cmd/internal/system/userfile"
	"footplate/content"
	"footplate/content/scan"
	"footplate/train"
)

// Libraries finds add-ons, and opens each library once so that what is loaded from it is shared. The
// zero value gives every path the library that it lies in. It is safe for concurrent use.
type Libraries struct {
	Library string   // if set, the folder that is the library of every path inside it
	Others  []string // the user's libraries, in which trains are sought too
	// Encodings names the encoding of add-ons, by the full path of a route's file or a train's folder.
	Encodings map[string]string
	Overlay   *content.Overlay // if set, unsaved text that is read in place of the files on disk

	mu     sync.Mutex
	named  map[string]*content.Library        // by folder
	around map[content.Reach]*content.Library // of paths that lie in no named library
}

// Loader returns a loader for an add-on, in the encoding that the options name, else the one that
// the user has chosen for it.
func (s *Libraries) Loader(addOn content.File, o Options) *content.Loader {
	if path, ok := addOn.OnDisk(); ok && o.Encoding == "" {
		o.Encoding = s.Encodings[path]
	}
	return o.Loader()
}

// Open finds the file or folder at a path, and tells its kind. A train's own train.dat, .cfg and
// .xml files stand for the train.
func (s *Libraries) Open(path string) (content.File, Kind, error) {
	f, err := s.find(path)
	if err != nil {
		return f, Unknown, err
	}
	if err := readable(f); err != nil { // or it would be taken for another kind
		return f, Unknown, fmt.Errorf("cannot open %s: %w", path, err)
	}
	if dir, ok := train.Of(f); ok {
		f = dir
	}
	return f, KindOf(f), nil
}

// OpenAs is Open for a path that must be of one of some kinds.
func (s *Libraries) OpenAs(path string, kinds ...Kind) (content.File, Kind, error) {
	f, kind, err := s.Open(path)
	if err != nil || slices.Contains(kinds, kind) {
		return f, kind, err
	}
	descriptions := [...]string{
		Route:  "a route (.csv with route commands, .rw, or a BVE 5 scenario)",
		Object: "an object (.b3d, .csv, .x, .obj or .animated)",
		Train:  "a train (a folder with a train.dat or train.xml, or a BVE 5 vehicle's file)",
		Folder: "a folder of add-ons",
	}
	var wanted []string
	for _, k := range kinds {
		wanted = append(wanted, descriptions[k])
	}
	return f, kind, fmt.Errorf("%s is not %s%s", path, strings.Join(wanted, " or "), properUse(f, kind))
}

// folderAdvice returns the clause for a folder that was given in place of an add-on.
func folderAdvice(dir content.File) string {
	for _, f := range dir.List() {
		if strings.EqualFold(f.Name(), "train.dat.txt") { // as Notepad saves it
			return "; rename its " + f.Name() + " to train.dat"
		}
	}
	if vehicle := VehicleIn(dir); vehicle.Exists() {
		return "; it is a folder, so name a vehicle inside it, such as " + vehicle.Name()
	}
	return "; it is a folder, so name an add-on inside it"
}

// VehicleIn returns the first file of a BVE 5 vehicle that a folder holds, or else the zero File.
func VehicleIn(dir content.File) content.File {
	for _, f := range dir.List() {
		if f.Ext() == ".txt" && KindOf(f) == Train {
			return f
		}
	}
	return content.File{}
}

// properUse returns a clause that says what else a file is for, or nothing if that is not known.
func properUse(f content.File, kind Kind) string {
	switch {
	case kind == Train:
		return "; it is a train"
	case kind == Folder:
		return folderAdvice(f)
	case slices.Contains([]string{".zip", ".7z", ".rar", ".tar", ".gz", ".bz2", ".xz"}, f.Ext()):
		return "; it is an archive, so give it to footplate install first"
	case f.Ext() == ".save":
		return "; go on from a save with footplate drive --resume"
	case f.Ext() == ".rec":
		return "; watch a recording with footplate drive --replay"
	}
	return ""
}

func (s *Libraries) find(path string) (content.File, error) {
	reach, err := content.ReachOf(path)
	if err != nil {
		return content.File{}, err
	}
	if s.Library != "" {
		chosen, err := s.library(s.Library)
		if err != nil {
			return content.File{}, fmt.Errorf("cannot use %s as the library: %w", s.Library, userfile.Cause(err))
		}
		if f, err := chosen.Open(path); err == nil {
			return f, nil
		}
	}
	library, err := openOnce(s, &s.around, reach, content.Reach.Open)
	var f content.File
	if err == nil {
		f, err = library.Open(path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return f, fmt.Errorf("there is no file or folder %s%s", path, s.nearName(path))
	} else if err != nil {
		return f, fmt.Errorf("cannot open %s: %w", path, userfile.Cause(err))
	}
	return f, nil
}

// nearName suggests a neighbour of a path that does not exist.
func (s *Libraries) nearName(path string) string {
	folder, err := content.OpenLibrary(filepath.Dir(path))
	if err != nil {
		return ""
	}
	var names []string
	for _, f := range folder.Root().List() {
		names = append(names, f.Name())
	}
	return scan.DidYouMean(filepath.Base(path), slices.Values(names))
}

// readable says why a file or folder cannot be opened, if it cannot.
func readable(f content.File) error {
	_, err := f.Head(0)
	return userfile.Cause(err)
}

func (s *Libraries) library(dir string) (*content.Library, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	return openOnce(s, &s.named, dir, content.OpenLibrary)
}

// openOnce returns the library for a key, and opens it only the first time.
func openOnce[K comparable](s *Libraries, opened *map[K]*content.Library, key K, open func(K) (*content.Library, error)) (*content.Library, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if *opened == nil {
		*opened = map[K]*content.Library{}
	}
	if (*opened)[key] == nil {
		library, err := open(key)
		if err != nil {
			return nil, err
		}
		library.Cover(s.Overlay)
		(*opened)[key] = library
	}
	return (*opened)[key], nil
}

// Forget is Library.Forget for every library that has been opened.
func (s *Libraries) Forget(paths ...string) {
	if len(paths) == 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, library := range s.named {
		library.Forget(paths...)
	}
	for _, library := range s.around {
		library.Forget(paths...)
	}
}

// FindTrain is train.Find in these libraries. A scenario names its vehicle by a path from its own folder.
func (s *Libraries) FindTrain(routeFile content.File, name string) (content.File, bool) {
	if isScenario(routeFile) && name != "" {
		if f, ok := routeFile.Dir().Find(name); ok && KindOf(f) == Train {
			return s.reopen(f), true
		}
	}
	var libraries []*content.Library
	for _, dir := range append([]string{s.Library}, s.Others...) {
		if dir == "" {
			continue
		}
		if library, err := s.library(dir); err == nil {
			libraries = append(libraries, library)
		}
	}
	return train.Find(name, routeFile, libraries...)
}

// reopen returns a file as if the user had named it, so that a vehicle reads the same files
// whether it is chosen by a scenario, with --train or by a save.
func (s *Libraries) reopen(f content.File) content.File {
	path, onDisk := f.OnDisk()
	if !onDisk {
		return f
	}
	named, _ := s.find(path) // if that fails, the file is used as it was found
	return cmp.Or(named, f)
}

// OpenTrain finds the train at a path or, failing that, the one of that name, as FindTrain does.
func (s *Libraries) OpenTrain(path string, routeFile content.File) (content.File, error) {
	f, _, err := s.OpenAs(path, Train)
	if err != nil && filepath.IsLocal(path) {
		if named, ok := s.FindTrain(routeFile, path); ok {
			return named, nil
		}
	}
	return f, err
}

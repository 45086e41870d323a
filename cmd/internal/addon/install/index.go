// Package install installs add-ons in a library, lists them and removes them. Each change is made
// whole or not at all, and no file that is somebody else's is lost.
package install

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"footplate/cmd/internal/system/userfile"
	"footplate/cmd/internal/wording/lang"
	"footplate/content/scan"
)

// What Footplate keeps in a library for itself.
const (
	ownFolder = ".footplate"
	indexFile = ownFolder + "/index.json"
)

// indexVersion is that of the index's format.
const indexVersion = 2

var errNoHome = errors.New("there is no home folder to keep a library in; name one with --library")

// A Library is a folder that add-ons are installed in. It need not exist yet.
type Library struct {
	Dir    string
	Others []string // more libraries, in which a route's train may be
}

// An AddOn is what one archive installed. The JSON names are a stored format.
type AddOn struct {
	Name      string    `json:"name"`
	Version   string    `json:"version,omitempty"`
	Author    string    `json:"author,omitempty"`
	GUID      string    `json:"guid,omitempty"`
	Installed time.Time `json:"installed"`
	Routes    []string  `json:"routes"` // paths in the library, as are all here
	Trains    []string  `json:"trains"`
	// Files is by path.
	Files map[string]File `json:"files,omitempty"`
}

// A File is one of an add-on's, as it was installed.
type File struct {
	Sum  string `json:"sha256"`
	Size int64  `json:"bytes"`
	// Found says that the user had a file here before any add-on did, so it is never removed.
	Found bool `json:"there_before,omitempty"`
}

// Summary says in a few words what the add-on holds.
func (a *AddOn) Summary() string {
	var parts []string
	if a.Version != "" {
		parts = append(parts, lang.Text("version {number}", a.Version))
	}
	if len(a.Routes) > 0 {
		parts = append(parts, lang.Count(len(a.Routes), "{n} route", "{n} routes"))
	}
	if len(a.Trains) > 0 {
		parts = append(parts, lang.Count(len(a.Trains), "{n} train", "{n} trains"))
	}
	var size int64
	for _, f := range a.Files {
		size += f.Size
	}
	return lang.Series(append(parts, lang.Count(len(a.Files), "{n} file", "{n} files"), Megabytes(size))...)
}

type index struct {
	Version int      `json:"version"`
	AddOns  []*AddOn `json:"add_ons"`
	// MayBeMerged names the add-ons that were listed by version 1, which made one entry of any
	// archives that had the same name and a file in common.
	MayBeMerged []string `json:"may_be_merged,omitempty"`
}

// upgrade brings an index that has been read to this version.
func (x *index) upgrade() {
	for _, a := range x.AddOns {
		if x.Version == 1 && a.GUID == "" && len(a.Routes) > 1 {
			x.MayBeMerged = append(x.MayBeMerged, a.Name)
		}
		if a.Files == nil {
			a.Files = map[string]File{}
		}
	}
	x.Version = indexVersion
}

// forget takes a name out of MayBeMerged.
func (x *index) forget(name string) {
	x.MayBeMerged = slices.DeleteFunc(x.MayBeMerged, func(each string) bool { return each == name })
}

// List returns the add-ons that have been installed, in order of name.
func (l Library) List() ([]*AddOn, error) {
	if l.Dir == "" {
		return nil, errNoHome
	}
	if _, err := os.Stat(filepath.Join(l.Dir, workFolder)); err == nil {
		w, err := l.begin(context.Background()) // waits for a change that is under way, or undoes one that was killed
		if err != nil {
			return nil, err
		}
		w.end()
	}
	x, err := l.readIndex()
	return x.AddOns, err
}

func (l Library) readIndex() (x index, err error) {
	path := filepath.Join(l.Dir, indexFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return x, nil
	} else if err != nil {
		return x, err
	}
	err = userfile.DecodeJSON(data, &x, &x.Version, indexVersion)
	if x.Version > indexVersion {
		return index{}, fmt.Errorf("%s: %w", path, err)
	}
	if err == nil && slices.ContainsFunc(x.AddOns, (*AddOn).damaged) {
		err = errors.New("it is not an index of add-ons")
	}
	if err != nil {
		return index{}, fmt.Errorf("%s is damaged (%v); mend it, or move it away to start a new list, which leaves every add-on in place", path, err)
	}
	x.upgrade()
	return x, nil
}

func (a *AddOn) damaged() bool {
	if a == nil {
		return true
	}
	for path := range a.Files {
		if !fs.ValidPath(path) || strings.HasPrefix(path, ownFolder) {
			return true
		}
	}
	return false
}

// named returns the add-on with a name, in any letter case, or nil.
func (x *index) named(name string) *AddOn {
	for _, a := range x.AddOns {
		if strings.EqualFold(a.Name, name) {
			return a
		}
	}
	return nil
}

func (x *index) suggest(name string) string {
	var names []string
	for _, a := range x.AddOns {
		names = append(names, a.Name)
	}
	return scan.DidYouMean(name, slices.Values(names))
}

// Megabytes formats a size, rounded up.
func Megabytes(bytes int64) string { return lang.Number(math.Ceil(float64(bytes)/1e5)/10, 1) + " MB" }

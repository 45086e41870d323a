// Package addon turns the paths that users give into loaded routes, objects and trains.
package addon

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"footplate/content"
	"footplate/route"
)

// Kind is what a file or folder holds.
type Kind uint8

// The kinds.
const (
	Unknown Kind = iota
	Route        // of any simulator, whether or not it can be loaded
	Object
	Train
	Folder
)

func (k Kind) String() string { return [...]string{"file", "route", "object", "train", "folder"}[k] }

// KindOf tells what f holds, by looking into it where its name is not enough.
func KindOf(f content.File) Kind {
	switch {
	case f.IsDir() && isTrain(f):
		return Train
	case f.IsDir():
		return Folder
	case route.FormatOf(f) != route.NotRoute:
		return Route
	case slices.Contains([]string{".b3d", ".csv", ".x", ".obj", ".animated"}, f.Ext()):
		return Object
	}
	return Unknown
}

func isTrain(dir content.File) bool {
	dat, ok := dir.Find("train.dat")
	return ok && !dat.IsDir()
}

// standsForTrain reports whether f is one of the files that make its folder a train, and that mean
// nothing on their own.
func standsForTrain(f content.File) bool {
	name := strings.ToLower(f.Name())
	return (f.Ext() == ".cfg" || f.Ext() == ".xml" || name == "train.dat") && !f.IsDir() && isTrain(f.Dir())
}

// Walk yields the routes, trains and objects in a folder and all those below it, in order of name.
// Hidden folders are passed over, and a folder that links lead to is entered once.
func Walk(dir content.File) iter.Seq2[content.File, Kind] {
	return func(yield func(content.File, Kind) bool) { walk(dir, map[string]bool{}, yield) }
}

func walk(dir content.File, entered map[string]bool, yield func(content.File, Kind) bool) bool {
	if path, ok := dir.OnDisk(); ok {
		real, err := filepath.EvalSymlinks(path)
		if err != nil || entered[real] {
			return true
		}
		entered[real] = true
	}
	for _, f := range dir.List() {
		if strings.HasPrefix(f.Name(), ".") || f.Name() == "__MACOSX" {
			continue
		}
		if kind := KindOf(f); kind != Unknown && kind != Folder && !yield(f, kind) {
			return false
		}
		if f.IsDir() && !walk(f, entered, yield) {
			return false
		}
	}
	return true
}

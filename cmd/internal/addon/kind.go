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
	return walk(dir, func(content.File, Kind) bool { return true })
}

// Survey is Walk for only the routes and trains that a player can choose. It keeps out of trains and
// of the folders of objects and sounds, which hold nearly all of a library's files.
func Survey(dir content.File) iter.Seq2[content.File, Kind] {
	enter := func(f content.File, kind Kind) bool {
		return kind != Train && !strings.EqualFold(f.Name(), "Object") && !strings.EqualFold(f.Name(), "Sound")
	}
	return func(yield func(content.File, Kind) bool) {
		for f, kind := range walk(dir, enter) {
			if kind != Object && !yield(f, kind) {
				return
			}
		}
	}
}

func walk(dir content.File, enter func(content.File, Kind) bool) iter.Seq2[content.File, Kind] {
	return func(yield func(content.File, Kind) bool) { walker{enter, yield, map[string]bool{}}.walk(dir) }
}

type walker struct {
	enter, yield func(content.File, Kind) bool
	entered      map[string]bool
}

func (w walker) walk(dir content.File) bool {
	if path, ok := dir.OnDisk(); ok {
		real, err := filepath.EvalSymlinks(path)
		if err != nil || w.entered[real] {
			return true
		}
		w.entered[real] = true
	}
	for _, f := range dir.List() {
		if strings.HasPrefix(f.Name(), ".") || f.Name() == "__MACOSX" {
			continue
		}
		kind := KindOf(f)
		if kind != Unknown && kind != Folder && !w.yield(f, kind) {
			return false
		}
		if f.IsDir() && w.enter(f, kind) && !w.walk(f) {
			return false
		}
	}
	return true
}

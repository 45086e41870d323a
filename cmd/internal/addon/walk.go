package addon

import (
	"iter"
	"path/filepath"
	"strings"

	"footplate/content"
)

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

package train

import (
	"strings"

	"footplate/content"
)

// FolderOf returns the train's folder that f is, or that it stands for by being its train.dat or
// one of the .cfg and .xml files beside that, which mean nothing on their own.
func FolderOf(f content.File) (dir content.File, ok bool) {
	if dir = f; !f.IsDir() {
		if f.Ext() != ".cfg" && f.Ext() != ".xml" && !strings.EqualFold(f.Name(), "train.dat") {
			return content.File{}, false
		}
		dir = f.Dir()
	}
	if dat, ok := dir.Find("train.dat"); !ok || dat.IsDir() {
		return content.File{}, false
	}
	return dir, true
}

// Find seeks the train that a route names. It looks in the Train folder of each folder above the
// route's file, nearest first, then in those of some other libraries, and last among the built-in trains.
func Find(name string, routeFile content.File, libraries ...*content.Library) (dir content.File, ok bool) {
	var roots []content.File
	for dir := routeFile; dir.Exists() && dir != dir.Dir(); {
		dir = dir.Dir()
		roots = append(roots, dir)
	}
	for _, library := range libraries {
		roots = append(roots, library.Root())
	}
	for _, root := range append(roots, content.Builtin()) {
		if f, found := root.Find("Train/" + name); found && name != "" && f.IsDir() {
			if dir, ok = FolderOf(f); ok {
				break
			}
		}
	}
	return dir, ok
}

package train

import (
	"path"
	"strings"

	"footplate/content"
	"footplate/train/internal/format/vehicle"
)

// NameOf returns the name of the train that a folder or a vehicle's file stands for. Many such files
// have one name, and one folder may hold several, so a vehicle is known by both.
func NameOf(f content.File) string {
	if f.IsDir() || !f.Exists() {
		return f.Name()
	}
	return path.Join(f.Dir().Name(), strings.TrimSuffix(f.Name(), path.Ext(f.Name())))
}

// Of returns what stands for the train that f is part of. That is f itself, if it is a train's folder
// or a BVE 5 vehicle's file. Or it is the folder in which f is the train.dat or one of the .cfg and
// .xml files, which mean nothing on their own.
func Of(f content.File) (train content.File, ok bool) {
	if vehicle.Is(f) {
		return f, true
	}
	dir := f
	if !f.IsDir() {
		if f.Ext() != ".cfg" && f.Ext() != ".xml" && !strings.EqualFold(f.Name(), "train.dat") {
			return content.File{}, false
		}
		dir = f.Dir()
	}
	if !holdsTrain(dir) {
		return content.File{}, false
	}
	return dir, true
}

// holdsTrain reports whether a folder has a train.dat, or else a train.xml with cars.
func holdsTrain(dir content.File) bool {
	f, found := dir.Find("train.dat")
	if found && !f.IsDir() {
		return true
	}
	f, found = dir.Find("train.xml")
	return found && ListsCars(f)
}

// ListsCars reports whether a train.xml describes a train. A route's file of other trains may have that name too.
func ListsCars(xml content.File) bool {
	const enough = 64 << 10 // bytes
	return strings.Contains(strings.ToLower(xml.HeadText(enough)), "<car")
}

// Find looks for the train that a route names. It looks in the Train folder of each folder above the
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
		if f, found := root.Find("Train/" + name); found && name != "" && (f.IsDir() || vehicle.Is(f)) {
			dir, ok = Of(f)
			if ok {
				break
			}
		}
	}
	return dir, ok
}

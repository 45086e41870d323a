// Package layout works out where in a library the files of an archive belong, however their author
// nested them.
package layout

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// A File is one in the archive.
type File struct {
	Path      string // clean, with forward slashes
	Route     bool   // it holds a route
	Cars      bool   // it is a train.xml that describes a train
	Table     bool   // it is CSV, but neither a route nor an object
	BveTs     string // what its header calls it, in lower case, if it is for BVE 5 or later
	FoldersUp int    // how far above its own folder the paths of a scenario reach
}

// makesTrain reports whether the file's folder is a train because of it.
func (f File) makesTrain() bool { return f.Cars || strings.EqualFold(path.Base(f.Path), "train.dat") }

// Options say what is known about the archive.
type Options struct {
	Name string // for what has no folder of its own
	Type string // an openBVE package's: Route, Train or Other
}

// A place is a folder of the archive, as the lower-case path with a final slash; the top is "".
type place = string

type survey struct {
	Options
	children map[place]map[string]bool // the lower-case names of each folder's folders
	homes    map[place]string          // the library's folder for a folder of the archive
}

// Place returns where each file belongs, or "" for one that is no part of a route or train.
func Place(files []File, o Options) []string {
	s := survey{o, map[place]map[string]bool{}, map[place]string{}}
	for _, f := range files {
		for _, dir := range folders(f.Path)[1:] {
			if s.children[parent(dir)] == nil {
				s.children[parent(dir)] = map[string]bool{}
			}
			s.children[parent(dir)][path.Base(dir)] = true
		}
	}
	// Each rule sees the files that those before it have left, the least nested first.
	order := slices.Clone(files)
	slices.SortStableFunc(order, func(a, b File) int { return cmp.Compare(strings.Count(a.Path, "/"), strings.Count(b.Path, "/")) })
	for _, rule := range []func([]File){s.ownPaths, s.railways, s.trains, s.scenariosAlone, s.modelsForScenarios, s.bareRailways, s.trainFolders, s.looseRoutes, s.scenarios, s.packaged} {
		order = slices.DeleteFunc(order, func(f File) bool { return s.target(f) != "" })
		rule(order)
	}
	if len(s.homes) == 0 {
		s.packs(files)
	}
	targets := make([]string, len(files))
	for i, f := range files {
		if target := s.target(f); !isLooseManual(f, target) {
			targets[i] = target
		}
	}
	return targets
}

// folders returns the folders that hold a file, from the top down.
func folders(file string) []place {
	dirs, lower := []place{""}, strings.ToLower(file)
	for i := range len(lower) {
		if lower[i] == '/' {
			dirs = append(dirs, lower[:i+1])
		}
	}
	return dirs
}

func parent(dir place) place { return dir[:strings.LastIndex(strings.TrimSuffix(dir, "/"), "/")+1] }

// target follows the innermost folder that has a home.
func (s *survey) target(f File) string {
	for depth, dir := range slices.Backward(folders(f.Path)) {
		if home, ok := s.homes[dir]; ok {
			return path.Join(home, strings.SplitN(f.Path, "/", depth+1)[depth])
		}
	}
	return ""
}

// railwayParts counts how many of Route, Object and Sound a folder holds.
func (s *survey) railwayParts(dir place) (n int) {
	for name := range s.children[dir] {
		if railwayHomes[name] != "" {
			n++
		}
	}
	return n
}

// railwayHomes gives the library's folder for each part of a Railway folder.
var railwayHomes = map[string]string{"route": "Railway/Route", "object": "Railway/Object", "sound": "Railway/Sound"}

// settleParts sends a folder's Route, Object and Sound to the library's.
func (s *survey) settleParts(dir place) {
	for name := range s.children[dir] {
		if home := railwayHomes[name]; home != "" {
			s.homes[dir+name+"/"] = home
		}
	}
}

// ownPaths keeps the paths of a package that is laid out as OpenBVE unpacks it, since routes and
// other packages name its files by those paths.
func (s *survey) ownPaths(files []File) {
	top := s.children[""]
	isTrain := slices.ContainsFunc(files, func(f File) bool { return f.makesTrain() && path.Dir(f.Path) == "." })
	switch kind := strings.ToLower(s.Type); {
	case kind == "route":
		s.settleParts("")
	case kind == "train" && !isTrain && !top["train"] && !top["railway"]:
		s.homes[""] = "Train"
	}
}

// railways finds the folders called Railway that are laid out as one.
func (s *survey) railways(files []File) {
	for _, f := range files {
		for _, dir := range folders(f.Path) {
			if path.Base(dir) == "railway" && s.railwayParts(dir) > 0 {
				if _, done := s.homes[dir]; !done {
					s.homes[dir] = "Railway"
					s.settleParts(dir)
					if s.children[dir]["train"] { // some authors put Train inside Railway
						s.homes[dir+"train/"] = "Train"
					}
				}
				break
			}
		}
	}
}

// trains finds the folders that are trains. What lies beside one goes with it, as trains share
// objects and sounds by relative paths.
func (s *survey) trains(files []File) {
	wrappers := map[place]bool{}
	for _, f := range files {
		dirs := folders(f.Path)
		own := len(dirs) - 1
		if !f.makesTrain() || s.target(f) != "" || s.insideRailway(dirs[:own]) ||
			slices.ContainsFunc(dirs[:max(own-1, 0)], func(dir place) bool { return wrappers[dir] }) {
			continue
		}
		if folder := lastCalled("train", dirs[:own]); folder != "" {
			s.homes[folder] = "Train"
		} else if own == 0 {
			s.homes[""] = "Train/" + s.Name
		} else {
			s.homes[dirs[own]], wrappers[dirs[own-1]] = "Train/"+path.Base(path.Dir(f.Path)), true
		}
	}
	for _, f := range files {
		if !isContent(f) || s.target(f) != "" {
			continue
		}
		dirs := folders(f.Path)
		for depth, dir := range dirs[1:] {
			if wrappers[dirs[depth]] && !s.children[dirs[depth]]["route"] && path.Base(dir) != "train" {
				s.homes[dir] = "Train/" + strings.Split(f.Path, "/")[depth]
				break
			}
		}
	}
}

// insideRailway reports whether a train belongs to a route, which keeps it among its own files.
func (s *survey) insideRailway(dirs []place) bool {
	return slices.ContainsFunc(dirs, func(dir place) bool { return railwayHomes[path.Base(dir)] != "" && s.railwayParts(parent(dir)) > 1 })
}

func lastCalled(name string, dirs []place) place {
	for _, dir := range slices.Backward(dirs) {
		if path.Base(dir) == name {
			return dir
		}
	}
	return ""
}

// isContent reports whether a file is of a kind that add-ons use and their manuals do not.
func isContent(f File) bool {
	return isObject(f) || slices.Contains([]string{".wav", ".flac", ".cfg", ".xml", ".bmp", ".dds", ".tga", ".png"}, extension(f))
}

func isObject(f File) bool {
	return !f.Route && slices.Contains([]string{".b3d", ".csv", ".x", ".obj", ".animated"}, extension(f))
}

func extension(f File) string { return strings.ToLower(path.Ext(f.Path)) }

// bareRailways finds Route, Object and Sound folders that have no Railway around them.
func (s *survey) bareRailways(files []File) {
	for _, f := range files {
		if s.target(f) != "" {
			continue
		}
		best, most := "", 0
		for _, dir := range folders(f.Path)[1:] {
			if path.Base(dir) == "train" { // whose Sound folder is its own
				break
			}
			if n := s.railwayParts(parent(dir)); railwayHomes[path.Base(dir)] != "" && n > most {
				best, most = parent(dir), n
			}
		}
		if most > 0 && !strings.EqualFold(s.Type, "Train") {
			s.settleParts(best)
		}
	}
}

// trainFolders finds Train folders with no whole train, which add to trains that the user has.
func (s *survey) trainFolders(files []File) {
	for _, f := range files {
		if dirs := folders(f.Path); s.target(f) == "" {
			if folder := lastCalled("train", dirs[:len(dirs)-1]); folder != "" {
				s.homes[folder] = "Train"
			}
		}
	}
}

// looseRoutes finds routes outside any Route folder. One whose objects lie beside it would not find
// them from inside Railway, so it goes to Other.
func (s *survey) looseRoutes(files []File) {
	hasObjects := map[place]bool{}
	for _, f := range files {
		for _, dir := range folders(f.Path) {
			hasObjects[dir] = hasObjects[dir] || isObject(f)
		}
	}
	for _, f := range files {
		if !f.Route || f.BveTs != "" || s.target(f) != "" {
			continue
		}
		dirs, name := folders(f.Path), s.Name
		if len(dirs) > 1 {
			name = path.Base(path.Dir(f.Path))
		}
		if own := dirs[len(dirs)-1]; hasObjects[own] {
			s.homes[own] = "Other/" + name
		} else {
			s.homes[own] = "Railway/Route/" + name
		}
	}
}

// packaged sends the rest of an openBVE package to where its type says.
func (s *survey) packaged([]File) {
	home := map[string]string{"route": "Railway", "train": "Train", "other": "Other"}[strings.ToLower(s.Type)]
	if _, taken := s.homes[""]; home != "" && !taken {
		s.homes[""] = home
	}
}

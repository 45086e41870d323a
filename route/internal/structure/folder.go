package structure

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"footplate/content"
)

// MissingFolder is the code of the one finding that stands for most of a route's files being absent.
const MissingFolder content.Code = "missing-folder"

// fewMissing is the number of missing files up to which each is named, even if they are most.
const fewMissing = 2

// A Folder is the Object or the Sound folder of a route. It holds back the findings about missing
// files until it is known whether they have one cause.
type Folder struct {
	ld     *content.Loader
	name   string
	dir    content.File
	prefix string // the folder's name and a separator, if it is itself missing from dir

	found   map[content.File]bool
	missing []reference
}

type reference struct {
	path string
	at   content.Pos
}

// FindFolder returns a route's folder of that name. It is in the Railway folder above the route,
// else in the nearest folder above it that holds an Object folder; failing both, it is the route's own.
func FindFolder(ld *content.Loader, route content.File, name string) *Folder {
	var railway, holder content.File
	for dir := route.Dir(); !railway.Exists(); dir = dir.Dir() {
		if strings.EqualFold(path.Base(dir.String()), "Railway") {
			railway = dir
		}
		if objects, ok := dir.Find("Object"); ok && objects.IsDir() {
			holder = cmp.Or(holder, dir)
		}
		if dir == dir.Dir() {
			break
		}
	}
	f := &Folder{ld: ld, name: name, dir: route.Dir(), found: map[content.File]bool{}}
	if parent := cmp.Or(railway, holder); parent.Exists() {
		if dir, ok := parent.Find(name); ok && dir.IsDir() {
			f.dir = dir
		} else {
			f.dir, f.prefix = parent, name+`\`
		}
	}
	return f
}

// Dir returns the folder, or the one that should hold it.
func (f *Folder) Dir() content.File { return f.dir }

// Probe returns the file that a path names, and is silent if there is none.
func (f *Folder) Probe(path string) (content.File, bool) {
	file, ok := f.ld.Probe(f.dir, f.prefix+path)
	if ok {
		f.found[file] = true
	}
	return file, ok
}

// Find is Probe for a file that must be there. [Folder.Report] says if it is not.
func (f *Folder) Find(path string, at content.Pos) (content.File, bool) {
	file, ok := f.Probe(path)
	if !ok {
		f.missing = append(f.missing, reference{f.prefix + path, at})
	}
	return file, ok
}

// Report reports each missing file or, if most are missing, the folder that most should be in.
func (f *Folder) Report() {
	gaps := map[string]gap{}
	votes := map[gap]int{}
	var likeliest gap
	for _, m := range f.missing {
		key := strings.ToLower(m.path)
		if _, seen := gaps[key]; seen {
			continue
		}
		g, _ := f.gapIn(m.path)
		gaps[key] = g
		if votes[g]++; g.in.Exists() && (!likeliest.in.Exists() || votes[g] > votes[likeliest]) {
			likeliest = g
		}
	}
	mostly := len(gaps) > len(f.found) && votes[likeliest] > fewMissing && likeliest.in.Exists()
	told := false
	for _, m := range f.missing {
		switch {
		case !mostly || gaps[strings.ToLower(m.path)] != likeliest:
			f.ld.Find(f.dir, m.path, m.at)
		case !told:
			told = true
			where := fmt.Sprintf("\"%s\" and others were expected in %s", m.path, f.dir)
			if _, name := f.gapIn(m.path); name != "" {
				where = fmt.Sprintf("a folder \"%s\" was expected in %s", name, likeliest.in)
			}
			f.ld.Errorf(m.at, MissingFolder, "%d of the %d files that the route wants from its %s folder are missing: %s; "+
				"unpack the add-on so that it is there, or install the package that has it", len(gaps), len(gaps)+len(f.found), f.name, where)
		}
	}
}

// A gap is what a path lacks: a folder in another or, with no name, the files of a folder.
type gap struct {
	in   content.File
	name string // in lower case
}

// gapIn returns the first folder on a path that is missing, with its name as written. The gap is
// zero if the path leaves the library, or if it lacks only its file while other files were found.
func (f *Folder) gapIn(reference string) (gap, string) {
	names := strings.FieldsFunc(reference, isSeparator)
	dir := f.dir
	for _, name := range names[:max(len(names)-1, 0)] {
		next, ok := dir.Find(name)
		switch name = strings.TrimSpace(name); {
		case ok:
			dir = next
		case strings.Trim(name, ".") == "":
			return gap{}, ""
		default:
			return gap{dir, strings.ToLower(name)}, name
		}
	}
	if len(f.found) > 0 {
		return gap{}, ""
	}
	return gap{in: f.dir}, ""
}

func isSeparator(c rune) bool { return c == '\\' || c == '/' }

package content

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// looseDepth is how many folders above its own a loose add-on may reach.
const looseDepth = 3

// A Reach is the part of the disk that an add-on may read when the user has named no library: what
// probably came in its download. That is all of its own folder and of folders such as Railway
// and Object, and elsewhere under the root only files of the kinds that add-ons are made of.
// Reaches can be compared and used as keys.
type Reach struct {
	root string
	own  string // the path from the root of the add-on's own folder or file, if no rule covers it
	// common says that the root is a folder such as the home folder or Downloads. Of the folders in
	// it, only the add-on's own and those such as Railway are in reach.
	common bool
	files  bool // the add-on lies directly in the common root, so the files beside it may be its own
	train  bool // own is a train, which may share objects with the folders beside it
	survey bool // the user named the common root itself, to look for add-ons in all of it
}

// ReachOf returns the reach of the add-on, or the folder of add-ons, at a path on disk.
func ReachOf(file string) (Reach, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return Reach{}, err
	}
	common := findCommonFolders()
	dir := filepath.Dir(file)
	info, err := os.Stat(file)
	if err == nil && info.IsDir() {
		dir = file
	}
	if root, ok := common.parentOfNearest(dir, "Railway", "Train"); ok {
		return Reach{root: root, common: common.has(root)}, nil
	}
	if common.has(dir) {
		return Reach{root: dir, own: from(dir, file), common: true, files: true, survey: dir == file}, nil
	}
	if holds(dir, "Railway") {
		return Reach{root: dir, own: "."}, nil
	}
	r := Reach{root: dir}
	for range looseDepth {
		if common.has(filepath.Dir(r.root)) {
			break
		}
		r.root = filepath.Dir(r.root)
	}
	root, laidOut := common.parentOfNearest(dir, "Route", "Object", "Sound")
	switch {
	case laidOut && len(root) < len(r.root):
		r.root = root
	case r.root == dir && holds(dir, "train.dat", "train.xml"):
		r.root, r.train = filepath.Dir(dir), true
	}
	r.common = common.has(r.root)
	r.own = from(r.root, dir)
	if laidOut && !common.has(root) {
		r.own = from(r.root, root)
	}
	return r, nil
}

// parentOfNearest looks for a folder with one of some names, from dir up to the first common folder.
func (c commonFolders) parentOfNearest(dir string, names ...string) (string, bool) {
	inside := false // a library has a Documents folder of its own, and so may an add-on
	for ; dir != filepath.Dir(dir) && !c.isHomeOrAbove(dir); dir = filepath.Dir(dir) {
		if isOneOf(filepath.Base(dir), names...) {
			return filepath.Dir(dir), !inside || holds(dir, "Route") || holds(dir, "Object")
		}
		inside = inside || c.has(dir)
	}
	return "", false
}

func from(root, inside string) string {
	relative, _ := filepath.Rel(root, inside) // both are absolute
	return filepath.ToSlash(relative)
}

// holds reports whether a folder on disk has an entry with one of some names, in any letter case.
func holds(dir string, names ...string) bool {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read is reported when it is opened
	for _, e := range entries {
		if isOneOf(e.Name(), names...) {
			return true
		}
	}
	return false
}

// Open returns a library of what is in reach.
func (r Reach) Open() (*Library, error) {
	l, err := OpenLibrary(r.root)
	if err == nil && (r.own != "." || r.common) {
		l.reach = &r
	}
	return l, err
}

// IsCommon reports whether f is a folder such as the home folder or Downloads, of which its library
// holds only a part.
func (f File) IsCommon() bool {
	return f.path == "." && f.library.reach != nil && f.library.reach.common
}

// inReach reports whether content may read f.
func (f File) inReach() bool {
	r := f.library.reach
	if r == nil || f.path == "." || f.path == r.own || strings.HasPrefix(f.path, r.own+"/") {
		return true
	}
	top, _, nested := strings.Cut(f.path, "/")
	switch {
	case !r.common || r.survey:
	case !nested && !f.dir:
		return r.files && f.isAddOnFile()
	case !isAddOnFolder(top) && !(r.train && r.sharesWith(top)):
		return false
	}
	for name := range strings.SplitSeq(f.path, "/") {
		if isAddOnFolder(name) {
			return true
		}
		if strings.HasPrefix(name, ".") && !strings.HasPrefix(r.own+"/", f.path+"/") {
			return false
		}
	}
	return f.dir || f.isAddOnFile()
}

func isAddOnFolder(name string) bool {
	return isOneOf(name, "Railway", "Train", "Route", "Object", "Sound")
}

// sharesWith reports whether a folder beside a train probably came with it.
func (r *Reach) sharesWith(folder string) bool {
	const alike = 4 // letters with which both names start
	name, own := strings.ToLower(folder), strings.ToLower(r.own)
	return len(name) >= alike && strings.HasPrefix(own, name[:alike]) ||
		strings.Contains(name, "common") || strings.Contains(name, "shared") || holds(filepath.Join(r.root, folder), "train.dat", "train.xml")
}

// addOnText is found near the start of a route, a part of one, an object or an XML file for openBVE,
// and in the header of a file for BVE 5.
var addOnText = regexp.MustCompile(`(?im)<openbve|\A[\s"\x{FEFF}]*bvets |(^|,)[\s"\x{FEFF}]*(createmeshbuilder|\$(include|sub|if) *\(|with +(track|structure|route|options|train)\s*(,|$)|` +
	`(track|structure|route|options|train|texture)\.[a-z]+[ (.])|^[\d.]*[\s,]*\.[a-z]+[ (]+[-\d$]`)

// vehicleText is found near the start of a BVE 5 vehicle's files, some of which have no header: the
// lists of tables, and old panels.
var vehicleText = regexp.MustCompile(`(?im)\A[\s"\x{FEFF}]*bvets |^[ \t]*(maxforce|force|volume|daytimeimage)[ \t]*=[^=\n]*\.(csv|txt|png|bmp)\b`)

// isVehicleFile reports whether a text file belongs to a BVE 5 vehicle, or to a plug-in beside it.
func (f File) isVehicleFile(head int) bool {
	_, besidePlugin := f.Dir().Find(strings.TrimSuffix(f.Name(), path.Ext(f.Name())) + DLLExtension)
	return besidePlugin || isOneOf(f.Name(), "detailmodules.txt") || vehicleText.MatchString(f.HeadText(head))
}

// isAddOnFile reports whether a file is of a kind that add-ons are made of. Findings quote the text
// that they are about, so a file whose name could be any document's is judged by how it starts.
func (f File) isAddOnFile() bool {
	const enough = 16 << 10
	if strings.HasPrefix(f.Name(), ".") {
		return false
	}
	switch f.Ext() {
	case ".rw", ".include", ".inc", ".mtl", ".wav", ".flac", ".mp3", ".ogg", ".dll", PluginExtension:
		return true
	case ".cfg", ".dat":
		name := strings.ToLower(strings.TrimSuffix(f.Name(), path.Ext(f.Name())))
		return isOneOf(name, "train", "panel", "panel2", "sound", "extensions", "ats") || f.isVehicleFile(enough)
	case ".ini":
		return f.isVehicleFile(enough)
	case ".csv", ".txt", ".xml":
		return isOneOf(f.Name(), "train.txt", "train.xml") || addOnText.MatchString(f.HeadText(enough)) || f.isVehicleFile(enough)
	}
	return f.IsImage() || f.IsObject()
}

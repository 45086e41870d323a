package install

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/system/term"
	"footplate/cmd/internal/wording/lang"
	"footplate/route"
	"footplate/route/routefile"
)

// A Verdict says what becomes of files that the library already has, but different.
type Verdict uint8

// The verdicts.
const (
	Refuse    Verdict = iota // install nothing
	Keep                     // install the rest
	Overwrite                // replace them
)

// InstallOptions are the choices in installing. The zero value overwrites nothing.
type InstallOptions struct {
	Encoding string // of the names of the archive and its files that are not UTF-8; must be one that content.NewLoader knows
	// Ask, if set, is given the paths of the files that differ, when there are any.
	Ask func(paths []string) Verdict
	// Approve, if set, is given the folders that will be filled by an archive with no route or train.
	// If it says no, nothing is installed.
	Approve func(folders []string) bool
	// Progress, if set, is told the bytes unpacked so far. If the total is not known, it is less.
	Progress func(done, total int64)
}

// A ClashError lists the files that an install would have overwritten.
type ClashError struct{ Paths []string }

func (e *ClashError) Error() string {
	return fmt.Sprintf("the library has a different version of %s: %s", term.Count(len(e.Paths), "file"), firstFew(e.Paths))
}

// firstFew lists the first few of some paths.
func firstFew(paths []string) string {
	const most = 5
	if len(paths) > most {
		return lang.Count(len(paths)-most, "{files} and {n} more", "{files} and {n} more", strings.Join(paths[:most], ", "))
	}
	return strings.Join(paths, ", ")
}

// Installed is what an install did.
type Installed struct {
	Name           string
	Routes, Trains []string
	Folders        []string // where the files went, if there is no route or train
	Added, Same    int
	Dropped        int // files of an earlier version that were taken away
	Replaced, Kept []string
	Documents      string   // the folder of what was no part of a route or train, if anything was
	Notes          []string // what is still missing, and what else the user should know
}

// Lines says what was done, a sentence or a path to a line.
func (i *Installed) Lines() []string {
	counts := []string{lang.Count(i.Added, "{n} file added", "{n} files added")}
	for _, more := range []struct {
		n    int
		what lang.Phrase
	}{{i.Same, "{count} already there"}, {len(i.Replaced), "{count} overwritten"}, {len(i.Kept), "{count} left as you had them"},
		{i.Dropped, "{count} of the old version removed"}} {
		if more.n > 0 {
			counts = append(counts, lang.Text(more.what, strconv.Itoa(more.n)))
		}
	}
	lines := []string{lang.Text("Installed {name}: {counts}.", i.Name, lang.Series(counts...))}
	for _, route := range i.Routes {
		lines = append(lines, lang.Text("Route: {name}", route))
	}
	for _, train := range i.Trains {
		lines = append(lines, lang.Text("Train: {name}", train))
	}
	if len(i.Folders) > 0 {
		lines = append(lines, lang.Text("Its files: {folders}", firstFew(i.Folders)))
	}
	if i.Documents != "" {
		lines = append(lines, lang.Text("Its other files: {folder}", i.Documents))
	}
	return append(lines, i.Notes...)
}

// Install installs the add-on in an archive. If it fails, or ctx ends, the library is as it was.
func (l Library) Install(ctx context.Context, archive string, o InstallOptions) (*Installed, error) {
	w, err := l.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer w.end()
	done, err := w.install(archive, o)
	if err == nil {
		err = w.commit()
	}
	if err != nil {
		return nil, fmt.Errorf("%s was not installed: %w", archive, explainInterrupt(err))
	}
	done.Notes = append(l.missingTrains(done.Routes), done.Notes...)
	return done, nil
}

// install plans an install.
func (w *transaction) install(archive string, o InstallOptions) (*Installed, error) {
	name, _ := Stem(archive)
	p, err := (&unpacker{transaction: w, InstallOptions: o}).place(archive, name, 1)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(p.files, func(each *unpackedFile) bool { return each.target != "" }) {
		return nil, ErrNoAddOn
	}
	done := &Installed{Notes: p.notes}
	top := &node{path: ".", isDir: true, onDisk: true}
	nodes, err := w.resolve(top, p.files, done)
	if err != nil {
		return nil, err
	}
	done.Routes, done.Trains = w.addOnsAmong(nodes, p)
	if len(done.Routes)+len(done.Trains) == 0 {
		done.Folders = foldersOf(nodes)
		if o.Approve != nil && !o.Approve(done.Folders) {
			return nil, context.Canceled
		}
	}
	old := w.earlierVersion(&p.AddOn, nodes, done)
	if old == nil && !utf8.ValidString(name) { // an old index has U+FFFD for each such byte
		old = w.earlierVersion(&AddOn{Name: name, GUID: p.GUID}, nodes, done)
	}
	done.Name = w.index.freeName(p.Name, old)
	if old != nil && plainName(old.Name) == plainName(p.Name) {
		done.Name = old.Name
	}
	documents, err := w.resolveDocuments(top, p, done)
	if err != nil {
		return nil, err
	}
	nodes = append(nodes, documents...)
	slices.SortFunc(nodes, func(a, b *node) int { return strings.Compare(a.path, b.path) })
	if err := w.plan(nodes, old, o, done); err != nil {
		return nil, err
	}
	if err := w.dropOld(w.record(p, old, nodes, done), nodes, done); err != nil {
		return nil, err
	}
	for _, need := range p.needs {
		if w.index.withGUIDOf(&need) == nil {
			done.Notes = append(done.Notes, lang.Text("Still missing: the package {name}, which it depends on.", `"`+need.Name+`"`))
		}
	}
	return done, nil
}

// foldersOf returns the folders that hold some files, as deep as Railway/Object/NAME.
func foldersOf(nodes []*node) (folders []string) {
	const depth = 3
	for _, n := range nodes {
		names := strings.Split(path.Dir(n.path), "/")
		folders = append(folders, path.Join(names[:min(len(names), depth)]...))
	}
	return union(folders, nil)
}

// resolveDocuments gives the files that are no part of a route or train a folder named for the add-on.
func (w *transaction) resolveDocuments(top *node, p *unpackedArchive, done *Installed) ([]*node, error) {
	var documents []*unpackedFile
	for _, file := range p.files {
		if file.target == "" {
			file.target = path.Join("Documents", folderName(done.Name), file.name)
			documents = append(documents, file)
		}
	}
	nodes, err := w.resolve(top, documents, done)
	if len(nodes) > 0 {
		done.Documents = path.Join(strings.Split(nodes[0].path, "/")[:2]...)
	}
	return nodes, err
}

// resolve returns the node of each file that has a target, in order of path. Of two for one path
// the later wins, as it would on Windows.
func (w *transaction) resolve(top *node, files []*unpackedFile, done *Installed) (nodes []*node, err error) {
	var twice []string
	for _, file := range files {
		if file.target == "" {
			continue
		}
		n, err := w.find(top, file.target)
		if err != nil {
			return nil, err
		}
		if n.file == nil {
			nodes = append(nodes, n)
		} else if n.file.Sum != file.Sum {
			twice = append(twice, n.path)
		}
		n.file = file
	}
	if len(twice) > 0 {
		done.Notes = append(done.Notes, lang.Text("The archive has more than one version of these, and the last was used: {files}.", firstFew(twice)))
	}
	slices.SortFunc(nodes, func(a, b *node) int { return strings.Compare(a.path, b.path) })
	return nodes, nil
}

// plan decides what becomes of each file. old, if set, is the add-on's earlier version.
func (w *transaction) plan(nodes []*node, old *AddOn, o InstallOptions, done *Installed) error {
	var clashes []*node
	var paths, aside []string
	updating, edited := isUpdate(old, nodes), map[*node]bool{}
	for _, n := range nodes {
		if err := w.ctx.Err(); err != nil {
			return err
		}
		if !n.onDisk {
			if err := w.add(n); err != nil {
				return err
			}
			done.Added++
		} else if there, err := w.sumOf(n.path); err != nil {
			return err
		} else if there.Sum == n.file.Sum {
			done.Same++
		} else if updating && old.Files[n.path].Sum == n.file.Sum { // only the user has changed it
			done.Kept = append(done.Kept, n.path)
		} else {
			clashes, paths = append(clashes, n), append(paths, n.path)
			edited[n] = updating && old.Files[n.path].Sum != "" && old.Files[n.path].Sum != there.Sum
		}
	}
	verdict := Refuse
	if len(clashes) > 0 && o.Ask != nil {
		verdict = o.Ask(paths)
	}
	switch {
	case verdict == Keep:
		done.Kept = union(done.Kept, paths)
	case verdict == Overwrite:
		done.Replaced = paths
		for _, n := range clashes {
			if edited[n] {
				aside = append(aside, w.setAside(n.path))
			} else {
				w.discard(n.path)
			}
			w.moves = append(w.moves, move{n.file.stored, n.path})
		}
	case len(clashes) > 0:
		return &ClashError{paths}
	}
	if len(aside) > 0 {
		done.Notes = append(done.Notes, lang.Text("You had changed files that the update replaces. Your versions are kept as: {files}.", firstFew(aside)))
	}
	return nil
}

// record enters an install in the index, in the entry of its earlier version if it has one.
func (w *transaction) record(p *unpackedArchive, own *AddOn, nodes []*node, done *Installed) *AddOn {
	known := map[string]File{}
	for _, a := range w.index.AddOns {
		maps.Copy(known, a.Files)
	}
	if own == nil {
		own = &AddOn{}
		w.index.AddOns = append(w.index.AddOns, own)
	}
	if i := slices.Index(w.index.MayBeMerged, own.Name); i >= 0 {
		w.index.MayBeMerged[i] = done.Name
	}
	own.Version, own.Author, own.GUID, own.Installed = p.Version, p.Author, p.GUID, time.Now().Truncate(time.Second)
	own.Routes, own.Trains, own.Name = union(own.Routes, done.Routes), union(own.Trains, done.Trains), done.Name
	files := map[string]File{}
	for _, n := range nodes {
		file := n.file.File
		before, listed := known[n.path]
		if _, kept := slices.BinarySearch(done.Kept, n.path); kept && listed {
			file = before
		}
		file.Found = n.onDisk && (!listed || before.Found)
		files[n.path] = file
	}
	for _, a := range w.index.AddOns { // all that share a file agree on what it should be
		for path := range a.Files {
			a.Files[path] = cmp.Or(files[path], a.Files[path])
		}
	}
	maps.Insert(files, maps.All(own.Files))
	own.Files = files
	return own
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// missingTrains says which trains some routes name that the user does not have.
func (l Library) missingTrains(routes []string) (notes []string) {
	libraries := &addon.Libraries{Library: l.Dir, Others: l.Others}
	for _, path := range routes {
		f, _, err := libraries.Open(filepath.Join(l.Dir, path))
		var r *route.Route
		if err == nil {
			r, err = routefile.Load(addon.Options{}.Loader(), f, route.Options{Scenery: route.NoScenery})
		}
		if err != nil {
			notes = append(notes, lang.Text("A route cannot be loaded: {reason}.", err.Error()))
		} else if _, found := libraries.FindTrain(f, r.Train); !found && r.Train != "" {
			note := lang.Text("Still missing: the train \"{name}\". Until it is installed, the built-in one is used.", r.Train)
			if r.TrainURL != "" {
				note += " " + lang.Text("The route says that it is at {address}", r.TrainURL)
			}
			notes = append(notes, note)
		}
	}
	return union(notes, nil)
}

// isListed reports whether a route at a path in a library is offered for driving. One that lies among
// trains, objects or sounds is a draft or a test that its author left there.
func isListed(route string) bool {
	lower := "/" + strings.ToLower(route)
	return !strings.HasPrefix(lower, "/train/") && !strings.Contains(lower, "/object/") && !strings.Contains(lower, "/sound/")
}

// addOnsAmong returns the paths of the routes and trains that an archive brings. A train.xml that
// lands beside a train.dat only adds to that train, which may be another add-on's.
func (w *transaction) addOnsAmong(nodes []*node, p *unpackedArchive) (routes, trains []string) {
	var described []string // by a train.xml
	for _, n := range nodes {
		kind, inTrains := p.kinds[n.file], strings.HasPrefix(strings.ToLower(n.path), "train/")
		switch {
		case kind.Route && isListed(n.path):
			routes = append(routes, n.path)
		case kind.BveTs == "vehicle":
			trains = append(trains, n.path)
		case inTrains && isTrainDat(n.path):
			trains = append(trains, path.Dir(n.path))
		case inTrains && kind.Cars:
			described = append(described, path.Dir(n.path))
		}
	}
	for _, dir := range described {
		there, _ := os.ReadDir(w.onDisk(dir)) // a new train has no folder yet
		if !slices.Contains(trains, dir) && !slices.ContainsFunc(there, func(e os.DirEntry) bool { return isTrainDat(e.Name()) }) {
			trains = append(trains, dir)
		}
	}
	return routes, trains
}

func isTrainDat(file string) bool { return strings.EqualFold(path.Base(file), "train.dat") }

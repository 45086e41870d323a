package library

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/term"
	"footplate/route"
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
	Encoding string // of names in the archive that are not UTF-8; must be one that content.NewLoader knows
	// Ask, if set, is given the paths of the files that differ, when there are any.
	Ask func(paths []string) Verdict
	// Progress, if set, is told the bytes unpacked so far. If the total is not known, it is less.
	Progress func(done, total int64)
}

// A ClashError lists the files that an install would have overwritten.
type ClashError struct{ Paths []string }

func (e *ClashError) Error() string {
	return fmt.Sprintf("the library has a different version of %s: %s", term.Count(len(e.Paths), "file"), some(e.Paths))
}

// some lists the first few of some paths.
func some(paths []string) string {
	const most = 5
	if len(paths) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:most], ", "), len(paths)-most)
	}
	return strings.Join(paths, ", ")
}

// Installed is what an install did.
type Installed struct {
	Name           string
	Routes, Trains []string
	Added, Same    int
	Replaced, Kept []string
	Documents      string   // the folder of what was no part of a route or train, if anything was
	Notes          []string // what is still missing, and what else the user should know
}

// Lines says what was done, a sentence or a path to a line.
func (i *Installed) Lines() []string {
	counts := term.Count(i.Added, "file") + " added"
	for _, more := range []struct {
		n    int
		what string
	}{{i.Same, "already there"}, {len(i.Replaced), "overwritten"}, {len(i.Kept), "left as you had them"}} {
		if more.n > 0 {
			counts += fmt.Sprintf(", %d %s", more.n, more.what)
		}
	}
	lines := []string{fmt.Sprintf("Installed %s: %s.", i.Name, counts)}
	for _, route := range i.Routes {
		lines = append(lines, "Route: "+route)
	}
	for _, train := range i.Trains {
		lines = append(lines, "Train: "+train)
	}
	if i.Documents != "" {
		lines = append(lines, "Its other files: "+i.Documents)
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
		return nil, fmt.Errorf("%s was not installed: %w", archive, plainly(err))
	}
	done.Notes = append(l.missingTrains(done.Routes), done.Notes...)
	return done, nil
}

// install plans an install.
func (w *work) install(archive string, o InstallOptions) (*Installed, error) {
	name, _ := Stem(archive)
	p, err := (&unpacker{work: w, InstallOptions: o}).sortOut(archive, name, 1)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(p.pieces, func(each *piece) bool { return each.target != "" }) {
		return nil, ErrNoAddOn
	}
	done := &Installed{}
	nodes, err := w.resolve(p, done)
	if err != nil {
		return nil, err
	}
	if err := w.plan(nodes, o, done); err != nil {
		return nil, err
	}
	for _, n := range nodes {
		if p.routes[n.piece] && !strings.HasPrefix(strings.ToLower(n.path), "train/") {
			done.Routes = append(done.Routes, n.path)
		} else if lower := strings.ToLower(n.path); path.Base(lower) == "train.dat" && strings.HasPrefix(lower, "train/") {
			done.Trains = append(done.Trains, path.Dir(n.path))
		}
	}
	w.record(p, nodes, done)
	for _, need := range p.needs {
		if w.index.like(&need) == nil {
			done.Notes = append(done.Notes, fmt.Sprintf("Still missing: the package %q, which it depends on.", need.Name))
		}
	}
	return done, nil
}

// resolve returns the node of each piece, in order of path. Of two for one path the later wins, as
// it would on Windows.
func (w *work) resolve(p *parcel, done *Installed) (nodes []*node, err error) {
	top := &node{path: ".", isDir: true, onDisk: true}
	var twice []string
	for _, piece := range p.pieces {
		n, err := w.find(top, cmp.Or(piece.target, path.Join("Documents", folderName(p.Name), piece.name)))
		if err != nil {
			return nil, err
		}
		if piece.target == "" {
			done.Documents = path.Join(strings.Split(n.path, "/")[:2]...)
		}
		if n.piece == nil {
			nodes = append(nodes, n)
		} else if n.piece.Sum != piece.Sum {
			twice = append(twice, n.path)
		}
		n.piece = piece
	}
	if len(twice) > 0 {
		done.Notes = append(done.Notes, "The archive has more than one version of these, and the last was used: "+some(twice)+".")
	}
	slices.SortFunc(nodes, func(a, b *node) int { return strings.Compare(a.path, b.path) })
	return nodes, nil
}

// plan decides what becomes of each file.
func (w *work) plan(nodes []*node, o InstallOptions, done *Installed) error {
	var clashes []*node
	var paths []string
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
		} else if there.Sum == n.piece.Sum {
			done.Same++
		} else {
			clashes, paths = append(clashes, n), append(paths, n.path)
		}
	}
	verdict := Refuse
	if len(clashes) > 0 && o.Ask != nil {
		verdict = o.Ask(paths)
	}
	switch {
	case verdict == Keep:
		done.Kept = paths
	case verdict == Overwrite:
		done.Replaced = paths
		for _, n := range clashes {
			w.replace(n)
		}
	case len(clashes) > 0:
		return &ClashError{paths}
	}
	return nil
}

// like returns the installed package that another is a version of, or nil.
func (x *index) like(p *AddOn) *AddOn {
	for _, a := range x.AddOns {
		if p.GUID != "" && strings.EqualFold(a.GUID, p.GUID) {
			return a
		}
	}
	return nil
}

// entryFor returns the add-on that an install adds to. Two archives of one name are versions of
// one add-on only if they have a file in common.
func (x *index) entryFor(p *parcel, nodes []*node) *AddOn {
	a := x.like(&p.AddOn)
	for n, name := 2, p.Name; a == nil; n, name = n+1, fmt.Sprintf("%s (%d)", p.Name, n) {
		if a = x.named(name); a == nil {
			a = &AddOn{Name: name}
			x.AddOns = append(x.AddOns, a)
		} else if !slices.ContainsFunc(nodes, func(n *node) bool { return a.Files[n.path].Sum != "" }) {
			a = nil
		}
	}
	return a
}

// record enters an install in the index.
func (w *work) record(p *parcel, nodes []*node, done *Installed) {
	known := map[string]File{}
	for _, a := range w.index.AddOns {
		maps.Copy(known, a.Files)
	}
	own := w.index.entryFor(p, nodes)
	own.Version, own.Author, own.GUID, own.Installed = p.Version, p.Author, p.GUID, time.Now().Truncate(time.Second)
	own.Routes, own.Trains, done.Name = union(own.Routes, done.Routes), union(own.Trains, done.Trains), own.Name
	files := map[string]File{}
	for _, n := range nodes {
		file := n.piece.File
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
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// missingTrains says which trains some routes name that the user does not have.
func (l Library) missingTrains(routes []string) (notes []string) {
	shelf := &addon.Shelf{Library: l.Dir, Others: l.Others}
	for _, path := range routes {
		f, _, err := shelf.Open(filepath.Join(l.Dir, path))
		var r *route.Route
		if err == nil {
			r, err = route.Load(addon.Options{}.Loader(), f, route.Options{Scenery: route.NoScenery})
		}
		if err != nil {
			notes = append(notes, fmt.Sprintf("A route cannot be loaded: %v.", err))
		} else if _, found := shelf.FindTrain(f, r.Train); !found && r.Train != "" {
			note := fmt.Sprintf("Still missing: the train %q. Until it is installed, the built-in one is used.", r.Train)
			if r.TrainURL != "" {
				note += " The route says that it is at " + r.TrainURL
			}
			notes = append(notes, note)
		}
	}
	return union(notes, nil)
}

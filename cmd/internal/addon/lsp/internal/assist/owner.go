package assist

import (
	"path/filepath"
	"slices"
	"strings"

	"footplate/content"
	"footplate/route/routefile"
)

// owner returns a route of which a file is only a part.
func (w *Workspace) owner(f content.File) (content.File, bool) {
	switch kind := f.BveTsKind(); {
	case kind == "map" || strings.HasSuffix(kind, "list"):
		return w.scenarioOf(f)
	case kind != "" || routefile.IsWhole(f):
		return f, false
	}
	return w.includerOf(f)
}

// A search looks for the routes in some folders, and enters none twice.
type search struct {
	seen   map[string]bool
	routes []content.File
}

func (s *search) look(dir content.File, deep bool, wanted func(content.File) bool) {
	const most = 5000 // files and folders
	for _, f := range dir.List() {
		candidate := f.IsDir() && deep || !f.IsDir() && slices.Contains([]string{".csv", ".rw", ".txt"}, f.Ext())
		if !candidate || s.seen[pathOf(f)] || len(s.seen) >= most || strings.HasPrefix(f.Name(), ".") {
			continue
		}
		s.seen[pathOf(f)] = true
		if f.IsDir() {
			s.look(f, true, wanted)
		} else if wanted(f) {
			s.routes = append(s.routes, f)
		}
	}
}

// openFirst moves the routes that the editor has open to the front.
func (w *Workspace) openFirst(routes []content.File) {
	rank := func(route content.File) int {
		if w.open[pathOf(route)] != nil {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(routes, func(a, b content.File) int { return rank(a) - rank(b) })
}

// includerOf looks for a CSV or RW route in a file's folder and in those above it. Under a Route
// folder it also looks in the other folders of the same add-on.
func (w *Workspace) includerOf(f content.File) (content.File, bool) {
	const looseLevels = 2
	inRoutes := strings.Contains(strings.ToLower("/"+f.Path()), "/route/")
	s := search{seen: map[string]bool{}}
	for dir, level, last := f.Dir(), 1, false; !last; dir, level = dir.Dir(), level+1 {
		top := strings.EqualFold(dir.Name(), "Route")
		s.look(dir, inRoutes && !top, func(other content.File) bool { return other.Ext() != ".txt" && routefile.FormatOf(other).Supported() })
		last = top || dir == dir.Dir() || !inRoutes && level == looseLevels
	}
	w.openFirst(s.routes)
	parts := routefile.Includes(s.routes)
	for _, route := range s.routes {
		if parts[f] && !parts[route] && routefile.Includes([]content.File{route})[f] {
			return route, true
		}
	}
	return f, false
}

// scenarioOf looks for a BVE 5 scenario in ever wider folders round a file. A map may work out the paths
// of what it reads, so failing all else, one whose map is in a folder above the file is taken.
func (w *Workspace) scenarioOf(f content.File) (content.File, bool) {
	const levels = 7
	libraries, path := w.libraries(), pathOf(f)
	s := search{seen: map[string]bool{}}
	var likely content.File
	for above, level := filepath.Dir(path), 0; level < levels && !likely.Exists(); above, level = filepath.Dir(above), level+1 {
		dir, ok := Open(libraries, above)
		if !ok {
			break
		}
		s.routes = nil
		s.look(dir, !dir.IsCommon(), func(other content.File) bool { return other.Ext() == ".txt" && other.BveTsKind() == "scenario" })
		w.openFirst(s.routes)
		for _, scenario := range s.routes {
			x := w.newIndex(&Subject{Path: pathOf(scenario), Root: pathOf(scenario), format: routefile.BVE5.Help(), bveTs: true})
			if x.sources[path] != nil {
				return scenario, true
			}
			if !likely.Exists() && len(x.order) > 1 && strings.HasPrefix(path, pathOf(x.routeFolder)+string(filepath.Separator)) {
				likely = scenario
			}
		}
		if dir.IsCommon() || strings.EqualFold(dir.Name(), "Scenarios") {
			break
		}
	}
	return likely, likely.Exists()
}

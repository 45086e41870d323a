package studio

import (
	"path/filepath"
	"slices"
	"strings"

	"footplate/cmd/internal/addon/edit/cabedit"
	"footplate/cmd/internal/addon/importer"
	"footplate/content"
	"footplate/content/anim"
	"footplate/content/mesh"
	"footplate/train/stock"
)

// An editable is a loaded cab as the editing tools know it.
type editable struct {
	sources    *cabedit.Sources
	editParts  []*cabedit.Part // one for each of the parts
	touchAreas []*cabedit.Touch
	// allLit is the cab with every lamp lit, to find those that are dark.
	allLit *anim.Object
}

// readSources finds the lines and the names of the parts and the touch areas.
func (e *loadedTrain) readSources(ld *content.Loader, dir content.File) {
	e.sources = cabedit.NewSources(ld, e.spec)
	flat, uses := e.spec.Cab.Flat(), e.countMeshUses(dir)
	for i := range e.parts {
		p := &e.parts[i]
		lines := cabedit.NewPart(e.sources, p.loaded, flat)
		for _, f := range p.files {
			lines.Shared = lines.Shared || uses[f.File] > 1 || !isInside(dir.String(), f.File)
		}
		p.label, p.searchText = lines.Comment, p.searchText+" "+strings.ToLower(lines.Comment)
		e.editParts = append(e.editParts, lines)
	}
	relate(e.editParts)
	if e.spec.Cab != nil {
		for _, t := range e.spec.Cab.Touches {
			e.touchAreas = append(e.touchAreas, &cabedit.Touch{Block: e.sources.Block(t.Pos), Box: t.Box, Flat: flat})
		}
	}
	e.allLit = lit(e.object)
}

// isInside reports whether a file is in a folder, at any depth. Both are named as in findings.
func isInside(dir, file string) bool {
	top, _ := filepath.Abs(dir) // on failure, Rel fails too
	full, _ := filepath.Abs(file)
	rest, err := filepath.Rel(top, full)
	return err == nil && filepath.IsLocal(rest)
}

// countMeshUses counts the parts, inside the train and outside it, that show each object file.
func (e *loadedTrain) countMeshUses(dir content.File) map[string]int {
	uses, files := map[string]int{}, dir.Library().MeshFiles()
	all, seen := slices.Clone(e.parts), map[*anim.Object]bool{nil: true}
	for i := range e.spec.Cars {
		car := &e.spec.Cars[i]
		for _, outside := range [...]*stock.Part{&car.Body, &car.Bogies[0], &car.Bogies[1]} {
			if !seen[outside.Object] {
				seen[outside.Object] = true
				all = append(all, partsOf(outside.Object, files)...)
			}
		}
	}
	for i := range all {
		for _, f := range all[i].files {
			uses[f.File]++
		}
	}
	return uses
}

// relate gives imported parts their parents and their own axes.
func relate(parts []*cabedit.Part) {
	type name struct{ file, key string }
	relations, byName := map[string]map[string]importer.Relation{}, map[name]*cabedit.Part{}
	for _, p := range parts {
		if relations[p.Path] == nil && strings.EqualFold(filepath.Ext(p.Path), content.AnimatedExtension) {
			relations[p.Path] = importer.Relations(p.Path)
		}
		byName[name{p.Path, importer.RelationKey(p.Value("States"))}] = p
	}
	for _, p := range parts {
		r, imported := relations[p.Path][importer.RelationKey(p.Value("States"))]
		if !imported {
			continue
		}
		p.Imported, p.Axes, p.Carried = true, r.Axes, r.Carried
		if r.Parent != "" {
			p.Adopt(byName[name{p.Path, r.Parent}])
		}
	}
}

// lit returns a copy of an object in which each part that has a mesh shows its first one.
func lit(o *anim.Object) *anim.Object {
	shown, copies := &anim.Object{Static: o.Static}, map[*anim.Part]*anim.Part{}
	for _, p := range o.Parts {
		same := *p
		same.Parent = copies[p.Parent]
		first := slices.IndexFunc(p.States, func(m *mesh.Mesh) bool { return m != nil && !m.Bounds.Empty() })
		if first >= 0 {
			same.State, same.States = nil, p.States[first:first+1]
		}
		copies[p] = &same
		shown.Parts = append(shown.Parts, &same)
	}
	return shown
}

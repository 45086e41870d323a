package studio

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"footplate/cmd/internal/wording/lang"
	"footplate/content"
	"footplate/content/anim"
	"footplate/content/diag"
	"footplate/content/mesh"
)

// none is the index of no part.
const none = -1

// A part is a static mesh or a moving part of a cab, as its designer knows it.
type part struct {
	pos        diag.Pos
	name       string // of its file
	label      string // what its author's comment calls it, or ""
	loaded     *anim.Part
	meshes     []*mesh.Mesh // its states, of which some may be nil
	files      []diag.Pos   // that those came from; a flat panel has none
	images     []string
	readings   []anim.Reading
	reads      string // those as text
	searchText string // all that a search looks in
	identity   string // what stays the same when lines are added above it

	hidden bool // by the designer
}

func (p *part) title() string { return cmp.Or(p.label, p.name) }

// partsOf lists an object's static meshes and then its parts, as Animation.ID counts them.
func partsOf(o *anim.Object, files map[*mesh.Mesh]content.File) []part {
	var parts []part
	for _, piece := range o.Static {
		parts = append(parts, describe(&anim.Part{Pos: piece.Pos, States: []*mesh.Mesh{piece.Mesh}, Position: piece.Offset}, files))
	}
	for _, p := range o.Parts {
		parts = append(parts, describe(p, files))
	}
	return parts
}

func describe(from *anim.Part, files map[*mesh.Mesh]content.File) part {
	p := part{pos: from.Pos, loaded: from, meshes: from.States, readings: (&anim.Object{Parts: []*anim.Part{from}}).Readings()}
	seen := map[string]bool{}
	isNew := func(name string) bool {
		was := seen[name]
		seen[name] = true
		return !was
	}
	for _, m := range p.meshes {
		if m == nil {
			continue
		}
		if f, ok := files[m]; ok && isNew(f.String()) {
			p.files, p.name = append(p.files, f.Pos()), cmp.Or(p.name, f.Name())
		}
		for _, material := range m.Materials {
			for _, t := range [...]*mesh.Texture{material.Day, material.Night} {
				if name := imageOf(t); name != "" && isNew(name) {
					p.images, p.name = append(p.images, name), cmp.Or(p.name, filepath.Base(name))
				}
			}
		}
	}
	if len(p.meshes) == 0 {
		p.name = lang.Text("Group")
	}
	names := make([]string, len(p.readings))
	for i, r := range p.readings {
		names[i] = r.String()
	}
	p.name, p.reads = cmp.Or(p.name, lang.Text("Plain shape")), strings.Join(names, ", ")
	p.searchText = strings.ToLower(fmt.Sprint(p.name, " ", filepath.Base(p.pos.String()), " ", p.reads))
	p.identity = fmt.Sprint(p.pos.File, p.name, p.reads, from.Position)
	return p
}

// cutFrom matches what the name of a flat panel's texture has after its file's: where a frame was cut
// from a strip, and where the picture lies on the background that masks it.
var cutFrom = regexp.MustCompile(`( at \d+,\d+)?( at \(-?\d+,-?\d+\) on .*)?$`)

// imageOf returns the name of a texture's file.
func imageOf(t *mesh.Texture) string {
	switch {
	case t == nil:
		return ""
	case !strings.Contains(t.Name(), " at "):
		return t.Name()
	}
	return t.Name()[:cutFrom.FindStringIndex(t.Name())[0]]
}

// matchParts returns, for each of a cab's old parts, which of its new ones it has become, or none.
// An edit may move a part's line, or change the part, but seldom does both.
func matchParts(old, now []part) []int {
	next, taken := slices.Repeat([]int{none}, len(old)), make([]bool, len(now))
	for _, key := range []func(*part) string{
		func(p *part) string { return p.identity + p.pos.String() + fmt.Sprint(p.files) },
		func(p *part) string { return p.identity + fmt.Sprint(p.files) },
		func(p *part) string { return p.pos.String() + p.name },
		func(p *part) string { return p.pos.File + p.label + p.name },
		func(p *part) string { return p.pos.String() },
		func(p *part) string { return p.pos.File + p.name },
		func(p *part) string { return p.pos.File },
	} {
		free := map[string][]int{}
		for i := range now {
			if k := key(&now[i]); !taken[i] {
				free[k] = append(free[k], i)
			}
		}
		for i := range old {
			if k := key(&old[i]); next[i] == none && len(free[k]) > 0 {
				next[i], free[k] = free[k][0], free[k][1:]
				taken[next[i]] = true
			}
		}
	}
	return next
}

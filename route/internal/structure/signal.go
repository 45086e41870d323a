package structure

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/anim"
	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/picture"
)

const (
	// glowHalf is the distance in metres at which a signal's glow is half as bright as from afar.
	glowHalf = 200
	// maxAspects is far above the half dozen that real signals have.
	maxAspects = 100
)

// DeclareSignal makes an index stand for a signal. head is an animated object, or else a static
// one, named without its extension, beside which lies a numbered image for each aspect. glow, if
// not empty, is another such, seen from a distance.
func (c *Catalogue) DeclareSignal(index int, head, glow string, at diag.Pos) {
	key := Key{Kind: Signal, Index: index}
	if c.folder == nil || head == "" || strings.EqualFold(path.Ext(head), ".animated") {
		c.Declare(key, head, at)
		return
	}
	e := &Entry{key: key, File: c.anyStatic(head, at), Declared: at, aspectLit: true}
	if glow != "" {
		e.glow = c.anyStatic(glow, at)
	}
	c.add(e)
}

func (c *Catalogue) anyStatic(stem string, at diag.Pos) content.File {
	for _, extension := range [...]string{".x", ".csv", ".b3d", ""} {
		if file, ok := c.folder.Probe(stem + extension); ok {
			return file
		}
	}
	file, _ := c.folder.Find(stem+".x", at)
	return file
}

// litSignal makes an object that shows, for the section's aspect, the head and glow with the
// images of that number, or else of the next above it.
func (c *Catalogue) litSignal(e *Entry) *anim.Object {
	head, glow := c.ld.Mesh(e.File, e.Declared), c.ld.Mesh(e.glow, e.Declared)
	lamps, glows := numberedImages(e.File), numberedImages(e.glow)
	if len(lamps) == 0 {
		c.ld.Errorf(e.Declared, diag.FileNotFound, "the signal %s has no images for its aspects; put %s0.bmp and so on beside it", e.File, stem(e.File))
		return nil
	}
	aspects := slices.AppendSeq(slices.Collect(maps.Keys(lamps)), maps.Keys(glows))
	slices.Sort(aspects)
	aspects = slices.Compact(aspects)
	aspects = aspects[:min(len(aspects), maxAspects)]
	part := &anim.Part{Pos: e.Declared}
	state := "0"
	for i, aspect := range aspects {
		var b mesh.Builder
		if lamp, ok := lamps[aspect]; ok && head != nil {
			texture := c.ld.Texture(lamp, picture.ColourKey{Set: true}, e.Declared)
			b.AddMesh(repainted(head, func(m *mesh.Material) { m.Day, m.Night = texture, nil }), mgl64.Ident4())
		}
		if image, ok := glows[aspect]; ok && glow != nil {
			texture := c.ld.GlowTexture(image, e.Declared)
			b.AddMesh(repainted(glow, func(m *mesh.Material) {
				m.Day, m.Night, m.Additive, m.Glow = texture, nil, true, mesh.Glow{Half: glowHalf, Power: 4}
			}), mgl64.Ident4())
		}
		part.States = append(part.States, b.Mesh())
		if i > 0 {
			state += fmt.Sprintf("+(section>%d)", aspects[i-1])
		}
	}
	return switchedBy(state, part)
}

func repainted(m *mesh.Mesh, paint func(*mesh.Material)) *mesh.Mesh {
	copied := *m
	copied.Materials = slices.Clone(m.Materials)
	for i := range copied.Materials {
		paint(&copied.Materials[i])
	}
	return &copied
}

func stem(f content.File) string { return strings.TrimSuffix(f.Name(), path.Ext(f.Name())) }

// numberedImages returns the images beside an object that have its name and a number.
func numberedImages(object content.File) map[int]content.File {
	images := map[int]content.File{}
	if !object.Exists() {
		return images
	}
	for _, f := range object.Dir().List() {
		number, ok := strings.CutPrefix(strings.ToLower(stem(f)), strings.ToLower(stem(object)))
		if !ok || !f.IsImage() {
			continue
		}
		if aspect, err := strconv.ParseUint(strings.TrimSpace(number), 10, 31); err == nil {
			images[int(aspect)] = f
		}
	}
	return images
}

// switchedBy returns the object of a signal, whose one part shows the state that a formula gives.
func switchedBy(state string, part *anim.Part) *anim.Object {
	formula, err := anim.ParseFormula(state)
	if err != nil {
		panic(err) // the formula is our own
	}
	part.State = formula
	return &anim.Object{Parts: []*anim.Part{part}}
}

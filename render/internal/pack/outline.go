package pack

import (
	"slices"

	"footplate/content/mesh"
	"footplate/content/picture"
	"footplate/render/internal/gpu"
	"footplate/render/internal/occlusion"
	"footplate/render/internal/textures"
)

const (
	// largeArea is the square metres from which a face of a block is worth testing by itself.
	largeArea = 1.0
	// largeShare is the same for a model, as a share of the square of its length.
	largeShare = 0.001
)

// outline is a face as occlusion sees it. It has no quads if it is small.
type outline struct {
	large, marked []occlusion.Quad
	isMarked      bool
}

// leastLarge returns the area from which a face of a mesh is large.
func leastLarge(m *mesh.Mesh, isBlock bool) float32 {
	if isBlock {
		return largeArea
	}
	return min(largeShare*float32(m.Bounds.Max.Sub(m.Bounds.Min).LenSqr()), largeArea)
}

// outlineOf returns the outline of the face in hand. It lasts until the next call.
func (p *packer) outlineOf(f mesh.Face, tiled *tiledMaterial) outline {
	o := &p.outline
	o.large, o.marked, o.isMarked = o.large[:0], o.marked[:0], false
	if !p.Software {
		return *o
	}
	vertices, twoSided := p.shape.Vertices, len(p.corners) > int(f.Count)
	for c := p.corners[:f.Count]; len(c) >= 3; c = c[3:] {
		o.large = occlusion.AppendTriangle(o.large, vertices[c[0]].Position, vertices[c[1]].Position, vertices[c[2]].Position, twoSided)
	}
	var area float32
	for i := range o.large {
		area += o.large[i].Area
	}
	if area < p.leastLarge*float32(max(len(o.large)/4, 1)) {
		o.large = o.large[:0]
	} else if p.occluders != nil && p.marks < maxCut && tiled.opacity != picture.Opaque {
		p.mark(f, tiled, twoSided)
	}
	return *o
}

// mark finds the parts of a model's face in which its texture is not absent.
func (p *packer) mark(f mesh.Face, tiled *tiledMaterial, twoSided bool) {
	present := tiled.present()
	if !slices.ContainsFunc(present[:], func(row uint32) bool { return ^row != 0 }) {
		return
	}
	areas, whole := p.areasOn(f.Material, present)
	if !whole {
		return
	}
	p.outline.isMarked, p.marks = true, p.marks+int(f.Count)/3
	for _, area := range areas {
		for c := p.corners[:f.Count]; len(c) >= 3; c = c[3:] {
			p.outline.marked = appendPolygon(p.outline.marked, clip(p.triangle(c), area), twoSided)
		}
	}
}

func appendPolygon(quads []occlusion.Quad, polygon []gpu.Vertex, twoSided bool) []occlusion.Quad {
	for i := 2; i < len(polygon); i++ {
		quads = occlusion.AppendTriangle(quads, polygon[0].Position, polygon[i-1].Position, polygon[i].Position, twoSided)
	}
	return quads
}

// present returns the cells that are not absent, by day or by night.
func (c *tiledMaterial) present() (cells textures.Cells) {
	for i, absent := range c.day.Absent {
		if c.night != nil {
			absent &= c.night.Absent[i]
		}
		cells[i] = ^absent
	}
	return cells
}

// faces gathers the outlines of a span or of a see-through face.
type faces struct {
	large, marked []occlusion.Quad
	small         extent
	hasSmall      bool
}

func (f *faces) add(face *piece) {
	o := &face.outline
	if len(o.large) == 0 {
		if !f.hasSmall {
			f.small, f.hasSmall = face.extent, true
		}
		f.small.join(face.extent)
		return
	}
	if o.isMarked && f.marked == nil {
		f.marked = append([]occlusion.Quad{}, f.large...)
	}
	if o.isMarked {
		f.marked = append(f.marked, o.marked...)
	} else if f.marked != nil {
		f.marked = append(f.marked, o.large...)
	}
	f.large = append(f.large, o.large...)
}

// finish returns what has been gathered, or nil if no face was large, and starts again.
func (f *faces) finish() *occlusion.Faces {
	gathered := *f
	*f = faces{}
	if len(gathered.large) == 0 {
		return nil
	}
	return &occlusion.Faces{Large: gathered.large, Marked: gathered.marked, Small: gathered.small.box(), HasSmall: gathered.hasSmall}
}

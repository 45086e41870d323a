package pack

import (
	"cmp"
	"slices"

	"footplate/content/picture"
	"footplate/render/internal/gpu"
	"footplate/render/internal/occlusion"
	"footplate/render/internal/textures"
)

const (
	// maxOccluders bounds the time spent on finding what a detailed cab hides.
	maxOccluders = 768
	// maxCut is how many triangles of a model are cut to their textures' solid areas.
	maxCut = 128
)

// occluders gathers the parts of a model's faces that hide what is behind them.
type occluders struct {
	quads           []occlusion.Quad
	cut             int
	backing, fringe batchList
	oneFace         bool // the model is one face that shows its texture once
}

// addOccluders adds all of an opaque face. Of any other, it adds the parts where the texture is solid.
func (p *packer) addOccluders(tiled *tiledMaterial, state DrawState, face piece) {
	s := p.occluders
	var solid, fringe []textures.Area
	if s.cut < maxCut && tiled.opacity != picture.Opaque {
		solid, _ = p.areasOn(face.material, tiled.day.Solid)
		if s.oneFace && solid != nil {
			fringe = tiled.fringe().Areas()
		}
	}
	for c := face.corners; len(c) >= 3; c = c[3:] {
		whole := p.triangle(c)
		if tiled.opacity == picture.Opaque {
			s.add(whole)
			continue
		}
		s.cut++
		if s.cut > maxCut {
			return
		}
		for _, area := range solid {
			polygon := clip(whole, area)
			s.add(polygon)
			p.addPolygon(&s.backing, state, face, polygon)
		}
		for _, area := range fringe {
			p.addPolygon(&s.fringe, state, face, clip(whole, area))
		}
	}
}

// fringe returns the cells that are neither solid nor absent, by day and by night.
func (c *tiledMaterial) fringe() textures.Cells {
	cells := c.present()
	for i, solid := range c.day.Solid {
		cells[i] &^= solid
	}
	return cells
}

func (p *packer) addPolygon(to *batchList, state DrawState, part piece, polygon []gpu.Vertex) {
	part.corners, part.outline = nil, outline{}
	for i, first := 2, uint32(len(p.shape.Vertices)); i < len(polygon); i++ {
		part.corners = append(part.corners, first, first+uint32(i-1), first+uint32(i))
	}
	if part.corners != nil {
		p.shape.Vertices = append(p.shape.Vertices, polygon...)
		to.append(state, part)
	}
}

func (s *occluders) add(polygon []gpu.Vertex) { s.quads = appendPolygon(s.quads, polygon, false) }

func (s *occluders) largest() []occlusion.Quad {
	slices.SortFunc(s.quads, func(a, b occlusion.Quad) int { return cmp.Compare(b.Area, a.Area) })
	return slices.Clone(s.quads[:min(len(s.quads), maxOccluders)])
}

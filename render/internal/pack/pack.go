// Package pack turns a mesh into what the device draws: one vertex buffer, and
// its faces sorted into the opaque, transparent and alpha layers.
package pack

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/content/mesh"
	"footplate/content/picture"
	"footplate/render/internal/frustum"
	"footplate/render/internal/gpu"
	"footplate/render/internal/occlusion"
	"footplate/render/internal/textures"
)

// DrawState is what faces must share to be one draw.
type DrawState struct {
	Day, Night  *textures.Array // Night is nil without a night texture
	Additive    bool
	Crossfade   bool
	Veil, Plain bool // as in gpu.Draw
	Glow        mesh.Glow
}

// Apply sets a draw's textures and blending.
func (l *DrawState) Apply(d *gpu.Draw) {
	d.Day, d.Night, d.Additive, d.Veil, d.Plain = l.Day.ID, 0, l.Additive, l.Veil, l.Plain
	if l.Night != nil {
		d.Night, d.Crossfade = l.Night.ID, l.Crossfade
	}
}

// Batch is the faces that share one DrawState.
type Batch struct {
	DrawState
	Spans []Span
}

// Stretch returns where the batch lies in Shape.Indices.
func (b *Batch) Stretch() (first, count uint32) {
	last := &b.Spans[len(b.Spans)-1]
	return b.Spans[0].First, last.First + last.Count - b.Spans[0].First
}

// Span is a stretch of a batch that can be culled by itself.
type Span struct {
	First, Count uint32 // of Shape.Indices
	Part         int32
	Box          frustum.Box
	Faces        *occlusion.Faces // nil unless some are large, and the device is software
}

// Shape is a mesh ready for the device.
type Shape struct {
	Vertices []gpu.Vertex
	Indices  []uint32
	Tiles    []*textures.Tile // acquired for the shape; its owner releases them

	Opaque, Transparent []Batch

	// Only the full look has these.
	Ribbons     []Batch // that stand for wires from afar
	Panes       []Batch // see-through faces that keep off the rain
	Lamps       []Lamp
	Instruments []Lamp // the lamps of a model, if it is part of a cab

	// Only a model has these.
	InOrder   []Batch          // every face, in file order
	Backing   []Batch          // the solid areas of faces whose textures have holes
	Fringe    []Batch          // if the model is one such face, the rest of it that is visible, in overlapping pieces
	Occluders []occlusion.Quad // faces that hide much of what is behind them
	Small     *Small           // nil unless its copies can be joined

	Alpha        []Face
	AlphaIndices []uint32
	States       []DrawState // by material
}

// Solids returns the opaque batches, or for gpu.Cutout the transparent ones.
func (s *Shape) Solids(coverage gpu.Coverage) []Batch {
	if coverage == gpu.Cutout {
		return s.Transparent
	}
	return s.Opaque
}

// Target is what shapes are packed for.
type Target struct {
	Store *textures.Store
	// Software says that the processor draws, so that it pays to test large faces for being hidden.
	Software bool
}

// Block packs baked scenery. The faces of part i end before face ends[i].
func (t Target) Block(mesh *mesh.Mesh, ends []int, style Style) *Shape {
	return newPacker(t, mesh, mesh.Materials, true, style, textures.AsNeeded).pack(ends)
}

// Model packs a mesh whose textures may shift, and which may be drawn in file
// order. day and night, if day is not nil, replace its textures.
func (t Target) Model(mesh *mesh.Mesh, day, night *mesh.Texture, style Style, size textures.Sizing) *Shape {
	materials := mesh.Materials
	if day != nil {
		materials = nil
		for _, m := range mesh.Materials {
			m.Day, m.Night = day, night
			materials = append(materials, m)
		}
	}
	p := newPacker(t, mesh, materials, false, style, size)
	p.inOrder, p.occluders = &batchList{}, &occluders{oneFace: len(mesh.Faces) == 1 && mesh.Triangles() <= maxCut/2 && usesOf(mesh)[mesh.Faces[0].Material].strays == [2]bool{}}
	shape := p.pack([]int{len(mesh.Faces)})
	shape.InOrder, shape.Backing, shape.Occluders = p.inOrder.finish(shape), p.occluders.backing.finish(shape), p.occluders.largest()
	shape.Fringe = p.occluders.fringe.finish(shape)
	shape.Small = smallOf(shape)
	return shape
}

// tiledMaterial is a material with its tiles.
type tiledMaterial struct {
	day, night *textures.Tile
	opacity    picture.Opacity
	solid      bool // its solid texels hide what is behind them
}

type packer struct {
	Target
	shape *Shape
	mesh  *mesh.Mesh
	tiled []tiledMaterial
	// For each vertex of the mesh, its newest copy in the shape and the material of that, plus one.
	copies, copiedFor []uint32
	corners           []uint32 // of the face in hand, as is outline
	outline           outline
	leastLarge        float32 // the area from which a face has one
	marks             int     // the triangles whose marks have been found

	opaque, transparent batchList
	inOrder             *batchList // nil for a block, as is occluders
	occluders           *occluders

	style          Style
	shapes         []faceShape // by face of the object in hand, as are kinds
	kinds          []faceKind
	edges          map[edgeKey]int
	ribbons, panes batchList
}

func newPacker(target Target, mesh *mesh.Mesh, materials []mesh.Material, fixed bool, style Style, size textures.Sizing) *packer {
	p := &packer{
		Target: target, leastLarge: leastLarge(mesh, fixed),
		shape: &Shape{Vertices: make([]gpu.Vertex, 0, len(mesh.Vertices))}, mesh: mesh, style: style,
		copies: make([]uint32, len(mesh.Vertices)), copiedFor: make([]uint32, len(mesh.Vertices)),
	}
	uses := usesOf(mesh)
	p.shape.Tiles = p.Store.AcquireAll(keysOf(materials, uses, fixed, style), size)
	tiles := p.shape.Tiles
	for i, m := range materials {
		day := tiles[0]
		tiles = tiles[1:]
		tiled := tiledMaterial{day: day, opacity: day.Opacity, solid: day.Opacity != picture.Alpha || day.HasCore}
		state := DrawState{Day: day.Array, Additive: m.Additive, Glow: m.Glow}
		state.Plain = p.Software && m.Day == nil && m.Night == nil && (!fixed || uses[i].area > plainArea)
		if m.Night != nil {
			tiled.night, tiles = tiles[0], tiles[1:]
			state.Night, state.Crossfade = tiled.night.Array, m.Crossfade
			if m.Crossfade {
				tiled.opacity = picture.Alpha
			} else if day.Opacity != picture.Opaque {
				tiled.opacity = max(tiled.opacity, tiled.night.Opacity)
			}
		}
		if m.Additive || m.Glow.Power != 0 {
			tiled.opacity, tiled.solid = picture.Alpha, false
		}
		state.Veil = style != Classic && !uses[i].level && (!tiled.solid && day.Summary.Mean[3] < faint || uses[i].faint)
		p.tiled, p.shape.States = append(p.tiled, tiled), append(p.shape.States, state)
	}
	return p
}

// keysOf names each material's day tile and then, if it has one, its night tile.
func keysOf(materials []mesh.Material, uses []use, fixed bool, style Style) (keys []textures.Key) {
	for i, m := range materials {
		key := textures.Key{Texture: m.Day, WrapU: wrap(m.ClampU, fixed && !uses[i].strays[0]), WrapV: wrap(m.ClampV, fixed && !uses[i].strays[1])}
		key.Tested = !uses[i].tinted && !m.Additive && m.Glow.Power == 0 && !m.Crossfade
		key.Summarised = style != Classic
		keys = append(keys, key)
		if m.Night != nil {
			key.Texture = m.Night
			keys = append(keys, key)
		}
	}
	return keys
}

func wrap(clamp, inside bool) textures.Wrap {
	switch {
	case !clamp:
		return textures.Repeat
	case inside:
		return textures.Inside
	}
	return textures.Clamp
}

// use is what some face of a material does.
type use struct {
	strays [2]bool // by axis: a texture coordinate leaves 0 to 1
	tinted bool    // its colour is see-through
	faint  bool    // it is more than half so
	level  bool    // it faces up

	area float32 // of the first triangles of them all
}

const (
	// faint is the opacity below which a face is a veil.
	faint = 0.5
	// plainArea is the square metres from which a block's faces without a texture are worth a draw of their own.
	plainArea = 500
)

func usesOf(mesh *mesh.Mesh) []use {
	uses := make([]use, len(mesh.Materials))
	for _, f := range mesh.Faces {
		u := &uses[f.Material]
		if f.Count >= 3 {
			corner := func(i uint32) mgl32.Vec3 { return mesh.Vertices[mesh.Indices[f.First+i]].Position }
			u.area += corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0))).Len() / 2
		}
		for _, index := range mesh.Indices[f.First:][:f.Count] {
			v := &mesh.Vertices[index]
			u.tinted = u.tinted || v.Colour[3] < 255
			u.faint, u.level = u.faint || float32(v.Colour[3]) < 255*faint, u.level || v.Normal[1] > 0.9
			for axis, c := range v.UV {
				u.strays[axis] = u.strays[axis] || c < 0 || c > 1
			}
		}
	}
	return uses
}

func (p *packer) pack(ends []int) *Shape {
	first := 0
	for part, end := range ends {
		firstAlpha := len(p.shape.Alpha)
		if p.style != Classic {
			p.survey(p.mesh.Faces[first:end], int32(part))
		}
		for i, f := range p.mesh.Faces[first:end] {
			var kind faceKind
			if p.style != Classic {
				kind = p.kinds[i]
			}
			if f.Count >= 3 {
				p.addFace(f, kind, int32(part))
			}
		}
		shareRectangles(p.shape.Alpha[firstAlpha:])
		first = end
	}
	p.shape.Opaque, p.shape.Transparent = p.opaque.finish(p.shape), p.transparent.finish(p.shape)
	p.shape.Ribbons, p.shape.Panes = p.ribbons.finish(p.shape), p.panes.finish(p.shape)
	return p.shape
}

// addFace deals a face into its layer. A see-through face with solid parts goes
// into the transparent layer too, where those parts write depth: no sort can
// order crossed trees, or a car body around its own windows.
func (p *packer) addFace(f mesh.Face, kind faceKind, part int32) {
	box, tinted := p.copyCorners(f, kind)
	tiled, state := &p.tiled[f.Material], p.shape.States[f.Material]
	piece := piece{p.corners, box, part, f.Material, p.outlineOf(f, tiled)}
	if p.inOrder != nil {
		p.inOrder.append(state, piece)
		if !tinted && tiled.solid && !state.Crossfade {
			p.addOccluders(tiled, state, piece)
		}
	}
	if tinted || tiled.opacity == picture.Alpha {
		p.addAlpha(f, &piece)
	}
	if kind.pane {
		p.panes.add(DrawState{}, piece)
	}
	state.Veil = false // other faces of its material may be faint
	switch {
	case tinted || !tiled.solid || kind.kind&gpu.PaintedShadow != 0:
	case tiled.opacity == picture.Opaque && kind.kind&gpu.Thin == 0:
		p.opaque.add(state, piece)
	default:
		p.transparent.add(state, piece)
	}
}

// copyCorners fills p.corners with the face's triangles, both ways round if it
// is two-sided. tinted says that its own colour is see-through.
func (p *packer) copyCorners(f mesh.Face, kind faceKind) (box extent, tinted bool) {
	p.corners, box = p.corners[:0], noExtent()
	for _, index := range p.mesh.Indices[f.First:][:f.Count] {
		v := &p.mesh.Vertices[index]
		if p.copiedFor[index] != f.Material+1 || p.style != Classic && !p.isOfKind(p.copies[index], kind) {
			p.copies[index], p.copiedFor[index] = uint32(len(p.shape.Vertices)), f.Material+1
			packed := vertex(v, &p.tiled[f.Material], p.shape.States[f.Material].Additive)
			packed.Kind, packed.Measure = kind.kind, kind.measure
			p.shape.Vertices = append(p.shape.Vertices, packed)
		}
		p.corners = append(p.corners, p.copies[index])
		box.add(v.Position)
		tinted = tinted || v.Colour[3] < 255
	}
	for i := uint32(0); (f.TwoSided || kind.twoSided) && i+2 < f.Count; i += 3 {
		p.corners = append(p.corners, p.corners[i], p.corners[i+2], p.corners[i+1])
	}
	if f.TwoSided && p.style != Classic && kind.kind&(gpu.Leafy|gpu.Thin) == 0 {
		p.turnNormalsOutward()
	}
	return box, tinted
}

// turnNormalsOutward gives each side of the face in hand normals on that side, so that the sun
// lights the side that it falls on.
func (p *packer) turnNormalsOutward() {
	const inward = -0.3 * 127
	for i := 0; i+2 < len(p.corners); i += 3 {
		triangle := p.corners[i : i+3]
		a, b, c := p.shape.Vertices[triangle[0]].Position, p.shape.Vertices[triangle[1]].Position, p.shape.Vertices[triangle[2]].Position
		side := b.Sub(a).Cross(c.Sub(a))
		for j, index := range triangle {
			v := p.shape.Vertices[index]
			if side.Dot(mgl32.Vec3{float32(v.Normal[0]), float32(v.Normal[1]), float32(v.Normal[2])}) < inward*side.Len() {
				v.Normal = [3]int8{-v.Normal[0], -v.Normal[1], -v.Normal[2]}
				triangle[j], p.shape.Vertices = uint32(len(p.shape.Vertices)), append(p.shape.Vertices, v)
			}
		}
	}
}

func (p *packer) isOfKind(vertex uint32, kind faceKind) bool {
	v := &p.shape.Vertices[vertex]
	return kind.kind == v.Kind && kind.measure == v.Measure
}

func packNormal(normal mgl32.Vec3) (packed [3]int8) {
	for axis, n := range normal {
		packed[axis] = int8(math.Round(127 * float64(mgl32.Clamp(n, -1, 1))))
	}
	return packed
}

func vertex(v *mesh.Vertex, tiled *tiledMaterial, additive bool) gpu.Vertex {
	out := gpu.Vertex{Position: v.Position, UV: v.UV, Colour: v.Colour, Emissive: v.Emissive, Day: tiled.day.Patch}
	out.Normal = packNormal(v.Normal)
	if !v.KeepsBrightness && !additive {
		out.Dims = 255
	}
	if tiled.opacity == picture.Alpha {
		out.Core = 1
	}
	if tiled.night != nil {
		out.Night = tiled.night.Patch
	}
	return out
}

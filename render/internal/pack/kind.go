package pack

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/content/colour"
	"footplate/content/mesh"
	"footplate/content/picture"
	"footplate/render/internal/gpu"
	"footplate/render/internal/textures"
)

// The full look decides what a face is from its size, slope, colour and texture.

// Style says what a mesh is packed for.
type Style uint8

const (
	Classic Style = iota
	Fixed         // the full look, for scenery that stands still
	Moving        // the full look, for what is not in the map of roofs
)

const (
	// A face that is this long, has this area and is no ground is a backdrop or a cloud.
	backdropLength, backdropArea = 120.0, 2500.0
	highestRoof                  = 60.0 // metres above the lowest point of its block or model
	// A plant's picture is at least this tall, in metres, and has at most this share of solid texels.
	leastPlant, mostLeaves = 0.5, 0.92
	// mostOfRain is the largest share of a tall sheet that streaks of rain cover.
	mostOfRain = 0.08
	// A face that shines all by itself is at most this large, in square metres, and at least this bright.
	mostLampArea, leastLamp = 6.0, 0.55
	// A rail's head is between these widths, in metres.
	leastRail, mostRail = 0.035, 0.095
	// Only the top of a vehicle is out in the weather. It is above this height, and this deep, in metres.
	vehicleHeight, vehicleRoof = 2.0, 0.7
	polished                   = 127 // the shine of a rail
)

// faceShape is a face's geometry, and the mean of its vertices.
type faceShape struct {
	extent         extent
	centre, normal mgl32.Vec3
	area, length   float32 // the length is that of its longest edge
	along          mgl32.Vec3
	uv             mgl32.Vec2 // the middle of its range, which is the same for both halves of a rectangle
	colour         mgl32.Vec4
	emissive       mgl32.Vec3
}

// faceKind is what goes into a face's vertices.
type faceKind struct {
	kind     gpu.Kind
	measure  int8
	twoSided bool // it is a flat wire, which shows from behind as its ribbon does
	pane     bool // it is a roof of glass
}

func shapeOf(m *mesh.Mesh, f mesh.Face) faceShape {
	s, uvs := faceShape{extent: noExtent()}, noExtent()
	indices := m.Indices[f.First:][:f.Count]
	for i, index := range indices {
		v := &m.Vertices[index]
		s.extent.add(v.Position)
		s.centre = s.centre.Add(v.Position)
		uvs.add(v.UV.Vec3(0))
		edge := m.Vertices[indices[i-i%3+(i+1)%3]].Position.Sub(v.Position)
		if length := edge.Len(); length > s.length {
			s.length, s.along = length, edge.Mul(1/length)
		}
		if i%3 == 0 {
			cross := edge.Cross(m.Vertices[indices[i+2]].Position.Sub(v.Position))
			s.normal, s.area = s.normal.Add(cross), s.area+cross.Len()/2
		}
	}
	share := 1 / float32(len(indices))
	s.centre, s.uv, s.normal = s.centre.Mul(share), uvs.box().Centre.Vec2(), s.normal.Mul(1/max(s.normal.Len(), 1e-12))
	v := &m.Vertices[indices[0]]
	s.colour = mgl32.Vec4{float32(v.Colour[0]), float32(v.Colour[1]), float32(v.Colour[2]), float32(v.Colour[3])}.Mul(1.0 / 255)
	s.emissive = mgl32.Vec3{float32(v.Emissive[0]), float32(v.Emissive[1]), float32(v.Emissive[2])}.Mul(1.0 / 255)
	return s
}

// width returns the metres across a face that is a strip, or half of one.
func (s *faceShape) width(f mesh.Face) float32 {
	if f.Count == 3 {
		return 2 * s.area / max(s.length, 1e-6)
	}
	return s.area / max(s.length, 1e-6)
}

// survey decides what each face of one object is like, and finds its wires and lamps.
func (p *packer) survey(faces []mesh.Face, part int32) {
	p.shapes, p.kinds = p.shapes[:0], p.kinds[:0]
	for _, f := range faces {
		var s faceShape
		if f.Count >= 3 {
			s = shapeOf(p.mesh, f)
		}
		p.shapes, p.kinds = append(p.shapes, s), append(p.kinds, p.kindOf(f, &s))
	}
	if p.style == Fixed {
		p.findWires(faces, part)
	}
	p.shape.Lamps = p.findLamps(p.shape.Lamps, faces, lampGap, p.lampOf)
	if p.style == Moving {
		p.shape.Instruments = p.findLamps(p.shape.Instruments, faces, instrumentGap, p.instrumentOf)
	}
}

func (p *packer) kindOf(f mesh.Face, s *faceShape) (k faceKind) {
	tiled := &p.tiled[f.Material]
	texture, size := tiled.day.Summary, s.extent.high.Sub(s.extent.low)
	level, upright := mgl32.Abs(s.normal[1]) > 0.9, mgl32.Abs(s.normal[1]) < 0.75
	holed := tiled.opacity != picture.Opaque
	if tiled.night == tiled.day || tiled.night == nil && (s.area > mostLampArea || colour.Brightest(s.emissive) < leastLamp) {
		k.kind |= gpu.Unshaded
	}
	if p.mesh.Materials[f.Material].CastsNoShadow {
		k.kind |= gpu.CastsNone
	}
	if p.style == Moving && !p.isOnTop(s) {
		k.kind |= gpu.Sheltered
	}
	switch {
	case p.isBackdrop(s, holed):
		k.kind |= gpu.CastsNone | gpu.TakesNone | gpu.Sheltered
	case p.style == Fixed && level && isShadow(tiled, s):
		k.kind |= gpu.CastsNone | gpu.PaintedShadow | gpu.Sheltered
	case holed && texture.Mean[3] < mostOfRain && s.area > mostLampArea:
		k.kind |= gpu.CastsNone | gpu.Sheltered
	case p.style == Fixed && holed && upright && size[1] > leastPlant && texture.Mean[3] < mostLeaves && isGreenery(texture, s):
		if tiled.night == nil {
			k.kind |= gpu.Unshaded
		}
		depth := 0.6 * min(size[1], mgl32.Vec2{size[0], size[2]}.Len())
		return faceKind{kind: k.kind | gpu.Leafy, measure: int8(mgl32.Clamp(10*depth, 1, 100))}
	case level && s.length > 1 && s.width(f) > leastRail && s.width(f) < mostRail && p.style == Fixed:
		k.measure = polished
	default:
		// Ballast and grass are rough, and paving is smooth.
		k.measure = int8(math.Round(float64(100 * mgl32.Clamp(1.25-7*texture.Rough, 0.25, 1))))
		material := &p.mesh.Materials[f.Material]
		glass := s.colour[3] < 1 || tiled.opacity == picture.Alpha && !tiled.solid
		k.pane = glass && !upright && p.style == Fixed && !material.Additive && material.Glow.Power == 0 && s.area < backdropArea
	}
	return k
}

// isBackdrop reports whether a huge face is a picture of the distance or the sky, and not ground, a tower or a hall's roof.
func (p *packer) isBackdrop(s *faceShape, holed bool) bool {
	if s.length < backdropLength || s.area < backdropArea || s.normal[1] > 0.3 {
		return false
	}
	if s.normal[1] > -0.3 {
		return holed || s.extent.high[1]-s.extent.low[1] < s.length/2
	}
	return holed || float64(s.centre[1])-min(p.mesh.Bounds.Min[1], 0) > highestRoof
}

func (p *packer) isOnTop(s *faceShape) bool {
	bounds := p.mesh.Bounds
	return bounds.Max[1] > vehicleHeight && float64(s.centre[1]) > bounds.Max[1]-vehicleRoof
}

// isShadow reports whether a level face only darkens what is under it.
func isShadow(tiled *tiledMaterial, s *faceShape) bool {
	const darkest, leastArea = 0.16, 0.5
	texture := tiled.day.Summary
	seeThrough := s.colour[3] < 1 || tiled.opacity == picture.Alpha
	return seeThrough && s.area > leastArea && colour.Brightest(colour.Times(texture.Mean.Vec3(), s.colour.Vec3().Add(s.emissive))) < darkest
}

// isGreenery reports whether a face has the colour of leaves or twigs, in any season: less blue than green.
func isGreenery(texture *textures.Summary, s *faceShape) bool {
	middle := texture.At(s.uv)
	c := colour.Times(colour.Mix(texture.Mean.Vec3(), middle.Vec3(), middle[3]), s.colour.Vec3())
	return c[2] < 0.92*c[1] && c[0] < 1.35*c[1] && c[1] < 0.8
}

// Package mesh holds the triangles and materials that every object format is
// turned into.
package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Vertex is a corner of a face. Colour and emission live here, not in the
// material, so that faces of different colours can share a draw.
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV               mgl32.Vec2 // v runs down the image
	Colour           [4]uint8   // red, green, blue, alpha
	Emissive         [3]uint8
	KeepsBrightness  bool // not dimmed at night: true of emissive faces and of X files
}

// Glow fades a face near the camera: alpha is multiplied by dⁿ/(dⁿ + Halfⁿ), d
// being the distance to the face's first vertex. The zero value is no glow.
type Glow struct {
	Half  float32 // metres
	Power uint8   // n: 2 or 4
}

// Material is what faces must share to be drawn together. The zero value is
// plain, untextured paint.
type Material struct {
	Day, Night     *Texture // either may be nil
	ClampU, ClampV bool     // the texture does not repeat on that axis
	Additive       bool
	Crossfade      bool // the day texture fades out as the night one fades in, instead of staying under it
	CastsNoShadow  bool
	Glow           Glow
}

// Face is one polygon of the file, as a run of triangles. Its front is the side
// from which they run clockwise.
type Face struct {
	First, Count uint32 // its stretch of Mesh.Indices
	Material     uint32 // an index into Mesh.Materials
	TwoSided     bool
}

// Mesh is a static shape. It is shared once loaded, and must not be changed.
type Mesh struct {
	Vertices  []Vertex
	Indices   []uint32 // three for each triangle
	Faces     []Face   // in file order
	Materials []Material
	Bounds    Box

	edges edges
}

// Triangles counts the triangles; a two-sided face counts once.
func (m *Mesh) Triangles() int { return len(m.Indices) / 3 }

// BoundsUnder returns the tight bounds of the vertices once they are transformed.
func (m *Mesh) BoundsUnder(t mgl64.Mat4) Box {
	box := EmptyBox()
	for i := range m.Vertices {
		p := &m.Vertices[i].Position
		box.Add(apply(&t, float64(p[0]), float64(p[1]), float64(p[2])))
	}
	return box
}

func apply(t *mgl64.Mat4, x, y, z float64) mgl64.Vec3 {
	return mgl64.Vec3{
		t[0]*x + t[4]*y + t[8]*z + t[12],
		t[1]*x + t[5]*y + t[9]*z + t[13],
		t[2]*x + t[6]*y + t[10]*z + t[14],
	}
}

// Box is a box along the axes.
type Box struct{ Min, Max mgl64.Vec3 }

// EmptyBox returns a box that holds nothing, ready to be added to.
func EmptyBox() Box {
	far := math.Inf(1)
	return Box{mgl64.Vec3{far, far, far}, mgl64.Vec3{-far, -far, -far}}
}

// Empty reports whether the box holds no point.
func (b Box) Empty() bool { return b.Min[0] > b.Max[0] }

// Centre returns the middle of the box.
func (b Box) Centre() mgl64.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Add grows the box to hold p.
func (b *Box) Add(p mgl64.Vec3) {
	for i, v := range p {
		if v < b.Min[i] {
			b.Min[i] = v
		}
		if v > b.Max[i] {
			b.Max[i] = v
		}
	}
}

// Join grows the box to hold another.
func (b *Box) Join(other Box) {
	if !other.Empty() {
		b.Add(other.Min)
		b.Add(other.Max)
	}
}

// Under returns a box that holds this one once it is transformed.
func (b Box) Under(t mgl64.Mat4) Box {
	if b.Empty() {
		return b
	}
	c, half := b.Centre(), b.Max.Sub(b.Min).Mul(0.5)
	centre := apply(&t, c[0], c[1], c[2])
	var reach mgl64.Vec3
	for i := range reach {
		reach[i] = math.Abs(t[i])*half[0] + math.Abs(t[4+i])*half[1] + math.Abs(t[8+i])*half[2]
	}
	return Box{centre.Sub(reach), centre.Add(reach)}
}

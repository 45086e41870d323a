package panel

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/anim"
	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/train/cab"
)

// maxFaces bounds the lamps, needles, raindrops and frames of one panel.
const maxFaces = 50_000

// A canvas collects the parts of a flat panel.
type canvas struct {
	ld    *content.Loader
	file  content.File
	bve5  bool // it is a BVE 5 vehicle's
	panel cab.Cab
	parts []layered

	screen      *anim.Part // carries what is being added, in an XML panel
	backdrop    *bitmap    // the background of a panel.cfg
	eyeDistance float64    // pixels, by a BVE 5 panel's Perspective; 0 if it has none
	baseLayer   float64
	faces       int
	full        bool

	images map[*mesh.Texture]*bitmap
	drawn  map[string]*bitmap
}

type layered struct {
	part  *anim.Part
	layer float64
}

func newCanvas(ld *content.Loader, f content.File) *canvas {
	return &canvas{ld: ld, file: f, images: map[*mesh.Texture]*bitmap{}, drawn: map[string]*bitmap{}}
}

// reserve reports whether n more faces fit, and counts them.
func (c *canvas) reserve(sec section, n int) bool {
	c.faces += n
	if c.faces > maxFaces && !c.full {
		c.full = true
		c.ld.Errorf(sec.pos, diag.LimitExceeded, "the panel has more than %d images and frames; the rest are left out", maxFaces)
	}
	return !c.full
}

// add makes a part at a point of the panel.
func (c *canvas) add(sec section, layer float64, at mgl64.Vec2, states ...*mesh.Mesh) *anim.Part {
	c.reserve(sec, 1)
	p := &anim.Part{Pos: sec.pos, Parent: c.screen, States: states, Position: inPlane(at)}
	c.parts = append(c.parts, layered{p, c.baseLayer + layer})
	return p
}

// finish puts the parts in drawing order: by layer, and within one as written.
func (c *canvas) finish() *cab.Cab {
	slices.SortStableFunc(c.parts, func(a, b layered) int { return cmp.Compare(a.layer, b.layer) })
	c.panel.Object = &anim.Object{}
	for _, l := range c.parts {
		c.panel.Object.Parts = append(c.panel.Object.Parts, l.part)
		if f := c.panel.Frame; f != nil && outside(f, l.part) {
			c.ld.Warnf(l.part.Pos, offPanel, "this is never seen, since the panel reaches only from %g, %g to %g, %g; move it", f.Left, f.Top, f.Right, f.Bottom)
		}
	}
	return &c.panel
}

// outside reports whether a part is out of bounds in every state, however it turns.
func outside(f *cab.Frame, p *anim.Part) bool {
	x, y := p.Position[0], -p.Position[1]
	gap := math.Hypot(x-mgl64.Clamp(x, f.Left, f.Right), y-mgl64.Clamp(y, f.Top, f.Bottom))
	return gap > 0 && !slices.ContainsFunc(p.States, func(m *mesh.Mesh) bool {
		if m == nil {
			return false
		}
		box := m.BoundsUnder(cmp.Or(p.Basis, mgl64.Ident3()).Mat4())
		return gap <= math.Hypot(max(-box.Min[0], box.Max[0]), max(-box.Min[1], box.Max[1]))
	})
}

// formula compiles what a key has been translated to. Its operands are formulas
// or numbers, which %v writes in full.
func (c *canvas) formula(sec section, key, format string, operands ...any) *anim.Formula {
	return anim.CompileFormula(c.ld, sec.at(key), key, fmt.Sprintf(format, operands...))
}

func inPlane(p mgl64.Vec2) mgl64.Vec3 { return mgl64.Vec3{p[0], -p[1], 0} }

func polygon(material mesh.Material, tint colour, corners, uvs []mgl64.Vec2) *mesh.Mesh {
	var vertices []mesh.Vertex
	for i, p := range corners {
		vertices = append(vertices, mesh.Vertex{
			Position: mgl32.Vec3{float32(p[0]), float32(-p[1]), 0},
			Normal:   mgl32.Vec3{0, 0, -1},
			UV:       mgl32.Vec2{float32(uvs[i][0]), float32(uvs[i][1])},
			Colour:   [4]uint8{tint[0], tint[1], tint[2], 255},
		})
	}
	var mesh mesh.Builder
	mesh.AddPolygon(material, true, vertices...)
	return mesh.Mesh()
}

// A dayNight is an image by day and, perhaps, by night. The zero value is plain paint.
type dayNight struct{ day, night *bitmap }

func (s dayNight) material() mesh.Material {
	m := mesh.Material{ClampU: true, ClampV: true}
	if s.day != nil {
		m.Day = s.day.texture
	}
	if s.night != nil {
		m.Night = s.night.texture
	}
	return m
}

// rectangle returns the image stretched to a size, with its top left corner that
// far from the part's origin.
func (s dayNight) rectangle(corner, size mgl64.Vec2, tint colour) *mesh.Mesh {
	uvs := []mgl64.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	corners := make([]mgl64.Vec2, len(uvs))
	for i, uv := range uvs {
		corners[i] = corner.Add(mgl64.Vec2{uv[0] * size[0], uv[1] * size[1]})
	}
	return polygon(s.material(), tint, corners, uvs)
}

// whole returns the image at its own size, or nil if it has no image.
func (s dayNight) whole() *mesh.Mesh {
	if s.day == nil {
		return nil
	}
	return s.rectangle(mgl64.Vec2{}, s.day.size(), white)
}

// A dial maps values to angles, in radians clockwise from twelve o'clock.
type dial struct{ minimum, maximum, first, last float64 }

// usable reports a dial whose ends have the same value.
func (d dial) usable(sec section) bool {
	if math.Abs(d.maximum-d.minimum) >= 1/largest {
		return true
	}
	sec.r.Errorf(sec.at("Maximum"), diag.BadValue, "this %s is left out, since its minimum and maximum are the same; change one", sec.name)
	return false
}

func (d dial) slope() float64 { return (d.last - d.first) / (d.maximum - d.minimum) }

// angle returns the formula for the angle of a formula's value.
func (d dial) angle(value string) string {
	return fmt.Sprintf("(%s) * %v + %v", value, d.slope(), d.first-d.minimum*d.slope())
}

func turn(p *anim.Part, angle *anim.Formula, damping *anim.Damping, on dial) {
	if angle != nil {
		p.Motions = []anim.Motion{{Kind: anim.Rotate, Direction: mgl64.Vec3{0, 0, -1}, Formula: angle, Damping: damping, Travel: math.Abs(on.last - on.first)}}
	}
}

// A sector is a square of plain colour, of which only the slice between a moving
// angle and the dial's last one shows.
type sector struct {
	centre mgl64.Vec2
	radius float64 // half a side
	tint   colour
	layer  float64
	dial   dial
}

// sector adds one triangle for each side of the square that the dial sweeps. Each
// has a corner at the centre and its far edge along that side, and is stretched
// until the edge ends at the angle. So the slice is exact, yet no vertex changes.
func (c *canvas) sector(sec section, key string, s sector, angle string) {
	const quarter = math.Pi / 2
	way := math.Copysign(1, s.dial.last-s.dial.first)
	// With way folded in, all angles below increase.
	first, last := way*s.dial.first, way*s.dial.last
	first = max(first, last-2*math.Pi)
	unit := []mgl64.Vec2{{0, 0}, {0, -1}, {1, -1}}
	triangle, tilt := polygon(mesh.Material{}, s.tint, unit, unit), c.tilt(sec)
	for side := math.Round(first / quarter); (side-0.5)*quarter < last; side++ {
		middle := side * quarter
		from, to := max(first-middle, -quarter/2), min(last-middle, quarter/2)
		length := c.formula(sec, key, "%v - Tan[Min[Max[(%s) * %v - %v, %v], %v]]", math.Tan(to), angle, way, middle, from, to)
		if length == nil {
			return
		}
		sin, cos := math.Sincos(middle)
		out, along := mgl64.Vec3{way * sin, cos, 0}.Mul(s.radius), mgl64.Vec3{way * cos, -sin, 0}.Mul(s.radius)
		p := c.add(sec, s.layer, s.centre, triangle)
		p.Basis = tilt.Mul3(mgl64.Mat3FromCols(along.Mul(-1), out.Add(along.Mul(math.Tan(to))), mgl64.Vec3{0, 0, 1}))
		p.Motions = []anim.Motion{{Kind: anim.Scale, Direction: mgl64.Vec3{1, 0, 0}, Formula: length}}
	}
}

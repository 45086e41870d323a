package occlusion

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/render/internal/frustum"
)

const (
	// leastCover is the pixels below which a solid face costs more to enter than it saves.
	leastCover = 600
	// quadPixels is about what testing one quad costs, in hidden pixels drawn.
	quadPixels = 150
)

// View is a buffer as one block or model lies in it. The zero value has no buffer, and hides nothing.
type View struct {
	buffer    *Buffer
	x, y, z   mgl64.Vec4 // give x·depth and y·depth in pixels, and the depth
	near, far float64
	mirrored  bool
	behind    bool // all that it shows is behind all that the buffer holds

	// Shifted says that the textures have moved, so their marks are not where they were.
	Shifted bool
}

// View returns the view of something that a matrix leads to clip space, and that is drawn between two depths.
func (b *Buffer) View(toClip mgl64.Mat4, near, far float64, mirrored bool) View {
	depth := toClip.Row(3)
	return View{
		buffer: b, near: near, far: far, mirrored: mirrored, z: depth,
		x: depth.Add(toClip.Row(0)).Mul(float64(b.size.X) / 2), y: depth.Sub(toClip.Row(1)).Mul(float64(b.size.Y) / 2),
	}
}

// Background returns the view of something that may show wherever the buffer is open.
func (b *Buffer) Background() View { return View{buffer: b, behind: true} }

func (v *View) point(p *mgl32.Vec3) mgl64.Vec3 {
	x, y, z := float64(p[0]), float64(p[1]), float64(p[2])
	return mgl64.Vec3{
		v.x[0]*x + v.x[1]*y + v.x[2]*z + v.x[3], v.y[0]*x + v.y[1]*y + v.y[2]*z + v.y[3], v.z[0]*x + v.z[1]*y + v.z[2]*z + v.z[3],
	}
}

// project reports false if none of a quad is drawn.
func (v *View) project(q *Quad, p *polygon) bool {
	corners := [4]mgl64.Vec3{v.point(&q.Corners[0]), v.point(&q.Corners[1]), v.point(&q.Corners[2])}
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	volume := normal.Dot(corners[0]) // above 0 if the corners run clockwise in the picture
	if volume == 0 || volume > 0 == v.mirrored && !q.TwoSided {
		return false
	}
	p.plane = normal.Mul(1 / volume)
	count := 3
	if q.Corners[3] != q.Corners[2] {
		corners[3], count = v.point(&q.Corners[3]), 4
	}
	if volume < 0 {
		corners[0], corners[2] = corners[2], corners[0]
	}
	return p.set(corners[:count], v.near, v.far)
}

// Cover enters solid faces, however small.
func (v *View) Cover(quads []Quad) {
	var p polygon
	for i := range quads {
		if v.project(&quads[i], &p) && !p.area(v.buffer.open).Empty() {
			v.buffer.cover(&p)
		}
	}
}

// CoverLarge enters those of some solid faces that are large in the picture, unless their box is hidden.
func (v *View) CoverLarge(box *frustum.Box, quads []Quad) {
	area, nearness := v.boxArea(box)
	if pixelCount(area) < leastCover || !worthQuads(area, quads) && pixelCount(v.buffer.visibleIn(area, nearness)) < leastCover {
		return
	}
	var p polygon
	for i := range quads {
		if v.project(&quads[i], &p) && pixelCount(p.area(v.buffer.open)) >= leastCover {
			v.buffer.cover(&p)
		}
	}
}

// worthQuads reports whether a box is so large in the picture that its quads are better taken one by one.
func worthQuads(area image.Rectangle, quads []Quad) bool {
	return pixelCount(area) >= quadPixels*len(quads)
}

func pixelCount(r image.Rectangle) int { return r.Dx() * r.Dy() }

// boxArea returns the part of the picture that a box may touch, and how near it may be.
func (v *View) boxArea(box *frustum.Box) (area image.Rectangle, nearness float32) {
	whole := v.buffer.open
	if v.behind {
		return whole, 0
	}
	var axes [3]mgl64.Vec3
	centre := v.point(&box.Centre)
	depth := centre[2]
	for i, half := range box.Half {
		axes[i] = mgl64.Vec3{v.x[i] * float64(half), v.y[i] * float64(half), v.z[i] * float64(half)}
		depth -= math.Abs(axes[i][2])
	}
	if !(depth > v.near) {
		return whole, float32(lead / v.near)
	}
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for i := range 8 {
		a, b, c := float64(i&1*2-1), float64(i&2-1), float64(i&4/2-1)
		scale := 1 / (centre[2] + a*axes[0][2] + b*axes[1][2] + c*axes[2][2])
		x := scale * (centre[0] + a*axes[0][0] + b*axes[1][0] + c*axes[2][0])
		y := scale * (centre[1] + a*axes[0][1] + b*axes[1][1] + c*axes[2][1])
		left, top, right, bottom = lesser(left, x), lesser(top, y), greater(right, x), greater(bottom, y)
	}
	return areaBetween(mgl64.Vec2{left, top}, mgl64.Vec2{right, bottom}, v.buffer.open), float32(lead / depth)
}

// Sighting is where some faces can show.
type Sighting struct {
	area  image.Rectangle
	view  *View
	box   *frustum.Box // of those faces that were tested as a box, if any
	faces *Faces       // nil if all were
}

// Sees tests some faces in a box. faces may be nil. The sighting holds on to the view, the box and the faces.
func (v *View) Sees(box *frustum.Box, faces *Faces) (s Sighting, seen bool) {
	if v.buffer == nil {
		return Sighting{}, true
	}
	area, nearness := v.boxArea(box)
	if faces == nil || v.behind || !worthQuads(area, v.shownOf(faces)) {
		s = Sighting{area: v.buffer.visibleIn(area, nearness), view: v, box: box}
		return s, !s.area.Empty()
	}
	s = Sighting{view: v, faces: faces}
	if faces.HasSmall {
		s.box, s.area = &faces.Small, v.buffer.visibleIn(v.boxArea(&faces.Small))
	}
	var p polygon
	for quads := v.shownOf(faces); len(quads) > 0; quads = quads[1:] {
		if v.project(&quads[0], &p) && !p.area(v.buffer.open).In(s.area) {
			s.area = s.area.Union(v.buffer.visibleOf(&p))
		}
	}
	return s, !s.area.Empty()
}

func (v *View) shownOf(faces *Faces) []Quad {
	if faces.Marked != nil && !v.Shifted {
		return faces.Marked
	}
	return faces.Large
}

package mesh

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/diag"
	"footplate/content/picture"
)

// The limits of one object file.
const (
	MaxPoints  = 1_000_000
	MaxCorners = 4_000_000
	maxReach   = 1e7 // metres from the origin
)

// BadFace is the code for a face that is left out or cut short.
const BadFace diag.Code = "bad-face"

// Source is what a parser needs of the file that it reads.
type Source interface {
	diag.Reporter
	// Name returns the file's name for positions.
	Name() string
	// Texture finds an image from the file's folder, or reports that it is missing and gives nil.
	Texture(name string, key picture.ColourKey, at diag.Pos) *Texture
}

// Draft is a shape as object files describe it: numbered points, and polygons
// over them. Mesh applies the rules that all formats share.
type Draft struct {
	Points   []Point
	Corners  []Corner
	Polygons []Polygon
	Finishes []Finish
}

// Point is what a file calls a vertex.
type Point struct {
	Position mgl64.Vec3
	UV       mgl32.Vec2
	Shade    [3]uint8 // how much of each channel of a polygon's colour is taken away here
}

// Corner is a polygon's use of a point.
type Corner struct {
	Point  int32
	Normal mgl32.Vec3 // of any length; zero takes the polygon's
}

// Polygon is a run of at least three corners.
type Polygon struct {
	First, Count int32 // its stretch of Draft.Corners
	Finish       int32 // an index into Draft.Finishes
	Paint        Paint
	TwoSided     bool
}

// Paint is the part of a polygon's appearance that goes into its vertices.
type Paint struct {
	Colour          [4]uint8
	Emissive        [3]uint8
	KeepsBrightness bool
}

// White is the paint of a polygon that is given none.
var White = Paint{Colour: [4]uint8{255, 255, 255, 255}}

// Finish is a material whose wrapping may not be decided yet.
type Finish struct {
	Material
	WrapGiven bool
}

// Channel turns a colour's channel from 0..1 into 0..255.
func Channel(v float64) uint8 {
	if !(v > 0) {
		return 0
	}
	return uint8(math.Round(min(v, 1) * 255))
}

// Fits makes room for more points and corners, or reports that they would be
// past the limits.
func (d *Draft) Fits(points, corners int, r diag.Reporter, at func() diag.Pos) bool {
	if len(d.Points)+points <= MaxPoints && len(d.Corners)+corners <= MaxCorners {
		d.Points, d.Corners, d.Polygons = Room(d.Points, points), Room(d.Corners, corners), Room(d.Polygons, (corners+2)/3)
		return true
	}
	ReportTooLarge(r, at())
	return false
}

// ReportTooLarge reports an object that is past MaxPoints or MaxCorners.
func ReportTooLarge(r diag.Reporter, at diag.Pos) {
	r.Errorf(at, diag.LimitExceeded, "the object has over %d vertices or %d face corners, and is left out; split it into several files", MaxPoints, MaxCorners)
}

// Room makes room for n more items by doubling. The smaller steps of append would
// leave four times a large list's size behind as garbage.
func Room[T any](list []T, n int) []T {
	if cap(list)-len(list) >= n {
		return list
	}
	return append(make([]T, 0, max(2*len(list), len(list)+n)), list...)
}

// CornersOf returns a polygon's corners.
func (d *Draft) CornersOf(p *Polygon) []Corner { return d.Corners[p.First:][:p.Count] }

// Mesh makes the mesh. Corners that agree in everything share a vertex, and points
// that no polygon uses are dropped.
func (d *Draft) Mesh(source Source) *Mesh {
	d.settleWrapping()
	var b Builder
	b.Grow(min(len(d.Corners), 3*len(d.Points)), 3*(len(d.Corners)-2*len(d.Polygons)), len(d.Polygons))
	latest := make([]uint32, len(d.Points)) // each point's latest vertex, plus one
	indices := make([]uint32, 0, 16)
	edges := newEdges(d.Points)
	for i := range d.Polygons {
		p := &d.Polygons[i]
		corners := d.CornersOf(p)
		if slices.ContainsFunc(corners, func(c Corner) bool { return !inReach(&d.Points[c.Point].Position) }) {
			source.Errorf(diag.Pos{File: source.Name()}, diag.LimitExceeded,
				"a face lies over %g km from the object's origin, and is left out; look for a slip in a vertex or a scale", maxReach/1000)
			continue
		}
		flat := d.flatNormal(corners)
		indices = indices[:0]
		for _, c := range corners {
			v := d.Points[c.Point].vertex(p.Paint, unit(c.Normal, flat))
			n := latest[c.Point]
			if n == 0 || b.mesh.Vertices[n-1] != v {
				latest[c.Point] = b.addVertex(v) + 1
				edges.note(c.Point, latest[c.Point]-1)
			}
			indices = append(indices, latest[c.Point]-1)
		}
		b.addFace(d.Finishes[p.Finish].Material, p.TwoSided, indices...)
	}
	if vertices := b.mesh.Vertices; cap(vertices) > 2*len(vertices) {
		b.mesh.Vertices = slices.Clone(vertices)
	}
	m := b.Mesh()
	m.edges = edges
	return m
}

var up = mgl32.Vec3{0, 1, 0}

func inReach(p *mgl64.Vec3) bool {
	return math.Abs(p[0]) <= maxReach && math.Abs(p[1]) <= maxReach && math.Abs(p[2]) <= maxReach
}

func (p *Point) vertex(paint Paint, normal mgl32.Vec3) Vertex {
	v := Vertex{
		Position: mgl32.Vec3{float32(p.Position[0]), float32(p.Position[1]), float32(p.Position[2])},
		Normal:   normal, UV: p.UV,
		Colour: paint.Colour, Emissive: paint.Emissive, KeepsBrightness: paint.KeepsBrightness,
	}
	if p.Shade != [3]uint8{} {
		for i, shade := range p.Shade {
			v.Colour[i] = uint8((int(v.Colour[i])*(255-int(shade)) + 127) / 255)
		}
	}
	return v
}

// flatNormal comes from a polygon's first three corners.
func (d *Draft) flatNormal(corners []Corner) mgl32.Vec3 {
	a, b, c := d.Points[corners[0].Point].Position, d.Points[corners[1].Point].Position, d.Points[corners[2].Point].Position
	n := b.Sub(a).Cross(c.Sub(a))
	return unit(mgl32.Vec3{float32(n[0]), float32(n[1]), float32(n[2])}, up)
}

func unit(v, fallback mgl32.Vec3) mgl32.Vec3 {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	square := x*x + y*y + z*z
	if !(square > 0 && square <= math.MaxFloat64) {
		return fallback
	}
	scale := 1 / math.Sqrt(square)
	return mgl32.Vec3{float32(x * scale), float32(y * scale), float32(z * scale)}
}

// settleWrapping lets a texture repeat on an axis only if some point of the
// whole object leaves 0..1 there. A coordinate that is no finite number becomes 0.
func (d *Draft) settleWrapping() {
	var leaves [2]bool
	for i := range d.Points {
		for axis, v := range d.Points[i].UV {
			if v-v != 0 {
				d.Points[i].UV[axis] = 0
			} else if v < 0 || v > 1 {
				leaves[axis] = true
			}
		}
	}
	for i := range d.Finishes {
		if f := &d.Finishes[i]; !f.WrapGiven {
			f.ClampU, f.ClampV = !leaves[0], !leaves[1]
		}
	}
}

// Transform moves some of the draft's points, and turns the normals of some of
// its polygons. It leaves their winding alone.
func (d *Draft) Transform(t mgl64.Mat4, points []Point, polygons []Polygon) {
	for i := range points {
		p := &points[i].Position
		*p = apply(&t, p[0], p[1], p[2])
	}
	n := normalMatrix(t)
	for i := range polygons {
		corners := d.CornersOf(&polygons[i])
		for j := range corners {
			corners[j].Normal = n.Mul3x1(corners[j].Normal)
		}
	}
}

// LocalName cuts an absolute path down to the file's name. Modelling programs
// write where a texture lay on the author's disk, and it is shipped beside the object.
func LocalName(path string) string {
	drive := len(path) > 2 && path[1] == ':'
	if drive || strings.HasPrefix(path, "/") || strings.HasPrefix(path, `\\`) {
		return path[strings.LastIndexAny(path, `/\:`)+1:]
	}
	return path
}

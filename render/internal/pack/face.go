package pack

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/mesh"
	"footplate/render/internal/frustum"
	"footplate/render/internal/occlusion"
)

// Face is a see-through face.
type Face struct {
	First, Count uint32 // of Shape.AlphaIndices
	Material     uint32
	Part         int32
	Box          frustum.Box
	Outline      *occlusion.Faces // as a span's
	Lead         mgl32.Vec3       // its first vertex, from which glow is measured

	// Faces layered on one another share the rectangle of the largest, and differ
	// only in their lift from its plane. So from any side, the distance between
	// the planes alone decides their order.
	Rectangle *Rectangle
	lift      float64
}

// Rectangle bounds a face in its own plane.
type Rectangle struct {
	centre, u, v, normal mgl64.Vec3
	halfU, halfV         float64
}

// offsets returns how far a point lies from the plane, and squared, from the rectangle within the plane.
func (r *Rectangle) offsets(p mgl64.Vec3) (across, asideSquared float64) {
	x, y, z := p[0]-r.centre[0], p[1]-r.centre[1], p[2]-r.centre[2]
	if u := math.Abs(x*r.u[0]+y*r.u[1]+z*r.u[2]) - r.halfU; u > 0 {
		asideSquared = u * u
	}
	if v := math.Abs(x*r.v[0]+y*r.v[1]+z*r.v[2]) - r.halfV; v > 0 {
		asideSquared += v * v
	}
	return x*r.normal[0] + y*r.normal[1] + z*r.normal[2], asideSquared
}

// DistanceSquared measures from a point to the nearest part of the face, which
// orders large flat faces better than their centres would. With toPlane it measures
// to the face's plane instead, which orders the parallel layers of a cab exactly.
func (f *Face) DistanceSquared(p mgl64.Vec3, toPlane bool) float64 {
	across, aside := f.Rectangle.offsets(p)
	across -= f.lift
	if toPlane {
		return across * across
	}
	return across*across + aside
}

func (p *packer) addAlpha(f mesh.Face, face *piece) {
	s := p.shape
	var outline faces
	outline.add(face)
	s.Alpha = append(s.Alpha, Face{
		First: uint32(len(s.AlphaIndices)), Count: uint32(len(p.corners)), Material: f.Material, Part: face.part,
		Box: face.extent.box(), Outline: outline.finish(), Lead: s.Vertices[p.corners[0]].Position, Rectangle: p.rectangle(p.corners[:f.Count]),
	})
	s.AlphaIndices = append(s.AlphaIndices, p.corners...)
}

func (p *packer) rectangle(corners []uint32) *Rectangle {
	at := func(i int) mgl64.Vec3 { return wide(p.shape.Vertices[corners[i]].Position) }
	origin := at(0)
	r := &Rectangle{u: mgl64.Vec3{1, 0, 0}, normal: mgl64.Vec3{0, 0, 1}} // serves a face with no area
	for i := 0; i+2 < len(corners); i += 3 {
		edge := at(i + 1).Sub(at(i))
		if normal := edge.Cross(at(i + 2).Sub(at(i))); normal.Len() > 1e-12 {
			r.u, r.normal = edge.Normalize(), normal.Normalize()
			break
		}
	}
	r.v = r.normal.Cross(r.u)
	var low, high mgl64.Vec2
	for i := range corners {
		from := at(i).Sub(origin)
		u, v := from.Dot(r.u), from.Dot(r.v)
		low, high = mgl64.Vec2{min(low[0], u), min(low[1], v)}, mgl64.Vec2{max(high[0], u), max(high[1], v)}
	}
	r.centre = origin.Add(r.u.Mul((low[0] + high[0]) / 2)).Add(r.v.Mul((low[1] + high[1]) / 2))
	r.halfU, r.halfV = (high[0]-low[0])/2, (high[1]-low[1])/2
	return r
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

const (
	layerGap   = 0.25   // metres between planes that count as layers of one thing
	liftStep   = 1e-4   // metres; planes closer than this tie, and keep file order
	parallel   = 0.9995 // the least cosine between their normals
	neighbours = 32     // how many faces away in the file a layer's host is sought
)

// shareRectangles gives each face that is layered on a larger one of the same
// object the larger one's rectangle.
func shareRectangles(faces []Face) {
	if len(faces) < 2 {
		return
	}
	order := make([]int, len(faces))
	for i := range order {
		order[i] = i
	}
	area := func(i int) float64 { return faces[i].Rectangle.halfU * faces[i].Rectangle.halfV }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(area(b), area(a)) })
	settled := make([]bool, len(faces))
	for _, i := range order {
		own := faces[i].Rectangle
		for j := max(i-neighbours, 0); j < min(i+neighbours+1, len(faces)); j++ {
			host := faces[j].Rectangle
			if !settled[j] || math.Abs(host.normal.Dot(own.normal)) < parallel {
				continue
			}
			if across, aside := host.offsets(own.centre); aside == 0 && math.Abs(across) <= layerGap {
				faces[i].Rectangle, faces[i].lift = host, math.Round(across/liftStep)*liftStep
				break
			}
		}
		settled[i] = true
	}
}

package wavefront

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/diag"
	"footplate/content/mesh"
)

// maxCutSteps bounds the work of cutting up one object's concave faces, which grows at least as
// the square of a face's corners.
const maxCutSteps = 100_000_000

// addPolygon makes a face of the corners from first on. A mesh draws a face as a fan from its
// first corner, so one that is not convex is cut into triangles.
func (p *parser) addPolygon(first int) {
	d := &p.draft
	add := func(first int) {
		d.Polygons = append(d.Polygons, mesh.Polygon{First: int32(first), Count: int32(len(d.Corners) - first), Finish: int32(len(p.uses) - 1), TwoSided: true})
		if p.importing {
			p.parts = append(p.parts, p.part)
		}
	}
	var triangles [][3]int
	if len(d.Corners)-first > 3 {
		triangles = p.cut(p.flatten(d.Corners[first:]))
	}
	if triangles == nil {
		add(first)
		return
	}
	corners := slices.Clone(d.Corners[first:])
	d.Corners = d.Corners[:first]
	for _, t := range triangles {
		if p.fits(0, 3) {
			d.Corners = append(d.Corners, corners[t[0]], corners[t[1]], corners[t[2]])
			add(len(d.Corners) - 3)
		}
	}
}

// outline is a face laid flat so that it runs anticlockwise.
type outline []mgl64.Vec2

func (p *parser) flatten(corners []mesh.Corner) outline {
	at := func(i int) mgl64.Vec3 { return p.draft.Points[corners[i].Point].Position }
	var area mgl64.Vec3
	for i := 2; i < len(corners); i++ {
		area = area.Add(at(i - 1).Sub(at(0)).Cross(at(i).Sub(at(0))))
	}
	axis := 0
	for i := range area {
		if math.Abs(area[i]) > math.Abs(area[axis]) {
			axis = i
		}
	}
	p.outline = p.outline[:0]
	for i := range corners {
		p.outline = append(p.outline, mgl64.Vec2{at(i)[(axis+1)%3], at(i)[(axis+2)%3] * math.Copysign(1, area[axis])})
	}
	return p.outline
}

// turn is positive if a path through three corners turns left.
func (o outline) turn(a, b, c int) float64 {
	ab, ac := o[b].Sub(o[a]), o[c].Sub(o[a])
	return ab[0]*ac[1] - ab[1]*ac[0]
}

// convex reports whether every corner turns left.
func (o outline) convex() bool {
	for i := range o {
		if o.turn(i, (i+1)%len(o), (i+2)%len(o)) <= 0 {
			return false
		}
	}
	return true
}

// holds reports whether a corner lies in a triangle. One that doubles a corner of the triangle,
// as where an outline runs in to a hole and back, does not.
func (o outline) holds(a, b, c, corner int) bool {
	return o.turn(a, b, corner) >= 0 && o.turn(b, c, corner) >= 0 && o.turn(c, a, corner) >= 0 &&
		o[corner] != o[a] && o[corner] != o[b] && o[corner] != o[c]
}

// cut returns triangles that cover an outline, or nil if a fan has to serve. It cuts off, one by
// one, the corners whose triangles hold no other corner.
func (p *parser) cut(o outline) (triangles [][3]int) {
	if o.convex() {
		return nil
	}
	left := make([]int, len(o))
	for i := range left {
		left[i] = i
	}
	for i, misses := 0, 0; len(left) >= 3; i++ {
		n := len(left)
		p.cutSteps += n
		if misses > 2*n || p.cutSteps > maxCutSteps {
			p.source.Warnf(p.at(0), diag.BadValue, "a face crosses itself or has too many corners, so it may cover the wrong area; export it as triangles")
			return nil
		}
		i %= n
		a, b, c := left[(i+n-1)%n], left[i], left[(i+1)%n]
		turn := o.turn(a, b, c)
		flat := math.Abs(turn) <= 1e-9*o[b].Sub(o[a]).Len()*o[c].Sub(o[b]).Len()
		switch {
		case flat && (misses >= n || n == 3): // kept at first, since a neighbouring face may meet it
		case !flat && turn > 0 && !slices.ContainsFunc(left, func(corner int) bool { return o.holds(a, b, c, corner) }):
			triangles = append(triangles, [3]int{a, b, c})
		default:
			misses++
			continue
		}
		left, misses = slices.Delete(left, i, i+1), 0
	}
	return triangles
}

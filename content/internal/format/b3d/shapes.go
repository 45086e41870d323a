package b3d

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/scan"
)

const (
	defaultSides = 8
	maxSides     = 65_536
)

// vector reads three arguments, which default to 0.
func (p *parser) vector(first int) mgl64.Vec3 {
	return mgl64.Vec3{p.number(first, "x", 0), p.number(first+1, "y", 0), p.number(first+2, "z", 0)}
}

// startPoints makes ready for more points and corners, and returns the first point's index.
func (p *parser) startPoints(points, corners int) (first int, ok bool) {
	if p.spoken == either {
		p.spoken = p.dialect
		builder := map[Dialect]string{B3D: "[MeshBuilder]", CSV: "CreateMeshBuilder"}[p.dialect]
		p.source.Warnf(p.here(), NoMeshBuilder, "%s comes before any mesh builder, so one is implied; put %s above it", p.name.text, builder)
	}
	return len(p.draft.Points), p.fits(points, corners)
}

func (p *parser) addPoint(position, normal mgl64.Vec3) {
	p.draft.Points = append(p.draft.Points, mesh.Point{Position: position})
	p.normals = append(mesh.Room(p.normals, 1), mgl32.Vec3{float32(normal[0]), float32(normal[1]), float32(normal[2])})
}

// addPolygon makes a polygon of the corners from first on.
func (p *parser) addPolygon(first int, twoSided bool) {
	d := &p.draft
	d.Polygons = append(d.Polygons, mesh.Polygon{
		First: int32(first), Count: int32(len(d.Corners) - first), Finish: int32(len(d.Finishes)), Paint: mesh.White, TwoSided: twoSided,
	})
}

func (p *parser) addCorner(point int, normal mgl32.Vec3) {
	p.draft.Corners = append(p.draft.Corners, mesh.Corner{Point: int32(point), Normal: normal})
}

func (p *parser) vertex() {
	if _, ok := p.startPoints(1, 0); ok {
		p.addPoint(p.vector(0), p.vector(3))
	}
}

// pointIndex reads the number of one of the section's vertices.
func (p *parser) pointIndex(i int, code diag.Code) (int, bool) {
	n := 0
	c := p.arg(i)
	if isLetterO(c) || i == 0 && code == mesh.BadFace && c.text != "" && !isNumber(c) {
		fix := diag.Fix{Pos: p.at(c), Old: c.text, New: "0", Sure: isLetterO(c)}
		diag.Offering(p.source, fix).Warnf(p.at(c), diag.LooseNumber, "vertex %q is read as 0; write the digit", c.text)
	} else {
		n = p.integer(i, "vertex", 0)
	}
	switch count := len(p.normals); {
	case n >= 0 && n < count:
		return n, true
	case p.section.lostPoints:
	case count == 0:
		p.source.Errorf(p.at(p.arg(i)), code, "%s is ignored, since its mesh builder has no vertices yet; put them first", p.name.text)
	default:
		p.source.Errorf(p.at(p.arg(i)), code, "%s is ignored, since there is no vertex %d; those of this mesh builder run from 0 to %d", p.name.text, n, count-1)
	}
	return 0, false
}

func (p *parser) face(twoSided bool) {
	if len(p.args) == maxArguments {
		p.source.Errorf(p.here(), diag.LimitExceeded, "a face with %d vertices or more is left out", maxArguments)
		return
	}
	count := p.countCorners()
	if count < 3 {
		p.source.Errorf(p.here(), mesh.BadFace, "%s is ignored, since it has fewer than three vertices; add the rest", p.name.text)
		return
	}
	if !p.fits(0, count) {
		return
	}
	first := len(p.draft.Corners)
	for i := range count {
		n, ok := p.pointIndex(i, mesh.BadFace)
		if !ok {
			p.draft.Corners = p.draft.Corners[:first]
			return
		}
		p.addCorner(p.section.point+n, p.normals[n])
	}
	if twoSided && p.isDuplicate(p.draft.Corners[first:]) {
		p.source.Notef(p.here(), DuplicateFace, "an earlier two-sided face has the same vertices, so this one is left out; remove it")
		p.draft.Corners = p.draft.Corners[:first]
		return
	}
	p.addPolygon(first, twoSided)
}

// countCorners returns how many of a face's arguments are vertices. As in BVE, the letter O
// and a first one that is no number are vertex 0. Any other that is no number ends the list.
func (p *parser) countCorners() int {
	for i, c := range p.args {
		if c.text != "" && c.text[0]-'0' < 10 || i == 0 || isLetterO(c) {
			continue
		}
		if !isNumber(c) {
			p.source.Warnf(p.at(c), mesh.BadFace, "%q is no vertex number, so the face ends before it; remove it, or put a semicolon before a comment", c.text)
			return i
		}
	}
	return len(p.args)
}

func isLetterO(c cell) bool { return c.text == "O" || c.text == "o" }

func isNumber(c cell) bool {
	_, numeric, _ := scan.ParseNumber(c.text)
	return numeric
}

// isDuplicate reports whether the section has a two-sided face over the same
// points already. Objects for BVE 2 often give both windings, which would flicker.
func (p *parser) isDuplicate(corners []mesh.Corner) bool {
	var sum uint64 // of hashes, so that order does not count
	for _, c := range corners {
		h := (uint64(c.Point) + 1) * 0x9e3779b97f4a7c15
		h = (h ^ h>>32) * 0xd6e8feb86659fd93
		sum += h ^ h>>32
	}
	_, seen := p.twoSided[sum]
	if p.twoSided == nil {
		p.twoSided = map[uint64]struct{}{}
	}
	p.twoSided[sum] = struct{}{}
	return seen
}

func (p *parser) coordinates() {
	uv := mgl32.Vec2{float32(p.number(1, "x", 0)), float32(p.number(2, "y", 0))}
	p.section.mapped = true
	if n, ok := p.pointIndex(0, diag.BadValue); ok {
		p.draft.Points[p.section.point+n].UV = uv
	}
}

// The cube's corners and faces, in the documented order, which texture coordinates rely on.
var (
	cubePoints = [8]mgl64.Vec3{{1, 1, -1}, {1, -1, -1}, {-1, -1, -1}, {-1, 1, -1}, {1, 1, 1}, {1, -1, 1}, {-1, -1, 1}, {-1, 1, 1}}
	cubeFaces  = [6][4]int{{0, 1, 2, 3}, {0, 4, 5, 1}, {0, 3, 7, 4}, {6, 5, 4, 7}, {6, 7, 3, 2}, {6, 2, 1, 5}}
)

func (p *parser) cube() {
	x := p.number(0, "half width", 0)
	y, z := p.number(1, "half height", x), p.number(2, "half depth", x)
	base, ok := p.startPoints(len(cubePoints), 4*len(cubeFaces))
	if !ok {
		return
	}
	for _, c := range cubePoints {
		p.addPoint(mgl64.Vec3{c[0] * x, c[1] * y, c[2] * z}, mgl64.Vec3{})
	}
	for _, face := range cubeFaces {
		first := len(p.draft.Corners)
		for _, n := range face {
			p.addCorner(base+n, mgl32.Vec3{})
		}
		p.addPolygon(first, false)
	}
}

func (p *parser) cylinder() {
	if n, _, _ := scan.ParseNumber(p.arg(0).text); n > maxSides {
		p.source.Errorf(p.at(p.arg(0)), diag.LimitExceeded, "a cylinder of %.0f sides is left out; the limit is %d", n, maxSides)
		p.ignore(p.command)
		return
	}
	sides := p.integer(0, "number of sides", defaultSides)
	if sides < 2 {
		p.source.Errorf(p.at(p.arg(0)), diag.BadValue, "a cylinder of %d sides is left out; give it 2 or more", sides)
		p.ignore(p.command)
		return
	}
	upper, lower, height := p.number(1, "upper radius", 0), p.number(2, "lower radius", 0), p.number(3, "height", 1)
	base, ok := p.startPoints(2*sides, 6*sides)
	if !ok {
		return
	}
	top, bottom := math.Abs(upper), math.Abs(lower)
	outward, upward := height, bottom-top
	if height == 0 {
		outward, upward = 1, 0
	}
	for i := range sides {
		z, x := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		normal := mgl64.Vec3{x * outward, upward, z * outward}
		p.addPoint(mgl64.Vec3{x * top, height / 2, z * top}, normal)
		p.addPoint(mgl64.Vec3{x * bottom, -height / 2, z * bottom}, normal)
	}
	normals := p.normals[base-p.section.point:]
	for i := range sides {
		first, next := len(p.draft.Corners), (i+1)%sides
		for _, n := range [4]int{2 * next, 2*next + 1, 2*i + 1, 2 * i} {
			p.addCorner(base+n, normals[n])
		}
		p.addPolygon(first, false)
	}
	clear(normals) // faces that the file adds over these points are flat
	if lower > 0 {
		p.addCap(base+1, 2, sides)
	}
	if upper > 0 {
		p.addCap(base+2*sides-2, -2, sides)
	}
}

func (p *parser) addCap(start, step, sides int) {
	if sides < 3 {
		return
	}
	first := len(p.draft.Corners)
	for i := range sides {
		p.addCorner(start+i*step, mgl32.Vec3{})
	}
	p.addPolygon(first, false)
}

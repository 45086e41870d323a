// Package wavefront reads Wavefront OBJ objects and their MTL materials.
package wavefront

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/scan"
)

// maxFaults is how many faults show that a file is garbled, or no object at all.
const maxFaults = 1000

// Source is what the parser needs of the file that it reads.
type Source interface {
	mesh.Source
	// Library finds and reads a file of materials, or reports why it cannot.
	Library(name string, at diag.Pos) (library mesh.Source, text string, ok bool)
}

// exporter is how a modelling program's files are turned, so that they look as
// they do in OpenBVE. The zero value takes a file as it stands.
type exporter struct{ mirrorX, flipU, flipV bool }

// flip turns a file's texture coordinates into ours, or ours back into the file's.
func (e exporter) flip(uv mgl32.Vec2) mgl32.Vec2 {
	if e.flipU {
		uv[0] = 1 - uv[0]
	}
	if e.flipV {
		uv[1] = 1 - uv[1]
	}
	return uv
}

var blender = exporter{mirrorX: true, flipV: true}

// exporters are known by their names, in lower case, in a comment.
var exporters = []struct {
	name string
	exporter
}{
	{"blender", blender},
	{"blockbench", blender},
	{"sketchup", exporter{mirrorX: true, flipU: true, flipV: true}},
}

// units gives, in metres, those that SketchUp names in a comment.
var units = map[string]float64{"millimeters": 0.001, "centimeters": 0.01, "meters": 1, "inches": 0.0254, "feet": 0.3048}

type parser struct {
	statement
	source  Source
	refused bool
	faults  int

	exporter exporter
	unit     float64

	positions []mgl64.Vec3
	uvs       []mgl32.Vec2
	normals   []mgl32.Vec3
	points    map[[2]int32]int32 // by position and texture coordinates
	draft     mesh.Draft
	smooth    bool    // a smoothing group is open
	outline   outline // of the face in hand
	cutSteps  int

	libraries  map[string]bool
	incomplete bool // a library is missing, and has been reported
	materials  map[string]*material
	uses       []use
	placed     map[placedPoint]int32
	masks      map[[2]*mesh.Texture]*mesh.Texture // by colour and mask

	importing  bool // ParseParts is reading
	hasObjects bool
	part       part   // of the faces that follow
	parts      []part // of each polygon, if importing
}

// use is a usemtl statement. Its index is that of its polygons' finish.
type use struct {
	name string
	at   diag.Pos
}

var statements = map[string]func(*parser){
	"v": (*parser).position, "vt": (*parser).uv, "vn": (*parser).normal, "f": (*parser).face,
	"mtllib": (*parser).library, "usemtl": (*parser).use,
	"o": (*parser).object, "g": (*parser).group, "s": (*parser).smoothing, "mg": nil, "l": (*parser).stroke, "p": (*parser).stroke, "vp": nil, "lod": nil, "usemap": nil, "maplib": nil,
	"cstype": (*parser).curve, "curv": nil, "curv2": nil, "surf": nil, "deg": nil, "parm": nil, "trim": nil, "hole": nil, "end": nil,
}

// Parse reads an object. It returns nil for one that is past a limit or is no object.
func Parse(source Source, text string) *mesh.Mesh { return newParser(source).read(text) }

func newParser(source Source) *parser {
	return &parser{
		statement: statement{reporter: source, file: source.Name()}, source: source, unit: 1, uses: []use{{}},
		points: map[[2]int32]int32{}, libraries: map[string]bool{}, materials: map[string]*material{},
		placed: map[placedPoint]int32{}, masks: map[[2]*mesh.Texture]*mesh.Texture{},
	}
}

func (p *parser) read(text string) *mesh.Mesh {
	for keyword, comment := range p.each(text) {
		p.readComment(comment)
		if run, known := statements[keyword]; run != nil {
			run(p)
		} else if !known && keyword != "" {
			p.fault(0, diag.UnknownCommand, "there is no statement %q in an OBJ file%s", p.words[0].text, scan.Correction(keyword, maps.Keys(statements)))
		}
		if p.refused {
			return nil
		}
	}
	p.paint()
	if p.refused {
		return nil
	}
	return p.draft.Mesh(p.source)
}

func (p *parser) readComment(comment string) {
	if comment == "" || len(p.positions) > 0 {
		return
	}
	comment = strings.ToLower(comment)
	for _, e := range exporters {
		if !p.importing && strings.Contains(comment, e.name) {
			p.exporter = e.exporter
		}
	}
	if key, value, _ := strings.Cut(comment, "="); strings.TrimSpace(key) == "file units" {
		if unit, ok := units[strings.TrimSpace(value)]; ok {
			p.unit = unit
		}
	}
}

func (p *parser) fault(word int, code diag.Code, format string, args ...any) {
	p.source.Errorf(p.at(word), code, format, args...)
	p.faults++
	if p.faults == maxFaults {
		p.source.Errorf(p.at(0), diag.LimitExceeded, "after %d faults the file seems garbled, and is left out; export it again", maxFaults)
		p.refused = true
	}
}

func (p *parser) fits(points, corners int) bool {
	p.refused = p.refused || !p.draft.Fits(points, corners, p.source, func() diag.Pos { return p.at(0) })
	return !p.refused
}

// mayList reports whether a list of that length may grow, and refuses the object if not.
func (p *parser) mayList(length, limit int) bool {
	p.refused = length == limit
	if p.refused {
		mesh.ReportTooLarge(p.source, p.at(0))
	}
	return !p.refused
}

func (p *parser) vector() mgl64.Vec3 {
	v := mgl64.Vec3{p.number(1, "x", 0), p.number(2, "y", 0), p.number(3, "z", 0)}
	if p.exporter.mirrorX {
		v[0] = -v[0]
	}
	return v
}

func (p *parser) position() {
	const withColour = 7 // words
	if len(p.words) >= withColour && min(p.number(4, "red", 1), p.number(5, "green", 1), p.number(6, "blue", 1)) < 1 {
		p.source.Warnf(p.at(4), diag.Unsupported, "the colours of vertices are ignored; use materials or a texture")
	}
	if p.mayList(len(p.positions), mesh.MaxPoints) {
		p.positions = append(mesh.Room(p.positions, 1), p.vector().Mul(p.unit))
	}
}

func (p *parser) normal() {
	if v := p.vector(); p.mayList(len(p.normals), mesh.MaxCorners) {
		p.normals = append(mesh.Room(p.normals, 1), mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])})
	}
}

func (p *parser) uv() {
	uv := mgl32.Vec2{float32(p.number(1, "u", 0)), float32(p.number(2, "v", 0))}
	if p.mayList(len(p.uvs), mesh.MaxCorners) {
		p.uvs = append(mesh.Room(p.uvs, 1), p.exporter.flip(uv))
	}
}

func (p *parser) face() {
	d := &p.draft
	first, count := len(d.Corners), len(p.words)-1
	if count < 3 {
		p.fault(0, mesh.BadFace, "a face is left out, since it has fewer than three vertices; add the rest")
		return
	}
	if len(p.words) == maxWords {
		p.fault(0, diag.LimitExceeded, "a face with %d vertices or more is left out", count)
		return
	}
	for i := 1; i <= count; i++ {
		corner, ok := p.corner(i)
		if !ok {
			d.Corners = d.Corners[:first]
			return
		}
		d.Corners = append(d.Corners, corner)
	}
	if p.exporter.mirrorX {
		slices.Reverse(d.Corners[first:])
	}
	if p.smooth && d.Corners[first].Normal == (mgl32.Vec3{}) {
		p.source.Warnf(p.at(0), diag.Unsupported, "a face is to be smooth but has no normals, so it is drawn flat; export the normals too")
	}
	p.addPolygon(first)
}

// corner reads "position/texture/normal", of which the last two may be left out.
func (p *parser) corner(word int) (c mesh.Corner, ok bool) {
	position, rest, _ := strings.Cut(p.words[word].text, "/")
	uv, normal, _ := strings.Cut(rest, "/")
	at, ok := index(position, len(p.positions))
	if !ok {
		p.fault(word, mesh.BadFace, "a face is left out, since there is no vertex %q above it; they are counted from 1", position)
		return c, false
	}
	key, point := [2]int32{at, -1}, mesh.Point{Position: p.positions[at]}
	if n, ok := index(uv, len(p.uvs)); ok {
		key[1], point.UV = n, p.uvs[n]
	} else if uv != "" {
		p.source.Warnf(p.at(word), diag.BadValue, "a face names texture coordinates that are not above it; export the file again")
	}
	if n, ok := index(normal, len(p.normals)); ok {
		c.Normal = p.normals[n]
	} else if normal != "" {
		p.source.Warnf(p.at(word), diag.BadValue, "a face names a normal that is not above it; export the file again")
	}
	c.Point, ok = p.points[key]
	if !ok {
		c.Point = int32(len(p.draft.Points))
		p.points[key] = c.Point
		p.draft.Points = append(p.draft.Points, point)
	}
	return c, p.fits(0, 1)
}

// index reads a reference to one of count things: from 1 upward, or from -1 back.
func index(text string, count int) (int32, bool) {
	if text == "" {
		return 0, false
	}
	n, err := strconv.Atoi(text)
	if n < 0 {
		n += count + 1
	}
	return int32(n - 1), err == nil && n >= 1 && n <= count
}

func (p *parser) curve() {
	p.source.Warnf(p.at(0), diag.Unsupported, "free-form curves and surfaces are not supported; export them as polygons")
}

func (p *parser) stroke() {
	p.source.Warnf(p.at(0), diag.Unsupported, "lines and points are not drawn; remove them, or make them of faces")
}

func (p *parser) smoothing() {
	p.smooth = !slices.Contains([]string{"", "0", "off"}, strings.ToLower(p.rest(1)))
}

package xfile

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/picture"
)

// material is a Material block.
type material struct {
	paint  mesh.Paint
	finish int32
}

// plain is the material of a face that has none.
var plain = material{paint: mesh.Paint{Colour: mesh.White.Colour, KeepsBrightness: true}}

// meshReader reads the blocks inside a Mesh.
type meshReader struct {
	*parser
	points []mesh.Point
	base   int     // the index of the first point
	faces  []int32 // for each face of the file, its polygon, or -1 if it was left out
	passes int     // how many blocks have gone over all the faces
}

func (p *parser) mesh(frame int) {
	d := &p.draft
	m := meshReader{parser: p, base: len(d.Points)}
	s := shape{frame: frame, point: len(d.Points), polygon: len(d.Polygons)}
	p.list(func(int) {
		if position := (mgl64.Vec3{p.number(), p.number(), p.number()}); p.fits(1, 0) {
			d.Points = append(d.Points, mesh.Point{Position: position})
		}
	})
	m.points = d.Points[m.base:]
	if len(m.points) > 0 || p.token.kind == number {
		p.list(m.face)
	}
	p.children(m.block)
	s.points, s.faces = len(m.points), len(d.Polygons)-s.polygon
	if s.faces > 0 {
		p.shapes = append(p.shapes, s)
	} else {
		d.Points = d.Points[:m.base]
	}
}

// fits reports whether the block is sound and the object has room for more.
func (p *parser) fits(points, corners int) bool {
	if !p.broken && !p.draft.Fits(points, corners, p.source, p.here) {
		p.stop()
	}
	return !p.broken
}

func (m *meshReader) face(int) {
	d := &m.draft
	first, sound := len(d.Corners), true
	m.list(func(int) {
		t := m.token
		n := m.count()
		if !m.fits(0, 1) {
			return
		}
		if n >= len(m.points) && sound {
			m.fault(t, mesh.BadFace, "a face is left out, since there is no vertex %g; this mesh has %d, counted from 0", t.value, len(m.points))
			sound = false
		}
		d.Corners = append(d.Corners, mesh.Corner{Point: int32(m.base + n)})
	})
	// Exporters write stray lines and points as faces; they show nothing.
	if count := len(d.Corners) - first; sound && !m.broken && count >= 3 {
		m.faces = append(m.faces, int32(len(d.Polygons)))
		d.Polygons = append(d.Polygons, mesh.Polygon{First: int32(first), Count: int32(count), Paint: plain.paint})
		return
	}
	d.Corners = d.Corners[:first]
	m.faces = append(m.faces, -1)
}

// polygon returns the file's ith face, or nil.
func (m *meshReader) polygon(i int) *mesh.Polygon {
	if i >= len(m.faces) || m.faces[i] < 0 {
		return nil
	}
	return &m.draft.Polygons[m.faces[i]]
}

func (m *meshReader) block(template, label string) {
	switch template {
	case "meshnormals":
		m.normals()
	case "meshtexturecoords":
		m.list(func(i int) {
			if uv := (mgl32.Vec2{float32(m.number()), float32(m.number())}); i < len(m.points) {
				m.points[i].UV = uv
			}
		})
	case "meshvertexcolors":
		m.list(func(int) {
			i, rgb, _ := m.count(), m.rgb(), m.number()
			if i < len(m.points) && !m.broken {
				m.points[i].Shade = [3]uint8{^rgb[0], ^rgb[1], ^rgb[2]}
			}
		})
	case "meshmateriallist":
		if m.mayPass() {
			m.materialList()
		}
	case "material":
		m.material(label)
	case "decldata":
		if m.mayPass() {
			m.declaredData()
		}
	}
}

// mayPass lets a block go over all the faces. A mesh needs two such blocks at
// most, and thousands of them would take quadratic time.
func (m *meshReader) mayPass() bool {
	const most = 8
	m.passes++
	return m.passes <= most
}

func (p *parser) rgb() [3]uint8 {
	return [3]uint8{mesh.Channel(p.number()), mesh.Channel(p.number()), mesh.Channel(p.number())}
}

func (m *meshReader) normals() {
	var normals []mgl32.Vec3
	m.list(func(int) {
		normals = append(mesh.Room(normals, 1), mgl32.Vec3{float32(m.number()), float32(m.number()), float32(m.number())})
	})
	m.list(func(face int) {
		var corners []mesh.Corner
		if polygon := m.polygon(face); polygon != nil {
			corners = m.draft.CornersOf(polygon)
		}
		m.list(func(i int) {
			n := m.count()
			if i < len(corners) && n < len(normals) && !m.broken {
				corners[i].Normal = normals[n]
			}
		})
	})
}

// materialList gives each face its material. If the list of choices is short,
// its last one holds for the remaining faces.
func (m *meshReader) materialList() {
	start := m.token
	m.count()
	var choices []int32
	m.list(func(i int) {
		if n := m.count(); i < len(m.faces) {
			choices = append(choices, int32(n))
		}
	})
	var materials []material
	m.children(func(template, label string) {
		if template == "material" {
			materials = append(materials, m.material(label))
		} else if template == "" {
			materials = append(materials, m.namedMaterial(label))
		}
	})
	choice, missing := 0, false
	for i := range m.faces {
		if i < len(choices) {
			choice = int(choices[i])
		}
		polygon := m.polygon(i)
		if polygon != nil && choice < len(materials) {
			polygon.Paint, polygon.Finish = materials[choice].paint, materials[choice].finish
		} else if polygon != nil && len(choices) > 0 {
			missing = true
		}
	}
	if missing && !m.broken {
		m.fault(start, diag.BadValue, "some faces are left white, since they choose a material beyond the %d in this list; add it", len(materials))
	}
}

func (p *parser) namedMaterial(name string) material {
	found, ok := p.materials[name]
	if !ok {
		p.fault(p.token, diag.BadValue, "there is no material %q above this line, so its faces are left white; define it first", name)
		return plain
	}
	return found
}

// material reads a Material block. Its specular colour and power are not used.
func (p *parser) material(label string) material {
	m := plain
	rgb, alpha, _, _, emissive := p.rgb(), mesh.Channel(p.number()), p.number(), p.rgb(), p.rgb()
	if !p.broken {
		m.paint.Colour, m.paint.Emissive = [4]uint8{rgb[0], rgb[1], rgb[2], alpha}, emissive
	}
	p.children(func(template, _ string) {
		if template != "texturefilename" || p.token.kind != quoted || strings.TrimSpace(p.token.text) == "" {
			return
		}
		black := picture.ColourKey{Set: true}
		texture := p.source.Texture(mesh.LocalName(p.token.text), black, p.here())
		if texture != nil {
			m.finish = int32(len(p.draft.Finishes))
			p.draft.Finishes = append(p.draft.Finishes, mesh.Finish{Material: mesh.Material{Day: texture}})
		}
	})
	if label != "" {
		p.materials[label] = m
	}
	return m
}

// declaredWords is the size of each of Direct3D's vertex element types, in 32-bit words.
var declaredWords = [...]int{1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2}

// declaredData takes normals and the first texture coordinates from a DeclData block.
func (m *meshReader) declaredData() {
	const float2, float3, usageNormal, usageTexture = 1, 2, 3, 5
	stride, normalAt, uvAt := 0, -1, -1
	m.list(func(int) {
		kind, _, usage, index := m.count(), m.count(), m.count(), m.count()
		if kind == float3 && usage == usageNormal && index == 0 {
			normalAt = stride
		} else if kind == float2 && usage == usageTexture && index == 0 {
			uvAt = stride
		}
		if kind < len(declaredWords) {
			stride += declaredWords[kind]
		}
	})
	if stride == 0 {
		return
	}
	normals := make([]mgl32.Vec3, len(m.points))
	m.list(func(i int) {
		v, point, at := math.Float32frombits(uint32(int64(m.number()))), i/stride, i%stride
		switch {
		case point >= len(m.points):
		case normalAt >= 0 && at >= normalAt && at < normalAt+3:
			normals[point][at-normalAt] = v
		case uvAt >= 0 && at >= uvAt && at < uvAt+2:
			m.points[point].UV[at-uvAt] = v
		}
	})
	for i := range m.faces {
		polygon := m.polygon(i)
		if polygon != nil && normalAt >= 0 {
			corners := m.draft.CornersOf(polygon)
			for j := range corners {
				corners[j].Normal = normals[int(corners[j].Point)-m.base]
			}
		}
	}
}

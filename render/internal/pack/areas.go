package pack

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/render/internal/gpu"
	"footplate/render/internal/textures"
)

// mostRepeats is how many repeats of a texture are followed one by one, along each axis.
const mostRepeats = 2

// areasOn returns the areas of texture coordinates in which the face in hand shows some cells.
// Unless whole is true, they fall short of the cells: along an axis with many repeats, they hold only
// unbroken lines of cells, and where the texture is clamped, nothing beyond its edges.
func (p *packer) areasOn(material uint32, cells textures.Cells) (areas []textures.Area, whole bool) {
	uvs := noExtent()
	for _, index := range p.corners {
		uvs.add(p.shape.Vertices[index].UV.Vec3(0))
	}
	m := &p.mesh.Materials[material]
	var first, repeats [2]float32
	var endless [2]bool
	whole = true
	for axis, clamped := range [2]bool{m.ClampU, m.ClampV} {
		first[axis], repeats[axis] = 0, 1
		low, high := float32(math.Floor(float64(uvs.low[axis]))), float32(math.Ceil(float64(uvs.high[axis])))
		switch {
		case clamped:
			whole = whole && low >= 0 && high <= 1
		case high-low <= mostRepeats:
			first[axis], repeats[axis] = low, max(high-low, 1)
		default:
			cells, endless[axis], whole = unbroken(cells, axis), true, false
		}
	}
	for _, area := range cells.Areas() {
		for i := range int(repeats[0] * repeats[1]) {
			shift := mgl32.Vec2{first[0] + float32(i%int(repeats[0])), first[1] + float32(i/int(repeats[0]))}
			moved := textures.Area{Min: area.Min.Add(shift), Max: area.Max.Add(shift)}
			for axis := range endless {
				if endless[axis] {
					moved.Min[axis], moved.Max[axis] = uvs.low[axis]-1, uvs.high[axis]+1
				}
			}
			areas = append(areas, moved)
		}
	}
	return areas, whole
}

// unbroken keeps the rows (axis 0) or columns (axis 1) that are whole.
func unbroken(cells textures.Cells, axis int) textures.Cells {
	columns := ^uint32(0)
	for _, row := range cells {
		columns &= row
	}
	for i, row := range cells {
		if axis == 1 {
			cells[i] = columns
		} else if ^row != 0 {
			cells[i] = 0
		}
	}
	return cells
}

// triangle returns the vertices of the first three corners.
func (p *packer) triangle(corners []uint32) []gpu.Vertex {
	return []gpu.Vertex{p.shape.Vertices[corners[0]], p.shape.Vertices[corners[1]], p.shape.Vertices[corners[2]]}
}

// clip returns the part of a polygon whose texture coordinates lie in an area.
func clip(polygon []gpu.Vertex, area textures.Area) []gpu.Vertex {
	for side := range 4 {
		inside := func(v gpu.Vertex) float32 {
			if side < 2 {
				return v.UV[side] - area.Min[side]
			}
			return area.Max[side-2] - v.UV[side-2]
		}
		var kept []gpu.Vertex
		for i, a := range polygon {
			b := polygon[(i+1)%len(polygon)]
			if inside(a) >= 0 {
				kept = append(kept, a)
			}
			if inside(a)*inside(b) < 0 {
				t := inside(a) / (inside(a) - inside(b))
				a.Position, a.UV = a.Position.Add(b.Position.Sub(a.Position).Mul(t)), a.UV.Add(b.UV.Sub(a.UV).Mul(t))
				kept = append(kept, a)
			}
		}
		polygon = kept
	}
	return polygon
}

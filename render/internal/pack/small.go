package pack

import (
	"github.com/go-gl/mathgl/mgl32"

	"footplate/render/internal/gpu"
)

// smallVertices is the most vertices that take less time to move than a draw takes to make.
const smallVertices = 64

// Small keeps the vertices and indices of a model whose copies can be joined.
// The indices start with those of the opaque batches, and then the transparent ones, in order.
type Small struct {
	Vertices []gpu.Vertex
	Indices  []uint32
}

// smallOf returns nil for a shape with see-through faces, since those must keep the depths of its solid ones.
func smallOf(s *Shape) *Small {
	if len(s.Vertices) > smallVertices || len(s.Alpha) > 0 {
		return nil
	}
	return &Small{s.Vertices, s.Indices}
}

// AppendPlaced appends vertices as a matrix places them. shrink undoes its scale, for the normals.
func AppendPlaced(list, vertices []gpu.Vertex, m *mgl32.Mat4, shrink float32) []gpu.Vertex {
	for _, v := range vertices {
		p := v.Position
		x, y, z := float32(v.Normal[0])*shrink, float32(v.Normal[1])*shrink, float32(v.Normal[2])*shrink
		var normal mgl32.Vec3
		for axis := range p {
			v.Position[axis] = m[axis]*p[0] + m[4+axis]*p[1] + m[8+axis]*p[2] + m[12+axis]
			normal[axis] = (m[axis]*x + m[4+axis]*y + m[8+axis]*z) / 127
		}
		v.Normal = packNormal(normal)
		list = append(list, v)
	}
	return list
}

package mesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Builder puts a mesh together. The zero value is ready.
type Builder struct {
	mesh      Mesh
	materials map[Material]uint32
	renumber  []uint32
}

// Grow makes room for that many more vertices, indices and faces.
func (b *Builder) Grow(vertices, indices, faces int) {
	m := &b.mesh
	m.Vertices = slices.Grow(m.Vertices, vertices)
	m.Indices = slices.Grow(m.Indices, indices)
	m.Faces = slices.Grow(m.Faces, faces)
}

// Faces counts the faces added so far.
func (b *Builder) Faces() int { return len(b.mesh.Faces) }

// addVertex adds a vertex and returns its index, for addFace.
func (b *Builder) addVertex(v Vertex) uint32 {
	b.mesh.Vertices = append(b.mesh.Vertices, v)
	return uint32(len(b.mesh.Vertices) - 1)
}

// addFace adds a convex polygon over vertices already added, as a fan from the
// first. One with fewer than three corners is dropped.
func (b *Builder) addFace(material Material, twoSided bool, corners ...uint32) {
	if len(corners) < 3 {
		return
	}
	m := &b.mesh
	m.Faces = append(m.Faces, Face{uint32(len(m.Indices)), uint32(3 * (len(corners) - 2)), b.material(material), twoSided})
	for i := 2; i < len(corners); i++ {
		m.Indices = append(m.Indices, corners[0], corners[i-1], corners[i])
	}
}

// AddPolygon adds a convex polygon with vertices of its own.
func (b *Builder) AddPolygon(material Material, twoSided bool, corners ...Vertex) {
	indices := make([]uint32, 0, 8)
	for _, v := range corners {
		indices = append(indices, b.addVertex(v))
	}
	b.addFace(material, twoSided, indices...)
}

func (b *Builder) material(material Material) uint32 {
	m := &b.mesh
	n := len(m.Faces)
	if n > 0 && m.Materials[m.Faces[n-1].Material] == material {
		return m.Faces[n-1].Material
	}
	i, ok := b.materials[material]
	if !ok {
		if b.materials == nil {
			b.materials = map[Material]uint32{}
		}
		i = uint32(len(m.Materials))
		b.materials[material] = i
		m.Materials = append(m.Materials, material)
	}
	return i
}

// AddMesh adds a transformed copy of a mesh. A transform that mirrors it leaves
// its faces pointing outward.
func (b *Builder) AddMesh(source *Mesh, t mgl64.Mat4) {
	m := &b.mesh
	firstVertex, firstIndex := uint32(len(m.Vertices)), uint32(len(m.Indices))
	m.Vertices = append(m.Vertices, source.Vertices...)
	n := normalMatrix(t)
	for i := range source.Vertices {
		v := &m.Vertices[int(firstVertex)+i]
		p := apply(&t, float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2]))
		v.Position = mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}
		v.Normal = n.Mul3x1(v.Normal)
		square := v.Normal.Dot(v.Normal)
		if square > 0 && (square < 0.999 || square > 1.001) {
			v.Normal = v.Normal.Normalize()
		}
	}
	second, third := 1, 2
	if t.Mat3().Det() < 0 {
		second, third = 2, 1
	}
	for s := source.Indices; len(s) >= 3; s = s[3:] {
		m.Indices = append(m.Indices, firstVertex+s[0], firstVertex+s[second], firstVertex+s[third])
	}
	b.renumber = b.renumber[:0]
	for _, material := range source.Materials {
		b.renumber = append(b.renumber, b.material(material))
	}
	for _, f := range source.Faces {
		m.Faces = append(m.Faces, Face{firstIndex + f.First, f.Count, b.renumber[f.Material], f.TwoSided})
	}
}

// normalMatrix returns the matrix that carries normals through t, but for their length.
func normalMatrix(t mgl64.Mat4) mgl32.Mat3 {
	x, y, z := t.Mat3().Cols()
	columns := [3]mgl64.Vec3{y.Cross(z), z.Cross(x), x.Cross(y)}
	sign := 1.0
	if x.Dot(columns[0]) < 0 {
		sign = -1
	}
	var n mgl32.Mat3
	for i := range n {
		n[i] = float32(sign * columns[i/3][i%3])
	}
	return n
}

// Mesh returns what has been added, with its bounds, and empties the builder.
func (b *Builder) Mesh() *Mesh {
	m := b.mesh
	*b = Builder{}
	m.Bounds = m.BoundsUnder(mgl64.Ident4())
	return &m
}

package content

import "footplate/content/internal/mesh"

type (
	// Mesh is a static shape: vertices, triangles, and the faces and materials
	// that group them. It is shared once loaded, and must not be changed.
	Mesh = mesh.Mesh
	// MeshBuilder puts a mesh together from polygons and other meshes.
	MeshBuilder = mesh.Builder
	// Vertex is a corner of a face, with its colour and emission.
	Vertex = mesh.Vertex
	// Face is one polygon, as a run of clockwise triangles.
	Face = mesh.Face
	// Material is what faces must share to be drawn together.
	Material = mesh.Material
	// Glow fades a face as the camera comes near.
	Glow = mesh.Glow
	// Box is a box along the axes.
	Box = mesh.Box
)

// EmptyBox returns a box that holds nothing, ready to be added to.
func EmptyBox() Box { return mesh.EmptyBox() }

package content

import "footplate/content/internal/mesh"

type (
	// Mesh is a static shape: Vertices, three Indices for each triangle, the Faces
	// and Materials that group them, and its Bounds. It is shared once loaded, and
	// must not be changed. Triangles counts them, BoundsUnder gives the tight bounds
	// under a transform, and Stretched a copy that reaches sideways to another rail.
	Mesh = mesh.Mesh
	// MeshBuilder puts a mesh together. Its zero value is ready for AddPolygon,
	// which takes a convex polygon, and AddMesh, which takes a transformed copy of
	// another mesh; Mesh then returns the result.
	MeshBuilder = mesh.Builder
	// Vertex is a corner of a face: its Position and Normal, a UV whose v runs down
	// the image, its Colour and Emissive colour, and whether it KeepsBrightness at night.
	Vertex = mesh.Vertex
	// Face is one polygon, as clockwise triangles: Count of its mesh's indices from
	// the First. Material is an index too. It may be TwoSided.
	Face = mesh.Face
	// Material is what faces must share to be drawn together: Day and Night
	// textures, ClampU and ClampV where they do not repeat, Additive blending, a
	// Crossfade from day to night, and a Glow. The zero value is plain paint.
	Material = mesh.Material
	// Glow fades a face as the camera comes near: at a distance d its alpha is
	// multiplied by dⁿ/(dⁿ + Halfⁿ), n being Power, 2 or 4. The zero value is none.
	Glow = mesh.Glow
	// Box is a box along the axes, from Min to Max. Add and Join grow it to hold a
	// point or a box, and Under gives a box that holds it once it is transformed.
	Box = mesh.Box
)

// EmptyBox returns a box that holds nothing, ready to be added to.
func EmptyBox() Box { return mesh.EmptyBox() }

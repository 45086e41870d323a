package model

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/mesh"
)

// readOBJ puts each object's origin in its middle, since the format has none.
func readOBJ(folder fs.FS, name string) (*Model, error) {
	ld, _ := content.NewLoader(content.LoaderOptions{}) // only an encoding can be wrong
	f, found := content.NewLibrary(folder, "").Root().Find(name)
	if !found {
		return nil, errors.New("it cannot be opened")
	}
	ld.DetectEncoding(f)
	whole, names := ld.OBJParts(f)
	m := &Model{Images: map[*mesh.Texture]Image{}}
	for _, d := range ld.Diagnostics() {
		if d.Severity == diag.Error && d.Code != diag.FileNotFound && d.Code != diag.BadValue && d.Code != diag.UnknownCommand {
			return nil, fmt.Errorf("%s: %s", d.Pos, d.Message)
		}
		m.note(fmt.Sprintf("%s: %s", d.Pos, d.Message))
	}
	if whole == nil {
		return nil, errors.New("it cannot be read as OBJ")
	}
	var order []string
	faces := map[string][]mesh.Face{}
	for i, face := range whole.Faces {
		if faces[names[i]] == nil {
			order = append(order, names[i])
		}
		faces[names[i]] = append(faces[names[i]], face)
	}
	if len(order) > maxObjects || whole.Triangles() > maxTriangles || len(whole.Vertices) > maxVertices {
		return nil, errTooLarge
	}
	for _, each := range order {
		part := Transformed(subset(whole, faces[each]), mgl64.Scale3D(-1, 1, -1))
		origin := part.Bounds.Centre()
		o := Object{Name: cmp.Or(each, stem(name)), Origin: origin, Axes: mgl64.Ident3(), Mesh: Transformed(part, mgl64.Translate3D(origin.Mul(-1).Elem()))}
		_, err := m.add(o)
		if err != nil {
			return nil, err
		}
	}
	for _, material := range whole.Materials {
		t := material.Day
		if t != nil && m.Images[t].Data == nil {
			data, err := PNG(t)
			if err != nil {
				return nil, err
			}
			m.Images[t] = Image{stem(filepath.ToSlash(t.Name())), ".png", data}
		}
	}
	return m, nil
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// subset returns a mesh of some faces of another, with only the vertices that they use.
func subset(whole *mesh.Mesh, faces []mesh.Face) *mesh.Mesh {
	part, numbers := &mesh.Mesh{Materials: whole.Materials}, map[uint32]uint32{}
	for _, f := range faces {
		indices := whole.Indices[f.First:][:f.Count]
		f.First = uint32(len(part.Indices))
		part.Faces = append(part.Faces, f)
		for _, i := range indices {
			_, known := numbers[i]
			if !known {
				numbers[i] = uint32(len(part.Vertices))
				part.Vertices = append(part.Vertices, whole.Vertices[i])
			}
			part.Indices = append(part.Indices, numbers[i])
		}
	}
	return part
}

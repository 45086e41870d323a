package content

import (
	"footplate/content/diag"
	"footplate/content/help"
	"footplate/content/internal/format/b3d"
	"footplate/content/internal/format/wavefront"
	"footplate/content/internal/format/xfile"
	"footplate/content/mesh"
	"footplate/content/picture"
)

// maxGeometry bounds the vertices and triangles of one add-on, at about a gigabyte.
const maxGeometry = 30_000_000

// Mesh returns the static object in a file, or nil if nothing usable is there.
// An empty file gives an empty mesh, since routes use such files to show
// nothing. at is the place of the reference.
func (ld *Loader) Mesh(f File, at diag.Pos) *mesh.Mesh {
	if ld.used.geometry.Load() > maxGeometry {
		ld.Errorf(at, diag.LimitExceeded, "the add-on's objects hold over %d million vertices and triangles; this and later ones are left out", maxGeometry/1_000_000)
		return nil
	}
	return Once(ld, f, at, func(ld *Loader) *mesh.Mesh {
		source := &objectFile{ld, f, f.String()}
		parse := meshFormat(f.Ext())
		if parse == nil {
			source.reportUnsupported()
			return nil
		}
		data, ok := ld.read(f, diag.Pos{}, maxTextSize)
		if !ok {
			return nil
		}
		m := parse(source, data)
		if m != nil {
			ld.used.geometry.Add(int64(len(m.Vertices) + len(m.Indices)/3))
		}
		return m
	})
}

// OBJParts reads an OBJ file for importing: with x mirrored, whichever program wrote it, and with
// the name of the object that each face belongs to. The mesh is nil if nothing usable is there.
func (ld *Loader) OBJParts(f File) (m *mesh.Mesh, names []string) {
	text, ok := ld.Text(f, diag.Pos{})
	if !ok {
		return nil, nil
	}
	return wavefront.ParseParts(&objectFile{ld, f, f.String()}, text)
}

// meshFormat returns the parser for an extension, or nil.
func meshFormat(ext string) func(*objectFile, []byte) *mesh.Mesh {
	switch ext {
	case ".csv":
		return func(o *objectFile, data []byte) *mesh.Mesh { return b3d.Parse(o, o.Decode(data), b3d.CSV) }
	case ".b3d":
		return func(o *objectFile, data []byte) *mesh.Mesh { return b3d.Parse(o, o.Decode(data), b3d.B3D) }
	case ".x":
		return func(o *objectFile, data []byte) *mesh.Mesh { return xfile.Parse(o, data) }
	case ".obj":
		return func(o *objectFile, data []byte) *mesh.Mesh { return wavefront.Parse(o, o.Decode(data)) }
	}
	return nil
}

// MeshHelp describes to an editor the objects whose files have an extension. It is nil for those
// that only programs write.
func MeshHelp(ext string) *help.Format {
	switch ext {
	case ".csv":
		return b3d.Help(b3d.CSV)
	case ".b3d":
		return b3d.Help(b3d.B3D)
	}
	return nil
}

// foreignObjects names the simulators whose objects are known but not read.
var foreignObjects = map[string]string{".l3dobj": "Loksim3D", ".l3dgrp": "Loksim3D", ".s": "Microsoft Train Simulator"}

// objectFile is a file being read, as the parsers of objects see it.
type objectFile struct {
	*Loader
	file File
	name string
}

func (o *objectFile) reportUnsupported() {
	if simulator, ok := foreignObjects[o.file.Ext()]; ok {
		o.Errorf(o.file.Pos(), diag.Unsupported, "this is an object for %s, which is not supported; convert it to CSV, B3D, X or OBJ", simulator)
	} else {
		o.Errorf(o.file.Pos(), diag.Unsupported, "this is not a static object, whose name would end in .csv, .b3d, .x or .obj")
	}
}

func (o *objectFile) Name() string { return o.name }

func (o *objectFile) Texture(name string, key picture.ColourKey, at diag.Pos) *mesh.Texture {
	if o.bveTs && o.file.Ext() == ".x" {
		key = picture.ColourKey{}
	}
	return o.Loader.Texture(o.findImage(o.file.Dir(), name, at), key, at)
}

func (o *objectFile) Redirect(name string, at diag.Pos) *mesh.Mesh {
	f, _ := o.Find(o.file.Dir(), name, at)
	return o.Mesh(f, at)
}

func (o *objectFile) Library(name string, at diag.Pos) (mesh.Source, string, bool) {
	f, ok := o.Find(o.file.Dir(), name, at)
	if !ok {
		return nil, "", false
	}
	text, ok := o.Text(f, at)
	return &objectFile{o.Loader, f, f.String()}, text, ok
}

// MeshFiles returns the file that each of the library's loaded meshes came from.
// No load may be running.
func (l *Library) MeshFiles() map[*mesh.Mesh]File {
	l.mu.Lock()
	defer l.mu.Unlock()
	files := map[*mesh.Mesh]File{}
	for key, p := range l.parsed {
		m, ok := p.value.(*mesh.Mesh)
		if ok && m != nil && (!files[m].Exists() || key.path < files[m].path) {
			files[m] = File{library: l, path: key.path}
		}
	}
	return files
}

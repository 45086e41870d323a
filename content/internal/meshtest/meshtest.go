// Package meshtest helps the tests of the object formats, which load their files
// as a route would.
package meshtest

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/mesh"
)

// Files is a library's files, by name.
type Files map[string]string

// Result is a loaded object, whose mesh may be nil.
type Result struct {
	*mesh.Mesh
	Findings []diag.Diagnostic
}

// Load loads an object from a library that holds it and the files beside it.
// Empty images a.png and b.png are always there.
func Load(name, text string, beside ...Files) Result {
	files := fstest.MapFS{name: {Data: []byte(text)}, "a.png": {}, "b.png": {}}
	for _, more := range beside {
		for name, text := range more {
			files[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	f, _ := content.NewLibrary(files, "").Root().Find(name)
	ld, _ := content.NewLoader(content.LoaderOptions{}) // no encoding, so no error
	return Result{ld.Mesh(f, diag.Pos{}), ld.Diagnostics()}
}

// Clean fails the test unless there is a mesh, and no finding worse than a note.
func (r Result) Clean(t testing.TB) Result {
	t.Helper()
	r.Finds(t)
	if r.Mesh == nil {
		t.Fatal("there is no mesh")
	}
	return r
}

// Finds fails the test unless the warnings and errors are those given, each as
// "line:column severity code".
func (r Result) Finds(t testing.TB, want ...string) Result {
	t.Helper()
	var got []string
	for _, d := range r.Findings {
		if d.Severity > diag.Note {
			got = append(got, fmt.Sprintf("%d:%d %s %s", d.Pos.Line, d.Pos.Column, d.Severity, d.Code))
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("found %q, want %q\n%v", got, want, r.Findings)
	}
	return r
}

// Has reports whether there is a finding with a code.
func (r Result) Has(code diag.Code) bool {
	return slices.ContainsFunc(r.Findings, func(d diag.Diagnostic) bool { return d.Code == code })
}

// Spans fails the test unless the mesh has these bounds.
func (r Result) Spans(t testing.TB, low, high mgl64.Vec3) {
	t.Helper()
	if !(r.Bounds.Min.Sub(low).Len()+r.Bounds.Max.Sub(high).Len() < 1e-4) {
		t.Errorf("the bounds are %v, want %v to %v", r.Bounds, low, high)
	}
}

// Corner returns the first vertex of a face.
func (r Result) Corner(face int) mesh.Vertex { return r.Vertices[r.Indices[r.Faces[face].First]] }

// Material returns a face's material.
func (r Result) Material(face int) mesh.Material { return r.Materials[r.Faces[face].Material] }

// Outward reports whether every triangle is clockwise when seen from where its normals point.
func (r Result) Outward() bool {
	for t := range slices.Chunk(r.Indices, 3) {
		a, b, c := r.Vertices[t[0]], r.Vertices[t[1]], r.Vertices[t[2]]
		if b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)).Dot(a.Normal) < 0 {
			return false
		}
	}
	return true
}

// Look describes all that decides how the mesh is drawn, to three decimals.
func (r Result) Look() string {
	var b strings.Builder
	for i, f := range r.Faces {
		m := r.Material(i)
		for _, texture := range []*mesh.Texture{m.Day, m.Night} {
			if texture != nil {
				b.WriteString(texture.Name())
			}
		}
		m.Day, m.Night = nil, nil
		fmt.Fprintln(&b, m, f.TwoSided)
		for _, index := range r.Indices[f.First:][:f.Count] {
			v := r.Vertices[index]
			fmt.Fprintf(&b, "\t%.3f %.3f %.3f %v %v %v\n", v.Position, v.Normal, v.UV, v.Colour, v.Emissive, v.KeepsBrightness)
		}
	}
	return strings.ReplaceAll(b.String(), "-0.000", "0.000")
}

// Matches fails the test unless two objects look the same.
func (r Result) Matches(t testing.TB, want Result) {
	t.Helper()
	if r.Mesh == nil || len(want.Faces) == 0 {
		t.Fatalf("there is nothing to compare: %v", r.Findings)
	}
	if got, want := r.Look(), want.Look(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// Sound fails the test if the mesh is unsafe to draw, or is nil with no error to say why.
func (r Result) Sound(t testing.TB) {
	t.Helper()
	if r.Mesh == nil {
		if !slices.ContainsFunc(r.Findings, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }) {
			t.Fatal("there is neither a mesh nor an error")
		}
		return
	}
	for _, f := range r.Faces {
		if f.Count == 0 || f.Count%3 != 0 || int(f.First+f.Count) > len(r.Indices) || int(f.Material) >= len(r.Materials) {
			t.Fatalf("face %v does not fit the mesh", f)
		}
	}
	if len(r.Indices) > 0 && int(slices.Max(r.Indices)) >= len(r.Vertices) {
		t.Fatal("an index is beyond the vertices")
	}
	for _, v := range r.Vertices {
		sum := float64(v.Position.Len()) + float64(v.UV[0]) + float64(v.UV[1])
		if math.IsNaN(sum-sum) || !(math.Abs(float64(v.Normal.Len())-1) < 0.01) {
			t.Fatalf("vertex %v is not finite, or its normal is no unit", v)
		}
	}
}

package model

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/mesh"
)

const blenderCab = "../../../footplate/testdata/blender/cab.glb"

// triangle returns a glTF file of one textured triangle on a child node. Its image is clear and red.
func triangle() string {
	var data, picture bytes.Buffer
	binary.Write(&data, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0})
	png.Encode(&picture, &image.NRGBA{Pix: []byte{255, 0, 0, 0}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	return fmt.Sprintf(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
"nodes":[{"translation":[1,2,-3],"children":[1]},{"name":"A","mesh":0,"scale":[2,2,2]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
"materials":[{"alphaMode":"OPAQUE","emissiveFactor":[1,0,0],"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
"textures":[{"source":0}],"images":[{"uri":"data:image/png;base64,%s"}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":"data:;base64,%s"}]}`,
		base64.StdEncoding.EncodeToString(picture.Bytes()), base64.StdEncoding.EncodeToString(data.Bytes()))
}

func readText(text string) (*Model, error) {
	return readGLTF(fstest.MapFS{"m": {Data: []byte(text)}}, "m")
}

// front returns the side from which a mesh's first triangle is seen.
func front(m *mesh.Mesh) float32 {
	a, b, c := m.Vertices[m.Indices[0]].Position, m.Vertices[m.Indices[1]].Position, m.Vertices[m.Indices[2]].Position
	return b.Sub(a).Cross(c.Sub(a))[2]
}

func TestAFaceKeepsItsPlaceSideAndPaint(t *testing.T) {
	for mode, alpha := range map[string]uint32{"OPAQUE": 0xffff, "BLEND": 0} {
		m, err := readText(strings.Replace(triangle(), "OPAQUE", mode, 1))
		if err != nil {
			t.Fatal(err)
		}
		o := m.Objects[0]
		if o.Origin != (mgl64.Vec3{1, 2, 3}) || o.Mesh.Bounds.Max != (mgl64.Vec3{2, 2, 0}) || front(o.Mesh) >= 0 || o.Mesh.Vertices[0].Emissive != [3]uint8{255, 0, 0} {
			t.Errorf("got %+v with %+v", o, o.Mesh)
		}
		picture, _ := png.Decode(bytes.NewReader(m.Images[o.Mesh.Materials[0].Day].Data))
		if _, _, _, a := picture.At(0, 0).RGBA(); a != alpha {
			t.Errorf("%s has an alpha of %d", mode, a)
		}
	}
}

func TestAnOBJFacesTheSameWay(t *testing.T) {
	path := filepath.Join(t.TempDir(), "m.OBJ")
	os.WriteFile(path, []byte("shadow_obj none\r\no A\r\nv 1 2 -3\r\nv 3 2 -3\r\nv 1 4 -3\r\nf 1 2 3\r\no B b\r\nf 3 2 1\r\n"), 0o666)
	m, err := Read(path)
	if err != nil || len(m.Objects) != 2 {
		t.Fatal(m, err)
	}
	a, b := m.Objects[0], m.Objects[1]
	if a.Origin != (mgl64.Vec3{2, 3, 3}) || front(a.Mesh) >= 0 || b.Name != "B b" || front(b.Mesh) <= 0 {
		t.Errorf("got %+v and %+v", a, b)
	}
}

func TestBlendersCabKeepsParentsAndAxes(t *testing.T) {
	m, err := Read(blenderCab)
	if err != nil {
		t.Fatal(err)
	}
	needle := m.Objects[slices.IndexFunc(m.Objects, func(o Object) bool { return o.Name == "Speedometer needle" })]
	if needle.Parent != "Speedometer dial" || needle.Axes.Col(1).Sub(mgl64.Vec3{0, 0.5, -0.866}).Len() > 1e-3 || m.Camera.Forward[2] < 0.999 || len(m.Notes) > 0 {
		t.Errorf("the needle is %+v, the camera %v and the notes %v", needle, m.Camera, m.Notes)
	}
}

func TestBrokenAndHugeModelsAreRefusedWithTheCause(t *testing.T) {
	nodes, children := "", "1"
	for i := range maxObjects {
		nodes, children = nodes+`,{"mesh":0}`, fmt.Sprint(children, ",", i+2)
	}
	for _, c := range []struct{ old, with, cause string }{
		{`"2.0"`, `"1.0"`, "version"},
		{`"children":[1]`, `"children":[0]`, "its own parent"},
		{`"mesh":0`, `"mesh":7`, "mesh 7"},
		{`"count":3`, `"count":4000000000`, "past the end"},
		{`"byteLength":36`, `"byteLength":99`, "past the end"},
		{`[2,2,2]`, `[1e30,1,1]`, "check its scale"},
		{`data:;base64`, `../secret.bin`, "outside the model's folder"},
		{`data:;base64`, `lost.bin`, "there is no file"},
		{`png;base64,`, `png;base64,AAAA`, "damaged"},
		{`"scenes"`, `"extensionsRequired":["KHR_draco_mesh_compression"],"scenes"`, "without compression"},
		{`[1]}`, "[" + children + "]}" + nodes, "over 2000 objects"},
		{`{"asset"`, `glTF`, "cut short"},
		{`}]}`, `}]`, "not valid glTF"},
	} {
		_, err := readText(strings.Replace(triangle(), c.old, c.with, 1))
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.40s gave %v, want %q", c.with, err, c.cause)
		}
	}
}

func TestFileNamesSuitEverySystem(t *testing.T) {
	var got []string
	names := FileNames{}
	for _, title := range []string{"Lamp", "lamp", "../a,b;c", "針", "CON"} {
		got = append(got, names.New(title, ".b3d"))
	}
	if !slices.Equal(got, []string{"Lamp.b3d", "lamp_2.b3d", "a_b_c.b3d", "Part.b3d", "CON_.b3d"}) {
		t.Error(got)
	}
}

func FuzzGLTF(f *testing.F) {
	text := triangle()
	f.Add([]byte(text))
	f.Add([]byte(strings.Replace(text, `"material":0`, `"material":0,"mode":5,"indices":0`, 1)))
	glb, _ := binary.Append([]byte("glTF"), binary.LittleEndian, []uint32{2, uint32(20 + len(text)), uint32(len(text))})
	f.Add(append(glb, "JSON"+text...))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := readText(string(data))
		if err != nil {
			return
		}
		for _, o := range m.Objects {
			written := B3D(o.Mesh, func(*mesh.Texture) string { return "a.png" })
			if bytes.Contains(written, []byte("NaN")) || bytes.Contains(written, []byte("Inf")) || !(o.Axes.Trace() <= 3.01) {
				t.Errorf("%v with axes %v is written as %s", o.Name, o.Axes, written)
			}
		}
	})
}

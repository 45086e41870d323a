package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/edit"
	"footplate/content"
	"footplate/content/anim"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A bench is a model and the folder that it is imported into.
type bench struct {
	*testing.T
	dir string
}

const leverAndGrip = `{"name":"Lever","mesh":0,"translation":[1,0,0],"children":[1]},{"name":"Grip","mesh":0,"translation":[0,2,0]}`

// export writes a model whose nodes are all copies of one triangle, and imports it.
func (b bench) export(roots, nodes string) (Result, error) {
	const text = `{"asset":{"version":"2.0"},"scenes":[{"nodes":[%s]}],"nodes":[%s],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"componentType":5121,"count":3,"type":"VEC3"}],"bufferViews":[{"byteLength":9}],"buffers":[{"uri":"data:;base64,AAAAAQAAAAEA"}]}`
	path := filepath.Join(b.dir, "m.gltf")
	must(0, os.WriteFile(path, fmt.Appendf(nil, text, roots, nodes), 0o666))
	return Import(path, b.dir, false)
}

func (b bench) read(name string) string { return string(must(os.ReadFile(filepath.Join(b.dir, name)))) }

func (b bench) change(name, old, with string) {
	if !strings.Contains(b.read(name), old) {
		b.Fatalf("%q is not in %s", old, b.read(name))
	}
	must(0, os.WriteFile(filepath.Join(b.dir, name), []byte(strings.Replace(b.read(name), old, with, 1)), 0o666))
}

// corners returns where the first vertex of each mesh is.
func (b bench) corners() (all []string) {
	f, _, _ := new(addon.Libraries).Open(filepath.Join(b.dir, "m.animated"))
	ld, scene := addon.Options{}.Loader(), &content.Scene{}
	a := anim.NewAnimation(must(addon.LoadObject(ld, f)), anim.Options{})
	a.Update(0, mgl64.Ident4(), anim.Resting{})
	a.AppendTo(scene, mgl64.Ident4(), anim.DrawOptions{})
	for _, m := range scene.Models {
		p := m.Mesh.Vertices[0].Position
		at := mgl64.TransformCoordinate(mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}, m.Transform)
		all = append(all, edit.Numbers(at[:]...))
	}
	if len(ld.Diagnostics()) > 0 {
		b.Error(ld.Diagnostics())
	}
	return all
}

func (b bench) expect(corners ...string) {
	b.Helper()
	if got := b.corners(); fmt.Sprint(got) != fmt.Sprint(corners) {
		b.Errorf("the meshes are at %q, want %q, in\n%s", got, corners, b.read("m.animated"))
	}
}

const quarterTurn = "RotateXFunction = Pi / 2 ; mine"

func TestImportingAgainKeepsFormulasAndCarriesChildren(t *testing.T) {
	b := bench{t, t.TempDir()}
	must(b.export("0", leverAndGrip))
	b.expect("1, 0, 0", "1, 2, 0")
	b.change("m.animated", "Position = 1, 0, 0", "Position = 1, 0, 0\r\n"+quarterTurn)
	must(b.export("0", leverAndGrip))
	b.expect("1, 0, 0", "1, 0, 2")
	before := b.read("m.animated") + b.read("m/Grip.b3d")
	if r := must(b.export("0", leverAndGrip)); r.Updated != 0 || b.read("m.animated")+b.read("m/Grip.b3d") != before {
		t.Errorf("the same model changed something: %+v", r)
	}
	must(b.export("0", strings.NewReplacer("[1,0,0]", "[5,0,0]", "[0,2,0]", "[0,3,0]").Replace(leverAndGrip)))
	b.expect("5, 0, 0", "5, 0, 3")
	b.change("m.animated", quarterTurn, "")
	must(0, new(edit.History).Do("carry", func(s *edit.Step) error { return Carry(s, filepath.Join(b.dir, "m.animated")) }))
	b.expect("5, 0, 0", "5, 3, 0")
}

func TestAPivotOfTheUsersOwnOutlivesANewShape(t *testing.T) {
	b := bench{t, t.TempDir()}
	must(b.export("0", `{"name":"A","mesh":0}`))
	b.change("m.animated", "Position = 0, 0, 0", "Position = 0, 1, 0")
	b.change("m/A.b3d", keptBelow, keptBelow+"\r\nTranslateAll 0, -1, 0")
	if r := must(b.export("0", `{"name":"A","mesh":0,"scale":[2,2,2]}`)); r.Updated != 1 || !strings.Contains(b.read("m.animated"), "0, 1, 0") {
		t.Errorf("%+v left %s", r, b.read("m.animated"))
	}
	b.expect("0, 0, 0")
	must(b.export("0", `{"name":"A","mesh":0,"translation":[0,0,-4]}`))
	b.expect("0, 0, 4")
}

func TestRenamedAndRemovedObjectsLoseNoWork(t *testing.T) {
	b := bench{t, t.TempDir()}
	const others = `,{"name":"Still","mesh":0,"translation":[0,1,0]},{"name":"Lamp","mesh":0,"translation":[0,2,0]}`
	must(b.export("0,1,2", `{"name":"Cube","mesh":0}`+others))
	b.change("m.animated", "Position = 0, 0, 0", "Position = 0, 0, 0\r\n"+quarterTurn)
	b.change("m.animated", "Position = 0, 2, 0", "Position = 0, 2, 0\r\nStateFunction = doors")
	r := must(b.export("0", `{"name":"針","mesh":0}`))
	text := b.read("m.animated")
	_, still := os.Stat(filepath.Join(b.dir, "m", "Still.b3d"))
	if r.Added != 0 || r.Removed != 1 || len(r.Notes) != 1 || still == nil || !strings.Contains(text, "; 針") || !strings.Contains(text, quarterTurn) {
		t.Errorf("%+v left %s", r, text)
	}
	b.expect("0, 0, 0", "0, 2, 0")
}

func TestFilesThatAreNotOursAreNotReplaced(t *testing.T) {
	b := bench{t, t.TempDir()}
	must(0, os.Mkdir(filepath.Join(b.dir, "m"), 0o777))
	must(0, os.WriteFile(filepath.Join(b.dir, "m", "a.B3D"), []byte("theirs"), 0o666))
	must(b.export("0", `{"name":"A","mesh":0}`))
	b.change("m/A_2.b3d", "Color 255,255,255", "Color 9,9,9")
	must(b.export("0", `{"name":"A","mesh":0}`))
	before := b.read("m.animated")
	_, err := b.export("0,1", `{"name":"B","mesh":0},{"name":"A","mesh":0,"scale":[2,2,2]}`)
	if err == nil || b.read("m.animated") != before || b.read("m/a.B3D") != "theirs" || !strings.Contains(b.read("m/A_2.b3d"), "9,9,9") {
		t.Errorf("got %v, and %s", err, b.read("m.animated"))
	}
}

func TestACabIsTurnedAndMovedToPutItsCameraAtTheEye(t *testing.T) {
	b := bench{t, t.TempDir()}
	// The camera looks along glTF's +x, at a triangle 2 m away.
	must(b.export("0,1", `{"name":"A","mesh":0,"translation":[3,1,0]},{"camera":0,"translation":[1,1,0],"rotation":[0,-0.70710678,0,0.70710678]}`))
	result := must(Import(filepath.Join(b.dir, "m.gltf"), filepath.Join(b.dir, "train"), true))
	if !strings.Contains(b.read("train/panel.animated"), "Position = 0, 2.65, 10.3") || b.read("train/train.dat") == "" {
		t.Errorf("%+v wrote %s", result, b.read("train/panel.animated"))
	}
}

func TestImportingAgainKeepsEachFilesEncoding(t *testing.T) {
	const remark = "; 表の壁です。ここで回転させます。\r\n"
	for name, saved := range map[string]encoding.Encoding{
		"Shift_JIS": japanese.ShiftJIS, "UTF-8 with a mark": unicode.UTF8BOM, "UTF-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	} {
		plain, other := bench{t, t.TempDir()}, bench{t, t.TempDir()}
		files := []string{"m.animated", "m/A.b3d"}
		text := func(b bench, file string) string { return strings.TrimPrefix(b.read(file), "\uFEFF") }
		for b, as := range map[bench]encoding.Encoding{plain: encoding.Nop, other: saved} {
			must(b.export("0", `{"name":"A","mesh":0}`))
			for _, file := range files {
				b.change(file, b.read(file), must(as.NewEncoder().String(text(b, file)+remark)))
			}
			must(b.export("0,1", `{"name":"A","mesh":0,"scale":[2,2,2]},{"name":"屋根","mesh":0}`))
		}
		for _, file := range files {
			if other.read(file) != must(saved.NewEncoder().String(text(plain, file))) {
				t.Errorf("in %s, %s is %q", name, file, other.read(file))
			}
		}
	}
}

func TestACabIsNotImportedIntoTheFolderOfAVehicle(t *testing.T) {
	b := bench{t, t.TempDir()}
	must(b.export("0", `{"name":"A","mesh":0}`))
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "Unit.txt"), []byte("BveTs Vehicle 2.00\nParameters = p.txt\n"), 0o666))
	_, err := Import(filepath.Join(b.dir, "m.gltf"), dir, true)
	left := must(os.ReadDir(dir))
	if err == nil || !strings.Contains(err.Error(), "BVE 5 vehicle Unit.txt") || len(left) != 1 {
		t.Errorf("got %v, leaving %v", err, left)
	}
}

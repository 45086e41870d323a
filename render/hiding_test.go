package render

import (
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/mesh"
	"footplate/render/internal/gpu"
	"footplate/route"
)

// card passes for a graphics card, on which nothing is hidden by us and no shader is spared any work.
type card struct{ gpu.Device }

func (c card) Traits() gpu.Traits {
	traits := c.Device.Traits()
	traits.Software = false
	return traits
}

// lamp returns a sheet that is absent but for a small square, and is mapped from the coordinate u on.
func lamp(half, u float32) *mesh.Mesh {
	texture := painted(128, func(x, y int) [4]uint8 {
		if x >= 16 && x < 24 && y >= 80 && y < 88 {
			return blue
		}
		return [4]uint8{}
	})
	sheet := pane(half, white, mesh.Material{Day: texture})
	for i := range sheet.Vertices {
		sheet.Vertices[i].UV[0] += u
	}
	return sheet
}

// clutter returns a random place that is turned any way, and at times mirrored.
func clutter(random *rand.Rand, reach float64) mgl64.Mat4 {
	place := mgl64.Translate3D(random.NormFloat64()*reach/3, random.NormFloat64()*reach/4, random.Float64()*reach)
	axis := mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize()
	return place.Mul4(mgl64.HomogRotate3D(random.Float64()*3, axis)).Mul4(mgl64.Scale3D(float64(1-2*random.IntN(2)), 1, 1))
}

func clutteredScene(random *rand.Rand) (*route.Grid, content.Scene) {
	twoSided := plain(6, blue)
	twoSided.Faces[0].TwoSided = true
	frame := painted(128, func(x, y int) [4]uint8 { return [][4]uint8{green, {}}[min(x, y, 127-x, 127-y, 12)/12] })
	meshes := []*mesh.Mesh{
		plain(9, red), twoSided, plain(0.4, white), plain(7, glass(green)), lamp(8, -1),
		pane(8, white, mesh.Material{Day: frame}), pane(5, white, mesh.Material{Day: filled(green), Night: filled(red)}),
	}
	scene := content.Scene{Light: noon, Background: content.Background{Texture: filled([4]uint8{90, 90, 0, 255})}}
	var line []route.Placement
	for i := range 210 {
		m := model(meshes[i%len(meshes)], 0, 0, 0)
		m.Transform = clutter(random, 120)
		if i%5 == 0 {
			scene.Models = append(scene.Models, m)
		} else {
			line = append(line, route.Placement{Mesh: m.Mesh, Transform: m.Transform})
		}
	}
	scene.Cab = []content.Model{model(plain(0.5, red), 0.3, -0.7, 1), model(plain(0.2, white), 0, 0, 1.2), model(lamp(0.5, 0), 0.3, -0.2, 0.9)}
	scene.Cab = append(scene.Cab, model(pane(0.6, white, mesh.Material{Day: frame}), 0, 0, 1.1), model(plain(0.4, glass(blue)), 0, -0.3, 1.3))
	return route.NewGrid(line), scene
}

// expectSameAsUnhidden draws cluttered scenes with hiding and without, and returns how many triangles were left out.
func expectSameAsUnhidden(t *testing.T, options Options, rounds int, change func(*content.Scene, *rand.Rand)) (hidden int) {
	if !drawsOffscreen {
		t.Skip("this build cannot draw without a window")
	}
	runtime.LockOSThread()
	size, viewport, random := image.Pt(700, 380), image.Rect(43, 5, 693, 367), rand.New(rand.NewPCG(7, 8))
	r, err := NewOffscreen(size, options)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	if !r.Software() {
		t.Skip("a graphics card hides faces by itself")
	}
	software := r.device.Device
	for round := range rounds {
		grid, scene := clutteredScene(random)
		scene.Camera = content.Camera{Forward: mgl64.Vec3{random.NormFloat64() / 5, random.NormFloat64() / 5, 1}, Up: mgl64.Vec3{random.NormFloat64() / 9, 1, 0}}
		change(&scene, random)
		drawOn := func(device gpu.Device) ([]byte, int) {
			r.device.Device = device
			r.Clear(size, color.NRGBA{255, 0, 255, 255})
			r.Draw(grid, &scene, viewport)
			return r.Picture().Pix, r.Stats().Triangles
		}
		r.device.Device = software
		r.Complete(grid, &scene, viewport.Size(), nil)
		got, some := drawOn(software)
		want, all := drawOn(card{software})
		if !slices.Equal(got, want) {
			t.Fatalf("round %d gives another picture", round)
		}
		hidden += max(all-some, 0)
	}
	return hidden
}

func TestHidingChangesNoPixel(t *testing.T) {
	hidden := expectSameAsUnhidden(t, Options{Filter: Bilinear}, 12, func(scene *content.Scene, random *rand.Rand) {
		scene.FlatCab = random.IntN(4) == 0
		scene.Cab[2+random.IntN(3)].Shift = mgl32.Vec2{random.Float32(), random.Float32()}
	})
	if hidden == 0 {
		t.Error("nothing was left out")
	}
}

func TestHidingChangesNoSample(t *testing.T) {
	expectSameAsUnhidden(t, Options{Filter: Bilinear, Samples: 4}, 1, func(scene *content.Scene, _ *rand.Rand) {
		// This roof ends 99.7 pixels down, so it covers the centres of a row of tiles, but not all their samples.
		scene.Camera, scene.Cab = content.Camera{}, []content.Model{model(plain(2, red), 0, 2.18605, 1)}
	})
}

// scissors notes the pixels that each draw may touch.
type scissors struct {
	gpu.Null
	now   image.Rectangle
	areas []int
}

func (s *scissors) SetViewport(_ image.Point, part image.Rectangle) { s.now = part }
func (s *scissors) SetScissor(_ image.Point, part image.Rectangle)  { s.now = part }
func (s *scissors) Draw(*gpu.Draw)                                  { s.areas = append(s.areas, s.now.Dx()*s.now.Dy()) }

func TestOnlyTheMarkOfALargeSheetIsDrawn(t *testing.T) {
	for _, u := range []float32{0, -1} {
		device := &scissors{}
		s := &stage{newRenderer(device, Options{}), nil, content.Scene{Light: noon}, image.Pt(1280, 720)}
		s.scene.Cab = []content.Model{model(lamp(0.4, u), 0, 0, 1)}
		s.settle()
		s.scene.Cab[0].Shift = mgl32.Vec2{0.5, 0}
		s.step()
		s.Close()
		if len(device.areas) != 2 || device.areas[0] > 100*100 || device.areas[1] < 690*690 {
			t.Errorf("mapped from %v, it was drawn in %v pixels, in place and then shifted", u, device.areas)
		}
	}
}

func TestAWallHidesWhatIsBehindItButNotWhatIsOnIt(t *testing.T) {
	s := blindStage(t, Options{}, placed(plain(30, red), 0, 0, 20), placed(plain(5, blue), 0, 0, 150), placed(plain(5, glass(blue)), 0, 0, 40))
	s.scene.Models = []content.Model{model(plain(1, green), 0, 0, 21)}
	if stats := s.settle(); stats.Triangles != 2 {
		t.Errorf("behind the wall: %+v", stats)
	}
	s.scene.Models[0].Transform[14] = 20
	if stats := s.step(); stats.Triangles != 4 {
		t.Errorf("on the wall: %+v", stats)
	}
}

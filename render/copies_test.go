package render

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/mesh"
)

// vane returns a small mesh with two opaque batches and a transparent one.
func vane(holed *mesh.Texture) *mesh.Mesh {
	var b mesh.Builder
	addPane(&b, mgl32.Vec3{-1, 0, 0}, 0.5, red, mesh.Material{})
	addPane(&b, mgl32.Vec3{0, 0, 0}, 0.5, white, mesh.Material{Day: holed})
	addPane(&b, mgl32.Vec3{1, 0, 0}, 0.5, white, mesh.Material{Day: filled(blue)})
	return b.Mesh()
}

func TestJoinedCopiesLookAsTheyDoOneByOne(t *testing.T) {
	holed := painted(8, func(x, _ int) [4]uint8 { return [][4]uint8{green, {}}[x/4] })
	random, shared := rand.New(rand.NewPCG(1, 2)), vane(holed)
	var together, apart []content.Model
	for i := range 60 {
		m := model(shared, float64(i%10*3-14), float64(i/10*3-8), 30)
		m.Transform = m.Transform.Mul4(mgl64.HomogRotate3DY(random.Float64() - 0.5)).Mul4(mgl64.Scale3D(float64(1-2*(i%2)), 1, 1))
		together = append(together, m)
		m.Mesh = vane(holed)
		apart = append(apart, m)
	}
	s := litStage(t)
	s.scene.Camera.Up = mgl64.Vec3{0.1, 1, 0}
	s.scene.Light = content.Light{Ambient: mgl32.Vec3{0.2, 0.2, 0.2}, Diffuse: mgl32.Vec3{0.8, 0.8, 0.8}, ToSun: mgl32.Vec3{0.8, 0, -0.6}}
	s.scene.Models = apart
	each, want := s.settle(), s.Picture()
	s.scene.Models = together
	joined, got := s.settle(), s.Picture()
	if joined.Draws > 6 || joined.Triangles != each.Triangles || each.Draws < 120 {
		t.Errorf("joined: %+v\none by one: %+v", joined, each)
	}
	off := 0
	for i := range got.Pix {
		if difference := int(got.Pix[i]) - int(want.Pix[i]); difference < -2 || difference > 2 {
			off++
		}
	}
	if off > 8 { // a pixel's centre may lie on an edge
		t.Errorf("%d values differ", off)
	}
}

func TestJoiningCopiesAllocatesNothing(t *testing.T) {
	s, shared := blindStage(t, Options{}), plain(1, red)
	for i := range 2 * leastCopies {
		s.scene.Models = append(s.scene.Models, model(shared, float64(3*i-40), 0, 100))
	}
	draws := s.settle().Draws
	if allocations := testing.AllocsPerRun(20, func() { s.step() }); allocations != 0 || draws != 1 {
		t.Errorf("%v allocations and %d draws a frame", allocations, draws)
	}
}

func TestALaterPartStillCoversAnEarlierOneThatHasManyCopies(t *testing.T) {
	s, unlit := litStage(t), plain(1, red)
	for i := range leastCopies {
		s.scene.Models = append(s.scene.Models, model(unlit, float64(i%4*3), float64(i/4*3), 30))
	}
	s.scene.Models = slices.Insert(s.scene.Models, 1, model(plain(1, green), 0, 0, 30))
	s.expect(t, [3]int{0, 255, 0})
}

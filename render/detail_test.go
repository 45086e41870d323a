package render

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/mesh"
	"footplate/render/clock"
	"footplate/route"
)

const largeSide = 1024

// largeBytes is what a texture of that side takes at its full size, without mipmaps.
const largeBytes = 4 * largeSide * largeSide

func chequered() *mesh.Texture {
	return painted(largeSide, func(x, y int) [4]uint8 {
		return [4]uint8{uint8(x * 37), uint8(y / 4), uint8(255 * ((x/8 + y/8) % 2)), 255}
	})
}

func TestALargeTextureIsAsSharpAsItsDistanceNeeds(t *testing.T) {
	s := blindStage(t, Options{Filter: Bilinear}, placed(pane(5, white, mesh.Material{Day: chequered()}), 0, 0, 500))
	held := func(z, fov float64) int {
		s.scene.Camera.Position[2], s.scene.Camera.FOV = z, fov
		s.settle()
		for range 100 { // the copies that were replaced are freed
			s.step()
		}
		return s.Stats().GraphicsBytes
	}
	far, near, farAgain, zoomed := held(0, 0), held(490, 0), held(0, 0), held(0, 0.01)
	if far > largeBytes/16 || near < largeBytes || near > 2*largeBytes || farAgain != far || zoomed != near {
		t.Errorf("%d bytes from afar, %d near, %d from afar again, %d zoomed in", far, near, farAgain, zoomed)
	}
}

func TestTheFinestLevelComesAndGoesAlone(t *testing.T) {
	s := blindStage(t, Options{Filter: Bilinear}, placed(pane(20, white, mesh.Material{Day: chequered()}), 0, 0, 0))
	quarters := func(from, to, step float64) (seen []int) { // of the finest level's bytes, with none twice running
		for z := from; z != to; z += step {
			s.scene.Camera.Position[2] = z
			s.settle()
			for range 3 { // the copy takes its place, and what it replaced is freed
				s.step()
			}
			seen = append(seen, s.Stats().GraphicsBytes/(largeBytes/3))
		}
		return slices.Compact(seen)
	}
	nearing, leaving := quarters(-500, -20, 20), quarters(-20, -500, -20)
	if !slices.Equal(nearing, []int{0, 1, 4}) || !slices.Equal(leaving, []int{4, 1, 0}) {
		t.Errorf("%v while nearing, and %v while leaving", nearing, leaving)
	}
}

func TestAVehicleMakesATextureOfSceneryWhole(t *testing.T) {
	shape := pane(5, white, mesh.Material{Day: chequered()})
	s := blindStage(t, Options{Filter: Bilinear}, placed(shape, 0, 0, 500))
	s.scene.Models = []content.Model{model(shape, 0, 0, 500)}
	far := s.settle().GraphicsBytes
	s.scene.Models[0].Vehicle = true
	if stats := s.settle(); far > largeBytes/16 || stats.GraphicsBytes < largeBytes {
		t.Errorf("%d bytes, then %+v", far, stats)
	}
}

func TestAllStatesOfAPartGetSharperAsItComesNear(t *testing.T) {
	s := blindStage(t, Options{Filter: Bilinear})
	states := []*mesh.Mesh{pane(5, white, mesh.Material{Day: chequered()}), nil, pane(5, white, mesh.Material{Day: chequered()})}
	s.scene.Models, s.scene.Standby = []content.Model{model(states[0], 0, 0, 500), model(states[0], 0, 0, 550)}, [][]*mesh.Mesh{states}
	far := s.settle().GraphicsBytes
	s.scene.Models[1].Transform[14] = 9
	for range standbyFrames + 1 {
		s.step()
	}
	if near := s.settle().GraphicsBytes; far > largeBytes/8 || near < 2*largeBytes {
		t.Errorf("%d bytes from afar, and %d near", far, near)
	}
}

func TestTheNearestCopyOfAModelDecidesItsSharpness(t *testing.T) {
	s := blindStage(t, Options{Filter: Bilinear})
	shape := pane(5, white, mesh.Material{Day: chequered()})
	s.scene.Models = []content.Model{model(shape, 0, 0, 500), model(shape, 0, 0, 9)}
	if stats := s.settle(); stats.GraphicsBytes < largeBytes {
		t.Errorf("%+v", stats)
	}
}

func TestLeavingOutFineLevelsChangesNoPixel(t *testing.T) {
	shape := pane(20, white, mesh.Material{Day: chequered()})
	s := litStage(t, placed(shape, 0, 0, 0))
	grid := s.grid
	var small, whole []*image.NRGBA
	for _, pictures := range []*[]*image.NRGBA{&small, &whole} {
		for _, z := range []float64{-400, -150, -60, -20} {
			s.scene.Camera.Position = mgl64.Vec3{z / 4, 0, z}
			stats := s.settle()
			*pictures = append(*pictures, s.Picture())
			if z == -400 && stats.GraphicsBytes < largeBytes != (s.grid == grid) {
				t.Errorf("%+v", stats)
			}
		}
		s.grid, s.scene.Models = nil, []content.Model{model(shape, 0, 0, 0)}
		s.scene.Models[0].Vehicle = true
	}
	for i := range small {
		if !bytes.Equal(small[i].Pix, whole[i].Pix) {
			t.Errorf("picture %d differs", i)
		}
	}
}

func TestBlocksAtTheEdgeOfTheViewAreReadyForTheNextFrames(t *testing.T) {
	const ahead, edge = 400, 400 * 16.0 / 9 * (math.Sqrt2 - 1) // metres; the view is 45° high
	s := blindStage(t, Options{}, placed(plain(1, white), edge+8, 0, ahead), placed(plain(1, white), -edge-60, 0, ahead), placed(plain(1, white), 0, 0, -150))
	s.Complete(s.grid, &s.scene, s.size, nil)
	beside, aside, behind := s.blocks.resident[0].load, s.blocks.resident[1].load, s.blocks.resident[2].load
	if !beside.ready || aside.urgency >= behind.urgency || s.step().Blocks != 0 {
		t.Errorf("the block beside the view is ready: %v; urgencies of %v aside and %v behind", beside.ready, aside.urgency, behind.urgency)
	}
}

func TestAFrameMakesAtMostOneLargeTexture(t *testing.T) {
	s := blindStage(t, Options{Filter: Bilinear})
	for range 4 {
		s.scene.Models = append(s.scene.Models, model(pane(1, white, mesh.Material{Day: painted(512, func(int, int) [4]uint8 { return red })}), 0, 0, 9))
	}
	held := s.step().Textures
	for s.Stats().Pending > 0 {
		s.streamer.upload(clock.Now() + time.Minute)
		made := s.Stats().Textures - held
		if made > 1 {
			t.Fatalf("%d textures were made at once", made)
		}
		held += made
		time.Sleep(20 * time.Millisecond) // so that several are waiting
	}
}

func TestHugeTexturesAreUploadedBeforeTheirBlockIsWhole(t *testing.T) {
	var s *stage
	var line []route.Placement
	most := int64(0)
	for range 12 {
		texture := content.DrawnTexture("wall", largeSide, largeSide, func() image.Image {
			most = max(most, s.tiles.Backlog())
			return image.NewNRGBA(image.Rect(0, 0, largeSide, largeSide))
		})
		line = append(line, placed(pane(1, white, mesh.Material{Day: texture}), 0, 0, 9))
	}
	s = blindStage(t, Options{Filter: Bilinear}, line...)
	if stats := s.settle(); most > mostBacklog || stats.Triangles != 24 {
		t.Errorf("%d bytes waited; %+v", most, stats)
	}
}

func TestSeeThroughFacesThatDoNotOverlapShareDraws(t *testing.T) {
	var line []route.Placement
	for i := range 40 {
		line = append(line, placed(plain(1, glass(white)), float64(i%2*20-10), 0, 50+float64(i)))
	}
	if stats := blindStage(t, Options{}, line...).settle(); stats.Blocks != 2 || stats.Draws != 2 {
		t.Errorf("%+v", stats)
	}
}

func TestSharingDrawsKeepsTheOrderOfFacesThatOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var line []route.Placement
	var models []content.Model // each is a draw of its own, so they stay in the list's order
	for i := range 90 {
		shape := plain(2, glass([4]uint8{uint8(random.IntN(256)), uint8(random.IntN(256)), uint8(random.IntN(256))}))
		x, y, z := float64(random.IntN(17)-8), float64(random.IntN(17)-8), 20+float64(i)/2
		line, models = append(line, placed(shape, x, y, z)), append(models, model(shape, x, y, z))
	}
	s := litStage(t, line...)
	shared, got := s.settle(), s.Picture()
	s.grid, s.scene.Models = nil, models
	s.settle()
	want, wrong := s.Picture(), 0
	for i := range len(want.Pix) / 4 {
		if !bytes.Equal(got.Pix[4*i:][:4], want.Pix[4*i:][:4]) {
			wrong++
		}
	}
	if wrong > 0 || shared.Draws > 30 || want.NRGBAAt(80, 60) == (color.NRGBA{A: 255}) {
		t.Errorf("%d pixels differ; %+v", wrong, shared)
	}
}

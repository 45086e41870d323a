package render

import (
	"cmp"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/mesh"
	"footplate/route"
)

func TestLightFollowsTheAuthorsFormula(t *testing.T) {
	mesh := plain(1, [4]uint8{200, 100, 0, 255})
	for i := range mesh.Vertices {
		mesh.Vertices[i].Emissive, mesh.Vertices[i].KeepsBrightness = [3]uint8{0, 0, 40}, true
	}
	s := litStage(t, placed(mesh, 0, 0, 5))
	s.scene.Light = content.Light{Ambient: mgl32.Vec3{0.2, 0.2, 0.2}, Diffuse: mgl32.Vec3{0.5, 0.5, 0.5}, ToSun: mgl32.Vec3{0, 0.8, -0.6}}
	s.expect(t, [3]int{100, 50, 40})
}

func TestNightCoversDayTexturesAndDimsTheRest(t *testing.T) {
	s := litStage(t)
	s.scene.Models = []content.Model{model(pane(1, white, mesh.Material{Day: filled(red), Night: filled(blue)}), 0, 0, 5)}
	s.scene.Models[0].Dark = 0.25
	s.expect(t, [3]int{191, 0, 64})
	s.scene.Models[0].Mesh, s.scene.Models[0].Dark = plain(1, red), 1
	s.expect(t, [3]int{77, 0, 0})
}

func TestFogCoversSceneryButNotAdditiveFacesOrTheCab(t *testing.T) {
	s := litStage(t, placed(plain(9, red), 0, 0, 50))
	s.scene.Fog = content.Fog{Start: 0, End: 100, Colour: mgl32.Vec3{0, 0, 1}}
	s.expect(t, [3]int{128, 0, 128})
	s.scene.Models = []content.Model{model(pane(9, green, mesh.Material{Additive: true}), 0, 0, 49)}
	s.expect(t, [3]int{128, 255, 128})
	s.scene.Cab = []content.Model{model(plain(9, red), 0, 0, 45)}
	s.expect(t, [3]int{255, 0, 0})
}

func TestGlowIsHalfAtItsHalfDistance(t *testing.T) {
	s := litStage(t, placed(pane(1, white, mesh.Material{Glow: mesh.Glow{Half: 40, Power: 4}}), 0, 0, 40))
	s.expect(t, [3]int{128, 128, 128})
	s.scene.Camera.Position[2] = 20
	s.expect(t, [3]int{15, 15, 15})
}

func TestTheBackgroundStartsSixtyDegreesLeftAndFades(t *testing.T) {
	s := litStage(t)
	thirds := painted(64, func(x, _ int) [4]uint8 { return [][4]uint8{red, green, blue}[x*3/64] })
	s.scene.Background = content.Background{Texture: thirds, Repeats: 1}
	s.expect(t, [3]int{255, 0, 0})
	s.scene.Camera.Forward = mgl64.Vec3{1, 0, 0}
	s.expect(t, [3]int{0, 255, 0})
	s.scene.Fading, s.scene.Fade = content.Background{Texture: filled(blue)}, 0.25
	s.expect(t, [3]int{0, 191, 64})
	s.scene.Overcast, s.scene.Cloud = 0.5, mgl32.Vec3{1, 0, 0}
	s.expect(t, [3]int{128, 96, 32})
}

func TestSceneryThatPassesThroughTheCabNeverShowsInside(t *testing.T) {
	s := litStage(t, placed(plain(5, red), 0, 0, 0.6), placed(plain(5, glass(blue)), 0, 0, 0.55))
	s.scene.Cab = []content.Model{model(plain(0.2, green), 0, 0, 2), model(plain(0.2, glass(green)), 0.6, 0, 2)}
	for _, s.scene.FlatCab = range []bool{false, true} {
		s.expect(t, [3]int{0, 255, 0})
		s.expectAt(t, image.Pt(123, 60), [3]int{64, 128, 64}) // the cab's glass is over both
		s.expectAt(t, image.Pt(5, 5), [3]int{127, 0, 128})
	}
}

func TestAFlatPanelIsDrawnInItsOwnOrder(t *testing.T) {
	s := litStage(t)
	s.scene.FlatCab = true
	s.scene.Cab = []content.Model{model(plain(1, red), 0, 0, 1), model(plain(1, glass(blue)), 0, 0, 2)}
	s.expect(t, [3]int{127, 0, 128})
}

func TestATrainPassingBehindGlassIsSortedBetweenThePanes(t *testing.T) {
	s := litStage(t, placed(plain(3, glass(red)), 0, 0, 10), placed(plain(3, glass(blue)), 0, 0, 20))
	s.scene.Models = []content.Model{model(plain(3, glass(green)), 0, 0, 25)}
	s.expect(t, [3]int{128, 32, 64})
	for _, c := range []struct {
		z    float64
		want [3]int
	}{{15, [3]int{128, 64, 32}}, {5, [3]int{64, 128, 32}}} {
		s.scene.Models[0].Transform[14] = c.z
		s.step()
		s.expectAt(t, s.size.Div(2), c.want)
	}
}

func TestCloseLayersKeepTheirOrderFromAnySide(t *testing.T) {
	var b mesh.Builder
	addPane(&b, mgl32.Vec3{8, 0, -0.001}, 1, [4]uint8{0, 255, 0, 254}, mesh.Material{})
	addPane(&b, mgl32.Vec3{}, 10, glass(red), mesh.Material{})
	s := litStage(t, placed(b.Mesh(), 0, 0, 10))
	for x := -9.0; x < 20; x += 1.5 {
		s.scene.Camera = content.Camera{Position: mgl64.Vec3{x, 0, 0}, Forward: mgl64.Vec3{8 - x, 0, 10}}
		if x == -9 {
			s.settle()
		}
		s.step()
		s.expectAt(t, s.size.Div(2), [3]int{0, 254, 0})
	}
}

func TestAFilteredColourKeyLeavesNoOutline(t *testing.T) {
	dots := painted(32, func(x, y int) [4]uint8 { return [][4]uint8{green, {0, 255, 0, 0}}[(x/3+y/3)%2] })
	for _, z := range []float64{2, 9, 40} {
		s := litStage(t, placed(pane(1, white, mesh.Material{Day: dots, ClampU: true, ClampV: true}), 0, 0, z), placed(plain(99, green), 0, 0, 50))
		s.settle()
		for pix := s.Picture().Pix; len(pix) > 0; pix = pix[4:] {
			if [4]uint8(pix) != green {
				t.Fatalf("at %v m a pixel is %v", z, pix[:4])
			}
		}
	}
}

func TestATextureSharingAnArrayStillClampsOrRepeats(t *testing.T) {
	halves := painted(8, func(x, _ int) [4]uint8 { return [][4]uint8{red, blue}[x/4] })
	for clamp, want := range map[bool][3]int{true: {255, 0, 0}, false: {128, 0, 128}} {
		s := litStage(t, placed(pane(20, white, mesh.Material{Day: halves, ClampU: clamp}), 19.99, 0, 1))
		s.expect(t, want)
	}
}

func TestAMirroredModelShowsItsFront(t *testing.T) {
	s := litStage(t)
	s.scene.Models = []content.Model{model(plain(1, red), 0, 0, 5)}
	s.scene.Models[0].Transform[0] = -1
	s.expect(t, [3]int{255, 0, 0})
}

func TestALineThatLoopsOverItselfIsVisibleFromTheBridge(t *testing.T) {
	below := placed(plain(3, red), 0, -6, 30)
	below.At, below.Stretch = 100, route.Stretch{From: 100, To: 125}
	s := litStage(t, below)
	s.scene.Camera = content.Camera{Forward: mgl64.Vec3{0, -6, 30}, TrackPosition: 2000}
	s.expect(t, [3]int{255, 0, 0})
	s.options.TrackVisibility = true
	s.expect(t, [3]int{0, 0, 0})
}

// The reference is drawn with no sort, cache or batch: each face is a model of a flat panel.
func TestTheCachedPictureEqualsOneDrawnFaceByFace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var panes []route.Placement
	for i := range 450 {
		colour := [4]uint8{uint8(random.IntN(256)), uint8(random.IntN(256)), uint8(random.IntN(256)), 90}
		panes = append(panes, placed(pane(0.7, colour, mesh.Material{Additive: i%9 == 0}), random.Float64()*8-4, random.Float64()*6-3, 5+random.Float64()*40))
	}
	s := litStage(t, slices.Clone(panes)...)
	s.settle()
	for range 30 {
		s.scene.Camera.Position = s.scene.Camera.Position.Add(mgl64.Vec3{0.05, 0, 0.1})
		s.step()
	}
	if stats := s.settle(); stats.AlphaSections < 4 {
		t.Fatalf("only %d sections", stats.AlphaSections)
	}
	cached := s.Picture()

	gap := func(p route.Placement) float64 {
		from := p.Position().Sub(s.scene.Camera.Position)
		return mgl64.Vec3{max(mgl64.Abs(from[0])-0.7, 0), max(mgl64.Abs(from[1])-0.7, 0), from[2]}.Len()
	}
	slices.SortFunc(panes, func(a, b route.Placement) int { return cmp.Compare(gap(b), gap(a)) })
	s.grid, s.scene.FlatCab = nil, true
	for _, p := range panes {
		s.scene.Cab = append(s.scene.Cab, content.Model{Mesh: p.Mesh, Transform: p.Transform})
	}
	s.settle()
	differing := 0
	for i, want := range s.Picture().Pix {
		if cached.Pix[i] != want {
			differing++
		}
	}
	// An edge that falls on a pixel's centre can round either way under the two matrices.
	if differing > len(cached.Pix)/2000 {
		t.Errorf("%d of %d bytes differ", differing, len(cached.Pix))
	}
}

func TestQuadsAreBlendedOverThePicture(t *testing.T) {
	s := litStage(t, placed(plain(9, red), 0, 0, 5))
	s.settle()
	canvas := &Canvas{Image: &image.NRGBA{Pix: slices.Clone(blue[:]), Stride: 4, Rect: image.Rect(0, 0, 1, 1)}}
	quads := []Quad{{Corners: [4]mgl32.Vec2{{0, 0}, {20, 0}, {20, 10}, {0, 10}}, Colour: color.NRGBA{255, 255, 255, 128}, Canvas: canvas}}
	s.DrawQuads(quads)
	s.expectAt(t, image.Pt(15, 5), [3]int{127, 0, 128})
	s.expectAt(t, image.Pt(15, 15), [3]int{255, 0, 0})
	copy(canvas.Image.Pix, green[:])
	canvas.Touch(canvas.Image.Rect)
	s.step()
	s.DrawQuads(quads)
	s.expectAt(t, image.Pt(15, 5), [3]int{127, 128, 0})
}

func TestParticlesShowBeforeSceneryAndBehindTheCab(t *testing.T) {
	s := litStage(t, placed(plain(9, red), 0, 0, 10))
	s.scene.Particles = []content.Particle{{Position: mgl64.Vec3{0, 0, 5}, Width: 4, Colour: blue}}
	s.expect(t, [3]int{0, 0, 255})
	s.scene.Cab = []content.Model{model(plain(9, green), 0, 0, 8)}
	s.expect(t, [3]int{0, 255, 0})
	s.scene.Cab, s.scene.Particles[0].Position[2] = nil, 11
	s.expect(t, [3]int{255, 0, 0})
}

func TestAHeadlightIsHalfAsBrightAtItsReach(t *testing.T) {
	s := litStage(t, placed(plain(99, white), 0, 0, 40))
	s.scene.Light = content.Light{}
	s.scene.Headlight = content.Headlight{Direction: mgl64.Vec3{0, 0, 1}, Colour: mgl32.Vec3{1, 1, 0}, Reach: 40}
	s.expect(t, [3]int{128, 128, 0})
	s.scene.Headlight.Direction[2] = -1
	s.expect(t, [3]int{0, 0, 0})
}

func TestSceneryShowsThroughTheHoleInACabsTexture(t *testing.T) {
	window := painted(128, func(x, y int) [4]uint8 {
		if x >= 48 && x < 80 && y >= 48 && y < 80 {
			return [4]uint8{}
		}
		return green
	})
	s := litStage(t, placed(plain(2, red), 0, 0, 10), placed(plain(1, red), -10, 0, 20))
	s.scene.Cab = []content.Model{model(pane(0.6, white, mesh.Material{Day: window, ClampU: true, ClampV: true}), 0, 0, 1)}
	for _, s.scene.FlatCab = range []bool{false, true} {
		s.expect(t, [3]int{255, 0, 0})
		for _, at := range []image.Point{{2, 2}, {7, 60}, {55, 60}, {80, 117}} {
			s.expectAt(t, at, [3]int{0, 255, 0})
		}
		if s.device.Traits().Software && s.hiding.opening.Dx() > s.size.X*2/3 {
			t.Errorf("the opening is %v", s.hiding.opening)
		}
	}
}

func TestFarAwayAThinCutOutStaysAndATintedOneFades(t *testing.T) {
	wires := painted(64, func(x, _ int) [4]uint8 { return [][4]uint8{white, {}, {}, {}}[x%4] })
	for colour, want := range map[[4]uint8]int{white: 255, glass(white): 32} {
		s := litStage(t, placed(pane(1, colour, mesh.Material{Day: wires}), 0, 0, 30))
		s.expect(t, [3]int{want, want, want})
	}
}

func TestAPanelsLargeImagesKeepTheirOrderAmongItsOtherParts(t *testing.T) {
	halfClear := func(colour [4]uint8) *mesh.Mesh {
		texture := painted(128, func(x, _ int) [4]uint8 { return [][4]uint8{colour, colour, glass(colour), {}}[x/32] })
		return pane(0.4, white, mesh.Material{Day: texture, ClampU: true, ClampV: true})
	}
	s := litStage(t)
	s.scene.FlatCab = true
	s.scene.Cab = []content.Model{
		model(plain(1, red), 0, 0, 1), model(halfClear(green), 0, 0, 1), model(plain(0.1, white), -0.3, 0.2, 1),
		model(halfClear(blue), 0, 0.7, 1), model(plain(0.03, red), -0.3, 0.35, 1),
	}
	s.settle()
	for at, want := range map[image.Point][3]int{
		{36, 80}: {0, 255, 0}, {95, 80}: {127, 128, 0}, {125, 80}: {255, 0, 0}, // solid, glass and absent, over the first
		{36, 35}: {255, 255, 255}, {60, 8}: {0, 0, 255}, {36, 9}: {255, 0, 0},
	} {
		s.expectAt(t, at, want)
	}
}

func TestAViewCoversAnEarlierOneOfTheSameFrame(t *testing.T) {
	s := litStage(t, placed(plain(5, red), 0, 0, 10))
	s.scene.Background = content.Background{Texture: filled(blue)}
	s.settle()
	s.Draw(nil, &s.scene, image.Rectangle{Max: s.size})
	s.expectAt(t, s.size.Div(2), [3]int{0, 0, 255})
}

package render

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/mesh"
	"footplate/render/internal/gpu"
	"footplate/route"
)

var grey = [4]uint8{128, 128, 128, 255}

// box returns a box between two corners, with its faces outward.
func box(low, high mgl32.Vec3, colour [4]uint8, emissive [3]uint8) *mesh.Mesh {
	var b mesh.Builder
	for axis := range 3 {
		for side, sign := range []float32{-1, 1} {
			var corners []mesh.Vertex
			for _, at := range [][2]int{{0, 0}, {0, 1}, {1, 1}, {1, 0}} {
				v, ends := mesh.Vertex{Colour: colour, Emissive: emissive, KeepsBrightness: emissive != [3]uint8{}}, [2]mgl32.Vec3{low, high}
				u, w := (axis+1)%3, (axis+2)%3
				v.Position[axis], v.Position[u], v.Position[w], v.Normal[axis] = ends[side][axis], ends[at[0]][u], ends[at[1]][w], sign
				corners = append(corners, v)
			}
			if side == 1 {
				slices.Reverse(corners)
			}
			b.AddPolygon(mesh.Material{}, false, corners...)
		}
	}
	return b.Mesh()
}

func slab(x0, y0, z0, x1, y1, z1 float32) route.Placement {
	return placed(box(mgl32.Vec3{x0, y0, z0}, mgl32.Vec3{x1, y1, z1}, grey, [3]uint8{}), 0, 0, 0)
}

// sheet returns a level square that faces up.
func sheet(half float32, colour [4]uint8, material mesh.Material, x, y, z float64) route.Placement {
	p := placed(pane(half, colour, material), x, y, z)
	p.Transform = p.Transform.Mul4(mgl64.HomogRotate3DX(mgl64.DegToRad(90)))
	return p
}

// field is grey ground seen from 3 m up, with the sun 45° high on the left.
func field(t *testing.T, effects content.Look, things ...route.Placement) *stage {
	s := litStage(t, append(things, slab(-40, -1, -10, 40, 0, 90))...)
	s.scene.Look = content.Relit | effects
	s.scene.Camera = content.Camera{Position: mgl64.Vec3{0, 3, 0}, Forward: mgl64.Vec3{0, -0.3, 1}}
	s.scene.Light = content.Light{Ambient: mgl32.Vec3{0.7, 0.7, 0.7}, Diffuse: mgl32.Vec3{0.4, 0.4, 0.4}, ToSun: mgl32.Vec3{-1, 1, 0}.Normalize()}
	return s
}

// greenAt returns the green of the pixel at which a place in the world shows.
func (s *stage) greenAt(x, y, z float64) int {
	clip := s.camera.scenery.Mul4(s.camera.toView(mgl64.Ident4())).Mul4x1(mgl64.Vec4{x, y, z, 1})
	return int(s.Picture().NRGBAAt(int((1+clip[0]/clip[3])*float64(s.size.X)/2), int((1-clip[1]/clip[3])*float64(s.size.Y)/2)).G)
}

func (s *stage) shadedAt(x, y, z float64) bool { return s.greenAt(x, y, z) < 100 }

func TestAPostsShadowFallsWhereGeometryPutsIt(t *testing.T) {
	s := field(t, content.SunShadows, slab(-2.3, 0, 9.6, -1.7, 3, 10.4))
	for _, eye := range []float64{0, 0.37, -8} { // the shadow stays put as the maps move
		s.scene.Camera.Position[2] = eye
		s.settle()
		// The post is 3 m tall, so its shadow ends at x = 1.3.
		for at, want := range map[[2]float64]bool{{-1, 10}: true, {1, 10}: true, {1.6, 10}: false, {0, 9}: false, {0, 11.2}: false, {-3, 10}: false} {
			if s.shadedAt(at[0], 0, at[1]) != want {
				t.Errorf("from z = %g the ground at %v is %d, and shaded should be %t", eye, at, s.greenAt(at[0], 0, at[1]), want)
			}
		}
	}
}

func TestAShadowsEdgeDoesNotCrawlWhenItsMapMoves(t *testing.T) {
	s := field(t, content.SunShadows, slab(-2.3, 0, 9.6, -1.7, 3, 10.4))
	s.scene.Light.ToSun = mgl32.Vec3{-1, 0.8, 0.37}.Normalize()
	var pictures []*image.NRGBA
	var places []mgl32.Vec4
	for _, from := range []float64{-31.3, 9.71} {
		for _, s.scene.Camera.Position[2] = range []float64{from, 0} {
			s.settle()
		}
		pictures, places = append(pictures, s.Picture()), append(places, s.full.inputs.Cascade[0])
	}
	if places[0] == places[1] {
		t.Fatal("the map did not move")
	}
	for i, c := range pictures[0].Pix {
		if off := int(c) - int(pictures[1].Pix[i]); off < -2 || off > 2 {
			t.Fatalf("pixel %d differs by %d", i/4, off)
		}
	}
}

func TestOpenGroundDoesNotShadeItself(t *testing.T) {
	s := field(t, content.SunShadows|content.Occlusion)
	for _, height := range []float32{0.1, 0.4, 1, 10} {
		s.scene.Light.ToSun = mgl32.Vec3{-1, height, 0.3}.Normalize()
		s.settle()
		picture := s.Picture()
		want := int(picture.NRGBAAt(80, 100).G)
		for i := 32 * 160; i < 120*160; i++ {
			if got := int(picture.Pix[4*i+1]); got < want-2 || got > want+2 {
				t.Fatalf("with the sun at %g, pixel %d is %d among %d", height, i, got, want)
			}
		}
	}
}

func TestAMovingTrainLeavesNoShadowBehind(t *testing.T) {
	s := field(t, content.SunShadows)
	car := box(mgl32.Vec3{-1, 0, -1}, mgl32.Vec3{1, 3, 1}, grey, [3]uint8{})
	for _, z := range []float64{8, 13} {
		s.scene.Unseen = []content.Model{model(car, -2, 0, z)}
		s.settle()
		if !s.shadedAt(0, 0, z) || s.shadedAt(0, 0, 21-z) {
			t.Errorf("with the car at %g, the ground is %d beside it and %d elsewhere", z, s.greenAt(0, 0, z), s.greenAt(0, 0, 21-z))
		}
	}
}

func TestATunnelWithOnlyAnInsideIsShaded(t *testing.T) {
	var walls []route.Placement
	for _, turn := range []float64{90, 180, 270} { // each faces the middle
		wall := sheet(4, grey, mesh.Material{}, 0, -4, 0)
		wall.Transform = mgl64.Translate3D(0, 1, 14).Mul4(mgl64.HomogRotate3DZ(mgl64.DegToRad(turn))).Mul4(wall.Transform)
		walls = append(walls, wall)
	}
	s := field(t, content.SunShadows, walls...)
	s.settle()
	if !s.shadedAt(0, 0, 14) || !s.shadedAt(4, 2, 14) || s.shadedAt(0, 0, 8) {
		t.Errorf("the floor is %d, the wall %d and the ground outside %d", s.greenAt(0, 0, 14), s.greenAt(4, 2, 14), s.greenAt(0, 0, 8))
	}
}

func TestOnlyWhatIsSolidCastsAShadow(t *testing.T) {
	half := painted(64, func(x, _ int) [4]uint8 { return [4]uint8{0, 99, 0, uint8(255 * (x / 32))} })
	for name, c := range map[string]struct {
		thing       route.Placement
		left, right bool
	}{
		"a roof":                  {sheet(2, grey, mesh.Material{}, -6, 6, 10), true, true},
		"a cut-out":               {sheet(2, white, mesh.Material{Day: half}, -6, 6, 10), false, true},
		"glass":                   {sheet(2, glass(white), mesh.Material{}, -6, 6, 10), false, false},
		"one that is told not to": {sheet(2, grey, mesh.Material{CastsNoShadow: true}, -6, 6, 10), false, false},
		"a glow":                  {sheet(2, white, mesh.Material{Additive: true}, -6, 6, 10), false, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := field(t, content.SunShadows, c.thing)
			s.settle()
			if s.shadedAt(-1, 0, 10) != c.left || s.shadedAt(1, 0, 10) != c.right {
				t.Errorf("the ground is %d and %d", s.greenAt(-1, 0, 10), s.greenAt(1, 0, 10))
			}
		})
	}
}

func TestAPaintedShadowFadesOnlyWhereThereAreRealOnes(t *testing.T) {
	s := field(t, 0, sheet(2, [4]uint8{0, 0, 0, 128}, mesh.Material{}, 0, 0.05, 10))
	for look, want := range map[content.Look]bool{content.ClassicLook: true, content.Relit: true, content.Relit | content.SunShadows: false} {
		s.scene.Look = look
		s.settle()
		if s.shadedAt(0, 0, 10) != want {
			t.Errorf("in look %b it is %d", look, s.greenAt(0, 0, 10))
		}
	}
}

func TestSnowAndRainDoNotLieUnderARoof(t *testing.T) {
	s := field(t, content.Weather, slab(-8, 4, 5, 0, 4.2, 20), slab(1, 0, 14, 5, 2, 15), slab(0, 600, 0, 9, 601, 30))
	s.settle()
	dry, wall := s.greenAt(-2, 0, 10), s.greenAt(3, 1, 14)
	s.scene.Air.Snow = 1
	s.settle()
	if under, open := s.greenAt(-2, 0, 10), s.greenAt(2, 0, 10); under != dry || open < 210 || s.greenAt(3, 1, 14) > wall+10 {
		t.Errorf("in snow the ground is %d under the roof and %d outside, and was %d", under, open, dry)
	}
	s.scene.Air.Snow, s.scene.Air.Wet = 0, 1
	s.settle()
	if under, open := s.greenAt(-2, 0, 10), s.greenAt(2, 0, 10); under != dry || open == dry {
		t.Errorf("in rain the ground is %d under the roof and %d outside, and was %d", under, open, dry)
	}
}

func TestAHugeCeilingIsARoofUnlessItIsAsHighAsTheClouds(t *testing.T) {
	for height, roof := range map[float32]bool{8: true, 150: false} {
		t.Run("", func(t *testing.T) {
			ceiling := sheet(200, grey, mesh.Material{}, 0, -float64(height), 40)
			ceiling.Transform = mgl64.Scale3D(-1, -1, 1).Mul4(ceiling.Transform)
			s := field(t, content.SunShadows, ceiling)
			s.settle()
			if s.shadedAt(0, 0, 10) != roof {
				t.Errorf("under a ceiling at %g m the ground is %d", height, s.greenAt(0, 0, 10))
			}
		})
	}
}

func TestSnowLiesOnMovingSceneryButNotInsideATrain(t *testing.T) {
	s := field(t, content.Weather)
	floor := box(mgl32.Vec3{-1, 0, -1}, mgl32.Vec3{1, 0.3, 1}, grey, [3]uint8{})
	s.scene.Air.Snow, s.scene.Models = 1, []content.Model{model(floor, -2, 0, 10), model(floor, 2, 0, 10)}
	s.scene.Models[1].Vehicle = true
	s.settle()
	if points, train := s.greenAt(-2, 0.3, 10), s.greenAt(2, 0.3, 10); points < 190 || train > 150 {
		t.Errorf("the scenery is %d and the train's floor %d", points, train)
	}
}

func TestALampLightsTheTrainBesideIt(t *testing.T) {
	lantern := box(mgl32.Vec3{-0.15, 0, -0.15}, mgl32.Vec3{0.15, 0.3, 0.15}, white, [3]uint8{255, 240, 210})
	s := field(t, 0, placed(lantern, 0, 4, 10))
	s.scene.Light, s.scene.Air.Dark = content.Light{Ambient: mgl32.Vec3{0.1, 0.1, 0.1}}, 1
	s.scene.Models = []content.Model{model(box(mgl32.Vec3{0, 0, 0}, mgl32.Vec3{3, 3, 40}, grey, [3]uint8{}), 2.5, 0, 6)}
	s.settle()
	unlit := s.greenAt(2.5, 1.5, 10)
	s.scene.Look |= content.Lamps
	s.settle()
	if near, far := s.greenAt(2.5, 1.5, 10), s.greenAt(2.5, 1.5, 40); near < unlit+30 || far != unlit {
		t.Errorf("the train is %d beside the lamp and %d far from it, and %d with no lamps", near, far, unlit)
	}
}

func TestCornersAreDarkerThanOpenGround(t *testing.T) {
	s := field(t, content.Occlusion, slab(-9, 0, 8, 9, 3, 9))
	s.settle()
	if corner, open := s.greenAt(0, 0, 7.85), s.greenAt(0, 0, 5); corner > open-6 {
		t.Errorf("the corner is %d and open ground %d", corner, open)
	}
}

func TestAFarWireStaysWholeAndFaint(t *testing.T) {
	wire := placed(box(mgl32.Vec3{-30, 0, 0}, mgl32.Vec3{30, 0.03, 0.03}, white, [3]uint8{}), 0, 0, 25)
	wire.Transform = wire.Transform.Mul4(mgl64.HomogRotate3DZ(0.2))
	s := litStage(t, wire)
	s.scene.Look = content.Relit | content.SmoothEdges
	s.settle()
	picture := s.Picture()
	for x := range s.size.X {
		sum := 0
		for y := range s.size.Y {
			sum += int(picture.NRGBAAt(x, y).G)
		}
		if sum < 30 || sum > 90 { // it is a fifth of a pixel wide
			t.Fatalf("column %d holds %d of white", x, sum)
		}
	}
}

func TestSunEntersACabByItsWindowsUnlessABridgeIsInTheWay(t *testing.T) {
	deskAt := func(things ...route.Placement) (sunny, behindPillar int) {
		t.Run("", func(t *testing.T) {
			s := field(t, content.SunShadows, things...)
			s.scene.Light.ToSun, s.scene.Interior.Seat = mgl32.Vec3{0, 1, 1}.Normalize(), mgl64.Translate3D(0, 3, 0)
			s.scene.Cab = []content.Model{model(slab(-1, 2.5, 0.5, 1, 2.6, 1.3).Mesh, 0, 0, 0), model(slab(0.1, 2.6, 1.3, 0.5, 4, 1.4).Mesh, 0, 0, 0)}
			s.settle()
			sunny, behindPillar = s.greenAt(-0.3, 2.6, 1), s.greenAt(0.3, 2.6, 1)
		})
		return sunny, behindPillar
	}
	sunny, shade := deskAt()
	bridged, _ := deskAt(slab(-9, 7, 2, 9, 8, 9))
	if drawsOffscreen && (sunny < shade+30 || bridged != shade) {
		t.Errorf("the desk is %d in the sun, %d behind a pillar and %d under a bridge", sunny, shade, bridged)
	}
}

func TestDropsBendTheViewButNotTheCab(t *testing.T) {
	stripes := painted(64, func(x, y int) [4]uint8 { return [][4]uint8{red, blue}[(x+y)/2%2] })
	s := litStage(t, placed(pane(9, white, mesh.Material{Day: stripes}), 0, 0, 10))
	s.scene.Look, s.scene.Interior.Seat = content.Relit|content.Weather, mgl64.Ident4()
	s.scene.Cab = []content.Model{model(plain(1, green), -1, 0, 1)}
	s.settle()
	dry := s.Picture()
	s.scene.Interior.Glass.Wet = mgl32.Vec4{1, 1, 1, 1}
	s.settle()
	var changed [2]int // on the left, where the cab is, and on the right
	for i, c := range s.Picture().Pix {
		if off := int(c) - int(dry.Pix[i]); off > 20 || off < -20 {
			changed[i/4%160/80]++
		}
	}
	if changed[0] != 0 || changed[1] < 100 {
		t.Errorf("%d values changed in the cab and %d in the view", changed[0], changed[1])
	}
}

func TestTheClassicLookComesBackExactly(t *testing.T) {
	s := field(t, 0, slab(-2.3, 0, 9.6, -1.7, 3, 10.4), slab(-9, 2, 20, 9, 2.02, 20.02))
	var pictures []*image.NRGBA
	for _, s.scene.Look = range []content.Look{content.ClassicLook, content.FullLook, content.ClassicLook} {
		s.settle()
		pictures = append(pictures, s.Picture())
	}
	if slices.Equal(pictures[0].Pix, pictures[1].Pix) || !slices.Equal(pictures[0].Pix, pictures[2].Pix) {
		t.Error("the full look changed nothing, or left a trace")
	}
}

func TestASteadyFullFrameRedrawsNoSceneryForShadowsAndAllocatesNothing(t *testing.T) {
	s := blindStage(t, Options{}, slab(-2, 0, 9, 2, 3, 10))
	s.scene.Light, s.scene.Look, s.scene.Air = content.DefaultLight(), content.FullLook, content.Air{Wet: 1, Dark: 1}
	first := s.settle()
	s.scene.Camera.Position[2] = 0.5
	if next := s.step(); next.Draws != first.Draws-gpu.Cascades-1 {
		t.Errorf("the first frame made %d draws, and the next %d", first.Draws, next.Draws)
	}
	if n := testing.AllocsPerRun(5, func() { s.step() }); n != 0 {
		t.Errorf("a frame allocates %g times", n)
	}
}

// oldCard has no framebuffer objects.
type oldCard struct{ gpu.Null }

func (*oldCard) Traits() gpu.Traits { return gpu.Traits{MaxSide: 2048, Layers: 1} }

func TestEffectsThatTheDriverLacksAreLeftOutAndToldOnce(t *testing.T) {
	var told []string
	r := newRenderer(&oldCard{}, Options{Notify: func(message string) { told = append(told, message) }})
	defer r.Close()
	s := &stage{r, route.NewGrid([]route.Placement{slab(-2, 0, 9, 2, 3, 10)}), content.Scene{Light: noon, Look: content.FullLook}, image.Pt(160, 120)}
	s.settle()
	if s.step().Triangles != 12 || len(told) != 4 || r.full.look != content.Relit|content.TimeOfDay|content.SmoothEdges {
		t.Errorf("it draws look %b, and said %q", r.full.look, told)
	}
}

package render

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/picture"
	"footplate/render/internal/gpu"
	"footplate/route"
)

// glassLine returns a straight line with that many see-through faces in each 600 m.
func glassLine(length float64, faces int) (line []route.Placement) {
	random, mesh := rand.New(rand.NewPCG(3, 4)), pane(1, glass(white), mesh.Material{Day: filled(red)})
	for range int(length / 600 * float64(faces)) {
		line = append(line, placed(mesh, random.Float64()*40-20, random.Float64()*8, random.Float64()*length))
	}
	return line
}

func TestAStillCameraOverAStillSceneUploadsAndAllocatesNothing(t *testing.T) {
	s := blindStage(t, Options{}, append(glassLine(600, 1000), placed(plain(5, red), 0, 0, 50))...)
	s.scene.Models = []content.Model{model(plain(1, glass(red)), 0, 0, 30)}
	s.scene.Cab = []content.Model{model(plain(1, glass(red)), 0, 0, 1)}
	s.scene.Background.Texture = filled(blue)
	if first := s.settle(); first.AlphaSectionsUploaded == 0 {
		t.Fatal("nothing was uploaded at all")
	}
	allocations := testing.AllocsPerRun(50, func() {
		if stats := s.step(); stats.UploadedBytes != 0 || stats.Draws == 0 {
			t.Fatalf("%+v", stats)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestMovingAModelUploadsNothing(t *testing.T) {
	s := blindStage(t, Options{})
	s.scene.Models = []content.Model{model(plain(1, red), 0, 0, 30), model(plain(1, glass(red)), 0, 0, 20)}
	s.settle()
	s.scene.Models[0].Transform[12], s.scene.Models[1].Transform[12] = 2, 3
	if stats := s.step(); stats.UploadedBytes != 0 || stats.Draws != 2 {
		t.Errorf("%+v", stats)
	}
}

func TestTwoFacesChangingPlacesReuploadOnlyTheirOwnSections(t *testing.T) {
	var line []route.Placement
	for i := range 1000 {
		line = append(line, placed(plain(1, glass(white)), 0, 0, 10+float64(i)/2))
	}
	s := blindStage(t, Options{}, line...)
	s.scene.Models = []content.Model{model(plain(1, glass(red)), 0, 0, 30.2), model(plain(1, glass(blue)), 0, 0, 410.2)}
	s.settle()
	a, b := &s.scene.Models[0].Transform, &s.scene.Models[1].Transform
	*a, *b = *b, *a
	if stats := s.step(); stats.AlphaSections < 10 || stats.AlphaSectionsUploaded != 2 {
		t.Errorf("%d of %d sections were uploaded", stats.AlphaSectionsUploaded, stats.AlphaSections)
	}
}

func TestLookingAroundIsFree(t *testing.T) {
	s := blindStage(t, Options{}, glassLine(1200, 1000)...)
	s.scene.Camera.Position[2] = 600
	s.settle()
	for turn := range 2 {
		for angle := 0.0; angle < 2*math.Pi; angle += 0.1 {
			s.scene.Camera.Forward = mgl64.Vec3{math.Sin(angle), 0, math.Cos(angle)}
			if stats := s.step(); turn == 1 && stats.UploadedBytes != 0 { // the first turn fills the sections
				t.Fatalf("at %v: %+v", angle, stats)
			}
		}
	}
}

func TestFewSectionsAreReuploadedAtSpeed(t *testing.T) {
	s := blindStage(t, Options{}, glassLine(2400, 5000)...)
	s.scene.Camera.Position = mgl64.Vec3{0, 2.5, 700}
	s.settle()
	var sections, uploaded int
	for range 600 {
		s.scene.Camera.Position[2] += 25.0 / 60
		s.drain()
		stats := s.step()
		sections, uploaded = sections+stats.AlphaSections, uploaded+stats.AlphaSectionsUploaded
	}
	share := float64(uploaded) / float64(sections)
	t.Logf("%.1f%% of %d sections a frame", 100*share, sections/600)
	if share > 0.2 {
		t.Fail()
	}
}

func TestAnOverhangingObjectIsDrawnAsSoonAsAnyOfItIsInRange(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 100 {
		half, z, x := 20+random.Float64()*900, random.Float64()*1500, random.Float64()*60-30
		wall := placed(plain(float32(half), red), 0, 0, 0)
		wall.Mesh.Faces[0].TwoSided = true
		wall.Transform = mgl64.Translate3D(x, 0, z).Mul4(mgl64.HomogRotate3DY(math.Pi / 2))
		s := blindStage(t, Options{}, wall)
		nearest := math.Hypot(x, max(z-half, 0))
		inView := z+half > 2*mgl64.Abs(x)
		if drawn := s.settle().Triangles > 0; nearest < 600 && inView && !drawn || z-half > 600 && drawn {
			t.Fatalf("a wall from z = %.0f to %.0f at x = %.0f: drawn is %v", z-half, z+half, x, drawn)
		}
	}
}

func TestMemoryFollowsTheViewingDistance(t *testing.T) {
	var line []route.Placement
	for z := 0.0; z < 20000; z += 50 {
		line = append(line, placed(pane(5, white, mesh.Material{Day: filled(red)}), 0, 0, z))
	}
	s := blindStage(t, Options{}, line...)
	var early Stats
	baked := 0
	for z := 0.0; z < 19000; z += 10 {
		s.scene.Camera.Position[2] = z
		stats := s.step()
		baked += stats.BlocksBaked + s.streamer.pending
		s.drain()
		if z == 3000 {
			early = stats
		}
		if z > 3000 && (stats.Missing > 0 || stats.GraphicsBytes > 2*early.GraphicsBytes || stats.Buffers > early.Buffers+4) {
			t.Fatalf("at %v m: %+v; at 3000 m: %+v", z, stats, early)
		}
	}
	if baked > s.grid.Len() {
		t.Errorf("%d blocks were baked of %d", baked, s.grid.Len())
	}
	s.grid = nil
	for range 100 {
		s.step()
	}
	if stats := s.Stats(); stats.GraphicsBytes != 0 || stats.Buffers != 0 || stats.Textures != 0 {
		t.Errorf("with nothing to draw: %+v", stats)
	}
}

func TestAStandbyStateShowsInTheFrameThatAsksForIt(t *testing.T) {
	s := blindStage(t, Options{})
	states := []*mesh.Mesh{plain(1, red), nil, plain(1, green)}
	s.scene.Models, s.scene.Standby = []content.Model{model(states[0], 0, 0, 9)}, [][]*mesh.Mesh{states}
	s.settle()
	for range 2 * modelFrames {
		s.step()
	}
	s.scene.Models[0].Mesh = states[2]
	if stats := s.step(); stats.Missing != 0 || stats.Draws != 1 {
		t.Errorf("%+v", stats)
	}
}

func TestSmallTexturesShareADraw(t *testing.T) {
	var b mesh.Builder
	for i := range 8 {
		texture := painted(4<<(i%3), func(int, int) [4]uint8 { return red })
		addPane(&b, mgl32.Vec3{}, 1, white, mesh.Material{Day: texture, ClampU: i%2 == 0})
	}
	if stats := blindStage(t, Options{}, placed(b.Mesh(), 0, 0, 9)).settle(); stats.Draws != 1 || stats.Triangles != 16 {
		t.Errorf("%+v", stats)
	}
}

func TestABrokenTextureIsReportedOnceAndItsFacesStillDrawn(t *testing.T) {
	ld, _ := content.NewLoader(content.LoaderOptions{})
	file := content.NewLibrary(fstest.MapFS{"a.png": {}}, "").Root().List()[0]
	mesh := pane(1, white, mesh.Material{Day: ld.Texture(file, picture.ColourKey{}, diag.Pos{})})
	reports := 0
	s := blindStage(t, Options{Report: func(diag.Diagnostic) { reports++ }}, placed(mesh, 0, 0, 9), placed(mesh, 60, 0, 300))
	if stats := s.settle(); reports != 1 || stats.Triangles != 4 {
		t.Errorf("%d reports, %+v", reports, stats)
	}
}

func TestQuadsAreUploadedWholeAndOnlyWhenTheyChange(t *testing.T) {
	s := blindStage(t, Options{})
	quads := make([]Quad, 300)
	for i := range quads {
		quads[i].Corners[2] = mgl32.Vec2{float32(i), 1}
	}
	frame := func() Stats {
		s.Clear(image.Pt(640, 480), color.NRGBA{})
		s.DrawQuads(quads)
		return s.Stats()
	}
	frame()
	if stats := frame(); stats.UploadedBytes != 0 || stats.Draws != 1 {
		t.Errorf("unchanged: %+v", stats)
	}
	quads[7].UVMax[0], quads[299].UVMax[0] = 1, 1
	if stats := frame(); stats.UploadedBytes != 4*len(quads)*gpu.VertexSize || stats.NewBuffers != 0 {
		t.Errorf("two changed: %+v", stats)
	}
}

func BenchmarkSortingAtSpeed(b *testing.B) {
	s := blindStage(b, Options{}, glassLine(1200, 5000)...)
	s.scene.Camera.Position = mgl64.Vec3{0, 2.5, 0}
	s.settle()
	b.ReportAllocs()
	for frame := 0; b.Loop(); frame++ {
		s.scene.Camera.Position[2] = math.Abs(float64(frame%400-200)) * 25 / 60
		s.step()
	}
}

func TestAVeryLargeMeshIsHeldOnceHoweverOftenItStands(t *testing.T) {
	var b mesh.Builder
	for range sharedVertices / 4 {
		addPane(&b, mgl32.Vec3{}, 1, white, mesh.Material{})
	}
	mesh := b.Mesh()
	line := []route.Placement{placed(plain(1, red), 9, 0, 20), placed(mesh, -9, 0, 30)}
	once := blindStage(t, Options{}, line...).settle()
	for z := range 20 {
		line = append(line, placed(mesh, 0, 9, 40+20*float64(z)))
	}
	if often := blindStage(t, Options{}, line...).settle(); often.GraphicsBytes != once.GraphicsBytes || often.Triangles != 21*mesh.Triangles()+2 {
		t.Errorf("once: %+v\noften: %+v", once, often)
	}
}

func TestSeeThroughFacesOfOneBlockShareADrawAcrossSections(t *testing.T) {
	var line []route.Placement
	for i := range 1000 {
		line = append(line, placed(plain(1, glass(white)), 3, 0, 20+float64(i)/20))
	}
	if stats := blindStage(t, Options{}, line...).settle(); stats.AlphaSections < 10 || stats.Draws != 1 || stats.Triangles != 2000 {
		t.Errorf("%+v", stats)
	}
}

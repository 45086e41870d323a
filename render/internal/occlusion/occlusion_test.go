package occlusion

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/render/internal/frustum"
	"footplate/render/internal/gpu"
)

const near, far = 0.5, 100.0

// lens leads from view space to clip space, with 90° across both axes.
var lens = mgl64.Mat4{0: 1, 5: 1, 10: 1, 11: 1}

// scissors notes the rectangle of each draw.
type scissors struct {
	gpu.Null
	now   image.Rectangle
	drawn []image.Rectangle
}

func (s *scissors) SetScissor(_ image.Point, part image.Rectangle) { s.now = part }
func (s *scissors) Draw(*gpu.Draw)                                 { s.drawn = append(s.drawn, s.now) }

// drawnIn returns the parts of the picture in which a clipper draws some quads. The picture is away from the target's corner.
func drawnIn(v *View, quads []Quad, asBox bool) []image.Rectangle {
	low, high := quads[0].Corners[0], quads[0].Corners[0]
	for _, q := range quads {
		for _, corner := range q.Corners {
			for axis, at := range corner {
				low[axis], high[axis] = min(low[axis], at), max(high[axis], at)
			}
		}
	}
	box, faces := frustum.Between(low, high), &Faces{Large: quads}
	if asBox {
		faces = nil
	}
	viewport := image.Rectangle{Max: v.buffer.size}.Add(image.Pt(37, 11))
	device, clipper := &scissors{now: viewport}, Clipper{}
	clipper.Start(device, viewport.Max, viewport)
	where, seen := v.Sees(&box, faces)
	if seen {
		clipper.Add(&gpu.Draw{}, 0, 3, &where)
	}
	clipper.Flush(&gpu.Draw{})
	for i := range device.drawn {
		device.drawn[i] = device.drawn[i].Sub(viewport.Min)
	}
	return device.drawn
}

// depthAt casts a ray through the centre of a pixel, and returns the depth of the first quad that faces it, or +Inf.
func depthAt(quads []Quad, pixel, size image.Point) float64 {
	ray := mgl64.Vec3{(2*float64(pixel.X)+1)/float64(size.X) - 1, 1 - (2*float64(pixel.Y)+1)/float64(size.Y), 1}
	wide := func(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
	least := math.Inf(1)
	for _, q := range quads {
		for i := range 2 {
			a, b, c := wide(q.Corners[0]), wide(q.Corners[i+1]), wide(q.Corners[i+2])
			normal := b.Sub(a).Cross(c.Sub(a))
			depth := normal.Dot(a) / normal.Dot(ray)
			hit := ray.Mul(depth)
			inside := func(from, to mgl64.Vec3) bool { return to.Sub(from).Cross(hit.Sub(from)).Dot(normal) >= 0 }
			if depth > near && depth < far && (q.TwoSided || normal.Dot(a) < 0) && inside(a, b) && inside(b, c) && inside(c, a) {
				least = min(least, depth)
			}
		}
	}
	return least
}

// sheets returns parallelograms that lie any way. Some cross the near or the far plane.
func sheets(random *rand.Rand, count int) (quads []Quad) {
	vector := func(length float32) mgl32.Vec3 {
		return mgl32.Vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}.Mul(length)
	}
	for range count {
		depth, twoSided := far*random.Float32()*random.Float32(), random.IntN(2) == 0
		a, u, v := vector(depth/2).Add(mgl32.Vec3{0, 0, depth}), vector(depth), vector(depth)
		quads = AppendTriangle(quads, a, a.Add(u), a.Add(u).Add(v), twoSided)
		quads = AppendTriangle(quads, a, a.Add(u).Add(v), a.Add(v), twoSided)
	}
	return quads
}

func TestEachPixelThatShowsIsDrawnExactlyOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var cab, scenery Buffer
	spared, split := 0, 0
	for round := range 200 {
		size := [...]image.Point{{1, 1}, {17, 5}, {333, 901}, {1024, 128}, {1025, 129}, {1280, 720}, {3840, 2160}}[round%7]
		inCab, solid := sheets(random, random.IntN(3)), sheets(random, 4)
		cab.Reset(size)
		view := cab.View(lens, near, far, false)
		view.Cover(inCab)
		scenery.StartBehind(&cab)
		view = scenery.View(lens, near, far, false)
		view.Cover(solid)
		for _, tested := range [...][]Quad{sheets(random, 1), sheets(random, 3), solid} {
			parts := drawnIn(&view, tested, round%5 == 0)
			split += max(len(parts)-1, 0)
			for range 300 {
				pixel, times := image.Pt(random.IntN(size.X), random.IntN(size.Y)), 0
				for _, part := range parts {
					if pixel.In(part) {
						times++
					}
				}
				depth := depthAt(tested, pixel, size)
				shows := depth < far && depth <= depthAt(solid, pixel, size) && depthAt(inCab, pixel, size) > far
				if times > 1 || shows && times == 0 {
					t.Fatalf("in round %d, the pixel %v of %v is drawn %d times", round, pixel, size, times)
				}
				if depth < far && times == 0 {
					spared++
				}
			}
		}
	}
	if spared == 0 || split == 0 {
		t.Errorf("%d hidden pixels were spared, by %d more draws", spared, split)
	}
}

// A face with three corners in a line starts with a triangle whose plane is a matter of rounding.
func TestASliverDoesNotDecideWhichWayItsFaceLooks(t *testing.T) {
	a, b, c, d := mgl32.Vec3{-2, -3, 5}, mgl32.Vec3{0, -3.000001, 4.99998}, mgl32.Vec3{2, -3, 5}, mgl32.Vec3{0, 0, 5}
	quads := AppendTriangle(AppendTriangle(nil, c, b, a, false), c, a, d, false)
	var buffer Buffer
	buffer.Reset(image.Pt(640, 480))
	for _, lift := range [...]float64{0, 4} {
		view := buffer.View(lens.Mul4(mgl64.Translate3D(0, lift, 0)), near, far, false)
		if len(drawnIn(&view, quads, false)) == 0 {
			t.Errorf("lifted by %v m, it is not drawn", lift)
		}
	}
}

func TestWildCornersStayInsideThePicture(t *testing.T) {
	random, size := rand.New(rand.NewPCG(3, 4)), image.Pt(650, 362)
	wild := [...]float32{0, 1e-30, 1e12, -1e12, math.MaxFloat32, float32(math.Inf(1)), float32(math.Inf(-1)), float32(math.NaN())}
	var buffer Buffer
	for range 2000 {
		quads := sheets(random, 3)
		for range 3 {
			quads[random.IntN(len(quads))].Corners[random.IntN(4)][random.IntN(3)] = wild[random.IntN(len(wild))]
		}
		buffer.Reset(size)
		view := buffer.View(lens, near, far, random.IntN(2) == 0)
		view.Cover(quads)
		for _, part := range drawnIn(&view, quads, random.IntN(4) == 0) {
			if !part.In(image.Rectangle{Max: size}) {
				t.Fatalf("%v is drawn in %v", quads, part)
			}
		}
	}
}

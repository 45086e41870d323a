package alpha

import (
	"encoding/binary"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"footplate/render/internal/gpu"
	"footplate/render/internal/occlusion"
	"footplate/render/internal/pack"
	"footplate/render/internal/textures"
)

// indexReader keeps one index buffer, and notes the indices that are drawn from it.
type indexReader struct {
	gpu.Null
	buffer   []byte
	drawn    []uint32
	renewals int
}

func (r *indexReader) SizeBuffer(_ gpu.Buffer, _ gpu.Role, size int, _ []byte) {
	r.buffer = make([]byte, size)
	r.renewals++
}

func (r *indexReader) WriteBuffer(_ gpu.Buffer, _ gpu.Role, offset int, data []byte) {
	copy(r.buffer[offset:offset+len(data)], data)
}

func (r *indexReader) Draw(d *gpu.Draw) {
	for i, offset := range d.Offsets {
		for at := range int(d.Counts[i]) {
			r.drawn = append(r.drawn, binary.NativeEndian.Uint32(r.buffer[int(offset)+at*gpu.IndexSize:]))
		}
	}
}

// numberedShape returns faces of many lengths, whose indices count up from next. They all lie
// in one place, so none may pass another.
func numberedShape(random *rand.Rand, next *uint32) *pack.Shape {
	shape := &pack.Shape{States: []pack.DrawState{{Day: &textures.Array{}}}}
	for range 1 + random.IntN(300) {
		face := pack.Face{First: uint32(len(shape.AlphaIndices)), Count: 3 << random.IntN(5), Rectangle: &pack.Rectangle{}}
		for range face.Count {
			shape.AlphaIndices = append(shape.AlphaIndices, *next)
			*next++
		}
		shape.Alpha = append(shape.Alpha, face)
	}
	return shape
}

func TestTheStoreHoldsEachShownFaceWhileSourcesComeAndGo(t *testing.T) {
	const frames, mostSources = 600, 12
	random, device := rand.New(rand.NewPCG(1, 2)), &indexReader{}
	var (
		list    List
		clipper occlusion.Clipper
		sources []*Source
		next    uint32
	)
	clipper.Start(device, image.Pt(9, 9), image.Rect(0, 0, 9, 9))
	for frame := range frames {
		if len(sources) > random.IntN(2*mostSources) {
			gone := random.IntN(len(sources))
			list.Remove(sources[gone])
			sources = slices.Delete(sources, gone, gone+1)
		} else if len(sources) < mostSources {
			sources = append(sources, list.Add(numberedShape(random, &next)))
		}
		var want []uint32
		for _, s := range sources {
			s.Shown, s.Place.Opacity = random.IntN(3) > 0, 1
			if s.Shown {
				want = append(want, s.shape.AlphaIndices...)
			}
		}
		device.drawn = device.drawn[:0]
		list.Sort(random.IntN(9) == 0)
		list.Draw(device, &clipper)
		if !slices.Equal(device.drawn, want) {
			t.Fatalf("frame %d draws %d indices, which are not the %d that are shown", frame, len(device.drawn), len(want))
		}
	}
	if device.renewals < 2 || device.renewals > frames/50 {
		t.Errorf("the buffer was made %d times", device.renewals)
	}
}

package textures

import (
	"image"
	"slices"
	"testing"

	"footplate/content"
	"footplate/content/mesh"
	"footplate/content/picture"
	"footplate/render/internal/gpu"
)

func TestBlocksAndModelsShareATileThatIsNotPadded(t *testing.T) {
	s := NewStore(&gpu.Null{}, gpu.Bilinear, 1<<30, nil)
	for side, want := range map[int]bool{64: false, 100: true, 256: true} {
		texture := content.DrawnTexture("wall", side, side, func() image.Image { return image.NewNRGBA(image.Rect(0, 0, side, side)) })
		shared := s.Acquire(Key{Texture: texture, WrapU: Inside, WrapV: Inside}) == s.Acquire(Key{Texture: texture, WrapU: Clamp, WrapV: Clamp})
		if shared != want {
			t.Errorf("a side of %d: shared is %v", side, shared)
		}
	}
}

func TestAHugeTextureIsDecodedNoLargerThanItIsUsed(t *testing.T) {
	const side = 8192
	var asked []int
	texture := mesh.NewHalvingTexture("cliff", func() (int, int, error) { return side, side, nil }, func(halvings int) (*picture.Image, error) {
		asked = append(asked, halvings)
		half := side >> max(halvings, 2)
		return &picture.Image{Width: half, Height: half, Pix: make([]byte, 4*half*half), Halvings: halvings}, nil
	})
	s := NewStore(&gpu.Null{}, gpu.Bilinear, 1<<30, nil)
	s.SetNeeds(Needs{texture: {U: 32.0 / side}})
	far := s.AcquireAll([]Key{{Texture: texture}}, AsNeeded)[0]
	for !far.Uploaded() {
		s.UploadPiece(far)
	}
	s.SetNeeds(Needs{texture: {U: 16.0 / side}})
	nearer := s.Prepare(s.AppendResizes(nil)[0])[0]
	cramped := NewStore(&gpu.Null{}, gpu.Bilinear, 64<<20, nil).Acquire(Key{Texture: texture})
	widths := []int{far.Width, far.Array.format.Width, nearer.Array.format.Width, cramped.Array.format.Width}
	if !slices.Equal(asked, []int{2, 4, 2}) || !slices.Equal(widths, []int{side, side >> 5, side >> 4, side >> 2}) {
		t.Errorf("halvings asked for: %v; widths: %v", asked, widths)
	}
}

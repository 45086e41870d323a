package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math/bits"
	"math/rand/v2"
	"testing"
)

// randomPNG returns a file of random samples and filters, cut into random chunks.
func randomPNG(r *rand.Rand, h pngHeader) []byte {
	noise := func(n, most int) []byte {
		out := make([]byte, n)
		for i := range out {
			out[i] = byte(r.IntN(most + 1))
		}
		return out
	}
	header, _ := binary.Append(nil, binary.BigEndian, h)
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", header)
	switch {
	case h.Kind == pngPaletted:
		file = appendChunk(appendChunk(file, "PLTE", noise(3<<h.Depth, 255)), "tRNS", noise(1+r.IntN(1<<h.Depth), 255))
	case h.channels()%2 == 1 && r.IntN(2) == 0:
		file = appendChunk(file, "tRNS", make([]byte, 2*h.channels()))
	}
	passes := []pngPass{{0, 0, 1, 1}}
	if h.Interlaced != 0 {
		passes = interlacedPasses
	}
	var packed bytes.Buffer
	w, _ := zlib.NewWriterLevel(&packed, zlib.NoCompression)
	for _, p := range passes {
		length, rows := p.size(h)
		for range rows {
			w.Write(append(noise(1, pngPaeth), noise(length, []int{1, 3, 255}[r.IntN(3)])...))
		}
	}
	w.Close()
	for packed.Len() > 0 {
		file = appendChunk(file, "IDAT", packed.Next(r.IntN(1<<r.IntN(10))))
	}
	return appendChunk(file, "IEND", nil)
}

// highBytes converts an image without multiplying by alpha, which would round its colours.
func highBytes(img image.Image) image.Image {
	deep, isDeep := img.(*image.NRGBA64)
	if !isDeep {
		return img
	}
	out := image.NewNRGBA(deep.Rect)
	for i := range out.Pix {
		out.Pix[i] = deep.Pix[2*i]
	}
	return out
}

func TestEveryKindOfPNGGivesWhatTheStandardDecoderDoes(t *testing.T) {
	r, kinds := rand.New(rand.NewPCG(1, 2)), 0
	for kind := range uint8(8) {
		for depth := range uint8(17) {
			if (pngHeader{Kind: kind, Depth: depth}).channels() == 0 {
				continue
			}
			kinds++
			for i := range 24 {
				h := pngHeader{Width: 1 + r.Uint32N(20), Height: 1 + r.Uint32N(20), Kind: kind, Depth: depth, Interlaced: uint8(i % 2)}
				file := randomPNG(r, h)
				standard, err := png.Decode(bytes.NewReader(file))
				if err != nil {
					t.Fatalf("%+v: %v", h, err)
				}
				got, want := decode(t, file, ColourKey{}), single(highBytes(standard), ColourKey{}, 0)
				if !bytes.Equal(got.Pix, want.Pix) || got.Opacity != want.Opacity {
					t.Fatalf("%+v:\n got %v\nwant %v", h, got.Pix, want.Pix)
				}
			}
		}
	}
	if kinds != 15 {
		t.Errorf("%d kinds are read, and the format has 15", kinds)
	}
}

func TestPNGThatIsHalvedAsItIsReadShowsWhatOneHalvedAfterwardsDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 60 {
		h := pngHeader{Width: 1 + r.Uint32N(40), Height: 1 + r.Uint32N(40), Depth: 8, Kind: []uint8{pngColour, pngColourAlpha}[i%2]}
		file, key, asked := randomPNG(r, h), ColourKey{Set: i%3 == 0}, i%5
		want := decode(t, file, key)
		got, err := DecodeHalved(file, key, asked)
		if err != nil || got.Halvings != min(asked, bits.Len32(min(h.Width, h.Height))-1) {
			t.Fatalf("%+v, halved %d times: %+v, %v", h, asked, got, err)
		}
		for range got.Halvings {
			want.Width, want.Height, want.Pix = Halve(want.Width, want.Height, want.Pix)
		}
		if got.Width != want.Width || got.Height != want.Height || got.Opacity != want.Opacity {
			t.Fatalf("%+v: got %+v, want %+v", h, got, want)
		}
		for at := 0; at < len(want.Pix); at += 4 {
			a, b := get(got.Pix, at), get(want.Pix, at)
			if a != b && (a|b)&alphaBits != 0 {
				t.Fatalf("%+v: texel %d is %x, not %x", h, at/4, a, b)
			}
		}
	}
}

func TestAbsentTexelsDoNotTintAHalvedImage(t *testing.T) {
	for _, letters := range []string{"r./..", ".r/..", "../r.", "../.r", "rr/..", "r./r.", "rr/r.", "rr/.r", ".r/rr"} {
		_, _, half := Halve(2, 2, drawn(letters).Pix)
		if get(half, 0)&colourBits != 0xff {
			t.Errorf("%s gives %v", letters, half)
		}
	}
}

func TestPNGThatCannotBeReadSaysWhy(t *testing.T) {
	huge := patched(asPNG(image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.Black})), 16, "\x00\x00\x20\x00\x00\x00\x20\x00")
	for want, file := range map[string][]byte{
		"the PNG image cannot be read (there is no colour type 2 with 4 bits)": pngOf(4, pngColour, 0, ""),
		"the PNG image cannot be read (it has no palette)":                     pngOf(8, pngPaletted, 0, "\x00ab\x00cd"),
		"the PNG image cannot be read (a row has an unknown filter)":           pngOf(8, pngColour, 0, "\x00abcdef\x05abcdef"),
		"the PNG image cannot be read (its packed data is damaged)":            patched(pngOf(8, pngGrey, 0, "\x00ab\x00cd"), 43, "\xff"),
		"the PNG image is cut short":                                           huge,
	} {
		_, err := decodeWhole(file, ColourKey{})
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

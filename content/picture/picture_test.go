package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"testing"

	"golang.org/x/image/tiff"
	"pgregory.net/rapid"
)

// The colours of the tests' pictures, by letter. A full stop is absent, and "h" half-clear red.
var inks = map[byte]color.NRGBA{
	'r': {255, 0, 0, 255}, 'g': {0, 255, 0, 255}, 'b': {0, 0, 255, 255}, 'w': {255, 255, 255, 255}, 'k': {0, 0, 0, 255},
	'h': {255, 0, 0, 136}, '.': {},
}

var blueKey = ColourKey{[3]uint8{0, 0, 255}, true}

// spell writes pixels as letters, with a slash between rows.
func spell(pix []byte, width int) string {
	var out []byte
	for i := 0; i < len(pix); i += 4 {
		if i > 0 && i%(4*width) == 0 {
			out = append(out, '/')
		}
		letter := byte('?')
		for l, c := range inks {
			if texel(c) == get(pix, i) || l == '.' && pix[i+3] == 0 {
				letter = l
			}
		}
		out = append(out, letter)
	}
	return string(out)
}

func drawn(letters string) *image.NRGBA {
	rows := bytes.Split([]byte(letters), []byte("/"))
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, l := range row {
			img.SetNRGBA(x, y, inks[l])
		}
	}
	return img
}

func paletted(letters, palette string) *image.Paletted {
	source := drawn(letters)
	img := image.NewPaletted(source.Rect, nil)
	for _, l := range []byte(palette) {
		img.Palette = append(img.Palette, inks[l])
	}
	for i, l := range bytes.ReplaceAll([]byte(letters), []byte("/"), nil) {
		img.Pix[i] = uint8(bytes.IndexByte([]byte(palette), l))
	}
	return img
}

func encoded(encode func(io.Writer) error) []byte {
	var b bytes.Buffer
	if err := encode(&b); err != nil {
		panic(err)
	}
	return b.Bytes()
}

func asPNG(img image.Image) []byte {
	return encoded(func(w io.Writer) error { return png.Encode(w, img) })
}

func words(out []byte, values ...int) []byte {
	for _, v := range values {
		out = binary.LittleEndian.AppendUint32(out, uint32(v))
	}
	return out
}

const rgbPalette = "\x00\x00\xff\x00" + "\x00\xff\x00\x00" + "\xff\x00\x00\x00"

func bmp(width, height, depth, compression int, palette, pixels string) []byte {
	out := words([]byte("BM"), 0, 0, 54+len(palette), 40, width, height, 1|depth<<16, compression, 0, 0, 0, len(palette)/4, 0)
	return append(append(out, palette...), pixels...)
}

func dds(width, height int, fourCC, pixels string, plain ...int) []byte {
	out := append(words([]byte("DDS "), 124, 0, height, width), make([]byte, ddsHeader-20)...)
	copy(out[ddsFlags:], append(words(nil, ddsCompressed), fourCC...))
	copy(out[ddsFlags:], words(nil, plain...))
	return append(out, pixels...)
}

func tga(kind, width, height, depth, descriptor byte, palette, pixels string) []byte {
	out := []byte{1, byte(min(len(palette), 1)), kind, 0, 0, byte(len(palette) / 3), 0, 24, 0, 0, 0, 0, width, 0, height, 0, depth, descriptor, 'i'}
	return append(append(out, palette...), pixels...)
}

type sample struct {
	data []byte
	want string
}

func samples() map[string]sample {
	const redThenBlue, blueThenRed = "\x00\xf8\x1f\x00", "\x1f\x00\x00\xf8" // DXT end colours, falling and rising
	return map[string]sample{
		"BMP 1":              {bmp(3, 1, 1, 0, rgbPalette[:8], "\xa0\x00\x00\x00"), "grg"},
		"BMP 4":              {bmp(3, 1, 4, 0, rgbPalette, "\x01\x20\x00\x00"), "rgb"},
		"BMP 8":              {bmp(1, 2, 8, 0, rgbPalette, "\x00\x00\x00\x00\x01\x00\x00\x00"), "g/r"},
		"BMP 8 top down":     {bmp(1, -2, 8, 0, rgbPalette, "\x00\x00\x00\x00\x01\x00\x00\x00"), "r/g"},
		"BMP 16":             {bmp(2, 1, 16, 0, "", "\x00\x7c\x1f\x00"), "rb"},
		"BMP 24 unpadded":    {bmp(1, 1, 24, 0, "", "\xff\x00\x00"), "b"},
		"BMP 32 is opaque":   {bmp(2, 1, 32, 0, "", "\x00\x00\xff\x00\x00\xff\x00\x80"), "rg"},
		"BMP RLE8, odd runs": {bmp(5, 2, 8, 1, rgbPalette, "\x00\x03\x00\x01\x02\x00\x02\x01\x00\x00\x00\x05\x02\x01\x00\x01\x02\x00\x00\x01"), "bgrgb/rgbgg"},
		"BMP RLE4":           {bmp(3, 1, 4, 2, rgbPalette, "\x03\x12\x00\x01"), "gbg"},
		"PNG 1, odd width":   {asPNG(paletted("kwkwwkwkw/wwkkwkkkw", "kw")), "kwkwwkwkw/wwkkwkkkw"},
		"PNG palette alpha":  {asPNG(paletted("h.g", "g.h")), "h.g"},
		"PNG RGB":            {asPNG(drawn("rg/bw")), "rg/bw"},
		"PNG RGBA":           {asPNG(drawn("h./bw")), "h./bw"},
		"PNG grey":           {asPNG(&image.Gray{Pix: []byte{0, 255}, Stride: 2, Rect: image.Rect(0, 0, 2, 1)}), "kw"},
		"PNG 16":             {asPNG(&image.Gray16{Pix: []byte{255, 255}, Stride: 2, Rect: image.Rect(0, 0, 1, 1)}), "w"},
		"GIF":                {encoded(func(w io.Writer) error { return gif.Encode(w, paletted("r./gr", "r.g"), nil) }), "r./gr"},
		"JPEG":               {encoded(func(w io.Writer) error { return jpeg.Encode(w, drawn("www/www"), nil) }), "www/www"},
		"TIFF":               {encoded(func(w io.Writer) error { return tiff.Encode(w, drawn("hg/b."), nil) }), "hg/b."},
		"DXT1":               {dds(5, 2, "DXT1", redThenBlue+"\x14\x55\x00\x00"+blueThenRed+"\x03\x01\x00\x00"), "rbbr./bbbbr"},
		"DXT3":               {dds(3, 1, "DXT3", "\x8f\x00\x00\x00\x00\x00\x00\x00"+redThenBlue+"\x01\x00\x00\x00"), "bh."},
		"DXT5":               {dds(3, 1, "DXT5", "\x88\xc8\xb8\x01\x00\x00\x00\x00"+redThenBlue+"\x04\x00\x00\x00"), "hb."},
		"DDS DX10":           {dds(1, 1, "DX10", string(words(nil, 28, 3, 0, 1, 0))+"\xff\x00\x00\x88"), "h"},
		"DDS BGRA":           {dds(2, 1, "", "\x00\x00\xff\x88\xff\x00\x00\xff", 0x41, 0, 32, 0xff0000, 0xff00, 0xff, -1<<24), "hb"},
		"DDS 565":            {dds(2, 1, "", "\xe0\x07\x00\xf8", 0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0), "gr"},
		"DDS grey":           {dds(2, 1, "", "\xff\x00", ddsLuminance, 0, 8, 0xff, 0, 0, 0), "wk"},
		"TGA 24":             {tga(2, 1, 2, 24, 0, "", "\xff\x00\x00\x00\x00\xff"), "r/b"},
		"TGA 32 runs":        {tga(10, 2, 2, 32, 0x28, "", "\x82\x00\x00\xff\x88\x00\x00\xff\x00\xff"), "hh/hg"},
		"TGA 32, no alpha":   {tga(2, 1, 1, 32, 0, "", "\x00\xff\x00\x00"), "g"},
		"TGA 16":             {tga(2, 2, 1, 16, 0x10, "", "\x00\x7c\x1f\x00"), "br"},
		"TGA palette":        {tga(1, 2, 1, 8, 0, "\xff\x00\x00\x00\xff\x00", "\x01\x00"), "gb"},
		"TGA grey":           {tga(3, 2, 1, 8, 0, "", "\x00\xff"), "kw"},
	}
}

func decode(t *testing.T, data []byte, key ColourKey) *Image {
	t.Helper()
	img, err := decodeWhole(data, key)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestEveryFormatGivesTheRightPixels(t *testing.T) {
	for name, s := range samples() {
		t.Run(name, func(t *testing.T) {
			img := decode(t, s.data, ColourKey{})
			if got := spell(img.Pix, img.Width); got != s.want || img.Frames != nil {
				t.Errorf("got %s, want %s", got, s.want)
			}
			if w, h, err := Size(s.data); w != img.Width || h != img.Height || err != nil {
				t.Errorf("Size gives %d×%d, %v", w, h, err)
			}
			keyed := decode(t, s.data, ColourKey{[3]uint8{0, 255, 0}, true})
			if got := spell(keyed.Pix, img.Width); got != string(bytes.ReplaceAll([]byte(s.want), []byte("g"), []byte("."))) {
				t.Errorf("with a green key, got %s", got)
			}
		})
	}
}

func TestDXTBlendsBetweenItsEnds(t *testing.T) {
	img := decode(t, dds(2, 1, "DXT5", "\xd2\x00\x3a\x00\x00\x00\x00\x00"+"\x00\xf8\x1f\x00\x0e\x00\x00\x00"), ColourKey{})
	if want := []byte{170, 0, 85, 180, 85, 0, 170, 30}; !bytes.Equal(img.Pix, want) {
		t.Errorf("got %v, want %v", img.Pix, want)
	}
}

func TestOpacityIsTheCheapestThatFits(t *testing.T) {
	for letters, want := range map[string]Opacity{"rgw": Opaque, "rgb": Transparent, "r.w": Transparent, "rgh": Alpha, ".bh": Alpha} {
		if got := decode(t, asPNG(drawn(letters)), blueKey).Opacity; got != want {
			t.Errorf("%s is %d, want %d", letters, got, want)
		}
	}
}

func TestKeyThatThePaletteLacksTakesTheNearestEntry(t *testing.T) {
	file, strip := bmp(3, 1, 8, 0, rgbPalette, "\x00\x01\x02\x00"), asPNG(paletted("rgb", "rgb"))
	for _, c := range []struct {
		data []byte
		key  [3]uint8
		want string
	}{
		{file, [3]uint8{0, 0, 250}, "rg."},
		{file, [3]uint8{0, 90, 0}, "r.b"},
		{strip, [3]uint8{4, 4, 250}, "rg."},
		{strip, [3]uint8{0, 90, 0}, "rgb"},
		{asPNG(drawn("rgb")), [3]uint8{0, 0, 254}, "rgb"},
	} {
		if got := spell(decode(t, c.data, ColourKey{c.key, true}).Pix, 3); got != c.want {
			t.Errorf("%q with key %v is %s, want %s", c.data[:4], c.key, got, c.want)
		}
	}
}

func TestKeyColourLeavesNoOutline(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, h := rapid.IntRange(1, 9).Draw(t, "width"), rapid.IntRange(1, 9).Draw(t, "height")
		source := image.NewNRGBA(image.Rect(0, 0, w, h))
		fill(source.Pix, texel(inks['b']))
		solid := rapid.SliceOfN(rapid.IntRange(0, w*h-1), 1, 5).Draw(t, "solid")
		for _, i := range solid {
			put(source.Pix, 4*i, texel(color.NRGBA{uint8(i % w), uint8(i / w), 0, 255})) // its colour is its place
		}
		pix := From(source, blueKey).Pix
		for i := range w * h {
			gap := func(j int) int { return max(j%w-i%w, i%w-j%w, j/w-i/w, i/w-j/w) }
			p, touches := pix[4*i:][:4], slices.ContainsFunc(solid, func(j int) bool { return gap(j) <= 1 })
			if p[2] != 0 || (p[3] == 255) != slices.Contains(solid, i) || touches && gap(int(p[1])*w+int(p[0])) > 1 {
				t.Fatalf("texel %d is %v", i, p)
			}
		}
	})
}

func animation() []byte {
	corner := paletted("g", "g.")
	corner.Rect = image.Rect(1, 0, 2, 1)
	return encoded(func(w io.Writer) error {
		return gif.EncodeAll(w, &gif.GIF{
			Image:    []*image.Paletted{paletted("rrr", "rw"), corner, paletted("w..", "w."), paletted("..b", "b."), paletted(".w.", "w.")},
			Delay:    []int{50, 0, 3, 3, 3},
			Disposal: []byte{gif.DisposalNone, gif.DisposalBackground, gif.DisposalPrevious, gif.DisposalNone, gif.DisposalNone},
		})
	})
}

func TestAnimatedGIFGivesWholeFramesAndDelays(t *testing.T) {
	data := animation()
	img := decode(t, data[:len(data)-1], blueKey) // with no trailer
	var frames []string
	for _, f := range img.Frames {
		frames = append(frames, spell(f.Pix, 3))
	}
	if want := []string{"rrr", "rgr", "w.r", "r..", "rw."}; !slices.Equal(frames, want) || spell(img.Pix, 3) != want[0] || img.Opacity != Transparent {
		t.Fatalf("got %q, want %q", frames, want)
	}
	if first, second := img.Frames[0].Seconds, img.Frames[1].Seconds; first != 0.5 || second != 0.1 {
		t.Errorf("the delays are %g and %g", first, second)
	}
}

func TestHugeImagesAreRefusedByTheirHeaders(t *testing.T) {
	longAnimation, wideTGA := animation(), tga(2, 1, 1, 24, 0, "", "")
	copy(longAnimation[6:], "\x00\x20\x00\x10") // five frames of 8192×4096
	copy(wideTGA[12:], "\x60\xea\x60\xea")
	for _, data := range [][]byte{bmp(60000, 60000, 24, 0, "", ""), dds(60000, 60000, "DXT1", ""), dds(16384, 16384, "DXT1", ""), wideTGA, longAnimation} {
		if _, err := decodeWhole(data, ColourKey{}); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%q: %v", data[:4], err)
		}
	}
	if _, _, err := Size(dds(8192, 8192, "DXT1", "")); err != nil {
		t.Error(err)
	}
}

func TestPNGWithADamagedColourProfileIsRead(t *testing.T) {
	const afterHeader = 33 // bytes
	profile := []byte("\x00\x00\x00\x08iCCPscreen\x00\x00oops")
	for _, file := range [][]byte{asPNG(drawn("h.g")), asPNG(paletted("h.g", "g.h"))} {
		img, err := decodeWhole(slices.Concat(file[:afterHeader], profile, file[afterHeader:]), ColourKey{})
		if err != nil || spell(img.Pix, img.Width) != "h.g" {
			t.Errorf("got %v, %v", img, err)
		}
	}
}

func TestBrokenImagesGiveErrors(t *testing.T) {
	for name, s := range samples() {
		if _, err := decodeWhole(s.data[:min(len(s.data)/2, 40)], ColourKey{}); err == nil {
			t.Errorf("half of %s decodes", name)
		}
	}
	for _, data := range [][]byte{nil, []byte("<html>not found</html>"), dds(4, 4, "ATI2", "0123456789abcdef"), dds(0, 4, "DXT1", "")} {
		if _, err := decodeWhole(data, ColourKey{}); err == nil {
			t.Errorf("%q decodes", data)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(animation())
	for _, s := range flawedSamples() {
		f.Add(s.data)
	}
	for _, s := range samples() {
		f.Add(s.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if w, h, _ := Size(data); w*h > 1<<20 {
			t.Skip("large images only slow the search")
		}
		if img, err := decodeWhole(data, blueKey); err == nil && (len(img.Pix) != 4*img.Width*img.Height || len(img.Pix) == 0) {
			t.Fatalf("%d bytes for %d×%d", len(img.Pix), img.Width, img.Height)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	const side = 512
	indices := make([]byte, side*side) // a tree-like half of keyed texels
	for i := range indices {
		if x, y := i%side, i/side; x > y {
			indices[i] = byte(x * y % 7 % 3)
		} else {
			indices[i] = 2
		}
	}
	keyed := bmp(side, side, 8, 0, rgbPalette, string(indices))
	img, _ := decodeWhole(keyed, ColourKey{})
	for name, data := range map[string][]byte{
		"BMP":  keyed,
		"PNG":  asPNG(&image.NRGBA{Pix: img.Pix, Stride: 4 * side, Rect: image.Rect(0, 0, side, side)}),
		"DXT5": dds(side, side, "DXT5", string(indices)),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(4 * side * side)
			for b.Loop() {
				if _, err := decodeWhole(data, blueKey); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func decodeWhole(data []byte, key ColourKey) (*Image, error) { return DecodeHalved(data, key, 0) }

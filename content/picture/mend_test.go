package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color/palette"
	"image/gif"
	"image/jpeg"
	"io"
	"slices"
	"strings"
	"testing"
)

// patched returns a copy of a file with some bytes written over.
func patched(file []byte, at int, with string) []byte {
	file = slices.Clone(file)
	copy(file[at:], with)
	return file
}

func inserted(file []byte, at int, more string) []byte {
	return slices.Insert(slices.Clone(file), at, []byte(more)...)
}

func appendChunk(out []byte, name string, body []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(body)))
	start := len(out)
	out = append(append(out, name...), body...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}

func pngOf(depth, kind, interlaced byte, rows string, chunks ...string) []byte {
	out := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", []byte{0, 0, 0, 2, 0, 0, 0, 2, depth, kind, 0, 0, interlaced})
	for _, c := range chunks {
		out = appendChunk(out, c[:4], []byte(c[4:]))
	}
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	w.Write([]byte(rows))
	w.Close()
	return appendChunk(appendChunk(out, "IDAT", packed.Bytes()), "IEND", nil)
}

func flawedSamples() map[string]sample {
	const zero, huge, rows, redGreen = "\x00\x00\x00\x00", "\xff\xff\xff\x7f", "\x00\x00\x01\x00\x01\x00", "PLTE\xff\x00\x00\x00\xff\x00"
	b := bmp(3, 1, 8, 0, rgbPalette, "\x00\x01\x02\x00")
	p := pngOf(8, pngPaletted, 0, rows, redGreen)
	laced := pngOf(8, pngPaletted, 1, "\x00\x00"+"\x00\x01"+"\x00\x01\x00", redGreen)
	g := encoded(func(w io.Writer) error { return gif.Encode(w, paletted("rg/gr", "rg"), nil) })
	part := bytes.IndexByte(g, 0x2c)
	j := encoded(func(w io.Writer) error { return jpeg.Encode(w, drawn("ww/ww"), nil) })
	return map[string]sample{
		"BMP, short palette, no count": {patched(b, bmpColours, zero), "rgb"},
		"BMP, count too high":          {patched(b, bmpColours, huge), "rgb"},
		"BMP, count too low":           {patched(b, bmpColours, "\x01"), "rgb"},
		"BMP, no offset":               {patched(b, bmpPixelsAt, zero), "rgb"},
		"BMP, offset at the palette":   {patched(b, bmpPixelsAt, "\x36"), "rgb"},
		"BMP, offset past the end":     {patched(b, bmpPixelsAt, huge), "rgb"},
		"BMP, offset a little high":    {patched(b, bmpPixelsAt, "\x44"), "rgb"},
		"BMP, wrong header length":     {patched(b, bmpInfo, zero), "rgb"},
		"BMP, wrong compression":       {bmp(1, 1, 24, bmpRLE8, "", "\xff\x00\x00\x00"), "b"},
		"BMP, index past the palette":  {bmp(2, 1, 8, bmpRLE8, rgbPalette, "\x01\x00\x01\x09"), "rk"},
		"BMP, run past the row":        {bmp(2, 1, 8, bmpRLE8, rgbPalette, "\x09\x01"), "gg"},
		"BMP, no palette":              {bmp(2, 1, 8, 0, "", "\x00\xff\x00\x00"), "kw"},
		"BMP, no padding":              {bmp(1, 3, 24, 0, "", "\xff\x00\x00\x00\xff\x00\x00\x00\xff"), "r/g/b"},
		"BMP, empty masks":             {bmp(1, 1, 32, bmpThreeMasks, zero+zero+zero, "\xff\x00\x00\x00"), "b"},
		"BMP, unused alpha":            {bmp(1, 1, 32, bmpFourMasks, string(words(nil, 0xff, 0xff00, 0xff0000, -1<<24)), "\xff\x00\x00\x00"), "r"},
		"BMP, oldest header":           {append(words([]byte("BM"), 0, 0, 32, 12, 2|1<<16, 1|1<<16), "\x00\x00\xff\xff\x00\x00\x40\x00\x00\x00"...), "rb"},
		"PNG, header's checksum":       {patched(p, 29, "oops"), "rg/gr"},
		"PNG, pixels' checksums":       {patched(p, len(p)-20, "oopsoops"), "rg/gr"},
		"PNG, no end":                  {p[:len(p)-20], "rg/gr"},
		"PNG, interlaced, no end":      {laced[:len(laced)-12], "rg/gr"},
		"PNG, spare chunk too long":    {inserted(p, 33, "\x00\x00\x10\x00tEXtabcdoops"), "rg/gr"},
		"PNG, spare chunk too short":   {inserted(p, 33, "\x00\x00\x00\x01tEXtabcdoops"), "rg/gr"},
		"PNG, spare rows":              {pngOf(8, pngPaletted, 0, rows+rows, redGreen), "rg/gr"},
		"PNG, chunks out of order":     {pngOf(8, pngPaletted, 0, rows, "tRNS\x00\xff\xff\xff", redGreen+"x"), ".g/g."},
		"PNG, palette for greys":       {pngOf(1, pngGrey, 0, "\x00\x40\x00\x80", redGreen, "tRNSx"), "kw/wk"},
		"GIF, no canvas":               {patched(g, 6, zero), "rg/gr"},
		"GIF, unknown extension":       {inserted(g, part, "\x21\x77\x01x\x00\x00"), "rg/gr"},
		"GIF, no end":                  {g[:len(g)-2], "rg/gr"},
		"GIF, junk for an end":         {append(slices.Clone(g[:len(g)-1]), "some other bytes"...), "rg/gr"},
		"GIF, spare rows":              {patched(patched(g, 8, "\x01"), part+7, "\x01"), "rg"},
		"JPEG, no end":                 {j[:len(j)-2], "ww/ww"},
		"JPEG, comment too long":       {inserted(j, 2, "\xff\xfe\x00\x20abc"), "ww/ww"},
		"JPEG, segment of no length":   {inserted(j, 2, "\xff\xe1\x00\x00"), "ww/ww"},
		"TGA, palette not flagged":     {patched(samples()["TGA palette"].data, 1, "\x00"), "gb"},
		"TGA, palette not there":       {patched(samples()["TGA 24"].data, 1, "\x01\x02\x00\x00\x00\x01"), "r/b"},
		"DDS, coding not flagged":      {patched(samples()["DXT3"].data, ddsFlags, zero), "bh."},
		"DDS, no masks":                {dds(1, 1, "", "\xff\x00\x00", ddsCompressed, 0, 24), "b"},
	}
}

func TestStartOfAFileGivesItsSizeOrAnError(t *testing.T) {
	for _, all := range []map[string]sample{samples(), flawedSamples()} {
		for name, s := range all {
			want := decode(t, s.data, ColourKey{})
			for length := range s.data {
				width, height, err := Size(s.data[:length])
				if err == nil && (width != want.Width || height != want.Height) {
					t.Errorf("%s: %d bytes give %d×%d", name, length, width, height)
				}
			}
		}
	}
}

func TestImageWhosePixelsAreWholeLoads(t *testing.T) {
	for name, s := range flawedSamples() {
		t.Run(name, func(t *testing.T) {
			img := decode(t, s.data, ColourKey{})
			if got := spell(img.Pix, img.Width); got != s.want {
				t.Errorf("got %s, want %s", got, s.want)
			}
			if w, h, err := Size(s.data); w != img.Width || h != img.Height || err != nil {
				t.Errorf("Size gives %d×%d, %v", w, h, err)
			}
		})
	}
}

func TestImageThatLacksPixelsIsRefused(t *testing.T) {
	for _, data := range [][]byte{bmp(4, 3, 24, 0, "", strings.Repeat("x", 30)), pngOf(8, pngGrey, 0, "\x00ab\x00")} {
		if _, err := decodeWhole(data, ColourKey{}); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%q: %v", data[:4], err)
		}
	}
}

func TestInterlacedGIFHasItsRowsInOrder(t *testing.T) {
	rows := &image.Paletted{Pix: []byte{0, 4, 2, 1, 3}, Stride: 1, Rect: image.Rect(0, 0, 1, 5), Palette: palette.WebSafe[:5]}
	file := encoded(func(w io.Writer) error { return gif.Encode(w, rows, nil) })
	img := decode(t, patched(file, bytes.IndexByte(file, 0x2c)+9, "\x40"), ColourKey{})
	for y := range 5 {
		if blue := img.Pix[4*y+2]; int(blue) != 0x33*y {
			t.Errorf("row %d has a blue of %d", y, blue)
		}
	}
}

func TestImagesAreBoundByAreaAndNotBySide(t *testing.T) {
	const long = 70_000
	for _, data := range [][]byte{asPNG(image.NewGray(image.Rect(0, 0, long, 2))), bmp(2, long, 8, 0, rgbPalette, string(make([]byte, 4*long)))} {
		if img := decode(t, data, ColourKey{}); img.Width*img.Height != 2*long {
			t.Errorf("%q is %d×%d", data[:4], img.Width, img.Height)
		}
	}
}

func TestVividKeyThatABMPLacksTakesWhatSixteenBitsShowAlike(t *testing.T) {
	for _, c := range []struct {
		pixels string
		key    [3]uint8
		want   string
	}{
		{"\xfc\x00\x00\xf0\x00\x00", [3]uint8{0, 0, 255}, ".?"},
		{"\xfc\x00\x00\xff\x00\x00", [3]uint8{0, 0, 255}, "?."},
		{"\x02\x00\x00\x00\x01\x00", [3]uint8{0, 0, 0}, "??"},
		{"\xfc\xfc\xfc\xfe\xff\xff", [3]uint8{255, 255, 255}, "??"},
	} {
		if got := spell(decode(t, bmp(2, 1, 24, 0, "", c.pixels), ColourKey{c.key, true}).Pix, 2); got != c.want {
			t.Errorf("%q with key %v is %s, want %s", c.pixels, c.key, got, c.want)
		}
	}
}

func TestMaskGivesItsOpacityOrElseItsBrightness(t *testing.T) {
	of := func(letters string) *Image { return From(drawn(letters), ColourKey{}) }
	for want, got := range map[string]*Image{"rr..": Masked(of("rrgg"), of("wk")), "h.": Masked(of("rg"), of("h.")), ".w": Masked(nil, of("kw"))} {
		if spell(got.Pix, got.Width) != want {
			t.Errorf("got %s, want %s", spell(got.Pix, got.Width), want)
		}
	}
}

package picture

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"
)

// A texel is four bytes of an NRGBA image read as one little-endian number.
const (
	colourBits = 0x00ffffff
	alphaBits  = 0xff000000
	pairAlphas = alphaBits<<32 | alphaBits // of two texels side by side
)

func texel(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

func get(pix []byte, at int) uint32     { return binary.LittleEndian.Uint32(pix[at : at+4]) }
func getPair(pix []byte, at int) uint64 { return binary.LittleEndian.Uint64(pix[at : at+8]) }
func put(pix []byte, at int, t uint32)  { binary.LittleEndian.PutUint32(pix[at:at+4], t) }

// How far, in RGB, a palette entry may lie from a key colour that the palette
// lacks, and still be taken for it.
const (
	// anyDrift is for BMP: BVE took the nearest entry however far it was, and
	// its add-ons rely on that.
	anyDrift = 512
	// keyDrift is for the other formats, which OpenBVE keys exactly, so that many
	// objects name a key that their image does not use. It covers a key colour
	// that was shifted when the palette was made.
	keyDrift = 32
)

// single makes a still image of source, whose pixels it may take over.
func single(source image.Image, key ColourKey, drift int) *Image {
	var out *image.NRGBA
	if p, ok := source.(*image.Paletted); ok {
		out = expand(p, keyedPalette(p.Palette, key, drift))
	} else if out = toNRGBA(source); key.Set {
		clearKey(out.Pix, key.Colour)
	}
	return &Image{Width: out.Rect.Dx(), Height: out.Rect.Dy(), Pix: out.Pix, Opacity: finish(out)}
}

// finish classes an image, and bleeds colour into its absent texels.
func finish(img *image.NRGBA) Opacity {
	absent, partial := survey(img.Pix, false, false)
	return finishSurveyed(img, absent, partial)
}

func finishSurveyed(img *image.NRGBA, absent, partial bool) Opacity {
	if absent {
		bleed(img)
	}
	switch {
	case partial:
		return Alpha
	case absent:
		return Transparent
	}
	return Opaque
}

// keyedPalette returns a palette as texels, with no alpha in the entry nearest
// to key, nor in its duplicates.
func keyedPalette(palette color.Palette, key ColourKey, drift int) *[256]uint32 {
	table := new([256]uint32)
	nearest, least := uint32(0), math.MaxInt
	for i, entry := range palette[:min(len(palette), len(table))] {
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		table[i] = texel(c)
		if !key.Set {
			continue
		}
		r, g, b := int(c.R)-int(key.Colour[0]), int(c.G)-int(key.Colour[1]), int(c.B)-int(key.Colour[2])
		if d := r*r + g*g + b*b; d < least {
			nearest, least = table[i]&colourBits, d
		}
	}
	if least <= drift*drift {
		for i, t := range table {
			if t&colourBits == nearest {
				table[i] = nearest
			}
		}
	}
	for i := len(palette); i < len(table); i++ {
		table[i] = alphaBits // Windows shows an index past the palette as black
	}
	return table
}

// greys stands in for the palette of a file that lacks one.
func greys(depth int) color.Palette {
	palette := make(color.Palette, 1<<depth)
	for i := range palette {
		palette[i] = color.Gray{uint8(255 * i / (len(palette) - 1))}
	}
	return palette
}

func expand(p *image.Paletted, table *[256]uint32) *image.NRGBA {
	w, h := p.Rect.Dx(), p.Rect.Dy()
	out := image.NewNRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		row := out.Pix[y*out.Stride:][:4*w]
		for x, index := range p.Pix[y*p.Stride:][:w] {
			put(row, 4*x, table[index])
		}
	}
	return out
}

// toNRGBA converts a decoder's result, without a copy where the bytes already suit.
func toNRGBA(img image.Image) *image.NRGBA {
	size := image.Rectangle{Max: img.Bounds().Size()}
	switch img := img.(type) {
	case *image.NRGBA:
		return img
	case *image.RGBA:
		if img.Opaque() {
			return &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: size}
		}
	case *image.YCbCr, *image.Gray, *image.CMYK:
		// These are opaque, and the draw package has its fast paths only into RGBA.
		out := image.NewRGBA(size)
		draw.Draw(out, size, img, img.Bounds().Min, draw.Src)
		return &image.NRGBA{Pix: out.Pix, Stride: out.Stride, Rect: size}
	}
	out := image.NewNRGBA(size)
	draw.Draw(out, size, img, img.Bounds().Min, draw.Src)
	return out
}

func clearKey(pix []byte, colour [3]uint8) {
	key := texel(color.NRGBA{colour[0], colour[1], colour[2], 0})
	for ; len(pix) >= 4; pix = pix[4:] {
		if get(pix, 0)&colourBits == key {
			pix[3] = 0
		}
	}
}

// clearNearKey clears the texels that a 16-bit display cannot tell from the key, as BVE 2 did.
// An image that has the key itself is left alone. So is any with a dark or grey key, since real
// surfaces have such colours.
func clearNearKey(pix []byte, key ColourKey) {
	const shown, leastBright, leastVivid = 0xf8f8f8, 96, 64
	r, g, b := key.Colour[0], key.Colour[1], key.Colour[2]
	if !key.Set || max(r, g, b) < leastBright || max(r, g, b)-min(r, g, b) < leastVivid {
		return
	}
	exact := texel(color.NRGBA{r, g, b, 0})
	for at := 0; at+4 <= len(pix); at += 4 {
		if get(pix, at)&colourBits == exact {
			return
		}
	}
	for at := 0; at+4 <= len(pix); at += 4 {
		if (get(pix, at)^exact)&shown == 0 {
			pix[at+3] = 0
		}
	}
}

// fillUnusedAlpha makes an image opaque if its alpha is nothing but zeros, which is padding.
func fillUnusedAlpha(pix []byte) {
	for at := 3; at < len(pix); at += 4 {
		if pix[at] != 0 {
			return
		}
	}
	for at := 3; at < len(pix); at += 4 {
		pix[at] = 255
	}
}

// survey reports whether any texel has an alpha of 0, and whether any has one
// between 0 and 255. It is given the answers so far.
func survey(pix []byte, absent, partial bool) (bool, bool) {
	const stretch = 32 // bytes, which are mostly all solid or all absent
	for ; len(pix) >= stretch && !(absent && partial); pix = pix[stretch:] {
		pairs := [...]uint64{getPair(pix, 0), getPair(pix, 8), getPair(pix, 16), getPair(pix, 24)}
		if pairs[0]&pairs[1]&pairs[2]&pairs[3]&pairAlphas == pairAlphas {
			continue
		}
		if (pairs[0]|pairs[1]|pairs[2]|pairs[3])&pairAlphas == 0 {
			absent = true
			continue
		}
		absent, partial = surveyEach(pix[:stretch], absent, partial)
	}
	return surveyEach(pix[:len(pix)%stretch], absent, partial)
}

func surveyEach(pix []byte, absent, partial bool) (bool, bool) {
	for at := 3; at < len(pix); at += 4 {
		absent, partial = absent || pix[at] == 0, partial || pix[at]-1 < 254
	}
	return absent, partial
}

// bleed gives each texel with an alpha of 0 the colour of a visible one nearby,
// so that neither filtering nor mipmaps show the key colour as an outline.
func bleed(img *image.NRGBA) {
	h := img.Rect.Dy()
	row := func(y int) []byte { return img.Pix[y*img.Stride:][:4*img.Rect.Dx()] }
	last := -1 // the latest row that has colour
	for y := range h {
		if !bleedRow(row(max(y-1, 0)), row(y), row(min(y+1, h-1))) {
			continue
		}
		// A coloured row next to an empty one is itself invisible, or the empty
		// one would have taken colour from it. So it can be copied whole.
		for gap := last + 1; gap < y; gap++ {
			if last >= 0 && gap-last < y-gap {
				copy(row(gap), row(last))
			} else {
				copy(row(gap), row(y))
			}
		}
		last = y
	}
	for gap := last + 1; last >= 0 && gap < h; gap++ {
		copy(row(gap), row(last))
	}
}

// bleedRow colours a row's invisible texels from those directly above and below,
// and the rest from the nearest in the row. It reports whether it found any colour.
func bleedRow(above, row, below []byte) bool {
	from, colour := 0, uint32(0) // the texels from here on still lack colour; the colour to their left
	for at := skipBare(above, row, below, 0); at < len(row); at = skipBare(above, row, below, from) {
		t := get(row, at)
		if t&alphaBits == 0 {
			t = get(above, at)
			if t&alphaBits == 0 {
				t = get(below, at)
			}
			put(row, at, t&colourBits)
		}
		if from < at {
			middle := (from + at) / 2 &^ 3
			if from == 0 {
				middle = 0
			}
			fill(row[from:middle], colour)
			fill(row[middle:at], t&colourBits)
		}
		from = skipVisible(row, at+4)
		colour = get(row, from-4) & colourBits
	}
	if from > 0 {
		fill(row[from:], colour)
	}
	return from > 0
}

// skipBare returns the next texel that is visible, or has a visible one above or below it.
func skipBare(above, row, below []byte, at int) int {
	for at+8 <= len(row) && (getPair(above, at)|getPair(row, at)|getPair(below, at))&pairAlphas == 0 {
		at += 8
	}
	for at < len(row) && above[at+3]|row[at+3]|below[at+3] == 0 {
		at += 4
	}
	return at
}

// skipVisible returns the next texel that is absent.
func skipVisible(row []byte, at int) int {
	for at+16 <= len(row) && getPair(row, at)&getPair(row, at+8)&pairAlphas == pairAlphas {
		at += 16
	}
	for at < len(row) && row[at+3] != 0 {
		at += 4
	}
	return at
}

func fill(pix []byte, t uint32) {
	const short = 64 // bytes; from there on, copying is faster
	for at := 0; at < min(len(pix), short); at += 4 {
		put(pix, at, t)
	}
	for at := short; at < len(pix); at *= 2 {
		copy(pix[at:], pix[:at])
	}
}

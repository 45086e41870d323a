// Package picture turns image files into pixels: BMP, PNG, GIF, JPEG, TIFF, DDS
// and TGA, each known by its first bytes and never by its name.
package picture

import (
	"image"
	"image/draw"
)

// Opacity says which of the three layers an image belongs in.
type Opacity uint8

// The opacities, cheapest first.
const (
	Opaque      Opacity = iota // every texel is solid
	Transparent                // every texel is solid or absent
	Alpha                      // some texels are see-through
)

// ColourKey names the colour that stands for "absent". The zero value is no key.
type ColourKey struct {
	Colour [3]uint8
	Set    bool
}

// Image is a decoded image. Its absent texels have the colour of solid ones
// nearby, so that filtering shows no outline.
type Image struct {
	Width, Height int
	Pix           []byte // RGBA, not premultiplied, top row first, with no padding
	Opacity       Opacity
	Frames        []Frame // of an animated image, the first included; else nil
	Halvings      int     // how often DecodeHalved halved it. Opacity is that of the whole image.
}

// Frame is one picture of an animated image.
type Frame struct {
	Pix     []byte
	Seconds float64 // how long it shows
}

// From converts an image and finds its Opacity. It does not change its source.
func From(source image.Image, key ColourKey) *Image {
	plain := image.NewNRGBA(image.Rectangle{Max: source.Bounds().Size()})
	draw.Draw(plain, plain.Rect, source, source.Bounds().Min, draw.Src)
	return single(plain, key, 0)
}

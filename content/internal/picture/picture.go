// Package picture turns image files into pixels.
package picture

import (
	"bytes"
	"image"
	"image/draw"
	_ "image/png" // registers the format
)

// Opacity says which of the three layers an image belongs in.
type Opacity uint8

// The opacities, cheapest first.
const (
	Opaque      Opacity = iota // every texel is solid
	Transparent                // every texel is solid or absent
	Alpha                      // some texels are see-through
)

// Key names the colour that stands for "absent". The zero value is no key.
type Key struct {
	Colour [3]uint8
	Set    bool
}

// Image is a decoded image.
type Image struct {
	Width, Height int
	Pix           []byte // RGBA, not premultiplied, top row first, with no padding
	Opacity       Opacity
	Frames        []Frame // of an animated image, the first included; else nil
}

// Frame is one picture of an animated image.
type Frame struct {
	Pix     []byte
	Seconds float64 // how long it shows
}

// Size returns the size of the image in a file.
func Size(data []byte) (width, height int, err error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	return config.Width, config.Height, err
}

// Decode returns the image in a file, whose type comes from its first bytes.
func Decode(data []byte, key Key) (*Image, error) {
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return From(decoded, key), nil
}

// From converts and classes an image. It does not change its source.
func From(source image.Image, key Key) *Image {
	size := source.Bounds().Size()
	plain := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(plain, plain.Rect, source, source.Bounds().Min, draw.Src)
	img := &Image{Width: size.X, Height: size.Y, Pix: plain.Pix}
	for p := img.Pix; len(p) >= 4; p = p[4:] {
		if key.Set && [3]uint8(p) == key.Colour {
			p[3] = 0
		}
		if p[3] == 0 {
			img.Opacity = max(img.Opacity, Transparent)
		} else if p[3] < 255 {
			img.Opacity = Alpha
		}
	}
	return img
}

package render

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/content"
)

// Quad is a flat patch of the interface, blended over what is already drawn.
type Quad struct {
	// Corners are in pixels from the window's top left, in the order top left,
	// top right, bottom right, bottom left.
	Corners [4]mgl32.Vec2
	// UVMin and UVMax are the texture coordinates, from 0 to 1, of the first and third corners.
	UVMin, UVMax mgl32.Vec2
	Colour       color.NRGBA // multiplies the texel

	// At most one of these is set; with neither the quad is plain colour. A quad
	// is left out for the few frames that its Texture takes to decode.
	Texture *content.Texture
	Canvas  *Canvas
}

// Canvas is a picture that its owner goes on drawing in, such as a glyph atlas.
// It serves one renderer.
type Canvas struct {
	// Image must start at 0,0 and be no part of a larger one. It may be replaced by one of another size.
	Image *image.NRGBA
	dirty image.Rectangle
}

// Touch says that a part of the image has changed.
func (c *Canvas) Touch(changed image.Rectangle) { c.dirty = c.dirty.Union(changed) }

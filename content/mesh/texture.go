package mesh

import "footplate/content/picture"

// Texture stands for an image that has not been decoded. Loading a route
// decodes nothing, and whoever decodes owns the pixels, so memory follows what
// is in view. Textures are safe for concurrent use, and equal when their pointers are.
type Texture struct {
	name   string
	size   func() (width, height int, err error)
	decode func(halvings int) (*picture.Image, error)
}

// NewTexture returns a texture whose pixels come from decode, and whose size
// comes, more cheaply, from size. Both may be called often, from any goroutine.
func NewTexture(name string, size func() (width, height int, err error), decode func() (*picture.Image, error)) *Texture {
	return NewHalvingTexture(name, size, func(int) (*picture.Image, error) { return decode() })
}

// NewHalvingTexture is NewTexture for a decoder like [picture.DecodeHalved].
func NewHalvingTexture(name string, size func() (width, height int, err error), decode func(halvings int) (*picture.Image, error)) *Texture {
	return &Texture{name, size, decode}
}

// Name returns the texture's file name, or the name given to a drawn one.
func (t *Texture) Name() string { return t.name }

// Size returns the image's size in pixels without decoding it.
func (t *Texture) Size() (width, height int, err error) { return t.size() }

// Decode returns the pixels, which must not be changed. They are not kept.
func (t *Texture) Decode() (*picture.Image, error) { return t.decode(0) }

// DecodeHalved is Decode, but the pixels may have been halved up to so many times.
func (t *Texture) DecodeHalved(halvings int) (*picture.Image, error) { return t.decode(halvings) }

package content

import (
	"context"
	"image"

	"footplate/content/internal/mesh"
	"footplate/content/internal/picture"
)

type (
	// Texture stands for an image that is decoded only when asked for. It has a
	// Name and a Size in pixels; Decode returns an Image, and does not keep it.
	// Textures are safe for concurrent use, and equal when their pointers are.
	Texture = mesh.Texture
	// Image is a decoded image: its Width, Height and Opacity, and in Pix its RGBA
	// bytes, top row first and not premultiplied. An animated one also has Frames,
	// each with its own Pix and the Seconds for which it shows.
	Image = picture.Image
	// ColourKey names, if it is Set, the Colour that stands for "absent".
	ColourKey = picture.Key
	// Opacity says which of the three layers an image belongs in.
	Opacity = picture.Opacity
)

// The opacities, cheapest first.
const (
	Opaque      = picture.Opaque      // every texel is solid
	Transparent = picture.Transparent // every texel is solid or absent
	Alpha       = picture.Alpha       // some texels are see-through
)

type textureKey struct {
	path string
	key  ColourKey
}

type textureFile struct {
	texture *Texture
	verify  func() error
}

// Texture returns the texture in a file, the same one for the same file and
// key. It reads nothing: Verify reports a broken image at the place at.
func (ld *Loader) Texture(f File, key ColourKey, at Pos) *Texture {
	if !f.Exists() {
		return nil
	}
	l := f.library
	l.mu.Lock()
	t := l.textures[textureKey{f.path, key}]
	if t == nil {
		t = newTextureFile(f, key)
		l.textures[textureKey{f.path, key}] = t
	}
	l.mu.Unlock()
	ld.deferCheck(check{f, at, BadImage, "; save it again as a PNG", t.verify})
	return t.texture
}

func newTextureFile(f File, key ColourKey) *textureFile {
	size := func() (width, height int, err error) {
		data, err := f.Read()
		if err != nil {
			return 0, 0, cause(err)
		}
		return picture.Size(data)
	}
	decode := func() (*Image, error) {
		data, err := f.Read()
		if err != nil {
			return nil, cause(err)
		}
		width, height, err := picture.Size(data)
		if err != nil {
			return nil, err
		}
		pixels := int64(width * height)
		_ = f.library.decoding.Acquire(context.Background(), pixels) // only a context could fail it
		defer f.library.decoding.Release(pixels)
		return picture.Decode(data, key)
	}
	return &textureFile{mesh.NewTexture(f.String(), size, decode), onlyError(decode)}
}

// DrawnTexture returns a texture that the program draws itself. draw is called
// whenever the pixels are needed, from any goroutine, and must give an image
// of that size.
func DrawnTexture(name string, width, height int, draw func() image.Image) *Texture {
	return mesh.NewTexture(name,
		func() (int, int, error) { return width, height, nil },
		func() (*Image, error) { return picture.From(draw(), ColourKey{}), nil })
}

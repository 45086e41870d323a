package content

import (
	"context"
	"image"
	"slices"
	"sync"

	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/picture"
)

type textureKey struct {
	path string
	key  picture.ColourKey
}

type textureFile struct {
	texture *mesh.Texture
	verify  func() error
}

// Texture returns the texture in a file, the same one for the same file and
// key. It reads nothing: Verify reports a broken image at the place at.
func (ld *Loader) Texture(f File, key picture.ColourKey, at diag.Pos) *mesh.Texture {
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
	ld.deferCheck(check{f, at, diag.BadImage, "; save it again as a PNG", t.verify})
	return t.texture
}

func newTextureFile(f File, key picture.ColourKey) *textureFile {
	measure := sync.OnceValues(func() (image.Point, error) { return imageSize(f) })
	size := func() (width, height int, err error) {
		size, err := measure()
		return size.X, size.Y, err
	}
	decode := func(halvings int) (*picture.Image, error) {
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
		return picture.DecodeHalved(data, key, halvings)
	}
	const smallest = 32 // halvings; the pixels are not wanted
	verify := onlyError(func() (*picture.Image, error) { return decode(smallest) })
	return &textureFile{mesh.NewHalvingTexture(f.String(), size, decode), verify}
}

// imageSize reads the whole file only if its start does not tell.
func imageSize(f File) (size image.Point, err error) {
	const usualHeader = 1 << 10 // bytes
	for _, length := range [...]int{usualHeader, maxFileSize} {
		var data []byte
		data, err = f.Head(length)
		if err != nil {
			return size, cause(err)
		}
		size.X, size.Y, err = picture.Size(data)
		if err == nil {
			break
		}
	}
	return size, err
}

// DrawnTexture returns a texture that the program draws itself. draw is called
// whenever the pixels are needed, from any goroutine, and must give an image
// of that size.
func DrawnTexture(name string, width, height int, draw func() image.Image) *mesh.Texture {
	return mesh.NewTexture(name,
		func() (int, int, error) { return width, height, nil },
		func() (*picture.Image, error) { return picture.From(draw(), picture.ColourKey{}), nil })
}

// glowTexture is a type of its own so that it has a cache entry of its own.
type glowTexture struct{ *mesh.Texture }

// GlowTexture returns the texture that a signal's glow adds to the picture.
// Authors draw a glow as a coloured core that pales to white or is cut off to
// black; both become black, which adds nothing, and the core keeps its colour.
func (ld *Loader) GlowTexture(f File, at diag.Pos) *mesh.Texture {
	drawn := ld.Texture(f, picture.ColourKey{}, at)
	return Once(ld, f, at, func(*Loader) glowTexture {
		return glowTexture{mesh.NewTexture(drawn.Name(), drawn.Size, func() (*picture.Image, error) {
			source, err := drawn.Decode()
			if err != nil {
				return nil, err
			}
			glow := *source
			glow.Pix, glow.Frames = slices.Clone(source.Pix), nil
			invertLightness(glow.Pix)
			return &glow, nil
		})}
	}).Texture
}

// invertLightness exchanges light and dark, keeping hues, and keeping black.
func invertLightness(pix []byte) {
	for p := pix; len(p) >= 4; p = p[4:] {
		if brightest := max(p[0], p[1], p[2]); brightest > 0 {
			shift := 255 - brightest - min(p[0], p[1], p[2]) // the sums below fit a byte, however this wraps
			p[0], p[1], p[2] = p[0]+shift, p[1]+shift, p[2]+shift
		}
	}
}

package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/image/tiff"
)

// MaxPixels is the area of the largest image that is decoded, whatever its shape. It counts every
// frame of an animation.
const MaxPixels = 8192 * 8192

// ErrTooLarge is wrapped by the error for an image past MaxPixels.
var ErrTooLarge = errors.New("too large")

// format is one kind of image file.
type format struct {
	name   string
	is     func(data []byte) bool
	size   func(data []byte) (image.Point, error)
	decode decoder
}

type decoder func(data []byte, key ColourKey, halvings int) (*Image, error)

// whole adapts a decoder that cannot halve.
func whole(decode func([]byte, ColourKey) (*Image, error)) decoder {
	return func(data []byte, key ColourKey, _ int) (*Image, error) { return decode(data, key) }
}

// formats is in the order of trial: TGA has no signature, so it comes last.
var formats = []format{
	{"BMP", startsWith("BM"), bmpSize, whole(decodeBMP)},
	{"PNG", startsWith("\x89PNG"), pngSize, decodePNG},
	{"GIF", startsWith("GIF8"), gifSize, whole(decodeGIF)},
	{"JPEG", startsWith("\xff\xd8"), jpegSize, whole(decodeJPEG)},
	{"TIFF", startsWith("II*\x00"), configSize(tiff.DecodeConfig), whole(still(tiff.Decode))},
	{"TIFF", startsWith("MM\x00*"), configSize(tiff.DecodeConfig), whole(still(tiff.Decode))},
	{"DDS", startsWith("DDS "), ddsSize, whole(decodeDDS)},
	{"TGA", isTGA, tgaSize, whole(decodeTGA)},
}

// HasExtension reports whether a file's name is one that images have.
func HasExtension(name string) bool {
	return slices.Contains([]string{".bmp", ".png", ".gif", ".jpg", ".jpeg", ".tif", ".tiff", ".dds", ".tga"}, strings.ToLower(path.Ext(name)))
}

// Size returns the size of the image in a file, from its header. The start of a file gives
// the same answer as all of it, or an error.
func Size(data []byte) (width, height int, err error) {
	_, size, err := identify(data)
	return size.X, size.Y, err
}

// DecodeHalved returns the image in a file. For a caller that needs only a smaller level, and if the
// format allows, it is halved up to so many times as it is read, and is never whole in memory.
func DecodeHalved(data []byte, key ColourKey, halvings int) (*Image, error) {
	f, _, err := identify(data)
	if err != nil {
		return nil, err
	}
	img, err := f.decode(data, key, halvings)
	if err != nil {
		return nil, f.explain(err)
	}
	return img, nil
}

// identify finds an image's format and size, and holds the size to the limits.
func identify(data []byte) (format, image.Point, error) {
	for _, f := range formats {
		if !f.is(data) {
			continue
		}
		size, err := f.size(data)
		switch {
		case err != nil:
			return f, size, f.explain(err)
		case size.X < 1 || size.Y < 1:
			return f, size, fmt.Errorf("the %s image has no pixels", f.name)
		case size.X > MaxPixels/size.Y:
			return f, size, fmt.Errorf("an image of %d×%d pixels is %w: the limit is %d million pixels",
				size.X, size.Y, ErrTooLarge, MaxPixels/1_000_000)
		}
		return f, size, nil
	}
	if bytes.HasPrefix(data, []byte("SIMISA")) {
		return format{}, image.Point{}, errors.New("ACE images, from Microsoft Train Simulator, are not supported")
	}
	return format{}, image.Point{}, errors.New("not a BMP, PNG, GIF, JPEG, TIFF, DDS or TGA image")
}

func (f format) explain(err error) error {
	switch {
	case errors.Is(err, ErrTooLarge):
		return err
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the %s image is cut short", f.name)
	}
	return fmt.Errorf("the %s image cannot be read (%w)", f.name, err)
}

func startsWith(signature string) func([]byte) bool {
	return func(data []byte) bool { return bytes.HasPrefix(data, []byte(signature)) }
}

func configSize(config func(io.Reader) (image.Config, error)) func([]byte) (image.Point, error) {
	return func(data []byte) (image.Point, error) {
		c, err := config(bytes.NewReader(data))
		return image.Pt(c.Width, c.Height), err
	}
}

// still adapts a library's decoder.
func still(decode func(io.Reader) (image.Image, error)) func([]byte, ColourKey) (*Image, error) {
	return func(data []byte, key ColourKey) (*Image, error) {
		img, err := decode(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		return single(img, key, keyDrift), nil
	}
}

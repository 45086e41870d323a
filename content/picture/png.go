package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
)

// pngHeader is the IHDR chunk.
type pngHeader struct {
	Width, Height                 uint32
	Depth, Kind, _, _, Interlaced uint8
}

// The kinds of PNG pixel.
const (
	pngGrey        = 0
	pngColour      = 2
	pngPaletted    = 3
	pngGreyAlpha   = 4
	pngColourAlpha = 6
)

func readPNGHeader(data []byte) (h pngHeader, rest []byte, err error) {
	const checksum = 4
	_, rest, _ = bytes.Cut(data, []byte("IHDR"))
	n, err := binary.Decode(rest, binary.BigEndian, &h)
	if err != nil || len(rest) < n+checksum {
		return h, nil, io.ErrUnexpectedEOF
	}
	return h, rest[n+checksum:], nil
}

func pngSize(data []byte) (image.Point, error) {
	h, _, err := readPNGHeader(data)
	return image.Pt(int(h.Width), int(h.Height)), err
}

// pngFile is the chunks that decide a file's pixels.
type pngFile struct {
	pngHeader
	palette, transparency []byte
	rows                  io.Reader
	row                   []byte // the last that was read
}

// inflaters are kept, since one takes more memory than most images.
var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

// mostRatio is the most bytes that one packed byte can stand for.
const mostRatio = 1032

// decodePNG reads any file whose pixels are whole, as browsers do. It needs no checksum to be
// right, no end, and no order among the chunks.
func decodePNG(data []byte, key ColourKey, halvings int) (*Image, error) {
	h, rest, err := readPNGHeader(data)
	if err != nil {
		return nil, err
	}
	f := pngFile{pngHeader: h, rows: inflaters.Get().(io.Reader)}
	defer inflaters.Put(f.rows)
	packed := bytes.NewReader(f.findChunks(rest))
	defer packed.Reset(nil)                        // so that the pool does not hold the file
	_ = f.rows.(flate.Resetter).Reset(packed, nil) // it never fails
	var img image.Image
	switch {
	case h.channels() == 0:
		err = fmt.Errorf("there is no colour type %d with %d bits", h.Kind, h.Depth)
	case h.Kind == pngPaletted && len(f.palette) < 3:
		err = errors.New("it has no palette")
	case h.rowBytes(int(h.Width))*int(h.Height) > mostRatio*len(data):
		err = io.ErrUnexpectedEOF
	case h.Depth == 8 && h.channels() >= 3 && h.Interlaced == 0:
		return f.plainImage(key, halvings)
	case h.Kind == pngPaletted:
		img, err = f.palettedImage()
	default:
		img, err = f.anyImage()
	}
	if err != nil {
		return nil, err
	}
	return single(img, key, keyDrift), nil
}

// findChunks takes the first palette and the first transparency, and returns the packed pixels
// without zlib's header. It finds them by name, so that the length of a spare chunk need not be right.
func (f *pngFile) findChunks(data []byte) (packed []byte) {
	const head, framing = 8, 12 // a chunk's length and name; those and its checksum
	for zlibHeader := 2; len(data) >= head; {
		name, length := string(data[4:head]), int(min(int64(binary.BigEndian.Uint32(data)), int64(len(data)-head)))
		body, next := data[head:][:length], data[min(length+framing, len(data)):]
		switch {
		case name == "IEND" && packed != nil:
			return packed
		case name == "IDAT":
			skipped := min(zlibHeader, length)
			body, zlibHeader = body[skipped:], zlibHeader-skipped
			if packed == nil { // most files have one such chunk, which need not be copied
				packed = slices.Clip(body)
			} else {
				packed = append(slices.Grow(packed, len(data)), body...)
			}
		case name == "PLTE" && len(f.palette) == 0:
			f.palette = body
		case name == "tRNS" && len(f.transparency) == 0:
			f.transparency = body
		case len(next) < head || !isChunkName(data[4:head]) || !isChunkName(next[4:head]):
			next = data[1:]
		}
		data = next
	}
	return packed
}

func isChunkName(name []byte) bool {
	return !slices.ContainsFunc(name, func(c byte) bool { return (c|0x20)-'a' >= 26 })
}

// channels returns the samples in a pixel, or 0 if the format has no such kind at that depth.
func (h pngHeader) channels() int {
	wholeBytes, fewBits := h.Depth == 8 || h.Depth == 16, h.Depth == 1 || h.Depth == 2 || h.Depth == 4
	switch {
	case h.Kind == pngGrey && (wholeBytes || fewBits), h.Kind == pngPaletted && (h.Depth == 8 || fewBits):
		return 1
	case h.Kind == pngGreyAlpha && wholeBytes:
		return 2
	case h.Kind == pngColour && wholeBytes:
		return 3
	case h.Kind == pngColourAlpha && wholeBytes:
		return 4
	}
	return 0
}

// rowBytes returns the length of a row of so many pixels, without the byte that names its filter.
func (h pngHeader) rowBytes(pixels int) int { return (pixels*h.channels()*int(h.Depth) + 7) / 8 }

func (h pngHeader) bounds() image.Rectangle { return image.Rect(0, 0, int(h.Width), int(h.Height)) }

// sample returns one of a row's samples.
func (h pngHeader) sample(row []byte, index int) uint16 {
	if h.Depth == 16 {
		return binary.BigEndian.Uint16(row[2*index:])
	}
	bit := index * int(h.Depth)
	return uint16(row[bit/8] << (bit % 8) >> (8 - h.Depth))
}

// absentColour returns the samples of the colour that the file calls absent, if it names one.
func (f *pngFile) absentColour() (samples [4]uint16, named bool) {
	if f.Kind != pngGrey && f.Kind != pngColour || len(f.transparency) != 2*f.channels() {
		return samples, false
	}
	for i := range f.channels() {
		samples[i] = binary.BigEndian.Uint16(f.transparency[2*i:]) & (1<<f.Depth - 1)
	}
	return samples, true
}

// plainImage reads what nearly all large textures are: three or four bytes to a pixel, not interlaced.
// It finishes each row while that is in the processor's cache, and holds no more of them than it must.
func (f *pngFile) plainImage(key ColourKey, halvings int) (*Image, error) {
	width, channels := int(f.Width), f.channels()
	rows := newHalver(width, int(f.Height), halvings)
	absentColour, named := f.absentColour()
	above := make([]byte, 4*width)
	var absent, partial bool
	for range f.Height {
		filter, in, err := f.nextRow(channels * width)
		if err != nil {
			return nil, err
		}
		row := rows.next()
		unfilterTexels(filter, row, above, in[:len(in)+1], channels)
		copy(above, row)
		if named {
			clearKey(row, [3]uint8{uint8(absentColour[0]), uint8(absentColour[1]), uint8(absentColour[2])})
		}
		if key.Set {
			clearKey(row, key.Colour)
		}
		if channels == 4 || named || key.Set {
			absent, partial = survey(row, absent, partial)
		}
		rows.add()
	}
	out := rows.out
	return &Image{Width: out.Rect.Dx(), Height: out.Rect.Dy(), Pix: out.Pix, Opacity: finishSurveyed(out, absent, partial), Halvings: rows.halvings()}, nil
}

// nextRow returns a row's filter, and its bytes, with room for one more. They last until the next call.
func (f *pngFile) nextRow(length int) (filter byte, row []byte, err error) {
	f.row = slices.Grow(f.row[:0], 2+length)[:1+length]
	row = f.row
	_, err = io.ReadFull(f.rows, row)
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return 0, nil, io.ErrUnexpectedEOF
	case err != nil:
		return 0, nil, errors.New("its packed data is damaged")
	}
	if row[0] > pngPaeth {
		return 0, nil, errors.New("a row has an unknown filter")
	}
	return row[0], row[1:], nil
}

func (f *pngFile) palettedImage() (*image.Paletted, error) {
	palette := make(color.Palette, min(len(f.palette)/3, 1<<f.Depth))
	for i := range palette {
		c := color.NRGBA{f.palette[3*i], f.palette[3*i+1], f.palette[3*i+2], 255}
		if i < len(f.transparency) {
			c.A = f.transparency[i]
		}
		palette[i] = c
	}
	img := image.NewPaletted(f.bounds(), palette)
	return img, f.eachRow(func(row []byte, y int, p pngPass) {
		out := img.Pix[y*img.Stride:][:img.Stride]
		if f.Depth == 8 && p.across == 1 {
			copy(out, row)
			return
		}
		for i, x := 0, p.left; x < len(out); i, x = i+1, x+p.across {
			out[x] = uint8(f.sample(row, i))
		}
	})
}

// anyImage reads any kind that has no palette.
func (f *pngFile) anyImage() (*image.NRGBA, error) {
	img, channels := image.NewNRGBA(f.bounds()), f.channels()
	absent, named := f.absentColour()
	scale := 0xffff / uint16(1<<f.Depth-1)
	return img, f.eachRow(func(row []byte, y int, p pngPass) {
		for i, x := 0, p.left; x < int(f.Width); i, x = i+channels, x+p.across {
			var samples [4]uint16
			c := [4]uint8{255, 255, 255, 255}
			for j := range channels {
				samples[j] = f.sample(row, i+j)
				c[j] = uint8(samples[j] * scale >> 8)
			}
			if channels < 3 {
				c = [4]uint8{c[0], c[0], c[0], c[1]}
			}
			if named && samples == absent {
				c[3] = 0
			}
			*(*[4]uint8)(img.Pix[y*img.Stride+4*x:]) = c
		}
	})
}

// pngPass is the pixels that a file stores together: their first column and row, and the steps between them.
type pngPass struct{ left, top, across, down int }

var interlacedPasses = []pngPass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}

// size returns the length of each of a pass's rows, and how many there are.
func (p pngPass) size(h pngHeader) (length, rows int) {
	columns := (int(h.Width) - p.left + p.across - 1) / p.across
	if columns == 0 {
		return 0, 0
	}
	return h.rowBytes(columns), (int(h.Height) - p.top + p.down - 1) / p.down
}

// eachRow unpacks the file, and hands over the samples of each row of each pass.
func (f *pngFile) eachRow(use func(row []byte, y int, p pngPass)) error {
	passes := []pngPass{{0, 0, 1, 1}}
	if f.Interlaced != 0 {
		passes = interlacedPasses
	}
	for _, p := range passes {
		length, rows := p.size(f.pngHeader)
		row, above := make([]byte, length), make([]byte, length)
		for i := range rows {
			filter, in, err := f.nextRow(length)
			if err != nil {
				return err
			}
			copy(row, in)
			unfilterBytes(filter, row, above, f.rowBytes(1))
			use(row, p.top+i*p.down, p)
			row, above = above, row
		}
	}
	return nil
}

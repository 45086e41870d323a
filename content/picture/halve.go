package picture

import (
	"image"
	"math/bits"
	"slices"
)

// Halve returns the next smaller mipmap level of some pixels, laid out as an Image's are.
func Halve(width, height int, pix []byte) (halfWidth, halfHeight int, half []byte) {
	halfWidth, halfHeight = max(width/2, 1), max(height/2, 1)
	half = make([]byte, 4*halfWidth*halfHeight)
	row := func(y int) []byte { return pix[4*width*min(y, height-1):][:4*width] }
	for y := range halfHeight {
		upper, lower := row(2*y), row(2*y+1)
		if width == 1 {
			upper, lower = slices.Repeat(upper, 2), slices.Repeat(lower, 2)
		}
		halveRows(half[4*halfWidth*y:][:4*halfWidth], upper, lower)
	}
	return halfWidth, halfHeight, half
}

// A halver makes a smaller level of an image from its rows, as they come.
type halver struct {
	out   *image.NRGBA
	pairs [][2][]byte // the latest even and odd row of each larger level
	added int
}

// newHalver halves no further than the shorter side allows.
func newHalver(width, height, halvings int) *halver {
	h := &halver{}
	for ; halvings > 0 && min(width, height) > 1; halvings-- {
		h.pairs = append(h.pairs, [2][]byte{make([]byte, 4*width), make([]byte, 4*width)})
		width, height = width/2, height/2
	}
	h.out = image.NewNRGBA(image.Rect(0, 0, width, height))
	return h
}

func (h *halver) halvings() int { return len(h.pairs) }

func (h *halver) row(level, y int) []byte {
	if level < len(h.pairs) {
		return h.pairs[level][y%2]
	}
	return h.out.Pix[y*h.out.Stride:][:h.out.Stride]
}

// next returns the row that must be filled before add is called.
func (h *halver) next() []byte { return h.row(0, h.added) }

func (h *halver) add() {
	for level, y := 0, h.added; level < len(h.pairs) && y%2 == 1; level, y = level+1, y/2 {
		halveRows(h.row(level+1, y/2), h.pairs[level][0], h.pairs[level][1])
	}
	h.added++
}

// halveRows gives each texel of out the mean of four. It leaves out the last column of an odd number.
func halveRows(out, upper, lower []byte) {
	out, upper, lower = out[:len(out):len(out)], upper[:len(upper):len(upper)], lower[:len(upper):len(upper)]
	for at := 0; at < len(out); at += 4 {
		a, b := getPair(upper, 2*at), getPair(lower, 2*at)
		mean := plainMean(a, b)
		if ((a^b)|(a^bits.RotateLeft64(a, 32)))&pairAlphas != 0 {
			mean = weightedMean(a, b)
		}
		put(out, at, mean)
	}
}

// plainMean returns the mean of two pairs of texels.
func plainMean(a, b uint64) uint32 {
	const lanes, half = 0x00ff00ff_00ff00ff, 0x00020002
	even, odd := a&lanes+b&lanes+half, a>>8&lanes+b>>8&lanes+half
	return uint32((even+even>>32)>>2&lanes | (odd+odd>>32)>>2&lanes<<8)
}

// weightedMean weights colours by alpha, so that what is absent does not tint what is there. Some alpha must not be zero.
func weightedMean(a, b uint64) uint32 {
	const lane = 1<<20 - 1
	weighted := func(t uint64) uint64 { return (t&0xff | t&0xff00<<12 | t&0xff0000<<24) * (t >> 24 & 0xff) }
	weight := uint32(a>>24&0xff + a>>56 + b>>24&0xff + b>>56)
	sums := weighted(a) + weighted(a>>32) + weighted(b) + weighted(b>>32)
	channel := func(sum uint64) uint32 { return (uint32(sum&lane) + weight/2) / weight }
	return channel(sums) | channel(sums>>20)<<8 | channel(sums>>40)<<16 | (weight+2)/4<<24
}

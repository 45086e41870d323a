package textures

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// level is one mipmap level: RGBA, not premultiplied.
type level struct {
	width, height int
	pix           []byte
}

func (l level) row(y int) []byte { return l.pix[4*l.width*y:][:4*l.width] }

// halved returns the next smaller level.
func (l level) halved() level {
	out := level{width: max(l.width/2, 1), height: max(l.height/2, 1)}
	out.pix = make([]byte, 4*out.width*out.height)
	for y := range out.height {
		top := y * l.height / out.height
		upper, lower, row := l.row(top), l.row(min(top+1, l.height-1)), out.row(y)
		if l.width == 1 {
			upper, lower = slices.Repeat(upper, 2), slices.Repeat(lower, 2)
		}
		halveRows(row, upper, lower)
	}
	return out
}

// Two texels side by side are read as one number.
const pairAlphas = 0xff000000_ff000000

func pairAt(pix []byte, at int) uint64 { return binary.LittleEndian.Uint64(pix[at : at+8]) }

// halveRows gives each texel of out the mean of four. It leaves out the last column of an odd number.
func halveRows(out, upper, lower []byte) {
	out, upper, lower = out[:len(out):len(out)], upper[:len(upper):len(upper)], lower[:len(upper):len(upper)]
	for at := 0; at < len(out); at += 4 {
		a, b := pairAt(upper, 2*at), pairAt(lower, 2*at)
		mean := plainMean(a, b)
		if (a^b|a^bits.RotateLeft64(a, 32))&pairAlphas != 0 {
			mean = weightedMean(a, b)
		}
		binary.LittleEndian.PutUint32(out[at:at+4], mean)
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

// faintest is the least alpha that keepCoverage raises to pass the test. Below
// it, a wire would be drawn several times too thick.
const faintest = 48

// keepCoverage scales the alpha of a cut-out's level so that the share of it
// that passes the alpha test is the share that is really there. Otherwise
// wires, fences and trees would melt away with distance.
func (l level) keepCoverage() {
	var histogram [256]int
	total := 0
	for i := 3; i < len(l.pix); i += 4 {
		histogram[l.pix[i]]++
		total += int(l.pix[i])
	}
	threshold, passing := 256, 0
	for threshold > faintest && (threshold > 128 || 255*passing < total) {
		threshold--
		passing += histogram[threshold]
	}
	if threshold == 128 {
		return
	}
	// The margin lets a lone texel survive being filtered with its absent neighbours.
	const passes = 160
	for i := 3; i < len(l.pix); i += 4 {
		l.pix[i] = byte(min(int(l.pix[i])*passes/threshold, 255))
	}
}

// solidShare returns the share of the texels that are wholly solid.
func (l level) solidShare() float64 {
	solid := 0
	for i := 3; i < len(l.pix); i += 4 {
		solid += (int(l.pix[i]) + 1) >> 8
	}
	return float64(solid) / float64(l.width*l.height)
}

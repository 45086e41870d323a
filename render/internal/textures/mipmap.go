package textures

import "footplate/content/picture"

// level is one mipmap level: RGBA, not premultiplied.
type level struct {
	width, height int
	pix           []byte
}

func (l level) row(y int) []byte { return l.pix[4*l.width*y:][:4*l.width] }

// halved returns the next smaller level.
func (l level) halved() level {
	l.width, l.height, l.pix = picture.Halve(l.width, l.height, l.pix)
	return l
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

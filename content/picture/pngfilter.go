package picture

// The filters of a PNG's rows. Each byte is stored as its difference from what the filter
// predicts, from the same byte of the pixels to its left and above it.
const (
	pngNone = iota
	pngLeft
	pngAbove
	pngMean
	pngPaeth
)

// unfilterBytes undoes a filter in place, for pixels of any length.
func unfilterBytes(filter byte, row, above []byte, pixelBytes int) {
	if filter == pngNone {
		return
	}
	for i := range row {
		var left, corner byte
		if i >= pixelBytes {
			left, corner = row[i-pixelBytes], above[i-pixelBytes]
		}
		switch filter {
		case pngLeft:
			row[i] += left
		case pngAbove:
			row[i] += above[i]
		case pngMean:
			row[i] += byte((int(left) + int(above[i])) / 2)
		case pngPaeth:
			row[i] += byte(paeth(uint32(left), uint32(above[i]), uint32(corner)))
		}
	}
}

// unfilterTexels undoes a filter a whole texel at a time. The pixels of in have three or four
// bytes, and at least one more byte follows them.
func unfilterTexels(filter byte, out, above, in []byte, channels int) {
	var solid, left, corner uint32
	if channels == 3 {
		solid = alphaBits
	}
	out, above, in = out[:len(out):len(out)], above[:len(out):len(out)], in[:len(in):len(in)]
	switch {
	case filter == pngNone && channels == 4:
		copy(out, in)
	case filter == pngNone:
		for at, from := 0, 0; at < len(out); at, from = at+4, from+3 {
			put(out, at, get(in, from)|alphaBits)
		}
	case filter == pngLeft:
		for at, from := 0, 0; at < len(out); at, from = at+4, from+channels {
			left = addBytes(get(in, from), left)
			put(out, at, left|solid)
		}
	case filter == pngAbove:
		for at, from := 0, 0; at < len(out); at, from = at+4, from+channels {
			put(out, at, addBytes(get(in, from), get(above, at))|solid)
		}
	case filter == pngMean:
		for at, from := 0, 0; at < len(out); at, from = at+4, from+channels {
			up := get(above, at)
			left = addBytes(get(in, from), left&up+(left^up)>>1&lowBits)
			put(out, at, left|solid)
		}
	default:
		for at, from := 0, 0; at < len(out); at, from = at+4, from+channels {
			up := get(above, at)
			guess := paeth(left&255, up&255, corner&255) | paeth(left>>8&255, up>>8&255, corner>>8&255)<<8 |
				paeth(left>>16&255, up>>16&255, corner>>16&255)<<16
			if channels == 4 {
				guess |= paeth(left>>24, up>>24, corner>>24) << 24
			}
			left, corner = addBytes(get(in, from), guess), up
			put(out, at, left|solid)
		}
	}
}

// lowBits is all but the top bit of each byte.
const lowBits = 0x7f7f7f7f

// addBytes adds each byte to its like, with no carry into the next.
func addBytes(a, b uint32) uint32 { return (a&lowBits + b&lowBits) ^ (a^b)&^lowBits }

// paeth returns the neighbour that is nearest to left + up − corner. Ties go to the earlier one.
func paeth(left, up, corner uint32) uint32 {
	fromLeft, fromUp := int32(up-corner), int32(left-corner)
	fromCorner := fromLeft + fromUp
	nearest, least := left, fromLeft*fromLeft
	if fromUp*fromUp < least {
		nearest, least = up, fromUp*fromUp
	}
	if fromCorner*fromCorner < least {
		nearest = corner
	}
	return nearest
}

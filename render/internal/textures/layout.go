package textures

import (
	"math/bits"

	"footplate/render/internal/gpu"
)

// Wrap is what lies beyond a texture's edges on one axis.
type Wrap uint8

const (
	Repeat Wrap = iota
	Clamp
	// Inside is Clamp for faces whose coordinates stay between 0 and 1. Such a
	// texture can share a repeating array, with its edges drawn out around it.
	Inside
)

const (
	// The sizes of arrays of several layers. Larger ones save draws, but waste
	// more when nearly empty and take longer to make.
	firstArrayBytes, arrayBytes = 512 << 10, 1 << 20
	// smallSide is the side of the layer that all small textures share.
	smallSide = 128
	// largeSide is the side beyond which a texture is not worth padding.
	largeSide = 512
)

// layout chooses the kind of array for a texture, and its patch in a layer.
// Textures that share an array share draws, so a texture whose sides are powers
// of two is repeated or padded out to one of a few sizes. The picture is the
// same as with an array of its own.
func layout(width, height int, wrapU, wrapV Wrap, filter gpu.Filter, maxLayers int) (gpu.Format, gpu.Patch) {
	format := gpu.Format{Width: width, Height: height, Layers: 1, ClampU: wrapU != Repeat, ClampV: wrapV != Repeat, Filter: filter}
	if maxLayers == 1 || !canShare(width, height) {
		return format, gpu.Patch{}
	}
	format.Width, format.Height = sideFor(width), sideFor(height)
	format.ClampU = wrapU == Clamp || wrapU == Inside && format.Width == width
	format.ClampV = wrapV == Clamp || wrapV == Inside && format.Height == height
	format.Layers = min(max(arrayBytes/(4*format.Width*format.Height), 1), maxLayers)
	return format, gpu.Patch{ShrinkU: log2(format.Width / width), ShrinkV: log2(format.Height / height)}
}

func canShare(width, height int) bool {
	return powerOfTwo(width) && powerOfTwo(height) && max(width, height) <= largeSide
}

// simplified returns one key for all those that give the same tile. Inside differs from Clamp only on a side that is padded.
func (k Key) simplified() Key {
	if k.Texture == nil {
		return Key{Summarised: true}
	}
	if k.WrapU != Inside && k.WrapV != Inside {
		return k
	}
	width, height, _ := k.Texture.Size() // a broken image is white, whatever its key
	simple := func(wrap Wrap, side int) Wrap {
		if wrap == Inside && (sideFor(side) == side || !canShare(width, height)) {
			return Clamp
		}
		return wrap
	}
	k.WrapU, k.WrapV = simple(k.WrapU, width), simple(k.WrapV, height)
	return k
}

// layersFor returns the layers of the next array of a kind that has so many
// already. Arrays start small and grow, since most kinds have few textures.
func layersFor(kind gpu.Format, existing int) int {
	return min(max(firstArrayBytes/(4*kind.Width*kind.Height), existing/2, 1), kind.Layers)
}

func sideFor(side int) int { return max(side, smallSide) }

func powerOfTwo(n int) bool { return n&(n-1) == 0 }

func log2(n int) uint8 { return uint8(bits.Len(uint(n)) - 1) }

// spread lays a mipmap level out over a layer's larger one. On an axis that the
// array clamps, the last texel is drawn out. On one that it repeats, so is the
// texture, unless that should clamp: then both its edges are drawn out to meet.
func spread(source level, width, height int, wrapU, wrapV Wrap, format gpu.Format) level {
	if source.width == width && source.height == height {
		return source
	}
	from := func(i, size, full int, wrap Wrap, clamped bool) int {
		switch {
		case wrap == Repeat:
			return i % size
		case clamped || i < (size+full)/2:
			return min(i, size-1)
		}
		return 0
	}
	out := level{width, height, make([]byte, 4*width*height)}
	for y := range source.height {
		row, sourceRow := out.row(y), source.row(y)
		copy(row, sourceRow)
		for x := source.width; x < width; x++ {
			*(*[4]byte)(row[4*x:]) = [4]byte(sourceRow[4*from(x, source.width, width, wrapU, format.ClampU):])
		}
	}
	for y := source.height; y < height; y++ {
		copy(out.row(y), out.row(from(y, source.height, height, wrapV, format.ClampV)))
	}
	return out
}

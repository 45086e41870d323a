package textures

import (
	"encoding/binary"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
)

// Area is a rectangle of texture coordinates.
type Area struct{ Min, Max mgl32.Vec2 }

const (
	cells = 32 // along each side of a texture
	// filterReach is how many texels away a texel can still show through filtering.
	filterReach = 3
	// leastSide is the size below which a texture is too small to be worth mapping.
	leastSide = 64
	// overlap is the share of a cell by which areas overlap, so that no crack opens between them.
	overlap = 0.01
)

// Cells is a set of a texture's cells: a row of bits for each row of them.
type Cells [cells]uint32

// survey returns the cells in which every texel is solid, and those in which every texel is absent.
func (l level) survey() (solid, absent Cells) {
	if min(l.width, l.height) < leastSide {
		return solid, absent
	}
	for row := range cells {
		top, bottom := reachOf(row, l.height)
		for column := range cells {
			left, right := reachOf(column, l.width)
			all, some := uint64(pairAlphas), uint64(0)
			for y := top; y < bottom && (all == pairAlphas || some == 0); y++ {
				all, some = joinAlphas(all, some, l.row(y)[4*left:4*right])
			}
			if all == pairAlphas {
				solid[row] |= 1 << column
			}
			if some == 0 {
				absent[row] |= 1 << column
			}
		}
	}
	return solid, absent
}

// reachOf returns the texels, along a side of that length, that can show in a cell.
func reachOf(cell, side int) (from, to int) {
	return max(cell*side/cells-filterReach, 0), min((cell+1)*side/cells+filterReach, side)
}

// Two texels side by side are read as one number.
const pairAlphas = 0xff000000_ff000000

func pairAt(pix []byte, at int) uint64 { return binary.LittleEndian.Uint64(pix[at : at+8]) }

// joinAlphas adds two or more texels to the bits that all alphas have, and those that some have.
func joinAlphas(all, some uint64, pix []byte) (uint64, uint64) {
	last := pairAt(pix, len(pix)-8)
	all, some = all&last, some|last
	for at := 0; at < len(pix)-8; at += 8 {
		pair := pairAt(pix, at)
		all, some = all&pair, some|pair
	}
	return all, some & pairAlphas
}

// Areas returns a few rectangles that cover the cells.
func (c Cells) Areas() (areas []Area) {
	for top := range c {
		for c[top] != 0 {
			left := bits.TrailingZeros32(c[top])
			width := bits.TrailingZeros32(^(c[top] >> left))
			run, bottom := uint32((uint64(1)<<width-1)<<left), top
			for ; bottom < cells && c[bottom]&run == run; bottom++ {
				c[bottom] &^= run
			}
			corner := func(x, y int, out float32) mgl32.Vec2 {
				return mgl32.Vec2{(float32(x) + out) / cells, (float32(y) + out) / cells}
			}
			areas = append(areas, Area{corner(left, top, -overlap), corner(left+width, bottom, overlap)})
		}
	}
	return areas
}

package sheets

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
)

// Area is a rectangle of texture coordinates.
type Area struct{ Min, Max mgl32.Vec2 }

const (
	cells = 32 // along each side of a texture, in the search for solid areas
	// filterReach is how many texels away a hole can still show through filtering.
	filterReach = 3
	// leastSide is the size below which a texture hides too little to be worth the search.
	leastSide = 64
)

// solidAreas returns rectangles in which every texel is solid.
func (l level) solidAreas() (areas []Area) {
	if min(l.width, l.height) < leastSide {
		return nil
	}
	var holes [cells]uint32
	for y := range l.height {
		columns := l.holesInRow(y)
		for cell := max(y-filterReach, 0) * cells / l.height; cell <= min((y+filterReach)*cells/l.height, cells-1); cell++ {
			holes[cell] |= columns
		}
	}
	for top := range holes {
		for holes[top] != 1<<cells-1 {
			left := bits.TrailingZeros32(^holes[top])
			width := min(bits.TrailingZeros32(holes[top]>>left), cells-left)
			run, bottom := uint32((uint64(1)<<width-1)<<left), top
			for ; bottom < cells && holes[bottom]&run == 0; bottom++ {
				holes[bottom] |= run
			}
			corner := func(x, y int) mgl32.Vec2 { return mgl32.Vec2{float32(x) / cells, float32(y) / cells} }
			areas = append(areas, Area{corner(left, top), corner(left+width, bottom)})
		}
	}
	return areas
}

// holesInRow returns a bit for each column of cells with a texel in reach that is not solid.
func (l level) holesInRow(y int) (columns uint32) {
	row := l.row(y)
	for cell := range cells {
		for x := max(cell*l.width/cells-filterReach, 0); x < min((cell+1)*l.width/cells+filterReach, l.width); x++ {
			if row[4*x+3] < 255 {
				columns |= 1 << cell
				break
			}
		}
	}
	return columns
}

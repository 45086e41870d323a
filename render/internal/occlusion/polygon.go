package occlusion

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// margin is the pixels by which a face may show beyond its edges, through samples and filtering.
	margin = 2
	// seam is the pixels by which solid faces are widened, to close the cracks that rounding leaves between them.
	seam = 0.01
	// lead multiplies the nearness of what is tested, so that a face that ties with its cover is kept.
	lead = 1.002
)

// polygon is a quad in the picture, cut to the depths that are drawn.
type polygon struct {
	corners           [6]mgl64.Vec2 // clockwise, in pixels from the top left
	count             int
	low, high         mgl64.Vec2
	plane             mgl64.Vec3 // nearness is plane·(x, y, 1)
	nearest, farthest float32
}

// set takes corners as x·depth, y·depth and depth. It reports false if nothing lies between the depths.
func (p *polygon) set(corners []mgl64.Vec3, near, far float64) bool {
	least, most := math.Inf(1), math.Inf(-1)
	for i := range corners {
		least, most = lesser(least, corners[i][2]), greater(most, corners[i][2])
	}
	if !(most > near && least < far) {
		return false
	}
	var nearer, farther [len(p.corners)]mgl64.Vec3
	if least < near {
		corners = cut(farther[:0], corners, near, 1)
	}
	if most > far {
		corners = cut(nearer[:0], corners, far, -1)
	}
	p.nearest, p.farthest = float32(lead/greater(least, near)), float32(1/lesser(most, far))
	p.count, p.low, p.high = len(corners), mgl64.Vec2{math.Inf(1), math.Inf(1)}, mgl64.Vec2{math.Inf(-1), math.Inf(-1)}
	for i := range corners {
		scale := 1 / corners[i][2]
		x, y := corners[i][0]*scale, corners[i][1]*scale
		p.corners[i] = mgl64.Vec2{x, y}
		p.low, p.high = mgl64.Vec2{lesser(p.low[0], x), lesser(p.low[1], y)}, mgl64.Vec2{greater(p.high[0], x), greater(p.high[1], y)}
	}
	return p.count >= 3
}

// lesser and greater are min and max without their costly care for NaN. They then return a.
func lesser(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// within returns the whole number at or below v, but from least to most.
func within(v float64, least, most int) int {
	switch {
	case v >= float64(most):
		return most
	case v > float64(least):
		return int(v)
	}
	return least
}

// cut appends the part of a convex polygon that is on one side of a depth.
func cut(kept, corners []mgl64.Vec3, depth, side float64) []mgl64.Vec3 {
	from := corners[len(corners)-1]
	for _, to := range corners {
		before, after := side*(from[2]-depth), side*(to[2]-depth)
		if before*after < 0 && len(kept) < cap(kept) {
			kept = append(kept, from.Add(to.Sub(from).Mul(before/(before-after))))
		}
		if after >= 0 && len(kept) < cap(kept) {
			kept = append(kept, to)
		}
		from = to
	}
	return kept
}

// area returns the part of a rectangle that the polygon may touch.
func (p *polygon) area(limit image.Rectangle) image.Rectangle {
	return areaBetween(p.low, p.high, limit)
}

func areaBetween(low, high mgl64.Vec2, limit image.Rectangle) image.Rectangle {
	from, to := limit.Min, limit.Max
	return orEmpty(image.Rectangle{
		image.Pt(within(low[0]-margin, from.X, to.X), within(low[1]-margin, from.Y, to.Y)),
		image.Pt(within(high[0]+margin+1, from.X, to.X), within(high[1]+margin+1, from.Y, to.Y)),
	})
}

// nearnessAlong returns the nearness in the first tile of a row, and its change from tile to
// tile. It is the greatest within each tile for a side of 1, and the least for −1.
func (p *polygon) nearnessAlong(row int, side float64) (start, step float64) {
	const halfWidth, halfHeight = tileWidth / 2.0, tileHeight / 2.0
	middle := p.plane[0]*halfWidth + p.plane[1]*(float64(row*tileHeight)+halfHeight) + p.plane[2]
	return middle + side*(math.Abs(p.plane[0])*halfWidth+math.Abs(p.plane[1])*halfHeight), p.plane[0] * tileWidth
}

// isBehind reports whether a tile hides the polygon, given its plane's greatest nearness there.
func (p *polygon) isBehind(tile float32, nearness float64) bool {
	return tile > p.nearest || tile > 0 && tile > float32(lead*nearness)
}

// pixelRows finds the pixels of a rectangle whose centres the polygon covers: from left up to right, in each
// row from top up to bottom.
func (p *polygon) pixelRows(left, right []int32, limit image.Rectangle) (top, bottom int) {
	from := p.corners[p.count-1]
	for _, to := range p.corners[:p.count] {
		upper, lower, ends, shift := from, to, right, 0.5+seam
		if to[1] < from[1] {
			upper, lower, ends, shift = to, from, left, 0.5-seam
		}
		from = to
		first, last := within(upper[1]+0.5, limit.Min.Y, limit.Max.Y), within(lower[1]+0.5, limit.Min.Y, limit.Max.Y)
		slope := (lower[0] - upper[0]) / (lower[1] - upper[1])
		x := upper[0] + slope*(float64(first)+0.5-upper[1]) + shift
		for y := first; y < last; y++ {
			ends[y] = int32(within(x, limit.Min.X, limit.Max.X))
			x += slope
		}
	}
	return within(p.low[1]+0.5, limit.Min.Y, limit.Max.Y), within(p.high[1]+0.5, limit.Min.Y, limit.Max.Y)
}

// tileRows finds the first and last tile that the polygon may touch, in each row of some tiles.
func (p *polygon) tileRows(first, last []int32, tiles image.Rectangle) {
	for row := tiles.Min.Y; row < tiles.Max.Y; row++ {
		first[row], last[row] = int32(tiles.Max.X), -1
	}
	from := p.corners[p.count-1]
	for _, to := range p.corners[:p.count] {
		upper, lower := from, to
		if to[1] < from[1] {
			upper, lower = to, from
		}
		from = to
		slope := (lower[0] - upper[0]) / greater(1e-9, lower[1]-upper[1])
		end := within((lower[1]+margin)/tileHeight+1, tiles.Min.Y, tiles.Max.Y)
		for row := within((upper[1]-margin)/tileHeight, tiles.Min.Y, end); row < end; row++ {
			left, right := upper[0], lower[0]
			top := float64(row*tileHeight) - margin
			if top > upper[1] {
				left += slope * (top - upper[1])
			}
			bottom := top + tileHeight + 2*margin
			if bottom < lower[1] {
				right -= slope * (lower[1] - bottom)
			}
			if right < left {
				left, right = right, left
			}
			first[row] = min(first[row], int32(within((left-margin)/tileWidth, tiles.Min.X, tiles.Max.X)))
			last[row] = max(last[row], int32(within((right+margin)/tileWidth+1, tiles.Min.X, tiles.Max.X)-1))
		}
	}
}

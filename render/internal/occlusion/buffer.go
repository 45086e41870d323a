// Package occlusion finds what is hidden behind solid faces, so that it need not be drawn.
//
// A graphics card does that by itself, for whole tiles at a time. A software renderer pays for
// every pixel that it tests, and most of those in a frame are hidden. So large solid faces go
// into a coarse [Buffer] first. What a [View] of it finds hidden is left out, and a [Clipper]
// confines each draw to the rectangles in which the rest can show. No vertex is changed, so
// faces that lie in one plane keep their depths and their order.
package occlusion

import (
	"image"
	"math"
	"slices"
)

// A tile has as many pixels as a word has bits. It is flat, because the ground recedes upward.
const tileWidth, tileHeight = 16, 4

// Buffer holds, for each tile of a picture, how near a solid face is on all its pixels.
// Nearness is one over the depth, so it changes evenly across a face. The zero value is ready for Reset.
type Buffer struct {
	size          image.Point
	columns, rows int
	open          image.Rectangle // nothing can show outside it
	nearness      []float32       // 0 where some pixel is open
	partial       []partial

	left, right []int32 // by row, of the polygon in hand
}

// partial is the faces in front of a tile's nearness that do not yet cover the tile.
type partial struct {
	pixels   uint64
	nearness float32 // of the farthest
}

// Reset uncovers a picture of that size.
func (b *Buffer) Reset(size image.Point) {
	b.size, b.columns, b.rows = size, (size.X+tileWidth-1)/tileWidth, (size.Y+tileHeight-1)/tileHeight
	b.open = image.Rectangle{Max: size}
	b.nearness, b.partial = zeroed(b.nearness, b.columns*b.rows), zeroed(b.partial, b.columns*b.rows)
	b.left, b.right = zeroed(b.left, b.rows*tileHeight), zeroed(b.right, b.rows*tileHeight)
}

func zeroed[T any](list []T, length int) []T {
	list = slices.Grow(list[:0], length)[:length]
	clear(list)
	return list
}

// StartBehind resets the buffer for a layer that lies wholly behind what another holds.
func (b *Buffer) StartBehind(front *Buffer) {
	b.Reset(front.size)
	for i, nearness := range front.nearness {
		if nearness > 0 {
			b.nearness[i] = math.MaxFloat32
		} else {
			b.partial[i] = partial{front.partial[i].pixels, math.MaxFloat32}
		}
	}
	b.open = b.visibleIn(b.open, 0)
}

// Opening returns a rectangle around all that the layer in front leaves open.
func (b *Buffer) Opening() image.Rectangle { return b.open }

// cover enters a solid polygon.
func (b *Buffer) cover(p *polygon) {
	top, bottom := p.pixelRows(b.left, b.right, pixelsOf(tilesOf(b.open)))
	for row := top / tileHeight; row*tileHeight < bottom; row++ {
		var left, right [tileHeight]int32
		from, to := int32(math.MaxInt32), int32(0)
		for i := range left {
			y := row*tileHeight + i
			if y >= top && y < bottom && b.left[y] < b.right[y] {
				left[i], right[i] = b.left[y], b.right[y]
				from, to = min(from, left[i]), max(to, right[i])
			}
		}
		if from < to {
			b.coverRow(p, row, int(from)/tileWidth, int(to-1)/tileWidth, &left, &right)
		}
	}
}

// coverRow enters the pixels from left to right, in the tiles from first to last of one row.
func (b *Buffer) coverRow(p *polygon, row, first, last int, left, right *[tileHeight]int32) {
	const all = ^uint64(0)
	wholeFrom, wholeTo := slices.Max(left[:]), slices.Min(right[:])
	start, step := p.nearnessAlong(row, -1)
	tiles, partials := b.nearness[row*b.columns:][:last+1], b.partial[row*b.columns:][:last+1]
	for column := first; column < len(tiles); column++ {
		nearness := float32(start + step*float64(column))
		if nearness < p.farthest {
			nearness = p.farthest
		}
		if !(nearness > tiles[column]) {
			continue
		}
		x, part := int32(column*tileWidth), &partials[column]
		if x >= wholeFrom && x+tileWidth <= wholeTo {
			tiles[column] = nearness
			continue
		}
		var pixels uint64
		for i := range left {
			from, to := min(max(left[i]-x, 0), tileWidth), min(max(right[i]-x, 0), tileWidth)
			pixels = pixels<<tileWidth | (1<<uint32(to) - 1<<uint32(from))
		}
		switch {
		case part.pixels == 0 || part.nearness <= tiles[column]:
			*part = partial{pixels, nearness}
		case pixels&^part.pixels != 0:
			*part = partial{part.pixels | pixels, min(part.nearness, nearness)}
		}
		if part.pixels == all {
			tiles[column], *part = part.nearness, partial{}
		}
	}
}

// tilesOf returns the tiles that a rectangle of the picture touches.
func tilesOf(area image.Rectangle) image.Rectangle {
	return image.Rectangle{
		image.Pt(area.Min.X/tileWidth, area.Min.Y/tileHeight),
		image.Pt((area.Max.X+tileWidth-1)/tileWidth, (area.Max.Y+tileHeight-1)/tileHeight),
	}
}

func pixelsOf(tiles image.Rectangle) image.Rectangle {
	return image.Rectangle{
		image.Pt(tiles.Min.X*tileWidth, tiles.Min.Y*tileHeight), image.Pt(tiles.Max.X*tileWidth, tiles.Max.Y*tileHeight),
	}
}

// visibleIn returns the part of an area in which something that near can show.
func (b *Buffer) visibleIn(area image.Rectangle, nearness float32) image.Rectangle {
	tiles, seen := tilesOf(area), noTiles
	for row := tiles.Min.Y; row < tiles.Max.Y; row++ {
		line := b.nearness[row*b.columns:][:tiles.Max.X]
		first, last := tiles.Min.X, len(line)-1
		for first <= last && line[first] > nearness {
			first++
		}
		for last > first && last >= seen.Max.X && line[last] > nearness {
			last--
		}
		if first <= last {
			addTiles(&seen, row, first, last)
		}
	}
	return pixelsOf(orEmpty(seen)).Intersect(area)
}

// visibleOf returns the part of the picture in which a polygon can show.
func (b *Buffer) visibleOf(p *polygon) image.Rectangle {
	area := p.area(b.open)
	tiles, seen := tilesOf(area), noTiles
	p.tileRows(b.left, b.right, tiles)
	for row := tiles.Min.Y; row < tiles.Max.Y; row++ {
		line, first, last := b.nearness[row*b.columns:][:b.columns], int(b.left[row]), int(b.right[row])
		start, step := p.nearnessAlong(row, 1)
		for first <= last && p.isBehind(line[first], start+step*float64(first)) {
			first++
		}
		for last > first && last >= seen.Max.X && p.isBehind(line[last], start+step*float64(last)) {
			last--
		}
		if first <= last {
			addTiles(&seen, row, first, last)
		}
	}
	return pixelsOf(orEmpty(seen)).Intersect(area)
}

// noTiles is the start for addTiles.
var noTiles = image.Rectangle{Min: image.Pt(math.MaxInt32, math.MaxInt32)}

// addTiles grows a rectangle to hold some tiles of a row that is not above it.
func addTiles(r *image.Rectangle, row, first, last int) {
	r.Min.X, r.Max.X, r.Min.Y, r.Max.Y = min(r.Min.X, first), max(r.Max.X, last+1), min(r.Min.Y, row), row+1
}

func orEmpty(tiles image.Rectangle) image.Rectangle {
	if tiles.Empty() {
		return image.Rectangle{}
	}
	return tiles
}

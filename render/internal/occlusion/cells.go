package occlusion

import (
	"image"
	"math/bits"
)

const (
	// mostColumns and mostRows bound the cells of a picture.
	mostColumns, mostRows = 64, 32
	// drawPixels is about what one more draw costs, in hidden pixels drawn.
	drawPixels = 30_000
	// absentCost is what a pixel costs whose texel is found to be absent, in hidden pixels.
	absentCost = 5
)

// cells is a coarse map of one draw, for finding the holes that it can be drawn around.
type cells struct {
	shift  image.Point // a cell is 1<<shift tiles along each axis
	needed [mostRows]uint64
	cost   [mostRows][mostColumns]int32 // of drawing the cell, in hidden pixels
	parts  []image.Rectangle
}

// split returns rectangles, which do not overlap, around all of an area in which some stretches can show.
func (c *cells) split(stretches []stretch, area image.Rectangle) []image.Rectangle {
	b := stretches[0].view.buffer
	c.shift = image.Pt(bits.Len(uint((b.columns-1)/mostColumns)), bits.Len(uint((b.rows-1)/mostRows)))
	clear(c.needed[:])
	clear(c.cost[:])
	for i := range stretches {
		c.mark(&stretches[i].Sighting)
	}
	c.parts = c.parts[:0]
	c.divide(c.cellsOf(area), area)
	return c.parts
}

func (c *cells) cellsOf(area image.Rectangle) image.Rectangle {
	t := tilesOf(area)
	return image.Rect(t.Min.X>>c.shift.X, t.Min.Y>>c.shift.Y, (t.Max.X-1)>>c.shift.X+1, (t.Max.Y-1)>>c.shift.Y+1)
}

func (c *cells) pixelsOf(r image.Rectangle) image.Rectangle {
	return pixelsOf(image.Rect(r.Min.X<<c.shift.X, r.Min.Y<<c.shift.Y, r.Max.X<<c.shift.X, r.Max.Y<<c.shift.Y))
}

func columnsOf(r image.Rectangle) uint64 { return 1<<r.Max.X - 1<<r.Min.X }

func (c *cells) mark(s *Sighting) {
	const leastMapped = 10_000 // pixels
	v := s.view
	if pixelCount(s.area) < leastMapped {
		for r := c.cellsOf(s.area); r.Min.Y < r.Max.Y; r.Min.Y++ {
			c.needed[r.Min.Y] |= columnsOf(r)
		}
		return
	}
	if s.box != nil {
		area, nearness := v.boxArea(s.box)
		c.markArea(v.buffer, area.Intersect(s.area), nearness)
	}
	if s.faces == nil {
		return
	}
	var p polygon
	marked := s.faces.Marked != nil && !v.Shifted
	for i := range s.faces.Large {
		if !v.project(&s.faces.Large[i], &p) {
			continue
		}
		tiles := tilesOf(p.area(v.buffer.open))
		p.tileRows(v.buffer.left, v.buffer.right, tiles)
		if marked {
			c.markCost(v.buffer, tiles, absentCost)
		} else {
			c.markCost(v.buffer, tiles, 1)
			c.markPolygon(v.buffer, &p, tiles.Intersect(tilesOf(s.area)))
		}
	}
	for i := 0; marked && i < len(s.faces.Marked); i++ {
		if v.project(&s.faces.Marked[i], &p) {
			tiles := tilesOf(p.area(v.buffer.open).Intersect(s.area))
			p.tileRows(v.buffer.left, v.buffer.right, tiles)
			c.markPolygon(v.buffer, &p, tiles)
		}
	}
}

// markArea marks where something that near can show. Only the background is known to fill its area.
func (c *cells) markArea(b *Buffer, area image.Rectangle, nearness float32) {
	tiles := tilesOf(area)
	for row := tiles.Min.Y; row < tiles.Max.Y; row++ {
		line, needed := b.nearness[row*b.columns:][:tiles.Max.X], &c.needed[row>>c.shift.Y]
		for column := tiles.Min.X; column < len(line); column++ {
			if line[column] <= nearness {
				*needed |= 1 << (column >> c.shift.X)
			}
		}
		b.left[row], b.right[row] = int32(tiles.Min.X), int32(tiles.Max.X-1)
	}
	if nearness == 0 {
		c.markCost(b, tiles, 1)
	}
}

// markPolygon marks where a polygon can show, among some tiles whose rows the buffer holds.
func (c *cells) markPolygon(b *Buffer, p *polygon, tiles image.Rectangle) {
	for row := tiles.Min.Y; row < tiles.Max.Y; row++ {
		first, last := max(int(b.left[row]), tiles.Min.X), min(int(b.right[row]), tiles.Max.X-1)
		line, needed := b.nearness[row*b.columns:][:last+1], c.needed[row>>c.shift.Y]
		start, step := p.nearnessAlong(row, 1)
		for column := first; column < len(line); column++ {
			cell := uint64(1) << (column >> c.shift.X & 63)
			if needed&cell == 0 && !p.isBehind(line[column], start+step*float64(column)) {
				needed |= cell
			}
		}
		c.needed[row>>c.shift.Y] = needed
	}
}

// markCost adds the cost of the rows that the buffer holds. The middle row of a cell stands for it.
func (c *cells) markCost(b *Buffer, tiles image.Rectangle, cost int32) {
	cost *= tileWidth * tileHeight << (c.shift.X + c.shift.Y)
	for cell := tiles.Min.Y >> c.shift.Y; cell<<c.shift.Y < tiles.Max.Y; cell++ {
		row := cell<<c.shift.Y + 1<<c.shift.Y/2
		if row < tiles.Min.Y || row >= tiles.Max.Y {
			continue
		}
		for column := b.left[row] >> c.shift.X; column <= b.right[row]>>c.shift.X; column++ {
			c.cost[cell][column] += cost
		}
	}
}

// divide adds the parts of some cells that are needed, within an area.
func (c *cells) divide(r, area image.Rectangle) {
	r = c.tighten(r)
	if r.Empty() {
		return
	}
	hole := c.largestHole(r)
	around := [...]image.Rectangle{
		{r.Min, image.Pt(r.Max.X, hole.Min.Y)},
		{image.Pt(r.Min.X, hole.Min.Y), image.Pt(hole.Min.X, hole.Max.Y)},
		{image.Pt(hole.Max.X, hole.Min.Y), image.Pt(r.Max.X, hole.Max.Y)},
		{image.Pt(r.Min.X, hole.Max.Y), r.Max},
	}
	saved := 0
	if !hole.Empty() {
		saved = c.costOf(r) + drawPixels
		for i := range around {
			around[i] = c.tighten(around[i])
			if !around[i].Empty() {
				saved -= c.costOf(around[i]) + drawPixels
			}
		}
	}
	if saved <= 0 {
		c.parts = append(c.parts, c.pixelsOf(r).Intersect(area))
		return
	}
	for _, part := range around {
		c.divide(part, area)
	}
}

// tighten returns the least rectangle around the needed cells of another.
func (c *cells) tighten(r image.Rectangle) image.Rectangle {
	tight := noTiles
	for row := r.Min.Y; row < r.Max.Y; row++ {
		needed := c.needed[row] & columnsOf(r)
		if needed != 0 {
			addTiles(&tight, row, bits.TrailingZeros64(needed), bits.Len64(needed)-1)
		}
	}
	return orEmpty(tight)
}

func (c *cells) costOf(r image.Rectangle) (cost int) {
	for row := r.Min.Y; row < r.Max.Y; row++ {
		for _, one := range c.cost[row][r.Min.X:r.Max.X] {
			cost += int(one)
		}
	}
	return cost
}

// largestHole returns the largest rectangle of cells that are not needed.
func (c *cells) largestHole(r image.Rectangle) (hole image.Rectangle) {
	for top := r.Min.Y; top < r.Max.Y; top++ {
		free := columnsOf(r)
		for bottom := top; bottom < r.Max.Y && free != 0; bottom++ {
			free &^= c.needed[bottom]
			for rest := free; rest != 0; {
				left := bits.TrailingZeros64(rest)
				right := left + bits.TrailingZeros64(^(rest >> left))
				if (right-left)*(bottom+1-top) > pixelCount(hole) {
					hole = image.Rect(left, top, right, bottom+1)
				}
				rest &^= 1<<right - 1
			}
		}
	}
	return hole
}

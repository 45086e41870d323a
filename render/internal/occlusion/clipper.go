package occlusion

import (
	"image"

	"footplate/render/internal/gpu"
)

// leastSplit is the pixels below which a draw is not worth splitting.
const leastSplit = 40_000

// Clipper makes draws that are confined to where their faces can show. The zero value is ready for Start.
type Clipper struct {
	device gpu.Device
	target image.Point // its size
	origin image.Point // of the picture in the target
	limit  image.Rectangle
	set    image.Rectangle // the scissor

	stretches []stretch
	area      image.Rectangle
	cells     cells
}

// stretch is a part of an index buffer that waits to be drawn.
type stretch struct {
	first, count uint32
	Sighting
}

// Start readies the clipper for a picture in a viewport of a target.
func (c *Clipper) Start(device gpu.Device, target image.Point, viewport image.Rectangle) {
	c.device, c.target, c.origin, c.limit = device, target, viewport.Min, image.Rectangle{Max: viewport.Size()}
	c.set = c.limit
}

// Confine keeps all that is drawn from now on within a part of the picture.
func (c *Clipper) Confine(limit image.Rectangle) {
	c.limit = limit
	c.Widen()
}

// Widen undoes what the last Flush did to the scissor, for a draw that is made without the clipper.
func (c *Clipper) Widen() { c.scissor(c.limit) }

func (c *Clipper) scissor(area image.Rectangle) {
	if c.set != area {
		c.set = area
		c.device.SetScissor(c.target, area.Add(c.origin))
	}
}

// Add appends a stretch of indices to a draw. Either all of a draw's sightings come from a buffer, or none does.
func (c *Clipper) Add(d *gpu.Draw, first, count uint32, s *Sighting) {
	if s.view == nil {
		d.Add(first, count)
		return
	}
	c.stretches, c.area = append(c.stretches, stretch{first, count, *s}), c.area.Union(s.area)
}

// Flush draws the stretches added so far, if any, and forgets them. Around a large hole it makes several draws.
func (c *Clipper) Flush(d *gpu.Draw) {
	if len(c.stretches) == 0 {
		c.drawIn(c.limit, d)
		return
	}
	area := c.area.Intersect(c.limit)
	if pixelCount(area) < leastSplit {
		c.drawIn(area, d)
	} else {
		for _, part := range c.cells.split(c.stretches, area) {
			c.drawIn(part, d)
		}
	}
	clear(c.stretches)
	c.stretches, c.area = c.stretches[:0], image.Rectangle{}
}

func (c *Clipper) drawIn(area image.Rectangle, d *gpu.Draw) {
	for i := range c.stretches {
		s := &c.stretches[i]
		if s.area.Overlaps(area) {
			d.Add(s.first, s.count)
		}
	}
	if len(d.Counts) > 0 {
		c.scissor(area)
		d.Flush(c.device)
	}
}

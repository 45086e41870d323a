package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/render/internal/gpu"
	"footplate/render/internal/pack"
)

// leastCopies is how often a small mesh must be in view before its copies are worth joining.
const leastCopies = 16

// copies joins the copies of small moving parts, such as wheels and people, so that they share
// their draws. Their vertices are carried into view space for each frame.
type copies struct {
	groups  []copyGroup
	byKind  map[copyKind]int
	corners []gpu.Vertex
	indices []uint32

	vertexBuffer, indexBuffer gpu.Buffer
}

// copyKind is what copies must share to be joined.
type copyKind struct {
	load           *load
	night, vehicle float32
	mirrored       bool
}

type copyGroup struct {
	copyKind
	items []*item
	first uint32 // of its indices: for each batch in turn, those of each copy
}

// joinCopies marks the items that are drawn as joined copies, and uploads those.
func (r *Renderer) joinCopies(items []item) {
	c := &r.copies
	c.group(items)
	c.corners, c.indices = c.corners[:0], c.indices[:0]
	for i := range c.groups {
		c.join(&c.groups[i])
	}
	if len(c.indices) == 0 {
		return
	}
	if c.vertexBuffer == 0 {
		c.vertexBuffer, c.indexBuffer = r.device.NewBuffer(), r.device.NewBuffer()
	}
	vertices, indices := gpu.Bytes(c.corners), gpu.Bytes(c.indices)
	r.device.SizeBuffer(c.vertexBuffer, gpu.ChangingVertices, len(vertices), vertices)
	r.device.SizeBuffer(c.indexBuffer, gpu.ChangingIndices, len(indices), indices)
}

// group keeps the lists of the last frame's groups, so that a steady frame allocates nothing.
func (c *copies) group(items []item) {
	clear(c.byKind)
	c.groups = c.groups[:0]
	for i := range items {
		it := &items[i]
		if it.load.shape.Small == nil || it.place.Shift != (mgl32.Vec2{}) || sharesPlace(items, i) {
			continue
		}
		kind := copyKind{it.load, it.place.Night, it.place.Vehicle, it.place.Mirrored}
		at, known := c.byKind[kind]
		if !known {
			at, c.byKind[kind] = len(c.groups), len(c.groups)
			c.groups = slices.Grow(c.groups, 1)[:at+1]
			c.groups[at].copyKind, c.groups[at].items = kind, c.groups[at].items[:0]
		}
		c.groups[at].items = append(c.groups[at].items, it)
	}
}

// sharesPlace reports whether an item has the matrix of one beside it in the list, as parts of one object
// may. Their faces can then tie in depth, and joining would change both the depths and the order.
func sharesPlace(items []item, i int) bool {
	own := &items[i].place.ModelView
	return i > 0 && items[i-1].place.ModelView == *own || i+1 < len(items) && items[i+1].place.ModelView == *own
}

func (c *copies) join(g *copyGroup) {
	if len(g.items) < leastCopies {
		g.items = g.items[:0]
		return
	}
	shape, start := g.load.shape, uint32(len(c.corners))
	for _, it := range g.items {
		it.joined = true
		c.corners = pack.AppendPlaced(c.corners, shape.Small.Vertices, &it.place.ModelView, float32(1/it.scale))
	}
	g.first = uint32(len(c.indices))
	for _, layer := range [...][]pack.Batch{shape.Opaque, shape.Transparent} {
		for i := range layer {
			first, count := layer[i].Stretch()
			for number := range g.items {
				base := start + uint32(number*len(shape.Small.Vertices))
				for _, index := range shape.Small.Indices[first:][:count] {
					c.indices = append(c.indices, base+index)
				}
			}
		}
	}
}

// drawCopies makes one draw of each batch of a layer, for all the copies in each group.
func (r *Renderer) drawCopies(coverage gpu.Coverage) {
	c := &r.copies
	for i := range c.groups {
		g := &c.groups[i]
		if len(g.items) == 0 {
			continue
		}
		d := r.startDraw(c.vertexBuffer, c.indexBuffer, &g.items[0].place)
		d.Place.ModelView, d.Place.ToSun = mgl32.Ident4(), r.camera.direction(unit(wide(r.light.ToSun), mgl64.Vec3{}))
		batches := g.load.shape.Solids(coverage)
		for j := range batches {
			b := &batches[j]
			first, count := b.Stretch()
			for number, it := range g.items {
				joinedAt := g.first + first*uint32(len(g.items)) + count*uint32(number)
				r.addSpans(it, b, joinedAt-first)
			}
			b.Apply(d)
			r.hiding.clipper.Flush(d)
		}
	}
}

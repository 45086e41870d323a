package pack

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/render/internal/frustum"
)

// spanIndices bounds a span, so that a large mesh is culled in pieces.
const spanIndices = 3 * 256

// extent is a box that is still growing.
type extent struct{ low, high mgl32.Vec3 }

func noExtent() extent {
	const far = math.MaxFloat32
	return extent{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

func (e *extent) add(p mgl32.Vec3) {
	for axis, v := range p {
		if v < e.low[axis] {
			e.low[axis] = v
		}
		if v > e.high[axis] {
			e.high[axis] = v
		}
	}
}

func (e *extent) join(other extent) {
	e.add(other.low)
	e.add(other.high)
}

func (e extent) box() frustum.Box { return frustum.Between(e.low, e.high) }

// piece is one face on its way into a batch.
type piece struct {
	corners  []uint32
	extent   extent
	part     int32
	material uint32
	outline  outline
}

// batchList gathers the batches of one layer.
type batchList struct {
	batches []openBatch
	byState map[DrawState]int
}

type openBatch struct {
	Batch
	indices  []uint32
	extent   extent // of the last span, as are faces and material
	faces    faces
	material uint32
}

// add adds a face to the one batch that has its state.
func (p *batchList) add(state DrawState, face piece) {
	i, ok := p.byState[state]
	if !ok {
		if p.byState == nil {
			p.byState = map[DrawState]int{}
		}
		i, p.byState[state] = len(p.batches), len(p.batches)
		p.batches = append(p.batches, openBatch{Batch: Batch{DrawState: state}})
	}
	p.batches[i].add(face)
}

// append adds a face after all others.
func (p *batchList) append(state DrawState, face piece) {
	if n := len(p.batches); n == 0 || p.batches[n-1].DrawState != state {
		p.batches = append(p.batches, openBatch{Batch: Batch{DrawState: state}})
	}
	p.batches[len(p.batches)-1].add(face)
}

func (g *openBatch) add(face piece) {
	last := len(g.Spans) - 1
	if last < 0 || g.Spans[last].Part != face.part || g.material != face.material || g.Spans[last].Count >= spanIndices {
		g.endSpan()
		g.Spans = append(g.Spans, Span{First: uint32(len(g.indices)), Part: face.part})
		g.extent, g.material = face.extent, face.material
		last++
	}
	g.extent.join(face.extent)
	g.faces.add(&face)
	g.Spans[last].Count += uint32(len(face.corners))
	g.indices = append(g.indices, face.corners...)
}

func (g *openBatch) endSpan() {
	if len(g.Spans) > 0 {
		last := &g.Spans[len(g.Spans)-1]
		last.Box, last.Faces = g.extent.box(), g.faces.finish()
	}
}

// finish moves the indices into the shape, and returns the batches.
func (p *batchList) finish(shape *Shape) []Batch {
	batches := make([]Batch, len(p.batches))
	for i, g := range p.batches {
		g.endSpan()
		for j := range g.Spans {
			g.Spans[j].First += uint32(len(shape.Indices))
		}
		shape.Indices = append(shape.Indices, g.indices...)
		batches[i] = g.Batch
	}
	return batches
}

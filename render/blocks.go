package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/render/internal/alpha"
	"footplate/render/internal/pack"
	"footplate/render/internal/textures"
	"footplate/route"
)

// Metres beyond the viewing distance.
const (
	bakeMargin = 100.0 // a block is baked: over a second ahead at 300 km/h
	keepMargin = 200.0 // it is freed, so that shunting to and fro bakes nothing
)

// sharedVertices is the size from which a mesh is drawn from one buffer wherever
// it stands, like a model, and is not copied into each block.
const sharedVertices = 8192

// blocks are those of a grid that are in range, or nearly.
type blocks struct {
	grid     *route.Grid
	resident map[route.BlockID]*block
	near     []route.BlockID
	next     int // how many that are not ready may be needed within a few frames
}

type block struct {
	*route.Block
	firstID content.ModelID // of its placements, if some are shared
	uses    []textures.Use
	load    *load
	alpha   *alpha.Source
	hidden  []bool // by baked placement, under track visibility
}

func (r *Renderer) gatherBlocks(grid *route.Grid) (missing int) {
	bs, view := &r.blocks, &r.culling
	eye := mgl64.Vec2{view.eye[0], view.eye[2]}
	bs.next = 0
	if grid != bs.grid {
		r.changeGrid(grid)
	}
	for id, b := range bs.resident {
		if gapTo(b.Block, eye) > view.distance+keepMargin {
			r.freeBlock(id, b)
		} else if b.alpha != nil {
			b.alpha.Shown = false
		}
	}
	if grid == nil {
		return 0
	}
	bs.near = grid.AppendInRange(bs.near[:0], eye, view.distance+bakeMargin)
	r.addBlocks()
	r.findNeeds()
	for _, id := range bs.near {
		if source := grid.Block(id); len(source.Placements) > 0 && !r.gatherBlock(id, source, eye) {
			missing++
		}
	}
	for _, id := range bs.near {
		if b := bs.resident[id]; b != nil && b.firstID != 0 {
			missing += r.gatherShared(b)
		}
	}
	return missing
}

// addBlocks makes the near blocks resident. They are not asked for
// yet, because a texture's size depends on all the blocks that show it.
func (r *Renderer) addBlocks() {
	bs := &r.blocks
	for _, id := range bs.near {
		source := bs.grid.Block(id)
		if bs.resident[id] == nil && len(source.Placements) > 0 {
			bs.resident[id], r.detail.stale = &block{Block: source, uses: r.detail.usesOf(source)}, true
		}
	}
}

func isShared(p route.Placement) bool { return len(p.Mesh.Vertices) >= sharedVertices }

func (r *Renderer) gatherShared(b *block) (missing int) {
	for i := range b.Placements {
		if p := &b.Placements[i]; isShared(*p) && r.alongTrack(p.Stretch) {
			missing += r.gatherModel(&content.Model{ID: b.firstID + content.ModelID(i), Mesh: p.Mesh, Transform: p.Transform}, pack.Fixed, &r.scenery, true)
		}
	}
	return missing
}

// changeGrid keeps the blocks that a new grid has too, as it has most of them
// when a route is loaded again, and frees the rest.
func (r *Renderer) changeGrid(grid *route.Grid) {
	bs, kept := &r.blocks, map[route.BlockID]*block{}
	for old, b := range bs.resident {
		if bs.near = bs.near[:0]; grid != nil {
			bs.near = grid.AppendInRange(bs.near, b.Centre, 0)
		}
		i := slices.IndexFunc(bs.near, func(id route.BlockID) bool { return kept[id] == nil && grid.Block(id).LooksLike(b.Block) })
		if i < 0 {
			r.freeBlock(old, b)
			continue
		}
		b.Block, kept[bs.near[i]] = grid.Block(bs.near[i]), b
	}
	bs.grid, bs.resident = grid, kept
	clear(r.detail.byMesh)
}

// gatherBlock returns false if the block is in view but not ready.
func (r *Renderer) gatherBlock(id route.BlockID, source *route.Block, eye mgl64.Vec2) bool {
	view, b := &r.culling, r.blocks.resident[id]
	gap := gapTo(source, eye)
	it := r.itemAt(mgl64.Translate3D(source.Origin.Elem()), false)
	bounds := source.Bounds
	bounds.Min, bounds.Max = bounds.Min.Sub(source.Origin), bounds.Max.Sub(source.Origin)
	shown := gap <= view.distance && it.sees(bounds) && r.alongTrack(source.Stretch)
	urgency, isNext := inView+gap, false
	if !shown && (b.load == nil || !b.load.ready) {
		urgency, isNext = unseenUrgency(&it, bounds, gap, view.distance)
	}
	if b.load == nil {
		r.requestBlock(b, urgency)
	}
	wanted := r.full.look != content.ClassicLook && r.alongTrack(source.Stretch) // for its shadows and lamps
	if !b.load.ready {
		r.streamer.hurry(b.load, urgency)
		if isNext {
			r.blocks.next++
		}
		return !shown && !(wanted && gap < awaitedReach)
	}
	if r.options.TrackVisibility && (shown || wanted) {
		b.hidden = b.hidden[:0]
		for i := range b.Placements {
			if p := &b.Placements[i]; !isShared(*p) {
				b.hidden = append(b.hidden, !r.alongTrack(p.Stretch))
			}
		}
	}
	if wanted {
		r.full.addNearby(nearby{load: b.load, transform: mgl64.Translate3D(source.Origin.Elem()), bounds: bounds, gap: gap, hidden: b.hidden}, &r.full.fixed)
	}
	it.load, it.hidden, it.distance = b.load, b.hidden, source.Origin.Sub(view.eye).Len()
	r.finish(&it, 0)
	r.scenery.add(&it, &b.alpha, shown)
	return true
}

// gapTo returns how far the eye is from the block's circle.
func gapTo(b *route.Block, eye mgl64.Vec2) float64 { return b.Centre.Sub(eye).Len() - b.Radius }

func (r *Renderer) alongTrack(s route.Stretch) bool {
	view := &r.culling
	return !r.options.TrackVisibility || s.To >= view.along-view.distance && s.From <= view.along+view.distance
}

func (r *Renderer) requestBlock(b *block, urgency float64) {
	source, style := b.Block, r.full.style(pack.Fixed)
	if slices.ContainsFunc(source.Placements, isShared) {
		b.firstID = content.NewModelIDs(len(source.Placements))
	}
	b.load = r.streamer.request(&load{isBlock: true, urgency: urgency, bake: func() *pack.Shape {
		own := *source
		own.Placements = slices.DeleteFunc(slices.Clone(own.Placements), isShared)
		mesh, ends := own.Bake()
		return r.packing().Block(mesh, ends, style)
	}})
}

func (r *Renderer) freeBlock(id route.BlockID, b *block) {
	if b.alpha != nil {
		r.scenery.alpha.Remove(b.alpha)
	}
	r.streamer.free(b.load)
	delete(r.blocks.resident, id)
}

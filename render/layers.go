package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/render/internal/gpu"
	"footplate/render/internal/occlusion"
	"footplate/render/internal/pack"
)

const (
	// cabDepth is the share of the depth buffer, at its near end, that belongs to
	// the cab. So the cab is in front of all scenery even though its solid parts
	// are drawn first, and the scenery behind them is never shaded.
	cabDepth = 0.125
	// leastPixels is the width below which a piece of a mesh is not drawn.
	leastPixels = 0.7
)

// passes are the states in which the parts of a scene are drawn.
type passes struct {
	scenery, sky, particles, cab gpu.Pass
	panelLater                   bool // a flat panel only hides the scenery, and is drawn afterwards
}

func (r *Renderer) classicPasses(scene *content.Scene) passes {
	fog, skyFog := fogOf(scene)
	p := passes{
		scenery: r.litPass(r.camera.scenery, scene.Light, cabDepth, 1), sky: unlitPass(r.camera.sky, 1),
		cab: r.litPass(r.camera.cab, content.DefaultLight(), 0, cabDepth),
	}
	p.scenery.Fog, p.scenery.Beam = fog, r.camera.beam(scene.Headlight)
	p.sky.Fog, p.particles = overcast(skyFog, scene.Overcast, scene.Cloud), p.scenery
	return p
}

// drawLayers draws the six layers in a viewport of a target of that size. The picture is as if
// they came in the order scenery opaque, transparent, alpha, then cab opaque, transparent, alpha.
func (r *Renderer) drawLayers(scene *content.Scene, p passes, size image.Point, viewport image.Rectangle) {
	if !r.sky.solid {
		colour := scene.Sky
		fog := p.sky.Fog
		if fog.On {
			colour = colour.Mul(fog.Offset).Add(fog.Colour.Mul(1 - fog.Offset))
		}
		r.device.Clear(colour)
	}
	clipper, whole := &r.hiding.clipper, image.Rectangle{Max: viewport.Size()}
	clipper.Start(r.device, size, viewport)
	if scene.FlatCab {
		r.drawPanelMask()
	} else {
		r.drawSolidCab(p.cab)
	}
	r.device.Start()
	clipper.Confine(r.hiding.opening)
	r.drawSolidScenery(p.scenery)
	r.drawSky(p.sky)
	if r.full.look.Has(content.SmoothEdges) {
		r.drawRibbons(p.scenery)
	}
	r.drawAlpha(&r.scenery, p.scenery)
	clipper.Widen()
	r.drawParticles(r.particles.shown, p.particles)
	clipper.Confine(whole)
	if !scene.FlatCab {
		r.drawAlpha(&r.cab, p.cab)
	} else if !p.panelLater {
		r.drawPanel()
	}
	clipper.Widen()
}

// drawRibbons draws the wires that are too far off for their own faces.
func (r *Renderer) drawRibbons(pass gpu.Pass) {
	pass.Features, pass.BothSides = pass.Features&^(gpu.Shadowed|gpu.Wet|gpu.Snowy)|gpu.Ribbon, true
	r.startLayer(pass, gpu.Blended)
	for i := range r.scenery.items {
		it := &r.scenery.items[i]
		it.cover = occlusion.View{} // a ribbon is wider than its box
		r.drawBatches(it, it.load.shape.Ribbons)
	}
}

func (r *Renderer) litPass(projection mgl64.Mat4, light content.Light, near, far float64) gpu.Pass {
	return gpu.Pass{
		Projection: narrowMatrix(projection), DepthRange: [2]float64{near, far},
		Ambient: light.Ambient, Diffuse: light.Diffuse,
		BothSides: r.Debug.BackFaces, Wireframe: r.Debug.Wireframe,
	}
}

// unlitPass puts all that it draws at one depth.
func unlitPass(projection mgl64.Mat4, depth float64) gpu.Pass {
	white := mgl32.Vec3{1, 1, 1}
	return gpu.Pass{Projection: narrowMatrix(projection), DepthRange: [2]float64{depth, depth}, Ambient: white, Tint: white}
}

func (r *Renderer) startLayer(pass gpu.Pass, coverage gpu.Coverage) {
	r.pass = pass
	r.pass.Coverage, r.pass.Tint = coverage, mgl32.Vec3{1, 1, 1}
	if r.Debug.Layers {
		r.pass.Tint = [...]mgl32.Vec3{{0.5, 1.6, 0.5}, {0.5, 0.9, 2.5}, {2.5, 0.5, 0.5}}[coverage]
	}
	r.device.SetPass(&r.pass)
}

// drawSolidCab draws the cab's opaque and transparent layers.
func (r *Renderer) drawSolidCab(pass gpu.Pass) {
	r.stats.Models += len(r.cab.items)
	r.drawSolid(r.cab.items, pass, gpu.Solid)
	r.drawSolid(r.cab.items, pass, gpu.Cutout)
}

// drawSolidScenery draws the scenery's opaque and transparent layers. Blocks go near to far.
func (r *Renderer) drawSolidScenery(pass gpu.Pass) {
	items, blocks := r.scenery.items, 0
	for blocks < len(items) && items[blocks].load.isBlock {
		blocks++
	}
	r.stats.Blocks += blocks
	r.stats.Models += len(items) - blocks
	slices.SortFunc(items[:blocks], func(a, b item) int { return cmp.Compare(a.distance, b.distance) })
	r.coverWithScenery()
	r.joinCopies(items[blocks:])
	r.drawSolid(items, pass, gpu.Solid)
	r.drawCopies(gpu.Solid)
	r.device.Start()
	r.drawSolid(items, pass, gpu.Cutout)
	r.drawCopies(gpu.Cutout)
}

// drawSolid draws one layer. Models keep their order, since a later one covers an earlier in its plane.
func (r *Renderer) drawSolid(items []item, pass gpu.Pass, coverage gpu.Coverage) {
	r.startLayer(pass, coverage)
	for i := range items {
		if !items[i].joined {
			r.drawBatches(&items[i], items[i].load.shape.Solids(coverage))
		}
	}
}

func (r *Renderer) drawAlpha(l *layers, pass gpu.Pass) {
	r.startLayer(pass, gpu.Blended)
	counts := l.alpha.Draw(r.device, &r.hiding.clipper)
	r.stats.AlphaFaces += l.alpha.Len()
	r.stats.AlphaSections += counts.Sections
	r.stats.AlphaSectionsUploaded += counts.Uploaded
}

// startDraw returns a draw that has no textures, and none of the flags of the last one.
func (r *Renderer) startDraw(vertices, indices gpu.Buffer, place *gpu.Place) *gpu.Draw {
	r.draw = gpu.Draw{Vertices: vertices, Indices: indices, Place: *place, Counts: r.draw.Counts[:0], Offsets: r.draw.Offsets[:0]}
	return &r.draw
}

// drawBatches makes one draw of what is in view of each batch.
func (r *Renderer) drawBatches(it *item, batches []pack.Batch) {
	if len(batches) == 0 {
		return
	}
	d := r.startDraw(it.load.vertices, it.load.indices, &it.place)
	for i := range batches {
		r.addSpans(it, &batches[i], 0)
		batches[i].Apply(d)
		r.hiding.clipper.Flush(d)
	}
}

// addSpans adds what can be seen of a batch to the next draw. Its indices lie offset from their place in the shape.
func (r *Renderer) addSpans(it *item, b *pack.Batch, offset uint32) {
	eye, least := narrow(it.eye), float32(0)
	if it.load.isBlock {
		least = float32(leastPixels / 2 / r.camera.pixels)
	}
	for i := range b.Spans {
		s := &b.Spans[i]
		if !it.shows(s) || s.Box.Half.LenSqr() < least*least*s.Box.Centre.Sub(eye).LenSqr() {
			continue
		}
		where, seen := it.cover.Sees(&s.Box, s.Faces)
		if seen {
			r.hiding.clipper.Add(&r.draw, offset+s.First, s.Count, &where)
		}
	}
}

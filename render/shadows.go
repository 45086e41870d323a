package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/mesh"
	"footplate/render/internal/frustum"
	"footplate/render/internal/gpu"
	"footplate/render/internal/pack"
	"footplate/render/internal/shadow"
)

// Scenery that stands still is drawn into one texture, and only when a map moves or a block
// arrives. Each frame mends a copy of it where things moved in the last frame, and adds them anew.

// cascadeEnds are the metres along the view that each map of the sun serves. The shaders have the same figures.
var cascadeEnds = [gpu.Cascades]float64{20, 70, 280}

const (
	roofs = gpu.Cascades // the index of the map of roofs
	// The map of roofs holds a ball of this radius, this far ahead.
	roofRadius, roofAhead = 150.0, 100.0
	// The texels along one map and along the cab's, and the same for a fine picture.
	mapSide, cabSide, fineMapSide, fineCabSide = 768, 384, 2048, 1024
	// cabWidth and cabRange are the metres that the cab's map spans, across the light and along it.
	cabWidth, cabRange = 3.6, 12.0
	// sunStep is the radians that the sun moves before its maps are drawn again.
	sunStep = 0.002
)

type shadows struct {
	still, live, cab keptTarget
	toSun            mgl64.Vec3 // as the maps have it
	maps             [gpu.Cascades + 1]shadowMap
	lid              *mesh.Mesh
}

type shadowMap struct {
	shadow.Map
	casters uint64          // a sum over the loads that are drawn in it
	moved   image.Rectangle // where the live texture differs from the still one
}

// drawShadows brings the maps of the sun and the roofs up to date, and has the passes read them.
func (r *Renderer) drawShadows(scene *content.Scene, p *passes) {
	f, s := &r.full, &r.full.shadows
	sun := f.light.Sunny > 0
	weather := f.look.Has(content.Weather) && max(scene.Air.Wet, scene.Air.Snow) > 0
	roofed := weather || f.look.Has(content.Occlusion)
	if !sun && !roofed || !r.readyMaps() {
		return
	}
	in := &f.inputs
	if toSun := unit(wide(scene.Light.ToSun), mgl64.Vec3{0, 1, 0}); toSun.Sub(s.toSun).Len() > sunStep {
		s.toSun = toSun
	}
	axes := shadow.Axes(s.toSun, mgl64.Vec3{0, 1, 0})
	for i := 0; sun && i < gpu.Cascades; i++ {
		ahead, radius := shadow.Ball(cascadeEnds[i], r.camera.slope.Len())
		r.updateMap(i, axes, ahead, radius)
	}
	if roofed {
		r.updateMap(roofs, shadow.FromAbove(), roofAhead, roofRadius)
	}
	for i := range s.maps {
		in.Cascade[i] = s.maps[i].LookUp(r.camera.eye)
	}
	in.ToSunMap, in.MapTexel[0] = narrowMatrix(axes.Mat4()), 1/float32(s.live.format.Size.X)
	_, in.Maps[gpu.SunMap] = r.device.Resolve(s.live.id)
	if sun {
		p.scenery.Features |= gpu.Shadowed
		r.drawCabShadows(scene, &p.cab)
	}
	if weather && scene.Air.Snow > 0 {
		p.scenery.Features |= gpu.Snowy
	} else if weather {
		p.scenery.Features |= gpu.Wet
	}
}

// texels returns the side of a map.
func (r *Renderer) texels(side, fine int) int {
	if r.full.fine {
		side = fine
	}
	return min(side, r.device.Traits().MaxSide/2)
}

func (r *Renderer) readyMaps() bool {
	s, side := &r.full.shadows, r.texels(mapSide, fineMapSide)
	format := gpu.TargetFormat{Size: image.Pt(2*side, 2*side), Depth: gpu.ComparedDepth}
	still, made := s.still.ready(r.device, format)
	live, _ := s.live.ready(r.device, format)
	if !still || !live {
		r.refuse(content.SunShadows | content.Occlusion | content.Weather)
		return false
	}
	for i := 0; made && i < len(s.maps); i++ {
		s.maps[i] = shadowMap{Map: shadow.Map{Quarter: i, Side: side}}
	}
	return true
}

// updateMap makes a map hold a ball ahead of the eye.
func (r *Renderer) updateMap(index int, axes mgl64.Mat3, ahead, radius float64) {
	f, s := &r.full, &r.full.shadows
	m := &s.maps[index]
	moved := m.Cover(axes, r.camera.eye.Add(r.camera.forward().Mul(ahead)), radius)
	var casters uint64
	for i := range f.fixed {
		if n := &f.fixed[i]; !m.AreaOf(n.bounds, m.ToClip(n.transform)).Empty() {
			casters += n.load.serial * n.load.serial
			for _, hidden := range n.hidden {
				if hidden {
					casters++
				}
			}
		}
	}
	if moved || casters != m.casters {
		m.casters, m.moved = casters, m.Area()
		r.useMap(&s.still, m)
		r.device.Clear(mgl32.Vec3{})
		r.drawCasters(f.fixed, m, math.Inf(-1))
	}
	if !m.moved.Empty() {
		r.device.SetTarget(s.live.id)
		r.device.CopyDepth(s.still.id, m.moved)
		m.moved = image.Rectangle{}
	}
	if index != roofs {
		r.useMap(&s.live, m)
		m.moved = r.drawCasters(f.moving, m, nearestCaster(index))
	}
}

// nearestCaster returns the metres within which a moving thing's shadow is all in a finer map.
func nearestCaster(cascade int) float64 {
	const longestShadow = 30
	if cascade == 0 {
		return math.Inf(-1)
	}
	return 0.8*cascadeEnds[cascade-1] - longestShadow
}

func (r *Renderer) useMap(t *keptTarget, m *shadowMap) {
	area, size := m.Area(), t.format.Size
	r.device.SetTarget(t.id)
	r.device.SetViewport(size, image.Rect(area.Min.X, size.Y-area.Max.Y, area.Max.X, size.Y-area.Min.Y))
}

// drawCasters draws those of a list that reach beyond a distance, and returns the texels that they may cover.
func (r *Renderer) drawCasters(list []nearby, m *shadowMap, beyond float64) (covered image.Rectangle) {
	for _, coverage := range [...]gpu.Coverage{gpu.Solid, gpu.Cutout} {
		r.startCasters(coverage, m.Quarter == roofs)
		for i := range list {
			n := &list[i]
			toClip := m.ToClip(n.transform)
			area := m.AreaOf(n.bounds, toClip)
			if !area.Empty() && n.gap+n.bounds.Max.Sub(n.bounds.Min).Len() > beyond {
				covered = covered.Union(area)
				r.drawCaster(n, n.load.shape.Solids(coverage), toClip, float32(m.Texel()))
				if m.Quarter == roofs && coverage == gpu.Solid {
					r.drawCaster(n, n.load.shape.Panes, toClip, float32(m.Texel()))
				}
			}
		}
	}
	return covered
}

// startCasters draws both sides of each face, since a wall or a tunnel often has only one.
// The map of roofs leaves out what is far overhead, where old objects have stray faces.
func (r *Renderer) startCasters(coverage gpu.Coverage, forRoofs bool) {
	r.pass = gpu.Pass{Program: gpu.Caster, Projection: mgl32.Ident4(), DepthRange: [2]float64{0, 1}, Coverage: coverage, BothSides: true}
	if forRoofs {
		const top = 0.3 // of the map's depth, which is 320 m above its middle
		r.pass.DepthRange[0], r.pass.Projection[10], r.pass.Projection[14] = top, 1/(1-top), -top/(1-top)
	}
	r.device.SetPass(&r.pass)
}

// drawCaster draws some batches of a thing, leaving out the pieces that are smaller than a texel.
func (r *Renderer) drawCaster(n *nearby, batches []pack.Batch, toClip mgl64.Mat4, texel float32) {
	d := r.startDraw(n.load.vertices, n.load.indices, &gpu.Place{ModelView: narrowMatrix(toClip), Shift: n.shift, Night: texel})
	view := frustum.Of(toClip)
	for i := range batches {
		b := &batches[i]
		for j := range b.Spans {
			s := &b.Spans[j]
			if s.Box.Half.LenSqr() > texel*texel && view.Meets(&s.Box) && (len(n.hidden) == 0 || !n.hidden[s.Part]) {
				d.Add(s.First, s.Count)
			}
		}
		if r.pass.Coverage == gpu.Cutout { // solid faces need no texture, and share one draw
			d.Day = b.Day.ID
			d.Flush(r.device)
		}
	}
	d.Flush(r.device)
}

// drawCabShadows draws the cab as the sun sees it, in a map that moves with the car.
func (r *Renderer) drawCabShadows(scene *content.Scene, pass *gpu.Pass) {
	f, s, seat := &r.full, &r.full.shadows, scene.Interior.Seat
	if scene.FlatCab || len(f.inCab) == 0 || seat == (mgl64.Mat4{}) {
		return
	}
	side := r.texels(cabSide, fineCabSide)
	ok, _ := s.cab.ready(r.device, gpu.TargetFormat{Size: image.Pt(side, side), Depth: gpu.ComparedDepth})
	if !ok {
		return
	}
	centre := seat.Mul4x1(mgl64.Vec4{0, -0.3, 0.4, 1}).Vec3()
	linear := mgl64.Scale3D(2/cabWidth, 2/cabWidth, 2/cabRange).Mul4(shadow.Axes(wide(scene.Light.ToSun), seat.Col(1).Vec3()).Mat4())
	toClip := linear.Mul4(mgl64.Translate3D(centre.Mul(-1).Elem()))
	s.cab.use(r.device)
	r.device.Clear(mgl32.Vec3{})
	for _, coverage := range [...]gpu.Coverage{gpu.Solid, gpu.Cutout} {
		r.startCasters(coverage, false)
		for i := range f.inCab {
			r.drawCaster(&f.inCab[i], f.inCab[i].load.shape.Solids(coverage), toClip.Mul4(f.inCab[i].transform), cabWidth/float32(side))
		}
	}
	in := &f.cabInputs
	in.ToSunMap, in.Cascade = f.inputs.ToSunMap, f.inputs.Cascade
	toMap := mgl64.Translate3D(0.5, 0.5, 0.5).Mul4(mgl64.Scale3D(0.5, 0.5, 0.5)).Mul4(linear).Mul4(mgl64.Translate3D(r.camera.eye.Sub(centre).Elem()))
	in.ToCabMap = narrowMatrix(toMap)
	in.MapTexel[0] = 1 / float32(side)
	_, in.Maps[gpu.SunMap] = r.device.Resolve(s.still.id) // the outside of the driver's own car must not shade its cab
	_, in.Maps[gpu.CabMap] = r.device.Resolve(s.cab.id)
	pass.Features |= gpu.Shadowed
}

// gatherLid adds a roof and a back wall to what shades the cab, since many cabs are built without them.
func (r *Renderer) gatherLid(scene *content.Scene) (missing int) {
	s := &r.full.shadows
	if !r.full.look.Has(content.SunShadows) || len(scene.Cab) == 0 || scene.FlatCab {
		return 0
	}
	if s.lid == nil {
		const side, top, floor, back, front = 3, 0.95, -2, -1.1, 0.45 // metres from the eye
		corner := func(x, y, z float32) mesh.Vertex {
			return mesh.Vertex{Position: mgl32.Vec3{x, y, z}, Colour: mesh.White.Colour}
		}
		var b mesh.Builder
		b.AddPolygon(mesh.Material{}, false, corner(-side, top, back), corner(-side, top, front), corner(side, top, front), corner(side, top, back))
		b.AddPolygon(mesh.Material{}, false, corner(-side, floor, back), corner(-side, top, back), corner(side, top, back), corner(side, floor, back))
		s.lid = b.Mesh()
	}
	lid := r.meshLoad(meshKey{mesh: s.lid, style: pack.Moving}, inView)
	return r.full.addNearby(nearby{load: lid, transform: scene.Interior.Seat}, &r.full.inCab)
}

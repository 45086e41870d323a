package render

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/mesh"
	"footplate/render/internal/pack"
	"footplate/render/internal/textures"
	"footplate/route"
)

const (
	// detailLead is the metres by which a texture is made sharper before it has to be.
	detailLead = 25.0
	// detailStep is how far the eye moves, in metres, before the needs are found again.
	detailStep = 4.0
)

// detail follows how sharp the textures of scenery have to be.
type detail struct {
	byMesh map[*mesh.Mesh][]textures.Use
	needs  textures.Needs
	from   viewpoint // for which the needs were found
	stale  bool      // something has come, or come nearer, since then

	due      []textures.Resize
	underWay []resizeLoad
}

type resizeLoad struct {
	textures.Resize
	*load
}

// usesOf returns one Use, in the world's axes, for each texture that is baked into a block.
func (d *detail) usesOf(b *route.Block) (uses []textures.Use) {
	for i := range b.Placements {
		p := &b.Placements[i]
		if isShared(*p) {
			continue
		}
		own, measured := d.byMesh[p.Mesh]
		if !measured {
			own = textures.UsesOf(p.Mesh)
			d.byMesh[p.Mesh] = own
		}
		for _, use := range own {
			use = placedUse(use, &p.Transform)
			at := slices.IndexFunc(uses, func(other textures.Use) bool { return other.Texture == use.Texture })
			if at < 0 {
				uses = append(uses, use)
				continue
			}
			uses[at].Box.Join(use.Box)
			uses[at].Density = uses[at].Density.Least(use.Density)
		}
	}
	return uses
}

// sighting is where a mesh of scenery that is not baked into a block was last seen.
type sighting struct {
	uses   atomic.Pointer[[]textures.Use] // in the mesh's axes; a worker measures them
	bounds mesh.Box

	frame     int
	transform mgl64.Mat4 // of the nearest copy in that frame
	distance  float64    // to its bounds
	alone     bool       // there was no other copy
	counted   float64    // the distance when the needs were last found
}

// newSighting also returns what a worker must do before it acquires the mesh's textures.
func (r *Renderer) newSighting(m *mesh.Mesh, place *mgl64.Mat4) (s *sighting, measure func()) {
	s = &sighting{bounds: m.Bounds, frame: -1, counted: math.Inf(1)}
	r.sight(s, place)
	tiles, eye, transform := r.tiles, r.camera.viewpoint(), *place
	return s, func() {
		uses, needs := textures.UsesOf(m), textures.Needs{}
		s.uses.Store(&uses)
		for _, use := range uses {
			eye.addNeed(needs, placedUse(use, &transform))
		}
		tiles.AddNeeds(needs)
	}
}

func (r *Renderer) sight(s *sighting, place *mgl64.Mat4) {
	distance := distanceTo(s.bounds.Under(*place), r.camera.eye)
	first := s.frame != r.frame
	s.alone = first || s.alone && s.transform == *place
	if first || distance < s.distance {
		s.frame, s.transform, s.distance = r.frame, *place, distance
	}
	if distance < s.counted-detailStep && s.uses.Load() != nil {
		r.detail.stale = true
	}
}

func placedUse(use textures.Use, transform *mgl64.Mat4) textures.Use {
	use.Box, use.Density = use.Box.Under(*transform), use.Density.Times(float32(1/mgl64.ExtractMaxScale(*transform)))
	return use
}

// viewpoint is all of a camera that the needs depend on. Turning does not change it.
type viewpoint struct {
	eye    mgl64.Vec3
	pixels float64 // that a metre covers, a metre away, in the corner of the picture, where things look largest
}

func (c *camera) viewpoint() viewpoint {
	return viewpoint{c.eye, c.pixels * math.Sqrt(1+c.slope.LenSqr())}
}

func (v viewpoint) addNeed(needs textures.Needs, use textures.Use) {
	needs.Add(use.Texture, use.Density.Times(float32(max(distanceTo(use.Box, v.eye)-detailLead, 0)/v.pixels)))
}

// findNeeds tells the store how densely each texture is seen, if that may have changed.
func (r *Renderer) findNeeds() {
	d, now := &r.detail, r.camera.viewpoint()
	if !d.stale && now.pixels == d.from.pixels && now.eye.Sub(d.from.eye).Len() < detailStep {
		return
	}
	d.from, d.stale = now, false
	clear(d.needs)
	for _, b := range r.blocks.resident {
		for _, use := range b.uses {
			now.addNeed(d.needs, use)
		}
	}
	for _, m := range r.models.meshes {
		if m.sighting != nil {
			m.sighting.addNeeds(d.needs, now)
		}
	}
	r.tiles.SetNeeds(d.needs)
}

func (s *sighting) addNeeds(needs textures.Needs, from viewpoint) {
	uses := s.uses.Load()
	if uses == nil {
		return
	}
	s.counted = s.distance
	for _, use := range *uses {
		if !s.alone { // this part of it may be nearer in another copy
			use.Box = s.bounds
		}
		from.addNeed(needs, placedUse(use, &s.transform))
	}
}

func distanceTo(box mesh.Box, p mgl64.Vec3) float64 {
	var gap mgl64.Vec3
	for axis, at := range p {
		gap[axis] = max(box.Min[axis]-at, at-box.Max[axis], 0)
	}
	return gap.Len()
}

// resizeTextures puts in place the copies that have arrived, asks for those that are due, and
// counts the textures that are waiting to be sharper.
func (r *Renderer) resizeTextures() (blurred int) {
	r.findNeeds()
	d, tiles := &r.detail, r.tiles
	d.underWay = slices.DeleteFunc(d.underWay, func(l resizeLoad) bool {
		if !l.ready {
			return false
		}
		tiles.Finish(l.Resize, l.shape.Tiles)
		r.streamer.free(l.load)
		return true
	})
	d.due = tiles.AppendResizes(d.due[:0])
	for _, resize := range d.due {
		l := &load{urgency: outOfView, bake: func() *pack.Shape { return &pack.Shape{Tiles: tiles.Prepare(resize)} }}
		if resize.Sharper {
			l.urgency = sharper
		}
		d.underWay = append(d.underWay, resizeLoad{resize, r.streamer.request(l)})
	}
	for _, l := range d.underWay {
		if l.Sharper {
			blurred++
		}
	}
	return blurred
}

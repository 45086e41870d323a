package render

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/mesh"
	"footplate/render/internal/alpha"
	"footplate/render/internal/pack"
	"footplate/render/internal/textures"
)

const (
	// modelFrames is how long a mesh stays after the scene last named it.
	modelFrames = 240
	// standbyFrames is how often the standby meshes are looked through.
	standbyFrames = 15
)

// models are the meshes of the scene. Each is a static buffer, so moving one uploads nothing.
type models struct {
	meshes map[meshKey]*meshLoad
	alpha  map[alphaKey]*alphaEntry
}

type meshKey struct {
	mesh       *mesh.Mesh
	day, night *mesh.Texture
	style      pack.Style
}

func (r *Renderer) keyOf(m *content.Model) meshKey {
	return meshKey{m.Mesh, m.Day, m.Night, r.full.style(pack.Moving)}
}

type meshLoad struct {
	*load
	used     int       // frame
	sighting *sighting // nil if its textures are whole
}

// alphaEntry is one model's entry in an alpha list. It is kept when the state changes,
// so that a blinking lamp does not change the sections.
type alphaEntry struct {
	source *alpha.Source
	used   int
}

type alphaKey struct {
	id     content.ModelID
	load   *load
	layers *layers
	copy   int // tells apart models that were given the same id
}

// gatherCab comes first in a frame, since the cab decides how much scenery can be seen.
func (r *Renderer) gatherCab(scene *content.Scene) (missing int) {
	for _, g := range r.models.alpha {
		g.source.Shown, g.used = false, min(g.used, r.frame-1)
	}
	for i := range scene.Cab {
		missing += r.gatherModel(&scene.Cab[i], pack.Moving, &r.cab, !scene.FlatCab)
	}
	return missing
}

func (r *Renderer) gatherModels(scene *content.Scene) (missing int) {
	for i := range scene.Models {
		missing += r.gatherModel(&scene.Models[i], pack.Moving, &r.scenery, true)
	}
	for i := range scene.Unseen {
		m := &scene.Unseen[i]
		if m.Mesh != nil && len(m.Mesh.Faces) > 0 {
			missing += r.full.addNearby(r.nearbyModel(m, r.meshLoad(r.keyOf(m), outOfView)), &r.full.moving)
		}
	}
	if r.jumped || r.frame%standbyFrames == 0 {
		for _, meshes := range scene.Standby {
			r.gatherStandby(meshes)
		}
	}
	return missing
}

// gatherStandby takes a part's other states to stand where the one that is shown does.
func (r *Renderer) gatherStandby(states []*mesh.Mesh) {
	key := meshKey{style: r.full.style(pack.Moving)}
	var place *mgl64.Mat4
	for _, key.mesh = range states {
		m := r.models.meshes[key]
		if m != nil && m.sighting != nil && m.sighting.frame == r.frame {
			place = &m.sighting.transform
		}
	}
	for _, key.mesh = range states {
		m := r.models.meshes[key]
		switch {
		case m != nil && place == nil:
			m.used = r.frame
		case key.mesh != nil:
			r.placedMeshLoad(key, onStandby, place)
		}
	}
}

// gatherModel returns 1 if the model is in view but not ready.
func (r *Renderer) gatherModel(m *content.Model, style pack.Style, into *layers, sorted bool) (missing int) {
	if m.Mesh == nil || len(m.Mesh.Faces) == 0 {
		return 0
	}
	it := r.itemAt(m.Transform, into == &r.cab)
	shown, urgency := it.sees(m.Mesh.Bounds), float64(outOfView)
	if shown {
		urgency = inView
	}
	var place *mgl64.Mat4
	if !it.inCab && !m.Vehicle && m.Day == nil {
		place = &m.Transform
	}
	it.load = r.placedMeshLoad(meshKey{m.Mesh, m.Day, m.Night, r.full.style(style)}, urgency, place)
	if r.full.look != content.ClassicLook {
		missing = r.full.addNearby(r.nearbyModel(m, it.load), r.full.listFor(style, it.inCab))
	}
	if !it.load.ready && shown {
		return 1
	}
	if !it.load.ready || !shown && !r.jumped {
		return missing
	}
	r.finish(&it, m.Dark)
	it.place.Shift, it.cover.Shifted = m.Shift, m.Shift != mgl32.Vec2{}
	if m.Vehicle {
		it.place.Vehicle = 1
	}
	it.distance = it.toView.Mul4x1(m.Mesh.Bounds.Centre().Vec4(1)).Vec3().Len()
	if sorted && len(it.load.shape.Alpha) > 0 {
		into.add(&it, &r.alphaEntryFor(alphaKey{id: m.ID, load: it.load, layers: into}).source, shown)
	} else if shown {
		into.items = append(into.items, it)
	}
	return 0
}

func (r *Renderer) alphaEntryFor(key alphaKey) *alphaEntry {
	g := r.models.alpha[key]
	for ; g != nil && g.used == r.frame; g = r.models.alpha[key] {
		key.copy++
	}
	if g == nil {
		g = &alphaEntry{}
		r.models.alpha[key] = g
	}
	g.used = r.frame
	return g
}

// meshLoad returns a mesh's load, asking for it if it is new. Its textures are whole.
func (r *Renderer) meshLoad(key meshKey, urgency float64) *load {
	return r.placedMeshLoad(key, urgency, nil)
}

// placedMeshLoad is meshLoad for scenery. If place is not nil, the textures are only as sharp as is needed there.
func (r *Renderer) placedMeshLoad(key meshKey, urgency float64, place *mgl64.Mat4) *load {
	m := r.models.meshes[key]
	if m == nil {
		m = r.requestMesh(key, urgency, place)
	} else if m.sighting != nil && place != nil {
		r.sight(m.sighting, place)
	}
	m.used = r.frame
	if !m.ready {
		r.streamer.hurry(m.load, urgency)
	} else if m.sighting != nil && place == nil {
		m.sighting = nil
		for _, tile := range m.shape.Tiles {
			tile.KeepWhole()
		}
	}
	return m.load
}

func (r *Renderer) requestMesh(key meshKey, urgency float64, place *mgl64.Mat4) *meshLoad {
	m, size, measure := &meshLoad{}, textures.Whole, func() {}
	if place != nil {
		size = textures.AsNeeded
		m.sighting, measure = r.newSighting(key.mesh, place)
	}
	m.load = r.streamer.request(&load{urgency: urgency, bake: func() *pack.Shape {
		measure()
		return r.packing().Model(key.mesh, key.day, key.night, key.style, size)
	}})
	r.models.meshes[key] = m
	return m
}

func (r *Renderer) evictModels() {
	if r.frame%standbyFrames != 0 {
		return
	}
	for key, m := range r.models.meshes {
		if r.frame-m.used > modelFrames {
			r.streamer.free(m.load)
			delete(r.models.meshes, key)
		}
	}
	for key, g := range r.models.alpha {
		if r.frame-g.used > modelFrames || key.load.freed {
			key.layers.alpha.Remove(g.source)
			delete(r.models.alpha, key)
		}
	}
}

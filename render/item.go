package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/mesh"
	"footplate/render/internal/alpha"
	"footplate/render/internal/frustum"
	"footplate/render/internal/gpu"
	"footplate/render/internal/occlusion"
	"footplate/render/internal/pack"
)

// item is a block or model as this frame sees it.
type item struct {
	load     *load
	hidden   []bool  // by part; may be empty
	distance float64 // from the eye, for drawing near things first
	toView   mgl64.Mat4
	view     frustum.Frustum
	cover    occlusion.View // what may hide it
	place    gpu.Place
	eye      mgl64.Vec3 // in the item's own space
	scale    float64
	inCab    bool
	joined   bool // it is drawn with its copies
}

// itemAt starts an item with what culling needs; finish does the rest.
func (r *Renderer) itemAt(transform mgl64.Mat4, inCab bool) item {
	it := item{toView: r.camera.toView(transform), inCab: inCab}
	switch {
	case inCab:
		it.view = frustum.Of(r.camera.cab.Mul4(it.toView))
	case r.Debug.Freeze:
		it.view = frustum.Of(r.culling.scenery.Mul4(r.culling.toView(transform)))
	default:
		it.view = frustum.Of(r.culling.scenery.Mul4(it.toView))
	}
	return it
}

func (it *item) sees(bounds mesh.Box) bool {
	box := frustum.Between(narrow(bounds.Min), narrow(bounds.Max))
	return it.view.Meets(&box)
}

// shows reports whether a span is in view, and its part is not hidden.
func (it *item) shows(s *pack.Span) bool {
	return it.view.Meets(&s.Box) && (len(it.hidden) == 0 || !it.hidden[s.Part])
}

// seesSides is sees, however far away the bounds are.
func (it *item) seesSides(bounds mesh.Box) bool {
	endless := item{view: it.view.Endless()}
	return endless.sees(bounds)
}

// finish works out how the item is lit and where the eye is for it. dark adds to the night blend.
func (r *Renderer) finish(it *item, dark float32) {
	linear := it.toView.Mat3()
	toSun := wide(r.light.ToSun) // the cab's light is fixed to the camera
	if !it.inCab {
		toSun = r.camera.rotation.Mat3().Mul3x1(toSun)
	}
	det := linear.Det()
	it.scale = math.Cbrt(math.Abs(det))
	it.eye = linear.Inv().Mul3x1(it.toView.Col(3).Vec3()).Mul(-1)
	it.place = gpu.Place{
		ModelView: narrowMatrix(it.toView), ToSun: narrow(unit(linear.Transpose().Mul3x1(toSun), mgl64.Vec3{})),
		Night: nightBlend(r.light, dark), Opacity: 1, Mirrored: det < 0,
	}
	it.cover = r.coverOf(it)
}

// nightBlend returns how far night textures cover day ones.
func nightBlend(light content.Light, dark float32) float32 {
	const fullDay = 480.0 / 255 // the sum of ambient red, green and blue from which there is no night
	return max(0, min(1, dark+1-min(1, (light.Ambient[0]+light.Ambient[1]+light.Ambient[2])/fullDay)))
}

// add enters a ready item's see-through faces in the list, whether it is shown
// or not, so that they are in order when the camera turns to them.
func (l *layers) add(it *item, source **alpha.Source, shown bool) {
	if shown {
		l.items = append(l.items, *it)
	}
	if len(it.load.shape.Alpha) == 0 {
		return
	}
	if *source == nil {
		*source = l.alpha.Add(it.load.shape)
	}
	s := *source
	s.Shown, s.Vertices, s.Place, s.View = shown, it.load.vertices, it.place, it.view
	s.Eye, s.Scale, s.Hidden, s.Cover = it.eye, it.scale, it.hidden, it.cover
}

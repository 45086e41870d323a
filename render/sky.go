package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/mesh"
	"footplate/render/internal/gpu"
	"footplate/render/internal/pack"
)

const (
	skyRadius      = 600.0 // metres, for fog and for the image's height
	skySides       = 32
	defaultRepeats = 6
)

// sky is the background's cylinder, drawn where no scenery is.
type sky struct {
	cylinders map[float32]*mesh.Mesh // by repeats
	shown     content.Background     // stands in while the next is decoded
	layers    []item                 // the background, then what is blended over it
	solid     bool                   // the first layer covers the view
}

func (r *Renderer) gatherSky(scene *content.Scene) (missing int) {
	s := &r.sky
	s.layers = s.layers[:0]
	if r.addBackground(scene.Background, 1) {
		s.shown = scene.Background
	} else {
		missing++
		r.addBackground(s.shown, 1)
	}
	s.solid = len(s.layers) > 0
	if scene.Fade > 0 && !r.addBackground(scene.Fading, scene.Fade) {
		missing++
	}
	for i := range scene.Backdrop {
		if m := &scene.Backdrop[i]; m.Mesh != nil {
			l := r.meshLoad(r.keyOf(m), inView)
			if l.ready {
				r.addSkyLayer(l, m.Transform, 1).place.Shift = m.Shift
			} else {
				missing++
			}
		}
	}
	return missing
}

// addBackground returns false if the image is not ready.
func (r *Renderer) addBackground(b content.Background, opacity float32) bool {
	if b.Texture == nil {
		return true
	}
	repeats := cmp.Or(b.Repeats, defaultRepeats)
	l := r.meshLoad(meshKey{mesh: r.sky.cylinder(repeats), day: b.Texture, style: r.full.style(pack.Moving)}, inView)
	if !l.ready {
		return false
	}
	height := skyRadius / 4
	if tile := l.shape.Tiles[0]; b.KeepAspect {
		height = math.Pi * skyRadius * float64(tile.Height) / (float64(tile.Width) * float64(repeats))
	}
	r.addSkyLayer(l, mgl64.Translate3D(r.camera.eye.Elem()).Mul4(mgl64.Scale3D(skyRadius, height, skyRadius)), opacity)
	return true
}

func (r *Renderer) addSkyLayer(l *load, transform mgl64.Mat4, opacity float32) *item {
	it := item{load: l, toView: r.camera.toView(transform)} // the zero frustum culls nothing
	r.finish(&it, 0)
	it.place.Night, it.place.Opacity, it.cover = 0, opacity, r.hiding.background()
	r.sky.layers = append(r.sky.layers, it)
	return &r.sky.layers[len(r.sky.layers)-1]
}

// cylinder returns a capped cylinder of radius 1, from y = −0.5 to 1.5.
func (s *sky) cylinder(repeats float32) *mesh.Mesh {
	if mesh := s.cylinders[repeats]; mesh != nil {
		return mesh
	}
	corner := func(side, radius float64, y, v float32) mesh.Vertex {
		turn := side / skySides
		sin, cos := math.Sincos(2*math.Pi*turn - math.Pi/3) // the image starts 60° left of z
		return mesh.Vertex{
			Position: mgl32.Vec3{float32(radius * sin), y, float32(radius * cos)},
			UV:       mgl32.Vec2{repeats * float32(turn), v}, Colour: [4]uint8{255, 255, 255, 255},
		}
	}
	const top, bottom, inset, capInset = 1.5, -0.5, 0.005, 0.1
	var b mesh.Builder
	material := mesh.Material{ClampV: true}
	for i := range skySides {
		left, right := float64(i)-0.5, float64(i)+0.5
		wall := [...]mesh.Vertex{
			corner(left, 1, top, inset), corner(right, 1, top, inset),
			corner(right, 1, bottom, 1-inset), corner(left, 1, bottom, 1-inset),
		}
		b.AddPolygon(material, false, wall[:]...)
		b.AddPolygon(material, false, corner(float64(i), 0, top, capInset), wall[1], wall[0])
		b.AddPolygon(material, false, corner(float64(i), 0, bottom, 1-capInset), wall[3], wall[2])
	}
	s.cylinders[repeats] = b.Mesh()
	return s.cylinders[repeats]
}

// drawSky fills what the scenery left, so that no pixel is shaded twice for it.
func (r *Renderer) drawSky(pass gpu.Pass) {
	r.pass = pass
	for i := range r.sky.layers {
		if r.pass.Coverage = gpu.Blended; i == 0 && r.sky.solid {
			r.pass.Coverage = gpu.Solid
		}
		r.device.SetPass(&r.pass)
		r.drawBatches(&r.sky.layers[i], r.sky.layers[i].load.shape.InOrder)
	}
}

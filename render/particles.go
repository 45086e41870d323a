package render

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/content"
	"footplate/content/mesh"
	"footplate/render/internal/gpu"
)

// thinnest is the least width of a particle, in pixels; below it rain would sparkle.
const thinnest = 1.5

// particles have one buffer, streamed anew for each frame.
type particles struct {
	quadBuffers
	corners   []gpu.Vertex
	dot, halo *mesh.Texture
	shown     []content.Particle // in this frame
}

func newParticles() particles {
	soft := func(square float64) float64 { return math.Pow(max(1-square, 0), 2) }
	return particles{
		dot:  whiteSpot("soft dot", soft),
		halo: whiteSpot("halo", func(square float64) float64 { return min(2.5*soft(square)/(1+30*square), 1) }),
	}
}

// whiteSpot returns a texture whose opacity depends on the square of the distance from its middle, which is 1 at its edge.
func whiteSpot(name string, opacity func(square float64) float64) *mesh.Texture {
	const side = 32
	return content.DrawnTexture(name, side, side, func() image.Image {
		img := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			r := math.Hypot(float64(i%side)+0.5-side/2, float64(i/side)+0.5-side/2) / (side / 2)
			img.SetNRGBA(i%side, i/side, color.NRGBA{255, 255, 255, uint8(255 * opacity(r*r))})
		}
		return img
	})
}

// textureRuns calls do for each run of particles that share a texture.
func (r *Renderer) textureRuns(list []content.Particle, do func(from, to int, texture gpu.Texture, patch gpu.Patch)) {
	for from, to := 0, 0; from < len(list); from = to {
		for to < len(list) && list[to].Texture == list[from].Texture {
			to++
		}
		texture, patch := r.textureImage(cmp.Or(list[from].Texture, r.particles.dot))
		do(from, to, texture, patch)
	}
}

func (r *Renderer) gatherParticles(scene *content.Scene) (missing int) {
	r.particles.shown = r.withHalos(scene)
	r.textureRuns(r.particles.shown, func(_, _ int, texture gpu.Texture, _ gpu.Patch) {
		if texture == 0 {
			missing++
		}
	})
	return missing
}

func (r *Renderer) drawParticles(list []content.Particle, pass gpu.Pass) {
	ps := &r.particles
	if len(list) == 0 {
		return
	}
	if len(list) > ps.room {
		ps.grow(r.device, max(2*len(list), leastQuads))
	}
	ps.corners = ps.corners[:0]
	r.textureRuns(list, func(from, to int, _ gpu.Texture, patch gpu.Patch) {
		for i := from; i < to; i++ {
			ps.corners = r.camera.appendParticle(ps.corners, &list[i], patch)
		}
	})
	data := gpu.Bytes(ps.corners)
	r.device.SizeBuffer(ps.vertices, gpu.ChangingVertices, len(data), data)
	pass.Ambient, pass.Diffuse, pass.Beam, pass.BothSides = mgl32.Vec3{1, 1, 1}, mgl32.Vec3{}, gpu.Beam{}, true
	r.startLayer(pass, gpu.Blended)
	d := r.startDraw(ps.vertices, ps.indices, &gpu.Place{ModelView: mgl32.Ident4(), Opacity: 1})
	r.textureRuns(list, func(from, to int, texture gpu.Texture, _ gpu.Patch) {
		d.Day = texture
		if texture != 0 {
			d.Add(uint32(6*from), uint32(6*(to-from)))
			d.Flush(r.device)
		}
	})
}

// appendParticle appends a particle's corners, in view space.
func (c *camera) appendParticle(corners []gpu.Vertex, p *content.Particle, patch gpu.Patch) []gpu.Vertex {
	head, streak := c.point(p.Position), c.direction(wide(p.Streak))
	width, colour := p.Width, p.Colour
	if least := head[2] * float32(thinnest/c.pixels); width < least {
		width, colour[3] = least, uint8(float32(colour[3])*max(width, 0)/least)
	}
	side := mgl32.Vec3{1, 0, 0}
	if across := streak.Cross(head); across.LenSqr() > 1e-12 {
		side = across.Normalize()
	}
	side = side.Mul(width / 2)
	up := mgl32.Vec3{-side[1], side[0], 0}
	top, bottom := head.Add(streak).Add(up), head.Sub(up)
	corner := func(position mgl32.Vec3, u, v float32) gpu.Vertex {
		if cell := p.Cell - 1; p.Cell > 0 {
			u, v = (u+float32(cell%4))/4, (v+float32(cell/4))/4
		}
		return gpu.Vertex{Position: position, UV: mgl32.Vec2{u, v}, Colour: colour, Day: patch}
	}
	return append(corners, corner(top.Sub(side), 0, 0), corner(top.Add(side), 1, 0), corner(bottom.Add(side), 1, 1), corner(bottom.Sub(side), 0, 1))
}

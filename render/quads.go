package render

import (
	"bytes"
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/mesh"
	"footplate/render/internal/gpu"
	"footplate/render/internal/pack"
	"footplate/render/internal/textures"
)

// Quad is a flat patch of the interface, blended over what is already drawn.
type Quad struct {
	// Corners are in pixels from the window's top left, in the order top left,
	// top right, bottom right, bottom left.
	Corners [4]mgl32.Vec2
	// UVMin and UVMax are the texture coordinates, from 0 to 1, of the first and third corners.
	UVMin, UVMax mgl32.Vec2
	Colour       color.NRGBA // multiplies the texel

	// At most one of these is set; with neither the quad is plain colour. A quad
	// is left out for the few frames that its Texture takes to decode.
	Texture *mesh.Texture
	Canvas  *Canvas
}

// leastQuads is the room that the buffers start with.
const leastQuads = 1024

// quads keeps the interface's buffers, and what they hold.
type quads struct {
	quadBuffers
	held     []gpu.Vertex // four for each quad
	next     []gpu.Vertex // of the frame in hand
	white    Canvas
	canvases map[*Canvas]*canvasTexture
	textures map[*mesh.Texture]*meshLoad
}

// DrawQuads blends the interface over the frame, in order. Call it once a
// frame: it uploads nothing if the quads are those of the last frame.
func (r *Renderer) DrawQuads(list []Quad) {
	if len(list) == 0 || r.window.X <= 0 || r.window.Y <= 0 {
		return
	}
	r.uploadQuads(list)
	r.device.SetViewport(r.window, image.Rectangle{Max: r.window})
	r.pass = unlitPass(mgl64.Ortho2D(0, float64(r.window.X), float64(r.window.Y), 0), 0)
	r.pass.Coverage, r.pass.DepthTest, r.pass.BothSides = gpu.Blended, gpu.Always, true
	r.device.SetPass(&r.pass)
	d := r.startDraw(r.quads.vertices, r.quads.indices, &gpu.Place{ModelView: mgl32.Ident4(), Opacity: 1})
	for i := range list {
		if q := &list[i]; i == 0 || !sameImage(q, &list[i-1]) {
			d.Flush(r.device)
			d.Day, _ = r.quadImage(q)
		}
		if d.Day != 0 {
			d.Add(uint32(6*i), 6)
		}
	}
	d.Flush(r.device)
}

// CompleteQuads waits until the textures of some quads are ready, so that DrawQuads leaves none out.
func (r *Renderer) CompleteQuads(list []Quad) {
	for i := range list {
		for q := &list[i]; q.Texture != nil; r.streamer.await() {
			if texture, _ := r.quadImage(q); texture != 0 || r.quads.textures[q.Texture].ready {
				break
			}
		}
	}
}

func sameImage(a, b *Quad) bool { return a.Texture == b.Texture && a.Canvas == b.Canvas }

// uploadQuads gives the buffer new memory if any quad has changed. Writing into the old would make
// the driver wait until the card had drawn the last frame from it.
func (r *Renderer) uploadQuads(list []Quad) {
	qs := &r.quads
	if len(list) > qs.room {
		qs.grow(r.device, max(2*len(list), leastQuads))
	}
	var patch gpu.Patch
	qs.next = qs.next[:0]
	for i := range list {
		q := &list[i]
		if i == 0 || !sameImage(q, &list[i-1]) {
			_, patch = r.quadImage(q)
		}
		corners := q.vertices(patch)
		qs.next = append(qs.next, corners[:]...)
	}
	data := gpu.Bytes(qs.next)
	if !bytes.Equal(data, gpu.Bytes(qs.held)) {
		r.device.SizeBuffer(qs.vertices, gpu.ChangingVertices, len(data), data)
		qs.held, qs.next = qs.next, qs.held
	}
}

func (q *Quad) vertices(patch gpu.Patch) (corners [4]gpu.Vertex) {
	uvs := [4]mgl32.Vec2{q.UVMin, {q.UVMax[0], q.UVMin[1]}, q.UVMax, {q.UVMin[0], q.UVMax[1]}}
	for i, c := range q.Corners {
		corners[i] = gpu.Vertex{Position: c.Vec3(0), UV: uvs[i], Colour: [4]uint8{q.Colour.R, q.Colour.G, q.Colour.B, q.Colour.A}, Day: patch}
	}
	return corners
}

func (qs *quads) grow(device gpu.Device, room int) {
	qs.held, qs.next = make([]gpu.Vertex, 0, 4*room), make([]gpu.Vertex, 0, 4*room)
	qs.quadBuffers.grow(device, room)
}

// quadBuffers draw each four vertices as two triangles.
type quadBuffers struct {
	vertices, indices gpu.Buffer
	room              int // quads that the indices cover
}

func (b *quadBuffers) grow(device gpu.Device, room int) {
	if b.vertices == 0 {
		b.vertices, b.indices = device.NewBuffer(), device.NewBuffer()
	}
	b.room = room
	indices := make([]uint32, 0, 6*room)
	for v := uint32(0); v < uint32(4*room); v += 4 {
		indices = append(indices, v, v+1, v+2, v, v+2, v+3)
	}
	device.SizeBuffer(b.indices, gpu.StaticIndices, len(indices)*gpu.IndexSize, gpu.Bytes(indices))
}

// quadImage returns where a quad's image is, or no texture while it is on its way.
func (r *Renderer) quadImage(q *Quad) (gpu.Texture, gpu.Patch) {
	qs := &r.quads
	switch {
	case q.Canvas != nil:
		return r.canvasTexture(q.Canvas), gpu.Patch{}
	case q.Texture == nil:
		if qs.white.Image == nil {
			qs.white.Image = &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
		}
		return r.canvasTexture(&qs.white), gpu.Patch{}
	}
	return r.textureImage(q.Texture)
}

func (r *Renderer) textureImage(texture *mesh.Texture) (gpu.Texture, gpu.Patch) {
	t := r.quads.textures[texture]
	if t == nil {
		t = r.requestQuadTexture(texture)
	}
	if t.used = r.frame; !t.ready {
		return 0, gpu.Patch{}
	}
	return t.shape.Tiles[0].Array.ID, t.shape.Tiles[0].Patch
}

func (r *Renderer) requestQuadTexture(texture *mesh.Texture) *meshLoad {
	t := &meshLoad{load: r.streamer.request(&load{bake: func() *pack.Shape {
		return &pack.Shape{Tiles: []*textures.Tile{r.tiles.Acquire(textures.Key{Texture: texture, WrapU: textures.Clamp, WrapV: textures.Clamp})}}
	}})}
	r.quads.textures[texture] = t
	return t
}

func (r *Renderer) evictQuadTextures() {
	for texture, t := range r.quads.textures {
		if r.frame-t.used > modelFrames {
			r.streamer.free(t.load)
			delete(r.quads.textures, texture)
		}
	}
	for canvas, s := range r.quads.canvases {
		if r.frame-s.used > modelFrames {
			r.device.DeleteTexture(s.id)
			delete(r.quads.canvases, canvas)
		}
	}
}

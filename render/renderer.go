package render

import (
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/render/clock"
	"footplate/render/internal/alpha"
	"footplate/render/internal/gpu"
	"footplate/render/internal/opengl"
	"footplate/render/internal/pack"
	"footplate/render/internal/textures"
	"footplate/route"
)

// uploadBudget is how long a frame may go on starting uploads. One piece can
// overrun it, so it is half of what a frame can spare.
const uploadBudget = time.Millisecond

// Options are fixed for the life of a renderer. The zero value works.
type Options struct {
	Filter Filter // for the textures of scenery, trains and cabs
	// TrackVisibility hides scenery that is farther along the track than the
	// viewing distance, however near it is in space.
	TrackVisibility bool
	// Samples, for each pixel, asks for anti-aliasing. A window must have been opened with as many.
	Samples int
	// Report, if set, is told once of each texture that cannot be decoded, whose
	// faces are drawn in their plain colour, and once if textures are blurred or
	// left out because memory is short. It is called on the renderer's goroutine.
	Report func(diag.Diagnostic)
	// Notify, if set, is told what the device cannot do: that it has fewer samples
	// than were asked for, or has run out of memory. It is called as Report is.
	Notify func(message string)
	// Waiting, if set, is told when Complete begins to wait for something, and when it ends.
	Waiting func(begins bool)
}

func (o Options) notify(message string) {
	if o.Notify != nil {
		o.Notify(message)
	}
}

// tellOfSamples says so if the picture has fewer samples than were asked for.
func (o Options) tellOfSamples(got int) {
	switch {
	case got >= o.Samples:
	case got < 2:
		o.notify("Anti-aliasing is off, because the graphics driver has none")
	default:
		o.notify(fmt.Sprintf("Anti-aliasing uses %d samples, not %d, because the graphics driver has no more", got, o.Samples))
	}
}

// Debug switches the instruments. It may be changed between frames.
type Debug struct {
	Wireframe bool // draw only the edges of triangles
	BackFaces bool // draw faces from behind too
	Layers    bool // tint opaque faces green, transparent ones blue and alpha ones red
	Freeze    bool // go on culling and streaming for the camera as it was when this was set
}

// Renderer draws into one OpenGL context. It must be made and used on one
// goroutine, locked to its thread.
type Renderer struct {
	Debug Debug // may be changed between frames

	options  Options
	device   *gpu.Meter
	tiles    *textures.Store
	streamer *streamer
	stats    Stats
	frame    int
	window   image.Point
	output   gpu.Target      // where pictures end up
	viewed   image.Rectangle // around all views that have been drawn since Clear

	shortOfMemory bool // the user has been told

	camera, culling camera // they differ when frozen, or narrowed to the opening
	hiding          hiding
	light           content.Light
	jumped          bool // the alpha lists must be sorted exactly

	blocks       blocks
	detail       detail
	models       models
	copies       copies
	sky          sky
	scenery, cab layers
	particles    particles
	quads        quads
	full         full

	pass gpu.Pass
	draw gpu.Draw
}

// layers is what is in view of the scenery or of the cab.
type layers struct {
	items []item
	alpha alpha.List
}

// New returns a renderer for the OpenGL context that is current, which needs 24
// bits of depth. The error says what a machine with no usable OpenGL needs.
func New(options Options) (*Renderer, error) {
	device, err := opengl.Current()
	if err != nil {
		return nil, err
	}
	options.tellOfSamples(device.Traits().WindowSamples)
	return newRenderer(device, options), nil
}

func newRenderer(device gpu.Device, options Options) *Renderer {
	r := &Renderer{options: options, device: gpu.NewMeter(device)}
	r.start(textures.LimitFor(device.Traits()))
	return r
}

// start readies a renderer that holds nothing. Its textures may take limit bytes.
func (r *Renderer) start(limit int64) {
	r.jumped = true
	r.blocks = blocks{resident: map[route.BlockID]*block{}}
	r.detail = detail{byMesh: map[*mesh.Mesh][]textures.Use{}, needs: textures.Needs{}}
	r.models = models{meshes: map[meshKey]*meshLoad{}, alpha: map[alphaKey]*alphaEntry{}}
	r.copies = copies{byKind: map[copyKind]int{}}
	r.particles = newParticles()
	r.sky = sky{cylinders: map[float32]*mesh.Mesh{}}
	r.quads = quads{canvases: map[*Canvas]*canvasTexture{}, textures: map[*mesh.Texture]*meshLoad{}}
	r.tiles = textures.NewStore(r.device, r.options.Filter.on(r.device.Traits()), limit, r.options.Report)
	r.streamer = newStreamer(r.device, r.tiles)
	r.cab.alpha.ToPlane = true
}

// Software reports whether the processor draws, for lack of a graphics card.
func (r *Renderer) Software() bool { return r.device.Traits().Software }

func (r *Renderer) packing() pack.Target { return pack.Target{Store: r.tiles, Software: r.Software()} }

// Name returns the name that the driver gives its device.
func (r *Renderer) Name() string { return r.device.Traits().Name }

// Close stops the workers and frees all that is on the device.
func (r *Renderer) Close() {
	r.streamer.close()
	r.device.Close()
}

// Clear starts a frame in a window of that size, and resets the counters.
func (r *Renderer) Clear(window image.Point, colour color.NRGBA) {
	r.recoverMemory()
	r.frame++
	r.window, r.viewed, r.stats, r.device.Work = window, image.Rectangle{}, Stats{}, gpu.Work{}
	r.evictModels()
	r.evictQuadTextures()
	r.tiles.Sweep()
	start := clock.Now()
	r.stats.BlocksBaked = r.streamer.upload(start + uploadBudget)
	r.stats.UploadTime = clock.Now() - start
	// Clearing comes last, since a driver may finish what it has been given before it takes an upload.
	r.device.SetViewport(window, image.Rectangle{Max: window})
	r.device.Clear(mgl32.Vec3{float32(colour.R), float32(colour.G), float32(colour.B)}.Mul(1.0 / 255))
}

// Draw draws a scene among a grid's scenery into a part of the window, measured
// from its top left. The grid may be nil. What is not ready yet is asked for
// and left out; Complete waits for it.
func (r *Renderer) Draw(grid *route.Grid, scene *content.Scene, viewport image.Rectangle) {
	if viewport.Empty() {
		return
	}
	r.stats.Missing += r.gather(grid, scene, viewport.Size())
	r.resizeTextures()
	r.tiles.Animate(scene.Time)
	r.scenery.alpha.Sort(r.jumped)
	r.cab.alpha.Sort(r.jumped)
	if viewport.Overlaps(r.viewed) { // an earlier view has left its depths there
		r.device.SetViewport(r.window, viewport)
		r.device.Clear(mgl32.Vec3{})
	}
	r.viewed = r.viewed.Union(viewport)
	if r.full.look == content.ClassicLook {
		r.device.SetViewport(r.window, viewport)
		r.drawLayers(scene, r.classicPasses(scene), r.window, viewport)
	} else {
		r.drawFull(scene, viewport)
	}
	r.jumped = false
}

// Complete blocks until all that the scene's camera can see, or almost, in a picture of
// that size, is ready to draw, and has the next Draw sort exactly. progress, if
// not nil, is called as blocks and models arrive; it may draw quads.
func (r *Renderer) Complete(grid *route.Grid, scene *content.Scene, size image.Point, progress func(done, total int)) {
	if !r.Software() { // which compiles when it draws, whatever was built before
		r.gather(grid, scene, size) // so that the workers are busy meanwhile
		r.device.BuildClassic()
		r.buildFull(r.fullSamples() > 0)
	}
	awaited := func() int {
		missing := r.gather(grid, scene, size)
		return missing + r.blocks.next + r.resizeTextures()
	}
	total := awaited()
	if total > 0 && r.options.Waiting != nil {
		r.options.Waiting(true)
		defer r.options.Waiting(false)
	}
	for missing := total; missing > 0; missing = awaited() {
		if total = max(total, missing); progress != nil {
			progress(total-missing, total)
		}
		r.streamer.await()
		r.recoverMemory()
	}
	r.jumped = true
}

// gather finds what is in view, asks for what is needed, and counts what is missing.
func (r *Renderer) gather(grid *route.Grid, scene *content.Scene, size image.Point) (missing int) {
	last := r.camera
	r.camera, r.light = newCamera(scene.Camera, size), scene.Light
	if !r.Debug.Freeze || r.culling.distance == 0 {
		r.culling = r.camera
	}
	r.jumped = r.jumped || r.camera.jumpedFrom(&last)
	r.chooseLook(scene)
	r.startHiding(scene, size)
	r.scenery.items, r.cab.items = r.scenery.items[:0], r.cab.items[:0]
	missing = r.gatherCab(scene) + r.gatherLid(scene)
	r.coverWithCab(size)
	return missing + r.gatherBlocks(grid) + r.gatherModels(scene) + r.gatherSky(scene) + r.gatherParticles(scene)
}

// Finish waits until the device has drawn all that it was given.
func (r *Renderer) Finish() { r.device.Finish() }

// Picture returns what has been drawn since Clear. In a window, call it before
// the buffers are swapped.
func (r *Renderer) Picture() *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: r.window})
	r.device.Read(picture)
	return picture
}

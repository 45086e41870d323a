//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v2.1/gl"
	"github.com/go-gl/mathgl/mgl32"

	"footplate/render/internal/gpu"
)

// device remembers the state that it has set, and skips what is set already.
type device struct {
	traits     gpu.Traits
	target     uint32 // TEXTURE_2D, or its array
	anisotropy float32
	release    func()
	name       uint32 // for the driver to point at; a local would be allocated

	programs        [2 * unlit]*program
	program         *program
	pass            gpu.Pass
	passNumber      int
	array, elements gpu.Buffer // bound
	pointedAt       gpu.Buffer // whose vertices the attributes read
	textures        [2]gpu.Texture
	mirrored        bool
	blending        blending

	fullPrograms map[fullVariant]*program
	maps         gpu.Maps // bound
	casting      bool     // depths are offset
	covering     bool     // alpha decides how many of a pixel's samples are covered

	queue queue

	targets map[gpu.Target]*target
	current gpu.Target

	outOfMemory     bool
	refusedBuffers  map[gpu.Buffer]bool
	refusedTextures map[gpu.Texture]bool
	largestChanging int // the bytes of the largest changing buffer that has been given its memory
}

// Current returns the device for the context that is current on this thread.
func Current() (gpu.Device, error) {
	d, err := newDevice(gl.Init())
	if err != nil {
		return nil, err
	}
	return d, nil
}

func newDevice(loading error) (*device, error) {
	if loading != nil {
		return nil, fmt.Errorf("the driver lacks %v; %w", loading, errNeeds)
	}
	text := func(name uint32) string { return gl.GoStr(gl.GetString(name)) }
	var major, minor int
	if _, err := fmt.Sscanf(text(gl.VERSION), "%d.%d", &major, &minor); err != nil || major*10+minor < 21 {
		return nil, fmt.Errorf("the driver offers OpenGL %q; %w", text(gl.VERSION), errNeeds)
	}
	name, extensions := text(gl.RENDERER), strings.Fields(text(gl.EXTENSIONS))
	d := &device{
		target: gl.TEXTURE_2D, targets: map[gpu.Target]*target{}, fullPrograms: map[fullVariant]*program{},
		refusedBuffers: map[gpu.Buffer]bool{}, refusedTextures: map[gpu.Texture]bool{},
		traits: gpu.Traits{Name: name, MaxSide: integer(gl.MAX_TEXTURE_SIZE), Layers: 1, Memory: cardMemory(extensions), WindowSamples: integer(gl.SAMPLES)},
	}
	if major >= 3 || slices.Contains(extensions, "GL_ARB_framebuffer_object") {
		d.traits.Targets, d.traits.Samples = true, integer(gl.MAX_SAMPLES)
	}
	d.traits.Software = strings.Contains(name, "llvmpipe") || strings.Contains(name, "softpipe") || strings.Contains(name, "Software")
	d.queue.hasFences = slices.Contains(extensions, "GL_ARB_sync")
	if slices.Contains(extensions, "GL_EXT_texture_array") {
		d.target, d.traits.Layers = gl.TEXTURE_2D_ARRAY_EXT, 64 // the least that the extension promises
	}
	if slices.Contains(extensions, "GL_EXT_texture_filter_anisotropic") {
		gl.GetFloatv(gl.MAX_TEXTURE_MAX_ANISOTROPY_EXT, &d.anisotropy)
	}
	for i := range attributes {
		gl.EnableVertexAttribArray(uint32(i))
	}
	gl.FrontFace(gl.CW)
	gl.Disable(gl.DITHER)
	blackenDefaultTexture()
	if err := d.startPrograms(); err != nil {
		return nil, fmt.Errorf("%v; %w", err, errNeeds)
	}
	return d, nil
}

func integer(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

func (d *device) Traits() gpu.Traits { return d.traits }

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

func (d *device) SetViewport(window image.Point, part image.Rectangle) {
	gl.Viewport(int32(part.Min.X), int32(window.Y-part.Max.Y), int32(part.Dx()), int32(part.Dy()))
	d.SetScissor(window, part)
}

func (d *device) SetScissor(window image.Point, part image.Rectangle) {
	gl.Scissor(int32(part.Min.X), int32(window.Y-part.Max.Y), int32(part.Dx()), int32(part.Dy()))
	enable(gl.SCISSOR_TEST, part.Size() != window)
}

func (d *device) Clear(colour mgl32.Vec3) {
	gl.DepthMask(true)
	alpha := float32(0)
	if d.current == gpu.Window {
		alpha = 1
	}
	gl.ClearColor(colour[0], colour[1], colour[2], alpha)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
}

func (d *device) SetPass(pass *gpu.Pass) {
	d.pass = *pass
	d.passNumber++
	gl.DepthRange(pass.DepthRange[0], pass.DepthRange[1])
	enable(gl.DEPTH_TEST, pass.DepthTest != gpu.Always)
	if pass.DepthTest == gpu.InFront {
		gl.DepthFunc(gl.LESS)
	} else {
		gl.DepthFunc(gl.LEQUAL)
	}
	gl.DepthMask(pass.Coverage != gpu.Blended || pass.Once)
	enable(gl.BLEND, pass.Coverage == gpu.Blended)
	enable(gl.CULL_FACE, !pass.BothSides)
	d.setFullState(pass)
	if pass.Wireframe {
		gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
	} else {
		gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	}
}

func (d *device) Draw(draw *gpu.Draw) {
	if d.refusedBuffers[draw.Vertices] || d.refusedBuffers[draw.Indices] {
		return
	}
	if !d.useProgram(draw) {
		return
	}
	d.bindTexture(0, draw.Day)
	if draw.Night != 0 {
		d.bindTexture(1, draw.Night)
	}
	d.pointAt(draw.Vertices)
	d.bindBuffer(draw.Indices, gpu.StaticIndices)
	d.setBlending(draw)
	if d.mirrored != draw.Place.Mirrored {
		if d.mirrored = draw.Place.Mirrored; d.mirrored {
			gl.FrontFace(gl.CCW)
		} else {
			gl.FrontFace(gl.CW)
		}
	}
	offsets := (*unsafe.Pointer)(unsafe.Pointer(&draw.Offsets[0]))
	gl.MultiDrawElements(gl.TRIANGLES, &draw.Counts[0], gl.UNSIGNED_INT, offsets, int32(len(draw.Counts)))
	d.countDraw()
}

// blending is how a Blended pass mixes a colour with what is behind it.
type blending uint8

const (
	over blending = iota + 1
	added
	summed // colours are added as they are, and the greatest alpha is kept
)

func (d *device) setBlending(draw *gpu.Draw) {
	want := over
	if d.pass.Program == gpu.LampMap {
		want = summed
	} else if draw.Additive {
		want = added
	}
	if d.blending == want {
		return
	}
	d.blending = want
	// Only the lamp map has its alpha changed. Elsewhere it holds the notes of the full look.
	switch want {
	case over:
		gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	case added:
		gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE, gl.ZERO, gl.ONE)
	case summed:
		gl.BlendFunc(gl.ONE, gl.ONE)
		gl.BlendEquationSeparate(gl.FUNC_ADD, gl.MAX)
		return
	}
	gl.BlendEquation(gl.FUNC_ADD)
}

func (d *device) Finish() { gl.Finish() }

func (d *device) Read(into *image.NRGBA) {
	if into.Rect.Empty() {
		return
	}
	if d.current != gpu.Window {
		d.Resolve(d.current)
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, d.targets[d.current].resolved)
		defer d.SetTarget(d.current)
	}
	width, height := into.Rect.Dx(), into.Rect.Dy()
	gl.ReadPixels(0, 0, int32(width), int32(height), gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&into.Pix[0]))
	spare := make([]byte, into.Stride)
	for y := range height / 2 { // OpenGL's rows run upward
		top, bottom := into.Pix[y*into.Stride:][:into.Stride], into.Pix[(height-1-y)*into.Stride:]
		copy(spare, top)
		copy(top, bottom)
		copy(bottom, spare)
	}
	for i := 3; i < len(into.Pix); i += 4 {
		into.Pix[i] = 255
	}
}

func (d *device) Close() {
	for range d.queue.fences {
		d.queue.advance(0)
	}
	d.deletePrograms()
	if d.release != nil {
		d.release()
	}
}

package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/content"
	"footplate/render/internal/gpu"
)

// screen is the picture of the scene before it reaches the window, and what is worked out from it.
type screen struct {
	scene, rough, smooth keptTarget // the last two hold the occlusion
	cover                quadBuffers
}

// How much of the light occlusion takes away, at most.
const cornerShade, roofShade, cabShade = 0.54, 0.22, 0.55

// occlusionReach is the metres at which occlusion has faded away.
const occlusionReach = 180.0

func (f *full) hasDrops(scene *content.Scene) bool {
	return f.look.Has(content.Weather) && scene.Interior.Glass.Wet != mgl32.Vec4{}
}

// readyScreen reports whether the scene is to be drawn in a target first.
func (r *Renderer) readyScreen(scene *content.Scene, size image.Point, samples int) bool {
	f := &r.full
	if samples == 0 && !f.look.Has(content.Occlusion) && !f.hasDrops(scene) || !r.device.Accepts(gpu.Finish, 0) {
		return false
	}
	ok, _ := f.screen.scene.ready(r.device, gpu.TargetFormat{Size: size, Colour: true, Depth: gpu.PlainDepth, Samples: samples})
	if !ok {
		r.refuse(content.Occlusion)
	}
	return ok
}

// drawScreen brings the scene from its target to the viewport.
func (r *Renderer) drawScreen(scene *content.Scene, viewport image.Rectangle) {
	f, in, c := &r.full, &r.full.inputs, &r.camera
	picture, depth := r.device.Resolve(f.screen.scene.id)
	in.Maps[gpu.DepthMap] = depth
	in.Lens = mgl32.Vec4{float32(c.slope[0]), float32(c.slope[1]), cabDepth}
	in.Depths = mgl32.Vec4{1 / cabNear, 1 / cabFar, 1 / sceneryNear, float32(1 / c.distance)}
	finish := gpu.Pass{Program: gpu.Finish, Inputs: in}
	if f.look.Has(content.Occlusion) && r.drawOcclusion(scene, viewport.Size()) {
		finish.Features |= gpu.Occluded
	}
	if f.hasDrops(scene) {
		glass := &scene.Interior.Glass
		in.ToSeat = narrowMatrix(c.rotation.Mat3().Mul3(scene.Interior.Seat.Mat3()).Transpose().Mat4())
		in.GlassWet, in.GlassMotion = glass.Wet, mgl32.Vec4{glass.Wiper, glass.Run, glass.Wind}
		finish.Features |= gpu.Wet
	}
	if f.fine && f.look.Has(content.Weather) && scene.Air.Wet > 0 && scene.Air.Snow == 0 {
		finish.Features |= gpu.Mirrors
	}
	in.Maps[gpu.ColourMap] = picture
	r.device.SetTarget(r.output)
	r.device.SetViewport(r.window, viewport)
	r.coverViewport(finish)
	if scene.FlatCab {
		r.drawPanelMask()
		r.drawPanel()
	}
}

// drawOcclusion works at a half or a quarter of the picture's size, and reports whether it could.
func (r *Renderer) drawOcclusion(scene *content.Scene, size image.Point) bool {
	f, s, in := &r.full, &r.full.screen, &r.full.inputs
	find, shrink := gpu.Pass{Program: gpu.Occlusion, Inputs: in, Features: gpu.Shadowed}, 4
	if f.fine {
		find.Features, shrink = find.Features|gpu.Fine, 2
	}
	format := gpu.TargetFormat{Size: size.Add(image.Pt(shrink-1, shrink-1)).Div(shrink), Colour: true}
	rough, _ := s.rough.ready(r.device, format)
	format.Smooth = true
	smooth, _ := s.smooth.ready(r.device, format)
	if !rough || !smooth {
		r.refuse(content.Occlusion)
		return false
	}
	in.Pixel = mgl32.Vec4{1 / float32(size.X), 1 / float32(size.Y), 1 / float32(format.Size.X), 1 / float32(format.Size.Y)}
	// In the dark the light under a roof comes from lamps, not from the sky.
	in.Strength = mgl32.Vec4{cornerShade, roofShade * (1 - scene.Air.Indoors) * (1 - scene.Air.Dark), cabShade, 1 / r.clearReach(scene)}
	s.rough.use(r.device)
	r.coverViewport(find)
	in.Maps[gpu.ColourMap], _ = r.device.Resolve(s.rough.id)
	s.smooth.use(r.device)
	r.coverViewport(gpu.Pass{Program: gpu.Blur, Inputs: in})
	in.Maps[gpu.ShadeMap], _ = r.device.Resolve(s.smooth.id)
	return true
}

// clearReach returns the metres at which occlusion ends. It is laid over the fog, so it must end before that is thick.
func (r *Renderer) clearReach(scene *content.Scene) float32 {
	reach := min(occlusionReach, 0.9*float32(r.camera.distance), 0.6/max(scene.Air.Haze, scene.Fog.Density, 1e-6))
	if fog := scene.Fog; fog.Start < fog.End {
		reach = min(reach, max((fog.Start+fog.End)/2, 1))
	}
	return reach
}

// coverViewport runs a program once for each pixel of the viewport.
func (r *Renderer) coverViewport(pass gpu.Pass) {
	cover := &r.full.screen.cover
	if cover.room == 0 {
		cover.grow(r.device, 1)
		data := gpu.Bytes([]gpu.Vertex{{Position: mgl32.Vec3{-1, -1}}, {Position: mgl32.Vec3{3, -1}}, {Position: mgl32.Vec3{-1, 3}}})
		r.device.SizeBuffer(cover.vertices, gpu.StaticVertices, len(data), data)
	}
	r.drawQuadsWith(pass, cover, 3)
}

// drawQuadsWith draws the first indices of some buffers, with no textures and no test of depth.
func (r *Renderer) drawQuadsWith(pass gpu.Pass, buffers *quadBuffers, indices int) {
	r.pass = pass
	r.pass.DepthTest, r.pass.BothSides = gpu.Always, true
	r.device.SetPass(&r.pass)
	d := r.startDraw(buffers.vertices, buffers.indices, &gpu.Place{})
	d.Add(0, uint32(indices))
	d.Flush(r.device)
}

package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/colour"
	"footplate/content/mesh"
	"footplate/render/internal/daylight"
	"footplate/render/internal/gpu"
	"footplate/render/internal/pack"
)

const (
	// nearbyReach is the metres within which things cast shadows and give light, in view or not.
	nearbyReach = 450.0
	// awaitedReach is the metres within which Complete waits for such things.
	awaitedReach = 150.0
	// cardSamples is the anti-aliasing on a graphics card, unless the options ask for more.
	cardSamples = 4
	// ribbonPixels is the width in pixels below which a wire is drawn as a ribbon.
	ribbonPixels = 2.0
)

// full is the state of the full look.
type full struct {
	look    content.Look // of this frame: the scene's, less what the device cannot do
	checked content.Look // the effects that the device has been asked about
	refused content.Look // those that it cannot do
	fine    bool         // there are samples, so the picture is worth more taps too

	built, builtFine bool // the programs have been built, and with more taps

	fixed, moving, inCab []nearby

	sky     daylight.Sky
	skyTime float64
	light   daylight.Light

	inputs, cabInputs gpu.Inputs
	shadows           shadows
	lamps             lamps
	screen            screen
}

// nearby is a block or model that can cast shadows and give light.
type nearby struct {
	load      *load
	transform mgl64.Mat4
	bounds    mesh.Box // in its own space
	gap       float64  // metres from the eye to its nearest part, or less
	hidden    []bool
	shift     mgl32.Vec2
	dark      float32
	vehicle   bool
}

func (r *Renderer) nearbyModel(m *content.Model, l *load) nearby {
	box := m.Mesh.Bounds.Under(m.Transform)
	gap := box.Centre().Sub(r.camera.eye).Len() - box.Max.Sub(box.Min).Len()/2
	return nearby{load: l, transform: m.Transform, bounds: m.Mesh.Bounds, gap: gap, shift: m.Shift, dark: m.Dark, vehicle: m.Vehicle}
}

// addNearby returns 1 if a still picture should wait for the thing.
func (f *full) addNearby(n nearby, list *[]nearby) (missing int) {
	if !n.load.ready && n.gap < awaitedReach {
		return 1
	}
	if n.load.ready && n.gap < nearbyReach {
		*list = append(*list, n)
	}
	return 0
}

func (f *full) listFor(style pack.Style, inCab bool) *[]nearby {
	switch {
	case inCab:
		return &f.inCab
	case style == pack.Fixed:
		return &f.fixed
	}
	return &f.moving
}

// style returns the style in which meshes are packed, given that for the full look.
func (f *full) style(inFull pack.Style) pack.Style {
	if f.look == content.ClassicLook {
		return pack.Classic
	}
	return inFull
}

// needs lists what each effect asks of the device.
var needs = [...]struct {
	effect   content.Look
	name     string
	targets  bool
	program  gpu.Program
	features gpu.Features
}{
	{content.Relit, "The full look", false, gpu.Surface, gpu.OneBeam},
	{content.Relit, "The full look", false, gpu.Sky, 0},
	{content.SunShadows, "Sun shadows", true, gpu.Surface, gpu.Shadowed},
	{content.SunShadows, "Sun shadows", true, gpu.Caster, 0},
	{content.Occlusion, "Ambient occlusion", true, gpu.Occlusion, gpu.Shadowed},
	{content.Lamps, "Light from lamps", true, gpu.Surface, gpu.Lamplit},
	{content.Weather, "Wet ground and lying snow", true, gpu.Surface, gpu.Wet | gpu.Snowy},
	{content.SmoothEdges, "Smooth wires", false, gpu.Surface, gpu.Ribbon},
}

// chooseLook starts a frame. The two looks pack meshes differently, so a change of look loads the scenery again.
func (r *Renderer) chooseLook(scene *content.Scene) {
	f, want := &r.full, scene.Look
	for _, n := range needs {
		if want.Has(n.effect) && f.checked&n.effect == 0 && f.refused&(n.effect|content.Relit) == 0 {
			if n.targets && !r.device.Traits().Targets || !r.device.Accepts(n.program, n.features) {
				r.refuse(n.effect)
			}
		}
	}
	if want.Has(content.Relit) {
		f.checked |= want
	}
	want &^= f.refused
	if !want.Has(content.Relit) {
		want = content.ClassicLook
	}
	if (want == content.ClassicLook) != (f.look == content.ClassicLook) {
		for id, b := range r.blocks.resident {
			r.freeBlock(id, b)
		}
		r.freeTargets()
	}
	f.look, f.fixed, f.moving, f.inCab = want, f.fixed[:0], f.moving[:0], f.inCab[:0]
}

// refuse gives up some effects for good, and says so.
func (r *Renderer) refuse(effects content.Look) {
	for _, n := range needs {
		if effects&n.effect&^r.full.refused != 0 {
			r.full.refused |= n.effect
			r.options.notify(n.name + " cannot be drawn with this graphics driver")
		}
	}
	r.full.look &^= effects &^ content.Relit
}

// keptTarget is a target that is made when it is first needed, and again when another format is.
type keptTarget struct {
	id     gpu.Target // gpu.Window if there is none
	format gpu.TargetFormat
}

// ready reports whether the device could make the target, and whether it is a new one.
func (t *keptTarget) ready(device gpu.Device, format gpu.TargetFormat) (ok, made bool) {
	if t.format == format {
		return t.id != gpu.Window, false
	}
	t.free(device)
	t.format = format
	t.id, _ = device.NewTarget(format) // the caller goes on without it
	return t.id != gpu.Window, true
}

func (t *keptTarget) free(device gpu.Device) {
	if t.id != gpu.Window {
		device.DeleteTarget(t.id)
	}
	*t = keptTarget{}
}

// use sets the target, with all of it as the viewport.
func (t *keptTarget) use(device gpu.Device) {
	device.SetTarget(t.id)
	device.SetViewport(t.format.Size, image.Rectangle{Max: t.format.Size})
}

func (r *Renderer) freeTargets() {
	f := &r.full
	for _, t := range [...]*keptTarget{&f.shadows.still, &f.shadows.live, &f.shadows.cab, &f.lamps.pools, &f.screen.scene, &f.screen.rough, &f.screen.smooth} {
		t.free(r.device)
	}
}

// drawFull draws the maps that the effects need, then the six layers, then what is laid over them.
func (r *Renderer) drawFull(scene *content.Scene, viewport image.Rectangle) {
	f, samples := &r.full, r.fullSamples()
	hidden := r.readyScreen(scene, viewport.Size(), samples)
	f.fine = hidden && samples > 0
	r.buildFull(f.fine)
	r.followSky(scene)
	f.light = daylight.Of(scene, f.sky, f.look.Has(content.SunShadows))
	p := r.fullPasses(scene)
	r.drawShadows(scene, &p)
	r.drawLamps(scene, &p)
	if !hidden {
		r.device.SetTarget(r.output)
		r.device.SetViewport(r.window, viewport)
		r.drawLayers(scene, p, r.window, viewport)
		return
	}
	f.screen.scene.use(r.device)
	r.device.Clear(mgl32.Vec3{})
	p.panelLater = true
	r.drawLayers(scene, p, viewport.Size(), image.Rectangle{Max: viewport.Size()})
	r.drawScreen(scene, viewport)
}

// fullSamples returns the samples for each pixel of the full look.
func (r *Renderer) fullSamples() int {
	samples := r.options.Samples
	if r.full.look.Has(content.SmoothEdges) && !r.Software() {
		samples = max(samples, cardSamples)
	}
	return min(samples, r.device.Traits().Samples)
}

// buildFull has a graphics card build the programs of the full look, if that is shown, before a draw must wait for one.
func (r *Renderer) buildFull(fine bool) {
	f := &r.full
	if f.look != content.ClassicLook && !r.Software() && (!f.built || f.builtFine != fine) {
		f.built, f.builtFine = true, fine
		r.device.BuildFull(fine)
	}
}

// followSky reads the background. A change of it takes some seconds to change the light.
func (r *Renderer) followSky(scene *content.Scene) {
	const seconds = 3.0
	f, now := &r.full, daylight.PlainSky()
	if r.sky.solid && r.sky.shown.Texture != nil {
		now = daylight.SkyOf(r.sky.layers[0].load.shape.Tiles[0].Summary)
	}
	_, fog := fogOf(scene)
	if fog.On { // fog that hides the sky hides the sun
		now.Clear *= colour.Step(0.02, 0.3, fog.Offset)
		now.Horizon = colour.Mix(now.Horizon, fog.Colour, 1-fog.Offset)
	}
	share := mgl64.Clamp(math.Abs(scene.Time-f.skyTime)/seconds, 0, 1)
	if r.jumped || f.sky == (daylight.Sky{}) {
		share = 1
	}
	f.sky, f.skyTime = f.sky.Towards(now, float32(share)), scene.Time
}

// fullPasses returns the passes with their light and air. Shadows and lamps are added to them later.
func (r *Renderer) fullPasses(scene *content.Scene) passes {
	f, p := &r.full, r.classicPasses(scene)
	r.setAir(scene)
	p.scenery.Program, p.scenery.Inputs = gpu.Surface, &f.inputs
	p.cab.Program, p.cab.Inputs, p.cab.Features = gpu.Surface, &f.cabInputs, gpu.InCab
	if f.fine {
		p.scenery.Features |= gpu.Fine
		p.cab.Features |= gpu.Fine
	}
	if r.sky.solid || len(scene.Backdrop) > 0 {
		p.sky.Program, p.sky.Inputs = gpu.Sky, &f.inputs
		_, p.sky.Fog = fogOf(scene)
	}
	if scene.Air.Dusk.Share > 0 {
		p.sky.Features |= gpu.Repainted
	}
	if scene.Overcast > 0 {
		p.sky.Features |= gpu.Clouded
	} else if r.seesGlare(scene.Air.Dusk.ToSun) {
		p.sky.Features |= gpu.Sun
	}
	// The cab keeps its own light, and is a little darker wherever the sun can then fall on it.
	shade := 1 - 0.14*f.light.Sunny
	f.cabInputs = f.inputs
	f.cabInputs.SkyLight, f.cabInputs.Air[0] = mgl32.Vec4{shade, shade, shade, 0}, 0
	f.cabInputs.SunColour = f.light.Sun.Mul(1.25 * f.light.Sunny).Vec4(1)
	return p
}

// seesGlare reports whether the glare round the sun reaches into the view. The zero direction has none.
func (r *Renderer) seesGlare(toSun mgl32.Vec3) bool {
	const glare = 0.6 // radians
	return toSun != mgl32.Vec3{} && wide(toSun).Dot(r.camera.forward()) > math.Cos(math.Atan(r.camera.slope.Len())+glare)
}

func (r *Renderer) setAir(scene *content.Scene) {
	const (
		patternRepeat = 128.0 // metres after which the patterns on the ground repeat
		leftOfPainted = 0.2   // the share of a painted shadow that stays, as it may be a stain
	)
	f, in, air, eye := &r.full, &r.full.inputs, &scene.Air, r.camera.eye
	*in = gpu.Inputs{
		ToWorld: narrowMatrix(r.camera.rotation.Transpose()),
		SunWay:  scene.Light.ToSun.Vec4(f.light.Sunny), SunColour: f.light.Sun.Vec4(1), SkyLight: f.light.Sky.Vec4(f.light.Sunny),
		Air:    mgl32.Vec4{0, float32(r.camera.pixels), 0, float32(math.Mod(scene.Time, 3200))},
		Haze:   f.light.Horizon.Vec4(air.Haze * (1 - air.Indoors)),
		Ground: mgl32.Vec4{air.Wet, air.Snow, air.Dark, 1 - air.Indoors},
		Origin: mgl32.Vec4{float32(math.Mod(eye[0], patternRepeat)), 0, float32(math.Mod(eye[2], patternRepeat))},

		SkyTint: mgl32.Vec3{1, 1, 1}.Sub(air.Dusk.Shade).Vec4(1 - float32(math.Exp(-float64(air.Haze)*r.camera.distance))),
		Zenith:  air.Dusk.Zenith.Vec4(air.Dusk.Share), Horizon: air.Dusk.Horizon.Vec4(air.Dusk.Stars),
		Glow: air.Dusk.Glow.Vec4(0), GlowWay: air.Dusk.ToSun.Vec4(0), Cloud: scene.Cloud.Vec4(min(scene.Overcast/0.68, 1)),
	}
	if air.Dusk.ToSun != (mgl32.Vec3{}) { // a picture that was made for one hour may have its own sun
		in.Glow[3] = f.sky.Clear * colour.Step(-0.03, 0.01, air.Dusk.ToSun[1])
	}
	if r.sky.solid && r.sky.shown.Texture != nil && !r.sky.shown.KeepAspect && len(scene.Backdrop) == 0 && air.Daylit {
		in.Overhead = f.sky.Overhead.Vec4(1)
	}
	if air.Daylit {
		in.Air[0] = 1 - air.Indoors
	}
	if f.look.Has(content.SmoothEdges) {
		in.Air[2] = ribbonPixels
	}
	if f.look.Has(content.SunShadows) {
		in.SunColour[3] = 1 - (1-leftOfPainted)*max(f.light.Sunny, air.Sunless)*(1-air.Indoors)
	}
}

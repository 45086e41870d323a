//go:build cgo

package opengl

import (
	"embed"
	"math/bits"

	"github.com/go-gl/gl/v2.1/gl"
	"github.com/go-gl/mathgl/mgl32"

	"footplate/render/internal/gpu"
)

//go:embed full
var fullSources embed.FS

// fullFiles names each program's vertex and fragment shaders, and a file that precedes both.
var fullFiles = [gpu.Programs]struct{ vertex, fragment, shared string }{
	gpu.Surface:   {"surface.vert", "surface.frag", "surface.glsl"},
	gpu.Sky:       {"sky.vert", "sky.frag", ""},
	gpu.Caster:    {"caster.vert", "caster.frag", ""},
	gpu.LampMap:   {"lampmap.vert", "lampmap.frag", ""},
	gpu.Occlusion: {"screen.vert", "occlusion.frag", "depth.glsl"},
	gpu.Blur:      {"screen.vert", "blur.frag", ""},
	gpu.Finish:    {"screen.vert", "finish.frag", "depth.glsl"},
}

var featureMacros = [...]string{
	"CAB", "RIBBON", "SHADOWED", "WET", "SNOWY", "LAMPLIT", "ONE_BEAM", "ALL_BEAMS", "REPAINTED", "CLOUDED", "SUN", "OCCLUDED", "MIRRORS", "FINE",
}

// casterSlope pushes a face away from the light by its slope across this many texels. That is
// more than one tap of the map spans, so that the face does not shade itself.
const casterSlope = 2.2

// firstMapUnit is the texture unit of the first of gpu.Maps. The day and night textures come before.
const firstMapUnit = 2

var samplerUnits = map[string]int32{
	"sunMap": gpu.SunMap, "cabMap": gpu.CabMap, "depthMap": gpu.DepthMap, "colourMap": gpu.ColourMap, "shadeMap": gpu.ShadeMap,
}

// fullVariant names one build of a program of the full look.
type fullVariant struct {
	program  gpu.Program
	variant  variant
	features gpu.Features
}

// input is a field of gpu.Inputs that a program reads.
type input struct {
	name     string
	vectors  int32 // 0 for a matrix
	field    func(*gpu.Inputs) *float32
	location int32
}

func vector(name string, field func(*gpu.Inputs) *mgl32.Vec4) input {
	return input{name: name, vectors: 1, field: func(in *gpu.Inputs) *float32 { return &field(in)[0] }}
}

var inputs = []input{
	{name: "toWorld", field: func(in *gpu.Inputs) *float32 { return &in.ToWorld[0] }},
	{name: "toSunMap", field: func(in *gpu.Inputs) *float32 { return &in.ToSunMap[0] }},
	{name: "toCabMap", field: func(in *gpu.Inputs) *float32 { return &in.ToCabMap[0] }},
	{name: "toSeat", field: func(in *gpu.Inputs) *float32 { return &in.ToSeat[0] }},
	{name: "cascade", vectors: gpu.Cascades + 1, field: func(in *gpu.Inputs) *float32 { return &in.Cascade[0][0] }},
	{name: "beamFrom", vectors: gpu.Beams, field: func(in *gpu.Inputs) *float32 { return &in.BeamFrom[0][0] }},
	{name: "beamWay", vectors: gpu.Beams, field: func(in *gpu.Inputs) *float32 { return &in.BeamWay[0][0] }},
	{name: "beamColour", vectors: gpu.Beams, field: func(in *gpu.Inputs) *float32 { return &in.BeamColour[0][0] }},
	vector("sunWay", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.SunWay }),
	vector("sunColour", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.SunColour }),
	vector("skyLight", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.SkyLight }),
	vector("air", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Air }),
	vector("haze", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Haze }),
	vector("ground", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Ground }),
	vector("origin", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Origin }),
	vector("cabLamps", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.CabLamps }),
	vector("mapTexel", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.MapTexel }),
	vector("lampArea", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.LampArea }),
	vector("skyTint", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.SkyTint }),
	vector("zenith", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Zenith }),
	vector("horizon", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Horizon }),
	vector("glow", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Glow }),
	vector("glowWay", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.GlowWay }),
	vector("cloud", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Cloud }),
	vector("overhead", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Overhead }),
	vector("lens", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Lens }),
	vector("depths", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Depths }),
	vector("pixel", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Pixel }),
	vector("strength", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.Strength }),
	vector("glassWet", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.GlassWet }),
	vector("glassMotion", func(in *gpu.Inputs) *mgl32.Vec4 { return &in.GlassMotion }),
}

func (p *program) sendInputs(values *gpu.Inputs) {
	for i := range p.inputs {
		in := &p.inputs[i]
		if in.vectors == 0 {
			gl.UniformMatrix4fv(in.location, 1, false, in.field(values))
		} else {
			gl.Uniform4fv(in.location, in.vectors, in.field(values))
		}
	}
}

func (d *device) Accepts(program gpu.Program, features gpu.Features) bool {
	return d.fullProgram(fullVariant{program: program, features: features}) != nil
}

// fullProgramFor returns the program for a draw in the present pass, with as many of its
// features as the driver takes. It returns nil if the driver refuses even the plainest.
func (d *device) fullProgramFor(draw *gpu.Draw) *program {
	v := fullVariant{d.pass.Program, d.variantFor(draw) &^ beam, d.pass.Features}
	if !d.traits.Software {
		v = v.steady()
	}
	if draw.Veil {
		v.features &^= gpu.Shadowed | gpu.Wet | gpu.Snowy | gpu.Lamplit
	}
	p := d.fullProgram(v)
	for p == nil && v.features != 0 {
		v.features &^= 1 << (bits.Len(uint(v.features)) - 1)
		p = d.fullProgram(v)
	}
	return p
}

// fullProgram returns nil for a variant that the driver refuses.
func (d *device) fullProgram(v fullVariant) *program {
	p, tried := d.fullPrograms[v]
	if !tried {
		p, _ = d.linkFull(v) // the caller goes on without it
		d.fullPrograms[v] = p
	}
	return p
}

// fullSource returns the whole text of a variant's vertex and fragment shaders.
func (d *device) fullSource(v fullVariant) (vertex, fragment string) {
	read := func(name string) string {
		text, err := fullSources.ReadFile("full/" + name)
		if err != nil {
			panic(err) // the files are part of the program
		}
		return string(text)
	}
	head := d.head(v.variant) + defines(uint(v.features), featureMacros[:]) + samplerSource + read("common.glsl")
	files := fullFiles[v.program]
	if files.shared != "" {
		head += read(files.shared)
	}
	return head + read("attributes.glsl") + read(files.vertex), head + read(files.fragment)
}

func (d *device) linkFull(v fullVariant) (*program, error) {
	p, err := d.linkSources(d.fullSource(v))
	if err != nil {
		return nil, err
	}
	at := func(name string) int32 { return gl.GetUniformLocation(p.id, gl.Str(name+"\x00")) }
	for name, unit := range samplerUnits {
		gl.Uniform1i(at(name), firstMapUnit+unit)
	}
	for _, in := range inputs {
		in.location = at(in.name)
		if in.location >= 0 {
			p.inputs = append(p.inputs, in)
		}
	}
	return p, nil
}

// setFullState sets what only passes of the full look need, or undoes it.
func (d *device) setFullState(pass *gpu.Pass) {
	covering := pass.Program == gpu.Surface && pass.Coverage == gpu.Cutout && pass.Features&(gpu.Fine|gpu.InCab) == gpu.Fine
	if d.covering != covering {
		d.covering = covering
		enable(gl.SAMPLE_ALPHA_TO_COVERAGE, covering)
	}
	if casting := pass.Program == gpu.Caster; d.casting != casting {
		d.casting = casting
		enable(gl.POLYGON_OFFSET_FILL, casting)
		gl.PolygonOffset(casterSlope, 0)
	}
	if pass.Inputs == nil || pass.Inputs.Maps == d.maps {
		return
	}
	d.maps = pass.Inputs.Maps
	for i, texture := range d.maps {
		gl.ActiveTexture(gl.TEXTURE0 + firstMapUnit + uint32(i))
		gl.BindTexture(gl.TEXTURE_2D, uint32(texture))
	}
	gl.ActiveTexture(gl.TEXTURE0)
}

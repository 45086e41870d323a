//go:build cgo

package opengl

import (
	_ "embed"
	"fmt"
	"math/bits"

	"github.com/go-gl/gl/v2.1/gl"

	"footplate/render/internal/gpu"
)

var (
	//go:embed sampler.glsl
	samplerSource string
	//go:embed common.glsl
	commonSource string
	//go:embed vertex.glsl
	vertexSource string
	//go:embed fragment.glsl
	fragmentSource string
)

// variant is a set of shader features. A software renderer pays for each on
// every pixel, so a draw gets only those that it needs.
type variant uint16

const (
	cutout variant = 1 << iota
	blended
	night
	crossfade
	fog
	exponential
	beam
	variants

	// These two only save time, so a graphics card goes without them.
	plain = variants     // there is no texture
	unlit = 2 * variants // the night texture does not show, but stops the face from being lit
)

var macros = [...]string{"CUTOUT", "BLENDED", "NIGHT", "CROSSFADE", "FOG", "EXPONENTIAL", "BEAM", "PLAIN", "UNLIT"}

type program struct {
	id uint32
	at struct {
		projection, ambient, diffuse, tint, fog, fogColour int32
		lamp, lampDirection, lampColour                    int32
		modelView, toSun, place, vehicle                   int32
	}

	inputs []input // only in the full look

	passNumber int // of the pass whose uniforms it holds
	place      gpu.Place
}

func (d *device) variantFor(draw *gpu.Draw) (v variant) {
	v = [...]variant{gpu.Cutout: cutout, gpu.Blended: blended}[d.pass.Coverage]
	spares := d.traits.Software && d.pass.Program == gpu.Classic
	switch {
	case spares && draw.Plain:
		v |= plain
	case draw.Night == 0:
	case spares && draw.Place.Night == 0:
		v |= unlit
	case draw.Crossfade:
		v |= night | crossfade
	default:
		v |= night
	}
	if d.pass.Beam.Reach > 0 && !draw.Additive {
		v |= beam
	}
	if d.pass.Fog.On && !draw.Additive {
		if v |= fog; d.pass.Fog.Density > 0 {
			v |= exponential
		}
	}
	return v
}

// startPrograms builds the plainest program, which the driver must take. Texture
// arrays cannot be given up later, so they are kept only if it takes the fullest too.
func (d *device) startPrograms() (err error) {
	const fullest = (variants - 1) &^ blended
	d.programs[0], err = d.link(0)
	if d.target == gl.TEXTURE_2D {
		return err
	}
	if err == nil {
		d.programs[fullest], err = d.link(fullest)
	}
	if err == nil {
		return nil
	}
	d.deletePrograms()
	d.target, d.traits.Layers = gl.TEXTURE_2D, 1
	return d.startPrograms()
}

// programFor returns a variant's program. If the driver refuses it, its last feature is left out.
func (d *device) programFor(v variant) *program {
	if d.programs[v] == nil {
		p, err := d.link(v)
		if err != nil {
			p = d.programFor(v &^ (1 << (bits.Len(uint(v)) - 1)))
		}
		d.programs[v] = p
	}
	return d.programs[v]
}

func (d *device) deletePrograms() {
	gl.UseProgram(0)
	for _, p := range d.programs {
		if p != nil && p.id != 0 { // one program may stand for several variants
			gl.DeleteProgram(p.id)
			p.id = 0
		}
	}
	for _, p := range d.fullPrograms {
		if p != nil {
			gl.DeleteProgram(p.id)
		}
	}
	clear(d.fullPrograms)
	clear(d.programs[:])
	d.program = nil
}

// useProgram reports false if the driver has no program that can make the draw.
func (d *device) useProgram(draw *gpu.Draw) bool {
	var p *program
	if d.pass.Program == gpu.Classic || draw.Additive {
		p = d.programFor(d.variantFor(draw))
	} else {
		p = d.fullProgramFor(draw)
	}
	if p == nil {
		return false
	}
	if d.program != p {
		d.program = p
		gl.UseProgram(p.id)
	}
	if p.passNumber != d.passNumber {
		p.passNumber = d.passNumber
		pass, offset := &d.pass, d.pass.Fog.Offset
		if !pass.Fog.On || pass.Fog.Density > 0 {
			offset = 1 // for a program that has linear fog all the same
		}
		gl.UniformMatrix4fv(p.at.projection, 1, false, &pass.Projection[0])
		gl.Uniform3fv(p.at.ambient, 1, &pass.Ambient[0])
		gl.Uniform3fv(p.at.diffuse, 1, &pass.Diffuse[0])
		gl.Uniform3fv(p.at.tint, 1, &pass.Tint[0])
		gl.Uniform3f(p.at.fog, offset, pass.Fog.Slope, pass.Fog.Density)
		gl.Uniform3fv(p.at.fogColour, 1, &pass.Fog.Colour[0])
		gl.Uniform4f(p.at.lamp, pass.Beam.Position[0], pass.Beam.Position[1], pass.Beam.Position[2], pass.Beam.Reach)
		gl.Uniform3fv(p.at.lampDirection, 1, &pass.Beam.Direction[0])
		gl.Uniform3fv(p.at.lampColour, 1, &pass.Beam.Colour[0])
		p.sendInputs(pass.Inputs)
	}
	if p.place != draw.Place {
		p.place = draw.Place
		gl.UniformMatrix4fv(p.at.modelView, 1, false, &p.place.ModelView[0])
		gl.Uniform3fv(p.at.toSun, 1, &p.place.ToSun[0])
		gl.Uniform4f(p.at.place, p.place.Shift[0], p.place.Shift[1], p.place.Night, p.place.Opacity)
		if p.at.vehicle >= 0 {
			gl.Uniform1f(p.at.vehicle, p.place.Vehicle)
		}
	}
	return true
}

// link builds a variant of the classic program and leaves it in use.
func (d *device) link(v variant) (*program, error) {
	head := d.head(v) + samplerSource + commonSource
	return d.linkSources(head+vertexSource, head+fragmentSource)
}

// head returns the lines that start a shader.
func (d *device) head(v variant) string {
	head := "#version 120\n"
	if d.target != gl.TEXTURE_2D {
		head += "#define ARRAYS\n"
	}
	return head + defines(uint(v), macros[:])
}

// defines returns a line for each macro whose bit is set.
func defines(set uint, macros []string) (lines string) {
	for i, macro := range macros {
		if set&(1<<i) != 0 {
			lines += "#define " + macro + "\n"
		}
	}
	return lines
}

func (d *device) linkSources(vertex, fragment string) (*program, error) {
	p := &program{id: gl.CreateProgram()}
	log := attach(p.id, gl.VERTEX_SHADER, vertex) + attach(p.id, gl.FRAGMENT_SHADER, fragment)
	for i, a := range attributes {
		gl.BindAttribLocation(p.id, uint32(i), gl.Str(a.name+"\x00"))
	}
	gl.LinkProgram(p.id)
	var linked int32
	if gl.GetProgramiv(p.id, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		defer gl.DeleteProgram(p.id)
		return nil, fmt.Errorf("the driver refuses a shader: %s%s", log, infoLog(p.id, gl.GetProgramInfoLog))
	}
	at := func(name string) int32 { return gl.GetUniformLocation(p.id, gl.Str(name+"\x00")) }
	p.at.projection, p.at.ambient, p.at.diffuse = at("projection"), at("ambient"), at("diffuse")
	p.at.tint, p.at.fog, p.at.fogColour = at("tint"), at("fog"), at("fogColour")
	p.at.modelView, p.at.toSun, p.at.place = at("modelView"), at("toSun"), at("place")
	p.at.lamp, p.at.lampDirection, p.at.lampColour = at("lamp"), at("lampDirection"), at("lampColour")
	p.at.vehicle = at("vehicle")
	gl.UseProgram(p.id)
	gl.Uniform1i(at("night"), 1)
	d.program = p
	return p, nil
}

// attach compiles a shader into a program, and returns what the compiler said.
func attach(program, kind uint32, source string) string {
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return infoLog(shader, gl.GetShaderInfoLog)
}

func infoLog(id uint32, get func(id uint32, size int32, length *int32, text *uint8)) string {
	text := make([]byte, 2048)
	var length int32
	get(id, int32(len(text)), &length, &text[0])
	return string(text[:length])
}

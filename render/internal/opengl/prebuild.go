//go:build cgo

package opengl

import (
	"github.com/go-gl/gl/v2.1/gl"

	"footplate/render/internal/gpu"
)

// A graphics card takes several frames to build a program, so all that a drive can need are
// built while it loads. A software renderer compiles when it draws, whatever was built before.

// coverages are the variants that the faces themselves decide. One that crossfades is never opaque.
var coverages = [...]variant{
	0, night,
	cutout, cutout | night, cutout | night | crossfade,
	blended, blended | night, blended | night | crossfade,
}

func (d *device) BuildClassic() {
	for _, v := range coverages {
		for _, air := range [...]variant{0, fog, fog | exponential} {
			d.programFor(v | air)
			d.programFor(v | air | beam)
		}
	}
}

func (d *device) BuildFull(fine bool) {
	var taps gpu.Features
	if fine {
		taps = gpu.Fine
	}
	for _, v := range coverages {
		for _, sun := range [...]gpu.Features{0, gpu.Shadowed} {
			d.fullProgram(fullVariant{gpu.Surface, v, taps | sun | gpu.InCab}.steady())
			for _, weather := range [...]gpu.Features{0, gpu.Wet, gpu.Snowy} {
				d.fullProgram(fullVariant{gpu.Surface, v, taps | sun | weather}.steady())
			}
		}
		if v&blended != 0 {
			veil := fullVariant{gpu.Surface, v, taps}.steady()
			veil.features &^= gpu.Lamplit
			d.fullProgram(veil)
		}
		for _, hour := range [...]gpu.Features{0, gpu.Repainted} {
			for _, cloud := range [...]gpu.Features{0, gpu.Clouded, gpu.Sun} {
				d.fullProgram(fullVariant{gpu.Sky, v, hour | cloud}.steady())
			}
		}
	}
	for _, v := range [...]fullVariant{
		{gpu.Surface, blended, taps | gpu.Ribbon}, {gpu.Caster, 0, 0}, {gpu.Caster, cutout, 0},
		{gpu.LampMap, blended, 0}, {gpu.Occlusion, 0, taps | gpu.Shadowed}, {gpu.Blur, 0, 0},
	} {
		d.fullProgram(v.steady())
	}
	for _, ground := range [...]gpu.Features{0, gpu.Occluded, gpu.Mirrors, gpu.Occluded | gpu.Mirrors} {
		d.fullProgram(fullVariant{gpu.Finish, 0, ground})
		d.fullProgram(fullVariant{gpu.Finish, 0, ground | gpu.Wet})
	}
}

// steady returns the variant that a graphics card uses in place of one. It has the lamps, the
// beams and both kinds of fog even while they do nothing, so that far fewer programs are needed.
func (v fullVariant) steady() fullVariant {
	switch {
	case v.program == gpu.Sky:
		v.variant = v.variant&^(night|crossfade) | fog
	case v.program == gpu.Surface && v.features&gpu.InCab != 0:
		v.features |= gpu.AllBeams
	case v.program == gpu.Surface:
		v.variant = v.variant&^fog | exponential
		v.features = v.features&^gpu.OneBeam | gpu.AllBeams | gpu.Lamplit
	}
	return v
}

// blackenDefaultTexture gives the texture that is named 0 one black texel, so that it can stand for a lamp map with no lamps.
func blackenDefaultTexture() {
	var black [4]byte
	gl.BindTexture(gl.TEXTURE_2D, 0)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&black[0]))
}

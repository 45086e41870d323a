package route

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
)

// inDayOrder makes values with times into a daily round.
func inDayOrder[T any](timed steps[T]) daily[T] {
	for i := range timed {
		timed[i].at = math.Mod(timed[i].at, secondsPerDay)
	}
	slices.SortStableFunc(timed, func(a, b step[T]) int { return cmp.Compare(a.at, b.at) })
	return daily[T](timed)
}

// lightXML reads a file of dynamic light. It returns nil if there is none in it.
func (b *builder) lightXML(f content.File, at content.Pos) daily[lighting] {
	x := b.openSideFile(f, at)
	var timed steps[lighting]
	x.read(x.root, readers{"Brightness": func(e *content.Element) {
		l, time := lighting{content.DefaultLight(), 1}, 0.0
		cartesian := func(e *content.Element) {
			if v, ok := x.numbers(e, 3); ok && mgl64.Vec3(v).Len() > 0 {
				unit := mgl64.Vec3(v).Normalize()
				l.ToSun = mgl32.Vec3{float32(unit[0]), float32(unit[1]), float32(unit[2])}
			}
		}
		x.read(e, readers{
			"Time": x.time(&time), "CabLighting": x.amount(&l.cab, 1.0/255),
			"AmbientLight": x.colour(&l.Ambient), "DirectionalLight": x.colour(&l.Diffuse),
			"LightDirection": cartesian, "CartesianLightDirection": cartesian,
			"SphericalLightDirection": func(e *content.Element) {
				if v, ok := x.numbers(e, 2); ok {
					l.ToSun = towardsSun(mgl64.DegToRad(v[0]), mgl64.DegToRad(v[1]))
				}
			},
		})
		l.cab = min(l.cab, 1)
		timed.set(time, l)
	}})
	return inDayOrder(timed)
}

func (x sideFile) colour(to *mgl32.Vec3) func(*content.Element) {
	return func(e *content.Element) {
		if rgb, ok := content.HexColour(e.Text); ok {
			*to = mgl32.Vec3{float32(rgb[0]), float32(rgb[1]), float32(rgb[2])}.Mul(1.0 / 255)
		} else if values, ok := x.numbers(e, 3); ok {
			for i, v := range values {
				to[i] = float32(min(max(v/255, 0), 1))
			}
		}
	}
}

// backgroundXML reads a file of backgrounds. It returns nil if there is none in it.
func (b *builder) backgroundXML(f content.File, at content.Pos) daily[Background] {
	x := b.openSideFile(f, at)
	var timed steps[Background]
	x.read(x.root, readers{"Background": func(e *content.Element) {
		bg, time, repeats, fades := Background{Fade: defaultFade}, 0.0, float64(defaultRepeats), true
		x.read(e, readers{
			"Time": x.time(&time), "Repetitions": x.amount(&repeats, 1), "TransitionTime": x.amount(&bg.Fade, 1),
			"Mode":        oneOf(x, &fades, map[string]bool{"fadein": true, "fadeout": true, "none": false}),
			"Texture":     func(e *content.Element) { bg.Texture = x.ld.Texture(x.find(e), content.ColourKey{}, e.Pos) },
			"Object":      func(e *content.Element) { bg.Mesh = x.ld.Mesh(x.find(e), e.Pos) },
			"FogDistance": func(*content.Element) {},
		})
		if bg.Repeats = float32(repeats); !fades || bg.Mesh != nil {
			bg.Fade = 0
		}
		if bg.Texture != nil || bg.Mesh != nil {
			timed.set(time, bg)
		}
	}})
	return inDayOrder(timed)
}

package route

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/content"
)

const secondsPerDay = 24 * 3600.0

// environment is the light, sky and weather along the line.
type environment struct {
	light      steps[daily[lighting]]
	background steps[daily[Background]]
	fog        steps[content.Fog] // interpolated
	brightness steps[float64]     // interpolated
	weather    steps[Weather]
}

// daily is a value that goes round the clock: steps by time of day. It has at least one.
type daily[T any] steps[T]

func allDay[T any](value T) daily[T] { return daily[T]{{0, value}} }

// around returns the values either side of a time, and how far it is from the one to the other.
func (d daily[T]) around(clock float64) (before, after T, fraction float64) {
	if len(d) == 1 {
		return d[0].value, d[0].value, 0
	}
	since := func(t, start float64) float64 { return t - start - secondsPerDay*math.Floor((t-start)/secondsPerDay) }
	n := steps[T](d).passed(since(clock, 0))
	a, b := d[(n+len(d)-1)%len(d)], d[n%len(d)]
	if gap := since(b.at, a.at); gap > 0 {
		fraction = since(clock, a.at) / gap
	}
	return a.value, b.value, fraction
}

type lighting struct {
	content.Light
	cab float64 // the most that the cab's brightness may be
}

func (r *Route) lightingAt(position, clock float64) lighting {
	light := r.environment.light
	a, b, t := light.in(position, light[0].value).around(clock)
	if t == 0 {
		return a
	}
	t = (1 - math.Cos(t*math.Pi)) / 2
	a.Ambient, a.Diffuse, a.cab = mixVec(a.Ambient, b.Ambient, t), mixVec(a.Diffuse, b.Diffuse, t), mix(a.cab, b.cab, t)
	if toSun := mixVec(a.ToSun, b.ToSun, t); toSun.Len() > 0 {
		a.ToSun = toSun.Normalize()
	}
	return a
}

func mixVec(a, b mgl32.Vec3, fraction float64) mgl32.Vec3 {
	return a.Add(b.Sub(a).Mul(float32(fraction)))
}

// LightAt returns the light for a camera at a track position, at a time.
func (r *Route) LightAt(position, clock float64) content.Light {
	return r.lightingAt(position, clock).Light
}

// BrightnessAt returns how bright a cab or car is at a track position and time, from 0 to 1.
func (r *Route) BrightnessAt(position, clock float64) float64 {
	most := r.lightingAt(position, clock).cab
	if len(r.environment.brightness) == 0 {
		return most
	}
	return min(mix(r.environment.brightness.around(position)), most)
}

// FogAt returns the fog for a camera at a track position.
func (r *Route) FogAt(position float64) content.Fog {
	if len(r.environment.fog) == 0 {
		return content.Fog{}
	}
	a, b, t := r.environment.fog.around(position)
	return content.Fog{Start: mix(a.Start, b.Start, t), End: mix(a.End, b.End, t), Colour: mixVec(a.Colour, b.Colour, t)}
}

// A Background is what lies behind all scenery: an image round the horizon or, if Mesh is set, an
// object centred on the camera. Backgrounds can be compared.
type Background struct {
	content.Background
	Mesh *content.Mesh
	Fade float64 // the seconds over which it takes the place of the one before
}

// BackgroundAt returns the background for a camera at a track position, at a time.
func (r *Route) BackgroundAt(position, clock float64) Background {
	backgrounds := r.environment.background
	if len(backgrounds) == 0 {
		return Background{}
	}
	current, _, _ := backgrounds.in(position, backgrounds[0].value).around(clock)
	return current
}

// Weather is how hard it rains and snows, each from 0 to 1.
type Weather struct{ Rain, Snow float64 }

// WeatherAt returns the weather at a track position.
func (r *Route) WeatherAt(position float64) Weather {
	return r.environment.weather.in(position, Weather{})
}

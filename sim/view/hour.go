package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/colour"
	"footplate/route"
)

// The sun is that of early May at 50° north, on summer time: it rises at about 5:20 and sets at about 20:10.
const (
	latitude, declination = 50 * math.Pi / 180, 17 * math.Pi / 180
	solarNoon             = 12.75 * 3600 // seconds
)

// sunAt returns the sun's height, and its bearing clockwise from the south, in radians.
func sunAt(clock float64) (height, bearing float64) {
	sin, cos := math.Sincos(2 * math.Pi * (clock - solarNoon) / route.Day)
	height = math.Asin(math.Sin(latitude)*math.Sin(declination) + math.Cos(latitude)*math.Cos(declination)*cos)
	return height, math.Atan2(sin, cos*math.Sin(latitude)-math.Tan(declination)*math.Cos(latitude))
}

func direction(height, bearing float64) mgl32.Vec3 {
	return mgl32.Vec3{float32(math.Cos(height) * math.Sin(bearing)), float32(math.Sin(height)), float32(math.Cos(height) * math.Cos(bearing))}
}

// An hour is the light while the sun is at one height.
type hour struct {
	degrees               float32
	ambient, sun, picture mgl32.Vec3 // these multiply the route's light, and its background
	zenith, horizon, glow mgl32.Vec3
	repainted, night      float32
}

type rgb = mgl32.Vec3

var hours = [...]hour{
	{-13, rgb{0.2, 0.235, 0.35}, rgb{}, rgb{0.05, 0.06, 0.1}, rgb{0.012, 0.02, 0.055}, rgb{0.06, 0.08, 0.145}, rgb{}, 1, 1},
	{-7, rgb{0.38, 0.41, 0.58}, rgb{}, rgb{0.11, 0.12, 0.2}, rgb{0.04, 0.075, 0.2}, rgb{0.17, 0.19, 0.33}, rgb{0.42, 0.17, 0.02}, 1, 0.3},
	{-1.5, rgb{0.68, 0.63, 0.74}, rgb{}, rgb{0.36, 0.32, 0.4}, rgb{0.15, 0.23, 0.46}, rgb{0.52, 0.43, 0.52}, rgb{0.8, 0.3, -0.12}, 1, 0},
	{3, rgb{0.92, 0.82, 0.82}, rgb{1.9, 1.1, 0.45}, rgb{0.7, 0.57, 0.52}, rgb{0.25, 0.38, 0.64}, rgb{0.76, 0.63, 0.58}, rgb{0.55, 0.26, -0.15}, 0.9, 0},
	{11, rgb{0.99, 0.94, 0.9}, rgb{1.5, 1.13, 0.7}, rgb{0.97, 0.89, 0.8}, rgb{0.33, 0.5, 0.78}, rgb{0.84, 0.79, 0.74}, rgb{0.3, 0.17, -0.06}, 0.45, 0},
	{28, rgb{1, 1, 1}, rgb{1, 1, 1}, rgb{1, 1, 1}, rgb{0.35, 0.55, 0.85}, rgb{0.8, 0.85, 0.9}, rgb{}, 0, 0},
}

func hourAt(degrees float32) hour {
	i := 1
	for i < len(hours)-1 && hours[i].degrees < degrees {
		i++
	}
	a, b := &hours[i-1], &hours[i]
	t := mgl32.Clamp((degrees-a.degrees)/(b.degrees-a.degrees), 0, 1)
	return hour{
		degrees, colour.Mix(a.ambient, b.ambient, t), colour.Mix(a.sun, b.sun, t), colour.Mix(a.picture, b.picture, t),
		colour.Mix(a.zenith, b.zenith, t), colour.Mix(a.horizon, b.horizon, t), colour.Mix(a.glow, b.glow, t),
		a.repainted + (b.repainted-a.repainted)*t, a.night + (b.night-a.night)*t,
	}
}

// isDaylit reports whether a route has one light at a place for all hours, and that is the day's.
func (v *View) isDaylit(light content.Light) bool {
	const leastAmbient, leastSum = 0.5, 1.05
	ambient := colour.Grey(light.Ambient)
	return !v.world.Route().LightChangesAt(v.eye.TrackPosition) && (ambient >= leastAmbient || ambient+colour.Grey(light.Diffuse) >= leastSum)
}

// followClock turns a route's daylight into the light of the hour.
func (v *View) followClock(scene *content.Scene) {
	const lowestDay, moonHeight = 0.1, 0.55 // radians
	moonlight := rgb{0.2, 0.25, 0.36}
	ownHeight, ownBearing := sunAt(v.timetableStart)
	if ownHeight < lowestDay && v.world.Options.Time == nil {
		return // the author shows daylight at night, or gave no times, so the clock says nothing of the light
	}
	// The sun has the bearing that the author gave it when the timetable starts.
	light := &scene.Light
	height, bearing := sunAt(v.time())
	bearing += math.Atan2(float64(light.ToSun[0]), float64(light.ToSun[2])) - ownBearing
	h, toSun := hourAt(float32(mgl64.RadToDeg(height))), direction(height, bearing)
	light.Ambient, light.Diffuse, light.ToSun = colour.Times(light.Ambient, h.ambient), colour.Times(light.Diffuse, h.sun), toSun
	if h.night > 0 && h.sun == (rgb{}) {
		light.Diffuse, light.ToSun = moonlight.Mul(h.night), direction(moonHeight, bearing+math.Pi)
	}
	scene.Fog.Colour = colour.Mix(colour.Times(scene.Fog.Colour, h.picture), colour.Mix(h.horizon, h.zenith, 0.3).Mul(colour.Grey(scene.Fog.Colour)), h.repainted)
	scene.Sky = colour.Times(scene.Sky, h.picture)
	scene.Air.Dusk = content.Dusk{
		Share: h.repainted, Shade: rgb{1, 1, 1}.Sub(h.picture), Zenith: h.zenith, Horizon: h.horizon, Glow: h.glow, ToSun: toSun, Stars: h.night,
	}
}

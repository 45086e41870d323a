package sim

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/content"
	"footplate/route"
)

// A climate is weather that the player can ask for, in place of the route's.
type climate struct {
	name string
	route.Weather
	grip float64 // multiplies the adhesion
}

var climates = [...]climate{
	{"clear", route.Weather{}, 1},
	{"drizzle", route.Weather{Rain: 0.2}, 0.8},
	{"rain", route.Weather{Rain: 0.55}, 0.75},
	{"heavy-rain", route.Weather{Rain: 1}, 0.7},
	{"snow", route.Weather{Snow: 0.4}, 0.6},
	{"heavy-snow", route.Weather{Snow: 1}, 0.5},
}

// Weathers returns the names that [Options.Weather] takes.
func Weathers() (names []string) {
	for _, c := range climates {
		names = append(names, c.name)
	}
	return names
}

// climateNamed returns the zero climate, with full grip, for no name.
func climateNamed(name string) (climate, error) {
	if name == "" {
		return climate{grip: 1}, nil
	}
	i := slices.Index(Weathers(), strings.ToLower(name))
	if i < 0 {
		return climate{}, fmt.Errorf("unknown weather %q; use one of %s", name, strings.Join(Weathers(), ", "))
	}
	return climates[i], nil
}

// weatherAt returns the weather at a track position.
func (w *World) weatherAt(at float64) route.Weather {
	if w.climate.name != "" {
		return w.climate.Weather
	}
	return w.route.WeatherAt(at)
}

// cloudOver greys the sky and softens the sun of a route that was made for better weather.
func (c *climate) cloudOver(scene *content.Scene) {
	if strength := float32(max(c.Rain, c.Snow)); strength > 0 {
		light := &scene.Light
		grey := (light.Ambient[0] + light.Ambient[1] + light.Ambient[2]) / 3 * (1 - 0.2*float32(c.Rain))
		scene.Overcast, scene.Cloud = 0.6+0.25*strength, mgl32.Vec3{0.95, 0.97, 1}.Mul(grey)
		light.Diffuse = light.Diffuse.Mul(1 - scene.Overcast)
	}
}

// air returns the temperature in kelvin and the density in kg/m³ at a world height.
func (w *World) air(height float64) (temperature, density float64) {
	const (
		lapse   = 0.0065  // kelvin lost in each metre of climb
		gas     = 287.058 // J/(kg·K), of dry air
		coldest = 150.0   // kelvin; the lapse rate means nothing beyond it
	)
	a := &w.route.Atmosphere
	ground := max(a.Temperature, coldest)
	temperature = max(ground-lapse*height, coldest)
	pressure := a.Pressure * math.Exp(-a.Gravity*height/(gas*(ground+temperature)/2))
	return temperature, pressure / (gas * temperature)
}

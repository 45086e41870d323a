package bve5

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/mesh"
	"footplate/route"
	"footplate/route/internal/build"
	"footplate/route/internal/steps"
)

// skyReader runs the statements for light, backgrounds, fog and how far one sees.
type skyReader struct {
	*reader
	light content.Light
}

func (r *skyReader) register(shared *reader, t table) {
	r.reader, r.light = shared, content.DefaultLight()
	t.add(listStage, handlers{
		"Light.Ambient":   func(s *statement) { r.light.Ambient = colourOf(s, 0, 1, r.light.Ambient) },
		"Light.Diffuse":   func(s *statement) { r.light.Diffuse = colourOf(s, 0, 1, r.light.Diffuse) },
		"Light.Direction": r.direction,
	})
	t.add(placeStage, handlers{
		"Background.Change": r.background, "Fog.Interpolate": r.fog, "Legacy.Fog": r.legacyFog, "CabIlluminance.Interpolate": r.cabBrightness,
		"DrawDistance.Change": func(s *statement) { r.Route.Environment.DrawDistance.Replace(settingStart(s), max(s.Number(0), 0)) },
	})
}

// colourOf reads three arguments that run from 0 to full. What is left out stays as it was.
func colourOf(s *statement, first int, full float64, was mgl32.Vec3) mgl32.Vec3 {
	for i := range was {
		if s.Has(first + i) {
			was[i] = float32(mgl64.Clamp(s.Number(first+i)/full, 0, 1))
		}
	}
	return was
}

func (r *skyReader) direction(s *statement) {
	r.light.ToSun = build.TowardsSun(mgl64.DegToRad(s.Number(0)), mgl64.DegToRad(s.Number(1)))
}

func (r *skyReader) background(s *statement) {
	e := r.structures.entry(cellOf(s.Arg(0)))
	if e == nil {
		return
	}
	r.WithMesh(e, func(m *mesh.Mesh) {
		r.Route.Environment.Background.Replace(s.At, steps.AllDay(route.Background{Mesh: m}))
	})
}

func (r *skyReader) fog(s *statement) {
	const thickest = 100.0
	points := &r.Route.Environment.Fog
	last := points.Last(content.Fog{Colour: mgl32.Vec3{1, 1, 1}})
	density := mgl64.Clamp(s.NumberOr(0, float64(last.Density)), 0, thickest)
	points.Set(s.At, content.Fog{Density: float32(density), Colour: colourOf(s, 1, 1, last.Colour)})
}

// legacyFog gives the density that hides half of the view where the linear fog would.
func (r *skyReader) legacyFog(s *statement) {
	const length, nearest = 25.0, 1.0 // metres over which it changes; and the least for half the view
	fog := content.Fog{Colour: colourOf(s, 2, 255, mgl32.Vec3{0.5, 0.5, 0.5})}
	if s.Number(0) < s.Number(1) {
		fog.Density = float32(math.Sqrt(math.Ln2) / max((s.Number(0)+s.Number(1))/2, nearest))
	}
	points := &r.Route.Environment.Fog
	if n := len(*points); n > 0 && (*points)[n-1].At < s.At-length {
		points.Set(s.At-length, points.Last(fog))
	}
	points.Set(s.At, fog)
}

func (r *skyReader) cabBrightness(s *statement) {
	points := &r.Route.Environment.Brightness
	points.Set(s.At, mgl64.Clamp(s.NumberOr(0, points.Last(1)), 0, 1))
}

func (r *skyReader) finish() {
	r.Route.Environment.Light.Set(math.Inf(-1), steps.AllDay(route.Lighting{Light: r.light, Cab: 1}))
	r.AfterLoading = append(r.AfterLoading, func() {
		if len(r.Route.Environment.Background) == 0 {
			r.Sky.SetBackground(steps.AllDay(route.Background{Background: r.Sky.DefaultBackground()}))
		}
	})
}

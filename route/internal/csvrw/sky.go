package csvrw

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/picture"
	"footplate/content/scan"
	"footplate/route"
	"footplate/route/internal/build"
	"footplate/route/internal/csvrw/sidefile"
	"footplate/route/internal/csvrw/syntax"
	"footplate/route/internal/steps"
	"footplate/route/internal/structure"
)

const (
	defaultRepeats    = build.DefaultRepeats
	defaultFade       = 0.8 // seconds
	defaultLightLevel = 160
)

// skyReader runs the commands for light, backgrounds, fog and weather.
type skyReader struct {
	*reader
	weather     route.Weather
	smoothFog   bool
	light       route.Lighting              // fixed light, as last set
	dynamic     steps.Daily[route.Lighting] // takes its place, if set
	lights      map[int]steps.Daily[route.Lighting]
	backgrounds map[int]*declaredBackground
}

func defaultLighting() route.Lighting { return route.Lighting{Light: content.DefaultLight(), Cab: 1} }

func (r *skyReader) register(t table) {
	r.light, r.lights, r.backgrounds = defaultLighting(), map[int]steps.Daily[route.Lighting]{}, map[int]*declaredBackground{}
	r.atLineStart = append(r.atLineStart, r.begin)
	for _, name := range [...]string{"Structure.Background", "Structure.Back", "Texture.Background", "Texture.Back"} {
		t.add(headerStage, name, handlers{"": r.onBackground(r.declareBackground), ".X": r.onBackground(setRepeats), ".Aspect": r.onBackground(setAspect)})
	}
	for name, set := range map[string]lightSetter{"AmbientLight": ambientLight, "DirectionalLight": directionalLight, "LightDirection": lightDirection} {
		t.add(headerStage, "Route.", handlers{name: func(a *syntax.Args) { set(a, &r.light) }})
		t.add(settingStage, "Track.", handlers{name: func(a *syntax.Args) { r.changeLight(a, set) }})
	}
	t.add(headerStage, "", handlers{
		"Route.DynamicLight": r.startDynamicLight, "Structure.DynamicLight": r.declareDynamicLight,
		"Options.FogBehavior": func(a *syntax.Args) { r.smoothFog = a.Flag(0, "the mode") },
	})
	t.add(segmentStage, "Track.", handlers{"Back": r.back, "Background": r.back, "Fog": r.fog})
	t.add(settingStage, "Track.", handlers{"Rain": r.rain, "Snow": r.snow, "Brightness": r.brightness, "DynamicLight": r.changeDynamicLight})
}

// A declaredBackground is an image, or what an XML file describes.
type declaredBackground struct {
	image    content.Background
	timed    steps.Daily[route.Background]
	declared bool // and not only given repeats or an aspect
}

func (d *declaredBackground) daily() steps.Daily[route.Background] {
	if d == nil || d.timed == nil && d.image.Texture == nil {
		return nil
	}
	if d.timed != nil {
		return d.timed
	}
	return steps.AllDay(route.Background{Background: d.image, Fade: defaultFade})
}

func (r *skyReader) onBackground(set func(*syntax.Args, *declaredBackground)) handler {
	return func(a *syntax.Args) {
		if index, _, ok := a.Indices(); ok {
			if r.backgrounds[index] == nil {
				r.backgrounds[index] = &declaredBackground{image: content.Background{Repeats: defaultRepeats}}
			}
			set(a, r.backgrounds[index])
		}
	}
}

func setRepeats(a *syntax.Args, d *declaredBackground) {
	d.image.Repeats = float32(cmp.Or(a.Int(0, "the number of repeats", defaultRepeats), defaultRepeats))
}

func setAspect(a *syntax.Args, d *declaredBackground) { d.image.KeepAspect = a.Flag(0, "the mode") }

func (r *skyReader) declareBackground(a *syntax.Args, d *declaredBackground) {
	d.declared = true
	name, ok := a.FileName(0)
	if !ok || !r.WantsScenery() {
		return
	}
	at := a.Pos(0)
	f, ok := r.objects.Probe(name)
	if !ok {
		f, ok = r.Catalogue.StandInBackground(name, at)
	}
	switch {
	case !ok:
		r.objects.Find(name, at)
	case strings.EqualFold(path.Ext(name), ".xml"):
		d.timed = r.backgroundXML(f, at)
	default:
		d.image.Texture, d.timed = r.Loader.Texture(f, picture.ColourKey{}, at), nil
	}
}

func (r *skyReader) begin() {
	if r.dynamic != nil {
		r.Sky.SetLight(r.dynamic)
	} else {
		r.Sky.SetLight(steps.AllDay(r.light))
	}
	for _, index := range slices.Sorted(maps.Keys(r.backgrounds)) {
		if first := r.backgrounds[index].daily(); first != nil {
			r.Sky.SetBackground(first)
			return
		}
	}
	if r.WantsScenery() {
		plain := declaredBackground{image: r.Sky.DefaultBackground()}
		r.Sky.SetBackground(plain.daily())
	}
}

func (r *skyReader) back(a *syntax.Args) {
	index := a.Int(0, "the background", 0)
	d := r.backgrounds[index]
	if d == nil || !d.declared {
		r.IfComplete().Errorf(a.Pos(0), build.UndefinedStructure, "Texture.Background(%d) is not declared, so the background stays; declare it, or check the index", index)
	}
	if next := d.daily(); next != nil {
		r.Sky.SetBackground(next)
	}
}

func (r *skyReader) brightness(a *syntax.Args) {
	r.Route.Environment.Brightness.Set(r.At, min(max(a.Number(0, "the brightness", 255)/255, 0), 1))
}

func (r *skyReader) rain(a *syntax.Args) { r.changeWeather(a, &r.weather.Rain) }

func (r *skyReader) snow(a *syntax.Args) { r.changeWeather(a, &r.weather.Snow) }

func (r *skyReader) changeWeather(a *syntax.Args, intensity *float64) {
	*intensity = min(a.Within(0, "the intensity", 100*(*intensity), 0, math.Inf(1))/100, 1)
	r.Route.Environment.Weather.Replace(r.SettingStart(), r.weather)
	if a.Has(1) {
		if e := r.structureArg(a, 1, structure.Key{Kind: structure.Weather, Index: a.Int(1, "the structure", 0)}); e != nil {
			r.Scenery.Weather = build.NewInstance(e, route.Cause{Source: a.At()})
		}
	}
}

// A lightSetter reads one of the three commands that set fixed light.
type lightSetter func(*syntax.Args, *route.Lighting)

func ambientLight(a *syntax.Args, l *route.Lighting) { l.Ambient = a.Colour(0, defaultLightLevel) }

func directionalLight(a *syntax.Args, l *route.Lighting) { l.Diffuse = a.Colour(0, defaultLightLevel) }

func lightDirection(a *syntax.Args, l *route.Lighting) {
	l.ToSun = build.TowardsSun(a.Angle(0, "the pitch", 60), a.Angle(1, "the bearing", -26.565051177078))
}

func (r *skyReader) fog(a *syntax.Args) {
	const grey = 128
	r.Sky.SetFog(content.Fog{Start: float32(a.Number(0, "the start", 0)), End: float32(a.Number(1, "the end", 0)), Colour: a.Colour(2, grey)}, r.smoothFog)
}

func (r *skyReader) changeLight(a *syntax.Args, set lightSetter) {
	if r.dynamic != nil {
		a.Warnf(a.At(), diag.BadValue, "%s has no effect while the light is dynamic; use .DynamicLight to change it", a.Name())
		return
	}
	set(a, &r.light)
	r.Sky.SetLight(steps.AllDay(r.light))
}

func (r *skyReader) startDynamicLight(a *syntax.Args) {
	if f, ok := r.besideRoute(a); ok {
		r.dynamic = r.lightXML(f, a.Pos(0))
	}
}

func (r *skyReader) declareDynamicLight(a *syntax.Args) {
	index, _, ok := a.Indices()
	if !ok {
		return
	}
	r.lights[index] = nil
	if name, ok := a.FileName(0); ok {
		f, ok := r.Loader.Probe(r.Route.File.Dir(), name)
		if !ok {
			f, ok = r.objects.Find(name, a.Pos(0))
		}
		if ok {
			r.lights[index] = r.lightXML(f, a.Pos(0))
		}
	}
}

func (r *skyReader) changeDynamicLight(a *syntax.Args) {
	index := a.Int(0, "the light", 0)
	if light, declared := r.lights[index]; light != nil {
		r.Sky.SetLight(light)
	} else if !declared {
		r.IfComplete().Errorf(a.Pos(0), build.UndefinedStructure, "Structure.DynamicLight(%d) is not declared, so the light stays; declare it, or check the index", index)
	}
}

// lightXML reads a file of dynamic light. It returns nil if there is none in it.
func (r *skyReader) lightXML(f content.File, at diag.Pos) steps.Daily[route.Lighting] {
	x := r.openSideFile(f, at)
	var timed steps.List[route.Lighting]
	x.Read(x.Root, sidefile.Readers{"Brightness": func(e *scan.Element) {
		l, time := defaultLighting(), 0.0
		cartesian := func(e *scan.Element) {
			if v, ok := x.Numbers(e, 3); ok && mgl64.Vec3(v).Len() > 0 {
				unit := mgl64.Vec3(v).Normalize()
				l.ToSun = mgl32.Vec3{float32(unit[0]), float32(unit[1]), float32(unit[2])}
			}
		}
		x.Read(e, sidefile.Readers{
			"Time": x.Time(&time), "CabLighting": x.Amount(&l.Cab, 1.0/255),
			"AmbientLight": x.colour(&l.Ambient), "DirectionalLight": x.colour(&l.Diffuse),
			"LightDirection": cartesian, "CartesianLightDirection": cartesian,
			"SphericalLightDirection": func(e *scan.Element) {
				if v, ok := x.Numbers(e, 2); ok {
					l.ToSun = build.TowardsSun(mgl64.DegToRad(v[0]), mgl64.DegToRad(v[1]))
				}
			},
		})
		l.Cab = min(l.Cab, 1)
		timed.Set(time, l)
	}})
	return steps.InDayOrder(timed)
}

func (x sideFile) colour(to *mgl32.Vec3) func(*scan.Element) {
	return func(e *scan.Element) {
		if rgb, ok := scan.HexColour(e.Text); ok {
			*to = mgl32.Vec3{float32(rgb[0]), float32(rgb[1]), float32(rgb[2])}.Mul(1.0 / 255)
		} else if values, ok := x.Numbers(e, 3); ok {
			for i, v := range values {
				to[i] = float32(min(max(v/255, 0), 1))
			}
		}
	}
}

// backgroundXML reads a file of backgrounds. It returns nil if there is none in it.
func (r *skyReader) backgroundXML(f content.File, at diag.Pos) steps.Daily[route.Background] {
	x := r.openSideFile(f, at)
	var timed steps.List[route.Background]
	x.Read(x.Root, sidefile.Readers{"Background": func(e *scan.Element) {
		bg, time, repeats, fades := route.Background{Fade: defaultFade}, 0.0, float64(defaultRepeats), true
		x.Read(e, sidefile.Readers{
			"Time": x.Time(&time), "Repetitions": x.Amount(&repeats, 1), "TransitionTime": x.Amount(&bg.Fade, 1),
			"Mode":    sidefile.OneOf(x.File, &fades, map[string]bool{"fadein": true, "fadeout": true, "none": false}),
			"Texture": func(e *scan.Element) { bg.Texture = x.Loader.Texture(x.Find(e), picture.ColourKey{}, e.Pos) },
			"Object":  func(e *scan.Element) { bg.Mesh = x.Loader.Mesh(x.Find(e), e.Pos) },
			"FogDistance": func(e *scan.Element) {
				x.Loader.Warnf(e.Pos, diag.Unsupported, "<%s> has no effect: a background has no distance of its own in fog", e.Name)
			},
		})
		bg.Repeats = float32(repeats)
		if !fades || bg.Mesh != nil {
			bg.Fade = 0
		}
		if bg.Texture != nil || bg.Mesh != nil {
			timed.Set(time, bg)
		}
	}})
	return steps.InDayOrder(timed)
}

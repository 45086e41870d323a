// Package config keeps the user's choices in a TOML file in the system's configuration folder,
// and knows where the user's other files and libraries are.
package config

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"footplate/cmd/internal/config/bindings"
	"footplate/content"
	"footplate/render"
)

// version is that of the file's format. A release that adds a key raises it, so that an earlier one
// can say why it cannot read the file.
// Version 2 added language, route_units and the look, so a file of version 1 is read as it is.
const version = 2

// Settings are all of the user's choices. The TOML names are a stored format.
type Settings struct {
	Version  int               `toml:"version"`
	Language string            `toml:"language" comment:"A tag, such as ja or de. Empty for the system's."`
	Window   Window            `toml:"window"`
	Picture  Picture           `toml:"picture"`
	Look     Look              `toml:"look"`
	Sound    Sound             `toml:"sound"`
	Drive    Drive             `toml:"drive"`
	Speech   Speech            `toml:"speech"`
	HUD      HUD               `toml:"hud"`
	Library  Library           `toml:"library"`
	Keys     bindings.Bindings `toml:"keys,omitempty"`
	Devices  bindings.Devices  `toml:"devices,omitempty"`

	RouteUnits map[string]Units `toml:"route_units,omitempty" comment:"km/h or mph, by the path of a route's file."`
}

// SetRouteUnits remembers the units for the route at a path.
func (s *Settings) SetRouteUnits(path string, units Units) {
	if s.RouteUnits == nil {
		s.RouteUnits = map[string]Units{}
	}
	s.RouteUnits[path] = units
}

// Window is how the window opens.
type Window struct {
	FullScreen bool    `toml:"full_screen"`
	VSync      bool    `toml:"vsync"`
	Scale      float64 `toml:"interface_scale" comment:"Per cent."`
}

// Picture is how the world is drawn.
type Picture struct {
	Distance   float64 `toml:"viewing_distance" comment:"Metres."`
	FOV        float64 `toml:"field_of_view" comment:"Degrees, from top to bottom."`
	Filter     string  `toml:"filtering" comment:"auto, nearest, bilinear, trilinear or anisotropic."`
	Samples    int     `toml:"anti_aliasing" comment:"Samples to a pixel: 0, 2, 4 or 8."`
	Headlights bool    `toml:"headlights" comment:"In the dark, the train's headlights light the track."`
}

// Drive is how a drive goes.
type Drive struct {
	SteadyHead bool `toml:"steady_head" comment:"The driver's head does not move with the forces."`
	Aids
}

// Library is where add-ons are, and how they are read.
type Library struct {
	Folder    string            `toml:"folder" comment:"Where add-ons are installed. Empty for the usual place."`
	Others    []string          `toml:"others" comment:"More folders in which to look for routes and trains."`
	OpenBVE   bool              `toml:"find_openbve" comment:"Look in OpenBVE's library too."`
	Encodings map[string]string `toml:"encodings,omitempty" comment:"By the path of a route's file or a train's folder."`
}

// SetEncoding names the encoding of the add-on at a path. With no name it is guessed again.
func (l *Library) SetEncoding(path, name string) {
	if l.Encodings == nil {
		l.Encodings = map[string]string{}
	}
	l.Encodings[path] = name
	if name == "" {
		delete(l.Encodings, path)
	}
}

// The bounds of the interface's scale, in per cent.
const (
	leastScale = 50
	mostScale  = 200
)

// Defaults returns what a new user starts with.
func Defaults() Settings {
	return Settings{
		Version: version,
		Window:  Window{VSync: true, Scale: 100},
		Picture: Picture{Distance: 600, FOV: 45, Filter: render.AutoFilter.String(), Headlights: true},
		Look:    defaultLook(),
		Library: Library{OpenBVE: true},
		Drive:   Drive{Aids: defaultAids()},
		Sound:   defaultSound(),
		Speech:  Speech{Rate: 100},
		HUD:     HUD{Level: FullHUD, Units: RouteUnits, Indicators: true},
	}
}

// TextureFilter returns the filter that the settings name.
func (p Picture) TextureFilter() render.Filter {
	filter, _ := render.ParseFilter(p.Filter) // checked when it was read
	return filter
}

// check returns the first value that cannot be used.
func (s *Settings) check() error {
	for _, path := range slices.Sorted(maps.Keys(s.RouteUnits)) {
		if err := oneOf(fmt.Sprintf("route_units.%q", path), s.RouteUnits[path], Metric, Imperial); err != nil {
			return at(err, "route_units", path)
		}
	}
	_, filter := render.ParseFilter(s.Picture.Filter)
	return cmp.Or(
		within("window", "interface_scale", s.Window.Scale, leastScale, mostScale),
		within("picture", "viewing_distance", s.Picture.Distance, 10, 50_000),
		within("picture", "field_of_view", s.Picture.FOV, 1, 150),
		s.Sound.check(),
		among("picture", "anti_aliasing", s.Picture.Samples, 0, 2, 4, 8),
		among("look", "name", s.Look.Name, AutoLook, ClassicLook, FullLook),
		within("speech", "rate", s.Speech.Rate, SlowestSpeech, FastestSpeech),
		among("hud", "level", s.HUD.Level, FullHUD, BriefHUD, NoHUD),
		among("hud", "units", s.HUD.Units, RouteUnits, Metric, Imperial),
		at(filter, "picture", "filtering"), s.Library.check(), s.checkBindings())
}

// checkBindings checks each action and device alone, so that a fault has a line.
func (s *Settings) checkBindings() (err error) {
	for _, action := range slices.Sorted(maps.Keys(s.Keys)) {
		err = cmp.Or(err, at(bindings.Check(bindings.Bindings{action: s.Keys[action]}, nil), "keys", string(action)))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Devices)) {
		err = cmp.Or(err, at(bindings.Check(nil, bindings.Devices{name: s.Devices[name]}), "devices", name))
	}
	return err
}

func (l *Library) check() error {
	key := "folder"
	for _, dir := range append([]string{l.Folder}, l.Others...) {
		if dir != "" && !filepath.IsAbs(dir) {
			return at(fmt.Errorf(`the library folder "%s" must be a full path`, dir), "library", key)
		}
		key = "others"
	}
	for _, path := range slices.Sorted(maps.Keys(l.Encodings)) {
		if _, err := content.NewLoader(content.LoaderOptions{Encoding: l.Encodings[path]}); err != nil {
			return at(err, "library", "encodings", path)
		}
	}
	return nil
}

func within(section, key string, value, least, most float64) error {
	if value >= least && value <= most {
		return nil
	}
	return at(fmt.Errorf("%s is %g, but must be from %g to %g", key, value, least, most), section, key)
}

func among[T comparable](section, key string, value T, allowed ...T) error {
	return at(oneOf(key, value, allowed...), section, key)
}

func oneOf[T comparable](key string, value T, allowed ...T) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	var names []string
	for _, each := range allowed {
		names = append(names, fmt.Sprint(each))
	}
	return fmt.Errorf("%s is %v, but must be one of %s", key, value, strings.Join(names, ", "))
}

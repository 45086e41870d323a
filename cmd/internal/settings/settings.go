// Package settings keeps the user's choices in a TOML file in the system's configuration folder,
// and knows where the user's other files and libraries are.
package settings

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"footplate/cmd/internal/controls"
	"footplate/cmd/internal/drive"
	"footplate/cmd/internal/hud"
	"footplate/content"
	"footplate/render"
)

// version is that of the file's format.
const version = 1

// Settings are all of the user's choices. The TOML names are a stored format.
type Settings struct {
	Version int            `toml:"version"`
	Window  Window         `toml:"window"`
	Picture Picture        `toml:"picture"`
	Library Library        `toml:"library"`
	Drive   drive.Settings `toml:"drive"`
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
	Headlights bool    `toml:"headlights" comment:"In the dark, the train lights the track ahead."`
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
	if l.Encodings[path] = name; name == "" {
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
		Library: Library{OpenBVE: true},
		Drive:   drive.Settings{HUD: hud.Settings{Level: hud.Full}, Volume: new(100.0)},
	}
}

// TextureFilter returns the filter that the settings name.
func (p Picture) TextureFilter() render.Filter {
	filter, _ := render.ParseFilter(p.Filter) // checked when it was read
	return filter
}

// check returns the first value that cannot be used.
func (s *Settings) check() error {
	_, filter := render.ParseFilter(s.Picture.Filter)
	return cmp.Or(
		within("interface_scale", s.Window.Scale, leastScale, mostScale),
		within("viewing_distance", s.Picture.Distance, 10, 50_000),
		within("field_of_view", s.Picture.FOV, 1, 150),
		within("volume", *s.Drive.Volume, 0, 100),
		among("anti_aliasing", s.Picture.Samples, 0, 2, 4, 8),
		among("level", s.Drive.HUD.Level, hud.Full, hud.Brief, hud.None),
		among("units", s.Drive.HUD.Units, "", hud.Metric, hud.Imperial),
		filter, s.Library.check(), controls.Check(s.Drive.Keys, s.Drive.Devices))
}

func (l *Library) check() error {
	for _, dir := range append([]string{l.Folder}, l.Others...) {
		if dir != "" && !filepath.IsAbs(dir) {
			return fmt.Errorf("the library folder %q must be a full path", dir)
		}
	}
	for _, name := range slices.Sorted(maps.Values(l.Encodings)) {
		if _, err := content.NewLoader(content.LoaderOptions{Encoding: name}); err != nil {
			return err
		}
	}
	return nil
}

func within(key string, value, least, most float64) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %g, but must be from %g to %g", key, value, least, most)
}

func among[T comparable](key string, value T, allowed ...T) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s is %v, but must be one of %v", key, value, allowed)
}

package main

import (
	"cmp"
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon"
	"footplate/content"
	"footplate/render"
)

// Flags come in groups, so that each means the same in every command that takes it.

type jsonFlag struct {
	JSON bool `help:"Print the result as JSON."`
}

type setFlag struct {
	Set []string `sep:"none" placeholder:"NAME=VALUE" help:"Fix a formula variable, in its own unit: speedometer=20, pluginState[7]=1. Repeatable."`
}

func (f *setFlag) overrides() (content.Overrides, error) {
	overrides, err := content.ParseOverrides(f.Set)
	if err != nil {
		return nil, usagef("--set: %w", err)
	}
	return overrides, nil
}

// loadFlags say how add-ons are found and read.
type loadFlags struct {
	Library  string   `group:"Loading" type:"existingdir" placeholder:"DIR" help:"The folder that holds Railway and Train, which content may not leave. By default it is found from the path."`
	Encoding encoding `group:"Loading" placeholder:"NAME" help:"The add-on's text encoding, such as utf-8, windows-1252 or shift_jis. By default it is guessed."`
	Seed     uint64   `group:"Loading" placeholder:"N" help:"Seeds $$Rnd and all other chance; the same seed gives the same result."`
}

func (f *loadFlags) shelf() *addon.Shelf { return &addon.Shelf{Library: f.Library} }

func (f *loadFlags) options() addon.Options {
	return addon.Options{Encoding: string(f.Encoding), Seed: f.Seed}
}

// pictureFlags say how pictures are drawn.
type pictureFlags struct {
	Size       size    `group:"Picture" placeholder:"WxH" help:"The size in pixels (1280x720)."`
	FOV        *number `group:"Picture" name:"fov" placeholder:"DEGREES" help:"The vertical field of view (45)."`
	Distance   *number `group:"Picture" placeholder:"METRES" help:"The viewing distance (600)."`
	Filter     filter  `group:"Picture" placeholder:"NAME" help:"Texture filtering: nearest, bilinear, trilinear or anisotropic. By default the last on a graphics card, and bilinear in software."`
	Samples    int     `group:"Picture" placeholder:"N" enum:"0,2,4,8" default:"0" help:"Samples to a pixel, for anti-aliasing: 0, 2, 4 or 8."`
	Visibility string  `group:"Picture" placeholder:"HOW" enum:"grid,track" default:"grid" help:"Show the scenery that is near in space (grid), or only that near along the track (track)."`
}

func (f *pictureFlags) check() error {
	return cmp.Or(f.FOV.within("fov", 1, 150), f.Distance.within("distance", 10, 50_000))
}

func (f *pictureFlags) size() image.Point { return cmp.Or(image.Point(f.Size), image.Pt(1280, 720)) }

// fov returns the field of view in radians.
func (f *pictureFlags) fov() float64 { return mgl64.DegToRad(f.FOV.or(45)) }

func (f *pictureFlags) renderOptions(c *console) render.Options {
	return render.Options{
		Filter: render.Filter(f.Filter), Samples: f.Samples, TrackVisibility: f.Visibility == "track",
		Report: func(texture string, err error) { c.say("%s: error: cannot be drawn: %v [bad-image]", texture, err) },
	}
}

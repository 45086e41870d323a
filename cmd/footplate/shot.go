package main

import (
	"fmt"
	"image"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/atomicfile"
	"footplate/cmd/internal/check"
	"footplate/cmd/internal/portrait"
	"footplate/cmd/internal/screen"
	"footplate/content"
	"footplate/route"
	"footplate/train"
)

type shotCommand struct {
	Path   string `arg:"" optional:"" help:"A route, an object or a train. By default, the built-in line."`
	Output string `short:"o" required:"" placeholder:"FILE.png" help:"Where to save the picture."`
	Camera *pose  `placeholder:"x,y,z,dx,dy,dz,ux,uy,uz"`
	setFlag
	pictureFlags
	loadFlags
}

func (s *shotCommand) Validate() error { return s.pictureFlags.check() }

type still struct {
	grid  *route.Grid
	scene *content.Scene
}

func (p still) Frame(s *screen.Stage) {
	s.Renderer.Complete(p.grid, p.scene, s.Size, nil)
	s.Draw(p.grid, p.scene, s.Area)
}

func (s *shotCommand) Run(c *console) error {
	overrides, err := s.overrides()
	if err != nil {
		return err
	}
	f, kind, err := openOrBuiltin(s.shelf(), s.Path, addon.Route, addon.Object, addon.Train)
	if err != nil {
		return err
	}
	size, ld := s.size(), s.options().Loader()
	sitting := portrait.Sitting{Window: train.Window{Aspect: float64(size.X) / float64(size.Y), FOV: s.fov()}, Overrides: overrides, Seed: s.Seed}
	var p still
	switch kind {
	case addon.Object:
		o, err := addon.LoadObject(ld, f)
		if err != nil {
			return err
		}
		p.scene = sitting.Object(o)
	case addon.Train:
		spec, err := train.Load(ld, f, train.Options{SkipExterior: true})
		if err != nil {
			return err
		}
		if spec.Cab == nil {
			return fmt.Errorf("%s has no cab", f)
		}
		p.scene = sitting.Cab(spec)
	default:
		r, err := route.Load(ld, f, route.Options{Seed: s.Seed})
		if err != nil {
			return err
		}
		p.grid, p.scene = r.Grid, &content.Scene{Light: r.LightAt(0, 12*3600), Background: r.BackgroundAt(0, 12*3600).Background}
	}
	check.Summarise(c.messages, f, ld.Diagnostics())
	if s.Camera != nil {
		p.scene.Camera = content.Camera{Position: s.Camera[0], Forward: s.Camera[1], Up: s.Camera[2], FOV: s.fov(), Distance: s.Distance.or(0)}
	}
	stage, err := screen.OpenOffscreen(size, s.renderOptions(c))
	if err != nil {
		return err
	}
	defer stage.Close()
	stage.Push(p)
	stage.Capture(func(picture *image.NRGBA) { err = atomicfile.WritePNG(s.Output, picture) })
	stage.Step(0)
	return err
}

package main

import (
	"cmp"
	"errors"
	"image"
	"path/filepath"
	"sync/atomic"

	"footplate/cmd/internal/drive"
	"footplate/cmd/internal/duty"
	"footplate/cmd/internal/hud"
	"footplate/cmd/internal/screen"
	"footplate/cmd/internal/window"
)

type driveCommand struct {
	Route      string `arg:"" optional:"" help:"The route. By default, the built-in line."`
	Record     string `placeholder:"FILE" help:"Record the drive, for --replay."`
	FullScreen bool   `group:"Picture" name:"fullscreen" help:"Fill the screen."`
	HUD        string `group:"Picture" name:"hud" placeholder:"LEVEL" enum:"full,brief,none" default:"full" help:"How much is shown over the view: full, brief or none."`
	Units      string `group:"Picture" placeholder:"UNIT" enum:"route,km/h,mph" default:"route" help:"Show speeds in km/h or mph. By default, as the route does."`
	jsonFlag
	viewFlags
	playFlags
	startFlags
}

func (*driveCommand) Help() string {
	return `F7 shows the keys and Esc the menu. The log and the score are printed at the end.

Examples:

    footplate drive
    footplate drive Railway/Route/Valley.csv --train Train/MyUnit --station Overton
    footplate drive --record drive.rec
    footplate drive --replay drive.rec --view flyby`
}

func (d *driveCommand) Validate() error { return cmp.Or(d.viewFlags.check(), d.startFlags.check()) }

func (d *driveCommand) Run(c *console) error {
	plan, err := d.playFlags.plan(d.Route, &d.startFlags)
	if err != nil {
		return err
	}
	plan.Panel = d.Panel
	title := "Footplate"
	if name := cmp.Or(d.Route, d.Replay, d.Resume); name != "" {
		title = filepath.Base(name)
	}
	var driven atomic.Pointer[drive.Drive]
	loading := screen.Load(title, func(progress func(float64)) (screen.Screen, error) {
		run, err := begin(c, d.shelf(), plan, progress)
		if err != nil {
			return nil, err
		}
		next, err := d.screen(run)
		driven.Store(next)
		return next, err
	})
	stage, err := screen.OpenWindow(window.Options{Size: image.Point(d.Size), FullScreen: d.FullScreen, Samples: d.Samples}, d.renderOptions(c))
	if err != nil {
		return err
	}
	defer stage.Close()
	stage.UseSoundDevice(c.messages)
	ctx, stop := untilInterrupted()
	defer stop()
	if err = stage.Run(ctx, loading); driven.Load() != nil && driven.Load().Began() {
		err = errors.Join(err, d.report(c, driven.Load().Duty))
	}
	return err
}

func (d *driveCommand) screen(run *duty.Duty) (*drive.Drive, error) {
	view, err := d.view(run.World)
	if err != nil {
		return nil, err
	}
	next := drive.New(run, view, &drive.Settings{HUD: hud.Settings{Level: hud.Level(d.HUD), Units: hud.Units(d.Units)}})
	next.Recording = d.Record
	return next, nil
}

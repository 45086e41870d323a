package main

import (
	"footplate/cmd/internal/crash"
	"footplate/cmd/internal/launcher"
	"footplate/cmd/internal/screen"
)

// launchCommand is what footplate does with no command.
type launchCommand struct {
	Size size `placeholder:"WxH" help:"The window's size in pixels (1280x720)."`
}

func (l *launchCommand) Run(c *console) error {
	picture := pictureFlags{Size: l.Size}
	picture.useSettings(c.settings())
	var first screen.Screen = launcher.New(c.settings(), c.messages)
	if news := crash.TakeNews(c.settings().Dir); news != "" {
		first = screen.Preface("Footplate crashed last time", news, first)
	}
	return picture.show(c, first)
}

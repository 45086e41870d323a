package main

import "footplate/cmd/internal/launcher"

// launchCommand is what footplate does with no command.
type launchCommand struct {
	Size size `placeholder:"WxH" help:"The window's size in pixels (1280x720)."`
}

func (l *launchCommand) Run(c *console) error {
	picture := pictureFlags{Size: l.Size}
	picture.useSettings(c.settings())
	return picture.show(c, launcher.New(c.settings(), c.messages))
}

package main

import (
	"cmp"
	"fmt"

	"footplate/cmd/internal/report/info"
	"footplate/content"
	"footplate/content/diag"
	"footplate/train"
	"footplate/train/safety/calls"
	"footplate/train/safety/plugin"
)

type pluginCommand struct {
	Path  string `arg:"" placeholder:"FILE" help:"The plug-in: a .dll or a .wasm."`
	Train string `placeholder:"DIR" help:"The folder of its train. By default, the plug-in's own folder."`
	Calls string `placeholder:"FILE" help:"A script of calls to make. Without it, the plug-in is described."`
	jsonFlag
	loadFlags
}

func (*pluginCommand) Help() string {
	return `Examples:

    footplate plugin Train/MyUnit/ats.dll
    footplate plugin Train/MyUnit/ats.dll --train Train/MyUnit --calls calls.txt`
}

func (p *pluginCommand) Validate() error {
	if !train.NamesPlugin(p.Path) {
		return fmt.Errorf("%s is not a .dll or a .wasm file", p.Path)
	}
	if p.JSON && p.Calls != "" {
		return fmt.Errorf("--json is for describing %s, so it cannot be used with --calls", p.Path)
	}
	return nil
}

func (p *pluginCommand) Run(c *console) error {
	libraries := p.libraries()
	file, err := libraries.OpenPlugin(p.Path)
	if err != nil {
		return err
	}
	var dir content.File
	if p.Train != "" {
		dir, err = libraries.OpenFolder(p.Train)
		if err != nil {
			return err
		}
	}
	dir = cmp.Or(dir, file.Dir())
	ld := libraries.Loader(dir, p.options())
	train.DetectEncoding(ld, dir)
	module, err := plugin.Open(ld, file, dir, diag.Pos{})
	if err != nil {
		return fmt.Errorf("cannot use the plug-in %s: %w", file, err)
	}
	if p.Calls == "" {
		return p.describe(c, file, module)
	}
	text, err := readScript(p.Calls)
	if err != nil {
		return err
	}
	script, err := calls.Parse(p.Calls, text)
	if err != nil {
		return err
	}
	host, err := module.Bench()
	if err != nil {
		return fmt.Errorf("cannot use the plug-in %s: %w", file, err)
	}
	return script.Run(host, c.out, func(text string) { c.say("The plug-in says: %s", text) })
}

func (p *pluginCommand) describe(c *console, file content.File, module plugin.Module) error {
	facts := info.Plugin(file, module)
	if p.JSON {
		return c.printJSON(facts)
	}
	facts.Print(c.out)
	return nil
}

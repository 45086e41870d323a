package main

import (
	"footplate/cmd/internal/addon"
	"footplate/content"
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

// An encoding is the name of one that loaders know.
type encoding string

func (e *encoding) UnmarshalText(text []byte) error {
	*e = encoding(text)
	_, err := content.NewLoader(content.LoaderOptions{Encoding: string(text)})
	return err
}

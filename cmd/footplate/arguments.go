package main

import (
	"fmt"
	"os"
	"reflect"

	"github.com/alecthomas/kong"

	"footplate/content"
	"footplate/content/anim"
	"footplate/render"
	"footplate/sim/view"
	"footplate/train"
)

// exactArguments has the parser take text byte for byte. Its own way goes through JSON, which
// spoils a path that is not UTF-8.
func exactArguments() []kong.Option {
	return []kong.Option{
		kong.KindMapper(reflect.String, exactly("string", func(text string) (string, error) { return text, nil })),
		parsedBy(func(name string) (safety, error) { return safety(name), train.CheckSafety(name) }),
		parsedBy(func(name string) (encoding, error) {
			_, err := content.NewLoader(content.LoaderOptions{Encoding: name})
			return encoding(name), err
		}),
		parsedBy(func(text string) (setting, error) {
			_, err := anim.ParseOverrides([]string{text})
			return setting(text), err
		}),
		parsedBy(render.ParseFilter), parsedBy(anim.ParseReading), parsedBy(view.ParseMode),
		kong.NamedMapper("existingdir", exactly("file", existingFolder)),
	}
}

// parsedBy has every flag of type T read by a function.
func parsedBy[T any](parse func(string) (T, error)) kong.Option {
	return kong.TypeMapper(reflect.TypeFor[T](), exactly("value", parse))
}

// exactly returns a mapper that stores what read makes of an argument. A missing one is called what.
func exactly[T any](what string, read func(string) (T, error)) kong.MapperFunc {
	return func(call *kong.DecodeContext, target reflect.Value) error {
		token, err := call.Scan.PopValue(what)
		if err != nil {
			return err
		}
		value, err := read(fmt.Sprint(token.Value))
		target.Set(reflect.ValueOf(value).Convert(target.Type()))
		return err
	}
}

func existingFolder(path string) (string, error) {
	path = kong.ExpandPath(path)
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() {
		err = fmt.Errorf("\"%s\" exists but is not a directory", path)
	}
	return path, err
}

// Genbuiltin writes the meshes, textures and sounds of the built-in library.
// It gives the same files every time; "go generate" runs it.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"sync"

	"footplate/cmd/genbuiltin/internal/defaults"
	"footplate/cmd/genbuiltin/internal/line"
	"footplate/cmd/genbuiltin/internal/output"
	"footplate/cmd/genbuiltin/internal/unit"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: genbuiltin LIBRARY")
		os.Exit(2)
	}
	if err := update(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "genbuiltin:", err)
		os.Exit(1)
	}
}

// generate returns every generated file. It reads from library the route and
// train files that they must fit.
func generate(library fs.FS) (output.Files, error) {
	files, lineFiles := output.Files{}, output.Files{}
	var lineErr error
	var running sync.WaitGroup
	running.Go(func() { lineErr = line.Make(lineFiles, library) }) // it takes longest
	defaults.Make(files)
	unitErr := unit.Make(files, library)
	running.Wait()
	maps.Copy(files, lineFiles)
	return files, errors.Join(lineErr, unitErr)
}

// leftovers lists the meshes, pictures and sounds in library that are not among files.
func leftovers(library fs.FS, files output.Files) ([]string, error) {
	var names []string
	err := fs.WalkDir(library, ".", func(name string, _ fs.DirEntry, err error) error {
		switch path.Ext(name) {
		case ".b3d", ".png", ".jpg", ".wav":
			if files[name] == nil {
				names = append(names, name)
			}
		}
		return err
	})
	return names, err
}

// update brings the library in dir up to date, touching only what differs.
func update(dir string) error {
	library := os.DirFS(dir)
	files, err := generate(library)
	if err != nil {
		return err
	}
	for name, data := range files {
		if old, err := fs.ReadFile(library, name); err == nil && bytes.Equal(old, data) {
			continue
		}
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, data, 0o644); err != nil {
			return err
		}
	}
	stale, err := leftovers(library, files)
	for _, name := range stale {
		err = errors.Join(err, os.Remove(filepath.Join(dir, filepath.FromSlash(name))))
	}
	return err
}

// Api holds the exported names of the five packages to the record of the last release, in the
// folder released. Run it from its own folder:
//
//	go run .           fails on an incompatible change, and lists what has been added
//	go run . -record   records today's names, unless they break the old ones
//
// It is a module of its own so that apidiff stays out of Footplate's dependencies.
package main

import (
	"errors"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const module = "footplate"

// packages returns the promised packages, each after those that it imports.
func packages() []string { return []string{"content", "route", "train", "sim", "render"} }

func main() {
	record := flag.Bool("record", false, "record today's names")
	flag.Parse()
	if err := run(*record); err != nil {
		fmt.Fprintln(os.Stderr, "api:", err)
		os.Exit(1)
	}
}

func run(record bool) error {
	compiled, err := compile("../..")
	if err != nil {
		return err
	}
	var today []*types.Package
	var released []outline
	for _, name := range packages() {
		p, err := compiled.Import(module + "/" + name)
		if err != nil {
			return err
		}
		today = append(today, p)
		text, err := os.ReadFile(recordOf(p.Path()))
		if record && errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		released = append(released, outline{p.Path(), string(text)})
	}
	outlines := outlinesOf(today)
	broken, added, err := compare(released, outlines, compiled)
	switch {
	case err != nil:
		return err
	case len(broken) > 0:
		return fmt.Errorf("these changes would break programs written against a release:\n%s", strings.Join(broken, "\n"))
	case record:
		for _, o := range outlines {
			err = errors.Join(err, os.WriteFile(recordOf(o.path), []byte(o.source), 0o666))
		}
		return err
	case len(added) > 0:
		fmt.Printf("New since the last release; make api records them for the next:\n%s\n", strings.Join(added, "\n"))
	}
	return nil
}

func recordOf(path string) string { return filepath.Join("released", filepath.Base(path)+".txt") }

// compile returns an importer for the packages and all that they import. The exported names are
// the same without cgo, which spares compiling the OpenGL bindings.
func compile(root string) (types.Importer, error) {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}")
	for _, name := range packages() {
		list.Args = append(list.Args, "./"+name)
	}
	list.Dir, list.Env, list.Stderr = root, append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	out, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	files := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		files[path] = file
	}
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(files[path])
	}), nil
}

// Package output decides whether a command may write a file. It may if nothing is there, or if
// what is there is empty, a pipe, a terminal, or an earlier output of the same kind. Everything
// else may be someone's work, and is refused.
package output

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"footplate/cmd/internal/system/atomicfile"
	"footplate/cmd/internal/system/userfile"
	"footplate/content"
)

// A File is one that a command is asked to write.
type File struct {
	Flag string // such as --trace
	Path string
	Kind Kind
}

// Files are all that one command is asked to write.
type Files []File

// CheckApart returns an error if two of the files are one, so that the second would replace the first.
func (files Files) CheckApart() error {
	for i, f := range files {
		for _, earlier := range files[:i] {
			if f.Is(earlier.Path) {
				return fmt.Errorf("%s and %s both name %s; give each a file of its own", earlier.Flag, f.Flag, f.Path)
			}
		}
	}
	return nil
}

// CheckUnused returns an error if one of the files is among those that an add-on has loaded. Even an
// earlier output is content once an author has made it a texture or a sound.
func (files Files) CheckUnused(loaded []content.File) error {
	for _, f := range files {
		old, err := os.Stat(f.Path)
		if err != nil {
			continue
		}
		for _, each := range loaded {
			path, _ := each.OnDisk()
			if info, err := os.Stat(path); err == nil && os.SameFile(old, info) {
				return f.Refuse("is part of an add-on that this command loads")
			}
		}
	}
	return nil
}

// Is reports whether writing the file would replace what is, or will be, at another path.
func (f File) Is(path string) bool {
	if own, err := os.Stat(f.Path); err == nil {
		other, err := os.Stat(path)
		return err == nil && os.SameFile(own, other) && own.Mode().IsRegular() && !atomicfile.Appends(f.Path)
	}
	a, b := atomicfile.Target(f.Path), atomicfile.Target(path)
	ignoresCase := runtime.GOOS == "windows" || runtime.GOOS == "darwin"
	return a == b || ignoresCase && strings.EqualFold(a, b)
}

// Refuse returns the error that keeps the file from being replaced. The reason follows "which".
func (f File) Refuse(reason string) error {
	return fmt.Errorf("%s would replace %s, which %s; choose another name, or delete the file first", f.Flag, f.Path, reason)
}

// Check returns an error if the file cannot be written, or if what is there must be kept.
func (f File) Check() error {
	info, err := os.Stat(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return atomicfile.Explain(f.Path, err)
	case info.IsDir():
		return fmt.Errorf("%s needs the name of a file, but %s is a folder", f.Flag, f.Path)
	case info.Mode().Type() == fs.ModeDevice:
		return fmt.Errorf("%s needs the name of a file, but %s is a disk", f.Flag, f.Path)
	case !info.Mode().IsRegular() || atomicfile.Appends(f.Path):
		return nil
	default:
		if err := f.checkEarlier(info); err != nil {
			return err
		}
	}
	trial, err := atomicfile.Create(f.Path)
	if err == nil {
		trial.Discard()
	}
	return err
}

func (f File) checkEarlier(info fs.FileInfo) error {
	file, err := os.Open(f.Path)
	if err != nil {
		return f.Refuse("cannot be read")
	}
	defer file.Close()
	old := existing{io.NewSectionReader(file, 0, info.Size()), filepath.Dir(atomicfile.Target(f.Path))}

	switch {
	case info.Size() > 0 && !f.Kind.wrote(old):
		return f.Refuse("is not " + f.Kind.noun + " that Footplate made")
	case userfile.IsReadOnly(f.Path):
		return f.Refuse("is read-only")
	}
	return nil
}

// An existing file is one that an output would replace.
type existing struct {
	*io.SectionReader
	dir string
}

// part returns n bytes from an offset, or as many as there are.
func (e existing) part(at int64, n int) []byte {
	data := make([]byte, n)
	n, _ = e.ReadAt(data, at) // what cannot be read is not recognised
	return data[:n]
}

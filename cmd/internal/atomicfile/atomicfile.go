// Package atomicfile writes users' files so that each is either whole or as it was before.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A File collects what will become the file at a path when Commit is called.
type File struct {
	*bufio.Writer
	file   *os.File
	path   string // as the user gave it
	target string // what Commit replaces; empty for a device or pipe, which is written directly
}

// Create starts a file. It fails at once if the folder cannot be written, before any long job.
func Create(path string) (*File, error) {
	f := &File{path: path, target: path}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		f.target = real
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		f.target = ""
		f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	} else {
		draft := filepath.Join(filepath.Dir(f.target), ".footplate-"+rand.Text()[:8])
		f.file, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil && old != nil {
			_ = f.file.Chmod(old.Mode()) // not every file system has modes
		}
	}
	if err != nil {
		return nil, f.explain(err)
	}
	f.Writer = bufio.NewWriter(f.file)
	return f, nil
}

// Seek flushes what has been written and moves to another place, so that a header can be filled in last.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	if err := f.Flush(); err != nil {
		return 0, f.explain(err)
	}
	at, err := f.file.Seek(offset, whence)
	return at, f.explain(err)
}

// Commit puts the file in place.
func (f *File) Commit() error {
	defer f.Discard()
	err := f.Flush()
	if err == nil && f.target != "" {
		err = f.file.Sync()
	}
	if err == nil {
		err = f.file.Close()
	}
	if err == nil && f.target != "" {
		err = os.Rename(f.file.Name(), f.target)
	}
	return f.explain(err)
}

// Discard leaves the path as it was. After Commit it does nothing, so it can be deferred.
func (f *File) Discard() {
	_ = f.file.Close()
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

// explain names the user's file, not the draft beside it.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// Write makes the file at path from what fill writes.
func Write(path string, fill func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := fill(f); err != nil {
		return f.explain(err)
	}
	return f.Commit()
}

// WritePNG saves a picture.
func WritePNG(path string, picture image.Image) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return Write(path, func(w io.Writer) error { return encoder.Encode(w, picture) })
}

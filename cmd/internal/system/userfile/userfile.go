// Package userfile reads and writes the small files that Footplate keeps or is given: it holds each
// to a size, and each of its own JSON files to a version.
package userfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"footplate/cmd/internal/system/atomicfile"
)

// Read returns the bytes of a file or a pipe, unless there are more than most, which is a whole number of MiB.
func Read(path string, most int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, most+1))
	if int64(len(data)) > most {
		return nil, tooLarge(path, most)
	}
	return data, err
}

// ReadPlain is Read that refuses a pipe or a device, on which it might wait for ever.
func ReadPlain(path string, most int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("it is not a plain file")}
	case info.Size() > most:
		return nil, tooLarge(path, most)
	}
	return Read(path, most)
}

func tooLarge(path string, most int64) error {
	return &fs.PathError{Op: "read", Path: path, Err: fmt.Errorf("it is over %d MiB", most>>20)}
}

// Cause leaves the path out of an error about a file.
func Cause(err error) error {
	inner, hasPath := errors.AsType[*fs.PathError](err)
	if hasPath {
		return inner.Err
	}
	return err
}

// Text returns a file's bytes as UTF-8. An editor may have given it a byte-order mark.
func Text(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // decoders replace; they do not fail
	return text
}

// A NewerError says that a file's format is of a later version than this release reads.
type NewerError struct{ Version, Known int }

func (e NewerError) Error() string {
	return fmt.Sprintf("it is of version %d, from a newer Footplate; this one reads version %d", e.Version, e.Known)
}

// DecodeJSON fills a value from a file of ours. version is the value's field for the version of the
// format, which must be from 1 to the known one.
func DecodeJSON[T any](data []byte, into *T, version *int, known int) error {
	text := Text(data)
	err := json.Unmarshal(text, into)
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case *version > known:
		return NewerError{*version, known}
	case isSyntax:
		return fmt.Errorf("line %d: %w", 1+bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte("\n")), err)
	case err == nil && *version < 1:
		return errors.New("it has no version")
	}
	return err
}

// IsReadOnly reports whether there is a file at a path that its owner may not write. Outside
// Windows, that does not keep a rename from replacing it.
func IsReadOnly(path string) bool {
	const ownerWrites = 0o200
	info, err := os.Stat(path)
	return err == nil && info.Mode()&ownerWrites == 0
}

// Write makes or replaces a file, whole or not at all, and makes the folders above it.
func Write(path string, data []byte) error {
	dir := filepath.Dir(path)
	err := os.MkdirAll(dir, 0o777)
	if err != nil {
		return atomicfile.Explain(dir, err)
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

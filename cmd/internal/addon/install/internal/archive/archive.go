// Package archive reads the entries of zip, 7z, RAR and tar files, whatever they are called.
//
// It uses each format's own library rather than one that gathers them all, since whatever is linked
// in adds to the start of every command.
package archive

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
)

// An Entry is one file, folder or link in an archive.
type Entry struct {
	Name string // as stored: in any encoding, with either kind of slash
	Mode fs.FileMode
	Size int64  // as the archive claims
	Same string // of a hard link: the name of the earlier entry whose data it shares
	DOS  bool   // the format says that the name is in code page 437, though many programs use their own
}

// A Visitor is told of an archive's entries.
type Visitor interface {
	// Expect is called first, for formats that know how many entries and bytes they hold.
	Expect(entries int, size uint64) error
	Visit(e Entry, data io.Reader) error
}

// The reasons for which an archive cannot be read, besides damage.
var (
	ErrFormat   = errors.New("it is not a zip, 7z, RAR or tar archive")
	ErrPassword = errors.New("it is locked with a password; unpack it yourself into a library folder")
)

// largestDictionary bounds the memory that an archive may ask for. 7-Zip's strongest preset uses a quarter of it.
const largestDictionary = 1 << 30

// Walk visits each entry of the archive at a path, and stops at the first error.
func Walk(path string, v Visitor) error {
	if info, err := os.Stat(path); err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return ErrFormat
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	const tarMarkAt = 257
	head := make([]byte, 512)
	if _, err := file.ReadAt(head, 0); err != nil && err != io.EOF {
		return err
	}
	for _, format := range []struct {
		at   int
		mark string
		walk func(*os.File, Visitor) error
	}{
		{tarMarkAt, "ustar", tarThrough(plain)},
		{0, "7z\xbc\xaf\x27\x1c", walk7z}, {0, "Rar!\x1a\x07", walkRAR},
		{0, "\x1f\x8b", tarThrough(gunzip)}, {0, "BZh", tarThrough(bunzip)}, {0, "\xfd7zXZ", tarThrough(unxz)},
		{0, "PK", walkZip}, {0, "MZ", walkZip}, // the latter unpacks itself on Windows
	} {
		if bytes.HasPrefix(head[format.at:], []byte(format.mark)) {
			return format.walk(file, v)
		}
	}
	return ErrFormat
}

// visitOpened visits an entry whose data must be opened and closed.
func visitOpened(v Visitor, e Entry, open func() (io.ReadCloser, error)) error {
	data, err := open()
	if err != nil {
		return err
	}
	defer data.Close()
	return v.Visit(e, data)
}

package archive

import (
	"archive/tar"
	"bufio"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"

	"github.com/ulikunitz/xz"
)

func plain(in io.Reader) (io.Reader, error)  { return in, nil }
func gunzip(in io.Reader) (io.Reader, error) { return gzip.NewReader(in) }
func bunzip(in io.Reader) (io.Reader, error) { return bzip2.NewReader(in), nil }
func unxz(in io.Reader) (io.Reader, error)   { return xz.NewReader(in) }

// unfinished reads a tar file up to its end mark. archive/tar takes a file that stops between two
// entries for a whole one.
type unfinished struct{ io.Reader }

func (u unfinished) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// tarThrough returns the walk of a tar file that is compressed in some way.
func tarThrough(expand func(io.Reader) (io.Reader, error)) func(*os.File, Visitor) error {
	return func(file *os.File, v Visitor) error {
		stream, err := expand(bufio.NewReader(file))
		if err != nil {
			return err
		}
		for r := tar.NewReader(unfinished{stream}); ; {
			h, err := r.Next()
			if err == io.EOF {
				const padding = 1 << 20 // after which comes the compressor's checksum
				_, err = io.Copy(io.Discard, io.LimitReader(stream, padding))
				return err
			} else if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
				return err
			}
			e := Entry{Name: h.Name, Mode: h.FileInfo().Mode(), Size: h.Size}
			switch h.Typeflag {
			case tar.TypeLink:
				e.Same = path.Clean(h.Linkname)
			case tar.TypeXGlobalHeader: // a comment, as in archives made by git
				e.Mode |= fs.ModeDir
			}
			if err := v.Visit(e, r); err != nil {
				return err
			}
		}
	}
}

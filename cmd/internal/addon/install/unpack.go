package install

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"footplate/cmd/internal/addon/install/internal/archive"
	"footplate/cmd/internal/system/atomicfile"
	"footplate/content"
)

// The most that an archive may unpack to, with those inside it. The largest routes have a tenth as much.
const (
	MostBytes   = 16 << 30
	MostEntries = 500_000

	longestName = 1000 // bytes of an entry's path
)

// The reasons for which an archive is refused.
var (
	ErrEscapes  = errors.New("would leave the library")
	ErrLink     = errors.New("is a link or a device, which add-ons may not hold")
	ErrTooLarge = fmt.Errorf("it unpacks to more than %d GiB or %d files, which is more than any add-on", MostBytes>>30, MostEntries)
	ErrNoAddOn  = errors.New("it holds no route, train, objects or sounds for openBVE")
)

// An unpackedFile is a file that has been unpacked. It is stored under a number, so that no
// name from the archive reaches the disk before it has been checked.
type unpackedFile struct {
	File
	name   string // in the archive
	dos    bool   // as in archive.Entry
	stored string
	target string // in the library
}

// An unpacker is the archive.Visitor that stores the files of one install.
type unpacker struct {
	*transaction
	InstallOptions
	files          []*unpackedFile
	stored         map[string]string // where each of those is, by its name
	entries        int
	done, expected int64 // bytes
}

// unpack returns an archive's files, with their names as the archive has them.
func (u *unpacker) unpack(file string) ([]*unpackedFile, error) {
	u.files, u.stored = nil, map[string]string{}
	if err := archive.Walk(file, u); err != nil {
		for _, known := range []error{ErrLink, ErrTooLarge, archive.ErrFormat, archive.ErrPassword, u.ctx.Err()} {
			if errors.Is(err, known) {
				return nil, err
			}
		}
		if disk, ok := errors.AsType[*fs.PathError](err); ok && disk.Op == "write" {
			return nil, atomicfile.Explain(u.dir, err)
		} else if ok {
			return nil, err
		}
		return nil, fmt.Errorf("it is damaged, cut short or packed in an unusual way (%w); download it again", err)
	}
	return u.files, nil
}

// Expect implements archive.Visitor.
func (u *unpacker) Expect(entries int, size uint64) error {
	if u.entries+entries > MostEntries || size > uint64(MostBytes-u.done) {
		return ErrTooLarge
	}
	u.expected = u.done + int64(size)
	return nil
}

// Visit implements archive.Visitor.
func (u *unpacker) Visit(e archive.Entry, data io.Reader) error {
	u.entries++
	switch {
	case u.entries > MostEntries || e.Size > MostBytes-u.done:
		return ErrTooLarge
	case e.Mode.Type()&^fs.ModeDir != 0, e.Same != "" && u.stored[e.Same] == "":
		return fmt.Errorf("its entry %s %w", e.Name, ErrLink)
	case e.Mode.IsDir() || e.Size == 0 && strings.HasSuffix(e.Name, `\`):
		return u.ctx.Err()
	case len(e.Name) > longestName:
		return fmt.Errorf("an entry's name is over %d bytes long", longestName)
	case e.Same != "": // which becomes a copy
		first, err := u.root.Open(u.stored[e.Same])
		if err != nil {
			return err
		}
		defer first.Close()
		data = first
	}
	p := &unpackedFile{name: e.Name, dos: e.DOS, stored: path.Join(workFolder, strconv.Itoa(u.entries))}
	if ext := strings.ToLower(path.Ext(e.Name)); ext == ".csv" || ext == ".rw" { // by which routes are known
		p.stored += ext
	}
	out, err := u.root.Create(p.stored)
	if err != nil {
		return err
	}
	p.File, err = digest(io.TeeReader(data, io.MultiWriter(u, out)))
	u.files, u.stored[path.Clean(e.Name)] = append(u.files, p), p.stored
	return cmp.Or(err, out.Close(), u.ctx.Err())
}

// Write counts the bytes that really come, whatever the archive has claimed.
func (u *unpacker) Write(data []byte) (int, error) {
	u.done += int64(len(data))
	if u.done > MostBytes {
		return 0, ErrTooLarge
	}
	if u.Progress != nil {
		u.Progress(u.done, u.expected)
	}
	return len(data), u.ctx.Err()
}

func digest(data io.Reader) (File, error) {
	sum := sha256.New()
	size, err := io.Copy(sum, data)
	return File{Sum: hex.EncodeToString(sum.Sum(nil)), Size: size}, err
}

// open returns a path in the library as content, as it is now.
func (w *transaction) open(stored string) content.File {
	f, _ := content.NewLibrary(w.root.FS(), "").Root().Find(stored)
	return f
}

// cleanName returns an entry's name with forward slashes, or refuses one that leads anywhere but down.
func cleanName(name string) (string, error) {
	clean := strings.ReplaceAll(name, `\`, "/")
	if !filepath.IsLocal(clean) || slices.Contains(strings.Split(clean, "/"), "..") || strings.ContainsAny(clean, ":\x00") || path.Clean(clean) == "." {
		return "", fmt.Errorf("its entry %s %w", name, ErrEscapes)
	}
	return path.Clean(clean), nil
}

// isDesktopFile reports whether a file was left by its author's desktop.
func isDesktopFile(name string) bool {
	base := strings.ToLower(path.Base(name))
	return strings.Contains("/"+name, "/__MACOSX/") || strings.HasPrefix(base, "._") ||
		slices.Contains([]string{".ds_store", "thumbs.db", "desktop.ini"}, base)
}

// Stem returns an archive's name without its folder and extensions, and whether they are an archive's.
func Stem(file string) (stem string, isArchive bool) {
	stem = filepath.Base(file)
	for _, ext := range []string{".001", ".gz", ".bz2", ".xz", ".tar", ".tgz", ".zip", ".7z", ".rar", ".part1", ".part01"} {
		if cut := len(stem) - len(ext); cut > 0 && strings.EqualFold(stem[cut:], ext) {
			stem, isArchive = stem[:cut], true
		}
	}
	return stem, isArchive
}

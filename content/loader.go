package content

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"footplate/content/internal/diag"
)

// Loader reads the files of one add-on. It keeps the add-on's text encoding,
// the findings, and which file led to which. It is safe for concurrent use,
// once the encoding is settled.
//
// What a loader parses is cached in the file's library together with its
// findings, so a second loader gets the same result and the same diagnostics
// at almost no cost.
type Loader struct {
	encoding    textEncoding
	findings    diag.List
	suggestions atomic.Int32
	nameDoubted atomic.Bool
	job         *parsed       // the cached file that this loader works on; nil for an add-on's own
	geometry    *atomic.Int64 // vertices and triangles parsed for the add-on; forks share it
	depth       int

	mu       sync.Mutex
	files    map[File]struct{} // found, or folders in which a search failed
	origins  map[string]Pos    // the first reference to each file
	children map[*Loader]struct{}
	checks   []check
}

// LoaderOptions are the choices that a user makes for an add-on.
type LoaderOptions struct {
	_ [0]func()

	// Encoding names the text encoding. If empty, DetectEncoding chooses.
	Encoding string
}

// NewLoader returns a loader. It fails only if the encoding is unknown.
func NewLoader(options LoaderOptions) (*Loader, error) {
	encoding, err := givenEncoding(options.Encoding)
	if err != nil {
		return nil, err
	}
	return newLoader(encoding, new(atomic.Int64)), nil
}

func newLoader(encoding textEncoding, geometry *atomic.Int64) *Loader {
	return &Loader{encoding: encoding, geometry: geometry, files: map[File]struct{}{}}
}

// Fork returns an empty loader with the same encoding, for a reading whose
// findings may be thrown away. Adopt keeps them.
func (ld *Loader) Fork() *Loader { return newLoader(ld.encoding, ld.geometry) }

// Adopt makes another loader's findings and files part of this one's.
func (ld *Loader) Adopt(other *Loader) {
	ld.mu.Lock()
	defer ld.mu.Unlock()
	if ld.children == nil {
		ld.children = map[*Loader]struct{}{}
	}
	ld.children[other] = struct{}{}
}

// read returns a file's bytes, or reports at the place of the reference why it cannot.
func (ld *Loader) read(f File, at Pos, limit int64) ([]byte, bool) {
	ld.noteOrigin(f, at)
	data, err := f.read(limit, false)
	if err != nil {
		code := diag.FileUnreadable
		if err == tooLarge(limit) {
			code = LimitExceeded
		}
		ld.Errorf(cmp.Or(at, f.Pos()), code, "cannot read %s: %v", f, cause(err))
	}
	return data, err == nil
}

// noteOrigin records that the loader depends on a file, and what referred to it.
func (ld *Loader) noteOrigin(f File, at Pos) {
	name := f.String()
	ld.mu.Lock()
	defer ld.mu.Unlock()
	ld.files[f] = struct{}{}
	if first, ok := ld.origins[name]; at.File != "" && at.File != name && (!ok || at.Compare(first) < 0) {
		if ld.origins == nil {
			ld.origins = map[string]Pos{}
		}
		ld.origins[name] = at
	}
}

// Files returns what the result depends on, ordered by name: every file found
// or read, and each folder in which a missing file could appear.
func (ld *Loader) Files() []File {
	files := map[File]struct{}{}
	for _, part := range ld.family() {
		part.mu.Lock()
		maps.Copy(files, part.files)
		part.mu.Unlock()
	}
	return slices.SortedFunc(maps.Keys(files), func(a, b File) int {
		return cmp.Or(cmp.Compare(a.library.root, b.library.root), cmp.Compare(a.path, b.path))
	})
}

// family returns the loader and all that it has adopted, each once.
func (ld *Loader) family() []*Loader {
	all, seen := []*Loader{ld}, map[*Loader]bool{ld: true}
	for i := 0; i < len(all); i++ {
		part := all[i]
		part.mu.Lock()
		for child := range part.children {
			if !seen[child] {
				seen[child] = true
				all = append(all, child)
			}
		}
		part.mu.Unlock()
	}
	return all
}

// check is the decoding of an image or sound, which loading puts off.
type check struct {
	file   File
	at     Pos
	code   Code
	remedy string       // ends the message
	decode func() error // remembers its answer
}

func (ld *Loader) deferCheck(c check) {
	ld.noteOrigin(c.file, c.at)
	ld.mu.Lock()
	defer ld.mu.Unlock()
	ld.checks = append(ld.checks, c)
}

// Verify decodes the images and sounds that loading only found, and reports
// those that are broken. Each is decoded once in the life of its library.
func (ld *Loader) Verify() { ld.VerifySome(func(File) bool { return true }) }

// VerifySome is Verify for the files that are wanted when their turn comes.
// wanted is called from several goroutines. Unlike a load, this may run while
// the library forgets.
func (ld *Loader) VerifySome(wanted func(File) bool) {
	first := map[File]check{}
	for _, part := range ld.family() {
		part.mu.Lock()
		for _, c := range part.checks {
			if old, ok := first[c.file]; !ok || c.at.Compare(old.at) < 0 {
				first[c.file] = c
			}
		}
		part.mu.Unlock()
	}
	checks := slices.Collect(maps.Values(first))
	Parallel(len(checks), func(i int) {
		c := checks[i]
		if !wanted(c.file) {
			return
		}
		if err := c.decode(); err != nil {
			ld.Errorf(cmp.Or(c.at, c.file.Pos()), c.code, "cannot use %s: %v%s", c.file, cause(err), c.remedy)
		}
	})
}

package content

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"footplate/content/diag"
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
	bveTs       bool // the add-on is for BVE 5 or 6
	findings    diag.List
	nameDoubted atomic.Bool
	job         *parsed // the cached file that this loader works on; nil for an add-on's own
	used        *usage  // forks share it
	depth       int

	mu       sync.Mutex
	files    map[File]struct{}   // found, or folders in which a search failed
	origins  map[string]diag.Pos // the first reference to each file
	children map[*Loader]struct{}
	checks   []check
	miscased map[File]Miscasing
}

// usage counts what an add-on has used towards its limits.
type usage struct {
	geometry atomic.Int64 // vertices and triangles parsed
	samples  atomic.Int64 // of sound, decoded and kept
	compared atomic.Int64 // names, in search of suggestions
}

// LoaderOptions are the choices that a user makes for an add-on.
type LoaderOptions struct {
	// Encoding names the text encoding, such as "shift_jis". If empty, DetectEncoding chooses.
	Encoding string
}

// NewLoader returns a loader. It fails only if the encoding is unknown.
func NewLoader(options LoaderOptions) (*Loader, error) {
	encoding, err := givenEncoding(options.Encoding)
	if err != nil {
		return nil, err
	}
	return newLoader(encoding, &usage{}), nil
}

func newLoader(encoding textEncoding, used *usage) *Loader {
	return &Loader{encoding: encoding, used: used, files: map[File]struct{}{}}
}

// Fork returns an empty loader with the same encoding, for a reading whose
// findings may be thrown away. Adopt keeps them.
func (ld *Loader) Fork() *Loader {
	fork := newLoader(ld.encoding, ld.used)
	fork.bveTs = ld.bveTs
	return fork
}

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
func (ld *Loader) read(f File, at diag.Pos, limit int64) ([]byte, bool) {
	ld.noteOrigin(f, at)
	data, err := f.read(limit, false)
	if err != nil {
		code := diag.FileUnreadable
		if err == tooLarge(limit) {
			code = diag.LimitExceeded
		}
		ld.Errorf(cmp.Or(at, f.Pos()), code, "cannot read %s: %v", f, cause(err))
	}
	return data, err == nil
}

// noteOrigin records that the loader depends on a file, and what referred to it.
func (ld *Loader) noteOrigin(f File, at diag.Pos) {
	name := f.String()
	ld.mu.Lock()
	defer ld.mu.Unlock()
	ld.files[f] = struct{}{}
	first, ok := ld.origins[name]
	if at.File != "" && at.File != name && (!ok || at.Compare(first) < 0) {
		if ld.origins == nil {
			ld.origins = map[string]diag.Pos{}
		}
		ld.origins[name] = at
	}
}

// Files returns what the result depends on, ordered by name: every file found
// or read, and each folder in which a missing file could appear.
func (ld *Loader) Files() []File {
	files := map[File]struct{}{}
	for _, part := range ld.withAdopted() {
		part.mu.Lock()
		maps.Copy(files, part.files)
		part.mu.Unlock()
	}
	return slices.SortedFunc(maps.Keys(files), func(a, b File) int {
		return cmp.Or(cmp.Compare(a.library.root, b.library.root), cmp.Compare(a.path, b.path))
	})
}

// withAdopted returns the loader and all that it has adopted, each once.
func (ld *Loader) withAdopted() []*Loader {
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

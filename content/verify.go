package content

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"footplate/content/diag"
)

// check is the decoding of an image or sound, which loading puts off.
type check struct {
	file   File
	at     diag.Pos
	code   diag.Code
	remedy string       // ends the message
	decode func() error // remembers its answer
}

// onlyError turns a decoder into a check that runs once and keeps only the error.
func onlyError[T any](decode func() (T, error)) func() error {
	return sync.OnceValue(func() error {
		_, err := decode()
		return err
	})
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
// wanted is called from several goroutines. Unlike a load, this may run at the
// same time as Library.Forget.
func (ld *Loader) VerifySome(wanted func(File) bool) {
	first := map[File]check{}
	for _, part := range ld.withAdopted() {
		part.mu.Lock()
		for _, c := range part.checks {
			old, ok := first[c.file]
			if !ok || c.at.Compare(old.at) < 0 {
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

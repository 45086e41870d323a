package content

import (
	"maps"
	"slices"
)

// A Checkpoint is what a loader had found and read at one moment. A later load can go on from
// there, as long as none of that has changed.
type Checkpoint struct {
	loader   *Loader
	unread   map[File]bool   // for each file that it depends on, whether it was only found
	listings map[File][]File // of the folders in which a search failed
}

// Checkpoint returns the loader's state. unread are files that it has found, and whose contents have not mattered yet.
func (ld *Loader) Checkpoint(unread []File) *Checkpoint {
	kept := ld.Fork()
	ld.findings.CopyTo(&kept.findings)
	ld.mu.Lock()
	kept.files, kept.origins, kept.children = maps.Clone(ld.files), maps.Clone(ld.origins), maps.Clone(ld.children)
	kept.checks, kept.miscased = slices.Clone(ld.checks), maps.Clone(ld.miscased)
	ld.mu.Unlock()
	c := &Checkpoint{loader: kept, unread: map[File]bool{}, listings: map[File][]File{}}
	for f := range kept.files {
		c.unread[f] = false
	}
	for _, f := range unread {
		c.unread[f] = true
	}
	for _, check := range kept.checks {
		c.unread[check.file] = false
	}
	for _, part := range kept.withAdopted()[1:] {
		part.mu.Lock()
		for f := range part.files {
			c.unread[f] = false
		}
		part.mu.Unlock()
	}
	for f := range c.unread {
		if f.dir {
			c.listings[f] = f.List()
		}
	}
	return c
}

// Resume returns a new loader in the checkpoint's state, or nil if that no longer holds.
// The paths that have changed must have been given to [Library.Forget].
func (c *Checkpoint) Resume(paths []string) *Loader {
	byLibrary := map[*Library]changes{}
	for f := range c.unread {
		changed, known := byLibrary[f.library]
		if !known {
			changed = f.library.changesAt(paths)
			byLibrary[f.library] = changed
		}
		if !c.survives(f, changed) {
			return nil
		}
	}
	ld := newLoader(c.loader.encoding, &usage{})
	ld.bveTs = c.loader.bveTs
	ld.Adopt(c.loader)
	return ld
}

func (c *Checkpoint) survives(f File, changed changes) bool {
	if !changed.touch(f.path) {
		return !f.dir || !changed.under(f.path) || slices.Equal(f.List(), c.listings[f])
	}
	other := func(path string) bool { return path != f.path && within(f.path, path) }
	now, _ := f.Dir().child(f.Name())
	return c.unread[f] && !slices.ContainsFunc(changed, other) && now == f
}

package content

import (
	"maps"
	"slices"
	"strings"
)

// Forget tells the library that files or folders were changed, made or removed.
// Paths are as File.String or File.OnDisk give them. The next load reads again
// what depends on them, and only that. No load may be running.
func (l *Library) Forget(paths ...string) {
	changed := l.changesAt(paths)
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.listings, func(dir string, _ *listing) bool { return changed.touch(dir) || changed.under(dir) })
	maps.DeleteFunc(l.textures, func(key textureKey, _ *textureFile) bool { return changed.touch(key.path) })
	stale := func(f File) bool { return changed.touch(f.path) || f.dir && changed.under(f.path) }
	verdicts := map[*Loader]bool{}
	maps.DeleteFunc(l.parsed, func(_ parsedKey, p *parsed) bool { return p.loader.dependsOn(stale, verdicts) })
}

// changes are paths in a library. They are compared without regard to letter case, because a new
// file may take the place of one that is spelt differently.
type changes []string

// changesAt keeps the paths that are in the library.
func (l *Library) changesAt(paths []string) (c changes) {
	for _, p := range paths {
		inside, ok := l.inside(p)
		if ok {
			c = append(c, inside)
		}
	}
	return c
}

// touch reports whether a path has changed, or a folder above it.
func (c changes) touch(path string) bool {
	return slices.ContainsFunc(c, func(changed string) bool { return within(path, changed) })
}

// under reports whether something in a folder has changed.
func (c changes) under(dir string) bool {
	return slices.ContainsFunc(c, func(changed string) bool { return within(changed, dir) })
}

// within reports whether a path is another, or lies under it.
func within(path, top string) bool {
	if top == "." {
		return true
	}
	for top != "" {
		var name, topName string
		name, path, _ = strings.Cut(path, "/")
		topName, top, _ = strings.Cut(top, "/")
		if name != topName && !strings.EqualFold(name, topName) {
			return false
		}
	}
	return true
}

func (ld *Loader) dependsOn(stale func(File) bool, verdicts map[*Loader]bool) bool {
	verdict, known := verdicts[ld]
	if known {
		return verdict
	}
	for f := range ld.files {
		verdict = verdict || stale(f)
	}
	for child := range ld.children {
		verdict = verdict || child.dependsOn(stale, verdicts)
	}
	verdicts[ld] = verdict
	return verdict
}

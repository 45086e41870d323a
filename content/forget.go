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
	var changed []string
	for _, p := range paths {
		if inside, ok := l.inside(p); ok {
			changed = append(changed, strings.ToLower(inside))
		}
	}
	// Case is ignored because a new file may take the place of one spelt differently.
	touched := func(path string) bool {
		path = strings.ToLower(path)
		return slices.ContainsFunc(changed, func(c string) bool {
			return c == "." || strings.HasPrefix(path, c) && (len(path) == len(c) || path[len(c)] == '/')
		})
	}
	above := func(dir string) bool {
		prefix := strings.ToLower(dir) + "/"
		return dir == "." || slices.ContainsFunc(changed, func(c string) bool { return strings.HasPrefix(c, prefix) })
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.listings, func(dir string, _ *listing) bool { return touched(dir) || above(dir) })
	maps.DeleteFunc(l.textures, func(key textureKey, _ *textureFile) bool { return touched(key.path) })
	stale := func(f File) bool { return touched(f.path) || f.dir && above(f.path) }
	verdicts := map[*Loader]bool{}
	maps.DeleteFunc(l.parsed, func(_ parsedKey, p *parsed) bool { return p.loader.dependsOn(stale, verdicts) })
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

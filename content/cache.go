package content

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// maxNesting is how deep files may include one another.
const maxNesting = 64

type parsedKey struct {
	path, encoding string
	result         reflect.Type
}

// parsed is the result of reading one file, with the loader that holds its
// findings and dependencies.
type parsed struct {
	loader *Loader
	value  any // of the key's type
	done   chan struct{}
	waits  map[*parsed]struct{} // the files that it includes; guarded by the library's lock
}

// once returns parse's result for a file, calling it once however many
// goroutines ask. parse gets a loader of its own, which ld adopts. A file that
// includes itself, however indirectly, is reported and gives the zero value.
func once[T any](ld *Loader, f File, at Pos, parse func(*Loader) T) T {
	var none T
	if !f.Exists() {
		return none
	}
	if ld.depth >= maxNesting {
		ld.Errorf(at, LimitExceeded, "files include one another more than %d deep; %s is left out", maxNesting, f)
		return none
	}
	p, fresh := f.library.claim(parsedKey{f.path, ld.encoding.name, reflect.TypeFor[T]()}, ld)
	ld.noteOrigin(f, at)
	if p == nil {
		ld.Errorf(cmp.Or(at, f.Pos()), IncludeCycle, "%s includes itself, directly or through other files; remove this reference", f)
		return none
	}
	if fresh {
		p.loader.noteOrigin(f, Pos{})
		p.value = parse(p.loader)
		close(p.done)
	}
	<-p.done
	ld.Adopt(p.loader)
	return p.value.(T)
}

// claim finds or makes a cache entry. It returns nil if waiting for the entry
// would mean waiting for the asker itself.
func (l *Library) claim(key parsedKey, asker *Loader) (p *parsed, fresh bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	p = l.parsed[key]
	if fresh = p == nil; fresh {
		p = &parsed{loader: asker.Fork(), done: make(chan struct{})}
		p.loader.job, p.loader.depth = p, asker.depth+1
		l.parsed[key] = p
	}
	if job := asker.job; job != nil {
		if p.awaits(job, map[*parsed]bool{}) {
			return nil, false
		}
		if job.waits == nil {
			job.waits = map[*parsed]struct{}{}
		}
		job.waits[p] = struct{}{}
	}
	return p, fresh
}

func (p *parsed) awaits(target *parsed, seen map[*parsed]bool) bool {
	select {
	case <-p.done:
		return false
	default:
	}
	if p == target {
		return true
	}
	seen[p] = true
	for next := range p.waits {
		if !seen[next] && next.awaits(target, seen) {
			return true
		}
	}
	return false
}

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

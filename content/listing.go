package content

import (
	"io/fs"
	"path"
	"strings"
	"sync"
	"unicode/utf8"
)

// listing is what one folder holds.
type listing struct {
	once    sync.Once
	entries []dirEntry            // by name
	folded  map[string][]dirEntry // by lower-case name
	foreign []dirEntry            // those whose names are not UTF-8
	err     error
}

type dirEntry struct {
	name         string
	dir, escapes bool
}

func (l *Library) list(dir string) *listing {
	l.mu.Lock()
	list := l.listings[dir]
	if list == nil {
		list = &listing{}
		l.listings[dir] = list
	}
	l.mu.Unlock()
	list.once.Do(func() { list.read(l, dir) })
	return list
}

// read leaves out broken links, and pipes and devices, which could block a reader for ever.
func (list *listing) read(l *Library, dir string) {
	var found []fs.DirEntry
	found, list.err = fs.ReadDir(l.files, dir)
	list.folded = make(map[string][]dirEntry, len(found))
	for _, f := range found {
		e, mode := dirEntry{name: f.Name()}, f.Type()
		if mode&fs.ModeSymlink != 0 {
			info, err := fs.Stat(l.files, path.Join(dir, e.name))
			if err != nil {
				continue
			}
			mode, e.escapes = info.Mode(), l.escapes(path.Join(dir, e.name))
		}
		if e.dir = mode.IsDir(); !e.dir && !mode.IsRegular() {
			continue
		}
		list.entries = append(list.entries, e)
		if utf8.ValidString(e.name) {
			lower := strings.ToLower(e.name)
			list.folded[lower] = append(list.folded[lower], e)
		} else {
			list.foreign = append(list.foreign, e)
		}
	}
}

// matches returns the entries that a name can mean, the exact one first. If
// decode is not nil, it gives the meaning of names that are not UTF-8.
func (list *listing) matches(name string, decode func([]byte) string) []dirEntry {
	found := list.folded[strings.ToLower(name)]
	for i, e := range found {
		if i > 0 && e.name == name {
			return append(append([]dirEntry{e}, found[:i]...), found[i+1:]...)
		}
	}
	for _, e := range list.foreign {
		if e.name == name || decode != nil && strings.EqualFold(decode([]byte(e.name)), name) {
			found = append(found[:len(found):len(found)], e)
		}
	}
	return found
}

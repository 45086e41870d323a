package content

import (
	"cmp"
	"slices"
	"strings"

	"footplate/content/diag"
)

// maxBranches bounds the search through folders whose names differ only by case.
const maxBranches = 64

// search is the look-up of one Windows path.
type search struct {
	encoding *textEncoding // of names on disk that are not UTF-8; may be nil
	accept   func(File) bool
	branches int

	names   []string // of the path, without those that go up
	found   File
	outside bool     // the path leaves the library
	stuckIn File     // if not found: the deepest folder reached,
	rest    []string // and the names that were left
}

// seek follows a reference from a folder. "a ?? b" means a, else b.
func seek(from File, reference string, encoding *textEncoding, accept func(File) bool) search {
	var first search
	for choice := range strings.SplitSeq(reference, "??") {
		s := search{encoding: encoding, accept: accept}
		if from.Exists() {
			s.follow(from, choice)
		}
		if s.found.Exists() {
			return s
		}
		if first.accept == nil {
			first = s
		}
	}
	return first
}

func (s *search) follow(from File, reference string) {
	var names []string
	for name := range strings.FieldsFuncSeq(reference, func(c rune) bool { return c == '\\' || c == '/' }) {
		name = strings.TrimSpace(name)
		if plain := strings.TrimRight(name, "."); plain != "" { // Windows drops a name's trailing dots
			names = append(names, plain)
			continue
		}
		for range max(len(name)-1, 0) { // each dot after the first goes up one folder
			switch {
			case len(names) > 0:
				names = names[:len(names)-1]
			case from.path == ".":
				s.outside = true
				return
			default:
				from = from.Dir()
			}
		}
	}
	s.names = names
	s.descend(from, names)
}

func (s *search) descend(f File, names []string) {
	if len(names) == 0 {
		if s.accept(f) {
			s.found = f
		}
		return
	}
	if !f.dir {
		return
	}
	if !s.stuckIn.Exists() || len(names) < len(s.rest) {
		s.stuckIn, s.rest = f, names
	}
	for i, e := range f.library.list(f.path).matches(names[0], s.encoding) {
		s.branches += min(i, 1)
		if s.found.Exists() || s.branches > maxBranches {
			return
		}
		child := f.join(e)
		if e.escapes || !child.inReach() {
			s.outside = true
			continue
		}
		s.descend(child, names[1:])
	}
}

// Probe returns the file that a Windows path names, starting at the folder dir,
// and is silent if there is none. Letter case does not matter, though an exact
// match wins; "..." goes up two folders; "a ?? b" means a, else b.
func (ld *Loader) Probe(dir File, reference string) (File, bool) {
	s := ld.seek(dir, reference, diag.Pos{})
	return s.found, s.found.Exists()
}

// Find is Probe for a file that must be there. If it is not, Find reports that
// at the place of the reference, with the nearest real name.
func (ld *Loader) Find(dir File, reference string, at diag.Pos) (File, bool) {
	s := ld.seek(dir, reference, at)
	if !s.found.Exists() {
		ld.reportMissing(s, dir, reference, at)
		return File{}, false
	}
	ld.noteOrigin(s.found, at)
	return s.found, true
}

func (ld *Loader) seek(dir File, reference string, at diag.Pos) search {
	s := seek(dir, reference, &ld.encoding, func(f File) bool { return !f.dir })
	ld.mu.Lock()
	defer ld.mu.Unlock()
	if s.found.Exists() {
		ld.files[s.found] = struct{}{}
		ld.noteCase(&s, at)
	}
	if s.stuckIn.Exists() && (!s.found.Exists() || strings.Contains(reference, "??")) {
		ld.files[s.stuckIn] = struct{}{}
	}
	if !s.found.Exists() && namesNullObject(reference) {
		s.found = nullObject()
	}
	return s
}

// A Miscasing is a path that differs in letter case from the file which it names.
type Miscasing struct {
	At              diag.Pos
	Written, Stored string // with slashes
}

// noteCase keeps the first path to a file that differs from it in letter case. The caller holds the lock.
func (ld *Loader) noteCase(s *search, at diag.Pos) {
	written := strings.Join(s.names, "/")
	stored := s.found.path[max(len(s.found.path)-len(written), 0):]
	if _, noted := ld.miscased[s.found]; noted || stored == written || !strings.EqualFold(stored, written) {
		return
	}
	if ld.miscased == nil {
		ld.miscased = map[File]Miscasing{}
	}
	ld.miscased[s.found] = Miscasing{at, written, stored}
}

// Miscased returns the paths in the add-on's files that differ in letter case from what they name, ordered
// by place. A file that is sought by a fixed name, such as train.dat, is not among them.
func (ld *Loader) Miscased() (all []Miscasing) {
	for _, part := range ld.withAdopted() {
		part.mu.Lock()
		for f, m := range part.miscased {
			m.At = cmp.Or(m.At, part.origins[f.String()])
			if m.At.Line > 0 {
				all = append(all, m)
			}
		}
		part.mu.Unlock()
	}
	slices.SortFunc(all, func(a, b Miscasing) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Written, b.Written)) })
	return all
}

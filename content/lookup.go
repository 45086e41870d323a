package content

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"footplate/content/diag"
	"footplate/content/picture"
	"footplate/content/scan"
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
	reference = strings.TrimSpace(reference)
	switch {
	case s.found.Exists():
		ld.noteOrigin(s.found, at)
		return s.found, true
	case s.outside && dir.library.reach != nil:
		ld.Errorf(at, diag.OutsideLibrary, "\"%s\" leads out of the add-on's own folders and is not read; move the file inside, or name a folder that holds both with --library", reference)
	case s.outside:
		ld.Errorf(at, diag.OutsideLibrary, "\"%s\" leads out of the library %s and is not read; move the file inside, or name a wider folder with --library", reference, dir.library.Root())
	case strings.ContainsRune(reference, '\uFFFD'):
		ld.Errorf(at, diag.BadEncoding, "the file name \"%s\" is not valid %s; name the add-on's encoding with --encoding", reference, ld.Encoding())
	case !s.stuckIn.Exists():
		ld.Errorf(at, diag.FileNotFound, "\"%s\" does not name a file", reference)
	case s.whyUnlisted() != nil:
		ld.Errorf(at, diag.FileUnreadable, "cannot look for \"%s\" in %s: %v", path.Join(s.rest...), s.stuckIn, cause(s.whyUnlisted()))
	default:
		advice, meant := ld.advice(s)
		diag.Offering(ld, renaming(at, reference, meant)).Errorf(at, diag.FileNotFound,
			"there is no file \"%s\" in %s%s", path.Join(s.rest...), folderName(s.stuckIn), advice)
	}
	return File{}, false
}

// folderName returns how a sentence names a folder.
func folderName(dir File) string {
	if dir.String() == "." {
		return "this folder"
	}
	return dir.String()
}

// whyUnlisted says why the folder where a search got stuck could not be listed, if it could not.
func (s *search) whyUnlisted() error { return s.stuckIn.library.list(s.stuckIn.path).err }

// maxCompared bounds the names that an add-on's missing files are compared with
// for "did you mean", which would otherwise grow as their square.
const maxCompared = 1_000_000

// renaming returns the fix that puts a suggested name into a path.
func renaming(at diag.Pos, reference string, meant scan.Suggestion) diag.Fix {
	i := strings.LastIndex(reference, meant.Wrong)
	if meant.Name == "" || i < 0 {
		return diag.Fix{}
	}
	return diag.Fix{Pos: at, Old: reference, New: reference[:i] + meant.Name + reference[i+len(meant.Wrong):]}
}

func (ld *Loader) advice(s search) (advice string, meant scan.Suggestion) {
	if hint := s.misplaced(); hint != "" {
		return hint, meant
	}
	if names := s.stuckIn.library.list(s.stuckIn.path).entries; ld.used.compared.Add(int64(len(names))) <= maxCompared {
		meant = s.nearestName(names)
		if meant.Name != "" {
			return meant.Hint(), meant
		}
	}
	if !isASCII([]byte(s.rest[0])) && !ld.encoding.given {
		return "; if the name looks garbled, name the add-on's encoding with --encoding", meant
	}
	return "; add the file or correct its name", meant
}

// misplaced says how a path is wrong if its file is one folder up, it starts with spare folders, or
// it has the quotation marks or yen signs with which a system shows paths.
func (s *search) misplaced() string {
	const mostSpare = 12 // more than a whole path from a drive's letter has
	leads := func(from File, names []string) bool {
		try := search{encoding: s.encoding, accept: s.accept}
		try.descend(from, names)
		return try.found.Exists()
	}
	written := path.Join(s.rest...)
	if strings.HasPrefix(written, `"`) && strings.HasSuffix(written, `"`) {
		return "; write its path without quotation marks"
	}
	parted := strings.NewReplacer("¥", "/", "￥", "/").Replace(written)
	if parted != written && leads(s.stuckIn, strings.Split(parted, "/")) {
		return "; part its folders with backslashes, not yen signs"
	}
	for spare := 1; spare < min(len(s.rest), mostSpare); spare++ {
		if leads(s.stuckIn, s.rest[spare:]) {
			return `; leave "` + strings.Join(s.rest[:spare], `\`) + `\" out of its path`
		}
	}
	if leads(s.stuckIn.Dir(), s.rest) {
		return `; it is one folder up, so add "..\" to its path`
	}
	return ""
}

// nearestName suggests what was meant where a search got stuck: a file that differs only in its
// extension, or else the name that is spelt most alike.
func (s *search) nearestName(entries []dirEntry) scan.Suggestion {
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	var names []string
	for _, e := range entries {
		if e.dir != (len(s.rest) > 1) || !s.stuckIn.join(e).inReach() {
			continue
		}
		if !e.dir && strings.EqualFold(stem(e.name), stem(s.rest[0])) && canStandIn(e.name, s.rest[0]) {
			return scan.Suggestion{Wrong: s.rest[0], Name: e.name}
		}
		names = append(names, e.name)
	}
	return scan.SuggestFile(s.rest[0], slices.Values(names))
}

// canStandIn reports whether a file could serve for a wanted one: an image for an image, and no image otherwise.
func canStandIn(name, wanted string) bool {
	return path.Ext(wanted) == "" || picture.HasExtension(name) == picture.HasExtension(wanted)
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

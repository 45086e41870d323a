package content

import (
	"path"
	"slices"
	"strings"

	"footplate/content/diag"
	"footplate/content/picture"
	"footplate/content/scan"
)

// reportMissing says why a search from a folder found nothing, and what to do about it.
func (ld *Loader) reportMissing(s search, dir File, reference string, at diag.Pos) {
	reference = strings.TrimSpace(reference)
	switch {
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
	if yen := strings.IndexAny(written, "¥￥"); yen >= 0 && seek(s.stuckIn, written[:yen], s.encoding, File.IsDir).found.Exists() {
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

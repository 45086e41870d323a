package check

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"footplate/content"
	"footplate/content/diag"
)

// Globs name paths to leave out. A glob may match at any depth, in any letter case, and one that
// matches a folder stands for all that is in it. "**" stands for any number of folders.
type Globs []glob

// A glob is the patterns for successive names of a path.
type glob []string

// ParseGlobs reads globs, in which a backslash parts folders as a slash does.
func ParseGlobs(texts []string) (Globs, error) {
	var all Globs
	for _, text := range texts {
		g := glob(slices.DeleteFunc(namesIn(text), func(name string) bool { return name == ".." }))
		if len(g) == 0 {
			return nil, fmt.Errorf("\"%s\" names no path; write a name such as Old or *.bak.csv", text)
		}
		all = append(all, g)
	}
	return all, nil
}

func namesIn(text string) []string {
	names := strings.FieldsFunc(content.FoldName(text), func(c rune) bool { return c == '/' || c == '\\' })
	return slices.DeleteFunc(names, func(name string) bool { return name == "." })
}

// Match reports whether a file, named as in a finding, is left out. The folders above its library
// count only for a glob that starts where the file's name does, so that "Old" spares a library in /old.
func (globs Globs) Match(file string) bool {
	if len(globs) == 0 {
		return false
	}
	whole, _ := filepath.Abs(file) // on failure only the name as given is tried
	given := namesIn(file)
	inside := namesIn(insideLibrary(whole))
	if filepath.IsLocal(file) && len(given) > len(inside) {
		inside = given
	}
	return slices.ContainsFunc(globs, func(g glob) bool {
		return append(glob{"**"}, g...).starts(inside) || len(g) > 1 && (g.starts(namesIn(whole)) || append(glob{"**"}, g...).starts(given))
	})
}

// starts reports whether the glob matches the first names of a path.
func (g glob) starts(names []string) bool {
	reached := make([]bool, len(names)+1) // how many names the patterns so far can take
	reached[0] = true
	for _, pattern := range g {
		next := make([]bool, len(reached))
		for i := range next {
			if pattern == "**" {
				next[i] = reached[i] || i > 0 && next[i-1]
			} else if i > 0 && reached[i-1] {
				matches, _ := path.Match(pattern, names[i-1]) // a name with a bracket in it matches itself
				next[i] = matches || pattern == names[i-1]
			}
		}
		reached = next
	}
	return slices.Contains(reached, true)
}

// insideLibrary returns a path from its nearest Railway or Train folder on, or all of it if it has none.
func insideLibrary(file string) string {
	names := namesIn(file)
	for i, name := range slices.Backward(names) {
		if i < len(names)-1 && (name == "railway" || name == "train") {
			return path.Join(names[i:]...)
		}
	}
	return path.Join(names...)
}

// Filter drops the places of findings that are left out, and the findings that have no other.
func (globs Globs) Filter(findings []diag.Diagnostic) (kept []diag.Diagnostic) {
	verdicts := map[string]bool{}
	excluded := func(at diag.Pos) bool {
		verdict, known := verdicts[at.File]
		if !known {
			verdict = globs.Match(at.File)
			verdicts[at.File] = verdict
		}
		return verdict
	}
	for _, d := range findings {
		if rest, ok := without(d, excluded); ok {
			kept = append(kept, rest)
		}
	}
	return kept
}

// without returns a finding with some of its places taken out. It reports false if none is left.
func without(d diag.Diagnostic, drop func(diag.Pos) bool) (diag.Diagnostic, bool) {
	places := slices.DeleteFunc(append([]diag.Pos{d.Pos}, d.Others...), drop)
	if len(places) == 0 || len(places) == 1+len(d.Others) {
		return d, len(places) > 0
	}
	if places[0].File != d.Pos.File {
		d.Via = nil
	}
	d.Pos, d.Others, d.Count = places[0], places[1:], len(places)
	d.Fixes = slices.DeleteFunc(slices.Clone(d.Fixes), func(f diag.Fix) bool { return drop(f.Pos) })
	return d, true
}

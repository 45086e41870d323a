package content

import (
	"cmp"
	"slices"

	"footplate/content/internal/diag"
)

type (
	// Pos is a place in a file: its File, as File.String gives it, and a Line and
	// Column that count from 1, or are 0 for the whole. String prints it as
	// compilers do, and Compare orders places.
	Pos = diag.Pos
	// Severity says how much a finding matters. String gives "note", "warning" or "error".
	Severity = diag.Severity
	// Code is the stable name of a kind of finding, such as "file-not-found".
	Code = diag.Code
	// Diagnostic is one finding about content: its Severity and Code, the Pos where
	// it first occurs, a Message whose wording may change, the Count of its repeats,
	// and in Via the references that led to the file, nearest first.
	Diagnostic = diag.Diagnostic
	// Reporter is where a parser sends its findings. It has the Errorf, Warnf and
	// Notef of a Loader, and will never gain a method.
	Reporter = diag.Reporter
)

// The severities, weakest first.
const (
	Note    = diag.Note    // a harmless habit
	Warning = diag.Warning // loads, but probably not as its author meant
	Error   = diag.Error   // something was left out
)

// Codes that every format shares. The manual lists all codes.
const (
	FileNotFound   = diag.FileNotFound
	IncludeCycle   = diag.IncludeCycle
	LimitExceeded  = diag.LimitExceeded
	Unsupported    = diag.Unsupported
	BadImage       = diag.BadImage
	BadSyntax      = diag.BadSyntax
	BadNumber      = diag.BadNumber
	BadValue       = diag.BadValue
	UnknownCommand = diag.UnknownCommand
	UnknownSection = diag.UnknownSection
	UnknownKey     = diag.UnknownKey
)

// Errorf reports that something was left out.
func (ld *Loader) Errorf(at Pos, code Code, format string, args ...any) {
	ld.findings.Errorf(at, code, format, args...)
}

// Warnf reports something that loads, but probably not as meant.
func (ld *Loader) Warnf(at Pos, code Code, format string, args ...any) {
	ld.findings.Warnf(at, code, format, args...)
}

// Notef reports a harmless habit.
func (ld *Loader) Notef(at Pos, code Code, format string, args ...any) {
	ld.findings.Notef(at, code, format, args...)
}

// Diagnostics returns the findings about everything loaded so far, cached files
// included, ordered by place. A finding that a file repeats, and a file that is
// missing in several places, appear once, with a count.
func (ld *Loader) Diagnostics() []Diagnostic {
	var all []Diagnostic
	origins := map[string]Pos{}
	for _, part := range ld.family() {
		all = append(all, part.findings.All()...)
		part.mu.Lock()
		for file, at := range part.origins {
			if first, ok := origins[file]; !ok || at.Compare(first) < 0 {
				origins[file] = at
			}
		}
		part.mu.Unlock()
	}
	all = MergeFindings(all)
	for i := range all {
		all[i].Via = chain(all[i].Pos.File, origins)
	}
	return all
}

// MergeFindings orders the findings of several loaders by place, reusing the slice. What they
// share appears once, and so does a file that is missing in several places.
func MergeFindings(all []Diagnostic) []Diagnostic {
	slices.SortStableFunc(all, func(a, b Diagnostic) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Message, b.Message), cmp.Compare(b.Count, a.Count))
	})
	all = slices.CompactFunc(all, func(a, b Diagnostic) bool { return a.Pos == b.Pos && a.Message == b.Message })
	first := map[string]int{}
	merged := all[:0]
	for _, d := range all {
		if d.Code == FileNotFound {
			if i, ok := first[d.Message]; ok {
				merged[i].Count += d.Count
				continue
			}
			first[d.Message] = len(merged)
		}
		merged = append(merged, d)
	}
	return merged
}

// chain follows the references that led to a file, and stops short of a cycle.
func chain(file string, origins map[string]Pos) []Pos {
	var via []Pos
	for at, ok := origins[file]; ok && at.File != file && len(via) < maxNesting; at, ok = origins[at.File] {
		if slices.ContainsFunc(via, func(p Pos) bool { return p.File == at.File }) {
			break
		}
		via = append(via, at)
	}
	return via
}

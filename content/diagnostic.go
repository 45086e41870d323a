package content

import (
	"cmp"
	"slices"

	"footplate/content/diag"
)

// Errorf reports that something was left out.
func (ld *Loader) Errorf(at diag.Pos, code diag.Code, format string, args ...any) {
	ld.findings.Errorf(at, code, format, args...)
}

// Warnf reports something that loads, but probably not as meant.
func (ld *Loader) Warnf(at diag.Pos, code diag.Code, format string, args ...any) {
	ld.findings.Warnf(at, code, format, args...)
}

// Notef reports a harmless habit.
func (ld *Loader) Notef(at diag.Pos, code diag.Code, format string, args ...any) {
	ld.findings.Notef(at, code, format, args...)
}

// Diagnostics returns the findings about everything loaded so far, cached files
// included, ordered by place. A finding that a file repeats, and a file that is
// missing in several places, appear once, with a count.
func (ld *Loader) Diagnostics() []diag.Diagnostic {
	var all []diag.Diagnostic
	origins := map[string]diag.Pos{}
	for _, part := range ld.withAdopted() {
		all = append(all, part.findings.All()...)
		part.mu.Lock()
		for file, at := range part.origins {
			first, ok := origins[file]
			if !ok || at.Compare(first) < 0 {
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
func MergeFindings(all []diag.Diagnostic) []diag.Diagnostic {
	slices.SortStableFunc(all, func(a, b diag.Diagnostic) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Message, b.Message), cmp.Compare(b.Count, a.Count))
	})
	first, absorbed := map[string]int{}, map[int][]diag.Diagnostic{}
	merged := all[:0]
	var previous diag.Diagnostic
	last := -1 // the merged finding that holds the previous one
	for _, d := range all {
		if last >= 0 && d.Pos == previous.Pos && d.Message == previous.Message {
			if !slices.Equal(d.Others, previous.Others) {
				d.Count = 0
				absorbed[last] = append(absorbed[last], d)
			}
			continue
		}
		previous, last = d, len(merged)
		if d.Code == diag.FileNotFound {
			if i, ok := first[d.Message]; ok {
				absorbed[i], last = append(absorbed[i], d), i
				continue
			}
			first[d.Message] = len(merged)
		}
		merged = append(merged, d)
	}
	for i, others := range absorbed {
		merged[i].Absorb(others...)
	}
	return merged
}

// chain follows the references that led to a file, and stops short of a cycle.
func chain(file string, origins map[string]diag.Pos) []diag.Pos {
	var via []diag.Pos
	for at, ok := origins[file]; ok && at.File != file && len(via) < maxNesting; at, ok = origins[at.File] {
		if slices.ContainsFunc(via, func(p diag.Pos) bool { return p.File == at.File }) {
			break
		}
		via = append(via, at)
	}
	return via
}

package scan

import (
	"cmp"
	"iter"
	"path"
	"strings"
	"unicode"

	"footplate/content/diag"
)

// longestName keeps the edit distance, which is quadratic, away from junk.
const longestName = 80

// A Suggestion is the name that a misspelt one probably stands for.
type Suggestion struct {
	Wrong string
	Name  string // "" if no name is near
	Sure  bool   // one slip of the fingers makes it, and no other name is as near
}

// Suggest finds the name nearest to a misspelt one, ignoring case.
func Suggest(wrong string, names iter.Seq[string]) Suggestion {
	s := Suggestion{Wrong: wrong}
	if len(wrong) > longestName {
		return s
	}
	wrong = strings.ToLower(wrong)
	tooFar := min(1+len(wrong)/5, 3) + 1
	least, alone := tooFar, false
	for name := range names {
		gap := len(name) - len(wrong)
		if gap > least || -gap > least {
			continue
		}
		switch d := editDistance(wrong, strings.ToLower(name)); {
		case d < least:
			s.Name, least, alone = name, d, true
		case d == least && d < tooFar && name != s.Name:
			s.Name, alone = min(name, s.Name), false
		}
	}
	s.Sure = alone && least == 1 && isSlip(wrong, strings.ToLower(s.Name))
	return s
}

// isSlip reports whether a word that is one edit from a name can only be that name. A short word may
// be another word, a digit has a meaning, and authors switch a command off by adding a letter at one end.
func isSlip(wrong, name string) bool {
	const shortest = 5
	wrong, name = strings.TrimPrefix(wrong, "."), strings.TrimPrefix(name, ".")
	return len(name) >= shortest && !strings.Contains(wrong, name) && !strings.ContainsFunc(wrong+name, unicode.IsDigit)
}

// SuggestFile is Suggest for the name of a file. The extension is left out of the comparison, since it
// makes all short names look alike. It is never sure, because the named file may simply be missing.
func SuggestFile(wrong string, names iter.Seq[string]) Suggestion {
	stem := func(name string) string { return strings.ToLower(strings.TrimSuffix(name, path.Ext(name))) }
	wanted := stem(wrong)
	s := Suggest(wrong, func(yield func(string) bool) {
		for name := range names {
			if len(name) <= longestName && editDistance(wanted, stem(name)) <= (len(wanted)+1)/4 && !yield(name) {
				return
			}
		}
	})
	s.Sure = false
	return s
}

// Hint returns `; did you mean "X"?`, or "" if no name is near.
func (s Suggestion) Hint() string {
	if s.Name == "" {
		return ""
	}
	return `; did you mean "` + s.Name + `"?`
}

// Advice is Hint, with other advice for a name that is near to none.
func (s Suggestion) Advice() string { return cmp.Or(s.Hint(), "; correct it, or remove it") }

// Offer returns a reporter whose findings carry the suggestion as a fix. at is where the wrong name begins.
func (s Suggestion) Offer(r diag.Reporter, at diag.Pos) diag.Reporter {
	if s.Name == "" {
		return r
	}
	return diag.Offering(r, diag.Fix{Pos: at, Old: s.Wrong, New: s.Name, Sure: s.Sure})
}

// DidYouMean returns the hint for a misspelt name.
func DidYouMean(wrong string, names iter.Seq[string]) string { return Suggest(wrong, names).Hint() }

// Correction returns the advice for a misspelt name.
func Correction(wrong string, names iter.Seq[string]) string { return Suggest(wrong, names).Advice() }

// editDistance counts the insertions, deletions, changes and swaps between a and b.
func editDistance(a, b string) int {
	var rows [3][2 * longestName]int
	if len(b) >= len(rows[0]) { // lower case can make a name three times as long, if it is not UTF-8
		return max(len(a), len(b))
	}
	older, old, row := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		old[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			d := old[j]
			if a[i] != b[j] {
				d = 1 + min(d, old[j+1], row[j])
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				d = min(d, older[j-1]+1)
			}
			row[j+1] = d
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}

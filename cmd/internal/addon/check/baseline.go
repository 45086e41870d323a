package check

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"footplate/cmd/internal/system/userfile"
	"footplate/content/diag"
)

// baselineVersion is the version of the JSON that check prints.
const baselineVersion = 1

// maxBaselineSize is far above the JSON for a whole library with all its notes.
const maxBaselineSize = 256 << 20

// A Baseline is the findings of an earlier check. It knows a finding by its file, code and cause, and
// not by its line, so that it still holds when lines or the whole library have moved.
type Baseline map[identity][]earlier

type identity struct {
	code        diag.Code
	name, cause string // of the file, and from the message
}

// An earlier is one finding of a baseline.
type earlier struct {
	file   string // from its library on
	count  int
	places []placeJSON
}

// ReadBaseline reads what check --json printed, in this release or an earlier one.
func ReadBaseline(name string) (Baseline, error) {
	data, err := userfile.Read(name, maxBaselineSize)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline %s: %w", name, userfile.Cause(err))
	}
	doc := Document{Version: 1} // which release 1.0.0 does not write
	err = userfile.DecodeJSON(data, &doc, &doc.Version, baselineVersion)
	if err == nil && doc.Diagnostics == nil {
		err = errors.New(`it has no list "diagnostics"`)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use %s as a baseline: %w; make one with check --json", name, err)
	}
	b := Baseline{}
	for _, f := range doc.Diagnostics {
		own := f.Count
		for _, member := range f.Folded {
			own -= member.Count
		}
		f.Count = own
		for _, member := range slices.Concat([]findingJSON{f}, f.Folded, f.Copies) {
			id := identityOf(member.Code, member.File, member.Message)
			b[id] = append(b[id], earlier{insideLibrary(member.File), max(member.Count, 1), append(member.Others, member.placeJSON)})
		}
	}
	return b, nil
}

// movable matches what changes in a message when lines or folders move: a line's number, and the
// folders before a name that is not in quotation marks.
var movable = regexp.MustCompile(`"[^"]*"|\blines? \d+|(?:\b(?:in|of|use|read|plug-in) |^)[^"]*[/\\]|\.\w+(?::\d+)+`)

func identityOf(code diag.Code, file, message string) identity {
	cause, _, _ := strings.Cut(message, "; ") // the advice may change with the files around
	if strings.Count(cause, `"`)%2 == 1 {
		cause = message
	}
	cause = movable.ReplaceAllStringFunc(cause, func(part string) string {
		if part[0] == '"' {
			return part
		}
		return strings.Fields(part + " x")[0][:1]
	})
	if code == diag.FileNotFound { // it is reported at whichever file names it first
		return identity{code: code, cause: cause}
	}
	return identity{code, path.Base(insideLibrary(file)), cause}
}

// samePath reports whether two paths may name one file, though seen from different folders.
func samePath(a, b string) bool {
	return strings.HasSuffix("/"+a, "/"+b) || strings.HasSuffix("/"+b, "/"+a)
}

// Filter returns the findings that are new, or that occur more often than they did.
func (b Baseline) Filter(findings []diag.Diagnostic) (fresh []diag.Diagnostic) {
	used := map[*earlier]int{}
	for _, d := range findings {
		id := identityOf(d.Code, d.Pos.File, d.Message)
		left := d.Count
		places := map[[2]int]bool{}
		for i := range b[id] {
			e := &b[id][i]
			if id.name != "" && !samePath(e.file, insideLibrary(d.Pos.File)) {
				continue
			}
			taken := min(left, e.count-used[e])
			left -= taken
			used[e] += taken
			for _, at := range e.places {
				places[[2]int{at.Line, at.Column}] = true
			}
		}
		if left == 0 {
			continue
		}
		known := d.Count - left
		if known > 0 {
			rest, _ := without(d, func(at diag.Pos) bool { return places[[2]int{at.Line, at.Column}] })
			d = rest
			if d.Count > left { // the lines have moved, so it cannot be told which places are new
				d.Message += fmt.Sprintf("; the baseline has only %d of these", known)
			}
		}
		fresh = append(fresh, d)
	}
	return fresh
}

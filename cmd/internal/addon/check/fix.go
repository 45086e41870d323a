package check

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"footplate/cmd/internal/addon/edit"
	"footplate/content/diag"
	"footplate/content/scan"
)

// A Correction is a fix that was made.
type Correction struct {
	diag.Fix
	Code diag.Code
}

// Line returns the correction in the form of a finding.
func (c Correction) Line() string {
	change := `"` + c.Old + `" is now "` + c.New + `"`
	if c.New == "" {
		change = `"` + c.Old + `" is removed`
	}
	return fmt.Sprintf("%s: fixed: %s [%s]", c.Pos, change, c.Code)
}

// Sure returns the fixes of some findings that have only one reading, ordered by place.
func Sure(findings []diag.Diagnostic) (all []Correction) {
	for _, d := range findings {
		for _, fix := range d.Fixes {
			if fix.Sure {
				all = append(all, Correction{fix, d.Code})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Correction) int { return a.Pos.Compare(b.Pos) })
	return slices.Compact(all)
}

// Correct makes the sure fixes of some findings of the result, and returns those that it made. Each file
// is written whole or not at all. A fix is passed over if a directive made its text, or if it overlaps
// another; a second check will find the latter again.
func (r Result) Correct(findings []diag.Diagnostic) (made []Correction, failures []error) {
	byFile := map[string][]Correction{}
	for _, c := range Sure(findings) {
		byFile[c.Pos.File] = append(byFile[c.Pos.File], c)
	}
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		done, err := r.sources[name].correct(byFile[name])
		if errors.Is(err, edit.ErrReadOnly) {
			err = edit.ErrReadOnly // without the file's name a second time
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s is not fixed: %w", name, err))
		} else {
			made = append(made, done...)
		}
	}
	return made, failures
}

func (s source) correct(wanted []Correction) (made []Correction, err error) {
	path, ok := s.file.OnDisk()
	if !ok {
		return nil, nil
	}

	data, err := s.file.Read()
	if err != nil {
		return nil, err
	}
	disputed := s.disputedLines(data)
	wanted = slices.DeleteFunc(wanted, func(c Correction) bool { return disputed[c.Pos.Line] })
	fixes := make([]diag.Fix, len(wanted))
	for i, c := range wanted {
		fixes[i] = c.Fix
	}
	history := edit.History{Encoding: s.decoders[0].EncodingOf(data)}
	err = history.Do("fix", func(step *edit.Step) error {
		document, err := step.Open(path)
		if err != nil {
			return err
		}
		applied, err := document.Apply(fixes)
		for _, i := range applied {
			made = append(made, wanted[i])
		}
		return err
	})
	return made, err
}

// disputedLines returns the lines that add-ons with different encodings read differently. A column
// there means one place to one add-on, and another place to the next.
func (s source) disputedLines(data []byte) map[int]bool {
	disputed := map[int]bool{}
	for _, other := range s.decoders[1:] {
		first := maps.Collect(scan.Lines(s.decoders[0].Decode(data)))
		for number, line := range scan.Lines(other.Decode(data)) {
			disputed[number] = disputed[number] || line != first[number]
		}
	}
	return disputed
}

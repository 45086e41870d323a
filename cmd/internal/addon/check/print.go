package check

import (
	"fmt"
	"io"
	"strings"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/system/term"
	"footplate/content"
	"footplate/content/diag"
)

// Line returns a finding as compilers print theirs: file:line:column: severity: message [code].
func Line(d diag.Diagnostic) string { return Group{Diagnostic: d}.Line() }

// Line returns the group as one finding.
func (g Group) Line() string {
	d := g.Diagnostic
	var remarks []string
	if len(g.Folded) > 0 {
		remarks = append(remarks, fmt.Sprintf("and %d more like it", g.Total()-1))
	} else if d.Count > 1 {
		remarks = append(remarks, fmt.Sprintf("%d times", d.Count))
	}
	copies := map[string]bool{}
	for _, other := range g.Copies {
		copies[other.Pos.File] = true
	}
	if len(copies) > 0 {
		remarks = append(remarks, "also in "+term.Count(len(copies), "similar file"))
	}
	for _, via := range d.Via {
		via.Column = 0
		remarks = append(remarks, "from "+via.String())
	}
	message := d.Message
	if len(remarks) > 0 {
		message += " (" + strings.Join(remarks, ", ") + ")"
	}
	d.Pos.Line, d.Pos.Column = max(d.Pos.Line, 1), max(d.Pos.Column, 1) // editors want all three
	return fmt.Sprintf("%s: %s: %s [%s]", d.Pos, d.Severity, message, d.Code)
}

// Tally returns "2 errors, 1 warning".
func Tally(findings []diag.Diagnostic) string {
	return term.Count(Count(findings, diag.Error), "error") + ", " + term.Count(Count(findings, diag.Warning), "warning")
}

// Summarise tells someone who wanted an add-on loaded, not checked, the worst of what is wrong with
// it. It says nothing unless something was left out, or its text may have been misread.
func Summarise(w io.Writer, addOn content.File, findings []diag.Diagnostic) {
	const most = 5
	shown := 0
	for _, d := range findings {
		if shown < most && (d.Severity == diag.Error || d.Code == "bad-encoding" && d.Severity == diag.Warning) {
			term.Line(w, "%s", Line(d))
			shown++
		}
	}
	if shown > 0 && shown < Count(findings, diag.Error)+Count(findings, diag.Warning) {
		term.Line(w, "%s: %s in all; footplate check lists them", addOn.Name(), Tally(findings))
	}
}

type (
	placeJSON struct {
		File   string `json:"file"`
		Line   int    `json:"line"`
		Column int    `json:"column"`
	}
	findingJSON struct {
		Severity string    `json:"severity"`
		Code     diag.Code `json:"code"`
		placeJSON
		Message string      `json:"message"`
		Count   int         `json:"count"`
		Via     []placeJSON `json:"via"`

		Others []placeJSON   `json:"others,omitempty"`
		Fixes  []fixJSON     `json:"fixes,omitempty"`
		Folded []findingJSON `json:"folded,omitempty"`
		Copies []findingJSON `json:"copies,omitempty"`
	}
	fixJSON struct {
		placeJSON
		Old  string    `json:"old"`
		New  string    `json:"new"`
		Sure bool      `json:"sure"`
		Code diag.Code `json:"code,omitempty"`
	}
	// Document is findings in the form that --json prints.
	Document struct {
		Diagnostics []findingJSON `json:"diagnostics"`
		Fixed       []fixJSON     `json:"fixed,omitempty"`
		Version     int           `json:"version,omitempty"` // only from check, whose output users keep as a baseline
	}
)

// AsDocument returns findings ready to be written as JSON.
func AsDocument(findings []diag.Diagnostic) Document {
	return Document{Diagnostics: NewDocument(Apart(findings), nil).Diagnostics}
}

// NewDocument returns groups of findings, and the corrections that were made, ready to be written as JSON.
func NewDocument(groups []Group, made []Correction) Document {
	doc := Document{Diagnostics: []findingJSON{}, Version: baselineVersion}
	for _, g := range groups {
		f := asJSON(g.Diagnostic)
		f.Count = g.Total()
		for _, d := range g.Folded {
			f.Folded = append(f.Folded, asJSON(d))
		}
		for _, d := range g.Copies {
			f.Copies = append(f.Copies, asJSON(d))
		}
		doc.Diagnostics = append(doc.Diagnostics, f)
	}
	for _, c := range made {
		doc.Fixed = append(doc.Fixed, fixJSON{placeJSON(c.Pos), c.Old, c.New, c.Sure, c.Code})
	}
	return doc
}

func asJSON(d diag.Diagnostic) findingJSON {
	f := findingJSON{Severity: d.Severity.String(), Code: d.Code, placeJSON: placeJSON(d.Pos), Message: d.Message, Count: d.Count, Via: []placeJSON{}}
	for _, at := range d.Via {
		f.Via = append(f.Via, placeJSON(at))
	}
	for _, at := range d.Others {
		f.Others = append(f.Others, placeJSON(at))
	}
	for _, fix := range d.Fixes {
		f.Fixes = append(f.Fixes, fixJSON{placeJSON: placeJSON(fix.Pos), Old: fix.Old, New: fix.New, Sure: fix.Sure})
	}
	return f
}

// Subjects returns what was checked, as "2 routes, 1 train".
func (r Result) Subjects() string {
	var subjects []string
	for i, n := range [...]int{r.Routes, r.Objects, r.Trains} {
		if n > 0 {
			subjects = append(subjects, term.Count(n, (addon.Route+addon.Kind(i)).String()))
		}
	}
	return strings.Join(subjects, ", ")
}

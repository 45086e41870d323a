package scan

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"footplate/content/diag"
)

// Section is a "[Name]" line and the lines under it.
type Section struct {
	Name    string // as written, without brackets; "" for lines before the first heading
	Pos     diag.Pos
	NamePos diag.Pos // in a file of "[Name]" lines
	Entries []Entry
}

// Entry is a "Key = Value" line. A line with no "=" is all Key, and Bare.
type Entry struct {
	Key, Value    string // as written, trimmed
	Bare          bool
	Pos, ValuePos diag.Pos
}

// maxSectionLines is far above the few thousand lines of the largest real files.
const maxSectionLines = 250_000

// Sections splits a file of "[Name]" and "Key = Value" lines. It drops ";"
// comments, empty lines, and a spreadsheet's padding commas and quotation marks.
func Sections(r diag.Reporter, file, text string) []Section {
	var sections []Section
	lines := 0
	for number, raw := range Lines(text) {
		raw, _, _ = strings.Cut(raw, ";")
		raw = strings.ReplaceAll(raw, `"`, " ") // a space keeps columns true
		raw = strings.TrimRightFunc(raw, func(c rune) bool { return c == ',' || unicode.IsSpace(c) })
		line := strings.TrimSpace(raw)
		if line == "" {
			continue
		}
		lines++
		if lines > maxSectionLines {
			r.Errorf(diag.Pos{File: file, Line: number}, diag.LimitExceeded, "the file has over %d lines, and is left out; split it", maxSectionLines)
			return nil
		}
		tail := func(rest string) diag.Pos {
			return diag.Pos{File: file, Line: number, Column: 1 + utf8.RuneCountInString(raw[:len(raw)-len(rest)])}
		}
		if name, ok := strings.CutPrefix(line, "["); ok {
			namePos := tail(strings.TrimSpace(name))
			name, _, closed := strings.Cut(name, "]")
			if !closed {
				fix := diag.Fix{Pos: tail(line), Old: line, New: line + "]", Sure: !strings.ContainsAny(name, "[=})")}
				diag.Offering(r, fix).Warnf(tail(line), diag.BadSyntax, "the heading %q lacks its closing bracket; add \"]\"", line)
			}
			sections = append(sections, Section{Name: strings.TrimSpace(name), Pos: tail(line), NamePos: namePos})
			continue
		}
		if sections == nil {
			sections = append(sections, Section{Pos: tail(line)})
		}
		key, value, assigned := strings.Cut(line, "=")
		value = strings.TrimSpace(value)
		last := &sections[len(sections)-1]
		last.Entries = append(last.Entries, Entry{strings.TrimSpace(key), value, !assigned, tail(line), tail(value)})
	}
	return sections
}

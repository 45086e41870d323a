// Package diag holds the findings that loaders make about content.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"sync"
)

// Severity says how much a finding matters.
type Severity uint8

// The severities, weakest first.
const (
	Note    Severity = iota // a harmless habit
	Warning                 // loads, but probably not as its author meant
	Error                   // something was left out
)

// String returns "note", "warning" or "error".
func (s Severity) String() string { return [...]string{"note", "warning", "error"}[s] }

// Code is the stable name of a kind of finding, such as "file-not-found".
type Code string

// Codes that every format shares. The manual lists all codes.
const (
	FileNotFound    Code = "file-not-found"
	FileUnreadable  Code = "file-unreadable"
	OutsideLibrary  Code = "outside-library"
	IncludeCycle    Code = "include-cycle"
	LimitExceeded   Code = "limit-exceeded"
	Unsupported     Code = "unsupported"
	BadEncoding     Code = "bad-encoding"
	BadImage        Code = "bad-image"
	BadSyntax       Code = "bad-syntax"
	BadNumber       Code = "bad-number"
	LooseNumber     Code = "loose-number"
	ExtraArguments  Code = "extra-arguments"
	BadValue        Code = "bad-value"
	UnknownCommand  Code = "unknown-command"
	UnknownSection  Code = "unknown-section"
	UnknownKey      Code = "unknown-key"
	tooManyFindings Code = "too-many-findings"
)

// Pos is a place in a file. Line and Column count from 1; 0 means the whole file or line.
type Pos struct {
	File         string // as content.File.String gives it
	Line, Column int
}

// String gives the place as compilers print it, leaving out what is unknown.
func (p Pos) String() string {
	s := p.File
	if p.Line > 0 {
		s += ":" + strconv.Itoa(p.Line)
		if p.Column > 0 {
			s += ":" + strconv.Itoa(p.Column)
		}
	}
	return s
}

// Compare orders places by file, line and column.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// Diagnostic is one finding about content. Its Code is stable, but its Message may be reworded.
type Diagnostic struct {
	Severity Severity
	Code     Code
	Pos      Pos    // where it first occurs
	Message  string // the cause, and what to do
	Count    int    // how often it occurs; at least 1
	Via      []Pos  // the references that led to the file, nearest first
	Others   []Pos  // where else it occurs, in order; a place that is read twice is listed once
	Fixes    []Fix  // for each of its places that has one, in order
}

// Reporter is where a parser sends its findings. A List is one, and so is a content.Loader.
type Reporter interface {
	Errorf(at Pos, code Code, format string, args ...any)
	Warnf(at Pos, code Code, format string, args ...any)
	Notef(at Pos, code Code, format string, args ...any)
}

// Discard is a Reporter that drops every finding.
type Discard struct{}

func (Discard) Errorf(Pos, Code, string, ...any) {}
func (Discard) Warnf(Pos, Code, string, ...any)  {}
func (Discard) Notef(Pos, Code, string, ...any)  {}

// maxFindings bounds the memory that one garbled file can take.
const maxFindings = 5000

// maxRepeats bounds the further places, with their fixes, that a list keeps. Later ones are only counted.
const maxRepeats = 100_000

// List gathers findings, counting the repeats within a file. The zero value is
// ready, and safe for concurrent use.
type List struct {
	mu      sync.Mutex
	found   []Diagnostic
	index   map[repeat]int
	repeats int
}

type repeat struct {
	file, message string
	code          Code
}

// Errorf reports that something was left out.
func (l *List) Errorf(at Pos, code Code, format string, args ...any) {
	l.add(Error, at, code, fmt.Sprintf(format, args...), fixesAmong(args))
}

// Warnf reports something that loads, but probably not as meant.
func (l *List) Warnf(at Pos, code Code, format string, args ...any) {
	l.add(Warning, at, code, fmt.Sprintf(format, args...), fixesAmong(args))
}

// Notef reports a harmless habit.
func (l *List) Notef(at Pos, code Code, format string, args ...any) {
	l.add(Note, at, code, fmt.Sprintf(format, args...), fixesAmong(args))
}

func (l *List) add(severity Severity, at Pos, code Code, message string, fixes []Fix) {
	message = shorten(message)
	l.mu.Lock()
	defer l.mu.Unlock()
	key := repeat{at.File, message, code}
	i, seen := l.index[key]
	// Each severity has room of its own, so that a flood of notes cannot hide an error.
	if !seen && len(l.found) >= maxFindings*(1+int(severity)) {
		code, message = tooManyFindings, "further "+severity.String()+"s are not listed; mend the others first"
		key, fixes = repeat{"", message, code}, nil
		i, seen = l.index[key]
	}
	if seen {
		d := &l.found[i]
		d.Count++
		if at.Compare(d.Pos) < 0 {
			d.Pos, at = at, d.Pos
		}
		if at != d.Pos && l.repeats < maxRepeats && code != tooManyFindings {
			l.repeats++
			d.Others, d.Fixes = append(d.Others, at), append(d.Fixes, fixes...)
		}
		return
	}
	if l.index == nil {
		l.index = map[repeat]int{}
	}
	l.index[key] = len(l.found)
	l.found = append(l.found, Diagnostic{Severity: severity, Code: code, Pos: at, Message: message, Count: 1, Fixes: fixes})
}

// shorten cuts the middle out of a message that quotes a monstrous piece of a file.
func shorten(message string) string {
	const kept = 400 // characters at each end
	if len(message) <= 2*kept {
		return message
	}
	runes := []rune(message)
	if len(runes) <= 2*kept {
		return message
	}
	return string(runes[:kept]) + "…" + string(runes[len(runes)-kept:])
}

// All returns a copy of the findings, in the order in which they were made.
func (l *List) All() []Diagnostic {
	l.mu.Lock()
	defer l.mu.Unlock()
	all := slices.Clone(l.found)
	for i := range all {
		all[i].Absorb() // which orders its lists
	}
	return all
}

// CopyTo gives an empty list the findings so far. Nothing more may be added to that one.
func (l *List) CopyTo(other *List) { other.found = l.All() }

// Absorb adds the count, places and fixes of another finding, whose first place is not before this one's.
// It makes new lists, so copies of the finding stay as they are.
func (d *Diagnostic) Absorb(others ...Diagnostic) {
	places, fixes := slices.Clone(d.Others), slices.Clone(d.Fixes)
	for _, other := range others {
		d.Count += other.Count
		places, fixes = append(append(places, other.Pos), other.Others...), append(fixes, other.Fixes...)
	}
	slices.SortFunc(places, Pos.Compare)
	slices.SortStableFunc(fixes, func(a, b Fix) int { return a.Pos.Compare(b.Pos) })
	d.Others = slices.DeleteFunc(slices.Compact(places), func(at Pos) bool { return at == d.Pos })
	d.Fixes = slices.Compact(fixes)
}

package logbook

import (
	"fmt"
	"io"
	"strings"
	"time"

	"footplate/cmd/internal/config"
	"footplate/cmd/internal/system/term"
	"footplate/sim"
)

// A Report is a book as --json prints it.
type Report struct {
	Drives []Entry  `json:"drives"`
	Best   []Entry  `json:"best"`
	Totals Totals   `json:"totals"`
	Damage []Damage `json:"damaged"`
}

// Report returns the book for programs. No list in it is null.
func (b *Book) Report() Report {
	r := Report{Drives: []Entry{}, Best: []Entry{}, Totals: b.Totals, Damage: append([]Damage{}, b.Damage...)}
	for i, e := range b.Drives {
		e.Saves, e.Stops, e.Aids = nil, append([]sim.StopReport{}, e.Stops...), append([]config.Aid{}, e.Aids...)
		r.Drives = append(r.Drives, e)
		if b.IsBest(&b.Drives[i]) {
			r.Best = append(r.Best, e)
		}
	}
	return r
}

// Print writes the book for people: the drives with the latest last, the best scores and the totals.
func (b *Book) Print(w io.Writer) {
	if len(b.Drives) == 0 {
		term.Line(w, "The logbook has no drives.")
		return
	}
	term.Line(w, "%-16s  %12s  %7s  %9s  %s", "Drives", "Score", "On time", "Distance", "Route and train")
	for i := len(b.Drives) - 1; i >= 0; i-- {
		b.Drives[i].print(w)
	}
	if len(b.Bests) > 0 {
		term.Line(w, "")
		term.Line(w, "Best scores")
	}
	for _, e := range b.Bests {
		e.print(w)
	}
	t := b.Totals
	term.Line(w, "")
	term.Line(w, "%s. You have driven %.1f km in %v, and finished %d.", term.Count(t.Drives, "drive"), t.Distance/1000, time.Duration(t.Seconds)*time.Second, t.Finished)
	if t.Stops > 0 {
		term.Line(w, "%s, %d on time, on average %.1f m from the mark.", term.Count(t.Stops, "stop"), t.OnTime, t.MeanError)
	}
	term.Line(w, "%s passed at danger.", term.Count(t.PassedAtDanger, "signal"))
}

func (e *Entry) print(w io.Writer) {
	score, onTime := fmt.Sprint(e.Score), "-"
	if e.Possible > 0 {
		score = fmt.Sprintf("%d of %d", e.Score, e.Possible)
	}
	if len(e.Stops) > 0 {
		onTime = fmt.Sprintf("%d of %d", e.OnTime(), len(e.Stops))
	}
	term.Line(w, "%s  %12s  %7s  %6.1f km  %s, %s%s", e.When.Local().Format("2006-01-02 15:04"), score, onTime,
		e.Distance/1000, e.Route.Title, e.Train.Title, e.remarks())
}

// remarks gives the ending, the conditions and the aids in the words of the file.
func (e *Entry) remarks() string {
	var words []string
	for _, each := range []struct {
		holds bool
		word  string
	}{
		{e.Ending != "", string(e.Ending)}, {e.Weather != "", e.Weather}, {e.Lesson, "lesson"}, {e.Computer, "computer"},
		{e.Resumed, "resumed"}, {e.Jumped, "jumped"}, {e.Rewound, "rewound"},
	} {
		if each.holds {
			words = append(words, each.word)
		}
	}
	for _, aid := range e.Aids {
		words = append(words, string(aid))
	}
	if len(words) == 0 {
		return ""
	}
	return " (" + strings.Join(words, ", ") + ")"
}

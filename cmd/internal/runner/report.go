package runner

import (
	"context"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"footplate/cmd/internal/system/term"
	"footplate/cmd/internal/wording"
	"footplate/cmd/internal/wording/lang"
	"footplate/content/units"
	"footplate/sim"
)

// Simulate runs as fast as it can for some seconds or, if those are negative, until the run or the
// replay is over. each, unless nil, is called before the first tick and after every one.
func (d *Run) Simulate(ctx context.Context, seconds float64, each func(tick int)) {
	const ticksPerLook = 1000 // at ctx
	last := int(math.Round(seconds / sim.Tick.Seconds()))
	for tick := 0; ; tick++ {
		if each != nil {
			each(tick)
		}
		over := tick >= last
		if seconds < 0 {
			over = d.World.Ending() != "" && !d.Replaying()
		}
		if over || tick%ticksPerLook == 0 && ctx.Err() != nil || !d.Step() {
			return
		}
	}
}

// Tracer returns a function for Simulate that writes the run to w as CSV, a row each half second.
func (d *Run) Tracer(w io.Writer) func(tick int) {
	const ticksPerRow, perUnit = int(time.Second / 2 / sim.Tick), 1e4
	var values []float64
	line := []byte(strings.Join(sim.TraceColumns(), ",") + "\n")
	return func(tick int) {
		if tick%ticksPerRow != 0 {
			return
		}
		values = d.World.AppendTrace(values[:0])
		for _, v := range values {
			line = append(strconv.AppendFloat(line, math.Round(v*perUnit)/perUnit+0, 'f', -1, 64), ',')
		}
		line[len(line)-1] = '\n'
		_, _ = w.Write(line) // a buffered writer keeps its error for the flush
		line = line[:0]
	}
}

// A Report is a run's report as --json prints it, with its log in words.
type Report struct {
	sim.Report
	Log []logLine `json:"log"`
}

type logLine struct {
	Time   float64     `json:"time_s"`
	At     float64     `json:"at_m"`
	Kind   sim.LogKind `json:"kind"`
	Text   string      `json:"text"`
	Points int         `json:"points"`
}

// JSONReport puts a report's log into words.
func JSONReport(r sim.Report) Report {
	log := make([]logLine, len(r.Log))
	for i, e := range r.Log {
		log[i] = logLine{e.Time, e.At, e.Kind, wording.Text(e.Message, wording.KMH), e.Points}
	}
	return Report{r, log}
}

// PrintReport writes a run's log and score for people.
func PrintReport(w io.Writer, r sim.Report) {
	for _, e := range r.Log {
		term.Line(w, "%s %8.0f m %+5d  %s", units.Clock(e.Time), e.At, e.Points, wording.Text(e.Message, wording.KMH))
	}
	if len(r.Log) > 0 {
		term.Line(w, "")
	}
	say := func(text string) { term.Line(w, "%s", text) }
	taken := time.Duration(r.Simulated * float64(time.Second)).Round(time.Second)
	say(lang.Text("{outcome} after {duration} and {distance} km.", wording.OutcomeOf(&r), taken.String(), lang.Number(r.Distance/1000, 2)))
	over, score := lang.Text("never over the limit"), strconv.Itoa(r.Score)
	if r.MaxOverspeedKmh > 0 {
		over = lang.Text("at most {speed} km/h over the limit", lang.Number(r.MaxOverspeedKmh, 1))
	}
	if r.BestScore > 0 {
		score = lang.Text("{score} of {best}", score, strconv.Itoa(r.BestScore))
	}
	say(lang.Text("{facts}.", lang.Series(lang.Count(len(r.Stops), "{n} stop", "{n} stops"),
		lang.Count(r.PassedAtDanger, "{n} signal passed at danger", "{n} signals passed at danger"),
		lang.Count(r.Interventions, "{n} safety intervention", "{n} safety interventions"), over)))
	if len(r.Stops) > 0 {
		say(punctuality(r.Stops))
	}
	say(lang.Text("Score {score}.", score))
}

// punctuality says whether the timetable was kept at one or more stops.
func punctuality(stops []sim.StopReport) string {
	late, worst := 0, stops[0]
	for _, stop := range stops {
		if stop.Late > sim.GoodLateness {
			late++
		}
		if stop.Late > worst.Late {
			worst = stop
		}
	}
	if late == 0 {
		return lang.Text("Late at no stop.")
	}
	return lang.Count(late, "Late at {n} stop, and most at {station}, by {duration}.", "Late at {n} stops, and most at {station}, by {duration}.",
		worst.Station, (time.Duration(worst.Late) * time.Second).String())
}

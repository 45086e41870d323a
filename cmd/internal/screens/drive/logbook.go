package drive

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/logbook"
	"footplate/cmd/internal/runner"
	"footplate/cmd/internal/system/pathtext"
	"footplate/sim"
	"footplate/train"
)

// A logging is what a drive keeps in order to write its entry in the logbook.
type logging struct {
	folder logbook.Folder // empty until the drive is being logged
	kept   bool           // the train has moved or the driver saves or records, so the drive's files are written
	entry  logbook.Entry
	from   sim.Report       // how the run stood then
	past   func() *pastRuns // waits until they have been read

	elapsed  float64    // the world's seconds in the last frame
	ending   sim.Ending // likewise
	finished bool       // the entry is of a finished run, which driving on does not spoil
	score    int        // in that entry

	writes writeQueue
	err    error // why the latest one failed
}

// pastRuns are what the logbook had, when a drive began, that bears on it.
type pastRuns struct {
	best       *logbook.Entry // on this route with this train; may be nil
	bestSpeeds []sample
	saver      *logbook.Entry  // the drive that this one continues; may be nil
	lead       []logbook.Point // its speeds up to the save
}

func (d *Drive) addOns() (route, stock logbook.AddOn) {
	return logbook.AddOnOf(d.Route.File, runner.Title(d.Route.File)), logbook.AddOnOf(d.Train.File, train.NameOf(d.Train.File))
}

// beginLogging starts the entry and its recording, and reads the logbook in the background.
func (d *Drive) beginLogging(s *screen.Stage) {
	g, now := &d.logging, time.Now()
	g.folder, g.from, g.elapsed, g.ending = logbook.In(d.settings.Dir), d.World.Report(), d.World.Elapsed(), d.World.Ending()
	g.entry = logbook.Entry{ID: logbook.NewID(now), When: now.Round(time.Millisecond), Weather: d.World.Options.Weather}
	g.entry.Route, g.entry.Train = d.addOns()
	g.entry.Resumed = g.elapsed > 0
	if d.Recording != "" {
		full, _ := filepath.Abs(d.Recording) // without it, the drive can be watched only while it is recent
		g.entry.Recording = pathtext.Path(full)
	}
	folder, entry, hash, at := g.folder, g.entry, g.from.StateHash, d.World.Status().At
	g.past = sync.OnceValue(func() *pastRuns { return readPastRuns(folder, &entry, hash, at) })
	go g.past()
	path, err := g.folder.NewRecording(g.entry.ID)
	if err == nil {
		err = d.RecordHeld(path)
	}
	tellOfRecording(s, err)
}

func tellOfRecording(s *screen.Stage, err error) {
	if err != nil {
		s.ToastError(fmt.Errorf("the drive is not being recorded for the logbook: %w", err))
	}
}

// enterInLogbook writes the drive's first files, unless it has them or is not being logged.
func (d *Drive) enterInLogbook() {
	g := &d.logging
	if g.folder == "" || g.kept {
		return
	}
	g.kept = true
	d.writeEntry() // so that the recording is never without an entry, by which it is deleted in time
	tellOfRecording(d.autosaves.stage, d.PublishRecording())
}

// readPastRuns finds them for a drive that begins at a track position, in the state with a hash.
func readPastRuns(folder logbook.Folder, e *logbook.Entry, hash string, at float64) *pastRuns {
	book := folder.Read()
	p := &pastRuns{best: book.Best(e.Route.Key(), e.Train.Key())}
	if p.best != nil {
		speeds, _ := folder.Speeds(p.best.ID) // without them the graph has one line fewer
		for _, point := range speeds {
			p.bestSpeeds = append(p.bestSpeeds, sample{at: point[0], speed: point[1]})
		}
	}
	if e.Resumed {
		p.saver = book.Saver(hash)
	}
	if p.saver != nil {
		speeds, _ := folder.Speeds(p.saver.ID) // likewise
		for i, point := range speeds {
			if i == 0 || math.Abs(point[0]-at) < math.Abs(p.lead[len(p.lead)-1][0]-at) {
				p.lead = speeds[:i+1]
			}
		}
	}
	return p
}

// keepLogbook notes what help the driver has in this frame, and writes the entry when the run ends.
func (d *Drive) keepLogbook(s *screen.Stage) {
	g := &d.logging
	if g.folder == "" {
		if !d.Unlogged && !d.Replaying() && d.settings.Dir != "" {
			d.beginLogging(s)
		}
		return
	}
	e, elapsed, ending := &g.entry, d.World.Elapsed(), d.World.Ending()
	e.Rewound = e.Rewound || elapsed < g.elapsed
	e.Computer = e.Computer || elapsed > g.elapsed && d.World.Status().Computer
	if d.moved || d.Recording != "" { // a recording that the driver asked for is watched from its entry
		d.enterInLogbook()
	}
	if ending != g.ending && ending != "" {
		if g.finished && isFinish(ending) { // it has gone back and finished again, which counts only if that is better
			again := d.entryNow(new(d.World.Report()))
			g.finished = !again.Ranked() || again.Score <= g.score
		}
		d.writeEntry()
	}
	g.elapsed, g.ending = elapsed, ending
	g.writes.poll(d.finishEntry)
}

func isFinish(e sim.Ending) bool { return e == sim.Finished || e == sim.Lapped }

// entryNow returns the drive's entry as the run stands in a report, but for what an earlier drive adds.
func (d *Drive) entryNow(now *sim.Report) logbook.Entry {
	g := &d.logging
	e := g.entry
	e.Ending, e.Score, e.Possible = now.Ending, now.Score, now.BestScore
	e.Seconds = sim.Round(max(now.Simulated-g.from.Simulated, 0), 2)
	e.Distance = sim.Round(math.Abs(now.Distance-g.from.Distance), 2)
	e.Stops = now.Stops[min(len(g.from.Stops), len(now.Stops)):]
	e.PassedAtDanger = max(now.PassedAtDanger-g.from.PassedAtDanger, 0)
	e.Jumped = slices.ContainsFunc(now.Log, func(l sim.LogEntry) bool { return l.Kind == sim.LogJump })
	e.Aids, e.Lesson = d.AidsUsed(), d.Lesson != nil
	e.Saves = slices.Clone(e.Saves)
	if isFinish(g.from.Ending) { // the drive that finished this run has its entry
		e.Ending, e.Untraced = "", true
	}
	return e
}

// inherit gives a resumed drive's entry the conditions of the drive that it continues.
func (p *pastRuns) inherit(e *logbook.Entry) {
	if p.saver != nil {
		e.Conditions = e.After(p.saver.Conditions)
	} else {
		e.Untraced = e.Resumed
	}
}

// logSave writes the entry with the state that is being saved, so that resuming that finds it.
func (d *Drive) logSave() {
	const mostSaves = 1000
	g := &d.logging
	if g.folder != "" && !g.finished {
		g.entry.Saves = slices.Compact(append(g.entry.Saves[max(len(g.entry.Saves)-mostSaves, 0):], d.World.Hash()))
		d.writeEntry()
	}
}

// Save writes the run's state to a file, and brings the logbook up to date.
func (d *Drive) Save(path string) error {
	d.enterInLogbook() // without an entry, a drive resumed from this save could not be a best score
	d.logSave()
	return d.Run.Save(path)
}

// writeEntry takes the entry at once, and writes it in the background, after any earlier one.
func (d *Drive) writeEntry() {
	g := &d.logging
	if !g.kept || g.finished {
		return
	}
	report := d.World.Report()
	entry, speeds := d.entryNow(&report), d.graph.points()
	g.finished, g.score = isFinish(entry.Ending), entry.Score
	folder, past := g.folder, g.past
	g.writes.add(func() error {
		past().inherit(&entry)
		return folder.Write(entry, slices.Concat(past().lead, speeds))
	})
}

// finishEntry takes the outcome of a write, and tells the player of a failure.
func (d *Drive) finishEntry(err error) {
	g := &d.logging
	g.err = nil
	if err != nil {
		g.finished = false // so that leaving tries again
		g.err = fmt.Errorf("the drive was not written in the logbook: %w", err)
		d.autosaves.stage.ToastError(g.err)
	}
}

// closeLogbook writes the entry for the last time, and waits until it is on the disk.
func (d *Drive) closeLogbook() {
	g := &d.logging
	if !d.inFrame {
		d.writeEntry()
	}
	g.writes.wait(d.finishEntry)
	if g.kept {
		g.folder.Tidy(g.entry.ID)
	}
}

// LogbookErr returns why the drive's entry could not be written, or nil.
func (d *Drive) LogbookErr() error { return d.logging.err }

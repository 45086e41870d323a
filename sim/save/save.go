// Package save writes and reads saves and recordings. [Write] stores the state of a world, and
// [Record] a whole run. [Read] reads either, from this version or an earlier one, and says which
// content to load for it. A run can be resumed on content that has been edited.
package save

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"footplate/route"
	"footplate/sim"
	"footplate/sim/message"
	"footplate/sim/save/archive"
	"footplate/train"
)

// ErrMisfit refuses a state whose track or cars are gone. Force does not help. Like the errors of
// package archive, it reads well after the file's name and a colon.
var ErrMisfit = errors.New("it does not fit its route or train as they are now")

// A ChangedError refuses a replay, unless it is forced.
type ChangedError struct{ message.Change }

func (*ChangedError) Error() string { return "its route or train has changed since it was made" }

// captureForFile returns the world's state, or an error if it could not be read back.
func captureForFile(w *sim.World, earlier sim.ListLengths) (json.RawMessage, error) {
	state, err := w.Snapshots.Capture(earlier)
	if err == nil {
		err = archive.CheckNumbers(state)
	}
	if err != nil {
		return nil, fmt.Errorf("the run cannot be saved: %w", err)
	}
	return state, nil
}

func startFile(w *sim.World, out io.Writer, kind string) (*archive.Writer, error) {
	if w.Player == nil {
		return nil, errors.New("a world with no train cannot be saved")
	}
	header, err := json.Marshal(headerOf(w))
	if err != nil {
		return nil, err
	}
	state, err := captureForFile(w, sim.ListLengths{})
	if err != nil {
		return nil, err
	}
	file := archive.NewWriter(out, kind, header)
	file.Write(archive.Entry{State: state})
	return file, file.Err()
}

// Write writes the world's state, from which [File.Resume] carries on.
func Write(w *sim.World, out io.Writer) error {
	file, err := startFile(w, out, archive.Save)
	if err != nil {
		return err
	}
	file.Write(archive.Entry{End: true})
	return file.Err()
}

// File is a save or a recording that has been read. Load the content that its Options name,
// with their seed, and then resume or replay it.
type File struct {
	// Options are those that the run began with. Set OtherTrains before going on.
	Options sim.Options
	// Force, if set, replays a recording on changed content, and to the last control of one that is cut short.
	Force bool

	Route, Train string          // the names of the route's file and the train's folder
	Place        message.Message // where the train was
	Time         float64         // seconds since midnight
	Recording    bool            // it can be replayed

	header header
	stored *archive.File
}

// Read reads a save or a recording.
func Read(in io.Reader) (*File, error) {
	file, err := archive.Read(in)
	if err != nil {
		return nil, err
	}
	var a header
	err = json.Unmarshal(file.About, &a)
	if err == nil {
		err = a.checkNumbers()
	}
	if err != nil {
		return nil, fmt.Errorf("%w at line 1: %v", archive.ErrDamaged, err)
	}
	return &File{
		Options: a.Options.options(), Route: string(a.Route), Train: string(a.Train), Place: a.Place.message(), Time: a.Time,
		Recording: file.Kind == archive.Recording, header: a, stored: file,
	}, nil
}

func (h *header) checkNumbers() error {
	const largest = 1e10
	for _, n := range [...]*float64{&h.Time, &h.Place.At, h.Place.Before, h.Options.At, h.Options.Time, h.Options.Speed} {
		if n != nil && math.Abs(*n) > largest {
			return fmt.Errorf("the number %g is impossible", *n)
		}
	}
	return nil
}

// open builds a world for the file, and says how the content has changed.
func (s *File) open(r *route.Route, spec *train.Spec) (*sim.World, change, error) {
	if spec == nil {
		return nil, change{}, errors.New("it needs its train")
	}
	options := s.Options
	if options.Safety == "plugin" && !spec.HasPlugin() {
		options.Safety = "" // the train has lost it, so one is chosen as for a new run
	}
	w, err := sim.Build(r, spec, options)
	if err != nil {
		return nil, change{}, err
	}
	return w, changeSince(&s.header, w), nil
}

// load gives a world a snapshot from the file, as the start of what can be rewound. It returns
// what the player should be told of changed content, if anything.
func (s *File) load(w *sim.World, saved *sim.Snapshot, c change) (news message.Message, err error) {
	restarted := false
	if c.none() && !s.header.lacksOtherTrains(w, saved) {
		err = w.Snapshots.Restore(saved)
		if err == nil {
			err = checkOnLine(w, c)
		}
		restarted = w.Player.Train.PluginRestarted()
	} else {
		restarted, err = adapt(w, saved, &s.header, c)
		news = message.Message{ID: message.Changed, Change: c.described()}
		if !c.known {
			news.ID = message.Edited
		}
	}
	if err == nil && s.header.Layout == nil { // the file began as version 1
		w.MoveToTimetableDay()
	}
	if err == nil {
		err = checkTimes(w)
	}
	switch {
	case errors.Is(err, ErrMisfit):
		return message.Message{}, err
	case err != nil:
		return message.Message{}, fmt.Errorf("%w: %v", archive.ErrDamaged, err)
	case restarted && news.ID == message.Changed:
		news.ID = message.ChangedWithRestart
	case restarted && news.ID == message.Edited:
		news.ID = message.EditedWithRestart
	case restarted:
		news.ID = message.PluginChanged
	}
	w.History.Restart()
	return news, nil
}

// lacksOtherTrains reports whether a file with no fingerprints has other trains that are not the
// world's. Its digests do not cover their files.
func (h *header) lacksOtherTrains(w *sim.World, saved *sim.Snapshot) bool {
	if h.Layout != nil || len(w.Route().OtherTrains) == len(w.Traffic.Scripted) {
		return false
	}
	if len(saved.Services) != 1+len(w.Traffic.Timetabled) {
		return true
	}
	for i, s := range w.Traffic.Timetabled {
		other := &saved.Services[1+i]
		if other.Presence == sim.Running && s.Train.UnmarshalJSON(other.Train) != nil {
			return true
		}
	}
	return false
}

// checkOnLine refuses a restored train that is far off the line. Scenery that was taken away may
// have shortened that.
func checkOnLine(w *sim.World, c change) error {
	const overrun = 1e4 // metres
	at, r := w.Player.Nose.At(), w.Route()
	switch {
	case len(c.Files) > 0:
		return checkTrack(w, w.Player)
	case at < r.Start-overrun || at > r.End+overrun:
		return fmt.Errorf("the train is at %.0f m, far off the line", at)
	}
	return nil
}

// Resume returns the world as it was saved, or as a recording's last snapshot has it. On content
// that has been edited, the run goes on from the same place, and its log says what has changed.
func (s *File) Resume(r *route.Route, spec *train.Spec) (*sim.World, error) {
	w, c, err := s.open(r, spec)
	if err != nil {
		return nil, err
	}
	last := &sim.Snapshot{}
	for _, e := range s.stored.Entries {
		if e.State == nil {
			continue
		}
		if last, err = sim.ParseSnapshot(e.State, &last.Tally); err != nil {
			return nil, fmt.Errorf("%w: %v", archive.ErrDamaged, err)
		}
	}
	news, err := s.load(w, last, c)
	if err != nil {
		return nil, err
	}
	if !s.stored.Whole && s.Recording {
		w.Messages.Remark(message.Message{ID: message.CutShortResumed})
	}
	if news.ID != "" {
		w.Messages.Remark(news)
	}
	return w, nil
}

var errTime = errors.New("one of its times is impossible")

// checkClock refuses a state from a file whose clock is absurd.
func checkClock(w *sim.World) error {
	const latest = 3650 * route.Day
	if w.State.Ticks < 0 || w.Time() < -route.Day || w.Time() > latest {
		return errTime
	}
	return nil
}

// checkTimes also refuses one whose train would wait for ever.
func checkTimes(w *sim.World) error {
	s, now := w.Player, w.Time()
	if s.Stage == sim.Boarding && s.Leaves > max(now+s.Calls[s.Call].Dwell, s.Calls[s.Call].Departure)+route.Day {
		return errTime
	}
	return checkClock(w)
}

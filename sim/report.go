package sim

import (
	"math"
	"slices"

	"footplate/content/units"
	"footplate/route"
	"footplate/sim/message"
)

// An Ending says why a run is over. It is empty while the run goes on.
type Ending string

// The endings. Later versions may add more.
const (
	Finished Ending = "finished" // at the last stop, or else at the end of the track
	Lapped   Ending = "lapped"   // a jump station led back up the line, which has no end
	Overran  Ending = "overran"  // past the last stop
	Derailed Ending = "derailed"
	Stranded Ending = "stranded" // it has not moved for half an hour
)

// A Report is how the player's run has gone so far. It is for people and scripts, so its figures
// are rounded, and are in the units that their JSON names give.
type Report struct {
	Finished        bool    `json:"finished"` // the ending is Finished or Lapped
	Ending          Ending  `json:"ending,omitempty"`
	Simulated       float64 `json:"simulated_s"`
	Distance        float64 `json:"distance_m"`
	Cars            int     `json:"cars"` // in the player's train
	PassedAtDanger  int     `json:"signals_passed_at_danger"`
	MaxOverspeedKmh float64 `json:"max_overspeed_kmh"` // over the line's limit or a signal's
	Interventions   int     `json:"safety_interventions"`
	Jolts           int     `json:"jolts"` // spells of harsh braking or cornering
	Score           int     `json:"score"`
	BestScore       int     `json:"best_score"` // that the stops so far allow
	StateHash       string  `json:"state_hash"` // as [World.Hash] gives it

	// RanOut says that the run finished at the end of the track, since there was no terminus ahead to stop at.
	RanOut bool `json:"-"`

	Stops []StopReport `json:"stops"`
	Log   []LogEntry   `json:"log"`
}

// A StopReport is one arrival at a station. The JSON names are a stored format.
type StopReport struct {
	Station string  `json:"station"`
	Error   float64 `json:"error_m"` // negative if short of the mark
	// Late is negative if early, and 0 where the timetable has no time. Where it gives only a
	// departure, the train is due in time to make it.
	Late float64 `json:"late_s"`
	Time float64 `json:"time_s"`
	At   float64 `json:"at_m"`
}

// A LogEntry is something that happened to the player's train. The JSON names are a stored format.
type LogEntry struct {
	Time            float64 `json:"time_s"` // since midnight
	At              float64 `json:"at_m"`
	Kind            LogKind `json:"kind"`
	message.Message `json:"message"`
	Points          int `json:"points"`
}

// LogKind sorts the entries of a log.
type LogKind string

// The kinds of entry. Later versions may add more.
const (
	LogArrival      LogKind = "arrival"
	LogMissedStop   LogKind = "missed-stop"
	LogLeftEarly    LogKind = "left-early"
	LogOverspeed    LogKind = "overspeed"
	LogDanger       LogKind = "passed-at-danger"
	LogIntervention LogKind = "intervention"
	LogDoors        LogKind = "doors"
	LogJolt         LogKind = "jolt"
	LogAccident     LogKind = "accident"
	LogRouteFault   LogKind = "route-fault" // something for the route's author to mend
	LogStranded     LogKind = "stranded"
	LogPlugin       LogKind = "plugin"    // points that the train's plug-in gives or takes
	LogFormation    LogKind = "formation" // changing ends, coupling and uncoupling
	LogJump         LogKind = "jump"
	LogChanged      LogKind = "changed" // about a save or recording: its content has changed, or it is not whole
)

// Ending says why the run is over, or is empty. The world can be stepped on regardless.
func (w *World) Ending() Ending { return w.State.Tally.Ending }

// Report returns the score and the log.
func (w *World) Report() Report {
	t := &w.State.Tally
	r := Report{
		Finished: t.Ending == Finished || t.Ending == Lapped, Ending: t.Ending, Simulated: w.Elapsed(),
		PassedAtDanger: t.PassedAtDanger, MaxOverspeedKmh: Round(units.ToKMH(t.MaxOverspeed), 2), Interventions: t.Interventions,
		Jolts: t.Jolts, Score: t.Score, BestScore: t.Due * stopPoints, StateHash: w.Hash(),
		Stops: append([]StopReport{}, t.Stops...), Log: w.Messages.logWithRemarks(),
	}
	if w.Player != nil {
		r.Distance = Round(w.Player.Train.Front()-t.From, 2)
		r.Cars = len(w.Player.Spec.Cars)
		r.RanOut = t.Ending == Finished && w.Player.Call == len(w.Player.Calls) && !w.Player.stoppedAtTerminus(t.Stops)
	}
	if e, ok := w.scorer.overspeedEntry(); ok {
		r.Log, r.Score = append(r.Log, e), r.Score+e.Points
	}
	return r
}

// stoppedAtTerminus reports whether one of a run's stops was at a terminus.
func (s *Service) stoppedAtTerminus(stops []StopReport) bool {
	for i, c := range s.Calls {
		if c.Kind == route.Terminus && s.StopsAt(i) && slices.ContainsFunc(stops, func(stop StopReport) bool { return stop.Station == c.Name }) {
			return true
		}
	}
	return false
}

// Round rounds to some decimal places, as the figures of a report are.
func Round(x float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(x*scale)/scale + 0 // adding 0 turns -0 into 0
}

package sim

import (
	"math"
	"slices"

	"footplate/content/units"
	"footplate/sim/message"
	"footplate/train"
	"footplate/train/stock"
)

// A scorer is the part of a world that judges the player's driving, and keeps the log.
type scorer struct{ *World }

// What the score gives and takes.
const (
	stopPoints      = 100 // for a perfect stop
	accuracyPoints  = 40  // of those, lost by missing the mark by worstStop
	latenessPoints  = 40  // and by being worstLateness late
	tolerancePoints = 20  // and by stopping outside the route's tolerance

	dangerPoints       = -200
	accidentPoints     = -300
	missedPoints       = -50
	earlyPoints        = -30
	interventionPoints = -50
	doorsPoints        = -30
	trackSidePoints    = -30
	joltPoints         = -5
	overspeedPoints    = -0.2 // for each km/h for each second

	goodStop, worstStop         = 1.0, 10.0   // metres
	GoodLateness, worstLateness = 15.0, 255.0 // seconds; a stop within the first is on time
	OverspeedGrace              = units.KMH   // m/s
	harshPush                   = 1.4         // m/s² along the train, at which standing passengers stumble
	harshSwing                  = 1.5         // m/s² across it, after cant
)

const (
	// longestIdle is the seconds that a train may stand, away from a platform, before a run is given up.
	longestIdle = 1800.0
	// longestLog keeps a wreck that scrapes along for hours from filling memory.
	longestLog = 10000
)

// Tally is the running score. The JSON names are a stored format.
type Tally struct {
	From   float64 `json:"from_m"` // the line position from which distance is counted
	Ending Ending  `json:"ending"`
	Idle   int64   `json:"idle_ticks"`

	Score          int     `json:"score"`
	Due            int     `json:"stops_due"`
	PassedAtDanger int     `json:"passed_at_danger"`
	Interventions  int     `json:"interventions"`
	Jolts          int     `json:"jolts"`
	MaxOverspeed   float64 `json:"max_overspeed_ms"`

	// These follow a fault while it lasts, so that it is logged once.
	Over        float64 `json:"over_ms"`
	OverLimit   float64 `json:"over_limit_ms"`
	OverMetres  float64 `json:"over_m"`
	Intervening bool    `json:"intervening"`
	SafetyFault bool    `json:"safety_fault,omitempty"`
	DoorsOpen   bool    `json:"doors_open"`
	Unsettled   float64 `json:"unsettled_s"`

	Stops []StopReport `json:"stops"`
	Log   []LogEntry   `json:"log"`
}

func (sc *scorer) entry(kind LogKind, points int, m message.Message) LogEntry {
	return LogEntry{Time: Round(sc.Time(), 2), At: Round(sc.Player.Nose.At(), 1), Kind: kind, Message: m, Points: points}
}

// add logs an event, and tells the player.
func (sc *scorer) add(kind LogKind, points int, m message.Message) {
	sc.addEntry(sc.entry(kind, points, m))
}

func (sc *scorer) addEntry(e LogEntry) {
	t := &sc.State.Tally
	t.Score += e.Points
	if len(t.Log) < longestLog {
		t.Log = append(t.Log, e)
	}
	urgency := Notice
	switch {
	case e.Kind == LogMissedStop:
		t.Due++
		urgency = Warning
	case e.Kind == LogDanger || e.Kind == LogAccident:
		urgency = Alarm
	case e.Points < 0:
		urgency = Warning
	}
	sc.Messages.tell(urgency, e.Message)
}

// judge scores a tick of the player's driving.
func (sc *scorer) judge(s *Service) {
	t, speed := &sc.State.Tally, math.Abs(s.Train.Speed())
	limit := min(sc.Line.Limit(s), sc.Signals.Limit(s))
	t.MaxOverspeed = max(t.MaxOverspeed, speed-limit)
	if over := speed - limit; over > OverspeedGrace {
		t.OverMetres += over * TickSeconds
		if over > t.Over {
			t.Over, t.OverLimit = over, limit
		}
	} else if over <= 0 {
		sc.endOverspeed()
	}

	advice := s.Train.Advice()
	if advice.Fault != "" && !t.SafetyFault {
		t.Interventions++
		sc.add(LogIntervention, 0, message.Plain(advice.Fault)) // which is no fault of the driver's
	} else if advice.Intervening && !t.Intervening {
		t.Interventions++
		m := message.Message{ID: message.SafetyBraked, Speed: speed, Text: advice.Cause}
		if m.Text != "" {
			m.ID = message.SafetyBrakedFor
		}
		sc.add(LogIntervention, interventionPoints, m)
	}
	t.Intervening, t.SafetyFault = advice.Intervening, advice.Fault != ""

	const moving = 1.0 // m/s
	open := !s.Train.DoorsShut() && (speed > moving || t.DoorsOpen)
	if open && !t.DoorsOpen {
		sc.add(LogDoors, doorsPoints, message.Message{ID: message.MovedWithDoorsOpen})
	}
	t.DoorsOpen = open
	sc.judgeDoorSide(s)
	sc.judgeComfort(s, speed)
	sc.judgeEnding(s)
}

// judgeDoorSide logs each opening of the doors on a side that has no platform.
func (sc *scorer) judgeDoorSide(s *Service) {
	for _, side := range sides {
		if s.Train.DoorsBeganOpening(side, TickSeconds) && !s.atPlatform(side) {
			sc.add(LogDoors, trackSidePoints, message.Message{ID: [...]message.ID{train.Left: message.NoPlatformLeft, train.Right: message.NoPlatformRight}[side]})
		}
	}
}

func (sc *scorer) overspeedEntry() (LogEntry, bool) {
	t := &sc.State.Tally
	if t.Over == 0 {
		return LogEntry{}, false
	}
	points := int(math.Floor(units.ToKMH(overspeedPoints * t.OverMetres)))
	return sc.entry(LogOverspeed, points, message.Message{ID: message.Overspeed, Speed: t.Over, Limit: t.OverLimit}), true
}

func (sc *scorer) endOverspeed() {
	if e, ok := sc.overspeedEntry(); ok {
		t := &sc.State.Tally
		t.Over, t.OverLimit, t.OverMetres = 0, 0, 0
		sc.addEntry(e)
	}
}

// judgeComfort counts each spell of harsh braking or cornering with people aboard.
func (sc *scorer) judgeComfort(s *Service, speed float64) {
	const settles = 5.0 // seconds of smooth running that end a spell
	t, under := &sc.State.Tally, &s.Train.Under(s.Spec.DriverCar).Front
	push := s.Train.Acceleration() + sc.route.Atmosphere.Gravity*under.Gradient
	swing := 0.0
	if under.Radius != 0 {
		swing = speed*speed/under.Radius - sc.route.Atmosphere.Gravity*under.Cant/sc.route.Gauge
	}
	pushed, swung := math.Abs(push) > harshPush, swing*math.Copysign(1, under.Radius) > harshSwing
	if !pushed && !swung || s.Train.Load() == 0 || !slices.ContainsFunc(s.Spec.Cars, carriesPeople) {
		t.Unsettled = max(t.Unsettled-TickSeconds, 0)
		return
	}
	if t.Unsettled == 0 {
		t.Jolts++
		if pushed {
			sc.add(LogJolt, joltPoints, message.Message{ID: message.HarshPush})
		} else {
			sc.add(LogJolt, joltPoints, message.Message{ID: message.HarshCurve})
		}
	}
	t.Unsettled = settles
}

func (sc *scorer) judgeEnding(s *Service) {
	t := &sc.State.Tally
	t.Idle++
	// A train that slides back on a slippery hill never stands, but it gets no further either.
	slidesBack := s.Train.Speed()*float64(s.Train.Handles().Reverser) < 0
	if !s.Standing() && !slidesBack || s.Stage == Boarding {
		t.Idle = 0
	}
	const runOut = 650.0 // metres of track that every route has beyond its last command
	lineEnd := sc.Line.lineEnd(s.Way) - runOut
	switch {
	case t.Ending == Finished || t.Ending == Lapped || t.Ending == Derailed:
	case s.Train.Derailed():
		t.Ending = Derailed
		sc.judgeDerailment(s)
	case s.Call == len(s.Calls) && s.Missed:
		t.Ending = Overran
	case s.Call == len(s.Calls) && s.Train.Front() > lineEnd && !s.TurnedBack:
		t.Ending = Finished
	case float64(t.Idle)*TickSeconds > longestIdle:
		if t.Ending != Stranded {
			sc.add(LogStranded, 0, sc.whyStanding(s))
		}
		t.Ending = Stranded
	default:
		t.Ending = ""
	}
}

// judgeDerailment logs one. If it comes of an accident in this tick, that has taken the points.
func (sc *scorer) judgeDerailment(s *Service) {
	now := Round(sc.Time(), 2)
	if slices.ContainsFunc(sc.State.Tally.Log, func(e LogEntry) bool { return e.Kind == LogAccident && e.Time == now }) {
		sc.add(LogAccident, 0, message.Message{ID: message.Derailed})
	} else {
		sc.add(LogAccident, accidentPoints, message.Message{ID: message.DerailedAtSpeed, Speed: math.Abs(s.Train.Speed())})
	}
}

// whyStanding says why a train has not moved for half an hour.
func (sc *scorer) whyStanding(s *Service) message.Message {
	next := sc.Signals.SeenBy(s, s.Section+1)
	switch prompt := s.Train.Advice().Prompt; {
	case !s.Computer && s.Train.Handles().Power == 0:
		return message.Message{ID: message.StoodWithNoDriver}
	case prompt != "":
		return message.Message{ID: message.StoodAtPrompt, Text: prompt}
	case s.Train.Advice().Withholding:
		return message.Message{ID: message.StoodWithheld}
	case sc.Signals.atDanger(next.Aspect) && next.Distance < starterWithin:
		return message.Message{ID: message.StoodAtSignal, Metres: s.Way * s.Sections[s.Section+1].At}
	case s.Train.Handles().Power > 0:
		return message.Message{ID: message.StoodUnderPower}
	}
	const blocking = 2 * trainStandOff // metres
	for _, f := range sc.AppendAhead(nil, blocking) {
		switch f.Kind {
		case BufferAhead:
			return message.Message{ID: message.StoodAtBuffers}
		case TrainAhead:
			return message.Message{ID: message.StoodBehindTrain}
		}
	}
	return message.Message{ID: message.Stood}
}

// judgeMiss scores running through a stop, unless the train has done so before and set back.
func (sc *scorer) judgeMiss(c *Call) {
	if !sc.ranThrough(c) {
		sc.add(LogMissedStop, missedPoints, message.Message{ID: message.RanThroughStop, Name: c.Name})
	}
}

// ranThrough reports whether the log has the train running through a call since it last arrived
// anywhere, was moved or changed ends. The call has then been counted among the stops that are due.
func (sc *scorer) ranThrough(c *Call) bool {
	const rounding = 0.1 // metres, of positions in the log
	for _, e := range slices.Backward(sc.State.Tally.Log) {
		switch e.Kind {
		case LogArrival, LogJump:
			return false
		case LogFormation:
			if e.ID == message.ChangedEnds {
				return false
			}
		case LogMissedStop:
			return e.Name == c.Name && sc.Player.Way*e.At > c.To-rounding
		}
	}
	return false
}

// judgeStop scores an arrival.
func (sc *scorer) judgeStop(s *Service, c *Call) {
	t, front := &sc.State.Tally, s.Train.Front()
	stop := StopReport{Station: c.Name, Error: Round(front-c.Stop.At, 2), Time: Round(sc.Time(), 2), At: Round(s.Nose.At(), 2)}
	m := message.Message{ID: message.Arrived, Name: c.Name, Metres: Round(stop.Error, 1)}
	if due, timed := c.Due(); timed {
		stop.Late = Round(sc.Time()-due, 0)
		switch {
		case stop.Late > GoodLateness:
			m.ID, m.Seconds = message.ArrivedLate, stop.Late
		case stop.Late < -GoodLateness:
			m.ID, m.Seconds = message.ArrivedEarly, -stop.Late
		default:
			m.ID = message.ArrivedOnTime
		}
	}
	share := func(x, good, worst float64) float64 { return min(max((x-good)/(worst-good), 0), 1) }
	points := stopPoints - int(accuracyPoints*share(math.Abs(stop.Error), goodStop, worstStop)) -
		int(latenessPoints*share(stop.Late, GoodLateness, worstLateness))
	if !c.within(front) && math.Abs(stop.Error) > goodStop {
		points -= tolerancePoints
	}
	t.Stops = append(t.Stops, stop)
	if !sc.ranThrough(c) {
		t.Due++
	}
	sc.add(LogArrival, points, m)
}

func carriesPeople(c stock.Car) bool { return c.Cargo == stock.Passengers }

// spendGrace takes the place of judge while the grace lasts. That ends early if the train stops.
func (sc *scorer) spendGrace(s *Service) {
	sc.State.Grace = max(sc.State.Grace-math.Abs(s.Train.Speed())*TickSeconds, 0)
	if s.Standing() {
		sc.State.Grace = 0
	}
	sc.State.Tally.Intervening = s.Train.Advice().Intervening
	sc.judgeEnding(s)
}

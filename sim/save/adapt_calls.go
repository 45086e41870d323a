package save

import (
	"math"
	"slices"

	"footplate/route"
	"footplate/sim"
	"footplate/sim/message"
	"footplate/train"
)

// timetableShift returns the seconds by which all the times that the file knows have moved
// together, or 0. The clock moves with them, so that the train is as punctual as it was.
func (ad *adapter) timetableShift() float64 {
	var shifts []float64
	add := func(call int, was float64) {
		if call < 0 || was == route.NoTime {
			return
		}
		if due := ad.Content.Layout().Calls[call].Due; due != route.NoTime {
			shifts = append(shifts, due-was)
		}
	}
	for i, j := range ad.calls {
		add(j, ad.old.Calls[i].Due)
	}
	if ad.old != nil {
		if len(shifts) < 2 || slices.Max(shifts) != slices.Min(shifts) {
			return 0
		}
		return shifts[0]
	}

	// With no layout, only the stops that were made tell of the old times, to the nearest second.
	const least, rounding = 300.0, 1.1 // seconds
	for _, stop := range ad.saved.Tally.Stops {
		add(slices.IndexFunc(ad.Player.Calls, func(c sim.Call) bool { return c.Name == stop.Station && c.Contains(ad.Line.Way*stop.At) }), stop.Time-stop.Late)
	}
	timed := slices.ContainsFunc(ad.saved.Tally.Stops, func(s sim.StopReport) bool { return s.Late != 0 })
	if !timed || len(shifts) == 0 || slices.Max(shifts)-slices.Min(shifts) > rounding || math.Abs(shifts[0]) < least {
		return 0
	}
	return math.Round(shifts[0])
}

// dayShift returns the whole days by which the clock is behind a timetable that runs past midnight.
func (ad *adapter) dayShift() float64 {
	now := ad.saved.Epoch + float64(ad.saved.Ticks)*sim.TickSeconds
	if !ad.Route().Recounted || now < 0 || now >= route.Day {
		return 0
	}
	first, _ := ad.Route().Hours()
	return math.Round(sim.OnDayOf(first, now) - now)
}

// adaptCall finds a running train's place in the new timetable.
func (ad *adapter) adaptCall(s *sim.Service) {
	was, front := s.StationState, s.Train.Front()
	if was.Obstructed != 0 {
		s.Obstructed += ad.shift
	}
	if was.Leaves != 0 {
		s.Leaves += ad.shift
	}
	s.Declined = nil
	here := -1
	if was.Stage != sim.Approaching {
		here = ad.stationAt(s, &was)
	}
	if here >= 0 {
		s.Call, s.Missed = here, false
		ad.adaptDeparture(s)
	} else {
		ad.findNextCall(s, &was)
	}
	for _, i := range was.Declined {
		j := lookUp(ad.calls, i)
		if ad.old == nil {
			j = i + s.Call - was.Call
		}
		if j >= 0 && j < len(s.Calls) && (ad.old != nil || s.Calls[j].Request != nil) {
			s.Declined = append(s.Declined, j)
		}
	}
	for i := s.Call; i < len(s.Calls); i++ {
		if s.StopsAt(i) && (i > s.Call || s.Stage == sim.Approaching) && ad.excused(s, &was, i, s.Calls[i].Stop.At-front) {
			s.Declined = append(s.Declined, i)
		}
	}
}

// stationAt returns the call at which a train that had arrived still is, or -1.
func (ad *adapter) stationAt(s *sim.Service, was *sim.StationState) int {
	front := s.Train.Front()
	// A train too long for its platform may have been put beyond its stop.
	fits := func(c sim.Call) bool {
		return c.Booked && (c.Contains(front) || front == ad.Line.ClearOfBuffers(s, c.Stop.At))
	}
	same := lookUp(ad.calls, was.Call)
	if ad.old == nil {
		same = was.Call
	}
	if same >= 0 && same < len(s.Calls) && fits(s.Calls[same]) {
		return same
	}
	return slices.IndexFunc(s.Calls, fits)
}

// adaptDeparture works out again when a train that is boarding may leave. One that has shut its
// doors, or is moving, keeps the time that it was given if that is sooner.
func (ad *adapter) adaptDeparture(s *sim.Service) {
	c := &s.Calls[s.Call]
	if s.Stage != sim.Boarding {
		return
	}
	arrived := min(ad.Time(), s.Leaves-c.Dwell)
	if stops := ad.State.Tally.Stops; s.IsPlayer && len(stops) > 0 {
		last := stops[len(stops)-1]
		jumped := slices.ContainsFunc(ad.State.Tally.Log, func(e sim.LogEntry) bool { return e.Kind == sim.LogJump && e.At == sim.Round(s.Nose.At(), 1) })
		if c.Contains(s.Way*last.At) && !jumped {
			arrived = min(ad.Time(), last.Time+ad.shift)
		}
	}
	leaves := arrived + c.Dwell
	if c.Departure != route.NoTime {
		leaves = max(leaves, c.Departure-s.Offset)
	}
	const rounding = 0.02 // seconds
	if leaves < s.Leaves-rounding || leaves > s.Leaves+rounding && !s.Shut && s.Standing() {
		s.Leaves = leaves
	}
}

// findNextCall gives a train that is at no station the first one that lies ahead of it.
func (ad *adapter) findNextCall(s *sim.Service, was *sim.StationState) {
	front := s.Train.Front()
	next := slices.IndexFunc(s.Calls, func(c sim.Call) bool { return front <= c.Stop.At+c.Stop.Forward })
	if next < 0 {
		next = len(s.Calls)
	}
	// It may have overrun the mark, and still be able to set back.
	if last := next - 1; last >= 0 && was.Stage == sim.Approaching && front <= s.Calls[last].To && ad.isCall(was.Call, last) {
		next = last
	}
	if was.Stage == sim.Approaching && ad.isCall(was.Call, next) {
		s.Call = next
	} else {
		s.StationState, s.Backing = sim.StationState{Call: next}, false
	}
	s.Missed = was.Missed && next > 0 && ad.isCall(was.Call-1, next-1) && front > s.Calls[next-1].To
	if was.Stage != sim.Approaching { // its station is gone, so the guard would never close the doors
		s.Train.SetDoors(train.Left, false)
		s.Train.SetDoors(train.Right, false)
	}
}

// isCall reports whether an old index and a new one are those of the same call, as far as is known.
func (ad *adapter) isCall(old, now int) bool {
	if ad.old == nil {
		return old == now
	}
	return lookUp(ad.calls, old) == now || old == len(ad.old.Calls) && now == len(ad.Player.Calls)
}

// excused reports whether a train need not stop at a call some metres ahead: because it has
// called there already, or because an edit has put the stop too near to be made.
func (ad *adapter) excused(s *sim.Service, was *sim.StationState, i int, metres float64) bool {
	c, done := &s.Calls[i], was.Call
	if was.Stage != sim.Approaching {
		done++
	}
	expected := false // the driver knew of this stop, though it may have moved
	if ad.old != nil {
		old := slices.Index(ad.calls, i)
		if old >= 0 && old < done && ad.old.Calls[old].Stops {
			return c.Kind != route.Terminus
		}
		if old >= done && ad.old.Calls[old].Stops && ad.old.Calls[old].At <= c.Stop.At && !ad.change.mayTouch(message.TrainPart, message.TrackPart) {
			return false
		}
	} else {
		made := slices.ContainsFunc(ad.saved.Tally.Stops, func(stop sim.StopReport) bool { return stop.Station == c.Name })
		expected = c.Name == ad.header.Place.Station || ad.saved.Earlier != sim.ListLengths{} && i == was.Call
		if s.IsPlayer && made && i < done && !expected {
			return c.Kind != route.Terminus
		}
	}
	speed := max(s.Train.Speed(), 0)
	if s.Standing() {
		return false
	}
	if expected || ad.old != nil && slices.Contains(ad.calls, i) || ad.old == nil && !s.IsPlayer && i == was.Call {
		return metres+c.Stop.Forward < speed*speed/(2*firmBraking)
	}
	return metres < s.StoppingRoom()
}

// adaptEnding reopens a run whose line goes further than it did, and ends one that stands at
// what has become its terminus.
func (ad *adapter) adaptEnding() {
	s, t := ad.Player, &ad.State.Tally
	switch {
	case t.Ending == sim.Lapped || t.Ending == sim.Derailed:
	case s.Stage != sim.Approaching && s.Calls[s.Call].Kind == route.Terminus && !ad.Stations.TurnsBack(s) && (s.Stage == sim.Boarding || !s.TurnedBack):
		t.Ending = sim.Finished
	case t.Ending == sim.Finished && s.NextStop() >= 0, t.Ending == sim.Overran && !s.Missed:
		t.Ending = ""
	}
}

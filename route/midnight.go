package route

import (
	"math"
	"slices"
)

const (
	hour = 3600.0
	// Day is the seconds in a day.
	Day = 24 * hour
	// longestGap is the most by which a time may follow the one before and be taken for the next
	// day's. A smaller step back is more likely a mistake.
	longestGap = 6 * hour
	// timetableMargin is how long before and after the timetable a time still belongs to it.
	timetableMargin = hour
)

// TimeAfter returns a time that follows another, on the same day or the next: 00:05 after 23:59 is 24:05.
func TimeAfter(t, before float64) float64 {
	if t == NoTime {
		return t
	}
	return t + Day*max(math.Floor((before+longestGap-t)/Day), 0)
}

// Hours returns the earliest and latest times of the stations or, if they have none, of the start
// or else the train ahead. Both are NoTime if the route has no times.
func (r *Route) Hours() (first, last float64) {
	first, last = NoTime, NoTime
	for i := range r.Stations {
		for _, t := range [...]float64{r.Stations[i].Arrival, r.Stations[i].Departure} {
			if t != NoTime && (first == NoTime || t < first) {
				first = t
			}
			last = max(last, t)
		}
	}
	switch {
	case first != NoTime:
		return first, last
	case r.StartTime == NoTime && len(r.PreTrain) > 0:
		return r.PreTrain[0].Time, r.PreTrain[len(r.PreTrain)-1].Time
	}
	return r.StartTime, r.StartTime
}

// dayShift returns what must be added to a span of time for it to meet the hours from first to
// last: a day, minus a day, or 0 if it meets them already or cannot.
func dayShift(from, to, first, last float64) float64 {
	for _, shift := range [...]float64{0, Day, -Day} {
		if first != NoTime && from+shift <= last+timetableMargin && to+shift >= first-timetableMargin {
			return shift
		}
	}
	return 0
}

// CountPastMidnight puts all of a route's times on one clock, which runs on past 24 hours,
// whether or not its author began again from 0. The builder calls it once.
func (r *Route) CountPastMidnight() {
	before := NoTime
	for n := range r.Stations {
		s := &r.Stations[n]
		if r.Reverse {
			s = &r.Stations[len(r.Stations)-1-n]
		}
		for _, t := range [...]*float64{&s.Arrival, &s.Departure} {
			if *t != NoTime {
				before = TimeAfter(*t, before)
				r.Recounted = r.Recounted || before != *t
				*t = before
			}
		}
	}
	first, last := r.Hours()
	if n := len(r.PreTrain); n > 0 {
		r.movePreTrain(dayShift(r.PreTrain[0].Time, r.PreTrain[n-1].Time, first, last))
	}
	r.moveEventTimes(func(t float64) float64 { return t + dayShift(t, t, first, last) })
	if r.StartTime == NoTime {
		return
	}
	shift := dayShift(r.StartTime, r.StartTime, first, last)
	if shift < 0 { // the clock cannot start below 0
		r.moveTimetable(Day)
	} else {
		r.StartTime += shift
	}
	r.Recounted = r.Recounted || shift != 0
}

// StartingAt returns the route for a run that starts at a time. If that is shortly before a
// midnight which the timetable follows, it is a copy with its times on the next day.
func (r *Route) StartingAt(clock float64) *Route {
	first, last := r.Hours()
	if dayShift(clock, clock, first, last) >= 0 {
		return r
	}
	later := *r
	later.Stations, later.PreTrain = slices.Clone(r.Stations), slices.Clone(r.PreTrain)
	later.Markers, later.OtherTrains = slices.Clone(r.Markers), slices.Clone(r.OtherTrains)
	for i := range later.Stations {
		s := &later.Stations[i]
		if s.Request != nil {
			s.Request = new(*s.Request)
		}
	}
	later.moveTimetable(Day)
	if later.StartTime != NoTime {
		later.StartTime += Day
	}
	return &later
}

// moveTimetable makes every time later but that of the start.
func (r *Route) moveTimetable(seconds float64) {
	later := func(t float64) float64 { return t + seconds }
	for i := range r.Stations {
		moveTimes(later, &r.Stations[i].Arrival, &r.Stations[i].Departure)
	}
	r.movePreTrain(seconds)
	r.moveEventTimes(later)
}

func (r *Route) movePreTrain(seconds float64) {
	for i := range r.PreTrain {
		r.PreTrain[i].Time += seconds
	}
}

// moveEventTimes changes the times of request stops, markers and scripted trains.
func (r *Route) moveEventTimes(move func(float64) float64) {
	for i := range r.Stations {
		request := r.Stations[i].Request
		if request != nil {
			moveTimes(move, &request.EarlyBefore, &request.LateAfter)
		}
	}
	for i := range r.Markers {
		moveTimes(move, &r.Markers[i].EarlyBefore, &r.Markers[i].LateAfter)
	}
	for i := range r.OtherTrains {
		t := &r.OtherTrains[i]
		if t.Appears != 0 {
			t.Appears = move(t.Appears)
		}
	}
}

func moveTimes(move func(float64) float64, times ...*float64) {
	for _, t := range times {
		if *t != NoTime {
			*t = move(*t)
		}
	}
}

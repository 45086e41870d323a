package sim

import (
	"cmp"
	"math"
	"slices"

	"footplate/route"
	"footplate/train"
)

// Status is what a display shows of the player's run. Speeds are in m/s, and limits are +Inf
// where there is none.
type Status struct {
	Time     float64 // seconds since midnight
	At       float64 // the track position of the train's front
	Distance float64 // metres since the start, not counting jumps

	Speed, Acceleration float64
	Limit               float64 // the lower of the next two
	LineLimit           float64
	SignalLimit         float64
	Gradient            float64 // rise over run, at the front

	Handles train.Handles
	Names   train.HandleNames
	Car     train.CarStatus // the driver's: speedometer and pressures
	Doors   [2]float64      // by train.Side, from 0 (shut) to 1
	Advice  train.Advice    // what the safety system wants

	Station  StationStatus
	Computer bool
	Score    int
	Ending   Ending
}

// StationStatus is the station where the train stands or, once it may leave, is to stop next.
type StationStatus struct {
	*route.Station // nil after the last stop

	Distance          float64 // metres to the stop mark; negative beyond it
	Backward, Forward float64 // metres by which the mark may be missed

	Timed bool    // the timetable has a time for it
	Due   float64 // seconds since midnight: of arrival, or of departure while Boarding
	Late  float64 // seconds past Due; negative while there is time left

	Boarding  bool
	LeavesIn  float64 // seconds, while Boarding
	PassAlarm bool
	Adjust    bool // the train stands too far from the mark
}

// Status returns the state of the player's run, without allocating. With no train, only Time is set.
func (w *World) Status() Status {
	s := w.player
	if s == nil {
		return Status{Time: w.Time()}
	}
	t := s.train
	line, signal := w.lineLimit(s), w.signalLimit(s)
	return Status{
		Time: w.Time(), At: s.nose.At(), Distance: t.Front() - w.s.Tally.From,
		Speed: t.Speed(), Acceleration: t.Acceleration(),
		Limit: min(line, signal), LineLimit: line, SignalLimit: signal, Gradient: w.way * s.nose.Gradient(),
		Handles: t.Handles(), Names: t.HandleNames(), Car: t.Status(s.spec.DriverCar),
		Doors: [2]float64{t.Doors(train.Left), t.Doors(train.Right)}, Advice: t.Advice(),
		Station: w.stationStatus(s), Computer: s.Computer, Score: w.s.Tally.Score, Ending: w.Ending(),
	}
}

func (w *World) stationStatus(s *service) StationStatus {
	i := s.nextStop()
	if s.Stage == boarding {
		i = s.Call
	}
	if i < 0 {
		return StationStatus{}
	}
	c := &s.calls[i]
	status := StationStatus{
		Station: c.Station, Distance: c.stop.At - s.train.Front(), Backward: c.stop.Backward, Forward: c.stop.Forward,
		Boarding: s.Stage == boarding, PassAlarm: s.passAlarm(), Adjust: s.Adjust,
	}
	status.Due, status.Timed = c.due()
	if status.Boarding {
		status.Due, status.Timed, status.LeavesIn = c.Departure, c.Departure != route.NoTime, max(s.Leaves-w.Time(), 0)
	}
	if status.Timed {
		status.Late = w.Time() - status.Due
	}
	return status
}

// A Feature is something on the line ahead of the player.
type Feature struct {
	Kind     FeatureKind
	Distance float64 // metres from the train's front
	Speed    float64 // m/s that a signal or limit allows; +Inf for any
	Aspect   int     // of a signal
	Gradient float64 // rise over run from there on
	Name     string  // of a station
}

// FeatureKind says what a Feature is.
type FeatureKind uint8

// The kinds of feature.
const (
	SignalAhead FeatureKind = iota
	LimitAhead
	GradientAhead
	StopAhead    // a stop mark for this train
	StationAhead // one that it passes
	BufferAhead
	TrainAhead
)

// AppendAhead appends what lies within some metres of the player's front, nearest first.
func (w *World) AppendAhead(dst []Feature, metres float64) []Feature {
	s, r, start := w.player, w.route, len(dst)
	if s == nil {
		return dst
	}
	front := s.train.Front()
	for i := s.Section + 1; i < len(r.Sections) && !r.Reverse && r.Sections[i].At <= front+metres; i++ {
		if aspect := w.box.Aspect(i); !r.Sections[i].Invisible {
			dst = append(dst, Feature{Kind: SignalAhead, Distance: r.Sections[i].At - front, Aspect: aspect, Speed: r.AspectSpeed(aspect)})
		}
	}
	for i := s.Call; i < len(s.calls) && s.calls[i].stop.At <= front+metres; i++ {
		switch c := &s.calls[i]; {
		case s.stopsAt(i) && (i > s.Call || s.Stage == approaching):
			dst = append(dst, Feature{Kind: StopAhead, Distance: c.stop.At - front, Name: c.Name})
		case !s.stopsAt(i) && !c.Hidden && c.Name != "" && c.stop.At > front:
			dst = append(dst, Feature{Kind: StationAhead, Distance: c.stop.At - front, Name: c.Name})
		}
	}
	if gap := w.gapAhead(s); gap <= metres {
		dst = append(dst, Feature{Kind: TrainAhead, Distance: gap})
	}
	w.walkAhead(s, metres, func(e route.Event, distance, limit float64) {
		switch e.Kind {
		case route.CrossedLimit:
			dst = append(dst, Feature{Kind: LimitAhead, Distance: distance, Speed: limit})
		case route.CrossedBuffer:
			dst = append(dst, Feature{Kind: BufferAhead, Distance: distance})
		}
	})
	dst = w.appendGradients(dst, s, metres)
	slices.SortStableFunc(dst[start:], func(a, b Feature) int { return cmp.Compare(a.Distance, b.Distance) })
	return dst
}

// walkAhead visits the events on a train's way. Each limit and switch comes with the line speed beyond it.
func (w *World) walkAhead(s *service, metres float64, visit func(e route.Event, distance, limit float64)) {
	const justPast = 1e-3 // metres
	scout, probe, front := s.nose, s.nose, s.train.Front()
	w.scratch.ahead = scout.Cross(w.scratch.ahead[:0], w.way*(front+metres), w.s.Thrown)
	for _, e := range w.scratch.ahead {
		limit := math.Inf(1)
		if e.Kind == route.CrossedLimit || e.Kind == route.CrossedSwitch {
			probe.MoveTo(e.At+w.way*justPast, w.s.Thrown)
			limit = w.route.LimitAt(probe.Rail(), probe.At())
		}
		visit(e, w.way*e.At-front, limit)
	}
}

// appendGradients appends the changes of gradient that a driver would notice. Routes ease one
// gradient into the next over several segments, and those steps are left out.
func (w *World) appendGradients(dst []Feature, s *service, metres float64) []Feature {
	const noticed, steady = 0.002, 0.0002 // rise over run
	f, front, length := s.nose, s.train.Front(), w.route.SegmentLength
	shown := w.way * f.Gradient()
	last := shown
	for at := (math.Floor(front/length) + 1) * length; at <= front+metres+length; at += length {
		f.MoveTo(w.way*(at+length/2), w.s.Thrown)
		gradient := w.way * f.Gradient()
		if math.Abs(gradient-last) < steady && math.Abs(gradient-shown) >= noticed {
			dst, shown = append(dst, Feature{Kind: GradientAhead, Distance: at - length - front, Gradient: gradient}), gradient
		}
		last = gradient
	}
	return dst
}

// A TimetableRow is a station in the player's timetable.
type TimetableRow struct {
	*route.Station
	Index   int     // in the route's list, as [JumpToStation] wants it
	At      float64 // the track position of the stop
	Stops   bool
	Current bool // the train is here, or comes here next
}

// AppendTimetable appends the named stations, in the order in which the player meets them.
func (w *World) AppendTimetable(dst []TimetableRow) []TimetableRow {
	s, marked := w.player, false
	if s == nil {
		return dst
	}
	for i, c := range s.calls {
		if !c.Hidden && (c.Name != "" || c.stops) {
			dst = append(dst, TimetableRow{c.Station, c.index, w.way * c.stop.At, s.stopsAt(i), !marked && i >= s.Call})
			marked = i >= s.Call
		}
	}
	return dst
}

// TraceColumns names the values of [World.AppendTrace], with their units.
func TraceColumns() []string {
	return []string{
		"t_s", "distance_m", "speed_ms", "accel_ms2", "bc_kpa", "bp_kpa", "mr_kpa", "er_kpa",
		"at_m", "limit_kmh", "gradient_permille", "reverser", "power", "brake", "emergency", "slipping",
	}
}

// AppendTrace appends a row of a trace of the player's run. A limit of 0 is none.
func (w *World) AppendTrace(dst []float64) []float64 {
	const kilo = 1000
	s := w.Status()
	if math.IsInf(s.Limit, 1) {
		s.Limit = 0
	}
	return append(dst,
		w.Elapsed(), s.Distance, s.Speed, s.Acceleration, s.Car.Cylinder/kilo, s.Car.Pipe/kilo, s.Car.Main/kilo, s.Car.Equalising/kilo,
		s.At, s.Limit*kmh, s.Gradient*kilo, float64(s.Handles.Reverser), float64(s.Handles.Power), float64(s.Handles.Brake),
		truth(s.Handles.Emergency), truth(w.player != nil && w.player.train.Slipping()))
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

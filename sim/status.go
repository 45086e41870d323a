package sim

import (
	"math"

	"footplate/content/units"
	"footplate/route"
	"footplate/train"
	"footplate/train/controls"
	"footplate/train/safety"
)

// Status is what a display shows of the player's run. Speeds are in m/s, and limits are +Inf
// where there is none.
type Status struct {
	Time     float64 // seconds since midnight
	At       float64 // the track position of the train's front
	Distance float64 // metres since the start, not counting jumps

	Speed, Acceleration float64
	Limit               float64 // the lower of the line's and the last signal's
	LineLimit           float64
	SignalLimit         float64
	Gradient            float64 // rise over run, at the front

	Handles controls.Handles
	Names   train.HandleNames
	Car     train.CarStatus // the driver's: speedometer and pressures
	Doors   [2]float64      // by train.Side, from 0 (shut) to 1
	Advice  safety.Advice   // what the safety system wants

	Station  StationStatus
	Computer bool // is driving

	ChangeEnds bool    // the train stands where the duty has it turn back
	ToCouple   float64 // metres to cars that stand before the next stop, or +Inf
}

// StationStatus is the station where the train stands or, once it may leave, is to stop next.
type StationStatus struct {
	*route.Station // nil after the last stop

	Distance          float64 // metres to the stop mark; negative beyond it
	Backward, Forward float64 // metres by which the mark may be missed

	Timed bool    // the timetable has a time for it
	Due   float64 // seconds since midnight: of arrival, or of departure while Boarding
	Late  float64 // seconds past Due; negative while there is time left

	Boarding bool
	LeavesIn float64 // seconds, while Boarding
	Adjust   bool    // the train stands too far from the mark
}

// Status returns the state of the player's run, without allocating. With no train, only Time is set.
func (w *World) Status() Status {
	s := w.Player
	if s == nil {
		return Status{Time: w.Time()}
	}
	t := s.Train
	line, signal := w.Line.Limit(s), w.Signals.Limit(s)
	_, toCouple := w.Formations.carsToCouple(s)
	return Status{
		Time: w.Time(), At: s.Nose.At(), Distance: t.Front() - w.State.Tally.From,
		Speed: t.Speed(), Acceleration: t.Acceleration(),
		Limit: min(line, signal), LineLimit: line, SignalLimit: signal, Gradient: s.Way * s.Nose.Gradient(),
		Handles: t.Handles(), Names: t.HandleNames(), Car: t.Status(s.Spec.DriverCar),
		Doors: [2]float64{t.Doors(train.Left), t.Doors(train.Right)}, Advice: t.Advice(),
		Station: w.Stations.Status(s), Computer: s.Computer,
		ChangeEnds: s.atTerminus() && w.Stations.TurnsBack(s), ToCouple: toCouple,
	}
}

// Status returns the station where a train stands, or is to stop next.
func (st *Stations) Status(s *Service) StationStatus {
	i := s.NextStop()
	if s.Stage == Boarding {
		i = s.Call
	}
	if i < 0 {
		return StationStatus{}
	}
	c := &s.Calls[i]
	status := StationStatus{
		Station: c.Station, Distance: c.Stop.At - s.Train.Front(), Backward: c.Stop.Backward, Forward: c.Stop.Forward,
		Boarding: s.Stage == Boarding, Adjust: s.Adjust,
	}
	status.Due, status.Timed = c.Due()
	if status.Boarding {
		status.Due, status.Timed, status.LeavesIn = c.Departure, c.Departure != route.NoTime, max(s.Leaves-st.Time(), 0)
	}
	if status.Timed {
		status.Late = st.Time() - status.Due
	}
	return status
}

// TraceColumns names the values of [World.AppendTrace], with their units. Later versions may add
// more at the end.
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
		s.At, units.ToKMH(s.Limit), s.Gradient*kilo, float64(s.Handles.Reverser), float64(s.Handles.Power), float64(s.Handles.Brake),
		truth(s.Handles.Emergency), truth(w.Player != nil && w.Player.Train.Slipping()))
}

// A TimetableRow is a station in the player's timetable.
type TimetableRow struct {
	*route.Station
	Index   int  // in the route's list, as [JumpToStation] wants it
	Stops   bool // the train is to stop here
	Current bool // the train is here, or comes here next
}

// AppendTimetable appends the named stations, in the order in which the player meets them.
func (w *World) AppendTimetable(dst []TimetableRow) []TimetableRow {
	s, marked := w.Player, false
	if s == nil {
		return dst
	}
	for i, c := range s.Calls {
		if !c.Hidden && (c.Name != "" || c.Booked) {
			dst = append(dst, TimetableRow{Station: c.Station, Index: c.Index, Stops: s.StopsAt(i), Current: !marked && i >= s.Call})
			marked = i >= s.Call
		}
	}
	return dst
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

package sim

import (
	"math"
	"slices"

	"footplate/route"
	"footplate/sim/message"
	"footplate/train"
	"footplate/train/sound"
	"footplate/train/stock"
)

// Stations is the part of a world that takes each train through its calls.
type Stations struct{ *World }

// doorTime is how many seconds before departure the doors start to close, unless they need longer.
const doorTime = 4.0

// A Call is a station as one train meets it. Its positions are line positions.
type Call struct {
	*route.Station
	Index    int // in the route's list
	From, To float64
	Stop     route.Stop // at the station's start, if it has none
	Booked   bool       // the timetable has this train stop here
}

// StationState is a service's progress through its calls. The JSON names are a stored format.
type StationState struct {
	Call     int     `json:"call"` // the one that it is at or coming to
	Stage    Stage   `json:"stage"`
	Leaves   float64 `json:"leaves_s"`
	Declined []int   `json:"declined,omitempty"` // request stops where nobody wants it
	Missed   bool    `json:"missed"`             // it ran through the last call
	Adjust   bool    `json:"off_the_mark"`       // it stands outside the stop's tolerance

	Shut         bool    `json:"doors_shut"` // the guard has closed the doors
	Obstructions int     `json:"obstructions"`
	Obstructed   float64 `json:"obstructed_until_s"`
}

// A Stage is stored as its word. The empty one lets a call begin from the zero value.
type Stage string

const (
	Approaching Stage = ""
	Boarding    Stage = "boarding"
	Leaving     Stage = "leaving"
)

// callsFor lists the stations in the order in which a train meets them in the route's direction.
func (ln *Line) callsFor(cars int, player bool) []Call {
	calls := make([]Call, len(ln.route.Stations))
	for i := range ln.route.Stations {
		station := &ln.route.Stations[i]
		stop, ok := station.StopFor(cars)
		if !ok {
			stop.At = station.At
		}
		c := Call{station, i, station.At, max(station.End, stop.At), stop, ok && station.Calling.Stops(player)}
		if ln.route.Reverse {
			c.From, c.To = -c.To, -min(c.From, stop.At-stop.Backward-ln.route.SegmentLength)
			c.Stop = route.Stop{At: -stop.At, Backward: stop.Forward, Forward: stop.Backward}
		}
		calls[i] = c
	}
	if ln.route.Reverse {
		slices.Reverse(calls)
	}
	return calls
}

// CallOf turns a station's index into that of the service's call, or back.
func (s *Service) CallOf(station int) int { return s.callOf(station, len(s.Calls)) }

// Due returns when the player's train should arrive, if the timetable says or implies that.
func (c *Call) Due() (float64, bool) {
	if c.Arrival != route.NoTime {
		return c.Arrival, true
	}
	return max(c.Departure-c.Dwell, 0), c.Departure != route.NoTime
}

// ClearingPoint returns where a train must reach for the station's forced red to clear.
func (c *Call) ClearingPoint() float64 { return c.Stop.At - c.Stop.Backward }

// within reports whether a train's front is near enough to the stop.
func (c *Call) within(front float64) bool {
	return front >= c.Stop.At-c.Stop.Backward && front <= c.Stop.At+c.Stop.Forward
}

func (c *Call) opens(side train.Side) bool {
	return side == train.Left && c.Doors.Left || side == train.Right && c.Doors.Right
}

var sides = [...]train.Side{train.Left, train.Right}

// atPlatform reports whether any of a train is in a station whose doors open on a side.
func (s *Service) atPlatform(side train.Side) bool {
	return slices.ContainsFunc(s.Calls, func(c Call) bool {
		return c.opens(side) && s.Train.Front() >= min(c.From, c.ClearingPoint()) && s.Train.Rear() <= c.To
	})
}

// StopsAt reports whether a service is to stop at a call, as things stand.
func (s *Service) StopsAt(i int) bool { return s.Calls[i].Booked && !slices.Contains(s.Declined, i) }

// NextStop returns the first call at which a service has yet to stop, or -1.
func (s *Service) NextStop() int {
	for i := s.Call; i < len(s.Calls); i++ {
		if s.StopsAt(i) && (i > s.Call || s.Stage == Approaching) {
			return i
		}
	}
	return -1
}

// joinTimetable finds the place in the timetable of a train just put on the line.
func (st *Stations) joinTimetable(s *Service, mayBoard bool) {
	front := s.Train.Front()
	load := 0.0
	for s.Call < len(s.Calls) {
		c := &s.Calls[s.Call]
		if c.Booked && (c.From <= front || load == 0) {
			load = c.Load
		}
		// A train too long for the first platform may have been moved on from its stop.
		if front <= c.Stop.At+c.Stop.Forward || c.Booked && front == st.Line.ClearOfBuffers(s, c.Stop.At) {
			break
		}
		s.Call++
	}
	if s.IsPlayer && st.Options.Load != nil {
		load = *st.Options.Load
	}
	s.Train.SetLoad(load)
	if s.Call == len(s.Calls) {
		return
	}
	if c := &s.Calls[s.Call]; c.Booked && front >= c.ClearingPoint() && s.Standing() {
		s.Stage = Leaving
		if mayBoard || c.Kind == route.Terminus {
			for _, side := range sides {
				s.Train.SnapDoors(side, mayBoard && c.opens(side))
			}
			st.startBoarding(s, c)
		}
	}
}

// serve moves a service on through its call.
func (st *Stations) serve(s *Service) {
	if s.Missed && s.Train.Front() < s.Calls[s.Call-1].To && s.Stage == Approaching {
		s.Call, s.Missed = s.Call-1, false // it has set back
	}
	if s.Call == len(s.Calls) {
		return
	}
	c, front := &s.Calls[s.Call], s.Train.Front()
	switch s.Stage {
	case Approaching:
		st.approach(s, c)
	case Boarding:
		st.closeDoors(s, c)
		st.board(s, c)
	case Leaving:
		st.closeDoors(s, c)
		if front > c.To || s.Call+1 < len(s.Calls) && front > max(s.Calls[s.Call+1].From, c.Stop.At+c.Stop.Forward) {
			st.nextCall(s, false)
		}
	}
}

func (st *Stations) nextCall(s *Service, missed bool) {
	s.StationState = StationState{Call: s.Call + 1, Declined: s.Declined, Missed: missed}
	s.Backing = false
}

// approach waits for a train to stop at its call, or to run through it.
func (st *Stations) approach(s *Service, c *Call) {
	front, stops := s.Train.Front(), s.StopsAt(s.Call)
	if front > c.To {
		if stops && s.IsPlayer && !st.Carried {
			st.scorer.judgeMiss(c)
		}
		st.nextCall(s, stops)
		return
	}
	if !stops || s.Computer || front < min(c.From, c.ClearingPoint()) || !s.held() || st.Carried {
		s.Adjust = false
		return
	}
	within, opened := c.within(front), true
	for _, side := range sides {
		if c.opens(side) && within && s.Spec.DoorOpening != stock.DoorsManual {
			s.Train.SetDoors(side, true)
		}
		opened = opened && (!c.opens(side) || s.Train.DoorsOpening(side))
	}
	switch {
	case opened && (within || c.Doors != route.Doors{}):
		st.arrive(s, c)
	case !within && !s.Adjust && s.Age > 1:
		s.Adjust = true
		cars, gap := st.Formations.carsToCouple(s)
		if cars != nil {
			st.Messages.tell(Notice, message.Message{ID: message.DrawUpToCouple, Metres: gap, Limit: CouplingSpeed})
		} else if off := front - c.Stop.At; off > 0 {
			st.Messages.tell(Warning, message.Message{ID: message.SetBack, Metres: off})
		} else {
			st.Messages.tell(Warning, message.Message{ID: message.DrawUp, Metres: -off})
		}
	}
}

func (st *Stations) arrive(s *Service, c *Call) {
	load := s.Train.Load()
	st.startBoarding(s, c)
	if c.Alighting > 0 {
		s.Leaves = max(s.Leaves, st.Time()+s.Spec.Stock.ExchangeTime(c.Alighting, load, s.Train.Load())+s.Spec.DoorClosingTime)
	}
	if !s.TurnedBack { // an announcement would be for the other direction
		st.addSound(SoundEvent{Kind: ArrivalSound, Service: s, Index: c.Index})
	}
	if s.IsPlayer {
		st.scorer.judgeStop(s, c)
	}
}

func (st *Stations) startBoarding(s *Service, c *Call) {
	s.Stage, s.Adjust, s.Backing = Boarding, false, false
	s.Leaves = st.Time() + c.Dwell
	if c.Departure != route.NoTime {
		s.Leaves = max(s.Leaves, c.Departure-s.Offset)
	}
	if !s.IsPlayer || st.Options.Load == nil {
		s.Train.SetLoad(c.Load)
	}
	if st.chance(c.Index) < c.Reopen {
		s.Obstructions = 1 + int(st.chance(^c.Index)*float64(max(c.ReopenLimit, 1)))
	}
	if s.IsPlayer && c.Kind == route.Terminus {
		st.reachTerminus(s)
	}
}

// TurnsBack reports whether the route has a train work back from the terminus that it is bound for.
func (st *Stations) TurnsBack(s *Service) bool {
	return s.IsPlayer && st.route.TurnBack != nil && !s.TurnedBack
}

func (st *Stations) reachTerminus(s *Service) {
	if !st.TurnsBack(s) {
		st.State.Tally.Ending = Finished
	} else if !s.Computer {
		st.Messages.tell(Notice, message.Message{ID: message.ChangeEndsHere})
	}
}

// turnTimetable finds the place in its new calls of a train that has changed ends. at is the call
// that it has already made where it stands, or -1.
func (st *Stations) turnTimetable(s *Service, at int) {
	const settling = 10.0 // seconds for the driver to take the seat
	s.StationState = StationState{Call: at}
	if at < 0 {
		s.Call = slices.IndexFunc(s.Calls, func(c Call) bool { return s.Train.Front() <= c.Stop.At+c.Stop.Forward })
		if s.Call < 0 {
			s.Call = len(s.Calls)
		}
		return
	}
	c := &s.Calls[at]
	s.Stage, s.Leaves = Boarding, max(st.Time()+settling, c.Departure)
	switch {
	case c.Kind == route.Terminus && !s.TurnedBack:
		st.reachTerminus(s)
	case c.Kind == route.Terminus: // it has not been anywhere, so the run goes on
		s.Stage, s.Shut = Leaving, true
	case st.Options.Load == nil:
		s.Train.SetLoad(c.Load)
	}
}

// board waits at the platform until it is time to leave.
func (st *Stations) board(s *Service, c *Call) {
	const underWay = 0.5 // m/s
	early := s.Leaves - st.Time()
	switch {
	case s.Train.Front() > c.Stop.At+c.Stop.Forward && s.Train.Speed() > underWay || st.Carried && s.IsPlayer:
		s.Stage = Leaving
		if s.IsPlayer && early > doorTime && c.Kind == route.Through && !st.Carried {
			st.scorer.add(LogLeftEarly, earlyPoints, message.Message{ID: message.LeftEarly, Name: c.Name, Seconds: early})
		}
	case early > 0 || s.IsPlayer && c.Kind == route.Terminus:
	case c.Kind == route.ChangeEnds && s.Call+1 < len(s.Calls):
		st.moveOn(s, s.Call+1)
	case c.Kind == route.Jump && c.JumpTo >= 0 && c.JumpTo < len(s.Calls) && c.JumpTo != c.Index:
		st.moveOn(s, s.CallOf(c.JumpTo))
	default:
		s.Stage = Leaving
		if s.IsPlayer && !s.Computer && (s.Train.DoorsOpening(train.Left) || s.Train.DoorsOpening(train.Right)) {
			st.Messages.tell(Notice, message.Message{ID: message.CloseAndDepart})
		} else if s.IsPlayer && !s.Computer {
			st.Messages.tell(Notice, message.Message{ID: message.ReadyToDepart})
		}
	}
}

// moveOn takes a train from a jump or change-ends station to the call that it leads to.
func (st *Stations) moveOn(s *Service, to int) {
	if !s.IsPlayer {
		// The clock jumps only for the player, so another train waits off the line for its time.
		s.Presence, s.Call, s.Enters, s.Missed = Waiting, to, st.Time(), false
		if due, timed := s.Calls[to].Due(); timed {
			s.Enters = max(s.Enters, due-s.Offset)
		}
		return
	}
	lap := to < s.Call
	st.jump(s.Calls[to].Index)
	if lap {
		st.State.Tally.Ending = Lapped
	}
}

// closeDoors is the guard's work, and the computer driver's: the doors close as departure
// nears, and open again if something is caught in them.
func (st *Stations) closeDoors(s *Service, c *Call) {
	const usualGap, longestBlock = 0.3, 8.0 // share of the doorway; seconds
	now, t := st.Time(), s.Train
	if s.IsPlayer && c.Kind == route.Terminus || now < s.Obstructed {
		return
	}
	if !s.Shut && now >= s.Leaves-max(doorTime, s.Spec.DoorClosingTime) && !t.DoorsLockedOpen() {
		s.Shut = true
		if s.Computer || s.Spec.DoorClosing != stock.DoorsManual {
			t.SetDoors(train.Left, false)
			t.SetDoors(train.Right, false)
		}
	}
	gap, block := c.ObstructedAt, c.Obstruction
	if gap <= 0 {
		gap = usualGap
	}
	for _, side := range sides {
		if open := t.Doors(side); s.Obstructions > 0 && !t.DoorsOpening(side) && open > 0 && open < gap {
			if block < 0 {
				block = longestBlock * st.chance(c.Index)
			}
			t.SetDoors(side, true)
			s.Obstructions, s.Obstructed, s.Shut = s.Obstructions-1, now+math.Max(block, 1), false
			if s.IsPlayer {
				st.Messages.tell(Warning, message.Message{ID: message.DoorsObstructed})
			}
		}
	}
}

// decideRequest settles whether anybody wants a train at a request stop.
func (st *Stations) decideRequest(s *Service, i int) {
	c := &s.Calls[i]
	r := c.Request
	if !c.Booked || r.PlayerOnly && !s.IsPlayer || i < s.Call || slices.Contains(s.Declined, i) {
		return
	}
	if r.MaxCars > 0 && len(s.Spec.Cars) > r.MaxCars {
		s.Declined = append(s.Declined, i)
		st.addSound(SoundEvent{Kind: RequestSound, Service: s, Index: int(sound.NoticeRequestIgnored)})
		return
	}
	odds := r.Odds(st.Time() + s.Offset)
	text, heard := odds.StopMessage, sound.NoticeRequestStop
	if st.chance(c.Index) >= odds.Chance {
		s.Declined, text, heard = append(s.Declined, i), odds.PassMessage, sound.NoticeRequestPass
	}
	st.addSound(SoundEvent{Kind: RequestSound, Service: s, Index: int(heard)})
	if s.IsPlayer && text != "" {
		st.Messages.tell(Notice, message.Plain(text))
	}
}

// PassAlarm reports whether the driver is being reminded to stop at the coming station.
func (s *Service) PassAlarm() bool {
	const passAlarmDistance = 150 // m before the station
	i := s.NextStop()
	return i >= 0 && s.Calls[i].PassAlarm && s.Train.Front() >= s.Calls[i].From-passAlarmDistance
}

// Contains reports whether a line position is in the station.
func (c *Call) Contains(at float64) bool { return at >= min(c.From, c.ClearingPoint()) && at <= c.To }

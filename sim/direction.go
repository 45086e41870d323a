package sim

import (
	"cmp"
	"slices"
	"sort"

	"footplate/route"
	"footplate/sim/internal/signalling"
)

// A Direction is the signalling of the line as the trains that run one way meet it. Trains always
// face towards higher numbers, so their positions are track positions times Way: "line positions".
// The places and section numbers here are in those terms.
type Direction struct {
	Way      float64         // 1 or -1
	Sections []route.Section // Station is the index of a call
	Beacons  []route.Beacon
	Box      *signalling.Box
	starters []int // the sections that a station holds at red
}

// newDirection returns the route's own direction or, with the other way, that of a train which has turned back.
func (ln *Line) newDirection(way float64) *Direction {
	r := ln.route
	d := &Direction{Way: way, Sections: r.Sections, Beacons: r.Beacons}
	if way < 0 {
		d.Sections, d.Beacons = backwardSections(r), backwardBeacons(r)
	} else if r.Reverse {
		d.Beacons = slices.DeleteFunc(slices.Clone(r.Beacons), func(b route.Beacon) bool {
			return limitsATSP(&b) || b.Type >= 0 && b.Section != route.NextRed && !guardsSignalAhead(r, &b)
		})
	}
	sections := make([]signalling.Section, len(d.Sections))
	for i, s := range d.Sections {
		sections[i] = signalling.Section{At: s.At, Aspects: s.Aspects, ByValue: s.ByValue}
	}
	d.Box = signalling.NewBox(sections)
	if way != ln.Way {
		return d
	}
	if r.Reverse {
		d.holdStarters(ln.callsFor(0, true))
	}
	for i, s := range d.Sections {
		if s.Station >= 0 {
			d.starters = append(d.starters, i)
		}
	}
	return d
}

// holdStarters gives each station with a forced red the first signal beyond its stop.
func (d *Direction) holdStarters(calls []Call) {
	for i, c := range calls {
		starter := d.Box.Find(c.Stop.At, 0) + 1
		if c.ForcedRed && len(c.Stops) > 0 && starter < len(d.Sections) {
			d.Sections[starter].Station = i
		}
	}
}

// backwardSections returns the same stretches of line, last first. Each is guarded from its far end,
// by a signal like the one that stands there for the other way.
func backwardSections(r *route.Route) []route.Section {
	last := r.Sections[len(r.Sections)-1]
	sections := []route.Section{{At: -max(r.End, last.At), Aspects: last.Aspects, ByValue: last.ByValue, Invisible: true, Station: -1}}
	for i := len(r.Sections) - 1; i > 0; i-- {
		s := r.Sections[i]
		s.At, s.Station = -s.At, -1
		if slices.Max(s.Aspects) == 0 { // it ends the line for the other way, which says nothing of this
			s.Aspects = []int{0, clearAspect}
		}
		sections = append(sections, s)
	}
	return sections
}

// limitsATSP reports whether a beacon gives ATS-P a speed, which is meant for the route's own direction.
func limitsATSP(b *route.Beacon) bool {
	return b.Type == route.BeaconTemporaryLimit || b.Type == route.BeaconPermanentLimit
}

func guardsSignalAhead(r *route.Route, b *route.Beacon) bool {
	return b.Section >= 0 && b.Section < len(r.Sections) && r.Sections[b.Section].At > b.At
}

// backwardBeacons returns those that a train meets as it runs towards lower track positions. One that
// guards a signal further up the line acts as far before that signal from the other side. The rest
// act where they lie, if the route is meant to be driven that way. ATC works in either case.
func backwardBeacons(r *route.Route) []route.Beacon {
	beacons := r.BackwardATC()
	for i := range beacons {
		beacons[i].At = -beacons[i].At
	}
	for _, b := range r.Beacons {
		guarded := b
		if b.Section == route.NextRed {
			guarded.Section = sort.Search(len(r.Sections), func(i int) bool { return r.Sections[i].At > b.At })
		}
		switch mirrored := guardsSignalAhead(r, &guarded); {
		case b.Type == route.BeaconTemporaryLimit && r.Reverse:
			b.At, b.Type = -r.End, route.BeaconBackwardTemporaryLimit
		case b.Type == route.BeaconPermanentLimit && r.Reverse:
			b.At = -b.At
		case b.Type < 0, mirrored && b.Type == departureBeacon, !mirrored && !r.Reverse:
			continue
		case mirrored:
			b.At -= 2 * r.Sections[guarded.Section].At
		default:
			b.At = -b.At
		}
		if b.Section >= len(r.Sections) {
			b.Section = len(r.Sections)
		} else if b.Section != route.NextRed {
			b.Section = len(r.Sections) - b.Section
		}
		beacons = append(beacons, b)
	}
	slices.SortStableFunc(beacons, func(a, b route.Beacon) int { return cmp.Compare(a.At, b.At) })
	return beacons
}

// opposite returns the number that a section has in the other direction.
func (d *Direction) opposite(section int) int { return len(d.Sections) - 1 - section }

// callOf turns the index of one of some stations into that of its call, or back.
func (d *Direction) callOf(station, stations int) int {
	if d.Way < 0 {
		return stations - 1 - station
	}
	return station
}

// beaconsUpTo returns how many beacons lie at or before a line position.
func (d *Direction) beaconsUpTo(at float64) int {
	return sort.Search(len(d.Beacons), func(i int) bool { return d.Beacons[i].At > at })
}

// BeaconsAhead returns those within some metres of a train's front, nearest first.
func (s *Service) BeaconsAhead(metres float64) []route.Beacon {
	return s.Beacons[s.beaconsPassed:max(s.beaconsPassed, s.beaconsUpTo(s.Train.Front()+metres))]
}

// lineEnd returns the line position at which the track ends.
func (ln *Line) lineEnd(way float64) float64 { return max(way*ln.route.Start, way*ln.route.End) }

// returnCalls lists the stations for the player's train once it has turned back. At each it stops
// along the same stretch of platform as on the way out. The list ends, as far as calling goes,
// where the journey began.
func (ln *Line) returnCalls(s *Service) []Call {
	const endStandOff = 5.0 // metres
	outward := ln.callsFor(len(s.Spec.Cars), true)
	calls, begun := make([]Call, len(outward)), false
	terminus := slices.IndexFunc(outward, func(c Call) bool { return c.Booked && c.Kind == route.Terminus })
	for i, out := range outward {
		station := route.Station{
			Name: out.Name, At: out.At, End: out.End, Arrival: route.NoTime, Departure: route.NoTime, Dwell: out.Dwell,
			Calling: out.Calling, Doors: route.Doors{Left: out.Doors.Right, Right: out.Doors.Left}, Stops: out.Stops,
			Hidden: out.Hidden, PassAlarm: out.PassAlarm, Load: out.Load, SoundPosition: out.SoundPosition,
		}
		if i > 0 {
			station.Load = outward[i-1].Load
		}
		if out.Booked && !begun {
			station.Kind = route.Terminus
		}
		begun = (begun || out.Booked) && out.Kind != route.ChangeEnds && out.Kind != route.Jump
		if turn := ln.route.TurnBack; turn != nil && i <= terminus {
			station.Arrival, station.Departure = returnTimes(&out, &outward[terminus], turn.Layover)
			if turn.OtherPlatforms && i < terminus {
				station.Doors = out.Doors
			}
		}
		stop := route.Stop{Backward: out.Stop.Forward, Forward: out.Stop.Backward}
		stop.At = min(s.Spec.Length-ln.clearOfBuffers(ln.Way, s.Spec.Length, out.Stop.At), ln.lineEnd(-ln.Way)-endStandOff)
		to := max(-out.From, stop.At+stop.Forward+ln.route.SegmentLength)
		calls[len(calls)-1-i] = Call{&station, out.Index, min(-out.Stop.At, stop.At), to, stop, out.Booked && !out.Hidden}
	}
	return calls
}

// returnTimes returns the times at a station on the way back from a terminus. Each run and each stop
// takes as long as it did on the way out.
func returnTimes(c, terminus *Call, layover float64) (arrival, departure float64) {
	end, endTimed := terminus.Due()
	due, timed := c.Due()
	switch {
	case !endTimed || !timed:
		return route.NoTime, route.NoTime
	case c.Station == terminus.Station:
		return route.NoTime, end + layover
	}
	departure = 2*end + layover - due
	if c.Departure == route.NoTime {
		return route.NoTime, departure
	}
	return 2*end + layover - c.Departure, departure
}

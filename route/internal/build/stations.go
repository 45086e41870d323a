package build

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/route"
)

// What holds for a station in every format.
const (
	DefaultDwell, LeastDwell = 15.0, 5.0 // seconds
	DefaultTolerance         = 5.0       // metres either side of a stop
	ByChance                 = -1.0      // as a station's Obstruction or ObstructedAt
)

// NewStation returns a station about which a route has said nothing yet.
func NewStation() route.Station {
	return route.Station{
		Arrival: route.NoTime, Departure: route.NoTime, Dwell: DefaultDwell, Load: 1,
		ReopenLimit: 5, Obstruction: ByChance, ObstructedAt: ByChance,
	}
}

// Stations builds the stations and their stops.
type Stations struct {
	*Common
	heldSection int // the section that the last station holds at red; 0 for none
}

// Add adds a station. One with no name is given one, unless it is there only to hold a signal.
func (b *Stations) Add(s route.Station) {
	if s.Name == "" && s.Calling.Stops(true) {
		if s.Doors != (route.Doors{}) {
			s.Name = fmt.Sprintf("Station %d", len(b.Route.Stations)+1)
		} else if s.ForcedRed {
			s.Hidden = true
		}
	}
	b.Route.Stations = append(b.Route.Stations, s)
	b.heldSection = 0
}

// AddStop adds a stop to the last station. There must be a station.
func (b *Stations) AddStop(stop route.Stop) {
	const hiddenBackward, hiddenForward = 250.0, 5.0 // metres, for a station that only holds a signal
	s := &b.Route.Stations[len(b.Route.Stations)-1]
	if s.Hidden {
		stop.Backward, stop.Forward = hiddenBackward, hiddenForward
	}
	s.Stops = append(s.Stops, stop)
	if b.heldSection != 0 { // the red is held beyond the last stop, so that the longest train can reach it
		b.Route.Sections[b.heldSection].Station, b.heldSection = -1, 0
	}
}

// holdingStation returns the station that holds a new section at red, or -1.
func (b *Stations) holdingStation(section int) int {
	n := len(b.Route.Stations) - 1
	if n < 0 || !b.Route.Stations[n].ForcedRed || len(b.Route.Stations[n].Stops) == 0 || b.heldSection != 0 {
		return -1
	}
	b.heldSection = section
	return n
}

func (b *Stations) finish() {
	b.Route.CountPastMidnight()
	stations := b.Route.Stations
	if len(stations) == 0 {
		b.IfComplete().Warnf(b.Route.File.Pos(), badStation, "the route has no station, so a train has nowhere to start or stop; %s", b.Advice.NoStation)
		return
	}
	for i := range stations {
		s := &stations[i]
		s.End = s.At + b.Route.SegmentLength
		where := s.At
		if n := len(s.Stops); n > 0 {
			where = s.Stops[n-1].At
			s.End = where + s.Stops[n-1].Forward + b.Route.SegmentLength
		} else if s.Calling != route.AllPass {
			b.IfComplete().Warnf(s.Source, stationWithoutStop, "the station %q has no stop, so trains pass it; %s", s.Name, b.Advice.NoStop)
			s.Calling = route.AllPass
		}
		const loudspeakerOffset, loudspeakerHeight = 5.0, 2.0
		s.SoundPosition = b.Route.FrameAt(0, where).Moved(mgl64.Vec3{s.Doors.Side() * loudspeakerOffset, loudspeakerHeight, 0}).Position
	}
	first, last := 0, len(stations)-1
	if b.Route.Reverse {
		first, last = last, first
	}
	for i := range stations {
		b.checkKind(i, i == first)
	}
	if stations[last].Kind != route.Jump {
		stations[last].Kind = route.Terminus
	}
	b.checkTimes()
	b.defaultPointsOfInterest()
}

// checkKind makes sure that a train can get away from a station, and stops where it is sent.
func (b *Stations) checkKind(i int, first bool) {
	stations := b.Route.Stations
	s := &stations[i]
	target := i + 1
	if b.Route.Reverse {
		target = i - 1
	}
	switch {
	case s.Kind == route.Through:
		return
	case first:
		if len(stations) > 1 && !b.Route.Reverse {
			b.Loader.Warnf(s.Source, badStation, "the first station cannot end the run or move the train, and is taken as an ordinary one; give it a departure time")
		}
		s.Kind = route.Through
		return
	case s.Kind == route.Terminus:
		return
	case s.Kind == route.Jump:
		target = s.JumpTo
	}
	if target == i {
		b.Loader.Warnf(s.Source, badStation, "%q sends the train to itself, and is taken as an ordinary station; give the index of another, counted from 0", s.Name)
		s.Kind = route.Through
	} else if target < 0 || target >= len(stations) || len(stations[target].Stops) == 0 {
		b.Loader.Warnf(s.Source, badStation, "%q sends the train to station %d, counted from 0, which does not exist or has no stop; the run ends here instead", s.Name, target)
		s.Kind = route.Terminus
	} else if stations[target].Calling != route.AllStop {
		b.Loader.Warnf(stations[target].Source, badStation, "trains are sent here from %q, so all of them stop; %s", s.Name, b.Advice.MustStop)
		stations[target].Calling = route.AllStop
	}
}

func (b *Stations) checkTimes() {
	latest, name := route.NoTime, ""
	for n := range b.Route.Stations {
		s := &b.Route.Stations[n]
		if b.Route.Reverse {
			s = &b.Route.Stations[len(b.Route.Stations)-1-n]
		}
		for _, t := range [...]float64{s.Arrival, s.Departure} {
			if t == route.NoTime {
				continue
			}
			if t < latest {
				b.Loader.Warnf(s.Source, TimeOrder, "%s at %q comes before %s at %q; correct one of them",
					ClockText(t), s.Name, ClockText(latest), name)
			}
			latest, name = t, s.Name
		}
		if s.Kind == route.Jump {
			latest = route.NoTime
		}
	}
}

// ClockText writes seconds since midnight as hh:mm:ss.
func ClockText(seconds float64) string {
	s := int(seconds)
	return fmt.Sprintf("%02d:%02d:%02d", s/3600, s/60%60, s%60)
}

// defaultPointsOfInterest gives a route that has none a view from each platform.
func (b *Stations) defaultPointsOfInterest() {
	if len(b.Route.PointsOfInterest) > 0 {
		return
	}
	const aside, eyeHeight = 2.5, 2.8
	for i := range b.Route.Stations {
		if s := &b.Route.Stations[i]; len(s.Stops) > 0 && !s.Hidden {
			at := s.Stops[0].At
			frame := b.Route.FrameAt(0, at).Moved(mgl64.Vec3{s.Doors.Side() * aside, eyeHeight, 0})
			b.Route.PointsOfInterest = append(b.Route.PointsOfInterest, route.PointOfInterest{At: at, Text: s.Name, Frame: frame})
		}
	}
}

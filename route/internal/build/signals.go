package build

import (
	"cmp"
	"slices"

	"footplate/content/diag"
	"footplate/route"
	"footplate/route/internal/steps"
	"footplate/route/internal/structure"
)

// Signals builds the sections, signals, speed limits and beacons.
type Signals struct {
	*Common
	scenery  *Scenery
	stations *Stations
}

// Section returns the index of the section that the current position lies in.
func (b Signals) Section() int { return len(b.Route.Sections) - 1 }

// StartSection starts a section at the current position.
func (b Signals) StartSection(s route.Section, source diag.Pos) {
	s.At, s.Source, s.Station = b.At, source, b.stations.holdingStation(len(b.Route.Sections))
	b.Route.Sections = append(b.Route.Sections, s)
}

// Place places a signal that shows the aspect of a section. A negative height puts it on the default post.
func (b Signals) Place(e *structure.Entry, cause route.Cause, section int) {
	const postHeight = 4.8 // metres
	if cause.Y < 0 {
		b.scenery.PutDefault("Signal/Post.b3d", route.Cause{Source: cause.Source, X: cause.X})
		cause.Y = postHeight
	}
	b.scenery.putForSection(e, cause, max(section, -1))
}

// RequireSection warns, once the line is complete, if the section of a signal does not exist.
func (b Signals) RequireSection(section int, at diag.Pos, advice string) {
	b.AfterLaying = append(b.AfterLaying, func() {
		if section < 0 || section >= len(b.Route.Sections) {
			b.IfComplete().Warnf(at, noSuchSection, "this signal is for a section that does not exist, and stays at red; %s", advice)
		}
	})
}

// AddPassing says at what time the train ahead is at the current position.
func (b Signals) AddPassing(time float64, source diag.Pos) {
	if b.Route.Reverse && len(b.Route.PreTrain) > 0 {
		b.addEarlierPassing(time, source)
		return
	}
	if n := len(b.Route.PreTrain); n > 0 {
		last := b.Route.PreTrain[n-1]
		time = route.TimeAfter(time, last.Time)
		if time <= last.Time {
			b.Loader.Errorf(source, TimeOrder, "the train ahead cannot be here at %s, having been at %g m at %s; this is left out",
				ClockText(time), last.At, ClockText(last.Time))
			return
		}
	}
	b.Route.PreTrain = append(b.Route.PreTrain, route.Passing{At: b.At, Time: time})
}

// addEarlierPassing is AddPassing on a route that is driven backwards, where the times fall as the positions rise.
func (b Signals) addEarlierPassing(time float64, source diag.Pos) {
	next := b.Route.PreTrain[0]
	time -= route.TimeAfter(next.Time, time) - next.Time
	if time >= next.Time {
		b.Loader.Errorf(source, TimeOrder, "the train ahead cannot be here at %s, on its way to be at %g m at %s; this is left out",
			ClockText(time), next.At, ClockText(next.Time))
		return
	}
	b.Route.PreTrain = slices.Insert(b.Route.PreTrain, 0, route.Passing{At: b.At, Time: time})
}

// AddLimit sets the line speed of a rail, in m/s, from the current position on.
func (b Signals) AddLimit(s *RailState, speed float64, source diag.Pos) {
	b.Route.Limits = append(b.Route.Limits, route.Limit{At: b.At, Rail: s.Number, Speed: speed, Source: source})
	s.Limit.Set(b.At, speed)
}

// AnnounceLimit adds a beacon, at the line's start, that tells of a limit farther on.
func (b Signals) AnnounceLimit(kind int, at, speed float64, source diag.Pos) {
	start, data := float64(b.first)*b.Route.SegmentLength, route.LimitData(at, speed)
	b.Route.Beacons = append(b.Route.Beacons, route.Beacon{At: start, Type: kind, Data: data, Section: route.NextRed, Source: source})
}

// finishBeacons adds the beacons by which a train learns of ATC, and puts all in order.
func (b Signals) finishBeacons() {
	r := b.Route
	for i := range r.Beacons {
		if r.Beacons[i].Section >= len(r.Sections) {
			r.Beacons[i].Section = route.NextRed
		}
	}
	// ATC reaches from the start of a station that has it to the end of the first that has not.
	var fitted steps.List[bool]
	for i := range r.Stations {
		s := &r.Stations[i]
		add := func(at float64, states ...int) {
			for _, state := range states {
				r.Beacons = append(r.Beacons, route.Beacon{At: at, Type: route.BeaconATCTrack, Data: state, Source: s.Source})
			}
		}
		switch before := i > 0 && r.Stations[i-1].ATC; {
		case s.ATC && !before:
			add(s.At, route.ATCAbsent, route.ATCStarts)
			fitted.Set(s.At, true)
			fallthrough
		case s.ATC:
			add(s.End, route.ATCStarts, route.ATCGoesOn)
		case before:
			add(s.At, route.ATCGoesOn, route.ATCEnds)
			add(s.End, route.ATCEnds, route.ATCAbsent)
			fitted.Set(s.End, false)
		}
	}
	for _, l := range r.Limits {
		if l.Rail == 0 && fitted.ValueAt(l.At, false) {
			b.AnnounceLimit(route.BeaconATCLimit, l.At, l.Speed, l.Source)
		}
	}
	slices.SortStableFunc(r.Beacons, func(p, q route.Beacon) int { return cmp.Compare(p.At, q.At) })
}

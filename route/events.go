package route

import (
	"cmp"
	"slices"
)

// listEvents gathers all that a follower can cross, in track order.
func (r *Route) listEvents() {
	slices.SortStableFunc(r.Markers, func(a, b Marker) int { return cmp.Compare(a.From, b.From) })
	add := func(kind EventKind, index int, at float64, rail int) {
		r.events = append(r.events, railEvent{at, index, rail, kind})
	}
	for i, s := range r.Switches {
		add(CrossedSwitch, i, s.At, everyRail)
	}
	for i := range r.Stations {
		if request := r.Stations[i].Request; request != nil {
			add(CrossedRequest, i, request.At, everyRail)
		}
	}
	for i, e := range r.Beacons {
		add(CrossedBeacon, i, e.At, everyRail)
	}
	for i, e := range r.Destinations {
		add(CrossedDestination, i, e.At, everyRail)
	}
	for i, e := range r.HornPoints {
		add(CrossedHornPoint, i, e.At, everyRail)
	}
	for i, e := range r.Limits {
		add(CrossedLimit, i, e.At, e.Rail)
	}
	for i, e := range r.Announcements {
		add(CrossedAnnouncement, i, e.At, e.Rail)
	}
	for i, e := range r.Pointwork {
		add(CrossedPointwork, i, e.At, e.Rail)
	}
	for i, e := range r.Buffers {
		add(CrossedBuffer, i, e.At, e.Rail)
	}
	slices.SortStableFunc(r.events, func(a, b railEvent) int { return cmp.Compare(a.at, b.at) })
}

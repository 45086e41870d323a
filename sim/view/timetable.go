package view

import (
	"cmp"
	"slices"

	"footplate/content/mesh"
	"footplate/content/units"
	"footplate/route"
	"footplate/train/cab"
)

// timetableCard is the timetable that we draw for a route that has no picture of its own.
type timetableCard struct {
	texture    *mesh.Texture
	first      int // the call at its top
	turnedBack bool
	lettering  cab.Lettering
}

// TimetablePicture returns the route's own picture of the timetable as it now applies. Its
// textures are nil if the route has none.
func (v *View) TimetablePicture() route.Timetable {
	s := v.world.Player
	if s == nil {
		return route.Timetable{}
	}
	for i, c := range slices.Backward(s.Calls[:min(s.Call+1, len(s.Calls))]) {
		if (c.Timetable.Day != nil || c.Timetable.Night != nil) && (i == 0 || c.From <= s.Train.Front()) {
			return route.Timetable{Day: cmp.Or(c.Timetable.Day, c.Timetable.Night), Night: c.Timetable.Night}
		}
	}
	return route.Timetable{}
}

// cabTimetable returns what the cab's timetable holder shows.
func (v *View) cabTimetable() route.Timetable {
	const page = 20 // calls, after which a long timetable is turned over
	if own := v.TimetablePicture(); own.Day != nil {
		return own
	}
	s := v.world.Player
	if first := min(s.Call, max(len(s.Calls)-1, 0)) / page * page; v.card.texture == nil || v.card.lettering != v.Lettering || v.card.first != first || v.card.turnedBack != s.TurnedBack {
		var rows []cab.TimetableRow
		for _, c := range s.Calls[first:] {
			if c.Booked && !c.Hidden {
				rows = append(rows, cab.TimetableRow{Station: c.Name, Arrival: units.Clock(c.Arrival), Departure: units.Clock(c.Departure)})
			}
		}
		v.card = timetableCard{cab.DrawTimetable(rows, v.Lettering), first, s.TurnedBack, v.Lettering}
	}
	return route.Timetable{Day: v.card.texture}
}

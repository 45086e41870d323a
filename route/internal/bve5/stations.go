package bve5

import (
	"cmp"
	"math"
	"strings"

	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/route"
	"footplate/route/internal/build"
	"footplate/route/internal/bve5/lists"
	"footplate/route/internal/bve5/syntax"
)

// The columns of a station list.
const (
	stationKey = iota
	stationName
	arrivalTime
	departureTime
	stoppageTime
	defaultTime
	signalFlag
	alightingTime
	passengers
	arrivalSound
	departureSound
	doorReopen
	stuckInDoor
)

const (
	// stationLength is how many metres before its stop a station starts. A map gives only the stop.
	stationLength    = 200.0
	longestAlighting = 3600.0 // seconds
	highestRatio     = 5.0    // of passengers to the capacity; the most crowded trains have 3
)

// stationReader runs the statements for stations.
type stationReader struct {
	*reader
	rows    map[string]lists.Row
	started bool // a station at which the player stops has been put
}

func (r *stationReader) register(shared *reader, t table) {
	r.reader, r.rows = shared, map[string]lists.Row{}
	t.add(listStage, handlers{"Station.Load": r.load})
	t.add(placeStage, handlers{"Station.Put": r.put})
}

func (r *stationReader) load(s *statement) {
	rows, list := r.readList(s, lists.Stations)
	for _, row := range rows {
		r.rows[syntax.Key(row[stationKey].Text)] = row
	}
	if len(rows) > 0 {
		r.Route.Sources = append(r.Route.Sources, list)
	}
}

func (r *stationReader) put(s *statement) {
	row, listed := lookUp(r.reader, r.rows, lists.Stations, cellOf(s.Key), "the station has no name or times")
	if !listed {
		row = lists.Row{cellOf(s.Key), cellOf(s.Key)}
	}
	station := r.stationOf(row)
	station.Source, station.At = s.Pos, max(s.At-stationLength, r.Route.Start)
	if n := len(r.Route.Stations); n > 0 {
		station.At = max(station.At, (r.Route.Stations[n-1].Stops[0].At+s.At)/2)
	}
	station.Doors = route.Doors{Left: s.Number(0) < 0, Right: s.Number(0) > 0}
	if !r.started && station.Calling == route.AllStop {
		r.started, r.Route.StartTime = true, r.time(row.Cell(defaultTime))
	}
	r.Stations.Add(station)
	tolerance := func(i int) float64 { return cmp.Or(math.Abs(s.Number(i)), build.DefaultTolerance) }
	r.Stations.AddStop(route.Stop{At: s.At, Backward: tolerance(1), Forward: tolerance(2)})
}

func (r *stationReader) stationOf(row lists.Row) route.Station {
	const most = 1e6
	number := func(column int, fallback float64) float64 {
		c := row.Cell(column)
		return min(max(scan.Number(r.Loader, c.Pos, lists.Stations.Columns[column], c.Text, fallback), 0), most)
	}
	name := row.Cell(stationName)
	r.Loader.CheckName(name.Pos, name.Text)
	s := build.NewStation()
	s.Name, s.ForcedRed = name.Text, number(signalFlag, 0) == 1
	s.Dwell = max(number(stoppageTime, s.Dwell), build.LeastDwell)
	s.Alighting, s.Load = min(number(alightingTime, 0), longestAlighting), number(passengers, s.Load)
	s.ArrivalSound = r.sounds.find(r.sounds.inCab, row.Cell(arrivalSound))
	s.DepartureSound = r.sounds.find(r.sounds.inCab, row.Cell(departureSound))
	s.Reopen, s.Obstruction = min(number(doorReopen, 0), 1), number(stuckInDoor, 0)
	if s.Load > highestRatio {
		r.Loader.Notef(row.Cell(passengers).Pos, diag.BadValue, "no train holds %g times its capacity, so this is read as a percentage; write %g", s.Load, s.Load/100)
		s.Load /= 100
	}
	switch strings.ToLower(row.Cell(arrivalTime).Text) {
	case "p", "l":
		s.Calling = route.AllPass
	default:
		s.Arrival = r.time(row.Cell(arrivalTime))
	}
	switch strings.ToLower(row.Cell(departureTime).Text) {
	case "t", "=":
		s.Kind = route.Terminus
	default:
		s.Departure = r.time(row.Cell(departureTime))
	}
	return s
}

func (r *stationReader) time(c lists.Cell) float64 {
	seconds, ok := syntax.ParseTime(c.Text)
	if ok {
		return seconds
	}
	if c.Text != "" {
		r.Loader.Errorf(c.Pos, diag.BadValue, "%q is not a time, and is left out; write hh:mm:ss", c.Text)
	}
	return route.NoTime
}

package csvrw

import (
	"math"
	"strings"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/picture"
	"footplate/content/scan"
	"footplate/route"
	"footplate/route/internal/build"
	"footplate/route/internal/csvrw/sidefile"
	"footplate/route/internal/csvrw/syntax"
)

const stopPostOffset = 1.8 // metres from the middle of the track

// stationReader runs the commands for stations, stops and timetables.
type stationReader struct {
	*reader
	timetables      map[int]route.Timetable
	timetableImages []timetableImage
}

func (r *stationReader) register(t table) {
	r.timetables, r.afterHeader = map[int]route.Timetable{}, append(r.afterHeader, r.findTimetables)
	t.add(headerStage, "Train.", handlers{"Timetable.Day": r.declareTimetable(false), "Timetable.Night": r.declareTimetable(true)})
	t.add(pointStage, "Track.", handlers{"Sta": r.sta, "Station": r.station, "StationXML": r.stationXML, "Stop": r.stop, "StopPos": r.stop})
}

// A timetableImage is looked for after the header, when the train's folder is known.
type timetableImage struct {
	index int
	night bool
	path  string
	at    diag.Pos
}

func (r *stationReader) declareTimetable(night bool) handler {
	return func(a *syntax.Args) {
		if index, _, ok := a.Indices(); ok {
			name, _ := a.FileName(0)
			r.timetableImages = append(r.timetableImages, timetableImage{index, night, name, a.Pos(0)})
		}
	}
}

func (r *stationReader) findTimetables() {
	train := r.Options.Train
	if !train.Exists() && r.Route.Train != "" && len(r.timetableImages) > 0 {
		train, _ = r.Route.File.Library().Root().Find(`Train\` + r.Route.Train)
	}
	for _, image := range r.timetableImages {
		var texture *mesh.Texture
		if r.WantsScenery() && image.path != "" {
			f, ok := r.Loader.Probe(train, image.path)
			if !ok {
				f, _ = r.objects.Find(image.path, image.at)
			}
			texture = r.Loader.Texture(f, picture.ColourKey{}, image.at)
		}
		t := r.timetables[image.index]
		if image.night {
			t.Night = texture
		} else {
			t.Day = texture
		}
		r.timetables[image.index] = t
	}
}

func (r *stationReader) chooseTimetable(report diag.Reporter, at diag.Pos, s *route.Station, index int) {
	t, declared := r.timetables[index]
	if !declared && len(r.timetables) > 0 {
		report.Warnf(at, build.UndefinedStructure, "Train.Timetable(%d) is not declared, so the station shows no picture of the timetable; declare it, or check the index", index)
	}
	s.Timetable = t
}

func (r *stationReader) newStation(at diag.Pos) route.Station {
	s := build.NewStation()
	s.At, s.Source, s.Timetable = r.At, at, r.timetables[0]
	if n := len(r.Route.Stations); n > 0 {
		s.Timetable = r.Route.Stations[n-1].Timetable
	}
	return s
}

func (r *stationReader) sta(a *syntax.Args) {
	s := r.namedStation(a)
	s.PassAlarm = a.Int(3, "the pass alarm", 0) == 1
	s.Doors = sides(a, a.Pos(4), a.Text(4), route.Doors{})
	s.ForcedRed = a.Int(5, "the forced red", 0) == 1
	s.ATC = systemArg(a, 6)
	s.ArrivalSound, s.DepartureSound = r.soundArg(a, 7), r.soundArg(a, 10)
	s.Dwell = max(a.Within(8, "the stop's duration", build.DefaultDwell, 0, math.Inf(1)), build.LeastDwell)
	s.Load = a.Within(9, "the passenger ratio", 100, 0, math.Inf(1)) / 100
	if a.Has(11) {
		r.chooseTimetable(a, a.Pos(11), &s, a.Int(11, "the timetable", 0))
	}
	s.Reopen = a.Within(12, "the chance of reopening", 0, 0, 100) / 100
	s.ReopenLimit = a.Choice(13, "the limit on reopening", s.ReopenLimit, 0, math.MaxInt32)
	s.Obstruction = a.Within(14, "the obstruction's duration", build.ByChance, 0, math.Inf(1))
	s.ObstructedAt = a.Within(15, "the obstacle's width", 100*build.ByChance, 1, 99) / 100
	r.Stations.Add(s)
}

func (r *stationReader) station(a *syntax.Args) {
	s := r.namedStation(a)
	s.ForcedRed = a.Int(3, "the forced red", 0) == 1
	s.ATC = systemArg(a, 4)
	s.DepartureSound = r.soundArg(a, 5)
	// BVE 2 had no way to keep the doors shut, so its routes held signals with nameless stations.
	if !r.rw || s.Name != "" || !s.ForcedRed {
		s.Doors = route.Doors{Left: true, Right: true}
	}
	r.Stations.Add(s)
}

// namedStation reads the name, arrival and departure that both station commands start with.
func (r *stationReader) namedStation(a *syntax.Args) route.Station {
	s := r.newStation(a.At())
	s.Name = r.shownText(a, 0)
	mode, clock := cutMode(a.Text(1))
	switch mode {
	case "P", "L":
		s.Calling = route.AllPass
	case "B":
		s.Calling = route.OthersStop
	case "S":
		s.Calling = route.PlayerStops
	case "D":
		s.Hidden = true
	default:
		clock = a.Text(1)
	}
	s.Arrival = timeOf(a, a.Pos(1), "the arrival", clock)
	mode, clock = cutMode(a.Text(2))
	switch mode {
	case "T", "=":
		s.Kind = route.Terminus
	case "C":
		s.Kind = route.ChangeEnds
	case "J":
		var target string
		target, clock, _ = strings.Cut(clock, ":")
		s.Kind, s.JumpTo = route.Jump, scan.Integer(a, a.Pos(2), "the station to jump to", target, 0)
	default:
		clock = a.Text(2)
	}
	s.Departure = timeOf(a, a.Pos(2), "the departure", clock)
	return s
}

// cutMode parts "S:10.00" into a capital letter and the rest.
func cutMode(text string) (mode, rest string) {
	mode, rest, _ = strings.Cut(text, ":")
	return strings.ToUpper(strings.TrimSpace(mode)), rest
}

// systemArg reports whether an argument names ATC. BVE looked only at its first letters.
func systemArg(a *syntax.Args, i int) bool {
	if text := strings.ToLower(a.Text(i)); strings.HasPrefix(text, "ats") || strings.HasPrefix(text, "atc") {
		return text[2] == 'c'
	}
	return a.Named(i, "the safety system", "ATS", "ATC") == 1
}

func (r *stationReader) stop(a *syntax.Args) {
	if len(r.Route.Stations) == 0 {
		r.IfComplete().Errorf(a.At(), stopWithoutStation, "this stop has no station before it, and is left out; put a .Sta where the platform starts")
		return
	}
	r.Stations.AddStop(route.Stop{At: r.At, Backward: toleranceArg(a, 1), Forward: toleranceArg(a, 2), Cars: a.Choice(3, "the number of cars", 0, 0, math.MaxInt32)})
	if side := a.Int(0, "the post's side", 0); side != 0 {
		r.Scenery.PutDefault("StopPost.b3d", route.Cause{Source: a.At(), X: stopPostOffset * float64(side)})
	}
}

func toleranceArg(a *syntax.Args, i int) float64 {
	metres := a.Length(i, "the tolerance", build.DefaultTolerance)
	if metres <= 0 {
		a.Warnf(a.Pos(i), diag.BadValue, "a stop's tolerance must be above 0; %g m is used instead", build.DefaultTolerance)
		return build.DefaultTolerance
	}
	return metres
}

func (r *stationReader) stationXML(a *syntax.Args) {
	// A station whose file is unusable is still added, or its stops would belong to the station before.
	s := r.newStation(a.At())
	if f, ok := r.besideRoute(a); ok {
		x := r.openSideFile(f, a.Pos(0))
		x.Read(x.Root, sidefile.Readers{"Station": func(e *scan.Element) { r.stationElement(x, e, &s) }})
	}
	s.Dwell = max(s.Dwell, build.LeastDwell)
	r.Stations.Add(s)
}

func (r *stationReader) stationElement(x sideFile, e *scan.Element, s *route.Station) {
	x.Read(e, sidefile.Readers{
		"Name": x.Text(&s.Name), "ArrivalTime": x.Time(&s.Arrival), "DepartureTime": x.Time(&s.Departure),
		"Type": sidefile.OneOf(x.File, &s.Kind, map[string]route.StationKind{
			"normal": route.Through, "t": route.Terminus, "terminal": route.Terminus, "c": route.ChangeEnds, "changeends": route.ChangeEnds, "j": route.Jump, "jump": route.Jump,
		}),
		"PassAlarm": x.Flag(&s.PassAlarm), "Doors": x.doors(&s.Doors), "ForcedRedSignal": x.Flag(&s.ForcedRed),
		"System":       sidefile.OneOf(x.File, &s.ATC, map[string]bool{"ats": false, "0": false, "atc": true, "1": true}),
		"ArrivalSound": x.stationSound(&s.ArrivalSound), "DepartureSound": x.stationSound(&s.DepartureSound),
		"StopDuration": x.Amount(&s.Dwell, 1), "PassengerRatio": x.Amount(&s.Load, 0.01),
		"JumpIndex": func(e *scan.Element) {
			x.Count(&s.JumpTo)(e)
			if s.Kind == route.Through {
				s.Kind = route.Jump
			}
		},
		"TimetableIndex": func(e *scan.Element) {
			index := 0
			x.Count(&index)(e)
			r.chooseTimetable(x.Loader, e.Pos, s, index)
		},
		"ReopenDoor": x.Amount(&s.Reopen, 0.01), "ReopenStationLimit": x.Count(&s.ReopenLimit),
		"InterferenceInDoor": x.Amount(&s.Obstruction, 1), "MaxInterferingObjectRate": x.Amount(&s.ObstructedAt, 0.01),
		"RequestStop": func(e *scan.Element) { s.Request = x.request(e, s.At) },
	})
}

// stationSound looks for a sound beside the file, then in the Sound folder.
func (x sideFile) stationSound(to **content.Sound) func(*scan.Element) {
	return func(e *scan.Element) {
		if name := e.Child("FileName"); name != nil {
			e = name
		}
		if f, ok := x.Loader.Probe(x.Dir, e.Text); ok {
			*to = x.Loader.Sound(f, e.Pos)
		} else if e.Text != "" {
			*to = x.sound(e.Text, e.Pos)
		}
	}
}

func (x sideFile) request(e *scan.Element, station float64) *route.Request {
	const defaultChance = 0.75
	r := &route.Request{}
	r.EarlyBefore, r.LateAfter = route.NoTime, route.NoTime
	r.Early.Chance, r.OnTime.Chance, r.Late.Chance = defaultChance, defaultChance, defaultChance
	// An element has one value for all trains, or one within it for each of early, on time and late.
	forEach := func(reader func(*route.RequestOdds) func(*scan.Element)) func(*scan.Element) {
		return func(e *scan.Element) {
			all := func(e *scan.Element) {
				for _, odds := range [...]*route.RequestOdds{&r.Early, &r.OnTime, &r.Late} {
					reader(odds)(e)
				}
			}
			all(e)
			x.Read(e, sidefile.Readers{"Early": reader(&r.Early), "OnTime": reader(&r.OnTime), "Late": reader(&r.Late), "Text": all})
		}
	}
	var distance float64
	x.Read(e, sidefile.Readers{
		"Distance": x.Number(&distance, 1), "EarlyTime": x.Time(&r.EarlyBefore), "LateTime": x.Time(&r.LateAfter), "MaxCars": x.Count(&r.MaxCars),
		"StopMessage": forEach(func(o *route.RequestOdds) func(*scan.Element) { return x.Text(&o.StopMessage) }),
		"PassMessage": forEach(func(o *route.RequestOdds) func(*scan.Element) { return x.Text(&o.PassMessage) }),
		"Probability": forEach(func(o *route.RequestOdds) func(*scan.Element) {
			return func(e *scan.Element) {
				o.Chance = 0
				x.Amount(&o.Chance, 0.01)(e)
			}
		}),
		"PlayerOnly":  func(*scan.Element) { r.PlayerOnly = true },
		"AIBehaviour": sidefile.OneOf(x.File, &r.FullSpeed, map[string]bool{"fullspeed": true, "0": true, "normalbrake": false, "1": false}),
	})
	r.At = station - math.Abs(distance)
	if x.Route.Reverse {
		r.At = station + math.Abs(distance)
	}
	return r
}

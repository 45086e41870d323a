package route

import (
	"math"

	"footplate/content"
	"footplate/route/internal/csvrw"
)

func (b *builder) stationXML(a *csvrw.Args) {
	// A station whose file is unusable stays, or its stops would fall to the one before.
	s := b.newStation(a.At())
	if f, ok := b.besideRoute(a); ok {
		x := b.openSideFile(f, a.Pos(0))
		x.read(x.root, readers{"Station": func(e *content.Element) { x.station(e, &s) }})
	}
	s.Dwell = max(s.Dwell, leastDwell)
	b.addStation(s)
}

func (x sideFile) station(e *content.Element, s *Station) {
	x.read(e, readers{
		"Name": x.text(&s.Name), "ArrivalTime": x.time(&s.Arrival), "DepartureTime": x.time(&s.Departure),
		"Type": oneOf(x, &s.Kind, map[string]StationKind{
			"normal": Through, "t": Terminus, "terminal": Terminus, "c": ChangeEnds, "changeends": ChangeEnds, "j": Jump, "jump": Jump,
		}),
		"JumpIndex": x.count(&s.JumpTo), "PassAlarm": x.flag(&s.PassAlarm), "Doors": x.doors(&s.Doors), "ForcedRedSignal": x.flag(&s.ForcedRed),
		"System":       oneOf(x, &s.ATC, map[string]bool{"ats": false, "0": false, "atc": true, "1": true}),
		"ArrivalSound": x.stationSound(&s.ArrivalSound), "DepartureSound": x.stationSound(&s.DepartureSound),
		"StopDuration": x.amount(&s.Dwell, 1), "PassengerRatio": x.amount(&s.Load, 0.01),
		"TimetableIndex": func(e *content.Element) {
			index := 0
			x.count(&index)(e)
			x.chooseTimetable(x.ld, e.Pos, s, index)
		},
		"ReopenDoor": x.amount(&s.Reopen, 0.01), "ReopenStationLimit": x.count(&s.ReopenLimit),
		"InterferenceInDoor": x.amount(&s.Obstruction, 1), "MaxInterferingObjectRate": x.amount(&s.ObstructedAt, 0.01),
		"RequestStop": func(e *content.Element) { s.Request = x.request(e, s.At) },
	})
}

// stationSound seeks a sound beside the file, then in the Sound folder.
func (x sideFile) stationSound(to **content.Sound) func(*content.Element) {
	return func(e *content.Element) {
		if name := e.Child("FileName"); name != nil {
			e = name
		}
		if f, ok := x.ld.Probe(x.dir, e.Text); ok {
			*to = x.ld.Sound(f, e.Pos)
		} else if e.Text != "" {
			*to = x.sound(e.Text, e.Pos)
		}
	}
}

func (x sideFile) request(e *content.Element, station float64) *Request {
	const defaultChance = 0.75
	r := &Request{EarlyBefore: NoTime, LateAfter: NoTime}
	r.Early.Chance, r.OnTime.Chance, r.Late.Chance = defaultChance, defaultChance, defaultChance
	// An element has one value for all trains, or one within it for each of early, on time and late.
	forEach := func(reader func(*RequestOdds) func(*content.Element)) func(*content.Element) {
		return func(e *content.Element) {
			all := func(e *content.Element) {
				for _, odds := range [...]*RequestOdds{&r.Early, &r.OnTime, &r.Late} {
					reader(odds)(e)
				}
			}
			all(e)
			x.read(e, readers{"Early": reader(&r.Early), "OnTime": reader(&r.OnTime), "Late": reader(&r.Late), "Text": all})
		}
	}
	var distance float64
	x.read(e, readers{
		"Distance": x.number(&distance, 1), "EarlyTime": x.time(&r.EarlyBefore), "LateTime": x.time(&r.LateAfter), "MaxCars": x.count(&r.MaxCars),
		"StopMessage": forEach(func(o *RequestOdds) func(*content.Element) { return x.text(&o.StopMessage) }),
		"PassMessage": forEach(func(o *RequestOdds) func(*content.Element) { return x.text(&o.PassMessage) }),
		"Probability": forEach(func(o *RequestOdds) func(*content.Element) {
			return func(e *content.Element) {
				o.Chance = 0
				x.amount(&o.Chance, 0.01)(e)
			}
		}),
		"PlayerOnly":  func(*content.Element) { r.PlayerOnly = true },
		"AIBehaviour": oneOf(x, &r.FullSpeed, map[string]bool{"fullspeed": true, "0": true, "normalbrake": false, "1": false}),
	})
	r.At = station - math.Abs(distance)
	if x.r.Reverse {
		r.At = station + math.Abs(distance)
	}
	return r
}

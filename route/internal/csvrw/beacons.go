package csvrw

import (
	"cmp"
	"math"

	"footplate/content/diag"
	"footplate/content/units"
	"footplate/route"
	"footplate/route/internal/csvrw/syntax"
	"footplate/route/internal/structure"
)

// beaconReader runs the commands for things on the track that act on a passing train.
type beaconReader struct{ *reader }

func (r beaconReader) register(t table) {
	const sType, patternType = 0, 3 // the transponders that have commands of their own
	t.add(pointStage, "Track.", handlers{
		"Beacon": r.beacon, "Transponder": r.transponder, "Tr": r.transponder,
		"Pattern": r.pattern, "Destination": r.destination, "HornBlow": r.hornBlow,
		"AtsSn":  func(a *syntax.Args) { r.addTransponder(sType, 0, 0, route.Cause{Source: a.At()}) },
		"AtsP":   func(a *syntax.Args) { r.addTransponder(patternType, 0, 0, route.Cause{Source: a.At()}) },
		"PLimit": func(a *syntax.Args) { r.permanentLimit(a, 0) },
	})
}

// putBeaconBody places the Structure.Beacon that argument i names, unless that is -1. The offsets
// and angles start at argument offsets.
func (r beaconReader) putBeaconBody(a *syntax.Args, i, offsets int) {
	key := structure.Key{Kind: structure.Beacon, Index: a.Int(i, "the structure", 0)}
	e, _ := r.Catalogue.Lookup(key)
	if a.Has(i) && key.Index != -1 {
		e = r.structureArg(a, i, key)
	}
	r.Scenery.Put(e, placementArgs(a, offsets, 0))
}

func (r beaconReader) beacon(a *syntax.Args) {
	beacon := route.Beacon{At: r.At, Type: a.Int(0, "the type", 0), Data: a.Int(3, "the data", 0), Section: route.NextRed, Source: a.At()}
	if beacon.Type < 0 {
		a.Errorf(a.Pos(0), diag.BadValue, "a beacon's type cannot be %d, so it is left out; types count from 0", beacon.Type)
		return
	}
	if ahead := a.Int(2, "the section", 0); ahead >= 0 {
		beacon.Section = r.Signals.Section() + ahead
	} else if ahead != route.NextRed {
		a.Errorf(a.Pos(2), diag.BadValue, "the section must be -1 or more, not %d; the next one is used instead", ahead)
		beacon.Section = r.Signals.Section() + 1
	}
	r.Route.Beacons = append(r.Route.Beacons, beacon)
	r.putBeaconBody(a, 1, 4)
}

func (r beaconReader) transponder(a *syntax.Args) {
	kind := a.Choice(0, "the type", 0, 0, math.MaxInt32)
	r.addTransponder(kind, a.Choice(1, "the signal", 0, 0, math.MaxInt32), a.Int(2, "the switch of systems", 0), placementArgs(a, 3, 0))
}

func (r beaconReader) addTransponder(kind, signalsBeyond, data int, cause route.Cause) {
	r.Route.Beacons = append(r.Route.Beacons, route.Beacon{
		At: r.At, Type: kind, Data: data, Section: r.Signals.Section() + 1 + signalsBeyond, StopsAtRed: true, Source: cause.Source,
	})
	if names := [...]string{"S", "SN", "Departure", "PPattern", "PStop"}; kind < len(names) {
		r.Scenery.PutDefault("Transponder/"+names[kind]+".b3d", cause)
	}
}

func (r beaconReader) pattern(a *syntax.Args) {
	if a.Int(0, "the type", 0) != 0 {
		r.permanentLimit(a, 1)
		return
	}
	r.Signals.AnnounceLimit(route.BeaconTemporaryLimit, r.At, cmp.Or(a.Speed(1, "the speed"), math.Inf(1)), a.At())
}

func (r beaconReader) permanentLimit(a *syntax.Args, i int) {
	kmh := cmp.Or(int(min(math.Round(units.ToKMH(a.Speed(i, "the speed"))), math.MaxInt32)), math.MaxInt32)
	r.Route.Beacons = append(r.Route.Beacons, route.Beacon{At: r.At, Type: route.BeaconPermanentLimit, Data: kmh, Section: route.NextRed, Source: a.At()})
}

func (r beaconReader) destination(a *syntax.Args) {
	trains := a.Choice(0, "the kind of train", 0, -1, 1)
	r.Route.Destinations = append(r.Route.Destinations, route.Destination{
		At: r.At, Player: trains >= 0, Others: trains <= 0, Once: a.Flag(4, "whether it acts once"),
		Forward: a.Int(2, "the next destination", 0), Backward: a.Int(3, "the previous destination", 0),
	})
	r.putBeaconBody(a, 1, 5)
}

func (r beaconReader) hornBlow(a *syntax.Args) {
	r.Route.HornPoints = append(r.Route.HornPoints, route.HornPoint{At: r.At, Horn: a.Choice(0, "the horn", 0, 0, 2), Once: a.Flag(2, "whether it acts once")})
	r.putBeaconBody(a, 1, 3)
}

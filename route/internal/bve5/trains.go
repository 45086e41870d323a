package bve5

import (
	"math"
	"slices"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/units"
	"footplate/route"
	"footplate/route/internal/bve5/lists"
	"footplate/route/internal/bve5/syntax"
	"footplate/route/internal/structure"
)

// maxTrains is far above the few hundred other trains of the busiest maps.
const maxTrains = 10_000

// trainReader runs the statements for other trains.
type trainReader struct {
	*reader
	byKey    map[string]*otherTrain
	all      []*otherTrain
	consists map[content.File]*route.Consist
}

type otherTrain struct {
	route.OtherTrain
	file     content.File
	track    syntax.Value
	opposing bool
}

func (r *trainReader) register(shared *reader, t table) {
	r.reader, r.byKey, r.consists = shared, map[string]*otherTrain{}, map[content.File]*route.Consist{}
	t.add(listStage, handlers{
		"Train.Add":  func(s *statement) { r.add(s, s.Arg(0), 1) },
		"Train.Load": func(s *statement) { r.add(s, s.Key, 0) },
	})
	t.add(placeStage, handlers{
		"Train.SetTrack": r.onTrain(func(s *statement, t *otherTrain) { t.track, t.opposing = s.Arg(0), s.Number(1) < 0 }),
		"Train.Enable":   r.onTrain(r.enable), "Train.Stop": r.onTrain(stop),
	})
}

// add reads the path, track and direction of a train, from an argument on.
func (r *trainReader) add(s *statement, key syntax.Value, first int) {
	if len(r.all) == maxTrains {
		r.Refuse(s.Pos, "the map has too many other trains; look for includes that multiply")
		return
	}
	t := &otherTrain{OtherTrain: route.OtherTrain{Source: s.Pos}, track: s.Arg(first + 1), opposing: s.Number(first+2) < 0}
	if r.WantsScenery() {
		t.file, _ = r.Loader.Find(r.folder, s.Arg(first).String(), s.Arg(first).Pos)
	}
	r.byKey[key.Key()], r.all = t, append(r.all, t)
}

func (r *trainReader) onTrain(run func(*statement, *otherTrain)) func(*statement) {
	return func(s *statement) {
		t, loaded := r.byKey[s.Key.Key()]
		if !loaded {
			r.IfComplete().Errorf(s.Key.Pos, undefinedKey, "no Train.Load defines '%s', so this is left out%s", s.Key, suggest(r.reader, r.byKey, s.Key.String()))
			return
		}
		run(s, t)
	}
}

func (r *trainReader) enable(s *statement, t *otherTrain) {
	t.Appears, t.Trigger = max(s.Number(0), 0), route.Stretch{From: s.At, To: math.Inf(1)}
}

func stop(s *statement, t *otherTrain) {
	const least = 0.001 // a smaller rate counts as 0, so that no journey takes for ever
	rate := func(i int) float64 {
		if math.Abs(s.Number(i)) < least {
			return 0
		}
		return math.Abs(s.Number(i)) * units.KMH
	}
	t.Waypoints = append(t.Waypoints, route.Waypoint{At: s.At, Stops: true, Deceleration: rate(0), Dwell: max(s.Number(1), 0), Acceleration: rate(2), Speed: rate(3)})
}

// finish adds the trains that have a stop. Without one, a train has no place.
func (r *trainReader) finish() {
	for _, t := range r.all {
		rail := r.tracks.number(t.track)
		t.Consist = r.consist(t.file, t.Source)
		if len(t.Waypoints) == 0 {
			continue
		}
		const outOfSight = 10_000 // metres beyond the line, to which a train goes on from its last stop
		beyond := max(r.Route.End, t.Waypoints[len(t.Waypoints)-1].At) + outOfSight
		if t.opposing {
			beyond = min(r.Route.Start, t.Waypoints[0].At) - outOfSight
			slices.Reverse(t.Waypoints)
		}
		t.Waypoints = append(t.Waypoints, route.Waypoint{At: beyond, Stops: true})
		for i := range t.Waypoints {
			t.Waypoints[i].Rail = rail
		}
		r.Route.OtherTrains = append(r.Route.OtherTrains, t.OtherTrain)
	}
}

// consist returns the structures and sounds in a train's file, or nil for no file.
func (r *trainReader) consist(f content.File, at diag.Pos) *route.Consist {
	if c, read := r.consists[f]; read || !f.Exists() {
		return c
	}
	listed, _ := lists.ReadTrain(r.Loader, f, at)
	c := &route.Consist{}
	r.consists[f] = c
	for _, car := range listed.Cars {
		r.addCar(c, car, r.structures.entry(car.Key))
	}
	for _, s := range listed.Sounds {
		sound := r.sounds.find(r.sounds.placed, s.Key)
		if sound != nil {
			c.Sounds = append(c.Sounds, route.ConsistSound{Sound: sound, Stretch: route.Stretch{From: min(s.From, s.To), To: max(s.From, s.To)}, When: route.SoundOccasion(s.Function)})
		}
	}
	return c
}

func (r *trainReader) addCar(c *route.Consist, car lists.Car, e *structure.Entry) {
	if e == nil {
		return
	}
	r.WithMesh(e, func(m *mesh.Mesh) {
		c.Cars = append(c.Cars, route.ConsistCar{Mesh: m, Rear: car.Distance, Span: car.Span, Ahead: car.Z})
	})
}

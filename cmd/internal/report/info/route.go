// Package info says what a route, object or train is, as loaded: as JSON, and as text for people.
package info

import (
	"cmp"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/system/term"
	"footplate/content/mesh"
	"footplate/content/units"
	"footplate/route"
	"footplate/route/track"
)

// A Description is ready to be written as JSON, and can write itself as text.
type Description interface{ Print(w io.Writer) }

type (
	routeFacts struct {
		Kind         string      `json:"kind"`
		Encoding     string      `json:"encoding"`
		Train        string      `json:"train"`
		RunIntervals []float64   `json:"run_intervals_s"`
		Track        []point     `json:"track"`
		Stations     []station   `json:"stations"`
		Sections     []section   `json:"sections"`
		Limits       []limit     `json:"limits"`
		Beacons      []beacon    `json:"beacons"`
		Blocks       []block     `json:"blocks"`
		Placements   []placement `json:"placements,omitzero"`

		route *route.Route
	}
	point struct {
		At       float64    `json:"at_m"`
		Position mgl64.Vec3 `json:"position"`
		Cant     float64    `json:"cant_m"`
	}
	station struct {
		Name      string    `json:"name"`
		At        float64   `json:"at_m"`
		Arrival   *float64  `json:"arrival_s"`
		Departure *float64  `json:"departure_s"`
		Doors     string    `json:"doors"`
		Stops     []float64 `json:"stops_m"`
	}
	section struct {
		At      float64 `json:"at_m"`
		Aspects []int   `json:"aspects"`
	}
	limit struct {
		At   float64  `json:"at_m"`
		Kmh  *float64 `json:"kmh"`
		Rail int      `json:"rail,omitzero"`
	}
	beacon struct {
		At   float64 `json:"at_m"`
		Type int     `json:"type"`
		Data int     `json:"data"`
	}
	block struct {
		Centre  mgl64.Vec2 `json:"centre"`
		Radius  float64    `json:"radius_m"`
		Objects int        `json:"objects"`
	}
	placement struct {
		File     string     `json:"file"`
		Source   string     `json:"source"`
		Block    int        `json:"block"`
		Position mgl64.Vec3 `json:"position"`
		Min      mgl64.Vec3 `json:"min"`
		Max      mgl64.Vec3 `json:"max"`
	}
)

// each converts every element. The result is never nil, so that JSON shows an empty list as [].
func each[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = convert(v)
	}
	return to
}

// tidy drops the noise that arithmetic leaves in a number's last digits. JSON has no infinity.
func tidy(v float64) float64 {
	const perUnit, largest = 1e6, 1e300
	if math.IsNaN(v) {
		return 0
	}
	return math.Round(min(max(v, -largest), largest)*perUnit)/perUnit + 0
}

func tidyVec(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{tidy(v[0]), tidy(v[1]), tidy(v[2])} }

func corners(b mesh.Box) (least, most mgl64.Vec3) {
	if b.Empty() {
		return least, most
	}
	return tidyVec(b.Min), tidyVec(b.Max)
}

// unless returns nil for the value that stands for none.
func unless(none, v float64) *float64 {
	if v == none {
		return nil
	}
	return new(tidy(v))
}

// Route describes a route, with every static object if placements is set.
func Route(r *route.Route, encoding string, placements bool) Description {
	facts := &routeFacts{
		Kind: "route", Encoding: encoding, Train: r.Train, RunIntervals: each(r.RunIntervals, tidy), route: r,
		Track: each(r.Segments(), func(s track.Segment) point { return point{tidy(s.At), tidyVec(s.Position), tidy(s.Cant)} }),
		Stations: each(r.Stations, func(s route.Station) station {
			return station{s.Name, tidy(s.At), unless(route.NoTime, s.Arrival), unless(route.NoTime, s.Departure),
				s.Doors.String(), each(s.Stops, func(stop route.Stop) float64 { return tidy(stop.At) })}
		}),
		Sections: each(r.Sections, func(s route.Section) section { return section{tidy(s.At), s.Aspects} }),
		Limits:   each(r.Limits, func(l route.Limit) limit { return limit{tidy(l.At), unless(math.Inf(1), units.ToKMH(l.Speed)), l.Rail} }),
		Beacons:  each(r.Beacons, func(b route.Beacon) beacon { return beacon{tidy(b.At), b.Type, b.Data} }),
		Blocks:   []block{},
	}
	if placements {
		facts.Placements = []placement{}
	}
	for id := range r.Grid.Len() {
		b := r.Grid.Block(route.BlockID(id))
		facts.Blocks = append(facts.Blocks, block{mgl64.Vec2{tidy(b.Centre[0]), tidy(b.Centre[1])}, tidy(b.Radius), len(b.Placements)})
		for i := 0; placements && i < len(b.Placements); i++ {
			facts.Placements = append(facts.Placements, placementOf(&b.Placements[i], id))
		}
	}
	return facts
}

func placementOf(p *route.Placement, block int) placement {
	facts := placement{Block: block, Position: tidyVec(p.Position())}
	facts.Min, facts.Max = corners(p.Bounds())
	if p.Cause != nil {
		source := p.Cause.Source
		source.Column = 0
		facts.File, facts.Source = p.Cause.File.String(), source.String()
	}
	return facts
}

func (f *routeFacts) Print(w io.Writer) {
	r, objects := f.route, 0
	for _, b := range f.Blocks {
		objects += b.Objects
	}
	term.Line(w, "Route %s", r.File)
	printComment(w, r.Comment)
	fact(w, "Length", "%.1f km", (r.Written().To-r.Start)/1000)
	fact(w, "Train", "%s", orNone(r.Train))
	fact(w, "Encoding", "%s", f.Encoding)
	fact(w, "Signalling", "%s, %s, %s", term.Count(len(f.Sections), "section"), term.Count(len(f.Limits), "speed limit"), term.Count(len(f.Beacons), "beacon"))
	fact(w, "Scenery", "%s and %d animated, in %s", term.Count(objects, "static object"), len(r.Grid.Animated()), term.Count(len(f.Blocks), "block"))
	if len(f.Stations) > 0 {
		term.Line(w, "")
		term.Line(w, "  %9s  %-8s  %-8s  %-5s  %s", "At (m)", "Arrives", "Departs", "Doors", "Station")
	}
	for i, s := range f.Stations {
		name := cmp.Or(s.Name, "(no name)")
		if !r.Stations[i].Calling.Stops(true) {
			name += " (passed)"
		}
		term.Line(w, "  %9.0f  %-8s  %-8s  %-5s  %s", s.At, units.Clock(r.Stations[i].Arrival), units.Clock(r.Stations[i].Departure), s.Doors, name)
	}
	printHeaviest(w, r)
	for _, p := range f.Placements {
		term.Line(w, "%s: %s at %.2f, %.2f, %.2f in block %d", p.Source, p.File, p.Position[0], p.Position[1], p.Position[2], p.Block)
	}
}

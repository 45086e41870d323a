package route

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/route/internal/steps"
	"footplate/route/internal/track"
)

// A Segment is one of the equal lengths of which rail 0 is made, as the route gives it: before
// turns are rounded and cant is ramped.
type Segment struct {
	At       float64
	Position mgl64.Vec3 // of its start
	Radius   float64    // negative to the left; 0 is straight
	Cant     float64    // positive leaning right
	Gradient float64    // rise over run
}

// Segments returns a new list of the segments of rail 0, in order.
func (r *Route) Segments() []Segment {
	segments := make([]Segment, len(r.line.Segments))
	for i, s := range r.line.Segments {
		segments[i] = Segment{r.Start + float64(i)*r.SegmentLength, s.Start, s.Radius, s.Cant, s.Gradient}
	}
	return segments
}

// rail is what a route says of one rail along its length.
type rail struct {
	nodes              track.Rail // none for rail 0
	adhesion, accuracy steps.List[float64]
	limit              steps.List[float64]
	sounds             steps.List[railSounds]
	power              [conductors]steps.List[PowerSupply]
}

type railSounds struct{ run, flange int }

const (
	defaultAdhesion = 1.0
	defaultAccuracy = 2.0
)

func (r *Route) rail(number int) *rail {
	if found := r.rails[number]; found != nil {
		return found
	}
	return &r.unlaid
}

// LimitAt returns the line speed of a rail at a position in m/s, +Inf for none. Until a side rail
// has a limit of its own, it has rail 0's.
func (r *Route) LimitAt(rail int, position float64) float64 {
	return r.rail(rail).limit.In(position, r.rail(0).limit.In(position, math.Inf(1)))
}

// RailSoundsAt returns which of a train's running and flange sounds suit a rail at a position.
func (r *Route) RailSoundsAt(rail int, position float64) (run, flange int) {
	s := r.rail(rail).sounds.In(position, railSounds{})
	return s.run, s.flange
}

// PowerAt returns what a conductor along a rail offers at a position.
func (r *Route) PowerAt(rail int, conductor Conductor, position float64) PowerSupply {
	return r.rail(rail).power[conductor].In(position, PowerSupply{})
}

// Electrified reports whether the route describes a power supply anywhere. Most do not, and mean
// every train to have power.
func (r *Route) Electrified() bool {
	for _, rail := range r.rails {
		for _, supply := range rail.power {
			if len(supply) > 0 {
				return true
			}
		}
	}
	return false
}

// A Conductor is a way of bringing power to a train.
type Conductor uint8

// The conductors.
const (
	OverheadLine Conductor = iota
	ThirdRail
	FourthRail
	conductors
)

// A PowerSupply is what a conductor offers. The zero value is no supply.
type PowerSupply struct {
	Volts, Amps float64
	DC          bool
	Height      float64 // of the contact, in metres above the rails
}

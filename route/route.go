// Package route turns a route file into a line to drive on: track geometry, stations, signalling,
// events, and a grid of scenery.
//
// [Load] reads the CSV and RW formats. The [Route] that it returns, and everything reached from
// it, must not be changed, and may be read from many goroutines. A [Follower] moves along a rail;
// the [Grid] says which scenery is near a point.
//
// A track position, such as every field named At, is metres along rail 0. Units are SI.
package route

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/route/internal/track"
)

// A Route is a loaded line. Each of its slices of things with a position is in track order.
type Route struct {
	File    content.File
	Sources []content.File // the route file, its includes and its XML files

	Comment             string
	Image, LoadingImage *content.Texture // either may be nil
	TimetableTitle      string
	Train               string // the folder name of the train that it is meant for
	TrainURL            string // where that train can be had
	SpeedUnit           SpeedUnit

	Start, End    float64 // the track positions between which rail 0 is laid
	SegmentLength float64
	Gauge         float64
	Reverse       bool // it is driven from the last station towards the first
	Atmosphere    Atmosphere

	StartTime   float64 // or NoTime, to go by the first station
	StartMode   StartMode
	Viewpoint   Viewpoint
	Destination int // what trains show at the start; -1 if the route does not say

	Stations []Station
	Sections []Section // the first is implied, and starts at 0
	Limits   []Limit
	Beacons  []Beacon
	Buffers  []Buffer
	Switches []Switch

	RunIntervals    []float64 // seconds by which copies of the player's train run ahead; ascending
	OtherTrainLimit float64   // the m/s that those keep below; +Inf for no limit
	OtherTrains     []OtherTrain
	PreTrain        []Passing

	Markers          []Marker // ordered by From
	Announcements    []Announcement
	SoundSources     []SoundSource
	Pointwork        []Pointwork
	Destinations     []Destination
	HornPoints       []HornPoint
	PointsOfInterest []PointOfInterest

	Grid *Grid // empty if the route was loaded without scenery

	line         *track.Line
	rails        map[int]*rail
	unlaid       rail // answers for every rail that the route does not mention
	events       []railEvent
	aspectSpeeds map[int]float64
	environment  environment
	trace        *trace // nil unless it was asked for
}

// A Stretch is the track between two positions.
type Stretch struct{ From, To float64 }

// Overlaps reports whether the stretches share any track.
func (s Stretch) Overlaps(other Stretch) bool { return s.From <= other.To && other.From <= s.To }

// SpeedUnit is the unit in which a route wants speeds shown.
type SpeedUnit struct {
	Name  string
	Speed float64 // one of it, in m/s
}

// Atmosphere is the air and gravity at the start of the line.
type Atmosphere struct {
	Gravity     float64 // m/s²
	Elevation   float64 // of the world's origin, in metres above the sea
	Temperature float64 // kelvin
	Pressure    float64 // pascals
}

// StartMode is the state in which the player finds the train.
type StartMode uint8

// The start modes.
const (
	ServiceBrakes   StartMode = iota // with the safety system on
	EmergencyBrakes                  // with the safety system on
	SafetyOff                        // with the emergency brakes applied
)

// Viewpoint is the camera that a drive starts with.
type Viewpoint uint8

// The viewpoints.
const (
	CabView Viewpoint = iota
	ExteriorView
	TrackView
	FlyByView
	ZoomingFlyByView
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
	adhesion, accuracy steps[float64]
	limit              steps[float64]
	sounds             steps[railSounds]
	power              [conductors]steps[PowerSupply]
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
	return r.rail(rail).limit.in(position, r.rail(0).limit.in(position, math.Inf(1)))
}

// RailSoundsAt returns which of a train's running and flange sounds suit a rail at a position.
func (r *Route) RailSoundsAt(rail int, position float64) (run, flange int) {
	s := r.rail(rail).sounds.in(position, railSounds{})
	return s.run, s.flange
}

// PowerAt returns what a conductor along a rail offers at a position.
func (r *Route) PowerAt(rail int, conductor Conductor, position float64) PowerSupply {
	return r.rail(rail).power[conductor].in(position, PowerSupply{})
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

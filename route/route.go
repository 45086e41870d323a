// Package route is a line to drive on: its track, stations, signalling, events and scenery.
//
// Package routefile loads a [Route]. Once it is loaded, the route and everything reached from
// it must not be changed, and may be read from many goroutines. A [Follower] moves along a rail
// and reports each [Event] that it crosses. The [Grid] says which scenery is near a point.
//
// A track position, such as every field named At, is metres along rail 0. Times are seconds since
// midnight. Other units are SI, and the world's axes are x right, y up and z forward.
package route

import (
	"footplate/content"
	"footplate/content/mesh"
	"footplate/route/track"
)

// A Route is a loaded line. Each of its slices of things with a position is in track order.
type Route struct {
	File    content.File
	Sources []content.File // the route file, its includes, and its XML files or list of stations

	Comment             string
	Image, LoadingImage *mesh.Texture // either may be nil
	TimetableTitle      string
	Train               string // the train that it is meant for: a folder's name, or the path of a scenario's vehicle
	TrainURL            string // where that train can be had
	SpeedUnit           SpeedUnit

	Start, End    float64 // the track positions between which rail 0 is laid
	SegmentLength float64 // m
	Gauge         float64 // m
	Reverse       bool    // it is driven from the last station towards the first
	Atmosphere    Atmosphere

	StartTime float64 // or NoTime, to go by the first station
	Recounted bool    // times that were written from 0 again after midnight are counted on from 24 hours
	StartMode StartMode
	// BeaconsUnderStart says that a train at the first stop has passed the beacons under it too, as in
	// BVE 5. Otherwise only those behind its rear set its safety system up.
	BeaconsUnderStart bool
	// SectionsAtFront says that a train enters a section with its very front, and not with its first
	// axle. In BVE 5 a beacon at a section's start relies on that.
	SectionsAtFront bool
	Viewpoint       Viewpoint
	Destination     int // what trains show at the start; -1 if the route does not say

	Stations []Station
	Sections []Section // the first is implied, and starts at 0
	Limits   []Limit
	Beacons  []Beacon
	Buffers  []Buffer
	Switches []Switch

	RunIntervals    []float64 // seconds by which copies of the player's train run ahead; ascending
	OtherTrainLimit float64   // the m/s that those keep below; +Inf for no limit
	OtherTrains     []OtherTrain
	TurnBack        *TurnBack // nil if the run ends at the terminus
	PreTrain        []Passing

	Markers          []Marker // ordered by From
	Announcements    []Announcement
	SoundSources     []SoundSource
	Destinations     []Destination
	HornPoints       []HornPoint
	PointsOfInterest []PointOfInterest

	Grid *Grid // empty if the route was loaded without scenery

	// The builder fills these in. Other packages read them through the methods.
	Samples      []track.Segment
	Rails        map[int]*Rail
	Pointwork    []Pointwork
	AspectSpeeds map[int]float64
	Environment  Environment
	Trace        *Trace // nil unless Options.Traced was set

	unlaid Rail // stands for every rail that the route does not mention
	events []railEvent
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

// Scenery says which of a route's objects are loaded.
type Scenery uint8

// The choices of scenery.
const (
	UsedScenery Scenery = iota // the objects that the route places
	NoScenery                  // nothing in the Object folder is looked for or read, and the grid is empty
	AllScenery                 // also those that it declares and never places, to check them
)

// Options are the choices in loading a route. The zero value loads it for driving.
type Options struct {
	Seed uint64 // for all that the route leaves to chance
	// Choices, if not nil, decide the draws of a CSV or RW route in place of the seed.
	Choices Choices
	Scenery Scenery
	// Train is the folder in which timetable images are looked for first. By default it is that of the
	// train which the route names.
	Train content.File
	// Progress, if set, is told the share of the work done, from 0 to 1. Calls come one at a time,
	// but from any goroutine.
	Progress func(done float64)
	// Named, if set, is told Route.Train before any object is read, so that the train can be
	// loaded meanwhile.
	Named func(train string)
	// Traced keeps what [Route.PositionOf] needs.
	Traced bool
	// Refreshable keeps what [Authoring.Refresh] needs. The route must be traced, and have scenery.
	Refreshable bool
}

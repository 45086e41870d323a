package route

import (
	"image/color"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
)

// A Marker is a picture or a text that the player sees while passing over a stretch of track.
type Marker struct {
	Stretch
	Timeout             float64 // the most seconds that it shows for; 0 for no limit
	EarlyBefore         float64 // a train at From before this time is early; or NoTime
	LateAfter           float64 // or NoTime
	Early, OnTime, Late Notice
	Trains              []string // the folder names of the trains that it is for; none for all
}

// A Notice is what a marker shows. With neither text nor image it shows nothing.
type Notice struct {
	Text   string
	Colour color.NRGBA
	Image  *content.Texture
	Size   mgl64.Vec2 // of the image on screen, in pixels; zero for its own size
}

// Notice returns what the marker shows to a train, named by its folder, that reaches it at that time.
func (m *Marker) Notice(train string, clock float64) Notice {
	if len(m.Trains) > 0 && !slices.ContainsFunc(m.Trains, func(t string) bool { return strings.EqualFold(t, train) }) {
		return Notice{}
	}
	return byPunctuality(clock, m.EarlyBefore, m.LateAfter, m.Early, m.OnTime, m.Late)
}

// An Announcement is a sound played once in a train that passes.
type Announcement struct {
	At      float64
	Rail    int
	Sound   *content.Sound
	Speed   float64 // the m/s at which it has its recorded pitch; 0 if speed does not matter
	AllCars bool    // it is played in every car
}

// A SoundSource loops for ever beside the line.
type SoundSource struct {
	At       float64
	Position mgl64.Vec3
	Sound    *content.Sound
}

// Pointwork is where a rail meets or crosses another, so that wheels clatter.
type Pointwork struct {
	At   float64
	Rail int
}

// A Destination sets the destination that passing trains show.
type Destination struct {
	At                float64
	Forward, Backward int  // the value for a train going that way; -1 leaves it alone
	Player, Others    bool // the trains that it applies to
	Once              bool // only the first of them
}

// A HornPoint tells a computer driver to sound a horn.
type HornPoint struct {
	At   float64
	Horn int // 0 primary, 1 secondary, 2 musical
	Once bool
}

// A PointOfInterest is a view that the route's author chose. A route that names none has one at
// each station.
type PointOfInterest struct {
	At    float64
	Text  string
	Frame Frame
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

// An OtherTrain is a train that a route describes in a file of its own. With no Waypoints it keeps
// the player's timetable, Interval seconds ahead, and obeys signals. With them it follows its
// script, and signalling does not see it.
type OtherTrain struct {
	Folder   content.File
	Reversed bool // its cars are in the opposite order
	Interval float64

	Appears   float64 // the time from which it may appear; 0 for at once
	Trigger   Stretch // it appears only once the player is here; zero for anywhere
	Lifetime  float64 // seconds from appearing to vanishing; 0 for ever
	Waypoints []Waypoint

	Source content.Pos
}

// A Waypoint is one step of a scripted train's journey.
type Waypoint struct {
	At           float64
	Deceleration float64 // m/s², on the way here; 0 changes speed at once
	PassingSpeed float64 // m/s at this point; 0 at a stop
	Stops        bool
	Dwell        float64 // seconds
	Doors        Doors

	// The rest is how it goes on to the next waypoint. One that is not a stop keeps the direction.
	Acceleration float64 // m/s²; 0 changes speed at once
	Speed        float64 // m/s
	Backward     bool
	Rail         int
}

package openbveapi

// The numbers of these types are those of OpenBveApi. The JSON names are a stored format.

// A Key is a VirtualKeys. The keys are in the order of controls.Key, and S is 0.
type Key int

// KeyNames holds the name of each Key in order, parted by spaces.
const KeyNames = "S A1 A2 B1 B2 C1 C2 D E F G H I J K L M N O P WiperSpeedUp WiperSpeedDown FillFuel LiveSteamInjector " +
	"ExhaustSteamInjector IncreaseCutoff DecreaseCutoff Blowers EngineStart EngineStop GearUp GearDown RaisePantograph " +
	"LowerPantograph MainBreaker LeftDoors RightDoors Sanders Headlights"

// A Mode says how a train starts.
type Mode int

// The modes.
const (
	OnService Mode = iota - 1
	OnEmergency
	OffEmergency
)

// A Horn is a HornTypes.
type Horn int

// The horns.
const (
	PrimaryHorn Horn = iota + 1
	SecondaryHorn
	MusicHorn
)

// Doors are the sides on which doors are open, or are to be worked.
type Doors int

// The sides.
const (
	NoDoors Doors = iota
	LeftDoors
	RightDoors
	BothDoors
)

// An Interlock says which doors may be worked.
type Interlock int

// The states of the interlock.
const (
	Unlocked Interlock = iota
	LeftUnlocked
	RightUnlocked
	Locked
)

// A BrakeType is a BrakeTypes.
type BrakeType int

// The types of brake.
const (
	StraightAirBrake BrakeType = iota
	ElectricCommandBrake
	AutomaticAirBrake
)

// A Camera is a CameraViewMode. The newest OpenBVE has made these into flags, but the plug-ins that
// people have were compiled with the numbers from 0 to 5.
type Camera int

// The views.
const (
	Interior Camera = iota
	InteriorLookAhead
	Exterior
	Track
	FlyBy
	FlyByZooming
)

// A StopMode says which trains stop at a station.
type StopMode int

// The modes.
const (
	AllStop StopMode = iota
	AllPass
	PlayerStop
	PlayerPass
	AllRequestStop
	PlayerRequestStop
)

// A StationType says what happens at a station.
type StationType int

// The types of station.
const (
	Normal StationType = iota
	ChangeEnds
	Terminal
	RequestStop
	Jump
)

// A Colour is a MessageColor.
type Colour int

// The colours.
const (
	NoColour Colour = iota
	Black
	Grey
	White
	Red
	Orange
	Green
	Blue
	Magenta
)

// An AISupport says what a plug-in does for the computer driver.
type AISupport int

// The levels of support.
const (
	NoAI      AISupport = iota // it does not help
	BasicAI                    // it answers PerformAI
	ProgramAI                  // it leaves the work to the host
)

// A Response says how long the computer driver waits after the plug-in has acted for it.
type Response int

// The responses. After NoResponse the computer driver acts as usual.
const (
	NoResponse Response = iota
	ShortResponse
	MediumResponse
	LongResponse
)

// Specs describe a train.
type Specs struct {
	PowerNotches    int
	BrakeType       BrakeType
	BrakeNotches    int // with the hold brake, and without the emergency brake
	HoldBrake       bool
	LocoBrake       bool
	Cars            int
	HeadlightStates int
}

// Handles are the positions of the controls. Those that a plug-in gives may be out of range.
type Handles struct {
	Reverser, Power, Brake, LocoBrake int
	ConstantSpeed, HoldBrake          bool
}

// A Vehicle is the state of the driver's car.
type Vehicle struct {
	Location, Speed float64 // m, m/s
	// The pressures, in Pa.
	BrakeCylinder, MainReservoir, EqualizingReservoir, BrakePipe, StraightAirPipe float64

	Radius, Cant, Pitch float64
	Rain, Adhesion      float64
	WheelSlip           bool
}

// A TrainAhead is the next train on the line.
type TrainAhead struct {
	Location, Distance, Speed float64 // m, m, m/s
}

// A Station is a stop on the route. Times are seconds since midnight, or -1.
type Station struct {
	Name                                string
	Arrival, Departure, StopTime        float64
	ForceStopSignal                     bool
	Doors                               Doors
	Position, StopPosition              float64 // m; where it begins, and where this train stops
	ForwardTolerance, BackwardTolerance float64
	StopMode                            StopMode
	Type                                StationType
}

// A Signal is the aspect of a section, and the metres to it.
type Signal struct {
	Aspect   int
	Distance float64
}

// A Beacon is one that the train has passed.
type Beacon struct {
	Type, Data int
	Signal     Signal
}

// Settings are what both the host and the plug-in may change. Give back what the last Elapse left.
type Settings struct {
	Interlock  Interlock `json:"interlock"`
	Headlights int       `json:"headlights"`
}

// Input is what a plug-in is told in each tick.
type Input struct {
	Vehicle Vehicle
	// Ahead may be nil. The plug-in is then told of a train at the greatest distance that there is.
	Ahead   *TrainAhead
	Handles Handles
	Settings
	Time, Elapsed float64 // seconds since midnight, and since the last tick
	Camera        Camera
	Language      string // such as "en-US"
	Destination   int
}

// Output is what a plug-in answers in each tick.
type Output struct {
	Handles Handles
	Settings
	Destination int
}

// An EventKind says what a plug-in has asked for.
type EventKind int

// The kinds of event, and the fields of Event that each uses.
const (
	PlaySound   EventKind = iota // Sound
	AdjustSound                  // Sound, with a new volume or pitch
	StopSound                    // Sound
	ShowMessage                  // Text, Colour, Seconds
	AddScore                     // Points, Text, Colour, Seconds
	OpenDoors                    // Doors
	CloseDoors                   // Doors
	Notice                       // Text: a message box, or word of a window that was skipped
)

// An Event is something that a plug-in has asked for.
type Event struct {
	Kind    EventKind `json:"kind"`
	Sound   Sound     `json:"sound,omitzero"`
	Text    string    `json:"text,omitempty"`
	Colour  Colour    `json:"colour,omitempty"`
	Seconds float64   `json:"seconds,omitempty"`
	Points  int       `json:"points,omitempty"`
	Doors   Doors     `json:"doors,omitempty"`
}

// A Sound is one that a plug-in has started. Its numbers are finite, but may be out of range.
type Sound struct {
	ID      int     `json:"id"` // counts up from 1
	Index   int     `json:"index"`
	Car     int     `json:"car"` // -1 for the driver's
	Volume  float64 `json:"volume"`
	Pitch   float64 `json:"pitch"`
	Looped  bool    `json:"looped,omitempty"`
	Started float64 `json:"started"` // the Time of the latest Elapse when it began
}

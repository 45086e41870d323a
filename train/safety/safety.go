// Package safety is the contract between a train and its safety system.
package safety

import (
	"encoding/json"
	"math"
	"slices"

	"footplate/train/controls"
)

// System is a train's safety equipment. It hears of beacons and keys as they
// happen, sees the train, its doors and the signals once a tick, and may
// override the handles. Its JSON form holds all of its state. Only that form
// may allocate.
type System interface {
	// Name is the word that chooses the system, such as "ats".
	Name() string
	// Start resets the system when the train is placed.
	Start(how controls.Start)
	// Step advances by in.Dt. out.Handles arrives as the driver has set them.
	Step(in *Inputs, out *Outputs)
	Beacon(b Beacon)
	Key(k controls.Key, down bool)
	// Panel returns the value that cabs read as pluginState[index] or ats<index>.
	Panel(index int) int
	Advice() Advice
	// Purpose says in a few words what a key does, or is empty if it does nothing.
	Purpose(k controls.Key) string
	// TripSpeed returns the speed in m/s above which passing b would bring the
	// brakes on, or +Inf.
	TripSpeed(b Beacon) float64

	json.Marshaler
	json.Unmarshaler
}

// Vehicle is what a system knows of the train that it is fitted to.
type Vehicle struct {
	Cars         int
	PowerNotches int
	FirstBrake   int // the lowest Handles.Brake that applies the brake
	DriverBrake  int // the highest that the driver can select
	FullBrake    int // the Handles.Brake of a full service application

	HoldBrake, ConstSpeed, LocoBrake bool

	BrakeKind  int // as train.dat numbers it
	Headlights int // the highest setting
	// SoundSeconds returns how long one of a car's safety sounds lasts. It may be nil.
	SoundSeconds func(car, index int) float64

	// A BVE 5 vehicle may have notches that no handle reaches. Those of power follow PowerNotches.
	// Those of the brake follow the emergency position, which is FullBrake + 1.
	ExtraPower, ExtraBrake int
	HoldingNotches         int // that its power handle has below off
	// CancelNotch is the brake position, as a plug-in counts them, that an acknowledgement needs.
	// With 0 it is the first service notch.
	CancelNotch int
	// StartsOpen says that a plug-in takes the doors to be open until it hears them shut, as those for BVE 5 do.
	StartsOpen bool
}

// Beacon is a track transponder that the train's front has passed.
type Beacon struct {
	Type, Data int
	Signal     Signal // the one that the beacon refers to
	// ToTrigger is the metres from the first of two timed loops to the second. It is 0 if that is not known.
	ToTrigger float64 `json:"-"`
}

// Signal is a signal as seen from the train's front.
type Signal struct {
	Aspect   int     // 0 is danger
	Distance float64 // m ahead
}

// Inputs is what a system sees in one tick.
type Inputs struct {
	Dt       float64
	Clock    float64 // s since midnight
	Position float64 // of the train's front
	Speed    float64 // m/s, as the speedometer shows it
	Driver   controls.Handles
	Horns    [3]bool // the primary, the secondary and the music horn: sounding
	Doors    [2]bool // left and right: not fully shut
	Opening  [2]bool // left and right: told to be open

	Cylinder, Pipe, Main, Equalising, Straight float64 // Pa, in the driver's car
	Current                                    float64 // A in a motor, negative in braking; 0 unless the train has tables of it

	Aspect     int     // of the section that the front is in
	Next       Signal  // the next signal
	TrainAhead float64 // m to its rear; +Inf if there is none
	Rain       float64 // 0 to 1

	Radius, Cant, Gradient, Adhesion float64 // under the first axle: m, m, rise over run, and 1 on dry rails

	Slipping    bool
	Headlights  int
	Destination int
	Line        Line // nil if there is no route
}

// Horn returns the first horn that sounds, from 1, or else 0.
func (in *Inputs) Horn() int { return slices.Index(in.Horns[:], true) + 1 }

// DoorsOpen reports whether any door is not fully shut.
func (in *Inputs) DoorsOpen() bool { return in.Doors[0] || in.Doors[1] }

// Standing reports whether the train is at rest.
func (in *Inputs) Standing() bool { return math.Abs(in.Speed) < 0.05 }

// Outputs is what a system does in one tick.
type Outputs struct {
	Handles  controls.Handles
	Sounds   []Sound
	Messages []Message

	// These arrive as the train has them.
	Opening     [2]bool // the doors on the left and the right
	Headlights  int
	Destination int
	// Locked says which doors cannot be moved from the next tick on. It arrives false.
	Locked [2]bool
}

// A Message is something for the player, such as a plug-in's message box.
type Message struct {
	Text    string
	Seconds float64 // for which to show it; 0 for the usual time
	Urgent  bool
	Points  int // to add to the score
}

// Sound is one of the train's numbered safety sounds.
type Sound struct {
	Index int
	Loop  bool // it sounds for as long as each tick repeats it
	// Fade is how much quieter than recorded a loop is, from 0 to Silent. A sound
	// that does not loop and is Silent cuts short the one that is playing.
	Fade int
}

// Silent is the Fade of a sound that cannot be heard.
const Silent = 10000

// Play starts a sound that plays once.
func (o *Outputs) Play(index int) { o.Sounds = append(o.Sounds, Sound{Index: index}) }

// Loop keeps a looping sound going for this tick.
func (o *Outputs) Loop(index int) { o.Sounds = append(o.Sounds, Sound{Index: index, Loop: true}) }

// Cues are sounds from 0 to 63 that wait, as bits, for the next Step.
type Cues uint64

// Add queues a sound.
func (c *Cues) Add(index int) { *c |= 1 << index }

// Flush plays the queued sounds.
func (c *Cues) Flush(out *Outputs) {
	for i := 0; *c != 0; i, *c = i+1, *c>>1 {
		if *c&1 != 0 {
			out.Play(i)
		}
	}
}

// Advice is what a system wants of the driver, human or computer.
type Advice struct {
	Prompt     string       // in words, without naming the key; empty if it wants nothing
	Key        controls.Key // the key that it waits for, once the handles are as asked
	Set        Setting
	Hold       bool // the key is to be held down for as long as it is asked for
	StartingUp bool // the prompt is a step of making the train ready to drive

	PowerLimited bool // no notch above MostPower should be used
	MostPower    int
	// Withholding says that it has kept a standing train from moving, and does not say why.
	Withholding bool

	Permitted   float64 // m/s that it allows here and now; +Inf if it has no view
	Intervening bool    // it has taken the brakes because of something the driver did
	Cause       string  // what that was, as a clause; empty if it does not say

	Fault string // once the system has broken down, a sentence that says how
}

// NoAdvice returns the advice of a system that wants nothing.
func NoAdvice() Advice { return Advice{Permitted: math.Inf(1)} }

// Command returns what a driver does to tap the key. The pantograph has a control of its own.
func (a *Advice) Command() controls.Command {
	if a.Key == controls.KeyPantographUp {
		return controls.Command{Control: controls.SetPantograph, Value: 1}
	}
	return controls.KeyCommand(a.Key, controls.Tap)
}

// Intervene says why the brakes have been taken, unless an earlier reason stands.
func (a *Advice) Intervene(cause string) {
	if !a.Intervening {
		a.Intervening, a.Cause = true, cause
	}
}

// Setting is where a system wants the handles. All but AnySetting mean power off.
type Setting uint8

// Saves and plug-ins hold these numbers, so a new one goes at the end.
const (
	AnySetting     Setting = iota
	Braked                 // the service brake on
	BrakedForward          // the service brake on and the reverser forward
	BrakedNeutral          // the service brake on and the reverser in neutral
	SecuredNeutral         // the emergency brake on and the reverser in neutral
)

// Bit returns a lamp's panel value.
func Bit(on bool) int {
	if on {
		return 1
	}
	return 0
}

// Restore replaces a system's state with the one in data, unless that is damaged.
func Restore[State any](state *State, data []byte) error {
	var saved State
	err := json.Unmarshal(data, &saved)
	if err == nil {
		*state = saved
	}
	return err
}

// Countdown is the seconds left on a timer. It is 0 when the timer is not running.
type Countdown float64

// Running reports whether there is time left.
func (c Countdown) Running() bool { return c > 0 }

// Expires runs the timer for dt, and reports whether that ended it.
func (c *Countdown) Expires(dt float64) bool {
	if *c <= 0 {
		return false
	}
	*c = max(0, *c-Countdown(dt))
	return *c == 0
}

// Lamp is an indicator that a display can show for a cab that has none.
type Lamp struct {
	Name   string
	Lit    bool
	Colour Colour
}

// Colour is a lamp's colour.
type Colour uint8

// The colours of lamps.
const (
	Green Colour = iota
	Amber
	Red
)

// Keys remembers the keys between Steps, so that a system judges a key with
// the handles of the same tick.
type Keys struct {
	Down   uint64 `json:"down"`
	Struck uint64 `json:"struck"` // pressed since the last Step
}

// Set records a key's press or release. Holding a key strikes it once.
func (s *Keys) Set(k controls.Key, down bool) {
	if bit := uint64(1) << k; down {
		s.Struck |= bit &^ s.Down
		s.Down |= bit
	} else {
		s.Down &^= bit
	}
}

// Held reports whether a key is down.
func (s *Keys) Held(k controls.Key) bool { return s.Down&(1<<k) != 0 }

// Pressed reports whether a key went down since Struck was last cleared.
func (s *Keys) Pressed(k controls.Key) bool { return s.Struck&(1<<k) != 0 }

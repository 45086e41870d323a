package train

import (
	"math"

	"footplate/train/internal/ats"
	"footplate/train/internal/safety"
)

type (
	// SafetySystem is a train's safety equipment: it hears of beacons, signals,
	// keys and doors, and may override the handles.
	SafetySystem = safety.System
	// Beacon is a track transponder, with the signal that it refers to.
	Beacon = safety.Beacon
	// Signal is a signal as seen from the train's front.
	Signal = safety.Signal
	// Key is one of openBVE's virtual keys, such as A1. The zero value is no key.
	Key = safety.Key
	// Advice is what a safety system wants of the driver, human or computer.
	Advice = safety.Advice
	// Lamp is an indicator that a display can show for a cab that has none.
	Lamp = safety.Lamp
	// LampColour is a Lamp's colour.
	LampColour = safety.Colour
)

// The colours of lamps.
const (
	GreenLamp = safety.Green
	AmberLamp = safety.Amber
	RedLamp   = safety.Red
)

// AppendLamps appends the lamps of the Japanese set. Cabs made for it leave
// them to the display, where other systems' cabs have their own.
func (t *Train) AppendLamps(dst []Lamp) []Lamp {
	if set, ok := t.setup.Safety.(*ats.System); ok {
		return set.AppendLamps(dst)
	}
	return dst
}

// KeyPurpose says in a few words what a key does on this train, or is empty if it does nothing.
func (t *Train) KeyPurpose(k Key) string {
	if t.setup.Safety == nil {
		return ""
	}
	return t.setup.Safety.Purpose(k)
}

// KeyCommand returns the command that uses a safety key.
func KeyCommand(k Key, a Action) Command { return Command{SafetyKey, int(k), a} }

// SafetyName returns the word that chooses the train's safety system.
func (t *Train) SafetyName() string {
	if t.setup.Safety == nil {
		return "none"
	}
	return t.setup.Safety.Name()
}

// PassBeacon tells the safety system that the train's front has passed a beacon.
func (t *Train) PassBeacon(b Beacon) {
	if t.setup.Safety != nil {
		t.setup.Safety.Beacon(b)
	}
}

// Trap returns the speed above which passing a beacon would bring the brakes on, or +Inf.
func (t *Train) Trap(b Beacon) float64 {
	if t.setup.Safety == nil {
		return math.Inf(1)
	}
	return t.setup.Safety.Trap(b)
}

// Panel returns the safety system's value that cabs read as pluginState[index].
func (t *Train) Panel(index int) int {
	if t.setup.Safety == nil {
		return 0
	}
	return t.setup.Safety.Panel(index)
}

// Advice returns what the safety system, or else the driver supervision device, wants.
func (t *Train) Advice() Advice {
	a := safety.Content()
	if t.setup.Safety != nil {
		a = t.setup.Safety.Advice()
	}
	if s := &t.s.Supervision; s.Stage > 0 {
		if a.Intervening = a.Intervening || s.Tripped; a.Prompt == "" {
			a.Prompt = "Press the driver supervision pedal"
		}
	}
	return a
}

// attention is how long a computer driver has had a request before it.
type attention struct {
	Key   Key            `json:"key"`
	Set   safety.Setting `json:"setting"`
	Since float64        `json:"since_s"`
}

// Comply does what Advice asks, after a driver's reaction time: it sets the
// handles and presses the key. A computer driver calls it at least five times a
// second, and leaves the handles alone while it returns true.
func (t *Train) Comply() (busy bool) {
	const reaction = 0.7 // s
	if t.pedalDue() || t.s.Supervision.Tripped {
		t.Apply(Command{Control: Supervision})
	}
	a, seen := t.Advice(), &t.s.Attention
	if a.Key != seen.Key || a.Set != seen.Set {
		*seen = attention{a.Key, a.Set, t.s.Time}
	}
	if t.s.Time-seen.Since < reaction {
		return a.Set != safety.AnySetting
	}
	if a.Set != safety.AnySetting {
		h := t.s.Driver
		h.CutPower()
		switch {
		case a.Set == safety.SecuredNeutral:
			t.setEmergency(&h)
		case a.Set == safety.Braked && !h.Emergency:
			t.setBrake(&h, max(h.Brake, t.spec.vehicle().FirstBrake))
		default:
			t.setBrake(&h, t.spec.BrakeNotches)
		}
		if a.Set != safety.Braked {
			h.Reverser = safety.Bit(a.Set == safety.BrakedForward)
		}
		t.setHandles(h)
	}
	if a.Key != safety.NoKey {
		t.Apply(KeyCommand(a.Key, Tap))
		seen.Since = t.s.Time
	}
	return a.Set != safety.AnySetting
}

func (s *Spec) vehicle() safety.Vehicle {
	h := &s.stock.Handles
	v := safety.Vehicle{Cars: len(s.Cars), PowerNotches: h.Power.Notches, FirstBrake: 1, DriverBrake: s.BrakeNotches, FullBrake: h.Brake.Notches}
	v.HoldBrake, v.ConstSpeed = s.HoldBrake && !s.AirBrake, s.ConstSpeed
	if s.AirBrake {
		v.FirstBrake = Service
	}
	return v
}

// protect returns the handles as the safety system lets them through.
func (t *Train) protect(around *Surroundings, dt float64) Handles {
	if t.setup.Safety == nil {
		return t.s.Driver
	}
	s, cab := &t.s, t.spec.DriverCar
	t.inputs = safety.Inputs{
		Dt: dt, Clock: around.Clock, Position: t.Front(), Speed: s.Cars[cab].Wheels,
		Driver: s.Driver, Horn: t.horn(), Opening: s.DoorTargets,
		Cylinder: t.cylinder(cab), Pipe: s.Line.Pipe, Main: s.Cars[cab].Air.Main,
		Equalising: s.Line.Equalising, Straight: s.Line.Straight,
		Aspect: around.Aspect, Next: around.Next, TrainAhead: around.TrainAhead, Rain: around.Rain,
	}
	if s.DoorsOpen {
		t.inputs.Doors = [2]bool{t.Doors(Left) > 0, t.Doors(Right) > 0}
	}
	if around.TrainAhead == 0 {
		t.inputs.TrainAhead = math.Inf(1)
	}
	t.outputs.Handles, t.outputs.Sounds = s.Driver, t.outputs.Sounds[:0]
	t.setup.Safety.Step(&t.inputs, &t.outputs)
	for _, sound := range t.outputs.Sounds {
		kind := SafetySound
		if sound.Loop {
			kind = SafetyLoop
		} else if sound.Fade == safety.Silent {
			kind = SafetySilenced
		}
		t.emit(Event{Kind: kind, Car: cab, From: sound.Fade, To: sound.Index})
	}
	return t.outputs.Handles
}

// OverrideStop does what a driver must to pass a live train stop with authority, where the
// safety system has a key for that. Under the others the train is tripped, and then reset.
func (t *Train) OverrideStop() {
	if t.SafetyName() == british {
		t.Apply(KeyCommand(safety.KeyC1, Tap))
	}
}

package train

import (
	"cmp"
	"math"

	"footplate/train/controls"
	"footplate/train/internal/airbrake"
	"footplate/train/internal/event"
	"footplate/train/internal/format/soundbank"
	"footplate/train/safety"
)

// protection connects the train to its safety system.
type protection struct {
	*common
	engines *engines
	system  safety.System // nil for none
	inputs  safety.Inputs
	outputs safety.Outputs

	// assistant is the system, if it is one. It is found once, because Go allocates a cache for
	// such a question at a random time, which would fall in a steady tick.
	assistant safety.Assistant
}

// AppendLamps appends the lamps that the safety system leaves to the display.
func (p *protection) AppendLamps(dst []safety.Lamp) []safety.Lamp {
	if set, ok := p.system.(safety.LampSet); ok {
		return set.AppendLamps(dst)
	}
	return dst
}

// KeyPurpose says in a few words what a key does on this train, or is empty if it does nothing.
func (p *protection) KeyPurpose(k controls.Key) string {
	if p.system == nil {
		return p.engines.purpose(k)
	}
	return cmp.Or(p.engines.purpose(k), p.system.Purpose(k))
}

// SafetyName returns the word that chooses the train's safety system.
func (p *protection) SafetyName() string {
	if p.system == nil {
		return noSafety
	}
	return p.system.Name()
}

// SafetyMessages returns what the safety system had to say in the last tick, until the next.
func (p *protection) SafetyMessages() []safety.Message { return p.outputs.Messages }

// SafetyDestination returns the destination as the safety system left it in the last tick, or else the one given.
func (p *protection) SafetyDestination(given int) int {
	if p.system == nil {
		return given
	}
	return p.outputs.Destination
}

// SafetyVoices returns the sounds of a safety system that keeps its own list, until the next tick.
func (p *protection) SafetyVoices() []safety.Voice {
	if set, ok := p.system.(safety.Performer); ok {
		return set.Voices()
	}
	return nil
}

// SafetySound returns a car's numbered safety sound, or else the driver's car's, or nil.
func (s *Spec) SafetySound(car, index int) *soundbank.Source {
	if car >= len(s.Banks) {
		return nil
	}
	own := s.Banks[s.DriverCar].Source(soundbank.Safety, index)
	if car < 0 {
		return own
	}
	return cmp.Or(s.Banks[car].Source(soundbank.Safety, index), own)
}

func (s *Spec) safetySoundSeconds(car, index int) float64 {
	source := s.SafetySound(car, index)
	if source == nil {
		return 0
	}
	return source.Sound.Seconds()
}

// PassBeacon tells the safety system that the train's front has passed a beacon.
func (p *protection) PassBeacon(b safety.Beacon) {
	if p.system != nil {
		p.system.Beacon(b)
	}
}

// TripSpeed returns the speed above which passing a beacon would bring the brakes on, or +Inf.
func (p *protection) TripSpeed(b safety.Beacon) float64 {
	if p.system == nil {
		return math.Inf(1)
	}
	return p.system.TripSpeed(b)
}

// panel returns the safety system's value that cabs read as pluginState[index].
func (p *protection) panel(index int) int {
	if p.system == nil {
		return 0
	}
	return p.system.Panel(index)
}

// Advice returns what the safety system, or else the driver supervision device, or else the engines want.
func (p *protection) Advice() safety.Advice {
	a := safety.NoAdvice()
	if p.system != nil {
		a = p.system.Advice()
	}
	s := &p.s.Supervision
	if s.Stage > 0 {
		if s.Tripped {
			a.Intervene("the driver supervision pedal was not pressed")
		}
		if a.Prompt == "" {
			a.Prompt = "Press the driver supervision pedal"
		}
	}
	p.engines.advise(&a)
	return a
}

func (s *Spec) vehicle() safety.Vehicle {
	v := s.vehicleFigures()
	v.SoundSeconds = s.safetySoundSeconds
	return v
}

// vehicleFigures is the part of vehicle that does not allocate.
func (s *Spec) vehicleFigures() safety.Vehicle {
	h := &s.Stock.Handles
	v := safety.Vehicle{Cars: len(s.Cars), PowerNotches: h.Power.Notches, FirstBrake: 1, DriverBrake: s.BrakeNotches, FullBrake: h.Brake.Notches}
	v.HoldBrake, v.ConstSpeed = s.HoldBrake && !s.AirBrake, s.ConstSpeed
	v.LocoBrake, v.BrakeKind, v.Headlights = s.LocoBrakeNotches > 0, int(s.Stock.Brake.Kind), s.Stock.Devices.Headlights
	if s.Stock.Brake.Kind == airbrake.Vacuum { // plug-ins know no such kind, and this one has notches and a pipe too
		v.BrakeKind = int(airbrake.StraightAir)
	}
	v.ExtraPower, v.ExtraBrake = s.Stock.ExtraNotches()
	v.HoldingNotches = s.Stock.HoldingNotches()
	if s.Stock.Performance != nil {
		v.CancelNotch, v.StartsOpen = s.Stock.Performance.CancelNotch, true
	}
	if s.AirBrake {
		v.FirstBrake = controls.Service
	}
	return v
}

// stepSafety returns the handles as the safety system lets them through.
func (t *Train) stepSafety(around *Surroundings, dt float64) controls.Handles {
	if t.system == nil {
		return t.s.Driver
	}
	s, cab, horns, rail := &t.s, t.spec.DriverCar, &t.s.Buttons.Horns, &t.track[0].Front
	t.inputs = safety.Inputs{
		Dt: dt, Clock: around.Clock, Position: t.Front(), Speed: s.Cars[cab].Wheels,
		Driver: s.Driver, Horns: [3]bool{horns[0].down(), horns[1].down(), horns[2].down()}, Opening: s.DoorTargets,
		Cylinder: t.brakes.cylinder(cab), Pipe: s.Pipes.Pipe, Main: s.Cars[cab].Air.Main,
		Equalising: s.Pipes.Equalising, Straight: s.Pipes.Straight, Current: t.motors.current(),
		Aspect: around.Aspect, Next: around.Next, TrainAhead: around.TrainAhead, Rain: around.Rain,
		Radius: rail.Radius, Cant: rail.Cant, Gradient: rail.Gradient, Adhesion: rail.Adhesion,
		Headlights: s.Headlights, Destination: around.Destination, Line: around.Line,
	}
	for i := range s.Cars {
		t.inputs.Slipping = t.inputs.Slipping || s.Cars[i].Slipping
	}
	if s.DoorsOpen {
		t.inputs.Doors = [2]bool{t.Doors(Left) > 0, t.Doors(Right) > 0}
	}
	if around.TrainAhead == 0 {
		t.inputs.TrainAhead = math.Inf(1)
	}
	t.outputs = safety.Outputs{
		Handles: s.Driver, Sounds: t.outputs.Sounds[:0], Messages: t.outputs.Messages[:0],
		Opening: s.DoorTargets, Headlights: s.Headlights, Destination: around.Destination,
	}
	t.system.Step(&t.inputs, &t.outputs)
	t.SetDoors(Left, t.outputs.Opening[Left])
	t.SetDoors(Right, t.outputs.Opening[Right])
	s.DoorsLocked, s.Headlights = t.outputs.Locked, clamp(t.outputs.Headlights, 0, t.stock.Devices.Headlights)
	t.switches.followSafety()
	for _, sound := range t.outputs.Sounds {
		kind := event.SafetyPlayed
		if sound.Loop {
			kind = event.SafetyLooped
		} else if sound.Fade == safety.Silent {
			kind = event.SafetySilenced
		}
		t.events.Add(kind, cab, sound.Fade, sound.Index)
	}
	return t.outputs.Handles
}

func (p *protection) useKey(k controls.Key, a controls.Action) {
	system, b := p.system, &p.s.Buttons
	if _, named := system.(safety.NamedKeyUser); system == nil || k > controls.KeyP && !named {
		return
	}
	if b.Tap.down() && (a == controls.Tap || k == b.Tapped) {
		system.Key(b.Tapped, false)
		b.Tap = 0
	}
	system.Key(k, a != controls.Release)
	if a == controls.Tap {
		b.Tapped, b.Tap = k, tapTime
	}
}

// ForgetLine makes the safety system forget the speed limits that a line's beacons have told it
// and, if signals is set, the red signal that it is braking for. It reports whether the system
// remembers such things, and must then be told of the line again.
func (p *protection) ForgetLine(signals bool) bool {
	set, ok := p.system.(safety.LineMemory)
	if ok {
		set.ForgetLine(signals)
	}
	return ok
}

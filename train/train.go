// Package train turns a train folder into a [Spec], and runs each [Train] made from it:
// traction, brakes, couplers, suspension, doors, safety system, sounds and cab.
//
// [Load] a Spec, which never changes and may be shared. Make a Train with [Spec.New], and put it
// on the line with [Train.Place]. Then, for each tick:
//
//   - say what track lies [Train.Under] each car, and which beacons have been passed;
//   - [Train.Apply] the driver's commands;
//   - call [Train.Step], and read where the cars have got to.
//
// A Train's JSON form is all of its state. Packages cab and sound only show that state,
// and change nothing in a run.
//
// A train is a list of vehicles, each with its own state. [Train.Divide], [Train.Couple] and
// [Train.ChangeEnds] change that list, and give the train a Spec for its new [Formation].
//
// The package knows nothing of routes. Positions are track positions in metres, and the train faces
// towards higher ones. Cars count from 0 at the front. Units are SI.
package train

import (
	"cmp"
	"slices"

	"footplate/train/controls"
	"footplate/train/internal/airbrake"
	"footplate/train/internal/coupling"
	"footplate/train/internal/event"
	"footplate/train/safety"
	"footplate/train/stock"
)

// Train is one running train. The same calls always give the same run. It is not safe for
// concurrent use. Each of its parts does one job, and lists the other parts that it uses.
type Train struct {
	common

	// The exported methods of these parts are the train's own.
	doors
	motion
	bodies
	protection
	switches

	handles     handles
	buttons     buttons
	brakes      brakes
	engines     engines
	motors      motors
	sanders     sanders
	supervision supervision
}

// common is what all the parts of a Train share.
type common struct {
	spec   *Spec
	stock  *stock.Train
	s      state // all that a save holds, except the safety system's own state
	track  []Track
	events event.Log

	diesels                 []int // the cars that have such an engine
	pantographs, collectors bool  // some car has a pantograph; some car has that or a shoe
}

// Setup holds the choices made for one running train. The zero value has no safety system.
type Setup struct {
	Safety        SafetySystem // as the same Spec chose it
	NoDerailments bool         // cars neither topple nor leave the rails
}

// New returns a train that stands with its front at 0 and its service brake on.
func (s *Spec) New(setup Setup) *Train {
	t := &Train{}
	c := &t.common
	t.doors, t.engines, t.sanders, t.supervision = doors{c}, engines{c}, sanders{c}, supervision{c}
	t.brakes = brakes{c, &t.engines}
	t.bodies = bodies{c, setup.NoDerailments}
	t.motors = motors{c, &t.brakes, &t.engines}
	t.motion = motion{c, &t.motors, &t.brakes, &t.sanders, &t.bodies, coupling.Chain{}}
	t.protection = protection{common: c, engines: &t.engines, system: s.newSafety(setup.Safety.Name), outputs: safety.Outputs{Sounds: make([]safety.Sound, 0, 64)}}
	t.assistant, _ = t.system.(safety.Assistant)
	t.switches = switches{c, &t.protection}
	t.handles = handles{c, &t.supervision, s.notchNames()}
	t.buttons = buttons{c, &t.doors, &t.sanders, &t.supervision, &t.protection}
	t.setSpec(s)
	t.Place(0, 0, controls.StartService)
	return t
}

// setSpec makes room for the cars of a description.
func (t *Train) setSpec(s *Spec) {
	n := len(s.Cars)
	room := 64 + 8*n // events in the busiest tick
	t.spec, t.stock, t.chain = s, s.Stock, coupling.NewChain(n)
	t.track = slices.Repeat([]Track{{Front: Rail{Adhesion: 1}, Rear: Rail{Adhesion: 1}}}, n)
	t.events = event.Log{Last: make([]event.Event, 0, room), Next: make([]event.Event, 0, room)}
	t.findEngines()
}

// Spec returns the train's description. It is another after each change of formation.
func (t *Train) Spec() *Spec { return t.spec }

// Place puts the train on the rails afresh, with its front at a position,
// keeping only its load. One placed at rest with its brake on stays put on any
// gradient, until the brake is released or power is taken.
func (t *Train) Place(front, speed float64, how controls.Start) {
	t.s = state{
		Version: stateVersion, Load: t.s.Load, Cars: make([]carState, len(t.track)),
		Parked: how != controls.StartReady && speed == 0, PantographUp: how != controls.StartCold,
	}
	s, kind := &t.s, t.stock.Brake.Kind
	s.Driver.Reverser = safety.Bit(how <= controls.StartService)
	if how != controls.StartReady {
		s.Driver.Brake, s.Driver.Emergency = t.spec.BrakeNotches, how > controls.StartService
	}
	s.Headlights = min(safety.Bit(how != controls.StartCold && t.spec.Driver != NoDriver), t.stock.Devices.Headlights)
	s.Acting = s.Driver
	s.Power.set(0)
	s.LocoBrake.set(0)
	s.Brake.set(s.Driver.Brake)
	s.Electric.set(s.Driver.Brake)
	valve := &t.stock.Cars[t.spec.DriverCar].Air
	if how == controls.StartReady {
		s.Pipes = airbrake.ChargedPipes(kind, valve)
	} else {
		s.Pipes = airbrake.AppliedPipes(kind, valve, s.Driver.Emergency)
	}
	for i := range s.Cars {
		c := &t.stock.Cars[i]
		s.Cars[i] = carState{Position: front - c.Length/2, Speed: speed, Wheels: speed,
			Air: airbrake.ChargedCar(&c.Air), Sand: sandState{Level: c.Sanders.Level, Shots: c.Sanders.Shots}}
		if how != controls.StartReady && !c.Piped {
			s.Cars[i].Air.Apply(kind, &c.Air, s.Driver.Emergency)
		}
		front -= c.Length + (c.Coupler.Min+c.Coupler.Max)/2
	}
	t.engines.place(how)
	t.SetLoad(s.Load)
	t.events.Clear()
	if t.system != nil {
		t.system.Start(how)
	}
}

// Step advances the train by dt seconds, which should be 0.02 or less. It does not allocate.
func (t *Train) Step(dt float64, around *Surroundings) {
	t.s.Time += dt
	t.buttons.step(dt)
	t.handles.stepSprings(dt)
	t.doors.step(dt)

	demand := t.stepSafety(around, dt)
	t.supervision.step(&demand, &t.motion, dt)
	if t.s.DoorsOpen {
		demand.CutPower()
	}
	t.handles.passOn(demand)

	t.engines.step(dt)
	t.brakes.step(dt)
	t.motion.step(around, dt)
	t.bodies.step(around, dt)

	t.events.EndTick()
}

// CopyFrom puts t, a spare train of the same Spec, in the state of another, on straight track of
// one gradient with the grip that the other has now. It is for trying out a course of action
// with StepPhysics. It does not allocate.
func (t *Train) CopyFrom(other *Train, gradient float64) {
	t.s.copyFrom(&other.s)
	copy(t.chain.Cars, other.chain.Cars)
	copy(t.track, other.track)
	for i := range t.track {
		t.track[i].Front.Gradient, t.track[i].Rear.Gradient = gradient, gradient
	}
}

// StepPhysics is the part of Step that decides where the train goes, with nothing between the
// handles and the equipment. A step of 0.05 s is still accurate enough to stop by.
func (t *Train) StepPhysics(dt float64, around *Surroundings) {
	t.s.Time += dt
	t.handles.passOn(t.s.Driver)
	t.engines.step(dt)
	t.brakes.step(dt)
	t.motion.step(around, dt)
	t.events.Next = t.events.Next[:0]
}

func clamp[T int | float64](v, lo, hi T) T {
	if v < lo {
		return lo
	}
	if v > hi {
		return hi
	}
	return v
}

func sign(x float64) float64 { return float64(cmp.Compare(x, 0)) }
func truth(b bool) float64   { return float64(safety.Bit(b)) }

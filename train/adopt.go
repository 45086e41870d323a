package train

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"

	"footplate/train/controls"
	"footplate/train/internal/engine"
	"footplate/train/internal/traction"
	"footplate/train/safety/plugin"
	"footplate/train/stock"
)

// An Outline is what must be known of a train to carry its saved state over to an edited one.
// The zero value says that nothing is known. The JSON names are a stored format.
type Outline struct {
	Cars         int     `json:"cars"`
	FirstCar     float64 `json:"first_car_m"` // its length
	PowerNotches int     `json:"power_notches"`
	BrakeNotches int     `json:"brake_notches"`
	BrakeKind    int     `json:"brake_kind"` // as train.dat numbers it
}

// Outline returns the train's outline.
func (s *Spec) Outline() Outline {
	return Outline{len(s.Cars), s.Cars[0].Length, s.PowerNotches, s.BrakeNotches, int(s.Stock.Brake.Kind)}
}

// WriteFigures writes all that decides how the train runs, and nothing of its looks, its sounds
// or how its files are spelt. It is for making a fingerprint.
func (s *Spec) WriteFigures(out io.Writer) {
	t := s.Stock
	handles, devices := t.Handles, t.Devices
	handles.Power.Names, handles.Brake.Names, handles.Loco.Names, handles.ReverserNames = nil, nil, nil, nil
	devices.Windscreen = nil
	fmt.Fprintln(out, t.DriverCar, t.Curves, t.Jerk, handles, t.Brake, devices, t.Friction, t.Rolling, t.Drag, s.pluginName())
	for i := range t.Cars {
		c := &t.Cars[i]
		fmt.Fprintln(out, c.Length, c.Width, c.Height, c.MassHeight, c.Exposed, c.Sheltered, c.Mass, c.Cargo,
			c.Body.FrontAxle, c.Body.RearAxle, c.Coupler.Min, c.Coupler.Max, c.Motor, c.Curves, c.Readhesion, c.Air,
			c.Pantograph, c.Shoe, c.Amps, c.RegenerativeAmps, c.DoorOpening, c.DoorClosing, c.Sanders)
		if c.Diesel != nil {
			fmt.Fprintln(out, *c.Diesel)
		}
		if c.Electric {
			fmt.Fprintln(out, "electric")
		}
		if c.Coupler.Fixed || c.Coupler.Parting != stock.LeftEmergency {
			fmt.Fprintln(out, c.Coupler.Fixed, c.Coupler.Parting)
		}
		if c.Piped {
			fmt.Fprintln(out, "piped")
		}
		if t.Performance != nil {
			fmt.Fprintln(out, c.Rotating, c.Payload, c.Resistance)
		}
	}
	if t.Supervised != stock.WhileMoving {
		fmt.Fprintln(out, t.Supervised)
	}
	if t.Performance != nil {
		fmt.Fprintln(out, *t.Performance)
	}
	if s.Plugin().Kind == plugin.WebAssembly { // a DLL counts only in a run that uses it; see PluginFiles
		module, _ := s.plugin.file.Read() // it has been loaded
		_, _ = out.Write(module)
	}
}

// Adopt is [Train.UnmarshalJSON] for a state that was saved before the train was edited. It keeps
// the front's place, the speed, and all else that still suits. It reports whether the safety
// system had to start afresh. After an error the train must be placed again.
func (t *Train) Adopt(data []byte, was Outline) (restarted bool, err error) {
	var saved snapshot
	if err := json.Unmarshal(data, &saved); err != nil {
		return false, fmt.Errorf("the train's saved state is damaged: %w", err)
	}
	s := &saved.state
	if len(s.Cars) == 0 || len(s.Cars) > stock.MaxCars {
		return false, fmt.Errorf("the saved train has %d cars", len(s.Cars))
	}
	t.spec.adoptHandles(s, was)
	t.spec.adoptCars(s, was)

	start := controls.StartService
	if s.Cars[0].Speed != 0 {
		start = controls.StartReady
	}
	restarted = saved.SafetyName != t.SafetyName()
	if restarted && t.system != nil {
		t.system.Start(start)
		saved.Safety, err = t.system.MarshalJSON()
		if err != nil {
			return false, err
		}
	}
	saved.SafetyName = t.SafetyName()
	data, err = json.Marshal(saved)
	if err != nil {
		return false, err
	}
	err = t.UnmarshalJSON(data)
	return restarted || t.PluginRestarted(), err
}

// adoptHandles puts each handle at the same share of its travel or, where the old travel is not
// known, at the nearest notch.
func (s *Spec) adoptHandles(saved *state, was Outline) {
	scale := func(notch, from, to int) int {
		share := float64(notch*to) / float64(max(cmp.Or(from, to), 1))
		return clamp(int(math.Ceil(share)), 0, to)
	}
	h, before := &saved.Driver, saved.Driver
	h.Power = scale(h.Power, was.PowerNotches, s.PowerNotches)
	h.Brake = scale(h.Brake, was.BrakeNotches, s.BrakeNotches)
	h.LocoBrake = clamp(h.LocoBrake, 0, s.LocoBrakeNotches)
	h.Holding = clamp(h.Holding, 0, s.Stock.HoldingNotches())
	h.ConstSpeed = h.ConstSpeed && s.ConstSpeed
	if h.HoldBrake && !s.HoldBrake {
		h.HoldBrake, h.Brake = false, max(h.Brake, 1)
	}
	if s.SingleHandle && h.Braking() {
		h.Power = 0
	}
	saved.MainBreakerOpen = saved.MainBreakerOpen && s.HasMainBreaker()
	saved.Headlights = min(saved.Headlights, s.Stock.Devices.Headlights)

	highest := [...]int{s.highestPower, s.highestBrake, s.Stock.Handles.Loco.Notches, s.highestBrake}
	wanted := [...]int{h.PowerPosition(), h.Brake, h.LocoBrake, h.Brake}
	for i, r := range saved.delayedNotches() {
		beyond := r.Notch > highest[i]
		for _, c := range r.Pending {
			beyond = beyond || c.Notch > highest[i]
		}
		if beyond || *h != before {
			r.set(wanted[i])
			saved.Acting = *h
		}
	}
}

// adoptCars lines the cars up behind the saved front, if they have changed in number or length,
// and charges the brakes afresh, if the saved air does not suit them.
func (s *Spec) adoptCars(saved *state, was Outline) {
	const slack = 0.05 // metres
	first, now := &s.Stock.Cars[0], s.Outline()
	length := cmp.Or(was.FirstCar, first.Length)
	fits := len(saved.Cars) == now.Cars && length == first.Length && s.coupled(saved, slack)
	if was.FirstCar == 0 && !s.coupled(saved, slack) {
		length = saved.Cars[0].Position - saved.Cars[1].Position - (first.Coupler.Min+first.Coupler.Max)/2
	}
	how := controls.StartReady
	if saved.Driver.Emergency {
		how = controls.StartEmergency
	} else if saved.Driver.Brake > 0 && math.Abs(saved.Cars[0].Speed) < 0.1 {
		how = controls.StartService
	}
	placed := s.New(Setup{})
	placed.Place(saved.Cars[0].Position+length/2, 0, how)
	fresh := &placed.s
	if !fits {
		cars := make([]carState, now.Cars)
		for i := range cars {
			cars[i] = saved.Cars[min(i, len(saved.Cars)-1)]
			cars[i].Position = fresh.Cars[i].Position
		}
		saved.Cars = cars
	}

	const overcharge = 1.02
	pipe := overcharge * s.Stock.Cars[s.DriverCar].Air.PipeNormal
	suits := (was == Outline{} || was.BrakeKind == now.BrakeKind) && saved.Pipes.Pipe <= pipe && s.pressuresWithin(saved, overcharge)
	for i := range saved.Cars {
		if !s.Stock.Cars[i].Motor {
			saved.Cars[i].Effort = 0
		}
		if !s.Stock.Cars[i].Motor || s.Stock.Performance == nil {
			saved.Cars[i].Control = traction.Controller{}
		}
		if s.Stock.Cars[i].Diesel == nil {
			saved.Cars[i].Engine = engine.State{}
		}
		if !suits {
			saved.Cars[i].Air = fresh.Cars[i].Air
		}
	}
	if !suits {
		saved.Pipes, saved.LocoDemand, saved.LocoCylinder = fresh.Pipes, 0, 0
	}
}

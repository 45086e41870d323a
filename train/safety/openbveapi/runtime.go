package openbveapi

import (
	"math"

	"footplate/content/plugin/dotnet/interp"
)

func number[T ~int](n T) interp.Value { return interp.Int(int(n)) }

// invoke calls a method of IRuntime that takes one argument.
func (p *Plugin) invoke(name, param string, arg interp.Value) {
	p.m.CallVirtual(p.m.Type("IRuntime").Method(name, "void", param), p.m.Root(rootPlugin), arg)
}

func (p *Plugin) tell(name, param string, arg interp.Value) {
	p.run(func() { p.invoke(name, param, arg) })
}

func (p *Plugin) object(class string, fields ...interp.Value) interp.Value {
	return p.m.New(p.m.Type(class), fields...)
}

// SetVehicleSpecs describes the train. It comes first after Load.
func (p *Plugin) SetVehicleSpecs(s Specs) {
	p.run(func() {
		p.invoke("SetVehicleSpecs", "VehicleSpecs", p.object("VehicleSpecs", number(s.PowerNotches), number(s.BrakeType), number(s.BrakeNotches),
			interp.Bool(s.HoldBrake), interp.Bool(s.LocoBrake), number(s.Cars), number(s.HeadlightStates)))
	})
}

// Initialize tells of the start of a run, or of a jump.
func (p *Plugin) Initialize(mode Mode) { p.tell("Initialize", "InitializationModes", number(mode)) }

// SetReverser tells that the driver has moved the reverser.
func (p *Plugin) SetReverser(position int) { p.tell("SetReverser", "int", number(position)) }

// SetPower tells that the driver has moved the power handle.
func (p *Plugin) SetPower(notch int) { p.tell("SetPower", "int", number(notch)) }

// SetBrake tells that the driver has moved the brake handle.
func (p *Plugin) SetBrake(notch int) { p.tell("SetBrake", "int", number(notch)) }

// KeyDown tells that a key has been pressed.
func (p *Plugin) KeyDown(k Key) { p.tell("KeyDown", "VirtualKeys", number(k)) }

// KeyUp tells that a key has been let go.
func (p *Plugin) KeyUp(k Key) { p.tell("KeyUp", "VirtualKeys", number(k)) }

// HornBlow tells that a horn has been sounded.
func (p *Plugin) HornBlow(h Horn) { p.tell("HornBlow", "HornTypes", number(h)) }

// DoorChange tells that doors have opened or closed.
func (p *Plugin) DoorChange(before, after Doors) {
	p.run(func() {
		method := p.m.Type("IRuntime").Method("DoorChange", "void", "DoorStates", "DoorStates")
		p.m.CallVirtual(method, p.m.Root(rootPlugin), number(before), number(after))
	})
}

func (p *Plugin) signal(s Signal) interp.Value {
	return p.object("SignalData", number(s.Aspect), interp.Float(s.Distance))
}

// SetSignal tells of the section that the train is in, and of those ahead.
func (p *Plugin) SetSignal(signals []Signal) {
	p.run(func() {
		array := p.m.NewArray(p.m.Type("SignalData[]"), len(signals))
		for i, s := range signals {
			*array.Field(i) = p.signal(s)
		}
		p.invoke("SetSignal", "SignalData[]", array)
	})
}

// SetBeacon tells that the train has passed a beacon.
func (p *Plugin) SetBeacon(b Beacon) {
	p.run(func() {
		p.invoke("SetBeacon", "BeaconData", p.object("BeaconData", number(b.Type), number(b.Data), p.signal(b.Signal)))
	})
}

func (p *Plugin) newHandles(h Handles) interp.Value {
	return p.object("Handles", number(h.Reverser), number(h.Power), number(h.Brake), number(h.LocoBrake), interp.Bool(h.ConstantSpeed), interp.Bool(h.HoldBrake))
}

// readHandles returns the positions in a Handles, or those given if the plug-in has left null.
func readHandles(v interp.Value, given Handles) Handles {
	if v.R == nil {
		return given
	}
	f := v.R.Fields
	return Handles{f[0].Int(), f[1].Int(), f[2].Int(), f[3].Int(), f[4].Bool(), f[5].Bool()}
}

// Elapse runs one tick. A plug-in that has stopped gives back the handles and settings as they were.
func (p *Plugin) Elapse(in *Input) Output {
	unchanged := Output{Handles: in.Handles, Settings: in.Settings, Destination: in.Destination}
	out := unchanged
	p.run(func() {
		p.state.Time = finite(interp.Float(in.Time))
		data := p.elapseData(in)
		p.invoke("Elapse", "ElapseData", data)
		out = Output{
			Handles:     readHandles(*data.Field(elapseHandles), in.Handles),
			Settings:    Settings{Interlock(data.Field(elapseInterlock).N), data.Field(elapseHeadlights).Int()},
			Destination: data.Field(elapseDestination).Int(),
		}
		p.reviewSounds()
	})
	if p.err != nil {
		return unchanged
	}
	return out
}

// elapseData makes new objects, because plug-ins keep those of earlier ticks to compare with.
func (p *Plugin) elapseData(in *Input) interp.Value {
	f, v := interp.Float, &in.Vehicle
	ahead := TrainAhead{Location: math.MaxFloat64, Distance: math.MaxFloat64}
	if in.Ahead != nil {
		ahead = *in.Ahead
	}
	return p.object("ElapseData",
		p.object("VehicleState", f(v.Location), p.object("Speed", f(v.Speed)), f(v.BrakeCylinder), f(v.MainReservoir), f(v.EqualizingReservoir),
			f(v.BrakePipe), f(v.StraightAirPipe), f(v.Radius), f(v.Cant), f(v.Pitch), f(v.Rain), f(v.Adhesion), interp.Bool(v.WheelSlip)),
		p.object("PrecedingVehicleState", f(ahead.Location), f(ahead.Distance), p.object("Speed", f(ahead.Speed))),
		p.newHandles(in.Handles), number(in.Interlock), number(in.Headlights),
		p.object("Time", f(in.Time)), p.object("Time", f(in.Elapsed)),
		p.m.Root(rootStations), number(in.Camera), p.m.NewString(in.Language), number(in.Destination))
}

// PerformAI lets the plug-in act for the computer driver. elapsed is the seconds since it last could.
// Unless the response is NoResponse, the driver's handles are to be moved to those returned.
func (p *Plugin) PerformAI(h Handles, elapsed float64) (Handles, Response) {
	moved, response := h, NoResponse
	p.run(func() {
		data := p.object("AIData", p.newHandles(h), interp.Float(elapsed))
		p.invoke("PerformAI", "AIData", data)
		moved, response = readHandles(*data.Field(aiHandles), h), Response(data.Field(aiResponse).N)
	})
	if p.err != nil {
		return h, NoResponse
	}
	return moved, response
}

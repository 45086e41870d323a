package airbrake

// Line is the air that the whole train shares. The brake pipe has one
// pressure, the mean of what the cars do to it.
type Line struct {
	Equalising float64 `json:"equalising_pa"`
	Pipe       float64 `json:"pipe_pa"`
	Straight   float64 `json:"straight_pipe_pa"`
}

// Order is what the driver's brake valve asks of the train.
type Order struct {
	Kind      Kind
	Cars      int
	Emergency bool
	Handle    int     // Release, Lap or Service, on an automatic brake
	Share     float64 // of the full service brake, 0 to 1, on the others
	Blocked   bool    // the locomotive's brake keeps the cylinders from releasing
}

// ChargedLine returns the line of a train that is ready to run.
func ChargedLine(kind Kind, e *Equipment) Line {
	if kind == ElectricCommand {
		return Line{}
	}
	return Line{Equalising: e.equalisingMax(), Pipe: min(e.PipeNormal, e.equalisingMax()-deadBand)}
}

// AppliedLine returns the line of a train that has stood with its full service
// or emergency brake on.
func AppliedLine(kind Kind, e *Equipment, emergency bool) Line {
	switch {
	case kind == ElectricCommand && emergency:
		return Line{Straight: e.EmergencyMax}
	case kind == Automatic || emergency:
		return Line{}
	}
	l := ChargedLine(kind, e)
	l.Straight = e.ServiceMax
	return l
}

// StepValve works the driver's valve, which has equipment e and draws on main.
func (l *Line) StepValve(o *Order, e *Equipment, main, dt float64) {
	if o.Kind == ElectricCommand {
		// There is no such pipe, but cabs show the demand on its gauge.
		if l.Straight = o.Share * e.ServiceMax; o.Emergency {
			l.Straight = e.EmergencyMax
		}
		return
	}
	full := e.equalisingMax()
	if o.Emergency {
		l.Equalising = max(0, l.Equalising-flow(e.EqualisingEmergency, l.Equalising/full, dt))
	}
	switch {
	case o.Kind == StraightAir || o.Handle == Release:
		// A straight air brake's feed stays open, even against the emergency valve.
		if room := min(full, main) - l.Equalising; room > 0 {
			l.Equalising += min(room, chargeShare*flow(e.EqualisingCharge, 1-l.Equalising/full, dt))
		}
	case o.Handle == Service:
		l.Equalising = max(0, l.Equalising-flow(e.EqualisingService, l.Equalising/full, dt))
	}
	if o.Kind == StraightAir {
		l.stepStraightPipe(o, e, dt)
	}
}

func (l *Line) stepStraightPipe(o *Order, e *Equipment, dt float64) {
	target, exhaust := o.Share*e.ServiceMax, e.StraightRelease
	if o.Emergency {
		target, exhaust = 0, e.StraightEmergency
	}
	if gap := target - l.Straight; gap > deadBand {
		l.Straight += min(gap, flow(e.StraightService, gap/e.EmergencyMax, dt))
	} else if gap < -deadBand || target == 0 {
		l.Straight -= min(-gap, flow(exhaust, -gap/e.EmergencyMax, dt))
	}
}

// Settle spreads along the train what its cars added to the pipe, in total,
// and lets air out of any burst hoses.
func (l *Line) Settle(added float64, cars, burst int, dt float64) {
	l.Pipe = max(0, l.Pipe+(added-float64(burst)*burstPipeRate*dt)/float64(cars))
}

// relay returns what a feeding car's valve adds to its length of pipe, to make
// the pipe follow the equalising reservoir.
func (l *Line) relay(o *Order, e *Equipment, dt float64) float64 {
	opening := func(gap float64) float64 { return 0.5 + 1.5*gap/e.equalisingMax() }
	if gap := l.Equalising - l.Pipe; gap > deadBand {
		return chargeShare * max(0, min(gap, e.PipeNormal-l.Pipe, opening(gap)*e.PipeCharge*dt))
	} else if gap < -deadBand {
		rate := e.PipeService
		if o.Emergency {
			rate = e.PipeEmergency
		}
		return -min(-gap, opening(-gap)*rate*dt)
	}
	return 0
}

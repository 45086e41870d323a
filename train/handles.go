package train

import (
	"cmp"
	"math"
	"slices"

	"footplate/train/controls"
	"footplate/train/internal/event"
	"footplate/train/internal/traction"
	"footplate/train/stock"
)

// handles moves the driver's handles, and passes their positions on to the equipment.
type handles struct {
	*common
	supervision *supervision
	names       notchNames
}

// Handles returns the handles as the driver has set them.
func (t *Train) Handles() controls.Handles { return t.s.Driver }

// Apply carries out a command. It takes effect in the next Step.
func (t *Train) Apply(c controls.Command) {
	if c.Action != controls.Release {
		t.handles.restartSprings(stock.AnyControl)
	}
	t.switches.tellPlugin(c)
	if c.Control == controls.SafetyKey && c.Action != controls.Release {
		t.engines.use(controls.Key(c.Value))
	}
	switch c.Control {
	case controls.Horn, controls.Sanders, controls.Supervision, controls.SafetyKey, controls.ToggleDoors:
		t.buttons.use(c)
	case controls.StepHeadlights, controls.StepWipers, controls.SetPantograph, controls.TogglePantograph:
		if c.Action != controls.Release {
			t.switches.use(c)
		}
	default:
		if c.Action != controls.Release {
			h := t.s.Driver
			t.handles.move(&h, c)
			t.handles.set(h)
		}
	}
}

func (hs *handles) move(h *controls.Handles, c controls.Command) {
	s := hs.spec
	switch c.Control {
	case controls.SetPower:
		hs.setPower(h, c.Value)
	case controls.SetBrake:
		hs.setBrake(h, c.Value)
	case controls.SetAirBrake:
		hs.setAirBrake(h, c.Value)
	case controls.Emergency:
		hs.setEmergency(h)
	case controls.HoldBrake:
		if s.HoldBrake {
			hs.setBrake(h, 0)
			h.HoldBrake, h.Power, h.ConstSpeed = true, 0, false
		}
	case controls.SetLocoBrake:
		h.LocoBrake = clamp(c.Value, 0, s.LocoBrakeNotches)
	case controls.StepLocoBrake:
		h.LocoBrake = clamp(h.LocoBrake+c.Value, 0, s.LocoBrakeNotches)
	case controls.SetReverser:
		hs.setReverser(h, c.Value)
	case controls.StepReverser:
		hs.setReverser(h, h.Reverser+c.Value)
	case controls.StepPower:
		if s.SingleHandle {
			hs.stepSingle(h, c.Value)
		} else {
			hs.stepPower(h, c.Value)
		}
	case controls.StepBrake:
		if s.SingleHandle {
			hs.stepSingle(h, -c.Value)
		} else {
			hs.stepBrake(h, c.Value)
		}
	case controls.StepSingle:
		hs.stepSingle(h, c.Value)
	case controls.StepNeutral:
		if h.Braking() {
			hs.stepBrake(h, -1)
		} else if h.Holding > 0 {
			h.Holding--
		} else {
			hs.setPower(h, h.Power-1)
		}
	case controls.ToggleConstSpeed:
		h.ConstSpeed = s.ConstSpeed && !h.ConstSpeed && !h.Braking()
	}
}

func (hs *handles) setPower(h *controls.Handles, notch int) {
	notch = clamp(notch, 0, hs.spec.PowerNotches)
	if hs.stock.Handles.Layout == stock.PowerInterlocked && h.Braking() && notch > h.Power {
		return
	}
	h.SetPowerPosition(notch)
	if notch > 0 && hs.spec.SingleHandle {
		h.Brake, h.Emergency, h.HoldBrake = 0, false, false
	}
}

// stepPower goes on from off into the holding notches, if the train has any.
func (hs *handles) stepPower(h *controls.Handles, by int) {
	position := max(h.PowerPosition()+by, -hs.stock.HoldingNotches())
	if position < 0 {
		h.SetPowerPosition(position)
		h.ConstSpeed = false
	} else {
		hs.setPower(h, position)
	}
}

func (hs *handles) setBrake(h *controls.Handles, notch int) {
	h.Brake, h.Emergency, h.HoldBrake = clamp(notch, 0, hs.spec.BrakeNotches), false, false
	if h.Brake > 0 {
		h.ConstSpeed = false
		if hs.spec.SingleHandle {
			h.Power = 0
		}
	}
}

// setAirBrake takes Service as the full brake, and Lap as no change, on a notched handle.
func (hs *handles) setAirBrake(h *controls.Handles, to int) {
	if hs.spec.AirBrake || to == controls.Released {
		hs.setBrake(h, to)
	} else if to == controls.Service {
		hs.setBrake(h, hs.spec.BrakeNotches)
	}
}

func (hs *handles) setEmergency(h *controls.Handles) {
	hs.setBrake(h, hs.spec.BrakeNotches)
	h.Emergency = true
	if hs.stock.Handles.EmergencyCutsPower {
		h.Power = 0
	}
	if hs.stock.Handles.EmergencyCentres {
		h.Reverser = 0
	}
}

func (hs *handles) setReverser(h *controls.Handles, to int) {
	if hs.stock.Handles.Layout != stock.ReverserInterlocked || h.Power == 0 {
		h.Reverser = clamp(to, -1, 1)
	}
}

// stepBrake passes through the hold brake, which lies between release and the first notch.
func (hs *handles) stepBrake(h *controls.Handles, by int) {
	switch {
	case h.Emergency:
		h.Emergency = by >= 0
	case h.HoldBrake:
		hs.setBrake(h, by)
	case hs.spec.HoldBrake && (h.Brake == 0 && by > 0 || h.Brake == 1 && by < 0):
		h.Brake, h.HoldBrake, h.ConstSpeed = 0, true, false
	default:
		hs.setBrake(h, h.Brake+by)
	}
}

func (hs *handles) stepSingle(h *controls.Handles, by int) {
	if by > 0 && h.Braking() || by < 0 && h.Power == 0 {
		hs.stepBrake(h, -by)
	} else {
		hs.stepPower(h, by)
	}
}

// set moves the driver's handles, and tells the sounds, the springs and the supervision device.
func (hs *handles) set(h controls.Handles) {
	was, cab := hs.s.Driver, hs.spec.DriverCar
	hs.s.Driver = h
	if h.PowerPosition() != was.PowerPosition() {
		hs.events.Add(event.PowerMoved, cab, was.PowerPosition(), h.PowerPosition())
		hs.s.PowerIdle = 0
		hs.restartSprings(stock.EitherHandle)
		hs.supervision.handleMoved(stock.ByPower)
	}
	from, to := hs.spec.brakePosition(was), hs.spec.brakePosition(h)
	if from != to {
		hs.events.Add(event.BrakeMoved, cab, from, to)
		hs.s.BrakeIdle = 0
		hs.restartSprings(stock.EitherHandle)
		hs.supervision.handleMoved(stock.ByBrake)
	}
	if h.LocoBrake != was.LocoBrake {
		hs.events.Add(event.LocoBrakeMoved, cab, was.LocoBrake, h.LocoBrake)
		hs.supervision.handleMoved(stock.ByAnyHandle)
	}
	if h.Reverser != was.Reverser {
		hs.events.Add(event.ReverserMoved, cab, was.Reverser, h.Reverser)
		hs.supervision.handleMoved(stock.ByAnyHandle)
	}
}

// restartSprings restarts the springs that these controls hold back.
func (hs *handles) restartSprings(what stock.ControlSet) {
	if hs.stock.Handles.Power.Spring.HeldBy >= what {
		hs.s.PowerIdle = 0
	}
	if hs.stock.Handles.Brake.Spring.HeldBy >= what {
		hs.s.BrakeIdle = 0
	}
}

// stepSprings lets sprung handles creep towards less power and more brake.
func (hs *handles) stepSprings(dt float64) {
	due := func(s *stock.Spring, idle *float64) bool {
		if s.HeldBy == stock.NoControls || s.After == 0 {
			return false
		}
		*idle += dt
		return *idle >= s.After
	}
	h, power, brake := hs.s.Driver, &hs.stock.Handles.Power.Spring, &hs.stock.Handles.Brake.Spring
	if due(power, &hs.s.PowerIdle) {
		hs.setPower(&h, h.Power-1)
	}
	if due(brake, &hs.s.BrakeIdle) && !h.Emergency && (brake.Limit == 0 || h.Brake < brake.Limit) {
		hs.setBrake(&h, h.Brake+1)
	}
	if h != hs.s.Driver {
		before := hs.s.Supervision // a handle that moves by itself does not show that the driver is awake
		hs.set(h)
		hs.s.Supervision = before
	}
}

// delayedNotch carries a handle's notch to the equipment after the train's delay.
// Changes arrive in order, so a short pulse stays a pulse.
type delayedNotch struct {
	Notch   int      `json:"notch"`
	Pending []change `json:"pending"`
}

type change struct {
	Notch int     `json:"notch"`
	Due   float64 `json:"due_s"`
}

// mostPending is how many changes can be on their way. Beyond it the newest replaces the one before.
const mostPending = 16

// set goes to a notch at once, with nothing on its way.
func (r *delayedNotch) set(notch int) {
	r.Notch, r.Pending = notch, slices.Grow(r.Pending[:0], mostPending)
}

// latest returns the notch that will arrive last.
func (r *delayedNotch) latest() int {
	n := len(r.Pending)
	if n > 0 {
		return r.Pending[n-1].Notch
	}
	return r.Notch
}

// follow returns the notch that has arrived by now. The delays are listed by
// the notch being left; the last holds for all beyond it.
func (r *delayedNotch) follow(want int, now float64, up, down []float64) int {
	from := r.latest()
	if want != from {
		delays, due := up, now
		if want < from {
			delays = down
		}
		if len(delays) > 0 {
			due += delays[clamp(from, 0, len(delays)-1)]
		}
		r.Pending = append(r.Pending[:min(len(r.Pending), mostPending-1)], change{want, due})
	}
	const rounding = 1e-6 // s; the clock is a sum of ticks
	for len(r.Pending) > 0 && r.Pending[0].Due <= now+rounding {
		r.Notch = r.Pending[0].Notch
		r.Pending = slices.Delete(r.Pending, 0, 1)
	}
	return r.Notch
}

// motorsReturn reports whether the electric brake, which an emergency or a neutral reverser has cut
// out, can come back in this step. It then needs its whole delay, as for any other application.
func (hs *handles) motorsReturn(acting controls.Handles) bool {
	b := &hs.stock.Brake
	cutOut := func(h controls.Handles) bool { return h.Emergency || h.Reverser == 0 }
	return b.ElectricUp > 0 && cutOut(hs.s.Acting) && !cutOut(acting) &&
		math.Abs(hs.s.Cars[hs.spec.DriverCar].Speed) > max(b.ControlSpeed, creepSpeed)
}

// passOn passes what the driver and the safety system demand through the train's delays.
func (hs *handles) passOn(demand controls.Handles) {
	s, h, b := &hs.s, &hs.stock.Handles, &hs.stock.Brake
	power := clamp(cmp.Or(demand.Power, -demand.Holding), -hs.stock.HoldingNotches(), hs.spec.highestPower)
	from := s.Power.latest()
	if power > 0 && power < from && from-power < h.ReduceSteps {
		power = from
	}
	brake := clamp(demand.Brake, 0, hs.spec.highestBrake)
	if demand.Emergency {
		brake = h.Brake.Notches
	}
	acting := demand
	acting.Reverser = clamp(demand.Reverser, -1, 1)
	acting.SetPowerPosition(s.Power.follow(power, s.Time, h.Power.Up, h.Power.Down))
	acting.Brake = s.Brake.follow(brake, s.Time, h.Brake.Up, h.Brake.Down)
	acting.LocoBrake = s.LocoBrake.follow(clamp(demand.LocoBrake, 0, h.Loco.Notches), s.Time, h.Loco.Up, h.Loco.Down)
	if acting.Brake == 0 || hs.motorsReturn(acting) {
		s.Electric.set(0)
	} else {
		s.Electric.follow(acting.Brake, s.Time, []float64{b.ElectricUp}, []float64{b.ElectricDown})
	}
	s.Acting = acting

	closed := acting.Reverser != 0 && demand.Power > 0 && !demand.Braking()
	if hs.stock.Performance != nil {
		closed = slices.ContainsFunc(s.Cars, func(c carState) bool { return c.Control.Mode != traction.Off })
	}
	if closed != s.Breaker {
		hs.events.AddSwitch(event.BreakerMoved, hs.spec.DriverCar, closed)
		s.Breaker = closed
	}
	if !acting.Braking() || acting.Power > 0 && acting.Reverser != 0 {
		s.Parked = false
	}
}

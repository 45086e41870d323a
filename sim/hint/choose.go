package hint

import (
	"math"
	"sort"

	"footplate/sim"
	"footplate/train/controls"
)

// Nobody obeys at once, and nobody always takes as long. So more brake is asked for in time for a slow
// driver, and less in time for a quick one. Either way the train then stops short, which the next
// hint puts right by easing the brake.
const (
	slowReaction  = 1.4 // seconds until the handle is in the notch
	quickReaction = 0.6
	lateBy        = 0.1 // seconds until the next decision
)

const (
	usualShare   = 0.6  // of the strongest notch; the rest is kept in hand
	crawl        = 3.0  // m/s, below which half of the usual notch is used
	setBackSpeed = 2.0  // m/s
	underLimit   = 0.6  // m/s
	coastTime    = 3.0  // seconds between shutting off and braking
	worthPower   = 10.0 // seconds before braking, within which power is not taken again
)

// measureBrake finds what the brake can do from here.
func (c *Coach) measureBrake() {
	const gripPeriod = 2.0 // seconds
	spec := c.train.Spec()
	if c.strongest == 0 || c.decided > c.gripTried+gripPeriod {
		slides := func(notch int) bool { return c.trials.run(plan{brake: notch}, c.heading).slides }
		c.strongest, c.gripTried = spec.BrakeNotches, c.decided
		if !spec.AirBrake && slides(spec.BrakeNotches) {
			c.strongest = max(sort.Search(spec.BrakeNotches-1, func(i int) bool { return slides(i + 1) }), 1)
		}
	}
	c.usualStop = c.reach(c.usualNotch(), slowReaction+c.Delay)
	if spec.AirBrake { // which was tried at Service all the way
		c.usualStop /= usualShare
	}
	const notice, nearest = 5.0, 60.0 // seconds; metres
	c.target.Near = c.stopping || c.toGo() < max(c.usualStop+notice*c.speed, nearest)
}

func (c *Coach) reach(notch int, wait float64) float64 {
	return c.trials.run(plan{wait, notch}, c.heading).metres
}

// usualNotch returns the notch in which a stop is begun.
func (c *Coach) usualNotch() int {
	if c.speed >= sim.Standstill && c.speed < crawl {
		return c.notchFor(usualShare / 2)
	}
	return c.notchFor(usualShare)
}

func (c *Coach) notchFor(share float64) int {
	if c.train.Spec().AirBrake {
		return controls.Service
	}
	return max(int(math.Round(share*float64(c.strongest))), 1)
}

// choose returns where the handles of a train that may move should be.
func (c *Coach) choose() order {
	ceiling := c.watchLimits()
	o := c.brakeForLimit()
	stop := c.brakeForStop()
	if stop.brake >= o.brake {
		o = stop
	}
	switch {
	case o.brake > 0:
		return o
	case c.target.Near && c.braked && c.now.Handles.Power == 0 && c.heading*(c.rest-c.target.at) > 0:
		return order{} // the driver has begun early and gently, which does no harm
	}
	return c.choosePower(ceiling)
}

func (c *Coach) brakeForStop() order {
	h, toGo := c.now.Handles, c.toGo()
	if c.speed < sim.Standstill || c.target.Kind == NoStop {
		c.stopping = false
		return order{}
	}
	why := [...]Kind{StationStop: BrakeForStation, SignalStop: BrakeForSignal, ObstacleStop: BrakeForObstacle}[c.target.Kind]
	if toGo < -c.target.Beyond && c.target.Kind == StationStop {
		why = BrakeAfterOverrun
	}
	notch := c.order.brake
	switch {
	case !c.stopping && c.braked && h.Brake > 0 && c.slowTo == 0 && math.Abs(c.rest-c.target.at) < toGo/10:
		notch = h.Brake // the driver's own choice is near enough
	case c.train.Spec().AirBrake:
		notch = c.airForStop()
	case c.stopping && c.usualStop < toGo/4 && toGo > 2*c.target.Short: // the signal has cleared, or the train is far too slow
		notch = 0
	case c.stopping:
		notch = c.correct(notch)
	case c.usualStop+lateBy*c.speed >= toGo:
		notch = c.usualNotch()
	default:
		notch = 0
	}
	c.stopping = notch > 0
	return order{why: why, brake: notch}
}

// correct returns the notch that should follow the one that was last asked for in a stop.
func (c *Coach) correct(notch int) int {
	const mostSteps, nearEnough, share = 8, 0.8, 0.02 // so that a handle with many notches is not always on the move; metres; of the way to go
	toGo, waited := c.toGo(), c.decided-c.given
	slow, quick := slowReaction+c.Delay, quickReaction+c.Delay
	tolerance, step := nearEnough+share*max(toGo, 0), (c.strongest+mostSteps-1)/mostSteps
	settled := c.now.Handles.Brake == notch || waited > 2*slow
	reach := c.reach(notch, max(quick-waited, 0))
	switch {
	case notch > c.strongest:
		return c.strongest
	case reach > toGo+tolerance:
		for reach > toGo+tolerance && notch < c.strongest {
			stronger := min(notch+step, c.strongest)
			shorter := c.reach(stronger, slow)
			if shorter > reach-leastTolerance/2 && settled && c.speed < crawl { // the train will be at rest before it acts
				break
			}
			notch, reach = stronger, shorter
		}
	case !settled || reach > toGo-tolerance/2:
	case notch <= step && toGo-reach > tolerance+slow*c.speed && reach > slow*c.speed:
		return 0
	default:
		for notch > step && c.reach(notch-step, quick) <= toGo {
			notch -= step
		}
	}
	return notch
}

// watchLimits notes when to brake for a limit, and returns the speed up to which power may be taken.
func (c *Coach) watchLimits() (ceiling float64) {
	const easeBy, least = 1.5, 0.05 // m/s; m/s²
	v, reaction := c.speed, slowReaction+c.Delay
	ceiling = min(c.now.Limit, c.now.Advice.Permitted)
	if c.heading < 0 {
		return min(ceiling, setBackSpeed)
	}
	if c.slowTo == 0 && ceiling > 2*easeBy && v+min(c.now.Acceleration*reaction, underLimit/2) > ceiling {
		c.slowTo = ceiling - easeBy
	}
	slowing := max(v*v/(2*max(c.usualStop-v*reaction, 1)), least)
	for _, f := range c.ahead {
		if f.Kind != sim.LimitAhead && f.Kind != sim.SignalAhead || f.Speed <= underLimit || f.Distance > c.toGo() {
			continue
		}
		aim := f.Speed - underLimit
		spare := f.Distance - v*reaction - max(v*v-aim*aim, 0)/(2*slowing)
		if spare < worthPower*v {
			ceiling = min(ceiling, f.Speed)
		}
		if spare < v && v > f.Speed && (c.slowTo == 0 || aim < c.slowTo) {
			c.slowTo = aim
		}
	}
	return ceiling
}

func (c *Coach) brakeForLimit() order {
	const wellOver, enough = 2.5, 0.3 // m/s; m/s²
	if c.speed+min(c.now.Acceleration, 0)*(quickReaction+c.Delay) <= c.slowTo {
		c.slowTo = 0
	}
	notch := c.notchFor(usualShare)
	switch {
	case c.slowTo == 0:
		return order{}
	case c.train.Spec().AirBrake && c.now.Handles.Brake > 0 && -c.now.Acceleration > enough:
		notch = controls.Lap
	case c.speed-c.slowTo < wellOver && (c.order.why != BrakeForLimit || c.order.brake < notch):
		notch = c.notchFor(usualShare * 2 / 3)
	}
	return order{why: BrakeForLimit, brake: notch}
}

func (c *Coach) choosePower(ceiling float64) order {
	const sag, shortMove = 2.0, 60.0 // m/s under the ceiling at which power is taken again; metres
	powering := c.now.Handles.Power > 0
	lead, slack := coastTime+2*c.Delay, underLimit
	if !powering && c.order.power == 0 {
		lead, slack = worthPower, min(sag, ceiling/2)
	}
	o := order{why: TakePower, power: c.grippingNotch()}
	o.power = min(o.power, max(c.cruisingNotch(ceiling), c.order.power))
	if c.heading < 0 {
		o = order{why: SetBack, power: min(c.startingNotch(), o.power)}
	} else if c.toGo() < shortMove {
		o = order{why: DrawUp, power: min(c.startingNotch(), o.power)}
	}
	gain := max(c.pull(max(o.power, c.now.Handles.Power)), 0) * (slowReaction + 2*c.Delay)
	const barelyMoving = 0.2 // m/s
	switch {
	case c.speed < barelyMoving && ceiling > 0 && c.toGo() > 0 && !c.target.Reached():
	case c.toGo() < c.usualStop+lead*c.speed:
		return order{why: CoastForStop}
	case c.speed+gain > ceiling-slack:
		return order{why: CoastForLimit}
	}
	return o
}

// pull returns the m/s² that a power notch and the gradient give the train at its present speed.
func (c *Coach) pull(notch int) float64 {
	pull, _ := c.train.Traction(notch, max(c.speed, 0))
	return pull - c.trials.around.Gravity*c.heading*c.now.Gradient
}

// cruisingNotch returns the highest power notch that can be kept for a while below a speed, and that gains any.
func (c *Coach) cruisingNotch(ceiling float64) int {
	const while, leastGain = 12.0, 0.08 // seconds; m/s²
	notch := c.train.Spec().PowerNotches
	for notch > 1 && c.speed+while*c.pull(notch) > ceiling && c.pull(notch-1) > leastGain {
		notch--
	}
	return notch
}

// grippingNotch returns the highest power notch that the rails bear, and that the safety system allows.
func (c *Coach) grippingNotch() int {
	notch := c.train.Spec().PowerNotches
	if c.now.Advice.PowerLimited {
		notch = min(notch, c.now.Advice.MostPower)
	}
	for ; notch > 1; notch-- {
		_, grips := c.train.Traction(notch, max(c.speed, 0))
		if grips {
			break
		}
	}
	return notch
}

// startingNotch returns the lowest power notch that moves the train from rest.
func (c *Coach) startingNotch() int {
	const leastPull = 0.1 // m/s²
	notch := 1
	for ; notch < c.train.Spec().PowerNotches; notch++ {
		if c.pull(notch) > leastPull {
			break
		}
	}
	return notch
}

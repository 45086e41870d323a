package driver

import "math"

const (
	rolling    = 0.02 // m/s² that any train loses when coasting
	settleLags = 4.0  // lags after which an effort is taken to have arrived
	coarseStep = 0.25 // seconds in a step of a forecast
	fineStep   = 0.05 // the same at walking pace, where centimetres count
	walking    = 1.5  // m/s
)

// An order is a position of the handles, with the effort that is expected of it.
type order struct {
	power, level int
	effort       float64
}

func coasting() order { return order{effort: rolling} }

func (d *Driver) braking(a *Ability, level int) order {
	return order{level: level, effort: d.effortAt(a, level)}
}

// A plan is a course of action: one order for some seconds, then another for good.
type plan struct {
	first order
	wait  float64
	then  order
}

// now is the plan of giving an order at once.
func now(o order) plan { return plan{first: o, then: o} }

// An outcome is where a plan leads.
type outcome struct {
	reach float64 // metres until the speed is down to the one asked for, and stays there
	peak  float64 // the highest speed on the way
}

// forecast follows a plan on a constant slope, with each change of effort arriving after the
// delay and with the lag that the brake test found.
func (d *Driver) forecast(a *Ability, p plan, slope, down float64) outcome {
	ordered := d.ordered(a, d.Speed)
	first := a.response(d.Effort, p.first.effort)
	delay := first.Delay
	if p.first.effort == ordered {
		delay -= min(max(d.Since, 0), delay)
	}
	second, change := first, delay
	if p.then.effort != p.first.effort {
		second = a.response(p.first.effort, p.then.effort)
		change = max(p.wait+second.Delay, delay)
	}

	v, effort, x := d.Speed, d.Effort, 0.0
	out := outcome{peak: v}
	for t, end := 0.0, change+settleLags*second.Lag; t < end; {
		goal, lag := p.then.effort, second.Lag
		if t < change {
			goal, lag = p.first.effort, first.Lag
		}
		if t < delay {
			goal = ordered
		}
		step := coarseStep
		if v < walking {
			step = fineStep
		}
		gained := (goal - effort) * step / (lag + step/2)
		next := max(v+(slope-effort-gained/2)*step, 0)
		x += (v + next) / 2 * step
		if v > down || next > down {
			out.reach = x
		}
		v, effort, t = next, effort+gained, t+step
		out.peak = max(out.peak, v)
		if v <= down && t > change && effort > slope && p.then.effort > slope {
			return out
		}
	}
	switch net := p.then.effort - slope; {
	case net <= 0:
		return outcome{math.Inf(1), math.Inf(1)}
	case v > down:
		out.reach = x + (v*v-down*down)/(2*net)
	}
	return out
}

// ordered returns the effort that the handles ask for now.
func (d *Driver) ordered(a *Ability, speed float64) float64 {
	if d.Power > 0 {
		return -a.pull(d.Power, speed)
	}
	return d.effortAt(a, d.Level)
}

// effortAt returns the effort that a brake level is expected to give.
func (d *Driver) effortAt(a *Ability, level int) float64 {
	return rolling + d.Gain*a.Full*float64(level)/float64(a.levels())
}

// levelNear returns the brake level that comes nearest to an effort, from 1 to top.
func (d *Driver) levelNear(a *Ability, effort float64, top int) int {
	level := math.Round((effort - rolling) / (d.Gain * a.Full) * float64(a.levels()))
	return int(max(min(level, float64(top)), 1))
}

package hint

import (
	"math"

	"footplate/route"
	"footplate/sim"
	"footplate/train"
	"footplate/train/controls"
)

// trials tries out ways of braking on a copy of the player's train, over the track that lies ahead.
// So a forecast has all that the real stop will have: load, gradients, grip, the brake's delay, and
// the motors handing over to the air.
type trials struct {
	world  *sim.World
	spare  *train.Train
	cars   []route.Follower // under each car of the spare train
	around train.Surroundings
	gauge  int     // the last car that has a brake
	stride float64 // what the steps of a trial are multiplied by, so that a long train does not hold up a frame
}

// A plan is to leave the handles for some seconds, and then to shut off power and select a brake notch.
type plan struct {
	wait  float64
	brake int // or asItIs
}

// asItIs is the notch of a plan that moves no handle.
const asItIs = -1

// An outcome is where a plan leads.
type outcome struct {
	metres float64 // until the train is at rest, or +Inf if the plan does not stop it
	speed  float64 // m/s that are left when a plan that releases the brake has taken effect, which ends it
	slides bool
}

const (
	fineStep, coarseStep = 0.05, 0.25 // seconds, while the brake's effort changes and while it is steady
	longestTrial         = 300.0      // seconds
	railStep             = 4.0        // metres between looks at the track
)

// follow makes the trials those of a world's train, which changes when cars are coupled.
func (t *trials) follow(w *sim.World) {
	spec := w.Train().Spec()
	if t.spare == nil || t.spare.Spec() != spec {
		t.spare, t.cars = spec.New(train.Setup{NoDerailments: true}), make([]route.Follower, len(spec.Cars))
		t.gauge = len(spec.Cars) - 1
		for t.gauge > 0 && spec.Cars[t.gauge].Piped {
			t.gauge--
		}
	}
	const usualCars, longestStride = 10.0, 6.0
	t.stride = min(max(float64(len(spec.Cars))/usualCars, 1), longestStride)
	t.world, t.around.Gravity = w, w.Route().Atmosphere.Gravity
	_, t.around.AirDensity = w.Line.Air(w.Player.Nose.Height())
}

// run tries a plan on a train that is going forward, with a heading of 1, or backward, with -1.
func (t *trials) run(p plan, heading float64) (out outcome) {
	const settling, slow, steady = 3.0, 3.0, 0.02 // seconds; m/s; m/s³
	t.spare.CopyFrom(t.world.Train(), 0)
	speed, nextLook, moved := heading*t.spare.Speed(), 0.0, p.brake == asItIs
	var slowing, jerk float64
	for time := 0.0; time < longestTrial; {
		if !moved && time >= p.wait {
			t.setHandles(order{brake: p.brake})
			moved = true
		}
		step := fineStep * t.stride
		if time > p.wait+settling && jerk < steady && speed > min(slow, slowing*t.stride) {
			step = coarseStep * t.stride
		}
		if !moved {
			step = max(min(step, p.wait-time), fineStep)
		}
		if out.metres >= nextLook {
			t.readRails(heading*(out.metres+max(railStep, speed*step)/2), time == 0)
			nextLook = out.metres + railStep*t.stride
		}
		t.spare.StepPhysics(step, &t.around)
		next := heading * t.spare.Speed()
		out.metres += (speed + next) / 2 * step
		out.slides = out.slides || moved && time > p.wait+settling/2 && t.spare.Slipping()
		jerk, slowing = math.Abs((speed-next)/step-slowing)/step, (speed-next)/step
		speed, time = next, time+step
		if speed < sim.Standstill && t.spare.Handles().Power == 0 {
			return out
		}
		if p.brake == 0 && time > p.wait+settling/2 && t.released() {
			out.speed = speed
			return out
		}
		if time > p.wait+3*settling && t.spare.Spec().AirBrake && t.spare.Handles().Brake == controls.Lap && t.released() {
			break // the handle holds no air in the cylinders
		}
	}
	out.metres = math.Inf(1)
	return out
}

// released reports whether the spare train's brake is off.
func (t *trials) released() bool {
	const dragging = 0.03 // share of full service
	return t.spare.Status(t.gauge).ValveShare < dragging
}

// readRails puts under the spare train the track that is some metres ahead of the real one. The
// first look of a trial starts again from the real train.
func (t *trials) readRails(ahead float64, first bool) {
	player, speed := t.world.Player, t.spare.Speed()
	way, weather := player.Way, t.world.Line.Weather.Grip()
	for i := range t.cars {
		front, rear, f := &player.Axles[2*i], &player.Axles[2*i+1], &t.cars[i]
		if first {
			*f = *front
		}
		f.MoveTo((front.At()+rear.At())/2+way*ahead, t.world.State.Thrown)
		under := t.spare.Under(i)
		under.Front.Gradient, under.Front.Radius, under.Front.Adhesion = way*f.Gradient(), way*f.Radius(), weather*f.AdhesionAt(speed)
		under.Rear = under.Front
	}
}

func (t *trials) setHandles(o order) {
	t.spare.Apply(controls.Command{Control: controls.SetPower})
	t.spare.Apply(controls.Command{Control: controls.SetBrake, Value: o.brake})
	t.spare.Apply(controls.Command{Control: controls.SetPower, Value: o.power})
}

// names returns the train's words for the handles' positions under an order.
func (t *trials) names(o order) train.HandleNames {
	t.spare.CopyFrom(t.world.Train(), 0)
	t.setHandles(o)
	names := t.spare.HandleNames()
	t.spare.StepPhysics(fineStep, &t.around) // which empties its list of sounds
	return names
}

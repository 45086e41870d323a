package view

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/anim"
	"footplate/route"
	"footplate/sim"
	"footplate/sim/internal/journey"
	"footplate/train"
	"footplate/train/sound"
)

// A consist is a train, either a service or a scripted one, as a view shows it.
type consist struct {
	spec    *train.Spec
	train   *train.Train
	service *sim.Service // nil for a scripted train
	script  int          // its index among the scripted trains, if it is one
	cars    []shownCar
	sounds  *sound.Train // nil until it is heard

	present bool
	moment  journey.Moment // of a scripted train
	age     float64        // likewise
	// A position in the train's own terms is at the track position origin + sign × position.
	origin, sign float64
}

type shownCar struct {
	body, coupler animation
	bogies        [2]animation
}

// listConsists makes a consist for each train that has none.
func (v *View) listConsists() {
	w, old := v.world, v.consists
	v.consists, v.changes = nil, w.Formations.Changes
	add := func(c consist) {
		i := slices.IndexFunc(old, func(o consist) bool { return o.spec == c.spec && o.service == c.service && o.script == c.script })
		if i >= 0 {
			v.consists = append(v.consists, old[i])
			return
		}
		if c.service == nil {
			c.train = c.spec.New(train.Setup{})
		}
		c.cars = make([]shownCar, len(c.spec.Cars))
		v.consists = append(v.consists, c)
	}
	for _, s := range w.Services {
		add(consist{spec: s.Spec, train: s.Train, service: s, sign: s.Way, present: s.Running()})
	}
	for i, t := range w.Traffic.Scripted {
		if t.Spec != nil {
			add(consist{spec: t.Spec, script: i})
		}
	}
}

// followFormations catches up with trains that have coupled, divided or changed ends.
func (v *View) followFormations() {
	if v.changes == v.world.Formations.Changes {
		return
	}
	was := v.consists[0]
	v.listConsists()
	clear(v.air.plumes)
	now := &v.consists[0]
	if now.spec == was.spec {
		return
	}
	v.ride(now.spec.Driver)
	v.car = min(max(v.car+now.spec.Driver-was.spec.Driver, 0), len(now.cars)-1)
	if now.sign != was.sign {
		v.resetOrbit()
	}
}

// placeConsist works out where a train is in this frame.
func (v *View) placeConsist(c *consist, reset bool) {
	w, turned := v.world, false
	if s := c.service; s != nil {
		c.present, c.sign = s.Running(), s.Way
		c.origin = -s.Way * s.Train.Speed() * v.lag
	} else {
		was := c.present
		c.age, c.present = w.Traffic.ScriptedAge(c.script)
		if !c.present {
			return
		}
		c.age -= v.lag
		c.moment, c.origin, c.sign = w.Traffic.Scripted[c.script].Journey.At(c.age), 0, 1
		turned = w.Traffic.Scripted[c.script].Reversed
		c.train.Carry(c.moment.At, c.moment.Speed)
		for side, open := range [...]bool{c.moment.Doors.Left, c.moment.Doors.Right} {
			if reset || !was || v.settling {
				c.train.SnapDoors(train.Side(side), open)
			}
			c.train.SetDoors(train.Side(side), open)
		}
		c.train.StepDoors(v.dt)
		for car := range c.cars {
			f := v.followerAt(c, car, c.train.Position(car))
			under := c.train.Under(car)
			under.Front = train.Rail{Gradient: f.Gradient(), Radius: f.Radius(), Cant: f.Cant()}
			under.Rear = under.Front
		}
	}
	if turned {
		c.origin, c.sign = c.origin+c.sign*(c.train.Front()+c.train.Rear()), -c.sign
	}
}

func (c *consist) track(position float64) float64 { return c.origin + c.sign*position }

// ends returns the lowest and highest track positions of the train.
func (c *consist) ends() (low, high float64) {
	front, rear := c.track(c.train.Front()), c.track(c.train.Rear())
	return min(front, rear), max(front, rear)
}

// past returns how far a track position is beyond the nearer end of the train; 0 between them.
func (c *consist) past(at float64) float64 {
	low, high := c.ends()
	return at - mgl64.Clamp(at, low, high)
}

// followerAt returns a follower on the train's rail at a position in or near one of its cars.
func (v *View) followerAt(c *consist, car int, position float64) route.Follower {
	w, at := v.world, c.track(position)
	if c.service == nil {
		return w.Route().Follow(w.Traffic.Scripted[c.script].Journey.RailAt(c.age, at), at)
	}
	f := c.service.Axles[2*car]
	f.MoveTo(at, w.State.Thrown)
	return f
}

// frameOn returns the frame of something that rests on the track at two offsets from a position
// in a car, leaning with the cant. Its origin is at that position.
func (v *View) frameOn(c *consist, car int, position, front, rear float64) route.Frame {
	if front-rear < 0.01 {
		front, rear = front+1, rear-1
	}
	a, b := v.followerAt(c, car, position+front), v.followerAt(c, car, position+rear)
	ahead, behind := a.CantedFrame(), b.CantedFrame()
	f := route.Frame{Forward: ahead.Position.Sub(behind.Position)}
	f.Side = (mgl64.Vec3{f.Forward[2], 0, -f.Forward[0]})
	if f.Side.Len() == 0 {
		return ahead
	}
	f.Forward, f.Side = f.Forward.Normalize(), f.Side.Normalize()
	f.Up = f.Forward.Cross(f.Side)
	f.Position = ahead.Position.Add(behind.Position).Mul(0.5).Sub(f.Forward.Mul((front + rear) / 2))
	return f.Turned(0, 0, c.sign*math.Atan((a.Cant()+b.Cant())/2/v.world.Route().Gauge))
}

// carFrame returns the frame of a car's middle, at rail level, as the track alone holds it.
func (v *View) carFrame(c *consist, car int) route.Frame {
	body := &c.spec.Cars[car].Body
	return v.frameOn(c, car, c.train.Position(car), body.FrontAxle, body.RearAxle)
}

// carPlace returns where a car's body is, on its springs.
func (v *View) carPlace(c *consist, car int) mgl64.Mat4 {
	return v.carFrame(c, car).Matrix().Mul4(c.train.Lean(car, v.world.Route().Gauge))
}

// brightness returns the light that falls on a car, from 0 to 1.
func (v *View) brightness(c *consist, car int) float64 {
	return v.world.Route().BrightnessAt(c.track(c.train.Position(car)+c.spec.Cars[car].Body.FrontAxle), v.time())
}

func facing(place mgl64.Mat4, reversed bool) mgl64.Mat4 {
	if reversed {
		return place.Mul4(mgl64.Scale3D(-1, 1, -1))
	}
	return place
}

// fillConsist adds the outsides of a train's cars that are in range.
func (v *View) fillConsist(scene *content.Scene, c *consist) {
	own := c.service != nil && c.service.IsPlayer
	if !c.present || own && v.mode == NoCabMode {
		return
	}
	nose := v.followerAt(c, 0, c.train.Front())
	if nose.Frame().Position.Sub(v.eye.Position).Len() > v.reach()+c.spec.Length {
		return
	}
	for i := range c.cars {
		car := &c.spec.Cars[i]
		place := v.carPlace(c, i)
		if place.Col(3).Vec3().Sub(v.eye.Position).Len() > v.reach()+car.Length {
			continue
		}
		v.variables = objectVariables{view: v, consist: c, car: i, at: c.track(c.train.Position(i)), section: -1, number: -1 - i}
		v.fillExhaust(scene, c, i)
		unseen := own && v.inCab() && v.hiddenFromCab(i)
		if unseen && !(v.Look.Has(content.SunShadows) || v.Look.Has(content.Lamps)) {
			continue
		}
		first, standby := len(scene.Models), len(scene.Standby)
		v.fillCar(scene, c, i, place)
		for j := first; j < len(scene.Models); j++ {
			scene.Models[j].Vehicle = true
		}
		if unseen {
			scene.Unseen = append(scene.Unseen, scene.Models[first:]...)
			scene.Models, scene.Standby = scene.Models[:first], scene.Standby[:standby]
		}
	}
}

// hiddenFromCab reports whether a car of the player's train is left out of the view from inside. A cab
// is made to be seen without the cars of its own unit, but those of another are always there.
func (v *View) hiddenFromCab(car int) bool {
	spec := v.consists[0].spec
	return car == v.cab.car || !spec.Cars[car].SeenFromCabs && spec.Together(v.cab.car, car)
}

// fillCar adds a car's body, its bogies and the coupler behind it.
func (v *View) fillCar(scene *content.Scene, c *consist, i int, place mgl64.Mat4) {
	car, shows := &c.spec.Cars[i], &c.cars[i]
	look := anim.DrawOptions{Dark: float32(1 - v.brightness(c, i))}
	v.play(scene, &shows.body, car.Body.Object, facing(place, car.Body.Reversed), look)
	for j, offset := range [...]float64{car.Body.FrontAxle, car.Body.RearAxle} {
		if bogie := &car.Bogies[j]; bogie.Object != nil {
			at := v.frameOn(c, i, c.train.Position(i)+offset, bogie.FrontAxle, bogie.RearAxle).Matrix()
			if c.train.Tipped(i) { // a bogie goes over with its car
				at = place.Mul4(mgl64.Translate3D(0, 0, offset))
			}
			v.play(scene, &shows.bogies[j], bogie.Object, facing(at, bogie.Reversed), look)
		}
	}
	if car.Coupler.Object != nil && i+1 < len(c.cars) {
		v.play(scene, &shows.coupler, car.Coupler.Object, facing(v.couplerPlace(c, i, place), c.spec.Vehicles[i].Turned), look)
	}
}

// couplerPlace returns the place half way between the end of a car and the start of the next.
func (v *View) couplerPlace(c *consist, car int, place mgl64.Mat4) mgl64.Mat4 {
	next := v.carPlace(c, car+1)
	from := place.Mul4x1(mgl64.Vec4{0, 0, -c.spec.Cars[car].Length / 2, 1})
	to := next.Mul4x1(mgl64.Vec4{0, 0, c.spec.Cars[car+1].Length / 2, 1})
	between := place.Add(next).Mul(0.5) // the cars are too near in heading for this to shrink it
	between.SetCol(3, from.Add(to).Mul(0.5))
	return between
}

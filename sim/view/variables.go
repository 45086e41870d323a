package view

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/anim"
	"footplate/route"
	"footplate/sim"
)

// noCar is the car of scenery, for which a train answers with its driver's.
const noCar = -1

// objectVariables answers the formulas of one object: a piece of scenery, or a part of a train.
type objectVariables struct {
	view    *View
	consist *consist // for scenery, nil until the nearest is needed
	car     int
	at      float64 // the object's track position
	section int     // of a signal, or -1
	cab     bool    // the object is the player's cab
	number  int     // tells it from other objects, for their random numbers
}

func (o *objectVariables) seed() uint64 { return o.view.world.Options.Seed<<32 + uint64(o.number) }

// Value implements anim.Variables.
func (o *objectVariables) Value(r anim.Reading, site anim.Site) float64 {
	if x, ok := o.view.Overrides.Find(r); ok {
		return x
	}
	if x, ok := o.timeValue(r.Variable); ok {
		return x
	}
	if x, ok := o.cameraValue(r.Variable, site); ok {
		return x
	}
	w, c := o.view.world, o.subject(r.Variable)
	switch {
	case r.Variable == anim.VarSection && o.car != noCar && c.service != nil:
		return float64(w.Signals.SeenBy(c.service, c.service.Section+1).Aspect)
	case r.Variable == anim.VarSection:
		return float64(o.view.Aspect(o.section))
	case r.Variable == anim.VarAmbientTemperature:
		kelvin, _ := w.Line.Air(site.Position[1])
		return kelvin
	case r.Variable == anim.VarCarNumber && o.cab:
		return noCar // cabs that are shared with the exterior, as the MTR light rail's is, count on this
	case r.Variable == anim.VarCarNumber && o.outside():
		return float64(c.spec.Vehicles[o.car].Car)
	case r.Variable == anim.VarCarNumber:
		return float64(o.car)
	case r.Variable == anim.VarTerminalStation:
		return float64(terminus(w.Route()))
	case c == nil:
		return absent(r.Variable)
	}
	if x, ok := o.placeValue(c, r, site); ok {
		return x
	}
	if x, ok := o.serviceValue(c, r); ok {
		return x
	}
	read := c.train.Value
	if o.outside() {
		read = c.train.OutsideValue
	}
	x, _ := read(r, o.car)
	if r.Variable == anim.VarSpeed && o.car == noCar && c.service != nil && c.service.TurnedBack {
		return -x // scenery tells by the sign which way a train comes
	}
	return x
}

// outside reports whether the object is part of a car's outside.
func (o *objectVariables) outside() bool { return o.car != noCar && !o.cab }

// absent returns a variable's value where there is no train: none is near, so crossings stay open.
func absent(v anim.Variable) float64 {
	const far = 1e6 // metres
	switch v {
	case anim.VarDistance, anim.VarPlayerDistance, anim.VarTrackDistance, anim.VarPlayerTrackDistance:
		return far
	}
	return 0
}

// subject returns the train that a variable speaks of, or nil if there is none.
func (o *objectVariables) subject(v anim.Variable) *consist {
	all := o.view.consists
	if len(all) > 0 && (v == anim.VarPlayerDistance || v == anim.VarPlayerTrackDistance) {
		return &all[0]
	}
	if o.consist == nil {
		for i := range all {
			if c := &all[i]; c.present && (o.consist == nil || math.Abs(c.past(o.at)) < math.Abs(o.consist.past(o.at))) {
				o.consist = c
			}
		}
	}
	return o.consist
}

func (o *objectVariables) timeValue(v anim.Variable) (float64, bool) {
	now, overridden := o.view.Overrides.Find(anim.Reading{Variable: anim.VarTime})
	if !overridden {
		now = o.view.time()
	}
	return anim.ClockValue(v, now)
}

func (o *objectVariables) cameraValue(v anim.Variable, site anim.Site) (float64, bool) {
	view := o.view
	to := view.eye.Position.Sub(site.Position)
	switch v {
	case anim.VarCameraDistance:
		return to.Len(), true
	case anim.VarCameraXDistance:
		return to[0], true
	case anim.VarCameraYDistance:
		return to[1], true
	case anim.VarCameraZDistance:
		return to[2], true
	case anim.VarBillboardX:
		return math.Atan2(to[1], -to[2]), true
	case anim.VarBillboardY:
		return math.Atan2(-to[2], to[0]), true
	case anim.VarCameraMode:
		return truth(view.mode > NoCabMode), true
	case anim.VarCameraCar:
		if o.car == noCar {
			return 0, true
		} else if o.cab {
			return float64(view.Car()), true
		}
		return float64(view.consists[0].spec.Vehicles[view.Car()].Car), true
	case anim.VarTimeTable:
		return truth(view.Timetable), true
	case anim.VarPanelScreen:
		return float64(view.cab.screen), true
	}
	return 0, false
}

// carOf returns the car that a reading speaks of, if it exists.
func (o *objectVariables) carOf(c *consist, r anim.Reading) (int, bool) {
	car := o.car
	if o.outside() && c == o.consist {
		r = c.spec.Renumber(r, car)
	}
	if r.Indexed {
		car = r.Index
		if car < 0 {
			car += len(c.cars)
		}
	} else if car == noCar {
		car = c.spec.DriverCar
	}
	return car, car >= 0 && car < len(c.cars)
}

// placeValue answers for where a train is, and for its windscreen.
func (o *objectVariables) placeValue(c *consist, r anim.Reading, site anim.Site) (float64, bool) {
	v, at := o.view, o.at+site.Along
	car, exists := o.carOf(c, r)
	switch r.Variable {
	case anim.VarPlayerDistance, anim.VarDistance:
		if !r.Indexed {
			return o.distanceTo(c, site.Position), true
		} else if exists {
			return v.carFrame(c, car).Position.Sub(site.Position).Len(), true
		}
	case anim.VarPlayerTrackDistance, anim.VarTrackDistance:
		if !r.Indexed {
			return c.past(at), true
		} else if exists {
			return at - c.track(c.train.Position(car)), true
		}
	case anim.VarBrightness:
		if exists {
			return v.brightness(c, car), true
		}
	case anim.VarWiperPosition:
		return v.cab.windscreen.WiperPosition() * truth(c == &v.consists[0]), true
	case anim.VarRainDrop, anim.VarSnowFlake:
		rain, snow := v.cab.windscreen.Drop(r.Index)
		return truth(c == &v.consists[0] && (rain && r.Variable == anim.VarRainDrop || snow && r.Variable == anim.VarSnowFlake)), true
	default:
		return 0, false
	}
	return 0, true
}

// distanceTo returns the metres from a point to a train's nearest axle.
func (o *objectVariables) distanceTo(c *consist, point mgl64.Vec3) float64 {
	nearest := math.Inf(1)
	for i := 0; i < len(c.cars); i++ {
		body := &c.spec.Cars[i].Body
		var distance float64
		for _, offset := range [...]float64{body.FrontAxle, body.RearAxle} {
			f := o.view.followerAt(c, i, c.train.Position(i)+offset)
			distance = f.Frame().Position.Sub(point).Len()
			nearest = min(nearest, distance)
		}
		// No car can be nearer by more than it is farther along the train.
		for slack := distance - nearest; i+2 < len(c.cars) && slack > 2*c.spec.Cars[i+1].Length; i++ {
			slack -= c.train.Position(i) - c.train.Position(i+1)
		}
	}
	return nearest
}

// serviceValue answers for a train's timetable and limits. A scripted train has neither.
func (o *objectVariables) serviceValue(c *consist, r anim.Reading) (float64, bool) {
	w, s := o.view.world, c.service
	if s == nil {
		if r.Variable == anim.VarAcceleration {
			return c.moment.Acceleration, true
		}
		return float64(w.Route().Destination), r.Variable == anim.VarDestination
	}
	limit := func(speed float64) float64 {
		if math.IsInf(speed, 1) {
			return -1
		}
		return speed
	}
	switch r.Variable {
	case anim.VarPlayerTrain:
		return truth(s.IsPlayer), true
	case anim.VarDestination:
		return float64(s.Destination), true
	case anim.VarRouteLimit:
		return limit(w.Line.Limit(s)), true
	case anim.VarSectionLimit:
		return limit(w.Signals.Limit(s)), true
	case anim.VarPassAlarm:
		return truth(s.PassAlarm()), true
	case anim.VarStationAdjustAlarm:
		return truth(s.Adjust), true
	}
	return stationValue(w, s, r)
}

func stationValue(w *sim.World, s *sim.Service, r anim.Reading) (float64, bool) {
	last := len(s.Calls) - 1
	if last < 0 {
		return 0, false
	}
	next := s.Call
	if s.Stage == sim.Leaving {
		next++
	}
	distance := func(call int) float64 { return s.Calls[call].Stop.At - s.Train.Front() }
	// nextStation counts a station as passed from the moment that the train runs into it.
	coming := s.Call
	if coming <= last && s.Train.Front() >= s.Calls[coming].From {
		coming++
	}
	coming = min(coming, last)
	switch r.Variable {
	case anim.VarDistanceNextStation:
		return distance(min(next, last)), true
	case anim.VarDistanceLastStation:
		return distance(max(next-1, 0)), true
	case anim.VarStopsNextStation:
		return truth(next <= last && s.StopsAt(next)), true
	case anim.VarNextStation:
		return float64(s.Calls[coming].Index), true
	case anim.VarNextStationStop:
		for coming < last && !s.StopsAt(coming) {
			coming++
		}
		return float64(s.Calls[coming].Index), true
	case anim.VarDistanceStation, anim.VarStopsStation:
		if r.Index < 0 || r.Index > last {
			return 0, true
		} else if r.Variable == anim.VarStopsStation {
			return truth(s.StopsAt(s.CallOf(r.Index))), true
		}
		return distance(s.CallOf(r.Index)), true
	}
	return 0, false
}

// terminus returns the index of a route's last terminus, or the number of stations if it has none.
func terminus(r *route.Route) int {
	for i, s := range slices.Backward(r.Stations) {
		if s.Kind == route.Terminus {
			return i
		}
	}
	return len(r.Stations)
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

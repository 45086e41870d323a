package sim

import (
	"math"
	"slices"

	"footplate/content/units"
	"footplate/route"
	"footplate/sim/internal/driver"
	"footplate/sim/message"
	"footplate/train/safety/uk"
)

// How far short of each kind of obstacle the computer stops, in metres.
const (
	signalStandOff = 15.0
	beaconStandOff = 5.0
	bufferStandOff = 5.0
	trainStandOff  = 30.0
	leastStandOff  = 0.5 // of a stop mark that lies right at an obstacle
)

const (
	callOnAfter   = 30.0           // seconds at a permissive red before the computer passes it
	overrideAfter = 5.0            // the same at a train stop that would never clear
	starterWithin = 300.0          // metres within which a red signal keeps a train in its platform
	lookOutSpeed  = 16 * units.KMH // m/s through a request stop where nobody has yet been seen
	permitMargin  = 2 * units.KMH  // m/s under what the safety system permits
	switchWithin  = 300.0          // metres at which the computer has a switch set for it
)

// A targetSearch gathers the targets ahead of one train.
type targetSearch struct {
	*World
	service *Service
	*driver.Situation
	front, height float64
	mark          float64 // the line position of the next stop, or +Inf
}

// look returns what a computer driver sees, and the distance to the stop mark that it aims for.
func (cd *ComputerDriver) look(s *Service, a *driver.Ability) (_ *driver.Situation, toMark float64) {
	t, advice := s.Train, s.Train.Advice()
	cd.situation = driver.Situation{
		Speed: t.Speed(), Cylinder: cylinderShare(t), Slipping: t.Slipping(),
		Limit:   min(cd.Line.Limit(s), cd.Signals.Limit(s), max(advice.Permitted-permitMargin, advice.Permitted/2)),
		Stay:    s.Stage == Boarding || !t.DoorsShut() || t.Derailed() || s.GivesWayAt == len(s.Sections),
		Targets: cd.situation.Targets[:0], SpareTrain: s.spare,
	}
	o := targetSearch{World: cd.World, service: s, Situation: &cd.situation, front: t.Front(), mark: math.Inf(1)}
	if !s.IsPlayer {
		o.Limit = min(o.Limit, cd.route.OtherTrainLimit)
	}
	next := s.NextStop()
	if next >= 0 {
		o.mark = s.Calls[next].Stop.At
	}
	o.findSlope()
	if s.Driver.Resting(o.Situation) && !s.Backing {
		return o.Situation, o.mark - o.front
	}
	o.readRails(a)
	if s.Backing {
		o.Speed, o.Slope, o.SlopeAhead, o.Limit = -o.Speed, -o.Slope, -o.Slope, shuntingSpeed
		o.Targets = append(o.Targets, driver.Target{At: o.mark, Distance: o.front - o.mark, Slope: o.Slope, Mark: true})
		return o.Situation, o.front - o.mark
	}

	const weakest, lead, near = 0.05, 40.0, 400.0 // m/s²; seconds; metres
	braking := max(min(a.Full, o.BrakeGrip)/5, weakest)
	reach := near + lead*o.Speed + o.Speed*o.Speed/(2*braking)
	o.scanTrack(reach)
	o.obstacle(cd.Line.lineEnd(s.Way), trainStandOff, reach)
	o.trainAhead(reach)
	for _, i := range s.Declined {
		if c := &s.Calls[i]; c.Stop.At > o.front && c.Request != nil && !c.Request.FullSpeed {
			o.target(c.Stop.At, lookOutSpeed, false)
		}
	}
	if o.mark-o.front < reach {
		o.target(o.mark, 0, true)
	}
	return o.Situation, o.mark - o.front
}

// trainAhead keeps clear of the next train, or creeps up to cars that are to be coupled to.
func (o *targetSearch) trainAhead(reach float64) {
	const creepFrom, creepSpeed = 6.0, 0.6 * CouplingSpeed // metres; m/s
	cars, gap := o.Formations.carsToCouple(o.service)
	switch {
	case cars == nil:
		o.obstacle(o.front+o.gapAhead(o.service), trainStandOff, reach)
	case gap < creepFrom:
		o.Limit = min(o.Limit, creepSpeed)
	case gap < reach:
		o.target(o.front+gap-creepFrom, creepSpeed, false)
	}
}

// findSlope finds the pull of the gradient under the train.
func (o *targetSearch) findSlope() {
	s := o.service
	var rise, mass float64
	for i := range s.Spec.Cars {
		under := s.Train.Under(i)
		rise += s.Spec.Cars[i].Mass * (under.Front.Gradient + under.Rear.Gradient) / 2
		mass += s.Spec.Cars[i].Mass
	}
	o.Slope = -o.route.Atmosphere.Gravity * rise / mass
}

// readRails finds the gradient and the adhesion on the train's way.
func (o *targetSearch) readRails(a *driver.Ability) {
	s := o.service
	o.height = o.meanHeight(o.front)
	const soon, later = 4.0, 10.0 // seconds
	o.SlopeAhead = max(o.Slope, o.slopeTo(o.front+soon*o.Speed), o.slopeTo(o.front+later*o.Speed))

	// The poorest rail between the train's rear and where it could stop on poor rail.
	const mostSamples, spare, poor = 100, 100.0, 0.25 // metres; m/s²
	from, to := s.Train.Rear(), min(o.front+spare+o.Speed*o.Speed/(2*min(a.Full/2, poor)), max(o.mark, o.front))
	f, adhesion, step := s.Nose, s.Nose.Adhesion(), max(o.route.SegmentLength, (to-from)/mostSamples)
	for at := from; at < to+step; at += step {
		f.MoveTo(s.Way*min(at, to), o.State.Thrown)
		adhesion = min(adhesion, f.Adhesion())
	}
	o.BrakeGrip = s.Train.BrakingGrip(o.Line.Weather.grip * adhesion)
}

// meanHeight returns how high the train would stand with its front at a line position.
func (o *targetSearch) meanHeight(front float64) float64 {
	const samples = 4
	f, sum := o.route.Follow(o.service.Nose.Rail(), o.service.Way*front), 0.0
	for i := 0.5; i < samples; i++ {
		f.MoveTo(o.service.Way*(front-o.service.Spec.Length*i/samples), o.State.Thrown)
		sum += f.Height()
	}
	return sum / samples
}

// slopeTo returns the mean acceleration by gravity on the way to a line position.
func (o *targetSearch) slopeTo(at float64) float64 {
	const shortest = 10.0 // metres, below which heights say less than the axles do
	if at-o.front < shortest {
		return o.Slope
	}
	return o.route.Atmosphere.Gravity * (o.height - o.meanHeight(at)) / (at - o.front)
}

func (o *targetSearch) target(at, speed float64, mark bool) {
	const mayGain = 5.0 // m/s
	if speed < o.Speed+mayGain {
		o.Targets = append(o.Targets, driver.Target{At: at, Distance: at - o.front, Speed: speed, Slope: o.slopeTo(at), Mark: mark})
	}
}

// obstacle adds a place that the train's front must not reach. One beyond the next stop needs
// no target, though it may move the stop back a little.
func (o *targetSearch) obstacle(at, standOff, reach float64) {
	switch {
	case at >= o.mark-leastSlack:
		o.mark = min(o.mark, at-leastStandOff)
	case at-o.front < reach:
		o.target(at-standOff, 0, false)
	}
}

// scanTrack adds the limits, signals, beacons, buffers and switches on the train's way.
func (o *targetSearch) scanTrack(reach float64) {
	s, r := o.service, o.route
	for i := s.Section + 1; i < len(s.Sections) && s.Sections[i].At < o.front+reach; i++ {
		o.signal(i, reach)
	}
	o.Line.WalkAhead(s, reach, func(e route.Event, distance, limit float64) {
		switch at := o.front + distance; e.Kind {
		case route.CrossedLimit, route.CrossedSwitch:
			o.target(at, limit, false)
		case route.CrossedBuffer:
			if s.IsPlayer || !r.Buffers[e.Index].PlayerOnly {
				o.obstacle(at, bufferStandOff, reach)
			}
		case route.RanThroughSwitch:
			o.obstacle(at, trainStandOff, reach)
			if at-o.front < switchWithin {
				o.throwSwitch(e.Index)
			}
		}
	})
	beacons := s.BeaconsAhead(reach)
	for i := range beacons {
		o.beacon(&beacons[i], beacons[i+1:], reach)
	}
}

func (o *targetSearch) beacon(b *route.Beacon, beyond []route.Beacon, reach float64) {
	s, at := o.service, b.At
	if !o.Signals.reaches(s, b) {
		return
	}
	seen := o.Signals.BeaconFor(s, b)
	data, timed := uk.ArmsTimer(seen)
	if timed {
		second := slices.IndexFunc(beyond, func(next route.Beacon) bool { return next.Type == b.Type && next.Data == data })
		if second >= 0 {
			seen.ToTrigger = beyond[second].At - at
		}
	}
	switch speed := s.Train.TripSpeed(seen); {
	case speed > 0:
		o.target(at, max(speed-permitMargin, speed/2), false)
	case s.PassStop == b.At:
		o.target(at, shuntingSpeed, false)
	case s.Waited > overrideAfter && at-o.front < 2*signalStandOff && o.neverClears(b):
		s.PassStop = b.At
		s.Train.OverrideStop()
		o.scorer.add(LogRouteFault, 0, message.Message{ID: message.PassedTrainStop, Metres: s.Way * b.At})
	default:
		o.obstacle(at, beaconStandOff, reach)
	}
}

// neverClears reports whether a train stop belongs to a forced red, yet lies short of where a
// train must come for that to clear. No waiting would help.
func (o *targetSearch) neverClears(b *route.Beacon) bool {
	for _, section := range o.service.starters {
		c := &o.service.Calls[o.service.Sections[section].Station]
		if (b.Section == section || b.Section == route.NextRed && section == o.service.Section+1) && b.At < c.ClearingPoint()+beaconStandOff {
			return true
		}
	}
	return false
}

func (o *targetSearch) signal(i int, reach float64) {
	s, section, aspect := o.service, &o.service.Sections[i], o.service.Box.Aspect(i)
	if !o.Signals.atDanger(aspect) {
		o.target(section.At, o.route.AspectSpeed(aspect), false)
		return
	}
	near := i == s.Section+1 && section.At-o.front < starterWithin
	neverClears := !slices.ContainsFunc(section.Aspects, func(a int) bool { return !o.Signals.atDanger(a) })
	cars, _ := o.Formations.carsToCouple(s)
	waited := s.Waited > longestWait || neverClears && s.Waited > callOnAfter || cars != nil && s.Waited > overrideAfter
	if section.Permissive && near && waited && section.Station < 0 {
		s.CalledOn = i
	}
	if s.CalledOn == i {
		o.target(section.At, onSight, false)
		return
	}
	o.Stay = o.Stay || near && s.Stage == Leaving && s.Standing() && o.front >= s.Calls[s.Call].ClearingPoint()

	// A section is entered by the first axle, so the train's nose may stand a little beyond it.
	last := section.At + s.overhang()
	if section.Station >= 0 && !s.TurnedBack && last < o.mark-leastSlack {
		// A forced red clears only for a train that has come up to the stop, even a passing one.
		const beyond = 2.0 // metres
		if point := s.Calls[section.Station].ClearingPoint() + beyond; point > section.At-2*signalStandOff && o.front < point-beyond {
			o.target(min(max(point, section.At-signalStandOff), last-leastStandOff), 0, true)
			return
		}
	}
	o.obstacle(last, signalStandOff+s.overhang(), reach)
}

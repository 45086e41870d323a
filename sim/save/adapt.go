package save

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"footplate/route"
	"footplate/sim"
	"footplate/sim/message"
	"footplate/train"
	"footplate/train/safety"
	"footplate/train/stock"
)

// An adapter carries a snapshot over to content that has been edited. What the file's layout does
// not say is worked out from where the trains are, and from the names that the file holds.
type adapter struct {
	*sim.World
	saved  *sim.Snapshot
	header *header
	old    *sim.Layout // nil if the file has none
	change change

	calls []int   // the new index of each old call, or -1; nil with no layout
	shift float64 // seconds by which the whole timetable has moved
}

// adapt does the work of Restore for a state that was captured on other content. It reports whether the
// player's safety system had to start afresh.
func adapt(w *sim.World, saved *sim.Snapshot, a *header, c change) (restarted bool, err error) {
	f := adapter{World: w, saved: saved, header: a, old: a.Layout, change: c}
	if f.old != nil {
		f.calls = match(f.old.Calls, w.Content.Layout().Calls)
	}
	if err := f.checkCarsAndWay(); err != nil {
		return false, err
	}
	f.shift = cmp.Or(f.timetableShift(), f.dayShift())
	f.takeWorldState()
	w.Formations.RemoveCars(func(*sim.Service) bool { return true })
	if player := &saved.Services[0]; !w.Snapshots.ReformPlayer(f.remaining(player.Formation), player.TurnedBack) {
		return false, fmt.Errorf("%w: the car that the driver was in is gone", ErrMisfit)
	}
	if err := checkClock(w); err != nil {
		return false, err
	}
	if restarted, err = f.adopt(w.Player, 0); err != nil {
		return false, err
	}
	f.adaptOthers()
	f.adaptLeftCars()
	f.setSwitchesUnderTrains()
	f.adaptEnding()
	f.replayBeacons(restarted)
	w.Snapshots.Refresh()
	f.grantGrace()
	return restarted, nil
}

func (ad *adapter) checkCarsAndWay() error {
	spec := ad.Player.Spec.Unit()
	had := (len(ad.saved.Services[0].Rails) - 1) / 2
	if formation := ad.saved.Services[0].Formation; formation != nil {
		had = 0
		for _, v := range formation.Vehicles {
			if v.Unit == "" {
				had = v.Of
			}
		}
	}
	switch {
	case len(spec.Cars) < had && !ad.header.builtinTrain(ad.World):
		return fmt.Errorf("%w: it was saved with %d cars, and %s has only %d", ErrMisfit, had, spec.Name, len(spec.Cars))
	case ad.old != nil && ad.old.Reverse != ad.Route().Reverse:
		return fmt.Errorf("%w: the route is driven the other way", ErrMisfit)
	}
	return nil
}

// takeWorldState takes on what belongs to no train, with its lists in the new route's order.
func (ad *adapter) takeWorldState() {
	ad.Snapshots.SetState(ad.saved)
	ad.State.Epoch += ad.shift
	ad.State.Thrown = make([]bool, len(ad.Route().Switches))
	ad.State.Appeared = slices.Repeat([]float64{sim.NotYet}, len(ad.Traffic.Scripted))
	ad.State.Spent = nil
	now := ad.Content.Layout()
	switches, scripted := sameOrder(len(ad.saved.Thrown), len(now.Switches)), sameOrder(len(ad.saved.Appeared), len(now.Scripted))
	spent := map[sim.EventKind][]int{
		sim.DestinationEvent: sameOrder(len(now.Destinations), len(now.Destinations)),
		sim.HornEvent:        sameOrder(len(now.HornPoints), len(now.HornPoints)),
	}
	if ad.old != nil {
		switches, scripted = match(ad.old.Switches, now.Switches), match(ad.old.Scripted, now.Scripted)
		spent[sim.DestinationEvent], spent[sim.HornEvent] = match(ad.old.Destinations, now.Destinations), match(ad.old.HornPoints, now.HornPoints)
	}
	for i, thrown := range ad.saved.Thrown {
		j := lookUp(switches, i)
		if j < 0 {
			continue
		}
		ad.State.Thrown[j] = thrown
		if ad.old != nil {
			was := route.Switch{Rails: ad.old.Switches[i].Rails, Initial: ad.old.Switches[i].Initial}
			ad.Line.SetSwitch(j, was.Set(thrown))
		}
	}
	for i, appeared := range ad.saved.Appeared {
		if j := lookUp(scripted, i); j >= 0 {
			ad.State.Appeared[j] = appeared
		}
	}
	for _, o := range ad.saved.Spent {
		if j := lookUp(spent[o.Kind], o.Index); j >= 0 {
			ad.State.Spent = append(ad.State.Spent, sim.OneTimeEvent{Kind: o.Kind, Index: j})
		}
	}
}

// sameOrder stands in for match where a file has no landmarks: lists of one length are taken to be the same.
func sameOrder(old, now int) (found []int) {
	for i := 0; old == now && i < old; i++ {
		found = append(found, i)
	}
	return found
}

// setSwitchesUnderTrains makes each switch agree with the train that stands over it, so that its
// cars are not parted. A new switch is also set for the player who is about to run through it.
func (ad *adapter) setSwitchesUnderTrains() {
	for i, sw := range ad.Route().Switches {
		isNew := len(ad.saved.Thrown) != len(ad.Route().Switches)
		if ad.old != nil {
			isNew = !slices.ContainsFunc(ad.old.Switches, func(m sim.SwitchLandmark) bool { return m.At == sw.At })
		}
		for _, s := range ad.Services {
			at, converges := s.Way*sw.At, sw.Trailing != (s.Way < 0)
			if !s.Running() || at < s.Way*s.LastAxle().At() {
				continue
			}
			ahead := at - s.Train.Front()
			behind := slices.IndexFunc(s.Axles, func(a route.Follower) bool { return s.Way*a.At() < at })
			switch {
			case behind < 0:
			case ahead > 0 && converges && isNew && s.IsPlayer && ahead < s.StoppingRoom():
				ad.Line.SetSwitch(i, s.Nose.Rail())
			case ahead > 0:
			case converges:
				ad.Line.SetSwitch(i, s.Axles[behind].Rail())
			case behind > 0:
				ad.Line.SetSwitch(i, s.Axles[behind-1].Rail())
			default:
				ad.Line.SetSwitch(i, s.Nose.Rail())
			}
		}
	}
}

// adopt gives a service the state of the running one at an index in the snapshot.
func (ad *adapter) adopt(s *sim.Service, index int) (restarted bool, err error) {
	saved := &ad.saved.Services[index]
	var outline train.Outline
	if ad.old != nil && index < len(ad.old.Services) {
		outline = ad.old.Services[index].Outline
	}
	if saved.Formation != nil { // the outline is of the unit, whose first car may be elsewhere
		outline.FirstCar = s.Spec.Cars[0].Length
	}
	if len(saved.Rails) == 0 {
		return false, errors.New("a train is on no rail")
	}
	if restarted, err = s.Train.Adopt(saved.Train, outline); err != nil {
		return false, fmt.Errorf("%s: %w", s.Spec.Name, err)
	}
	s.ServiceState = saved.ServiceState
	ad.Line.PutOnRails(s, saved.Rails)
	if err := checkTrack(ad.World, s); err != nil {
		// The rail may only have been given another number.
		ad.Line.FollowSwitches(s)
		if s.Nose.Rail() == 0 || checkTrack(ad.World, s) != nil {
			return false, err
		}
	}
	ad.adaptSection(s)
	if !s.HasDriver() {
		s.StationState, s.Computer, s.StartingUp = sim.StationState{}, false, false
	} else if s.TurnedBack { // the layout lists the calls of the way out
		byPlace := *ad
		byPlace.old, byPlace.calls = nil, nil
		byPlace.adaptCall(s)
	} else {
		ad.adaptCall(s)
	}
	if s.Computer && ad.trainMayDiffer() {
		ad.Computer.TakeOver(s)
	}
	return restarted, nil
}

func (ad *adapter) trainMayDiffer() bool {
	if ad.change.known {
		return ad.change.mayTouch(message.TrainPart, message.TrafficPart)
	}
	return len(ad.change.Files) == 0 || len(missingFrom(ad.header.Content, ad.Content.Digests[len(ad.Route().Sources):])) > 0
}

// checkTrack returns an [ErrMisfit] if there is no track at a train's front. It allows a
// segment either way, as a run does before it derails a train.
func checkTrack(w *sim.World, s *sim.Service) error {
	const wreckage = 1000.0 // metres that a derailed train may have slid
	r, at, rail := w.Route(), s.Nose.At(), s.Nose.Rail()
	for _, by := range [...]float64{0, -1, 1} {
		if f := r.Follow(rail, at+by*r.SegmentLength); f.OnTrack() {
			return nil
		}
	}
	switch {
	case s.Train.Derailed() && at > r.Start-wreckage && at < r.End+wreckage:
		return nil
	case at < r.Start || at > r.End:
		return fmt.Errorf("%w: the train was at %.0f m, and the track runs only from %.0f to %.0f m", ErrMisfit, at, r.Start, r.End)
	}
	return fmt.Errorf("%w: the train was on rail %d at %.0f m, and that track is gone", ErrMisfit, rail, at)
}

// adaptSection finds a train's section. It keeps the aspect that it passed only if that signal is still the last one.
func (ad *adapter) adaptSection(s *sim.Service) {
	was, now := s.Section, ad.Signals.SectionOf(s)
	same := func(old, now int) bool {
		if ad.old == nil {
			return old == now && now < len(ad.Route().Sections)
		}
		if s.Way < 0 { // the layout numbers each signal from the other end
			old, now = len(ad.old.Sections)-old, len(s.Sections)-now
		}
		return old >= 0 && old < len(ad.old.Sections) && now >= 0 && now < len(ad.Route().Sections) && ad.old.Sections[old].At == ad.Route().Sections[now].At
	}
	s.Section, s.GivesWayAt = now, 0
	if !same(was, now) {
		s.Aspect = sim.NoAspect
	}
	if calledOn := s.CalledOn + now - was; s.CalledOn > 0 && same(s.CalledOn, calledOn) {
		s.CalledOn = calledOn
	} else {
		s.CalledOn = 0
	}
}

// adaptOthers carries over the other trains that the route still has. New ones are put where the
// timetable has them, unless that is in the way of a train that was there first.
func (ad *adapter) adaptOthers() {
	from := ad.savedServices()
	if slices.Contains(from[1:], -1) {
		state := ad.State
		ad.State.Thrown, ad.State.Appeared, ad.State.Spent = slices.Clone(state.Thrown), slices.Clone(state.Appeared), nil
		ad.Player.Presence = sim.Waiting
		ad.Traffic.PlaceOthers(ad.Player.Train.Front())
		ad.State, ad.Player.Presence = state, sim.Running
	}
	for i, s := range ad.Services {
		if !s.IsPlayer && from[i] >= 0 {
			ad.adaptOther(s, from[i])
		}
	}
	const margin = 100.0 // metres
	for i, s := range ad.Services {
		for j, other := range ad.Services {
			if from[i] < 0 && from[j] >= 0 && s.Running() && other.Running() &&
				(other.TurnedBack || s.Train.Rear() < other.Train.Front()+other.StoppingRoom()+margin &&
					other.Train.Rear() < s.Train.Front()+s.StoppingRoom()+margin) {
				s.Presence = sim.Gone
			}
		}
	}
}

// savedServices returns the index in the snapshot of each of the world's services, or -1.
func (ad *adapter) savedServices() []int {
	from := slices.Repeat([]int{-1}, len(ad.Services))
	from[0] = 0
	if ad.old == nil {
		copy(from, sameOrder(len(ad.saved.Services), len(from)))
		return from
	}
	for i, now := range ad.Content.Layout().Services {
		for j, was := range ad.old.Services[:min(len(ad.old.Services), len(ad.saved.Services))] {
			sameTrain := was.Name == now.Name || was.Name == ad.old.Services[0].Name && ad.Services[i].Spec == ad.Player.Spec.Unit()
			if from[i] < 0 && was.Offset == now.Offset && sameTrain && !slices.Contains(from, j) {
				from[i] = j
			}
		}
	}
	return from
}

func (ad *adapter) adaptOther(s *sim.Service, index int) {
	saved := &ad.saved.Services[index]
	saved.TurnedBack = false
	s.ServiceState = saved.ServiceState
	switch s.Presence {
	case sim.Running:
		if _, err := ad.adopt(s, index); err != nil {
			s.Presence = sim.Gone
		}
	case sim.Waiting:
		s.Call = lookUp(ad.calls, s.Call)
		if ad.old == nil && ad.Player.Call == ad.saved.Services[0].Call {
			s.Call = saved.Call
		}
		s.Enters += ad.shift
		if (s.Call < 0 || s.Call >= len(s.Calls) || !s.Calls[s.Call].Booked) && !ad.Traffic.FindEntry(s) {
			s.Presence = sim.Gone
		}
	default:
		s.Presence = sim.Gone
	}
}

// adaptLeftCars carries over the cars with no driver, as far as they and their track are still there.
func (ad *adapter) adaptLeftCars() {
	for i := 1; i < len(ad.saved.Services); i++ {
		saved := &ad.saved.Services[i]
		s := ad.Snapshots.AddSavedCars(ad.remaining(saved.Formation), saved.TurnedBack)
		if s == nil {
			continue
		}
		if _, err := ad.adopt(s, i); err != nil || !s.Running() {
			ad.Formations.RemoveCars(func(cars *sim.Service) bool { return cars == s })
		}
	}
}

// remaining returns a saved formation as the edited trains allow it. It loses the cars that are
// gone, and a unit that has grown gains its new cars behind what was its last. A formation may be nil.
func (ad *adapter) remaining(saved *sim.SavedFormation) *sim.SavedFormation {
	if saved == nil {
		return nil
	}
	now, own := &sim.SavedFormation{Unit: saved.Unit, Driver: saved.Driver}, ad.Formations.Unit(string(saved.Unit))
	for i, v := range saved.Vehicles {
		if i == saved.Driver {
			now.Driver = len(now.Vehicles)
		}
		unit := ad.Formations.Unit(string(v.Unit))
		if unit == nil || own == nil || !own.CanCouple(unit) || v.Car < 0 || v.Car >= len(unit.Cars) || len(now.Vehicles) > stock.MaxCars {
			continue
		}
		cars := []sim.SavedVehicle{v}
		for car := v.Of; v.Car == v.Of-1 && car < len(unit.Cars); car++ {
			cars = append(cars, sim.SavedVehicle{Unit: v.Unit, Car: car, Turned: v.Turned})
		}
		if v.Turned {
			slices.Reverse(cars)
		}
		now.Vehicles = append(now.Vehicles, cars...)
	}
	now.Driver = min(now.Driver, len(now.Vehicles)-1)
	return now
}

// replayBeacons tells the player's safety system of the line as it is now.
func (ad *adapter) replayBeacons(restarted bool) {
	s := ad.Player
	moved := ad.change.known && ad.change.mayTouch(message.SignalsPart, message.StationsPart, message.TrafficPart)
	if restarted {
		ad.Signals.ReplayBeacons(s)
		return
	}
	if !ad.change.mayTouch(message.LimitsPart, message.BeaconsPart, message.SignalsPart, message.StationsPart, message.TrafficPart) || !s.Train.ForgetLine(moved) {
		return
	}
	for _, b := range s.Beacons {
		if b.Type < 0 && b.At <= s.Train.Front() {
			s.Train.PassBeacon(safety.Beacon{Type: b.Type, Data: b.Data, Signal: ad.Signals.SeenBy(s, math.MaxInt)})
		}
	}
}

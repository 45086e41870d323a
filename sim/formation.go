package sim

import (
	"math"
	"slices"

	"footplate/content/units"
	"footplate/route"
	"footplate/sim/message"
	"footplate/train"
	"footplate/train/controls"
	"footplate/train/stock"
)

// CouplingSpeed is the fastest, in m/s, at which two trains meet without harm, and couple.
const CouplingSpeed = 5 * units.KMH

// Formations is the part of a world that turns, divides and couples trains. Only the player's
// train and cars with no driver ever change.
type Formations struct {
	*World
	Changes int // counts the times that a train has had other cars, or has come or gone from Services

	units     map[string]*train.Spec // the trains that were loaded, by the names that saves give them
	unitNames map[*train.Spec]string
}

// addUnit gives a loaded train a name in saves. The player's is added first, and has the empty one.
func (fm *Formations) addUnit(spec *train.Spec) {
	if _, known := fm.unitNames[spec]; known {
		return
	}
	name := spec.Name
	if fm.units == nil {
		name, fm.units, fm.unitNames = "", map[string]*train.Spec{}, map[*train.Spec]string{}
	}
	for fm.units[name] != nil {
		name += "+"
	}
	fm.units[name], fm.unitNames[spec] = spec, name
}

// Unit returns the loaded train that saves know by a name, or nil.
func (fm *Formations) Unit(name string) *train.Spec { return fm.units[name] }

// Reform gives a service some vehicles and a direction. Its train must then be given a state, and
// be put on the rails.
func (fm *Formations) Reform(s *Service, f train.Formation, turnedBack bool) {
	s.Train.Reform(f)
	if s.Spec != s.Train.Spec() || s.Direction != fm.Signals.direction(turnedBack) {
		s.TurnedBack = turnedBack
		fm.refit(s)
	}
}

// refit makes all that depends on a service's cars and direction.
func (fm *Formations) refit(s *Service) {
	s.Spec, s.Direction = s.Train.Spec(), fm.Signals.direction(s.TurnedBack)
	cars := len(s.Spec.Cars)
	s.Axles, s.ability, s.spare = make([]route.Follower, 2*cars), nil, nil
	if fm.Line.electrified {
		s.supplies = make([]train.Supply, cars)
	}
	switch {
	case !s.HasDriver():
		s.Calls = nil
	case s.TurnedBack:
		s.Calls = fm.Line.returnCalls(s)
	default:
		s.Calls = fm.Line.callsFor(cars, s.IsPlayer)
	}
	fm.Changes++
}

// settle puts a train that has just changed back on the axles that it stands on. Its front was at a line position.
func (fm *Formations) settle(s *Service, axles []route.Follower, front float64) {
	direction, section := s.Direction, s.Section
	fm.refit(s)
	nose := axles[0]
	nose.MoveTo(s.Way*s.Train.Front(), fm.State.Thrown)
	rails := []int{nose.Rail()}
	for i := range axles {
		rails = append(rails, axles[i].Rail())
	}
	fm.Line.PutOnRails(s, rails)
	s.Section = fm.Signals.SectionOf(s)
	if s.Direction != direction || s.Section != section {
		s.Aspect, s.CalledOn = NoAspect, 0
	}
	if s.IsPlayer {
		fm.State.Tally.From += s.Train.Front() - front // the distance run stays as it is
	}
	if s.Computer {
		fm.Computer.TakeOver(s)
	}
}

// AddCars puts some cars with no driver among the services. They have yet to be put on the rails.
func (fm *Formations) AddCars(t *train.Train, turnedBack bool) *Service {
	s := &Service{Train: t, ServiceState: ServiceState{Presence: Running, Aspect: NoAspect, TurnedBack: turnedBack}}
	fm.refit(s)
	fm.Services = append(fm.Services, s)
	return s
}

// RemoveCars takes off the line those cars with no driver for which a function returns true.
func (fm *Formations) RemoveCars(unwanted func(*Service) bool) {
	fm.Services = slices.DeleteFunc(fm.Services, func(s *Service) bool { return !s.HasDriver() && unwanted(s) })
	fm.Changes++
}

// stable puts the trains that the route leaves standing on the line.
func (fm *Formations) stable() {
	for i, other := range fm.route.OtherTrains {
		spec := fm.Traffic.specOf(i)
		if other.StandsAt == nil || spec == nil {
			continue
		}
		f := train.Formation{Vehicles: spec.Vehicles, Driver: train.NoDriver}
		if other.Reversed {
			f = f.Turned()
		}
		s := fm.AddCars(spec.Form(f).New(train.Setup{}), false)
		fm.place(s, s.Way**other.StandsAt, nil, controls.StartEmergency)
	}
}

// changeEnds takes the player to the cab at the other end of a train at rest.
func (fm *Formations) changeEnds() {
	s := fm.Player
	if !s.Standing() {
		fm.Messages.tell(Warning, message.Message{ID: message.StopToChangeEnds})
		return
	}
	front, axles, at := s.Train.Front(), s.Axles, -1
	if s.Stage != Approaching && s.Train.Rear() <= s.Calls[s.Call].To {
		at = len(s.Calls) - 1 - s.Call
	}
	fm.scorer.endOverspeed()
	slices.Reverse(axles)
	s.Train.ChangeEnds()
	s.TurnedBack, s.TurningBack, s.PassStop, s.Waited = !s.TurnedBack, false, 0, 0
	fm.settle(s, axles, front)
	if fm.Ending() != Derailed {
		fm.State.Tally.Ending, fm.State.Tally.Idle = "", 0
	}
	fm.Stations.turnTimetable(s, at)
	s.Train.ForgetLine(true)
	fm.Signals.ReplayBeacons(s)
	fm.Signals.update()
	fm.scorer.add(LogFormation, 0, message.Message{ID: message.ChangedEnds})
}

// uncouple divides the player's train behind a car.
func (fm *Formations) uncouple(car int) {
	s := fm.Player
	switch {
	case car >= len(s.Spec.Cars)-1:
		fm.Messages.tell(Warning, message.Message{ID: message.NothingToUncouple})
		return
	case !s.Spec.CanUncouple(car):
		fm.Messages.tell(Warning, message.Message{ID: message.CouplerFixed})
		return
	}
	front, kept, lost := s.Train.Front(), s.Axles[:2*(car+1)], s.Axles[2*(car+1):]
	if s.Spec.Driver > car {
		kept, lost = lost, kept
	}
	left := fm.AddCars(s.Train.Divide(car), s.TurnedBack)
	left.Destination = s.Destination
	fm.settle(left, lost, 0)
	fm.settle(s, kept, front)
	fm.Signals.update()
	fm.scorer.add(LogFormation, 0, message.Message{ID: message.Uncoupled, Cars: len(s.Spec.Cars)})
}

// atTerminus reports whether a train has arrived at the end of its way.
func (s *Service) atTerminus() bool {
	return s.Stage == Boarding && s.Calls[s.Call].Kind == route.Terminus
}

// mayCouple reports whether a gentle touch would join two trains, if their couplers were ready.
func mayCouple(a, b *Service) bool {
	return (a.IsPlayer || b.IsPlayer || !a.HasDriver() && !b.HasDriver()) && a.Spec.CanCouple(b.Spec) &&
		len(a.Spec.Cars)+len(b.Spec.Cars) <= stock.MaxCars && !a.Train.Derailed() && !b.Train.Derailed()
}

// couple joins another train to one end of a service, which goes on as both.
func (fm *Formations) couple(s, other *Service, end train.End) {
	front, added := s.Train.Front(), slices.Clone(other.Axles)
	if other.Way != s.Way {
		other.Train.Turn()
		slices.Reverse(added)
	}
	axles := slices.Concat(s.Axles, added)
	if end == train.FrontEnd {
		axles = slices.Concat(added, s.Axles)
	}
	s.Train.Couple(other.Train, end)
	fm.settle(s, axles, front)
	other.Presence = Gone
	other.Train.Reform(other.Spec.Formation) // a jump may put it on the line again
	other.Spec, other.ability = other.Train.Spec(), nil
	fm.RemoveCars(func(cars *Service) bool { return cars == other })
	if s.IsPlayer {
		fm.scorer.add(LogFormation, 0, message.Message{ID: message.Coupled, Cars: len(s.Spec.Cars)})
	}
}

// carsToCouple returns the cars with no driver that stand between the player's train and its next
// stop, and the metres to them, or nil and +Inf.
func (fm *Formations) carsToCouple(s *Service) (*Service, float64) {
	if len(fm.Services) == 1+len(fm.Traffic.Timetabled) {
		return nil, math.Inf(1)
	}
	ahead, gap := fm.neighbour(s, s.Way)
	next := s.NextStop()
	if ahead == nil || ahead.HasDriver() || !mayCouple(s, ahead) || s.tip(s.Way).Parted() || next < 0 || s.Calls[next].Stop.At < s.Train.Front()+gap {
		return nil, math.Inf(1)
	}
	return ahead, gap
}

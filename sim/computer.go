package sim

import (
	"footplate/sim/internal/driver"
	"footplate/train"
	"footplate/train/controls"
)

// ComputerDriver is the part of a world that drives the trains which the computer has.
type ComputerDriver struct {
	*World
	situation driver.Situation // reused from tick to tick
}

const (
	ticksPerDecision = int64(driver.Period * float64(TicksPerSecond))

	shuntingSpeed = 2.0  // m/s, when setting back
	leastSlack    = 1.0  // metres past a stop that are never worth setting back for
	longestWait   = 90.0 // seconds that a driver who is held in a platform, short of the stop, keeps the doors shut
)

// setDriving gives the player's train to the computer, or takes it back with the handles as they are.
func (cd *ComputerDriver) setDriving(on bool) {
	cd.Player.Computer = on
	cd.endStartUp(cd.Player)
	if on {
		cd.TakeOver(cd.Player)
	}
}

// TakeOver starts the computer driving a train, from the speed and the handles that it has.
func (cd *ComputerDriver) TakeOver(s *Service) {
	s.Driver = driver.TakeOver(cd.abilityOf(s), s.Train.Speed(), cylinderShare(s.Train), s.Train.Handles().Power)
	s.Backing = false
	if h := s.Train.Handles(); h.ConstSpeed {
		s.Train.Apply(controls.Command{Control: controls.ToggleConstSpeed})
	}
	s.Train.Apply(controls.Command{Control: controls.SetLocoBrake})
}

// abilityOf returns what the computer knows of a train. The brake test is made once for each kind.
func (cd *ComputerDriver) abilityOf(s *Service) *driver.Ability {
	if s.ability != nil {
		return s.ability
	}
	a := driver.Ability{PowerNotches: s.Spec.PowerNotches, BrakeNotches: s.Spec.BrakeNotches, Air: s.Spec.AirBrake, SingleHandle: s.Spec.SingleHandle}
	for _, other := range cd.Services {
		if other.Spec == s.Spec && other.ability != nil {
			a = *other.ability
		}
	}
	s.spare = newSpareTrain(s)
	if a.Full == 0 {
		driver.Measure(&a, s.spare)
	}
	s.spare.around = train.Surroundings{Gravity: cd.route.Atmosphere.Gravity}
	a.Traction = s.Train.Traction
	s.ability = &a
	return s.ability
}

// drive works the handles of a train that the computer has.
func (cd *ComputerDriver) drive(s *Service) {
	if s.StartingUp {
		cd.startUp(s)
	}
	if !s.Computer {
		return
	}
	if s.Age%ticksPerDecision == 0 {
		cd.decide(s)
	}
	if !s.Complying {
		want := s.Driver.Handles(cd.abilityOf(s), TickSeconds)
		if advice := s.Train.Advice(); advice.PowerLimited {
			want.Power = min(want.Power, advice.MostPower)
		}
		setHandles(s.Train, want)
	}
}

func (cd *ComputerDriver) decide(s *Service) {
	a, t := cd.abilityOf(s), s.Train
	s.Waited += driver.Period
	if !s.Standing() || s.Stage == Boarding {
		s.Waited = 0
	}
	s.Complying = t.Comply()
	if s.Complying {
		cd.TakeOver(s)
		return
	}
	if cd.shouldTurnBack(s) {
		cd.Formations.changeEnds()
		return
	}
	if s.Stage == Approaching || s.Stage == Leaving && s.Shut {
		t.SetDoors(train.Left, false)
		t.SetDoors(train.Right, false)
	}
	situation, toMark := cd.look(s, a)
	s.Driver.Decide(a, situation)
	if s.held() && s.Driver.Standing && s.NextStop() == s.Call {
		onBrakeAlone := s.Driver.Power == 0 && t.Status(s.Spec.DriverCar).Effort <= 0
		if s.Waited > longestWait || onBrakeAlone && s.Driver.StaysPut(a, situation) {
			cd.finishStop(s, toMark)
		}
	}
	if reverser := int(s.heading()); t.Handles().Reverser != reverser && s.Stage != Boarding {
		t.Apply(controls.Command{Control: controls.SetPower})
		t.Apply(controls.Command{Control: controls.SetReverser, Value: reverser})
	}
}

// shouldTurnBack reports whether a train has stood its time at a terminus from which it is to work back.
func (cd *ComputerDriver) shouldTurnBack(s *Service) bool {
	return s.atTerminus() && s.Standing() &&
		(s.TurningBack || cd.Stations.TurnsBack(s) && cd.Time() >= s.Leaves)
}

// finishStop opens the doors of a train that has come to rest at its stop, or sets it back.
func (cd *ComputerDriver) finishStop(s *Service, toMark float64) {
	c, front := &s.Calls[s.Call], s.Train.Front()
	switch {
	case !s.Backing && front > c.Stop.At+max(c.Stop.Forward, leastSlack):
		s.Backing = true
	case s.Driver.Berthed(toMark) || s.Waited > longestWait && c.within(front):
		for _, side := range sides {
			s.Train.SetDoors(side, c.opens(side))
		}
		cd.Stations.arrive(s, c)
	}
}

// setHandles moves whichever handles are not where the driver wants them.
func setHandles(t *train.Train, want driver.Handles) {
	h := t.Handles()
	if want.Power < h.Power || h.Holding > 0 {
		t.Apply(controls.Command{Control: controls.SetPower, Value: want.Power})
	}
	if want.Brake != h.Brake || h.Emergency || h.HoldBrake {
		t.Apply(controls.Command{Control: controls.SetBrake, Value: want.Brake})
	}
	if want.Power > h.Power {
		t.Apply(controls.Command{Control: controls.SetPower, Value: want.Power})
	}
}

// cylinderShare returns the mean pressure that the valves give the brake cylinders, as a share of full service.
func cylinderShare(t *train.Train) float64 {
	const gauges = 8 // cars read along a long train
	cars := t.Spec().Cars
	sum, read := 0.0, 0.0
	for i := 0; i < len(cars); i++ {
		if !cars[i].Piped {
			sum, read = sum+t.Status(i).ValveShare, read+1
			i += len(cars) / gauges
		}
	}
	return sum / max(read, 1)
}

// heading returns 1 while the computer drives forward, and -1 while it sets back.
func (s *Service) heading() float64 { return 1 - 2*truth(s.Backing) }

package sim

import (
	"math"

	"footplate/sim/internal/driver"
	"footplate/train"
	"footplate/train/controls"
)

// A spareTrain stands on no route. On it the computer makes its brake test and then tries out its stops.
type spareTrain struct {
	train  *train.Train
	real   *Service
	around train.Surroundings
}

func newSpareTrain(s *Service) *spareTrain {
	const perfectGrip, vacuum = 100, 1e-9
	r := &spareTrain{s.Spec.New(train.Setup{NoDerailments: true}), s, train.Surroundings{AirDensity: vacuum}}
	for i := range s.Spec.Cars {
		under := r.train.Under(i)
		under.Front.Adhesion, under.Rear.Adhesion = perfectGrip, perfectGrip
	}
	return r
}

func (r *spareTrain) Restart(speed float64) { r.train.Place(0, speed, controls.StartReady) }

func (r *spareTrain) Run(h driver.Handles, seconds float64) (speed, cylinder float64) {
	for range int(math.Round(seconds / TickSeconds)) {
		setHandles(r.train, h)
		r.train.StepPhysics(TickSeconds, &r.around)
	}
	return r.train.Speed(), cylinderShare(r.train)
}

func (r *spareTrain) Imitate(slope float64) {
	r.train.CopyFrom(r.real.Train, -r.real.heading()*slope/r.around.Gravity)
}

func (r *spareTrain) Step(h driver.Handles, seconds float64) float64 {
	setHandles(r.train, h)
	r.train.StepPhysics(seconds, &r.around)
	return r.real.heading() * r.train.Speed()
}

func (r *spareTrain) Cylinder() float64 { return cylinderShare(r.train) }

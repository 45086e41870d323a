package train

import (
	"cmp"

	"footplate/content/units"
	"footplate/train/safety"
)

// Track is what lies under one car.
type Track struct {
	Front, Rear Rail    // at its axles
	Supply      *Supply // nil where the route says nothing of power, which then never fails
}

// Rail is the track at one place.
type Rail struct {
	Gradient float64 // rise over run
	Radius   float64 // m, positive turning right; 0 is straight
	Cant     float64 // m, positive leaning right
	Adhesion float64 // 1 on dry rails
	Accuracy float64 // the route's scale: 0 is perfect, 2 usual, 4 very bad
}

// Supply is the electricity on offer at one place.
type Supply struct{ Overhead, ThirdRail, FourthRail Conductor }

// Conductor is a wire or live rail. The zero value is none.
type Conductor struct {
	Volts, Amps float64
	Height      float64 // of the contact, in metres above the rails
	AC          bool
}

// Under returns the track under a car, for the caller to keep up to date. It
// starts level, straight and dry, and is not part of a save.
func (t *Train) Under(car int) *Track { return &t.track[car] }

// Surroundings is what a Step needs to know besides the track. Gravity,
// AirDensity and Gauge have their standard values if left at zero.
type Surroundings struct {
	Gravity    float64 // m/s²
	AirDensity float64 // kg/m³, at the train's altitude
	Gauge      float64 // m
	Rain       float64 // 0 to 1
	Clock      float64 // s since midnight

	// For the safety system:
	Aspect     int           // of the section that the front is in
	Next       safety.Signal // the next signal
	TrainAhead float64       // m from our front to its rear; 0 or +Inf if there is none

	Line        safety.Line // nil if there is no route
	Destination int
}

const standardAir = 1.204084 // kg/m³, at sea level and 20 °C

func (a *Surroundings) gravity() float64    { return cmp.Or(a.Gravity, units.Gravity) }
func (a *Surroundings) airDensity() float64 { return cmp.Or(a.AirDensity, standardAir) }
func (a *Surroundings) gauge() float64      { return cmp.Or(a.Gauge, 1.435) }

// Curvature returns the mean at the two axles, in 1/m.
func (k *Track) Curvature() float64 {
	sum := 0.0
	if k.Front.Radius != 0 {
		sum += 1 / k.Front.Radius
	}
	if k.Rear.Radius != 0 {
		sum += 1 / k.Rear.Radius
	}
	return sum / 2
}

package sim

import (
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
)

// A Seat is all that the world gives the player's cab, for a caller that runs and draws a cab of
// its own in a view in [NoCabMode].
type Seat struct {
	Car  mgl64.Mat4 // the driver's car in the world
	Look content.Look
	// Variables is good until the next Fill.
	Variables content.Variables
}

// Seat returns the seat as of the last Fill. The world must have a train.
func (v *View) Seat() Seat {
	c := &v.consists[0]
	car, timetable := c.spec.DriverCar, v.cabTimetable()
	v.asker = asker{view: v, consist: c, car: car, at: c.track(c.train.Position(car)), section: -1, cab: true}
	return Seat{
		Car: v.carPlace(c, car), Variables: &v.asker,
		Look: content.Look{List: content.InCab, Dark: float32(1 - v.brightness(c, car)), Timetable: timetable.Day, NightTimetable: timetable.Night},
	}
}

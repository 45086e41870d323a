package train

import (
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
)

// A Fixture is one object of a train's outside, in its place.
type Fixture struct {
	Object *content.Object
	Place  mgl64.Mat4
	Car    int
	Role   string // "body", "front bogie", "rear bogie" or "coupler"
}

// Outside lists the train's bodies, bogies and couplers, front first, as they would stand on
// straight and level track along the z axis, where z is the track position.
func (t *Train) Outside() (fixtures []Fixture) {
	for i := range t.spec.Cars {
		car, middle := &t.spec.Cars[i], t.Position(i)
		add := func(role string, p Part, along float64) {
			place := mgl64.Translate3D(0, 0, along)
			if p.Reversed {
				place = place.Mul4(mgl64.Scale3D(-1, 1, -1))
			}
			if p.Object != nil {
				fixtures = append(fixtures, Fixture{p.Object, place, i, role})
			}
		}
		add("body", car.Body, middle)
		add("front bogie", car.Bogies[0], middle+car.Body.FrontAxle)
		add("rear bogie", car.Bogies[1], middle+car.Body.RearAxle)
		if next := i + 1; next < len(t.spec.Cars) {
			add("coupler", Part{Object: car.Coupler}, (middle-car.Length/2+t.Position(next)+t.spec.Cars[next].Length/2)/2)
		}
	}
	return fixtures
}

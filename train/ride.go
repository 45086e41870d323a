package train

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/train/internal/ride"
)

func (t *Train) stepRide(around *Surroundings, dt float64) {
	const rockAngle, rockRate = 0.003, 1.9 // rad and rad/s, while passengers board
	m := ride.Motion{Acceleration: t.s.Acceleration, Gauge: around.gauge(), Gravity: around.gravity()}
	for i := range t.s.Cars {
		car, c, k, body := &t.s.Cars[i], &t.stock.Cars[i], &t.track[i], &t.spec.Cars[i].Body
		m.Front, m.Rear, m.Speed = car.Position+body.FrontAxle, car.Position+body.RearAxle, car.Speed
		m.Curvature, m.Cant = k.curvature(), (k.Front.Cant+k.Rear.Cant)/2
		m.Accuracy, m.Rocking = (k.Front.Accuracy+k.Rear.Accuracy)/2, 0
		if side := car.Doors[Right] - car.Doors[Left]; c.Rocks && side != 0 {
			m.Rocking = side * rockAngle * (1 + math.Sin(rockRate*t.s.Time+float64(i)))
		}
		if car.Derailed {
			const onSleepers = 12 // on the scale of track accuracy
			m.Accuracy = onSleepers
			car.Body.Fall(dt)
		} else if !t.noDerailments && car.Body.Topple(&m, c.MassHeight, c.Width, dt) {
			t.Derail(i)
		}
		car.Body.Step(&m, dt)
		if i == t.spec.DriverCar {
			t.s.Head.Step(&m, &car.Body, t.stock.Reach, dt)
		}
	}
}

// Lean returns how a car's body sits on its springs, or lies if it has toppled: the transform from
// its coordinates to those of the canted track at its middle. The gauge is in metres.
func (t *Train) Lean(car int, gauge float64) mgl64.Mat4 {
	b := &t.s.Cars[car].Body
	m := mgl64.Translate3D(b.Sway.At, b.Heave.At, 0).Mul4(mgl64.HomogRotate3DZ(-b.Roll.At)).Mul4(mgl64.HomogRotate3DX(-b.Pitch.At))
	if b.Tip == 0 {
		return m
	}
	rail := math.Copysign(gauge/2, b.Tip)
	return mgl64.Translate3D(rail, 0, 0).Mul4(mgl64.HomogRotate3DZ(-b.Tip)).Mul4(mgl64.Translate3D(-rail, 0, 0)).Mul4(m)
}

// Tipped reports whether a car has lifted its wheels from one rail, and so leans with its bogies.
func (t *Train) Tipped(car int) bool { return t.s.Cars[car].Body.Tip != 0 }

// EyeSway returns how many metres the ride has moved the driver's eye from Spec.Eye, in the body's coordinates.
func (t *Train) EyeSway() mgl64.Vec3 {
	return mgl64.Vec3{t.s.Head.Right.At, t.s.Head.Up.At, t.s.Head.Forward.At}
}

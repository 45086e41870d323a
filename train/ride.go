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
		} else if !t.setup.NoDerailments && car.Body.Topple(&m, c.MassHeight, c.Width, dt) {
			t.Derail(i)
		}
		car.Body.Step(&m, dt)
		if i == t.spec.DriverCar {
			t.s.Head.Step(&m, &car.Body, t.stock.Reach, dt)
		}
	}
}

// Body is how a car's body sits on its axles. The cant of the track is not included.
type Body struct {
	Roll, Pitch float64 // rad on the springs: leaning right, nose up
	Sway, Heave float64 // m right and up
	Tip         float64 // rad about the outer rail, positive right, when toppling or derailed
}

// Body returns how a car's body sits on its axles.
func (t *Train) Body(car int) Body {
	b := &t.s.Cars[car].Body
	return Body{b.Roll.At, b.Pitch.At, b.Sway.At, b.Heave.At, b.Tip}
}

// Matrix takes the body's coordinates to those of the canted track at the car's middle.
func (b Body) Matrix(gauge float64) mgl64.Mat4 {
	m := mgl64.Translate3D(b.Sway, b.Heave, 0).Mul4(mgl64.HomogRotate3DZ(-b.Roll)).Mul4(mgl64.HomogRotate3DX(-b.Pitch))
	if b.Tip == 0 {
		return m
	}
	rail := math.Copysign(gauge/2, b.Tip)
	return mgl64.Translate3D(rail, 0, 0).Mul4(mgl64.HomogRotate3DZ(-b.Tip)).Mul4(mgl64.Translate3D(-rail, 0, 0)).Mul4(m)
}

// Head returns how far the driver's eye is from Spec.Eye, in the body's coordinates.
func (t *Train) Head() mgl64.Vec3 {
	return mgl64.Vec3{t.s.Head.Right.At, t.s.Head.Up.At, t.s.Head.Forward.At}
}

// Package ride moves a car's body on its suspension, tips it over in a curve
// taken too fast, and moves the driver's head.
package ride

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Spring is a damped oscillator's displacement and its rate of change.
type Spring struct {
	At   float64 `json:"at"`
	Rate float64 `json:"rate"`
}

// follow pulls the spring towards rest, at a natural frequency in Hz and a damping ratio.
func (s *Spring) follow(rest, hertz, damping, dt float64) {
	const still = 1e-9 // below this it stops, so that it never decays into slow denormal numbers
	w := 2 * math.Pi * hertz
	s.Rate += (w*w*(rest-s.At) - 2*damping*w*s.Rate) * dt
	s.At += s.Rate * dt
	if math.Abs(s.At-rest)+math.Abs(s.Rate) < still {
		*s = Spring{At: rest}
	}
}

// Body is a car body's place relative to the track under it.
type Body struct {
	Roll  Spring  `json:"roll"`  // rad, positive leaning right
	Pitch Spring  `json:"pitch"` // rad, positive nose up
	Sway  Spring  `json:"sway"`  // m, positive right
	Heave Spring  `json:"heave"` // m, positive up
	Tip   float64 `json:"tip"`   // rad about the outer rail, positive right
}

// Turn restates the body for a car whose rear is now called its front.
func (b *Body) Turn() {
	for _, s := range [...]*Spring{&b.Roll, &b.Pitch, &b.Sway} {
		s.At, s.Rate = -s.At, -s.Rate
	}
	b.Tip = -b.Tip
}

// Motion is what acts on a car.
type Motion struct {
	Front, Rear  float64 // track positions of the axles
	Speed        float64
	Acceleration float64
	Curvature    float64 // 1/m, positive turning right
	Cant         float64 // m, positive leaning right
	Accuracy     float64 // the route's scale: 0 is perfect, 2 usual, 4 very bad
	Rocking      float64 // rad of roll from passengers boarding
	Gauge        float64
	Gravity      float64
}

// Lateral returns the sideways acceleration that the cant leaves unbalanced,
// positive when the car is being pushed to the right.
func (m *Motion) Lateral() float64 {
	return m.Speed*m.Speed*m.Curvature - m.Gravity*m.Cant/m.Gauge
}

// The suspension: how far the body gives for each m/s², and for each step of track accuracy.
const (
	rollGive, pitchGive, swayGive = 0.012, 0.002, 0.012

	twistError, lineError, topError = 0.003, 0.006, 0.003

	hardestShove = 3 // m/s²; beyond it the suspension is on its stops
	fullShakeAt  = 8 // m/s; slower than this, faults in the track shake the body less
)

// Step moves the body on its springs.
func (b *Body) Step(m *Motion, dt float64) {
	var twist, line, top, slope float64
	if rough := m.Accuracy * min(1, math.Abs(m.Speed)/fullShakeAt); rough > 0 {
		front, rear := irregularityAt(m.Front), irregularityAt(m.Rear)
		twist = rough * twistError * (front.twist + rear.twist) / 2
		line = rough * lineError * (front.line + rear.line) / 2
		top = rough * topError * (front.top + rear.top) / 2
		slope = rough * topError * (front.top - rear.top) / max(1, m.Front-m.Rear)
	}
	lateral := limit(m.Lateral(), hardestShove)
	b.Roll.follow(twist+m.Rocking-rollGive*lateral, 0.7, 0.2, dt)
	b.Sway.follow(line-swayGive*lateral, 0.9, 0.3, dt)
	b.Heave.follow(top, 1.2, 0.3, dt)
	b.Pitch.follow(slope+pitchGive*limit(m.Acceleration, hardestShove), 1.1, 0.3, dt)
}

// Topple lifts the inner wheels of a car that is too fast for its curve, and
// reports whether it has gone too far to come back. Its centre of mass is
// height above the rails.
func (b *Body) Topple(m *Motion, height, width, dt float64) bool {
	const leanPerSpeed = 0.25 // rad for each m/s above the speed at which the wheels lift
	lean := 0.0
	if m.Curvature != 0 && height > 0 {
		outwards := -math.Copysign(1, m.Curvature)
		holds := m.Gravity * max(0, m.Gauge/(2*height)-outwards*m.Cant/m.Gauge)
		if bend := math.Abs(m.Curvature); m.Speed*m.Speed*bend > holds {
			lean = outwards * leanPerSpeed * (math.Abs(m.Speed) - math.Sqrt(holds/bend))
		}
	}
	if lean == 0 && math.Abs(b.Tip) < 1e-4 {
		b.Tip = 0
		return false
	}
	b.Tip += limit(lean-b.Tip, 1) * dt
	return math.Abs(b.Tip) > math.Atan2(width/2, height)
}

// Fall lays a derailed car over on the side to which it leans.
func (b *Body) Fall(dt float64) {
	const slowest = 0.1 // rad/s
	b.Tip = limit(b.Tip+math.Copysign(max(slowest, math.Abs(b.Tip)), b.Tip)*dt, math.Pi/2)
}

// Head is the driver's head relative to its place at rest, in metres.
type Head struct {
	Right   Spring `json:"right"`
	Up      Spring `json:"up"`
	Forward Spring `json:"forward"`
}

// Step moves the head of a driver riding in body b. Reach is the distance from
// the seat to the eyes.
func (h *Head) Step(m *Motion, b *Body, reach, dt float64) {
	const (
		give = 0.03 // rad of lean for each m/s²
		lag  = 0.15 // s by which the head trails the seat
	)
	h.Right.follow(-give*reach*limit(m.Lateral(), hardestShove)-lag*b.Sway.Rate, 0.8, 0.6, dt)
	h.Up.follow(-lag*b.Heave.Rate, 1.5, 0.6, dt)
	h.Forward.follow(-give*reach*limit(m.Acceleration, hardestShove), 0.8, 0.6, dt)
}

func limit(v, bound float64) float64 { return mgl64.Clamp(v, -bound, bound) }

// irregularity holds the track's errors at one place, each from -1 to 1.
type irregularity struct{ twist, line, top float64 }

// irregularityAt depends on position alone, so every car of every train meets the
// same bump at the same place, and no state is needed.
func irregularityAt(position float64) irregularity {
	const spacing = 14 // m between independent faults
	cell := math.Floor(position / spacing)
	t := position/spacing - cell
	t = t * t * (3 - 2*t)
	a, b := scramble(int64(cell)), scramble(int64(cell)+1)
	blend := func(shift uint) float64 {
		from, to := float64(int16(a>>shift)), float64(int16(b>>shift))
		return (from + (to-from)*t) / -math.MinInt16
	}
	return irregularity{blend(16), blend(32), blend(48)}
}

// scramble is a multiplicative hash whose high bits look random.
func scramble(n int64) uint64 {
	x := uint64(n) * 0x9e3779b97f4a7c15
	return (x ^ x>>29) * 0xbf58476d1ce4e5b9
}

package particles

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// puffsPerMetre is the puffs a second from an outlet a metre wide.
	puffsPerMetre = 60.0
	// maxPuffs bounds a plume, whatever its file asks for.
	maxPuffs = 400
	// drag is how fast, per second, a puff takes on the air's motion.
	drag = 1.5
	// rise is the speed at which warm smoke climbs in still air, and scatter that at which it spreads.
	rise, scatter = 0.7, 0.35
)

// An Outlet is an exhaust or chimney in one frame.
type Outlet struct {
	Position, Velocity mgl64.Vec3 // of new puffs, in the world
	Size               float64    // metres across; 0 while it is shut
	GrownSize, Life    float64    // what a new puff grows to, and in how many seconds
}

// A Plume is the smoke from one outlet. The zero value is ready.
type Plume struct {
	Puffs []Puff

	chance rand.PCG
	last   mgl64.Vec3 // where the outlet was
	begun  bool
	owed   float64
	born   int
}

// A Puff is a ball of smoke or steam.
type Puff struct {
	Position mgl64.Vec3
	Serial   int

	velocity, settled      mgl64.Vec3
	age, life, size, grown float64
}

// Width returns the puff's size now; it grows fastest at first.
func (p *Puff) Width() float64 { return p.size + (p.grown-p.size)*math.Sqrt(p.age/p.life) }

// Density returns how much of it is left, from 1 to 0.
func (p *Puff) Density() float64 { return (1 - p.age/p.life) * (1 - p.age/p.life) }

func (p *Puff) move(dt float64) {
	left := math.Exp(-drag * dt)
	excess := p.velocity.Sub(p.settled)
	p.Position = p.Position.Add(p.settled.Mul(dt)).Add(excess.Mul((1 - left) / drag))
	p.velocity, p.age = p.settled.Add(excess.Mul(left)), p.age+dt
}

// Step moves on by dt seconds. An outlet's rate follows its size.
func (p *Plume) Step(dt float64, outlet Outlet, eye Eye) {
	for i := range p.Puffs {
		p.Puffs[i].move(dt)
	}
	p.emit(dt, outlet)
	view, kept := eye.sight(0), p.Puffs[:0]
	for _, puff := range p.Puffs {
		if puff.age >= puff.life {
			continue
		}
		// Seen from a little further back, a puff whose edge is in view has its centre in view.
		place := puff.Position.Sub(eye.Position).Add(eye.Forward.Mul(puff.grown / math.Sin(eye.FOV/2)))
		_, now := view.entry(place, puff.velocity.Sub(eye.Velocity), puff.life-puff.age)
		if _, later := view.entry(place, puff.settled.Sub(eye.Velocity), puff.life-puff.age); now || later {
			kept = append(kept, puff)
		}
	}
	p.Puffs = kept
}

func (p *Plume) emit(dt float64, o Outlet) {
	if !p.begun {
		p.last, p.begun = o.Position, true
	}
	if o.Life > 0 {
		p.owed += min(dt, o.Life) * min(puffsPerMetre*o.Size, maxPuffs/o.Life)
	}
	chance := rand.New(&p.chance)
	for ; p.owed >= 1; p.owed-- {
		ago := chance.Float64()
		puff := Puff{
			Position: o.Position.Add(p.last.Sub(o.Position).Mul(ago)), Serial: p.born, velocity: o.Velocity,
			settled: mgl64.Vec3{chance.NormFloat64() * scatter, rise + chance.NormFloat64()*scatter/2, chance.NormFloat64() * scatter},
			life:    o.Life * (0.5 + chance.Float64()/2), size: o.Size, grown: o.GrownSize,
		}
		puff.move(ago * min(dt, o.Life))
		p.Puffs = append(p.Puffs, puff)
		p.born++
	}
	p.last = o.Position
}

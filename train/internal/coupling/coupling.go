// Package coupling finds the speeds of a chain of cars joined by couplers with
// slack. A coupler at the end of its travel is rigid and its impacts are
// inelastic, so there is no spring to go unstable however long the train is.
package coupling

// Car is one car's part in a step. Impulses are in N·s, positive forwards.
type Car struct {
	Mass     float64
	Momentum float64 // at the end of the step, were there no friction and no couplers
	Friction float64 // the most that brakes and resistance can take from it

	// The coupler behind the car is at the end of its travel. One with no slack is both.
	Stretched, Bunched bool

	Speed float64 // the result
}

// group is a run of cars that move as one.
type group struct {
	first                           int
	mass, momentum, friction, speed float64
}

// Friction can stop a group but never reverse it, which is also what holds a standing train.
func (g *group) solve() {
	switch {
	case g.momentum > g.friction:
		g.speed = (g.momentum - g.friction) / g.mass
	case g.momentum < -g.friction:
		g.speed = (g.momentum + g.friction) / g.mass
	default:
		g.speed = 0
	}
}

// Chain holds the cars, front first, and the solver's working space.
type Chain struct {
	Cars   []Car
	groups []group
}

// NewChain returns a chain of n cars.
func NewChain(n int) Chain { return Chain{make([]Car, n), make([]group, 0, n)} }

// Solve sets each car's Speed, in time proportional to their number. Cars that
// would pull or push through a coupler's stop pool their momentum and friction.
func (c *Chain) Solve() {
	groups := c.groups[:0]
	for i := range c.Cars {
		car := &c.Cars[i]
		g := group{first: i, mass: car.Mass, momentum: car.Momentum, friction: car.Friction}
		for g.solve(); len(groups) > 0; g.solve() {
			ahead, link := &groups[len(groups)-1], &c.Cars[g.first-1]
			if !(link.Stretched && ahead.speed > g.speed || link.Bunched && ahead.speed < g.speed) {
				break
			}
			g = group{first: ahead.first, mass: g.mass + ahead.mass,
				momentum: g.momentum + ahead.momentum, friction: g.friction + ahead.friction}
			groups = groups[:len(groups)-1]
		}
		groups = append(groups, g)
	}
	end := len(c.Cars)
	for k := len(groups) - 1; k >= 0; k-- {
		for i := groups[k].first; i < end; i++ {
			c.Cars[i].Speed = groups[k].speed
		}
		end = groups[k].first
	}
}

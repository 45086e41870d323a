package hint

import "footplate/train/controls"

// An automatic air brake comes off only all at once, and a second at Service gives nearly all of it.
// So a stop has two applications. The first brings the train down to a crawl some way short of the
// target. The second is made from that crawl, where it matters little how soon the driver obeys.
const (
	usualReaction = 1.05 // seconds
	crawlRoom     = 25.0 // metres by which the first application would stop short, for the brake to come off and refill
	releasedSpeed = 2.4  // m/s that are to be left when it has come off
	lastFrom      = 3.6  // m/s up to which one application is enough
)

// airForStop returns where the handle of an automatic air brake should be on the way to the target.
func (c *Coach) airForStop() int {
	const nearEnough = 1.0 // metres
	if !c.target.Near {
		return controls.Released
	}
	toGo, usual := c.toGo(), usualReaction+c.Delay
	left := c.trials.run(plan{usual, controls.Released}, c.heading).speed
	if !c.stopping {
		reach := c.reach(controls.Service, usual) + lateBy*c.speed
		if left > lastFrom {
			reach += crawlRoom + (slowReaction-usualReaction)*c.speed
		}
		if reach < toGo {
			return controls.Released
		}
		return controls.Service
	}
	if c.now.Handles.Brake == controls.Released && c.decided-c.given < 2*usual {
		return c.order.brake // the driver has yet to obey
	}
	lapped := c.reach(controls.Lap, quickReaction+c.Delay)
	switch {
	case left < releasedSpeed && toGo-lapped > nearEnough+(slowReaction+c.Delay)*c.speed, c.usualStop+2*crawlRoom < toGo:
		return controls.Released
	case left > releasedSpeed && lapped > toGo-crawlRoom, lapped > toGo+nearEnough, lapped > toGo && c.order.brake == controls.Service:
		return controls.Service
	}
	return controls.Lap
}

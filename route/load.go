package route

import (
	"fmt"

	"footplate/content"
)

// Scenery says which of a route's objects are loaded.
type Scenery uint8

// The choices of scenery.
const (
	UsedScenery Scenery = iota // the objects that the route places
	NoScenery                  // none is sought or read, and the grid is empty
	AllScenery                 // also those that it declares and never places, to check them
)

// Options are the choices in loading a route. The zero value loads it for driving.
type Options struct {
	Seed    uint64 // for $Rnd and weighted $Include
	Scenery Scenery
	// Train is the folder in which timetable images are sought first. By default it is that of the
	// train which the route names.
	Train content.File
	// Progress, if set, is told the share of the work done, from 0 to 1. Calls come one at a time,
	// but from any goroutine.
	Progress func(done float64)
}

// Load reads a CSV or RW route. What is wrong with it goes to ld; an error means that nothing
// usable came back.
func Load(ld *content.Loader, f content.File, options Options) (*Route, error) {
	return nil, fmt.Errorf("%s holds no route", f)
}

package route

import (
	"footplate/content"
	"footplate/content/anim"
)

// Authoring is what a tool must know to write more commands for a route. It is part of a [Trace].
type Authoring struct {
	Structures []Structure // in the order of their declarations
	LengthUnit float64     // the metres in a length of 1, as the route writes it
	Curves     []float64   // the track positions of the commands that set the curve of rail 0
	// Base returns the frame from which the offsets and angles of an object at a track position are
	// measured. Rail -1 is the ground. It is nil if the route was loaded without scenery.
	Base func(rail int, at float64) Frame
	// Refresh returns the route as it is after some paths have changed, with a loader as a new load
	// would have left it. It reads no text of the route, and places only the objects that differ.
	// It returns nil if more than objects and what they use has changed; it must then not be called again.
	// The libraries must have been told of the paths. It is nil unless Options.Refreshable was set.
	Refresh func(changed []string) (*Route, *content.Loader)
}

// A Structure is an object that a route declares.
type Structure struct {
	Use    StructureUse
	Key    string // the index or name by which commands refer to it
	File   content.File
	Object *anim.Object
}

// StructureUse says which commands can place a structure.
type StructureUse uint8

// The uses that tools know.
const (
	FreeStructure StructureUse = iota // it can stand anywhere
	RailStructure                     // it is the look of a rail
)

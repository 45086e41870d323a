// Package route turns a route file into a line to drive on: track geometry, stations, signalling,
// events, and a grid of scenery.
//
// [Load] reads the CSV and RW formats. The [Route] that it returns, and everything reached from
// it, must not be changed, and may be read from many goroutines. A [Follower] moves along a rail
// and reports each [Event] that it crosses. The [Grid] says which scenery is near a point.
//
// A track position, such as every field named At, is metres along rail 0. Times are seconds since
// midnight. Other units are SI, and the world's axes are x right, y up and z forward.
//
// # Finding your way in the source
//
// A file with a plain name, such as station.go, is part of the loaded Route and knows nothing of
// any format. The loader, which starts in load.go and format.go, fills those types in:
//
//	build*.go    the order of work, and what is settled once every command is known
//	command*.go  what each CSV and RW command means; command.go has the tables
//	xml*.go      what the elements of a route's XML files mean
//
// The syntax of those files is in internal/csvrw and internal/sidefile.
package route

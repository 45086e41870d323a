// Package train turns a train folder into a [Spec], and runs each [Train] made from it:
// traction, brakes, couplers, suspension, doors, safety system, sounds and cab.
//
// [Load] a Spec, which never changes and may be shared. Make a Train with [Spec.New], and put it
// on the line with [Train.Place]. Then, for each tick:
//
//   - say what track lies [Train.Under] each car, and which beacons have been passed;
//   - [Train.Apply] the driver's commands;
//   - call [Train.Step], and read where the cars have got to.
//
// A Train's JSON form is all of its state. The [Cab], a [Windscreen] and the train's [Sounds]
// only show that state, and change nothing in a run.
//
// The package knows nothing of routes. Positions are track positions in metres, and the train faces
// towards higher ones. Cars count from 0 at the front. Units are SI.
package train

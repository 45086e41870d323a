// Package train turns a train folder into a Spec, and runs Trains made from it:
// traction, brakes, couplers, suspension, doors, safety systems and the cab.
//
// It knows nothing of routes. Before each Step the caller says what track lies
// under each car, and afterwards reads where the cars have got to. Positions
// are track positions in metres, and the train faces towards higher ones.
package train

import (
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/train/internal/sounds"
	"footplate/train/internal/stock"
)

// Spec describes a train. It is shared once loaded and must not be changed.
type Spec struct {
	Dir         content.File
	Name        string       // of the folder
	Description string       // for people choosing a train
	Picture     content.File // likewise; may not exist
	// Sources are the files that decide how the train runs.
	Sources []content.File

	Cars      []Car // front first
	DriverCar int
	Eye       mgl64.Vec3 // from the middle of the driver's car, at rail level
	Length    float64    // with the couplers at the middle of their travel

	Cab *Cab // nil if there is none, or it was skipped

	// The notches that the driver can reach. An automatic air brake has two:
	// Lap and Service. A train with no locomotive brake has none of those.
	PowerNotches, BrakeNotches, LocoBrakeNotches int

	SingleHandle, AirBrake, HoldBrake, ConstSpeed bool
	DoorOpening, DoorClosing                      DoorMode
	PassAlarm                                     PassAlarm

	DoorClosingTime float64 // the seconds that the slowest doors take to shut

	stock       *stock.Train
	banks       []*sounds.Bank // of each car
	plugin      fitting
	cabOnDemand func() *Cab // Cab, even if it was skipped
}

// Car describes one vehicle.
type Car struct {
	Length, Width, Height float64
	Mass                  float64 // empty
	Motor                 bool
	Passengers            bool // its load is people, who mind being jolted

	// Body is drawn at the car's middle, at rail level.
	Body Part
	// Bogies, front and rear, are drawn at the body's axles.
	Bogies [2]Part
	// Coupler is drawn half way to the next car. It may be nil.
	Coupler *content.Object

	SeenFromCabs bool // the outside is drawn from the cab of another car
	Particles    []ParticleSource
}

// Part is a body or bogie.
type Part struct {
	Object *content.Object // nil if there is none, or exteriors were skipped
	// The axles' offsets from the middle, towards the front of the train. They
	// already allow for Reversed.
	FrontAxle, RearAxle float64
	Reversed            bool // the object is turned to face the rear
}

type (
	// ParticleSource is an exhaust or chimney.
	ParticleSource = stock.ParticleSource
	// DoorMode is who opens, or shuts, the doors at a station.
	DoorMode = stock.DoorMode
	// PassAlarm is how the alarm before a stop sounds.
	PassAlarm = stock.PassAlarm
)

// The door modes.
const (
	DoorsEither    = stock.DoorsEither    // the guard, unless the driver is first
	DoorsAutomatic = stock.DoorsAutomatic // the guard alone
	DoorsManual    = stock.DoorsManual    // the driver alone
)

// The pass alarms.
const (
	NoPassAlarm    = stock.NoPassAlarm
	PassAlarmOnce  = stock.PassAlarmOnce
	PassAlarmLoops = stock.PassAlarmLoops
)

package train

import (
	"fmt"
	"math"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/train/cab"
	"footplate/train/internal/format/soundbank"
	"footplate/train/stock"
)

// Spec describes a train: one that was loaded, or one that [Spec.Form] made of the vehicles of
// such trains. It is shared and must not be changed.
type Spec struct {
	File        content.File // what stands for the train: its folder, or a BVE 5 vehicle's own file
	Dir         content.File
	Name        string       // of the folder, and of such a file
	Description string       // for people choosing a train
	Picture     content.File // likewise; may not exist
	// Sources are the files that decide how the train runs.
	Sources []content.File

	Formation
	Cars      []stock.Car // of those vehicles, as they stand in this train
	DriverCar int         // into Cars; 0 if there is no driver
	Eye       mgl64.Vec3  // from the middle of the driver's car, at rail level
	Length    float64     // m, with the couplers at the middle of their travel

	Cab *cab.Cab // nil if there is none, or it was skipped

	// The notches that the driver can reach. An automatic air brake has two:
	// Lap and Service. A train with no locomotive brake has none of those.
	PowerNotches, BrakeNotches, LocoBrakeNotches int

	SingleHandle             bool // one handle works both power and brake
	AirBrake                 bool // the brake is an automatic air brake
	HoldBrake, ConstSpeed    bool // those devices are fitted
	DoorOpening, DoorClosing stock.DoorMode

	DoorClosingTime float64 // the seconds that the slowest doors take to shut

	Stock *stock.Train      // all that the files say
	Banks []*soundbank.Bank // the sounds of each car

	highestPower, highestBrake int // the notches that a safety system can reach

	unit    *Spec // as it was loaded
	plugin  fittedPlugin
	lazyCab func() *cab.Cab // Cab, even if it was skipped
}

// An Interior is a view from inside a car.
type Interior struct {
	Cab *cab.Cab   // nil if there is nothing to draw
	Eye mgl64.Vec3 // from the middle of the car, at rail level
	// Turned says that both are given for a car that faces the rear.
	Turned bool
}

// Interior returns the view from inside a car, if it has one. The driver has the unit's cab, unless
// the car has an interior of its own that looks ahead from its front end.
func (s *Spec) Interior(car int) (Interior, bool) {
	const deepestCab = 4 // metres
	v := s.Vehicles[car]
	own := Interior{v.car().View.Loaded, v.car().View.Eye, v.Turned}
	if v.Car == v.Unit.DriverCar {
		own.Cab, own.Eye = v.Unit.Cab, v.Unit.Eye
	}
	if car != s.Driver {
		return own, own.Cab != nil
	}
	ahead := 1 - 2*truth(v.Turned)
	if own.Cab != nil && ahead*math.Cos(own.Cab.Yaw) > 0 && ahead*own.Eye[2] > v.car().Length/2-deepestCab {
		return own, true
	}
	return Interior{Cab: s.Cab, Eye: s.Eye}, true
}

// EyeSetting returns the text that puts the driver's eye at a point, measured as
// Spec.Eye is, and the name of the file in which it belongs.
func (s *Spec) EyeSetting(eye mgl64.Vec3) (file, text string) {
	eye[2] -= s.Stock.EyeFrom
	if s.Stock.Performance != nil {
		return s.Stock.ParametersFile.Name(), fmt.Sprintf("[ViewPoint]\nX = %.3f\nY = %.3f\nZ = %.3f\n", eye[0], eye[1], eye[2])
	}
	var mm [3]int
	for i, metres := range eye {
		mm[i] = int(math.Round(metres * 1000))
	}
	if s.Stock.EyeInXML {
		return filepath.Base(s.Stock.Stated["DriverPosition"].File), fmt.Sprintf("<DriverPosition>%g,%g,%g</DriverPosition>\n", float64(mm[0])/1000, float64(mm[1])/1000, float64(mm[2])/1000)
	}
	return "train.dat", fmt.Sprintf("#CAB\n%d\n%d\n%d\n%d\n", mm[0], mm[1], mm[2], s.DriverCar)
}

// ShowsMph reports whether the cab's speedometer is marked in miles an hour. A dial's figures are
// only in its picture, and most dials in mph are driven in km/h. So a cab that was made for a
// British plug-in counts too.
func (s *Spec) ShowsMph() bool {
	c := s.lazyCab()
	return c != nil && (c.ConvertsToMph() || s.madeForBritain())
}

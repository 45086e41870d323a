package train

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// EyeSetting returns the text that puts the driver's eye at a point, measured as
// Spec.Eye is, and the name of the file in which it belongs.
func (s *Spec) EyeSetting(eye mgl64.Vec3) (file, text string) {
	eye[2] -= s.stock.EyeFrom
	var mm [3]int
	for i, metres := range eye {
		mm[i] = int(math.Round(metres * 1000))
	}
	if s.stock.EyeInXML {
		return "train.xml", fmt.Sprintf("<DriverPosition>%g,%g,%g</DriverPosition>\n", float64(mm[0])/1000, float64(mm[1])/1000, float64(mm[2])/1000)
	}
	return "train.dat", fmt.Sprintf("#CAB\n%d\n%d\n%d\n%d\n", mm[0], mm[1], mm[2], s.DriverCar)
}

package sim

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
)

// headlight returns the beam of the player's train, while its headlights are on. It fades out
// with daylight, in which it would only cost time.
func (v *View) headlight(light content.Light) content.Headlight {
	const (
		height, dip = 1.6, 0.02 // metres above the rail, and radians
		reach       = 45        // metres
		daylight    = 0.45      // the light, from 0 to 1, that drowns it
	)
	if !v.Headlights || v.world.player == nil {
		return content.Headlight{}
	}
	c := &v.consists[0]
	around := float32(v.brightness(c, 0)) * (light.Ambient[0] + light.Ambient[1] + light.Ambient[2]) / 3
	if on, _ := c.train.Value(content.Reading{Variable: content.VarHeadlights}, noCar); on == 0 || around >= daylight {
		return content.Headlight{}
	}
	place := v.carPlace(c, 0)
	return content.Headlight{
		Position:  place.Mul4x1(mgl64.Vec4{0, height, c.spec.Cars[0].Length / 2, 1}).Vec3(),
		Direction: place.Mul4x1(mgl64.Vec4{0, -dip, 1, 0}).Vec3(),
		Colour:    mgl32.Vec3{2, 1.9, 1.6}.Mul(1 - around/daylight), Reach: reach,
	}
}

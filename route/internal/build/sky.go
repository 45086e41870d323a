package build

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/picture"
	"footplate/route"
	"footplate/route/internal/steps"
	"footplate/route/internal/structure"
)

// Sky builds the light, backgrounds and fog.
type Sky struct{ *Common }

// SetLight changes the light from this segment on.
func (b Sky) SetLight(light steps.Daily[route.Lighting]) {
	b.Route.Environment.Light.Replace(b.SettingStart(), light)
}

// SetBackground changes the background from this segment on.
func (b Sky) SetBackground(background steps.Daily[route.Background]) {
	b.Route.Environment.Background.Replace(b.SettingStart(), background)
}

// DefaultRepeats is how often a background's image goes round the horizon, unless the route says.
const DefaultRepeats = 6

// DefaultBackground returns the background of a route that has none. It has no image if no scenery is wanted.
func (b Sky) DefaultBackground() content.Background {
	f, ok := structure.DefaultBackground()
	if !ok || !b.WantsScenery() {
		return content.Background{}
	}
	return content.Background{Texture: b.Loader.Texture(f, picture.ColourKey{}, diag.Pos{}), Repeats: DefaultRepeats}
}

// SetFog changes the fog across this segment or, if smooth, all the way from the change before.
// Fog that does not start before it ends is clear air.
func (b Sky) SetFog(fog content.Fog, smooth bool) {
	// Clear air is fog that starts beyond sight, so that fog can thicken out of it gradually.
	clearAir := content.Fog{Start: 800, End: 1600, Colour: mgl32.Vec3{128, 128, 128}.Mul(1.0 / 255)}
	if fog.Start >= fog.End {
		fog.Start, fog.End = clearAir.Start, clearAir.End
	}
	points, start, length := &b.Route.Environment.Fog, b.SegmentStart(), b.Route.SegmentLength
	switch {
	case start == 0:
		points.Replace(0, fog)
	case smooth:
		if len(*points) == 0 {
			points.Set(-length, clearAir)
		}
		points.Replace(start, fog)
	default:
		if n := len(*points); n == 0 || (*points)[n-1].At < start {
			points.Set(start, points.Last(clearAir))
		}
		points.Replace(float64(b.first+b.segment+1)*length, fog)
	}
}

// TowardsSun is the opposite of the way that light goes, pitched down by theta and turned right by phi, in radians.
func TowardsSun(theta, phi float64) mgl32.Vec3 {
	return mgl32.Vec3{float32(-math.Cos(theta) * math.Sin(phi)), float32(math.Sin(theta)), float32(-math.Cos(theta) * math.Cos(phi))}
}

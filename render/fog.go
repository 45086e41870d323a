package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/content"
	"footplate/render/internal/gpu"
)

// fogOf returns a scene's fog for scenery, and for the sky, which is fogged as at its radius.
func fogOf(f content.Fog) (scenery, sky gpu.Fog) {
	scenery = gpu.Fog{On: true, Colour: f.Colour}
	sky = scenery
	switch {
	case f.Density > 0:
		scenery.Density = f.Density
		sky.Offset = float32(math.Exp(-math.Pow(float64(f.Density)*skyRadius, 2)))
	case f.Start < f.End && f.Start < skyRadius:
		scenery.Offset, scenery.Slope = f.End/(f.End-f.Start), -1/(f.End-f.Start)
		sky.Offset = mgl32.Clamp(scenery.Offset+scenery.Slope*skyRadius, 0, 1)
	default:
		return gpu.Fog{}, gpu.Fog{}
	}
	return scenery, sky
}

// overcast returns the one fog that does the work of a layer of cloud behind the sky's fog.
func overcast(fog gpu.Fog, share float32, cloud mgl32.Vec3) gpu.Fog {
	if share <= 0 {
		return fog
	}
	clear := float32(1)
	if fog.On {
		clear = fog.Offset
	}
	colour := fog.Colour.Mul(1 - clear).Add(cloud.Mul(clear * share))
	through := clear * (1 - share)
	return gpu.Fog{On: true, Offset: through, Colour: colour.Mul(1 / (1 - through))}
}

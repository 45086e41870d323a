//go:build cgo

package opengl

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/go-gl/gl/v2.1/gl"
	"github.com/go-gl/mathgl/mgl32"

	"footplate/render/internal/gpu"
)

// fullVariants between them reach every line of the full look's shaders.
func fullVariants() []fullVariant {
	const lit = gpu.Shadowed | gpu.Lamplit
	return []fullVariant{
		{gpu.Surface, 0, 0},
		{gpu.Surface, cutout | fog, lit | gpu.Wet | gpu.OneBeam},
		{gpu.Surface, cutout | night | crossfade | fog | exponential, lit | gpu.Snowy | gpu.Wet | gpu.AllBeams | gpu.Fine},
		{gpu.Surface, blended | night, gpu.InCab | lit | gpu.AllBeams | gpu.Fine},
		{gpu.Surface, cutout, gpu.InCab},
		{gpu.Sky, 0, gpu.Sun},
		{gpu.Surface, blended, gpu.Ribbon | gpu.Lamplit},
		{gpu.Sky, fog, gpu.Repainted | gpu.Clouded},
		{gpu.Caster, cutout, 0},
		{gpu.LampMap, blended, 0},
		{gpu.Occlusion, 0, gpu.Shadowed},
		{gpu.Occlusion, 0, gpu.Fine},
		{gpu.Blur, 0, 0},
		{gpu.Finish, 0, gpu.Wet | gpu.Occluded | gpu.Mirrors},
	}
}

func TestTheFullLooksShadersAreTaken(t *testing.T) {
	for _, refused := range []string{"0", "defined(ARRAYS)"} {
		t.Run(refused, func(t *testing.T) {
			d := open(t, refused)
			for _, v := range fullVariants() {
				_, err := d.linkFull(v)
				if err != nil {
					t.Errorf("%+v: %v", v, err)
				}
			}
		})
	}
}

// Mesa forgives things that other drivers refuse, so the reference compiler is asked too.
// It does not know the extension for texture arrays.
func TestTheFullLooksShadersAreStrictGLSL(t *testing.T) {
	validator, err := exec.LookPath("glslangValidator")
	if err != nil {
		t.Skip("there is no glslangValidator")
	}
	d, dir := open(t, "defined(ARRAYS)"), t.TempDir()
	var files []string
	for i, v := range fullVariants() {
		vertex, fragment := d.fullSource(v)
		for ext, text := range map[string]string{"vert": vertex, "frag": fragment} {
			files = append(files, filepath.Join(dir, fmt.Sprintf("%d.%s", i, ext)))
			err = os.WriteFile(files[len(files)-1], []byte(text), 0o666)
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	said, err := exec.Command(validator, files...).CombinedOutput()
	if err != nil {
		t.Errorf("%v\n%s", err, said)
	}
}

func TestARefusedFeatureIsLeftOutOfTheDraw(t *testing.T) {
	d := open(t, "defined(LAMPLIT)")
	if d.Accepts(gpu.Surface, gpu.Lamplit) || !d.Accepts(gpu.Surface, gpu.Shadowed) {
		t.Error("it does not tell which features the driver takes")
	}
	inputs := &gpu.Inputs{ToWorld: mgl32.Ident4(), SkyLight: mgl32.Vec4{1, 1, 1}}
	pass := gpu.Pass{Program: gpu.Surface, Features: gpu.Lamplit, Tint: mgl32.Vec3{1, 1, 1}, Inputs: inputs}
	if got := coverWith(d, newWhite(d), pass); got != white {
		t.Errorf("it drew %v", got)
	}
}

func TestNoFullDrawOnACardNeedsAShaderThatWasNotBuiltBeforehand(t *testing.T) {
	d := open(t, "0")
	d.traits.Software = false
	d.BuildFull(true)
	built, random := len(d.fullPrograms), rand.New(rand.NewPCG(1, 2))
	oneOf := func(features ...gpu.Features) gpu.Features { return features[random.IntN(len(features))] }
	for range 2000 {
		d.pass = gpu.Pass{Program: gpu.Surface, Coverage: gpu.Coverage(random.IntN(3)), Features: gpu.Fine | oneOf(0, gpu.Shadowed)}
		draw := gpu.Draw{Night: gpu.Texture(random.IntN(2))}
		draw.Crossfade = d.pass.Coverage != gpu.Solid && random.IntN(2) == 0
		draw.Veil = d.pass.Coverage == gpu.Blended && random.IntN(2) == 0
		fog := [...]gpu.Fog{{}, {On: true}, {On: true, Density: 1}}[random.IntN(3)]
		switch random.IntN(3) {
		case 0:
			d.pass.Features |= gpu.InCab | oneOf(0, gpu.AllBeams)
		case 1:
			d.pass.Fog = fog
			d.pass.Features |= oneOf(0, gpu.Wet, gpu.Snowy) | oneOf(0, gpu.Lamplit) | oneOf(0, gpu.OneBeam, gpu.AllBeams)
		default:
			d.pass.Program, d.pass.Fog.On = gpu.Sky, fog.On
			d.pass.Features = oneOf(0, gpu.Repainted) | oneOf(0, gpu.Clouded, gpu.Sun)
		}
		if d.fullProgramFor(&draw) == nil || len(d.fullPrograms) != built {
			t.Fatalf("there was no program for %+v in %+v", draw, d.pass)
		}
	}
}

func TestACardsFewerShadersDrawTheSame(t *testing.T) {
	d := open(t, "0")
	inputs := &gpu.Inputs{ToWorld: mgl32.Ident4(), SkyLight: mgl32.Vec4{0.5, 0.5, 0.5}, Ground: mgl32.Vec4{2: 1}}
	texture, seen := newWhite(d), map[[3]uint8]bool{}
	for _, fog := range []gpu.Fog{{}, {On: true, Offset: 0.9, Slope: -0.3}, {On: true, Density: 1}} {
		pass := gpu.Pass{Program: gpu.Surface, Tint: mgl32.Vec3{1, 1, 1}, Fog: fog, Inputs: inputs}
		d.traits.Software = true
		want := coverWith(d, texture, pass)
		d.traits.Software = false
		if got := coverWith(d, texture, pass); got != want || seen[got] {
			t.Errorf("in %+v a card draws %v, and software %v", fog, got, want)
		}
		seen[want] = true
	}
}

// A card always reads the lamp map, so a pass that has none must not be left with the last one.
func TestAMapIsUnboundEvenAfterATextureIsDeleted(t *testing.T) {
	d := open(t, "0")
	target, err := d.NewTarget(gpu.TargetFormat{Size: size, Colour: true})
	if err != nil {
		t.Fatal(err)
	}
	var inputs gpu.Inputs
	inputs.Maps[gpu.ColourMap], _ = d.Resolve(target)
	d.SetPass(&gpu.Pass{Program: gpu.Surface, Inputs: &inputs})
	d.DeleteTexture(newWhite(d))
	d.SetPass(&gpu.Pass{Program: gpu.Surface, Inputs: &gpu.Inputs{}})
	gl.ActiveTexture(gl.TEXTURE0 + firstMapUnit + gpu.ColourMap)
	bound := integer(gl.TEXTURE_BINDING_2D)
	if bound != 0 {
		t.Errorf("texture %d is still bound", bound)
	}
}

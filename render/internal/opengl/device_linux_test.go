//go:build cgo

package opengl

import (
	"image"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v2.1/gl"
	"github.com/go-gl/mathgl/mgl32"

	"footplate/render/internal/gpu"
)

var (
	size  = image.Pt(16, 16)
	white = [3]uint8{255, 255, 255}
)

// open returns a device whose driver refuses the shaders for which a condition holds.
func open(t *testing.T, refused string) *device {
	runtime.LockOSThread()
	source := samplerSource
	samplerSource += "#if " + refused + "\n#error refused\n#endif\n"
	t.Cleanup(func() { samplerSource = source })
	d, err := Offscreen(size)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if code := gl.GetError(); code != gl.NO_ERROR {
			t.Errorf("OpenGL has error %#x", code)
		}
		d.Close()
	})
	d.SetViewport(size, image.Rectangle{Max: size})
	return d.(*device)
}

func newWhite(d *device) gpu.Texture {
	s := d.NewTexture(gpu.Format{Width: 1, Height: 1, Layers: 1})
	d.WriteTexture(s, gpu.Rows{Width: 1, Pix: []byte{255, 255, 255, 255}})
	return s
}

// cover draws a texture over a black picture, at the middle depth, and returns a pixel of the result.
func cover(d *device, s gpu.Texture, beam gpu.Beam) [3]uint8 {
	full := mgl32.Vec3{1, 1, 1}
	return coverWith(d, s, gpu.Pass{Ambient: full, Tint: full, Beam: beam})
}

func coverWith(d *device, s gpu.Texture, pass gpu.Pass) [3]uint8 {
	var corners []gpu.Vertex
	for _, at := range []mgl32.Vec3{{-1, -1}, {-1, 3}, {3, -1}} {
		corners = append(corners, gpu.Vertex{Position: at, Colour: [4]uint8{255, 255, 255, 255}})
	}
	draw := gpu.Draw{Vertices: d.NewBuffer(), Indices: d.NewBuffer(), Day: s, Place: gpu.Place{ModelView: mgl32.Ident4(), Opacity: 1}}
	d.SizeBuffer(draw.Vertices, gpu.StaticVertices, 3*gpu.VertexSize, gpu.Bytes(corners))
	d.SizeBuffer(draw.Indices, gpu.StaticIndices, 3*gpu.IndexSize, gpu.Bytes([]uint32{0, 1, 2}))
	d.Clear(mgl32.Vec3{})
	pass.Projection, pass.DepthRange = mgl32.Ident4(), [2]float64{0, 1}
	d.SetPass(&pass)
	draw.Add(0, 3)
	draw.Flush(d)
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	if d.current == gpu.Window || d.targets[d.current].format.Colour {
		d.Read(picture)
	}
	return [3]uint8(picture.Pix)
}

func TestRefusedShadersGiveWayToPlainerOnes(t *testing.T) {
	for refused, arrays := range map[string]bool{
		"0": true, "defined(ARRAYS)": false, "defined(ARRAYS) && defined(NIGHT)": false, "defined(BEAM)": false,
	} {
		t.Run(refused, func(t *testing.T) {
			d := open(t, refused)
			if got := cover(d, newWhite(d), gpu.Beam{Reach: 1}); got != white || d.traits.Layers > 1 != arrays {
				t.Errorf("it drew %v, with %d layers", got, d.traits.Layers)
			}
		})
	}
}

func TestEveryShaderIsTaken(t *testing.T) {
	d := open(t, "0")
	for v := range variants {
		if v&exponential != 0 && v&fog == 0 {
			continue // no draw asks for it
		}
		if _, err := d.link(v); err != nil {
			t.Fatalf("variant %b: %v", v, err)
		}
	}
}

func TestNoClassicDrawNeedsAShaderThatWasNotBuiltBeforehand(t *testing.T) {
	d := open(t, "0")
	d.traits.Software = false // which builds nothing beforehand
	d.BuildClassic()
	for i := range 3 * 3 * 16 {
		d.pass = gpu.Pass{Coverage: gpu.Coverage(i / 16 % 3), Fog: gpu.Fog{On: i/48 > 0, Density: float32(i / 96)}, Beam: gpu.Beam{Reach: float32(i & 1)}}
		v := d.variantFor(&gpu.Draw{Night: gpu.Texture(i & 2), Crossfade: i&4 != 0 && d.pass.Coverage != gpu.Solid, Additive: i&8 != 0})
		if d.programs[v] == nil {
			t.Fatalf("variant %b is not built", v)
		}
	}
}

func TestTargetsCanBeDrawnAsTextures(t *testing.T) {
	for _, refused := range []string{"0", "defined(ARRAYS)"} {
		t.Run(refused, func(t *testing.T) {
			d := open(t, refused)
			for _, format := range []gpu.TargetFormat{
				{Size: size, Colour: true},
				{Size: size, Depth: gpu.PlainDepth},
				{Size: size, Depth: gpu.PlainDepth, Samples: 4},
				{Size: size, Colour: true, Depth: gpu.ComparedDepth, Samples: 4},
				{Size: size, Colour: true, Smooth: true},
			} {
				target, err := d.NewTarget(format)
				if err != nil {
					t.Fatal(err)
				}
				d.SetTarget(target)
				cover(d, newWhite(d), gpu.Beam{})
				d.SetTarget(gpu.Window)
				texture, depth := d.Resolve(target)
				want := 255
				if !format.Colour {
					texture, want = depth, 127
				}
				finish := gpu.Pass{Program: gpu.Finish, Inputs: &gpu.Inputs{Maps: gpu.Maps{gpu.ColourMap: texture}}}
				if got := int(coverWith(d, 0, finish)[0]); got < want || got > want+1 {
					t.Errorf("%+v shows as %d, not %d", format, got, want)
				}
				d.DeleteTarget(target)
			}
		})
	}
}

func TestATextureWithoutMemoryIsNoticedAndWhite(t *testing.T) {
	d := open(t, "0")
	side := d.traits.MaxSide
	s := d.NewTexture(gpu.Format{Width: side, Height: side, Layers: 256}) // hundreds of gigabytes
	d.WriteTexture(s, gpu.Rows{Width: 2, Pix: make([]byte, 8)})
	if !d.OutOfMemory() || d.OutOfMemory() {
		t.Error("it was not told exactly once")
	}
	if got := cover(d, s, gpu.Beam{}); got != white {
		t.Errorf("it drew %v", got)
	}
}

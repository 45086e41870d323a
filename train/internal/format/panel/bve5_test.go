package panel

import (
	"image"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/train/cab"
	"footplate/train/stock"
)

// vehiclePanel reads a BVE 5 panel that must have no findings. Spaces stand for line ends.
func vehiclePanel(t *testing.T, text string) *cab.Cab {
	t.Helper()
	files := trainFolder()
	files["Panel.txt"] = &fstest.MapFile{Data: []byte("BveTs Instrument Panel 2.01:shift_jis\n#comment\n" + strings.Join(strings.Fields(text), "\n"))}
	ld, _ := content.NewLoader(content.LoaderOptions{})
	f, _ := content.NewLibrary(files, "").Root().Find("Panel.txt")
	p, err := ChooseForVehicle(ld, f, stock.Reference{File: f}, cab.Options{})
	if err != nil || p == nil || len(ld.Diagnostics()) > 0 {
		t.Fatalf("panel %v, error %v, findings %v", p, err, ld.Diagnostics())
	}
	return p
}

func TestBVE5Needles(t *testing.T) {
	for _, c := range []struct {
		text, set string
		want      float64
	}{
		{"Subject=am Minimum=-1000 Color=FF8000", "amps=-500", -60},
		{"Subject=amabs#note TransparentColor=#0000FF", "amps=-750", 60},
		{"Subject=am StopPin=True NaturalFreq=0 DampingRatio=0.5", "amps=2000", 120},
		{"Subject=min Maximum=60 InitialAngle=0 LastAngle=360", "time=10:15:30", 93},
	} {
		p := vehiclePanel(t, "[This] Perspective=1.3 [Needle] DaytimeImage=needle.png "+c.text)
		equal(t, c.text, degrees(show(t, p, c.set)[0]), c.want)
	}
	tilted := vehiclePanel(t, "[This] [Needle] DaytimeImage=needle.png Location=100,100 Origin=2,40 InitialAngle=0 LastAngle=0 Tilt=60,0")
	equal(t, "a needle that leans by 60°", covers(show(t, tilted)[0]), image.Rect(98, 80, 102, 100))
	tilted = vehiclePanel(t, "[This] Resolution=1000 Origin=600,0 Perspective=2 [Needle] DaytimeImage=needle.png Location=100,400 Origin=2,40 InitialAngle=0 LastAngle=0 Tilt=30,0")
	equal(t, "one that is seen from above and from the right", covers(show(t, tilted)[0]), image.Rect(98, 361, 107, 400))
}

func TestABVE5LampIsLitByAnyValueButZero(t *testing.T) {
	p := vehiclePanel(t, "[This] [PilotLamp] Subject=ats3 DaytimeImage=lamp.png")
	equal(t, "the lamps lit by 8", len(show(t, p, "pluginState[3]=8")), 1)
	equal(t, "the lamps lit by 0", len(show(t, p, "pluginState[3]=0")), 0)
}

func TestABVE5GaugeFillsClockwiseFromItsValue(t *testing.T) {
	p := vehiclePanel(t, "[This] [DigitalGauge] Subject=am Location=100,100 Radius=50 InitialAngle=90 LastAngle=-90")
	var filled image.Rectangle
	for _, m := range show(t, p, "amps=500") {
		if math.Abs(m.Transform.Mat3().Det()) > 1e-6 {
			filled = filled.Union(covers(m))
		}
	}
	equal(t, "the part that is filled", filled, image.Rect(100, 50, 150, 100))
}

func TestAWideWindowKeepsABVE5PanelsDialsInView(t *testing.T) {
	p := vehiclePanel(t, "[This] Resolution=1000 Right=1000 Bottom=1000 Center=500,500 Origin=500,400 [Needle] DaytimeImage=needle.png Location=500,830 Radius=20")
	for aspect, want := range map[float64]float64{4.0 / 3: 875, 2: 850} {
		camera, place := p.View(mgl64.Ident4(), mgl64.Vec3{}, &cab.Head{}, cab.Window{Aspect: aspect})
		foot := camera.Position.Add(camera.Forward).Sub(camera.Up.Mul(math.Tan(camera.FOV / 2)))
		equal(t, "the lowest row in view", math.Round(-place.Inv().Mul4x1(foot.Vec4(1))[1]), want)
	}
}

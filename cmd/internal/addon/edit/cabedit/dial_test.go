package cabedit

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/content/anim"
)

// newVehicle returns a BVE 5 vehicle with a panel, and with some more parameters.
func newVehicle(t *testing.T, panel, parameters string) *bench {
	return newBench(t, "vehicle.txt", "BveTs Vehicle 2.00\nParameters = parameters.txt\nPanel = panel.txt\nPerformanceCurve = curves.txt\n",
		"curves.txt", "BveTs Vehicle Performance 1.00\n[Power]\nForce = force.csv\n", "force.csv", "BveTs Vehicle Performance Table 1.00\n0,9000\n100,1000\n",
		"parameters.txt", "BveTs Vehicle Parameters 2.00\n"+parameters, "panel.txt", panel)
}

func (b *bench) mark(part int, marks ...Mark) {
	b.t.Helper()
	for _, mark := range marks {
		b.do(func(step *edit.Step) error { return b.parts[part].SetMovement(step, b.parts[part].Movement.With(mark)) })
	}
	for _, mark := range marks {
		p := b.parts[part]
		got := mgl64.RadToDeg(p.Movement.Input.evaluate(p.motion().Formula, mark.Value))
		if math.Abs(got-mark.Amount) > 0.1 {
			b.t.Errorf("at %g the needle is at %g°, not %g°", mark.Value, got, mark.Amount)
		}
	}
}

func TestABVE5PanelIsChangedOnlyInWaysThatBVE5Reads(t *testing.T) {
	const panel = "Version 1.0\n[This]\n\n# 速度計\n[Needle]\nSubject = mph\nLocation = 30, 20 # left, top\nDaytimeImage = hand.png\n" +
		"InitialAngle = -122 # 零\nMaximum = 80\nStopPin = true\n[PilotLamp]\nSubject = ats3\nDaytimeImage = hand.png\n"
	b := newVehicle(t, panel, "")
	if p := b.parts[0]; p.Comment != "速度計" || p.CanSample() || p.CanTouch() || b.parts[1].CanLight() {
		t.Errorf("the needle is %+v", p)
	}
	b.mark(0, Mark{0, -100}, Mark{40, 10})
	b.do(func(step *edit.Step) error { return Alone(b.parts[0], nil).Move(step, mgl64.Vec3{1, -1}) })
	b.do(func(step *edit.Step) error { return b.parts[0].Rename(step, "針") })
	want := strings.NewReplacer("# 速度計", "; 針", "30, 20", "31, 21", "-122", "-100").Replace(panel)
	if got := b.read("panel.txt"); got != want {
		t.Errorf("got\n%s", got)
	}
	b.mark(0, Mark{60, 50})
	if got := b.read("panel.txt"); got != strings.Replace(want, "true\n", "true\nLastAngle = 100\n", 1) {
		t.Errorf("got\n%s", got)
	}
}

func TestABVE5VehiclesEyeIsItsViewPoint(t *testing.T) {
	for before, after := range map[string]string{
		"":                                "\n[ViewPoint]\nX = -0.25\nY = 2.612\nZ = -1.5\n",
		"[viewpoint]\nx=1 # 左\nz=-1.50\n": "[viewpoint]\nx=-0.25 # 左\nz=-1.50\nY=2.612\n",
	} {
		b := newVehicle(t, "[This]\nDaytimeImage = hand.png\n", before)
		want := mgl64.Vec3{-0.25, 2.612, b.spec.Stock.EyeFrom - 1.5}
		b.do(func(step *edit.Step) error { return b.sources.SetEye(step, b.spec, want) })
		b.near("the eye", b.spec.Eye, want)
		if _, got, _ := strings.Cut(b.read("parameters.txt"), "\n"); got != after {
			t.Errorf("got %q", got)
		}
	}
}

func TestTheGaugesOfPanelCfgAreCalibratedAndMovedInTheirOwnSpelling(t *testing.T) {
	const panel = "[Panel]\nBackground = hand.png\n[速度計]\n中心 = 10:20\n角度 = 90\n[PressureGauge]\nUpperNeedle = MR\nUnit = kgf/cm2\nMinimum = 2\nMaximum = 10\n[Watch]\n"
	b := newBench(t, "panel.cfg", panel)
	b.mark(1, Mark{0, -100}, Mark{40, 0})
	b.mark(2, Mark{5, -45})
	b.do(func(step *edit.Step) error { return Alone(b.parts[1], b.parts).Move(step, mgl64.Vec3{1, 1}) })
	want := strings.NewReplacer("10:20", "11:19", "90\n", "80\nMaximum = 80\n", "Maximum = 10", "Maximum = 11").Replace(panel)
	if got := b.read("panel.cfg"); got != want {
		t.Errorf("got\n%s", got)
	}
	if b.parts[2].Movement.Input.Variable != anim.VarMainReservoir || b.parts[0].CanMove() || b.parts[3].CanMove() || b.parts[1].CanPivot() {
		t.Error("a gauge follows the wrong variable, or something is offered that the format cannot hold")
	}
	for _, backwards := range []Mark{{0, 30}, {40, -100}, {40, -120}} {
		err := b.history.Do("", func(step *edit.Step) error { return b.parts[1].SetMovement(step, b.parts[1].Movement.With(backwards)) })
		if err == nil {
			t.Errorf("%v gave\n%s", backwards, b.read("panel.cfg"))
		}
	}
}

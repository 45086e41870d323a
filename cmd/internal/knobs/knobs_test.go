package knobs

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/input"
	"footplate/cmd/internal/screen"
	"footplate/cmd/internal/screen/screentest"
	"footplate/content"
)

func formula(t *testing.T, text string) *content.Formula {
	f, err := content.ParseFormula(text)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func moved(t *testing.T, kind content.MotionKind, texts ...string) *content.Object {
	part := &content.Part{}
	for _, text := range texts {
		part.Motions = append(part.Motions, content.Motion{Kind: kind, Formula: formula(t, text)})
	}
	return &content.Object{Parts: []*content.Part{part}}
}

func panelFor(objects ...*content.Object) *Panel {
	p := New(content.Resting{}, nil)
	p.Offer(objects...)
	return p
}

func TestThereIsAControlForExactlyWhatIsRead(t *testing.T) {
	o := moved(t, content.Rotate, "pluginState[7] + doors", "speedometer[0] * value + pluginState[cars + 1]", "doors")
	p := panelFor(o, nil)
	content.NewAnimation(o, content.AnimationOptions{}).Update(0, mgl64.Ident4(), p)
	if got := fmt.Sprint(p.Readings()); got != "[speedometer[0] doors cars pluginState[4] pluginState[7]]" {
		t.Errorf("the controls are %s", got)
	}
}

func TestRangesFollowWhatTheFormulasMakeOfAValue(t *testing.T) {
	states := func(n int, text string) *content.Object {
		return &content.Object{Parts: []*content.Part{{States: make([]*content.Mesh, n), State: formula(t, text)}}}
	}
	dial := func(travel float64, text string) *content.Object {
		o := moved(t, content.Rotate, text)
		o.Parts[0].Motions[0].Travel = travel
		return o
	}
	for _, c := range []struct {
		name    string
		object  *content.Object
		control content.Control
		most    float64
	}{
		{"a lamp", states(1, "!pluginState[1]"), content.Switch, 1},
		{"a lamp of five colours", states(5, "pluginState[1]"), content.Stepper, 4},
		{"one behind a condition", states(3, "if[hasPlugin & pluginState[9], pluginState[1], 0]"), content.Stepper, 2},
		{"a code", states(2, "pluginState[1] == 137"), content.Stepper, 137},
		{"a hundreds digit", states(10, "Mod[Quotient[pluginState[1], 100], 10]"), content.Stepper, 900},
		{"a strip of four images", moved(t, content.ShiftTexture, "pluginState[1] * 0.25"), content.Stepper, 3},
		{"a button", moved(t, content.Translate, "pluginState[1] * 0.01"), content.Switch, 1},
		{"a rotary switch", dial(0, "pluginState[1] * 0.5"), content.Stepper, 3},
		{"a needle on a dial", dial(2, "pluginState[1] / 125 - 1"), content.Stepper, 250},
		{"a tram's speedometer", dial(4, "speedometer * 3.6 / 20"), content.Slider, 80 / 3.6},
		{"a fast train's", dial(0, "speedometer * 3.6 / 350 * 5.24"), content.Slider, 350 / 3.6},
		{"a handle", dial(0, "brakeNotchLinear"), content.Stepper, 9},
	} {
		p := panelFor(c.object)
		k := p.controls[slices.IndexFunc(p.controls, func(k *control) bool { return k.Variable != content.VarHasPlugin })]
		if k.Control != c.control || math.Abs(k.Max-c.most) > 1e-6 {
			t.Errorf("%s: got %+v", c.name, k.Range)
		}
	}
}

func TestStopsAreRoundInTheUnitThatPeopleUse(t *testing.T) {
	p := panelFor(moved(t, content.Translate, "brakeCylinder + reverserNotch"))
	for v, want := range map[content.Variable]string{
		content.VarBrakeCylinder: "[0 200000 400000 600000 800000 1e+06]", content.VarReverserNotch: "[-1 0 1]", content.VarDoors: "[]",
	} {
		if got := fmt.Sprint(p.Stops(content.Reading{Variable: v}, 8)); got != want {
			t.Errorf("%s: got %s", v, got)
		}
	}
}

type page struct{ *Panel }

func (p page) Frame(s *screen.Stage) {
	p.Step(s.Elapsed.Seconds())
	p.Draw(s.UI, s.Area.Inset(20, 20))
}

func TestControlsAreHeldByMovingOrTypingAndLetGoByTheirPin(t *testing.T) {
	p := panelFor(moved(t, content.Translate, "mainReservoir + pluginState[3]"))
	u := screentest.New(t, image.Pt(1280, 720), page{p})
	u.Click("pluginState[3]")
	u.Click("mainReservoir")
	if got := p.Settings(); got != `--set "mainReservoir=500000" --set "pluginState[3]=1"` {
		t.Errorf("held: %s", got)
	}
	u.Click("Let go of mainReservoir")
	if got := p.Now(content.Reading{Variable: content.VarMainReservoir}); got != 750e3 {
		t.Errorf("let go of, the reservoir has %v", got)
	}
	row, _ := u.UI.Where("pluginState[3]")
	at := mgl32.Vec2{row.X + 10, row.Y + 10}
	u.Drag(input.Secondary, at, at)
	u.Type("6*7")
	u.Press("Enter")
	if got := p.Settings(); got != `--set "pluginState[3]=42"` {
		t.Errorf("typed: %s", got)
	}
}

func TestAValueSetForEveryCarCanBeLetGoOfFromOne(t *testing.T) {
	p := New(content.Resting{}, content.Overrides{{Variable: content.VarSpeed}: 20})
	p.Offer(moved(t, content.Translate, "speed[0]"))
	if screentest.New(t, image.Pt(1280, 720), page{p}).Click("Let go of speed[0]"); len(p.Held) > 0 {
		t.Errorf("still held: %v", p.Held)
	}
}

func TestASweepTakesEveryControlThroughItsRangeAndLeavesItAsItWas(t *testing.T) {
	for _, way := range []int{inTurn, together} {
		p := panelFor(moved(t, content.Translate, "doors + reverserNotch + pluginState[3]"))
		p.sweep.way = way
		least, most := map[*control]float64{}, map[*control]float64{}
		for range 1000 {
			p.Step(0.01)
			for _, k := range p.controls {
				least[k], most[k] = min(least[k], p.Now(k.Reading)), max(most[k], p.Now(k.Reading))
			}
		}
		p.sweep.way = noSweep
		for _, k := range p.controls {
			if least[k] != k.Min || most[k] < 0.99*k.Max || p.Now(k.Reading) != 0 {
				t.Errorf("%s went from %v to %v, and ended at %v", k.name, least[k], most[k], p.Now(k.Reading))
			}
		}
	}
}

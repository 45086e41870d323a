package content_test

import (
	"math"
	"slices"
	"testing"

	"footplate/content"
)

func TestRangesFollowWhatTheFormulasMakeOfAValue(t *testing.T) {
	formula := func(text string) *content.Formula {
		f, err := content.ParseFormula(text)
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	moved := func(kind content.MotionKind, text string) *content.Object {
		return &content.Object{Parts: []*content.Part{{Motions: []content.Motion{{Kind: kind, Formula: formula(text)}}}}}
	}
	states := func(n int, text string) *content.Object {
		return &content.Object{Parts: []*content.Part{{States: make([]*content.Mesh, n), State: formula(text)}}}
	}
	dial := func(travel float64, text string) *content.Object {
		o := moved(content.Rotate, text)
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
		{"a strip of four images", moved(content.ShiftTexture, "pluginState[1] * 0.25"), content.Stepper, 3},
		{"a button", moved(content.Translate, "pluginState[1] * 0.01"), content.Switch, 1},
		{"a rotary switch", dial(0, "pluginState[1] * 0.5"), content.Stepper, 3},
		{"a needle on a dial", dial(2, "pluginState[1] / 125 - 1"), content.Stepper, 250},
		{"a tram's speedometer", dial(4, "speedometer * 3.6 / 20"), content.Slider, 80 / 3.6},
		{"a fast train's", dial(0, "speedometer * 3.6 / 350 * 5.24"), content.Slider, 350 / 3.6},
		{"a handle", dial(0, "brakeNotchLinear"), content.Stepper, 9},
	} {
		ranges := content.FitRanges(content.Resting{}, c.object, nil)
		readings := slices.DeleteFunc(c.object.Readings(), func(r content.Reading) bool { return r.Variable == content.VarHasPlugin })
		if got := ranges[readings[0]]; got.Control != c.control || math.Abs(got.Max-c.most) > 1e-6 {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}

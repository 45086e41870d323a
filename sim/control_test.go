package sim

import (
	"slices"
	"testing"
)

func TestAControlReadsBackFromItsWord(t *testing.T) {
	for _, word := range []string{"P4", "B0", "EB", "A1", "KEY_B1", "HORN+", "AI", "JUMP3", "SWITCH12", "REWIND"} {
		if got := must(ParseControl(word))(t).String(); got != word {
			t.Errorf("%s reads back as %s", word, got)
		}
	}
}

func TestAScriptIsTheSameHoweverItWasSaved(t *testing.T) {
	words := func(text string) (list []any) {
		for _, e := range must(ParseScript(text))(t).entries {
			list = append(list, e.step, e.control)
		}
		return list
	}
	want := words("0:FWD 0:P4 20.5:B2")
	for _, text := range []string{
		"\uFEFF0,fwd,p4,,\r\n,,,\r\n\"20.5\",\"B2\"\r\n",
		"20.5: B2 ; out of order\r0: FWD P4 # go",
	} {
		if got := words(text); !slices.Equal(got, want) || len(want) != 6 {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}

func TestAFaultyScriptIsRefused(t *testing.T) {
	for _, text := range []string{"P4", "10", "1:30:P4", "0,5:P4", "-1:P4", "NaN:P4", "5:WARP", "5:JUMP", "5:JUMP0"} {
		if _, err := ParseScript(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
	w := start(t, threeStations, unit, Options{})
	for _, text := range []string{"0:P9", "0:JUMP4", "0:SWITCH1"} {
		if s := must(ParseScript(text))(t); s.Check(w) == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestAScriptActsOnItsVeryTick(t *testing.T) {
	w := start(t, threeStations, unit, Options{Speed: new(0.0)})
	script := must(ParseScript("0.07:P3"))(t)
	for script.Feed(w); w.Status().Handles.Power != 3; script.Feed(w) {
		w.Step()
	}
	if row := w.AppendTrace(nil); row[0] != 0.07 || len(row) != len(TraceColumns()) {
		t.Errorf("got %v", row)
	}
}

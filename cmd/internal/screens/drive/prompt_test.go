package drive

import (
	"slices"
	"strings"
	"testing"
	"time"

	"footplate/cmd/internal/gui/screen/screentest"
	"footplate/cmd/internal/runner"
	"footplate/sim"
)

func TestPromptsToMoveTheReverserNameItsKey(t *testing.T) {
	u, d := start(t, screentest.New, runner.Plan{Unseen: true, Start: sim.Options{Safety: "uk", Cold: true}})
	for _, key := range []string{"F", "V"} {
		u.Wait(time.Second / 2)
		if !strings.Contains(d.readout.Prompt, "reverser") || d.readout.PromptKey != key {
			t.Fatalf("%q comes with the key %q, and not %s", d.readout.Prompt, d.readout.PromptKey, key)
		}
		u.Press(key)
	}
}

func TestOpenDoorsDoNotReadAsAnOrderToOpenThem(t *testing.T) {
	u, _ := start(t, screentest.New, runner.Plan{Unseen: true})
	var texts []string
	u.UI.OnLabel = func(text string) { texts = append(texts, strings.Clone(text)) }
	u.Do()
	if !slices.Contains(texts, "Doors open on the left") {
		t.Errorf("the HUD says %q", texts)
	}
}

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

func textsSeen(u *screentest.User) (texts []string) {
	u.UI.OnLabel = func(text string) { texts = append(texts, strings.Clone(text)) }
	u.Do()
	u.UI.OnLabel = nil
	return texts
}

func TestShutDoorsLeaveTheirRoomToTheSafetyBrake(t *testing.T) {
	u, d := start(t, screentest.New, runner.Plan{Unseen: true, Start: sim.Options{At: new(500.0), Speed: new(20.0), Safety: "uk"}})
	u.Press("Ctrl+J", "Ctrl+J", "Ctrl+J")
	u.Until("the vigilance device brakes", func() bool { return d.readout.Advice.Intervening })
	texts := textsSeen(u)
	if slices.Contains(texts, "Doors shut") || !slices.Contains(texts, "Safety brake") {
		t.Errorf("the HUD says %q", texts)
	}
}

func TestOpenDoorsDoNotReadAsAnOrderToOpenThem(t *testing.T) {
	u, _ := start(t, screentest.New, runner.Plan{Unseen: true})
	texts := textsSeen(u)
	if !slices.Contains(texts, "Doors open on the left") {
		t.Errorf("the HUD says %q", texts)
	}
}

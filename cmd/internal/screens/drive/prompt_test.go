package drive

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"footplate/cmd/internal/addon/kit"
	"footplate/cmd/internal/gui/screen/screentest"
	"footplate/cmd/internal/runner"
	"footplate/sim"
	"footplate/sim/message"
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

func TestAPluginsFaultIsOneLineOfTheHUDAndWholeInTheLog(t *testing.T) {
	dir := t.TempDir()
	err := errors.Join(kit.Start(dir), os.WriteFile(filepath.Join(dir, "ats.cfg"), []byte("Broken.dll"), 0o666))
	if err != nil {
		t.Fatal(err)
	}
	u, d := start(t, screentest.New, runner.Plan{Train: dir, Unseen: true})
	shown := func(part string) bool {
		return slices.ContainsFunc(textsSeen(u), func(text string) bool { return strings.Contains(text, part) })
	}
	if shown("Broken.dll") || !shown("See the log") {
		t.Errorf("the HUD says %q", textsSeen(u))
	}
	d.show(d.autosaves.stage, resultsPage)
	if !shown("Broken.dll: it is not there") {
		t.Errorf("the log says %q", textsSeen(u))
	}

	r := &d.readout
	r.Advice.Fault = "The safety plug-in has stopped: System.NullReferenceException"
	r.Messages = []sim.ShownMessage{{Message: message.Plain(r.Advice.Fault)}}
	d.shortenPluginFaults()
	if !strings.Contains(r.Messages[0].Text, "See the log") {
		t.Errorf("a fault on the way is shown as %+v", r.Messages)
	}
}

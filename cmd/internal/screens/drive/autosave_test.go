package drive

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/gui/screen/screentest"
	"footplate/cmd/internal/runner"
	"footplate/cmd/internal/screens/launcher/catalogue"
	"footplate/sim"
	"footplate/sim/save"
)

func TestDriveIsSavedAtEachStopAndOnLeavingButNotInAReplay(t *testing.T) {
	u, d := start(t, screentest.New, runner.Plan{Unseen: true, Start: sim.Options{Computer: true}})
	recording := filepath.Join(t.TempDir(), "drive.rec")
	if err := d.Record(recording); err != nil {
		t.Fatal(err)
	}
	d.clock.Rate = 10
	for first := callingAt(d.World); callingAt(d.World) == nil || callingAt(d.World) == first; {
		if u.Wait(time.Second / 10); d.World.Elapsed() > 1000 {
			t.Fatal("the train does not reach its second stop")
		}
	}
	arrived := d.World.Time()
	u.Wait(time.Second)
	err := d.Close()
	saves := catalogue.Saves(d.settings.Saves())
	if err != nil || len(saves) != 2 {
		t.Fatalf("%v, leaving %+v", err, saves)
	}
	atStop, atEnd := min(saves[0].Clock, saves[1].Clock), max(saves[0].Clock, saves[1].Clock)
	if atStop < arrived-2 || atStop > arrived || atEnd != d.World.Time() || !saves[0].Automatic {
		t.Errorf("it arrived at %g and ended at %g, leaving %+v", arrived, d.World.Time(), saves)
	}

	u, d = start(t, screentest.New, runner.Plan{Unseen: true, Replay: recording})
	d.clock.Rate = 10
	for !d.menus.open() {
		u.Wait(time.Second)
	}
	if err := d.Close(); err != nil || len(catalogue.Saves(d.settings.Saves())) > 0 {
		t.Errorf("a replay was saved: %v", err)
	}
}

func TestFailedAutomaticSaveIsToldButDoesNotFailTheDrive(t *testing.T) {
	u, d := start(t, screentest.New, ready())
	u.Press("Z", "Z")
	u.Wait(5 * time.Second)
	if err := errors.Join(os.WriteFile(d.settings.Saves(), nil, 0o666), d.Close()); err != nil || d.AutosaveErr() == nil {
		t.Errorf("closing gave %v, and saving %v", err, d.AutosaveErr())
	}
}

// BenchmarkAutosaveInAFrame measures the part of an automatic save that the frame waits for.
func BenchmarkAutosaveInAFrame(b *testing.B) {
	run, err := runner.Begin(&addon.Libraries{}, runner.Plan{Unseen: true, Start: sim.Options{Computer: true}}, io.Discard, nil)
	if err != nil {
		b.Fatal(err)
	}
	run.Simulate(b.Context(), 600, nil)
	for b.Loop() {
		if err := save.Write(run.World, new(bytes.Buffer)); err != nil {
			b.Fatal(err)
		}
	}
}

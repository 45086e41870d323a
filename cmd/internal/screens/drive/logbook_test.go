package drive

import (
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/config"
	"footplate/cmd/internal/gui/screen/screentest"
	"footplate/cmd/internal/logbook"
	"footplate/cmd/internal/runner"
	"footplate/sim"
	"footplate/sim/view"
)

// A sitting is one drive, with settings that outlast it.
type sitting struct {
	*screentest.User
	*Drive
}

func sitIn(t *testing.T, store *config.Store, plan runner.Plan) sitting {
	t.Helper()
	run, err := runner.Begin(&addon.Libraries{}, plan, io.Discard, nil)
	if err != nil {
		t.Fatal(err)
	}
	d := New(run, view.New(run.World), store)
	t.Cleanup(func() { _ = d.Close() })
	return sitting{screentest.New(t, image.Pt(960, 540), d), d}
}

// shortLine is a plan for a train that rolls towards the only stop of a line, some metres from its mark.
func shortLine(t *testing.T, dir string, toGo float64) runner.Plan {
	path := filepath.Join(dir, "Short.csv")
	err := os.WriteFile(path, []byte("0, Track.Sta Ayton\n100, Track.Stop\n400, Track.Sta Beeton; ; T\n500, Track.Stop 0;30;30\n900, Track.Height 0\n"), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	return runner.Plan{Route: path, Unseen: true, Start: sim.Options{At: new(500 - toGo), Speed: new(2.0), Safety: "none"}}
}

func (s sitting) stopAndFinish() {
	s.Press(".", ".", ".")
	s.Until("the results show", s.menus.open)
}

func TestBestScoresAreBeatenKeptAndDrawnUnderTheNextRun(t *testing.T) {
	store, dir := config.OpenIn(t.TempDir()), t.TempDir()
	var scores []int
	for i, want := range []struct {
		toGo    float64
		verdict string
	}{{12, "first score"}, {6, "A new best"}, {20, "Your best score on this route"}} {
		s := sitIn(t, store, shortLine(t, dir, want.toGo))
		s.stopAndFinish()
		scores = append(scores, s.menus.report.Score)
		s.Until("the computer has driven", func() bool { return s.computerRun.world.Ending() != "" })
		verdict, _ := s.verdict(&s.menus.report)
		others := s.otherRuns(s.UI)
		if !strings.Contains(verdict, want.verdict) || len(others[0].samples) == 0 || len(others[1].samples) > 0 != (i > 0) {
			t.Errorf("drive %d: %q, over %d and %d samples", i, verdict, len(others[0].samples), len(others[1].samples))
		}
		s.Look("results")
		s.Click("Drive on")
		s.Press("Ctrl+A") // what happens after the end changes nothing
		s.Wait(time.Second)
		s.Press("Ctrl+Z", "Ctrl+A")
		s.Until("the computer has finished too", s.menus.open)
		_ = s.Drive.Close()
	}
	book := logbook.In(store.Dir).Read()
	if len(book.Drives) != 3 || len(book.Bests) != 1 || book.Bests[0].Score != scores[1] || book.Totals.Finished != 3 || book.Totals.Stops != 3 {
		t.Errorf("the scores were %v, and the logbook has %+v", scores, book)
	}
}

func TestAResumedDriveKeepsItsHelpAndCountsNothingTwice(t *testing.T) {
	for _, computer := range []bool{false, true} {
		store, dir := config.OpenIn(t.TempDir()), t.TempDir()
		store.Drive.EveryRoute = true
		first := sitIn(t, store, shortLine(t, dir, 20))
		if computer {
			first.Press("Ctrl+A", "Ctrl+A")
		}
		first.Wait(2 * time.Second)
		saved := filepath.Join(dir, "half.save")
		_ = first.Save(saved)
		_ = first.Drive.Close()

		store.Drive.Aids = config.Aids{}
		second := sitIn(t, store, runner.Plan{Resume: saved, Unseen: true})
		second.stopAndFinish()
		_ = second.Drive.Close()
		book := logbook.In(store.Dir).Read()
		e, whole := book.Drives[0], second.World.Report()
		driven := e.Distance + book.Drives[1].Distance
		if !e.Resumed || e.Ranked() == computer || !slices.Contains(e.Aids, config.HintsAid) || sim.Round(driven-whole.Distance, 1) != 0 {
			t.Errorf("after the computer (%t), %+v; %g m of %g", computer, e, driven, whole.Distance)
		}

		stranger := config.OpenIn(t.TempDir())
		third := sitIn(t, stranger, runner.Plan{Resume: saved, Unseen: true})
		third.stopAndFinish()
		_ = third.Drive.Close()
		if len(logbook.In(stranger.Dir).Read().Bests) > 0 {
			t.Error("a save from elsewhere set a best score")
		}
	}
}

func TestALogbookThatCannotBeWrittenDoesNotStopTheDrive(t *testing.T) {
	store := config.OpenIn(t.TempDir())
	_ = os.WriteFile(string(logbook.In(store.Dir)), nil, 0o666)
	s := sitIn(t, store, shortLine(t, t.TempDir(), 12))
	s.stopAndFinish()
	err := s.Drive.Close()
	if err != nil || s.LogbookErr() == nil {
		t.Errorf("closing gave %v, and the logbook %v", err, s.LogbookErr())
	}
}

func TestTheViewIsRememberedForEachCab(t *testing.T) {
	store, flat := config.OpenIn(t.TempDir()), ready()
	flat.Panel = "panel2.cfg"
	first := sitIn(t, store, ready())
	first.view.Turn(0.1, -0.2, 0)
	first.view.Zoom(1.5)
	first.User.Do()
	_ = first.Drive.Close()
	again, other := sitIn(t, store, ready()), sitIn(t, store, flat)
	if again.view.Head() != first.view.Head() || again.view.Head().Usual() || !other.view.Head().Usual() {
		t.Errorf("left at %+v, it is now %+v, and %+v in another cab", first.view.Head(), again.view.Head(), other.view.Head())
	}
	again.Press("Pad5")
	_ = again.Drive.Close()
	if !sitIn(t, store, ready()).view.Head().Usual() {
		t.Error("a view that was reset came back")
	}
}

func TestTheHUDAndItsPanelsKeepOffTheDeskAndTheTrack(t *testing.T) {
	const desk, track = 0.69, 0.35 // where they begin in the built-in cab, as shares of the window
	s := sitIn(t, config.OpenIn(t.TempDir()), ready())
	for _, key := range []string{"F8", "F8", "F9"} {
		s.Press(key)
		s.Look("aside")
		for _, q := range s.UI.End() {
			if q.Corners[2].Y() > desk*540 {
				t.Fatalf("after %s, something reaches %v", key, q.Corners[2])
			}
		}
		if s.hud.Aside().Right() > track*s.Area.W {
			t.Errorf("the panel is at %+v", s.hud.Aside())
		}
	}
	if len(s.lineMap.trains) < 2 || !s.lineMap.trains[0].Player {
		t.Errorf("the map has %+v", s.lineMap.trains)
	}
}

func TestADriveThatNeverMovedLeavesNothingUnlessItIsSaved(t *testing.T) {
	for _, saved := range []bool{false, true} {
		store := config.OpenIn(t.TempDir())
		s := sitIn(t, store, runner.Plan{Unseen: true})
		s.Wait(time.Second)
		want := 0
		if saved {
			_ = s.Save(filepath.Join(t.TempDir(), "own.save"))
			want = 2 // the entry and its recording
		}
		err := s.Drive.Close()
		files, _ := os.ReadDir(string(logbook.In(store.Dir)))
		saves, _ := os.ReadDir(store.Saves())
		if err != nil || len(files) != want || len(saves) > 0 {
			t.Errorf("saved %t: %v, leaving %v and %v", saved, err, files, saves)
		}
	}
}

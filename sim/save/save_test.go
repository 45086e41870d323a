package save

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"footplate/content"
	"footplate/sim"
	"footplate/sim/internal/simtest"
	"footplate/sim/save/archive"
	"footplate/sim/view"
)

// busyLine has other trains, beacons and switches, so that a save must hold all kinds of state.
const busyLine = "Route.RunInterval 120;-60\n" + simtest.ThreeStations + `300, .RailStart 1;0, .Switch 0;1;0
325, .Rail 1;4
425, .RailEnd 1;0, .SwitchT 0;1;0
260, .Beacon 44000;-1;1;0, .Transponder 0, .Destination 0;-1;3;2;1
700, .Beacon 44001;-1;0;0, .Transponder 3, .Adhesion 30
`

func randomControl(r *rand.Rand) string {
	return simtest.Pick(r, "AI", "AI", "AI", "P4", "P2", "P0", "B0", "REL", "B2", "SRV", "LAP", "EB", "FWD", "FWD", "REV",
		"HORN+", "HORN-", "A1", "S", "DOORS_LEFT", "SWITCH1", "SWITCH2", "JUMP1", "JUMP2")
}

func readSaved(t testing.TB, data []byte) *File {
	t.Helper()
	return simtest.Must(Read(bytes.NewReader(data)))(t)
}

func playOut(t testing.TB, p *Replay) *sim.World {
	t.Helper()
	for p.Step() {
	}
	if p.Err() != nil {
		t.Fatal(p.Err())
	}
	return p.World
}

func TestAReplayAndAResumedRunEndOnTheSameHash(t *testing.T) {
	for seed := range max(*simtest.Trials/2, 1) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(uint64(seed), 3))
			d := simtest.RandomDesign(r)
			d.Safety = 1
			l := simtest.Load(t, simtest.Files(busyLine, d))
			w := l.Start(t, sim.Options{Seed: r.Uint64(), Safety: simtest.Pick(r, "none", "ats", "uk"), Computer: r.IntN(3) > 0})
			var recording, save bytes.Buffer
			tape := simtest.Must(Record(w, &recording))(t)
			worlds, v := []*sim.World{w}, view.New(w)
			for round, saveAt := 0, 2+r.IntN(8); round < 12; round++ {
				if round == saveAt {
					if err := Write(w, &save); err != nil {
						t.Fatal(err)
					}
					worlds = append(worlds, simtest.Must(readSaved(t, save.Bytes()).Resume(l.Route, l.Spec))(t))
				}
				words, seconds := randomControl(r), r.Float64()*25
				if round < saveAt && r.IntN(5) == 0 {
					words += " REWIND"
				}
				for _, each := range worlds {
					simtest.Do(t, each, words)
					simtest.Wait(each, seconds)
				}
				v.Fill(&content.Scene{}, view.Frame{Blend: 1}) // which must change nothing
			}
			if err := tape.End(); err != nil {
				t.Fatal(err)
			}
			replay := simtest.Must(readSaved(t, recording.Bytes()).Replay(l.Route, l.Spec))(t)
			replayed, want := playOut(t, replay), w.Hash()
			if replayed.Hash() != want || worlds[1].Hash() != want || replay.Drifts > 0 || want == "" {
				t.Errorf("the run ends on %q, its replay on %q after %d drifts, and the resumed run on %q", want, replayed.Hash(), replay.Drifts, worlds[1].Hash())
			}
		})
	}
}

func TestTheFrameRateDoesNotChangeTheRun(t *testing.T) {
	hashes := map[string]bool{}
	for _, frame := range []time.Duration{time.Second / 250, time.Second / 25, time.Second / 5} {
		w := simtest.Start(t, busyLine, simtest.Unit, sim.Options{Computer: true})
		var clock sim.Clock
		for range 60 * time.Second / frame {
			ticks, _ := clock.Advance(frame)
			simtest.Wait(w, float64(ticks)*sim.TickSeconds)
		}
		hashes[w.Hash()] = true
	}
	if len(hashes) != 1 {
		t.Errorf("got %v", hashes)
	}
}

func TestRewindReturnsToTheStateOfThirtySecondsAgo(t *testing.T) {
	w := simtest.Start(t, busyLine, simtest.Unit, sim.Options{Computer: true})
	simtest.Wait(w, 41)
	simtest.Do(t, w, "P1")
	simtest.Wait(w, 2.5)
	want := w.Hash()
	simtest.Do(t, w, "EB")
	simtest.Wait(w, 30)
	if simtest.Do(t, w, "REWIND"); w.Hash() != want {
		t.Errorf("at %g s the state differs", w.Elapsed())
	}
	simtest.Do(t, w, "REWIND REWIND")
	simtest.Near(t, "the time after rewinding past the start", w.Elapsed(), 0, 0)
}

// record returns a recording of 70 s of driving.
func record(t testing.TB, l simtest.Loaded) []byte {
	t.Helper()
	w := l.Start(t, sim.Options{Speed: new(0.0), Time: new(36030.0)})
	var out bytes.Buffer
	tape := simtest.Must(Record(w, &out))(t)
	simtest.Do(t, w, "P2")
	simtest.Wait(w, 40)
	simtest.Do(t, w, "P0 B3")
	simtest.Wait(w, 30)
	if err := tape.End(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestAReplayIsKeptOnCourseAfterThePhysicsChange(t *testing.T) {
	l := simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit))
	saved := readSaved(t, record(t, l))
	want := playOut(t, simtest.Must(saved.Replay(l.Route, l.Spec))(t)).Hash()
	l.Route.Atmosphere.Gravity += 0.1 // as a correction would, with the files unchanged
	p := simtest.Must(saved.Replay(l.Route, l.Spec))(t)
	if got := playOut(t, p).Hash(); got != want || p.Drifts == 0 {
		t.Errorf("it ends on %s after %d drifts, want %s", got, p.Drifts, want)
	}
}

func TestUnusableFilesAreRefusedForTheRightReason(t *testing.T) {
	l := simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit))
	whole := string(record(t, l))
	lines := strings.SplitAfter(whole, "\n")
	for name, c := range map[string]struct {
		text string
		want error
	}{
		"empty":             {"", archive.ErrCutShort},
		"cut in the header": {whole[:40], archive.ErrCutShort},
		"cut in a snapshot": {whole[:len(lines[0])+100], archive.ErrCutShort},
		"an endless wait":   {strings.Replace(whole, `{"step":7000,"end"`, `{"step":7000000000000,"end"`, 1), archive.ErrDamaged},
		"too new":           {strings.Replace(whole, `"version":2`, `"version":99`, 1), archive.ErrTooNew},
		"a route":           {simtest.ThreeStations, archive.ErrForeign},
		"garbled":           {strings.Replace(whole, `"do":`, `"do"`, 1), archive.ErrDamaged},
		"a strange control": {strings.Replace(whole, `"P2"`, `"WARP"`, 1), archive.ErrDamaged},
		"a strange call":    {strings.Replace(whole, `"call":0`, `"call":99`, 1), archive.ErrDamaged},
	} {
		saved, err := Read(strings.NewReader(c.text))
		if err == nil {
			_, err = saved.Replay(l.Route, l.Spec)
		}
		if !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestARecordingCutShortGoesAsFarAsItsLastSnapshot(t *testing.T) {
	l := simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit))
	lines := bytes.SplitAfter(record(t, l), []byte("\n"))
	saved := readSaved(t, append(bytes.Join(lines[:6], nil), `{"step":60`...)) // after the controls at 40 s
	for name, w := range map[string]*sim.World{
		"replayed": playOut(t, simtest.Must(saved.Replay(l.Route, l.Spec))(t)),
		"resumed":  simtest.Must(saved.Resume(l.Route, l.Spec))(t),
	} {
		simtest.Near(t, "the time "+name, w.Elapsed(), 30, 0)
		says(t, w, "cut-short")
	}
	simtest.Near(t, "the time played by force", playOut(t, simtest.Must(forcing(saved).Replay(l.Route, l.Spec))(t)).Elapsed(), 40, 0)
}

func TestAMendedRecordingRunsThroughTheMomentOfTheCrash(t *testing.T) {
	l := simtest.Load(t, simtest.Files(busyLine, simtest.Unit))
	w := l.Start(t, sim.Options{Speed: new(0.0)})
	var earlier, cut, mended bytes.Buffer
	simtest.Must(Record(w, &earlier))(t)
	simtest.Wait(w, 7)
	simtest.Must(Record(w, &cut))(t)
	simtest.Do(t, w, "P2")
	simtest.Wait(w, 35)
	simtest.Do(t, w, "P0 B1")
	simtest.Wait(w, 12.34)
	cut.WriteString(`{"step":47`)
	if err := MendRecording(&mended, &cut); err != nil {
		t.Fatal(err)
	}
	p := simtest.Must(readSaved(t, mended.Bytes()).Replay(l.Route, l.Spec))(t)
	for p.World.Elapsed() < w.Elapsed() && p.Step() {
	}
	if p.World.Hash() != w.Hash() {
		t.Errorf("at %g s the replay is not as the run was at %g s", p.World.Elapsed(), w.Elapsed())
	}
	simtest.Near(t, "the time played", playOut(t, p).Elapsed(), 67, 0)
}

func TestChangedContentIsNamedAndForceReplaysTheControls(t *testing.T) {
	l := simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit))
	saved := readSaved(t, record(t, l))
	weaker := simtest.Unit
	weaker.Acceleration = 2
	for file, edited := range map[string]simtest.Loaded{
		"Test.csv":  simtest.Load(t, simtest.Files(simtest.ThreeStations+"250, .Pitch 15, .Section 0;4\n", simtest.Unit)),
		"train.dat": simtest.Load(t, simtest.Files(simtest.ThreeStations, weaker)),
	} {
		if _, err := saved.Replay(edited.Route, edited.Spec); !refusedFor(err, file) {
			t.Errorf("%s: got %v", file, err)
		}
		says(t, simtest.Must(saved.Resume(edited.Route, edited.Spec))(t), file)
		forced := playOut(t, simtest.Must(forcing(saved).Replay(edited.Route, edited.Spec))(t))
		if want := playOut(t, simtest.Must(readSaved(t, record(t, edited)).Replay(edited.Route, edited.Spec))(t)); forced.Hash() != want.Hash() {
			t.Errorf("%s: the forced replay is not the same controls on the new content", file)
		}
	}
	windows := simtest.Load(t, simtest.Files(strings.ReplaceAll(simtest.ThreeStations, "\n", "\r\n"), simtest.Unit))
	says(t, simtest.Must(saved.Resume(windows.Route, windows.Spec))(t), "")
}

func TestASaveWithAnAbsurdNumberIsRefusedOrSurvived(t *testing.T) {
	l := simtest.Load(t, simtest.Files(busyLine, simtest.Loco))
	w := l.Start(t, sim.Options{Computer: true, Safety: "uk"})
	simtest.Wait(w, 100)
	var save bytes.Buffer
	if err := Write(w, &save); err != nil {
		t.Fatal(err)
	}
	text, r := save.String(), rand.New(rand.NewPCG(0, 4))
	numbers := regexp.MustCompile(`:-?[0-9][0-9.e+-]*`).FindAllStringIndex(text, -1)
	refused := 0
	for range 4 * *simtest.Trials {
		at := simtest.Pick(r, numbers...)
		saved, err := Read(strings.NewReader(text[:at[0]+1] + simtest.Pick(r, "-7", "999", "-2000000000", "2000000000", "1e300") + text[at[1]:]))
		if err == nil {
			w, err = forcing(saved).Resume(l.Route, l.Spec)
		}
		if err != nil {
			refused++
			continue
		}
		simtest.Wait(w, 0.3)
		view.New(w).Fill(&content.Scene{}, view.Frame{Blend: 1})
		w.AppendAhead(nil, 1000)
		simtest.Do(t, w, "REWIND")
	}
	if refused == 0 {
		t.Error("nothing was refused")
	}
}

func TestASaveOpensWhateverTheOrderOfItsFiles(t *testing.T) {
	l := simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit))
	saved := readSaved(t, record(t, l))
	slices.Reverse(saved.header.Content)
	saved.header.Layout = nil
	says(t, simtest.Must(saved.Resume(l.Route, l.Spec))(t), "")
}

func forcing(s *File) *File {
	forced := *s
	forced.Force = true
	return &forced
}

func TestARunIsSavedAfterALimitOfATSPHasBeenLifted(t *testing.T) {
	l := simtest.Load(t, simtest.Files(simtest.ThreeStations+"210, .PLimit 0", simtest.Unit))
	w := l.Start(t, sim.Options{Computer: true, Safety: "ats"})
	simtest.Reach(t, w, 220)
	var file bytes.Buffer
	err := Write(w, &file)
	if err != nil {
		t.Fatal(err)
	}
	resumed := simtest.Must(readSaved(t, file.Bytes()).Resume(l.Route, l.Spec))(t)
	if resumed.Hash() != w.Hash() {
		t.Error("the resumed run is in another state")
	}
}

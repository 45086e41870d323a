package save

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"footplate/content"
	"footplate/content/units"
	"footplate/route"
	"footplate/route/routefile"
	"footplate/sim"
	"footplate/sim/internal/simtest"
	"footplate/sim/message"
	"footplate/sim/save/archive"
	"footplate/train"
	"footplate/train/stock"
)

func TestARecordingReplaysWhenWhatIsLoadedIsTheSame(t *testing.T) {
	text := edit(t, simtest.ThreeStations, "Birch", "Bérch")
	l := simtest.Load(t, simtest.Files(text, simtest.Unit))
	data := record(t, l)
	want := playOut(t, simtest.Must(readSaved(t, data).Replay(l.Route, l.Spec))(t)).Hash()
	utf16 := []byte{0xff, 0xfe}
	for _, r := range text {
		utf16 = append(utf16, byte(r), byte(r>>8))
	}
	noted := simtest.Files(text, simtest.Unit)
	noted[simtest.TrainPath+"/train.dat"].Data = []byte(simtest.Unit.Dat() + "; a note\n")
	eachVersion(t, data, func(t *testing.T, saved *File) {
		for name, library := range map[string]fstest.MapFS{
			"a comment and a mark": simtest.Files("\uFEFF; a note\n"+text, simtest.Unit),
			"another encoding":     simtest.Files(string(utf16), simtest.Unit),
			"a note in train.dat":  noted,
			"trees": simtest.Files("Structure.FreeObj(0) tree.b3d\n"+text+"300, .FreeObj 0;0;5\n4000, .FreeObj 0;0;5\n", simtest.Unit,
				"Railway/Object/tree.b3d", "[MeshBuilder]\nCube 1\n"),
		} {
			same := simtest.Load(t, library)
			p := simtest.Must(saved.Replay(same.Route, same.Spec))(t)
			if got := playOut(t, p).Hash(); got != want || p.Drifts > 0 {
				t.Errorf("with %s it ends on %s after %d drifts, want %s", name, got, p.Drifts, want)
			}
			says(t, p.World, "")
		}
		steeper := simtest.Load(t, simtest.Files(text+"250, .Pitch 1\n", simtest.Unit))
		if _, err := saved.Replay(steeper.Route, steeper.Spec); !refusedFor(err, "Test.csv") {
			t.Errorf("on other track: %v", err)
		}
	})
}

// builtinAfter loads a copy of the built-in line and train whose files have gone through an edit.
func builtinAfter(t *testing.T, change func(name, text string) string) simtest.Loaded {
	copied := fstest.MapFS{}
	var walk func(content.File)
	walk = func(f content.File) {
		for _, child := range f.List() {
			if child.IsDir() {
				walk(child)
			} else if !child.IsImage() {
				copied[child.Path()] = &fstest.MapFile{Data: []byte(change(child.Name(), string(simtest.Must(child.Read())(t))))}
			}
		}
	}
	for _, folder := range []string{"Railway/Route", "Train"} {
		f, _ := content.Builtin().Find(folder)
		walk(f)
	}
	library, ld := content.NewLibrary(copied, "library"), simtest.Must(content.NewLoader(content.LoaderOptions{}))(t)
	r := simtest.Must(routefile.Load(ld, simtest.Must(library.Open("library/Railway/Route/Footplate/Day.csv"))(t), route.Options{Scenery: route.NoScenery}))(t)
	return simtest.Loaded{Route: r, Spec: simtest.Must(train.Load(ld, simtest.Must(library.Open("library/Train/Footplate"))(t), train.Options{SkipCab: true, SkipExterior: true}))(t)}
}

func TestARecordingOfTheBuiltInLineOutlivesChangesToIt(t *testing.T) {
	w := builtinAfter(t, func(_, text string) string { return text }).Start(t, sim.Options{Speed: new(0.0)})
	var out bytes.Buffer
	tape := simtest.Must(Record(w, &out))(t)
	simtest.Do(t, w, "P3")
	simtest.Wait(w, 40)
	simtest.Do(t, w, "P0 B1")
	simtest.Wait(w, 25)
	if err := tape.End(); err != nil {
		t.Fatal(err)
	}
	later := builtinAfter(t, func(name, text string) string {
		switch name {
		case "Day.csv":
			return text + "\nWith Track\n25, .Section 0;2;4\n175, .Pitch 8, .Section 0;2;4\n" + fmt.Sprintf(stationAt, 25, "Depot", 50)
		case "train.dat":
			return simtest.Unit.Dat()
		}
		return text
	})
	eachVersion(t, out.Bytes(), func(t *testing.T, saved *File) {
		p := simtest.Must(saved.Replay(later.Route, later.Spec))(t)
		says(t, p.World, string(message.BuiltinChanged))
		for p.World.Elapsed() < 45 && p.Step() {
		}
		if h := p.World.Train().Handles(); h.Power != 0 || h.Brake != 1 {
			t.Errorf("between snapshots the handles are %+v", h)
		}
		end := playOut(t, p)
		simtest.Near(t, "the time", end.Elapsed(), w.Elapsed(), 0)
		simtest.Near(t, "the front", end.Status().At, w.Status().At, 0.5)
		if end.Report().Score != w.Report().Score || p.Drifts == 0 {
			t.Errorf("after %d drifts it ends with %+v", p.Drifts, end.Report())
		}
	})
}

func TestFingerprintsChangeOnlyWithTheirMethod(t *testing.T) {
	const method, want = 1, "7cd1a02b263c8564"
	parts := simtest.Start(t, busyLine[:strings.Index(busyLine, "500,")], simtest.Unit, sim.Options{}).Content.Layout().Parts
	if got := sim.Fingerprint(fmt.Append(nil, parts)); got != want || method != sim.FingerprintMethod {
		t.Errorf("the same content now gives %s: raise fingerprintMethod if a release has used it, and put both here", got)
	}
}

func TestAnEditThatChangesTheRunIsNamedOnResuming(t *testing.T) {
	for name, c := range map[string]struct {
		part message.Part
		edit func(*route.Route, *stock.Train)
	}{
		"a fixed coupler":       {message.TrainPart, func(_ *route.Route, s *stock.Train) { s.Cars[0].Coupler.Fixed = true }},
		"the brakes on parting": {message.TrainPart, func(_ *route.Route, s *stock.Train) { s.Cars[0].Coupler.Parting = stock.BothReleased }},
		"an electric engine":    {message.TrainPart, func(_ *route.Route, s *stock.Train) { s.Cars[0].Electric = true }},
		"when supervision runs": {message.TrainPart, func(_ *route.Route, s *stock.Train) { s.Supervised = stock.Always }},
		"the time to alight":    {message.StationsPart, func(r *route.Route, _ *stock.Train) { r.Stations[1].Alighting = 30 }},
		"where a train stands":  {message.TrafficPart, func(r *route.Route, _ *stock.Train) { r.OtherTrains[0].StandsAt = new(500.0) }},
		"the way that it faces": {message.TrafficPart, func(r *route.Route, _ *stock.Train) { r.OtherTrains[0].Reversed = true }},
		"the grip at speed": {message.TrackPart, func(r *route.Route, _ *stock.Train) {
			r.Rails[0].AdhesionFall.Replace(0, route.AdhesionFall{Loss: 0.03})
		}},
	} {
		l := simtest.Load(t, simtest.Files(shuntingLine, simtest.Unit, stabledFiles(simtest.Unit)...))
		saved := readSaved(t, save(t, l.Start(t, sim.Options{})))
		c.edit(l.Route, l.Spec.Stock)
		got := changeSince(&saved.header, simtest.Must(saved.Resume(l.Route, l.Spec))(t)).Parts
		if !slices.Contains(got, c.part) {
			t.Errorf("after changing %s, the parts that differ are %v", name, got)
		}
	}
}

func TestPathsThatAreNotUTF8SurviveInASave(t *testing.T) {
	l := simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit))
	l.Spec.Name = "Z\xfcge"
	origin := sim.Origin{Route: "/Stra\xdfe/\x83\x8b.csv", Train: "/Z\xfcge", Library: "/Stra\xdfe", Encoding: "shift_jis"}
	saved := readSaved(t, save(t, l.Start(t, sim.Options{Origin: origin})))
	got := saved.Options.Origin
	if got.Route != origin.Route || got.Train != origin.Train || got.Library != origin.Library || got.Encoding != origin.Encoding || saved.Train != l.Spec.Name {
		t.Errorf("got %+v and the train %q", got, saved.Train)
	}
}

func TestASaveSaysWhereItWasMade(t *testing.T) {
	far := edit(t, simtest.ThreeStations, birch, "")
	ash, towards := message.Message{ID: message.AtStation, Name: "Ash"}, message.Message{ID: message.TowardsStation, Name: "Cedar"}
	for at, want := range map[float64][2]message.Message{
		200:  {ash, ash},
		700:  {towards, {ID: message.BeforeStation, Name: "Cedar", Metres: 2000}},
		2350: {towards, {ID: message.BeforeStation, Name: "Cedar", Metres: 350}},
		3050: {{ID: message.AlongLine, Metres: 3040}, {ID: message.AlongLine, Metres: 3050}}, // version 1 has the middle of the first car
	} {
		data := save(t, simtest.Start(t, far, simtest.Unit, sim.Options{At: &at}))
		if got := [2]message.Message{readSaved(t, asVersion1(t, data)).Place, readSaved(t, data).Place}; got != want {
			t.Errorf("at %g m got %+v, want %+v", at, got, want)
		}
	}
}

// recordChatter writes a recording of some half minutes, in each of which much is logged.
func recordChatter(t testing.TB, l simtest.Loaded, out io.Writer, halfMinutes int) *sim.World {
	w := l.Start(t, sim.Options{})
	tape := simtest.Must(Record(w, out))(t)
	for n := range halfMinutes {
		simtest.Do(t, w, strings.Repeat("JUMP1 ", 40))
		simtest.Wait(w, 30)
		if n%5 == 3 {
			simtest.Do(t, w, "REWIND")
		}
	}
	if err := tape.End(); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestARecordingGrowsInStepWithItsLength(t *testing.T) {
	l := simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit))
	var short, long bytes.Buffer
	recordChatter(t, l, &short, 10)
	w := recordChatter(t, l, &long, 40)
	if long.Len() > 4*short.Len() {
		t.Errorf("%d bytes become %d in four times as long", short.Len(), long.Len())
	}
	eachVersion(t, long.Bytes(), func(t *testing.T, saved *File) {
		held := 0
		for _, e := range saved.stored.Entries {
			held += len(e.State)
		}
		p := simtest.Must(saved.Replay(l.Route, l.Spec))(t)
		if held > long.Len() || playOut(t, p).Hash() != w.Hash() || p.Drifts > 0 || simtest.Must(saved.Resume(l.Route, l.Spec))(t).Hash() != w.Hash() {
			t.Errorf("it holds %d bytes of %d, drifts %d times, or has lost part of its log", held, long.Len(), p.Drifts)
		}
	})
}

func BenchmarkRecording(b *testing.B) {
	l := simtest.Load(b, simtest.Files(simtest.ThreeStations, simtest.Unit))
	for _, halfMinutes := range []int{30, 240} {
		b.Run(fmt.Sprint(halfMinutes/2, " minutes"), func(b *testing.B) {
			var out bytes.Buffer
			for b.Loop() {
				out.Reset()
				recordChatter(b, l, &out, halfMinutes)
				playOut(b, simtest.Must(readSaved(b, out.Bytes()).Replay(l.Route, l.Spec))(b))
			}
			b.ReportMetric(float64(2*out.Len()/halfMinutes), "bytes/minute")
		})
	}
}

func TestAFullRecordingEndsWholeAndSaysSo(t *testing.T) {
	l := simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit))
	w := l.Start(t, sim.Options{Computer: true})
	var out bytes.Buffer
	tape := simtest.Must(Record(w, &out))(t)
	tape.file.Room = out.Len()
	simtest.Wait(w, 125)
	if err := tape.End(); err != nil {
		t.Fatal(err)
	}
	says(t, w, string(message.RecordingFull))
	played := playOut(t, simtest.Must(readSaved(t, out.Bytes()).Replay(l.Route, l.Spec))(t))
	simtest.Near(t, "the time played", played.Elapsed(), 30, 0)
	says(t, played, "")
}

func TestAbsurdNumbersInASaveAreRefused(t *testing.T) {
	l := simtest.Load(t, simtest.Files(busyLine, simtest.Unit))
	edited := simtest.Load(t, simtest.Files(busyLine+"250, .Pitch 1\n", simtest.Unit))
	data := save(t, l.Start(t, sim.Options{Safety: "uk"}))
	for _, data := range [][]byte{data, asVersion1(t, data)} {
		header, state, _ := bytes.Cut(data, []byte("\n"))
		for _, damage := range strings.Fields(`speed_ms:1e308 speed_ms:-2e4 wheel_speed_ms:1e308 cylinder_pa:1e308 pipe_pa:-1e200 position_m:1e308
			position_m:9e9 ticks:9000000000000000000 ticks:-5 epoch_s:1e308 epoch_s:-9e9 from_m:1e308 rate:1e300 gain:1e308 load:1e308 effort_ms2:1e99`) {
			key, value, _ := strings.Cut(damage, ":")
			last := regexp.MustCompile(`"` + key + `":[^,}]*`).FindIndex(state)
			text := fmt.Sprintf("%s\n%s%q:%s%s", header, state[:last[0]], key, value, state[last[1]:])
			for _, on := range []simtest.Loaded{l, edited} {
				saved, err := Read(strings.NewReader(text))
				if err == nil {
					_, err = saved.Resume(on.Route, on.Spec)
				}
				if !errors.Is(err, archive.ErrDamaged) && !errors.Is(err, ErrMisfit) {
					t.Errorf("%s gives %v", damage, err)
				}
			}
		}
	}
}

func TestAStateThatCouldNotBeReadIsNotSaved(t *testing.T) {
	w := simtest.Start(t, simtest.ThreeStations, simtest.Unit, sim.Options{})
	w.State.Tally.From = 1e300
	var out bytes.Buffer
	if err := Write(w, &out); err == nil || out.Len() > 0 {
		t.Errorf("it wrote %d bytes, with the error %v", out.Len(), err)
	}
}

// refusedFor reports whether an error refuses a replay because a file has changed.
func refusedFor(err error, file string) bool {
	changed, ok := errors.AsType[*ChangedError](err)
	return ok && slices.Contains(changed.Files, file)
}

func TestTheEnglishOfVersion1IsKeptAndIsNoDrift(t *testing.T) {
	l := simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit))
	w := l.Start(t, sim.Options{At: new(800.0), Speed: new(20.0)})
	var out bytes.Buffer
	recording := simtest.Must(Record(w, &out))(t)
	simtest.Wait(w, 65)
	simtest.Do(t, w, "JUMP1")
	if err := recording.End(); err != nil {
		t.Fatal(err)
	}
	old := asVersion1(t, out.Bytes())
	for id, text := range map[message.ID]string{
		message.Overspeed: "Ran 22 km/h over the limit of 50 km/h", message.RanThroughStop: "Ran through Birch", message.Jumped: "Moved to Ash",
	} {
		old = regexp.MustCompile(`"message":\{"id":"`+string(id)+`".*?\}`).ReplaceAllLiteral(old, fmt.Appendf(nil, `"text":%q`, text))
	}
	log := simtest.Must(readSaved(t, old).Resume(l.Route, l.Spec))(t).Report().Log
	for _, want := range []message.Message{
		{ID: message.Overspeed, Speed: units.FromKMH(22), Limit: units.FromKMH(50)}, {ID: message.RanThroughStop, Name: "Birch"}, message.Plain("Moved to Ash"),
	} {
		if !slices.ContainsFunc(log, func(e sim.LogEntry) bool { return e.Message == want }) {
			t.Errorf("%+v is not in %+v", want, log)
		}
	}
	p := simtest.Must(readSaved(t, old).Replay(l.Route, l.Spec))(t)
	if playOut(t, p).Hash() != w.Hash() || p.Drifts > 0 {
		t.Errorf("after %d drifts the log is %+v", p.Drifts, p.World.Report().Log)
	}
}

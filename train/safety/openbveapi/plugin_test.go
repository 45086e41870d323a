package openbveapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"footplate/content"
	"footplate/content/plugin/disk"
	"footplate/content/plugin/dotnet/interp"
	"footplate/train/controls"
)

func echoFiles(t testing.TB) fstest.MapFS {
	t.Helper()
	data, err := os.ReadFile("testdata/Echo.dll")
	if err != nil {
		t.Fatal(err)
	}
	return fstest.MapFS{"Echo.dll": {Data: data}, "Settings/echo.cfg": {Data: []byte("60")}}
}

func configOf(files fstest.MapFS) Config {
	return Config{Disk: disk.New(`C:\train`, content.NewLibrary(files, "test").Root()), Path: `C:\train\Echo.dll`, TrainFolder: `C:\train`, Seed: 7}
}

func loadEcho(t testing.TB) *Plugin {
	t.Helper()
	p, err := Load(configOf(echoFiles(t)))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func said(p *Plugin) (texts []string) {
	for _, e := range p.Events() {
		texts = append(texts, e.Text)
	}
	return texts
}

func TestEveryCallReachesThePlugin(t *testing.T) {
	p := loadEcho(t)
	p.SetVehicleSpecs(Specs{PowerNotches: 4, BrakeType: AutomaticAirBrake, BrakeNotches: 8, HoldBrake: true, Cars: 3})
	p.Initialize(OnService)
	p.SetReverser(-1)
	p.SetPower(2)
	p.SetBrake(3)
	p.KeyUp(key(controls.KeyHeadlights))
	p.HornBlow(MusicHorn)
	p.DoorChange(NoDoors, BothDoors)
	p.SetSignal([]Signal{{4, 0}, {2, 350.5}})
	p.SetBeacon(Beacon{Type: 44000, Data: 180, Signal: Signal{Aspect: 1}})
	p.SetStations([]Station{{Name: "First"}, {Name: "Last", StopPosition: 900, Doors: RightDoors, StopMode: PlayerStop}})
	p.KeyDown(key(controls.KeyS))
	p.Elapse(&Input{Vehicle: Vehicle{Location: 12.5, BrakePipe: 490000}, Ahead: &TrainAhead{Distance: 800},
		Time: 36000.5, Elapsed: 0.25, Camera: Exterior, Language: "fr-FR", Destination: 6})
	want := []string{"4 AutomaticAirBrake 2 6 3", "OnService", "reverser -1", "power 2", "brake 3", "up Headlights", "Music", "None Both", "2 2 350.5",
		"180 1;", "12.5 490000 800 36000.5 250 Exterior fr-FR 6 Last 900 True PlayerStop 15 2020-01-01T10:00:00"}
	got := said(p)
	if p.Err() != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v\nwant %q", got, p.Err(), want)
	}
}

func TestAnswersReachTheHost(t *testing.T) {
	p := loadEcho(t)
	in := Input{Handles: Handles{Reverser: 1, Power: 3, HoldBrake: true}, Settings: Settings{Headlights: 1}}
	out := p.Elapse(&in)
	if out != (Output{Handles: in.Handles, Settings: in.Settings}) {
		t.Errorf("at rest: got %+v", out)
	}
	in.Vehicle.Speed = 20
	out = p.Elapse(&in)
	panel := p.AppendPanel(nil)
	if out != (Output{Handles: Handles{Reverser: 1, Brake: 9, ConstantSpeed: true}, Settings: Settings{Locked, 2}}) ||
		len(panel) != 4 || panel[3] != 72 {
		t.Errorf("too fast: got %+v and the panel %v", out, panel)
	}
	handles, response := p.PerformAI(in.Handles, 1)
	if p.AISupport() != BasicAI || handles.Power != 4 || response != MediumResponse {
		t.Errorf("the computer driver: got %+v, %v", handles, response)
	}
	p.KeyDown(key(controls.KeyB2))
	want := []Event{{Kind: AddScore, Points: -5, Text: "late", Colour: Red}, {Kind: OpenDoors, Doors: RightDoors}, {Kind: CloseDoors, Doors: BothDoors}, {Kind: Notice, Text: "box"}}
	got := p.Events()
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestSoundsStartChangeStopAndEnd(t *testing.T) {
	p := loadEcho(t)
	step := func(k Key, playing int, want ...Event) {
		t.Helper()
		p.KeyDown(k)
		p.Elapse(&Input{})
		got := p.Events()
		if !slices.Equal(got, want) || p.AppendPanel(nil)[1] != playing {
			t.Errorf("key %d: got %+v and the panel %v", k, got, p.AppendPanel(nil))
		}
	}
	bell, hum := Sound{ID: 1, Index: 1, Car: -1, Volume: 1, Pitch: 1}, Sound{ID: 2, Index: 2, Car: 3, Volume: 0.5, Pitch: 1, Looped: true}
	step(key(controls.KeyA1), 1, Event{Kind: PlaySound, Sound: bell}, Event{Kind: PlaySound, Sound: hum})
	hum.Pitch = 2
	step(key(controls.KeyA2), 1, Event{Kind: AdjustSound, Sound: hum})
	p.EndSounds(func(s Sound) bool { return !s.Looped })
	step(key(controls.KeyB1), 0, Event{Kind: StopSound, Sound: hum})
	p.KeyDown(key(controls.KeyA1))
	for range MaxSounds {
		p.KeyDown(key(controls.KeyC2))
	}
	if len(p.Sounds()) != MaxSounds || !p.Sounds()[0].Looped {
		t.Errorf("%d sounds play, the oldest being %+v", len(p.Sounds()), p.Sounds()[0])
	}
}

func TestLoadSaysWhyItFailed(t *testing.T) {
	whole := echoFiles(t)["Echo.dll"].Data
	for words, files := range map[string]fstest.MapFS{
		"it does not exist":                         {},
		"it is not a .NET assembly":                 {"Echo.dll": {Data: []byte("text")}},
		"it is damaged":                             {"Echo.dll": {Data: whole[:len(whole)/2]}},
		"it declined to start: echo.cfg is missing": {"Echo.dll": {Data: whole}},
		"is missing; it also refers to the network": {"Echo.dll": {Data: bytes.ReplaceAll(whole, []byte("System.Linq"), []byte("System.Net."))}},
		"none of its types implements IRuntime":     {"Echo.dll": {Data: bytes.ReplaceAll(whole, []byte("IRuntime"), []byte("IRuntimX"))}},
		"it failed with System.FormatException":     {"Echo.dll": {Data: whole}, "settings/echo.cfg": {Data: []byte("fast")}},
	} {
		_, err := Load(configOf(files))
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}

func TestDescribeNamesWhatIsLacking(t *testing.T) {
	files := echoFiles(t)
	files["Echo.dll"].Data = bytes.ReplaceAll(files["Echo.dll"].Data, []byte("get_Cars"), []byte("get_Cats"))
	config := configOf(files)
	got, err := Describe(config.Disk, config.Path)
	const member = "OpenBveApi.Runtime.VehicleSpecs::get_Cats()"
	if err != nil || !slices.Equal(got.Lacks, []interp.Lack{{Member: member}}) {
		t.Fatalf("got %+v, %v", got, err)
	}
	p, err := Load(config)
	if err != nil {
		t.Fatalf("a member that is not reached matters: %v", err)
	}
	p.SetVehicleSpecs(Specs{})
	if p.Err() == nil || !strings.Contains(p.Err().Error(), member) {
		t.Errorf("on reaching it: got %v", p.Err())
	}
}

func stored(t testing.TB, p *Plugin) []byte {
	t.Helper()
	data, err := json.Marshal(p.Snapshot())
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func resume(t *testing.T, data []byte) *Plugin {
	t.Helper()
	var s Snapshot
	err := json.Unmarshal(data, &s)
	if err != nil {
		t.Fatal(err)
	}
	p, err := Resume(Config{Disk: configOf(echoFiles(t)).Disk}, s)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// busy gives a plug-in some of every kind of state.
func busy(p *Plugin) *Plugin {
	p.SetStations([]Station{{Name: "Only"}})
	p.KeyDown(key(controls.KeyA1))
	p.SetBeacon(Beacon{Type: 1, Data: 20, Signal: Signal{Aspect: 4}})
	p.Elapse(&Input{Time: 100})
	return p
}

func TestAStoppedPluginDoesNothingUntilItIsResumed(t *testing.T) {
	p := busy(loadEcho(t))
	before := stored(t, p)
	p.KeyDown(key(controls.KeyC1))
	in := Input{Vehicle: Vehicle{Speed: 99}, Handles: Handles{Power: 1}}
	var fault *interp.Fault
	if !errors.As(p.Err(), &fault) || fault.Cause != interp.Limit || p.Elapse(&in).Handles != in.Handles || len(p.Events())+len(p.Sounds()) > 0 {
		t.Fatalf("got %v and the sounds %v", p.Err(), p.Sounds())
	}
	if resume(t, stored(t, p)).Err() == nil {
		t.Error("a save of the stopped plug-in runs")
	}
	p = resume(t, before)
	if p.Elapse(&in).Handles.Brake != 9 || len(p.Sounds()) != 2 {
		t.Errorf("after a rewind: got %v and the sounds %v", p.Err(), p.Sounds())
	}
}

// The stored file is of version 1 and must never be made again: it stands for users' saves.
func TestASaveGoesOnAsTheFirstRunDoes(t *testing.T) {
	old, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	steady := busy(loadEcho(t))
	plugins := []*Plugin{steady, resume(t, stored(t, steady)), resume(t, old)}
	for _, p := range plugins {
		p.SetBeacon(Beacon{Type: 1, Data: 30})
		p.KeyDown(key(controls.KeyB1))
		p.Elapse(&Input{Time: 101})
	}
	for i, p := range plugins {
		if p.Err() != nil || !bytes.Equal(stored(t, p), stored(t, steady)) {
			t.Errorf("plug-in %d has another state: %v", i, p.Err())
		}
	}
	if !slices.Contains(said(steady), "30 4;0;") {
		t.Error("the dictionary or the file was lost")
	}
}

func TestASnapshotThatDisagreesWithItselfIsRefused(t *testing.T) {
	s := busy(loadEcho(t)).Snapshot()
	s.Sounds = nil
	_, err := Resume(configOf(echoFiles(t)), s)
	if !errors.Is(err, interp.ErrDamagedSnapshot) {
		t.Errorf("got %v", err)
	}
}

func key(k controls.Key) Key { return Key(k - controls.KeyS) }

func TestAnEndlessPitchBecomesOneThatASaveCanHold(t *testing.T) {
	p := loadEcho(t)
	p.KeyDown(key(controls.KeyA1))
	*p.handles().Fields[1].Field(soundPitch) = interp.Float(math.Inf(1))
	p.Elapse(&Input{})
	pitch := p.Snapshot().Sounds[1].Pitch
	if pitch < 100 || pitch > 1e12 {
		t.Errorf("the pitch is %g", pitch)
	}
}

package openbveapi

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"footplate/content"
	"footplate/content/plugin/disk"
)

// benchmarked loads the DLL that FOOTPLATE_PLUGIN names, or else our own. Its train is the folder
// that FOOTPLATE_TRAIN names, or else its own folder.
func benchmarked(b *testing.B) *Plugin {
	path := os.Getenv("FOOTPLATE_PLUGIN")
	if path == "" {
		return loadEcho(b)
	}
	train := cmp.Or(os.Getenv("FOOTPLATE_TRAIN"), filepath.Dir(path))
	library, err := content.OpenLibrary(train)
	if err != nil {
		b.Fatal(err)
	}
	inside, err := filepath.Rel(train, path)
	if err != nil {
		b.Fatal(err)
	}
	p, err := Load(Config{Disk: disk.New(`C:\train`, library.Root()), Path: `C:\train\` + inside, TrainFolder: `C:\train`})
	if err != nil {
		b.Fatal(err)
	}
	p.SetVehicleSpecs(Specs{PowerNotches: 4, BrakeNotches: 7, Cars: 2})
	p.SetStations([]Station{{Name: "First", StopPosition: 50}, {Name: "Last", StopPosition: 5000}})
	p.Initialize(OnService)
	p.Elapse(&Input{Time: 36000})
	return p
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		benchmarked(b)
	}
}

func BenchmarkTick(b *testing.B) {
	p := benchmarked(b)
	in := Input{Vehicle: Vehicle{Speed: 10}, Handles: Handles{Reverser: 1, Power: 2}, Time: 36000, Elapsed: 0.01, Language: "en-US"}
	var panel []int
	b.ReportAllocs()
	for b.Loop() {
		in.Time += in.Elapsed
		in.Vehicle.Location += in.Vehicle.Speed * in.Elapsed
		in.Settings = p.Elapse(&in).Settings
		panel = p.AppendPanel(panel[:0])
		p.Events()
	}
	if p.Err() != nil {
		b.Fatal(p.Err())
	}
	b.ReportMetric(float64(p.m.Used()), "instructions")
}

func BenchmarkSnapshot(b *testing.B) {
	p := benchmarked(b)
	for b.Loop() {
		p.Snapshot()
	}
	b.ReportMetric(float64(len(stored(b, p))), "bytes")
}

func BenchmarkRestore(b *testing.B) {
	p := benchmarked(b)
	s := p.Snapshot()
	for b.Loop() {
		err := p.restore(s)
		if err != nil {
			b.Fatal(err)
		}
	}
}

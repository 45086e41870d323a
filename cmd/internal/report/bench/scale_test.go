package bench

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"footplate/content"
	"footplate/render"
	"footplate/render/clock"
	"footplate/route"
	"footplate/route/routefile"
	"footplate/sim"
	"footplate/sim/view"
	"footplate/train"
)

// A line describes a generated route. The counts are for each 25 m.
type line struct {
	kilometres               int
	objects, animated, panes int
}

// The usual line has the length, objects, triangles and textures of Cross-City South.
var (
	usual = line{kilometres: 26, objects: 12}
	long  = line{kilometres: 260, objects: 12}
	dense = line{kilometres: 26, objects: 120, animated: 84, panes: 210} // 2,000 and 5,000 in 600 m
)

const kinds = 240 // of object, each with a texture of its own

func (l line) files() fstest.MapFS {
	random, files := rand.New(rand.NewPCG(1, 1)), fstest.MapFS{}
	object := func(name, text string) { files["Railway/Object/"+name] = &fstest.MapFile{Data: []byte(text)} }
	const pane = "CreateMeshBuilder\nAddVertex,-0.5,0,0\nAddVertex,-0.5,1,0\nAddVertex,0.5,1,0\nAddVertex,0.5,0,0\nAddFace,0,1,2,3\n"
	object("ground.csv", "CreateMeshBuilder\nCube,150,0.1,13\nTranslate,0,-0.5,12.5\nSetColor,60,110,50")
	object("pane.csv", pane+"SetColor,200,220,255,60")
	object("vane.csv", pane)
	object("vane.animated", "[Object]\nStates = vane.csv\nRotateZFunction = time")
	var text strings.Builder
	text.WriteString("With Structure\n.Ground(0) ground.csv\n.FreeObj(1000) vane.animated\n.FreeObj(1001) pane.csv\n")
	for i := range kinds {
		object(fmt.Sprint(i, ".png"), noise(random, 32<<(i%4), i%5 == 0))
		shape := "CreateMeshBuilder\nCylinder,6,0.8,1,4\nTranslate,0,1.5,0\n"
		for v := range 12 {
			shape += fmt.Sprintf("SetTextureCoordinates,%d,%d,%d\n", v, v/2, v%2)
		}
		object(fmt.Sprint(i, ".csv"), shape+fmt.Sprintf("LoadTexture,%d.png", i))
		fmt.Fprintf(&text, ".FreeObj(%d) %d.csv\n", i, i)
	}
	text.WriteString("With Track\n0, .Limit 100\n")
	for at := 0; at < 1000*l.kilometres; at += 25 {
		fmt.Fprintf(&text, "%d, .Curve %d\n", at, [...]int{0, 4000, 0, -4000}[at/1000%4])
		for i := range l.objects + l.animated + l.panes {
			kind := random.IntN(kinds)
			if i >= l.objects {
				kind = 1000 + min((i-l.objects)/l.animated, 1)
			}
			x := (4 + 40*random.Float64()) * float64(1-2*(i%2))
			fmt.Fprintf(&text, "%.1f, .FreeObj 0;%d;%.1f;%d\n", float64(at)+24*random.Float64(), kind, x, kind/1000*random.IntN(8))
		}
	}
	files["Railway/Route/line.csv"] = &fstest.MapFile{Data: []byte(text.String())}
	return files
}

func noise(random *rand.Rand, side int, holes bool) string {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		if shade := uint8(128 + random.IntN(128)); !holes || i/4%3 != 0 {
			img.SetNRGBA(i%side, i/side, color.NRGBA{shade, shade, 120, 255})
		}
	}
	var file bytes.Buffer
	png.Encode(&file, img)
	return file.String()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func loadLine(t testing.TB, files fstest.MapFS) *route.Route {
	ld, _ := content.NewLoader(content.LoaderOptions{})
	f, _ := content.NewLibrary(files, "").Root().Find("Railway/Route/line.csv")
	r, err := routefile.Load(ld, f, route.Options{})
	check(t, err)
	return r
}

// ride puts the built-in train on a route, and opens a renderer.
func ride(t testing.TB, r *route.Route, options sim.Options, size image.Point) (*sim.World, *render.Renderer) {
	ld, _ := content.NewLoader(content.LoaderOptions{})
	dir, _ := content.Builtin().Find("Train/Footplate")
	spec, err := train.Load(ld, dir, train.Options{})
	check(t, err)
	w, err := sim.New(r, spec, options)
	check(t, err)
	runtime.LockOSThread()
	renderer, err := render.NewOffscreen(size, render.Options{Filter: render.Bilinear})
	if err != nil {
		t.Skip(err)
	}
	return w, renderer
}

func BenchmarkLoad(b *testing.B) {
	for _, l := range []line{usual, long, dense} {
		b.Run(fmt.Sprintf("%+v", l), func(b *testing.B) {
			files := l.files()
			for b.Loop() {
				loadLine(b, files)
			}
		})
	}
}

// BenchmarkFrames runs at 90 km/h near the far end of each line.
func BenchmarkFrames(b *testing.B) {
	for _, c := range []struct {
		name     string
		line     line
		distance float64
	}{{"usual", usual, 0}, {"long", long, 0}, {"dense", dense, 0}, {"5km", usual, 5000}} {
		b.Run(c.name, func(b *testing.B) {
			const frames = 300
			r, size := loadLine(b, c.line.files()), image.Pt(1280, 720)
			from := float64(1000*c.line.kilometres-6000) / 4000
			from = 4000 * float64(int(from)) // where the curves are the same on every line
			var result Result
			for b.Loop() {
				w, renderer := ride(b, r, sim.Options{}, size)
				view := view.New(w)
				view.Distance = c.distance
				result = Course{w, view, from, from + 25.0*frames/60, frames, size}.Run(renderer, clock.Now())
				renderer.Close()
			}
			b.ReportMetric(result.Mean, "ms/frame")
			b.ReportMetric(result.Draws, "draws")
			b.ReportMetric(result.Triangles, "triangles")
			b.ReportMetric(result.GraphicsMemory, "graphics-MiB")
			b.ReportMetric(100*result.AlphaSectionsUploaded/max(result.AlphaSections, 1), "%sections-uploaded")
		})
	}
}

// BenchmarkHour has the computer drive for an hour, with a small frame each half second.
func BenchmarkHour(b *testing.B) {
	r, size := loadLine(b, long.files()), image.Pt(160, 90)
	for b.Loop() {
		w, renderer := ride(b, r, sim.Options{Computer: true}, size)
		v, scene := view.New(w), &content.Scene{}
		for frame := 1; frame <= 2*3600; frame++ {
			for range time.Second / 2 / sim.Tick {
				w.Step()
			}
			v.Fill(scene, view.Frame{})
			renderer.Complete(r.Grid, scene, size, nil)
			renderer.Clear(size, color.NRGBA{})
			renderer.Draw(r.Grid, scene, image.Rectangle{Max: size})
			renderer.Finish()
			if minutes := frame / 120; frame == 10*120 || frame == 60*120 {
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(memory.HeapAlloc)/mebibyte, fmt.Sprintf("heap-MiB@%dmin", minutes))
				b.ReportMetric(float64(renderer.Stats().GraphicsBytes)/mebibyte, fmt.Sprintf("graphics-MiB@%dmin", minutes))
			}
		}
		b.ReportMetric(w.Train().Front()/1000, "km")
		renderer.Close()
	}
}

func TestALongerLineDrawsAndHoldsNoMore(t *testing.T) {
	var results [2]Result
	for i, kilometres := range []int{2, 20} {
		size := image.Pt(160, 90)
		w, renderer := ride(t, loadLine(t, line{kilometres: kilometres, objects: 2}.files()), sim.Options{}, size)
		results[i] = Course{w, view.New(w), 500, 501, 3, size}.Run(renderer, clock.Now())
		renderer.Close()
	}
	if short, long := results[0], results[1]; short.Triangles == 0 || short.Triangles != long.Triangles || short.Blocks != long.Blocks {
		t.Errorf("%+v\n%+v", short, long)
	}
}

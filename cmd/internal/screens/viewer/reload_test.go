package viewer

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"footplate/cmd/internal/gui/screen/screentest"
	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/route"
)

// describeRoute writes out all of a route that an edit could change, with meshes and images by value.
func describeRoute(r *route.Route) string {
	var b strings.Builder
	describe := func(m *mesh.Mesh) {
		if m == nil {
			return
		}
		fmt.Fprintln(&b, m.Vertices, m.Indices, m.Faces)
		for _, material := range m.Materials {
			if material.Day != nil && !strings.HasPrefix(material.Day.Name(), "built-in") {
				picture, err := material.Day.Decode()
				fmt.Fprintln(&b, material.Day.Name(), picture, err)
			}
		}
	}
	fmt.Fprintln(&b, r.Segments(), r.LaidRails(), r.Limits, r.Sections, r.Beacons, eventsOf(r), placesOf(r))
	seen := map[*mesh.Mesh]bool{}
	for id := range r.Grid.Len() {
		for _, p := range r.Grid.Block(route.BlockID(id)).Placements {
			if fmt.Fprintln(&b, id, p.Transform, p.Cause.File, p.Cause.Source); !seen[p.Mesh] {
				seen[p.Mesh] = true
				describe(p.Mesh)
			}
		}
	}
	for _, a := range r.Grid.Animated() {
		for _, part := range a.Object.Parts {
			fmt.Fprintln(&b, a.Transform, a.Section, part.Position)
			for _, m := range part.States {
				describe(m)
			}
		}
	}
	return b.String()
}

// editAtRandom saves, breaks, removes or renames some file.
func (w testLibrary) editAtRandom(random *rand.Rand) {
	n := random.IntN(5)
	one := func(of ...string) string { return of[random.IntN(len(of))] }
	colour := color.NRGBA{uint8(60 * n), 255 - uint8(60*n), 0, 255}
	switch random.IntN(9) {
	case 0, 1:
		w.save(linePath, strings.NewReplacer(".Curve 0", fmt.Sprint(".Curve ", 400*n), "1;-9", fmt.Sprint("1;-", 7+random.IntN(2)),
			"(0) board.b3d", "(0) "+one("board.b3d", `Sub\other.b3d ?? board.b3d`, "BOARD.b3d")).Replace(lineText))
	case 2:
		w.save(partPath, fmt.Sprintf("$Rnd(120;200), .FreeObj 0;%d;-4;0, .Limit %d\n", n%3, 10*n))
	case 3:
		w.save(one(boardPath, "Railway/Object/sub/other.b3d"), board(float64(2+n), one("paint.png", "more.png", `..\paint.png`))+one("", "Nonsense"))
	case 4, 5:
		w.save(one(paintPath, "Railway/Object/more.png", "Railway/Object/sub/paint.png"), one(paint(colour), paint(colour), "no picture"))
	case 6:
		w.save("Railway/Object/vane.animated", fmt.Sprintf("[Object]\nStates = %s\nPosition = 0, %d, 0\nStateFunction = 0\n", one("board.b3d", `sub\other.b3d`), n))
	case 7:
		w.must(os.RemoveAll(w.path(one(partPath, boardPath, paintPath, "Railway/Object/sub"))))
	case 8:
		_ = os.Rename(w.path(paintPath), w.path("Railway/Object/more.png")) // if it is there
	}
}

// catchUp waits until the viewer shows the files as they now are, whatever their faults. A station
// that is renamed last of all tells when that is.
func (s author) catchUp(mark int) {
	s.t.Helper()
	name := fmt.Sprint("Mark", mark)
	s.save("Railway/Route/mark.include", "950, .Sta "+name+";P\n")
	s.Until("every edit is shown", func() bool {
		s.viewer.AcceptWithErrors()
		return s.viewer.Stations[len(s.viewer.Stations)-1].Name == name
	})
}

func TestReloadedWorldEqualsAFreshLoadAfterAnyEdits(t *testing.T) {
	const cycles, edits = 12, 4
	for seed := range uint64(3) {
		w, random := newTestLibrary(t), rand.New(rand.NewPCG(seed, 1))
		w.save("Railway/Route/mark.include", "")
		w.save("Railway/Route/whole.csv", "$Include(line.csv)\n$Include(mark.include)\n")
		o := Options{Distance: 150}
		o.Seed = seed
		s := w.view("Railway/Route/whole.csv", screentest.NewDrawn, image.Pt(160, 120), o)
		s.Press("I", "H")
		for cycle := range cycles {
			for range 1 + random.IntN(edits) {
				if w.editAtRandom(random); random.IntN(2) == 0 {
					s.Do()
				}
			}
			s.catchUp(cycle)
			fresh, err := OpenRoute(w.file("Railway/Route/whole.csv"), o)
			w.must(err)
			if describeRoute(s.viewer.Route) != describeRoute(fresh.Route) {
				t.Fatalf("seed %d, round %d: the routes differ", seed, cycle)
			}
			s.viewer.verifying.Wait()
			found := func(l *RouteViewer) []diag.Diagnostic {
				l.Value.loader.Verify()
				all := l.Value.loader.Diagnostics()
				for i := range all {
					all[i].Count = 0 // which each Verify adds to
				}
				return all
			}
			if !reflect.DeepEqual(found(s.viewer), found(fresh)) {
				t.Fatalf("seed %d, round %d: found\n%v\nbut afresh\n%v", seed, cycle, found(s.viewer), found(fresh))
			}
			s.comparePictures(fresh)
		}
		s.Press("I")
	}
}

// comparePictures checks that a viewer which has only just opened draws what this one does.
func (s author) comparePictures(fresh *RouteViewer) {
	s.t.Helper()
	reloaded := s.Picture("reloaded")
	fresh.PictureOnly, fresh.paused = true, true
	s.Push(fresh)
	if !bytes.Equal(reloaded.Pix, s.Picture("fresh").Pix) {
		s.t.Fatal("the pictures differ")
	}
	s.Pop()
	s.viewer.waitForScene = true
	s.Do()
}

func TestSaveBakesOnlyTheBlocksThatItTouches(t *testing.T) {
	s := newTestLibrary(t).view(linePath, screentest.NewDrawn, image.Pt(160, 120), Options{})
	s.Press("I")
	s.Until("all is baked", func() bool { return s.Renderer.Stats().Pending == 0 })
	made := func(name, text string) int {
		s.edit(name, text)
		return s.Renderer.Stats().NewBuffers
	}
	if n := made(linePath, "; only a remark\n"+lineText); n != 0 {
		t.Errorf("a remark made %d buffers", n)
	}
	const boardAndVane = 4
	if n := made(paintPath, paint(green)); n == 0 || n > boardAndVane || pixelsOf(s.Picture("green"), green) == 0 {
		t.Errorf("a texture made %d buffers, or is not shown", n)
	}
}

func TestSavedObjectOrTextureIsShownWithoutReadingTheRouteAgain(t *testing.T) {
	s := newTestLibrary(t).view(linePath, screentest.NewDrawn, image.Pt(96, 64), Options{Distance: 150})
	for _, edit := range []struct {
		name, text string
		reads      bool
	}{
		{boardPath, board(5, "paint.png"), false},
		{paintPath, paint(green), false},
		{linePath, "; only a remark\n" + lineText, true},
		{boardPath, board(2, "paint.png"), false},
	} {
		before := s.viewer.Route
		s.edit(edit.name, edit.text)
		fresh, err := OpenRoute(s.file(linePath), Options{})
		s.must(err)
		read := s.viewer.Rail(0) != before.Rail(0)
		if read != edit.reads || describeRoute(s.viewer.Route) != describeRoute(fresh.Route) {
			t.Errorf("after a save of %s, the text was read again: %v; or the route differs from a fresh one", edit.name, read)
		}
		s.must(fresh.Close())
	}
}

// contents returns the bytes of each file in the library, and nothing for each folder.
func (w testLibrary) contents() map[string]string {
	all := map[string]string{}
	w.must(filepath.WalkDir(w.dir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		all[path] = string(data)
		return err
	}))
	return all
}

func TestRefreshedRouteEqualsAFreshLoadAfterEachEdit(t *testing.T) {
	w, random, refreshes := newTestLibrary(t), rand.New(rand.NewPCG(1, 2)), 0
	open := func() *routeSource {
		libraries := new(Options).libraries()
		f, err := reopen(libraries, w.file(linePath))
		w.must(err)
		return &routeSource{libraries: libraries, file: f, options: route.Options{Scenery: route.AllScenery, Traced: true, Refreshable: true}}
	}
	describe := func(s *routeSource, changed []string) (string, *route.Rail) {
		r, ld, err := s.load(Options{}.Loader(), changed)
		w.must(err)
		ld.Verify()
		return fmt.Sprint(describeRoute(r.Route), ld.Diagnostics(), ld.Files(), len(r.Trace.Structures)), r.Rail(0)
	}
	source := open()
	_, rail := describe(source, nil)
	for round := range 150 {
		before := w.contents()
		w.editAtRandom(random)
		var changed []string
		after := w.contents()
		for _, path := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
			old, was := before[path]
			now, is := after[path]
			if old != now || was != is {
				changed = append(changed, path)
			}
		}
		source.file.Library().Forget(changed...)
		got, newRail := describe(source, changed)
		want, _ := describe(open(), nil)
		if got != want {
			t.Fatalf("round %d: the routes differ after changes to %v", round, changed)
		}
		if newRail == rail && changed != nil {
			refreshes++
		}
		rail = newRail
	}
	if refreshes < 20 {
		t.Errorf("only %d edits kept the text", refreshes)
	}
}

func TestMemoryAndGLObjectsStayFlatOver200Reloads(t *testing.T) {
	s := newTestLibrary(t).view(linePath, screentest.NewDrawn, image.Pt(96, 64), Options{Distance: 150})
	s.Press("I")
	s.clickOn(4, 2.5, 140)
	save := func(n int) {
		switch odd := n / 3 % 2; n % 3 {
		case 0:
			s.edit(linePath, strings.Replace(lineText, ".Curve 0", fmt.Sprint(".Curve ", 2000*odd), 1))
		case 1:
			s.edit(boardPath, board(float64(3+odd), "paint.png"))
		case 2:
			s.edit(paintPath, paint([]color.NRGBA{red, green}[odd]))
		}
	}
	measure := func() (objects [3]int, heap int64) {
		const untilFreed = 300 // frames
		s.Wait(untilFreed * screentest.FrameTime)
		s.Until("all is baked", func() bool { return s.Renderer.Stats().Pending == 0 })
		s.viewer.verifying.Wait()
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&memory)
		stats := s.Renderer.Stats()
		return [3]int{stats.Buffers, stats.Textures, stats.GraphicsBytes}, int64(memory.HeapAlloc)
	}
	save(0)
	objects, heap := measure()
	const reloads = 206 // which ends with the files as they began
	for n := 1; n <= reloads; n++ {
		if n == reloads { // old textures linger for some frames, and would push the last into a spare sheet
			measure()
		}
		save(n)
	}
	const slack = 256 << 10 // one leaked load in each reload would come to a hundred times this
	objectsAfter, heapAfter := measure()
	t.Logf("buffers, textures and their bytes: %v, then %v; heap: %d, then %d", objects, objectsAfter, heap, heapAfter)
	if s.viewer.reloads < reloads || objectsAfter != objects || heapAfter > heap+slack {
		t.Errorf("something grew in %d reloads", s.viewer.reloads)
	}
}

package viewer

import (
	"image"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/check"
	"footplate/cmd/internal/gui/input"
	"footplate/cmd/internal/gui/screen/screentest"
	"footplate/cmd/internal/runner"
	"footplate/cmd/internal/screens/drive"
	"footplate/content"
	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/sim"
)

func (s author) isAt(what string, want float64) {
	s.t.Helper()
	if at := s.viewer.camera.At; math.Abs(at-want) > 1e-6 {
		s.t.Errorf("after %s the camera is at %g m, not %g", what, at, want)
	}
}

func TestCameraJumpsToPlacesAndTypedPositions(t *testing.T) {
	s := newAuthor(t)
	s.isAt("opening", 100)
	for _, step := range []struct {
		key string
		at  float64
	}{{"PageUp", 1000}, {"PageUp", 1000}, {"Pad1", 400}, {"PageDown", 100}, {"]", 400}, {"Home", 0}, {"End", 1000}} {
		s.Press(step.key)
		s.isAt(step.key, step.at)
	}
	for _, step := range []struct {
		key, text string
		at        float64
	}{{"2", "250", 250}, {"-", "-50", 200}, {"PadPlus", "+0.3 km", 500}, {"Ctrl+G", "MEG", 1000}, {"9", "99999", 1000}} {
		s.Press(step.key)
		s.Type(step.text)
		s.Press("Enter")
		s.isAt(step.text, step.at)
	}
	s.Press("Esc")
	s.Drag(input.Primary, s.along("Position bar", 0.3), s.along("Position bar", 0.5))
	s.isAt("dragging the strip", 500)
	s.Drag(input.Primary, s.along("Map", 0.5), s.along("Map", 0.01))
	s.isAt("dragging on the map", 0)
}

func TestCameraFollowsTheCurveOrFliesStraightOn(t *testing.T) {
	s := newAuthor(t)
	s.edit(linePath, strings.Replace(lineText, ".Curve 0", ".Curve 300", 1))
	s.hold('W', 150)
	k := &s.viewer.camera
	if k.At < 150 || k.Offset != (mgl64.Vec3{0, 2.5, 0}) {
		t.Errorf("on the track: %+v", k.TrackCamera)
	}
	s.Press("T")
	from := s.viewer.scene.Camera
	s.hold(input.Pad0+9, 150)
	if flown := s.viewer.scene.Camera.Position.Sub(from.Position); flown.Len() < 50 || flown.Normalize().Dot(from.Forward) < 0.9999 || k.Offset[0] > -5 {
		t.Errorf("flew %v, to %+v", flown, k.TrackCamera)
	}
}

func TestClickTellsTheLineThatPlacedAnObjectAndFollowsItThroughEdits(t *testing.T) {
	s := newAuthor(t)
	s.clickOn(4, 2.5, 140)
	p := s.viewer.selected
	if p == nil || p.cause.File.Name() != "board.b3d" || p.cause.Source.Line != 12 || p.at != 140 || p.cause.X != 4 || p.cause.Y != 1 ||
		p.text != "140, .FreeObj 0;0;4;1;10" || !s.Sees("line.csv:12") {
		t.Fatalf("picked %+v", p)
	}
	moved := "; a remark\n" + lineText
	s.edit(linePath, moved)
	s.edit(linePath, strings.Replace(moved, "0;0;4;1", "0;0;6;1", 1))
	if p = s.viewer.selected; p == nil || p.cause.Source.Line != 13 || p.cause.X != 6 {
		t.Fatalf("after edits, picked %+v", p)
	}
	s.clickOn(-4, 2, 200)
	if p = s.viewer.selected; p == nil || p.animated == nil || !s.Sees("part.include:1") || !s.Sees("TranslateYFunction") {
		t.Errorf("of the animated object, picked %+v", p)
	}
	s.clickOn(0, 30, 200)
	if s.viewer.selected != nil {
		t.Errorf("in the sky, picked %+v", s.viewer.selected)
	}
}

func TestSecondClickGoesBehindTheFirst(t *testing.T) {
	s := newAuthor(t)
	s.edit(partPath, "120, .FreeObj 0;0;2;1\n")
	for _, want := range []float64{120, 140, 120} {
		if s.clickOn(4, 2.5, 140); s.viewer.selected == nil || s.viewer.selected.at != want {
			t.Fatalf("picked %+v, not the board at %g m", s.viewer.selected, want)
		}
	}
}

func TestReloadKeepsCameraTimeSeedAndAspects(t *testing.T) {
	w := newTestLibrary(t)
	w.save(partPath, "$Rnd(150;290), .FreeObj 0;1;-4;0\n")
	var o Options
	o.Seed = 7
	s := w.view(linePath, screentest.New, image.Pt(1280, 720), o)
	s.Press("F8", "H")
	s.Drag(input.Primary, s.along("Time of day", 0.4), s.along("Time of day", 0.9))
	s.Drag(input.Primary, mgl32.Vec2{400, 300}, mgl32.Vec2{430, 310})
	s.viewer.aspects[300] = 2
	l := s.viewer
	camera, clock, vane := l.camera.TrackCamera, l.world.Time(), l.Grid.Animated()[0].At
	s.edit(linePath, strings.Replace(lineText, ".Curve 0", ".Curve 500", 1))
	if l.Segments()[0].Radius != 500 || l.camera.TrackCamera != camera || camera.Yaw == 0 {
		t.Errorf("the camera was %+v, and is %+v", camera, l.camera.TrackCamera)
	}
	if clock < 20*3600 || l.world.Time() != clock || l.Grid.Animated()[0].At != vane || l.view.Aspect(1) != 2 {
		t.Errorf("time %g, then %g; vane at %g, then %g; aspect %d", clock, l.world.Time(), vane, l.Grid.Animated()[0].At, l.view.Aspect(1))
	}
}

func TestBrokenSaveKeepsTheLastGoodWorld(t *testing.T) {
	for name, texts := range map[string][2]string{
		linePath:  {"", lineText},
		partPath:  {"200, .FreeObj 0;9\n", "210, .FreeObj 0;1\n"},
		boardPath: {board(3, "absent.png"), board(4, "paint.png")},
		paintPath: {"no picture", paint(green)},
	} {
		s := newAuthor(t)
		good := s.viewer.Route
		if s.edit(name, texts[0]); s.viewer.Route != good || len(s.viewer.Faults) == 0 || s.viewer.Problems.Count(diag.Error) == 0 {
			t.Errorf("with %s broken, the faults are %v", name, s.viewer.Faults)
		}
		if s.edit(name, texts[1]); s.viewer.Route == good || len(s.viewer.Faults) > 0 {
			t.Errorf("with %s mended, the faults are %v", name, s.viewer.Faults)
		}
	}
}

func TestMissingFileIsPickedUpWhenItAppears(t *testing.T) {
	w := newTestLibrary(t)
	w.save(linePath, strings.Replace(lineText, "board.b3d", `New\Sign.b3d`, 1))
	s := w.view(linePath, screentest.New, image.Pt(1280, 720), Options{})
	s.Press("End", "F9")
	s.Click("List of problems")
	s.Drag(input.Primary, mgl32.Vec2{1100, 85}, mgl32.Vec2{1100, 85})
	s.isAt("choosing the missing file", 120)
	s.save("Railway/Object/new/sign.b3d", board(3, `..\paint.png`))
	s.Until("the sign is there", func() bool {
		return s.viewer.bestMatch(func(p selection) float64 { return countTrue(p.at == 140) }) != nil
	})
}

func TestOnlyWhatDependsOnASaveIsReadAgain(t *testing.T) {
	s := newAuthor(t)
	mesh := func(name string) *mesh.Mesh {
		return s.viewer.bestMatch(func(p selection) float64 { return countTrue(p.cause.File.Name() == name) }).placement.Mesh
	}
	s.save("Railway/Object/other.b3d", board(1, "paint.png"))
	s.edit(linePath, lineText+"Structure.FreeObj(5) other.b3d\n150, .FreeObj 0;5\n")
	s.Until("it is placed", func() bool {
		return s.viewer.bestMatch(func(p selection) float64 { return countTrue(p.cause.Source.Line == 16) }) != nil
	})
	first, other := mesh("board.b3d"), mesh("other.b3d")
	if s.edit(partPath, "\n"); mesh("board.b3d") != first {
		t.Error("an edit of the route read an object again")
	}
	if s.edit(boardPath, board(5, "paint.png")); mesh("board.b3d") == first || mesh("other.b3d") != other {
		t.Error("an edit of one object did not read just that one")
	}
}

func TestProblemsAreThoseOfCheckAndLeadToTheirSpots(t *testing.T) {
	w := newTestLibrary(t)
	w.save(partPath, "200, .FreeObj 0;1;-4;0\n610, .Curve 900\n700, .FreeObj 0;0;5, .FreeObj 0;0;5\n")
	w.save(boardPath, board(3, "paint.png")+"Nonsense\n")
	w.save(paintPath, "no picture")
	s := w.view(linePath, screentest.New, image.Pt(1280, 720), Options{})
	want := check.Scope{}.Run(&addon.Libraries{}, []content.File{w.file(linePath)}, addon.Options{}).Findings
	s.Until("the problems are check's", func() bool {
		return !slices.ContainsFunc([]diag.Severity{diag.Note, diag.Warning, diag.Error}, func(v diag.Severity) bool {
			return s.viewer.Problems.Count(v) != check.Count(want, v)
		})
	})
	for code, at := range map[diag.Code]float64{"between-segments": 610, "duplicate-object": 700, "bad-image": 140} {
		s.Press("Home")
		s.viewer.goToProblem(s.Stage, &want[slices.IndexFunc(want, func(d diag.Diagnostic) bool { return d.Code == code })])
		if p := s.viewer.selected; p == nil || p.at != at || at-s.viewer.camera.At > 30 || s.viewer.camera.At > at {
			t.Errorf("%s leads to %g m and %+v", code, s.viewer.camera.At, p)
		}
	}
}

func TestFlagsCanBeClickedAndASignalSet(t *testing.T) {
	s := newAuthor(t)
	s.Press("E", "P", "G", "N")
	i := slices.IndexFunc(s.viewer.overlays.labels, func(p label) bool { return p.text == "Section 0;2;4" })
	if i < 0 {
		t.Fatalf("the plates are %v", s.viewer.overlays.labels)
	}
	at := s.viewer.overlays.labels[i].Centre()
	s.Drag(input.Primary, at, at)
	if !s.Sees("line.csv:10") || s.viewer.view.Aspect(1) != 4 {
		t.Fatalf("picked %+v", s.viewer.selected)
	}
	plus := s.along("Set its aspect", 0.97)
	if s.Drag(input.Primary, plus, plus); s.viewer.view.Aspect(1) != 0 {
		t.Errorf("the signal shows %d", s.viewer.view.Aspect(1))
	}
	s.viewer.selected = s.viewer.bestMatch(func(p selection) float64 {
		return countTrue(p.at == 300 && p.placement != nil && p.cause.Source.Line == 10)
	})
	if s.Do(); !s.Sees("Set its aspect") {
		t.Error("the signal's static head does not offer its aspect")
	}
}

func TestEmptyFileWaitsForItsFirstTrack(t *testing.T) {
	w := newTestLibrary(t)
	w.save(linePath, "")
	if !addon.MeantAsRoute(w.file(linePath)) || addon.MeantAsRoute(w.file(boardPath)) {
		t.Fatal("an empty file in a Route folder should be a route, and an object not")
	}
	s := w.view(linePath, screentest.New, image.Pt(1280, 720), Options{})
	s.Press("PageUp", "F2", "F8", "5", "Enter", "Esc", "F9")
	if s.edit(linePath, "With Track\n0, .FreeObj 0;3\n"); s.viewer.loadedRoute == nil || s.viewer.Problems.Count(diag.Error) == 0 {
		t.Errorf("the first save with track is not shown with its errors: %v", s.viewer.Findings)
	}
	w.must(os.Remove(w.path(linePath)))
	s.Until("the loss is noticed", func() bool { return len(s.viewer.Faults) > 0 })
}

func TestTheAdviceForAnEmptyFileShowsTrackAndTheFirstStationSetsTheClock(t *testing.T) {
	w := newTestLibrary(t)
	w.save(linePath, "")
	s := w.view(linePath, screentest.New, image.Pt(1280, 720), Options{})
	if s.edit(linePath, firstTrack); s.viewer.loadedRoute == nil || s.viewer.Grid.Len() == 0 || s.viewer.Problems.Count(diag.Error) > 0 {
		t.Fatalf("the advice gives no sound track: %v", s.viewer.Findings)
	}
	const nine, ten = 9 * 3600, 10 * 3600
	for _, departure := range []string{"10.00", "15.00"} {
		s.edit(linePath, firstTrack+", Track.Sta A;;"+departure+", Track.Stop")
		if now := s.viewer.world.Time(); now < nine || now > ten {
			t.Errorf("with a departure at %s the clock is at %g s", departure, now)
		}
	}
}

func TestTheListOfPlacesMarksOnlyWhereTheCameraIs(t *testing.T) {
	s := newTestLibrary(t).view(linePath, screentest.New, image.Pt(1280, 720), Options{Plan: runner.Plan{Start: sim.Options{Station: "Omega"}}})
	if s.Do(); s.viewer.list.Selected < 0 || s.viewer.places[s.viewer.list.Selected].name != "Omega" {
		t.Errorf("place %d is marked at Omega", s.viewer.list.Selected)
	}
	if s.hold('S', 5); s.viewer.list.Selected >= 0 {
		t.Errorf("place %d is marked after the camera has left", s.viewer.list.Selected)
	}
}

func TestDriveStartsAtTheCameraOnTheLoadedRouteAndComesBack(t *testing.T) {
	s := newAuthor(t)
	s.Press("]")
	camera := s.viewer.camera.TrackCamera
	s.Click("Drive from here")
	var d *drive.Drive
	s.Until("the drive begins", func() bool {
		d, _ = s.Top().(*drive.Drive)
		return d != nil && d.Began()
	})
	if at := d.World.Status().At; d.Route != s.viewer.Route || math.Abs(at-400) > 0.1 {
		t.Errorf("the train is at %g m", at)
	}
	s.Press("Esc")
	s.Click("Settings")
	s.Click("Gamepads and levers")
	s.Click("Done")
	s.Click("Leave")
	if s.Top() != s.viewer || s.viewer.camera.TrackCamera != camera {
		t.Errorf("came back to %T, with the camera at %+v", s.Top(), s.viewer.camera.TrackCamera)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	s := newAuthor(t)
	s.Press("E", "P", "G", "N")
	s.clickOn(4, 2.5, 140)
	s.viewer.verifying.Wait()
	for tab := range buildTab + 2 {
		s.viewer.Tab = tab
		s.Do()
		if n := testing.AllocsPerRun(20, func() { s.Step(screentest.FrameTime) }); n > 0 {
			t.Errorf("%g allocations in a frame with tab %d", n, tab)
		}
	}
}

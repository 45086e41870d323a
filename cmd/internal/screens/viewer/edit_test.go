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

	"footplate/cmd/internal/gui/input"
	"footplate/cmd/internal/gui/screen/screentest"
	"footplate/cmd/internal/screens/workbench/gizmo"
)

const boardLine = "140, .FreeObj 0;0;4;1;10\n"

func (s author) text(name string) string {
	data, err := os.ReadFile(s.path(name))
	s.must(err)
	return string(data)
}

// loaded waits until the viewer shows its own change.
func (s author) loaded() {
	s.t.Helper()
	s.Until("the change is loaded", func() bool { return !s.viewer.Waiting() })
	s.Step(screentest.FrameTime)
}

// boardBecomes checks that the route differs from the first only in the board's line.
func (s author) boardBecomes(want string) {
	s.t.Helper()
	s.loaded()
	got := s.text(linePath)
	if got != strings.Replace(lineText, boardLine, want, 1) {
		s.t.Fatalf("the route has not just %q in the board's place:\n%s", want, got)
	}
}

func (s author) onScreen(point mgl64.Vec3) mgl32.Vec2 {
	r, _ := s.UI.Where("Route")
	at, _ := gizmo.New(s.UI, s.viewer.scene.Camera, r).Project(point)
	return at
}

func (s author) fill(label, text string) {
	s.Click(label)
	s.Press("Ctrl+A")
	s.Type(text)
	s.Press("Enter")
}

func TestASelectedObjectIsDraggedNudgedTypedAndDeleted(t *testing.T) {
	s := newAuthor(t)
	s.Press("V")
	s.Press("-")
	s.Type("-20")
	s.Press("Enter")
	s.clickOn(4, 3, 140)
	s.Drag(input.Primary, s.along("Move", 0.5), s.onScreen(mgl64.Vec3{7, 1, 150}))
	s.boardBecomes("150, .FreeObj 0;0;7;1;10\n")
	s.Press("Ctrl+Shift+Up")
	s.boardBecomes("150, .FreeObj 0;0;7;1.5;10\n")
	s.fill("Yaw", "-45,5")
	s.boardBecomes("150, .FreeObj 0;0;7;1.5;-45.5\n")
	s.Drag(input.Primary, s.along("Turn", 0.5), s.onScreen(mgl64.Vec3{0, 1.5, 150}))
	s.loaded()
	yaw := s.viewer.selected.cause.Yaw
	if math.Abs(yaw) > 0.04 {
		t.Errorf("turned to %g", yaw)
	}
	s.Press("Delete")
	s.boardBecomes("")
	camera := s.viewer.camera.TrackCamera
	for range 5 {
		s.Press("Ctrl+Z")
		s.loaded()
	}
	s.boardBecomes(boardLine)
	if s.viewer.camera.TrackCamera != camera {
		t.Error("undoing moved the camera")
	}
}

func TestACopyIsPutWhereTheUserClicks(t *testing.T) {
	s := newAuthor(t)
	s.Press("V")
	s.clickOn(4, 3.5, 140)
	s.Press("Ctrl+C")
	s.clickOn(12, 0, 180)
	s.loaded()
	if text := s.text(linePath); strings.Replace(text, "180, .FreeObj 0;0;12;1;10\n", "", 1) != lineText || s.viewer.selected.at != 180 {
		t.Errorf("selected at %g in\n%s", s.viewer.selected.at, text)
	}
}

func TestTheBuildTabLaysACurveALoopAndARow(t *testing.T) {
	const mapPath = "Railway/Object/map.txt"
	for name, text := range map[string]string{
		linePath: "With Structure\n.Rail(0) Ballast.csv\n.FreeObj(0) board.b3d\nWith Track\n0, .Limit 60\n2000, .Limit 0\n",
		mapPath:  "BveTs Map 2.02\nStructure.Load('list.txt');\n0; Curve.SetGauge(1.435);\n2000; SpeedLimit.End();\n",
	} {
		w := newTestLibrary(t)
		w.save("Railway/Object/list.txt", "BveTs Structure List 2.00\nboard,board.b3d\n")
		w.save(name, text)
		s := w.view(name, screentest.New, image.Pt(1024, 600), Options{})
		tool := func(n float32) { s.Drag(input.Primary, s.along("Tool", n/4+0.1), s.along("Tool", n/4+0.1)) }
		add := func() {
			s.Click("Add to the route")
			s.loaded()
		}
		s.Press("F3", "V")
		tool(railTool)
		s.clickOn(-3, 0, 75)
		s.clickOn(-3, 0, 300)
		add()
		tool(rowTool)
		s.clickOn(10, 0, 60)
		s.clickOn(12, 0, 150)
		if s.Sees("Add to the route") || !strings.Contains(s.viewer.tools.why, " board.b3d ") {
			t.Errorf("%s: of flat boards end to end, it says %q", name, s.viewer.tools.why)
		}
		s.Drag(input.Primary, s.along("Spacing", 0.8), s.along("Spacing", 0.8))
		add()
		tool(curveTool)
		s.fill("Starts at", "500")
		s.fill("Radius", "400")
		s.fill("Speed", "70")
		add()
		v := s.viewer
		f := v.Follow(0, 650)
		if f.Radius() != -400 || math.Abs(f.Cant()+0.095) > 1e-6 {
			t.Errorf("%s: radius %g, cant %g", name, f.Radius(), f.Cant())
		}
		x := v.FrameAt(1, 200).Position[0]
		if x != -4 {
			t.Errorf("%s: the loop is at x = %g", name, x)
		}
		for _, at := range []float64{60, 140} {
			if v.bestMatch(func(p selection) float64 { return countTrue(math.Abs(p.at-at) < 0.05 && p.cause.X == 10) }) == nil {
				t.Errorf("%s: no board at %g m in\n%s", name, at, s.text(name))
			}
		}
		for range 3 {
			s.Click("Undo")
			s.loaded()
		}
		if s.text(name) != text || slices.Contains(v.Trace.Curves, 500) {
			t.Errorf("after undoing all:\n%s", s.text(name))
		}
	}
}

func TestAScenarioIsHeadedByItsTitle(t *testing.T) {
	const scenario = "Railway/Object/run.txt"
	w := newTestLibrary(t)
	w.save("Railway/Object/map.txt", "BveTs Map 2.02\n2000; SpeedLimit.End();\n")
	w.save(scenario, "BveTs Scenario 2.00\nTitle = Valley\nAuthor = Someone\nRoute = map.txt\n")
	s := w.view(scenario, screentest.New, image.Pt(1024, 600), Options{})
	if s.viewer.heading() != "Valley" {
		t.Errorf("the heading is %q", s.viewer.heading())
	}
}

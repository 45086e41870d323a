package routeedit

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/edit"
	"footplate/content"
	"footplate/content/diag"
	"footplate/route"
	"footplate/route/routefile"
)

// The same straight line in each format, with a hut, a fence of 10 m, and track.
var starts = map[string]string{
	"line.csv": "With Structure\n.Rail(3) track.b3d\n.FreeObj(0) hut.b3d\n.FreeObj(1) fence.b3d\nWith Track\n0, .RailType 0;3, .Sta A, .Stop\n2000, .Limit 0\n",
	"line.rw":  "[Object]\nRail(3) = track.b3d\nFreeObj(0) = hut.b3d\nFreeObj(1) = fence.b3d\n[Railway]\n0 @RailType(0,3) @Sta(A) @Stop(0)\n2000 @Limit(0)\n",
	"line.txt": mapHead + "0; Repeater['rails'].Begin0(0, 3, 5, 5, 'track');\n2000; SpeedLimit.End();\n",
}

const mapHead = "BveTs Map 2.02\nStructure.Load('list.txt');\n"

// A line is a route on disk, as it was last loaded.
type line struct {
	*Editor
	t        *testing.T
	path     string
	history  edit.History
	findings []diag.Diagnostic
}

func newLine(t *testing.T, name, text string, more ...string) *line {
	dir := t.TempDir()
	l := &line{t: t, path: filepath.Join(dir, name)}
	for file := range slices.Chunk(append(more, name, text, "hut.b3d", "[MeshBuilder]\nCube 1,1,1\n",
		"fence.b3d", "[MeshBuilder]\nCube 0.2,1,5\nTranslate -2,1,4\n", "track.b3d", "[MeshBuilder]\nCube 1,0.1,2.5\n",
		"list.txt", "BveTs Structure List 2.00\nhut,hut.b3d\nfence,fence.b3d\ntrack,track.b3d\n"), 2) {
		l.must(os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o666))
	}
	l.load()
	return l
}

func (l *line) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l *line) load() {
	l.t.Helper()
	f, _, err := new(addon.Libraries).Open(l.path)
	l.must(err)
	ld, err := content.NewLoader(content.LoaderOptions{})
	l.must(err)
	r, err := routefile.Load(ld, f, route.Options{Traced: true, Scenery: route.AllScenery})
	l.must(err)
	texts := map[string][]byte{}
	for _, source := range r.Sources {
		texts[source.String()], _ = source.Read()
	}
	l.Editor, l.findings = New(r, ld, texts), slices.DeleteFunc(ld.Diagnostics(), func(d diag.Diagnostic) bool { return d.Severity == diag.Note })
}

func (l *line) text() string {
	data, err := os.ReadFile(l.path)
	l.must(err)
	return string(data)
}

// do makes a change, which must cause no new finding.
func (l *line) do(change func(*edit.Step) error) {
	l.t.Helper()
	before := len(l.findings)
	l.must(l.history.Do("", change))
	l.load()
	if len(l.findings) > before {
		l.t.Fatalf("%v in\n%s", l.findings, l.text())
	}
}

func (l *line) write(p *Plan, err error) {
	l.t.Helper()
	l.must(err)
	l.do(func(s *edit.Step) error { return l.Add(s, p) })
}

func (l *line) placed(name string) (all []route.Placement) {
	for id := range l.route.Grid.Len() {
		for _, p := range l.route.Grid.Block(route.BlockID(id)).Placements {
			if p.Cause.File.Name() == name {
				all = append(all, p)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b route.Placement) int { return int(1000 * (a.At - b.At)) })
	return all
}

func (l *line) hut() *Object {
	l.t.Helper()
	p := l.placed("hut.b3d")[0]
	o, err := l.Find(*p.Cause, p.At)
	l.must(err)
	return o
}

func inEachFormat(t *testing.T, test func(*testing.T, *line)) {
	for name, text := range starts {
		t.Run(name, func(t *testing.T) { test(t, newLine(t, name, text)) })
	}
}

var leftCurve = Curve{From: 200, Radius: -400, Cant: 0.1, Transition: 75, Arc: 200}

func TestAnObjectStandsWhereItIsPut(t *testing.T) {
	inEachFormat(t, func(t *testing.T, l *line) {
		l.write(l.LayCurve(leftCurve))
		before, point := l.text(), l.route.FrameAt(0, 337).Moved(mgl64.Vec3{-14, 2, 0}).Position
		l.write(l.Place(l.Free[0], l.Locate(point)))
		got := l.placed("hut.b3d")[0].Position()
		if got.Sub(point).Len() > 0.06 {
			t.Errorf("it stands at %v, not %v", got, point)
		}
		to := Spot{At: 412.5, X: 6, Y: 1, Yaw: 0.5}
		l.do(func(s *edit.Step) error { return l.hut().Move(s, to) })
		stands := l.placed("hut.b3d")[0].Transform
		if !stands.ApproxEqualThreshold(l.Frame(to).Matrix(), 1e-4) {
			t.Errorf("moved to %v", stands)
		}
		l.do(l.hut().Delete)
		if l.text() != before {
			t.Errorf("after deleting it:\n%s", l.text())
		}
	})
}

func TestOnlyWhatMustChangeIsWritten(t *testing.T) {
	const csv, rw = "Structure.FreeObj(0) hut.b3d\r\nWith Track\r\n0, .Height 1\r\n", "[Object]\nFreeObj(0)=hut.b3d\n[Railway]\n0\n"
	right, along, turn := Spot{X: 1.5}, Spot{At: 10}, Spot{Yaw: math.Pi / 2}
	for _, c := range []struct {
		name, head, before string
		by                 Spot // the zero one deletes
		after              string
	}{
		{"a.csv", csv, "100,,.freeobj( 0; 0; 2.50; 1.0 ),;caf\xe9\r\n", right, "100,,.freeobj( 0; 0; 4; 1.0 ),;caf\xe9\r\n"},
		{"a.csv", csv, "100, .FreeObj 0;0 , .Limit 0", turn, "100, .FreeObj 0;0;0;0;90 , .Limit 0"},
		{"a.csv", csv, "100,\".FreeObj 0;0;1\",\r\n", right, "100,\".FreeObj 0;0;2.5\",\r\n"},
		{"a.csv", csv, "100,\".FreeObj 0;0;1\",.Limit 0\r\n", Spot{}, "100,.Limit 0\r\n"},
		{"a.csv", csv, "100\r\n.FreeObj -1;0;0;0;170\r\n", turn, "100\r\n.FreeObj -1;0;0;0;-100\r\n"},
		{"a.csv", csv, "100\r\n.FreeObj 0;0\r\n200", along, "110\r\n.FreeObj 0;0\r\n200"},
		{"a.csv", csv, "100, .FreeObj 0;0\r\n.Limit 0\r\n; Hill\r\n200", along, "100\r\n.Limit 0\r\n110, .FreeObj 0;0\r\n; Hill\r\n200"},
		{"a.csv", csv, "100, .FreeObj 0;0, .Limit 0\r\n$If(0)\r\n200\r\n$EndIf()\r\n", along, "100, .Limit 0\r\n$If(0)\r\n200\r\n$EndIf()\r\n110, .FreeObj 0;0\r\n"},
		{"a.csv", csv, "100, .FreeObj 0;0, .Limit 0\r\nWith Route\r\n", along, "100, .Limit 0\r\nWith Route\r\n110, Track.FreeObj 0;0\r\n"},
		{"a.csv", "Options.UnitOfLength 0.5\n" + csv, "200, .FreeObj 0;0;2", Spot{At: 10, X: 1}, "220, .FreeObj 0;0;4"},
		{"a.rw", rw, "100@Limit(0)@FreeObj(0,0,1);hut\n", right, "100@Limit(0)@FreeObj(0,0,2.5);hut\n"},
		{"a.rw", rw, "100@FreeObj(0,0,1)@Limit(0)\n[Route]\n", along, "100@Limit(0)\n[Route]\n[Railway]\n110 @FreeObj(0,0,1)\n"},
		{"a.txt", mapHead, "100;\n\tStructure['hut'].Put0('', 1, 5); # hut\n", right, "100;\n\tStructure['hut'].Put('', 1.5, 0, 0, 0, 0, 0, 1, 5); # hut\n"},
		{"a.txt", mapHead, "0;Curve.End();\n100; Structure['hut'].Put0(0, 1, 5);\ndistance + 50; Curve.End();\n", along,
			"0;Curve.End();\n100;\ndistance + 50; Curve.End();\n110; Structure['hut'].Put0(0, 1, 5);\n"},
		{"a.txt", mapHead, "0; Repeater['r'].Begin0(0,1,5,50,'hut');\n", turn, "0; Repeater['r'].Begin(0,0,0,0,0,90,0,1,5,50,'hut');\n"},
		{"a.txt", mapHead, "0;\n\tStructure['hut'].Put0(0, 1, 5);\n\tCurve.End();\n", Spot{}, "0;\n\tCurve.End();\n"},
	} {
		l := newLine(t, c.name, c.head+c.before)
		o := l.hut()
		if c.by == (Spot{}) {
			l.do(o.Delete)
		} else {
			l.do(func(s *edit.Step) error {
				return o.Move(s, Spot{Rail: o.Rail, At: o.At + c.by.At, X: o.X + c.by.X, Y: o.Y, Yaw: o.Yaw + c.by.Yaw})
			})
		}
		got := strings.TrimPrefix(l.text(), c.head)
		if got != c.after {
			t.Errorf("%q became\n%q, not\n%q", c.before, got, c.after)
		}
	}
}

func TestAnIncludedObjectIsChangedInItsOwnFile(t *testing.T) {
	l := newLine(t, "line.csv", starts["line.csv"]+"$Include(part.txt:500)\n", "part.txt", "10, .FreeObj 0;0;1\n20\n")
	l.do(func(s *edit.Step) error { return l.hut().Move(s, Spot{At: 515, X: 2}) })
	if part, _ := os.ReadFile(filepath.Join(filepath.Dir(l.path), "part.txt")); string(part) != "15, .FreeObj 0;0;2\n20\n" {
		t.Errorf("the part is %q", part)
	}
}

func TestWhatIsWorkedOutOrHasChangedIsLeftAlone(t *testing.T) {
	for name, text := range map[string]string{
		"line.csv": "100, .FreeObj 0;0;$Rnd(1;5), .Limit 0\n", "line.txt": "$x = 2; 100; Structure['hut'].Put(0, $x, 0, 0, 0, 0, 0, 0, 0); $x = 3;\n",
	} {
		l := newLine(t, name, starts[name]+text)
		o := l.hut()
		for _, to := range []Spot{{At: 100, X: 9}, {At: 120, X: o.X}} {
			err := l.history.Do("", func(s *edit.Step) error { return o.Move(s, to) })
			if err == nil || l.text() != starts[name]+text {
				t.Errorf("%s, to %v: %v\n%s", name, to, err, l.text())
			}
		}
		l.must(os.WriteFile(l.path, []byte("\n"+l.text()), 0o666))
		err := l.history.Do("", o.Delete)
		if !errors.Is(err, edit.ErrChanged) {
			t.Errorf("after another program saved %s: %v", name, err)
		}
	}
}

func TestACurveTurnsAsPlannedAndEasesItsCant(t *testing.T) {
	inEachFormat(t, func(t *testing.T, l *line) {
		plan, err := l.LayCurve(leftCurve)
		l.write(plan, err)
		path := l.route.Rail(0).Path
		got, want := path.Pose(600).Heading, -275.0/400
		if math.Abs(got-want) > 1e-4 || path.Radius(600) != 0 {
			t.Errorf("the line has turned by %g, not %g", got, want)
		}
		off := plan.Track[len(plan.Track)-1].Position.Sub(path.Pose(600).Position).Len()
		if off > 0.15 {
			t.Errorf("the line ends %g m from its preview", off)
		}
		if path.Radius(400) != -400 || math.Abs(path.Cant(400)+0.1) > 1e-9 || path.Cant(230) > -0.02 || path.Cant(230) < -0.07 {
			t.Errorf("radius %g, cant %g and %g", path.Radius(400), path.Cant(400), path.Cant(230))
		}
		for _, from := range []float64{100, 300} {
			_, err := l.LayCurve(Curve{From: from, Radius: 500, Arc: 150})
			if err == nil {
				t.Errorf("a curve from %g m was laid over the first", from)
			}
		}
	})
}

func TestCantAndTransitionSuitTheSpeed(t *testing.T) {
	l := newLine(t, "line.csv", starts["line.csv"])
	for _, c := range [][4]float64{{400, 70, 0.095, 75}, {-400, 160, 0.15, 150}, {4000, 60, 0.005, 25}} {
		cant, transition := l.Suit(c[0], c[1]/3.6)
		if cant != c[2] || transition != c[3] {
			t.Errorf("%g m at %g km/h: %g and %g", c[0], c[1], cant, transition)
		}
	}
}

func TestARowHasNoGapsOnEitherSideOfACurve(t *testing.T) {
	for _, x := range []float64{-12, 12} {
		inEachFormat(t, func(t *testing.T, l *line) {
			l.write(l.LayCurve(leftCurve))
			plan, err := l.PlaceRow(l.Free[1], Row{First: Spot{At: 150, X: x}, To: 600})
			l.write(plan, err)
			row := l.placed("fence.b3d")
			if len(row) != len(plan.Objects) || len(row) < 44 || len(row) > 48 {
				t.Fatalf("%d objects, of %d planned", len(row), len(plan.Objects))
			}
			for i := 1; i < len(row); i++ {
				for _, edge := range []float64{-2.2, -1.8} {
					start := mgl64.TransformCoordinate(mgl64.Vec3{edge, 0, -1}, row[i-1].Transform.Inv().Mul4(row[i].Transform))
					if start[2] > 9.001 || start[2] < 8.3 || math.Abs(start[0]-edge) > 0.02 {
						t.Errorf("at %g m, x %g: the fence starts at %v of the one before", row[i].At, x, start)
					}
				}
			}
		})
	}
}

func TestRailsLeaveAndJoinTheLine(t *testing.T) {
	inEachFormat(t, func(t *testing.T, l *line) {
		l.write(l.LayBranch(Branch{Kind: Loop, From: 300, To: 700, Offset: -4, Length: 100}))
		l.write(l.LayBranch(Branch{Kind: Diverge, From: 1000, Offset: 5, Length: 100}))
		l.write(l.LayBranch(Branch{Kind: Rejoin, Rail: 2, From: 1400, Length: 100}))
		for _, c := range [][3]float64{{1, 300, 0}, {1, 325, -0.5}, {1, 500, -4}, {1, 600, -4}, {1, 675, -0.5}, {2, 1050, 2.5}, {2, 1400, 5}, {2, 1475, 0.625}} {
			got := l.offset(int(c[0]), c[1])[0]
			if math.Abs(got-c[2]) > 0.005 {
				t.Errorf("rail %g at %g m is at %g, not %g", c[0], c[1], got, c[2])
			}
		}
		want := []route.LaidRail{{Rail: 1, Stretch: route.Stretch{From: 300, To: 700}}, {Rail: 2, Stretch: route.Stretch{From: 1000, To: 1500}}}
		got := l.route.LaidRails()[1:]
		if !slices.Equal(got, want) {
			t.Errorf("laid: %v", got)
		}
		if !slices.ContainsFunc(l.placed("track.b3d"), func(p route.Placement) bool { return p.Cause.Rail == 1 }) {
			t.Error("the loop has no track")
		}
		s := l.Locate(mgl64.Vec3{-5, 1, 500})
		if s != (Spot{Rail: 1, At: 500, X: -1, Y: 1}) {
			t.Errorf("beside the loop is %+v", s)
		}
		_, err := l.LayBranch(Branch{Kind: Rejoin, Rail: 1, From: 425, Length: 50})
		if err == nil {
			t.Error("a rail was ended before its later commands")
		}
	})
}

func TestALoopLooksLikeTheTrackThatLiesOnABareOwnTrack(t *testing.T) {
	l := newLine(t, "map.txt", mapHead+"0; Track['up'].Position(0, 0); Repeater['r'].Begin0('up', 3, 5, 5, 'track');\n900; SpeedLimit.End();\n")
	l.write(l.LayBranch(Branch{From: 100, To: 400, Offset: 4, Length: 75}))
	if !l.route.Rail(2).LaidAt(250) {
		t.Error(l.text())
	}
}

func TestAMapOfVersion1HasNoQuotationMarks(t *testing.T) {
	l := newLine(t, "old.txt", "BveTs Map 1.00\nStructure.Load(list.txt);\n0; Repeater[rails].Begin0(0, 3, 5, 5, track);\n")
	l.write(l.LayCurve(leftCurve))
	l.write(l.Place(l.Free[0], Spot{At: 50, X: 3}))
	l.do(func(s *edit.Step) error { return l.hut().Move(s, Spot{At: 60, X: 4}) })
	if text := l.text(); !strings.Contains(text, "60; Structure[hut].Put(0, 4,") || !strings.Contains(text, "Curve.BeginCircular(-400, -0.1);") {
		t.Error(text)
	}
}

func TestANewRailLeansLikeTheRailBesideIt(t *testing.T) {
	inEachFormat(t, func(t *testing.T, l *line) {
		l.write(l.LayCurve(leftCurve))
		l.write(l.LayBranch(Branch{Kind: Loop, From: 100, To: 450, Offset: -4, Length: 75}))
		l.write(l.LayBranch(Branch{Kind: Diverge, From: 300, Offset: 4, Length: 75}))
		_, err := l.LayBranch(Branch{Kind: Rejoin, Rail: 2, From: 400, Length: 75})
		if err == nil {
			t.Error("a rail was ended before the commands of its cant")
		}
		l.write(l.LayCurve(Curve{From: 800, Radius: 500, Cant: 0.08, Transition: 50, Arc: 300}))
		l.write(l.LayBranch(Branch{Kind: Rejoin, Rail: 2, From: 900, Length: 200}))
		for _, c := range [][2]float64{{1, 137.5}, {1, 237.5}, {1, 337.5}, {1, 437.5}, {2, 312.5}, {2, 437.5}, {2, 512.5}, {2, 700}, {2, 1087.5}} {
			got, want := l.route.Rail(int(c[0])).Path.Cant(c[1]), l.route.Rail(0).Path.Cant(c[1])
			if math.Abs(got-want) > 0.002 {
				t.Errorf("rail %g at %g m has a cant of %g, not %g, in\n%s", c[0], c[1], got, want, l.text())
			}
		}
	})
}

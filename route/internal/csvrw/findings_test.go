package csvrw_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"footplate/content/diag"
	"footplate/route"
	"footplate/route/internal/csvrw"
	"footplate/route/internal/steps"
)

func TestEachMistakeIsFoundOnceAtItsPlace(t *testing.T) {
	for _, c := range [][2]string{
		{"50, .Limit 8O", "2:12 loose-number"},
		{"50, .Limit fast", "2:12 bad-number"},
		{"50, .Limit -5", "2:12 bad-value"},
		{"50, .Sta 東京;09.7500, .Stop", "2:13 bad-time"},
		{"50, .Sta A;noon, .Stop", "2:12 bad-time"},
		{"50, .Sta A;1007, .Stop", "2:12 bad-time"},
		{"50, .Limit 40 ;the bridge", "2:16 bad-syntax"},
		{"50\t.Limit 40\n60;.Limit 50", "2:1 bad-syntax"},
		{"With Structure\n50, .Curve 300, .Limit 40\n75, .Pitch 2", "3:5 unknown-command"},
		{"2000, .Limit 1\n202500, .Limit 2\n2050, .Limit 3", "3:1 bad-position"},
		{"50, .Pole 4\n75, .Pole 4", "2:11 rail-not-started"},
		{"50, .Pitch 2,5", "2:14 decimal-comma"},
		{"50, .Pitch 2,5, .Limit 10", "2:14 decimal-comma"},
		{"50, .Rail 1;3,8;0", "2:15 decimal-comma"},
		{"1,250, .Limit 10", "2:3 decimal-comma"},
		{`"1,250.5",.Limit 10`, "2:4 decimal-comma"},
		{"312,5,.Limit 10", "2:5 decimal-comma"},
		{"50, .Curve 600;60;.Pitch 5", "2:19 bad-syntax"},
		{"50, .Curve 60;600", "2:15 bad-value"},
		{"Route.Gauge 1.435", "2:13 bad-value"},
		{".FreeObj(1) a.csv", "2:1 bad-syntax"},
		{`.Ground(1) Fields\a.B3D`, "2:1 bad-syntax"},
		{"60, .Curve 300", "2:5 between-segments"},
		{"50 .Curve 300", "2:1 bad-syntax"},
		{"-50, .Limit 10", "2:1 bad-position"},
		{"1:50, .Limit 10", "2:1 bad-position"},
		{"50, .Curv 300", "2:5 unknown-command"},
		{"50, Curve 300", "2:5 unknown-command"},
		{"With Trak\n.Curve 0\n.Pitch 0", "3:1 unknown-command"},
		{"; was tighter, .Curve 300", "2:16 live-comment"},
		{";50, .Curve 300", "2:6 live-comment"},
		{"; slow here, 40", "2:14 live-comment"},
		{"; here, roughly", "2:9 live-comment"},
		{"50, .Limit 5, ;not too fast, .Limit 40", "2:30 live-comment"},
		{"50, .FreeObj 0;7\n60, .FreeObj 0;7", "2:16 undefined-structure"},
		{"50, .Rail 1;4;0;5", "2:17 undefined-structure"},
		{"50, .Back 3", "2:11 undefined-structure"},
		{"Cycle.Ground(0) 4", "2:1 undefined-structure"},
		{"50, .Rail 0;4", "2:11 bad-value"},
		{"Structure.FreeObj(0) a.csv\n50, .FreeObj 3;0", "3:5 rail-not-started"},
		{"Structure.FreeObj(0) a.csv, Structure.FreeObj(0) b.csv", "2:50 redefined-structure"},
		{"Structure.FreeObj(-1) a.csv", "2:1 bad-value"},
		{"Structure.FreeObj(3)", "2:1 bad-syntax"},
		{"Structure.FreeObj(0) gone.csv\n50, .FreeObj 0;0, .FreeObj 9;0", "2:22 file-not-found"},
		{`Structure.FreeObj(0) ..\..\..\secret.csv`, "2:22 outside-library"},
		{"50, .Announce gone.wav", "2:15 file-not-found"},
		{"50, .RailStart 1\n75, .RailStart 1", "3:16 rail-in-use"},
		{"50, .RailEnd 1", "2:14 nothing-to-end"},
		{"50, .Switch 0;4", "2:5 rail-not-started"},
		{"Signal(0) vane.animated, 50, .SigF 0;1", "2:38 no-such-section"},
		{"50, .Sta A", "2:5 station-without-stop"},
		{"50, .Sta A;10.00, .Stop\n99, .Sta B;9.00, .Stop", "3:5 time-order"},
		{"50, .PreTrain 10.00\n99, .PreTrain 9.00", "3:15 time-order"},
		{"50, .Sta A;;J:7, .Stop", "2:5 bad-station"},
		{"0, .Stop", "2:4 stop-without-station"},
		{"50, .FreeObj 0;$Sub(9), .Wall $Sub(9);$Sub(9)", "2:5 unset-sub"},
		{"Structure.Rail(1) $Sub(9).csv\n50, .RailType 0;1", "2:1 unset-sub"},
		{"$If($Sub(9)), .Limit 1, $EndIf()", "2:1 unset-sub"},
		{"$If(1)", "2:1 bad-directive"},
		{"$Else()", "2:1 bad-directive"},
		{"50, .Limit $Rand(1;2)", "2:5 unknown-command"},
		{"$Include(gone.inc)\n50, .FreeObj 2;2, .Sta A, .RailEnd 4", "2:1 file-not-found"},
		{"$Include(line.csv)", "2:1 include-cycle"},
		{"1e12, .Limit 1", "2:1 limit-exceeded"},
		{"50, .Curve 1e300", "2:12 limit-exceeded"},
		{"Options.BlockLength 0", "2:21 bad-value"},
		{"Route.Comment " + strings.Repeat("$Chr(", 100_000) + strings.Repeat(")", 100_000), "2:1 limit-exceeded"},
	} {
		t.Run(c[0][:min(len(c[0]), 40)], func(t *testing.T) { try(t, "With Track\n"+c[0]+firstStation).expect(t, c[1]) })
	}
}

func TestHarmlessHabitsAreNoWarning(t *testing.T) {
	clean(t, `Structure.FreeObj(0) A.CSV,,, Structure.FreeObj(1) b.csv
With Track
0,.Curve 0,25,.Curve 300,,,
25,25,50,.Pitch 1;0;0
0,100,.Pitch 0
50, .FreeObj 1;0;;;, .RailStart 1;4, ;.Limit 40, ;SY5, .Limit 60, ; a remark (with a comma, in brackets)
75, .WallEnd 0, .RailSound 0;1`)
}

func TestAMisspeltCommandNamesTheNearest(t *testing.T) {
	for text, want := range map[string]string{"Track.Curv 0": "Curve", "With Track\n.Curv 0": ".Curve", "Turn 0": ".Turn", "With Route\n.Pitch 0": "Track", "Pitch 0": "Track.Pitch", "Rute.Gauge 1": "Route"} {
		if d := try(t, text+firstStation).ld.Diagnostics(); len(d) != 1 || !strings.Contains(d[0].Message, `"`+want+`"`) {
			t.Errorf("%q should suggest %s: %+v", text, want, d)
		}
	}
}

func TestAFindingNamesTheIncludesThatLedToIt(t *testing.T) {
	l := try(t, "\n$Include(one.inc)"+firstStation, files{
		"Railway/Route/one.inc": "\n\n$Include(two.inc)", "Railway/Route/two.inc": "Track.Limit 8O",
	})
	l.expect(t, "1:13 loose-number")
	equal(t, "chain", fmt.Sprint(l.ld.Diagnostics()[0].Via), "[Railway/Route/one.inc:3:1 "+routePath+":2:1]")
}

func TestAMissingFolderIsNamedOnce(t *testing.T) {
	text := "Structure.Rail(0) a.csv, Structure.Rail(1) typo.csv\n"
	for i := range 10 {
		text += fmt.Sprintf("Structure.FreeObj(%d) Coast\\Trees\\%d.csv, Track.FreeObj 0;%d\n", i, i, i)
	}
	l := try(t, "Track.Sta A, Track.Stop\n"+text)
	l.expect(t, "2:44 file-not-found", "3:22 missing-folder")
	if message := l.ld.Diagnostics()[1].Message; !strings.Contains(message, `"Coast"`) || !strings.Contains(message, "Railway/Object") {
		t.Errorf("the folder and its place are not named: %s", message)
	}
	const bare = "x/Railway/Route/line.csv"
	l = files{bare: "Track.Sta A, Track.Stop\n" + text}.load(t, bare, route.Options{})
	l.expect(t, "missing-folder")
	if message := l.ld.Diagnostics()[0].Message; !strings.Contains(message, `"Object"`) {
		t.Errorf("the Object folder is not named: %s", message)
	}
}

// wanting declares that many objects in a folder, with indices from first on.
func wanting(folder string, first, count int) (text string) {
	for i := range count {
		text += fmt.Sprintf("Structure.FreeObj(%d) %s\\%d.csv\n", first+i, folder, i)
	}
	return text
}

func TestSeveralMissingFoldersAreOneFinding(t *testing.T) {
	l := try(t, wanting("Hills", 0, 1)+wanting("Coast", 10, 9)+wanting("Town", 20, 4)+firstStation)
	l.expect(t, "1:22 missing-folder")
	for _, name := range []string{`"Coast"`, `"Town"`, `"Hills"`} {
		if message := l.ld.Diagnostics()[0].Message; !strings.Contains(message, name) {
			t.Errorf("%s is not named: %s", name, message)
		}
	}
}

func TestAMissingPackageIsOneFindingThoughMostFilesAreThere(t *testing.T) {
	own := files{}
	for i := range 9 {
		own[fmt.Sprintf("Railway/Object/Own/%d.csv", i)] = slab
	}
	try(t, wanting("Own", 0, 9)+wanting("Signals", 10, 4)+wanting("Typo", 20, 1)+firstStation, own).
		expect(t, "10:23 missing-folder", "14:23 file-not-found")
}

func TestAMisplacedOrMisspeltFolderIsPointedOut(t *testing.T) {
	for _, where := range []string{"Download/Railway/Object/Coast", "Railway/Object/Object/coast", "Railway/Object/Coasts"} {
		l := try(t, wanting("Coast", 0, 4)+firstStation, files{where + "/0.csv": slab, "Railway/Sound/Coast/bell.wav": ""})
		l.expect(t, "missing-folder")
		if message := l.ld.Diagnostics()[0].Message; !strings.Contains(message, where) && !strings.Contains(message, `"`+path.Base(where)+`"?`) {
			t.Errorf("%s is not named: %s", where, message)
		}
	}
}

func TestAMisspeltWithIsNotAlsoAnEmptyRoute(t *testing.T) {
	l := try(t, "With Trak\n0, .Sta A, .Stop")
	equal(t, "refusal", []any{l.err != nil, l.findings()}, []any{true, []string{"2:4 unknown-command"}})
}

func TestARouteSavedWithSemicolonsIsNotAlsoAnEmptyRoute(t *testing.T) {
	l := try(t, "With Track\n0;.Sta A;.Stop")
	equal(t, "refusal", []any{l.err != nil, l.findings()}, []any{true, []string{"2:1 bad-syntax"}})
}

func TestARedeclarationNamesTheOtherFile(t *testing.T) {
	l := try(t, "$Include(one.inc)\nStructure.Rail(0) b.csv"+firstStation, files{"Railway/Route/one.inc": "Structure.Rail(0) a.csv"})
	l.expect(t, "2:19 redefined-structure")
	if message := l.ld.Diagnostics()[0].Message; !strings.Contains(message, "one.inc") {
		t.Error(message)
	}
}

func TestWhatMultipliesIsRefused(t *testing.T) {
	doubling := files{routePath: "$Include(0.inc)", "Railway/Route/40.inc": ""}
	for i := range 40 {
		doubling[fmt.Sprintf("Railway/Route/%d.inc", i)] = strings.Repeat(fmt.Sprintf("$Include(%d.inc)\n", i+1), 2)
	}
	var rails strings.Builder
	rails.WriteString("0\n")
	for i := range 1000 {
		fmt.Fprintf(&rails, "Track.Rail %d\n", i+1)
	}
	widening := "Structure.CrackR(0) fine.csv\n"
	for i := range 100 {
		widening += fmt.Sprintf("%d, Track.Rail 1;%d, Track.Crack 0;1\n", 25*i, 4+i)
	}
	for name, library := range map[string]files{
		"widths":    {routePath: widening + firstStation, "Railway/Object/fine.csv": slab + "Cylinder,30000,-1,-1,1"},
		"includes":  doubling,
		"values":    {routePath: "$Sub(0) = ab\n" + strings.Repeat("$Sub(0) = $Sub(0)$Sub(0)\n", 60)},
		"arguments": {routePath: "Track.Section " + strings.Repeat("0;", 20_000)},
		"trains":    {routePath: "Route.RunInterval " + strings.Repeat("300;", 1000) + "\n" + firstStation},
		"rails":     {routePath: rails.String() + "9000000, Track.Limit 1"},
		"objects":   {routePath: "Structure.Rail(0) a.csv\n" + rails.String() + "900000, Track.Limit 1"},
	} {
		l := library.load(t, routePath, route.Options{})
		if found := l.findings(); l.err == nil || len(found) != 1 || !strings.HasSuffix(found[0], string(diag.LimitExceeded)) {
			t.Errorf("%s: error %v, findings %v", name, l.err, found)
		}
	}
}

func TestAFileWithNoTrackIsRefused(t *testing.T) {
	l := try(t, "Route.Comment Nothing")
	equal(t, "refusal", []any{l.err != nil, l.findings()}, []any{true, []string{"0:0 empty-route"}})
}

// checkSound fails unless a route keeps the promises that the simulation relies on.
func checkSound(t *testing.T, r *route.Route) {
	for rail := range r.Rails {
		f := r.Follow(rail, r.Start-1)
		for i := range 8 {
			f.Cross(nil, steps.Mix(r.Start, r.End, float64(i)/7), nil)
			if sum := f.CantedFrame().Position.Len() + f.CantedFrame().Up.Len() + f.Height() + r.BrightnessAt(f.At(), 1000); math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("rail %d is not finite at %g", rail, f.At())
			}
			r.BackgroundAt(f.At(), 1000)
			r.FogAt(f.At())
		}
	}
	for _, s := range r.Sections {
		if len(s.Aspects) == 0 || s.Station >= len(r.Stations) {
			t.Fatalf("section %+v", s)
		}
	}
	for _, b := range r.Beacons {
		if b.Section < route.NextRed || b.Section >= len(r.Sections) {
			t.Fatalf("beacon %+v", b)
		}
	}
	for _, s := range r.Stations {
		if s.Calling != route.AllPass && len(s.Stops) == 0 || s.Kind == route.Jump && (s.JumpTo < 0 || s.JumpTo >= len(r.Stations)) {
			t.Fatalf("station %+v", s)
		}
	}
	for id := range r.Grid.Len() {
		if b := r.Grid.Block(route.BlockID(id)); math.IsNaN(b.Radius) {
			t.Fatalf("block %d has no radius", id)
		}
	}
}

func FuzzRoute(f *testing.F) {
	f.Add(twin("A", "B", "C", "D", "E"), false)
	f.Add("$Sub(0)=$Rnd(1;2),$If($Sub(0)),$Include(line.csv:5;2;x;1),$Else(),\"a\"\"b\",$EndIf()\nOptions.UnitOfLength 2;1\n1:2,Track.Switch 0;1", false)
	f.Add("Text\n[Object]\nRail(0)=a.csv\n[Cycle]\n0=0,1\n[Railway]\n0@Rail(1,2)@Sta(A,S:1.2,J:0:3);x\n25@Form(0,9X)@Turn(1)", true)
	for _, name := range csvrw.Commands() {
		f.Add("Structure.Rail(1) a.csv\n25,"+name+" 1;0;1;2;1\n50,"+name+"(1) a.csv", false)
	}
	f.Fuzz(func(t *testing.T, text string, rw bool) {
		path := routePath
		if rw {
			path = "Railway/Route/line.rw"
		}
		if l := (files{path: text}).load(t, path, route.Options{Scenery: route.AllScenery}); l.err == nil {
			checkSound(t, l.Route)
		}
	})
}

func TestAnyCommandsWithAnyArgumentsGiveASoundRoute(t *testing.T) {
	names := strings.Fields(strings.ToLower(strings.Join(csvrw.Commands(), " ")))
	slices.Sort(names)
	values := []string{"", "0", "0", "1", "1", "2", "-1", "-9", "0.004", "1e-320", "2147483647", "-2147483648", "9e9", "1:2", "L", "x", "J:0", "C", "a.csv", "vane.animated"}
	const declarations = "With Structure\n.Rail(0) a.csv, .FreeObj(1) vane.animated, .FormCR(0) vane.animated, .FormCL(0) b.csv, .Pole(1;1) a.csv\n"
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 9))
		text := declarations
		for range 150 {
			name := names[random.IntN(len(names))]
			if name == "options.unitoflength" || name == "options.blocklength" { // either can make the line very long
				continue
			}
			if !strings.HasPrefix(name, "track.") && random.IntN(2) == 0 {
				name += fmt.Sprintf("(%d)", random.IntN(2))
			}
			text += fmt.Sprintf("%d, %s ", random.IntN(40)*5, name)
			for range random.IntN(8) {
				text += values[random.IntN(len(values))] + ";"
			}
			text += "\n"
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			l := try(t, text)
			if l.err != nil {
				t.Fatal(l.err)
			}
			checkSound(t, l.Route)
		})
	}
}

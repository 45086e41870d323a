package bve5

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"footplate/content"
	"footplate/content/diag"
	"footplate/route"
	"footplate/route/internal/build"
	"footplate/route/internal/bve5/syntax"
)

func TestEveryFormIsRun(t *testing.T) {
	r := &reader{Builder: build.New(nil, content.File{}, nil, route.Options{})}
	table := r.newTable()
	for _, f := range syntax.Forms {
		if table[f.Name].run == nil || f.Help == "" || f.Least > len(f.Args) {
			t.Errorf("%s is incomplete", f.Written())
		}
	}
	if len(table) != len(syntax.Forms) {
		t.Errorf("%d handlers for %d forms", len(table), len(syntax.Forms))
	}
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]float64{
		"1 + 2 * 3;": 7, "(1 + 2) * -3;": -9, "17 % 5 - .5;": 1.5, "1e2;": 100, "8 / 4 / 2;": 1,
		"100; Distance + 5;": 105, "100; $distance = 7; distance + $DISTANCE;": 107, "$a = '1' + 2; $a * 2;": 24,
		"abs(-2) + floor(1.9) + ceil(0.1) + sqrt(9) + pow(2, 3);": 15, "exp(log(5)) + sin(0) + cos(0) + atan2(0, 1);": 6,
		"floor(rand()) + floor(rand(1));": 0, "\u30005 # 6;\n; // 7;\r;;": 5,
	} {
		r := try(text + " Beacon.Put(1, 0, 0);").expect(t)
		near(t, text, r.Beacons[0].At, want)
	}
}

func TestFaultsHaveLineAndColumn(t *testing.T) {
	for text, want := range map[string]string{
		"  Curve.Bgin(1);":                               "2:3 unknown-command",
		"Curve.Begin();":                                 "2:1 bad-syntax",
		"Curve['a'].Begin(1);":                           "2:1 bad-syntax",
		"Curve.End(1);":                                  "2:11 bad-syntax",
		"Curve.Begin('é' + 'wide');":                     "2:13 bad-number",
		"$é = 1; Curve.Begin(1/0);":                      "2:21 bad-number",
		"Curve.Begin($none);":                            "2:13 unset-variable",
		"Curve.End()":                                    "2:1 bad-syntax",
		"Structure['a].Put0(0, 0, 0);":                   "2:11 bad-syntax",
		"Structure[a].Put0(0, 0, 0);":                    "2:11 bad-syntax",
		"Structure['c'].Put0(0, 0, 0);":                  "2:11 undefined-key",
		"Structure['a'].Put0('up', 0, 0);":               "2:21 undefined-key",
		"Sound['horn'].Play();":                          "2:7 undefined-key",
		"Train['up'].Enable(0);":                         "2:7 undefined-key",
		"PreTrain.Pass('10:xx');":                        "2:15 bad-value",
		"Repeater[1].Begin0(0, 0, 0, 0, 'a');":           "2:29 bad-value",
		"1e9;":                                           "2:1 bad-value",
		"include 'none.txt'; Sound['horn'].Play();":      "2:9 file-not-found",
		"include 'map.txt';":                             "2:9 include-cycle",
		"include 'Sounds.csv';":                          "2:9 bad-value",
		strings.Repeat("(", 1000) + ";":                  "2:201 limit-exceeded",
		"ex_if (1 < 2) { 5; Curve.Bgin(); }":             "2:1 unsupported",
		"BveEx.User.Thing['a']['b'].Put(1);":             "2:1 unsupported",
		"include '[[BveEx::NOMPI]] Install BveEX; now';": "2:9 unsupported",
	} {
		r := try(text+"\n50; Beacon.Put(1, 0, 0);").expect(t, want)
		if len(r.Beacons) != 1 || r.Beacons[0].At != 50 {
			t.Errorf("%s: the next line is lost", text)
		}
	}
}

func TestIncludesStartAtTheFirstMapAndLeaveTheDistanceAlone(t *testing.T) {
	r := try("$n = 1; 10; include 'Parts/a' + $n + '.txt'; distance + $n; Beacon.Put(3, 0, 0);", files{
		"Line/parts/A1.txt": mapHeader + "Beacon.Put(1, 0, 0); include 'parts\\b.txt';",
		"Line/parts/b.txt":  mapHeader + "$n = 5; 100; Beacon.Put(2, 0, 0);",
	}).expect(t)
	var got []float64
	for _, b := range r.Beacons {
		got = append(got, b.At)
	}
	if !slices.Equal(got, []float64{10, 15, 100}) {
		t.Errorf("beacons at %v", got)
	}
}

func TestAnIncludeWithAWorkedOutPathMayLoop(t *testing.T) {
	r := try("$n = 3; include 'loop1.txt';", files{
		"Line/loop1.txt": mapHeader + "Beacon.Put($n, 0, 0); $n = $n - 1; include 'loop' + ceil($n / 10) + '.txt';", "Line/loop0.txt": mapHeader,
	}).expect(t)
	if len(r.Beacons) != 3 {
		t.Errorf("%d beacons", len(r.Beacons))
	}
}

func TestRunawayMapsAreRefused(t *testing.T) {
	doubling := files{"Line/30.txt": mapHeader}
	for i := range 30 {
		doubling[fmt.Sprintf("Line/%d.txt", i)] = mapHeader + strings.Repeat(fmt.Sprintf("include '%d.txt';", i+1), 2)
	}
	for _, text := range []string{"include '0.txt';", "include 'Map' + '.txt';", "Repeater[1].Begin0(0, 0, 0, 1e-300, 'a');"} {
		l := try(text, doubling)
		if l.err == nil || !slices.ContainsFunc(l.ld.Diagnostics(), func(d diag.Diagnostic) bool { return d.Code == diag.LimitExceeded }) {
			t.Errorf("%s: %v", text, l.err)
		}
	}
}

func TestVersion1HasNoQuotationMarks(t *testing.T) {
	r := files{"Line/Map.txt": "BveTs Map 1.00\nStructure.Load(Structures.csv); Station.Load(Stations.csv);\n" +
		"10; Track[up line].Position(-3.5, 0); Structure[a].Put0(up line, , 0); Station[first].Put(1, -5, 5);"}.load(route.Options{}).expect(t)
	near(t, "x", placed(r, "a.x")[0].Position()[0], -3.5)
}

func TestScenarioChoicesFollowTheSeedAndWeights(t *testing.T) {
	given := files{
		"Run.txt":   "BveTs Scenario 2.00 : UTF-8\ntitle = Local ; not this\nComment = Fine\nRoute = one.txt * 3 | two.txt | never.txt * 0\nVehicle = Cars\\a.txt",
		"one.txt":   mapHeader + "Beacon.Put(1);",
		"two.txt":   mapHeader + "Beacon.Put(2);",
		"never.txt": mapHeader + "Beacon.Put(3);",
	}
	counts := map[int]int{}
	for seed := range uint64(200) {
		r, again := given.load(route.Options{Seed: seed}), given.load(route.Options{Seed: seed})
		counts[r.Beacons[0].Type]++
		if r.TimetableTitle != "Local" || r.Comment != "Fine" || r.Train != `Cars\a.txt` || again.Beacons[0] != r.Beacons[0] {
			t.Fatalf("seed %d: %q, %q, %q", seed, r.TimetableTitle, r.Comment, r.Train)
		}
	}
	if counts[1] < 130 || counts[2] < 30 || counts[3] > 0 {
		t.Errorf("picked %v", counts)
	}
}

func FuzzScenario(f *testing.F) {
	var all strings.Builder
	for i, form := range syntax.Forms {
		name := form.Name
		if form.Key.Name != "" {
			name = strings.Replace(name, ".", "['a'].", 1)
		}
		fmt.Fprintf(&all, "%d; %s(%s);\n", 7*i, name, strings.TrimSuffix(strings.Repeat("2,", len(form.Args)), ","))
	}
	f.Add(all.String(), "a,Models/a.x\n2,Models/b.x", "Route = Line/Map.txt * 2 | none")
	f.Add("$a = 'x' + rand(2); include $a; Train[1].Load('List.txt', 0, -1); Train[1].Stop(1, 1, 1, 1);", "[Structure]\nKey = a\n[Sound3d]", "Route = Line/Map.txt")
	f.Fuzz(func(t *testing.T, text, list, scenario string) {
		l := try(text+";Structure.Load('List.txt'); Station.Load('List.txt'); Signal.Load('List.txt');", files{"Line/List.txt": list, "Run.txt": scenario})
		if l.err != nil {
			return
		}
		for number := range l.Rails {
			at := (l.Start + l.End) / 2
			follower := l.Follow(number, at)
			if place := follower.CantedFrame().Position; !(place.Len() < 1e100) {
				t.Errorf("rail %d is at %v", number, place)
			}
		}
	})
}

func TestStatementsKnowWhereTheirArgumentsAreWritten(t *testing.T) {
	const line = "$a = 2; Structure['é'].Put(0, -1.5 , $a, , 1 + 1, 2) ; Curve.End()"
	f, _ := content.NewLibrary(fstest.MapFS{"a.txt": {Data: []byte(mapHeader + line)}}, "").Root().Find("a.txt")
	ld, _ := content.NewLoader(content.LoaderOptions{})
	script, _ := syntax.Read(ld, f, diag.Pos{}, nil)
	s := script.Statements[0]
	between := func(from, to diag.Pos) string { return string([]rune(line)[from.Column-1 : to.Column-1]) }
	got := []string{between(s.Pos, s.End)}
	for _, v := range append(s.Args, s.Key) {
		got = append(got, fmt.Sprint(between(v.Pos, v.End), " ", v.Plain))
	}
	want := []string{"Structure['é'].Put(0, -1.5 , $a, , 1 + 1, 2)", "0 true", "-1.5 true", "$a false", " true", "1 + 1 false", "2 true", "'é' true"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	fix := ld.Diagnostics()[0].Fixes[0]
	if _, to, ok := fix.In(line); !ok || to != len(line) || fix.New != ");" {
		t.Errorf("the semicolon's fix is %+v", fix)
	}
}

func TestManyMissingMapsAreOneFinding(t *testing.T) {
	files{"Run.txt": "BveTs Scenario 2.00\nRoute = a.txt * 0 | b.txt * 0 | c.txt * 0 | d.txt", "d.txt": mapHeader + "Station['first'].Put(1); Station.Load('Line/Stations.csv');"}.
		load(route.Options{}).expect(t, "2:9 file-not-found")
}

func TestOnlyACheckSeeksSoundsThatAreNeverPlayed(t *testing.T) {
	given := files{"Line/Sounds.csv": "BveTs Sound List 2.00\nbell,bell.wav\nhorn,horn.wav", "Line/Map.txt": mapHeader + "Sound['bell'].Play(); Station['first'].Put(1);" + loads}
	given.load(route.Options{}).expect(t)
	given.load(route.Options{Scenery: route.AllScenery}).expect(t, "3:6 file-not-found")
}

func TestAMisspeltStatementOffersItsFix(t *testing.T) {
	const line = "Track[1].Positoin(4, 0);"
	fix := try(line).ld.Diagnostics()[0].Fixes[0]
	if from, to, ok := fix.In(line); !ok || line[:from]+fix.New+line[to:] != "Track[1].Position(4, 0);" {
		t.Errorf("the fix is %+v", fix)
	}
}

func TestDoubleQuotationMarksAreNamedAsTheCause(t *testing.T) {
	l := try(`0; Station["first"].Put(-1);`)
	l.expect(t, "2:12 bad-syntax")
	if !slices.ContainsFunc(l.ld.Diagnostics(), func(d diag.Diagnostic) bool { return strings.Contains(d.Message, "double quotation marks") }) {
		t.Error(l.ld.Diagnostics())
	}
}

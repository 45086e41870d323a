package install

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

// left returns those of some files that a library still has.
func left(t *testing.T, l Library, files tree) (names []string) {
	now := snapshot(t, l.Dir)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if _, ok := now[name]; ok {
			names = append(names, filepath.Base(name))
		}
	}
	slices.Sort(names)
	return names
}

func TestRemovalSparesWhatAnySeedOrEncodingCouldRead(t *testing.T) {
	const town, trees = "Railway/Route/Town/Town.csv", "Railway/Object/Trees/"
	pack := tree{
		trees + "tree1.b3d": "Load bark.png", trees + "tree2.b3d": "x", trees + "tree3.b3d": "x", trees + "bark.png": "x", trees + "oak (old).b3d": "x",
		trees + "表.b3d": "x", trees + "ÉRABLE.b3d": "x", trees + "głóg.b3d": "x", trees + "head.x": "x", trees + "head0.bmp": "x", trees + "head4.bmp": "x",
		"Railway/Route/Parts/a.txt": `Structure.FreeObj(0) Trees\$Sub(1).b3d`, "Railway/Route/Parts/b.txt": "$Sub(2) = tree3", "Railway/Sound/Wood/R&B.wav": "x",
		"Train/Tram/train.dat": "x", "Train/Tram/times.bmp": "x", "Train/Parts/dial.png": "x", "Train/Parts/atp.wasm": "x",
	}
	shiftJIS, _ := japanese.ShiftJIS.NewEncoder().String(`Structure.FreeObj(0) Trees\表.b3d`)
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(`Structure.FreeObj(0) Trees\表.b3d`)
	for name, c := range map[string]struct {
		files tree
		want  string
	}{
		"nothing":      {tree{town: `Structure.FreeObj(0) Streets\tree1.b3d, .Ground(0) tree2.b3d, .Rail(0) BigTrees\tree3.b3d, Train.Folder Tramway`}, ""},
		"numbers":      {tree{town: "$Sub(1) = $Rnd(0;9000)\n$Sub(2) = $Sub(2)\n$Rnd(0;9000), .FreeObj 0;$Sub(1);$Sub(2), ; $Rnd(1;9000) metres"}, ""},
		"a manual":     {tree{"Railway/Route/Town/readme.txt": `Trees\tree2.b3d`}, ""},
		"plain":        {tree{town: `Structure.FreeObj(0).Load(TREES / Tree1.B3D.), .Rail(0) x\..\Trees\.\oak (old).b3d`}, "bark.png|oak (old).b3d|tree1.b3d"},
		"$Rnd":         {tree{town: `Structure.FreeObj(0) Trees\tree$Rnd(2;3).b3d`}, "tree2.b3d|tree3.b3d"},
		"a wide $Rnd":  {tree{town: `Structure.FreeObj(0) Trees\tree$Rnd(2;30000).b3d`}, "bark.png|oak (old).b3d|tree1.b3d|tree2.b3d|tree3.b3d|ÉRABLE.b3d|głóg.b3d|表.b3d"},
		"$Chr":         {tree{town: `Structure.FreeObj(0) $Chr(84)rees\oak$Chr(20)$Chr(40)old$Chr(41).b3d, .Rail(0) Trees\tree$Chr($Rnd(50;51)).b3d`}, "oak (old).b3d|tree2.b3d|tree3.b3d"},
		"$If":          {tree{town: `$If($Rnd(0;1)), $Sub(1) = Tr, $Sub(2) = 2, $Else(), $Sub(2) = 3, $EndIf(), Structure.Rail(0) $Sub(1)ees\tree$Sub(2).b3d`}, "tree2.b3d|tree3.b3d"},
		"$Include":     {tree{town: "$Sub(1) = tree2\n$Include(..\\Parts\\a.txt:50; 1; ../Parts/b.txt; 999)\nStructure.Rail(0) Trees\\$Sub(2).b3d"}, "a.txt|b.txt|tree2.b3d|tree3.b3d"},
		"own includes": {tree{town: "$Include(p$Rnd(1;2).dat)", "Railway/Route/Town/p2.dat": `Structure.Rail(0) Trees\tree2.b3d`}, "tree2.b3d"},
		"Shift-JIS":    {tree{town: shiftJIS}, "表.b3d"},
		"Windows-1252": {tree{town: "Structure.FreeObj(0) Trees\\\xe9rable.b3d"}, "ÉRABLE.b3d"},
		"not guessed":  {tree{town: "Structure.FreeObj(0) Trees\\g\xb3\xf3g.b3d"}, "głóg.b3d"},
		"UTF-16":       {tree{town: wide}, "表.b3d"},
		"a signal":     {tree{town: `Signal(3) Trees\head`}, "head.x|head0.bmp|head4.bmp"},
		"a timetable":  {tree{town: "Train.Folder Tram\nTrain.Timetable(0).Day times.bmp"}, "times.bmp"},
		"an object":    {tree{"Railway/Object/Town/park.animated": "States = ../Trees/tree2.b3d, tree3.b3d"}, "tree2.b3d"},
		"XML":          {tree{"Railway/Route/Town/a.xml": `<a>Wood\R&amp;B.wav</a><Directory>Tram</Directory>`}, "R&B.wav|times.bmp|train.dat"},
		"a train":      {tree{"Train/Bus/panel2.cfg": `DaytimeImage = ..\Parts\dial`, "Train/Bus/ats.cfg": `..\Parts\atp.dll`}, "atp.wasm|dial.png"},
		"an XML train": {tree{"Train/Parts/Train.xml": "<Car/>"}, "atp.wasm|dial.png"},
		"its folder":   {tree{"Train/Parts/train.dat": "x"}, "atp.wasm|dial.png"},
	} {
		t.Run(name, func(t *testing.T) {
			l := libraryWith(t, nil)
			install(t, l, "Pack", pack, Refuse)
			c.files.write(t, l.Dir)
			done := remove(t, l, "Pack")
			want := strings.FieldsFunc(c.want, func(c rune) bool { return c == '|' })
			slices.Sort(want)
			if got := left(t, l, pack); !slices.Equal(got, want) {
				t.Errorf("it left %q, want %q", got, want)
			}
			if slices.Contains(done.Stranded, town) != (name == "a timetable") {
				t.Errorf("the routes without their train are %q", done.Stranded)
			}
		})
	}
}

func TestRemovalSparesWhatALinkLeadsTo(t *testing.T) {
	l, pack := libraryWith(t, nil), tree{"Railway/Object/Trees/oak.b3d": "x", "Railway/Object/Huts/hut.b3d": "x"}
	install(t, l, "Pack", pack, Refuse)
	if err := os.Symlink("Trees", filepath.Join(l.Dir, "Railway/Object/Wood")); err != nil {
		t.Skip(err)
	}
	remove(t, l, "Pack")
	if got := left(t, l, pack); !slices.Equal(got, []string{"oak.b3d"}) {
		t.Errorf("it left %q", got)
	}
}

// line returns a route of about 270 kB, with 1,000 objects declared and some random numbers.
func line(folder string) string {
	var text strings.Builder
	text.WriteString("With Route\n.Comment A line$Chr(13)to measure by\nTrain.Folder Unit\nWith Structure\n")
	for i := range 1000 {
		fmt.Fprintf(&text, ".FreeObj(%d) %s\\Day\\thing_%d.b3d\n", i, folder, i)
	}
	text.WriteString("With Track\n")
	for i := 0; text.Len() < 270_000; i++ {
		fmt.Fprintf(&text, "%d, .FreeObj 0;%d;-%d.5;0, .Rail 1;3.8;0, .Curve %d;105, .FreeObj 1;%d, ;the next span\n", 25*i, i%1000, i%40, 600+i, i%77)
		if i%20 == 0 {
			text.WriteString(".FreeObj 0;$Rnd(1;9);$Rnd(-20;20);0;$Rnd(0;359)\n")
		}
	}
	return text.String()
}

// Every route names files that are called as the add-on's are, and one in ten needs the add-on's own.
func BenchmarkRemoveAmongAThousandRoutes(b *testing.B) {
	l, pack := Library{Dir: b.TempDir()}, tree{"Railway/Route/Pack/Pack.csv": line("Pack")}
	for i := range 2000 {
		pack[fmt.Sprintf("Railway/Object/Pack/Day/thing_%d.b3d", i)] = strings.Repeat("Vertex 1.5, 2, 25\n", 150)
	}
	for i := range 1000 {
		folder := fmt.Sprint("Line", i)
		if i%10 == 0 {
			folder = "Pack"
		}
		files := tree{fmt.Sprintf("Railway/Route/Line%d/Day.csv", i): line(folder)}
		for j := range 10 {
			files[fmt.Sprintf("Railway/Object/Line%d/Day/thing_%d.b3d", i, j)] = strings.Repeat("Vertex 1.5, 2, 25\n", 150)
		}
		files.write(b, l.Dir)
	}
	archive := saved(b, "Pack.zip", pack.zip())
	for b.Loop() {
		b.StopTimer()
		must(b, os.RemoveAll(filepath.Join(l.Dir, "Railway/Object/Pack")))
		_, err := l.Install(b.Context(), archive, InstallOptions{})
		must(b, err)
		b.StartTimer()
		done, err := l.Remove(b.Context(), "Pack")
		must(b, err)
		if len(done.Needed) != 1000 || done.Files != 1001 {
			b.Fatalf("it kept %d files and removed %d", len(done.Needed), done.Files)
		}
	}
}

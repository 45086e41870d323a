package install

import (
	"archive/tar"
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"footplate/cmd/internal/addon/install/internal/archive"
)

func libraryWith(t *testing.T, files tree) Library {
	l := Library{Dir: filepath.Join(t.TempDir(), "library")}
	files.write(t, l.Dir)
	return l
}

func answer(v Verdict) InstallOptions {
	return InstallOptions{Ask: func([]string) Verdict { return v }}
}

func install(t *testing.T, l Library, name string, files tree, verdict Verdict) *Installed {
	t.Helper()
	done, err := l.Install(t.Context(), saved(t, name+".zip", files.zip()), answer(verdict))
	must(t, err)
	return done
}

func remove(t *testing.T, l Library, name string) *Removed {
	t.Helper()
	done, err := l.Remove(t.Context(), name)
	must(t, err)
	return done
}

// holds checks that a library has just these files of add-ons.
func holds(t *testing.T, l Library, want tree) {
	t.Helper()
	got := snapshot(t, l.Dir)
	maps.DeleteFunc(got, func(name, text string) bool { return text == "/" || text == "" || name == indexFile })
	if !maps.Equal(got, want) {
		t.Errorf("the library holds %q, want %q", got, want)
	}
}

func TestEveryFormatInstallsWhateverItIsCalled(t *testing.T) {
	files := tree{valleyPath: valley}
	for format, data := range map[string][]byte{
		"zip": tree{`Railway\Route\Valley.csv`: valley, "__MACOSX/Railway/Route/._Valley.csv": "x"}.zip(),
		"tar": tree{"./" + valleyPath: valley}.tar(), "tar.gz": gzipped(files.tar()), "tar.xz": xzipped(files.tar()),
		"rar": files.rar(0o100644), "7z": fixture(t, "valley.7z"), "tar.bz2": fixture(t, "valley.tar.bz2"),
		"zip with LZMA": fixture(t, "lzma.zip"), "zip with bzip2": fixture(t, "bzip2.zip"),
		"nested": tree{"disc/part.zip": string(tree{"in.7z": string(fixture(t, "valley.7z"))}.zip())}.zip(),
	} {
		t.Run(format, func(t *testing.T) {
			l := libraryWith(t, nil)
			done, err := l.Install(t.Context(), saved(t, "download", data), InstallOptions{})
			must(t, err)
			if holds(t, l, files); !slices.Equal(done.Routes, []string{valleyPath}) || len(done.Notes) != 1 || !strings.Contains(done.Notes[0], "Unit") {
				t.Errorf("it reports %+v, which should name the route and its missing train", done)
			}
		})
	}
}

func TestPackageIsKnownByItsLabel(t *testing.T) {
	label := func(version string) string {
		return "<openBVE><Package><Name>Up/Down</Name><GUID>1</GUID><PackageType>Route</PackageType><PackageVersion>" + version +
			"</PackageVersion><Dependancies><Package><Name>Trees\\Oak</Name><GUID>2</GUID></Package></Dependancies></Package></openBVE>"
	}
	l := libraryWith(t, tree{"train/UNIT/train.dat": "x"})
	done := install(t, l, "a", tree{"Package.xml": label("1"), "Package.png": "x", "Route/Valley.csv": valley}, Refuse)
	install(t, l, "b", tree{"Package.xml": label("2"), "Object/o.b3d": "x"}, Refuse)
	holds(t, l, tree{"train/UNIT/train.dat": "x", valleyPath: valley, "Railway/Object/o.b3d": "x"})
	list, err := l.List()
	if must(t, err); len(list) != 1 || list[0].Name != "Up/Down" || list[0].Version != "2" || len(list[0].Files) != 2 {
		t.Errorf("two versions are listed as %+v", list)
	}
	if len(done.Notes) != 1 || !strings.Contains(done.Notes[0], `"Trees\Oak"`) {
		t.Errorf("what is missing is %q", done.Notes)
	}
}

func TestFoldersThatDifferByCaseAreMerged(t *testing.T) {
	l := libraryWith(t, tree{"railway/OBJECT/trees/Oak.b3d": "oak"})
	done := install(t, l, "Wood", tree{"Railway/Object/Trees/oak.B3D": "oak", "Railway/Object/Trees/New/ash.b3d": "ash",
		"railway/object/TREES/new/elm.b3d": "elm", "readme.txt": "hello"}, Refuse)
	holds(t, l, tree{"railway/OBJECT/trees/Oak.b3d": "oak", "railway/OBJECT/trees/New/ash.b3d": "ash",
		"railway/OBJECT/trees/New/elm.b3d": "elm", "Documents/Wood/readme.txt": "hello"})
	if done.Added != 3 || done.Same != 1 {
		t.Errorf("it reports %+v", done)
	}
}

func TestNamesInAnOldCodePageAreDecoded(t *testing.T) {
	l := libraryWith(t, nil)
	const shiftJIS = "Railway/Route/\x93\x8c\x8a\x43\x93\xb9\x96\x7b\x90\xfc/\x8e\x9e\x8d\x8f\x95\x5c\x82\xcc\x82\xc6\x82\xa8\x82\xe8.csv" // one byte is a backslash
	install(t, l, "a", tree{shiftJIS: valley}, Refuse)
	holds(t, l, tree{"Railway/Route/東海道本線/時刻表のとおり.csv": valley})
}

func TestRefusedArchiveLeavesEverythingAsItWas(t *testing.T) {
	good := tree{"Railway/Route/New.csv": valley}
	with := func(name string) []byte { return tree{"Railway/Route/New.csv": valley, name: "x"}.zip() }
	link := &zip.FileHeader{Name: "Railway/Route/up"}
	link.SetMode(fs.ModeSymlink)
	flipped, deep := fixture(t, "valley.7z"), good.zip()
	flipped[40] ^= 1
	for range deepestNesting {
		deep = tree{"in.zip": string(deep)}.zip()
	}
	for name, c := range map[string]struct {
		data []byte
		want error // nil for any
	}{
		"dots":           {with("Railway/../../outside"), ErrEscapes},
		"backslashes":    {with(`Railway\..\..\outside`), ErrEscapes},
		"rooted":         {with("/Railway/Route/x"), ErrEscapes},
		"drive":          {with(`C:\Railway\Route\x`), ErrEscapes},
		"inner dots":     {tree{"in.zip": string(with("../outside"))}.zip(), ErrEscapes},
		"dots in RAR":    {tree{"../outside": "x"}.rar(0o100644), ErrEscapes},
		"link in zip":    {good.zip(link), ErrLink},
		"link in RAR":    {good.rar(0o120777), ErrLink},
		"link in tar":    {good.tar(&tar.Header{Name: "up", Typeflag: tar.TypeSymlink, Linkname: ".."}), ErrLink},
		"hard link":      {good.tar(&tar.Header{Name: "up", Typeflag: tar.TypeLink, Linkname: "../x"}), ErrLink},
		"pipe":           {good.tar(&tar.Header{Name: "pipe", Typeflag: tar.TypeFifo}), ErrLink},
		"huge zip":       {good.zip(&zip.FileHeader{Name: "big", UncompressedSize64: MostBytes + 1}), ErrTooLarge},
		"huge tar":       {good.tar(&tar.Header{Name: "big", Size: MostBytes}), ErrTooLarge},
		"locked zip":     {good.zip(&zip.FileHeader{Name: "x", Flags: 1}), archive.ErrPassword},
		"locked 7z":      {fixture(t, "locked.7z"), archive.ErrPassword},
		"web page":       {[]byte("<html>404"), archive.ErrFormat},
		"empty":          {nil, archive.ErrFormat},
		"photographs":    {tree{"1.jpg": "x"}.zip(), ErrNoAddOn},
		"cut zip":        {good.zip()[:60], nil},
		"cut tar":        {gzipped(good.tar())[:110], nil},
		"unended tar":    {good.tar()[:len(good.tar())-1024], io.ErrUnexpectedEOF},
		"damaged 7z":     {flipped, nil},
		"nested deeply":  {deep, nil},
		"different file": {with("railway/route/VALLEY.csv"), nil},
		"file as folder": {with(valleyPath + "/x"), nil},
	} {
		for _, files := range []tree{{valleyPath: "mine"}, nil} {
			if files == nil && strings.Contains(name, "file") {
				continue
			}
			l := libraryWith(t, files)
			before := snapshot(t, filepath.Dir(l.Dir))
			if _, err := l.Install(t.Context(), saved(t, "a.zip", c.data), InstallOptions{}); err == nil || c.want != nil && !errors.Is(err, c.want) {
				t.Errorf("%s: the error is %v, want %v", name, err, c.want)
			}
			if after := snapshot(t, filepath.Dir(l.Dir)); !maps.Equal(before, after) {
				t.Errorf("%s: it left %q", name, after)
			}
		}
	}
}

func TestLinkInTheLibraryIsNotFollowedOut(t *testing.T) {
	l, outside := libraryWith(t, tree{"Railway/x": "x"}), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(l.Dir, "Railway", "Route")); err != nil {
		t.Skip(err)
	}
	if _, err := l.Install(t.Context(), saved(t, "a.zip", tree{valleyPath: valley}.zip()), InstallOptions{}); err == nil || len(snapshot(t, outside)) > 1 {
		t.Errorf("it gave %v, and wrote %q outside", err, snapshot(t, outside))
	}
}

func TestDifferentFileIsKeptOrOverwrittenAsAsked(t *testing.T) {
	l, files := libraryWith(t, tree{valleyPath: "mine"}), tree{valleyPath: valley, "Railway/Object/o.b3d": "x"}
	install(t, l, "a", files, Keep)
	holds(t, l, tree{valleyPath: "mine", "Railway/Object/o.b3d": "x"})
	install(t, l, "a", files, Overwrite)
	holds(t, l, files)
}

// upgrade returns a library with an add-on, and an archive that adds to it, overwrites some of it and drops some.
func upgrade(t *testing.T) (Library, string) {
	l, files := libraryWith(t, nil), tree{valleyPath: valley + "600\n", "Train/Unit/train.dat": "x"}
	install(t, l, "a", tree{valleyPath: valley, "Railway/Object/o.b3d": "x"}, Refuse)
	for i := range 4 {
		files[fmt.Sprintf("Railway/Object/%d.b3d", i)] = strings.Repeat("x", 100)
	}
	return l, saved(t, "a.zip", files.zip())
}

func TestCancelledInstallLeavesTheLibraryAsItWas(t *testing.T) {
	l, file := upgrade(t)
	before, o := snapshot(t, l.Dir), answer(Overwrite)
	ctx, cancel := context.WithCancel(t.Context())
	o.Progress = func(int64, int64) { cancel() }
	if _, err := l.Install(ctx, file, o); !errors.Is(err, context.Canceled) || !maps.Equal(before, snapshot(t, l.Dir)) {
		t.Errorf("it gave %v, and left %q", err, snapshot(t, l.Dir))
	}
}

// The test runs itself as the process that is killed: while it unpacks, and after each rename in turn.
func TestKilledInstallLeavesTheLibraryAsItWas(t *testing.T) {
	const variable = "FOOTPLATE_TEST_KILL"
	if task := strings.Split(os.Getenv(variable), "\n"); len(task) == 3 {
		installUntilKilled(t, Library{Dir: task[0]}, task[1], len(task[2])-1)
		return
	}
	l, file := upgrade(t)
	before := snapshot(t, l.Dir)
	for steps := ""; ; steps += "x" {
		child := exec.Command(os.Args[0], "-test.run", t.Name())
		child.Env = append(os.Environ(), variable+"="+l.Dir+"\n"+file+"\n"+steps)
		if out, err := child.CombinedOutput(); err == nil && len(steps) > 8 {
			break
		} else if err == nil || len(out) > 0 {
			t.Fatalf("after %d steps: %v, %s", len(steps), err, out)
		}
		if _, err := l.List(); err != nil || !maps.Equal(before, snapshot(t, l.Dir)) {
			t.Fatalf("killed after %d steps, it left %q (%v)", len(steps), snapshot(t, l.Dir), err)
		}
	}
}

func installUntilKilled(t *testing.T, l Library, file string, renames int) {
	kill := func() {
		self, _ := os.FindProcess(os.Getpid())
		must(t, self.Kill())
		select {}
	}
	o := answer(Overwrite)
	o.Progress = func(done, total int64) {
		if renames < 0 && done > total/2 {
			kill()
		}
	}
	w, err := l.begin(t.Context())
	must(t, err)
	defer w.end()
	_, err = w.install(file, o)
	must(t, errors.Join(err, w.prepare()))
	if renames <= len(w.moves) {
		for _, m := range w.moves[:renames] {
			must(t, w.root.Rename(m.From, m.To))
		}
		kill()
	}
}

func TestInstallsAtOnceAreAllListed(t *testing.T) {
	l := libraryWith(t, nil)
	var all sync.WaitGroup
	for i := range 4 {
		file := saved(t, "Same name.zip", tree{fmt.Sprintf("Railway/Object/%d.b3d", i): "x"}.zip())
		all.Go(func() {
			if _, err := l.Install(t.Context(), file, InstallOptions{}); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if list, err := l.List(); len(list) != 4 {
		t.Errorf("the list is %v, %v", list, err)
	}
}

func TestRemovalSparesWhatIsNeededChangedOrWasThereBefore(t *testing.T) {
	const (
		tree3d  = "[MeshBuilder]\nVertex 0,0,0\nVertex 1,0,0\nVertex 0,1,0\nFace 0,1,2\n[Texture]\nLoad bark.png\n"
		planted = "Structure.FreeObj(0) oak.b3d\n0, Track.FreeObj 0; 0\n500\n"
	)
	mine := tree{"Railway/Object/mine.b3d": "mine"}
	l := libraryWith(t, mine)
	install(t, l, "Trees", tree{"Railway/Object/oak.b3d": tree3d, "Railway/Object/bark.png": "x", "Railway/Object/mine.b3d": "mine",
		"Railway/Object/shared.b3d": "shared", "Railway/Object/edited.b3d": "x", "Railway/Sound/Wood/unused.wav": "x"}, Refuse)
	install(t, l, "Wood", tree{"Railway/Route/Wood.csv": planted, "Railway/Object/shared.b3d": "shared"}, Refuse)
	mine["Railway/Object/edited.b3d"] = "edited"
	mine.write(t, l.Dir)
	if done := remove(t, l, "trees"); done.Files != 1 || len(done.Needed) != 3 || len(done.Changed) != 1 || len(done.Found) != 1 {
		t.Errorf("it reports %+v", done)
	}
	remove(t, l, "Wood")
	if holds(t, l, mine); snapshot(t, l.Dir)["Railway/Sound"] != "" {
		t.Error("an empty folder is left")
	}
	if _, err := l.Remove(t.Context(), "Wood"); err == nil {
		t.Error("an add-on was removed twice")
	}
}

func TestDamagedOrNewerIndexIsKept(t *testing.T) {
	for _, text := range []string{`{"version": 1, "add_`, `{"version": 3}`, `{"version": 1, "add_ons": [{"files": {"../x": {}}}]}`} {
		l := libraryWith(t, tree{indexFile: text})
		_, err := l.Install(t.Context(), saved(t, "a.zip", tree{valleyPath: valley}.zip()), InstallOptions{})
		if now := snapshot(t, l.Dir); err == nil || now[indexFile] != text || len(now) != 3 {
			t.Errorf("%s: it gave %v, and left %q", text, err, now)
		}
	}
}

func TestAnInterruptedChangeSaysSo(t *testing.T) {
	l, files := libraryWith(t, nil), tree{valleyPath: valley}
	install(t, l, "Valley", files, Refuse)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, installing := l.Install(ctx, saved(t, "again.zip", files.zip()), InstallOptions{})
	_, removing := l.Remove(ctx, "Valley")
	if !errors.Is(installing, interrupted{}) || !errors.Is(removing, interrupted{}) || !errors.Is(removing, context.Canceled) {
		t.Errorf("got %v and %v", installing, removing)
	}
	holds(t, l, files)
}

func TestADraftAmongTheObjectsIsNotListedAsARoute(t *testing.T) {
	const route = "With Track\n0, .Sta Ayton\n100, .Stop\n"
	files := tree{"Railway/Object/Valley/Old/Draft.csv": route, "Railway/Route/Valley.csv": route}
	done := install(t, libraryWith(t, nil), "Valley", files, Refuse)
	if !slices.Equal(done.Routes, []string{"Railway/Route/Valley.csv"}) {
		t.Errorf("the routes are %q", done.Routes)
	}
}

func TestAFolderWithOnlyATrainXMLIsATrain(t *testing.T) {
	const cars, town = "<openBVE><Train><Car/></Train></openBVE>", "Railway/Route/Town.csv"
	l := libraryWith(t, tree{town: "Train.Folder Tram", "Train/Bus/Train.dat": "x"})
	done := install(t, l, "Download", tree{"v2/Tram/Train.xml": cars, "v2/Tram/body.b3d": "x"}, Refuse)
	if !slices.Equal(done.Trains, []string{"Train/Tram"}) {
		t.Errorf("it installed %+v", done)
	}
	stranded := remove(t, l, "Download").Stranded
	if !slices.Equal(stranded, []string{town}) {
		t.Errorf("the routes without their train are %q", stranded)
	}
	for name, c := range map[string]struct {
		files  tree
		trains int
	}{
		"both files":      {tree{"Van/train.xml": cars, "Van/train.dat": "x"}, 1},
		"another's train": {tree{"Bus/train.xml": cars}, 0},
		"a timetable":     {tree{"Train/Times/train.xml": "<openBVE><Train><Stops/></Train></openBVE>"}, 0},
	} {
		done := install(t, l, name, c.files, Refuse)
		if len(done.Trains) != c.trains {
			t.Errorf("%s: the trains are %q", name, done.Trains)
		}
	}
}

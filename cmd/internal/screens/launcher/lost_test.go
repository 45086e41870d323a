package launcher

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"footplate/cmd/internal/screens/drive"
)

// driveAndMove leaves a save and a recent drive on a library, and then moves that to a folder beside it.
func driveAndMove(t *testing.T) (p player, moved string) {
	p = sit(t, newStore(t, map[string]string{valleyPath: valley, "Train/Unit/train.dat": unit(t)}))
	p.search("routes", "valley")
	p.Click("Drive")
	d := arrive[*drive.Drive](p)
	p.Press("Ctrl+A")
	for d.World.Player.Standing() && d.World.Elapsed() < 120 { // a drive that never moved is not saved
		p.Wait(time.Second)
	}
	p.leave()
	moved = filepath.Join(filepath.Dir(p.store.InstallFolder()), "moved")
	if err := os.Rename(p.store.InstallFolder(), moved); err != nil {
		t.Fatal(err)
	}
	p = sit(t, p.store)
	p.Click("Recent")
	return p, moved
}

func (p player) arriveIn(dir string) {
	p.t.Helper()
	d := arrive[*drive.Drive](p)
	route, _ := d.Route.File.OnDisk()
	train, _ := d.Train.Dir.OnDisk()
	if !strings.HasPrefix(route, dir) || !strings.HasPrefix(train, dir) {
		p.t.Errorf("driving %q on %q", train, route)
	}
	p.leave()
}

func (p player) pointTo(path, button string) {
	p.t.Helper()
	p.await("Find it")
	p.Click("Find it")
	p.Do()
	p.Click("Path")
	p.Press("Ctrl+A")
	p.Type(path)
	p.Click(button)
}

func TestSavesAndRecentDrivesFollowTheirLibrary(t *testing.T) {
	for _, button := range []string{"Resume this one", "Drive again"} {
		p, moved := driveAndMove(t)
		p.store.Library.Others = []string{moved}
		p.Click(button)
		p.arriveIn(moved)
		if len(p.history.drives) != 1 {
			t.Errorf("%s: the recent drives are %+v", button, p.history.drives)
		}
	}
}

func TestPlayerPointsToALibraryThatHasMoved(t *testing.T) {
	for _, button := range []string{"Resume this one", "Drive again"} {
		p, moved := driveAndMove(t)
		p.Click(button)
		p.pointTo(t.TempDir(), "Use this folder")
		p.pointTo(filepath.Join(moved, "Railway"), "Use this folder")
		p.arriveIn(moved)
		if p.store.Reload(); !slices.Contains(p.store.Library.Others, moved) {
			t.Errorf("%s: the libraries are %q", button, p.store.Library.Others)
		}
	}
}

func TestPlayerPointsToARouteThatHasBeenRenamed(t *testing.T) {
	p, moved := driveAndMove(t)
	renamed := filepath.Join(moved, "Railway", "Route", "Dale.csv")
	if err := os.Rename(filepath.Join(moved, valleyPath), renamed); err != nil {
		t.Fatal(err)
	}
	p.Click("Resume this one")
	p.pointTo(renamed, "Use this route")
	p.arriveIn(moved)
}

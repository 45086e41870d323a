package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"footplate/content"
	"footplate/content/anim"
	"footplate/content/diag"
)

// A site is a library on disk whose main.animated is being watched.
type site struct {
	*Watch[*anim.Object]
	t    *testing.T
	root string
	gate chan struct{} // if set, each reload sends on it, and then waits to be sent to
}

const cube = "[MeshBuilder]\nCube 1\n"

func cubes(n int) string {
	return fmt.Sprintf("[Object]\nPosition = %d, 0, 0\nStates = parts\\Cube.b3d\n", n)
}

func open(t *testing.T, main string, gate chan struct{}) *site {
	s := &site{t: t, root: t.TempDir(), gate: gate}
	s.save("thing/main.animated", main)
	s.save("thing/parts/cube.b3d", cube)
	library, err := content.OpenLibrary(s.root)
	if err != nil {
		t.Fatal(err)
	}
	s.Watch, err = Start(func(changed []string) (*anim.Object, []*content.Loader, error) {
		if changed != nil && s.gate != nil {
			s.gate <- struct{}{}
			<-s.gate
		}
		ld, _ := content.NewLoader(content.LoaderOptions{})
		f, _ := ld.Find(library.Root(), "thing/main.animated", diag.Pos{})
		if o := anim.Load(ld, f, diag.Pos{}); o != nil {
			return o, []*content.Loader{ld}, nil
		}
		return nil, []*content.Loader{ld}, os.ErrNotExist
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) path(name string) string { return filepath.Join(s.root, name) }

func (s *site) save(name, text string) {
	s.must(os.MkdirAll(filepath.Dir(s.path(name)), 0o777))
	s.must(os.WriteFile(s.path(name), []byte(text), 0o666))
}

func (s *site) until(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); s.Poll() {
		if time.Sleep(time.Millisecond); time.Now().After(deadline) {
			s.t.Fatalf("waited in vain until %s; the faults are %v", what, s.Faults)
		}
	}
}

// reach returns how far right the object goes.
func (s *site) reach() float64 { return s.Value.Bounds().Max[0] }

func (s *site) untilReach(x float64) {
	s.t.Helper()
	s.until(fmt.Sprint("the object reaches ", x), func() bool { return s.reach() == x && len(s.Faults) == 0 })
}

func TestSavesAreSeenHoweverEditorsMakeThem(t *testing.T) {
	s := open(t, cubes(0), nil)
	mesh := s.Value.Static[0].Mesh
	s.save("thing/main.animated", cubes(1))
	s.untilReach(2)
	if s.Value.Static[0].Mesh != mesh {
		t.Error("a mesh that had not changed was read again")
	}

	s.save("thing/parts/.cube.tmp", "[MeshBuilder]\nCube 2\n")
	s.must(os.Rename(s.path("thing/parts/.cube.tmp"), s.path("thing/parts/cube.b3d")))
	s.untilReach(3)

	s.must(os.Rename(s.path("thing/parts/cube.b3d"), s.path("thing/parts/cube.b3d~")))
	s.save("thing/parts/CUBE.B3D", "[MeshBuilder]\nCube 3\n")
	s.untilReach(4)
}

func TestAFolderThatIsReplacedIsStillWatched(t *testing.T) {
	s := open(t, cubes(0), nil)
	s.must(os.Rename(s.path("thing"), s.path("old")))
	s.until("the loss is noticed", func() bool { return len(s.Faults) > 0 })
	s.save("thing/parts/cube.b3d", cube)
	s.save("thing/main.animated", cubes(5))
	s.untilReach(6)
	s.save("thing/parts/cube.b3d", "[MeshBuilder]\nCube 2\n")
	s.untilReach(7)
}

func TestAMissingFileIsPickedUpWhenItAppears(t *testing.T) {
	s := open(t, cubes(0)+"[Object]\nPosition = 8, 0, 0\nStates = new\\deep\\more.b3d\n", nil)
	s.save("thing/new/deep/more.b3d", cube)
	s.untilReach(9)
}

func TestAFileThatChangedWhileUnusedIsReadAgain(t *testing.T) {
	s := open(t, cubes(0), nil)
	s.save("thing/other.b3d", "[MeshBuilder]\nCube 4\n")
	s.save("thing/main.animated", "[Object]\nStates = other.b3d\n")
	s.untilReach(4)
	s.save("thing/parts/cube.b3d", "[MeshBuilder]\nCube 2\n")
	s.save("thing/main.animated", cubes(0))
	s.untilReach(2)
}

func TestABrokenSaveKeepsTheLastGoodResultUntilMendedOrInsistedOn(t *testing.T) {
	const oldFault = "[Object]\nStates = absent.b3d\n"
	s := open(t, cubes(0)+oldFault, nil)
	s.save("thing/main.animated", "\n\n"+cubes(1)+oldFault)
	s.untilReach(2)

	broken := func(x int) {
		s.save("thing/main.animated", cubes(x)+"RotateXFunction = 1 +\n"+oldFault)
		s.until("the fault shows", s.CanAcceptWithErrors)
	}
	broken(2)
	if len(s.Faults) != 1 || s.Faults[0].Code != "bad-formula" || s.reach() != 2 {
		t.Errorf("the object reaches %v, with the faults %v", s.reach(), s.Faults)
	}
	s.save("thing/main.animated", cubes(3)+oldFault)
	s.untilReach(4)

	broken(4)
	s.AcceptWithErrors()
	s.untilReach(5)
}

func TestSavesMadeDuringALoadMakeOneMore(t *testing.T) {
	s := open(t, cubes(0), make(chan struct{}))
	s.save("thing/main.animated", cubes(1))
	<-s.gate
	const saves = 50
	for n := range saves {
		s.save("thing/main.animated", cubes(n+1))
	}
	s.save("thing/parts/cube.b3d", "[MeshBuilder]\nCube 2\n")
	s.gate <- struct{}{}
	loads := make(chan int)
	go func() {
		n := 0
		for range s.gate {
			n++
			s.gate <- struct{}{}
		}
		loads <- n
	}()
	s.untilReach(saves + 2)
	s.Close()
	close(s.gate)
	// A machine that stalls in the middle of the run may split it.
	if n := <-loads; n > saves/5 {
		t.Errorf("%d saves made %d loads", saves, n)
	}
}

func TestReloadReadsEverythingAfresh(t *testing.T) {
	s := open(t, cubes(0), nil)
	mesh := s.Value.Static[0].Mesh
	s.Reload()
	s.until("the mesh is new", func() bool { return s.Value.Static[0].Mesh != mesh })
}

func TestALoadFromBeforeTheProgramsOwnSaveIsNeverShown(t *testing.T) {
	gate := make(chan struct{})
	done := make(chan struct{})
	t.Cleanup(func() { close(done) })
	s := open(t, cubes(0), gate)
	s.save("thing/main.animated", cubes(1))
	<-gate // that save is being loaded
	s.Hold(func() []string {
		s.save("thing/main.animated", "[Object]\nStates = parts\\new.b3d\n")
		gate <- struct{}{}
		time.Sleep(3 * settleTime)
		s.save("thing/parts/new.b3d", "[MeshBuilder]\nCube 5\n")
		return []string{s.path("thing/main.animated"), s.path("thing/parts/new.b3d")}
	})
	s.until("a load is shown", func() bool {
		select {
		case <-gate:
			gate <- struct{}{}
		default:
		}
		return s.Loads > 0
	})
	if s.reach() != 5 || len(s.Faults) > 0 {
		t.Errorf("the object reaches %v, with the faults %v", s.reach(), s.Faults)
	}
	go func() { // lets any further load through, so that the watch can close
		for {
			select {
			case <-gate:
				gate <- struct{}{}
			case <-done:
				return
			}
		}
	}()
}

func TestLateNewsOfTheProgramsOwnSaveIsNotTakenForAnothers(t *testing.T) {
	s := open(t, cubes(0), nil)
	main := s.path("thing/main.animated")
	s.Hold(func() []string {
		s.save("thing/main.animated", cubes(1))
		return []string{main}
	})
	s.until("the program's save is loaded", func() bool { return s.Loads > 0 })
	if !s.own.explains(main) || s.own.explains(s.path("thing/parts/cube.b3d")) {
		t.Error("it does not know its own save")
	}
	s.save("thing/main.animated", cubes(20))
	s.until("another's save is loaded", func() bool { return s.reach() == 21 })
}

package settings_test

import (
	"fmt"
	"image"
	"io"
	"os"
	"testing"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/config"
	"footplate/cmd/internal/config/bindings"
	"footplate/cmd/internal/gui/input"
	"footplate/cmd/internal/gui/screen/screentest"
	"footplate/cmd/internal/runner"
	"footplate/cmd/internal/screens/drive"
	"footplate/cmd/internal/screens/settings"
	"footplate/sim"
	"footplate/sim/view"
	"footplate/train/controls"
)

// driving returns a user in the cab of the built-in train, with the reverser forward.
func driving(t *testing.T) (*screentest.User, *config.Store, *sim.World, *view.View) {
	run, err := runner.Begin(&addon.Libraries{}, runner.Plan{Unseen: true}, io.Discard, nil)
	if err != nil {
		t.Fatal(err)
	}
	run.Do(sim.Input{Command: controls.Command{Control: controls.SetReverser, Value: 1}})
	store, view := config.OpenIn(t.TempDir()), view.New(run.World)
	return screentest.New(t, image.Pt(1280, 720), drive.New(run, view, store)), store, run.World, view
}

func click(u *screentest.User, labels ...string) {
	for _, label := range labels {
		u.Click(label)
	}
}

func TestChangesFromThePauseMenuApplyAtOnceAndAreKept(t *testing.T) {
	u, store, world, view := driving(t)
	u.Press("Esc")
	click(u, "Settings", "Viewing distance", "Keys", "Add a key for Reverser back")
	u.Press("Z") // which is more power
	click(u, "Take it from the other", "Done", "Resume")
	u.Press("Z")
	if h := world.Status().Handles; h.Reverser != 0 || h.Power != 0 || view.Distance == 600 {
		t.Errorf("the handles are at %+v, and one can see %g m", h, view.Distance)
	}
	kept := config.OpenIn(store.Dir)
	if keys := kept.Keys; kept.Picture.Distance != view.Distance || len(keys["REVERSER_DOWN"]) != 2 || len(keys) != 3 {
		t.Errorf("the file has %+v and %v", kept.Picture, keys)
	}
}

func TestBindingIsCancelledRemovedAndRestored(t *testing.T) {
	store := config.OpenIn(t.TempDir())
	u := screentest.New(t, image.Pt(1280, 720), settings.New(store))
	click(u, "Keys", "Q")
	if u.Press("Esc"); len(store.Keys) > 0 || u.Top() == nil {
		t.Fatalf("Esc left %v", store.Keys)
	}
	if click(u, "Q", "Remove Q"); len(store.Keys) != 1 || u.Sees("Q") {
		t.Errorf("removing left %v", store.Keys)
	}
	if u.Click("Restore the defaults"); !u.Sees("Q") {
		t.Errorf("restoring left %v", store.Keys)
	}
}

func quadrant(u *screentest.User, pressed bool, axes ...float32) {
	u.Events.SetPads([]input.Pad{{Name: "Quadrant", Axes: axes, Buttons: []bool{false, pressed}}})
	u.Do()
}

func TestLeverAndButtonAreSetUpOnScreenAndWorkTheTrain(t *testing.T) {
	u, _, world, _ := driving(t)
	u.Press("Esc")
	click(u, "Settings", "Gamepads and levers")
	quadrant(u, false, 0, 0.9)
	click(u, "Set up", "Next") // the first handle, from emergency
	quadrant(u, false, 0.02, -0.8)
	click(u, "Finish", "Find an action")
	u.Type("reverser back")
	u.Click("Add a button for Reverser back")
	quadrant(u, true, 0, 0.05)
	click(u, "Done", "Resume")
	if h := world.Status().Handles; h.Reverser != 1 || h.Brake == 0 && !h.Emergency {
		t.Fatalf("before anything was touched, the handles went to %+v", h)
	}
	quadrant(u, false, 0, 0.05)
	quadrant(u, true, 0, -0.8)
	if h := world.Status().Handles; h.Reverser != 0 || h.Power < 4 || h.Brake != 0 {
		t.Errorf("the handles are at %+v", h)
	}
	u.Events.SetPads(nil)
	u.Do()
	before := world.Elapsed()
	if u.Do(); world.Elapsed() != before {
		t.Error("the train runs on with its controller pulled out")
	}
}

func TestGamepadWorksTheMenuWithoutWorkingTheTrain(t *testing.T) {
	u, _, world, _ := driving(t)
	press := func(buttons ...int) {
		for _, b := range buttons {
			for _, down := range []int{-1, b, -1} {
				pad := input.Pad{Gamepad: true, Axes: make([]float32, 6)}
				for i := range input.PadButtons {
					pad.Buttons = append(pad.Buttons, i == down)
				}
				u.Events.SetPads([]input.Pad{pad})
				u.Do()
			}
		}
	}
	before := world.Status().Handles
	if press(input.PadStart); !u.Sees("Resume") {
		t.Fatal("Start did not open the menu")
	}
	if press(input.PadUp, input.PadUp, input.PadA); !u.Sees("Done") {
		t.Fatal("the pad did not reach the settings")
	}
	if press(input.PadB, input.PadB); u.Sees("Resume") || world.Status().Handles != before {
		t.Errorf("on leaving the menu the handles are at %+v", world.Status().Handles)
	}
	if press(input.PadDown); world.Status().Handles.Reverser != 0 {
		t.Error("the pad does not work the train again")
	}
}

func TestEveryPageFitsEveryWindow(t *testing.T) {
	for size := range screentest.Windows(t) {
		store := config.OpenIn(t.TempDir())
		store.Keys = bindings.Bindings{"EB": {{Key: 'F'}}}
		u := screentest.NewForLooking(t, size, settings.New(store))
		u.Events.SetPads([]input.Pad{{Name: "Gamepad 3000", Gamepad: true, Axes: []float32{0.3, 0, 0, 0, 0, 0}, Buttons: make([]bool, input.PadButtons)}})
		store.Devices = bindings.Devices{bindings.Gamepad: {Levers: map[bindings.Handle]bindings.Lever{bindings.Power: {Axis: 1, From: -1, To: 1}}}}
		for i, label := range []string{"Picture", "Driving and sound", "Keys", "Q", "Cancel", "Aids", "Language", "Gamepads and levers", "Set up"} {
			u.Click(label)
			u.Look(fmt.Sprint("settings", i))
		}
	}
}

func TestDamagedFileIsSetAsideFromTheScreen(t *testing.T) {
	store := config.OpenIn(t.TempDir())
	if err := os.WriteFile(store.Path(), []byte("["), 0o666); err != nil {
		t.Fatal(err)
	}
	store.Reload()
	u := screentest.New(t, image.Pt(1280, 720), settings.New(store))
	u.Click("Set it aside")
	if files, _ := os.ReadDir(store.Dir); len(files) != 2 || u.Sees("Set it aside") {
		t.Errorf("the folder has %v", files)
	}
}

func TestAKeyThatIsInUseIsGivenBackByEscAndTakenByEnter(t *testing.T) {
	store := config.OpenIn(t.TempDir())
	u := screentest.New(t, image.Pt(1280, 720), settings.New(store))
	click(u, "Keys", "Comma")
	u.Press("F", "Esc")
	if len(store.Keys) > 0 {
		t.Fatalf("Esc left %v", store.Keys)
	}
	u.Click("Comma")
	u.Press("F", "Enter")
	if len(store.Keys) != 2 || len(store.Keys["REVERSER_UP"]) > 0 || !u.Sees("Done") {
		t.Errorf("Enter left %v", store.Keys)
	}
}

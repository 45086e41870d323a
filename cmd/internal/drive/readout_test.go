package drive

import (
	"testing"
	"time"

	"footplate/cmd/internal/duty"
	"footplate/cmd/internal/hud"
	"footplate/cmd/internal/screen/screentest"
	"footplate/sim"
)

func TestSwappingUnitsTwiceLeavesEachRouteItsOwn(t *testing.T) {
	u, d := start(t, screentest.New, duty.Plan{Route: write(t, "Line.csv", "0, Track.Limit 88\n500\n"), Unseen: true})
	if got := d.units().Words(u.UI, "Ran 16 km/h over the limit of 144 km/h"); got != "Ran 10 mph over the limit of 90 mph" {
		t.Errorf("a route signed in mph says %q", got)
	}
	for _, want := range []hud.Units{hud.Metric, hud.RouteUnits} {
		if u.Press("Ctrl+V"); d.settings.HUD.Units != want {
			t.Errorf("the setting is %q, not %q", d.settings.HUD.Units, want)
		}
	}
}

func TestASignalShowsItsSpeedOnlyIfThatIsUnderTheLines(t *testing.T) {
	quads := func(speed string) int {
		plan := ready()
		plan.Route = write(t, "Line.csv", "Route.Signal(4) "+speed+"\nWith Track\n0, .Limit 100\n600, .Limit 60\n800, .Section 0;4\n1500\n")
		u, _ := start(t, screentest.New, plan)
		u.Do()
		return len(u.UI.End())
	}
	if quads("80") != quads("130") || quads("5") == quads("130") {
		t.Errorf("on a line of 60 km/h, signals for 5, 80 and 130 km/h take %d, %d and %d quads", quads("5"), quads("80"), quads("130"))
	}
}

func TestAResumedDriveWaitsForThePlayerOnlyIfMoving(t *testing.T) {
	for speed, waits := range map[float64]bool{0: false, 10: true} {
		u, d := start(t, screentest.New, duty.Plan{Start: sim.Options{At: new(500.0), Speed: &speed}, Unseen: true})
		u.Push(Resumed(d.Duty, d.settings))
		before := d.World.Elapsed()
		if u.Wait(time.Second); (d.World.Elapsed() == before) != waits {
			t.Errorf("at %v m/s, %v s have passed", speed, d.World.Elapsed()-before)
		}
	}
}

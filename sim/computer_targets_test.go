package sim_test

import (
	"testing"

	"footplate/sim"
	"footplate/sim/internal/simtest"
)

func TestTheComputerSlowsForTimedLoopsThatLieCloseTogether(t *testing.T) {
	const loops = "1000, .Beacon 44004;-1;0;64250\n1001, .Beacon 44004;-1;0;65750\n1006, .Beacon 44004;-1;0;65250\n"
	w := simtest.Start(t, simtest.ThreeStations+loops, simtest.Unit, sim.Options{Computer: true, Safety: "uk"})
	simtest.Reach(t, w, 1003)
	simtest.Near(t, "the speed", w.Train().Speed(), 4.5, 1.5)
	simtest.Clean(t, simtest.Finish(t, w), 2, 1)
}

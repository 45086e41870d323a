package sim_test

import (
	"strings"
	"testing"

	"footplate/content/anim"
	"footplate/sim"
	"footplate/sim/internal/simtest"
)

// protectedRun starts a unit with ATS-P and an ATC that switches by itself.
func protectedRun(t *testing.T, text string, o sim.Options) *sim.World {
	design := simtest.Unit
	design.Safety, o.Safety = 1, "ats"
	dat := strings.Replace(design.Dat(), "#DEVICE\n1\n0\n", "#DEVICE\n1\n2\n", 1)
	return simtest.Start(t, text, design, o, simtest.TrainPath+"/train.dat", dat)
}

func TestATCWorksInBothDirections(t *testing.T) {
	const underATS, at45, at65 = 12, 4, 6 // what the indicator shows
	indicator := simtest.Must(anim.ParseReading("pluginState[271]"))(t)
	for _, text := range []string{forwardLine("Route.TurnBack 60"), reverseLine("Route.TurnBack 60")} {
		text = strings.Replace(text, ";;L\n400,", ";;L;0;ATC\n400,", 1) + "350, .Limit 65\n1000, .Limit 45\n1300, .Limit 65\n"
		w := protectedRun(t, text, sim.Options{Computer: true})
		want, seen := map[int]float64{700: at65, 1150: at45, 1600: at65, 3000: underATS}, map[[2]int]bool{}
		simtest.Until(t, w, "the end", func() bool {
			at := int(w.Player.Nose.At())
			place := [2]int{int(w.Player.Way), at}
			if want[at] > 0 && !seen[place] {
				seen[place] = true
				got, _ := w.Train().Value(indicator, -1)
				if got != want[at] {
					t.Errorf("reverse route %v, way and place %v: ATC shows %g, want %g", w.Route().Reverse, place, got, want[at])
				}
			}
			return w.Ending() != ""
		})
		simtest.Clean(t, w.Report(), 4, 1)
		simtest.Near(t, "the places seen", float64(len(seen)), 8, 0)
	}
}

func TestATSPKeepsItsLimitsOnAReverseRoute(t *testing.T) {
	for _, limit := range []string{"3000, .Pattern 0;30", "3300, .PLimit 30"} {
		w := protectedRun(t, strings.ReplaceAll(reverseLine(""), ".Beacon 1", ".Beacon 3")+limit, sim.Options{At: new(3700.0), Speed: new(18.0)})
		simtest.Reach(t, w, 3000)
		if w.Train().Speed() > 9 || w.Report().Interventions == 0 {
			t.Errorf("%s is passed at %g m/s", limit, w.Train().Speed())
		}
	}
}

package sim_test

import (
	"strings"
	"testing"

	"footplate/content"
	"footplate/content/anim"
	"footplate/sim"
	"footplate/sim/internal/simtest"
	"footplate/train"
)

func TestComputerStopsABVE5VehicleWithEachBrake(t *testing.T) {
	const unit, railcar = "MotorcarCount=2|TrailerCount=1|", "MotorcarCount=1|TrailerCount=0|"
	for _, brake := range []string{unit + "[Ecb]", unit + "[Smee]|[LockoutValve]|[Bc]", unit + "[Cl]", railcar + "[Cl]"} {
		files := []string{
			"Vehicle.txt", "BveTs Vehicle 2.00|Parameters=Parameters.txt|PerformanceCurve=Curves.txt",
			"Parameters.txt", "[Cab]|PowerNotchCount=2|[Dynamics]|" + brake,
			"Curves.txt", "[Power]|Force=F.csv|Current=I.csv|Params=Steps.csv|[Brake]|Force=F.csv|Current=I.csv|Params=Steps.csv",
			"F.csv", "0,20000,45000|40,20000,45000|120,8000,15000", "I.csv", "0,100,200",
			"Steps.csv", "JerkRegulation_Up,100,100|JerkRegulation_Down,150,150|RequiredNotch_Down,0,0|ResetTime,2,2",
		}
		for i := range files {
			files[i] = strings.ReplaceAll(files[i], "|", "\n")
		}
		disk := simtest.Files(simtest.ThreeStations, simtest.Unit, files...)
		loaded := simtest.Load(t, disk)
		f, _ := content.NewLibrary(disk, "").Root().Find("Vehicle.txt")
		ld := simtest.Must(content.NewLoader(content.LoaderOptions{}))(t)
		loaded.Spec = simtest.Must(train.Load(ld, f, train.Options{SkipCab: true}))(t)
		t.Run(brake, func(t *testing.T) {
			simtest.Clean(t, simtest.Finish(t, loaded.Start(t, sim.Options{Computer: true, Load: new(1.0)})), 2, 0.5)
		})
	}
}

func TestBeaconsUnderTheFirstStopAreHeardWhereTheRouteSaysSo(t *testing.T) {
	withATSP := simtest.Unit
	withATSP.Safety = 1
	lamp := simtest.Must(anim.ParseReading("pluginState[263]"))(t)
	for want, heard := range []bool{false, true} {
		loaded := simtest.Load(t, simtest.Files(simtest.ThreeStations+"190, .Beacon 3;-1;0;0\n", withATSP))
		loaded.Route.BeaconsUnderStart = heard
		w := loaded.Start(t, sim.Options{Safety: "ats"})
		simtest.Wait(w, 5)
		got, _ := w.Train().Value(lamp, -1)
		simtest.Near(t, "the ATS-P lamp", got, float64(want), 0)
	}
}

func TestASectionIsEnteredByTheFrontWhereTheRouteSaysSo(t *testing.T) {
	for want, atFront := range []bool{false, true} {
		loaded := simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit))
		loaded.Route.SectionsAtFront = atFront
		w := loaded.Start(t, sim.Options{At: new(220.0), Speed: new(5.0)})
		simtest.Reach(t, w, 225.5)
		simtest.Near(t, "the section", float64(w.Player.Section), float64(want), 0)
	}
}

func TestAStopLastsUntilThePassengersHaveGotOff(t *testing.T) {
	loaded := simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit))
	loaded.Route.Stations[1].Alighting = 100
	w := loaded.Start(t, sim.Options{Computer: true, At: new(1400.0), Time: new(36120.0)})
	simtest.Until(t, w, "the stop", func() bool { return w.Player.Stage == sim.Boarding })
	simtest.Near(t, "its length", w.Player.Leaves-w.Time(), 100+w.Player.Spec.DoorClosingTime, 0.02)
}

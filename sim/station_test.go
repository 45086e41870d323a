package sim_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"footplate/content/units"
	"footplate/sim"
	"footplate/sim/internal/simtest"
	"footplate/sim/message"
	"footplate/sim/view"
	"footplate/train"
)

func TestATrainPlacedOnASteepGradientStaysThere(t *testing.T) {
	for name, d := range map[string]simtest.Design{"unit": simtest.Unit, "loco": simtest.Loco} {
		for _, pitch := range []int{-70, 70} {
			for mode := -1; mode <= 1; mode++ {
				line := fmt.Sprintf("Route.Change %d\nWith Track\n0, .Pitch %d, .Sta A;;;;L;;;;15;250\n200, .Stop 0\n600, .Sta B;;T;;L\n700, .Stop 0\n", mode, pitch)
				w := simtest.Start(t, line, d, sim.Options{})
				simtest.Wait(w, 40)
				simtest.Near(t, fmt.Sprint("the ", name, " placed on ", pitch), w.Status().At, 200, 1e-6)
				simtest.Do(t, w, "JUMP2")
				simtest.Wait(w, 40)
				simtest.Near(t, fmt.Sprint("the ", name, " moved to ", pitch), w.Status().At, 700, 1e-6)
			}
		}
	}
}

func TestARunStartsWhereAndWhenItIsAsked(t *testing.T) {
	l := simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit))
	for _, c := range []struct {
		options  sim.Options
		at, time float64
		doors    [2]float64
	}{
		{sim.Options{}, 200, 36000, [2]float64{1, 0}},
		{sim.Options{Station: "birch"}, 1500, 36150, [2]float64{0, 1}},
		{sim.Options{Station: "CED"}, 2700, 36300, [2]float64{1, 0}},
		{sim.Options{Station: "2", Time: new(100.0)}, 1500, 100, [2]float64{0, 1}},
		{sim.Options{At: new(1800.0)}, 1800, 36150, [2]float64{}},
		{sim.Options{Speed: new(0.0)}, 200, 36000, [2]float64{}},
	} {
		if s := l.Start(t, c.options).Status(); s.At != c.at || s.Time != c.time || s.Doors != c.doors {
			t.Errorf("%+v starts at %g m at %g s with doors %v", c.options, s.At, s.Time, s.Doors)
		}
	}
	for _, o := range []sim.Options{
		{Station: "Nowhere"}, {Station: "a"}, {Station: "Ash", At: new(1.0)}, {At: new(1e9)}, {At: new(math.NaN())},
		{Speed: new(1e6)}, {Load: new(-1.0)}, {Time: new(math.Inf(1))}, {Safety: "magic"},
	} {
		if _, err := sim.New(l.Route, l.Spec, o); err == nil {
			t.Errorf("%+v is accepted", o)
		}
	}
}

func TestATrainLongerThanTheFirstPlatformStartsClearOfItsBuffers(t *testing.T) {
	w := simtest.Start(t, "With Track\n0, .Sta A;;;;L\n10, .Buffer\n40, .Stop 0\n300, .Sta B;;T\n400, .Stop 0\n", simtest.Unit, sim.Options{Computer: true})
	simtest.Near(t, "its rear", w.Train().Rear(), 11, 1e-6)
	simtest.Clean(t, simtest.Finish(t, w), 1, 1)
}

func TestAStopLastsUntilDepartureOrForItsDwell(t *testing.T) {
	for clock, want := range map[float64]float64{36000: 30, 36025: 15, 40000: 15} {
		w := simtest.Start(t, simtest.ThreeStations, simtest.Unit, sim.Options{Time: &clock})
		simtest.Until(t, w, "departure", func() bool { return !w.Status().Station.Boarding })
		simtest.Near(t, "the stop", w.Elapsed(), want, 0.02)
		if simtest.Wait(w, 3); !w.Train().DoorsShut() {
			t.Error("the guard has not shut the doors")
		}
	}
}

func TestDoorsOpenOnlyOnTheStationsSide(t *testing.T) {
	for argument, want := range map[string][2]float64{"L": {1, 0}, "1": {0, 1}, "B": {1, 1}, "0": {}, "": {}} {
		w := simtest.Start(t, "With Track\n0, .Sta A\n100, .Stop 0\n200, .Sta B;;T;;"+argument+"\n300, .Stop 0\n", simtest.Unit, sim.Options{Computer: true})
		simtest.Finish(t, w)
		if simtest.Wait(w, 10); w.Status().Doors != want {
			t.Errorf("doors %q: got %v", argument, w.Status().Doors)
		}
	}
}

// stopAt brakes a train that was started on the move, and waits until it stands.
func stopAt(t *testing.T, w *sim.World) {
	t.Helper()
	simtest.Do(t, w, "B6")
	simtest.Until(t, w, "a stand", func() bool { return w.Status().Speed == 0 })
	simtest.Wait(w, 1)
}

func TestADriverWhoStopsShortIsToldToDrawUpAndLosesPoints(t *testing.T) {
	w := simtest.Start(t, simtest.ThreeStations, simtest.Unit, sim.Options{At: new(1470.0), Speed: new(2.0), Time: new(36250.0)})
	stopAt(t, w)
	if s := w.Status(); !s.Station.Adjust || s.Doors[train.Right] > 0 || len(w.AppendMessages(nil)) != 1 {
		t.Fatalf("got %+v and %v", s, w.AppendMessages(nil))
	}
	simtest.Do(t, w, "DOORS_RIGHT")
	w.Step()
	r := w.Report()
	if len(r.Stops) != 1 || r.Stops[0].Error > -20 || r.Stops[0].Late < 100 || r.Score <= 0 || r.Score > 30 {
		t.Errorf("got %+v", r)
	}
}

func TestTheGuardOpensTheDoorsUnlessTheyAreTheDrivers(t *testing.T) {
	for mode, want := range []bool{true, true, false} {
		d := simtest.Unit
		d.Doors = mode
		w := simtest.Start(t, simtest.ThreeStations, d, sim.Options{At: new(1494.0), Speed: new(2.0)})
		if stopAt(t, w); w.Status().Station.Boarding != want {
			t.Errorf("door mode %d: got %+v", mode, w.Status())
		}
	}
}

func TestFaultsOfDrivingAreLogged(t *testing.T) {
	for kind, c := range map[sim.LogKind]struct {
		options  sim.Options
		controls string
	}{
		sim.LogMissedStop: {sim.Options{At: new(1400.0), Speed: new(10.0)}, ""},
		sim.LogOverspeed:  {sim.Options{At: new(800.0), Speed: new(20.0)}, ""},
		sim.LogLeftEarly:  {sim.Options{Time: new(35000.0)}, "DOORS_LEFT B0 P4"},
		sim.LogDoors:      {sim.Options{At: new(400.0), Speed: new(10.0)}, "DOORS_LEFT"},
		sim.LogJolt:       {sim.Options{At: new(450.0), Speed: new(45.0)}, ""},
	} {
		w := simtest.Start(t, simtest.ThreeStations, simtest.Unit, c.options)
		simtest.Do(t, w, c.controls)
		if simtest.Wait(w, 20); !simtest.Logged(w.Report(), kind) || w.Report().Score >= 0 {
			t.Errorf("%s: got %+v", kind, w.Report())
		}
	}
}

func TestARunThatCannotFinishStillEnds(t *testing.T) {
	short := "With Track\n0, .Sta A\n100, .Stop 0\n300, .Sta B;;T\n400, .Stop 0\n"
	for want, c := range map[sim.Ending]struct {
		line    string
		options sim.Options
	}{
		sim.Stranded: {short + "200, .Section 0\n", sim.Options{Computer: true}},
		sim.Overran:  {short, sim.Options{Speed: new(20.0)}},
		sim.Derailed: {short + "200, .Buffer\n", sim.Options{Speed: new(20.0)}},
		sim.Lapped:   {"With Track\n0, .Sta A\n100, .Stop 0\n300, .Sta B;;J:0\n400, .Stop 0\n900, .Sta C;;T\n950, .Stop 0\n", sim.Options{Computer: true}},
	} {
		if r := simtest.Finish(t, simtest.Start(t, c.line, simtest.Unit, c.options)); r.Ending != want || r.Finished != (want == sim.Lapped) || len(r.Log) == 0 {
			t.Errorf("want %s, got %+v", want, r)
		}
	}
}

func TestBuffersStopATrainEitherWay(t *testing.T) {
	line := "With Track\n100, .Buffer\n300, .Buffer\n"
	for _, speed := range []float64{3, -3} {
		w := simtest.Start(t, line, simtest.Unit, sim.Options{At: new(230.0), Speed: &speed})
		simtest.Wait(w, 60)
		if front, rear := w.Train().Front(), w.Train().Rear(); front > 300.01 || rear < 99.99 || !simtest.Logged(w.Report(), sim.LogAccident) {
			t.Errorf("at %g m/s it ends from %g to %g m", speed, rear, front)
		}
	}
}

func TestOnlyStationsForThisTrainAreCalledAt(t *testing.T) {
	line := `With Track
0, .Sta A
100, .Stop 0
200, .Sta Passed;P
250, .Stop 0
300, .Sta Others;B
350, .Stop 0
400, .Sta Ours;S
450, .Stop 0
500, .Sta Stopless
600, .Sta Z;;T
700, .Stop 0
`
	r := simtest.Finish(t, simtest.Start(t, line, simtest.Unit, sim.Options{Computer: true}))
	if simtest.Clean(t, r, 2, 1); r.Stops[0].Station != "Ours" {
		t.Errorf("got %+v", r.Stops)
	}
}

func TestChangingEndsMovesTheTrainAndTheClockToTheNextStation(t *testing.T) {
	line := "With Track\n0, .Sta A;10.0000\n100, .Stop 0\n300, .Sta B;;C\n400, .Stop 0\n5000, .Sta C;11.0000;;;R\n5100, .Stop 0\n5400, .Sta D;;T\n5500, .Stop 0\n"
	w := simtest.Start(t, line, simtest.Unit, sim.Options{Computer: true})
	simtest.Reach(t, w, 1000)
	if s := w.Status(); s.At != 5100 || math.Abs(s.Time-39600) > 0.1 || s.Doors[train.Right] != 1 {
		t.Errorf("got %+v", s)
	}
	r := simtest.Finish(t, w)
	simtest.Clean(t, r, 2, 1)
	simtest.Near(t, "the distance", r.Distance, 700, 2)
}

func TestARequestStopIsDrawnFromTheSeed(t *testing.T) {
	station := `<openBVE><Station><Name>Halt</Name><Doors>L</Doors><RequestStop><Probability>50</Probability><Distance>300</Distance>
<StopMessage>stop</StopMessage><PassMessage>pass</PassMessage></RequestStop></Station></openBVE>`
	l := simtest.Load(t, simtest.Files("With Track\n0, .Sta A\n100, .Stop 0\n500, .StationXML Halt.xml\n550, .Stop 0\n700, .Sta Z;;T\n800, .Stop 0\n", simtest.Unit, "Railway/Route/Halt.xml", station))
	outcomes := map[string]int{}
	for seed := range uint64(6) {
		w := l.Start(t, sim.Options{Computer: true, Seed: seed})
		simtest.Reach(t, w, 210)
		said := w.AppendMessages(nil)[0].Text
		outcomes[said]++
		simtest.Clean(t, simtest.Finish(t, w), map[string]int{"stop": 2, "pass": 1}[said], 1)
	}
	if len(outcomes) != 2 {
		t.Errorf("got %v", outcomes)
	}
}

func TestObstructedDoorsOpenAgainAndDelayTheTrain(t *testing.T) {
	w := simtest.Start(t, "With Track\n0, .Sta A;;;;L;;;;15;100;;;100;1;6;30\n100, .Stop 0\n300, .Sta B;;T\n400, .Stop 0\n", simtest.Unit, sim.Options{Computer: true})
	simtest.Until(t, w, "closing", func() bool { return !w.Train().DoorsOpening(train.Left) })
	simtest.Until(t, w, "reopening", func() bool { return w.Train().DoorsOpening(train.Left) })
	reopened := w.Elapsed()
	if simtest.Reach(t, w, 101); w.Elapsed() < reopened+6 {
		t.Errorf("it left %.1f s after the doors reopened", w.Elapsed()-reopened)
	}
}

func TestPassengersBoardUnlessTheLoadIsFixed(t *testing.T) {
	free, fixed := simtest.Start(t, simtest.ThreeStations, simtest.Unit, sim.Options{}), simtest.Start(t, simtest.ThreeStations, simtest.Unit, sim.Options{Load: new(0.0)})
	simtest.Near(t, "the first load", free.Train().Load(), 0.5, 0)
	simtest.Do(t, free, "JUMP2")
	simtest.Do(t, fixed, "JUMP2")
	simtest.Near(t, "the second load", free.Train().Load(), 1, 0)
	simtest.Near(t, "the fixed load", fixed.Train().Load(), 0, 0)
}

func TestARouteIsDrivenBackwards(t *testing.T) {
	w := simtest.Start(t, "Options.ReverseDirection 1\n"+simtest.ThreeStations, simtest.Unit, sim.Options{Computer: true})
	simtest.Near(t, "the start", w.Status().At, 2700, 0)
	simtest.Reach(t, w, 1000)
	if s := w.Status(); units.ToKMH(s.Limit) != 50 || s.Gradient >= 0 {
		t.Errorf("got %+v", s)
	}
	r := simtest.Finish(t, w)
	if simtest.Clean(t, r, 2, 1); r.Stops[1].Station != "Ash" {
		t.Errorf("got %+v", r.Stops)
	}
}

const loop = `With Track
0, .Sta A
100, .Stop 0
200, .RailStart 1;0, .Switch 0;1;0
225, .Rail 1;4, .RailLimit 1;20
500, .Rail 1;4
525, .RailEnd 1;0, .SwitchT 0;1;0
550, .Limit 60
700, .Sta B;;T
800, .Stop 0
`

func TestAThrownSwitchLeadsOntoItsRailAndLimit(t *testing.T) {
	w := simtest.Start(t, loop, simtest.Unit, sim.Options{Computer: true})
	simtest.Do(t, w, "SWITCH1")
	simtest.Reach(t, w, 210)
	simtest.Do(t, w, "SWITCH1") // under the train, so refused
	simtest.Reach(t, w, 400)
	if s := w.Status(); w.Player.LastAxle().Rail() != 1 || w.Switch(0).Rail != 1 || math.Round(units.ToKMH(s.Limit)) != 20 {
		t.Errorf("on rail %d, got %+v", w.Player.LastAxle().Rail(), s)
	}
	simtest.Clean(t, simtest.Finish(t, w), 1, 1) // the computer has the trailing switch set for it
}

func TestRunningThroughASwitchDerails(t *testing.T) {
	w := simtest.Start(t, loop, simtest.Unit, sim.Options{Speed: new(5.0)})
	simtest.Do(t, w, "SWITCH1 P1")
	if r := simtest.Finish(t, w); r.Ending != sim.Derailed {
		t.Errorf("got %+v", r)
	}
}

func TestMarkersShowAlongTheirStretch(t *testing.T) {
	w := simtest.Start(t, "With Track\n0, .Height 0\n300, .TextMarker Whistle;100\n", simtest.Unit, sim.Options{At: new(150.0), Speed: new(10.0)})
	for _, c := range []struct {
		at    float64
		shown int
	}{{195, 0}, {205, 1}, {295, 1}, {305, 0}} {
		if simtest.Reach(t, w, c.at); len(w.AppendMarkers(nil)) != c.shown {
			t.Errorf("at %g m, got %v", c.at, w.AppendMarkers(nil))
		}
	}
}

func TestTheLineAheadIsListedInOrder(t *testing.T) {
	w := simtest.Start(t, simtest.ThreeStations, simtest.Unit, sim.Options{At: new(700.0)})
	var got string
	for _, f := range w.AppendAhead(nil, 900) {
		got += fmt.Sprintf("%d@%.0f ", f.Kind, f.Distance)
	}
	want := fmt.Sprintf("%[1]d@100 %[2]d@100 %[2]d@400 %[3]d@400 %[1]d@600 %[4]d@800 %[1]d@825 ", sim.SignalAhead, sim.LimitAhead, sim.GradientAhead, sim.StopAhead)
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if rows := w.AppendTimetable(nil); len(rows) != 3 || rows[0].Current || !rows[1].Current || rows[2].Current {
		t.Errorf("got %+v", rows)
	}
}

func TestWhatCanBeHeardIsCued(t *testing.T) {
	w := simtest.Start(t, loop+"300, .Announce Bell.wav\n", simtest.Unit, sim.Options{Computer: true}, "Railway/Sound/Bell.wav", "", "Railway/Object/Empty.txt", "")
	heard := map[sim.SoundKind]int{}
	axles := map[int]bool{}
	simtest.Until(t, w, "the end", func() bool {
		for _, c := range w.Sounds {
			if heard[c.Kind]++; c.Kind == sim.PointworkSound && c.Service == w.Player && c.Index == 0 {
				axles[c.Axle] = true
			}
		}
		return w.Ending() != ""
	})
	if heard[sim.AnnouncementSound] != 1 || heard[sim.ArrivalSound] != 1 || len(axles) != 6 {
		t.Errorf("got %v, and points under axles %v", heard, axles)
	}
}

func TestACrashThatDerailsIsScoredOnce(t *testing.T) {
	r := simtest.Finish(t, simtest.Start(t, "With Track\n0, .Height 0\n300, .Buffer\n", simtest.Unit, sim.Options{At: new(280.0), Speed: new(15.0), Load: new(0.0)}))
	if r.Ending != sim.Derailed || r.Score != sim.AccidentPoints {
		t.Errorf("got %+v", r)
	}
}

func TestTheLogSaysThatBuffersStrandedTheComputer(t *testing.T) {
	w := simtest.Start(t, "With Track\n0, .Sta A\n100, .Stop 0\n200, .Buffer\n400, .Sta B\n500, .Stop 0\n", simtest.Unit, sim.Options{Computer: true})
	if r := simtest.Finish(t, w); r.Ending != sim.Stranded || w.WhyStanding() != message.StoodAtBuffers {
		t.Errorf("got %+v", r)
	}
}

func TestATrainThatOnlySlidesBackIsStranded(t *testing.T) {
	const hill = "With Track\n0, .Sta A, .Pitch 5, .Adhesion 1\n100, .Stop 0\n90000, .Sta B\n90100, .Stop 0\n"
	w := simtest.Start(t, hill, simtest.Unit, sim.Options{Computer: true, At: new(89000.0), Speed: new(0.0)})
	simtest.Wait(w, 1900)
	if r := w.Report(); r.Ending != sim.Stranded || w.Train().Speed() > -0.1 {
		t.Errorf("at %g m/s, got %+v", w.Train().Speed(), r)
	}
}

func TestAWorldWithNoTrainAnswersWithNothing(t *testing.T) {
	w := simtest.Must(sim.New(simtest.Load(t, simtest.Files(simtest.ThreeStations, simtest.Unit)).Route, nil, sim.Options{}))(t)
	if w.NextSwitch() != 0 || view.New(w).Seat().Variables != nil {
		t.Error("it speaks of a train")
	}
}

func TestAJumpStationMayLeadToWhereCarsStand(t *testing.T) {
	text := evenLine("Route.TfoXML Stabled.xml", ";10.0020", ";J:2", ";T")
	w := simtest.Start(t, text, simtest.Unit, sim.Options{Computer: true},
		"Railway/Route/Stabled.xml", strings.Replace(stabled, "2200", "4200", 1), "Train/Other/train.dat", simtest.Unit.Dat())
	r := simtest.Finish(t, w)
	if !r.Finished || len(w.Services) != 1 {
		t.Errorf("want the cars gone and the run finished, got %d trains and %+v", len(w.Services), r)
	}
}

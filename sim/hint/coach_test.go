package hint_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"footplate/content"
	"footplate/route"
	"footplate/route/routefile"
	"footplate/sim"
	"footplate/sim/hint"
	"footplate/sim/internal/simtest"
	"footplate/train"
	"footplate/train/controls"
)

func builtin(t testing.TB, file string) simtest.Loaded {
	t.Helper()
	ld := simtest.Must(content.NewLoader(content.LoaderOptions{}))(t)
	routeFile, _ := content.Builtin().Find("Railway/Route/Footplate/" + file)
	trainDir, _ := content.Builtin().Find("Train/Footplate")
	r := simtest.Must(routefile.Load(ld, routeFile, route.Options{}))(t)
	spec := simtest.Must(train.Load(ld, trainDir, train.Options{SkipExterior: true}))(t)
	return simtest.Loaded{Route: r, Spec: spec, Others: sim.LoadOtherTrains(ld, r, train.Options{SkipExterior: true})}
}

// A learner does what the hints say and nothing else. Each new hint takes a while to sink in, and
// the keys are then pressed one at a time until the handle shows the notch that was named.
type learner struct {
	world          *sim.World
	coach          hint.Coach
	random         *rand.Rand
	least, longest float64 // seconds of reaction

	seen   hint.Hint
	nextAt float64
	hints  []hint.Kind // that asked for something
}

func newLearner(w *sim.World, seed uint64) *learner {
	return &learner{world: w, random: rand.New(rand.NewPCG(seed, 1)), least: 0.5, longest: 1.2}
}

func (l *learner) step() {
	const keyTime = 0.2 // seconds between presses
	w := l.world
	w.Step()
	l.coach.Update(w)
	if w.Train().FollowAdvice() { // the safety system's prompts stand in the place of hints
		return
	}
	if w.Status().ChangeEnds { // and so does that prompt
		w.Do(sim.Input{Kind: sim.ChangeEnds})
	}
	if now := l.coach.Hint(); now != l.seen {
		l.seen, l.nextAt = now, w.Elapsed()+l.least+l.random.Float64()*(l.longest-l.least)
		if now.Input != (sim.Input{}) {
			l.hints = append(l.hints, now.Kind)
		}
	}
	if l.seen.Input != (sim.Input{}) && w.Elapsed() >= l.nextAt {
		w.Do(l.seen.Input)
		l.nextAt = w.Elapsed() + keyTime
		if l.seen.Notch == "" {
			l.nextAt += l.longest
		}
	}
}

func (l *learner) until(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := l.world.Elapsed(); !done(); l.step() {
		if l.world.Elapsed() > start+1800 {
			t.Fatalf("still waiting for %s, with the hint %+v at %+v", what, l.seen, l.world.Status())
		}
	}
}

func (l *learner) finish(t testing.TB) sim.Report {
	t.Helper()
	l.until(t, "the end", func() bool { return l.world.Ending() != "" })
	return l.world.Report()
}

func (l *learner) told(kind hint.Kind) (times int) {
	for _, k := range l.hints {
		if k == kind {
			times++
		}
	}
	return times
}

func TestALearnerWhoObeysTheHintsStopsWithinTwoMetresAtEveryBuiltinStation(t *testing.T) {
	for _, c := range []struct{ file, weather, safety string }{{"Day.csv", "", "uk"}, {"Dusk.csv", "heavy-rain", "ats"}} {
		line := builtin(t, c.file)
		for seed := range uint64(max(*simtest.Trials/18, 1)) {
			t.Run(fmt.Sprint(c.file, seed), func(t *testing.T) {
				l := newLearner(line.Start(t, sim.Options{Weather: c.weather, Safety: c.safety}), seed)
				report := l.finish(t)
				simtest.Clean(t, report, 4, 2)
				if len(l.hints) > 100 || l.told(hint.DrawUp)+l.told(hint.SetBack) > 0 {
					t.Errorf("the hints fuss: %v", l.hints)
				}
				t.Logf("%d hints, stops %+v", len(l.hints), report.Stops)
			})
		}
	}
}

func TestHintsGoOnAfterChangingEnds(t *testing.T) {
	l := newLearner(builtin(t, "Return.csv").Start(t, sim.Options{Station: "Dunmere"}), 1)
	l.until(t, "the first stop on the way back", func() bool { return len(l.world.State.Tally.Stops) == 2 })
	r := l.world.Report()
	if back := r.Stops[1]; back.Station != "Dunmere" || math.Abs(back.Error) > 2 || r.PassedAtDanger > 0 || r.MaxOverspeedKmh > 2 {
		t.Errorf("got %+v", r)
	}
}

func TestHintsTakeAnyTrainAlongALine(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range *simtest.Trials / 3 {
		design := simtest.RandomDesign(random)
		w := simtest.Start(t, simtest.ThreeStations, design, sim.Options{Weather: simtest.Pick(random, "", "heavy-snow")})
		t.Run(fmt.Sprintf("%+v", design), func(t *testing.T) {
			l := newLearner(w, uint64(i))
			report := l.finish(t)
			simtest.Clean(t, report, 2, 2)
			t.Logf("%d hints, stops %+v", len(l.hints), report.Stops)
		})
	}
}

func TestHintsStopAnAutomaticAirBrakeAtTheMarkInTwoApplications(t *testing.T) {
	for seed := range uint64(3) {
		l := newLearner(simtest.Start(t, simtest.ThreeStations, simtest.Loco, sim.Options{Station: "Birch"}), seed)
		simtest.Clean(t, l.finish(t), 1, 1.5)
		if times := l.told(hint.BrakeForStation); times > 3 {
			t.Errorf("the brake was asked for %d times", times)
		}
	}
}

func TestTheForecastIsWhereTheTrainStops(t *testing.T) {
	line := builtin(t, "Dusk.csv")
	for _, at := range []float64{1300, 2500, 5300} { // each stop runs onto another gradient
		for _, brake := range []string{"B2", "B5", "EB"} {
			w := line.Start(t, sim.Options{At: &at, Speed: new(22.0), Weather: "rain"})
			var coach hint.Coach
			coach.Update(w)
			if _, ok := coach.Forecast(); ok {
				t.Fatal("a train that coasts has a forecast")
			}
			simtest.Do(t, w, brake)
			hash := w.Hash()
			coach.Update(w)
			metres, ok := coach.Forecast()
			if !ok || w.Hash() != hash {
				t.Fatalf("forecast %v; the world changed: %v", ok, w.Hash() != hash)
			}
			simtest.Until(t, w, "the stop", w.Player.Standing)
			simtest.Near(t, fmt.Sprint(brake, " from ", at), metres, w.Status().At-at, 1+metres/200)
		}
	}
}

// longTrain runs at 90 km/h, 500 m before a stop on a falling gradient.
func longTrain(t testing.TB, d simtest.Design, cars int) *sim.World {
	d.Motors, d.Trailers = cars/4, cars-cars/4
	return simtest.Start(t, "With Track\n0, .Height 0\n4600, .Pitch -10\n4900, .Sta B;;T\n5000, .Stop 0\n6000, .Height 0\n", d, sim.Options{At: new(4500.0), Speed: new(25.0)})
}

func TestTheForecastHoldsForALongTrain(t *testing.T) {
	for handle, design := range map[string]simtest.Design{"B4": simtest.Unit, "SRV": simtest.Loco} {
		w := longTrain(t, design, 60)
		simtest.Do(t, w, handle)
		var coach hint.Coach
		var forecasts []struct{ from, metres float64 }
		for _, speed := range []float64{25, 10, 3} {
			simtest.Until(t, w, "a lower speed", func() bool { return w.Train().Speed() <= speed })
			coach.Update(w)
			metres, _ := coach.Forecast()
			forecasts = append(forecasts, struct{ from, metres float64 }{w.Status().At, metres})
		}
		simtest.Until(t, w, "the stop", w.Player.Standing)
		for _, f := range forecasts {
			simtest.Near(t, fmt.Sprint(handle, " from ", f.from), f.metres, w.Status().At-f.from, 0.2+f.metres/40)
		}
	}
}

func TestAfterAnOverrunTheHintsSetTheTrainBack(t *testing.T) {
	line := builtin(t, "Day.csv")
	for _, past := range []float64{8, 44} {
		w := line.Start(t, sim.Options{At: new(2050.0), Speed: new(4.0)})
		simtest.Reach(t, w, 2075+past-8)
		simtest.Do(t, w, "B5")
		simtest.Until(t, w, "the stop", w.Player.Standing)
		l := newLearner(w, 1)
		l.until(t, "the arrival", func() bool { return w.Status().Station.Boarding })
		stops := w.Report().Stops
		if l.hints[0] != hint.ReverserBack || l.told(hint.SetBack) == 0 || stops[0].Station != "Birchley" || math.Abs(stops[0].Error) > 2 {
			t.Errorf("%g m past: hints %v, stops %+v", past, l.hints, stops)
		}
		l.until(t, "the departure", func() bool { return w.Status().At > 2200 })
	}
}

func TestHintsStopAtARedSignalAndWait(t *testing.T) {
	const line = "With Track\n0, .Limit 80, .PreTrain 10.0000\n100, .Sta A;;10.0000;;L\n150, .Stop 0\n900, .Section 0;2;4\n" +
		"1000, .PreTrain 10.0001\n1025, .PreTrain 10.0300\n1200, .Section 0;2;4\n1400, .Sta B;;T;;L\n1500, .Stop 0\n1600, .Section 0;2;4\n1700, .PreTrain 10.0310\n"
	l := newLearner(simtest.Start(t, line, simtest.Unit, sim.Options{}), 1)
	l.until(t, "the signal", func() bool { return l.seen.Kind == hint.WaitForSignal && l.world.Status().At > 200 })
	simtest.Near(t, "where it waits", l.world.Status().At, 880, 3)
	simtest.Clean(t, l.finish(t), 1, 2)
}

func TestHintsKeepTheWheelsFromSliding(t *testing.T) {
	w := simtest.Start(t, "With Track\n0, .Limit 70, .Adhesion 25\n100, .Sta A;;;;L\n150, .Stop 0\n1900, .Sta B;;T;;L\n2000, .Stop 0\n2200, .Height 0\n", simtest.Unit, sim.Options{})
	l := newLearner(w, 1)
	l.until(t, "the start", func() bool { return w.Status().Speed > 1 })
	l.until(t, "the end", func() bool {
		if w.Train().Slipping() {
			t.Fatalf("the wheels slip with the handles at %+v", w.Train().Handles())
		}
		return w.Ending() != ""
	})
	simtest.Clean(t, w.Report(), 1, 2)
}

// braking returns a function that makes the coach of a train that brakes for Birchley think again.
func braking(t testing.TB) func() {
	w := builtin(t, "Day.csv").Start(t, sim.Options{At: new(1500.0), Speed: new(27.0)})
	simtest.Do(t, w, "B3")
	return thinker(w)
}

func thinker(w *sim.World) func() {
	var coach hint.Coach
	by := 1
	return func() {
		w.Do(sim.Input{Command: controls.Command{Control: controls.StepReverser, Value: by}})
		by = -by
		coach.Update(w)
	}
}

func TestThinkingAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(100, braking(t)); n > 0 {
		t.Errorf("%g allocations", n)
	}
}

func BenchmarkDecision(b *testing.B) {
	think := braking(b)
	for b.Loop() {
		think()
	}
}

// BenchmarkLongTrain measures one decision, 500 m before a stop.
func BenchmarkLongTrain(b *testing.B) {
	for _, cars := range []int{12, 100} {
		for _, c := range []struct {
			design simtest.Design
			handle string
		}{{simtest.Unit, "B1"}, {simtest.Unit, "B4"}, {simtest.Loco, "LAP"}, {simtest.Loco, "SRV"}} {
			b.Run(fmt.Sprint(cars, c.handle), func(b *testing.B) {
				w := longTrain(b, c.design, cars)
				simtest.Do(b, w, c.handle)
				think := thinker(w)
				for b.Loop() {
					think()
				}
			})
		}
	}
}

package sim

import (
	"math"
	"testing"
)

func TestATrainAheadStartsWhereItsTimetableHasIt(t *testing.T) {
	w := start(t, "Route.RunInterval 160;-120;5000\n"+threeStations, unit, Options{Computer: true})
	long, ahead, behind := w.services[1], w.services[2], w.services[3]
	if long.Presence != gone || behind.Presence != waiting || ahead.Stage != boarding {
		t.Fatalf("got %+v, %+v and %+v", long.serviceState, ahead.serviceState, behind.serviceState)
	}
	near(t, "the train ahead", ahead.train.Front(), 1500, 1)
	until(t, w, "the train behind", behind.running)
	near(t, "its time", w.Time(), 36120, 0.02)
	clean(t, finish(t, w), 2, 1)
	if ahead.Presence != gone {
		t.Error("the train ahead has not left the line")
	}
}

func TestATrainThatWouldBeOnTheWrongSideOfThePlayerIsLeftOut(t *testing.T) {
	w := start(t, "Route.RunInterval 60\n"+threeStations, unit, Options{At: new(2000.0), Time: new(36000.0)})
	if w.services[1].Presence != gone {
		t.Errorf("got %+v", w.services[1].serviceState)
	}
}

const unsignalled = "Route.RunInterval 60\nTrain.Velocity 20\nWith Track\n0, .Sta A;10.0000\n100, .Stop 0\n1400, .Sta B;;T\n1500, .Stop 0\n"

func TestComputerKeepsBehindASlowTrainWithNoSignals(t *testing.T) {
	clean(t, finish(t, start(t, unsignalled, unit, Options{Computer: true})), 1, 1)
}

func TestTrainsCollideAndDoNotPassThroughEachOther(t *testing.T) {
	w := start(t, unsignalled, unit, Options{Speed: new(10.0)})
	until(t, w, "the collision", func() bool { return w.gapAhead(w.player) < 0.01 })
	wait(w, 10)
	if !logged(w.Report(), LogAccident) || w.Train().Front() > w.services[1].train.Rear()+0.01 {
		t.Errorf("got %+v", w.Report())
	}
}

const oncoming = `<openBVE><TrackFollowingObject>
<Definition><AppearanceStartPosition>300</AppearanceStartPosition><AppearanceEndPosition>400</AppearanceEndPosition><LeaveTime>00.0200</LeaveTime></Definition>
<Train><Directory>../../Train/Test</Directory></Train>
<Stops>
<Stop><StopPosition>900</StopPosition><StopTime>00.0010</StopTime><Doors>L</Doors><Accelerate>3.6</Accelerate><TargetSpeed>36</TargetSpeed><Direction>-1</Direction><Rail>1</Rail></Stop>
<Stop><Decelerate>3.6</Decelerate><StopPosition>400</StopPosition><StopTime>00.0010</StopTime><Rail>1</Rail></Stop>
</Stops></TrackFollowingObject></openBVE>`

func TestAScriptedTrainRunsOnItsRailUnseenBySignals(t *testing.T) {
	line := "Route.TfoXml Other.xml\nWith Track\n0, .RailStart 1;4\n600, .Section 0;4\n1500, .Height 0\n"
	w := start(t, line, unit, Options{At: new(290.0), Speed: new(2.0)}, "Railway/Route/Other.xml", oncoming, "Railway/Object/Other.xml", oncoming)
	v := NewView(w)
	other := &v.consists[1]
	if look(v); other.present {
		t.Fatal("it is there before the player comes")
	}
	reach(t, w, 300)
	for _, c := range []struct{ after, at, doors float64 }{{5, 900, 1}, {15, 850, 0}, {20, 650, 0}, {40, 400, 0}} {
		wait(w, c.after)
		v.Settle()
		look(v)
		place := v.carPlace(other, 0).Col(3)
		if math.Abs(other.train.Front()-c.at) > 0.01 || math.Abs(place[0]-4) > 0.01 || other.train.Doors(0) != c.doors || w.box.Aspect(1) != 4 {
			t.Errorf("want it at %g m, got %g m and %v", c.at, other.train.Front(), place)
		}
	}
	wait(w, 41)
	if look(v); other.present {
		t.Error("it outstays its time")
	}
}

func TestDestinationsAreSetForTheTrainsThatTheyName(t *testing.T) {
	w := start(t, unsignalled+"200, .Destination 1;-1;5;4\n225, .Destination -1;-1;7;6\n250, .Destination 0;-1;9;-1;1\n", unit, Options{Computer: true})
	reach(t, w, 300)
	if ours, theirs := w.player.Destination, w.services[1].Destination; ours != 5 || theirs != 9 {
		t.Errorf("got %d and %d", ours, theirs)
	}
}

func TestATrainAheadWaitsOffTheLineForItsTimeBeyondAJump(t *testing.T) {
	w := start(t, `Route.RunInterval 120
With Track
0, .Sta A;10.00;10.0020
100, .Stop 0
500, .Sta B;10.02;C
600, .Stop 0
1000, .Sta C;11.00;11.01
1100, .Stop 0
`, unit, Options{})
	if wait(w, 60); w.services[1].running() {
		t.Errorf("it stands at %.0f m an hour before its time", w.services[1].nose.At())
	}
}

func TestAWreckLosesPointsOnlyOnce(t *testing.T) {
	w := start(t, "Route.RunInterval 120\nWith Track\n0, .Sta A;0.00;0.0020\n100, .Stop\n900, .Sta B;;0.30\n1000, .Stop\n", unit, Options{})
	do(t, w, "FWD REL P4")
	wait(w, 150)
	lost := 0
	for _, e := range w.Report().Log {
		if e.Kind == LogAccident {
			lost += e.Points
		}
	}
	if w.Ending() != Derailed || lost != accidentPoints {
		t.Errorf("got %+v", w.Report())
	}
}

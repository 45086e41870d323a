package route_test

import (
	"testing"

	"footplate/route"
)

func TestTimesThatStartAgainAtMidnightAreCountedOn(t *testing.T) {
	r := try(t, `Route.TfoXML other.xml
With Track
0, .Sta A;23.5900;23.5950, .Stop, .PreTrain 23.5500
100, .PreTrain 00.0100
200, .Sta B;00.0500;00.0530, .Stop
400, .Sta C;24.0900;T, .Stop`, files{"Train/T/train.dat": "", "Railway/Route/other.xml": `<openBVE><TrackFollowingObject>
<Definition><AppearanceTime>00.0200</AppearanceTime></Definition><Train><Directory>T</Directory></Train>
<Stops><Stop><Position>0</Position></Stop><Stop><Position>100</Position></Stop></Stops></TrackFollowingObject></openBVE>`}).expect(t)
	equal(t, "the stations", []float64{r.Stations[0].Departure, r.Stations[1].Arrival, r.Stations[2].Arrival}, []float64{86390, 86700, 86940})
	equal(t, "the train ahead", r.PreTrain, []route.Passing{{0, 86100}, {100, 86460}})
	equal(t, "the scripted train", r.OtherTrains[0].Appears, 86520)
}

func TestTheStartAndTheTrainAheadShareTheTimetablesDay(t *testing.T) {
	for _, c := range []struct{ start, ahead, leaves string }{
		{"23.5900", "23.5800", "00.0100"}, {"23.5900", "23.5800", "24.0100"}, {"00.0000", "23.5900", "24.0200"}, {"00.0000", "23.5900", "00.0200"},
	} {
		r := try(t, "Route.StartTime "+c.start+"\nWith Track\n0, .Sta A;;"+c.leaves+", .Stop, .PreTrain "+c.ahead+"\n200, .Sta B, .Stop").expect(t)
		near(t, "the wait from "+c.start+" to "+c.leaves, r.Stations[0].Departure-r.StartTime, 120)
		near(t, "the lead of the train ahead", r.StartTime-r.PreTrain[0].Time, 60)
	}
}

func TestAJumpAtTheLastStationIsKeptOrReported(t *testing.T) {
	const line = "With Track\n0, .Sta A, .Stop\n200, .Stop\n400, .Sta B;;"
	equal(t, "a jump to the first", try(t, line+"J:0, .Stop").expect(t).Stations[1].Kind, route.Jump)
	for _, departure := range []string{"J:1", "J:2", "C"} {
		equal(t, departure, try(t, line+departure+", .Stop").expect(t, "bad-station").Stations[1].Kind, route.Terminus)
	}
}

func TestATimeIsCountedOnByAnyNumberOfDaysAtOnce(t *testing.T) {
	const days = 1 << 40 // one by one, they would take half an hour
	equal(t, "the time", route.TimeAfter(0, days*route.Day), days*route.Day)
}

package journey

import (
	"math"
	"math/rand/v2"
	"testing"

	"footplate/route"
)

func TestAJourneyIsContinuousAndEndsAtItsLastWaypoint(t *testing.T) {
	const step, fastest = 0.1, 30
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		waypoints := make([]route.Waypoint, 2+r.IntN(4))
		for i := range waypoints {
			waypoints[i] = route.Waypoint{
				At: float64(r.IntN(500)), Stops: i == 0 || r.IntN(2) == 0, Dwell: float64(r.IntN(3)), PassingSpeed: float64(r.IntN(10)),
				Speed: float64(5 + r.IntN(fastest-5)), Acceleration: float64(r.IntN(3)), Deceleration: float64(r.IntN(3)),
			}
		}
		j := Plan(waypoints)
		last := j.At(0)
		for clock := step; clock < 2000; clock += step {
			now := j.At(clock)
			if !(math.Abs(now.At-last.At) <= fastest*step+1e-6) {
				t.Fatalf("seed %d leaps from %+v to %+v", seed, last, now)
			}
			last = now
		}
		if want := waypoints[len(waypoints)-1].At; last.At != want || last.Speed != 0 {
			t.Errorf("seed %d ends as %+v, want %g m", seed, last, want)
		}
	}
}

func TestALegTooShortForItsSpeedPeaksOnTheWay(t *testing.T) {
	j := Plan([]route.Waypoint{{Stops: true, Speed: 50, Acceleration: 1}, {At: 100, Stops: true, Deceleration: 1}})
	if m := j.At(10); math.Abs(m.At-50) > 1e-9 || math.Abs(m.Speed-10) > 1e-9 {
		t.Errorf("got %+v", m)
	}
}

func TestCarsChangeRailWhereTheFrontDid(t *testing.T) {
	j := Plan([]route.Waypoint{{Stops: true, Speed: 10, Rail: 1}, {At: 100, PassingSpeed: 10, Speed: 10, Rail: 2}, {At: 300, Stops: true, Rail: 2}})
	if front, rear := j.RailAt(12, 120), j.RailAt(12, 80); front != 2 || rear != 1 {
		t.Errorf("got rails %d and %d", front, rear)
	}
}

package view

import (
	"math"
	"testing"

	"footplate/content"
	"footplate/sim"
	"footplate/sim/internal/simtest"
)

// tunnelLine is level, and has a tunnel 6 m high and 8 m wide from 500 to 700 m.
const tunnelLine = `With Structure
.Ground(0) ground.csv, .FreeObj(0) tunnel.csv
With Track
0, .Height 0, .Rain 100
500, .FreeObj 0;0
3000, .Height 0
`

var tunnelObjects = []string{
	"Railway/Object/ground.csv", "CreateMeshBuilder\nCube,100,0.1,12.5\nTranslate,0,-0.5,12.5",
	"Railway/Object/tunnel.csv", "CreateMeshBuilder\nCube,4,3,100\nTranslate,0,3,100",
}

func TestNoRainFallsInATunnelOrInTheCab(t *testing.T) {
	w := simtest.Start(t, tunnelLine, simtest.Unit, sim.Options{At: new(400.0), Speed: new(30.0)}, tunnelObjects...)
	v, scene := New(w), &content.Scene{}
	seen := 0
	for w.Train().Front() < 750 {
		simtest.Wait(w, 0.02)
		v.Fill(scene, Frame{Blend: 1})
		for _, p := range scene.Particles {
			x, y, z := p.Position.Elem()
			inTunnel := math.Abs(x) < 4 && y < 6 && z > 500 && z < 700
			inCab := math.Abs(x) < 1.3 && y < 3.6 && z < w.Train().Front()-0.1
			if seen++; inTunnel || inCab || y < -0.4 {
				t.Fatalf("with the train at %.0f m, a drop is at %v", w.Train().Front(), p.Position)
			}
		}
	}
	if seen < 10000 {
		t.Errorf("only %d drops were seen outside", seen)
	}
	if allocations := testing.AllocsPerRun(20, func() { w.Step(); v.Fill(scene, Frame{}) }); allocations > 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestNoRainFallsInACarThatIsRiddenIn(t *testing.T) {
	const cars = "<openBVE><Train><Car/><Car><InteriorView>saloon.csv</InteriorView><DriverPosition>0,2,-10</DriverPosition></Car><Car/></Train></openBVE>"
	w := simtest.Start(t, "With Track\n0, .Rain 100\n3000, .Height 0", simtest.Unit, sim.Options{At: new(400.0), Speed: new(0.0)},
		simtest.TrainPath+"/train.xml", cars, simtest.TrainPath+"/saloon.csv", "CreateMeshBuilder\nCube,1,1,1")
	v, scene := New(w), &content.Scene{}
	if !v.StepInterior(1) {
		t.Fatal("there is no car to ride in")
	}
	simtest.Wait(w, 0.02)
	v.Fill(scene, Frame{Blend: 1})
	if len(scene.Particles) == 0 {
		t.Error("no rain is seen outside")
	}
	for _, p := range scene.Particles {
		x, y, z := p.Position.Elem()
		if math.Abs(x) < 1.2 && y < 3.5 && math.Abs(z-w.Train().Position(1)) < 9 {
			t.Fatalf("a drop is at %v", p.Position)
		}
	}
}

func TestOnlyWeatherThatIsAskedForLowersAdhesion(t *testing.T) {
	for weather, want := range map[string]struct {
		adhesion float64
		falling  bool
	}{"": {1, true}, "clear": {1, false}, "Heavy-Snow": {0.5, true}} {
		w := simtest.Start(t, tunnelLine, simtest.Unit, sim.Options{Weather: weather}, tunnelObjects...)
		w.Step()
		var scene content.Scene
		New(w).Fill(&scene, Frame{})
		if got := w.Train().Under(0).Front.Adhesion; got != want.adhesion || len(scene.Particles) > 0 != want.falling {
			t.Errorf("%q: adhesion %v, %d particles", weather, got, len(scene.Particles))
		}
	}
	l := simtest.Load(t, simtest.Files(tunnelLine, simtest.Unit, tunnelObjects...))
	if _, err := sim.New(l.Route, l.Spec, sim.Options{Weather: "frogs"}); err == nil {
		t.Error("unknown weather was accepted")
	}
}

func TestExhaustRisesFromItsOutletUnderPower(t *testing.T) {
	const consist = `<openBVE><Train><Car><ParticleSource><Location>0,4,5</Location><InitialDirection>0,3,0</InitialDirection>
<EmitsAtIdle>false</EmitsAtIdle></ParticleSource></Car></Train></openBVE>`
	w := simtest.Start(t, "With Track\n0, .Height 0\n3000, .Height 0", simtest.Unit, sim.Options{At: new(100.0), Speed: new(0.0)}, simtest.TrainPath+"/train.xml", consist)
	v, scene := New(w), &content.Scene{}
	v.SetMode(ExteriorMode)
	for _, handle := range []string{"P0", "P4"} {
		simtest.Do(t, w, handle)
		for range 100 {
			simtest.Wait(w, 0.02)
			v.Fill(scene, Frame{})
		}
		if len(scene.Particles) > 0 != (handle == "P4") {
			t.Fatalf("%d puffs in %s", len(scene.Particles), handle)
		}
	}
	for _, p := range scene.Particles {
		if p.Position[1] < 3.9 || math.Abs(p.Position[2]-95) > 4 {
			t.Errorf("a puff is at %v", p.Position)
		}
	}
}

func TestHeadlightsShineOnlyInTheDarkAndWhenAskedFor(t *testing.T) {
	for _, c := range []struct {
		line        string
		asked, want bool
	}{{"", true, false}, {"Route.AmbientLight 20;20;20", true, true}, {"Route.AmbientLight 20;20;20", false, false}, {"0, Track.Brightness 20", true, true}} {
		v, scene := New(simtest.Start(t, c.line+"\nWith Track\n0, .Height 0\n3000, .Height 0", simtest.Unit, sim.Options{At: new(100.0)})), &content.Scene{}
		v.Headlights = c.asked
		if v.Fill(scene, Frame{}); scene.Headlight.Reach > 0 != c.want || c.want && scene.Headlight.Direction[2] < 0.99 {
			t.Errorf("%+v: %+v", c, scene.Headlight)
		}
	}
}

func TestTheBeamFollowsTheCabsSwitch(t *testing.T) {
	w, scene := simtest.Start(t, "Route.AmbientLight 20;20;20\nWith Track\n0, .Height 0\n3000, .Height 0", simtest.Unit, sim.Options{At: new(100.0)}), &content.Scene{}
	v := New(w)
	v.Headlights = true
	for _, want := range []bool{true, false, true} {
		if v.Fill(scene, Frame{}); scene.Headlight.Reach > 0 != want {
			t.Errorf("the beam is %+v, want it on: %t", scene.Headlight, want)
		}
		simtest.Do(t, w, "HEADLIGHTS")
	}
}

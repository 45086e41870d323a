package csvrw_test

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/route"
	"footplate/route/internal/csvrw"
	"footplate/route/internal/csvrw/syntax"
)

const kmh = 1 / 3.6

func TestEveryDocumentedCommandIsKnown(t *testing.T) {
	documented := map[string]string{
		"Options.": `UnitOfLength UnitOfSpeed BlockLength ObjectVisibility SectionBehavior CantBehavior FogBehavior
			CompatibleTransparencyMode EnableBveTsHacks ReverseDirection`,
		"Route.": `Comment Image Timetable Change Gauge Signal RunInterval AccelerationDueToGravity Elevation Temperature
			Pressure DisplaySpeed LoadingScreen StartTime DynamicLight AmbientLight DirectionalLight LightDirection
			InitialViewpoint TfoXML DeveloperID`,
		"Train.": `Folder File DownloadLocation Run Rail Flange Timetable.Day Timetable.Night Gauge Interval Velocity Acceleration Station`,
		"Structure.": `Ground Rail WallL WallR DikeL DikeR FormL FormR FormCL FormCR RoofL RoofR RoofCL RoofCR CrackL CrackR
			FreeObj Beacon Weather DynamicLight Pole Back Back.X Back.Aspect`,
		"Texture.": `Background Background.X Background.Aspect`,
		"Cycle.":   `Ground Rail`,
		"":         `Signal`,
		"Track.": `RailStart Rail RailType RailEnd Accuracy Adhesion Rain Snow PowerSupply PowerSupplyEnd Pitch Curve Turn Height
			FreeObj Wall WallEnd Dike DikeEnd Pole PoleEnd Crack Ground Sta Station StationXML Stop Form Limit RailLimit Section SigF
			Signal Sig Relay Beacon Transponder Tr AtsSn AtsP Pattern PLimit Back Fog Brightness Marker TextMarker PointOfInterest POI
			PreTrain Announce AnnounceAll Doppler Buffer RailBuffer Destination HornBlow DynamicLight AmbientLight DirectionalLight
			LightDirection Switch SwitchT PlayerPath RailAccuracy RailAdhesion RailAnnounce RailAnnounceAll MicSound`,
	}
	for namespace, names := range documented {
		for name := range strings.FieldsSeq(names) {
			if !slices.ContainsFunc(csvrw.Commands(), func(known string) bool { return strings.EqualFold(known, namespace+name) }) {
				t.Errorf("%s%s is not known", namespace, name)
			}
		}
	}
	for name := range strings.FieldsSeq("$Include $Chr $Rnd $Sub $If $ElseIf $Else $EndIf") {
		if !slices.Contains(syntax.Directives(), name) {
			t.Errorf("%s is not known", name)
		}
	}
}

func TestRouteAndTrainSettings(t *testing.T) {
	r := clean(t, `With Route
.Comment One$Chr(44) two$Chr(13)$Chr(10)three, .Timetable Up, .Image ..\Object\day.png, .LoadingScreen ..\Object\night.png
.Change 1, .Gauge 1067, .Signal(2).Set 90, .RunInterval 600;-30;0, .AccelerationDueToGravity 9.7, .Elevation 120
.Temperature 10, .Pressure 90, .DisplaySpeed mph;0.621371, .StartTime 9.30, .InitialViewpoint 3, .DeveloperID me
With Train
.File ..\..\BVE\Train\Unit, .DownloadLocation www.example.org/unit, .Velocity 72, .Destination 4, .Acceleration 1, .Station 1
With Options
.CompatibleTransparencyMode 1, .EnableBveTsHacks 0`)
	equal(t, "texts", []string{r.Comment, r.TimetableTitle, r.Train, r.TrainURL, r.Image.Name(), r.LoadingImage.Name()},
		[]string{"One, two\nthree", "Up", "Unit", "http://www.example.org/unit", "Railway/Object/day.png", "Railway/Object/night.png"})
	equal(t, "start", []any{r.StartMode, r.StartTime, r.Viewpoint, r.Destination}, []any{route.SafetyOff, 34200, route.FlyByView, 4})
	equal(t, "atmosphere", r.Atmosphere, route.Atmosphere{Gravity: 9.7, Elevation: 120, Temperature: 283.15, Pressure: 90000})
	equal(t, "intervals", r.RunIntervals, []float64{-120, 600})
	near(t, "gauge", r.Gauge, 1.067)
	near(t, "a mile an hour", r.SpeedUnit.Speed, 0.44704)
	near(t, "other trains' limit", r.OtherTrainLimit, 20)
	for aspect, want := range []float64{0, 25 * kmh, 90 * kmh, 75 * kmh, math.Inf(1)} {
		near(t, "aspect speed", r.AspectSpeed(aspect), want)
	}
	r = clean(t, "Train.Folder Unit, Train.Gauge 1000, Train.Interval 300")
	equal(t, "the Train namespace's twins", []any{r.Train, r.Gauge, r.RunIntervals}, []any{"Unit", 1, []int{300}})
}

func TestUnitsApplyWhereverTheyAreSet(t *testing.T) {
	r := clean(t, "With Track\n1:5, .Limit 60\n10, .Limit 0\nOptions.UnitOfLength 1000;2, Options.UnitOfSpeed 3.6, Options.BlockLength 5")
	near(t, "segment", r.SegmentLength, 10)
	near(t, "lone part", r.Limits[0].At, 20)
	near(t, "two parts", r.Limits[1].At, 1010)
	near(t, "speed", r.LimitAt(0, 1010), 60)
	near(t, "no limit", r.LimitAt(0, 1009), math.Inf(1))
}

func TestStations(t *testing.T) {
	r := try(t, `Train.Timetable(0).Day.Load day.png, Train.Timetable(1).Night night.png
With Track
0, .Sta A;9.5930;10.3;1;L;1;ATC;bell.wav;40;150;bell
100, .Stop 1;2;3;4
200, .Sta B;10:10:30;C:10.1100;;B;;;;1;;;1
300, .Stop
400, .Station C;10:1200;J:1:10.13
500, .Stop
600, .Sta D;B, .Stop
650, .Sta D2;S:10.15, .Stop
700, .Sta E;P
800, .Sta F;D;;;;1, .Stop
900, .Sta G;;T:10.20;;0, .Stop`).expect(t)
	a, b, c := r.Stations[0], r.Stations[1], r.Stations[2]
	equal(t, "A", []any{a.Arrival, a.Departure, a.PassAlarm, a.Doors, a.ForcedRed, a.ATC, a.Dwell, a.Load, a.Stops, a.End},
		[]any{35970, 36180, true, "left", true, true, 40, 1.5, []route.Stop{{At: 100, Backward: 2, Forward: 3, Cars: 4}}, 128})
	equal(t, "A's files", []string{a.ArrivalSound.Name(), a.DepartureSound.Name(), a.Timetable.Day.Name()},
		[]string{"Railway/Sound/bell.wav", "Railway/Sound/bell.wav", "Railway/Object/day.png"})
	equal(t, "B", []any{b.Calling, b.Arrival, b.Kind, b.Departure, b.Dwell}, []any{route.AllStop, 36630, route.ChangeEnds, 36660, 5})
	equal(t, "C", []any{c.Arrival, c.Kind, c.JumpTo, c.Departure, c.Doors, c.Timetable.Night.Name()},
		[]any{36720, route.Jump, 1, 36780, "both", "Railway/Object/night.png"})
	equal(t, "callings", []route.Calling{r.Stations[3].Calling, r.Stations[4].Calling, r.Stations[5].Calling}, []route.Calling{route.OthersStop, route.PlayerStops, route.AllPass})
	equal(t, "the dummy is hidden", r.Stations[6].Hidden, true)
	equal(t, "G", []any{r.Stations[7].Kind, r.Stations[7].Departure}, []any{route.Terminus, 37200})
	equal(t, "stop posts", placedAt(r, "StopPost.b3d"), []float64{100})
	equal(t, "default points of interest", len(r.PointsOfInterest), 6)
}

func TestAStationWithNoOrZeroDoorsOpensNeitherSide(t *testing.T) {
	for _, s := range clean(t, "With Track\n50, .Sta A;;;;0, .Stop\n90, .Sta B, .Stop").Stations {
		equal(t, s.Name, s.Doors, route.Doors{})
	}
}

func TestTheStopSuitsTheTrainsLength(t *testing.T) {
	s := route.Station{Stops: []route.Stop{{At: 1, Cars: 4}, {At: 2, Cars: 8}, {At: 3, Cars: 6}}}
	for cars, want := range map[int]float64{4: 1, 5: 3, 7: 2, 12: 1} {
		stop, _ := s.StopFor(cars)
		equal(t, "stop", stop.At, want)
	}
	s.Stops = append(s.Stops, route.Stop{At: 4})
	stop, _ := s.StopFor(5)
	equal(t, "a stop for any length beats a longer one", stop.At, 4)
}

func TestAForcedRedIsHeldBeyondTheLastStop(t *testing.T) {
	r := clean(t, `With Track
100, .Sta A;;;;;1
180, .Stop 0;;;4
200, .Section 0;4
340, .Stop 0;;;12
360, .Section 0;4
500, .Section 0;4`)
	var holders []int
	for _, s := range r.Sections {
		holders = append(holders, s.Station)
	}
	equal(t, "holders", holders, []int{-1, -1, 1, -1})
}

func TestReverseRunningEndsAtTheFirstStation(t *testing.T) {
	r := try(t, "Options.ReverseDirection 1\nWith Track\n0, .Sta A;10.10, .Stop\n500, .Sta B;10.00;T, .Stop").expect(t)
	equal(t, "reverse", []any{r.Reverse, r.Stations[0].Kind, r.Stations[1].Kind}, []any{true, route.Terminus, route.Through})
}

func TestSectionsAndDefaultSignals(t *testing.T) {
	r := clean(t, `With Track
100, .Section 4;0;2;
200, .Signal -3;;-3;-1
250, .Relay 3;4
300, .Sig 6
400, .SectionS 4;0, .PreTrain 10.00
500, .SectionP 0;2, .PreTrain 10.01`)
	equal(t, "aspects", [][]int{r.Sections[1].Aspects, r.Sections[2].Aspects, r.Sections[3].Aspects, r.Sections[4].Aspects},
		[][]int{{4, 0, 2}, {0, 2, 4}, {0, 1, 2, 3, 4, 5}, {0, 4}})
	equal(t, "kinds", []bool{r.Sections[1].ByValue, r.Sections[2].Invisible, r.Sections[3].Invisible, r.Sections[5].Permissive}, []bool{false, false, true, true})
	signals := r.Grid.Animated()
	equal(t, "sections shown", []int{len(signals), signals[0].Section, signals[1].Section}, []int{2, 2, 3})
	nearPoint(t, "signal on its post", signals[0].Position(), mgl64.Vec3{-3, 4.8, 200})
	equal(t, "posts", placedAt(r, "Post.b3d"), []float64{200})
	equal(t, "train ahead", r.PreTrain, []route.Passing{{At: 400, Time: 36000}, {At: 500, Time: 36060}})
	equal(t, "by value", clean(t, "Options.SectionBehavior 1, 50, Track.Section 4;0").Sections[1].Aspects, []int{0, 4})
}

func TestAnUndeclaredSignalUpToEightIsADefaultOne(t *testing.T) {
	r := try(t, "With Track\n50, .SigF 8;0;-3;4\n60, .SigF 9;0;-3;4"+firstStation).expect(t, "2:11 default-signal", "3:11 undefined-structure")
	equal(t, "signals", len(r.Grid.Animated()), 1)
	equal(t, "file", r.Grid.Animated()[0].Cause.File.Name(), "Repeater.animated")
}

func TestBeaconsAndTransponders(t *testing.T) {
	r := clean(t, `Structure.Beacon(1) a.csv
With Track
10, .Beacon 44;1;1;7;2
20, .Beacon 45;-1;-1
30, .Transponder 1;1;-1, .Tr 2;5
40, .AtsSn, .AtsP
50, .PLimit 70, .Pattern 1;0
60, .Pattern 0;45
100, .Section 0;4
200, .Section 0;4`)
	var got [][4]int
	for _, b := range r.Beacons {
		got = append(got, [4]int{int(b.At), b.Type, b.Data, b.Section})
	}
	equal(t, "beacons", got, [][4]int{
		{0, route.BeaconTemporaryLimit, 45 | 60<<12, route.NextRed}, {10, 44, 7, 1}, {20, 45, 0, route.NextRed}, {30, 1, -1, 2}, {30, 2, 0, route.NextRed},
		{40, 0, 0, 1}, {40, 3, 0, 1}, {50, route.BeaconPermanentLimit, 70, route.NextRed}, {50, route.BeaconPermanentLimit, math.MaxInt32, route.NextRed},
	})
	nearPoint(t, "body", placed(r, "a.csv")[0].Position(), mgl64.Vec3{2, 0, 10})
	equal(t, "default body", placedAt(r, "PPattern.b3d"), []float64{40})
}

func TestATCReachesToTheEndOfTheNextStation(t *testing.T) {
	r := clean(t, "With Track\n100, .Sta A;;;;;;1, .Stop\n300, .Limit 90\n500, .Sta B, .Stop\n700, .Limit 50")
	var got [][3]int
	for _, b := range r.Beacons {
		got = append(got, [3]int{int(b.At), b.Type, b.Data})
	}
	const track = route.BeaconATCTrack
	equal(t, "beacons", got, [][3]int{
		{0, route.BeaconATCLimit, 90 | 300<<12}, {100, track, 0}, {100, track, 1}, {130, track, 1}, {130, track, 2},
		{500, track, 2}, {500, track, 3}, {530, track, 3}, {530, track, 0},
	})
}

func TestLimitsAndTheirSigns(t *testing.T) {
	r := clean(t, "With Track\n0, .RailStart 1;4\n50, .Limit 45;1;-1\n100, .RailLimit 1;30\n150, .Limit 0;-1")
	near(t, "rail 0", r.LimitAt(0, 120), 45*kmh)
	near(t, "side rail before its own", r.LimitAt(1, 60), 45*kmh)
	near(t, "side rail", r.LimitAt(1, 200), 30*kmh)
	nearPoint(t, "board", placed(r, "Left.b3d")[0].Position(), mgl64.Vec3{2.2, 0, 50})
	near(t, "digits", placed(r, "5.b3d")[0].Position()[0]-placed(r, "4.b3d")[0].Position()[0], 0.19)
	nearPoint(t, "end board", placed(r, "End.b3d")[0].Position(), mgl64.Vec3{-2.2, 0, 150})
}

func TestRailConditions(t *testing.T) {
	r := clean(t, `Structure.Rail(1) a.csv, Train.Run(1).Set 3, Train.Flange(1) 2, Train.Rail(0) 5
With Track
0, .RailStart 1;4, .PowerSupply 0;OHLE;DC;1500, .PowerSupply 1;1
100, .Adhesion 85, .Accuracy 9, .RailAdhesion 1;50, .RailAccuracy 1;0, .RailType 0;1, .PowerSupplyEnd 0;0`)
	before, after, side := r.Follow(0, 99), r.Follow(0, 100), r.Follow(1, 100)
	equal(t, "adhesion", []float64{before.Adhesion(), after.Adhesion(), side.Adhesion()}, []float64{1, 0.85, 0.5})
	equal(t, "accuracy", []float64{before.Accuracy(), after.Accuracy(), side.Accuracy()}, []float64{2, 4, 0})
	run, flange := r.RailSoundsAt(0, 100)
	early, _ := r.RailSoundsAt(0, -10)
	equal(t, "sounds", []int{early, run, flange}, []int{5, 3, 2})
	equal(t, "power", []route.PowerSupply{r.PowerAt(0, route.OverheadLine, 50), r.PowerAt(0, route.OverheadLine, 100), r.PowerAt(1, route.ThirdRail, 100)},
		[]route.PowerSupply{{Volts: 1500, Amps: 1000, DC: true, Height: 5.3}, {}, {Volts: 750, Amps: 3000, DC: true, Height: 0}})
	equal(t, "electrified", []bool{r.Electrified(), clean(t, "").Electrified()}, []bool{true, false})
}

func TestThingsBesideTheLine(t *testing.T) {
	r := clean(t, `With Track
0, .RailStart 1;4, .Buffer, .RailBuffer 1;0
100, .Marker day.png;30, .TextMarker Slow;-40;Red
110, .Announce bell.wav, .AnnounceAll bell.wav;36, .RailAnnounce 1;bell.wav, .RailAnnounceAll 1;bell.wav
120, .Doppler bell.wav;3;2, .PointOfInterest 1;1;2;90;0;0;Look, .POI 0
130, .Destination 1;-1;5;6;1, .HornBlow 2;-1;1`)
	equal(t, "buffers", r.Buffers, []route.Buffer{{At: 0, Rail: 0, PlayerOnly: false}, {At: 0, Rail: 1, PlayerOnly: true}})
	equal(t, "markers", []route.Stretch{r.Markers[0].Stretch, r.Markers[1].Stretch}, []route.Stretch{{From: 70, To: 100}, {From: 100, To: 140}})
	equal(t, "image", r.Markers[0].Notice("any", 0).Image.Name(), "Railway/Object/day.png")
	equal(t, "text", r.Markers[1].Notice("any", 0), route.Notice{Text: "Slow", Colour: color.NRGBA{255, 64, 64, 255}})
	var heard [][]any
	for _, a := range r.Announcements {
		heard = append(heard, []any{a.Rail, a.Speed, a.AllCars})
	}
	equal(t, "announcements", heard, [][]any{{0, 0, false}, {0, 10, true}, {1, 0, false}, {1, 0, true}})
	nearPoint(t, "sound source", r.SoundSources[0].Position, mgl64.Vec3{3, 2, 120})
	nearPoint(t, "view", r.PointsOfInterest[0].Frame.Position, mgl64.Vec3{5, 2, 120})
	nearPoint(t, "view's direction", r.PointsOfInterest[0].Frame.Forward, mgl64.Vec3{1, 0, 0})
	equal(t, "views", len(r.PointsOfInterest), 2)
	equal(t, "destinations", r.Destinations, []route.Destination{{At: 130, Forward: 5, Backward: 6, Player: true, Others: false, Once: true}})
	equal(t, "horns", r.HornPoints, []route.HornPoint{{At: 130, Horn: 2, Once: true}})
}

func TestLightBrightnessAndWeather(t *testing.T) {
	r := clean(t, `Route.AmbientLight 255;0;0, Route.DirectionalLight 0;255;0, Route.LightDirection 90;0, Structure.Weather(1) a.csv
With Track
100, .Brightness 255, .AmbientLight 0;0;255, .DirectionalLight 0;0;0, .LightDirection 0;90, .Rain 50;1
200, .Brightness 0, .Snow 25`)
	before, after := r.LightAt(50, 0), r.LightAt(150, 0)
	equal(t, "colours", []mgl32.Vec3{before.Ambient, before.Diffuse, after.Ambient, after.Diffuse}, []mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {}})
	near(t, "sun overhead", float64(before.ToSun[1]), 1)
	near(t, "sun on the left", float64(after.ToSun[0]), -1)
	near(t, "light that no command sets", float64(clean(t, "").LightAt(0, 0).Ambient[0]), 178.0/255)
	equal(t, "brightness", []float64{r.BrightnessAt(0, 0), r.BrightnessAt(175, 0), r.BrightnessAt(900, 0)}, []float64{1, 0.25, 0})
	equal(t, "weather", []route.Weather{r.WeatherAt(0), r.WeatherAt(100), r.WeatherAt(200)}, []route.Weather{{}, {Rain: 0.5, Snow: 0}, {Rain: 0.5, Snow: 0.25}})
	equal(t, "weather objects", placedAt(r, "a.csv")[:2], []float64{100, 125})
}

func TestFogChangesOverASegmentOrBetweenCommands(t *testing.T) {
	const track = "With Track\n0, .Fog 0;100;255;0;0\n100, .Fog 0;200\n200, .Fog"
	for mode, want := range map[string][]float32{"0": {100, 100, 120, 200, 1600}, "1": {150, 200, 270, 900, 1600}} {
		r := clean(t, "Options.FogBehavior "+mode+"\n"+track)
		for i, at := range []float64{50, 100, 105, 150, 300} {
			near(t, "fog's end in mode "+mode, float64(r.FogAt(at).End), float64(want[i]))
		}
		equal(t, "colour", r.FogAt(0).Colour, mgl32.Vec3{1, 0, 0})
	}
}

func TestBackgrounds(t *testing.T) {
	r := clean(t, "With Texture\n.Background(1).X 4, .Background(1).Load day.png, .Background(2) night.png, .Background(2).Aspect 1\n100, Track.Back 2")
	first, second := r.BackgroundAt(0, 0), r.BackgroundAt(100, 0)
	equal(t, "first", []any{first.Texture.Name(), first.Repeats, first.KeepAspect}, []any{"Railway/Object/day.png", 4, false})
	equal(t, "second", []any{second.Texture.Name(), second.Repeats, second.KeepAspect, second.Fade}, []any{"Railway/Object/night.png", 6, true, 0.8})
	if clean(t, "").BackgroundAt(0, 0).Texture == nil {
		t.Error("a route with no background should get the default one")
	}
}

func TestTheStartingDirectionTurnsTheLineAndItsScenery(t *testing.T) {
	r := clean(t, "Options.StartingDirection 2;0\nStructure.FreeObj(0) a.csv\n100, Track.FreeObj 0;0;5")
	nearPoint(t, "the object", placed(r, "a.csv")[0].Position(), mgl64.Vec3{100, 0, -5})
	f := r.Follow(0, -10)
	nearPoint(t, "before the start", f.CantedFrame().Position, mgl64.Vec3{-10, 0, 0})
}

package panel

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/anim"
	"footplate/content/diag"
	"footplate/train/cab"
)

// rows returns an image in which a pixel's red is its column and its green its row.
func rows(width, height int) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, color.NRGBA{uint8(i % width), uint8(i / width), 0, 255})
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func trainFolder() fstest.MapFS {
	return fstest.MapFS{
		"Panel.bmp":  {Data: rows(48, 200)},
		"lamp.png":   {Data: rows(8, 4)},
		"needle.png": {Data: rows(4, 40)},
		"digits.bmp": {Data: rows(10, 132)},
		"strip.png":  {Data: rows(130, 10)},
		"broken.png": {Data: []byte("not an image")},
		"desk.csv":   {Data: []byte("CreateMeshBuilder\nCube,1,1,1")},
	}
}

func readFrom(files fstest.MapFS, name, text string) (*cab.Cab, []string) {
	files[name] = &fstest.MapFile{Data: []byte(text)}
	ld, _ := content.NewLoader(content.LoaderOptions{})
	f, _ := content.NewLibrary(files, "").Root().Find(name)
	p := Read(ld, f, diag.Pos{})
	var findings []string
	for _, d := range ld.Diagnostics() {
		findings = append(findings, fmt.Sprintf("%d %s", d.Pos.Line, d.Code))
	}
	return p, findings
}

// clean reads a panel that must have no findings. Spaces in a cfg stand for line ends.
func clean(t *testing.T, name, text string) *cab.Cab {
	t.Helper()
	if strings.HasSuffix(name, ".cfg") {
		text = strings.Join(strings.Fields(text), "\n")
	}
	p, findings := readFrom(trainFolder(), name, text)
	if p == nil || len(findings) > 0 {
		t.Fatalf("panel %v, findings %q", p, findings)
	}
	return p
}

func TestACabThatNotepadNamedIsPointedOut(t *testing.T) {
	ld, _ := content.NewLoader(content.LoaderOptions{})
	dir := content.NewLibrary(fstest.MapFS{"Panel.animated.txt": {}}, "").Root()
	_, err := Choose(ld, dir, cab.Options{})
	if found := ld.Diagnostics(); err != nil || len(found) != 1 || !strings.HasSuffix(found[0].Message, "rename Panel.animated.txt to panel.animated") {
		t.Errorf("got %v, %v", found, err)
	}
}

func show(t testing.TB, p *cab.Cab, settings ...string) []content.Model {
	t.Helper()
	set, err := anim.ParseOverrides(settings)
	if err != nil {
		t.Fatal(err)
	}
	var scene content.Scene
	a := anim.NewAnimation(p.Object, anim.Options{})
	a.Update(0, mgl64.Ident4(), anim.Overridden{Overrides: set})
	a.AppendTo(&scene, mgl64.Ident4(), anim.DrawOptions{})
	return scene.Models
}

// degrees returns how far a model is turned clockwise, from -180 to 180.
func degrees(m content.Model) float64 {
	return math.Round(1e6*mgl64.RadToDeg(math.Atan2(m.Transform[4], m.Transform[5]))) / 1e6
}

// covers returns the pixels of the panel that a model lies over.
func covers(m content.Model) image.Rectangle {
	b := m.Mesh.BoundsUnder(m.Transform)
	round := func(x float64) int { return int(math.Round(x)) }
	return image.Rect(round(b.Min[0]), round(-b.Max[1]), round(b.Max[0]), round(-b.Min[1]))
}

// cutFrom returns where in its file a model's image starts.
func cutFrom(t *testing.T, m content.Model) image.Point {
	t.Helper()
	img, err := m.Mesh.Materials[0].Day.Decode()
	if err != nil {
		t.Fatal(err)
	}
	return image.Pt(int(img.Pix[0]), int(img.Pix[1]))
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestNeedlesStandAtTheirDocumentedAngles(t *testing.T) {
	const needle = "[This] [Needle] DaytimeImage=needle.png "
	for _, c := range []struct {
		file, text, set string
		want            float64
	}{
		{"panel2.cfg", needle + "Subject=bc", "brakeCylinder=0", -120},
		{"panel2.cfg", needle + "Subject=bc", "brakeCylinder=500e3", 0},
		{"panel2.cfg", needle + "Subject=bc", "brakeCylinder=1000e3", 120},
		{"panel2.cfg", needle + "Subject=kmph Minimum=20 Maximum=120 InitialAngle=90 LastAngle=-10", "speedometer=-10", 74},
		{"panel2.cfg", needle + "Subject=ms Maximum=10", "speedometer=11", 144},
		{"panel2.cfg", needle + "Subject=ms Maximum=10 Backstop=true", "speedometer=11", 120},
		{"panel2.cfg", needle + "Subject=ms Maximum=10 NaturalFreq=0", "speedometer=10", 120},
		{"panel2.cfg", needle + "Function=speed*Pi/180", "speed=33", 33},
		{"panel2.cfg", needle + "Subject=min Maximum=60 InitialAngle=0 LastAngle=360", "time=10:15:30", 90},
		{"panel2.cfg", needle + "Subject=min Maximum=60 InitialAngle=0 LastAngle=360 Smoothed=1", "time=10:15:30", 93},
		{"panel.cfg", "[SpeedIndicator]", "speedometer=0", -120},
		{"panel.cfg", "[SpeedIndicator]", "speedometer=120/3.6", 120},
		{"panel.cfg", "[速度計] 最大=80 角度=90", "speedometer=60/3.6", 45},
		{"panel.cfg", "[PressureGauge] LowerHand=BC:0,0,0", "brakeCylinder=0", -135},
		{"panel.cfg", "[PressureGauge] UpperNeedle=4,255,0,0 Minimum=200", "mainReservoir=1000e3", 135},
		{"panel.cfg", "[圧力計] 上針=元空気溜め:255,0,0 単位=kgf/cm2 最大=10", "mainReservoir=5*98066.5", 0},
		{"panel.cfg", "[Watch]", "time=3:10:20", 120},
	} {
		models := show(t, clean(t, c.file, c.text), c.set)
		equal(t, c.text+" with "+c.set, degrees(models[len(models)-1]), c.want)
	}
	hands := show(t, clean(t, "panel.cfg", "[時計]"), "time=15:10:20")
	equal(t, "the hour hand", degrees(hands[1]), 90)
	equal(t, "the minute hand", degrees(hands[2]), 60)
}

func TestNeedleIsScaledAboutItsOrigin(t *testing.T) {
	p := clean(t, "panel2.cfg", "[This] [Needle] DaytimeImage=needle.png Function=0 Location=100,200 Origin=2,30 Radius=60 NaturalFreq=9 DampingRatio=0.5")
	equal(t, "the needle", covers(show(t, p)[0]), image.Rect(96, 140, 104, 220))
	equal(t, "its damping", *p.Object.Parts[0].Motions[0].Damping, anim.Damping{Frequency: 9, Ratio: 0.5})
}

func TestLampLightsOnlyAtOne(t *testing.T) {
	p := clean(t, "panel2.cfg", "[This] [PilotLamp] Subject=ats5 DaytimeImage=lamp.png NighttimeImage=strip.png Location=10,20")
	for state, want := range []int{0, 1, 0} {
		equal(t, fmt.Sprint("the count of lamps at ", state), len(show(t, p, fmt.Sprint("pluginState[5]=", state))), want)
	}
	lamp := show(t, p, "pluginState[5]=1")[0]
	equal(t, "the lamp", covers(lamp), image.Rect(10, 20, 18, 24))
	equal(t, "its night image", lamp.Mesh.Materials[0].Night.Name(), "strip.png")
}

func TestLampCanSupplyThePanelsImage(t *testing.T) {
	models := show(t, clean(t, "panel2.cfg", "[PilotLamp] Subject=true DaytimeImage=Panel.bmp [This] Resolution=48"))
	equal(t, "the cab", covers(models[0]), image.Rect(0, 0, 48, 200))
}

func TestPartsAreInLayerOrderThenFileOrder(t *testing.T) {
	lamp := func(x, layer int) string {
		return fmt.Sprintf("[PilotLamp] DaytimeImage=lamp.png Location=%d,0 Layer=%d ", x, layer)
	}
	var order []int
	for _, m := range show(t, clean(t, "panel2.cfg", lamp(1, 2)+lamp(2, 0)+lamp(3, -1)+lamp(4, 2)+"[This] DaytimeImage=Panel.bmp")) {
		order = append(order, covers(m).Min.X)
	}
	equal(t, "the order", fmt.Sprint(order), "[3 0 2 1 4]")
}

func TestEveryDocumentedSubject(t *testing.T) {
	set, err := anim.ParseOverrides(strings.Fields(`acceleration=0.5 accelerationMotor=0.25 speedometer=-44.704 pluginState[271]=4
		pluginState[12]=9 brakeCylinder=1e3 brakePipe=2e3 equalizingReservoir=3e3 mainReservoir=4e3 straightAirPipe=5e3 powerNotch=3
		locoBrakeNotch=6 constSpeed=1 doors=0.25 cars=2 leftDoors[1]=0.25 leftDoorButton=1 time=25:02:03 reverserNotch=1 klaxon=3
		primaryKlaxon=1 musicKlaxon=1 passAlarm=1 pilotLamp=1 stationAdjustAlarm=1 wiperPosition=40 wheelSlip=1 sanders=1 sandLevel=70`))
	if err != nil {
		t.Fatal(err)
	}
	for subject, want := range map[string]float64{
		"acc": 0.5, "atc": 4, "Ats12": 9, "locobrakecylinder": 1, "bc": 1, "locobrakepipe": 2, "bp": 2, "brake": 0, "locobrake": 6,
		"csc": 1, "door": 0.75, "doorl1": 1, "doorr1": 0, "doorl2": 2, "doorbuttonl": 1, "doorbuttonr": 0, "er": 3, "hour": 1,
		"kmph": 160.9344, "min": 2, "motor": 0.25, "mph": 100, "mr": 4, "ms": 44.704, "power": 3, "rev": 2, "sap": 5, "sec": 3,
		"true": 1, "Klaxon": 3, "PrimaryKlaxon": 1, "SecondaryKlaxon": 0, "MusicKlaxon": 1, "passAlarm": 1, "pilotLamp": 1,
		"stationAdjustAlarm": 1, "wiperPosition": 40, "wheelSlip": 1, "sanders": 1, "sandLevel": 70,
		"kmphd0": 0, "kmphd1": 6, "kmphd2": 1, "kmphd3": 10, "ats12d0": 9, "ats12d1": 10,
	} {
		p := clean(t, "panel2.cfg", "[This] [DigitalNumber] DaytimeImage=digits Interval=12 Subject="+subject)
		if got := p.Object.Parts[0].State.Evaluate(anim.Overridden{Overrides: set}); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s is %v, want %v", subject, got, want)
		}
	}
	for name := range subjects {
		clean(t, "panel2.cfg", "[This] [PilotLamp] DaytimeImage=lamp.png Subject="+name)
	}
}

func TestDigitalNumberShowsOneFrame(t *testing.T) {
	p := clean(t, "panel2.cfg", "[This] [DigitalNumber] DaytimeImage=digits.bmp Interval=50 Subject=ats1 Location=5,5")
	frame := show(t, p, "pluginState[1]=1")[0]
	equal(t, "the frame's place", covers(frame), image.Rect(5, 5, 15, 55))
	equal(t, "its source", cutFrom(t, frame), image.Pt(0, 50))
	equal(t, "what shows past the last whole frame", len(show(t, p, "pluginState[1]=2")), 0)

	p = clean(t, "panel2.cfg", "[This] [DigitalNumber] DaytimeImage=digits.bmp Interval=50 Subject=brake")
	equal(t, "a handle's short last frame", covers(show(t, p, "brakeNotchLinear=2")[0]), image.Rect(0, 0, 10, 32))
}

func TestLinearGaugeHonoursItsMinimum(t *testing.T) {
	p := clean(t, "panel2.cfg", "[This] [LinearGauge] DaytimeImage=lamp.png Subject=ms Minimum=10 Maximum=30 Width=2 Direction=0,-1")
	for speed, want := range map[int]float32{0: 0, 10: 0, 20: -0.375, 30: -0.75, 99: -0.75} {
		m := show(t, p, fmt.Sprint("speedometer=", speed))[0]
		equal(t, fmt.Sprint("the shift at ", speed), m.Shift, [2]float32{0, want})
		equal(t, "clamping", m.Mesh.Materials[0].ClampV, false)
	}
}

// painted reports whether a point of the panel is under one of the models' triangles.
func painted(models []content.Model, x, y float64) bool {
	return slices.ContainsFunc(models, func(m content.Model) bool {
		if len(m.Mesh.Vertices) != 3 {
			return false
		}
		sides := 0.0
		for i := range 3 {
			corner := func(n int) mgl64.Vec4 {
				p := m.Mesh.Vertices[n%3].Position
				return m.Transform.Mul4x1(mgl64.Vec4{float64(p[0]), float64(p[1]), 0, 1})
			}
			a, b := corner(i), corner(i+1)
			sides += math.Copysign(1, (b[0]-a[0])*(-y-a[1])-(b[1]-a[1])*(x-a[0]))
		}
		return math.Abs(sides) == 3
	})
}

func TestLEDGaugeCoversExactlyFromTheValueToTheEnd(t *testing.T) {
	const gauge = "[This] [DigitalGauge] Subject=ms Location=100,100 Maximum=100 "
	for _, c := range []struct {
		file, text string
		speed      int
		from, to   float64 // degrees clockwise from twelve o'clock
	}{
		{"panel2.cfg", gauge + "Radius=20", 0, -120, 120},
		{"panel2.cfg", gauge + "Radius=20", 30, -48, 120},
		{"panel2.cfg", gauge + "Radius=20", 150, 0, 0},
		{"panel2.cfg", gauge + "Radius=20 Step=25", 74, 0, 120},
		{"panel2.cfg", gauge + "Radius=20 Step=-25", 51, 60, 120},
		{"panel2.cfg", gauge + "Radius=-20", 50, 180, 300},
		{"panel2.cfg", gauge + "Radius=20 InitialAngle=10 LastAngle=370", 10, 46, 370},
		{"panel2.cfg", gauge + "Radius=20 InitialAngle=100 LastAngle=-200", 20, -200, 40},
		{"panel2.cfg", gauge + "Radius=20 Function=Pi", 0, 0, 120},
		{"panel.cfg", "[Speedometer] Type=1 Center=100,100 Radius=20 Maximum=72", 5, -60, 120},
	} {
		models := show(t, clean(t, c.file, c.text), fmt.Sprint("speedometer=", c.speed))
		for angle := c.from + 0.5; angle < c.from+360; angle++ {
			sin, cos := math.Sincos(mgl64.DegToRad(angle))
			edge := 20 / max(math.Abs(sin), math.Abs(cos))
			inside, outside := painted(models, 100+0.99*edge*sin, 100-0.99*edge*cos), painted(models, 100+1.01*edge*sin, 100-1.01*edge*cos)
			if inside != (angle < c.to) || outside {
				t.Errorf("%s at %d m/s: wrong at %v°", c.text, c.speed, angle)
				break
			}
		}
	}
}

func TestTimetableShowsWhileItIsOut(t *testing.T) {
	p := clean(t, "panel2.cfg", "[This] DaytimeImage=lamp.png [Timetable] Location=1,2 Width=30 Height=40 TransparentColor=#0000FF Layer=3")
	equal(t, "the count of models", len(show(t, p)), 1)
	equal(t, "the timetable", covers(show(t, p, "timeTable=1")[1]), image.Rect(1, 2, 31, 42))
	equal(t, "its mark", p.Object.Parts[1].Timetable, true)
}

func TestWindscreenSpreadsDropsFromLeftToRight(t *testing.T) {
	p := clean(t, "panel2.cfg", `[This] [Windscreen] TopLeft=100,50 BottomRight=500,60 NumberOfDrops=4 DropSize=8 RestPosition=Right
		HoldPosition=-1 WipeSpeed=2 HoldTime=3 DaytimeDrops=lamp.png NightTimeDrops=strip.png Layer=-1`)
	equal(t, "the windscreen", p.Windscreen, cab.WindscreenSpec{Drops: 4, DropLife: 10, WipeTime: 2, HoldTime: 3, RestsRight: true})
	models := show(t, p, "rainDrop[1]=1", "snowFlake[3]=1")
	equal(t, "the count of models", len(models), 2)
	equal(t, "the drop's left", covers(models[0]).Min.X, 200)
	equal(t, "the flake's right", covers(models[1]).Max.X, 408)
	equal(t, "the flake's image", models[1].Mesh.Materials[0].Day.Name(), "snowflake")
}

func TestOldPanelSitsAtTheBottomOfItsCanvas(t *testing.T) {
	p := clean(t, "panel.cfg", "Version1.0 [View] Yaw=1")
	equal(t, "the frame", *p.Frame, cab.Frame{Resolution: 480, Top: -240, Right: 480, Bottom: 200, Centre: mgl64.Vec2{240, -20}, Origin: mgl64.Vec2{240, -20}})
	equal(t, "the yaw and pitch", [2]float64{p.Yaw, p.Pitch}, [2]float64{math.Pi / 4, 0})
	p = clean(t, "panel.cfg", "[Panel] 背景=digits [View] Pitch=0")
	equal(t, "the bottom", p.Frame.Bottom, 132)
	equal(t, "the pitch", math.Round(mgl64.RadToDeg(p.Pitch)), -11)
}

func TestOldPanelWhoseBackgroundIsMissingTakesTheUsualOne(t *testing.T) {
	p, findings := readFrom(trainFolder(), "panel.cfg", "[Panel]\nBackground = /home/author/unit/Panel.bmp")
	if p == nil || len(show(t, p)) != 1 || !slices.Equal(findings, []string{"2 file-not-found"}) {
		t.Errorf("panel %v, findings %q", p, findings)
	}
}

func TestOldDigitsAdvanceByTheirWidth(t *testing.T) {
	digits := show(t, clean(t, "panel.cfg", "[デジタル速度計] 数字=digits 左上=100:50 Size=7,12 Unit=m/s"), "speedometer=42.9")[1:]
	for i, frame := range []int{10, 4, 2} {
		equal(t, "a digit's place", covers(digits[i]), image.Rect(100+7*i, 50, 107+7*i, 62))
		equal(t, "its source", cutFrom(t, digits[i]), image.Pt(3, 12*frame))
	}
	drawn := show(t, clean(t, "panel.cfg", "[DigitalIndicator] Size=7,12"), "speedometer=2")[3].Mesh.Materials[0].Day
	equal(t, "the default seven", drawn.Name(), "digit abc")
}

func TestOldIndicators(t *testing.T) {
	handles := clean(t, "panel.cfg", "[BrakeIndicator] Image=strip.png Corner=1,1 Width=10")
	for set, frame := range map[string]int{"powerNotch=4": 0, "powerNotch=1": 3, "powerNotch=0": 4, "brakeNotchLinear=3": 7} {
		equal(t, set, cutFrom(t, show(t, handles, "powerNotches=4", set)[1]), image.Pt(10*frame, 0))
	}
	doors := clean(t, "panel.cfg", "[知らせ灯] 点灯=lamp 消灯=strip")
	equal(t, "with the doors shut", show(t, doors)[1].Mesh.Materials[0].Day.Name(), "lamp.png")
	equal(t, "with them ajar", show(t, doors, "doors=0.1")[1].Mesh.Materials[0].Day.Name(), "strip.png")

	atc := clean(t, "panel.cfg", "[Speedometer] Center=100,100 Maximum=90 Atc=strip.png Atc半径=50")
	equal(t, "the 45 km/h lamp", covers(show(t, atc, "pluginState[271]=4")[1]), image.Rect(95, 45, 105, 55))
	equal(t, "the ATS lamp", covers(show(t, atc, "pluginState[271]=12")[1]), image.Rect(95, 145, 105, 155))

	var order []string
	for _, m := range show(t, clean(t, "panel.cfg", "[PressureMeter] Cover=lamp UpperHand=SAP LowerNeedle=ER Background=strip")) {
		order = append(order, m.Mesh.Materials[0].Day.Name())
	}
	equal(t, "the order", strings.Join(order, ", "), "Panel.bmp, strip.png, lower pressure needle, upper pressure needle, lamp.png")
}

func TestDefaultNeedleReachesUpFromItsPivot(t *testing.T) {
	img, err := show(t, clean(t, "panel.cfg", "[Speedometer]"))[1].Mesh.Materials[0].Day.Decode()
	if err != nil {
		t.Fatal(err)
	}
	alpha := func(row int) uint8 { return img.Pix[4*(row*img.Width+img.Width/2)+3] }
	equal(t, "the tip, pivot and far end", [3]uint8{alpha(img.Height / 16), alpha(img.Height / 2), alpha(img.Height * 3 / 4)}, [3]uint8{255, 255, 0})
}

func TestPanelMistakesAreFoundAndTheRestLoads(t *testing.T) {
	p, findings := readFrom(trainFolder(), "panel2.cfg", `[This]
DaytimeImage = Panel.bmp
Resolutoin = 800
[Neddle]
[PilotLamp]
Subject = kmhp
DaytimeImage = gone.png
[Needle]
DaytimeImage = needle.png
Maximum = 0
[DigitalNumber]
DaytimeImage = digits.bmp
[PilotLamp]
Function = sped
DaytimeImage = broken.png
TransparentColor = blue
Layer = 1
Layer = 2
[Windscreen]
NumberOfDrops = 2000000000`)
	want := []string{
		"3 unknown-key", "4 unknown-section", "6 unknown-subject", "7 file-not-found", "10 bad-value", "11 missing-key",
		"14 unknown-variable", "15 bad-image", "16 bad-value", "18 repeated-key", "19 limit-exceeded",
	}
	if !slices.Equal(findings, want) || len(show(t, p)) != 1 {
		t.Errorf("got %q\nwant %q", findings, want)
	}
}

func TestSlipsThatWouldPassUnseenAreReported(t *testing.T) {
	_, findings := readFrom(trainFolder(), "panel2.cfg", `[This]
DaytimeImage = Panel.bmp
Center = 512; 384
[Needle]
DaytimeImage = needle.png
NaturalFreq = 5
Location = 1030, 1030
[PilotLamp]
DaytimeImage = lamp.png
Location = 100, 1100
[DigitalGauge]
Radius = 50
Location = -20, 100`)
	if want := []string{"3 bad-value", "6 bad-value", "8 off-panel"}; !slices.Equal(findings, want) {
		t.Errorf("got %q\nwant %q", findings, want)
	}
}

const flatXML = `<openBVE><Panel>
	<PilotLamp><DaytimeImage>lamp.png</DaytimeImage><Layer>5</Layer></PilotLamp>
	<This><DaytimeImage>Panel.bmp</DaytimeImage><Center>24,10</Center></This>
	<Screen><Number>1</Number><Layer>4</Layer>
		<Needle><Subject>kmph</Subject><DaytimeImage>needle.png</DaytimeImage><Layer>2</Layer></Needle>
		<Touch><Location>10,20</Location><Size>30,40</Size><JumpScreen>0</JumpScreen><SoundIndex>1</SoundIndex>
			<Command>SECURITY_A1</Command><Cursor>lamp.png</Cursor>
			<CommandEntries><Entry><Name>PowerAnyNotch</Name><Option>2</Option></Entry><Entry><Name>N/A</Name></Entry></CommandEntries>
			<SoundEntries><Entry><Index>7</Index></Entry></SoundEntries>
		</Touch>
	</Screen></Panel></openBVE>`

func TestFlatXMLPanelHasScreensAndTouchAreas(t *testing.T) {
	p := clean(t, "panel.animated.xml", flatXML)
	equal(t, "the centre", p.Frame.Centre, mgl64.Vec2{24, 10})
	equal(t, "the count on screen 0", len(show(t, p)), 2)
	equal(t, "the top of screen 1", degrees(show(t, p, "panelScreen=1")[2]), -120)
	touch := p.Touches[0]
	equal(t, "the touch area", fmt.Sprint(touch.Box.Min.Vec2(), touch.Box.Max.Vec2(), touch.Screen, touch.Jump, touch.Names, touch.Commands, touch.Sounds, touch.Cursor.Name()),
		"[10 -60] [40 -20] 1 0 [SecurityA1 PowerAnyNotch] [A1 P2] [1 7]lamp.png")
}

const solidXML = `<openBVE><PanelAnimated><Include><FileName>desk.csv</FileName></Include>
	<Group><Number>1</Number><Include><FileName>desk.csv</FileName></Include>
		<Touch><Position>1,2,3</Position><Size>0.5,0.5,1</Size><Command>hornprimary</Command></Touch>
	</Group></PanelAnimated></openBVE>`

func TestSolidXMLPanelHasGroupsAndTouchAreas(t *testing.T) {
	p := clean(t, "panel.xml", solidXML)
	equal(t, "the frame", p.Frame, nil)
	equal(t, "the count on screen 0", len(show(t, p)), 1)
	equal(t, "the count on screen 1", len(show(t, p, "panelScreen=1")), 2)
	equal(t, "the touch area", fmt.Sprint(p.Touches[0].Box, p.Touches[0].Jump, p.Touches[0].Names, p.Touches[0].Commands), "{[0.5 1.5 2] [1.5 2.5 4]} -1 [HornPrimary] [HORN]")
}

func TestTouchAreasGiveCommands(t *testing.T) {
	for name, want := range map[string]string{"SecurityB1": "KEY_B1", "PowerAnyNotch": "P3", "HornMusic": "HORN3", "CameraTrack": ""} {
		if c, ok := commandOf(name, 3); c.String() != want || ok != (want != "") {
			t.Errorf("%s gives %q, want %q", name, c, want)
		}
	}
}

func fuzzPanel(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	files := trainFolder()
	f.Fuzz(func(t *testing.T, text string) {
		if p, _ := readFrom(files, name, text); p != nil {
			for _, m := range show(t, p, "speedometer=10") {
				if slices.ContainsFunc(m.Transform[:], math.IsNaN) {
					t.Fatalf("transform %v", m.Transform)
				}
			}
		}
	})
}

func FuzzPanel2(f *testing.F) {
	fuzzPanel(f, "panel2.cfg",
		"[This]\nCenter=1,2\nRight=9\n[Needle]\nDaytimeImage=needle.png\nOrigin=1,2\nRadius=3\nBackstop=1\nNaturalFreq=1\nDampingRatio=2\n[Windscreen]\nNumberOfDrops=3",
		"[This]\n[DigitalGauge]\nRadius=9\nStep=2\nLastAngle=300\nSubject=msd1\n[DigitalNumber]\nDaytimeImage=digits\nInterval=7\nFunction=1",
		"[This]\n[LinearGauge]\nDaytimeImage=lamp\nWidth=1\nDirection=1,0\nMaximum=2\n[Timetable]\nWidth=1\nHeight=2")
}

func FuzzPanel1(f *testing.F) {
	fuzzPanel(f, "panel.cfg",
		"[Speedometer]\nType=1\nAngle=20\nAtc=strip\nNeedle=1,2,3\n[PressureGauge]\nUpperHand=bc:1,2,3\nUnit=1\nMinimum=1\n[Watch]\nRadius=2",
		"[View]\nPitch=1\n[DigitalIndicator]\nNumber=digits\nSize=3,4\n[BrakeIndicator]\nImage=strip\nWidth=3\n[PilotLamp]\nTurnOn=lamp")
}

func FuzzPanelXML(f *testing.F) { fuzzPanel(f, "panel.xml", flatXML, solidXML) }

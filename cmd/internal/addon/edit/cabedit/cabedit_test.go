package cabedit

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/edit"
	"footplate/content"
	"footplate/content/anim"
	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/train"
)

const (
	trainDat = "OPENBVE\n#ACCELERATION\n2,2,40,80,2\n#HANDLE\n0\n1\n4\n#CAB\n0 ; right\n2500\n-1000\n#CAR\n40\n1\n30\n0\n20\n1\n"
	needle   = "[MeshBuilder]\nCube 0.004, 0.05, 0.001\nTranslate 0, 0.04, 0"
)

var (
	speed = NewInput(anim.Reading{Variable: anim.VarSpeedometer})
	eye   = mgl64.Vec3{0, 2.5, 9}
)

// A bench is a train on disk, as it was last loaded.
type bench struct {
	t       *testing.T
	dir     string
	history edit.History
	opened  string // the BVE 5 vehicle's file, if it is one
	spec    *train.Spec
	sources *Sources
	parts   []*Part // in the order of their lines
	touches []*Touch
}

// newBench takes the names of files and their texts in turn.
func newBench(t *testing.T, files ...string) *bench {
	b := &bench{t: t, dir: t.TempDir()}
	var picture bytes.Buffer
	b.must(png.Encode(&picture, image.NewPaletted(image.Rect(0, 0, 20, 100), color.Palette{color.White})))
	for file := range slices.Chunk(append([]string{"train.dat", trainDat, "needle.b3d", needle, "hand.png", picture.String()}, files...), 2) {
		b.must(os.WriteFile(filepath.Join(b.dir, file[0]), []byte(file[1]), 0o666))
		if file[0] == "vehicle.txt" {
			b.opened = file[0]
		}
	}
	b.load()
	return b
}

func (b *bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(b.dir, name))
	return string(data)
}

func (b *bench) load() {
	b.t.Helper()
	folder, _, err := new(addon.Libraries).Open(filepath.Join(b.dir, b.opened))
	b.must(err)
	ld := addon.Options{}.Loader()
	b.spec, err = train.Load(ld, folder, train.Options{})
	b.must(err)
	for _, d := range ld.Diagnostics() {
		if d.Severity == diag.Error {
			b.t.Fatal(d)
		}
	}
	sources, cab := NewSources(ld, b.spec), b.spec.Cab
	b.sources, b.parts, b.touches = sources, nil, nil
	for _, piece := range cab.Object.Static {
		b.parts = append(b.parts, NewPart(sources, &anim.Part{Pos: piece.Pos, States: []*mesh.Mesh{piece.Mesh}, Position: piece.Offset}, false))
	}
	for _, p := range cab.Object.Parts {
		b.parts = append(b.parts, NewPart(sources, p, cab.Flat()))
	}
	slices.SortStableFunc(b.parts, func(p, q *Part) int { return p.at.Line - q.at.Line })
	for _, t := range cab.Touches {
		b.touches = append(b.touches, &Touch{sources.Block(t.Pos), t.Box, cab.Flat()})
	}
	sources.Tell(&b.history)
}

func (b *bench) do(change func(*edit.Step) error) {
	b.t.Helper()
	b.must(b.history.Do("", change))
	b.load()
}

// vertex returns where the engine draws a part's first vertex when an input has a value.
func (b *bench) vertex(part int, in Input, value float64) mgl64.Vec3 {
	held, scene := anim.Overrides{}, content.Scene{}
	in.Hold(held, value)
	a := anim.NewAnimation(&anim.Object{Parts: []*anim.Part{b.parts[part].loaded}}, anim.Options{})
	a.Update(0, mgl64.Ident4(), anim.Overridden{Overrides: held})
	a.AppendTo(&scene, mgl64.Ident4(), anim.DrawOptions{})
	v := scene.Models[0].Mesh.Vertices[0].Position
	return mgl64.TransformCoordinate(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}, scene.Models[0].Transform)
}

func (b *bench) near(what string, got, want mgl64.Vec3) {
	b.t.Helper()
	if !(got.Sub(want).Len() < 2e-5*max(1, want.Len()/10)) {
		b.t.Errorf("%s is at %v, not %v, in\n%s", what, got, want, b.read(b.spec.Cab.File.Name()))
	}
}

// operatorThenMinus is what OpenBVE reads as a subtraction with nothing before it.
var operatorThenMinus = regexp.MustCompile(`[-+*/=<>] *-|\de`)

func TestAnyMarksAreMetAndReadBack(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	inputs := []Input{CombinedHandle(), NewInput(anim.Reading{Variable: anim.VarPluginState, Indexed: true, Index: 7})}
	for _, v := range []anim.Variable{anim.VarSpeedometer, anim.VarBrakePipe} {
		for _, unit := range NewInput(anim.Reading{Variable: v}).Units() {
			inputs = append(inputs, Input{Reading: anim.Reading{Variable: v}, Unit: unit})
		}
	}
	for range 300 {
		m := Movement{Kind: Turns + Kind(chance.IntN(2)), Input: inputs[chance.IntN(len(inputs))]}
		for range 1 + chance.IntN(9) {
			value := float64(chance.IntN(30)) * m.Input.Unit.Step
			if m.Input.LessBrake {
				value -= 10
			}
			m = m.With(Mark{value, 700*chance.Float64() - 350})
		}
		f, err := anim.ParseFormula(m.formula())
		if err != nil || operatorThenMinus.MatchString(f.Text) {
			t.Fatal(m.formula(), err)
		}
		for _, value := range []float64{0, 0.5, 3, 17.5, 999, m.Marks[0].Value} {
			if got := m.Input.evaluate(f, value) / m.Kind.PerAmount(); math.Abs(got-m.AmountAt(value)) > 1e-6 {
				t.Fatalf("%s gives %v at %v, for %v", f.Text, got, value, m.Marks)
			}
		}
		back := Movement{Kind: m.Kind}
		back.readMarks(f)
		if back.Input != m.Input || !slices.Equal(back.Marks, m.Marks) {
			t.Fatalf("%s is read as %v, not %v", f.Text, back, m)
		}
		lamp := Lamp{m.Input, Test(chance.IntN(int(Picks))), m.Marks[0].Value}
		f, err = anim.ParseFormula(lamp.formula(1))
		if err != nil || operatorThenMinus.MatchString(f.Text) || *readLamp(f, 1) != lamp {
			t.Fatal(lamp.formula(1), err)
		}
	}
}

func TestSpeedsAreInTheDialsOwnUnit(t *testing.T) {
	m := Movement{Kind: Turns, Input: Input{Reading: speed.Reading, Unit: speed.Units()[1]}, Marks: []Mark{{0, -90}, {100, 90}}}
	f, _ := anim.ParseFormula(m.formula())
	if got := f.Evaluate(anim.Overridden{Overrides: anim.Overrides{speed.Reading: -22.352}}); math.Abs(got) > 1e-9 {
		t.Errorf("at 50 mph in reverse, %s gives %v", f.Text, got)
	}
}

// tilted lists a needle with a constant rotation before, after or on both sides of the one that moves.
var tilted = []string{
	"RotateZFunction = speedometer / 10\nRotateZDamping = 9, 1\n",
	"RotateXFunction = 0.5\nRotateZDirection = 0, 1, -2\nRotateZFunction = speedometer / 10\n",
	"RotateXDirection = 0, 0, -1\nRotateXFunction = speedometer / 10\nRotateYFunction = -0.3\n",
	"RotateXFunction = 0.2\nRotateYDirection = 0, 0, 1\nRotateYFunction = speedometer / 10\nRotateZFunction = Pi / 8\n",
}

func TestEditsOfATiltedNeedleAgreeWithTheEngine(t *testing.T) {
	for _, keys := range tilted {
		b := newBench(t, "panel.animated", "[Object]\nStates = needle.b3d\nPosition = 0.1, 2.3, 9.9\n"+keys)
		rest, atSpeed := b.vertex(0, speed, 0), b.vertex(0, speed, 36)
		b.near("the preview", mgl64.TransformCoordinate(rest, b.parts[0].Moved(mgl64.RadToDeg(1))), atSpeed)

		turn := mgl64.Translate3D(0.2, 0, 0).Mul4(about(eye, mgl64.HomogRotate3D(0.7, mgl64.Vec3{1, 2, 2}.Normalize())))
		b.do(func(step *edit.Step) error { return Alone(b.parts[0], nil).transform(step, turn) })
		b.near("the turned needle", b.vertex(0, speed, 36), mgl64.TransformCoordinate(atSpeed, turn))

		rest, pivot := b.vertex(0, speed, 0), mgl64.Vec3{0, 0.03, 0}
		inCab := mgl64.TransformCoordinate(pivot, b.parts[0].Rest())
		for range 2 {
			b.do(func(step *edit.Step) error { return b.parts[0].SetPivot(step, pivot.Mul(0.5)) })
		}
		b.near("the needle at rest", b.vertex(0, speed, 0), rest)
		b.near("the pivot", b.parts[0].Position, inCab)
		if got := b.read("needle.b3d"); got != needle+"\nTranslateAll 0, -0.03, 0"+pivotNote {
			t.Errorf("the mesh is\n%s", got)
		}

		m := Movement{Kind: Turns, Input: speed, Axis: mgl64.Vec3{0, 0.6, -0.8}, Marks: []Mark{{0, 0}, {20, 90}}}
		b.do(func(step *edit.Step) error { return b.parts[0].SetMovement(step, m) })
		b.near("the calibrated needle", b.vertex(0, speed, 20), mgl64.TransformCoordinate(rest, about(inCab, mgl64.HomogRotate3D(math.Pi/2, m.Axis))))
	}
}

func TestAPartIsPutOnAFaceWithWhatIsOnIt(t *testing.T) {
	b := newBench(t, "dial.b3d", "[MeshBuilder]\nCube 0.1, 0.1, 0.002\n", "panel.animated",
		"[Object]\nStates = dial.b3d\nPosition = 0, 2.3, 9.9\n[Object]\nStates = needle.b3d\nPosition = 0, 2.3, 9.895\n"+tilted[0]+"[Object]\nStates = needle.b3d\n")
	b.do(func(step *edit.Step) error { return AddAreas(step, b.parts[0].Path, 0, b.parts[0].Area("HornPrimary")) })
	b.parts = slices.DeleteFunc(b.parts, func(p *Part) bool { return p.Mesh() == nil })
	group := Mounted(b.parts[0], b.parts, b.touches)
	point, normal := mgl64.Vec3{0.4, 2.1, 9.7}, mgl64.Vec3{0, 0.8, -0.6}
	b.do(func(step *edit.Step) error { return group.PutOn(step, point, normal, eye) })
	b.parts = slices.DeleteFunc(b.parts, func(p *Part) bool { return p.Mesh() == nil })
	b.near("the dial", b.parts[0].Position, point.Add(normal.Mul(0.003)))
	b.near("its front", b.parts[0].Front(eye), normal)
	b.near("the needle", b.parts[1].Position, point.Add(normal.Mul(0.008)))
	b.near("the needle's axis", b.parts[1].Movement.Axis, normal.Mul(-1))
	b.near("the other part", b.parts[2].Position, mgl64.Vec3{})
	b.near("the touch area", b.touches[0].Box.Centre(), b.parts[0].Position)
}

func TestASharedMeshIsCopiedForItsPivot(t *testing.T) {
	b := newBench(t, "panel.animated", "[Object]\nStates = Needle.b3d, , Needle.b3d\n")
	b.parts[0].Shared = true
	b.do(func(step *edit.Step) error { return b.parts[0].SetPivot(step, mgl64.Vec3{0, 0.5, 0}) })
	if b.read("needle.b3d") != needle || b.parts[0].Value("States") != "Needle-2.b3d, , Needle-2.b3d" {
		t.Errorf("the cab is\n%s", b.read("panel.animated"))
	}
}

func TestAnOBJIsGivenItsPivotInAB3DCopyWithItsTexture(t *testing.T) {
	const obj = "mtllib a.mtl\nusemtl paint\nv 0.1 0.2 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
	b := newBench(t, "needle.obj", obj, "a.mtl", "newmtl paint\nmap_Kd hand.png\n", "panel.animated", "[Object]\nStates = needle.obj\n")
	was := b.vertex(0, speed, 0)
	b.do(func(step *edit.Step) error { return b.parts[0].SetPivot(step, mgl64.Vec3{0, 0.5, 0}) })
	b.near("the pivot", b.parts[0].Position, mgl64.Vec3{0, 0.5, 0})
	b.near("the mesh", b.vertex(0, speed, 0), was)
	if b.parts[0].Value("States") != "needle-2.b3d" || b.read("needle.obj") != obj || b.read("needle.b3d") != needle || b.parts[0].Mesh().Materials[0].Day == nil {
		t.Errorf("the cab is\n%s\nand the copy\n%s", b.read("panel.animated"), b.read("needle-2.b3d"))
	}
}

func TestAnotherInputKeepsWhatTheDesignerChoseAndNotWhatWasGuessed(t *testing.T) {
	b := newBench(t, "panel.animated", "[Object]\nStates = needle.b3d\nPosition = 0, 2.3, 10\n")
	follow := func(v anim.Variable, marks ...Mark) {
		m := b.parts[0].Following(Turns, NewInput(anim.Reading{Variable: v}), eye)
		for _, mark := range marks {
			m = m.With(mark)
		}
		b.do(func(step *edit.Step) error { return b.parts[0].SetMovement(step, m) })
	}
	follow(anim.VarBrakeNotchLinear)
	b.near("a lever's axis", b.parts[0].Movement.Axis, mgl64.Vec3{1, 0, 0})
	follow(anim.VarBrakePipe, Mark{500, 90})
	b.near("a needle's axis", b.parts[0].Movement.Axis, mgl64.Vec3{0, 0, -1})
	follow(anim.VarBrakeCylinder)
	if m := b.parts[0].Movement; m.Input.Variable != anim.VarBrakeCylinder || fmt.Sprint(m.Marks) != "[{0 0} {500 90}]" {
		t.Errorf("got %+v", m)
	}
}

func TestAnIncludedMeshGetsASectionOfItsOwnOnlyWhenItNeedsOne(t *testing.T) {
	b := newBench(t, "panel.animated", "[Include]\nneedle.b3d\n[Include]\nneedle.b3d\n  needle.b3d ; spare\nPosition = 1,2,3\n")
	b.do(func(step *edit.Step) error {
		return Group{Parts: []*Part{b.parts[0], b.parts[2]}}.Move(step, mgl64.Vec3{0.5})
	})
	const want = "[Include]\nneedle.b3d\nPosition = 0.5, 0, 0\n[Include]\nneedle.b3d\n   ; spare\nPosition = 1,2,3\n\n; spare\n[Object]\nStates = needle.b3d\nPosition = 1.5, 2, 3\n"
	if got := b.read("panel.animated"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAnAuthorsFormulaBecomesMarksThatDoTheSame(t *testing.T) {
	b := newBench(t, "panel.animated", "[Object]\nStates = needle.b3d\nRotateZFunction = Min[Abs[speed] * 3.6, 120] * 0.02 + Max[Min[speed * 3.6, 120] - 40, 0] * 0.01 - 1\n"+
		"[Object]\nStates = needle.b3d\nRotateZFunction = value + delta * speed\n")
	if got := fmt.Sprint(b.parts[0].Sampled(anim.Resting{}, false).Marks); got != "[{0 -57.3} {40 -11.5} {120 126.1}]" || b.parts[1].CanSample() {
		t.Errorf("the marks are %s", got)
	}
	if got := b.parts[0].Sampled(anim.Resting{}, true); got.Input.Unit.Name != "mph" || math.Abs(got.AmountAt(50)-58.1) > 0.2 {
		t.Errorf("in mph it is %+v", got)
	}
}

func TestFlatPanelsAreEditedInPixels(t *testing.T) {
	const keys = "Subject = kmph\nLocation = 300,200\nDaytimeImage = hand.png\nRadius = 25\nMaximum = 120\nBackstop = true\n"
	xml := regexp.MustCompile(`(\w+) = (.*)`).ReplaceAllString(keys, "<$1>$2</$1>")
	for name, text := range map[string]string{
		"panel2.cfg": "[This]\n[Needle]\n" + keys,
		"panel.xml":  "<openBVE><Panel><This></This><Needle>\n" + xml + "</Needle></Panel></openBVE>",
	} {
		b := newBench(t, name, text)
		was := b.vertex(0, speed, 60)
		b.do(func(step *edit.Step) error { return Alone(b.parts[0], nil).Move(step, mgl64.Vec3{5, -7}) })
		b.do(func(step *edit.Step) error { return b.parts[0].SetPivot(step, mgl64.Vec3{0, -15}) })
		b.near("the upright needle", b.vertex(0, speed, 60), was.Add(mgl64.Vec3{5, -7}))
		b.do(func(step *edit.Step) error {
			return b.parts[0].SetMovement(step, b.parts[0].Sampled(anim.Resting{}, false).With(Mark{20, -150}))
		})
		p := b.parts[0]
		if p.Value("Location") != "305,222" || p.Value("Origin") != "10, 80" || p.Value("Backstop") != "" || fmt.Sprint(p.Movement.Marks) != "[{0 -120} {20 -150} {120 120}]" {
			t.Errorf("got\n%s", b.read(name))
		}
		err := b.history.Do("", func(step *edit.Step) error { return AddAreas(step, p.Path, 0, p.Area("HornPrimary")) })
		b.load()
		if (err == nil) != (name == "panel.xml") || err == nil && b.touches[0].Value("Location")+" "+b.touches[0].Value("Size") != "300, 182 10, 50" {
			t.Errorf("with the error %v, got\n%s", err, b.read(name))
		}
	}
	b := newBench(t, "panel.cfg", "[Panel]\nBackground = hand.png\n[速度計]\n中心 = 10, 20\n")
	b.do(func(step *edit.Step) error { return Alone(b.parts[1], b.parts).Move(step, mgl64.Vec3{1, 1}) })
	if !strings.HasSuffix(b.read("panel.cfg"), "中心 = 11, 19\n") {
		t.Errorf("got\n%s", b.read("panel.cfg"))
	}
}

func TestAPaintedNeedlePointsAlongItsPicture(t *testing.T) {
	for origin, want := range map[string]mgl64.Vec3{"3, 80": {0, 80}, "10, 50": {0, 50}, "10, 10": {0, -90}} {
		b := newBench(t, "panel2.cfg", "[This]\n[Needle]\nSubject = kmph\nDaytimeImage = hand.png\nOrigin = "+origin+"\n")
		_, arm := b.parts[0].Tip()
		b.near("the tip", arm, want)
	}
}

func TestTouchAreasAreOnAPageAndCanBeChanged(t *testing.T) {
	b := newBench(t, "panel.animated", "[Object]\nStates = needle.b3d\nPosition = 0, 2.2, 9.8\n")
	lever := b.parts[0].NewMovement(Turns, CombinedHandle(), eye).With(Mark{-5, 40}).With(Mark{1, -30})
	b.do(func(step *edit.Step) error { return b.parts[0].SetMovement(step, lever) })
	b.do(func(step *edit.Step) error { return AddAreas(step, b.parts[0].Path, 0, b.parts[0].LeverAreas(eye)...) })
	for i, want := range []string{"SinglePower", "SingleBrake"} {
		hit := b.spec.Cab.TouchAt(mgl64.Ident4(), eye, b.touches[i].Box.Centre().Sub(eye), 0)
		if hit == nil || hit.Names[0] != want || hit.Screen != 0 {
			t.Errorf("a click on area %d finds %+v", i, hit)
		}
	}
	was := b.touches[1].Box
	b.do(func(step *edit.Step) error { return b.touches[1].Grow(step, 1, 0.02) })
	b.do(func(step *edit.Step) error { return b.touches[1].SetCommand(step, "Sanders") })
	b.do(b.touches[0].Remove)
	b.near("the top", b.touches[0].Box.Max, was.Max.Add(mgl64.Vec3{0, 0.01}))
	if got := b.spec.Cab.Touches; len(got) != 1 || got[0].Names[0] != "Sanders" {
		t.Errorf("got %+v", got)
	}
}

func TestTheEyeIsWrittenWhereItIsRead(t *testing.T) {
	const cab = "[Object]\nStates = needle.b3d\n"
	for _, files := range [][]string{
		{"train.dat", trainDat},
		{"train.dat", strings.Replace(trainDat, "#CAB\n0 ; right\n2500\n-1000\n", "", 1)},
		{"train.xml", "<openBVE><Train><Car>car.xml</Car></Train></openBVE>",
			"car.xml", "<openBVE>\r\n<Car><!-- é --><Length>22</Length><DriverPosition>0,2.5,-1</DriverPosition></Car></openBVE>"},
		{"train.xml", "<openBVE><Train><Car><Length>22</Length><DriverPosition>0,2.5,-1</DriverPosition></Car></Train></openBVE>"},
	} {
		b := newBench(t, append(files, "panel.animated", cab)...)
		want := mgl64.Vec3{-0.25, 2.612, 8.5}
		b.do(func(step *edit.Step) error { return b.sources.SetEye(step, b.spec, want) })
		b.near("the eye", b.spec.Eye, want)
		if files[1] == trainDat && b.read("train.dat") != strings.Replace(trainDat, "0 ; right\n2500\n-1000", "-250 ; right\n2612\n-1500", 1) {
			t.Errorf("got\n%s", b.read("train.dat"))
		}
	}
}

func TestPartsAreNamedByTheirAuthorsComments(t *testing.T) {
	const object = "[Object]\nStates = needle.b3d\n"
	b := newBench(t, "panel.animated", "; Made for my railway\n\n"+object+"\n;-------\n;;; Speedo ;;;\n;-------\n"+object+
		"[Object] ; Brake\nStates = needle.b3d\n[Object]\n; Horn\nStates = needle.b3d\n;Position = 1, 2, 3\n"+object+"\n; Doors\n\n"+object)
	var got []string
	for _, p := range b.parts {
		got = append(got, p.Comment)
	}
	if !slices.Equal(got, []string{"", "Speedo", "Brake", "Horn", "", "Doors"}) {
		t.Errorf("got %q", got)
	}
}

func TestAFileSavedSinceTheLoadIsNotEdited(t *testing.T) {
	b := newBench(t, "panel.animated", "[Object]\nStates = needle.b3d\n")
	b.must(os.WriteFile(b.parts[0].Path, []byte("[Object]\nStates = other.b3d\n"), 0o666))
	err := b.history.Do("", func(step *edit.Step) error { return Alone(b.parts[0], nil).Move(step, eye) })
	if !errors.Is(err, edit.ErrChanged) {
		t.Errorf("got %v", err)
	}
}

package convert

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon"
	"footplate/content"
	"footplate/content/anim"
	"footplate/train"
	"footplate/train/cab"
)

const flatXML = `<openBVE><Panel>
<This><Resolution>1024</Resolution><Bottom>768</Bottom><Center>512, 400</Center><Origin>480, 270</Origin><DaytimeImage>Flat\Panel.png</DaytimeImage></This>
<Needle><Subject>bc</Subject><Location>300, 600</Location><DaytimeImage>Flat\Needle.png</DaytimeImage><Maximum>100000000</Maximum><Minimum>-5</Minimum></Needle>
<DigitalGauge><Subject>kmph</Subject><Location>500, 600</Location><Radius>40</Radius><Maximum>120</Maximum><Layer>2</Layer></DigitalGauge>
<LinearGauge><Subject>kmph</Subject><Location>100, 500</Location><DaytimeImage>Flat\Needle.png</DaytimeImage><Maximum>120</Maximum><Width>2</Width></LinearGauge>
<Timetable><Location>10, 200</Location><Width>80</Width><Height>90</Height></Timetable>
<Windscreen><NumberOfDrops>3</NumberOfDrops><WipeSpeed>2</WipeSpeed></Windscreen>
<Screen><Number>0</Number><Touch><Location>600, 500</Location><Size>40, 20</Size><JumpScreen>1</JumpScreen><Command>PowerAnyNotch</Command><CommandOption>2</CommandOption></Touch></Screen>
<Screen><Number>1</Number><Layer>5</Layer><PilotLamp><Location>600, 500</Location><DaytimeImage>Flat\SmallDoorsOn.png</DaytimeImage></PilotLamp></Screen>
</Panel></openBVE>`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func open(path string) content.File {
	f, _, err := new(addon.Libraries).Open(path)
	return must(f, err)
}

// A sight is a mesh as the driver sees it: its corners in the picture, and how its texture is shifted.
type sight struct {
	corners  []mgl64.Vec2
	shift    float32
	distance float64
}

// look returns what the driver sees of a cab, how many borders lie round that, and in which direction.
func look(spec *train.Spec, settings string) (sights []sight, borders int, forward mgl64.Vec3) {
	camera, place := spec.Cab.View(mgl64.Ident4(), spec.Eye, &cab.Head{}, cab.Window{Aspect: 16.0 / 9})
	a, scene := anim.NewAnimation(spec.Cab.Object, anim.Options{}), &content.Scene{}
	a.Update(0, place, anim.Overridden{Overrides: must(anim.ParseOverrides(strings.Fields(settings)))})
	a.AppendTo(scene, place, anim.DrawOptions{})
	for _, m := range scene.Models {
		if len(m.Mesh.Vertices) > 3 && m.Mesh.Materials[0].Day != nil && m.Mesh.Vertices[1].UV == m.Mesh.Vertices[2].UV {
			borders++
			continue
		}
		s := sight{shift: m.Shift[0]}
		for _, i := range m.Mesh.Indices {
			v := m.Mesh.Vertices[i].Position
			p := mgl64.TransformCoordinate(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}, m.Transform).Sub(camera.Position)
			s.distance = p.Dot(camera.Forward)
			s.corners = append(s.corners, mgl64.Vec2{p.Dot(camera.Up.Cross(camera.Forward)), p.Dot(camera.Up)}.Mul(1/s.distance))
		}
		if area(s.corners) > 1e-7 { // the slice of an LED gauge may have no width
			sights = append(sights, s)
		}
	}
	return sights, borders, camera.Forward
}

func area(c []mgl64.Vec2) float64 {
	return math.Abs(mgl64.Mat2FromCols(c[1].Sub(c[0]), c[2].Sub(c[0])).Det()) / 2
}

// same allows for a fraction of a pixel, and for corners in another order.
func (s sight) same(other sight) bool {
	return math.Abs(float64(s.shift-other.shift)) < 1e-5 && len(s.corners) == len(other.corners) && !slices.ContainsFunc(s.corners, func(a mgl64.Vec2) bool {
		return !slices.ContainsFunc(other.corners, func(b mgl64.Vec2) bool { return a.Sub(b).Len() < 8e-4 })
	})
}

func TestEveryKindOfPanelLooksAndDrivesAsBefore(t *testing.T) {
	source := filepath.Join(t.TempDir(), "flat")
	must(0, addon.CopyTree(addon.BuiltinTrain(), source))
	must(0, os.WriteFile(filepath.Join(source, "panel.xml"), []byte(flatXML), 0o666))
	for _, panel := range []string{"panel.cfg", "panel2.cfg", "panel.xml"} {
		dir, ld := filepath.Join(t.TempDir(), "solid"), addon.Options{}.Loader()
		must(Train(addon.Options{}.Loader(), open(source), panel, dir))
		flat := must(train.Load(addon.Options{}.Loader(), open(source), train.Options{Cab: cab.Options{Panel: panel}}))
		solid := must(train.Load(ld, open(dir), train.Options{}))
		if solid.Cab.Flat() || len(ld.Diagnostics()) > 0 || solid.Cab.Windscreen != flat.Cab.Windscreen {
			t.Fatalf("%s: %v, %v", panel, solid.Cab.File, ld.Diagnostics())
		}
		for _, settings := range []string{"", "speedometer=21 brakeCylinder=3e5 doors=1 powerNotch=3 powerNotches=4 time=45678 panelScreen=1 timeTable=1 rainDrop[1]=1 pluginState[7]=1"} {
			want, _, ahead := look(flat, settings)
			got, borders, forward := look(solid, settings)
			if len(got) != len(want) || len(got) < 3 || borders != 1 || forward.Sub(ahead).Len() > 1e-3 {
				t.Fatalf("%s: %d things are seen along %v, want %d along %v", panel, len(got), forward, len(want), ahead)
			}
			for n, s := range want {
				i := slices.IndexFunc(got, s.same)
				if i < 0 || n > 0 && n == len(want)-1 && got[i].distance >= want[0].distance {
					t.Errorf("%s with %q: thing %d at %v is not seen, or is behind the panel", panel, settings, n, s.corners)
				}
			}
		}
		compareCars(t, flat, solid)
		for i, want := range flat.Cab.Touches {
			_, place := flat.Cab.View(mgl64.Ident4(), flat.Eye, &cab.Head{}, cab.Window{Aspect: 16.0 / 9})
			got := solid.Cab.TouchAt(mgl64.Ident4(), solid.Eye, mgl64.TransformCoordinate(want.Box.Centre(), place).Sub(solid.Eye), 0)
			if got == nil || !reflect.DeepEqual(got.Commands, want.Commands) || got.Jump != want.Jump {
				t.Errorf("%s: touch area %d became %v", panel, i, got)
			}
		}
	}
}

func compareCars(t *testing.T, flat, solid *train.Spec) {
	for i, want := range flat.Cars {
		got := solid.Cars[i]
		if got.Motor != want.Motor || got.Mass != want.Mass || got.Length != want.Length || got.Body.FrontAxle != want.Body.FrontAxle ||
			got.Body.Source.File.Name() != want.Body.Source.File.Name() || got.Bogies[1].Source.File.Name() != want.Bogies[1].Source.File.Name() ||
			got.Coupler.Max != want.Coupler.Max || want.Motor && math.Abs(got.Curves[2].At(25)-want.Curves[2].At(25)) > 1e-5 {
			t.Errorf("car %d became %+v", i, got)
		}
	}
}

func TestATrainXMLIsOnlyAddedTo(t *testing.T) {
	source, dir := filepath.Join(t.TempDir(), "flat"), t.TempDir()
	must(0, addon.CopyTree(addon.BuiltinTrain(), source))
	const text = "<openBVE><Train><!-- mine --><Car><Length>19</Length><InteriorView>panel2.cfg</InteriorView></Car></Train></openBVE>"
	must(0, os.WriteFile(filepath.Join(source, "train.xml"), []byte(text), 0o666))
	must(Train(addon.Options{}.Loader(), open(source), "", dir))
	got := string(must(os.ReadFile(filepath.Join(dir, "train.xml"))))
	if !strings.Contains(got, "<!-- mine --><Car><Length>19</Length><InteriorView>panel.animated</InteriorView>") || !strings.Contains(got, "InteriorDirection") {
		t.Errorf("train.xml became %s", got)
	}
	for _, target := range []string{dir, source, filepath.Join(source, "inside")} {
		_, err := Train(addon.Options{}.Loader(), open(source), "", target)
		if err == nil {
			t.Errorf("%s was written over", target)
		}
	}
}

func TestAFaultIsCountedOnceThoughSeveralCabsAreTried(t *testing.T) {
	source := filepath.Join(t.TempDir(), "both")
	must(0, addon.CopyTree(addon.BuiltinTrain(), source))
	must(0, os.WriteFile(filepath.Join(source, "sound.cfg"), []byte("[Run]\n0 = lost.wav\n"), 0o666))
	ld := addon.Options{}.Loader()
	must(Train(ld, open(source), "", t.TempDir()))
	if found := ld.Diagnostics(); len(found) != 1 || found[0].Count != 1 {
		t.Errorf("got %v", found)
	}
}

func TestFormulasAreWrittenAsOpenBVEReadsThem(t *testing.T) {
	got := portable("(a1e5) * 4.2e-08 +\n -2.0943951023931957 - -1e+06")
	if got != "(a1e5) * 0.000000042 + (-2.09439510239) - (-1000000)" {
		t.Error(got)
	}
}

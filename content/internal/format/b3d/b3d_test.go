package b3d_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"footplate/content/diag"
	"footplate/content/internal/format/b3d"
	"footplate/content/internal/meshtest"
	"footplate/content/mesh"
	"footplate/content/picture"
)

type vec = mgl64.Vec3

const (
	start  = "CreateMeshBuilder\n"
	points = start + "AddVertex,0,0,0\nAddVertex,0,2,0\nAddVertex,1,2,0\nAddVertex,1,0,0\n"
	square = points + "AddFace,0,1,2,3\n" // six lines
)

// everything uses each command once.
const everything = `CreateMeshBuilder
AddVertex,0,0,0,0,0.6,-0.8
AddVertex,0,2.5,0
AddVertex,1,2.5,0
AddVertex,1,0,0
AddFace,0,1,2
AddFace2,0,2,3
GenerateNormals
LoadTexture,a.png,b.png
SetDecalTransparentColor,0,0,255
SetTextureCoordinates,2,3,0.5
SetWrapMode,ClampRepeat
EnableCrossfading,true
SetColor,10,20,30,40
Translate,1,2,3
SetEmissiveColorAll,9,9,9
CreateMeshBuilder
Cube,1,2,3
SetColorAll,50,60,70
Cylinder,5,1,2,3
SetEmissiveColor,1,2,3
SetBlendMode,Additive,200,DivideExponent2
Scale,1,2,3
Rotate,1,1,0,30
Shear,1,0,0,0,1,0,0.5
Mirror,1,0,0
TranslateAll,3,2,1
ScaleAll,2,2,-2
RotateAll,0,1,0,45
ShearAll,0,0,1,1,0,0,0.1
MirrorAll,0,1,1
`

func asB3D(text string) string {
	text = strings.NewReplacer("CreateMeshBuilder", "[MeshBuilder]", "GenerateNormals", "[Texture]", "LoadTexture", "Load",
		"SetDecalTransparentColor", "Transparent", "SetTextureCoordinates", "Coordinates", "Enable", "", "Set", "",
		"AddV", "V", "AddF", "F").Replace(text)
	return eachLine(text, func(line string) string { return strings.Replace(line, ",", " ", 1) })
}

func eachLine(text string, change func(string) string) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i := range lines {
		lines[i] = change(lines[i])
	}
	return strings.Join(lines, "\n") + "\n"
}

func csv(text string) meshtest.Result { return meshtest.Load("o.csv", text) }

func TestDialectsLoadAlike(t *testing.T) {
	want := csv(everything).Clean(t)
	meshtest.Load("o.b3d", asB3D(everything)).Clean(t).Matches(t, want)
	meshtest.Load("o.b3d", everything).Clean(t).Matches(t, want)
	csv(asB3D(everything)).Clean(t).Matches(t, want)
	mixed := csv(strings.NewReplacer("AddVertex", "Vertex", "SetColor,", "Color,").Replace(everything)).Clean(t)
	if mixed.Matches(t, want); !mixed.Has(b3d.OtherDialect) {
		t.Error("the other dialect's names are not noted")
	}
}

func TestFileLoadsAlikeHoweverItWasSaved(t *testing.T) {
	encode := func(e encoding.Encoding, comment string) string {
		text, err := e.NewEncoder().String(eachLine(everything, func(l string) string { return l + " ;" + comment }))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	lines := func(change func(string) string) string { return eachLine(everything, change) }
	for name, text := range map[string]string{
		"CR LF":          strings.ReplaceAll(everything, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(everything, "\n", "\r"),
		"upper case":     strings.ToUpper(everything),
		"lower case":     strings.ToLower(everything),
		"spaces":         lines(func(l string) string { return "\t" + strings.ReplaceAll(l, ",", " ,\u3000") + "\u00a0" }),
		"padded":         lines(func(l string) string { return l + ",,, ,\n,,,,,," }),
		"quoted":         lines(func(l string) string { return `"` + strings.ReplaceAll(l, ",", `","`) + `","","; a, b"` }),
		"comments":       lines(func(l string) string { return "/* a\n;*/" + strings.Replace(l, ",", ",/**/", 1) + " // Cube,1; /*" }),
		"NULs and a ^Z":  everything + "\x00\x00\x1a",
		"UTF-8 and mark": encode(unicode.UTF8BOM, "駅"),
		"UTF-16LE":       encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "駅"),
		"UTF-16BE":       encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "駅"),
		"Shift_JIS":      encode(japanese.ShiftJIS, "駅の表示"),
		"Windows-1252":   encode(charmap.Windows1252, "façade é"),
	} {
		t.Run(name, func(t *testing.T) { meshtest.Load("O.CSV", text).Clean(t).Matches(t, csv(everything)) })
	}
}

func TestShapesAndTransformations(t *testing.T) {
	for _, c := range []struct {
		text      string
		triangles int
		low, high vec
	}{
		{start + "Cube,1,2,3", 12, vec{-1, -2, -3}, vec{1, 2, 3}},
		{start + "Cube,2", 12, vec{-2, -2, -2}, vec{2, 2, 2}},
		{start + "Cylinder,4,1,2,6", 12, vec{-2, -3, -2}, vec{2, 3, 2}},
		{start + "Cylinder,4,-1,2,6", 10, vec{-2, -3, -2}, vec{2, 3, 2}},
		{start + "Cylinder,4.5,-1,-1,-2", 8, vec{-1, -1, -1}, vec{1, 1, 1}},
		{square + "Translate,1,,–3.", 2, vec{1, 0, -3}, vec{2, 2, -3}},
		{square + "Scale,-2,,5", 2, vec{-2, 0, 0}, vec{0, 2, 0}},
		{square + "Rotate,0,5,0,90", 2, vec{0, 0, -1}, vec{0, 2, 0}},
		{square + "Rotate,,,,90", 2, vec{0, 0, 0}, vec{1, 0, 2}},
		{square + "Shear,0,3,0,0,0,2,0.5", 2, vec{0, 0, 0}, vec{1, 2, 1}},
		{square + "Mirror,0,1,0", 2, vec{0, -2, 0}, vec{1, 0, 0}},
		{square + "Translate,1\nScale,2", 2, vec{2, 0, 0}, vec{4, 2, 0}},
		{square + square + "Translate,5", 4, vec{0, 0, 0}, vec{6, 2, 0}},
		{square + square + "TranslateAll,5", 4, vec{5, 0, 0}, vec{6, 2, 0}},
		{square + start + "TranslateAll,5\n" + square, 4, vec{0, 0, 0}, vec{6, 2, 0}},
		{square + "AddVertex,9\n" + start + "AddVertex,99", 2, vec{0, 0, 0}, vec{1, 2, 0}},
		{start + "Cube,1\nCylinder,8,1,1,1\nScaleAll,-1,1,1\nMirror,1,1,1", 40, vec{-1, -1, -1}, vec{1, 1, 1}},
	} {
		t.Run(c.text, func(t *testing.T) {
			r := csv(c.text).Clean(t)
			if r.Spans(t, c.low, c.high); r.Triangles() != c.triangles || !r.Outward() {
				t.Errorf("%d triangles, outward %v", r.Triangles(), r.Outward())
			}
		})
	}
}

func TestSolidsFaceOutwardEvenWhenMirrored(t *testing.T) {
	for _, text := range []string{"Cube,1", "Cylinder,6,1,2,3", "Cube,1\nMirror,1", "Cylinder,6,1,1,1\nScale,1,-2,1"} {
		for _, v := range csv(start + text).Clean(t).Vertices {
			if v.Normal.Dot(v.Position) <= 0 {
				t.Fatalf("%q: %v points inward", text, v)
			}
		}
	}
}

func TestMissingNormalComesFromTheFirstThreeVertices(t *testing.T) {
	r := csv(strings.Replace(square, "1,0,0", "1,0,5,3,0,0", 1)).Clean(t)
	for i, want := range []mgl32.Vec3{{0, 0, -1}, {0, 0, -1}, {0, 0, -1}, {1, 0, 0}} {
		if got := r.Vertices[i].Normal; got != want {
			t.Errorf("normal %d is %v, want %v", i, got, want)
		}
	}
}

// The edits are applied backward in one pass, so this compares that with the plain way.
func TestEditsReachWhatCameBeforeThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		type face struct {
			x   float32
			red uint8
		}
		var faces []face
		text, first := start, 0
		for i, step := range rapid.SliceOfN(rapid.IntRange(0, 8), 0, 40).Draw(t, "steps") {
			from, all := first, ""
			if step%2 == 1 {
				from, all = 0, "All"
			}
			switch step {
			case 0:
				text, first = text+"AddVertex\n"+start, len(faces)
			case 1, 2:
				n := strings.Count(text[strings.LastIndex(text, start):], "AddVertex")
				text += fmt.Sprintf("AddVertex,1\nAddFace,%d,%[1]d,%[1]d\n", n)
				faces = append(faces, face{1, 255})
			case 3, 4:
				text += "Translate" + all + ",1\n"
			case 5, 6:
				text += "Scale" + all + ",-1\n"
			default:
				text += fmt.Sprintf("SetColor%s,%d\n", all, i)
			}
			for j := from; j < len(faces) && step > 2; j++ {
				f := &faces[j]
				*f = []face{{f.x + 1, f.red}, {-f.x, f.red}, {f.x, uint8(i)}}[(step-3)/2]
			}
		}
		r := csv(text)
		for i, want := range faces {
			if v := r.Corner(i); v.Position[0] != want.x || v.Colour[0] != want.red {
				t.Fatalf("face %d is %v, want %v, in\n%s", i, v, want, text)
			}
		}
	})
}

func TestColourReachesOnlyEarlierFaces(t *testing.T) {
	r := csv(start + "Cylinder,3,-1,-1,1\nSetColor,0,0,0,1\nAddFace,0,2,4").Clean(t)
	if before, after := r.Corner(0).Colour, r.Corner(3).Colour; before != [4]uint8{0, 0, 0, 1} || after != [4]uint8{255, 255, 255, 255} {
		t.Errorf("the colours are %v and %v", before, after)
	}
}

func TestAlphaOfZeroIsOpaque(t *testing.T) {
	for given, want := range map[string]uint8{"0": 255, "": 255, "1": 1, "254": 254} {
		if got := csv(square + "SetColor,9,9,9," + given).Clean(t).Corner(0).Colour[3]; got != want {
			t.Errorf("alpha %q gives %d", given, got)
		}
	}
}

func TestEmissionSurvivesALaterColour(t *testing.T) {
	r := csv(square + "SetEmissiveColor,1,2,3\nSetColor,4,5,6\n" + square).Clean(t)
	if v := r.Corner(0); v.Emissive != [3]uint8{1, 2, 3} || !v.KeepsBrightness || r.Corner(1).KeepsBrightness {
		t.Errorf("the faces are %v and %v", v, r.Corner(1))
	}
}

func TestMaterialHoldsForTheWholeBuilder(t *testing.T) {
	r := csv(points + "LoadTexture,A.PNG,.//b.png // night\nSetBlendMode,additive,30\nEnableCrossfading,TRUE\nAddFace2,0,1,2\n" + square).Clean(t)
	m := r.Material(0)
	if m.Day.Name() != "a.png" || m.Night.Name() != "b.png" || !m.Additive || !m.Crossfade || m.Glow != (mesh.Glow{Half: 30, Power: 4}) || !r.Faces[0].TwoSided {
		t.Errorf("the material is %+v", m)
	}
	if m := r.Material(1); m.Day != nil || m.Additive || r.Faces[1].TwoSided {
		t.Errorf("the next builder's material is %+v", m)
	}
}

func TestTextureWrapsOnlyWhereTheObjectLeavesIt(t *testing.T) {
	for text, clamps := range map[string][2]bool{
		"SetTextureCoordinates,1,1,1":                            {true, true},
		"SetTextureCoordinates,1,1.01,1":                         {false, true},
		square + "SetTextureCoordinates,1,0,-1":                  {true, false},
		"SetTextureCoordinates,1,2,2\nSetWrapMode,ClampClamp":    {true, true},
		"SetWrapMode,RepeatClamp":                                {false, true},
		start + "AddVertex\nSetTextureCoordinates,0,2,2;no face": {true, true},
	} {
		if m := csv(square + "LoadTexture,a.png\n" + text).Clean(t).Material(0); [2]bool{m.ClampU, m.ClampV} != clamps {
			t.Errorf("%q gives %+v", text, m)
		}
	}
}

func TestKeyWithNoArgumentsIsThePreviousOne(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	img.Set(0, 0, color.NRGBA{0, 0, 255, 255})
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	const cube = "[MeshBuilder]\nCube 1\nLoad blue.png\n"
	r := meshtest.Load("o.b3d", cube+"Transparent 0,0,255\n"+cube+"Transparent\n"+cube, meshtest.Files{"blue.png": file.String()}).Clean(t)
	for i, want := range []picture.Opacity{picture.Transparent, picture.Transparent, picture.Opaque} {
		if got, err := r.Material(6 * i).Day.Decode(); err != nil || got.Opacity != want {
			t.Errorf("builder %d: %v, %v", i, got, err)
		}
	}
}

func TestBuilderStartsWhateverFollowsIt(t *testing.T) {
	for _, tail := range []string{";note", " note", "//note", "junk", "]", ",,1", "'top"} {
		r := meshtest.Load("o.b3d", "[MeshBuilder]\nCube 1\n[MeshBuilder]"+tail+"\nCube 1\nTranslate 5,0,0").Clean(t)
		r.Spans(t, vec{-1, -1, -1}, vec{6, 1, 1})
	}
}

func TestEmptyFirstVertexOfAFaceIsZero(t *testing.T) {
	meshtest.Load("o.b3d", asB3D(points)+"Face ,1,2,3").Clean(t).Matches(t, csv(square))
	csv(points+"AddFace,,1,2,3").Clean(t).Matches(t, csv(square))
}

func TestVerticesBeforeAnyBuilderImplyOne(t *testing.T) {
	csv(strings.TrimPrefix(square, start)).Finds(t, "1:1 warning no-mesh-builder").Matches(t, csv(square))
}

func TestTwoSidedFaceGivenTwiceIsDrawnOnce(t *testing.T) {
	if r := csv(points + "AddFace2,0,1,2,3\nAddFace2,3,2,1,0\nAddFace2,0,1,2").Clean(t); len(r.Faces) != 2 || !r.Has(b3d.DuplicateFace) {
		t.Errorf("%d faces, %v", len(r.Faces), r.Findings)
	}
}

func TestSecondColumnIsReadAfterTheFirst(t *testing.T) {
	r := csv("CreateMeshBuilder,,,,CreateMeshBuilder\nCube,1,,,Cube,2\nTranslate,5,0,0,Translate,0,9,0").Clean(t)
	r.Matches(t, csv(start+"Cube,1\nTranslate,5\n"+start+"Cube,2\nTranslate,0,9"))
}

func TestTextureWithNoCoordinatesIsNoted(t *testing.T) {
	for more, want := range map[string]bool{"": true, "SetTextureCoordinates,2,1,1": false, start + "Cube,1\nSetTextureCoordinates,2,1,1": true} {
		if r := csv(square + "LoadTexture,a.png\n" + more).Clean(t); r.Has(b3d.NoCoordinates) != want {
			t.Errorf("with %q it finds %v", more, r.Findings)
		}
	}
}

func TestHarmlessLinesChangeNothing(t *testing.T) {
	csv(square+"DisableShadowCasting,false\nTranslate,0;0;0,\nRotate,0,1,0").Clean(t).Matches(t, csv(square))
}

func TestEmptyFileIsAnObjectThatShowsNothing(t *testing.T) {
	if r := csv("").Clean(t); r.Triangles() != 0 || !r.Bounds.Empty() {
		t.Errorf("the mesh is %+v", r.Mesh)
	}
}

func TestFacesCanCastNoShadow(t *testing.T) {
	if r := csv(square + "DisableShadowCasting,true").Clean(t); !r.Mesh.Materials[0].CastsNoShadow {
		t.Errorf("the mesh is %+v", r.Mesh)
	}
}

func TestMistakesAreReportedWhereTheyAreAndTheRestLoads(t *testing.T) {
	for line, want := range map[string]string{
		"AddVertex,0,2,O":            "7:15 error bad-number",
		"/* é */ Translate, 0.O":     "7:20 warning loose-number",
		`Translate,"0,5"`:            "7:12 warning loose-number",
		"Translate,0,0,0,5":          "7:17 warning extra-arguments",
		"AddFace,0,1,2,4":            "7:15 error bad-face",
		"AddFace,0,-1,2":             "7:11 error bad-face",
		"AddFace,0,1":                "7:1 error bad-face",
		"SetColr,255,0,0":            "7:1 error unknown-command",
		"  a stray remark":           "7:3 error unknown-command",
		"LoadTexture,brick.png":      "7:13 error file-not-found",
		`LoadTexture,..\a.png`:       "7:13 error outside-library",
		"LoadTexture,,a.png":         "7:14 error bad-value",
		"SetTextureCoordinates,4":    "7:23 error bad-value",
		"SetColor,300,255,255":       "7:10 warning bad-value",
		"Scale,1,0,1":                "7:9 error bad-value",
		"SetBlendMode,Aditive":       "7:14 error bad-value",
		"Translate 1,2,3":            "7:1 error bad-syntax",
		"Translate;1;2;3":            "7:1 error bad-syntax",
		"Translate,0;2;3":            "7:1 warning bad-syntax",
		"Rotate,0,90,0":              "7:1 warning bad-value",
		",Translate,1":               "7:2 warning bad-syntax",
		"/* Cube,1":                  "7:0 warning bad-syntax",
		"SetText,Rotate":             "7:1 warning unsupported",
		"Cylinder,2000000000,1,1,1":  "7:10 error limit-exceeded",
		"Cylinder,1e30,1,1,1":        "7:10 error limit-exceeded",
		"Cylinder,1,1,1,1":           "7:10 error bad-value",
		start + "Cube,1e300,1,1e300": "0:0 error limit-exceeded",
	} {
		t.Run(line, func(t *testing.T) { csv(square+line).Finds(t, want).Matches(t, csv(square)) })
	}
	csv(points+"AddFace,0,1,2,3,,,1").Finds(t, "6:17 warning bad-face").Matches(t, csv(square))
}

func TestLostVertexIsReportedOnlyOnce(t *testing.T) {
	const uses = "\nAddFace,0,1,4\nSetTextureCoordinates,4,1,1"
	csv(square+"AdVertex,1,1,1"+uses).Finds(t, "7:1 error unknown-command")
	csv(square+"Cube 1"+uses).Finds(t, "7:1 error bad-syntax")
	csv(square+"SetColr,1"+uses).Finds(t, "7:1 error unknown-command", "8:13 error bad-face", "9:23 error bad-value")
}

func TestMisspeltCommandGetsTheNearestName(t *testing.T) {
	for name, want := range map[string]string{"o.csv": `"AddVertex"`, "o.b3d": `"Vertex"`} {
		if r := meshtest.Load(name, strings.Replace(want[1:len(want)-1], "rt", "tr", 1)); !strings.Contains(r.Findings[0].Message, want) {
			t.Errorf("%s: %v", name, r.Findings)
		}
	}
}

func TestObjectPastALimitIsRefused(t *testing.T) {
	for name, text := range map[string]string{
		"vertices": start + strings.Repeat("Cylinder,65536\n", 1000),
		"edits":    square + strings.Repeat("TranslateAll,1\n", 250_001),
		"junk":     strings.Repeat("junk\n", 100_000),
	} {
		if r := csv(text); r.Mesh != nil || !r.Has(diag.LimitExceeded) {
			t.Errorf("too many %s: %v", name, r.Findings)
		}
	}
}

func TestStretchMovesTheFirstTwoVerticesOfEachQuadrilateral(t *testing.T) {
	const strip = start + "AddVertex,%v,0,0\nAddVertex,%v,0,25\nAddVertex,-1,0,25\nAddVertex,-2,0,0\nAddFace,3,2,1,0\n"
	r := csv(strings.Repeat(fmt.Sprintf(strip, 0, 0), 3)).Clean(t)
	before := r.Look()
	stretched := meshtest.Result{Mesh: r.Stretched(4, 7)}
	stretched.Matches(t, csv(strings.Repeat(fmt.Sprintf(strip, 6, 8), 2)+fmt.Sprintf(strip, 0, 0)))
	if stretched.Spans(t, vec{-2, 0, 0}, vec{8, 0, 25}); r.Look() != before {
		t.Error("the original has changed")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everything, false)
	f.Add(asB3D(everything), true)
	f.Add("\"Cube\",\"1\",Cube,2 /* a */ // b\n[MeshBuilder]x\nFace ,1,2\nLoad a//b.png", true)
	f.Fuzz(func(t *testing.T, text string, isB3D bool) {
		meshtest.Load(map[bool]string{true: "o.b3d", false: "o.csv"}[isB3D], text).Sound(t)
	})
}

func BenchmarkParse(b *testing.B) {
	textured := square + "LoadTexture,a.png\nSetTextureCoordinates,0,0,1\nSetTextureCoordinates,2,1.25,0\nTranslate,-1.25,0.375,12.5\n"
	for name, text := range map[string]string{
		"typical":      strings.Repeat(textured, 10),
		"TranslateAll": strings.Repeat(square+"TranslateAll,0.1\n", 50_000),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				csv(text)
			}
		})
	}
}

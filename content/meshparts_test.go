package content

import (
	"slices"
	"testing"
)

func TestEachFaceOfAnOBJFileIsNamedForItsPart(t *testing.T) {
	const points, face = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n", "f 1 2 3\n"
	for text, want := range map[string][]string{
		face + "g empty\ng left door\n" + face:                          {"", "left door"},
		"o desk\ng top\n" + face + "g side\n" + face:                    {"desk", "desk"},
		"o dial\nusemtl lit\n" + face + "o desk\nusemtl plain\n" + face: {"dial", "desk", "dial"}, // the last is the dial's glow
	} {
		_, root, ld := shelf("a.obj", points+text, "a.mtl", "newmtl plain\nnewmtl lit\nmap_Ke a.png", "a.png", "")
		f, _ := root.Find("a.obj")
		m, names := ld.OBJParts(f)
		if !slices.Equal(names, want) || len(m.Faces) != len(want) {
			t.Errorf("%q gives %q, want %q", text, names, want)
		}
	}
}

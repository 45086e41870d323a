package content_test

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"footplate/content"
	"footplate/content/diag"
)

func TestBveTsFilesAreReadWhateverTheirHeadersSay(t *testing.T) {
	const station, shiftJIS = "駅", "\x89\x77"
	for name, c := range map[string]struct{ data, kind, text string }{
		"plain":           {"BveTs Map 2.02\n" + station, "map", station},
		"mark and commas": {"\uFEFFbvets Station List 2.02,,,\r\n" + station, "station list", ",,,\r\n" + station},
		"spaces":          {"BveTs Scenario 2.02 : UTF-8\n" + station, "scenario", station},
		"empty encoding":  {"BveTs Sound List 2.02:\n" + station, "sound list", station},
		"stray NUL":       {"BveTs Map 2.02\n\x00" + station, "map", station},
		"undeclared":      {"BveTs Map 2.02\n" + shiftJIS, "map", station},
		"wrongly UTF-8":   {"BveTs Map 2.02:utf-8\n" + shiftJIS, "map", station},
		"wrongly old":     {"BveTs Map 2.02:shift_jis\n" + station, "map", station},
		"declared":        {"BveTs Map 2.02:ISO_8859-1\n\xE9", "map", "é"},
		"no header":       {"[Power]\n" + shiftJIS, "", "[Power]\n" + station},
	} {
		f, _ := content.NewLibrary(fstest.MapFS{"a.txt": {Data: []byte(c.data)}}, "").Root().Find("a.txt")
		ld, _ := content.NewLoader(content.LoaderOptions{})
		got, ok := ld.BveTsText(f, diag.Pos{})
		if !ok || got.Kind != c.kind || f.BveTsKind() != c.kind || strings.TrimSpace(got.Text) != c.text || (got.Version == 2.02) != (c.kind != "") {
			t.Errorf("%s: %+v", name, got)
		}
		if c.kind != "" && !strings.HasSuffix(ld.Decode([]byte(c.data)), c.text) {
			t.Errorf("%s: an editor would read it as %s", name, ld.EncodingOf([]byte(c.data)))
		}
		if strings.Count(got.Text, "\n") != 1 {
			t.Errorf("%s: the lines have moved: %q", name, got.Text)
		}
	}
}

func TestBlackIsOpaqueOnlyInBVE5(t *testing.T) {
	var black bytes.Buffer
	if err := png.Encode(&black, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	const model = `xof 0302txt 0032
		Mesh {3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; MeshMaterialList {1; 1; 0;; Material {1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename {"a.png";}}}}`
	f, _ := content.NewLibrary(fstest.MapFS{"a.x": {Data: []byte(model)}, "a.png": {Data: black.Bytes()}}, "").Root().Find("a.x")
	for _, alpha := range []uint8{0, 255} {
		ld, _ := content.NewLoader(content.LoaderOptions{Encoding: "shift_jis"})
		if alpha > 0 {
			ld.UseBveTsEncoding()
		}
		decoded, err := ld.Mesh(f, diag.Pos{}).Materials[0].Day.Decode()
		if err != nil || decoded.Pix[3] != alpha {
			t.Errorf("want an alpha of %d, got %v and %v", alpha, decoded, err)
		}
	}
}

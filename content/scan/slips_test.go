package scan

import (
	"slices"
	"strings"
	"testing"

	"footplate/content/diag"
)

func TestOnlyASlipWithOneReadingHasASureFix(t *testing.T) {
	for text, want := range map[string]diag.Fix{
		"8.5   -0.2": {New: "8.5,   -0.2", Sure: true}, "1.5 2.5": {New: "1.5, 2.5", Sure: true}, "- 3": {New: "-3", Sure: true}, "0.5.": {New: "0.5", Sure: true},
		"1 000": {New: "1, 000"}, "5-1": {New: "5,-1"}, "-0.5.0": {New: "-0.5,0"}, "8O": {New: "80"}, "O.5": {New: "0.5"}, "1..5": {New: "1.5"}, "40 mph": {New: "40"},
	} {
		var found diag.List
		ListedNumber(&found, diag.Pos{}, "x", text, ",", 0)
		want.Old = text
		if d := found.All()[0]; !slices.Equal(d.Fixes, []diag.Fix{want}) || d.Severity == diag.Note {
			t.Errorf("%q gives %+v", text, d)
		}
	}
}

func TestRemarkAfterANumberIsANote(t *testing.T) {
	for _, text := range []string{"3 left side", "3(tree)", "3 // 木の下"} {
		var found diag.List
		if v := Number(&found, diag.Pos{}, "x", text, 0); v != 3 || found.All()[0].Severity != diag.Note {
			t.Errorf("%q gives %g, %+v", text, v, found.All())
		}
	}
}

func TestSuggestionIsSureOnlyOfOneSlip(t *testing.T) {
	names := slices.Values([]string{"AddFace", "AddFace2", "Translate", "Cube"})
	for wrong, sure := range map[string]bool{"Tranlsate": true, "xTranslate": false, "Trnslte": false, "AddFace3": false, "Cub": false} {
		if got := Suggest(wrong, names); got.Sure != sure {
			t.Errorf("%q gives %+v", wrong, got)
		}
	}
}

func TestUnlikeFileNamesAreNotSuggested(t *testing.T) {
	names := slices.Values([]string{"handle.png", "E.png", "tree01.png"})
	for wrong, want := range map[string]string{"panel2.png": "", "led.png": "", "tree1.png": "tree01.png", "hnadle.png": "handle.png"} {
		if got := SuggestFile(wrong, names).Name; got != want {
			t.Errorf("%q gives %q", wrong, got)
		}
	}
}

func TestLongNamesThatAreNotUTF8CanBeCompared(t *testing.T) {
	shiftJIS := strings.Repeat("\x89\xa1", 35) + ".bmp" // lower case makes each byte three
	names := slices.Values([]string{shiftJIS, "tree01.png"})
	if got := SuggestFile("tree1.png", names).Name; got != "tree01.png" {
		t.Errorf("got %q", got)
	}
}

func TestFullWidthDigitsAreNamedAsTheCause(t *testing.T) {
	for text, meant := range map[string]string{"４０": "40", "1．5": "1.5", "0；1": "0;1"} {
		var found diag.List
		Number(&found, diag.Pos{}, "x", text, 0)
		d := found.All()[0]
		if !strings.Contains(d.Message, "full-width") || !slices.Equal(d.Fixes, []diag.Fix{{Old: text, New: meant}}) {
			t.Errorf("%q gives %+v", text, d)
		}
	}
}

package scan

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"footplate/content/diag"
)

func TestALooseNumberIsItsLongestValidPrefix(t *testing.T) {
	for _, c := range []struct {
		text string
		want float64
		fit  string
	}{
		{" -3. ", -3, "exact"}, {"+1", 1, "exact"}, {"3.4e-08", 3.4e-8, "exact"}, {"–2.5", -2.5, "exact"}, {".5", 0.5, "exact"},
		{"11.4oor", 11.4, "prefix"}, {"2.003.0", 2.003, "prefix"}, {"77 11", 7711, "prefix"}, {"5e", 5, "prefix"}, {"0x10", 0, "prefix"},
		{"", 0, "none"}, {"-", 0, "none"}, {".", 0, "none"}, {"NaN", 0, "none"}, {"1e999", 0, "none"},
	} {
		got, ok, exact := ParseNumber(c.text)
		if got != c.want || ok != (c.fit != "none") || exact != (c.fit == "exact") {
			t.Errorf("%q gave %v, %v, %v", c.text, got, ok, exact)
		}
	}
}

func TestIntegersRoundHalfToEvenAndStayInRange(t *testing.T) {
	var found diag.List
	for text, want := range map[string]int{"2.5": 2, "3.5": 4, "": 7, "1e12": 7} {
		if got := Integer(&found, diag.Pos{}, "n", text, 7); got != want {
			t.Errorf("%q gave %d", text, got)
		}
	}
	if all := found.All(); len(all) != 1 || all[0].Code != diag.BadNumber {
		t.Errorf("got %+v", all)
	}
}

func TestLinesEndInAnyWay(t *testing.T) {
	var got []string
	for number, line := range Lines("a\r\nb\rc\n\nd") {
		got = append(got, strconv.Itoa(number)+line)
	}
	if want := []string{"1a", "2b", "3c", "4", "5d"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyNearNamesAreSuggested(t *testing.T) {
	names := slices.Values([]string{"Curve", "Turn", "SetColor"})
	for wrong, want := range map[string]string{"curv": "Curve", "Cruve": "Curve", "SetColr": "SetColor", "Gradient": ""} {
		if got := DidYouMean(wrong, names); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s gave %q", wrong, got)
		}
	}
}

func TestSectionsKeepPlacesAndDropPadding(t *testing.T) {
	got := Sections(new(diag.List), "f", "Version 1\n [Car0] ,,, ; note\n,,\n  Axles = -8, 8,,\n")
	want := Entry{"Axles", "-8, 8", false, diag.Pos{File: "f", Line: 4, Column: 3}, diag.Pos{File: "f", Line: 4, Column: 11}}
	if len(got) != 2 || !got[0].Entries[0].Bare || got[1].Name != "Car0" || !slices.Equal(got[1].Entries, []Entry{want}) {
		t.Errorf("got %+v", got)
	}
}

func TestBrokenXMLKeepsWhatCameBefore(t *testing.T) {
	for text, code := range map[string]diag.Code{
		"<?xml version='1.0' encoding='shift_jis'?>\n<a>\n<B> 1 </B>\n<c></a>": diag.BadSyntax,
		"\n<a>\n<b>1</b>\n" + strings.Repeat("<c>", 1000):                      diag.LimitExceeded,
	} {
		var found diag.List
		b := XML(&found, "f", text).Child("A").Child("b")
		if all := found.All(); b == nil || b.Text != "1" || b.Pos.Line != 3 || len(all) != 1 || all[0].Code != code || all[0].Pos.Line != 4 {
			t.Errorf("got %+v and %+v", b, all)
		}
	}
}

func TestABareOperatorInXMLIsToldItsEscape(t *testing.T) {
	for text, escape := range map[string]string{"<f>speed < 1</f>": "&lt;", "<f>a & b</f>": "&amp;"} {
		var found diag.List
		XML(&found, "f", text)
		if all := found.All(); len(all) != 1 || all[0].Code != diag.BadSyntax || !strings.Contains(all[0].Message, escape) {
			t.Errorf("%s: got %+v", text, all)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add("[a]\nb = 1.5e3 ; c")
	f.Add("<a x='1'><b>2</b></a>")
	f.Add("-12345.678")
	f.Fuzz(func(t *testing.T, text string) {
		Sections(new(diag.List), "f", text)
		XML(new(diag.List), "f", text)
		DidYouMean(text, strings.FieldsSeq(text))
		got, _, _ := ParseNumber(text)
		if math.IsNaN(got) || math.IsInf(got, 0) {
			t.Errorf("%q gave %v", text, got)
		}
		if quick, ok := plainDecimal(text); ok {
			if want, err := strconv.ParseFloat(text, 64); err != nil || quick != want {
				t.Errorf("%q gave %v, want %v (%v)", text, quick, want, err)
			}
		}
	})
}

func TestANameNearToNoneStillGetsAdvice(t *testing.T) {
	names := slices.Values([]string{"Position"})
	if near, far := Correction("Positon", names), Correction("Wheel", names); !strings.Contains(near, "Position") || far == "" {
		t.Errorf("got %q and %q", near, far)
	}
}

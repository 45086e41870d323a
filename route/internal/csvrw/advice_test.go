package csvrw_test

import (
	"strings"
	"testing"

	"footplate/content/diag"
	"footplate/route"
)

// onlyFinding returns the one error or warning of a route.
func onlyFinding(t *testing.T, l loaded) diag.Diagnostic {
	t.Helper()
	var found []diag.Diagnostic
	for _, d := range l.ld.Diagnostics() {
		if d.Severity > diag.Note {
			found = append(found, d)
		}
	}
	if len(found) != 1 {
		t.Fatalf("want one finding, got %+v", found)
	}
	return found[0]
}

const adviceHead = "Structure.FreeObj(0) a.csv\nWith Track\n0, .Sta A, .Stop\n"

func TestAFindingNamesTheCauseOfASlip(t *testing.T) {
	for slip, cause := range map[string]string{
		"300, .Curve 0 .Pitch 0":             `".Pitch 0" is read as part of .Curve`,
		"300, .RailStart 1 .Limit 40":        `".Limit 40" is read as part of .RailStart`,
		"300\u00a0.Limit 40":                 "no comma parts it from the track position 300",
		"300，.Limit 40":                      "full-width",
		"300; .Limit 40":                     "a semicolon and not a comma",
		`300;".FreeObj 0;0;5"`:               "not tabs or semicolons",
		"Route.Comment Fast, with stops":     `a comma ends the text of Route.Comment, so "with stops" is read as a With`,
		"Route.Comment Fast, then slow":      `a comma ends the text of Route.Comment, so "then slow" is left out`,
		"300, .Sta Hill, East;;10.00, .Stop": `a comma ends the text of .Sta`,
		`Structure.FreeObj(1) "b.csv"`:       "without quotation marks",
		"Structure.FreeObj(1) Town¥b.csv":    "not yen signs",
	} {
		t.Run(slip, func(t *testing.T) {
			if strings.HasPrefix(slip, "Structure") {
				slip += "\nTrack.FreeObj 0;1" // only what is placed is sought
			}
			d := onlyFinding(t, try(t, adviceHead+slip, files{"Railway/Object/Town/b.csv": slab}))
			if !strings.Contains(d.Message, cause) {
				t.Error(d.Message)
			}
		})
	}
	clean(t, "Route.Comment Fast, With Track, 0, .Sta A, .Stop, 100, .Limit 0")
}

func TestNoSureFixTurnsACommandIntoAComment(t *testing.T) {
	for _, slip := range []string{"300; .Limit 40", "300;Track.Limit 40", `300;".FreeObj 0;0;5"`} {
		for _, fix := range onlyFinding(t, try(t, adviceHead+slip)).Fixes {
			if fix.Sure {
				t.Errorf("%q would become %q", slip, fix.New)
			}
		}
	}
}

func TestAMissingCommaBetweenCommandsHasASureFix(t *testing.T) {
	fix := onlyFinding(t, try(t, adviceHead+"300, .Curve 600;50 .Pitch 10")).Fixes[0]
	if !fix.Sure || fix.Pos.Column != 19 || fix.Old != " .Pitch 10" || fix.New != ", .Pitch 10" {
		t.Errorf("%+v", fix)
	}
}

func TestAnRWRouteIsToldOfSections(t *testing.T) {
	for slip, advice := range map[string]string{
		"[Objects]\nRail(0)=a.csv":  `there is no section [objects], so its commands are left out; did you mean "Object"?`,
		"[Route]\nFreeObj(0)=a.csv": "put it under [Object] or [Railway]",
	} {
		d := onlyFinding(t, files{"a.rw": "[Railway]\n0 @Sta(A) @Stop(0)\n" + slip}.load(t, "a.rw", route.Options{}))
		if !strings.HasSuffix(d.Message, advice) {
			t.Error(d.Message)
		}
	}
}

func TestAFileMissingBesideARouteIsNotSoughtInADot(t *testing.T) {
	d := onlyFinding(t, files{"a.csv": "With Track\n0, .Sta A, .Stop\n$Include(lost.csv)"}.load(t, "a.csv", route.Options{}))
	if !strings.Contains(d.Message, `"lost.csv" in this folder`) {
		t.Error(d.Message)
	}
}

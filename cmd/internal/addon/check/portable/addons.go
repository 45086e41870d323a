package portable

import (
	"regexp"
	"slices"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/route"
	"footplate/route/routefile"
	"footplate/train"
)

// statement matches a route's line up to the start of a statement. A comment ends at a comma.
const statement = `(?:^|[,@])[\s"]*`

var (
	routeRules = []rule{
		newRule(statement+`(\$elseif\s*\(\s*[^\s)])`, "OpenBVE does not test the condition of $ElseIf, and takes it for $Else; write $Else() and a new $If"),
		newRule(statement+`((?:track)?\.powersupply(?:end)?[\s(]+\d+\s*;\s*\d)`, "OpenBVE numbers the conductors from 1, not 0; write OHLE, ThirdRail or FourthRail"),
	}
	turn = regexp.MustCompile(`(?i)` + statement + `((?:track)?\.turn|turn)\b`)
)

// Route reports on the text of a loaded route. builtinTrain says that it names a train that is part of Footplate.
func Route(ld *content.Loader, r *route.Route, builtinTrain bool) {
	if routefile.FormatOf(r.File) == routefile.BVE5 {
		ld.Warnf(r.File.Pos(), NotPortable, "OpenBVE reads BVE 5 maps only roughly: its curves drift, nothing leans, and it cannot load a scenario's own vehicle; publish this for BVE and Footplate")
		return
	}
	if builtinTrain {
		ld.Warnf(r.File.Pos(), NotPortable, "the train %q is part of Footplate, so OpenBVE will not find it; write it out with footplate new, and publish it too", r.Train)
	}
	switches := slices.ContainsFunc(r.Switches, func(s route.Switch) bool { return !s.Fixed })
	for _, f := range r.Sources {
		if f.Ext() == ".xml" {
			continue
		}
		apply(ld, f, routeRules)
		if switches {
			reportTurns(ld, f)
		}
	}
}

func reportTurns(ld *content.Loader, f content.File) {
	for number, line := range scan.Lines(textOf(ld, f)) {
		if match := turn.FindStringSubmatchIndex(line); match != nil {
			start := diag.Pos{File: f.String(), Line: number, Column: 1}
			ld.Warnf(start.After(line[:match[2]]), NotPortable, "OpenBVE refuses a route that has both .Turn and switches; use .Curve")
		}
	}
}

// Train reports on the format and the plug-in of a loaded train.
func Train(ld *content.Loader, spec *train.Spec) {
	if !spec.File.IsDir() {
		ld.Warnf(spec.File.Pos(), NotPortable, "OpenBVE cannot load a BVE 5 vehicle, or its plug-in; publish this for BVE and Footplate")
		return
	}
	named, at := spec.Stock.Plugin, spec.Stock.PluginAt
	switch spec.Plugin().Kind {
	case "win32":
		ld.Warnf(at, NotPortable, "OpenBVE runs a Win32 plug-in only on Windows; players on Linux and macOS get its default safety systems")
	case "wasm":
		if _, found := spec.Dir.Find(named); !found {
			ld.Warnf(at, NotPortable, "OpenBVE does not run WebAssembly, and \"%s\" is not there; add the DLL, or the train has no plug-in in OpenBVE", named)
		}
	}
}

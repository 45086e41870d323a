// Package release says which Footplate this is.
package release

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// Number is the version. The packages take theirs from it.
const Number = "2.0.0"

// Title names this build in one line, with the commit if the build knows it:
// "footplate 2.0.0 (commit 3f9c2a1b7d40, linux/amd64)".
func Title() string {
	var settings []debug.BuildSetting
	if build, ok := debug.ReadBuildInfo(); ok {
		settings = build.Settings
	}
	return fmt.Sprintf("footplate %s (%s%s/%s)", Number, commit(settings), runtime.GOOS, runtime.GOARCH)
}

func commit(settings []debug.BuildSetting) string {
	values := map[string]string{}
	for _, s := range settings {
		values[s.Key] = s.Value
	}
	switch hash := values["vcs.revision"]; {
	case hash == "":
		return ""
	case values["vcs.modified"] == "true":
		return fmt.Sprintf("commit %.12s with changes, ", hash)
	default:
		return fmt.Sprintf("commit %.12s, ", hash)
	}
}

package edit

import (
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/scan"
)

// Number writes a number to six decimal places at most, and never with an exponent.
func Number(x float64) string {
	return strconv.FormatFloat(math.Round(x*1e6)/1e6+0, 'f', -1, 64)
}

// Numbers writes a list such as "0, 1.5, -2".
func Numbers(xs ...float64) string { return Renumber("", xs...) }

// Renumber returns a list with new numbers. Those that stay the same keep their spelling,
// and all keep the spaces round them.
func Renumber(list string, xs ...float64) string {
	old := strings.Split(list, ",")
	gap := " "
	if len(old) > 1 && !strings.HasPrefix(old[1], " ") {
		gap = ""
	}
	fields := make([]string, len(xs))
	for i, x := range xs {
		if i >= len(old) || strings.TrimSpace(old[i]) == "" {
			fields[i] = gap[:min(i, len(gap))] + Number(x)
			continue
		}
		fields[i] = old[i]
		if was, _, exact := scan.ParseNumber(old[i]); !exact || Number(was) != Number(x) {
			fields[i] = strings.Replace(old[i], strings.TrimSpace(old[i]), Number(x), 1)
		}
	}
	return strings.Join(fields, ",")
}

// Vector reads a list such as a Position. Numbers that are missing are 0.
func Vector(list string) (v mgl64.Vec3) {
	for i, field := range strings.SplitN(list, ",", len(v)) {
		v[i], _, _ = scan.ParseNumber(strings.TrimSpace(field))
	}
	return v
}

package csvrw_test

import (
	"testing"

	"footplate/route"
)

func TestASpareNumberIsReported(t *testing.T) {
	const head = "With Track\n0, .Sta A, .Stop\n"
	try(t, head+"300, .Pitch 2;5").expect(t, "3:15 extra-arguments")
	try(t, head+"300, .Limit 40;0;0;0;;5\nRoute.Gauge 1066;8").expect(t, "extra-arguments", "extra-arguments")
	try(t, head+"300, .Pitch 2;0;, .Curve 600;0;to platform;2, .Section 0;1;2;3;4").expect(t)
	files{"a.rw": "[Railway]\n0\n@Sta(A)\n@Stop(0)\n300\n@Pitch(2,5)"}.load(t, "a.rw", route.Options{}).expect(t, "extra-arguments")
}

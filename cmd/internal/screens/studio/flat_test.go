package studio

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"footplate/content"
)

func TestTheNeedleOfPanelCfgIsDraggedToItsMarks(t *testing.T) {
	f := speedometer(t)
	f.must(os.Remove(filepath.Join(f.dir, "panel.animated")))
	f.paint("panel.png", 480, 440, color.NRGBA{90, 90, 90, 255})
	f.save("panel.cfg", "[Panel]\nBackground=panel.png\n[Speedometer]\nCenter=240,220\nRadius=60\n")
	d := f.open()
	d.clickAt(240, -220, 0)
	d.Click("Motion")
	drag := func(x, y float64) {
		d.grab("Turn")
		d.moveForOneFrame(d.point(x, y, 0))
		d.drop()
	}
	drag(180, -220)
	d.slide("Value", 0.5)
	drag(200, -180)
	got := d.s.selectedPart().Movement
	if first, middle := got.AmountAt(0), got.AmountAt(60); first < -91 || first > -89 || middle < -46 || middle > -44 || strings.Contains(d.read("panel.cfg"), "Function") {
		t.Errorf("the needle is at %g° and %g°, with\n%s", first, middle, d.read("panel.cfg"))
	}
	d.Click("Touch")
	if _, offered := d.UI.Where("Touch area from this part"); offered {
		t.Error("a touch area is offered, which panel.cfg cannot hold")
	}
}

func TestAPartOfAFlatPanelIsNamedAfterItsOwnImage(t *testing.T) {
	for name, want := range map[string]string{
		"lamp at night.png": "lamp at night.png", "digits.png at 0,20": "digits.png",
		"lamp.png at (0,-3) on panel.png": "lamp.png", "digits.png at 0,20 at (5,6) on panel.png": "digits.png",
	} {
		if got := imageOf(content.DrawnTexture(name, 1, 1, nil)); got != want {
			t.Errorf("%q is called %q", name, got)
		}
	}
}

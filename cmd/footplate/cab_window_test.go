//go:build cgo && linux

package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// patch returns the bounds of the pixels of a pure colour in a picture of the studio's view.
func patch(picture image.Image, wanted color.NRGBA) (bounds image.Rectangle) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.NRGBAModel.Convert(picture.At(x, y)) == wanted {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestStudioFollowsASliderAndSavedFilesInARealWindow(t *testing.T) {
	dir := t.TempDir()
	save := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	paint := func(colour color.NRGBA) {
		var data bytes.Buffer
		if err := png.Encode(&data, image.NewPaletted(image.Rect(0, 0, 4, 4), color.Palette{colour})); err != nil {
			t.Fatal(err)
		}
		save("needle.png", data.String())
	}
	red, green := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}
	const cab = "[Object]\nStates = needle.b3d\nPosition = 0, 2.5, 10\nRotateZDirection = 0, 0, -1\nRotateZFunction = Min[speedometer / 20, 1] * Pi / 2\n"
	save("train.dat", "OPENBVE\n#ACCELERATION\n2,2,40,80,2\n#HANDLE\n0\n1\n4\n#CAB\n0\n2500\n-1000\n#CAR\n40\n1\n30\n0\n20\n1\n")
	save("needle.b3d", "[MeshBuilder]\nVertex -0.01, 0, 0\nVertex -0.01, 0.2, 0\nVertex 0.01, 0.2, 0\nVertex 0.01, 0, 0\n"+
		"Face 0, 1, 2, 3\nEmissiveColor 255, 255, 255\nLoad needle.png\n")
	save("panel.animated", cab)
	paint(red)

	d := openDesktop(t, "cab", dir, "--size", "1280x720", "--distance", "50")
	d.focus("cab studio")
	sees := func(what string, colour color.NRGBA, right func(image.Rectangle) bool) (needle image.Rectangle) {
		t.Helper()
		d.until(what, func() bool {
			needle = patch(readPicture(t, d.fetch("F12", "screenshots/*.png")), colour)
			return right(needle)
		})
		return needle
	}
	const long = 100 // pixels
	pivot := sees("the needle stands up", red, func(r image.Rectangle) bool { return r.Dy() > long && r.Dx() < long/4 }).Max.X
	pointsRight := func(r image.Rectangle) bool { return r.Max.X > pivot+long && r.Dy() < long/4 }
	pointsLeft := func(r image.Rectangle) bool { return r.Min.X < pivot-long && r.Dy() < long/4 && !r.Empty() }

	d.do("mousemove", "--window", d.window, "985", "160", "mousedown", "1", "mousemove", "--window", d.window, "1270", "160", "mouseup", "1")
	sees("the slider turns it", red, pointsRight)
	save("panel.animated", strings.Replace(cab, "* Pi", "* -Pi", 1))
	sees("the new formula turns it the other way", red, pointsLeft)
	paint(green)
	sees("it has its new texture", green, pointsLeft)

	d.press("ctrl+q")
	if err := d.program.Wait(); err != nil {
		t.Errorf("on quitting: %v", err)
	}
}

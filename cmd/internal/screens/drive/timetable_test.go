package drive

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"footplate/cmd/internal/config"
	"footplate/cmd/internal/runner"
)

func TestTheRoutesTimetableIsLargeEnoughToReadInASmallWindow(t *testing.T) {
	const side, window = 512, 960
	dir := t.TempDir()
	path := filepath.Join(dir, "Route", "Line.csv")
	var picture bytes.Buffer
	err := errors.Join(png.Encode(&picture, image.NewGray(image.Rect(0, 0, side, side))),
		os.Mkdir(filepath.Dir(path), 0o777), os.Mkdir(filepath.Join(dir, "Object"), 0o777),
		os.WriteFile(filepath.Join(dir, "Object", "times.png"), picture.Bytes(), 0o666),
		os.WriteFile(path, []byte("Train.Timetable(0).Day times.png\n0, Track.Sta Ayton;;;;;;;;;;;0\n100, Track.Stop\n400, Track.Sta Beeton\n500, Track.Stop\n"), 0o666))
	if err != nil {
		t.Fatal(err)
	}
	s := sitIn(t, config.OpenIn(t.TempDir()), runner.Plan{Route: path})
	s.Press("F8")
	var left, right float32
	for _, q := range s.UI.End() {
		if q.Texture != nil && q.Texture == s.view.TimetablePicture().Day {
			left, right = q.Corners[0].X(), q.Corners[2].X()
		}
	}
	if right-left < 0.8*side || right > window/2 {
		t.Errorf("the picture reaches from %g to %g", left, right)
	}
}

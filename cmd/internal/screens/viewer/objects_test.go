package viewer

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/gui/screen/screentest"
	"footplate/cmd/internal/gui/ui"
	"footplate/content"
	"footplate/content/anim"
	"footplate/content/mesh"
)

func (w testLibrary) show(on newUser, size image.Point, files ...content.File) (*ObjectViewer, *screentest.User) {
	s, err := OpenObjects(files, Options{})
	w.must(err)
	w.t.Cleanup(func() { s.Close() })
	return s, on(w.t, size, s)
}

func TestObjectsAreMeasuredPickedMovedAndReloaded(t *testing.T) {
	w := newTestLibrary(t)
	w.save("Railway/Object/post.b3d", "[MeshBuilder]\nCube 0.5, 0.5, 0.5\nTranslate 5, 0.5, 0\n")
	s, u := w.show(screentest.New, image.Pt(1280, 720), w.file("Railway/Object/vane.animated"), w.file("Railway/Object/post.b3d"))
	if want := (mesh.Box{Min: mgl64.Vec3{-1.5, 0, -0.5}, Max: mgl64.Vec3{5.5, 3, 0.5}}); s.triangles != 14 || s.bounds != want {
		t.Errorf("%d triangles in %v", s.triangles, s.bounds)
	}
	clickOn(u, "Objects", s.scene.Camera, mgl64.Vec3{0, 2, 0})
	if !u.Sees("vane.animated:1") || !u.Sees("board.b3d") {
		t.Fatalf("chose %+v", s.selectedPart)
	}
	doors, _ := anim.ParseReading("leftDoors")
	s.sliders.Held[doors] = 1
	camera := s.orbit
	w.save(boardPath, board(4, "paint.png"))
	u.Until("the board is larger", func() bool { return s.reloads > 0 })
	if s.bounds.Max[1] != 9 || s.orbit != camera || !u.Sees("vane.animated:1") {
		t.Errorf("after a save: %v, with %+v chosen", s.bounds, s.selectedPart)
	}
	w.save(boardPath, board(5, "absent.png"))
	u.Until("the fault is shown", func() bool { return u.Sees("Show anyway") })
	if s.bounds.Max[1] != 9 {
		t.Errorf("a broken save is shown: %v", s.bounds)
	}
}

func TestBackFacesAreHiddenShownOrMarked(t *testing.T) {
	w := newTestLibrary(t)
	s, u := w.show(screentest.NewDrawn, image.Pt(160, 120), w.file(boardPath))
	u.Press("I", "G", "K", "R")
	s.orbit.Yaw += 3
	s.environment.background = 2
	black := color.NRGBA{A: 255}
	for way, want := range [backModes][2]bool{noBacks: {false, false}, plainBacks: {true, true}, markedBacks: {true, false}} {
		s.waitForScene = true
		picture := u.Picture("backs")
		if got := [2]bool{pixelsOf(picture, black) < 160*120, pixelsOf(picture, red) > 0}; got != want {
			t.Errorf("way %d: drawn and plain are %v", way, got)
		}
		u.Press("U")
	}
}

func TestTrainStandsWithItsCarsInLine(t *testing.T) {
	s, u := newTestLibrary(t).show(screentest.New, image.Pt(1024, 600), addon.BuiltinTrain())
	length := s.items[0].train.Front() - s.items[0].train.Rear()
	if b := s.bounds; b.Max[2] > 1 || b.Min[2] < -length-1 || b.Min[2] > -length+1 {
		t.Errorf("a train of %g m stands in %v", length, b)
	}
	whole := s.triangles
	if u.Click("Car 0, body"); s.triangles >= whole {
		t.Error("a car that is switched off is still counted")
	}
}

func TestEmptyObjectWaitsForItsFirstFace(t *testing.T) {
	w := newTestLibrary(t)
	w.save(boardPath, "")
	s, u := w.show(screentest.New, image.Pt(1280, 720), w.file(boardPath))
	u.Press("R", "V", "F8", "F9")
	w.save(boardPath, board(2, "paint.png"))
	u.Until("it is shown", func() bool { return s.triangles == 2 })
}

func TestTextWithNoFontSaysWhichToInstall(t *testing.T) {
	const advice = "Noto Sans CJK"
	// Hardly any font has the second character.
	for _, name := range []string{"post", "駅\U000323AF"} {
		w := newTestLibrary(t)
		w.save("Railway/Object/"+name+".b3d", "[MeshBuilder]\nCube 1\n")
		_, u := w.show(screentest.New, image.Pt(960, 540), w.file("Railway/Object/"+name+".b3d"))
		asked := false
		u.UI.OnLabel = func(text string) { asked = asked || strings.Contains(text, advice) }
		u.Do()
		u.Do()
		if asked == ui.CanDraw(name) {
			t.Errorf("%s: a font is asked for: %t", name, asked)
		}
	}
}

package portrait

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/screen"
	"footplate/content"
	"footplate/train"
)

// A Sitting is how a portrait is taken.
type Sitting struct {
	Window    train.Window // its field of view must be set
	Overrides content.Overrides
	Seed      uint64
}

func (s Sitting) settled(o *content.Object, place mgl64.Mat4) *content.Animation {
	a := content.NewAnimation(o, content.AnimationOptions{Seed: s.Seed})
	a.Settle(place, content.Overridden{Overrides: s.Overrides, Under: content.Resting{}})
	return a
}

func emptyScene() *content.Scene {
	return &content.Scene{Light: content.DefaultLight(), Sky: mgl32.Vec3{0.62, 0.70, 0.78}}
}

// Object returns a scene of one object, filling the picture.
func (s Sitting) Object(o *content.Object) *content.Scene {
	scene, place := emptyScene(), mgl64.Ident4()
	a := s.settled(o, place)
	a.AppendTo(scene, place, content.Look{})
	scene.Camera = Camera(a.Bounds(place), s.Window.Aspect, s.Window.FOV)
	return scene
}

// Still is a screen that shows a scene once all of it is ready.
type Still struct{ Scene *content.Scene }

// Frame implements screen.Screen.
func (p Still) Frame(s *screen.Stage) {
	s.Complete(nil, p.Scene, s.Area, screen.Poster{})
	s.Draw(nil, p.Scene, s.Area)
}

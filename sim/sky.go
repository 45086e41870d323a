package sim

import (
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/route"
)

// sky is the background, and the one that it is fading in over.
type sky struct {
	now, before route.Background
	left        float64 // seconds of the fade
	id          content.ModelID
}

func (s *sky) fill(scene *content.Scene, want route.Background, dt float64, snap bool) {
	if s.left = max(s.left-dt, 0); want != s.now {
		s.before, s.now, s.left = s.now, want, want.Fade
	}
	if snap || s.now.Mesh != nil || s.before.Mesh != nil {
		s.left = 0
	}
	if scene.Background = s.now.Background; s.left > 0 {
		scene.Fading, scene.Fade = s.before.Background, float32(s.left/s.now.Fade)
	}
	if s.now.Mesh != nil {
		if s.id == 0 {
			s.id = content.NewModelIDs(1)
		}
		eye := scene.Camera.Position
		scene.Backdrop = append(scene.Backdrop, content.Model{ID: s.id, Mesh: s.now.Mesh, Transform: mgl64.Translate3D(eye[0], eye[1], eye[2])})
	}
}

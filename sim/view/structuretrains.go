package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/route"
	"footplate/sim/internal/journey"
)

// A structureTrain is a scripted train that is made of a route's structures and sounds, as a view shows it.
type structureTrain struct {
	*route.Consist
	script     int // its index among the scripted trains
	firstModel content.ModelID

	present bool
	moment  journey.Moment
}

func (v *View) addStructureTrains() {
	for i, t := range v.world.Traffic.Scripted {
		if t.Consist != nil {
			v.structureTrains = append(v.structureTrains, structureTrain{Consist: t.Consist, script: i, firstModel: content.NewModelIDs(len(t.Consist.Cars))})
		}
	}
}

// fillStructureTrains adds the cars that are in range.
func (v *View) fillStructureTrains(scene *content.Scene) {
	w := v.world
	for i := range v.structureTrains {
		t := &v.structureTrains[i]
		var age float64
		age, t.present = w.Traffic.ScriptedAge(t.script)
		if !t.present {
			continue
		}
		t.moment = w.Traffic.Scripted[t.script].Journey.At(age - v.lag)
		for j, car := range t.Cars {
			frame := w.Route().ChordAt(t.moment.Rail, t.moment.At+car.Rear, car.Span).Moved(mgl64.Vec3{0, 0, car.Ahead})
			if frame.Position.Sub(v.eye.Position).Len() < v.reach()+math.Abs(car.Span) {
				scene.Models = append(scene.Models, content.Model{ID: t.firstModel + content.ModelID(j), Mesh: car.Mesh, Transform: frame.Matrix()})
			}
		}
	}
}

// appendStructureTrains appends the sounds of such trains. Each comes from the part of its stretch
// that is nearest to the camera.
func (h *Hearing) appendStructureTrains(dst []content.Voice) []content.Voice {
	const radius = 10.0 // metres
	v, r := h.view, h.view.world.Route()
	id := firstLinesideVoice + content.VoiceID(len(r.SoundSources))
	for i := range v.structureTrains {
		t := &v.structureTrains[i]
		for _, s := range t.Sounds {
			id++
			volume, pitch := loudness(s.When, t.moment)
			if !t.present || volume == 0 {
				continue
			}
			at := mgl64.Clamp(v.eye.TrackPosition, t.moment.At+s.From, t.moment.At+s.To)
			frame := r.FrameAt(t.moment.Rail, at)
			voice := content.Voice{ID: id, Sound: s.Sound, Loop: true, Volume: volume, Pitch: pitch, Position: frame.Position, Radius: radius}
			voice.Velocity = frame.Forward.Mul(t.moment.Speed)
			dst = append(dst, voice)
		}
	}
	return dst
}

// loudness returns the volume and pitch of a sound of a train.
func loudness(when route.SoundOccasion, m journey.Moment) (volume, pitch float64) {
	const recordedAt, fullFrom = 25.0, 3.0 // m/s
	speed, gain := math.Abs(m.Speed), m.Speed*m.Acceleration
	switch {
	case when == route.Always:
		return 1, 1
	case when == route.Accelerating && gain <= 0, when == route.Braking && gain >= 0:
		return 0, 1
	}
	return min(speed/fullFrom, 1), speed / recordedAt
}

package view

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/sim/internal/particles"
)

// A showerKind is how rain or snow behaves and looks.
type showerKind struct {
	velocity mgl64.Vec3 // m/s, with a light wind
	reach    float64    // metres within which it is drawn
	density  float64    // particles in a cubic metre, at its heaviest
	width    float32    // metres
	opacity  float64
	flutter  float64 // metres from side to side
	exposure float64 // seconds of motion that blur into a streak
}

var showerKinds = [...]showerKind{
	{velocity: mgl64.Vec3{0.6, -8, 0.2}, reach: 12, density: 1.1, width: 0.008, opacity: 0.9, exposure: 0.035},
	{velocity: mgl64.Vec3{0.3, -1.2, 0.1}, reach: 14, density: 1.6, width: 0.05, opacity: 1, flutter: 0.12, exposure: 0.008},
}

const (
	// longestStreak, in metres, keeps rain at speed from becoming a wall of lines.
	longestStreak = 0.6
	// fastestEye is the m/s beyond which the camera has jumped, not moved.
	fastestEye = 200
)

// air is the particles round the camera.
type air struct {
	eye     particles.Eye
	roofs   *particles.Roofs
	showers [len(showerKinds)]*particles.Shower
	plumes  map[outletKey]*plume
}

// trackEye notes where the camera is and how it moves.
func (v *View) trackEye() {
	eye := &v.air.eye
	if v.dt > 0 {
		eye.Velocity = v.eye.Position.Sub(eye.Position).Mul(1 / v.dt)
		if eye.Velocity.Len() > fastestEye {
			eye.Velocity = mgl64.Vec3{}
		}
	}
	eye.Position, eye.Forward, eye.Up, eye.FOV, eye.Aspect = v.eye.Position, v.eye.Forward, v.eye.Up, cmp.Or(v.eye.FOV, usualFOV), v.aspect
}

// fillShowers adds the rain and snow.
func (v *View) fillShowers(scene *content.Scene) {
	a, weather := &v.air, v.world.Line.WeatherAt(v.eye.TrackPosition)
	for i, strength := range [...]float64{weather.Rain, weather.Snow} {
		f := &showerKinds[i]
		if a.showers[i] == nil && strength == 0 {
			continue
		}
		if a.showers[i] == nil {
			a.showers[i] = particles.NewShower(f.velocity, f.reach, v.world.Options.Seed)
		}
		a.showers[i].Step(v.dt, a.eye, strength*f.density, v.roofs())
		v.showShower(scene, a.showers[i], f)
	}
}

func (v *View) showShower(scene *content.Scene, s *particles.Shower, f *showerKind) {
	streak := v.air.eye.Velocity.Sub(f.velocity).Mul(f.exposure)
	streak = streak.Mul(min(longestStreak/streak.Len(), 1))
	p := content.Particle{Streak: mgl32.Vec3{float32(streak[0]), float32(streak[1]), float32(streak[2])}, Width: f.width, Colour: airColour(scene.Light, 1)}
	intoCab, cab := v.cabSpace()
	s.InView(v.air.eye, func(d *particles.Drop, nearness float64) {
		p.Position = d.Position
		if f.flutter > 0 {
			sin, cos := math.Sincos(float64(d.Serial) + 2*v.now)
			p.Position = p.Position.Add(mgl64.Vec3{sin, 0, cos}.Mul(f.flutter))
		}
		if q := intoCab.Mul4x1(p.Position.Vec4(1)); math.Abs(q[0]) < cab[0] && q[1] < cab[1] && math.Abs(q[2]) < cab[2] {
			return
		}
		p.Colour[3] = uint8(255 * f.opacity * min(4*nearness, 1))
		scene.Particles = append(scene.Particles, p)
	})
}

// cabSpace returns the matrix into the car that the camera is in, and its half width, height
// and half length. They are 0 if the camera is outside.
func (v *View) cabSpace() (mgl64.Mat4, mgl64.Vec3) {
	if v.world.Player == nil || !v.inCab() {
		return mgl64.Mat4{}, mgl64.Vec3{}
	}
	c := &v.consists[0]
	car := &c.spec.Cars[v.cab.car]
	return v.carPlace(c, v.cab.car).Inv(), mgl64.Vec3{car.Width / 2, car.Height, car.Length / 2}
}

// airColour returns a grey as it looks in the light from the whole sky.
func airColour(light content.Light, grey float32) (colour [4]uint8) {
	for i := range 3 {
		colour[i] = uint8(255 * grey * mgl32.Clamp(0.15+light.Ambient[i]+light.Diffuse[i]/3, 0, 1))
	}
	return colour
}

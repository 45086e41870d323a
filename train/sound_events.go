package train

import (
	"cmp"
	"math"
	"slices"

	"footplate/content"
	"footplate/train/internal/safety"
	"footplate/train/internal/sounds"
)

// hornStarts are the first of each horn's three roles.
var hornStarts = [...]sounds.Role{sounds.PrimaryStart, sounds.SecondaryStart, sounds.MusicStart}

func (s *Sounds) hearEvent(e Event) {
	on := e.To != 0
	switch e.Kind {
	case PowerMoved:
		s.hearHandle(0, sounds.PowerUp, e, s.train.spec.PowerNotches)
	case BrakeMoved:
		s.hearBrake(e, s.train.brakePlace(&Handles{Emergency: true}), s.train.spec.AirBrake)
	case LocoBrakeMoved:
		s.hearBrake(e, s.train.spec.LocoBrakeNotches+1, s.train.stock.Brake.LocoByAir)
	case ReverserMoved:
		s.playInCab(either(on, sounds.ReverserOn, sounds.ReverserOff))
	case BreakerMoved:
		if s.playInCab(sounds.BreakerMoved); on {
			s.playInCab(sounds.BreakerOn)
		}
	case CompressorRan:
		if s.cars[e.Car].compressorSince = s.now; !on {
			s.play(e.Car, sounds.CompressorEnd, 0)
		}
	case AirReleased:
		s.hearAir(e)
	case DoorsOpened:
		s.play(e.Car, either(Side(e.To) == Left, sounds.OpenLeft, sounds.OpenRight), 0)
	case DoorsClosed:
		s.play(e.Car, either(Side(e.To) == Left, sounds.CloseLeft, sounds.CloseRight), 0)
	case PilotLampLit:
		s.playInCab(either(on, sounds.PilotOn, sounds.PilotOff))
	case HornSounded, HornStopped:
		s.hearHorn(e.To-1, e.Kind == HornSounded)
	case SandersRan:
		s.hearSanders(e.Car, on)
	case SandersFailed:
		s.play(e.Car, sounds.SandStartEmpty, 0)
	case PantographMoved:
		s.play(e.Car, either(on, sounds.PantographUp, sounds.PantographDown), 0)
	case LightsSwitched:
		s.playInCab(sounds.LightSwitch)
	case WipersSwitched:
		s.playInCab(sounds.WiperSwitch)
	case SafetySound:
		s.play(e.Car, sounds.Safety, e.To)
	case SafetyLoop:
		s.hearSafetyLoop(e.To, 1-float64(e.From)/safety.Silent)
	case SafetySilenced:
		s.silence(e.Car, s.cars[e.Car].bank.Source(sounds.Safety, e.To))
	case SupervisionAlarm:
		if role, loops := s.supervisionSound(e.To); !loops {
			s.playInCab(role)
		}
	}
}

// hearHandle plays the click of a handle whose first role is up, and whose last notch is top.
func (s *Sounds) hearHandle(handle int, up sounds.Role, e Event, top int) {
	const continuous = 0.3 // the most seconds between the notches of one sweep
	cab := s.cars[e.Car].bank
	role := either(e.To > e.From, sounds.PowerUp, sounds.PowerDown) - sounds.PowerUp + up
	switch fast := role + 1; {
	case e.To == 0:
		role = sounds.PowerMin - sounds.PowerUp + up
	case e.To >= top:
		role = sounds.PowerMax - sounds.PowerUp + up
	case s.now-s.handlesMoved[handle] < continuous && cab.Source(fast, 0) != nil:
		role = fast
	}
	s.handlesMoved[handle] = s.now
	s.playInCab(role)
}

func (s *Sounds) hearBrake(e Event, emergency int, automatic bool) {
	s.hearHandle(1, sounds.BrakeUp, e, emergency)
	if automatic && e.To >= Service && e.To > e.From || !automatic && e.To < e.From {
		s.playInCab(sounds.PipeVent)
	}
}

func (s *Sounds) hearAir(e Event) {
	const (
		nearlyFull = 0.95 // of the cylinder's highest pressure
		oneBreath  = 1.0  // seconds within which releases are heard as one
	)
	role := sounds.ReleasePart
	if e.To == 0 {
		role = sounds.ReleaseFull
	} else if float64(e.From)*1e3 > nearlyFull*s.train.stock.Cars[e.Car].Air.EmergencyMax {
		role = sounds.ReleaseHigh
	}
	if !s.playing(e.Car, role, oneBreath) {
		s.play(e.Car, role, 0)
	}
}

// hearHorn plays what a horn plays once. One that loops is listed while it is on.
func (s *Sounds) hearHorn(horn int, on bool) {
	start, loops := hornStarts[horn], s.cars[s.train.spec.DriverCar].bank.HornLoops[horn]
	switch {
	case !on:
		s.playInCab(start + 2)
	case loops:
		s.hornsSince[horn] = s.now
	default:
		s.playInCab(start + 1)
	}
}

func (s *Sounds) hearSanders(car int, on bool) {
	s.play(car, either(on, sounds.SandStart, either(s.train.outOfSand(car), sounds.SandEmpty, sounds.SandEnd)), 0)
}

func (s *Sounds) hearSafetyLoop(index int, volume float64) {
	if i := slices.IndexFunc(s.safety, func(l safetyLoop) bool { return l.index == index }); i >= 0 {
		s.safety[i].last, s.safety[i].volume = s.now, volume
	} else if len(s.safety) < mostSafetyLoops {
		s.safety = append(s.safety, safetyLoop{index, s.now, s.now, volume})
	}
}

// supervisionSound returns the sound of a stage of the driver supervision device.
func (s *Sounds) supervisionSound(stage int) (role sounds.Role, loops bool) {
	d := &s.train.stock.Devices.Supervision
	if stage == 1 {
		return sounds.SupervisionAlert, d.AlertLoops
	}
	return sounds.SupervisionAlarm, d.AlarmLoops
}

func (s *Sounds) hearSprings(car int) {
	const swing, longest = 0.003, 10.0 // radians of roll that make the springs creak; seconds that a creak holds off the next
	c, roll := &s.cars[car], s.train.s.Cars[car].Body.Roll.At
	if math.Abs(roll-c.creakedAt) < swing {
		return
	}
	if role := either(roll < c.creakedAt, sounds.SpringLeft, sounds.SpringRight); !s.playing(car, role, longest) {
		s.play(car, role, 0)
	}
	c.creakedAt = roll
}

// A Call is a sound in the cab that the line calls for.
type Call sounds.Role

// The calls.
const (
	CallAdjust         = Call(sounds.Adjust) // the train stands too far from the mark
	CallRequestStop    = Call(sounds.RequestStop)
	CallRequestPass    = Call(sounds.RequestPass)
	CallRequestIgnored = Call(sounds.RequestIgnored) // the train is too long for the request stop
)

// Call plays a sound in the cab.
func (s *Sounds) Call(c Call) { s.playInCab(sounds.Role(c)) }

// SetPassAlarm says whether the driver is being reminded of a stop.
func (s *Sounds) SetPassAlarm(on bool) {
	if on && !s.passAlarm && s.train.spec.PassAlarm == PassAlarmOnce {
		s.playInCab(sounds.Halt)
	}
	s.passAlarm = on
}

// Touch plays the sounds of a touch area that has been let go.
func (s *Sounds) Touch(touch *Touch) {
	for _, index := range touch.Sounds {
		s.play(s.train.spec.DriverCar, sounds.Touch, index)
	}
}

// HearWindscreen plays the drops that have landed, and the passes that the wipers have begun, since the last call.
func (s *Sounds) HearWindscreen(w *Windscreen) {
	if w.landed != s.drops {
		s.playInCab(sounds.Raindrop)
	}
	if w.passes != s.wipes {
		s.playInCab(either(w.wet(), sounds.WetWipe, sounds.DryWipe))
	}
	s.drops, s.wipes = w.landed, w.passes
}

// Pointwork plays the clatter of a car's front or rear axle over points, on rails with a running sound.
func (s *Sounds) Pointwork(car int, front bool, run int) {
	const recordedAt = 12.5 // m/s
	bank, role := s.cars[car].bank, either(front, sounds.FrontPoints, sounds.RearPoints)
	s.startAtSpeed(car, cmp.Or(bank.Source(role, run), bank.Source(role, 0)), recordedAt)
}

// Announce plays a sound of the route's in a car. recordedAt is the m/s at
// which it has its own pitch, or 0 if speed does not matter.
func (s *Sounds) Announce(car int, sound *content.Sound, recordedAt float64) {
	const radius = 15
	if source := (sounds.Source{Sound: sound, Radius: radius}); recordedAt > 0 {
		s.startAtSpeed(car, &source, recordedAt)
	} else {
		s.start(car, &source, 1, 1)
	}
}

func (s *Sounds) startAtSpeed(car int, source *sounds.Source, recordedAt float64) {
	const lowestPitch, fullVolumePitch = 0.2, 0.5
	if pitch := math.Abs(s.train.s.Cars[car].Speed) / recordedAt; pitch >= lowestPitch {
		s.start(car, source, min(1, pitch/fullVolumePitch), pitch)
	}
}

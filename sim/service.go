package sim

import (
	"math"

	"footplate/route"
	"footplate/sim/internal/driver"
	"footplate/train"
	"footplate/train/controls"
)

// A Service is a train that is seen by the signals. It keeps the timetable, if it has a driver.
type Service struct {
	ServiceState
	*Direction // in which it faces

	Spec     *train.Spec
	Train    *train.Train
	IsPlayer bool
	Offset   float64 // seconds by which it runs ahead of the player's timetable
	Calls    []Call
	Nose     route.Follower   // at the front of the train
	Axles    []route.Follower // front and rear for each car
	supplies []train.Supply
	around   train.Surroundings
	airLevel float64         // the height, in whole metres, for which density was worked out
	density  float64         // of the air
	ability  *driver.Ability // nil until the computer first drives it
	spare    *spareTrain     // likewise
	tail     int             // the section of its last axle

	beaconsPassed int // by its front
}

// ServiceState is what changes as a service runs. The JSON names are a stored format.
type ServiceState struct {
	Presence presence `json:"presence"`
	Enters   float64  `json:"enters_s"` // when a waiting train is due at its call
	Age      int64    `json:"age_ticks"`

	TurnedBack bool `json:"turned_back,omitempty"`  // it faces against the route's direction
	GivesWayAt int  `json:"gives_way_at,omitempty"` // the section that it leaves to the player, who is coming towards it

	Section     int `json:"section"` // of its first axle
	Aspect      int `json:"aspect"`  // as it was on entering, or NoAspect
	Destination int `json:"destination"`

	StationState

	Computer    bool          `json:"computer"`
	Driver      driver.Driver `json:"driver"`
	Complying   bool          `json:"complying"`              // the safety system has the driver's attention
	StartingUp  bool          `json:"starting_up,omitzero"`   // the computer is making the train ready for the player
	TurningBack bool          `json:"turning_back,omitempty"` // the computer is to change ends at this terminus
	Backing     bool          `json:"backing"`                // it is setting back to a stop
	Waited      float64       `json:"waited_s"`               // at rest, away from a platform
	PassStop    float64       `json:"pass_stop_m"`            // the place of the train stop that it may pass while it is live
	CalledOn    int           `json:"called_on"`              // the permissive section that it may enter at red
}

type presence string

const (
	Waiting presence = "waiting"
	Running presence = "running"
	Gone    presence = "gone"
)

// Standstill is the speed below which a train is at rest.
const Standstill = 0.03 // m/s

// Running reports whether a train is on the line.
func (s *Service) Running() bool { return s.Presence == Running }

// Standing reports whether a train is at rest.
func (s *Service) Standing() bool { return math.Abs(s.Train.Speed()) < Standstill }

// GentleBraking is the m/s² at which any train can be stopped in comfort.
const GentleBraking = 0.4

// StoppingRoom returns the metres in which a train can be stopped in comfort, with no warning.
func (s *Service) StoppingRoom() float64 {
	const reactionTime = 5.0 // seconds
	speed := math.Abs(s.Train.Speed())
	return speed*reactionTime + speed*speed/(2*GentleBraking)
}

// held reports whether a train is at rest, and is not only still for an instant before it rolls back.
func (s *Service) held() bool {
	const steady = 0.01 // m/s²
	return s.Standing() && math.Abs(s.Train.Acceleration()) < steady
}

// overhang returns the metres from the train's front to its first axle.
func (s *Service) overhang() float64 { return s.Spec.Cars[0].Length/2 - s.Spec.Cars[0].Body.FrontAxle }

// axleAt returns the line position of an axle, counted from the front.
func (s *Service) axleAt(i int) float64 {
	body := &s.Spec.Cars[i/2].Body
	if i%2 == 0 {
		return s.Train.Position(i/2) + body.FrontAxle
	}
	return s.Train.Position(i/2) + body.RearAxle
}

// LastAxle returns the follower of the rearmost axle.
func (s *Service) LastAxle() *route.Follower { return &s.Axles[len(s.Axles)-1] }

// HasDriver reports whether anybody is in charge of a train. Cars with no driver have no calls.
func (s *Service) HasDriver() bool { return s.Spec.Driver != train.NoDriver }

// timetabled reports whether a train is one of the others that the computer drives.
func (s *Service) timetabled() bool { return !s.IsPlayer && s.HasDriver() }

// Span returns the lowest and highest positions of a train, as line positions of one way.
func (s *Service) Span(way float64) (low, high float64) {
	if way == s.Way {
		return s.Train.Rear(), s.Train.Front()
	}
	return -s.Train.Front(), -s.Train.Rear()
}

// tip returns the end of a train that points one way.
func (s *Service) tip(way float64) train.Tip {
	if way == s.Way {
		return train.Tip{Train: s.Train, End: train.FrontEnd}
	}
	return train.Tip{Train: s.Train, End: train.RearEnd}
}

// tipRail returns the rail under that end.
func (s *Service) tipRail(way float64) int {
	if way == s.Way {
		return s.Nose.Rail()
	}
	return s.LastAxle().Rail()
}

func (w *World) addService(t *train.Train, player bool, offset float64) *Service {
	s := &Service{Train: t, IsPlayer: player, Offset: offset, ServiceState: ServiceState{Presence: Waiting}}
	w.Formations.addUnit(t.Spec().Unit())
	w.Formations.refit(s)
	w.Services = append(w.Services, s)
	return s
}

// place puts a service on the line afresh. With no speed, one that is at a stop starts boarding.
func (w *World) place(s *Service, front float64, speed *float64, how controls.Start) {
	if speed != nil {
		s.Train.Place(front, *speed, how)
	} else {
		s.Train.Place(front, 0, how)
	}
	s.ServiceState = ServiceState{Presence: Running, Computer: s.Computer, TurnedBack: s.TurnedBack, Aspect: NoAspect, Destination: w.route.Destination}
	for _, d := range w.route.Destinations {
		if value := destinationFor(s, d, s.Way < 0); value >= 0 && s.Way*d.At <= front {
			s.Destination = value
		}
	}
	w.Line.FollowSwitches(s)
	s.Section = w.Signals.SectionOf(s)
	w.Stations.joinTimetable(s, speed == nil)
}

// follow brings the followers to where the train has got to, and deals with what they cross.
func (w *World) follow(s *Service) {
	s.Age++
	events := w.events[:0]
	for i := range s.Axles {
		events = s.Axles[i].Cross(events[:0], s.Way*s.axleAt(i), w.State.Thrown)
		for _, e := range events {
			if e.Kind == route.CrossedPointwork {
				w.addSound(SoundEvent{Kind: PointworkSound, Service: s, Index: e.Index, Axle: i})
			} else if e.Kind == route.CrossedAnnouncement {
				w.addSound(SoundEvent{Kind: WheelSound, Service: s, Index: e.Index, Axle: i})
			}
		}
	}
	w.Line.readTrack(s)
	events = s.Nose.Cross(events[:0], s.Way*s.Train.Front(), w.State.Thrown)
	for _, e := range events {
		w.cross(s, e)
	}
	w.events = events
	w.Signals.passBeacons(s)
	w.Signals.pass(s)
	w.accidents.checkTrackEnd(s)
}

// surroundings returns what a train needs to know for a step, besides the track.
func (w *World) surroundings(s *Service) *train.Surroundings {
	if level := math.Round(s.Nose.Height()); level != s.airLevel || s.density == 0 {
		s.airLevel = level
		_, s.density = w.Line.Air(level)
	}
	s.around = train.Surroundings{Gravity: w.route.Atmosphere.Gravity, AirDensity: s.density, Gauge: w.route.Gauge, Clock: w.Time()}
	s.around.Destination = s.Destination
	if s.IsPlayer {
		s.around.Line = playersLine{w}
		weather := w.Line.WeatherAt(s.Nose.At())
		s.around.Rain = max(weather.Rain, weather.Snow)
		s.around.Aspect, s.around.Next = w.Signals.SeenBy(s, s.Section).Aspect, w.Signals.SeenBy(s, s.Section+1)
		s.around.TrainAhead = w.gapAhead(s)
		if at, ok := w.Signals.preTrainAt(); ok && !s.TurnedBack && at > s.Train.Front() {
			s.around.TrainAhead = min(s.around.TrainAhead, at-s.Train.Front())
		}
	}
	return &s.around
}

// A SoundEvent is something that happened in this tick and can be heard. The running and flange sounds
// are not events: [route.Route.RailSoundsAt] gives them for any axle.
type SoundEvent struct {
	Kind    SoundKind
	Service *Service
	Index   int // into the route's list for the kind
	Axle    int
}

// SoundKind says what a [SoundEvent] is.
type SoundKind uint8

const (
	AnnouncementSound SoundKind = iota
	PointworkSound
	ArrivalSound
	WheelSound   // an axle has passed an announcement
	RequestSound // its index is a sound.Notice
)

func (w *World) addSound(c SoundEvent) {
	if !w.Carried {
		w.Sounds = append(w.Sounds, c)
	}
}

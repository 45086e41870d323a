package sim

import (
	"math"

	"footplate/route"
	"footplate/train"
)

// A World is a route with its trains at one moment. It is not safe for concurrent use.
//
// Its fields are for the packages under sim. A program reads a world through its methods, and
// changes it only with [World.Do] and [World.Step].
type World struct {
	Options  Options
	State    State      // with the state of each service, all that a save holds
	Player   *Service   // nil in a world with no train
	Services []*Service // the player's first, then the timetabled ones, then cars with no driver

	Line       Line
	Signals    Signals
	Stations   Stations
	Traffic    Traffic
	Formations Formations
	Computer   ComputerDriver
	Messages   MessageBoard
	Snapshots  Snapshots
	History    History
	Content    Content
	accidents  accidents
	scorer     scorer

	Steps     int64        // calls of Step; unlike the ticks, they are never wound back
	Resets    int          // counts the jumps and restores, after which a view starts again
	Carried   bool         // the player's train moves only by [World.Carry]
	Sounds    []SoundEvent // of the last tick
	Listen    func()       // if set, it is called after each step to take those sounds
	Recorders []Recorder

	route  *route.Route
	safety train.SafetySystem
	events []route.Event // reused from tick to tick
}

// A Recorder is told what happens to a world, so that it can write the run down.
type Recorder interface {
	Stepped()
	Doing(Input)    // before the input is carried out
	WriteSnapshot() // after a rewind
	// Restored says how many entries of the tally are left as they were by a restore.
	Restored(kept ListLengths)
}

// SwitchState says which switches are thrown. The JSON name is a stored format.
type SwitchState struct {
	Thrown []bool `json:"switches_thrown"`
}

// State is what changes as a world runs. The JSON names are a stored format.
type State struct {
	Ticks int64   `json:"ticks"`
	Epoch float64 `json:"epoch_s"` // the time of day at tick 0
	SwitchState
	Appeared []float64      `json:"scripted_appeared_s"` // or NotYet
	Spent    []OneTimeEvent `json:"events_spent,omitempty"`
	Tally    Tally          `json:"tally"`
	// Grace is the metres for which the player is not judged, having been resumed too near to
	// something that an edit may have put in the way.
	Grace float64 `json:"grace_m,omitempty"`
}

// Step advances the world by one [Tick]. It allocates only to log an event, and for the snapshot
// that it keeps every half minute for rewinding.
func (w *World) Step() {
	w.Steps++
	w.tick()
	if w.Listen != nil {
		w.Listen()
	}
	for _, r := range w.Recorders {
		r.Stepped()
	}
}

func (w *World) tick() {
	w.State.Ticks++
	w.Sounds = w.Sounds[:0]
	w.moveTrains()
	if w.Player != nil {
		w.Traffic.startScripted()
		w.heedSafety()
		w.Messages.update()
	}
	if w.Player != nil && !w.Carried {
		if w.State.Grace > 0 {
			w.scorer.spendGrace(w.Player)
		} else {
			w.scorer.judge(w.Player)
		}
		w.History.update()
	}
}

// moveTrains moves every train by a tick, and sets the signals.
func (w *World) moveTrains() {
	for _, s := range w.Services {
		w.Traffic.admit(s)
		if s.Running() && !(s.IsPlayer && w.Carried) {
			w.Computer.drive(s)
			s.Train.Step(TickSeconds, w.surroundings(s))
			s.Destination = s.Train.SafetyDestination(s.Destination)
			w.accidents.stopAtBuffers(s)
		}
	}
	w.accidents.collide()
	for i := 0; i < len(w.Services); i++ { // a jump station may take cars off the list
		s := w.Services[i]
		if s.Running() {
			w.follow(s)
			w.Stations.serve(s)
			w.Traffic.giveWay(s)
			w.Traffic.retire(s)
		}
	}
	w.Signals.update()
}

// Route returns the route that the world was made on.
func (w *World) Route() *route.Route { return w.route }

// Train returns the player's train, or nil. It is for reading: use [World.Do] to drive it.
func (w *World) Train() *train.Train {
	if w.Player == nil {
		return nil
	}
	return w.Player.Train
}

// Safety says which safety system the player's train has, and why.
func (w *World) Safety() train.SafetySystem { return w.safety }

// Time returns the seconds since midnight of the first day.
func (w *World) Time() float64 { return w.State.Epoch + w.Elapsed() }

// Elapsed returns the simulated seconds since the run began.
func (w *World) Elapsed() float64 { return float64(w.State.Ticks) / float64(TicksPerSecond) }

// setTime sets the time of day, leaving the elapsed time alone.
func (w *World) setTime(clock float64) { w.State.Epoch = clock - w.Elapsed() }

// Carry puts the front of the player's train at a track position, showing a speed in m/s. From
// then on the train moves only by Carry, while Step runs the rest of the world. It is for
// measuring how fast scenery is drawn.
func (w *World) Carry(at, speed float64) {
	if s := w.Player; s != nil {
		w.Carried, s.Computer = true, false
		s.Train.Carry(s.Way*at, speed)
		w.follow(s)
		w.Signals.update()
	}
}

// chance returns a number from 0 up to 1 that depends only on the seed, the tick and a topic,
// so that chance needs no state of its own.
func (w *World) chance(topic int) float64 {
	x := w.Options.Seed
	for _, part := range [...]uint64{uint64(w.State.Ticks), uint64(topic)} {
		x = (x ^ part) + 0x9e3779b97f4a7c15
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		x ^= x >> 31
	}
	return math.Ldexp(float64(x>>11), -53)
}

// SetClock sets the time of day of a world with no train, in seconds since midnight.
func (w *World) SetClock(clock float64) {
	if w.Player == nil {
		w.setTime(clock)
	}
}

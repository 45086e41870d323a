package train

import "footplate/train/internal/safety"

// Event is something that happened in a tick and can be heard. Sounds that
// last are driven by the state in CarStatus, or by events that each tick repeats,
// so a jump or a restored save never leaves a loop playing twice.
type Event struct {
	Kind     EventKind
	Car      int
	From, To int
}

// EventKind says what an Event is, and what its From and To mean. For things
// that are either off or on, they are 0 and 1.
type EventKind uint8

// The kinds of event.
const (
	PowerMoved       EventKind = iota // notches
	BrakeMoved                        // as brakeNotchLinear counts them
	LocoBrakeMoved                    // notches
	ReverserMoved                     // -1, 0 or 1
	BreakerMoved                      // on while power is being taken
	CompressorRan                     // off or on
	AirReleased                       // the cylinder began to fall from From kPa; To is 0 for a full release, else 1
	DoorsOpened                       // began to; To is the Side
	DoorsClosed                       // began to; To is the Side
	PilotLampLit                      // off or on; it is on when all doors are shut
	HornSounded                       // To is the horn, 1 to 3
	HornStopped                       // likewise
	SandersRan                        // off or on
	PantographMoved                   // on is up
	LightsSwitched                    // settings
	WipersSwitched                    // settings
	SandersFailed                     // they were asked for, and there is no sand
	SafetySound                       // To is the index of a sound that plays once
	SafetyLoop                        // To is the index of a sound that loops while each tick repeats this; From is how much quieter, in ten-thousandths
	SafetySilenced                    // To is the index of a sound that plays once, and is to be cut short
	SupervisionAlarm                  // To is 1 for the alert and 2 after the penalty; From equals To on the ticks that repeat a loop
	Derailed
	Struck // a buffer or another train; From is the closing speed in km/h
)

// Events returns what happened in the last Step, and in commands before it.
// The slice is valid until the next Step.
func (t *Train) Events() []Event { return t.events }

func (t *Train) emit(e Event) { t.gathering = append(t.gathering, e) }

func (t *Train) emitSwitch(kind EventKind, car int, on bool) {
	t.emit(Event{kind, car, safety.Bit(!on), safety.Bit(on)})
}

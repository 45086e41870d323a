package train

import (
	"footplate/train/internal/safety"
	"footplate/train/internal/stock"
)

// button is the time in seconds for which a button will stay down.
type button float64

const (
	heldDown  button = 1e9
	tapTime   button = 0.2
	blastTime button = 1 // a tap of the horn

	musicHorn = 3
)

func (b button) down() bool { return b > 0 }

// use applies an action, and reports whether that pressed a button that was up.
func (b *button) use(a Action, tap button) bool {
	was := b.down()
	*b = [...]button{Tap: tap, Press: heldDown, Release: 0}[min(a, Release)]
	return b.down() && !was
}

// step reports whether a tap has just ended.
func (b *button) step(dt float64) bool {
	if *b <= 0 || *b == heldDown {
		return false
	}
	*b = max(0, *b-button(dt))
	return *b == 0
}

type buttons struct {
	Horns   [3]button `json:"horns_s"`
	Doors   [2]button `json:"doors_s"`
	Sanders button    `json:"sanders_s"`
	Pedal   button    `json:"pedal_s"`
	Tapped  Key       `json:"tapped_key"`
	Tap     button    `json:"tap_s"`
}

func (t *Train) useButton(c Command) {
	b := &t.s.Buttons
	switch c.Control {
	case Horn:
		t.useHorn(clamp(c.Value, 1, musicHorn), c.Action)
	case ToggleDoors:
		side := Side(clamp(c.Value, int(Left), int(Right)))
		if b.Doors[side].use(c.Action, tapTime) || c.Action == Tap {
			t.toggleDoors(side)
		}
	case Sanders:
		if b.Sanders.use(c.Action, blastTime) || c.Action == Tap {
			t.pressSanders()
		}
	case Supervision:
		if b.Pedal.use(c.Action, tapTime); b.Pedal.down() {
			t.pressPedal()
		}
	case SafetyKey:
		if c.Value >= int(safety.KeyS) && c.Value <= int(safety.KeyP) {
			t.useKey(Key(c.Value), c.Action)
		}
	}
}

func (t *Train) useHorn(n int, a Action) {
	horn := &t.s.Buttons.Horns[n-1]
	was := horn.down()
	switch {
	case n != musicHorn:
		horn.use(a, blastTime)
	case a != Release: // the music horn plays from one press to the next
		*horn = heldDown * button(truth(!was))
	}
	if horn.down() && !was {
		t.emit(Event{Kind: HornSounded, Car: t.spec.DriverCar, To: n})
	} else if was && !horn.down() {
		t.emit(Event{Kind: HornStopped, Car: t.spec.DriverCar, To: n})
	}
}

// horn returns the lowest-numbered horn that is sounding, or 0.
func (t *Train) horn() int {
	for i, h := range t.s.Buttons.Horns {
		if h.down() {
			return i + 1
		}
	}
	return 0
}

func (t *Train) useKey(k Key, a Action) {
	system, b := t.setup.Safety, &t.s.Buttons
	if system == nil {
		return
	}
	if b.Tap.down() && (a == Tap || k == b.Tapped) {
		system.Key(b.Tapped, false)
		b.Tap = 0
	}
	if system.Key(k, a != Release); a == Tap {
		b.Tapped, b.Tap = k, tapTime
	}
}

func (t *Train) stepButtons(dt float64) {
	b := &t.s.Buttons
	for i := range b.Horns {
		if b.Horns[i].step(dt) {
			t.emit(Event{Kind: HornStopped, Car: t.spec.DriverCar, To: i + 1})
		}
	}
	b.Doors[Left].step(dt)
	b.Doors[Right].step(dt)
	b.Sanders.step(dt)
	b.Pedal.step(dt)
	if b.Tap.step(dt) && t.setup.Safety != nil {
		t.setup.Safety.Key(b.Tapped, false)
	}
}

func (t *Train) useSwitch(c Command) {
	s, cab := &t.s, t.spec.DriverCar
	switch c.Control {
	case StepHeadlights:
		was := s.Headlights
		s.Headlights = (was + 1) % (t.stock.Devices.Headlights + 1)
		t.emit(Event{LightsSwitched, cab, was, s.Headlights})
	case StepWipers:
		const constant = 2
		if to := clamp(s.Wipers+c.Value, 0, constant); to != s.Wipers {
			t.emit(Event{WipersSwitched, cab, s.Wipers, to})
			s.Wipers = to
		}
	case TogglePantograph, SetPantograph:
		if c.Control == SetPantograph && s.PantographUp == (c.Value != 0) {
			return
		}
		s.PantographUp = !s.PantographUp
		for i := range t.stock.Cars {
			if t.stock.Cars[i].Pantograph {
				t.emitSwitch(PantographMoved, i, s.PantographUp)
			}
		}
	}
}

// live reports whether the motors have current. A train with no collectors carries its own power.
func (t *Train) live() bool {
	selfPowered := true
	for i := range t.stock.Cars {
		c, supply := &t.stock.Cars[i], t.track[i].Supply
		if c.Pantograph && t.s.PantographUp && (supply == nil || supply.Overhead.Volts != 0) ||
			c.Shoe && (supply == nil || supply.ThirdRail.Volts != 0 || supply.FourthRail.Volts != 0) {
			return true
		}
		selfPowered = selfPowered && !c.Pantograph && !c.Shoe
	}
	return selfPowered
}

type sandState struct {
	On    bool    `json:"on"`
	Timer float64 `json:"timer_s"` // left of a shot, or spent slipping
	Level float64 `json:"level"`
	Shots int     `json:"shots"`
}

func (t *Train) outOfSand(car int) bool {
	sand := &t.s.Cars[car].Sand
	if t.stock.Cars[car].Sanders.Kind == stock.SandShots {
		return sand.Shots == 0
	}
	return sand.Level == 0
}

func (t *Train) pressSanders() {
	for i := range t.s.Cars {
		sand, d := &t.s.Cars[i].Sand, &t.stock.Cars[i].Sanders
		if d.Kind != stock.NoSanders && t.outOfSand(i) {
			t.emit(Event{Kind: SandersFailed, Car: i})
		}
		switch {
		case d.Kind == stock.SandToggled:
			sand.Timer = truth(sand.Timer == 0)
		case d.Kind == stock.SandShots && sand.Shots > 0 && sand.Timer == 0:
			sand.Shots, sand.Timer = sand.Shots-1, d.ShotTime
		}
	}
}

// sand runs car i's sanders and returns the factor by which they improve its grip.
func (t *Train) sand(i int, dt float64) float64 {
	const sandedGrip, runOn = 2, 3 // s of automatic sanding after the slip ends
	car, d := &t.s.Cars[i], &t.stock.Cars[i].Sanders
	sand, on := &car.Sand, false
	switch d.Kind {
	case stock.NoSanders:
		return 1
	case stock.SandWhileHeld:
		on = t.s.Buttons.Sanders.down()
	case stock.SandToggled:
		on = sand.Timer > 0
	case stock.SandShots:
		sand.Timer = max(0, sand.Timer-dt)
		on = sand.Timer > 0
	case stock.SandOnSlip:
		if !car.Slipping && !car.Sliding {
			sand.Timer = max(0, sand.Timer-dt)
		} else if sand.Timer += dt; sand.On || sand.Timer >= d.Reaction {
			sand.Timer, on = runOn, true
		}
		on = on || sand.On && sand.Timer > 0
	}
	if on && d.Kind != stock.SandShots {
		on = sand.Level > 0
		sand.Level = max(0, sand.Level-d.Rate*dt)
	}
	if on != sand.On {
		t.emitSwitch(SandersRan, i, on)
	}
	if sand.On = on; on {
		return sandedGrip
	}
	return 1
}

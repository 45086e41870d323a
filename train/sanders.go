package train

import "footplate/train/internal/stock"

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
			t.emit(event{Kind: sandersFailed, Car: i})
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
		t.emitSwitch(sandersRan, i, on)
	}
	if sand.On = on; on {
		return sandedGrip
	}
	return 1
}

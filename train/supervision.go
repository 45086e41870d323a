package train

import (
	"math"

	"footplate/train/internal/stock"
)

// supervision is the state of train.xml's driver supervision device, which
// works whatever the safety system.
type supervision struct {
	Idle    float64 `json:"idle_s"`
	Tripped bool    `json:"tripped"`
	Stood   float64 `json:"stood_s"` // at rest since it tripped
	Stage   int     `json:"stage"`   // 0 quiet, 1 alert, 2 tripped
}

// proveAwake is told of each handle that moves.
func (t *Train) proveAwake(by stock.Proof) {
	if want := t.stock.Devices.Supervision.Proof; want == by || want == stock.ByAnyHandle {
		t.s.Supervision.Idle = 0
	}
}

func (t *Train) pressPedal() {
	d, s := &t.stock.Devices.Supervision, &t.s.Supervision
	if s.Tripped && s.Stood < d.Stand {
		return
	}
	if s.Tripped || d.Proof >= stock.ByKey || t.pedalDue() {
		*s = supervision{}
	}
}

// pedalDue reports whether the alarm is sounding or is about to.
func (t *Train) pedalDue() bool {
	const notice = 0.5 // s
	d := &t.stock.Devices.Supervision
	return d.Penalty != stock.NoSupervision && t.s.Supervision.Idle > max(0, d.Alarm-notice)
}

func (t *Train) supervise(demand *Handles, dt float64) {
	d, s := &t.stock.Devices.Supervision, &t.s.Supervision
	if d.Penalty == stock.NoSupervision {
		return
	}
	standing := math.Abs(t.Speed()) < creepSpeed
	switch {
	case s.Tripped:
		s.Stood = (s.Stood + dt) * truth(standing)
	case standing || d.Proof == stock.ByHeldKey && t.s.Buttons.Pedal.down():
		s.Idle = 0
	default:
		s.Idle += dt
		s.Tripped = s.Idle >= d.Alarm+d.Grace
	}
	stage := int(truth(s.Idle >= d.Alarm))
	if s.Tripped {
		stage = 2
		demand.cutPower()
		if d.Penalty == stock.AppliesBrake {
			demand.Brake = t.stock.Handles.Brake.Notches
		}
		demand.Emergency = demand.Emergency || d.Penalty == stock.AppliesEmergency
	}
	if stage > 0 && stage != s.Stage {
		t.emit(event{supervisionAlarmed, t.spec.DriverCar, s.Stage, stage})
	}
	s.Stage = stage
}

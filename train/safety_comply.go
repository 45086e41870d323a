package train

import (
	"footplate/train/controls"
	"footplate/train/safety"
)

// request is what the safety system last asked of a computer driver, and when.
type request struct {
	Key   controls.Key   `json:"key"`
	Set   safety.Setting `json:"setting"`
	Since float64        `json:"since_s"`
	Held  bool           `json:"held,omitzero"` // the computer has the key down
}

// Comply works the safety system for a computer driver, who calls it at each decision, and
// leaves the handles alone while it returns true.
func (t *Train) Comply() (busy bool) {
	if t.supervision.pedalDue() || t.s.Supervision.Tripped {
		t.Apply(controls.Command{Control: controls.Supervision})
	}
	if t.assistant == nil || !t.assistant.Assists() || t.engines.advise(&safety.Advice{}) {
		return t.FollowAdvice()
	}
	t.LetGo()
	h := t.s.Driver
	busy = t.assistant.Assist(&h)
	h.Power, h.Brake = clamp(h.Power, 0, t.spec.PowerNotches), clamp(h.Brake, 0, t.spec.BrakeNotches)
	h.LocoBrake = clamp(h.LocoBrake, 0, t.spec.LocoBrakeNotches)
	if t.spec.SingleHandle && h.Braking() {
		h.Power = 0
	}
	t.handles.set(h)
	return busy
}

// acknowledgingBrake returns the lowest brake notch at which a warning can be acknowledged.
func (s *Spec) acknowledgingBrake() int {
	v := s.vehicleFigures()
	return max(v.FirstBrake, v.CancelNotch-safety.Bit(v.HoldBrake))
}

// FollowAdvice does what Advice asks, after a driver's reaction time: it sets the handles and
// presses the key. It reports whether the handles must stay as they are.
func (t *Train) FollowAdvice() (busy bool) {
	const reaction = 0.7 // s
	a, seen := t.Advice(), &t.s.Request
	if a.Key != seen.Key || a.Set != seen.Set {
		t.LetGo()
		*seen = request{Key: a.Key, Set: a.Set, Since: t.s.Time}
	}
	if t.s.Time-seen.Since < reaction {
		return a.Set != safety.AnySetting
	}
	if a.Set != safety.AnySetting {
		h := t.s.Driver
		h.CutPower()
		switch {
		case a.Set == safety.SecuredNeutral:
			t.handles.setEmergency(&h)
		case a.Set == safety.Braked && !h.Emergency:
			t.handles.setBrake(&h, max(h.Brake, t.spec.acknowledgingBrake()))
		default:
			t.handles.setBrake(&h, t.spec.BrakeNotches)
		}
		if a.Set != safety.Braked {
			h.Reverser = safety.Bit(a.Set == safety.BrakedForward)
		}
		if h != t.s.Driver {
			t.handles.set(h)
			return true // the key waits, since a plug-in inside another hears of the handles a tick late
		}
	}
	if a.Hold {
		t.Apply(controls.KeyCommand(a.Key, controls.Press))
		seen.Held = true
	} else if a.Key != controls.NoKey {
		t.Apply(a.Command())
		seen.Since = t.s.Time
	}
	return a.Set != safety.AnySetting
}

// LetGo releases the key that Comply is holding down, if there is one.
func (t *Train) LetGo() {
	if seen := &t.s.Request; seen.Held {
		seen.Held = false
		t.Apply(controls.KeyCommand(seen.Key, controls.Release))
	}
}

// OverrideStop does what a driver must to pass a live train stop with authority, where the
// safety system has a key for that. Under the others the train is tripped, and then reset.
func (t *Train) OverrideStop() {
	if set, ok := t.system.(safety.Overrider); ok && set.OverrideKey() != controls.NoKey {
		t.Apply(controls.KeyCommand(set.OverrideKey(), controls.Tap))
	}
}

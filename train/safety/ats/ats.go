// Package ats is openBVE's built-in Japanese safety set: ATS-SN, ATS-P, ATC and
// the deadman device. One of the first three protects the train at a time.
package ats

import (
	"encoding/json"
	"math"

	"footplate/content/units"
	"footplate/train/controls"
	"footplate/train/safety"
)

// Fitted says which devices a train has.
type Fitted struct {
	SN, P, ATC, Deadman bool
	AutomaticATC        bool // it switches between ATS and ATC by itself
}

// Sound indices.
const (
	soundBell = iota
	soundChime
	soundDing
	soundToATS
	soundToATC
	soundDeadman
)

const testTime = 3 // s

type mode int

// Saves hold these numbers, so a new one goes at the end.
const (
	modeSN mode = iota
	modeP
	modeATC
	modeDisabled // by the driver
	modeWaiting  // until the emergency brake is released
	modeTesting
)

type state struct {
	Mode    mode             `json:"mode"`
	Placed  bool             `json:"placed"` // not yet stepped
	Test    safety.Countdown `json:"test_s"`
	SN      sn               `json:"sn"`
	P       pattern          `json:"p"`
	ATC     atc              `json:"atc"`
	Deadman deadman          `json:"deadman"`

	Keys       safety.Keys `json:"keys"`
	Cues       safety.Cues `json:"cues"`
	Position   float64     `json:"position_m"`
	Blink      bool        `json:"blink"`
	ConstSpeed bool        `json:"const_speed"`
}

// System implements safety.System.
type System struct {
	fitted  Fitted
	vehicle safety.Vehicle
	state
}

// New returns the set for one train.
func New(v safety.Vehicle, f Fitted) *System { return &System{fitted: f, vehicle: v} }

func (s *System) Name() string                    { return "ats" }
func (s *System) MarshalJSON() ([]byte, error)    { return json.Marshal(&s.state) }
func (s *System) UnmarshalJSON(data []byte) error { return safety.Restore(&s.state, data) }
func (s *System) Key(k controls.Key, down bool)   { s.Keys.Set(k, down) }

// Start keeps the route's speed limits, which are announced only at its beginning.
func (s *System) Start(how controls.Start) {
	s.state = state{Placed: true, P: pattern{Limits: s.P.Limits}, ATC: atc{Limits: s.ATC.Limits}}
	if how >= controls.StartSwitchedOff {
		s.Mode = modeWaiting
	}
}

func (s *System) on() bool { return s.Mode < modeDisabled }

func (s *System) Step(in *safety.Inputs, out *safety.Outputs) {
	s.Position, s.Blink = in.Position, int(2*in.Clock)%2 == 0
	s.stepPower(in, out)
	if s.on() {
		s.switchATC(in)
		s.stepDeadman(in, out)
	}
	switch s.Mode {
	case modeSN:
		s.stepSN(in, out)
	case modeP:
		s.stepP(in, out)
	case modeATC:
		s.stepATC(in, out)
	}
	h := &out.Handles
	if s.Mode != modeDisabled && (s.fitted.SN || s.fitted.ATC) && (h.Brake >= s.vehicle.FirstBrake || h.Emergency) {
		h.CutPower()
	}
	s.ConstSpeed, s.Keys.Struck, s.Placed = h.ConstSpeed, 0, false
	s.Cues.Flush(out)
}

// stepPower switches the set off, and on by way of its self-test.
func (s *System) stepPower(in *safety.Inputs, out *safety.Outputs) {
	if s.Keys.Pressed(controls.KeyE) {
		s.Mode, s.SN, s.Deadman = modeDisabled, sn{}, deadman{}
	} else if s.Keys.Pressed(controls.KeyD) && s.Mode == modeDisabled {
		s.Mode = modeWaiting
	}
	if s.Mode == modeWaiting && !in.Driver.Emergency {
		s.Mode, s.Test = modeTesting, testTime
		if !s.fitted.SN {
			s.Mode, s.Placed = modeSN, true
		}
	}
	if s.Mode != modeTesting {
		return
	}
	out.Handles.Emergency = true
	out.Loop(soundBell)
	s.Test.Expires(in.Dt)
	if !s.Test.Running() {
		s.Mode, s.SN, s.Placed = modeSN, sn{Stage: snChime}, true
		if s.fitted.P {
			s.Cues.Add(soundDing)
		}
	}
}

// Types of beacon. The negative ones are made by the route's loader.
const (
	beaconLong = iota
	beaconImmediate
	beaconDeparture
	beaconPattern
	beaconPatternStop

	beaconATCTrack       = -16777215
	beaconATCLimit       = -16777214
	beaconTemporaryLimit = -16777213
	beaconPermanentLimit = -16777212

	// For a train that runs towards lower track positions, whose own positions are negated.
	beaconBackwardATCLimit       = -16777211
	beaconBackwardTemporaryLimit = -16777210

	keepMode = -1 // a beacon's data, if it must not switch between ATS-SN and ATS-P
)

func (s *System) Beacon(b safety.Beacon) {
	switch b.Type {
	case beaconATCTrack:
		s.ATC.Track = b.Data
	case beaconATCLimit, beaconBackwardATCLimit:
		if s.fitted.ATC {
			s.ATC.Limits.add(b)
		}
	case beaconTemporaryLimit, beaconBackwardTemporaryLimit:
		if s.fitted.P {
			s.P.Limits.add(b)
		}
	case beaconPermanentLimit:
		s.P.Ceiling = float64(max(0, b.Data)) * units.KMH
	}
	if to := s.modeAfter(b); to != s.Mode {
		s.Cues.Add(soundDing)
		s.Mode, s.SN, s.P.Stage, s.P.Red = to, sn{}, pNormal, false
		if to == modeSN {
			s.SN.Stage = snChime
		}
	}
	switch {
	case s.Mode == modeSN && s.fitted.SN:
		s.beaconSN(b)
	case s.Mode == modeP:
		s.beaconP(b)
	}
}

// modeAfter returns the mode that a beacon leaves the set in. A tripped device stays in charge.
func (s *System) modeAfter(b safety.Beacon) mode {
	switch {
	case b.Data == keepMode:
	case s.Mode == modeP && s.P.Stage != pTripped && b.Type >= beaconLong && b.Type <= beaconDeparture:
		return modeSN
	case s.Mode == modeSN && s.fitted.P && s.SN.Stage != snTripped && (b.Type == beaconPattern || b.Type == beaconPatternStop):
		return modeP
	}
	return s.Mode
}

func (s *System) TripSpeed(b safety.Beacon) float64 {
	if m := s.modeAfter(b); m == modeSN && s.fitted.SN && s.tripsSN(b) || m == modeP && s.tripsP(b) {
		return 0
	}
	return math.Inf(1)
}

func (s *System) Advice() safety.Advice {
	a := safety.NoAdvice()
	switch s.Mode {
	case modeWaiting:
		if s.fitted.SN {
			a.Prompt, a.Set, a.Permitted = "Move the brake out of emergency to switch ATS on", safety.BrakedForward, 0
		}
	case modeTesting:
		a.Prompt, a.Permitted = "ATS is testing itself", 0
	case modeSN:
		s.adviseSN(&a)
	case modeP:
		s.adviseP(&a)
	case modeATC:
		a.Permitted = s.ATC.Advised
		if s.ATC.Stage != atcNormal {
			a.Intervene("ATC does not allow that speed")
		}
	}
	if key := s.wantedSwitch(); key != controls.NoKey && a.Set == safety.AnySetting && !s.fitted.AutomaticATC {
		a.Key, a.Prompt = key, "Switch to ATC"
		if key == controls.KeyC1 {
			a.Prompt = "Switch to ATS"
		}
	}
	if s.Deadman.Idle >= deadmanAlarm && a.Set == safety.AnySetting {
		a.Key, a.Prompt = controls.KeyA2, "Answer the deadman device"
		if s.Deadman.Idle >= deadmanBrake {
			a.Intervene("the deadman device was not answered")
		}
	}
	return a
}

// ForgetLine implements safety.LineMemory.
func (s *System) ForgetLine(signals bool) {
	s.P.Limits, s.ATC.Limits = nil, nil
	s.P.Red = s.P.Red && !signals
}

//go:build wasip1

// A warning system. A horn sounds at the magnet before a signal that is not green, and the brakes
// come on unless A1 is pressed within three seconds. Once the train stands, A1 releases them.
// It uses the British beacon, lamps and sound, so it works on the built-in line and train.
//
//	GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared -o warning.wasm *.go
//	footplate drive --safety warning.wasm
package main

import "math"

const name = "Warning system in Go"

const (
	magnet  = 44000
	green   = 4
	graceMS = 3000

	sunflower, brakeLamp = 7, 9
	horn                 = 2
)

const (
	quiet = iota
	warning
	answered
	braking
)

var (
	stage                    int
	driver                   Handles
	emergency, now, warnedAt int32
	standing                 bool

	answer, release = CString("Answer the warning"), CString("Release the brakes")
)

//go:wasmexport SetVehicleSpec
func setVehicleSpec(spec *VehicleSpec) { emergency = spec.BrakeNotches + 1 }

//go:wasmexport Initialize
func initialize(mode int32) { stage = quiet }

//go:wasmexport SetPower
func setPower(notch int32) { driver.Power = notch }

//go:wasmexport SetBrake
func setBrake(notch int32) { driver.Brake = notch }

//go:wasmexport SetReverser
func setReverser(position int32) { driver.Reverser = position }

//go:wasmexport SetBeaconData
func setBeaconData(beacon *BeaconData) {
	if beacon.Type == magnet && (stage == quiet || stage == answered) {
		if stage, warnedAt = warning, now; beacon.Signal >= green {
			stage = quiet
		}
	}
}

func wantsKey() bool { return stage == warning || stage == braking && standing }

//go:wasmexport KeyDown
func keyDown(key int32) {
	if key == KeyA1 && wantsKey() {
		stage = answered
	}
}

//go:wasmexport Elapse
func elapse(handles *Handles, state *VehicleState, panel *Panel, sounds *Sounds) {
	now, standing = state.Time, math.Abs(float64(state.Speed)) < 0.1
	if stage == warning && now-warnedAt >= graceMS {
		stage = braking
	}
	*handles = driver
	panel[sunflower], panel[brakeLamp], sounds[horn] = 0, 0, SoundStop
	switch stage {
	case warning:
		sounds[horn] = SoundLoop
	case answered:
		panel[sunflower] = 1
	case braking:
		panel[brakeLamp], handles.Power, handles.Brake = 1, 0, emergency
	}
}

//go:wasmexport Advise
func advise(advice *Advice) {
	if wantsKey() {
		advice.Key, advice.Prompt = KeyA1, Address(answer)
	}
	if stage == braking {
		if advice.Intervening = 1; standing {
			advice.Prompt = Address(release)
		}
	}
}

//go:wasmexport KeyPurpose
func keyPurpose(key int32) *byte {
	if key == KeyA1 {
		return answer
	}
	return nil
}

var swingRate float64

// swing is a strap that swings as the train speeds up and slows down. It remembers its own speed,
// which a formula cannot:
//
//	RotateXScript = warning.wasm?Swing, value, acceleration, delta
//
//go:wasmexport Swing
func swing(angle, acceleration, delta float64) float64 {
	const gravity, length, drag, longestStep = 9.81, 0.3, 0.8, 0.05
	delta = min(delta, longestStep)
	swingRate += ((acceleration*math.Cos(angle)-gravity*math.Sin(angle))/length - drag*swingRate) * delta
	return angle + swingRate*delta
}

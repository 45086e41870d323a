//go:build wasip1

package main

// This file is footplate.h for Go: version 1 of the interface. Copy it as it is, and see the
// header for what each thing means. Where C passes or returns a structure, Go has a pointer.

import (
	"structs"
	"unsafe"
)

//go:wasmexport FootplateVersion
func footplateVersion() int32 { return 1 }

//go:wasmexport FootplateName
func footplateName() *byte { return cName }

//go:wasmexport FootplateBuffer
func footplateBuffer() *float64 { return &buffer[0] }

var (
	cName  = CString(name)
	buffer [8192 / 8]float64
)

// CString returns text for Footplate to read. Keep it in a variable for as long as it is in use.
func CString(text string) *byte { return &[]byte(text + "\x00")[0] }

// Address returns a pointer as a structure's field holds it.
func Address(text *byte) uint32 { return uint32(uintptr(unsafe.Pointer(text))) }

// The keys.
const (
	KeyNone int32 = iota - 1
	KeyS
	KeyA1
	KeyA2
	KeyB1
	KeyB2
	KeyC1
	KeyC2
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
)

// The instructions in Sounds.
const (
	SoundStop     = -10000
	SoundLoop     = 0
	SoundPlay     = 1
	SoundContinue = 2
)

type (
	// Panel holds the values that a cab reads.
	Panel [1024]int32
	// Sounds holds an instruction for each of the train's numbered sounds.
	Sounds [256]int32
)

// VehicleSpec is ATS_VEHICLESPEC.
type VehicleSpec struct {
	_                                                    structs.HostLayout
	BrakeNotches, PowerNotches, AtsNotch, B67Notch, Cars int32
}

// VehicleState is ATS_VEHICLESTATE.
type VehicleState struct {
	_        structs.HostLayout
	Location float64 // m
	Speed    float32 // km/h
	Time     int32   // ms

	BcPressure, MrPressure, ErPressure, BpPressure, SapPressure, Current float32
}

// BeaconData is ATS_BEACONDATA.
type BeaconData struct {
	_            structs.HostLayout
	Type, Signal int32
	Distance     float32 // m
	Data         int32
}

// Handles is ATS_HANDLES.
type Handles struct {
	_                                     structs.HostLayout
	Brake, Power, Reverser, ConstantSpeed int32
}

// Advice is ATS_ADVICE.
type Advice struct {
	_            structs.HostLayout
	Prompt       uint32 // the Address of a CString
	Key, Handles int32
	Permitted    float32 // km/h
	Intervening  int32
}

// main is never run: a plug-in is a library.
func main() {}

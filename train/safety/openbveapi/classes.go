package openbveapi

import (
	"math"
	"strings"

	"footplate/content/plugin/disk"
	"footplate/content/plugin/dotnet/interp"
	"footplate/content/plugin/dotnet/library"
)

const space = "OpenBveApi.Runtime."

// The slots that are used by number. The order of all slots is a stored format.
const (
	loadPanel, loadAISupport, loadFailure = 9, 10, 11

	elapseHandles, elapseInterlock, elapseHeadlights = 2, 3, 4
	elapseDestination                                = 10

	aiHandles, aiResponse = 0, 2

	stationStopTime, stationStopMode = 3, 11
)

// record returns a class that has a property for each slot, and the given other members.
func record(name, fields string, others interp.Members) interp.Class {
	members := interp.Members{}
	for slot, field := range strings.Fields(fields) {
		property, _, _ := strings.Cut(field, ":")
		members["get_"+property+"()"] = interp.Getter(slot)
		members["set_"+property+"(*)"] = interp.Setter(slot)
	}
	return interp.Class{Name: space + name, Fields: fields, Members: members.With(others)}
}

// inOrder is a constructor whose arguments are the first slots.
func inOrder(c interp.Call) interp.Value {
	copy(c.A[0].R.Fields, c.A[1:])
	return interp.Value{}
}

// scaled gives the first slot in another unit.
func scaled(factor float64) interp.Func {
	return func(c interp.Call) interp.Value { return interp.Float(factor * c.Field(0).Float()) }
}

func recordClasses() []interp.Class {
	plain := interp.Members{".ctor(...)": inOrder}
	return []interp.Class{
		record("Speed", "MetersPerSecond:double", plain.With(interp.Members{"get_KilometersPerHour()": scaled(3.6), "get_MilesPerHour()": scaled(2.236936)})),
		record("Time", "Seconds:double", plain.With(interp.Members{"get_Milliseconds()": scaled(1000)})),
		record("SignalData", "Aspect:int Distance:double", plain),
		record("BeaconData", "Type:int Optional:int Signal:SignalData", plain),
		record("PrecedingVehicleState", "Location:double Distance:double Speed:Speed", plain),
		record("AIData", "Handles:Handles TimeElapsed:double Response:int", plain),
		record("VehicleState", "Location:double Speed:Speed BcPressure:double MrPressure:double ErPressure:double BpPressure:double "+
			"SapPressure:double Radius:double Cant:double Pitch:double RainIntensity:double Adhesion:double WheelSlip:bool",
			interp.Members{".ctor(double,Speed,*,*,*,*,*,double?,double?,double?)": inOrder}),
		record("Handles", "Reverser:int PowerNotch:int BrakeNotch:int LocoBrakeNotch:int ConstSpeed:bool HoldBrake:bool", interp.Members{
			".ctor(int,int,int,bool)":           interp.Filler(0, 1, 2, 4),
			".ctor(int,int,int,int,bool,bool?)": inOrder,
		}),
		record("VehicleSpecs", "PowerNotches:int BrakeType:int BrakeNotches:int HasHoldBrake:bool HasLocoBrake:bool Cars:int HeadlightStates:int", interp.Members{
			".ctor(int,BrakeTypes,int,bool,int)":           interp.Filler(0, 1, 2, 3, 5),
			".ctor(int,BrakeTypes,int,bool,bool,int,int?)": inOrder,
			"get_AtsNotch()": func(c interp.Call) interp.Value { return interp.Int(1 + c.Field(3).Int()) },
			"get_B67Notch()": func(c interp.Call) interp.Value {
				return interp.Int(int(math.RoundToEven(0.7 * float64(c.Field(2).N))))
			},
		}),
		record("ElapseData", "Vehicle:VehicleState PrecedingVehicle:PrecedingVehicleState Handles:Handles DoorInterlockState:int HeadlightState:int "+
			"TotalTime:Time ElapsedTime:Time Stations:object CameraViewMode:int CurrentLanguageCode:string Destination:int "+
			"DebugMessage:string DisableTimeAcceleration:bool BlockingInput:bool", interp.Members{
			".ctor(*,*,*,*,int,Time,Time,*,*,*,*)": inOrder,
			".ctor(*,*,*,*,Time,Time,*,*,*,int?)":  interp.Filler(0, 1, 2, 3, 5, 6, 7, 8, 9, 10),
			".ctor(*,*,*,Time,Time)":               interp.Filler(0, 1, 2, 5, 6),
		}),
		record("LoadProperties", "PluginFolder:string TrainFolder:string PlaySound:object PlayCarSound:object PlayMultipleCarSound:object "+
			"AddMessage:object AddScore:object OpenDoors:object CloseDoors:object Panel:int[] AISupport:int FailureReason:string", interp.Members{
			".ctor(string,string,*,*,PlayMultipleCarSoundDelegate,*,*,*,*)":                                                                      inOrder,
			".ctor(string,string,*,PlayCarSoundDelegate?,AddInterfaceMessageDelegate?,AddScoreDelegate?,OpenDoorsDelegate?,CloseDoorsDelegate?)": fillDelegates,
		}),
		stationClass(),
		record("SoundHandle", "MyValid:bool MyVolume:double MyPitch:double", interp.Members{
			".ctor()":            interp.Nothing,
			"get_Playing()":      interp.Getter(soundPlaying),
			"get_Stopped()":      func(c interp.Call) interp.Value { return interp.Bool(!c.Field(soundPlaying).Bool()) },
			"get_Volume()":       interp.Getter(soundVolume),
			"set_Volume(double)": interp.Setter(soundVolume),
			"get_Pitch()":        interp.Getter(soundPitch),
			"set_Pitch(double)":  interp.Setter(soundPitch),
			"Stop()": func(c interp.Call) interp.Value {
				*c.Field(soundPlaying) = interp.Bool(false)
				return interp.Value{}
			},
		}),
	}
}

// callbacks holds the delegates of LoadProperties, in the order of their slots after the two folders.
var callbacks = [...]struct {
	delegate, method, result string
	params                   []string
}{
	{"PlaySoundDelegate", "PlaySound", "SoundHandle", []string{"int", "double", "double", "bool"}},
	{"PlayCarSoundDelegate", "PlayCarSound", "SoundHandle", []string{"int", "double", "double", "bool", "int"}},
	{"PlayMultipleCarSoundDelegate", "PlayMultipleCarSound", "SoundHandle[]", []string{"int", "double", "double", "bool", "int[]"}},
	{"AddInterfaceMessageDelegate", "AddMessage", "void", []string{"string", "MessageColor", "double"}},
	{"AddScoreDelegate", "AddScore", "void", []string{"int", "string", "MessageColor", "double"}},
	{"OpenDoorsDelegate", "OpenDoors", "void", []string{"bool", "bool"}},
	{"CloseDoorsDelegate", "CloseDoors", "void", []string{"bool", "bool"}},
}

// fillDelegates stands for the older constructors of LoadProperties, which take fewer delegates.
func fillDelegates(c interp.Call) interp.Value {
	copy(c.A[0].R.Fields, c.A[1:3])
	for i, callback := range callbacks {
		*c.Field(2 + i) = c.Option(callback.delegate)
	}
	return interp.Value{}
}

func stationClass() interp.Class {
	mode := func(c interp.Call) StopMode { return StopMode(c.Field(stationStopMode).N) }
	return record("Station", "Name:string ArrivalTime:double DepartureTime:double StopTime:double ForceStopSignal:bool OpenLeftDoors:bool "+
		"OpenRightDoors:bool DefaultTrackPosition:double StopPosition:double ForwardTolerance:double BackwardTolerance:double StopMode:int "+
		"Type:int JumpTime:double JumpIndex:int ReopenDoor:double ReopenStationLimit:int InterferenceInDoor:double MaxInterferingObjectRate:int",
		interp.Members{
			".ctor()": func(c interp.Call) interp.Value {
				*c.Field(0) = c.Literal(nil)
				return interp.Value{}
			},
			".ctor(Station,double,double?,double?)": func(c interp.Call) interp.Value {
				const stopPosition = 8
				copy(c.A[0].R.Fields, c.Object(1).Fields)
				copy(c.A[0].R.Fields[stopPosition:], c.A[2:])
				return interp.Value{}
			},
			"PlayerStops()": func(c interp.Call) interp.Value { return interp.Bool(mode(c) != AllPass && mode(c) != PlayerPass) },
			"get_StopTime()": func(c interp.Call) interp.Value {
				const usual, longest = 15, 3600 // s
				seconds := c.Field(stationStopTime).Float()
				if mode(c) == AllPass {
					seconds = 0
				} else if seconds <= 0 || seconds > longest {
					seconds = usual
				}
				return interp.Float(seconds)
			},
		})
}

func typeClasses() []interp.Class {
	classes := []interp.Class{
		library.Enumeration(space+"CameraViewMode", "Interior InteriorLookAhead Exterior Track FlyBy FlyByZooming", 0),
		library.Enumeration(space+"VirtualKeys", KeyNames, 0),
		library.Enumeration(space+"InitializationModes", "OnService OnEmergency OffEmergency", -1),
		library.Enumeration(space+"HornTypes", "Primary Secondary Music", 1),
		library.Enumeration(space+"DoorStates", "None Left Right Both", 0),
		library.Enumeration(space+"DoorInterlockStates", "Unlocked Left Right Locked", 0),
		library.Enumeration(space+"BrakeTypes", "ElectromagneticStraightAirBrake ElectricCommandBrake AutomaticAirBrake", 0),
		library.Enumeration(space+"StationStopMode", "AllStop AllPass PlayerStop PlayerPass AllRequestStop PlayerRequestStop", 0),
		library.Enumeration(space+"StationType", "Normal ChangeEnds Terminal RequestStop Jump", 0),
		library.Enumeration(space+"AISupport", "None Basic Program", 0),
		library.Enumeration(space+"AIResponse", "None Short Medium Long", 0),
		library.Enumeration("OpenBveApi.Colors.MessageColor", "None Black Gray White Red Orange Green Blue Magenta", 0),
		{Name: space + "IRuntime", Base: "interface"},
		{Name: space + "IRawRuntime", Base: "interface", Implements: "IRuntime"},
		{Name: space + "IRawRuntime2", Base: "interface", Implements: "IRuntime"},
		{Name: "OpenBveApi.Path", Members: library.PathMembers().With(interp.Members{
			"CombineFile(string,string) CombineDirectory(string,string,bool?)": combine,
		})},
	}
	for _, callback := range callbacks {
		classes = append(classes, interp.Class{Name: space + callback.delegate, Base: "MulticastDelegate"})
	}
	return classes
}

// combine joins a folder and a relative path. The disk ignores letter case, so nothing is looked up.
func combine(c interp.Call) interp.Value {
	c.Reserve(40 * (len(c.Chars(0)) + len(c.Chars(1))))
	parts := strings.FieldsFunc(c.Text(1), func(r rune) bool { return r == '/' || r == '\\' })
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return c.NewString(disk.Absolute(c.Text(0) + `\` + strings.Join(parts, `\`)))
}

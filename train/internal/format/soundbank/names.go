package soundbank

import (
	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/train/internal/format/field"
)

// names are the sounds of a group, by each name that either format knows them by.
type names map[string]Role

// group is a section of sound.cfg, or a child of sound.xml's <CarSounds>.
type group struct {
	names names // if nil, the group holds only sounds of its role
	role  Role
}

func (g group) numbered() bool { return g.names == nil && g.role <= Touch }

// groups returns the groups by name. The formats share their names, as real files mix them.
func groups() map[string]group {
	springs := group{names: names{"Left": SpringLeft, "Right": SpringRight}}
	reverser := group{names: names{"On": ReverserOn, "Off": ReverserOff}}
	doors := group{names: names{
		"OpenLeft": OpenLeft, "OpenRight": OpenRight, "CloseLeft": CloseLeft, "CloseRight": CloseRight,
		"LeftOpen": OpenLeft, "RightOpen": OpenRight, "LeftClose": CloseLeft, "RightClose": CloseRight}}
	power := group{names: names{
		"Up": PowerUp, "UpFast": PowerUpFast, "Down": PowerDown, "DownFast": PowerDownFast,
		"Increase": PowerUp, "IncreaseFast": PowerUpFast, "Decrease": PowerDown, "DecreaseFast": PowerDownFast,
		"Apply": PowerUp, "Min": PowerMin, "Minimum": PowerMin, "Max": PowerMax, "Maximum": PowerMax}}
	return map[string]group{
		"Run": {role: Run}, "Flange": {role: Flange}, "Motor": {role: Motor}, "Touch": {role: Touch},
		"Ats": {role: Safety}, "Plugin": {role: Safety}, "Switch": {role: FrontPoints},
		"SwitchFrontAxle": {role: FrontPoints}, "PointFrontAxle": {role: FrontPoints},
		"SwitchRearAxle": {role: RearPoints}, "PointRearAxle": {role: RearPoints},
		"Loop": {role: Noise}, "Noise": {role: Noise}, "Rub": {role: Shoe}, "Shoe": {role: Shoe}, "Halt": {role: Halt},
		"Suspension": springs, "Spring": springs, "Door": doors, "Doors": doors, "Horn": {names: hornNames()},
		"MasterController": power, "PowerHandle": power, "Reverser": reverser, "ReverserHandle": reverser,
		"BrakeHandle": {names: names{
			"Apply": BrakeUp, "ApplyFast": BrakeUpFast, "Release": BrakeDown, "ReleaseFast": BrakeDownFast,
			"Min": BrakeMin, "Minimum": BrakeMin, "Max": BrakeMax, "Maximum": BrakeMax}},
		"Brake": {names: names{
			"BCReleaseHigh": ReleaseHigh, "BCRelease": ReleasePart, "BCReleaseFull": ReleaseFull, "BPDecomp": PipeVent,
			"ReleaseHigh": ReleaseHigh, "Release": ReleasePart, "ReleaseFull": ReleaseFull, "Application": PipeVent,
			"Emergency": Emergency, "EmergencyRelease": EmergencyRelease}},
		"Compressor": {names: names{
			"Attack": CompressorStart, "Start": CompressorStart, "Loop": CompressorLoop,
			"Release": CompressorEnd, "Stop": CompressorEnd, "End": CompressorEnd}},
		"Buzzer":      {names: names{"Correct": Adjust}, role: Adjust},
		"PilotLamp":   {names: names{"On": PilotOn, "Off": PilotOff}},
		"Breaker":     {names: names{"On": BreakerOn, "Off": BreakerMoved}},
		"Others":      {names: names{"Noise": Noise, "Shoe": Shoe, "Halt": Halt}},
		"RequestStop": {names: names{"Stop": RequestStop, "Pass": RequestPass, "Ignored": RequestIgnored}},
		"Windscreen":  {names: names{"RainDrop": Raindrop, "WetWipe": WetWipe, "DryWipe": DryWipe, "Switch": WiperSwitch}},
		"Headlights":  {names: names{"Switch": LightSwitch}},
		"Engine":      {names: names{"Start": EngineStart, "Idle": EngineIdle, "Full": EngineFull, "Stop": EngineStop}},
		"Pantograph":  {names: names{"Raise": PantographUp, "Lower": PantographDown}},
		"Coupler":     {names: names{"Couple": Couple, "Uncouple": Uncouple, "CoupleCab": CoupleInCab, "UncoupleCab": UncoupleInCab}},
		"Sanders": {names: names{
			"Activate": SandStart, "EmptyActivate": SandStartEmpty, "Loop": SandLoop, "DeActivate": SandEnd, "Empty": SandEmpty}},
		"DriverSupervisionDevice": {names: names{"Alert": SupervisionAlert, "Alarm": SupervisionAlarm, "Reset": SupervisionReset}},
	}
}

func hornNames() names {
	all := names{}
	for horn, start := range (names{"Primary": PrimaryStart, "Secondary": SecondaryStart, "Music": MusicStart}) {
		for part, step := range (names{"Start": 0, "": 1, "Loop": 1, "End": 2, "Attack": 0, "Release": 2, "Stop": 2}) {
			all[horn+part] = start + step
		}
	}
	return all
}

// index reads the number of a sound, and reports one that is none.
func (r *reader) index(text string, at diag.Pos) (index int, ok bool) {
	if _, numeric, _ := scan.ParseNumber(text); !numeric {
		r.ld.Errorf(at, diag.BadValue, "the sound has no index, and is ignored; give it a number from 0 up")
		return 0, false
	}
	ok = field.Whole(field.Value{Reporter: r.ld, At: at, Name: "the sound's index", Text: text}, &index, 0, MaxIndex)
	return index, ok
}

package train

import "strings"

// CommandOf returns the command that a cab's touch area gives, with the action
// Tap. It reports false for one that works nothing on a Train.
func CommandOf(touch TouchCommand) (Command, bool) {
	switch touch.Name {
	case "PowerAnyNotch":
		return Command{Control: SetPower, Value: max(0, touch.Option)}, true
	case "BrakeAnyNotch":
		return Command{Control: SetBrake, Value: max(0, touch.Option)}, true
	case "ReverserAnyPosition":
		return Command{Control: SetReverser, Value: clamp(touch.Option, -1, 1)}, true
	}
	word := map[string]string{
		"PowerIncrease": "POWER_UP", "PowerDecrease": "POWER_DOWN", "BrakeIncrease": "BRAKE_UP", "BrakeDecrease": "BRAKE_DOWN",
		"BrakeEmergency": "EB", "SingleEmergency": "EB", "HoldBrake": "HOLD",
		"LocoBrakeIncrease": "LOCO_BRAKE_UP", "LocoBrakeDecrease": "LOCO_BRAKE_DOWN",
		"SinglePower": "SINGLE_POWER", "SingleNeutral": "SINGLE_NEUTRAL", "SingleBrake": "SINGLE_BRAKE",
		"ReverserForward": "REVERSER_UP", "ReverserBackward": "REVERSER_DOWN", "DeviceConstSpeed": "CONST_SPEED",
		"DoorsLeft": "DOORS_LEFT", "DoorsRight": "DOORS_RIGHT",
		"HornPrimary": "HORN", "HornSecondary": "HORN2", "HornMusic": "HORN3",
		"Headlights": "HEADLIGHTS", "WiperSpeedUp": "WIPERS_UP", "WiperSpeedDown": "WIPERS_DOWN", "Sanders": "SAND",
		"RaisePantograph": "PANTOGRAPH_UP", "LowerPantograph": "PANTOGRAPH_DOWN", "DriverSupervisionDevice": "DSD",
	}[touch.Name]
	if key, ok := strings.CutPrefix(touch.Name, "Security"); ok {
		word = "KEY_" + key
	}
	c, err := ParseCommand(word)
	return c, err == nil
}

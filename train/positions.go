package train

import "slices"

// Positions returns the commands that put a handle in each of its positions on this train, from
// off to full, or from reverse to forward. The handle is SetPower, SetBrake, SetLocoBrake or
// SetReverser; any other control has none. The brake's run through the hold brake to emergency.
func (s *Spec) Positions(handle Control) (commands []Command) {
	first, last := 0, -1
	switch handle {
	case SetPower:
		last = s.PowerNotches
	case SetBrake:
		last = s.BrakeNotches
	case SetLocoBrake:
		last = s.LocoBrakeNotches
	case SetReverser:
		first, last = -1, 1
	}
	for value := first; value <= last; value++ {
		commands = append(commands, Command{Control: handle, Value: value})
	}
	if handle != SetBrake {
		return commands
	}
	if s.HoldBrake {
		commands = slices.Insert(commands, 1, Command{Control: HoldBrake})
	}
	return append(commands, Command{Control: Emergency})
}

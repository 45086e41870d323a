package train

import "strconv"

// HandleNames are the words that a display shows for the handles' positions.
// LocoBrake is empty on a train that has none.
type HandleNames struct{ Reverser, Power, Brake, LocoBrake string }

// HandleNames names the driver's handles, in the train's own words if it has them.
func (t *Train) HandleNames() HandleNames {
	h, n := &t.s.Driver, &t.names
	names := HandleNames{n.reverser[(h.Reverser+3)%3], n.power[h.Power], n.brake[(t.brakePlace(h)+1)%len(n.brake)], ""}
	if t.spec.LocoBrakeNotches > 0 {
		names.LocoBrake = n.loco[h.LocoBrake]
	}
	return names
}

// notchNames lists each handle's positions. The brake's begin with emergency.
type notchNames struct{ reverser, power, brake, loco []string }

func (s *Spec) notchNames() notchNames {
	list := func(prefix string, notches int, air bool) []string {
		if air {
			return []string{"REL", "LAP", "SRV"}
		}
		names := []string{"N"}
		for n := range notches {
			names = append(names, prefix+strconv.Itoa(n+1))
		}
		return names
	}
	h := &s.stock.Handles
	n := notchNames{
		reverser: []string{"N", "F", "R"},
		power:    list("P", s.PowerNotches, false),
		brake:    append([]string{"EMG"}, list("B", s.BrakeNotches, s.AirBrake)...),
		loco:     list("LB", s.LocoBrakeNotches, s.stock.Brake.LocoByAir),
	}
	if s.HoldBrake {
		n.brake = append([]string{"EMG", "HLD"}, n.brake[1:]...)
	}
	copy(n.reverser, h.ReverserNames)
	copy(n.power, h.Power.Names)
	copy(n.brake, h.Brake.Names)
	if len(h.Loco.Names) > len(n.loco) { // it may begin with emergency, as the train brake's does
		copy(n.loco, h.Loco.Names[1:])
	} else {
		copy(n.loco, h.Loco.Names)
	}
	if s.HoldBrake { // files name it before release, but the handle reaches it after
		n.brake[1], n.brake[2] = n.brake[2], n.brake[1]
	}
	return n
}

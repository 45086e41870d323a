package ats

import (
	"cmp"
	"slices"

	"footplate/content/units"
	"footplate/train/safety"
)

// limit is a speed that applies at, or from, a track position.
type limit struct {
	At    float64 `json:"at_m"`
	Speed float64 `json:"speed_ms"`
}

// limits are in order of position.
type limits []limit

// add reads a beacon's data: km/h in the low 12 bits, and metres in the 20 above.
func (l *limits) add(b safety.Beacon) {
	bits := uint32(b.Data)
	found := limit{At: float64(bits >> 12), Speed: float64(bits&0xFFF) * units.KMH}
	if b.Type == beaconBackwardATCLimit || b.Type == beaconBackwardTemporaryLimit {
		found.At = -found.At
	}
	i := l.after(found.At)
	if i > 0 && (*l)[i-1].At == found.At {
		(*l)[i-1] = found
	} else {
		*l = slices.Insert(*l, i, found)
	}
}

// after returns the index of the first limit beyond a position.
func (l limits) after(position float64) int {
	i, exact := slices.BinarySearchFunc(l, position, func(a limit, at float64) int { return cmp.Compare(a.At, at) })
	if exact {
		i++
	}
	return i
}

package route

import (
	"cmp"
	"math"
	"slices"

	"footplate/content/units"
)

// The types of the beacons that are added for ATC and ATS-P. Those that announce a limit all lie
// where the line begins, and their data is that of [LimitData].
const (
	BeaconATCTrack       = -16777215 // its data says what the track has from here on
	BeaconATCLimit       = -16777214 // announces a line speed under ATC
	BeaconTemporaryLimit = -16777213 // announces a point at which ATS-P enforces a speed
	BeaconPermanentLimit = -16777212 // its data is the km/h that ATS-P enforces from here on

	// These announce the same to a train that runs towards lower track positions. They have types of
	// their own, so that a plug-in does not take them for limits in the other direction.
	BeaconBackwardATCLimit       = -16777211
	BeaconBackwardTemporaryLimit = -16777210
)

// The data of a BeaconATCTrack.
const (
	ATCAbsent = iota
	ATCStarts
	ATCGoesOn
	ATCEnds
)

// LimitData returns km/h in the low 12 bits, and a track position, in metres, above them.
func LimitData(at, speed float64) int {
	const speedBits, positionBits = 12, 20
	kmh, metres := uint32(min(math.Round(units.ToKMH(speed)), 1<<speedBits-1)), uint32(min(math.Round(at), 1<<positionBits-1))
	return int(int32(kmh | metres<<speedBits))
}

// BackwardATC returns the beacons that give a train which runs towards lower track positions the
// same stretches of ATC, with the same limits. They are in the order in which it meets them.
func (r *Route) BackwardATC() (beacons []Beacon) {
	mirrored := [...]int{ATCAbsent: ATCAbsent, ATCStarts: ATCEnds, ATCGoesOn: ATCGoesOn, ATCEnds: ATCStarts}
	add := func(at float64, kind, data int) {
		beacons = append(beacons, Beacon{At: at, Type: kind, Data: data, Section: NextRed})
	}
	track := ATCAbsent
	for _, b := range r.Beacons {
		if b.Type == BeaconATCTrack && b.Data != track && b.Data >= ATCAbsent && b.Data <= ATCEnds {
			add(b.At, BeaconATCTrack, mirrored[track])
			track = b.Data
		}
	}
	if len(beacons) == 0 {
		return nil
	}
	add(r.End, BeaconATCTrack, mirrored[track])
	slices.Reverse(beacons)
	speed, from := math.Inf(1), math.Inf(-1)
	for _, l := range r.Limits {
		if l.Rail != 0 {
			continue
		}
		if l.At > from { // of two limits in one place, the first never holds
			add(r.End, BeaconBackwardATCLimit, LimitData(l.At, speed))
		}
		speed, from = l.Speed, l.At
	}
	add(r.End, BeaconBackwardATCLimit, LimitData(r.End, speed))
	slices.SortStableFunc(beacons, func(a, b Beacon) int { return cmp.Compare(b.At, a.At) })
	return beacons
}

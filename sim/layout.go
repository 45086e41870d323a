package sim

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"math"
	"slices"

	"footplate/content"
	"footplate/route"
	"footplate/sim/message"
	"footplate/sim/save/archive"
	"footplate/train"
)

// Content is the part of a world that describes its route and trains, so that a save can tell what has changed.
type Content struct {
	*World
	Digests []Digest
	cached  *Layout // nil until a file is written or opened
}

// A Layout gives the place and the name of all that a snapshot refers to by number, so that each
// can be found again in edited content. The JSON names are a stored format.
type Layout struct {
	Reverse      bool              `json:"reverse,omitempty"`
	Calls        []callLandmark    `json:"calls"`
	Sections     []Landmark        `json:"sections"`
	Switches     []SwitchLandmark  `json:"switches,omitempty"`
	Destinations []Landmark        `json:"destinations,omitempty"`
	HornPoints   []Landmark        `json:"horn_points,omitempty"`
	Scripted     []Landmark        `json:"scripted,omitempty"`
	Services     []serviceLandmark `json:"trains"`

	// Parts holds a fingerprint of each part of what was loaded, made in the way that Method numbers.
	Parts  map[message.Part]string `json:"parts"`
	Method int                     `json:"method"`
}

// FingerprintMethod must rise whenever the same content would give other fingerprints. Those of
// another method are ignored.
const FingerprintMethod = 1

// A Landmark is the name and place by which one thing is found again.
type Landmark struct {
	Name archive.Name `json:"name,omitempty"`
	At   float64      `json:"at_m"`
}

// Base returns the name and place of any kind of landmark.
func (m Landmark) Base() Landmark { return m }

// A callLandmark is at the line position of the player's stop.
type callLandmark struct {
	Landmark
	Stops bool    `json:"stops"`
	Due   float64 `json:"due_s"` // or route.NoTime
}

// A SwitchLandmark also says where its switch leads.
type SwitchLandmark struct {
	Landmark
	Rails   [2]int `json:"rails"`
	Initial int    `json:"initial"`
}

type serviceLandmark struct {
	Name    archive.Name  `json:"name"`
	Offset  float64       `json:"offset_s"`
	Outline train.Outline `json:"outline"`
}

// Layout returns the layout of what is loaded. It is made when it is first needed.
func (ct *Content) Layout() *Layout {
	if ct.cached != nil {
		return ct.cached
	}
	r, own := ct.route, ct.Player.Spec.Unit()
	l := &Layout{Reverse: r.Reverse, Parts: map[message.Part]string{}, Method: FingerprintMethod}
	for _, c := range ct.Line.callsFor(len(own.Cars), true) {
		due, timed := c.Due()
		if !timed {
			due = route.NoTime
		}
		l.Calls = append(l.Calls, callLandmark{Landmark{archive.Name(c.Name), c.Stop.At}, c.Booked, due})
	}
	for _, s := range r.Sections {
		l.Sections = append(l.Sections, Landmark{At: s.At})
	}
	for _, s := range r.Switches {
		l.Switches = append(l.Switches, SwitchLandmark{Landmark{archive.Name(s.Name), s.At}, s.Rails, s.Initial})
	}
	for _, d := range r.Destinations {
		l.Destinations = append(l.Destinations, Landmark{At: d.At})
	}
	for _, h := range r.HornPoints {
		l.HornPoints = append(l.HornPoints, Landmark{At: h.At})
	}
	for _, t := range ct.Traffic.Scripted {
		l.Scripted = append(l.Scripted, Landmark{archive.Name(t.Folder.Name()), t.Waypoints[0].At})
	}
	l.Services = []serviceLandmark{{archive.Name(own.Name), 0, own.Outline()}}
	for _, s := range ct.Traffic.Timetabled {
		l.Services = append(l.Services, serviceLandmark{archive.Name(s.Spec.Name), s.Offset, s.Spec.Outline()})
	}
	for _, p := range ContentParts {
		sum := sha256.New()
		p.write(ct, sum)
		l.Parts[p.Part] = hex.EncodeToString(sum.Sum(nil)[:8])
	}
	ct.cached = l
	return l
}

// ContentParts lists each part, with what writes its figures for a fingerprint.
var ContentParts = [...]struct {
	Part  message.Part
	write func(*Content, io.Writer)
}{
	{message.TrackPart, (*Content).writeTrack},
	{message.StationsPart, (*Content).writeStations},
	{message.SignalsPart, (*Content).writeSignals},
	{message.LimitsPart, (*Content).writeLimits},
	{message.BeaconsPart, (*Content).writeBeacons},
	{message.TrafficPart, (*Content).writeTraffic},
	{message.TrainPart, (*Content).writeTrain},
}

func (ct *Content) writeTrain(out io.Writer) {
	spec := ct.Player.Spec.Unit()
	spec.WriteFigures(out)
	for _, d := range ct.Digests[len(ct.route.Sources)+len(spec.Sources):] { // those of its plug-in's files
		fmt.Fprintln(out, d.Sum)
	}
}

// writeTrack writes only the places where a rail that trains can reach changes. The ends of the
// line are left out, because scenery moves them.
func (ct *Content) writeTrack(out io.Writer) {
	r := ct.route
	fmt.Fprintln(out, r.SegmentLength, r.Gauge, r.Reverse, r.Atmosphere, r.Buffers, ct.Line.electrified)
	if len(r.Rails[0].AdhesionFall) > 0 {
		fmt.Fprintln(out, r.Rails[0].AdhesionFall)
	}
	rails := []int{0}
	for _, s := range r.Switches {
		fmt.Fprintln(out, s.At, s.Rails, s.Trailing, s.Initial, s.Fixed)
		if s.Sprung {
			fmt.Fprintln(out, "sprung")
		}
		rails = append(rails, s.Rails[:]...)
	}
	slices.Sort(rails)
	type sample struct {
		laid   bool
		rail   train.Rail
		supply [3]route.PowerSupply
	}
	for _, rail := range slices.Compact(rails) {
		var last sample
		for i := range int(math.Round((r.End - r.Start) / r.SegmentLength)) {
			f := r.Follow(rail, r.Start+(float64(i)+0.5)*r.SegmentLength)
			var now sample
			if f.OnTrack() {
				now.laid = true
				now.rail = train.Rail{Gradient: f.Gradient(), Radius: f.Radius(), Cant: f.Cant(), Adhesion: f.Adhesion(), Accuracy: f.Accuracy()}
				for k, kind := range [...]route.Conductor{route.OverheadLine, route.ThirdRail, route.FourthRail} {
					now.supply[k] = r.PowerAt(rail, kind, f.At())
				}
			}
			if i == 0 {
				fmt.Fprintln(out, rail, now)
			} else if now != last {
				fmt.Fprintln(out, f.At(), now)
			}
			last = now
		}
	}
}

func (ct *Content) writeStations(out io.Writer) {
	fmt.Fprintln(out, ct.route.StartTime, ct.route.StartMode)
	if ct.route.TurnBack != nil {
		fmt.Fprintln(out, *ct.route.TurnBack)
	}
	for i := range ct.route.Stations {
		s := &ct.route.Stations[i]
		fmt.Fprintln(out, s.Name, s.At, s.End, s.Arrival, s.Departure, s.Dwell, s.Calling, s.Kind, s.JumpTo,
			s.Doors, s.Stops, s.Request, s.Load, s.Reopen, s.ReopenLimit, s.Obstruction, s.ObstructedAt)
		if s.Alighting > 0 {
			fmt.Fprintln(out, s.Alighting)
		}
	}
}

func (ct *Content) writeSignals(out io.Writer) {
	for _, s := range ct.route.Sections {
		fmt.Fprintln(out, s.At, s.ByValue, s.Permissive)
		if s.Station >= 0 {
			fmt.Fprintln(out, ct.route.Stations[s.Station].At)
		}
		for _, aspect := range s.Aspects {
			fmt.Fprintln(out, aspect, ct.route.AspectSpeed(aspect))
		}
	}
}

func (ct *Content) writeLimits(out io.Writer) {
	for _, l := range ct.route.Limits {
		fmt.Fprintln(out, l.At, l.Rail, l.Speed)
	}
}

func (ct *Content) writeBeacons(out io.Writer) {
	r := ct.route
	fmt.Fprintln(out, r.Destination, r.Destinations, r.HornPoints)
	for _, b := range r.Beacons {
		fmt.Fprintln(out, b.At, b.Type, b.Data, b.StopsAtRed)
		if b.Section >= 0 && b.Section < len(r.Sections) {
			fmt.Fprintln(out, r.Sections[b.Section].At)
		}
	}
}

func (ct *Content) writeTraffic(out io.Writer) {
	fmt.Fprintln(out, ct.route.OtherTrainLimit, ct.route.PreTrain)
	for _, s := range ct.Traffic.Timetabled {
		fmt.Fprintln(out, s.Offset)
		if s.Spec.Unit() != ct.Player.Spec.Unit() {
			s.Spec.Unit().WriteFigures(out)
		}
	}
	for i, t := range ct.route.OtherTrains {
		if spec := ct.Traffic.specOf(i); t.StandsAt != nil && spec != nil {
			fmt.Fprintln(out, *t.StandsAt, t.Reversed)
			spec.WriteFigures(out)
		}
	}
	for _, t := range ct.Traffic.Scripted {
		fmt.Fprintln(out, t.Appears, t.Trigger, t.Lifetime, t.Waypoints)
	}
}

// A Digest names one of the files that decide how a run goes, and its contents.
type Digest struct {
	File archive.Name `json:"file"`
	Sum  string       `json:"sum"`
}

// digestsOf reads the files now, for an author may edit them during the run. Line ends are
// left out, since copying between systems changes them.
func digestsOf(lists ...[]content.File) []Digest {
	var digests []Digest
	for _, f := range slices.Concat(lists...) {
		data, _ := f.Read() // one that has vanished counts as empty
		digests = append(digests, Digest{archive.Name(f.Name()), Fingerprint(bytes.ReplaceAll(data, []byte{'\r'}, nil))})
	}
	return digests
}

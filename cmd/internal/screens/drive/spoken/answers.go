package spoken

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"footplate/cmd/internal/system/speech"
	"footplate/cmd/internal/wording"
	"footplate/cmd/internal/wording/lang"
	"footplate/sim"
)

// A Question is something that the driver asks with a key.
type Question uint8

// The questions.
const (
	AskSpeed Question = iota
	AskSignal
	AskStation
	AskLimit
	AskAhead
	AskTrain // its handles, its doors and the gradient
)

// farthest is how many metres ahead a question looks.
const farthest = 5000.0

// Answer says the answer to a question.
func (n *Narrator) Answer(q Question) {
	var text string
	switch q {
	case AskSpeed:
		text = n.speed()
	case AskSignal:
		text = n.next(1, lang.Text("No signal ahead"), sim.SignalAhead)
	case AskStation:
		text = n.station()
	case AskLimit:
		text = speech.Join(n.limit(), n.next(1, "", sim.LimitAhead))
	case AskAhead:
		text = n.next(3, lang.Text("Nothing ahead"), sim.SignalAhead, sim.LimitAhead, sim.StopAhead, sim.StationAhead, sim.BufferAhead, sim.TrainAhead)
	case AskTrain:
		text = speech.Join(n.handles(), lang.Text(either(n.now.Doors == [2]float64{}, "Doors shut", "Doors open")), n.gradient())
	}
	n.tell("answer", speech.Reply, text)
}

// next words the nearest few features of some kinds.
func (n *Narrator) next(count int, ifNone string, kinds ...sim.FeatureKind) string {
	var parts []string
	for _, f := range n.world.AppendAhead(nil, farthest) {
		if f.Distance >= 0 && len(parts) < count && slices.Contains(kinds, f.Kind) {
			parts = append(parts, n.feature(f))
		}
	}
	if len(parts) == 0 {
		return ifNone
	}
	return speech.Join(parts...)
}

func (n *Narrator) speed() string {
	figure := whole(n.unit.Speed(math.Abs(n.now.Speed)))
	switch {
	case math.Abs(n.now.Speed) < sim.Standstill:
		return lang.Text("Stopped##the train is")
	case n.now.Speed < 0:
		return lang.Text("Speed {speed}, backward", figure)
	}
	return lang.Text("Speed {speed}", figure)
}

func (n *Narrator) limit() string {
	if math.IsInf(n.now.Limit, 1) {
		return lang.Text("No limit")
	}
	return lang.Text("The limit is {speed}", n.figure(n.now.Limit))
}

func (n *Narrator) station() string {
	s := &n.now.Station
	switch {
	case s.Station == nil:
		return lang.Text("No more stops")
	case s.Boarding && n.world.Ending() != "":
		return speech.Join(lang.Text("At {name}##a station", s.Name), lang.Text("The train ends here"))
	case s.Boarding:
		return speech.Join(lang.Text("At {name}##a station", s.Name), lang.Text("Departure in {duration}", duration(s.LeavesIn)))
	case s.Distance < 0:
		return lang.Text("{distance} past the mark at {name}", n.distance(-s.Distance), s.Name)
	}
	text := n.feature(sim.Feature{Kind: sim.StopAhead, Name: s.Name, Distance: s.Distance})
	switch {
	case s.Timed && s.Late > sim.GoodLateness:
		return speech.Join(text, lang.Text("{duration} late", duration(s.Late)))
	case s.Timed:
		return speech.Join(text, lang.Text("Due in {duration}", duration(max(-s.Late, 0))))
	}
	return text
}

func (n *Narrator) gradient() string {
	percent := math.Round(n.now.Gradient*1000) / 10
	if percent == 0 {
		return lang.Text("Level##gradient")
	}
	return lang.Text(either(percent > 0, "Uphill, {gradient} per cent", "Downhill, {gradient} per cent"), string(lang.AppendNumber(nil, math.Abs(percent), 1)))
}

// figure returns the number on the sign for a limit. Its unit would only make it slower to say.
func (n *Narrator) figure(limit float64) string { return whole(n.unit.Limit(limit)) }

// distance words metres in round figures, which are quick to say.
func (n *Narrator) distance(metres float64) string {
	length, step := n.unit.Length(metres), 1.0
	if length >= 300 {
		step = 50
	} else if length >= 30 {
		step = 10
	}
	count := int(math.Round(length/step) * step)
	if n.unit == wording.MPH {
		return lang.Count(count, "{n} yard", "{n} yards")
	}
	return lang.Count(count, "{n} metre", "{n} metres")
}

func duration(seconds float64) string {
	const longest = 120 // seconds that are not said as minutes
	if seconds >= longest {
		return lang.Count(int(math.Round(seconds/60)), "{n} minute", "{n} minutes")
	}
	return lang.Count(int(math.Round(seconds)), "{n} second", "{n} seconds")
}

func whole(x float64) string { return strconv.Itoa(int(math.Round(x))) }

// topicOf names a feature, so that news of it replaces older news that has not yet been said.
func topicOf(kind sim.FeatureKind, at float64) string {
	return fmt.Sprint(kind, "@", math.Round(at))
}

// Package wording puts the simulation's messages into words, in the player's units.
package wording

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"footplate/cmd/internal/wording/lang"
	"footplate/sim"
	"footplate/sim/message"
)

// Text returns a message in words.
func Text(m message.Message, unit SpeedUnit) string {
	sentence, known := english[m.ID]
	sentences, arrived := arrivals[m.ID]
	places := 0
	switch {
	case arrived:
		sentence, places = sentences[1+cmp.Compare(m.Metres, 0)], 1
	case !known:
		return string(m.ID)
	case m.ID == message.Verbatim:
		return m.Text
	case !strings.Contains(string(sentence), "{"):
		return lang.Text(sentence) // with no allocation, since a hint is worded in every frame
	}
	number := lang.Number
	speed, metres, name := unit.Speed(m.Speed), math.Abs(m.Metres), " "+unit.String()
	all := map[string]string{
		"name": m.Name, "text": Safety(m.Text), "change": Change(m.Change), "size": strconv.Itoa(m.Bytes >> 20),
		"speed": number(speed, 0) + name, "speed.1": number(speed, 1) + name, "limit": number(unit.Limit(m.Limit), 0) + name,
		"metres": number(unit.Length(metres), places) + " " + unit.LengthName(), "position": number(m.Metres, 0),
		"distance": unit.distance(metres), "seconds": number(m.Seconds, 0), "cars": lang.Count(m.Cars, "{n} car", "{n} cars"),
	}
	values := sentence.Arguments()
	for i, argument := range values {
		values[i] = all[argument]
	}
	return lang.Text(sentence, values...)
}

// Outcome says in a few words how a run ended.
func Outcome(ending sim.Ending) string { return lang.Text(english["ending:"+message.ID(ending)]) }

// OutcomeOf is Outcome for a run whose report is at hand, which tells where it finished.
func OutcomeOf(r *sim.Report) string {
	if r.RanOut {
		return lang.Text("Reached the end of the line")
	}
	return Outcome(r.Ending)
}

// Change lists what has changed, as in "the signals and the train (Line.csv, train.dat)".
func Change(c *message.Change) string {
	if c == nil {
		return ""
	}
	var parts []string
	for _, p := range c.Parts {
		parts = append(parts, lang.Text(english["part:"+message.ID(p)]))
	}
	files := c.Files
	if len(files) > message.NamedFiles {
		files = append(slices.Clip(files[:message.NamedFiles]), lang.Text("more##at the end of a list"))
	}
	text := lang.List(slices.Concat(parts, files)...)
	if len(parts) > 0 && len(files) > 0 {
		text = fmt.Sprintf("%s (%s)", lang.List(parts...), lang.Series(files...))
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

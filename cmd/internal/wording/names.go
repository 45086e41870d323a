package wording

import (
	"cmp"
	"slices"
	"strings"

	"footplate/cmd/internal/wording/lang"
	"footplate/train/cab"
)

// composed is what safety systems say that has a value in it.
var composed = [...]lang.Phrase{
	"Plug-in key {key}", "Safety key {key}", "Cab switch {key}", "Switch on key {key}",
	"Safety: the plug-in \"{title}\", from {file}.", "Safety: the plug-in {file}.",
	"Safety: {system}, in place of the plug-in {reason}.", "Safety: {system}.", "the Japanese set ({devices})",
}

// Safety translates a prompt, a lamp's name, a key's purpose or the reason for the choice of a
// system, all of which package train gives in English. It allocates only for text with a value in it.
func Safety(english string) string {
	known := lang.Known(english)
	if known != english || lang.Current().Tag == lang.English.Tag {
		return known
	}
	for _, phrase := range composed {
		values, matches := phrase.Values(english)
		if matches {
			for i, value := range values {
				values[i] = Safety(value)
			}
			return lang.Text(phrase, values...)
		}
	}
	rest, hasDeadman := strings.CutSuffix(english, "deadman device") // the last in a list of devices
	if hasDeadman && rest != "" {
		return rest + lang.Known("deadman device")
	}
	return english
}

// Lettering returns how the timetable card in a cab is written.
func Lettering() cab.Lettering {
	headings := cab.TimetableRow{Station: lang.Text("Station"), Arrival: lang.Text("Arrive##timetable card"), Departure: lang.Text("Depart##timetable card")}
	return cab.Lettering{Headings: headings, Language: lang.Current().Tag}
}

var builtinTitles = [...]lang.Phrase{
	"The Dunmere line", "The Dunmere line at dusk", "The Dunmere line at night", "The Dunmere line and back", "Coupling at Dunmere",
}

// RouteTitle translates the title of a built-in route. Any other is returned as it is.
func RouteTitle(title string) string {
	if slices.Contains(builtinTitles[:], lang.Phrase(title)) {
		return lang.Known(title)
	}
	return title
}

var weathers = map[string]lang.Phrase{
	"clear": "Clear##weather", "drizzle": "Drizzle", "rain": "Rain", "heavy-rain": "Heavy rain", "snow": "Snow", "heavy-snow": "Heavy snow", "fog": "Fog",
	"wet-leaves": "Wet leaves",
}

// Weather names one of sim.Weathers.
func Weather(name string) string { return cmp.Or(lang.Text(weathers[name]), name) }

// KeyName spells out the keys that would be too small to see, and that a voice would not say.
func KeyName(name string) string {
	switch name {
	case ",":
		return lang.Text("Comma")
	case ".":
		return lang.Text("Full stop")
	}
	return name
}

package syntax

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/content/units"
)

// maxMagnitude is far above any length, speed or angle, and keeps geometry made from them finite.
const maxMagnitude = 1e10

// Units are what a route measures in.
type Units struct {
	Length []float64 // metres for each part of "a:b:c"; fewer parts take the last factors
	Speed  float64   // m/s
}

// Metres returns the length that text gives. It reports false if text has more parts than there
// are units. number reads each part.
func (u *Units) Metres(text string, number func(part string) float64) (float64, bool) {
	unit := len(u.Length) - 1 - strings.Count(text, ":")
	if unit < 0 {
		return 0, false
	}
	var metres float64
	for part := range strings.SplitSeq(text, ":") {
		metres += number(part) * u.Length[unit]
		unit++
	}
	return metres, true
}

// Args reads the arguments of one command after another, counted from 0. One that is absent or
// empty has the default given; one that is wrong is reported, under the name given as what.
//
// It is also the reporter for findings about the command, and is silent about one whose fault has
// been reported already.
type Args struct {
	diag.Reporter
	Units Units

	findings diag.Reporter
	rw       bool
	command  *Command
	fields   []field
	read     int // how many of the fields have been asked for
}

type field struct {
	text  string
	start int // in bytes, within the command's arguments
}

// NewArgs returns a reader for the script's commands, in metres and km/h.
func (s *Script) NewArgs(reporter diag.Reporter) *Args {
	return &Args{Units: Units{Length: []float64{1}, Speed: units.KMH}, findings: reporter, rw: s.rw}
}

// Open starts reading a command.
func (a *Args) Open(c *Command) {
	a.command, a.fields, a.read, a.Reporter = c, a.fields[:0], 0, a.findings
	if c.faulty {
		a.Reporter = diag.Discard{}
	}
	colons := a.colonsPartArguments(c)
	if colons {
		a.offer(0, c.args, strings.ReplaceAll(c.args, ":", ";"), true).Warnf(a.At(), diag.BadSyntax, "the colons in %s are read as semicolons; part arguments with semicolons", a.Name())
	}
	start := 0
	for i := 0; i <= len(c.args); i++ {
		if i == len(c.args) || c.args[i] == ';' || c.args[i] == ',' && a.rw || c.args[i] == ':' && colons {
			text := strings.TrimLeftFunc(c.args[start:i], unicode.IsSpace)
			if text != "" || i < len(c.args) {
				a.fields = append(a.fields, field{strings.TrimSpace(text), i - len(text)})
			}
			start = i + 1
		}
	}
}

// Close ends the command. It reports another command that was read as a spare argument of this one.
func (a *Args) Close() {
	for i := a.read; i < len(a.fields) && a.read > 0; i++ {
		text := a.fields[i].text
		if startsCommand(text) {
			// The semicolon before it may have been meant to switch the command off.
			a.offerComma(a.fields[i].start, false).Warnf(a.Pos(i), diag.BadSyntax, "%q is read as an argument of %s, and has no effect; "+
				"put a comma between commands, and before the semicolon of a comment", text, a.Name())
			break
		}
	}
	a.command = nil
}

// offer returns a reporter whose findings carry a fix for the text that begins at a byte of the arguments.
func (a *Args) offer(start int, old, with string, sure bool) diag.Reporter {
	const farthest = 1 << 10 // bytes; counting characters for each of very many arguments would be quadratic
	if a.command.argsColumn == 0 || start > farthest {
		return a.Reporter
	}
	at := a.command.Pos()
	at.Column = int(a.command.argsColumn)
	return diag.Offering(a.Reporter, diag.Fix{Pos: at.After(a.command.args[:start]), Old: old, New: with, Sure: sure})
}

// offerComma is offer for a comma that ends the command before a byte of its arguments. Inside
// brackets, and in an RW route, a comma ends nothing.
func (a *Args) offerComma(start int, sure bool) diag.Reporter {
	if a.rw || a.command.bracketed {
		return a.Reporter
	}
	rest := a.command.args[start:]
	return a.offer(start, rest, ", "+strings.TrimLeft(rest, " "), sure)
}

// Name returns the command's name as written.
func (a *Args) Name() string { return a.command.Name.Written }

// At returns where the command starts.
func (a *Args) At() diag.Pos { return a.command.Pos() }

// Faulty reports whether a command is open that has been reported already.
func (a *Args) Faulty() bool { return a.command != nil && a.command.faulty }

// Pos returns where an argument starts, or failing that, the command.
func (a *Args) Pos(i int) diag.Pos {
	at := a.command.Pos()
	if i < len(a.fields) && a.command.argsColumn > 0 {
		before := a.command.args[:a.fields[i].start]
		const countable = 1 << 10 // bytes; counting further for each of very many arguments would be quadratic
		at.Column = int(a.command.argsColumn)
		if len(before) <= countable {
			at.Column += utf8.RuneCountInString(before)
		} else {
			at.Column += len(before)
		}
	}
	return at
}

// Len counts the arguments, empty ones included, but for one after a final semicolon.
func (a *Args) Len() int { return len(a.fields) }

// Text returns an argument as written.
func (a *Args) Text(i int) string {
	if i >= len(a.fields) {
		return ""
	}
	a.read = max(a.read, i+1)
	return a.fields[i].text
}

// Has reports whether an argument is given.
func (a *Args) Has(i int) bool { return a.Text(i) != "" }

// Indices returns the numbers in the brackets after the name, 0 for each that is absent. It
// reports false if one is wrong, or if the brackets are all that there is.
func (a *Args) Indices() (first, second int, ok bool) {
	c := a.command
	if _, _, exact := scan.ParseNumber(a.Text(0)); exact && c.indices == "" && c.bracketed && a.Len() == 1 {
		a.Warnf(a.At(), diag.BadSyntax, "%s has an index and nothing after it; add the value, or remove the command", a.Name())
		return 0, 0, false
	}
	var indices [2]int
	texts := strings.SplitN(strings.ReplaceAll(c.indices, ",", ";"), ";", len(indices)+1)
	for i, text := range texts[:min(len(texts), len(indices))] {
		if strings.TrimSpace(text) == "" {
			continue
		}
		if v, numeric, _ := scan.ParseNumber(text); !numeric || v < 0 || v > math.MaxInt32 {
			a.Errorf(a.At(), diag.BadValue, "the index %q of %s is not a whole number from 0 up, so the command is left out", text, a.Name())
			return 0, 0, false
		}
		indices[i] = scan.Integer(a, a.At(), "the index", text, 0)
	}
	return indices[0], indices[1], true
}

// Number reads a loose number.
func (a *Args) Number(i int, what string, fallback float64) float64 {
	return a.number(i, what, a.Text(i), fallback)
}

func (a *Args) number(i int, what, text string, fallback float64) float64 {
	if text == "" {
		return fallback
	}
	v, numeric, exact := scan.ParseNumber(text)
	if !exact && a.isComment(i) {
		return fallback
	} else if !exact && (!numeric || !a.runsIntoCommand(i)) {
		v = scan.ListedNumber(a, a.Pos(i), what, text, ";", fallback)
	}
	if math.Abs(v) > maxMagnitude && v != fallback {
		a.Errorf(a.Pos(i), diag.LimitExceeded, "%s %s is beyond %g; %g is used instead", what, text, maxMagnitude, fallback)
		return fallback
	}
	return v
}

// Within reads a number that must lie between least and most.
func (a *Args) Within(i int, what string, fallback, least, most float64) float64 {
	v := a.Number(i, what, fallback)
	if v >= least && v <= most || v == fallback {
		return v
	}
	if math.IsInf(most, 1) {
		a.Errorf(a.Pos(i), diag.BadValue, "%s must be at least %g, not %g; %g is used instead", what, least, v, fallback)
	} else {
		a.Errorf(a.Pos(i), diag.BadValue, "%s must be from %g to %g, not %g; %g is used instead", what, least, most, v, fallback)
	}
	return fallback
}

// Int reads a whole number.
func (a *Args) Int(i int, what string, fallback int) int {
	if !a.Has(i) {
		return fallback
	}
	if v, _, exact := scan.ParseNumber(a.Text(i)); exact && v == float64(int32(v)) {
		return int(v)
	}
	if a.isComment(i) {
		return fallback
	}
	var findings diag.Reporter = a
	if a.runsIntoCommand(i) {
		findings = diag.Discard{}
	}
	return scan.ListedInteger(findings, a.Pos(i), what, a.Text(i), ";", fallback)
}

// isComment reports an argument that should be a number, and is a comment that no comma parts from
// its command: words after a space and a semicolon, or words that end the command.
func (a *Args) isComment(i int) bool {
	before := strings.TrimRight(a.command.args[:a.fields[i].start], " \t")
	spaced := strings.HasSuffix(before, " ;") || strings.HasSuffix(before, "\t;")
	trailing := i > 0 && i == len(a.fields)-1 && scan.IsRemark(a.Text(i))
	if _, numeric, _ := scan.ParseNumber(a.Text(i)); numeric || !spaced && !trailing {
		return false
	}
	advice := map[bool]string{false: "put a comma before its semicolon", true: "give it a line of its own"}[a.rw]
	sure := trailing && (spaced || strings.Contains(a.Text(i), " ")) // one word may be meant as the value
	a.offerComma(max(len(before)-len(";"), 0), sure).Warnf(a.Pos(i), diag.BadSyntax, "this looks like a comment, but is read as an argument; %s", advice)
	return true
}

// Choice reads a whole number that must lie between least and most.
func (a *Args) Choice(i int, what string, fallback, least, most int) int {
	v := a.Int(i, what, fallback)
	if (v < least || v > most) && v != fallback {
		a.Errorf(a.Pos(i), diag.BadValue, "%s must be from %d to %d, not %d; %d is used instead", what, least, most, v, fallback)
		return fallback
	}
	return v
}

// Flag reads 0 or 1.
func (a *Args) Flag(i int, what string) bool { return a.Choice(i, what, 0, 0, 1) == 1 }

// Length reads a length in the route's units, and returns metres.
func (a *Args) Length(i int, what string, fallback float64) float64 {
	text := a.Text(i)
	if text == "" {
		return fallback
	}
	v, numeric, exact := scan.ParseNumber(text)
	switch {
	case exact && math.Abs(v) <= maxMagnitude:
		return v * a.Units.Length[len(a.Units.Length)-1]
	case !numeric:
		return a.Number(i, what, fallback)
	}
	metres, ok := a.Units.Metres(text, func(part string) float64 { return a.number(i, what, part, 0) })
	if !ok {
		return a.Number(i, what, 0) * a.Units.Length[len(a.Units.Length)-1]
	}
	return metres
}

// Speed reads a speed from 0 up in the route's unit, and returns m/s.
func (a *Args) Speed(i int, what string) float64 {
	return a.Within(i, what, 0, 0, math.Inf(1)) * a.Units.Speed
}

// Angle reads degrees, and returns radians.
func (a *Args) Angle(i int, what string, fallback float64) float64 {
	return a.Number(i, what, fallback) * math.Pi / 180
}

// Positive reads a number above 0.
func (a *Args) Positive(i int, what string, fallback float64) float64 {
	v := a.Number(i, what, fallback)
	if v <= 0 {
		a.Errorf(a.Pos(i), diag.BadValue, "%s must be above 0, not %g; %g is used instead", what, v, fallback)
		return fallback
	}
	return v
}

// FileName reads an argument that must name a file.
func (a *Args) FileName(i int) (string, bool) {
	if !a.Has(i) {
		a.Warnf(a.At(), diag.BadValue, "%s names no file; add one, or remove the command", a.Name())
	}
	if a.Faulty() {
		return "", false
	}
	return a.Text(i), a.Has(i)
}

// Named reads an argument that is one of the names, or its place among them.
func (a *Args) Named(i int, what string, names ...string) int {
	if n := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, a.Text(i)) }); n >= 0 {
		return n
	}
	if _, numeric, _ := scan.ParseNumber(a.Text(i)); !numeric && a.Has(i) {
		a.Errorf(a.Pos(i), diag.BadValue, "%s %q is none of %s; %s is used instead", what, a.Text(i), strings.Join(names, ", "), names[0])
		return 0
	}
	return a.Choice(i, what, 0, 0, len(names)-1)
}

// Colour reads red, green and blue from 0 to 255, from argument i on.
func (a *Args) Colour(i int, fallback float64) mgl32.Vec3 {
	var colour mgl32.Vec3
	for n, what := range [...]string{"red", "green", "blue"} {
		v := a.Number(i+n, what, fallback)
		if v < 0 || v > 255 {
			a.Warnf(a.Pos(i+n), diag.BadValue, "%s must be from 0 to 255, not %g; the nearer of those is used", what, v)
		}
		colour[n] = float32(min(max(v, 0), 255) / 255)
	}
	return colour
}

// Offset reads the lengths x and y, from argument i on.
func (a *Args) Offset(i int, fallback mgl64.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{a.Length(i, "x", fallback[0]), a.Length(i+1, "y", fallback[1])}
}

// Time reads a time of day as "h.mmss", "h:mmss" or "h:m:s", and returns seconds since midnight.
// It reports false, and a fault unless text is empty, if text is no time.
func Time(r diag.Reporter, at diag.Pos, what, text string) (float64, bool) {
	packed := strings.Join(strings.Fields(text), "")
	if packed == "" || packed == "." {
		return 0, false
	}
	parts := strings.Split(strings.ReplaceAll(packed, ":", "."), ".")
	if len(parts) == 2 && len(parts[1]) > 2 {
		if len(parts[1]) > 4 {
			r.Warnf(at, BadTime, "%s %q has digits past its seconds, which are dropped; write hh.mmss", what, text)
		}
		parts = []string{parts[0], parts[1][:2], parts[1][2:min(4, len(parts[1]))]}
	}
	var hms [3]uint64
	for i, part := range parts {
		v, err := strconv.ParseUint(part, 10, 16)
		if err != nil || i >= len(hms) {
			r.Errorf(at, BadTime, "%s %q is not a time, and is left out; write hh.mmss, such as 09.3015", what, text)
			return 0, false
		}
		hms[i] = v
	}
	seconds := hms[0]*3600 + hms[1]*60 + hms[2]
	if len(parts) == 1 && hms[0] > 99 {
		r.Warnf(at, BadTime, "%s %q has no point, so it is all hours; write hh.mmss, such as 09.3015", what, text)
	} else if hms[1] > 59 || hms[2] > 59 {
		r.Warnf(at, BadTime, "%s %q has %d minutes and %d seconds, and is read as %02d:%02d:%02d; keep both below 60",
			what, text, hms[1], hms[2], seconds/3600, seconds/60%60, seconds%60)
	}
	return float64(seconds), true
}

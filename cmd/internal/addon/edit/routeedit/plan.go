package routeedit

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/cmd/internal/wording/lang"
	"footplate/content/help"
	"footplate/content/scan"
	"footplate/route"
	"footplate/route/routefile"
)

// A Plan is new commands that are not written yet, with what they would build.
type Plan struct {
	Name    string        // as in "Add a curve"
	Objects []route.Frame // where copies of a structure would stand
	Track   []route.Frame // along a new or changed rail, with its cant
	Marks   []Mark
	Facts   [][2]string // what follows from the choices: a name and a value

	comment  string
	commands []command // in track order
}

// A Mark names a point of a plan.
type Mark struct {
	Point mgl64.Vec3
	Text  string
}

// A command is one track command or statement. In CSV and RW, its name has no namespace.
type command struct {
	at   float64
	name string
	args []string
}

func (p *Plan) add(at float64, name string, args ...string) {
	p.commands = append(p.commands, command{at, name, args})
}

func (p *Plan) fact(name lang.Phrase, value string) {
	p.Facts = append(p.Facts, [2]string{lang.Text(name), value})
}

// runs adds the fact of where a plan starts and ends, in metres.
func (p *Plan) runs(from, to float64) {
	p.fact("Runs", lang.Text("from {start} to {end} m", fmt.Sprint(from), fmt.Sprint(to)))
}

// length writes metres, to a millimetre, in the route's unit.
func (e *Editor) length(metres float64) string {
	return edit.Number(roundTo(metres, 0.001) / e.route.Trace.LengthUnit)
}

func degrees(radians float64) string { return edit.Number(roundTo(mgl64.RadToDeg(radians), 0.01)) }

// isOldMap reports whether the map's version is older than a given one. A map with no header is new.
func (e *Editor) isOldMap(version float64) bool { return e.mapVersion > 0 && e.mapVersion < version }

// key writes a key of a map. Version 1 has no quotation marks.
func (e *Editor) key(name string) string {
	if e.isOldMap(2) {
		return name
	}
	return "'" + name + "'"
}

// rail writes a rail's number or key.
func (e *Editor) rail(number int) string {
	name := e.route.Rail(number).Name
	if name != "" {
		return e.key(name)
	}
	return strconv.Itoa(number)
}

// freeKey returns a stem and the first number with which no source of the route has it.
func (e *Editor) freeKey(stem string) string {
	var all strings.Builder
	for _, data := range e.texts {
		all.WriteString(strings.ToLower(e.loader.Decode(data)))
	}
	for n := 1; ; n++ {
		key := stem + strconv.Itoa(n)
		if !strings.Contains(all.String(), key) {
			return key
		}
	}
}

// Lines returns the lines that a plan would add.
func (e *Editor) Lines(p *Plan) []string { return e.lines(p, true) }

// lines writes a plan. inTrack says that a CSV route's "With Track" holds.
func (e *Editor) lines(p *Plan, inTrack bool) (lines []string) {
	if p.comment != "" && e.isMap() {
		lines = append(lines, "# "+p.comment)
	} else if p.comment != "" {
		lines = append(lines, "; "+p.comment) // it must have no comma, which would end it
	}
	for i, c := range p.commands {
		if i == 0 || c.at != p.commands[i-1].at {
			position := e.length(c.at)
			if e.isMap() {
				position += ";"
			}
			lines = append(lines, position)
		}
		last := &lines[len(lines)-1]
		switch {
		case e.isMap():
			*last += " " + c.name + "(" + strings.Join(c.args, ", ") + ");"
		case e.format == routefile.RW:
			*last += " @" + c.name + "(" + strings.Join(c.args, ",") + ")"
		case inTrack:
			*last += ", ." + c.name + " " + strings.Join(c.args, ";")
		default:
			*last += ", Track." + c.name + " " + strings.Join(c.args, ";")
		}
	}
	return lines
}

// Add writes a plan into the route's main file, among the lines of the track near it.
func (e *Editor) Add(step *edit.Step, p *Plan) error {
	d, err := e.open(step, e.main)
	if err != nil {
		return err
	}
	at, scope := e.placeFor(d, p.commands[len(p.commands)-1].at)
	inTrack := strings.EqualFold(strings.TrimPrefix(scope, "["), "Track")
	lines := e.lines(p, inTrack)
	if e.format == routefile.RW && !inTrack {
		lines = append([]string{"[Railway]"}, lines...)
	}
	if at < 0 {
		return d.AddLines(lines...)
	}
	return d.InsertLines(at, lines...)
}

// plainNumber reads a number that is written out. Nothing at all is 0.
func plainNumber(text string) (float64, bool) {
	text = strings.Trim(text, padding)
	x, _, exact := scan.ParseNumber(text)
	return x, exact || text == ""
}

// placeFor returns the offset at which lines for a track position belong, or -1 for the end, and the scope
// there. It is always before a line that starts with a position of its own, and outside every $If. So
// the commands that follow stay where they are.
func (e *Editor) placeFor(d *edit.Document, at float64) (offset int, scopeThere string) {
	text, scope := d.Text(), ""
	offset, nearest, conditions := -1, math.Inf(-1), 0
	sure := true  // of the scope, which an included file may change
	heading := -1 // the start of the lines of comments that belong to the next statement
	knownScope := func() string {
		if !sure {
			return ""
		}
		return scope
	}
	for s := range e.format.Help().Cut(text, &scope) {
		lineStart := len(strings.TrimRight(text[:s.From], " \t\",;#/"))
		first := lineStart == 0 || strings.ContainsAny(text[lineStart-1:lineStart], "\r\n")
		if s.Kind == help.Comment {
			if first && heading < 0 && lineStart > 0 {
				heading = lineStart
			}
			continue
		}
		written, plain := plainNumber(s.Name.Of(text))
		if s.Kind == help.Position && plain && conditions == 0 {
			switch position := written * e.route.Trace.LengthUnit; {
			case position <= at && position >= nearest:
				offset, nearest = -1, position
			case offset < 0 && first && position > at:
				offset, scopeThere = cmp.Or(max(heading, 0), lineStart), knownScope()
			}
		}
		heading = -1
		switch name := cmp.Or(s.Topic, &help.Topic{}).Name; {
		case name == "$If":
			conditions++
		case name == "$EndIf":
			conditions--
		case name == "$Include" && e.format == routefile.CSV:
			sure = false
		case name == "With" || strings.HasPrefix(name, "Track.") && text[s.From] == '.':
			sure = true
		}
	}
	if offset < 0 {
		return -1, knownScope()
	}
	return offset, scopeThere
}

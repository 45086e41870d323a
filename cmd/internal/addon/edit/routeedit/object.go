package routeedit

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/cmd/internal/wording/lang"
	"footplate/content"
	"footplate/content/diag"
	"footplate/content/help"
	"footplate/route"
	"footplate/route/routefile"
)

// ErrFixed says that a command has no offsets to change.
var ErrFixed = errors.New("this command has no offsets of its own")

// padding is what may stand round an argument: spaces, and a spreadsheet's quotation marks.
const padding = " \t\"\r\n"

// worksOut matches what gives another value in another place, and comments within a statement.
var worksOut = regexp.MustCompile(`(?i)\$|#|//|\bdistance\b|\brand\s*\(`)

// A statement is a command in its file.
type statement struct {
	help.Statement
	file content.File
	text string // of the whole file
	// position is that of the command if it is written as a number, and nothing else depends on it.
	position *help.Span
}

// foundStatement is kept because the selected command is sought again after each reload.
type foundStatement struct {
	source diag.Pos
	*statement
}

// statementAt finds the track command that starts at a place. It must not be changed.
func (e *Editor) statementAt(source diag.Pos) (*statement, error) {
	if e.lastFound.statement != nil && e.lastFound.source == source {
		return e.lastFound.statement, nil
	}
	i := slices.IndexFunc(e.route.Sources, func(f content.File) bool { return f.String() == source.File })
	if i < 0 {
		return nil, ErrFixed
	}
	d, err := e.read(e.route.Sources[i])
	if err != nil {
		return nil, err
	}
	found := &statement{file: e.route.Sources[i], text: d.Text()}
	start, _ := d.Offset(source.Line, source.Column)
	// Only track commands are sought, and another file may have opened their namespace.
	inTrack := map[routefile.Format]string{routefile.CSV: "Track", routefile.RW: "[Track"}[e.format]
	scope, endsWell := inTrack, found.file == e.main
	var before help.Statement
	for s := range e.format.Help().Cut(found.text, &scope) {
		scope = inTrack
		if s.Kind == help.Comment || s.From > start && s.From < found.To {
			continue
		}
		if s.From > start {
			endsWell = isPlainPosition(s, found.text)
			break
		}
		if s.From == start && found.Topic == nil {
			found.Statement = s
		} else if s.From < start {
			before = s
		}
	}
	if found.Topic == nil || strings.HasPrefix(found.Topic.Name, "$") {
		return nil, edit.ErrDirective
	}
	if endsWell && isPlainPosition(before, found.text) {
		found.position = new(before.Name.Trim(found.text))
	}
	*e.lastFound = foundStatement{source, found}
	return found, nil
}

func isPlainPosition(s help.Statement, text string) bool {
	_, plain := plainNumber(s.Name.Of(text))
	return s.Kind == help.Position && plain
}

// An Object is a command that places something by its offsets from a rail.
type Object struct {
	Spot
	// Copies is how many things the command places, as a repeater does, or a file that is included often.
	// If there are several, they all change together, and cannot be moved along the line or copied.
	Copies int
	// Lifts says that y is a plain height. For signals and beacons, its sign has a meaning too.
	Lifts bool

	editor *Editor
	*statement
}

// Find returns the command behind something at a track position.
func (e *Editor) Find(cause route.Cause, at float64) (*Object, error) {
	s, err := e.statementAt(cause.Source)
	if err != nil {
		return nil, err
	}
	o := &Object{Spot: Spot{cause.Rail, at, cause.X, cause.Y, cause.Yaw, 0}, editor: e, statement: s, Copies: e.countCopies(cause.Source)}
	if o.arg("yaw", "ry") < 0 && !o.isShort() {
		return nil, ErrFixed
	}
	_, onDisk := s.file.OnDisk()
	if !onDisk {
		return nil, errBuiltIn
	}
	o.Lifts = e.isMap() || s.Topic.Name == "Track.FreeObj"
	return o, nil
}

func (e *Editor) countCopies(source diag.Pos) int {
	positions, grid := map[float64]bool{}, e.route.Grid
	for id := range grid.Len() {
		for _, p := range grid.Block(route.BlockID(id)).Placements {
			if p.Cause.Source == source {
				positions[p.At] = true
			}
		}
	}
	for _, a := range grid.Animated() {
		if a.Cause.Source == source {
			positions[a.At] = true
		}
	}
	return len(positions)
}

// arg returns the index of the argument with one of some names, or -1.
func (o *Object) arg(names ...string) int {
	return slices.IndexFunc(o.Topic.Args, func(a help.Arg) bool { return slices.Contains(names, a.Name) })
}

// isShort reports whether it is one of the statements of a map that leave out the offsets and angles.
func (o *Object) isShort() bool { return o.Topic.Suffix == ".Put0" || o.Topic.Suffix == ".Begin0" }

// Slides reports whether it can be moved along the line, and copied.
func (o *Object) Slides() bool { return o.Copies <= 1 && o.Topic.Name != "Repeater" }

// reworded returns the command's name and arguments, each with its spaces, for it to stand at another spot.
func (o *Object) reworded(to Spot) (name string, args []string, err error) {
	name = o.Name.Of(o.text)
	for _, a := range o.Args {
		args = append(args, a.Of(o.text))
	}
	if len(args) == 0 {
		args = []string{""}
	}
	args[len(args)-1] = strings.TrimRight(args[len(args)-1], padding)
	gap := ""
	if len(args) > 1 && strings.HasPrefix(args[1], " ") || len(args) == 1 && o.editor.isMap() {
		gap = " "
	}
	x, yaw := o.arg("x"), o.arg("yaw", "ry")
	if o.isShort() && (to.X != o.X || to.Y != o.Y || to.Yaw != o.Yaw) {
		name, x, yaw = strings.TrimSuffix(name, "0"), 1, 5
		args = slices.Insert(args, 1, slices.Repeat([]string{gap + "0"}, 6)...)
	}
	filler := gap // an empty argument keeps its default
	if o.Lifts {
		filler += "0"
	}
	unit := o.editor.route.Trace.LengthUnit
	for i, by := range [...]float64{(to.X - o.X) / unit, (to.Y - o.Y) / unit, mgl64.RadToDeg(to.Yaw - o.Yaw)} {
		n := [...]int{x, x + 1, yaw}[i]
		if roundTo(by, 1e-6) == 0 {
			continue
		}
		for len(args) <= n || o.editor.isMap() && len(args) < len(o.Topic.Args) {
			args = append(args, filler)
		}
		old, plain := plainNumber(args[n])
		if !plain {
			return "", nil, fmt.Errorf("%q is not a plain number; change it in a text editor", strings.TrimSpace(args[n]))
		}
		if n == yaw {
			by = math.Remainder(old+by, 360) - old
		}
		args[n] = strings.Replace(args[n], strings.Trim(args[n], padding), edit.Number(old+by), 1)
	}
	return name, args, nil
}

// Move changes the command so that it stands at another spot of its rail. If it shares its track
// position with other commands and must leave that, it gets a line of its own.
func (o *Object) Move(step *edit.Step, to Spot) error {
	e := o.editor
	if to.At != o.At && o.position == nil {
		plan, err := o.Copy(to)
		if err == nil {
			err = o.Delete(step)
		}
		if err == nil {
			err = e.Add(step, plan)
		}
		return err
	}
	err := o.canReach(to)
	if err != nil {
		return err
	}
	name, args, err := o.reworded(to)
	if err != nil {
		return err
	}
	d, err := e.open(step, o.file)
	if err != nil {
		return err
	}
	err = o.replaceArgs(d, args)
	if err != nil {
		return err
	}
	err = d.Splice(o.Name.From, o.Name.To, name)
	if err != nil || to.At == o.At {
		return err
	}
	old, _ := plainNumber(o.position.Of(o.text)) // an include may add to it
	return d.Splice(o.position.From, o.position.To, edit.Number(old+(to.At-o.At)/e.route.Trace.LengthUnit))
}

func (o *Object) replaceArgs(d *edit.Document, args []string) error {
	if len(o.Args) == 0 {
		return d.Splice(o.Name.To, o.Name.To, "("+strings.Join(args, ";")+")")
	}
	separator := map[bool]string{false: ",", true: ";"}[o.editor.format == routefile.CSV]
	if len(o.Args) > 1 {
		separator = o.text[o.Args[0].To:o.Args[1].From]
	}
	last := o.Args[len(o.Args)-1]
	end := last.From + len(strings.TrimRight(last.Of(o.text), padding))
	return d.Splice(o.Args[0].From, end, strings.Join(args, separator))
}

func (o *Object) canReach(to Spot) error {
	switch {
	case to.At == o.At:
		return nil
	case !o.Slides():
		return errors.New("the command places several objects, so it cannot be moved along the line or copied")
	}
	return o.editor.canStand(to)
}

// Copy plans the same command at another spot of its rail.
func (o *Object) Copy(to Spot) (*Plan, error) {
	err := o.canReach(to)
	if err != nil {
		return nil, err
	}
	name, args, err := o.reworded(to)
	if err != nil {
		return nil, err
	}
	found := worksOut.FindString(o.Of(o.text))
	if found != "" {
		return nil, fmt.Errorf("the command has %q in it, which may mean something else on another line; use a text editor", found)
	}
	for i := range args {
		args[i] = strings.Trim(args[i], padding)
	}
	if !o.editor.isMap() {
		name = strings.TrimPrefix(o.Topic.Name, "Track.")
	}
	p := &Plan{Name: lang.Text("Copy the object")}
	p.add(to.At, name, args...)
	return p, nil
}

// Delete removes the command, and its line if nothing but its own position is left there.
func (o *Object) Delete(step *edit.Step) error {
	d, err := o.editor.open(step, o.file)
	if err != nil {
		return err
	}
	const spaces = " \t\""
	text, cut := o.text, o.Span
	separator := map[routefile.Format]string{routefile.CSV: ",", routefile.RW: "@", routefile.BVE5: ";"}[o.editor.format]
	before := strings.TrimRight(text[:cut.From], spaces)
	switch {
	case !o.editor.isMap() && strings.HasSuffix(before, separator):
		cut.From = len(before) - 1
	case strings.HasPrefix(text[cut.To:], separator) && o.editor.format != routefile.RW:
		cut.From, cut.To = len(strings.TrimRight(text[:cut.From], `"`)), len(text)-len(strings.TrimLeft(text[cut.To+1:], " \t"))
	}
	start, _, _ := d.LineAround(cut.From)
	_, end, next := d.LineAround(cut.To)
	rest := text[start:cut.From] + text[cut.To:end]
	if o.position != nil && o.position.From >= start {
		rest = text[start:o.position.From] + text[o.position.To:cut.From] + text[cut.To:end]
	}
	if strings.Trim(rest, spaces+separator) == "" {
		cut = help.Span{From: start, To: next}
	} else if cut.To == end {
		cut.From = len(strings.TrimRight(text[:cut.From], " \t"))
	}
	return d.Splice(cut.From, cut.To, "")
}

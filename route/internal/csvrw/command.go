package csvrw

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/help"
	"footplate/content/scan"
	"footplate/route"
	"footplate/route/internal/build"
	"footplate/route/internal/csvrw/sidefile"
	"footplate/route/internal/csvrw/syntax"
	"footplate/route/internal/structure"
)

// stage says when a command is run.
type stage uint8

const (
	unitStage    stage = iota // before all others
	headerStage               // before any track command
	segmentStage              // along the track, and only where a segment starts
	settingStage              // along the track; it holds until changed
	pointStage                // along the track, at its very position
)

type handler func(*syntax.Args)

type handlers map[string]handler

type command struct {
	name  string
	stage stage
	run   handler
	topic *help.Topic
}

// A table holds every command by its lower-case name.
type table map[string]*command

func newTable(r *reader) table {
	t := table{}
	headerReader{r}.register(t)
	(&railReader{reader: r}).register(t)
	sceneryReader{r}.register(t)
	(&stationReader{reader: r}).register(t)
	(&signalReader{reader: r}).register(t)
	beaconReader{r}.register(t)
	linesideReader{r}.register(t)
	(&skyReader{reader: r}).register(t)
	(&hmmsimReader{reader: r}).register(t)
	return t
}

func (t table) add(when stage, namespace string, all handlers) {
	for name, run := range all {
		key := strings.ToLower(namespace + name)
		topic := Topics()[key]
		if topic == nil {
			panic(namespace + name + " is not among the Topics")
		}
		t[key] = &command{namespace + name, when, run, topic}
	}
}

// misplaced returns the command that a name stands for if Structure and Texture are one namespace,
// as they are in OpenBVE. It is nil if there is none.
func (t table) misplaced(key string) *command {
	if name, ok := strings.CutPrefix(key, "texture."); ok {
		return t["structure."+name]
	}
	if name, ok := strings.CutPrefix(key, "structure."); ok {
		return t["texture."+name]
	}
	return nil
}

// Commands returns the name of every command with its namespace, in order.
func Commands() (names []string) {
	for _, c := range newTable(&reader{Builder: build.New(nil, content.File{}, nil, route.Options{})}) {
		names = append(names, c.name)
	}
	slices.Sort(names)
	return names
}

// A railHandler runs a command that has one form for rail 0 and another that names the rail.
// Its own arguments start at first.
type railHandler func(a *syntax.Args, s *build.RailState, first int)

func (r *reader) onRail0(run railHandler) handler {
	return func(a *syntax.Args) { run(a, r.Rails.State(0), 0) }
}

func (r *reader) onGivenRail(run railHandler) handler {
	return func(a *syntax.Args) {
		if s := r.railArg(a, 0); s != nil {
			run(a, s, 1)
		}
	}
}

// ignored runs a command by which nothing is lost: it has no effect in OpenBVE either, or asks for what is always done.
func ignored(*syntax.Args) {}

// unsupported runs a command whose effect is lost.
func unsupported(reason string) handler {
	return func(a *syntax.Args) { a.Warnf(a.At(), diag.Unsupported, "%s has no effect: %s", a.Name(), reason) }
}

// railArg reads a rail's number. It returns nil if that is wrong.
func (r *reader) railArg(a *syntax.Args, i int) *build.RailState {
	number := a.Int(i, "the rail", 0)
	if number < 0 {
		a.Errorf(a.Pos(i), diag.BadValue, "there is no rail %d, so %s is left out; rails count from 0", number, a.Name())
		return nil
	}
	return r.Rails.State(number)
}

// sceneryRailArg is railArg for commands whose effect may wait for the rail to start.
func (r *reader) sceneryRailArg(a *syntax.Args) *build.RailState {
	s := r.railArg(a, 0)
	if s != nil && !a.Faulty() {
		s.FirstScenery = cmp.Or(s.FirstScenery, a.Pos(0))
	}
	return s
}

// cycleArg reports whether an argument names a cycle or a usable structure.
func (r *reader) cycleArg(a *syntax.Args, i int, key structure.Key) bool {
	return r.Scenery.Cycles[key] != nil || r.structureArg(a, i, key) != nil
}

// structureArg returns the structure that an argument names, or nil if there is none to place.
func (r *reader) structureArg(a *syntax.Args, i int, key structure.Key) *structure.Entry {
	e, declared := r.Structure(key)
	if !declared {
		r.Scenery.ReportUndeclared(a.Pos(i), key)
	}
	return e
}

// placementArgs reads x, y, yaw, pitch and roll, from argument i on.
func placementArgs(a *syntax.Args, i, rail int) route.Cause {
	return route.Cause{
		Source: a.At(), Rail: rail, X: a.Length(i, "x", 0), Y: a.Length(i+1, "y", 0),
		Yaw: a.Angle(i+2, "the yaw", 0), Pitch: a.Angle(i+3, "the pitch", 0), Roll: a.Angle(i+4, "the roll", 0),
	}
}

// sides reads a word or number for left, right, both or neither. zero is what "0" means.
func sides(r diag.Reporter, at diag.Pos, text string, zero route.Doors) route.Doors {
	switch strings.ToLower(text) {
	case "l", "left":
		return route.Doors{Left: true}
	case "r", "right":
		return route.Doors{Right: true}
	case "b", "both":
		return route.Doors{Left: true, Right: true}
	case "", "n", "none", "neither":
		return route.Doors{}
	}
	switch v, _, exact := scan.ParseNumber(text); {
	case exact && v == 0:
		return zero
	case exact && math.Abs(v) == 1:
		return route.Doors{Left: v < 0, Right: v > 0}
	}
	r.Errorf(at, diag.BadValue, "%q is no side; write -1 or L for the left, 1 or R for the right, or B for both", text)
	return route.Doors{Left: !zero.Left, Right: !zero.Right}
}

func timeOf(r diag.Reporter, at diag.Pos, what, text string) float64 {
	if seconds, ok := syntax.Time(r, at, what, text); ok {
		return seconds
	}
	return route.NoTime
}

// shownText reads text that players will see, in which any kind of line end may have been put by $Chr.
func (r *reader) shownText(a *syntax.Args, i int) string {
	r.Loader.CheckName(a.Pos(i), a.Text(i))
	return strings.ReplaceAll(strings.ReplaceAll(a.Text(i), "\r\n", "\n"), "\r", "\n")
}

// besideRoute finds the file that the first argument names, from the route's folder.
func (r *reader) besideRoute(a *syntax.Args) (content.File, bool) {
	if name, ok := a.FileName(0); ok {
		return r.Loader.Find(r.Route.File.Dir(), name, a.Pos(0))
	}
	return content.File{}, false
}

// soundArg returns the sound that an argument names in the Sound folder, or nil.
func (r *reader) soundArg(a *syntax.Args, i int) *content.Sound {
	if !a.Has(i) || a.Faulty() {
		return nil
	}
	if a.Text(i) == "0" { // which RouteBuilder writes for no sound
		if _, ok := r.sounds.Probe("0.wav"); !ok {
			return nil
		}
	}
	return r.sound(a.Text(i), a.Pos(i))
}

func (r *reader) sound(name string, at diag.Pos) *content.Sound {
	if path.Ext(name) == "" {
		name += ".wav"
	}
	f, ok := r.sounds.Probe(name)
	if !ok {
		f, ok = r.Catalogue.StandInSound(name, at)
	}
	if !ok {
		r.sounds.Find(name, at)
	}
	return r.Loader.Sound(f, at)
}

// A sideFile is an XML file being read into the route.
type sideFile struct {
	*reader
	sidefile.File
}

func (r *reader) openSideFile(f content.File, at diag.Pos) sideFile {
	file, fresh := r.sideFiles.Open(f, at)
	if fresh {
		r.Route.Sources = append(r.Route.Sources, f)
	}
	return sideFile{r, file}
}

func (x sideFile) doors(to *route.Doors) func(*scan.Element) {
	return func(e *scan.Element) { *to = sides(x.Loader, e.Pos, e.Text, route.Doors{}) }
}

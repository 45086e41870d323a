// Package csvrw reads CSV and RW routes and their XML files, and tells a builder what they mean.
//
// Each subject, such as rails or stations, has one file. It holds the table of that subject's
// commands and the functions that run them.
package csvrw

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"footplate/content"
	"footplate/content/diag"
	"footplate/route"
	"footplate/route/internal/build"
	"footplate/route/internal/csvrw/sidefile"
	"footplate/route/internal/csvrw/syntax"
	"footplate/route/internal/structure"
)

// The codes of findings about what a route's commands mean.
const (
	betweenSegments    diag.Code = "between-segments"
	railInUse          diag.Code = "rail-in-use"
	nothingToEnd       diag.Code = "nothing-to-end"
	defaultSignal      diag.Code = "default-signal"
	stopWithoutStation diag.Code = "stop-without-station"
)

// A reader is the state that the commands of all subjects share.
type reader struct {
	*build.Builder
	rw              bool
	script          *syntax.Script
	args            *syntax.Args
	commands        table
	objects, sounds *structure.Folder
	unknown         syntax.UnknownNames
	sideFiles       sidefile.Set

	hmmsim                           bool // the route was made for Hmmsim
	curveTransition, pitchTransition transition

	platforms []platform // in track order

	afterHeader, atLineStart []func() // work that a subject needs done at those times
}

// Load reads a CSV or RW route. options.Progress must be set.
func Load(ld *content.Loader, f content.File, rw bool, options route.Options) (*route.Route, error) {
	script, err := readScript(ld, f, syntax.Options{RW: rw, Seed: options.Seed, Choices: options.Choices})
	if err != nil {
		return nil, err
	}
	objects := structure.FindFolder(ld, f, "Object")
	r := &reader{
		Builder: build.New(ld, f, objects, options), rw: rw, script: script, args: script.NewArgs(ld),
		objects: objects, sounds: structure.FindFolder(ld, f, "Sound"),
	}
	r.Route.Sources, r.Route.Comment = script.Files, script.Description
	r.commands, r.sideFiles, r.IfComplete = newTable(r), sidefile.Set{Loader: ld, Refuse: r.Refuse}, r.ifComplete
	r.Advice = build.Advice{
		NoStation: "add a .Sta and a .Stop", NoStop: "add a .Stop, or write P for its arrival",
		MustStop: "remove the letter from its arrival", StartRail: ".RailStart",
	}
	if err := r.read(); err != nil {
		return nil, err
	}
	options.Progress(1)
	return r.Route, nil
}

// readScript reads a route's text. The encoding is detected from the includes too, and they are
// known only after a reading. So the text is read again if the encoding was not the expected one.
func readScript(ld *content.Loader, f content.File, options syntax.Options) (*syntax.Script, error) {
	trial := ld.Fork()
	script, err := syntax.Read(trial, f, options)
	if err == nil && ld.DetectEncoding(script.Files...) {
		return syntax.Read(ld, f, options)
	}
	ld.Adopt(trial)
	return script, err
}

// read shows the whole order of work.
func (r *reader) read() error {
	r.runHeader()
	if r.Options.Named != nil {
		r.Options.Named(r.Route.Train)
	}
	commands, start, last := r.sortTrackCommands()
	if len(commands) == 0 {
		r.objects.Report()
		const cause = "there are no track commands, so this is no route to drive; if it is part of one, open the file that includes it"
		if !r.unknown.AnyCommand {
			r.IfComplete().Errorf(r.Route.File.Pos(), build.EmptyRoute, cause)
		}
		return fmt.Errorf("%s: %s", r.Route.File, cause)
	}
	if r.Options.Traced {
		r.Route.Trace.LengthUnit = r.args.Units.Length[len(r.args.Units.Length)-1]
	}
	r.Begin(start, last, len(commands))
	r.runTrack(commands)
	r.EndTrack(last)
	r.objects.Report()
	r.sounds.Report()
	return r.Finish()
}

// ifComplete drops findings if an include was left out, or if the open command has a faulty directive.
func (r *reader) ifComplete() diag.Reporter {
	if r.script.Incomplete || r.args.Faulty() {
		return diag.Discard{}
	}
	return r.Loader
}

// runHeader runs every command outside the Track namespace: the units first, since all others
// may be written in them.
func (r *reader) runHeader() {
	for _, now := range [...]stage{unitStage, headerStage} {
		for i := range r.script.Commands {
			c := &r.script.Commands[i]
			if c.Name.Track {
				continue
			}
			known := r.commands[c.Name.Key]
			if known == nil && now == headerStage {
				known = r.commands.misplaced(c.Name.Key)
				if known != nil {
					r.Loader.Warnf(c.Pos(), diag.BadSyntax, "%s is in the wrong namespace, and is read as %s; write that", c.Name.Written, known.name)
				}
			}
			if known == nil && now == headerStage {
				r.reportUnknown(c)
			} else if known != nil && known.stage == now {
				r.args.Open(c)
				known.runChecked(r.args)
				r.args.Close()
			}
		}
	}
	for _, work := range r.afterHeader {
		work()
	}
}

// A trackCommand is a track command at its position.
type trackCommand struct {
	at      float64
	command *syntax.Command
	known   *command
}

// sortTrackCommands returns the track commands in track order, and the first and last position
// that has a command of any kind.
func (r *reader) sortTrackCommands() (commands []trackCommand, start, last float64) {
	positions := r.script.Positions(r.Loader, &r.args.Units, min(build.MaxPosition, build.MaxSegments*r.Route.SegmentLength))
	start = math.Inf(1)
	commands = make([]trackCommand, 0, len(r.script.Commands))
	for i := range r.script.Commands {
		c := &r.script.Commands[i]
		known := r.commands[c.Name.Key]
		if c.Name.Track && known == nil {
			r.reportUnknown(c)
		}
		at, usable := 0.0, c.Name.Track && known != nil
		if c.Mark >= 0 {
			at = positions[c.Mark]
		}
		if math.IsNaN(at) {
			continue
		}
		// A setting made before any position holds from wherever the line starts.
		if c.Mark >= 0 || usable && known.stage == pointStage {
			start, last = min(start, at), max(last, at)
		}
		if usable {
			commands = append(commands, trackCommand{at, c, known})
		}
	}
	slices.SortStableFunc(commands, func(p, q trackCommand) int { return cmp.Compare(p.at, q.at) })
	return commands, min(start, last), last
}

// runTrack goes along the line, and runs each command at its position.
func (r *reader) runTrack(commands []trackCommand) {
	for _, work := range r.atLineStart {
		work()
	}
	length := r.Route.SegmentLength
	for _, c := range commands {
		r.MoveTo(c.at)
		if r.Err != nil {
			return
		}
		if r.Route.Trace != nil {
			r.Route.Trace.AddCommand(c.command.Pos(), c.at)
		}
		r.args.Open(c.command)
		if c.known.stage == segmentStage && c.at-r.SegmentStart() > length/1000 {
			r.args.Warnf(r.args.At(), betweenSegments, "%s acts only where a segment starts, so this one at %g m acts at %g m; move it to a multiple of %g m",
				c.command.Name.Written, c.at, r.SegmentStart(), length)
		}
		c.known.runChecked(r.args)
		r.args.Close()
	}
}

// runChecked runs the command that is open, and reports any number that it has no use for.
func (c *command) runChecked(a *syntax.Args) {
	c.run(a)
	if !c.topic.Repeats {
		a.CheckCount(len(c.topic.Args))
	}
}

func (r *reader) reportUnknown(c *syntax.Command) {
	if r.unknown.Known == nil {
		r.unknown.Known = Commands()
	}
	r.args.Open(c)
	r.unknown.Report(r.args)
	r.args.Close()
}

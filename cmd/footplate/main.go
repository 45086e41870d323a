// Footplate is a train simulator, viewer and checker for routes and trains made for openBVE.
// This package reads the command line and wires together the packages under cmd/internal.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"footplate/cmd/internal/config"
	"footplate/cmd/internal/system/crash"
	"footplate/cmd/internal/system/output"
	"footplate/cmd/internal/system/release"
	"footplate/cmd/internal/system/term"
	"footplate/cmd/internal/wording/lang"
	"footplate/render/clock"
)

// commands is the command line. Each command has a Run method, and a Help method with examples.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Launch  launchCommand  `cmd:"" help:"Open the launcher, as footplate does with no command."`
	Drive   driveCommand   `cmd:"" help:"Drive a train on a route."`
	Logbook logbookCommand `cmd:"" help:"List the drives that you have made, and your best scores."`
	View    viewCommand    `cmd:"" help:"Show a route, objects or the outside of a train. It reloads on save."`
	Cab     cabCommand     `cmd:"" help:"Preview a cab, with a control for every variable. It reloads on save."`
	Check   checkCommand   `cmd:"" help:"Report what is wrong with routes, objects, trains or whole folders."`
	Info    infoCommand    `cmd:"" help:"Describe a route, object or train as loaded."`
	Run     runCommand     `cmd:"" help:"Simulate a run as fast as possible, and report it."`
	Shot    shotCommand    `cmd:"" help:"Draw one picture of a route, an object or a train's cab."`
	Map     mapCommand     `cmd:"" help:"Draw a route's plan, gradients, curves and speed limits."`
	Eval    evalCommand    `cmd:"" help:"Print the value of an animation formula."`
	New     newCommand     `cmd:"" help:"Write out the built-in line and train as a starting point."`
	Import  importCommand  `cmd:"" help:"Turn a glTF or OBJ model into objects with a part for each name, or into a cab."`
	Convert convertCommand `cmd:"" help:"Copy a train, and turn its flat panel into a 3D cab."`
	Plugin  pluginCommand  `cmd:"" help:"Describe a train's plug-in, or run it against a script of calls."`
	Lsp     lspCommand     `cmd:"" help:"Serve a text editor with findings, completion and help."`
	Bench   benchCommand   `cmd:"" help:"Measure loading and drawing."`

	Pack    packCommand    `cmd:"" help:"Make a package of routes or trains, with just the files that they use."`
	Install installCommand `cmd:"" help:"Install add-ons from archives."`
	List    listCommand    `cmd:"" help:"List the add-ons that have been installed."`
	Remove  removeCommand  `cmd:"" help:"Remove an add-on."`

	Completion completionCommand `cmd:"" help:"Print the script that lets a shell complete commands and flags."`
	Manual     manualCommand     `cmd:"" hidden:"" help:"Print the manual page."`
}

func (*commands) Help() string {
	return `With no command, it opens the launcher. With no route or train, a command uses the built-in one. The exit status is 0 if the result was produced, 1 if it was not, and 2 for a wrong call.

Examples:

    footplate
    footplate drive
    footplate install Valley.zip
    footplate view Railway/Route/Valley.csv
    footplate cab Train/MyUnit`
}

// The exit statuses.
const (
	produced    = 0
	notProduced = 1
	wrongCall   = 2
)

// A console is where a command's results and messages go.
type console struct {
	out, messages io.Writer
	started       time.Duration  // by package clock
	store         *config.Store  // read when first wanted
	language      *lang.Language // of what is printed; nil for English
	outputs       output.Files   // what the command is asked to write
	alert         func(error)    // shows a failure where there is no terminal to read it in; may be nil
}

// say writes one line of message.
func (c *console) say(format string, args ...any) { term.Line(c.messages, format, args...) }

// printJSON writes a result.
func (c *console) printJSON(result any) error { return term.JSON(c.out, result) }

// A usageError is a fault in the call that shows only once a command has begun.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported makes a command fail without a further message.
var errReported = errors.New("already reported")

// Windows and OpenGL must be used from the thread on which the process began.
func init() { runtime.LockOSThread() }

func main() {
	crash.Serve()
	log.SetOutput(io.Discard) // the FLAC and GLFW libraries log what we report in our own words
	c := &console{out: os.Stdout, messages: os.Stderr, started: clock.Now()}
	if len(os.Args) == 1 && c.leaveForDesktop() {
		return
	}
	os.Exit(run(expandArguments(os.Args[1:]), c))
}

func newParser(c *console) *kong.Kong {
	return kong.Must(&commands{}, append(exactArguments(),
		kong.Name("footplate"),
		kong.Description("A train simulator, viewer and checker for routes and trains made for openBVE."),
		kong.Vars{"version": release.Title()},
		kong.Bind(c),
		kong.Writers(c.out, c.messages),
		kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}))...)
}

// expandArguments turns the short and habitual ways to call the program into those that the parser knows.
func expandArguments(args []string) []string {
	switch {
	case len(args) == 0:
		return []string{"launch"}
	case args[0] == "help":
		return slices.Concat(args[1:], []string{"--help"})
	}
	return formulaLast(args)
}

func run(args []string, c *console) int {
	parser := newParser(c)
	call, err := parser.Parse(args)
	lang.Use(c.language)
	defer lang.Use(nil)
	if err != nil {
		err = usageError{err}
	} else {
		err = c.checkOutputs(call)
	}
	if err == nil {
		ignoreClosedPipes()
		results := &resultWriter{to: c.out}
		c.out = results
		err = call.Run(c)
		err = errors.Join(err, results.err)
	}
	if err == nil {
		return produced
	}
	for _, each := range unjoin(err) {
		if !errors.Is(each, errReported) {
			c.say("footplate: %v", each)
		}
	}
	if c.alert != nil {
		c.alert(err)
	}
	if _, wrong := errors.AsType[usageError](err); !wrong {
		return notProduced
	}
	command := ""
	if slices.ContainsFunc(parser.Model.Children, func(n *kong.Node) bool { return n.Name == args[0] }) {
		command = " " + args[0]
	}
	c.say("See footplate%s --help.", command)
	return wrongCall
}

// unjoin takes apart what errors.Join has put together.
func unjoin(err error) (all []error) {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok || err.Error() != errors.Join(joined.Unwrap()...).Error() { // as with two %w in one message
		return []error{err}
	}
	for _, part := range joined.Unwrap() {
		all = append(all, unjoin(part)...)
	}
	return all
}

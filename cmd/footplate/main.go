// Footplate is a train simulator, viewer and checker for routes and trains made for openBVE.
// This package reads the command line and wires together the packages under cmd/internal.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"footplate/cmd/internal/crash"
	"footplate/cmd/internal/settings"
	"footplate/cmd/internal/term"
)

// commands is the command line. Each command has a Run method, and a Help method with examples.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Launch launchCommand `cmd:"" help:"Open the launcher, as footplate does with no command."`
	Drive  driveCommand  `cmd:"" help:"Drive a train on a route."`
	View   viewCommand   `cmd:"" help:"Show a route, objects or the outside of a train. It reloads on save."`
	Cab    cabCommand    `cmd:"" help:"Preview a cab, with a control for every variable. It reloads on save."`
	Check  checkCommand  `cmd:"" help:"Report what is wrong with routes, objects, trains or whole folders."`
	Info   infoCommand   `cmd:"" help:"Describe a route, object or train as loaded."`
	Run    runCommand    `cmd:"" help:"Simulate a run as fast as possible, and report it."`
	Shot   shotCommand   `cmd:"" help:"Draw one picture of a route, an object or a train's cab."`
	Map    mapCommand    `cmd:"" help:"Draw a route's plan, gradients, curves and speed limits."`
	Eval   evalCommand   `cmd:"" help:"Print the value of an animation formula."`
	New    newCommand    `cmd:"" help:"Write out the built-in line and train as a starting point."`
	Bench  benchCommand  `cmd:"" help:"Measure loading and drawing."`

	Install installCommand `cmd:"" help:"Install add-ons from archives."`
	List    listCommand    `cmd:"" help:"List the add-ons that have been installed."`
	Remove  removeCommand  `cmd:"" help:"Remove an add-on."`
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
	started       time.Time
	store         *settings.Store // read when first wanted
}

// say writes one line of message.
func (c *console) say(format string, args ...any) { term.Line(c.messages, format, args...) }

// printJSON writes a result.
func (c *console) printJSON(result any) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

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
	os.Exit(run(os.Args[1:], &console{out: os.Stdout, messages: os.Stderr, started: time.Now()}))
}

func run(args []string, c *console) int {
	parser := kong.Must(&commands{},
		kong.Name("footplate"),
		kong.Description("A train simulator, viewer and checker for routes and trains made for openBVE."),
		kong.Vars{"version": version()},
		kong.Bind(c),
		kong.Writers(c.out, c.messages),
		kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}))
	if len(args) == 0 {
		args = []string{"launch"}
	}
	call, err := parser.Parse(formulaLast(args))
	if err != nil {
		err = usageError{err}
	} else {
		err = call.Run(c)
	}
	if err == nil {
		return produced
	}
	if !errors.Is(err, errReported) {
		for _, each := range unjoin(err) {
			c.say("footplate: %v", each)
		}
	}
	if _, wrong := errors.AsType[usageError](err); !wrong {
		return notProduced
	}
	command := ""
	if isCommand(parser, args[0]) {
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

func isCommand(parser *kong.Kong, word string) bool {
	for _, command := range parser.Model.Children {
		if command.Name == word {
			return true
		}
	}
	return false
}

func version() string {
	number := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		number = build.Main.Version
	}
	return fmt.Sprintf("footplate %s, %s/%s", number, runtime.GOOS, runtime.GOARCH)
}

// untilInterrupted returns a context that ends at the first Ctrl-C, so that a long command can
// finish its files. A second one ends the process.
func untilInterrupted() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

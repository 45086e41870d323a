package interp

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"footplate/content/plugin/disk"
	"footplate/content/plugin/internal/sandbox"
)

// The limits of a machine.
const (
	MaxMemory = 64 << 20 // bytes of reachable objects, where a slot takes 24
	MaxDepth  = 4000     // calls within calls

	stackSize = 1 << 16   // slots for the arguments, locals and operands of all calls
	maxLoaded = 3_000_000 // steps of loading: one for an instruction, and more for a type or a member
)

// A Host is what a machine has of the world.
type Host struct {
	Libraries []*Library
	Disk      *disk.Disk
	// Now gives the date and time. Its zone is ignored.
	Now func() time.Time
	// Seed settles all chance.
	Seed int32
	// Message is given the text of a message box, or word of a window that was skipped.
	Message func(text string)
}

// A Cause says why a machine stopped.
type Cause uint8

// The causes.
const (
	Invalid   Cause = iota + 1 // the file or its code is damaged
	Lacking                    // it reached something that the libraries lack
	Refused                    // it needs something that a sandbox cannot give
	Limit                      // it took too long, or too much memory
	Unhandled                  // it threw an exception and did not catch it
)

// A Fault is why a machine stopped. Its text is a clause that begins with "it" or "its".
type Fault struct {
	Cause Cause  `json:"cause"`
	Text  string `json:"text"`
}

func (f *Fault) Error() string { return f.Text }

// A Machine runs one program, on one goroutine at a time. Its methods that take or give Values or
// Types may be called only within Run.
type Machine struct {
	Host

	fuel, budget int
	fault        *Fault
	stack        Object
	top, highest int // the first free slot of the stack, and the most that it has been in this Run
	frames       []frame
	depth        int
	nesting      int // of recursion in Go that makes no frame
	unwinding    *unwinding

	memory
	roots    map[string]Value
	started  []*Type // the types that have static fields in use
	literals map[string]*Object
	hashes   int32 // how many hash codes have been given

	loaded     int
	assemblies map[string]*Assembly // by path in lower case
	types      map[string]*Type     // by id
	named      map[string]*Type     // by the spelling given to Type
}

// New returns a machine with nothing loaded.
func New(host Host) *Machine {
	return &Machine{
		Host:       host,
		stack:      Object{Fields: make([]Value, stackSize)},
		frames:     make([]frame, MaxDepth),
		roots:      map[string]Value{},
		literals:   map[string]*Object{},
		assemblies: map[string]*Assembly{},
		types:      map[string]*Type{},
		named:      map[string]*Type{},
	}
}

// Run calls work, which may use the machine for up to budget instructions. If it fails, the error is
// a *Fault, and every later Run gives the same one until a snapshot is restored.
func (m *Machine) Run(budget int, work func()) error {
	if m.fault == nil {
		m.fault = m.contain(budget, func() {
			thrown := m.Try(work)
			if thrown != nil {
				m.Stop(Unhandled, "it failed with %s", m.describe(thrown))
			}
			m.clearStack()
			m.checkMemory()
		})
	}
	if m.fault != nil {
		return m.fault
	}
	return nil
}

// Used returns how many instructions the last Run took.
func (m *Machine) Used() int { return m.budget - m.fuel }

// contain calls work, and returns the fault that ended it, if any.
func (m *Machine) contain(budget int, work func()) (fault *Fault) {
	m.fuel, m.budget, m.allocated = budget, budget, 0
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case *Fault:
			fault = problem
		case runtime.Error:
			fault = &Fault{Invalid, fmt.Sprintf("its code is not valid%s (%v)", m.place(), problem)}
		default:
			panic(problem)
		}
		m.clearStack()
		m.depth, m.nesting, m.top, m.unwinding = 0, 0, 0, nil
	}()
	work()
	return nil
}

func (m *Machine) clearStack() {
	clear(m.stack.Fields[:m.highest])
	m.highest = 0
}

// Stop ends the Run with a fault that the program cannot catch. The method that is running is named
// after the text.
func (m *Machine) Stop(cause Cause, format string, args ...any) {
	m.unwinding = nil
	panic(&Fault{cause, clip(fmt.Sprintf(format, args...)) + m.place()})
}

// clip makes text from a program fit for one line of a message.
func clip(text string) string {
	const most = 400
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "..."
	}
	return sandbox.Printable(text)
}

// Caller returns the innermost method of an assembly that is running, or nil.
func (m *Machine) Caller() *Method {
	for _, f := range slices.Backward(m.frames[:m.depth]) {
		if f.method != nil {
			return f.method
		}
	}
	return nil
}

func (m *Machine) place() string {
	caller := m.Caller()
	if caller == nil {
		return ""
	}
	return ", in " + clip(caller.Owner.Name+"."+caller.Name)
}

// Pay takes the cost of some work from the budget. One instruction is about 10 ns.
func (m *Machine) Pay(instructions int) {
	m.fuel -= instructions
	if m.fuel < 0 {
		m.exhausted()
	}
}

func (m *Machine) exhausted() {
	m.Stop(Limit, "it ran for more than %d instructions without answering", m.budget)
}

// Enter guards recursion in a Func. Pair it with Leave. An exception needs no Leave.
func (m *Machine) Enter() {
	m.nesting++
	if m.nesting > MaxDepth {
		m.tooDeep()
	}
}

// Leave ends what Enter began.
func (m *Machine) Leave() { m.nesting-- }

func (m *Machine) tooDeep() { m.Stop(Limit, "its calls are nested too deeply") }

// load counts steps of loading.
func (m *Machine) load(steps int) {
	m.loaded += steps
	if m.loaded > maxLoaded {
		m.Stop(Limit, "it has too much code")
	}
}

// valid stops the machine if a part of a file could not be read.
func (m *Machine) valid(ok bool) {
	if !ok {
		m.Stop(Invalid, "its code is damaged")
	}
}

// Root returns a value that the host or a library keeps under a name. Names are a stored format.
func (m *Machine) Root(name string) Value { return m.roots[name] }

// SetRoot keeps a value, and all that it reaches, alive and in snapshots.
func (m *Machine) SetRoot(name string, v Value) { m.roots[name] = v }

// Identity returns the hash code of an object that has no other.
func (m *Machine) Identity(o *Object) int32 {
	if o.hash == 0 && !o.interned { // which outlives a restore, and so has the code 0
		m.hashes++
		o.hash = m.hashes
	}
	return o.hash
}

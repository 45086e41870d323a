package wasm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"footplate/content/plugin/internal/sandbox"
)

// An Instance is one running copy of a plug-in, for one goroutine at a time. Its first fault
// stops it for good: after that its calls do nothing and give 0.
type Instance struct {
	module  *Module
	guest   *guest
	system  *system
	ctx     context.Context // leads the system's functions to their state
	fault   error
	cleanup runtime.Cleanup
}

// A guest is what must be given back when an Instance is forgotten.
type guest struct {
	api.Module
	size  int64 // of its memory, as counted in inUse
	inUse *atomic.Int64
}

func (g *guest) release() {
	g.inUse.Add(-g.size)
	release(g.Module)
}

// Close frees an instance that will not be used again, without waiting for the garbage collector.
func (in *Instance) Close() {
	in.cleanup.Stop()
	in.guest.release()
}

// Start returns a new instance, with its constructors run.
func (m *Module) Start() (*Instance, error) {
	in, err := m.instantiate()
	if err != nil {
		return nil, err
	}
	return in, in.initialise()
}

func (m *Module) instantiate() (_ *Instance, err error) {
	defer recoverAsError(&err)
	s := &system{}
	ctx := context.WithValue(context.Background(), systemKey{}, s)
	made, err := m.runtime.InstantiateModule(ctx, m.compiled, wazero.NewModuleConfig().WithName("").WithStartFunctions())
	if err != nil {
		return nil, fmt.Errorf("it cannot start: %s", firstLine(err.Error()))
	}
	s.fuel = made.ExportedGlobal(fuelExport).(api.MutableGlobal)
	in := &Instance{module: m, guest: &guest{Module: made, inUse: m.inUse}, system: s, ctx: ctx}
	in.cleanup = runtime.AddCleanup(in, (*guest).release, in.guest)
	in.account()
	return in, in.fault
}

func (in *Instance) initialise() error {
	if in.module.Check("_initialize", "", "") == nil {
		in.Function("_initialize").Call()
	}
	return in.fault
}

// account stops an instance whose growth takes its module past the limit for all copies.
func (in *Instance) account() {
	g := in.guest
	if size := int64(g.Memory().Size()); size != g.size {
		if g.inUse.Add(size-g.size) > maxTogether {
			in.Stop(fmt.Errorf("its copies together use over %d MiB of memory", maxTogether>>20))
		}
		g.size = size
	}
}

// Fault returns what stopped the instance, or nil.
func (in *Instance) Fault() error { return in.fault }

// Stop stops the instance for a reason of the caller's, unless it has stopped already.
func (in *Instance) Stop(why error) {
	if in.fault == nil {
		in.fault = why
	}
}

func (in *Instance) memory() []byte {
	memory := in.guest.Memory()
	all, _ := memory.Read(0, memory.Size())
	return all
}

// Memory returns a part of the instance's memory, to read or write until the next call. It is
// nil if the part does not exist.
func (in *Instance) Memory(address, size uint32) []byte {
	part, _ := in.guest.Memory().Read(address, size)
	return part
}

// Chars returns the C string at an address, cut to a length, until the next call. A null or
// wild pointer gives nothing.
func (in *Instance) Chars(address uint32, most int) []byte {
	all := in.memory()
	if address == 0 || uint64(address) >= uint64(len(all)) {
		return nil
	}
	all = all[address:]
	chars, _, _ := bytes.Cut(all[:min(most, len(all))], []byte{0})
	return chars
}

// Text returns Chars as one line that is safe to print.
func (in *Instance) Text(address uint32, most int) string {
	return firstLine(string(in.Chars(address, most)))
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return sandbox.Printable(line)
}

// A Function is one that an instance exports. A nil one does nothing.
type Function struct {
	in    *Instance
	name  string
	code  api.Function
	stack []uint64
}

// Function returns an exported function, whose types the caller has checked, or nil.
func (in *Instance) Function(name string) *Function {
	d := in.module.exports[name]
	if d == nil {
		return nil
	}
	return &Function{in, name, in.guest.ExportedFunction(name), make([]uint64, len(d.ParamTypes())+1)}
}

// Call calls the function without allocating. Arguments and the result are their values' bits.
func (f *Function) Call(arguments ...uint64) uint64 {
	if f == nil || f.in.fault != nil {
		return 0
	}
	in, s := f.in, f.in.system
	copy(f.stack, arguments)
	s.fuel.Set(min(s.fuel.Get()+allowance, maxFuel))
	s.printed = 0
	err := f.code.CallWithStack(in.ctx, f.stack)
	if err != nil || s.outOfFuel() {
		in.Stop(f.explain(err))
		return 0
	}
	in.account()
	return f.stack[0]
}

func (f *Function) explain(err error) error {
	s := f.in.system
	if s.outOfFuel() {
		return fmt.Errorf("%s ran for too long", f.name)
	}
	cause := "trapped: " + strings.TrimPrefix(firstLine(err.Error()), "wasm error: ")
	if errors.Is(err, errExit) {
		cause = "exited"
	}
	if said := firstLine(string(s.output[:s.printed])); said != "" {
		cause += fmt.Sprintf(", after printing %q", said)
	}
	return fmt.Errorf("%s %s", f.name, cause)
}

package wasm

import (
	"context"
	"errors"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"footplate/content/internal/formula"
)

// systemModule is where the run-time libraries of C, Go and Rust look for an operating system.
const systemModule = "wasi_snapshot_preview1"

// A system is the stand-in for an operating system that one instance sees. The engine's own
// would keep state that a snapshot cannot reach.
type system struct {
	clock, draws uint64 // how often the clock and the random numbers were read

	fuel    api.MutableGlobal // nil while the module is being instantiated
	output  [200]byte         // the start of what the present call has printed
	printed int
}

type systemKey struct{}

// WASI's error numbers.
const (
	success      = 0
	badFile      = 8
	badAddress   = 21
	notSupported = 52
)

var (
	errExit  = errors.New("exit")
	errEarly = errors.New("it calls the system before _initialize")
	errSpent = errors.New("out of fuel")
)

func (s *system) outOfFuel() bool { return int64(s.fuel.Get()) < 0 }

// charge takes fuel for work done on the plug-in's behalf. The engine turns the panic into a trap.
func (s *system) charge(instructions uint64) {
	if s.fuel == nil {
		panic(errEarly)
	}
	s.fuel.Set(s.fuel.Get() - instructions)
	if s.outOfFuel() {
		panic(errSpent)
	}
}

// A service answers one of WASI's calls with an error number.
type service func(s *system, memory api.Memory, arguments []uint64) uint64

// serviceFor returns the answer to a call that has so many parameters.
func serviceFor(name string, parameters int) service {
	answer := func(number uint64) service { return func(*system, api.Memory, []uint64) uint64 { return number } }
	type call struct {
		name       string
		parameters int
	}
	switch (call{name, parameters}) {
	case call{"args_sizes_get", 2}, call{"environ_sizes_get", 2}:
		return emptyList
	case call{"args_get", 2}, call{"environ_get", 2}, call{"sched_yield", 0}:
		return answer(success)
	case call{"fd_prestat_get", 2}: // how a library learns that it has no folders
		return answer(badFile)
	case call{"clock_time_get", 3}:
		return (*system).readClock
	case call{"random_get", 2}:
		return (*system).random
	case call{"fd_write", 4}:
		return (*system).write
	case call{"poll_oneoff", 4}:
		return noEvents
	case call{"proc_exit", 1}:
		return func(*system, api.Memory, []uint64) uint64 { panic(errExit) }
	}
	return answer(notSupported)
}

// provideSystem defines every function that a module imports, with the types that it expects.
func provideSystem(ctx context.Context, r wazero.Runtime, imports []api.FunctionDefinition) error {
	if len(imports) == 0 {
		return nil
	}
	builder := r.NewHostModuleBuilder(systemModule)
	for _, d := range imports {
		_, name, _ := d.Import()
		serve := serviceFor(name, len(d.ParamTypes()))
		call := func(ctx context.Context, caller api.Module, stack []uint64) {
			s := ctx.Value(systemKey{}).(*system)
			s.charge(hostCost)
			if result := serve(s, caller.Memory(), stack); len(stack) > 0 {
				stack[0] = result
			}
		}
		builder.NewFunctionBuilder().WithGoModuleFunction(api.GoModuleFunc(call), d.ParamTypes(), d.ResultTypes()).Export(name)
	}
	_, err := builder.Instantiate(ctx)
	return err
}

// addressResult returns the error number for a call whose addresses were, or were not, in memory.
func addressResult(ok bool) uint64 {
	if ok {
		return success
	}
	return badAddress
}

func emptyList(_ *system, memory api.Memory, arguments []uint64) uint64 {
	return addressResult(memory.WriteUint32Le(uint32(arguments[0]), 0) && memory.WriteUint32Le(uint32(arguments[1]), 0))
}

func noEvents(_ *system, memory api.Memory, arguments []uint64) uint64 {
	return addressResult(memory.WriteUint32Le(uint32(arguments[3]), 0))
}

// readClock gives a time that moves on only by being read.
func (s *system) readClock(memory api.Memory, arguments []uint64) uint64 {
	const step = 1000 // ns
	s.clock++
	return addressResult(memory.WriteUint64Le(uint32(arguments[2]), s.clock*step))
}

func (s *system) random(memory api.Memory, arguments []uint64) uint64 {
	const perByte = 4 // instructions
	buffer, ok := memory.Read(uint32(arguments[0]), uint32(arguments[1]))
	s.charge(perByte * uint64(len(buffer)))
	for i := range buffer {
		s.draws++
		buffer[i] = byte(formula.Scramble(s.draws))
	}
	return addressResult(ok)
}

// write accepts what is printed, and keeps the start of it to explain a fault.
func (s *system) write(memory api.Memory, arguments []uint64) uint64 {
	const standardOutput, standardError, entrySize = 1, 2, 8
	file, list, entries := uint32(arguments[0]), uint32(arguments[1]), uint32(arguments[2])
	if file != standardOutput && file != standardError {
		return badFile
	}
	s.charge(hostCost * uint64(entries))
	var total uint32
	for i := range entries {
		entry, listed := memory.ReadUint64Le(list + i*entrySize)
		text, ok := memory.Read(uint32(entry), uint32(entry>>32))
		if !listed || !ok {
			return badAddress
		}
		s.printed += copy(s.output[s.printed:], text)
		total += uint32(len(text))
	}
	return addressResult(memory.WriteUint32Le(uint32(arguments[3]), total))
}

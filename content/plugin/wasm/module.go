// Package wasm runs WebAssembly plug-ins so that they can do no harm: they have no files,
// network or real clock, and their memory and running time are capped. The same calls always
// give the same results, and an instance's whole state can be saved between calls.
package wasm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc64"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// Version is the version of the plug-in interface. It rises whenever the interface gains anything, and a
// plug-in is only ever given what its own version has.
const Version = 1

// The limits on a plug-in.
const (
	MaxFileSize = 32 << 20
	maxMemory   = 64 << 20 // bytes, for one instance
	maxTogether = 1 << 30  // bytes, for all the instances of a module
	maxTable    = 1 << 20  // entries
	maxLocals   = 50_000   // in one function
	maxName     = 64       // bytes

	// Each call adds an allowance of instructions to the fuel. So a rare long call, such as a
	// garbage collection, is let through, but a plug-in that is always slow is not.
	allowance = 1_000_000
	maxFuel   = 500_000_000

	pageSize = 1 << 16
)

// A Module is a compiled plug-in that has stated its version and name. It is safe for
// concurrent use, and is freed with its last instance.
type Module struct {
	name     string
	sum      string // of the file
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	exports  map[string]api.FunctionDefinition
	globals  int
	pristine []byte        // the memory before any call
	inUse    *atomic.Int64 // bytes of memory in living instances
}

// Compile prepares a plug-in and asks for its version and name. Its errors, like all of this
// package's, read well after the file's name and a colon.
func Compile(wasm []byte) (*Module, error) {
	if len(wasm) > MaxFileSize {
		return nil, fmt.Errorf("it is larger than %d MiB", MaxFileSize>>20)
	}
	prepared, globals, err := rewrite(wasm)
	if err != nil {
		return nil, err
	}
	m := &Module{
		sum:     fmt.Sprintf("%016x", crc64.Checksum(wasm, crc64.MakeTable(crc64.ISO))),
		globals: globals, inUse: new(atomic.Int64),
	}
	cache := openCache(len(wasm))
	err = m.compile(prepared, cache)
	if err != nil && cache != nil {
		err = m.compile(prepared, nil) // the cache may be full, read-only or damaged
	}
	if err != nil {
		return nil, fmt.Errorf("it is not valid WebAssembly (%s); build it again", firstLine(err.Error()))
	}
	if err := m.readVersionAndName(); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Module) compile(wasm []byte, cache wazero.CompilationCache) (err error) {
	defer recoverAsError(&err)
	ctx := context.Background()
	config := wazero.NewRuntimeConfig().WithMemoryLimitPages(maxMemory / pageSize).WithDebugInfoEnabled(false)
	if cache != nil {
		config = config.WithCompilationCache(cache)
		runtime.AddCleanup(m, release, api.Closer(cache))
	}
	m.runtime = wazero.NewRuntimeWithConfig(ctx, config)
	runtime.AddCleanup(m, release, api.Closer(m.runtime))
	m.compiled, err = m.runtime.CompileModule(ctx, wasm)
	if err != nil {
		return err
	}
	m.exports = m.compiled.ExportedFunctions()
	return provideSystem(ctx, m.runtime, m.compiled.ImportedFunctions())
}

// recoverAsError turns a panic into an error, since the engine has some for damaged modules. For the
// same reason, the engine must not compile on goroutines of its own.
func recoverAsError(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
}

// release closes a part of the engine. That can fail only if it had a file open.
func release(c api.Closer) { _ = c.Close(context.Background()) }

// Checksum identifies the build: it differs between files that differ.
func (m *Module) Checksum() string { return m.sum }

func (m *Module) readVersionAndName() error {
	if m.Exports("_start") && !m.Exports("_initialize") {
		return errors.New("it is a program, not a library; build it with -mexec-model=reactor, or in Go with -buildmode=c-shared")
	}
	if !m.Exports("FootplateVersion") {
		return errors.New("it does not state its interface version and name; add the line FOOTPLATE_PLUGIN(\"its name\") from footplate.h")
	}
	in, err := m.instantiate()
	if err != nil {
		return err
	}
	defer in.Close()
	m.pristine = slices.Clone(in.memory())
	if err := cmp.Or(m.Check("FootplateVersion", "", "i"), in.initialise()); err != nil {
		return err
	}
	version := int32(in.Function("FootplateVersion").Call())
	if in.fault == nil && (version < 1 || version > Version) {
		return fmt.Errorf("it is made for version %d of the plug-in interface, and this Footplate has version %d; get a matching plug-in or a newer Footplate", version, Version)
	}
	if err := cmp.Or(in.fault, m.Check("FootplateName", "", "i")); err != nil {
		return err
	}
	m.name = in.Text(uint32(in.Function("FootplateName").Call()), maxName)
	return in.fault
}

// Name returns what the plug-in calls itself.
func (m *Module) Name() string { return m.name }

// Exports reports whether the plug-in has a function.
func (m *Module) Exports(name string) bool { return m.exports[name] != nil }

// Functions returns the names of a plug-in's functions, in order.
func (m *Module) Functions() []string { return slices.Sorted(maps.Keys(m.exports)) }

// Check says why a function cannot be called with these types, if it cannot. Each letter is
// one value: i for an int or a pointer, f for a float and d for a double.
func (m *Module) Check(name, parameters, results string) error {
	f := m.exports[name]
	if f == nil {
		return fmt.Errorf("it does not export the function %q", name)
	}
	takes, gives := typeLetters(f.ParamTypes()), typeLetters(f.ResultTypes())
	if takes != parameters || gives != results {
		return fmt.Errorf("its function is %s, but must be %s", declaration(name, takes, gives), declaration(name, parameters, results))
	}
	return nil
}

func typeLetters(types []api.ValueType) string {
	word := make([]byte, len(types))
	for i, t := range types {
		word[i] = cmp.Or(map[api.ValueType]byte{api.ValueTypeI32: 'i', api.ValueTypeF32: 'f', api.ValueTypeF64: 'd'}[t], 'l')
	}
	return string(word)
}

func declaration(name, parameters, results string) string {
	spell := func(word string) string {
		var names []string
		for _, letter := range word {
			names = append(names, map[rune]string{'i': "int", 'l': "long long", 'f': "float", 'd': "double"}[letter])
		}
		return cmp.Or(strings.Join(names, ", "), "void")
	}
	return fmt.Sprintf("%s %s(%s)", spell(results), name, spell(parameters))
}

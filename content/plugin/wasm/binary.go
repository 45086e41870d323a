package wasm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// The sections of a module, by their numbers in the binary format.
const (
	customSection = iota
	typeSection
	importSection
	functionSection
	tableSection
	memorySection
	globalSection
	exportSection
	startSection
	elementSection
	codeSection
	dataSection
	dataCountSection
	sectionKinds
)

const (
	preamble = "\x00asm\x01\x00\x00\x00"

	typeI32, typeI64, typeF64 = 0x7f, 0x7e, 0x7c // f32 lies between
	kindFunction, kindGlobal  = 0, 3

	// The names under which a rewritten module exports its globals.
	fuelExport   = "footplate:fuel"
	globalExport = "footplate:global:%d"
)

var errDamaged = errors.New("it is damaged or cut short; build it again")

// A reader takes a module's bytes apart. After its first error it gives only zeros.
type reader struct {
	data []byte
	err  error
}

func (r *reader) fail(err error) {
	r.data = nil
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) take(n int) []byte {
	if n > len(r.data) {
		r.fail(errDamaged)
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) byte() byte {
	if b := r.take(1); b != nil {
		return b[0]
	}
	return 0
}

// number reads a LEB128. A signed one is passed over rightly, but its value is lost.
func (r *reader) number() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		n |= uint64(b&0x7f) << shift
		if b < 0x80 {
			return n
		}
	}
}

// count reads the length of a list, which cannot be more than the bytes that are left.
func (r *reader) count() int {
	n := r.number()
	if n > uint64(len(r.data)) {
		r.fail(errDamaged)
		return 0
	}
	return int(n)
}

func (r *reader) chunk() []byte { return r.take(r.count()) }

// constant passes over a constant expression.
func (r *reader) constant() {
	for r.err == nil && r.instruction(0) != opEnd {
	}
}

func appendChunk(dst, chunk []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(chunk))), chunk...)
}

// A rewriter prepares a module for the sandbox. It meters the code, and exports the
// mutable globals, which are as much a part of the state as the memory is. It checks every
// length on the way, because the engine allocates whatever a file claims.
type rewriter struct {
	sections [sectionKinds][]byte
	globals  int
	mutable  []int
}

// rewrite returns the prepared module, and how many globals it exports for snapshots.
func rewrite(wasm []byte) (_ []byte, globals int, err error) {
	var w rewriter
	if err := w.split(wasm); err != nil {
		return nil, 0, err
	}
	steps := [...]struct {
		section int
		read    func(*reader)
	}{
		{typeSection, w.types}, {importSection, w.imports}, {functionSection, func(r *reader) { r.count() }},
		{tableSection, w.tables}, {memorySection, w.memories}, {globalSection, w.addGlobals},
		{exportSection, w.addExports}, {elementSection, w.elements}, {codeSection, w.code}, {dataSection, w.segments},
	}
	for _, step := range steps {
		r := reader{data: w.sections[step.section]}
		if r.data == nil {
			r.data = []byte{0} // an empty list
		}
		step.read(&r)
		if r.err != nil {
			return nil, 0, r.err
		}
	}
	out := []byte(preamble)
	for _, id := range [...]byte{typeSection, importSection, functionSection, tableSection, memorySection,
		globalSection, exportSection, startSection, elementSection, dataCountSection, codeSection, dataSection} {
		if w.sections[id] != nil {
			out = appendChunk(append(out, id), w.sections[id])
		}
	}
	return out, len(w.mutable), nil
}

func (w *rewriter) split(wasm []byte) error {
	body, ok := bytes.CutPrefix(wasm, []byte(preamble))
	if !ok {
		return errors.New("it is not a WebAssembly module; build it for the target wasm32-wasi")
	}
	r := reader{data: body}
	for len(r.data) > 0 {
		if id, section := r.byte(), r.chunk(); id >= sectionKinds {
			r.fail(errExtension)
		} else {
			w.sections[id] = section
		}
	}
	return r.err
}

func (w *rewriter) types(r *reader) {
	const function = 0x60
	for range r.count() {
		if r.byte() != function {
			r.fail(errExtension)
		}
		r.chunk() // the parameters
		r.chunk() // the results
	}
}

func (w *rewriter) imports(r *reader) {
	for range r.count() {
		from, name := r.chunk(), r.chunk()
		if r.byte() != kindFunction || string(from) != systemModule {
			r.fail(fmt.Errorf("it needs %.80q from %.80q, which a plug-in is not given; define it, or leave out the code that uses it", name, from))
			return
		}
		r.number()
	}
}

// limits reads the least and the most size of a table or memory, and returns the least.
func (r *reader) limits() uint64 {
	flags, least := r.byte(), r.number()
	if flags > 1 {
		r.fail(errExtension)
	} else if flags == 1 {
		r.number()
	}
	return least
}

func (w *rewriter) tables(r *reader) {
	for i := range r.count() {
		r.byte()
		if r.limits() > maxTable || i > 0 {
			r.fail(fmt.Errorf("it may have only one table, of at most %d functions", maxTable))
			return
		}
	}
}

func (w *rewriter) memories(r *reader) {
	if r.count() != 1 {
		r.fail(errors.New("it must have exactly one memory"))
	} else if r.limits() > maxMemory/pageSize {
		r.fail(fmt.Errorf("it asks for more memory than the %d MiB that a plug-in may have", maxMemory>>20))
	}
}

// addGlobals appends the two globals that metered code uses: the fuel, and a spare.
func (w *rewriter) addGlobals(r *reader) {
	w.globals = r.count()
	out := append(binary.AppendUvarint(nil, uint64(w.globals+2)), r.data...)
	for i := range w.globals {
		kind := r.byte()
		if kind < typeF64 || kind > typeI32 {
			r.fail(errExtension)
		}
		if r.byte() != 0 {
			w.mutable = append(w.mutable, i)
		}
		r.constant()
	}
	out = append(appendSigned(append(out, typeI64, 1, opI64Const), maxFuel), opEnd)
	w.sections[globalSection] = append(out, typeI32, 1, opI32Const, 0, opEnd)
}

func (w *rewriter) addExports(r *reader) {
	count := r.count()
	out := append(binary.AppendUvarint(nil, uint64(count+len(w.mutable)+1)), r.data...)
	for range count {
		r.chunk()
		r.byte()
		r.number()
	}
	export := func(name string, global int) {
		out = binary.AppendUvarint(append(appendChunk(out, []byte(name)), kindGlobal), uint64(global))
	}
	export(fuelExport, w.globals)
	for i, global := range w.mutable {
		export(fmt.Sprintf(globalExport, i), global)
	}
	w.sections[exportSection] = out
}

func (w *rewriter) elements(r *reader) {
	const passive, namesTable, expressions = 1, 2, 4
	for range r.count() {
		flags := r.number()
		if flags&(passive|namesTable) == namesTable {
			r.number()
		}
		if flags&passive == 0 {
			r.constant()
		}
		if flags&(passive|namesTable) != 0 {
			r.byte()
		}
		for range r.count() {
			if flags&expressions != 0 {
				r.constant()
			} else {
				r.number()
			}
		}
	}
}

func (w *rewriter) segments(r *reader) {
	const passive, namesMemory = 1, 2
	for range r.count() {
		flags := r.number()
		if flags == namesMemory {
			r.number()
		}
		if flags != passive {
			r.constant()
		}
		r.chunk()
	}
}

// Package process is a Windows process with one thread: its memory, heap, libraries, open files and
// exceptions, and the calls between guest code and the system's functions, which are written in Go.
//
// The system's functions keep what they can in guest memory, through Static and the heap. A snapshot
// then holds it with no more code, and no value there can harm the host. The rest is in State.
//
// Everything here may panic with a Stop, or as packages x86 and memory do. Guard recovers them.
package process

import (
	"errors"
	"fmt"

	"footplate/content/plugin/disk"
	"footplate/content/plugin/internal/sandbox"
	"footplate/content/plugin/win32/internal/memory"
	"footplate/content/plugin/win32/internal/x86"
)

// Each call from outside adds an allowance to the fuel that is left. So a rare long call, such as one that
// reads settings, is let through, but a guest that is always slow is stopped. maxFuel lasts about a second.
const (
	allowance       = 1_000_000 // instructions
	maxFuel         = 100_000_000
	effortAllowance = 200_000 // see memory.Memory.Effort
	maxEffort       = 8_000_000
)

// Where things lie in memory.
const (
	StackBottom   = 0x00030000
	StackTop      = 0x00130000
	ProgramHandle = 0x00400000 // the program that loaded the DLL, which is only a header
	ThreadBlock   = x86.FSBase
	processBlock  = ThreadBlock + 0x1000
	threadData    = processBlock + 0x800 // a pointer for each module
	lastError     = ThreadBlock + 0x34
)

// What the process says of itself.
const (
	ProgramPath = `C:\footplate.exe`
	ProcessID   = 0x100
	ThreadID    = 0x104
	HeapHandle  = 0x00150000
)

const maxMessages = 32

// A Stop ends a process. It is a phrase that can follow the name of the function that was called.
type Stop string

func (s Stop) Error() string { return string(s) }

// A Message is what a message box would have shown.
type Message struct{ Title, Text string }

// State is what a process keeps outside its memory and processor. The JSON names are a stored format.
type State struct {
	CodePage uint32            `json:"code_page"`
	Clock    int64             `json:"clock"`  // ns since 1970
	Uptime   int64             `json:"uptime"` // ns
	Folder   string            `json:"folder"` // the current one
	Modules  []*Module         `json:"modules"`
	Bindings []string          `json:"bindings"` // "library!name" for each host address
	Statics  map[string]uint32 `json:"statics"`
	Handles  []*Handle         `json:"handles"`
	Atoms    []string          `json:"atoms"`
}

// A Process is used by one goroutine at a time.
type Process struct {
	*memory.Memory
	State
	CPU      *x86.CPU
	Disk     *disk.Disk
	Messages []Message
	// Printed, if set, is given what the guest writes to its console or its debugger.
	Printed func(text string)

	system    System
	functions []Function // by binding
	bound     map[string]uint32
	levels    []uint32 // for each call into the guest that has not returned, where its return address lies
	arguments [maxDepth + 1]Arguments
	pending   error // an exception of the processor that the guest has yet to be offered
	continued bool  // the function of the system that is running has set EIP and ESP
	files     map[string][]byte
	fileBytes int
}

func newEmpty(system System, d *disk.Disk) *Process {
	p := &Process{Memory: memory.New(), Disk: d, system: system, bound: map[string]uint32{}, files: map[string][]byte{}}
	p.CPU = x86.New(p.Memory)
	p.CPU.Fuel, p.Effort = maxFuel, maxEffort
	return p
}

// New returns a process with no library loaded.
func New(system System, d *disk.Disk, codePage uint32) *Process {
	p := newEmpty(system, d)
	p.State = State{CodePage: codePage, Folder: disk.WorkingFolder, Statics: map[string]uint32{}}
	p.place(StackBottom, StackTop-StackBottom)
	p.CPU.Regs[x86.ESP] = StackTop - 256
	p.place(ThreadBlock, 2*memory.PageSize)
	p.SetWords(ThreadBlock, endOfChain, StackTop, StackBottom, 0, 0, 0, ThreadBlock, 0, ProcessID, ThreadID, 0, threadData, processBlock)
	const parameters = processBlock + 0x400 // runtimes read flags there
	p.SetWords(processBlock, 0, 0, ProgramHandle, 0, parameters, 0, HeapHandle)
	p.place(HeapHandle, memory.PageSize)
	p.placeHeader(ProgramHandle)
	for i := range system.Libraries {
		p.placeHeader(libraryHandle(i))
	}
	return p
}

func (p *Process) place(base, size uint32) {
	p.ReserveAt(base, size)
	p.Protect(base, size, memory.ReadWrite)
}

// placeHeader makes a module with no sections, since runtimes read the headers of other modules.
func (p *Process) placeHeader(base uint32) {
	const header = 0x40
	p.place(base, memory.PageSize)
	p.SetWord(base, 'M'|'Z'<<8)
	p.SetWords(base+0x3c, header, 'P'|'E'<<8, 0x14c, 0, 0, 0, 0x010200e0, 0x10b)
	p.SetWords(base+header+0x48, 4, 0, memory.PageSize, memory.PageSize, 0, 2) // version, sizes and a subsystem with windows
	p.SetWord(base+header+0x74, 16)
	p.Protect(base, memory.PageSize, memory.ReadOnly)
}

// Refill adds the allowance for one call from outside.
func (p *Process) Refill() {
	p.CPU.Fuel = min(p.CPU.Fuel+allowance, maxFuel)
	p.Effort = min(p.Effort+effortAllowance, maxEffort)
}

// Charge makes the guest pay for work that is done for it, in simple instructions.
func (p *Process) Charge(fuel int) { p.CPU.Charge(int64(fuel)) }

// Guard runs work that may stop the guest, and returns the cause if it did.
func (p *Process) Guard(work func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case Stop, memory.Limit, memory.Fault, x86.Exception:
			err = cause.(error)
		default: // a bug of ours must not end the drive
			err = errors.New(sandbox.Printable(fmt.Sprintf("met an error in the interpreter (%v)", cause)))
		}
	}()
	work()
	return nil
}

// Fail sets the error that GetLastError gives, and returns 0.
func (p *Process) Fail(code uint32) uint32 {
	p.SetWord(lastError, code)
	return 0
}

// LastError returns what Fail set.
func (p *Process) LastError() uint32 { return p.Word(lastError) }

// Put writes a result through a pointer that may be null.
func (p *Process) Put(address, value uint32) {
	if address != 0 {
		p.SetWord(address, value)
	}
}

// Show keeps a message for the host to take. Beyond a limit, the oldest are lost.
func (p *Process) Show(title, text string) {
	p.Messages = append(p.Messages[max(len(p.Messages)+1-maxMessages, 0):], Message{sandbox.Printable(title), sandbox.Printable(text)})
}

// Print passes on what the guest writes to its console.
func (p *Process) Print(text string) {
	p.Charge(300 + 4*len(text))
	if p.Printed != nil {
		p.Printed(sandbox.Printable(text))
	}
}

// Bool returns 1 or 0.
func Bool(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

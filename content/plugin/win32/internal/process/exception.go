package process

import (
	"fmt"
	"strings"

	"footplate/content/plugin/internal/sandbox"
	"footplate/content/plugin/win32/internal/memory"
	"footplate/content/plugin/win32/internal/x86"
)

// Structured exceptions. FS:[0] starts a chain of frames on the stack, each a link and a handler.

// What a handler answers.
const (
	ContinueExecution = 0
	ContinueSearch    = 1
)

// Where things lie in the record of an exception.
const (
	RecordFlags      = 4
	RecordParameters = 20
	recordSize       = 80
	maxParameters    = 15
)

// The flags of a record.
const (
	NotContinuable = 1
	Unwinding      = 2
)

// CppException is the code with which Visual C++ throws. Its parameters are a version, the object
// and a description of the object's type.
const CppException = 0xe06d7363

const (
	endOfChain        = 0xffffffff
	accessViolation   = 0xc0000005
	dispatcherBinding = "!dispatcher"

	contextSize                            = 0x2cc
	contextEIP, contextFlags, contextStack = 0xb8, 0xc0, 0xc4
)

// contextRegisters says where a context holds each register.
var contextRegisters = [8]uint32{0xb0, 0xac, 0xa8, 0xa4, contextStack, 0xb4, 0xa0, 0x9c}

// notePending keeps a fault for the guest's handlers, or stops the guest if they cannot be tried.
func (p *Process) notePending(cause error) {
	fault, isFault := cause.(memory.Fault)
	index := (fault.Address - x86.HostBase) / bindingSize
	switch {
	case p.pending != nil:
		panic(p.located(p.pending))
	case isFault && fault.Address < StackBottom && fault.Address >= memory.Lowest:
		panic(p.located(Stop("used up its stack")))
	case isFault && index < uint32(len(p.Bindings)): // a variable that the system lacks
		dll, name, _ := strings.Cut(p.Bindings[index], "!")
		if _, _, found := p.system.Find(dll, name); !found {
			panic(lacking(p.Bindings[index]))
		}
	case cause == x86.FailFast:
		panic(p.located(cause))
	}
	p.pending = cause
}

// located adds the place of the last instruction to a cause.
func (p *Process) located(cause error) Stop {
	m := p.ModuleAt(p.CPU.At)
	if m != nil {
		return Stop(sandbox.Printable(fmt.Sprintf("%v (%s+%#x)", cause, m.Name(), p.CPU.At-m.Base)))
	}
	return Stop(cause.Error())
}

func (p *Process) raisePending() {
	why, code, parameters := p.located(p.pending), uint32(accessViolation), []uint32(nil)
	switch cause := p.pending.(type) {
	case memory.Fault:
		parameters = []uint32{Bool(cause.Write), cause.Address}
	case x86.Exception:
		code = cause.Code
	}
	p.Charge(2000)
	record, context := p.pushException(code, 0, p.CPU.At, p.CPU.Regs[x86.ESP], parameters)
	p.pending = nil
	p.dispatch(record, context)
	panic(why)
}

// Raise offers an exception to the guest's handlers, from a function of the system that would pop
// some words. If none takes it, the process stops.
func (p *Process) Raise(code, flags, pops uint32, parameters ...uint32) {
	stack := p.CPU.Regs[x86.ESP]
	p.dispatch(p.pushException(code, flags&NotContinuable, p.Word(stack), stack+4+4*pops, parameters))
	if code == CppException && len(parameters) >= 3 && parameters[2] != 0 {
		firstType := p.Word(p.Word(parameters[2]+12) + 4)
		panic(Stop(sandbox.Printable("threw a C++ exception that nothing caught, of the type " + p.Text(p.Word(firstType+4)+8, Narrow))))
	}
	panic(Stop(fmt.Sprintf("raised the exception %#08x, which nothing caught", code)))
}

func (p *Process) pushException(code, flags, address, stack uint32, parameters []uint32) (record, context uint32) {
	parameters = parameters[:min(len(parameters), maxParameters)]
	context = p.ReserveStack(contextSize)
	p.Capture(context, address, stack)
	record = p.ReserveStack(recordSize)
	p.SetWords(record, code, flags, 0, address, uint32(len(parameters)))
	p.SetWords(record+RecordParameters, parameters...)
	return record, context
}

// Capture writes the registers into a context.
func (p *Process) Capture(context, address, stack uint32) {
	const integersAndControl = 0x10003
	p.SetWord(context, integersAndControl)
	for r, at := range contextRegisters {
		p.SetWord(context+at, p.CPU.Regs[r])
	}
	p.SetWords(context+contextEIP, address, 0x1b, p.CPU.Flags(), stack, 0x23)
}

func onStack(frame uint32) bool { return frame >= StackBottom && frame < StackTop && frame%4 == 0 }

// dispatch returns only if no handler takes the exception.
func (p *Process) dispatch(record, context uint32) {
	for frame := p.Word(ThreadBlock); onStack(frame); frame = p.Word(frame) {
		if p.callHandler(frame, record, context) != ContinueExecution {
			continue
		}
		if p.Word(record+RecordFlags)&NotContinuable != 0 {
			return
		}
		for r, at := range contextRegisters {
			p.CPU.Regs[r] = p.Word(context + at)
		}
		p.CPU.SetFlags(p.Word(context + contextFlags))
		p.Jump(p.Word(context + contextEIP))
	}
}

// callHandler runs a handler under a frame of its own, which Microsoft's runtimes expect to find.
func (p *Process) callHandler(frame, record, context uint32) uint32 {
	p.Charge(50)
	stack, head := p.CPU.Regs[x86.ESP], p.Word(ThreadBlock)
	marker := p.PushRecord(head, p.Bind("", dispatcherBinding[1:]), frame)
	p.SetWord(ThreadBlock, marker)
	answer := p.Call(p.Word(frame+4), record, frame, context, marker+8)
	p.SetWord(ThreadBlock, head)
	p.CPU.Regs[x86.ESP] = stack
	return answer
}

// Unwind lets each frame before a target clean up, and takes it off the chain. The record may be 0.
func (p *Process) Unwind(target, record uint32) {
	const unwindCode = 0xc0000027
	stack := p.CPU.Regs[x86.ESP]
	own, context := p.pushException(unwindCode, 0, p.Word(stack), stack, nil)
	if record == 0 {
		record = own
	}
	p.SetWord(record+RecordFlags, p.Word(record+RecordFlags)|Unwinding)
	for frame := p.Word(ThreadBlock); frame != target && onStack(frame); frame = p.Word(frame) {
		p.callHandler(frame, record, context)
		p.SetWord(ThreadBlock, p.Word(frame))
	}
	p.CPU.Regs[x86.ESP] = stack
}

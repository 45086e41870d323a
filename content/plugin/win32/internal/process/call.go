package process

import (
	"encoding/binary"
	"fmt"

	"footplate/content/plugin/win32/internal/memory"
	"footplate/content/plugin/win32/internal/x86"
)

const (
	maxDepth     = 64         // calls from the system into the guest, one inside another
	returnBase   = 0x7fff0000 // plus the depth of a call, so that each has a return address of its own
	hostCallCost = 30
	jumpCost     = 400
)

// A jump is the panic by which a function of the system goes on at EIP, and does not return.
type jump struct{}

// Jump leaves the function of the system that is running, and goes on with the registers as they are.
func (p *Process) Jump(address uint32) {
	p.Charge(jumpCost)
	p.CPU.EIP = address
	panic(jump{})
}

// Continue is a quicker Jump, for a function of the system that returns straight after it.
func (p *Process) Continue(address uint32) { p.CPU.EIP, p.continued = address, true }

// Call runs a function of the guest, of any calling convention, and returns EAX.
//
// The guest may never return, but go on in an outer function, as after longjmp or a caught exception.
// That shows when it next leaves guest code, with its stack above this call. Call then panics, so
// that the Go stack is unwound too.
func (p *Process) Call(address uint32, arguments ...uint32) uint32 {
	c, depth := p.CPU, len(p.levels)
	if depth >= maxDepth {
		panic(Stop("nested its calls too deeply"))
	}
	p.Charge(hostCallCost)
	before := c.Regs
	for i := len(arguments) - 1; i >= 0; i-- {
		c.Push(arguments[i])
	}
	c.Push(returnBase + uint32(depth))
	c.EIP = address
	p.levels = append(p.levels, c.Regs[x86.ESP])
	for !p.run(depth) {
		p.levels = p.levels[:depth+1]
	}
	p.levels = p.levels[:depth]
	if c.EIP != returnBase+uint32(depth) {
		p.Jump(c.EIP)
	}
	copy(c.Regs[x86.EBX:], before[x86.EBX:])
	return c.Regs[x86.EAX]
}

// CallMethod runs a C++ method.
func (p *Process) CallMethod(address, this uint32, arguments ...uint32) uint32 {
	p.CPU.Regs[x86.ECX] = this
	return p.Call(address, arguments...)
}

// CallVirtual runs a C++ method by its place in an object's table.
func (p *Process) CallVirtual(this, index uint32, arguments ...uint32) uint32 {
	return p.CallMethod(p.Word(p.Word(this)+4*index), this, arguments...)
}

// CallInFrame runs a piece of a function, such as a catch block, with that function's EBP.
func (p *Process) CallInFrame(address, frame uint32) uint32 {
	before := p.CPU.Regs[x86.EBP]
	p.CPU.Regs[x86.EBP] = frame
	result := p.Call(address)
	p.CPU.Regs[x86.EBP] = before
	return result
}

// run reports true when a level has returned or been left, and false when it must be run again.
func (p *Process) run(depth int) (ended bool) {
	defer func() {
		if ended {
			return
		}
		switch cause := recover().(type) {
		case jump:
		case memory.Fault, x86.Exception:
			p.notePending(cause.(error))
		default:
			panic(cause)
		}
	}()
	if p.pending != nil {
		p.raisePending()
	}
	c := p.CPU
	for {
		c.Run()
		if c.EIP == returnBase+uint32(depth) || depth > 0 && c.Regs[x86.ESP] > p.levels[depth] {
			return true
		}
		p.callHost(&p.arguments[depth])
	}
}

func (p *Process) callHost(a *Arguments) {
	c := p.CPU
	index, stack := (c.EIP-x86.HostBase)/bindingSize, c.Regs[x86.ESP]
	if c.EIP%bindingSize != 0 || index >= uint32(len(p.functions)) {
		panic(Stop(fmt.Sprintf("jumped to an address that holds no code, %#08x", c.EIP)))
	}
	p.Charge(hostCallCost)
	var words [4 + 4*len(Arguments{})]byte
	p.Read(stack, words[:])
	for i := range a {
		a[i] = binary.LittleEndian.Uint32(words[4+4*i:])
	}
	f := p.functions[index]
	c.Regs[x86.EAX] = f.Body(p, a)
	if p.continued {
		p.continued = false
		return
	}
	c.EIP, c.Regs[x86.ESP] = binary.LittleEndian.Uint32(words[:]), stack+4+4*f.Pops
}

// ReserveStack takes room on the stack. It is given back when the function of the system returns.
func (p *Process) ReserveStack(size uint32) uint32 {
	p.CPU.Regs[x86.ESP] -= size
	p.Fill(p.CPU.Regs[x86.ESP], size, 0)
	return p.CPU.Regs[x86.ESP]
}

// PushRecord puts words on the stack, in the order of a structure, and returns its address.
func (p *Process) PushRecord(words ...uint32) uint32 {
	address := p.ReserveStack(4 * uint32(len(words)))
	p.SetWords(address, words...)
	return address
}

package process

import (
	"fmt"
	"math"
	"strings"

	"footplate/content/plugin/internal/sandbox"
	"footplate/content/plugin/win32/internal/x86"
)

const (
	maxBindings    = 1 << 14
	bindingSize    = 16  // bytes between host addresses
	maxBindingPart = 160 // bytes that are kept of a name; the system has none so long
	maxStatics     = 1024
)

// Arguments are the first words on the stack of a call.
type Arguments [14]uint32

// Long returns two words as one number.
func (a *Arguments) Long(i int) uint64 { return uint64(a[i]) | uint64(a[i+1])<<32 }

// Double returns two words as a floating-point number.
func (a *Arguments) Double(i int) float64 { return math.Float64frombits(a.Long(i)) }

// A Body does the work of one of the system's functions, and returns EAX.
type Body func(p *Process, a *Arguments) uint32

// A TextBody serves both the narrow and the wide form of a function.
type TextBody func(p *Process, a *Arguments, w Width) uint32

// Of returns the form for one width.
func (body TextBody) Of(w Width) Body {
	return func(p *Process, a *Arguments) uint32 { return body(p, a, w) }
}

// A Function is one of the system's functions or variables.
type Function struct {
	Body     Body
	Pops     uint32 // the words of arguments that it takes off the stack
	Variable bool   // Body gives its address, and is run when it is imported
}

// A Table holds functions by name. Its methods take several names, parted by spaces.
type Table map[string]Function

// Std adds a function that pops its arguments: a stdcall or thiscall one.
func (t Table) Std(names string, pops uint32, body Body) {
	for name := range strings.FieldsSeq(names) {
		t[name] = Function{Body: body, Pops: pops}
	}
}

// C adds a function whose caller pops its arguments.
func (t Table) C(names string, body Body) { t.Std(names, 0, body) }

// StdText adds the forms of a Windows function whose names end in A and W.
func (t Table) StdText(names string, pops uint32, body TextBody) {
	for name := range strings.FieldsSeq(names) {
		t.Std(name+"A", pops, body.Of(Narrow))
		t.Std(name+"W", pops, body.Of(Wide))
	}
}

// CText adds the narrow and the wide forms of a C function.
func (t Table) CText(narrow, wide string, body TextBody) {
	t.C(narrow, body.Of(Narrow))
	t.C(wide, body.Of(Wide))
}

// Variable adds a variable, with the function that gives its address.
func (t Table) Variable(names string, address func(*Process) uint32) {
	for name := range strings.FieldsSeq(names) {
		t[name] = Function{Body: func(p *Process, _ *Arguments) uint32 { return address(p) }, Variable: true}
	}
}

// Returns makes a function that only gives a value.
func Returns(value uint32) Body { return func(*Process, *Arguments) uint32 { return value } }

// Fails makes a function that gives a value and sets the last error.
func Fails(value, code uint32) Body {
	return func(p *Process, _ *Arguments) uint32 { return p.Fail(code) + value }
}

// Stops makes a function that stops the process.
func Stops(why Stop) Body { return func(*Process, *Arguments) uint32 { panic(why) } }

// FirstArgument is a function that gives back what it was given.
func FirstArgument(_ *Process, a *Arguments) uint32 { return a[0] }

// A Library is a table of functions that stands for several of the system's DLLs.
type Library struct {
	Name      string // of one of them
	Serves    func(dll string) bool
	Functions func() Table
}

// A System is all of the libraries that are not files. Their order is part of the stored format.
type System struct{ Libraries []Library }

func libraryHandle(i int) uint32 { return 0x77000000 + uint32(i)<<20 }

// library returns the index of the library that serves a DLL, whose name is in lower case.
func (s System) library(dll string) (int, bool) {
	for i, l := range s.Libraries {
		if l.Serves(strings.TrimSuffix(dll, ".dll")) {
			return i, true
		}
	}
	return 0, false
}

// Find returns a function of one of the system's DLLs, and the name of its library.
func (s System) Find(dll, name string) (f Function, library string, found bool) {
	i, found := s.library(dll)
	if !found {
		return Function{}, "", false
	}
	f, found = s.Libraries[i].Functions()[name]
	return f, s.Libraries[i].Name, found
}

// Bind returns the address of one of the system's functions or variables. One that the system lacks
// gets an address too, which stops the process when it is reached.
func (p *Process) Bind(dll, name string) uint32 {
	p.Charge(60)
	f, library, found := p.system.Find(dll, name)
	if f.Variable {
		return f.Body(p, nil)
	}
	if found {
		dll = library
	}
	binding := dll[:min(len(dll), maxBindingPart)] + "!" + name[:min(len(name), maxBindingPart)]
	if address, bound := p.bound[binding]; bound {
		return address
	}
	if len(p.Bindings) >= maxBindings {
		panic(Stop("imports too many functions"))
	}
	p.Bindings = append(p.Bindings, binding)
	return p.link(binding)
}

// link gives a binding the next host address.
func (p *Process) link(binding string) uint32 {
	dll, name, _ := strings.Cut(binding, "!")
	f, _, found := p.system.Find(dll, name)
	if binding == dispatcherBinding {
		f.Body = Returns(ContinueSearch)
	} else if !found || f.Variable {
		f = Function{Body: Stops(lacking(binding))}
	}
	p.bound[binding] = x86.HostBase + bindingSize*uint32(len(p.functions))
	p.functions = append(p.functions, f)
	return p.bound[binding]
}

func lacking(binding string) Stop {
	dll, name, _ := strings.Cut(binding, "!")
	return Stop(sandbox.Printable(fmt.Sprintf("needs %s from %s, which is not available", name, dll)))
}

// Static returns the address of a variable of the system's, which starts as zeros.
func (p *Process) Static(name string, size uint32) uint32 {
	return p.Once(name, func() uint32 { return p.Alloc(size) })
}

// Once returns a number that is worked out the first time that its name is asked for.
func (p *Process) Once(name string, first func() uint32) uint32 {
	value, found := p.Statics[name]
	if !found {
		if len(p.Statics) >= maxStatics {
			panic(Stop("keeps too many named values"))
		}
		value = first()
		p.Statics[name] = value
	}
	return value
}

// Record returns new memory that holds some words.
func (p *Process) Record(words ...uint32) uint32 {
	address := p.Alloc(4 * uint32(len(words)))
	p.SetWords(address, words...)
	return address
}

// Rest returns the address of an argument, from which a function with a list of them reads on.
func (p *Process) Rest(i uint32) uint32 { return p.CPU.Regs[x86.ESP] + 4 + 4*i }

// This returns the object of a C++ method.
func (p *Process) This() uint32 { return p.CPU.Regs[x86.ECX] }

// Long puts the upper half of a result in EDX, and returns the lower.
func (p *Process) Long(value uint64) uint32 {
	p.CPU.Regs[x86.EDX] = uint32(value >> 32)
	return uint32(value)
}

// Real puts a floating-point result on the stack of the x87.
func (p *Process) Real(value float64) uint32 {
	p.CPU.FPU.Push(value)
	return 0
}

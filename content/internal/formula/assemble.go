package formula

import "fmt"

// Fault is the kind of an Error.
type Fault int

// The faults that a formula can have.
const (
	Syntax      Fault = iota
	UnknownName       // Error.Name is neither a variable nor a function
	TooLarge          // MaxDepth or MaxLength is exceeded
)

// An Error says why a formula does not compile.
type Error struct {
	Fault   Fault
	Offset  int // bytes into the formula
	Name    string
	Message string
}

func (e *Error) Error() string { return e.Message }

func syntaxError(offset int, format string, args ...any) *Error {
	return &Error{Fault: Syntax, Offset: offset, Message: fmt.Sprintf(format, args...)}
}

func unknownName(offset int, name string) *Error {
	return &Error{UnknownName, offset, name, fmt.Sprintf("%.40q is not a variable or a function", name)}
}

func checkLength(text string) *Error {
	if len(text) > MaxLength {
		return &Error{Fault: TooLarge, Message: fmt.Sprintf("the formula is longer than %d characters; split it over several parts", MaxLength)}
	}
	return nil
}

// An assembler collects instructions, working out at once those whose operands
// are all constants.
type assembler struct {
	Program
	height int // of the stack
	sealed int // instructions before this one may be skipped, so are not folded
}

// operands is how many values an instruction takes from the stack.
func operands(op opcode) int {
	switch op {
	case opCopy, opSkipUnless:
		return 1
	case opSwap:
		return 2
	case opSkip:
		return 0
	}
	return 1 - int(growth[op])
}

func (a *assembler) emit(in instruction) {
	a.height += int(growth[in.op])
	a.depth = max(a.depth, a.height)
	n := operands(in.op)
	if n == 0 || !a.endsInConstants(n) {
		a.code = append(a.code, in)
		return
	}
	first := len(a.code) - n
	switch in.op {
	case opReadComputed:
		a.code[first] = instruction{opReadAt, in.arg, float64(Whole(a.code[first].number))}
	case opAdd, opSubtract, opMultiply, opUnary, opBinary:
		sum := Program{code: append(a.code[first:], in), depth: n}
		a.code = append(a.code[:first], instruction{op: opConstant, number: sum.Run(&Env{})})
	default:
		a.code = append(a.code, in)
	}
}

func (a *assembler) endsInConstants(n int) bool {
	if len(a.code)-n < a.sealed {
		return false
	}
	for _, in := range a.code[len(a.code)-n:] {
		if in.op != opConstant {
			return false
		}
	}
	return true
}

func (a *assembler) constant(x float64) { a.emit(instruction{op: opConstant, number: x}) }

// skip emits a skip whose distance a later call of land fills in.
func (a *assembler) skip(op opcode) (from int) {
	a.emit(instruction{op: op})
	return len(a.code) - 1
}

func (a *assembler) land(from int) {
	a.code[from].arg = int32(len(a.code) - from - 1)
	a.sealed = len(a.code)
}

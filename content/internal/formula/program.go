// Package formula compiles the formulas of animated objects, written in infix
// or postfix notation, to programs that run without allocating.
//
// The package knows the operators and functions. What the variables are called
// and where their values come from is the caller's business.
package formula

import (
	"iter"
	"math"
)

// Limits, far above what add-ons have.
const (
	// MaxDepth is how deeply brackets, calls and prefix operators may nest.
	MaxDepth = 1000
	// MaxLength is the length of the longest formula, in bytes.
	MaxLength = 1 << 20
)

// A Symbol is what the caller knows about a variable's name.
type Symbol struct {
	Slot    int  // handed back to the Source
	Plain   bool // may be written without an index
	Indexed bool // may be written with one
}

// Lookup resolves a variable's name, which it is given in lower case.
type Lookup func(name string) (Symbol, bool)

// A Source gives the values of variables.
type Source interface {
	Read(slot, index int, indexed bool) float64
}

// Env is everything that a program can see. One Env serves any number of
// programs in turn, but only one goroutine.
type Env struct {
	Source Source
	Value  float64 // the program's previous result
	Delta  float64 // seconds since then
	State  float64 // the state that the part shows

	// Stream is the state of the random numbers, which each draw advances.
	Stream uint64
	// Fixed seeds the random numbers that are drawn once and for all.
	Fixed uint64

	stack []float64
}

type opcode uint8

const (
	opConstant opcode = iota
	opValue
	opDelta
	opState
	opRead         // a variable with no index
	opReadAt       // with a constant index
	opReadComputed // with the index on the stack
	opAdd
	opSubtract
	opMultiply
	opUnary
	opBinary
	opRandom      // minimum, maximum, mode
	opRandomWhole // likewise
	opSelect      // condition, then, else
	opMultiplyAdd
	opCopy
	opSwap
	opSkip       // skips arg instructions
	opSkipUnless // likewise, if the value that it takes off the stack is 0
)

type instruction struct {
	op     opcode
	arg    int32   // a slot, a function or a distance to skip
	number float64 // a constant or an index
}

// A Program is a compiled formula. It is immutable.
type Program struct {
	// Doubt, if set, is something valid that its author can hardly have meant.
	Doubt *Error

	code  []instruction
	depth int // the most values that are ever on the stack
}

// A Use is one mention of a variable.
type Use struct {
	Slot     int
	Index    int
	Indexed  bool
	Computed bool // the index is known only when the program runs
}

// Uses yields each mention of a variable.
func (p *Program) Uses() iter.Seq[Use] {
	return func(yield func(Use) bool) {
		for _, in := range p.code {
			if in.op != opRead && in.op != opReadAt && in.op != opReadComputed {
				continue
			}
			u := Use{Slot: int(in.arg), Index: int(in.number), Indexed: in.op != opRead, Computed: in.op == opReadComputed}
			if !yield(u) {
				return
			}
		}
	}
}

// SoleUse returns the variable, if the program does nothing but read one.
func (p *Program) SoleUse() (Use, bool) {
	for u := range p.Uses() {
		return u, len(p.code) == 1
	}
	return Use{}, false
}

// Run evaluates the program. The result is always finite. It allocates only
// when env first meets a program that needs a deeper stack.
func (p *Program) Run(env *Env) float64 {
	if len(env.stack) < p.depth {
		env.stack = make([]float64, 2*p.depth)
	}
	s, top := env.stack, -1
	for pc := 0; pc < len(p.code); pc++ {
		in := &p.code[pc]
		top += int(growth[in.op])
		switch in.op {
		case opConstant:
			s[top] = in.number
		case opValue:
			s[top] = env.Value
		case opDelta:
			s[top] = env.Delta
		case opState:
			s[top] = env.State
		case opRead, opReadAt:
			s[top] = env.Source.Read(int(in.arg), int(in.number), in.op == opReadAt)
		case opReadComputed:
			s[top] = env.Source.Read(int(in.arg), Whole(s[top]), true)
		case opAdd:
			s[top] += s[top+1]
		case opSubtract:
			s[top] -= s[top+1]
		case opMultiply:
			s[top] *= s[top+1]
		case opUnary:
			s[top] = unaries[in.arg](s[top])
		case opBinary:
			s[top] = binaries[in.arg](s[top], s[top+1])
		case opRandom, opRandomWhole:
			s[top] = env.random(s[top], s[top+1], s[top+2], in.op == opRandomWhole, pc)
		case opSelect:
			s[top] = choose(s[top], s[top+1], s[top+2])
		case opMultiplyAdd:
			s[top] = s[top]*s[top+1] + s[top+2]
		case opCopy:
			s[top] = s[top-1]
		case opSwap:
			s[top], s[top-1] = s[top-1], s[top]
		case opSkip:
			pc += int(in.arg)
		case opSkipUnless:
			if s[top+1] == 0 {
				pc += int(in.arg)
			}
		}
	}
	return finite(s[top])
}

// growth is how each instruction changes the height of the stack.
var growth = [...]int8{
	opConstant: 1, opValue: 1, opDelta: 1, opState: 1, opRead: 1, opReadAt: 1, opCopy: 1,
	opAdd: -1, opSubtract: -1, opMultiply: -1, opBinary: -1, opSkipUnless: -1,
	opRandom: -2, opRandomWhole: -2, opSelect: -2, opMultiplyAdd: -2,
}

// fixedMode is the third argument of Random that asks for one number for good.
const fixedMode = 1

// random draws from low up to but not including high. A fixed number is a hash
// of its place in the program, so it needs no memory.
func (env *Env) random(low, high, mode float64, whole bool, place int) float64 {
	const step = 0x9e3779b97f4a7c15
	seed := env.Fixed + uint64(place+1)*step
	if mode != fixedMode {
		env.Stream += step
		seed = env.Stream
	}
	share := float64(Scramble(seed)>>11) / (1 << 53)
	if whole {
		low, high = math.Trunc(low), math.Trunc(high)
		return low + math.Trunc(share*(high-low))
	}
	return low + share*(high-low)
}

// Scramble is the SplitMix64 finaliser: neighbouring seeds give unrelated results.
func Scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Whole rounds half to even, as states and indices are, within 32 bits.
func Whole(x float64) int {
	return int(math.RoundToEven(min(max(finite(x), math.MinInt32), math.MaxInt32)))
}

package wasm

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// An opcode is an instruction's byte, or 0xfc00 plus the number that follows the prefix 0xfc.
type opcode uint16

const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBranch       = 0x0c
	opBranchIf     = 0x0d
	opBranchTable  = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opSelectTyped  = 0x1c
	opLocalGet     = 0x20
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opTableGet     = 0x25
	opFirstAccess  = 0x28 // loads and stores
	opLastAccess   = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opFirstNumeric = 0x45
	opI64Less      = 0x53
	opI32Shift     = 0x76 // right, unsigned
	opI64Subtract  = 0x7d
	opI64FromU32   = 0xad
	opLastNumeric  = 0xc4
	opRefNull      = 0xd0
	opRefIsNull    = 0xd1
	opRefFunction  = 0xd2
	opPrefix       = 0xfc

	opFirstTruncate = 0xfc00
	opLastTruncate  = 0xfc07
	opMemoryInit    = 0xfc08
	opMemoryCopy    = 0xfc0a
	opMemoryFill    = 0xfc0b
	opTableSize     = 0xfc10

	noResult = 0x40 // the type of a block
)

// Instructions that change a table or drop a segment count as extensions too, because a
// snapshot could not hold what they do.
var errExtension = errors.New("it uses an extension of WebAssembly that plug-ins may not, such as SIMD, threads, exceptions or changing a table; build it with the compiler's defaults")

// instruction passes over one instruction, which may name only the first few globals.
func (r *reader) instruction(globals int) opcode {
	op := opcode(r.byte())
	if op == opPrefix {
		op = op<<8 | opcode(min(r.number(), 0xff))
	}
	switch op {
	case opUnreachable, opNop, opElse, opEnd, opReturn, opDrop, opSelect, opRefIsNull:
	case opBlock, opLoop, opIf, opBranch, opBranchIf, opCall, opTableGet, opTableSize,
		opMemorySize, opMemoryGrow, opMemoryFill, opI32Const, opI64Const, opRefNull, opRefFunction:
		r.number()
	case opCallIndirect, opMemoryInit, opMemoryCopy:
		r.number()
		r.number()
	case opGlobalGet, opGlobalSet:
		if r.number() >= uint64(globals) {
			r.fail(errDamaged)
		}
	case opBranchTable:
		for range r.count() + 1 {
			r.number()
		}
	case opSelectTyped:
		r.chunk()
	case opF32Const:
		r.take(4)
	case opF64Const:
		r.take(8)
	default:
		r.operands(op)
	}
	return op
}

// operands passes over those of the instructions that come in families.
func (r *reader) operands(op opcode) {
	switch {
	case op >= opLocalGet && op <= opLocalTee:
		r.number()
	case op >= opFirstAccess && op <= opLastAccess:
		r.number()
		r.number()
	case op >= opFirstNumeric && op <= opLastNumeric, op >= opFirstTruncate && op <= opLastTruncate:
	default:
		r.fail(errExtension)
	}
}

func (w *rewriter) code(r *reader) {
	count := r.count()
	out := binary.AppendUvarint(make([]byte, 0, 2*len(r.data)), uint64(count))
	m := meter{fuel: uint64(w.globals)}
	for range count {
		body := reader{data: r.chunk()}
		m.function(&body)
		if body.err != nil {
			r.fail(body.err)
			return
		}
		out = appendChunk(out, m.out)
	}
	w.sections[codeSection] = out
}

// A meter rewrites functions so that they pay for their instructions from a global, and trap
// when it is spent. Unlike a timer, that stops a plug-in at the same instruction in every
// replay, however busy the machine, and it costs a call neither a goroutine nor an allocation.
type meter struct {
	fuel uint64 // the global's index; the spare one follows it
	out  []byte
	owed int64 // for the instructions since the last payment
}

// What dearer things cost, in instructions.
const (
	callCost  = 8   // on entering a function
	loopCost  = 4   // for each turn
	hostCost  = 200 // to leave the sandbox, as growing the memory does too
	bulkShift = 2   // a fill or copy pays for every fourth byte

	// maxOwed is what may be owed across a call. Paying before every one would slow compiling.
	maxOwed = 32
)

func (m *meter) function(r *reader) {
	whole, locals := r.data, uint64(0)
	for range r.count() {
		locals += min(r.number(), maxLocals+1)
		r.byte()
	}
	if locals > maxLocals {
		r.fail(fmt.Errorf("one of its functions has over %d variables; build it with optimisation", maxLocals))
	}
	m.out, m.owed = append(m.out[:0], whole[:len(whole)-len(r.data)]...), callCost
	m.check()
	for len(r.data) > 0 {
		from := r.data
		op := r.instruction(int(m.fuel))
		m.before(op, len(r.data) == 0)
		m.out = append(m.out, from[:len(from)-len(r.data)]...)
		if op == opLoop {
			m.check()
			m.owed = loopCost
		}
	}
}

// before pays whatever an instruction could otherwise jump past.
func (m *meter) before(op opcode, last bool) {
	switch op {
	case opBlock, opNop:
	case opEnd:
		if last {
			m.pay()
		}
	case opLoop, opIf, opElse, opBranch, opBranchIf, opBranchTable, opReturn:
		m.pay()
	case opCall, opCallIndirect:
		if m.owed > maxOwed {
			m.pay()
		}
	case opMemoryGrow:
		m.owed += hostCost
	case opMemoryInit, opMemoryCopy, opMemoryFill:
		m.owed += callCost
		m.payForLength()
	default:
		m.owed++
	}
}

func (m *meter) global(op byte, index uint64) { m.out = binary.AppendUvarint(append(m.out, op), index) }

func (m *meter) pay() {
	if m.owed > 0 {
		m.global(opGlobalGet, m.fuel)
		m.out = append(appendSigned(append(m.out, opI64Const), m.owed), opI64Subtract)
		m.global(opGlobalSet, m.fuel)
		m.owed = 0
	}
}

// payForLength charges for the length that is on top of the stack, and leaves it there.
func (m *meter) payForLength() {
	spare := m.fuel + 1
	m.global(opGlobalSet, spare)
	m.global(opGlobalGet, m.fuel)
	m.global(opGlobalGet, spare)
	m.out = append(m.out, opI32Const, bulkShift, opI32Shift, opI64FromU32, opI64Subtract)
	m.global(opGlobalSet, m.fuel)
	m.check()
	m.global(opGlobalGet, spare)
}

func (m *meter) check() {
	m.global(opGlobalGet, m.fuel)
	m.out = append(m.out, opI64Const, 0, opI64Less, opIf, noResult, opUnreachable, opEnd)
}

// appendSigned appends a number that is not negative as a signed LEB128.
func appendSigned(dst []byte, n int64) []byte {
	for ; n >= 0x40; n >>= 7 {
		dst = append(dst, byte(n)|0x80)
	}
	return append(dst, byte(n))
}

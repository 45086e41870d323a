package formula

import (
	"math"
	"strings"
)

// finite turns infinities and non-numbers into 0, as the language demands.
func finite(x float64) float64 {
	if x-x != 0 {
		return 0
	}
	return x
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func choose(condition, then, otherwise float64) float64 {
	if condition != 0 {
		return then
	}
	return otherwise
}

const (
	fnMinus int32 = iota
	fnNot
	fnReciprocal
	fnAbs
	fnSign
	fnFloor
	fnCeiling
	fnRound
	fnExp
	fnLog
	fnSqrt
	fnSin
	fnCos
	fnTan
	fnArcTan
	fnIncrement
	fnDecrement
)

var unaries = [...]func(float64) float64{
	fnMinus:      func(x float64) float64 { return 0 - x },
	fnNot:        func(x float64) float64 { return truth(x == 0) },
	fnReciprocal: func(x float64) float64 { return finite(1 / x) },
	fnAbs:        math.Abs,
	fnSign:       func(x float64) float64 { return truth(x > 0) - truth(x < 0) },
	fnFloor:      math.Floor,
	fnCeiling:    math.Ceil,
	fnRound:      math.RoundToEven,
	fnExp:        func(x float64) float64 { return finite(math.Exp(x)) },
	fnLog:        func(x float64) float64 { return finite(math.Log(x)) },
	fnSqrt:       func(x float64) float64 { return finite(math.Sqrt(x)) },
	fnSin:        math.Sin,
	fnCos:        math.Cos,
	fnTan:        tangent,
	fnArcTan:     math.Atan,
	fnIncrement:  func(x float64) float64 { return x + 1 },
	fnDecrement:  func(x float64) float64 { return x - 1 },
}

const (
	fnDivide int32 = iota
	fnPower
	fnQuotient
	fnMod
	fnMin
	fnMax
	fnEqual
	fnUnequal
	fnLess
	fnGreater
	fnLessEqual
	fnGreaterEqual
	fnAnd
	fnOr
	fnXor
	fnNand
	fnNor
)

var binaries = [...]func(a, b float64) float64{
	fnDivide:       func(a, b float64) float64 { return finite(a / b) },
	fnPower:        power,
	fnQuotient:     func(a, b float64) float64 { return finite(math.Floor(a / b)) },
	fnMod:          func(a, b float64) float64 { return finite(a - b*math.Floor(a/b)) },
	fnMin:          func(a, b float64) float64 { return min(a, b) },
	fnMax:          func(a, b float64) float64 { return max(a, b) },
	fnEqual:        func(a, b float64) float64 { return truth(a == b) },
	fnUnequal:      func(a, b float64) float64 { return truth(a != b) },
	fnLess:         func(a, b float64) float64 { return truth(a < b) },
	fnGreater:      func(a, b float64) float64 { return truth(a > b) },
	fnLessEqual:    func(a, b float64) float64 { return truth(a <= b) },
	fnGreaterEqual: func(a, b float64) float64 { return truth(a >= b) },
	fnAnd:          func(a, b float64) float64 { return truth(a != 0 && b != 0) },
	fnOr:           func(a, b float64) float64 { return truth(a != 0 || b != 0) },
	fnXor:          func(a, b float64) float64 { return truth((a != 0) != (b != 0)) },
	fnNand:         func(a, b float64) float64 { return truth(a == 0 || b == 0) },
	fnNor:          func(a, b float64) float64 { return truth(a == 0 && b == 0) },
}

// power gives 0 for a negative exponent, which the language forbids. A negative
// base works, whatever the format's documentation says: add-ons square speeds.
func power(a, b float64) float64 {
	if b < 0 {
		return 0
	}
	return finite(math.Pow(a, b))
}

// tangent gives 0 at the poles, which rounding would leave merely huge.
func tangent(x float64) float64 {
	const pole = 1e15
	if t := math.Tan(x); math.Abs(t) < pole {
		return t
	}
	return 0
}

func unary(fn int32) instruction  { return instruction{op: opUnary, arg: fn} }
func binary(fn int32) instruction { return instruction{op: opBinary, arg: fn} }

// unlimited is the most arguments of a function that takes any number.
const unlimited = math.MaxInt

// A function is a name that is followed by arguments in square brackets.
type function struct {
	name         string
	does         instruction
	fewest, most int // arguments
}

var functions = [...]function{
	{"Plus", instruction{op: opAdd}, 1, unlimited},
	{"Subtract", instruction{op: opSubtract}, 2, 2},
	{"Minus", unary(fnMinus), 1, 1},
	{"Times", instruction{op: opMultiply}, 1, unlimited},
	{"Divide", binary(fnDivide), 2, 2},
	{"Equal", binary(fnEqual), 2, 2},
	{"Unequal", binary(fnUnequal), 2, 2},
	{"Less", binary(fnLess), 2, 2},
	{"Greater", binary(fnGreater), 2, 2},
	{"LessEqual", binary(fnLessEqual), 2, 2},
	{"GreaterEqual", binary(fnGreaterEqual), 2, 2},
	{"Not", unary(fnNot), 1, 1},
	{"And", binary(fnAnd), 1, unlimited},
	{"Or", binary(fnOr), 1, unlimited},
	{"Xor", binary(fnXor), 1, unlimited},
	{"Reciprocal", unary(fnReciprocal), 1, 1},
	{"Power", binary(fnPower), 1, unlimited},
	{"Quotient", binary(fnQuotient), 2, 2},
	{"Mod", binary(fnMod), 2, 2},
	{"Min", binary(fnMin), 1, unlimited},
	{"Max", binary(fnMax), 1, unlimited},
	{"Abs", unary(fnAbs), 1, 1},
	{"Sign", unary(fnSign), 1, 1},
	{"Floor", unary(fnFloor), 1, 1},
	{"Ceiling", unary(fnCeiling), 1, 1},
	{"Round", unary(fnRound), 1, 1},
	{"Random", instruction{op: opRandom}, 2, 3},
	{"RandomInt", instruction{op: opRandomWhole}, 2, 3},
	{"Exp", unary(fnExp), 1, 1},
	{"Log", unary(fnLog), 1, 1},
	{"Sqrt", unary(fnSqrt), 1, 1},
	{"Sin", unary(fnSin), 1, 1},
	{"Cos", unary(fnCos), 1, 1},
	{"Tan", unary(fnTan), 1, 1},
	{"ArcTan", unary(fnArcTan), 1, 1},
	{"If", instruction{op: opSelect}, 3, 3},
}

// primitives are the names with a value that does not come from the Source.
var primitives = [...]struct {
	name string
	does instruction
}{
	{"value", instruction{op: opValue}},
	{"delta", instruction{op: opDelta}},
	{"currentState", instruction{op: opState}},
	{"Pi", instruction{op: opConstant, number: math.Pi}},
}

func findFunction(name string) (function, bool) {
	for _, f := range &functions {
		if len(f.name) == len(name) && strings.EqualFold(f.name, name) {
			return f, true
		}
	}
	return function{}, false
}

func findPrimitive(name string) (instruction, bool) {
	for _, p := range &primitives {
		if strings.EqualFold(p.name, name) {
			return p.does, true
		}
	}
	return instruction{}, false
}

// Names lists the names that the language itself defines.
func Names() []string {
	var names []string
	for _, p := range &primitives {
		names = append(names, p.name)
	}
	for _, f := range &functions {
		names = append(names, f.name)
	}
	return names
}

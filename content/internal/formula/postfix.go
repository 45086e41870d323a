package formula

import (
	"slices"
	"strings"
)

// CompilePostfix compiles a formula in reverse Polish notation: numbers,
// variables and operators separated by spaces, each operator after its operands.
func CompilePostfix(text string, lookup Lookup) (*Program, *Error) {
	if err := checkLength(text); err != nil {
		return nil, err
	}
	var a assembler
	at := 0
	for word := range strings.FieldsSeq(text) {
		at += strings.Index(text[at:], word)
		does, ok := postfixWord(word, lookup)
		if !ok {
			return nil, unknownName(at, word)
		}
		if does.op == opRandom || does.op == opRandomWhole {
			a.constant(0) // this notation has no mode argument
		}
		if a.height < operands(does.op) {
			return nil, syntaxError(at, "too few values come before %q", word)
		}
		a.emit(does)
		at += len(word)
	}
	if a.height != 1 {
		return nil, syntaxError(0, "the formula leaves %d values instead of one", a.height)
	}
	return &Program{code: slices.Clone(a.code), depth: a.depth}, nil
}

// postfixOnly holds the operators that infix notation lacks or writes otherwise.
var postfixOnly = [...]struct {
	word string
	does instruction
}{
	{"~", instruction{op: opCopy}},
	{"<>", instruction{op: opSwap}},
	{"?", instruction{op: opSelect}},
	{"fma", instruction{op: opMultiplyAdd}},
	{"++", unary(fnIncrement)},
	{"--", unary(fnDecrement)},
	{"!", unary(fnNot)},
	{"!&", binary(fnNand)},
	{"!|", binary(fnNor)},
}

func postfixWord(word string, lookup Lookup) (instruction, bool) {
	word = strings.ToLower(word)
	if x, ok := number(word); ok {
		return instruction{op: opConstant, number: x}, true
	}
	if level, does := operator(word); level > 0 {
		return does, true
	}
	for _, o := range &postfixOnly {
		if o.word == word {
			return o.does, true
		}
	}
	if f, ok := findFunction(word); ok {
		return f.does, true
	}
	if does, ok := findPrimitive(word); ok {
		return does, true
	}
	// "2 speedindex" is speed[2]; a variable that always has an index needs no suffix.
	name, suffixed := strings.CutSuffix(word, "index")
	symbol, ok := lookup(name)
	if suffixed || !symbol.Plain {
		return instruction{op: opReadComputed, arg: int32(symbol.Slot)}, ok && symbol.Indexed
	}
	return instruction{op: opRead, arg: int32(symbol.Slot)}, ok
}

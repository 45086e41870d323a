package formula

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Compile compiles a formula in the usual infix notation.
func Compile(text string, lookup Lookup) (*Program, *Error) {
	if err := checkLength(text); err != nil {
		return nil, err
	}
	p := parser{text: text, lookup: lookup}
	p.advance()
	p.expression(levelOr)
	switch p.token {
	case "":
	case ")", "]":
		p.fail(syntaxError(p.at, "this %q closes nothing; remove it, or add its opening bracket", p.token))
	default:
		p.unexpected("an operator")
	}
	if p.err != nil {
		return nil, p.err
	}
	return &Program{Doubt: p.Doubt, code: slices.Clone(p.code), depth: p.depth}, nil
}

// How tightly operators bind, loosest first. Unlike in most languages, "!" is
// looser than a comparison and "/" tighter than "*".
const (
	levelOr = iota + 1
	levelXor
	levelAnd
	levelCompare
	levelSum
	levelProduct
	levelQuotient
)

var operators = [...]struct {
	token string
	level int
	does  instruction
}{
	{"|", levelOr, binary(fnOr)},
	{"^", levelXor, binary(fnXor)},
	{"&", levelAnd, binary(fnAnd)},
	{"==", levelCompare, binary(fnEqual)},
	{"!=", levelCompare, binary(fnUnequal)},
	{"<", levelCompare, binary(fnLess)},
	{">", levelCompare, binary(fnGreater)},
	{"<=", levelCompare, binary(fnLessEqual)},
	{">=", levelCompare, binary(fnGreaterEqual)},
	{"+", levelSum, instruction{op: opAdd}},
	{"-", levelSum, instruction{op: opSubtract}},
	{"*", levelProduct, instruction{op: opMultiply}},
	{"/", levelQuotient, binary(fnDivide)},
}

// operator returns the level and meaning of an infix operator, or level 0.
func operator(token string) (int, instruction) {
	for _, o := range &operators {
		if o.token == token {
			return o.level, o.does
		}
	}
	return 0, instruction{}
}

// A parser emits code as it reads. After the first error it sees only the end
// of the text, so callers unwind without checking.
type parser struct {
	assembler
	text    string
	lookup  Lookup
	token   string // empty at the end
	at      int    // where token starts
	nesting int
	err     *Error
}

func (p *parser) fail(err *Error) {
	if p.err == nil {
		p.err = err
	}
	p.token, p.at = "", len(p.text)
}

// borrowed lists the operators of other languages, longest first, with what to write for them.
var borrowed = [...]struct{ token, ours string }{
	{"&&", "a & b"}, {"||", "a | b"}, {"<>", "a != b"}, {"=>", "a >= b"}, {"=<", "a <= b"}, {"**", "Power[a, b]"},
	{"=", "a == b"}, {"%", "Mod[a, b]"}, {"?", "If[condition, then, else]"},
}

func (p *parser) unexpected(wanted string) {
	for _, b := range &borrowed {
		// The first half of such an operator may have been taken for one of ours.
		from := max(p.at+1-len(b.token), 0)
		if strings.HasPrefix(p.text[p.at:], b.token) || strings.HasPrefix(p.text[from:], b.token) {
			p.fail(syntaxError(p.at, "there is no operator %q; write %s", b.token, b.ours))
		}
	}
	switch p.token {
	case "":
		p.fail(syntaxError(p.at, "the formula ends where %s should follow", wanted))
	case ",":
		p.fail(syntaxError(p.at, "found a comma where %s should be; decimals are written with a point", wanted))
	default:
		p.fail(syntaxError(p.at, "found %.40q where %s should be", p.token, wanted))
	}
}

func (p *parser) advance() {
	rest := strings.TrimLeftFunc(p.text[p.at+len(p.token):], unicode.IsSpace)
	p.at = len(p.text) - len(rest)
	p.token = rest[:tokenLength(rest)]
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' || c == '.' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

func tokenLength(s string) int {
	n := 0
	for n < len(s) && (isDigit(s[n]) || isLetter(s[n]) || s[n] == ':') {
		n++
		if isDigit(s[0]) && s[n-1]|0x20 == 'e' && n < len(s) && (s[n] == '-' || s[n] == '+') {
			n++ // the sign of an exponent
		}
	}
	if n > 0 {
		return n
	}
	if len(s) > 1 && s[1] == '=' && strings.IndexByte("=!<>", s[0]) >= 0 {
		return 2
	}
	_, n = utf8.DecodeRuneInString(s)
	return n
}

// expression reads operands joined by operators of the given level or tighter.
func (p *parser) expression(loosest int) {
	p.operand()
	for {
		level, does := operator(p.token)
		if level < loosest {
			return
		}
		at := p.at
		p.advance()
		if level == levelQuotient {
			p.divisors()
		} else {
			p.expression(level + 1)
		}
		if level == levelXor && p.endsInQuantity() {
			p.Doubt = syntaxError(at, `"^" is exclusive or, and gives only 0 or 1; for a power, write Power[a, b]`)
		}
		p.emit(does)
	}
}

// endsInQuantity reports whether the last operand is a constant that is no truth value.
func (p *parser) endsInQuantity() bool {
	if p.err != nil || !p.endsInConstants(1) {
		return false
	}
	x := p.code[len(p.code)-1].number
	return x != 0 && x != 1
}

// divisors reads what follows a "/". Division groups from the right: 8/4/2 is 4.
func (p *parser) divisors() {
	pending := 0
	for p.operand(); p.token == "/"; pending++ {
		p.advance()
		p.operand()
	}
	for range pending {
		p.emit(binary(fnDivide))
	}
}

func (p *parser) operand() {
	p.nesting++
	if p.nesting > MaxDepth {
		p.fail(&Error{Fault: TooLarge, Offset: p.at, Message: fmt.Sprintf("the formula is nested more than %d deep; simplify it", MaxDepth)})
	}
	defer func() { p.nesting-- }()
	token, at := p.token, p.at
	switch {
	case token == "-" || token == "+":
		p.advance()
		p.operand()
		if token == "-" {
			p.emit(unary(fnMinus))
		}
	case token == "!":
		p.advance()
		p.expression(levelCompare)
		p.emit(unary(fnNot))
	case token == "(":
		p.advance()
		p.expression(levelOr)
		p.closing(")", at)
	case token != "" && isDigit(token[0]):
		x, ok := number(token)
		if !ok {
			p.fail(syntaxError(at, "%.40q is not a number", token))
		}
		p.advance()
		p.constant(x)
	case token != "" && isLetter(token[0]):
		p.advance()
		p.name(token, at)
	default:
		p.unexpected("a number, a variable or a bracket")
	}
}

// number reads a decimal, or a time of day (h:mm or h:mm:ss) as seconds.
func number(token string) (float64, bool) {
	if !strings.Contains(token, ":") {
		x, err := strconv.ParseFloat(token, 64)
		return x, err == nil && x == finite(x) && !strings.ContainsAny(token, "xX_")
	}
	seconds, unit := 0.0, 3600.0
	for field := range strings.SplitSeq(token, ":") {
		n, err := strconv.ParseUint(field, 10, 16)
		if err != nil || unit < 1 {
			return 0, false
		}
		seconds += float64(n) * unit
		unit /= 60
	}
	return seconds, true
}

// closing reads the bracket that matches the one at opened.
func (p *parser) closing(bracket string, opened int) {
	switch p.token {
	case bracket:
		p.advance()
	case "":
		p.fail(syntaxError(opened, "this bracket is never closed; add a %q", bracket))
	default:
		p.unexpected(fmt.Sprintf("an operator or %q", bracket))
	}
}

// name reads whatever follows a name that started at the given offset.
func (p *parser) name(name string, at int) {
	if f, ok := findFunction(name); ok {
		p.call(f, at)
		return
	}
	if does, ok := findPrimitive(name); ok {
		p.emit(does)
		return
	}
	symbol, ok := p.lookup(strings.ToLower(name))
	switch indexed := p.token == "["; {
	case !ok:
		p.fail(unknownName(at, name))
	case indexed && !symbol.Indexed:
		p.fail(syntaxError(p.at, "%s takes no index; remove the square brackets", name))
	case indexed:
		opened := p.at
		p.advance()
		p.expression(levelOr)
		p.closing("]", opened)
		p.emit(instruction{op: opReadComputed, arg: int32(symbol.Slot)})
	case !symbol.Plain:
		p.fail(syntaxError(at, "%s needs an index, as in %[1]s[0]", name))
	default:
		p.emit(instruction{op: opRead, arg: int32(symbol.Slot)})
	}
}

func (p *parser) call(f function, at int) {
	if p.token != "[" {
		p.fail(syntaxError(at, "%s takes its arguments in square brackets: %[1]s[...]", f.name))
		return
	}
	opened, count, skip := p.at, 0, 0
	for count == 0 || p.token == "," {
		p.advance()
		p.expression(levelOr)
		count++
		if f.does.op == opSelect {
			skip = p.branch(count, skip)
		}
	}
	p.closing("]", opened)
	if count < f.fewest || count > f.most {
		wanted := strconv.Itoa(f.fewest)
		if f.most > f.fewest {
			wanted += " or " + strconv.Itoa(f.most)
		}
		p.fail(syntaxError(at, "the number of arguments to %s must be %s, not %d", f.name, wanted, count))
		return
	}
	switch {
	case f.does.op == opSelect:
	case f.most == unlimited:
		for range count - 1 { // from the right, as Power needs
			p.emit(f.does)
		}
	default:
		for range f.most - count {
			p.constant(0)
		}
		p.emit(f.does)
	}
}

// branch follows the nth argument of an If, so that only the chosen branch is
// evaluated. It takes and returns the skip that has yet to land.
func (p *parser) branch(n, open int) int {
	switch n {
	case 1:
		return p.skip(opSkipUnless)
	case 2:
		over := p.skip(opSkip)
		p.land(open)
		p.height-- // the other branch starts without this one's result
		return over
	}
	p.land(open)
	return open
}

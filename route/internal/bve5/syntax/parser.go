package syntax

import (
	"fmt"
	"math"
	"strings"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/scan"
)

// A parser runs the statements of one file as it reads them. The language has no loops, so no tree is kept.
type parser struct {
	*reader
	lexer
	file    content.File
	bare    bool            // it is of version 1, whose texts have no quotation marks
	aliases map[string]bool // the short names that BveEX's ex_using has made
	failed  bool            // the open statement has a fault, which has been reported
	depth   int             // of the open expression
}

func (p *parser) run() {
	for p.kind != endOfText && p.err == nil {
		p.failed = false
		p.statement()
		if p.failed {
			p.skipStatement()
		}
	}
}

// fail reports the first fault of a statement.
func (p *parser) fail(at diag.Pos, code diag.Code, format string, args ...any) {
	if !p.failed {
		p.ld.Errorf(at, code, "the statement is left out: %s", fmt.Sprintf(format, args...))
	}
	p.failed = true
}

func (p *parser) unexpected(wanted string) {
	switch {
	case p.kind == endOfText:
		p.fail(p.at, diag.BadSyntax, "the file ends where %s is expected", wanted)
	case p.text == `"`:
		p.fail(p.at, diag.BadSyntax, "a map has no double quotation marks; write a text as 'text'")
	case p.kind == unclosedText:
		p.fail(p.at, diag.BadSyntax, "this text lacks its closing quotation mark")
	default:
		p.fail(p.at, diag.BadSyntax, "%s is expected here, not %q", wanted, p.text)
	}
}

func (p *parser) expect(mark string) {
	switch {
	case p.failed:
	case p.isMark(mark):
		p.advance()
	default:
		p.unexpected(`"` + mark + `"`)
	}
}

// skipStatement goes past the next semicolon, or past a block in braces.
func (p *parser) skipStatement() {
	for open := 0; p.kind != endOfText; {
		t := p.token
		p.advance()
		if t.isMark("{") {
			open++
		} else if t.isMark("}") {
			open--
		}
		// An unclosed text has swallowed the semicolon of its line.
		if open <= 0 && (t.isMark(";") || t.isMark("}") || t.kind == unclosedText) {
			return
		}
	}
}

// end reads the end of a statement, and reports whether the statement is to be run. One that
// only lacks its semicolon is run, so that the one on the next line is not lost.
func (p *parser) end(start diag.Pos) bool {
	switch {
	case p.failed:
	case p.isMark(";"):
		p.advance()
	case p.kind == endOfText || p.at.Line > start.Line && p.kind != markToken:
		fix := diag.Fix{Pos: p.last.at, Old: p.last.text, New: p.last.text + ";", Sure: true}
		if !p.last.isMark(")") && p.last.kind != numberToken {
			fix = diag.Fix{}
		}
		diag.Offering(p.ld, fix).Warnf(start, diag.BadSyntax, "this statement lacks its semicolon; add \";\"")
	default:
		p.unexpected(`";"`)
	}
	return !p.failed
}

func (p *parser) statement() {
	first, ahead := p.token, p.lexer
	ahead.advance()
	switch {
	case first.isMark(";"):
		p.advance()
	case first.kind == variableToken && ahead.isMark("="):
		p.lexer = ahead
		p.advance()
		v := p.expression()
		if p.end(first.at) {
			p.variables[strings.ToLower(first.text)] = v
		}
	case first.isName("include"):
		p.includeStatement()
	case first.kind == nameToken && p.startsExtension(ahead.token):
	case first.kind == nameToken && (ahead.isMark(".") || ahead.isMark("[")):
		p.element()
	default:
		p.distanceStatement()
	}
}

func (p *parser) distanceStatement() {
	at := p.at
	distance := p.operand(p.expression())
	if !(math.Abs(distance) <= MaxDistance) {
		p.fail(at, diag.BadValue, "the distance %g m is not within %d km of 0", distance, MaxDistance/1000)
	}
	if p.end(at) {
		p.distance = distance
	}
}

func (p *parser) includeStatement() {
	at := p.at
	p.advance()
	ahead := p.lexer
	ahead.advance()
	fixed := p.kind == textToken && !ahead.isMark("+")
	path := p.expression()
	if p.end(at) && !p.includesExtension(path) {
		p.include(path, fixed)
	}
}

// element reads a statement such as Track['a'].X.Interpolate(1).
func (p *parser) element() {
	s := Statement{At: p.distance, Pos: p.at}
	name := p.text
	p.advance()
	keyed := p.isMark("[")
	if keyed {
		s.Key = p.argument()
		p.expect("]")
	}
	const mostNames = 8
	for n := 0; n < mostNames && !p.failed && p.isMark("."); n++ {
		p.advance()
		if p.kind != nameToken {
			p.unexpected("a name")
			return
		}
		name += "." + p.text
		p.advance()
	}
	s.Form = formsByName[strings.ToLower(name)]
	if s.Form == nil {
		p.unknown(s.Pos, name)
		return
	}
	if keyed != (s.Form.Key.Name != "") {
		p.fail(s.Pos, diag.BadSyntax, "it should be written %s", s.Form.Written())
	}
	s.Args = p.arguments()
	s.End = p.lastEnd
	p.checkArguments(&s)
	if p.end(s.Pos) {
		p.add(s)
	}
}

// unknown reports a statement whose name has just been read.
func (p *parser) unknown(at diag.Pos, name string) {
	const mostSuggestions = 1000 // each takes a comparison with every form
	if p.failed {
		return
	}
	var near scan.Suggestion
	p.suggestions++
	if p.suggestions <= mostSuggestions {
		near = scan.Suggest(name, formNames)
	}
	// A key may stand inside the name, so the fix changes only the last word.
	report, dot := near.Offer(p.ld, at), strings.LastIndex(name, ".")+1
	if dot > 0 && len(near.Name) > dot && strings.EqualFold(near.Name[:dot], name[:dot]) {
		report = diag.Offering(p.ld, diag.Fix{Pos: p.last.at, Old: name[dot:], New: near.Name[dot:], Sure: near.Sure})
	}
	report.Errorf(at, diag.UnknownCommand, "the statement is left out: there is no statement %s%s", name, near.Hint())
	p.failed = true
}

// argument passes the bracket or comma before an argument, and reads it.
func (p *parser) argument() Value {
	if p.bare {
		p.advanceBare()
	} else {
		p.advance()
	}
	if p.isMark(",") || p.isMark(")") || p.isMark("]") {
		return Value{Pos: p.at, End: p.at, Plain: true}
	}
	tokens := p.taken + 1
	if p.isMark("-") || p.isMark("+") {
		tokens++
	}
	v := p.expression()
	v.End, v.Plain = p.lastEnd, p.taken == tokens && (p.last.kind == numberToken || p.last.kind == textToken)
	return v
}

// arguments reads a list in parentheses.
func (p *parser) arguments() []Value {
	if !p.failed && !p.isMark("(") {
		p.unexpected(`"("`)
	}
	var args []Value
	for !p.failed && (args == nil || p.isMark(",")) {
		args = append(args, p.argument())
		if len(args) > maxArguments {
			p.fail(args[0].Pos, diag.LimitExceeded, "it has over %d arguments", maxArguments)
		}
	}
	if !p.failed && len(args) == 1 && args[0].Pos == p.at {
		args = nil
	}
	p.expect(")")
	return args
}

// checkArguments counts the arguments, and makes numbers of those that should be.
func (p *parser) checkArguments(s *Statement) {
	f := s.Form
	switch {
	case p.failed:
		return
	case len(s.Args) < f.Least:
		p.fail(s.Pos, diag.BadSyntax, "it has too few arguments; write %s", f.Written())
	case len(s.Args) > len(f.Args) && !f.Repeats:
		p.ld.Warnf(s.Args[len(f.Args)].Pos, diag.BadSyntax, "the arguments from here on are ignored; write %s", f.Written())
		s.Args = s.Args[:len(f.Args)]
	}
	for i, v := range s.Args {
		arg := f.Arg(i)
		if arg.Type == Time && strings.Contains(v.text, ":") {
			seconds, ok := ParseTime(v.text)
			if !ok {
				p.fail(v.Pos, diag.BadValue, "'%s' is not a time; write 'hh:mm:ss'", v.text)
			}
			v.Kind, v.Number, v.text = NumberValue, seconds, ""
		}
		switch {
		case arg.Type != Number && arg.Type != Time:
		case v.Kind == Null || v.Kind == TextValue && (v.text == "" || strings.EqualFold(v.text, "null")):
			s.Args[i].Kind, s.Args[i].text = Null, ""
		default:
			n := p.operand(v)
			if !(math.Abs(n) <= MaxNumber) {
				p.fail(v.Pos, diag.BadNumber, "its %s comes to %g, which cannot be used", arg.Name, n)
			}
			s.Args[i].Kind, s.Args[i].Number, s.Args[i].text = NumberValue, n, ""
		}
	}
}

package syntax

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"footplate/content/diag"
	"footplate/content/scan"
)

// command adds a statement that is neither position nor directive. The forms are
//
//	Name arguments
//	Name(arguments)
//	Name(indices).Suffix arguments
//	Name(indices).Suffix(arguments)
//
// where the suffix may be absent, and "=" may stand before the arguments.
func (r *reader) command(s *statement) {
	text := s.text
	if text[0] == '.' && strings.Contains(r.prefix, "(") { // as after "With Signal(0)"
		text = r.prefix + text
		r.countText(s.pos(), len(r.prefix))
	}
	written, rest := cutName(text)
	if strings.EqualFold(written, "with") {
		if s.comment != "" {
			r.warnLive(s)
		}
		prefix, _ := unwrap(strings.TrimSpace(rest))
		prefix, _, _ = strings.Cut(prefix, " ;")
		if s.comment == "" && s.cutFrom != "" && !isNamespace(prefix) {
			r.warnCutText(s, "is read as a With command")
		}
		r.prefix, r.alwaysPrefix = strings.TrimRight(prefix, "; \t"), false
		return
	}
	c := Command{
		Mark: int32(len(r.script.Marks) - 1), file: s.file, line: int32(s.line), column: int32(s.column), faulty: s.faulty,
	}
	if r.alwaysPrefix && written != "" && isDigit(written[0]) && !r.inTrack() {
		c.indices, written = written, "" // "0 = 1;2" under [Cycle] or [Signal]
	}
	c.Name = r.name(written)
	if !c.Name.Track && c.indices == "" {
		var suffix string
		c.indices, suffix, rest = cutIndices(rest)
		if suffix != "" {
			c.Name = r.name(written + suffix)
		}
	}
	rest = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(rest), "="))
	c.args = r.arguments(s, &c, rest)
	if !s.expanded && len(rest) <= len(s.text) {
		c.argsColumn = int32(s.column + utf8.RuneCountInString(s.text[:len(s.text)-len(rest)]))
		if c.bracketed {
			c.argsColumn++
		}
	}
	if len(r.names) > maxNames {
		r.refuse(s.pos(), "the route has more than %d different words for commands", maxNames)
	}
	if len(c.args) > maxArguments && strings.Count(c.args, ";")+strings.Count(c.args, ",") >= maxArguments {
		r.refuse(s.pos(), "the command has more than %d arguments", maxArguments)
	}
	c.faulty = r.checkStray(s, c.Name) || c.faulty
	r.traceCommand(s, &c)
	r.script.Commands = append(r.script.Commands, c)
}

// checkStray reports a statement that exists only because a comma cut something else in two, or
// failed to. It returns true if the statement can be no command.
func (r *reader) checkStray(s *statement, name *Name) bool {
	switch numeric := isDigit(s.text[0]) && (name.Track || !r.alwaysPrefix); {
	case s.faulty:
	case s.comment != "":
		if name.isProse() || s.lineOff || !isDeliberate(s.comment) {
			r.warnLive(s)
		}
		return name.isProse()
	case s.cutFrom != "" && !numeric && name.isProse() && !strings.HasPrefix(s.text, "."):
		r.warnCutText(s, "is left out")
		return true
	case numeric && strings.ContainsAny(s.text, "，、＠"):
		r.ld.Errorf(s.pos(), diag.BadSyntax, "%q is left out, because a full-width mark does not end a track position; type it in half-width", s.text)
		return true
	case numeric && s.afterDigit:
		r.ld.Errorf(s.pos(), DecimalComma, "the comma before %q ends the command, and this is left out; "+
			"write decimals with a point, and part arguments with semicolons", s.text)
		return true
	case numeric && !r.script.rw && hasOtherSeparators(s.text):
		r.ld.Errorf(s.pos(), diag.BadSyntax, "no comma follows this track position, so the line is left out; "+
			"save the file with commas between its cells, not tabs or semicolons")
		return true
	case numeric && !s.first && s.last && scan.IsRemark(strings.TrimLeft(s.text, "0123456789. ")):
		fix := diag.Fix{Pos: s.pos(), Old: s.text, New: ";" + s.text}
		diag.Offering(r.ld, fix).Warnf(s.pos(), diag.BadSyntax, "%q is neither a track position nor a command; if it is a comment, put a semicolon before it", s.text)
		return true
	case numeric:
		next := map[bool]string{false: "a comma after it", true: "an @ before each command"}[r.script.rw]
		r.ld.Errorf(s.pos(), diag.BadSyntax, "%q is neither a track position nor a command, and is left out; "+
			"a position is a number alone, with %s", s.text, next)
		return true
	}
	return false
}

// isProse reports whether the name is of no namespace, and so more likely a word than a command.
func (n *Name) isProse() bool {
	namespace, name, _ := strings.Cut(n.Key, ".")
	return (name == "" || namespace != "" && !isLetter(namespace[0])) && n.Key != "signal"
}

// cutName returns a statement's name and what follows it. A space after a dot is part of no
// name, but BVE allowed one, as in "Train. Folder".
func cutName(text string) (name, rest string) {
	ends := func(c rune) bool { return c == '(' || c == '=' || c == ';' || unicode.IsSpace(c) }
	end := strings.IndexFunc(text, ends)
	if end < 0 {
		return text, ""
	}
	name, rest = text[:end], text[end:]
	if next := strings.TrimLeft(rest, " \t"); strings.HasSuffix(name, ".") && next != "" && isLetter(next[0]) {
		end = strings.IndexFunc(next, ends)
		if end < 0 {
			end = len(next)
		}
		return name + next[:end], next[end:]
	}
	return name, rest
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func (r *reader) name(written string) *Name {
	prefix := ""
	if r.alwaysPrefix || strings.HasPrefix(written, ".") {
		prefix = r.prefix
	}
	if n := r.names[[2]string{prefix, written}]; n != nil {
		return n
	}
	r.countText(diag.Pos{}, len(prefix))
	key, namespace := strings.ToLower(written), strings.ToLower(prefix)
	switch {
	case key == "" && namespace == "cycle":
		key = "cycle.ground"
	case namespace == "signal" && strings.HasPrefix(key, ".signal"): // a namespace of one command
		key = key[1:]
	case slices.Contains([]string{".run", ".flange"}, strings.TrimSuffix(key, ".set")): // BVE needed no "With Train"
		key = "train" + key
	case key == "" || key[0] == '.':
		key = namespace + key
	case namespace != "" && !strings.HasPrefix(key, namespace+"."):
		key = namespace + "." + key
	}
	for _, optional := range [...]string{".load", ".set", ".params", ".void"} {
		key = strings.TrimSuffix(key, optional)
	}
	n := &Name{Key: key, Written: written, Track: strings.HasPrefix(key, "track.")}
	r.names[[2]string{prefix, written}] = n
	return n
}

// cutIndices takes "(indices).Suffix" off the front of what follows a name. Brackets with nothing
// after them hold arguments, and so do spaced-off brackets with words in them: ".Comment (C) 2005".
func cutIndices(text string) (indices, suffix, rest string) {
	open := strings.TrimLeft(text, " \t")
	end := strings.IndexByte(open, ')')
	if !strings.HasPrefix(open, "(") || end < 0 {
		return "", "", text
	}
	indices, rest = open[1:end], strings.TrimSpace(open[end+1:])
	wordy := strings.ContainsFunc(indices, unicode.IsLetter)
	if strings.Trim(rest, ")") == "" || strings.Contains(indices, "(") || wordy && len(open) < len(text) {
		return "", "", text
	}
	for n := suffixLength(rest); n > 0 && n < len(rest) && len(suffix) < len(".night.load"); n = suffixLength(rest) {
		suffix, rest = suffix+rest[:n], rest[n:]
	}
	if strings.EqualFold(rest, ".load") { // with no file after it
		rest = ""
	}
	return indices, suffix, rest
}

// suffixLength measures a dot and a word at the start of text. It is 0 for what starts a path or a number.
func suffixLength(text string) int {
	n := 1
	for n < len(text) && isLetter(text[n]) {
		n++
	}
	if n == 1 || text[0] != '.' {
		return 0
	}
	return n
}

// arguments strips the brackets from round a command's arguments, however badly they are paired.
func (r *reader) arguments(s *statement, c *Command, text string) string {
	if !strings.HasPrefix(text, "(") {
		return text
	}
	inside, after := unwrap(text)
	switch {
	case after == "":
		if strings.Count(text, "(") != strings.Count(text, ")") && !s.expanded && s.comment == "" {
			r.ld.Warnf(s.pos(), diag.BadSyntax, "the brackets of %s do not pair up; give each ( one )", c.Name.Written)
		}
	case after[0] == ';':
	case c.Name.Track && !r.script.rw && namesObject(after) && s.comment == "":
		r.ld.Errorf(s.pos(), diag.BadSyntax, `this declares a structure among the track commands, and has no effect; `+
			`move it under "With Structure", or write "Structure" before its dot`)
		c.faulty = true
	case !c.Name.Track || strings.ContainsAny(after, `;\`) && !strings.ContainsAny(inside, ";,") && after[0] != '.':
		return text // the brackets belong to a name, as in ".Sta (Goods) Yard;10.00"
	case s.comment == "":
		r.ld.Warnf(s.pos(), diag.BadSyntax, "%q after the brackets of %s is left out; if it is a command, part it from this one", after, c.Name.Written)
	}
	c.bracketed = true
	return inside
}

// namesObject reports whether text is the name of an object's file.
func namesObject(text string) bool {
	return slices.Contains([]string{".csv", ".b3d", ".x", ".obj", ".animated"}, strings.ToLower(path.Ext(text)))
}

// unwrap returns what is in the brackets that text starts with, and what follows them other than
// more closing brackets. Text that starts with no bracket is returned whole.
func unwrap(text string) (inside, after string) {
	if !strings.HasPrefix(text, "(") {
		return text, ""
	}
	if end := closingBracket(text); end >= 0 {
		return text[1:end], strings.TrimLeft(text[end+1:], ") \t")
	}
	if strings.HasSuffix(text, ")") || len(text) > 1 && strings.HasSuffix(text, "(") {
		return text[1 : len(text)-1], ""
	}
	return text[1:], ""
}

// closingBracket returns the index of the bracket that closes the one that text starts with, or -1.
func closingBracket(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

package syntax

import (
	"slices"
	"strings"
	"unicode"

	"footplate/content/diag"
	"footplate/content/scan"
)

// This file forgives slips of typing. Each repair applies only to text that no correct route has.

// isPadding reports whether a character is of the kinds that editors and spreadsheets leave at the
// end of a line. DOS programs leave NUL and Ctrl+Z.
func isPadding(c rune) bool { return c == ',' || c == 0 || c == 0x1a || unicode.IsSpace(c) }

// startsCommand reports whether text starts with a dot and a letter.
func startsCommand(text string) bool { return len(text) > 1 && text[0] == '.' && isLetter(text[1]) }

// markWithRemark reads a track position that opens its line and has words after it, as "300 bridge"
// does. It reports false for any other statement.
func (r *reader) markWithRemark(s *statement) bool {
	end := strings.IndexFunc(s.text, func(c rune) bool { return c == '(' || c == ';' || c == '_' || unicode.IsSpace(c) })
	if end <= 0 || !s.first || s.faulty || !isPosition(s.text[:end]) || hasOtherSeparators(s.text) {
		return false
	}
	marks, position, remark := r.script.Marks, s.text[:end], strings.TrimSpace(s.text[end:])
	if !r.inTrack() && (r.script.rw || len(marks) == 0) {
		return false
	}
	// Alone on its line, a number that goes back is more likely to start a sentence: "2 tracks from here".
	if s.last && len(marks) > 0 && leadingNumber(position)+s.offset < leadingNumber(marks[len(marks)-1].Text)+marks[len(marks)-1].Offset {
		return false
	}
	fix := diag.Fix{Pos: s.pos(), Old: s.text, Sure: !s.expanded}
	afterSemicolon := strings.TrimLeft(remark, "; \t")
	switch {
	case r.script.rw:
		r.ld.Warnf(s.pos(), diag.BadSyntax, "%q after the track position %s is left out; put an @ before a command, and a semicolon before a comment", remark, position)
	case startsCommand(remark):
		fix.New = position + ", " + remark
		diag.Offering(r.ld, fix).Errorf(s.pos(), diag.BadSyntax, "%q is left out, because no comma parts it from the track position %s; add a comma", remark, position)
	case afterSemicolon != remark && startsCommand(afterSemicolon):
		fix.New, fix.Sure = position+", "+afterSemicolon, false // the command may be switched off on purpose
		diag.Offering(r.ld, fix).Warnf(s.pos(), diag.BadSyntax, "%q is left out, because a semicolon and not a comma follows the track position %s; "+
			"put a comma in its place, or before it to make a comment", afterSemicolon, position)
	default:
		isComment := remark[0] == ';' || scan.IsRemark(remark) && !strings.Contains(remark, ";")
		fix.New, fix.Sure = position+", ;"+strings.TrimPrefix(remark, ";"), fix.Sure && isComment && !strings.Contains(remark, ".")
		diag.Offering(r.ld, fix).Warnf(s.pos(), diag.BadSyntax, "%q after the track position %s is left out; put a comma and a semicolon before a comment", remark, position)
	}
	r.script.Marks = append(marks, Mark{position, s.offset, s.pos()})
	return true
}

// hasOtherSeparators reports whether a line was saved with tabs or semicolons between its cells, which may be quoted.
func hasOtherSeparators(text string) bool {
	text = strings.ReplaceAll(text, `"`, "")
	return strings.Contains(text, "\t.") || strings.Contains(text, ";.")
}

// endsInText reports whether a command's last argument is free text, in which an author may type a comma.
func endsInText(c *Command) bool {
	isStation := c.Name.Key == "track.sta" || c.Name.Key == "track.station"
	return !c.bracketed && (c.Name.Key == "route.comment" || isStation && !strings.Contains(c.args, ";"))
}

// isNamespace reports whether the word after With starts with the name of a namespace.
func isNamespace(prefix string) bool {
	return startsAny(strings.ToLower(prefix), namespaces...)
}

// warnCutText reports a statement that is the rest of a name or a description, cut off by a comma.
func (r *reader) warnCutText(s *statement, result string) {
	r.ld.Warnf(s.pos(), diag.UnknownCommand, "a comma ends the text of %s, so %q %s; take the comma out, or write $Chr(44) for it", s.cutFrom, s.text, result)
}

// runsIntoCommand reports an argument that has a space and another command after its number.
func (a *Args) runsIntoCommand(i int) bool {
	f := a.fields[i]
	n := strings.Index(f.text, " .") + len(" ")
	if a.rw || n < len(" .") || !startsCommand(f.text[n:]) {
		return false
	}
	a.offerComma(f.start+len(strings.TrimRight(f.text[:n], " ")), true).Warnf(a.Pos(i), diag.BadSyntax,
		"%q is read as part of %s, because no comma parts them; add a comma", a.command.args[f.start+n:], a.Name())
	return true
}

// namesTime lists the track commands in which a colon may be part of a time or of a text.
var namesTime = []string{"track.pretrain", "track.sta", "track.station", "track.textmarker"}

// colonsPartArguments reports whether a command has only numbers, with a colon typed for a
// semicolon. A colon is right in a length only if the route has several units of length.
func (a *Args) colonsPartArguments(c *Command) bool {
	return c.Name.Track && len(a.Units.Length) == 1 && strings.Contains(c.args, ":") &&
		strings.Trim(c.args, "0123456789+-.;:, \t") == "" && !slices.Contains(namesTime, c.Name.Key)
}

// EndAtCommand drops the arguments from where another command starts with no comma before it. It
// is for a command that takes any number of numbers, and would else take the other's as its own.
func (a *Args) EndAtCommand() {
	for i := range a.fields {
		f := &a.fields[i]
		for n := range len(f.text) {
			if startsCommand(f.text[n:]) {
				a.offerComma(f.start+n, n > 0).Warnf(a.Pos(i), diag.BadSyntax, "%q is left out, because no comma parts it from %s; add a comma", a.command.args[f.start+n:], a.Name())
				f.text = strings.TrimSpace(f.text[:n])
				a.fields = a.fields[:i+1]
				return
			}
		}
	}
}

package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"footplate/content/diag"
	"footplate/content/scan"
)

// A statement is the text between two separators: a position, command, directive or comment.
type statement struct {
	text         string
	file         *string
	line, column int
	offset       float64

	comment    string // the comment before it on its line, if no live statement lies between
	lineOff    bool   // that comment opened the line
	cutFrom    string // the command whose free text the comma before it ended, as written
	afterDigit bool   // only a comma parts it from a digit that ends a command's arguments
	afterMark  bool   // only a comma parts it from a track position
	first      bool   // nothing comes before it on its line
	last       bool   // nothing follows it on its line
	expanded   bool
	faulty     bool
}

func (s *statement) pos() diag.Pos {
	return diag.Pos{File: *s.file, Line: s.line, Column: s.column}
}

// readLine cuts a line into statements and reads each. s says where the line is.
func (r *reader) readLine(s statement, line string) {
	if r.script.rw {
		line = withoutRWComment(line)
	} else if strings.Contains(line, `"`) {
		line = unquoteCells(line)
	}
	line = strings.TrimRightFunc(line, isPadding)
	unclosed := strings.Count(line, "(") > strings.Count(line, ")")
	column, first, afterDigit, afterMark := 1, true, false, false
	for line != "" && r.err == nil {
		end := r.statementEnd(line, unclosed)
		cell := line[:end]
		line = line[min(end+1, len(line)):]
		text := strings.TrimLeftFunc(cell, unicode.IsSpace)
		s.column = column + utf8.RuneCountInString(cell[:len(cell)-len(text)])
		s.text = strings.TrimSpace(text)
		touching := len(text) == len(cell)
		s.afterDigit, s.afterMark, s.last = afterDigit && touching, afterMark && touching, line == ""
		s.first = first
		column += utf8.RuneCountInString(cell) + 1
		afterDigit, afterMark = false, false
		switch {
		case s.text == "":
			continue
		case s.text[0] == ';':
			s.comment, s.lineOff = s.text, s.lineOff || first
		default:
			commands, marks := len(r.script.Commands), len(r.script.Marks)
			r.readStatement(s)
			added := len(r.script.Commands) == commands+1
			afterDigit = added && !r.script.rw && isDigit(cell[len(cell)-1])
			afterMark = len(r.script.Marks) == marks+1 && !r.script.rw && cell[len(cell)-1] != ' ' && s.text[0] != '$'
			if !added || !r.script.Commands[commands].Name.isProse() { // else more of the same prose may follow
				s.comment, s.lineOff, s.cutFrom = "", false, ""
			}
			if added && !r.script.rw && endsInText(&r.script.Commands[commands]) {
				s.cutFrom = r.script.Commands[commands].Name.Written
			}
		}
		first = false
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// statementEnd returns the index of the separator after a line's first statement, or its length.
// If the line leaves a bracket unclosed, a comma before another command ends a command too.
func (r *reader) statementEnd(line string, unclosed bool) int {
	depth := 0
	unclosed = unclosed && startsCommand(strings.TrimLeft(line, " \t"))
	for i := range len(line) {
		switch line[i] {
		case '(':
			depth++
		case ')':
			depth = max(depth-1, 0)
		case ',':
			if !r.script.rw && (depth == 0 || unclosed && startsCommand(strings.TrimLeft(line[i+1:], " \t"))) {
				return i
			}
		case '@': // whatever the brackets: BVE 2 did not mind one left open
			if r.script.rw {
				return i
			}
		case '=':
			if depth == 0 && r.script.rw && !r.inTrack() && !strings.HasPrefix(strings.TrimSpace(line), "$") {
				return len(line)
			}
		}
	}
	return len(line)
}

// withoutRWComment cuts a line at a semicolon outside brackets, unless "=" came first.
func withoutRWComment(line string) string {
	depth := 0
	for i := range len(line) {
		switch c := line[i]; {
		case c == '(':
			depth++
		case c == ')':
			depth = max(depth-1, 0)
		case c == '=' && depth == 0:
			return line
		case c == ';' && depth == 0:
			return line[:i]
		}
	}
	return line
}

// unquoteCells takes off the quotation marks that a spreadsheet puts round whole cells. Spaces
// take their place, so that columns stay true.
func unquoteCells(line string) string {
	var out strings.Builder
	for line != "" {
		cell := strings.TrimLeft(line, " \t")
		if end := closingQuote(cell); end > 0 {
			out.WriteString(line[:len(line)-len(cell)] + " " + strings.ReplaceAll(cell[1:end], `""`, `"`) + " ")
			line = cell[end+1:]
		}
		end := strings.IndexByte(line, ',') + 1
		if end == 0 {
			end = len(line)
		}
		out.WriteString(line[:end])
		line = line[end:]
	}
	return out.String()
}

// closingQuote returns where a quoted cell at the start of text closes, or 0 if there is none.
func closingQuote(text string) int {
	if !strings.HasPrefix(text, `"`) {
		return 0
	}
	for i := 1; i < len(text); i++ {
		if text[i] != '"' {
			continue
		}
		if strings.HasPrefix(text[i+1:], `"`) {
			i++
		} else if rest := strings.TrimLeft(text[i+1:], " \t"); rest == "" || rest[0] == ',' {
			return i
		} else {
			break
		}
	}
	return 0
}

// readStatement runs a statement that is not a comment.
func (r *reader) readStatement(s statement) {
	r.statements++
	r.trace.beginStatement()
	if r.statements > maxStatements {
		r.refuse(s.pos(), "the route has more than %d statements", maxStatements)
		return
	}
	if s.text[0] == '$' && r.control(&s) || r.skipping() {
		return
	}
	if strings.Contains(s.text, "$") {
		s.text, s.expanded = strings.TrimSpace(r.expand(&s, s.text, 0)), true
		if s.text == "" || s.text[0] == ';' || r.err != nil {
			return
		}
	}
	if r.script.rw {
		s.text = strings.TrimRight(s.text, ", \t")
	}
	switch {
	case s.text == "":
	case s.text[0] == '[' && strings.HasSuffix(s.text, "]"):
		r.enterSection(strings.TrimSpace(s.text[1 : len(s.text)-1]))
	case isPosition(s.text) && (!r.script.rw || r.inTrack()):
		r.mark(&s)
	case s.text == "." && s.comment == "":
		fix := diag.Fix{Pos: s.pos(), Old: ".", Sure: true}
		diag.Offering(r.ld, fix).Warnf(s.pos(), diag.BadSyntax, "a dot with no command after it means nothing; remove it")
	case r.markWithRemark(&s):
	default:
		r.command(&s)
	}
}

func (r *reader) inTrack() bool { return strings.EqualFold(r.prefix, "track") }

func (r *reader) enterSection(name string) {
	switch strings.ToLower(name) {
	case "object":
		name = "Structure"
	case "railway":
		name = "Track"
	}
	r.prefix, r.alwaysPrefix = name, true
}

// isPosition reports whether text is strict numbers parted by colons.
func isPosition(text string) bool {
	if c := text[0]; !isDigit(c) && c != '-' && c != '+' && (c != '.' || len(text) == 1 || !isDigit(text[1])) {
		return false
	}
	for part := range strings.SplitSeq(text, ":") {
		if _, _, exact := scan.ParseNumber(part); !exact {
			return false
		}
	}
	return true
}

func (r *reader) mark(s *statement) {
	marks := r.script.Marks
	switch {
	case s.comment != "":
		r.warnLive(s)
	case s.afterDigit && (s.last || len(marks) > 0 && leadingNumber(s.text) < leadingNumber(marks[len(marks)-1].Text)):
		r.ld.Warnf(s.pos(), DecimalComma, "the comma before %q ends the command, and makes this a track position; "+
			"write decimals with a point, and part arguments with semicolons", s.text)
	case s.afterMark && oneNumber(marks[len(marks)-1].Text, s.text):
		r.ld.Warnf(s.pos(), DecimalComma, "a comma within a track position makes two of it, and what follows acts at %s; "+
			"write decimals with a point, and thousands with no comma", s.text)
	}
	r.script.Marks = append(marks, Mark{s.text, s.offset, s.pos()})
}

// oneNumber reports whether two positions in a row are more likely one, as "1,250" and "312,5" are.
func oneNumber(before, after string) bool {
	const group = 3 // digits
	whole, _, _ := strings.Cut(after, ".")
	return len(before) <= group && len(whole) == group && before != after && before != "0" || leadingNumber(after) < leadingNumber(before)
}

func leadingNumber(text string) float64 {
	v, _, _ := scan.ParseNumber(text)
	return v
}

func (r *reader) warnLive(s *statement) {
	fix := diag.Fix{Pos: s.pos(), Old: s.text, New: ";" + s.text}
	diag.Offering(r.ld, fix).Warnf(s.pos(), LiveComment, "a comment ends at a comma, so %q is read as part of the route; "+
		"take the comma out, or put a semicolon after it", s.text)
}

// isDeliberate reports whether a comment is of a kind that authors put between commands on purpose:
// a label, as in ";SY5", or one command switched off, as in ";.Fog 0;600" or ";OFF.Marker a.png".
func isDeliberate(comment string) bool {
	word, _, spaced := strings.Cut(strings.TrimLeft(comment, "; \t"), " ")
	dot := strings.IndexByte(word, '.')
	return !spaced || dot >= 0 && dot+1 < len(word) && isLetter(word[dot+1])
}

package b3d

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"footplate/content/diag"
	"footplate/content/scan"
)

// line is a line of the file.
type line struct {
	number int
	whole  string
	code   string // with comments cut off or blanked, so that offsets hold
	from   int    // where the command's cell starts
}

// cell is a command's name or one of its arguments.
type cell struct {
	text   string
	offset int // in the line
}

// commentFilter removes ";", "//" and "/* */" comments from successive lines.
type commentFilter struct {
	openedAt int // the line of a "/*" that is still open, or 0
}

func (f *commentFilter) strip(text string, number int) string {
	if f.openedAt == 0 && strings.IndexByte(text, '/') < 0 {
		text, _, _ = strings.Cut(text, ";")
		return text
	}
	code := []byte(text)
	for i := 0; i < len(text); i++ {
		rest := text[i:]
		switch {
		case f.openedAt == 0 && strings.HasPrefix(rest, "/*"):
			f.openedAt = number
			i += copy(code[i:], "  ") - 1
		case f.openedAt > 0 && strings.HasPrefix(rest, "*/"):
			f.openedAt = 0
			i += copy(code[i:], "  ") - 1
		case f.openedAt > 0:
			code[i] = ' '
		case rest[0] == ';', strings.HasPrefix(rest, "//") && !insidePath(text, i):
			return string(code[:i])
		}
	}
	return string(code)
}

// insidePath reports whether the "//" at i is a doubled separator in a texture's path.
func insidePath(text string, i int) bool {
	const longestLine = 1000
	if len(text) > longestLine {
		return false
	}
	before, after := strings.ToLower(text[:i]), strings.ToLower(text[i:])
	after, _, _ = strings.Cut(after, ",")
	return strings.HasPrefix(strings.TrimLeft(before, " \t\""), "load") &&
		!namesImage(before[strings.LastIndexByte(before, ',')+1:]) && namesImage(after)
}

func namesImage(text string) bool {
	return slices.ContainsFunc([]string{".bmp", ".png", ".gif", ".jpg", ".jpeg", ".tif", ".dds", ".tga"},
		func(ext string) bool { return strings.Contains(text, ext) })
}

// trim drops the spaces round code[from:to], and the quotes that spreadsheets add.
func trim(code string, from, to int) cell {
	for from < to && code[from] == ' ' {
		from++
	}
	text := code[from:to]
	if text == "" || isPlain(text[0]) && isPlain(text[len(text)-1]) {
		return cell{text, from}
	}
	rest := strings.TrimLeftFunc(text, isPadding)
	return cell{strings.TrimRightFunc(rest, isPadding), to - len(rest)}
}

func isPlain(c byte) bool { return c > '"' && c < utf8.RuneSelf }

// isPadding includes control characters, for the end-of-file mark of DOS editors,
// and the byte-order marks left where files were joined.
func isPadding(c rune) bool { return c <= ' ' || c == '"' || c == '\uFEFF' || unicode.IsSpace(c) }

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// split appends the cells of code[from:], without the empty ones at the end.
func split(cells []cell, code string, from int) []cell {
	code = strings.TrimRight(code, ", \t")
	for from <= len(code) && len(cells) < maxArguments {
		to := from
		if to < len(code) && code[to] == '"' { // a quoted cell may hold commas
			to += 1 + max(strings.IndexByte(code[to+1:], '"'), 0)
		}
		for to < len(code) && code[to] != ',' {
			to++
		}
		cells = append(cells, trim(code, from, to))
		from = to + 1
	}
	for len(cells) > 0 && cells[len(cells)-1].text == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// maxArguments bounds the memory that one monstrous line can take.
const maxArguments = 100_000

// read carries out the command on a line.
func (p *parser) read(l line) {
	p.line = l
	end := len(l.code)
	if comma := strings.IndexByte(l.code[l.from:], ','); comma >= 0 {
		end = l.from + comma
	}
	head := trim(l.code, l.from, end)
	if head.text == "" {
		p.checkIndented(end)
		return
	}
	word, rest := cutName(head.text)
	p.name = cell{word, head.offset}
	var spelling Dialect
	p.command, spelling = lookUp(word)
	if p.command == nil || rest != "" && !p.command.starts && !startsWithSpace(rest) {
		p.reportUnknown(head)
		return
	}
	if spelling != either && spelling != p.dialect {
		p.source.Notef(p.here(), OtherDialect, "%s is spelt %s in this kind of file", word, p.command.name(p.dialect))
	}
	if !p.collectArguments(head, rest, end, spelling) {
		p.ignore(p.command)
		return
	}
	if p.command.starts {
		p.spoken = spelling
	}
	p.checkCount()
	p.command.run(p)
}

// cutName splits a cell after the word that starts it, which may be in square brackets.
func cutName(text string) (word, rest string) {
	text = strings.TrimLeft(text, "[")
	n := 0
	for n < len(text) && (isLetter(text[n]) || text[n]-'0' < 10) {
		n++
	}
	return text[:n], strings.TrimLeft(text[n:], "]")
}

func startsWithSpace(text string) bool {
	c, _ := utf8.DecodeRuneInString(text)
	return unicode.IsSpace(c)
}

// collectArguments finds the arguments, given the first cell, what follows the
// name in it, and where it ends. CSV puts a comma after the name, B3D a space.
func (p *parser) collectArguments(head cell, rest string, end int, spelling Dialect) bool {
	code := p.line.code
	speaks := func(d Dialect) bool { return spelling == d || spelling == either && p.spoken == d }
	switch {
	case p.command.starts:
		p.args = split(p.args[:0], code, end+1)
	case rest != "" && p.dialect == CSV && !speaks(B3D):
		fix := diag.Fix{Pos: p.here(), Old: p.name.text, New: p.name.text + ",", Sure: isNumber(cell{text: rest}) && end < len(code)}
		diag.Offering(p.source, fix).Errorf(p.here(), diag.BadSyntax, "%s is ignored, since no comma follows its name; put commas between the name and each argument", p.name.text)
		return false
	case rest != "":
		p.args = split(p.args[:0], code, head.offset+len(head.text)-len(rest))
	case p.dialect == B3D && !speaks(CSV):
		p.args = split(p.args[:0], code, end) // "Face ,1,2,3" leaves out its first argument
		if len(p.args) > 0 && !p.command.takesWord && !unicode.IsSpace(rune(code[end-1])) {
			p.source.Warnf(p.here(), diag.BadSyntax, "the comma after %s leaves its first argument empty; in a B3D file, a space follows the name", p.name.text)
		}
	default:
		p.args = split(p.args[:0], code, end+1)
	}
	if len(p.args) > 1 && p.args[0].text == "" && p.command.takesWord && p.dialect == B3D {
		p.args = slices.Delete(p.args, 0, 1)
	}
	comment := p.line.whole[len(code):]
	if len(p.args) == 0 && p.dialect == CSV && p.command.arguments() > 0 && semicolonSeparated(comment) {
		p.source.Errorf(p.here(), diag.BadSyntax, "%s is ignored, since a semicolon starts a comment; save the file with commas between its cells", p.name.text)
		return false
	}
	// Zeros lost to a comment do no harm, and add-ons have many a "0;0;0".
	if len(p.args) == 1 && p.command.arguments() > 1 && !p.command.takesText && semicolonSeparated(comment) && strings.ContainsAny(comment, "123456789") {
		p.source.Warnf(p.here(), diag.BadSyntax, "%s has only its first argument, since a semicolon starts a comment; put commas between arguments", p.name.text)
	}
	p.deferSecondColumn()
	p.dropRemark()
	return true
}

// dropRemark takes words off the end of a command that has had all the numbers which it needs.
func (p *parser) dropRemark() {
	const needed = 3 // a point, a direction or a colour
	last := len(p.args) - 1
	if last < needed || p.args[last].text[0] <= '9' && p.args[last].text[0] != '(' || last >= p.command.arguments() || p.command.repeats {
		return
	}
	needsFour := strings.HasPrefix(p.command.csv, "Rotate") || strings.HasPrefix(p.command.csv, "Shear") || p.command.csv == "Cylinder"
	c := p.args[last]
	if scan.IsRemark(c.text) && !needsFour {
		fix := diag.Fix{Pos: p.at(c), Old: c.text, New: ";" + c.text}
		diag.Offering(p.source, fix).Notef(p.at(c), diag.ExtraArguments, "the remark after the numbers of %s is ignored; put a semicolon before it", p.name.text)
		p.args = p.args[:last]
	}
}

// semicolonSeparated reports whether a comment looks like numbers from a
// spreadsheet that was saved with semicolons.
func semicolonSeparated(comment string) bool {
	cells, ok := strings.CutPrefix(comment, ";")
	first, _, more := strings.Cut(cells, ";")
	_, numeric, _ := scan.ParseNumber(first)
	return ok && more && numeric
}

// deferSecondColumn handles objects that were laid out in a spreadsheet with
// commands side by side. Each column is read after the one to its left.
func (p *parser) deferSecondColumn() {
	i := slices.IndexFunc(p.args, isCommand)
	if i < 0 || p.dialect != CSV || p.command.takesText && i == 0 {
		return
	}
	const lastColumn, maxDeferred = 1000, 100_000 // bytes and commands; they bound how often lines are read again
	next := p.line
	if p.args[i].offset < lastColumn && len(p.deferred) < maxDeferred {
		next.from = p.args[i].offset
		p.deferred = append(p.deferred, next)
		p.source.Notef(p.at(p.args[i]), SecondColumn, "a second command on a line is carried out after the end of the file; give it a line of its own")
	} else {
		p.source.Errorf(p.at(p.args[i]), diag.LimitExceeded, "there are too many commands side by side, and this one is ignored; give it a line of its own")
	}
	for p.args = p.args[:i]; len(p.args) > 0 && p.args[len(p.args)-1].text == ""; {
		p.args = p.args[:len(p.args)-1]
	}
}

func isCommand(c cell) bool {
	if c.text == "" || !isLetter(c.text[0]) {
		return false
	}
	command, spelling := lookUp(c.text)
	return command != nil && spelling != B3D
}

// checkIndented reports a command that an empty first cell hides.
func (p *parser) checkIndented(comma int) {
	p.args = split(p.args[:0], p.line.code, comma+1)
	if i := slices.IndexFunc(p.args, isCommand); i >= 0 {
		p.source.Warnf(p.at(p.args[i]), diag.BadSyntax, "%s is ignored, since its line starts with a comma; remove the comma", p.args[i].text)
	}
}

// ignore notes that a command, which may be nil, was meant but not carried out.
func (p *parser) ignore(c *command) {
	p.section.lostPoints = p.section.lostPoints || c != nil && c.addsPoints
}

func (p *parser) reportUnknown(head cell) {
	nearest := scan.Suggest(p.name.text, names(p.dialect))
	meant, _ := lookUp(nearest.Name)
	p.ignore(meant)
	switch {
	case p.command != nil:
		p.source.Errorf(p.here(), diag.UnknownCommand, "there is no command %q; did you mean %q?", head.text, p.command.name(p.dialect))
	case meant != nil:
		_, rest := cutName(head.text)
		arguments := strings.Trim(p.line.code[head.offset+len(head.text)-len(rest):], ", \t")
		nearest.Sure = nearest.Sure && (meant.takesWord || !scan.IsRemark(arguments)) // else it may be a sentence
		at := p.here().After(head.text[:strings.Index(head.text, p.name.text)])
		nearest.Offer(p.source, at).Errorf(p.here(), diag.UnknownCommand, "there is no command %q%s", p.name.text, nearest.Hint())
	case !strings.ContainsFunc(p.line.code[p.line.from:], func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }):
		p.source.Notef(p.here(), diag.UnknownCommand, "a line of punctuation is ignored; start it with a semicolon")
		return
	default:
		p.source.Errorf(p.here(), diag.UnknownCommand, "there is no command %q; if it is a comment, start it with a semicolon", head.text)
	}
	p.unknown++
	if p.unknown == maxUnknown {
		p.source.Errorf(p.here(), diag.LimitExceeded, "after %d unknown commands this does not seem to be an object, and is left out", maxUnknown)
		p.refused = true
	}
}

// checkCount reports arguments that the command does not take. A number other
// than zero may be half of one with a decimal comma; the rest is harmless.
func (p *parser) checkCount() {
	if len(p.args) <= p.command.arguments() {
		return
	}
	report, extra := p.source.Notef, p.args[p.command.arguments()]
	v, _, exact := scan.ParseNumber(extra.text)
	if exact && v != 0 && p.command.arguments() > 0 {
		report = p.source.Warnf
	}
	report(p.at(extra), diag.ExtraArguments, "%s takes %d arguments, and the rest are ignored; remove them, or look for a comma that should be a point",
		p.name.text, p.command.arguments())
}

func (p *parser) here() diag.Pos { return p.at(p.name) }

func (p *parser) at(c cell) diag.Pos {
	const longestCounted = 1000 // bytes; past it, counting characters for each cell would be quadratic
	counted := min(c.offset, longestCounted, len(p.line.whole))
	return diag.Pos{File: p.file, Line: p.line.number, Column: utf8.RuneCountInString(p.line.whole[:counted]) + c.offset - counted + 1}
}

// arg returns an argument, which is empty if absent.
func (p *parser) arg(i int) cell {
	if i < len(p.args) {
		return p.args[i]
	}
	return cell{offset: p.name.offset}
}

func (p *parser) number(i int, what string, fallback float64) float64 {
	c := p.arg(i)
	if c.text == "" {
		return fallback
	}
	if v, _, exact := scan.ParseNumber(c.text); exact {
		return v
	}
	return scan.ListedNumber(p.source, p.at(c), what, c.text, ",", fallback)
}

func (p *parser) integer(i int, what string, fallback int) int {
	c := p.arg(i)
	v, _, exact := scan.ParseNumber(c.text)
	if exact && v == float64(int32(v)) {
		return int(v)
	}
	return scan.ListedInteger(p.source, p.at(c), what, c.text, ",", fallback)
}

// otherWords are the undocumented spellings that OpenBVE takes for the words of an argument.
var otherWords = map[string]string{
	"blend mode 0": "Normal", "blend mode 1": "Additive",
	"glow attenuation divisionexponent2": "DivideExponent2", "glow attenuation divisionexponent4": "DivideExponent4",
	"wrap mode 0": "ClampClamp", "wrap mode 1": "ClampRepeat", "wrap mode 2": "RepeatClamp", "wrap mode 3": "RepeatRepeat",
	"crossfading 0": "false", "crossfading 1": "true",
}

// choice returns which of the words an argument is, or fallback.
func (p *parser) choice(i int, what string, fallback int, words ...string) int {
	c := p.arg(i)
	found := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, c.text) })
	if found >= 0 {
		return found
	}
	if word := otherWords[what+" "+strings.ToLower(c.text)]; word != "" {
		fix := diag.Fix{Pos: p.at(c), Old: c.text, New: word, Sure: true}
		diag.Offering(p.source, fix).Warnf(p.at(c), diag.BadValue, "%s %q is read as %s; write that", what, c.text, word)
		return slices.Index(words, word)
	}
	if c.text != "" {
		nearest := scan.Suggest(c.text, slices.Values(words))
		nearest.Offer(p.source, p.at(c)).Errorf(p.at(c), diag.BadValue, "%s %q is not one of %s%s", what, c.text, strings.Join(words, ", "), nearest.Hint())
	}
	return fallback
}

package assist

import (
	"fmt"
	"strings"

	"footplate/content/anim"
	"footplate/content/help"
)

// A Signature is a topic as it is written, with the names and units of its indices and arguments.
type Signature struct {
	Label  string
	Help   string
	Params []Param
	Active int // the one of Params that the cursor is in, or len(Params)
}

// A Param is one index or argument of a signature.
type Param struct {
	help.Span        // in the label
	Help      string // in Markdown
}

type punctuation func(*help.Topic) (indices, args help.Punctuation)

var inFormula = help.Always(help.Punctuation{Open: "[", Separator: ", ", Close: "]"})

// argName returns an argument's name, with the unit that it has in this route.
func (x *Index) argName(a *help.Arg) string {
	switch factor := x.scales[a.Unit]; {
	case a.Unit == "":
		return a.Name
	case factor != "" && normal(factor) != "1":
		return fmt.Sprintf("%s (units of %s %s)", a.Name, normal(shorten(factor)), a.Unit)
	}
	return a.Name + " (" + a.Unit + ")"
}

func (x *Index) signature(t *help.Topic, punctuate punctuation) Signature {
	s := Signature{Label: t.Name, Help: t.Text}
	list := func(args []help.Arg, marks help.Punctuation, more bool) {
		before := marks.Open
		for i := range args {
			s.Label += before
			before = marks.Separator
			name := x.argName(&args[i])
			s.Params = append(s.Params, Param{help.Span{From: len(s.Label), To: len(s.Label) + len(name)}, argHelp(&args[i])})
			s.Label += name
		}
		if more && len(args) > 0 {
			s.Label += marks.Separator + "…"
		}
		if len(args) > 0 {
			s.Label += marks.Close
		}
	}
	indices, args := punctuate(t)
	list(t.Indices, indices, false)
	s.Label += t.Suffix
	list(t.Args, args, t.Repeats)
	return s
}

// argHelp says what an argument means and, unless there are very many, what its words do.
func argHelp(a *help.Arg) string {
	const mostWords = 10
	var words []string
	for _, w := range a.Words {
		words = append(words, strings.TrimSpace("`"+w.Text+"` "+w.Meaning))
	}
	if len(words) == 0 || len(words) > mostWords {
		return a.Text
	}
	return strings.TrimSpace(a.Text + " " + strings.Join(words, "; ") + ".")
}

// Signature returns the arguments of the statement or the function that a cursor is in.
func (x *Index) Signature(cursor int) (Signature, bool) {
	p, within := x.statementAt(cursor)
	if !within {
		return Signature{}, false
	}
	f, inField := p.fieldAt(cursor)
	if inField && f.arg.Formula {
		if t, n := callAt(f.text, f.span, cursor); t != nil {
			s := x.signature(t, inFormula)
			s.Active = t.Place(n)
			if s.Active < 0 {
				s.Active = len(s.Params)
			}
			return s, true
		}
	}
	t := p.statement().Topic
	if t == nil || len(t.Indices)+len(t.Args) == 0 {
		return Signature{}, false
	}
	s := x.signature(t, x.subject.format.Punctuate)
	s.Active = len(s.Params)
	if inField {
		s.Active = f.number
	}
	return s, true
}

// Hover explains the name or the argument at a cursor, in Markdown. It returns "" if there is nothing to say.
func (x *Index) Hover(cursor int) (help.Span, string) {
	p, within := x.statementAt(cursor)
	if !within || p.statement().Topic == nil {
		return help.Span{}, ""
	}
	s := p.statement()
	f, inField := p.fieldAt(cursor)
	if !inField {
		return s.Name, x.explainTopic(s.Topic, x.subject.format.Punctuate)
	}
	if f.arg.Formula {
		word := wordAt(f.text, f.span, cursor)
		if t := help.Find(anim.FormulaHelp(), word.Of(f.text)); t != nil {
			return word, x.explainTopic(t, inFormula)
		}
	}
	return f.trimmed(), x.explainField(f)
}

func (x *Index) explainTopic(t *help.Topic, punctuate punctuation) string {
	s := x.signature(t, punctuate)
	text := code(s.Label) + t.Text + "\n"
	for _, p := range s.Params {
		if p.Help != "" {
			text += "\n- **" + literal(p.Of(s.Label)) + "**: " + p.Help
		}
	}
	return strings.TrimSpace(text)
}

func (x *Index) explainField(f field) string {
	const mostShown = 4
	t := f.statement().Topic
	text := "**" + literal(x.argName(f.arg)) + "** of `" + t.Name + t.Suffix + "`\n\n" + argHelp(f.arg) + "\n\n"
	if len(t.Indices)+len(t.Args) == 1 || argHelp(f.arg) == "" {
		text += t.Text + "\n\n"
	}
	for _, w := range f.arg.Words {
		if w.Meaning != "" && strings.EqualFold(w.Text, f.value()) && !strings.Contains(text, w.Meaning) {
			text += code(w.Text + ": " + w.Meaning)
		}
	}
	declarations := x.declarations(f.arg.Lists, f.key())
	for _, p := range declarations[:min(len(declarations), mostShown)] {
		text += code(shorten(p.statement().Of(p.text)))
	}
	return strings.TrimSpace(strings.ReplaceAll(text, "\n\n\n\n", "\n\n"))
}

// code shows one line as it is, in Markdown, whatever it holds.
func code(line string) string {
	fence := "```"
	for strings.Contains(line, fence) {
		fence += "`"
	}
	return fence + "\n" + line + "\n" + fence + "\n"
}

// literal keeps Markdown from acting on an argument's name, whose unit may come from the user's file.
var literal = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`).Replace

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '.'
}

// wordAt returns the name or the number that a cursor touches, within a formula.
func wordAt(text string, formula help.Span, cursor int) help.Span {
	word := help.Span{From: cursor, To: cursor}
	for word.From > formula.From && isNameByte(text[word.From-1]) {
		word.From--
	}
	for word.To < formula.To && isNameByte(text[word.To]) {
		word.To++
	}
	return word
}

// callAt returns the function whose brackets a cursor is in, and the number of that argument.
func callAt(text string, formula help.Span, cursor int) (*help.Topic, int) {
	depth, commas := 0, 0
	for at := cursor - 1; at >= formula.From; at-- {
		switch c := text[at]; {
		case c == ']':
			depth++
		case c == '[' && depth > 0:
			depth--
		case c == '[':
			end := formula.From + len(strings.TrimRight(text[formula.From:at], " \t"))
			return help.Find(anim.FormulaHelp(), wordAt(text, formula, end).Of(text)), commas
		case c == ',' && depth == 0:
			commas++
		}
	}
	return nil, 0
}

package library

import (
	"errors"
	"io"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"footplate/content/plugin/dotnet/interp"
)

// The most bytes in a pattern, the most instructions in its program, and what each of those takes.
const maxPattern, maxProgram, programBytes = 4096, 5000, 400

// The slots of a Capture, a Group and a Match.
const captureText, captureIndex, captureSuccess, captureName, matchGroups = 0, 1, 2, 3, 4

// An expression is a compiled pattern.
type expression struct {
	*regexp.Regexp
	later      *regexp.Regexp // finds a match after one character, which gives ^ and \b their context
	size, sets int            // its instructions, and its Unicode classes
	groups     []int          // Go's numbers in .NET's order, in which named groups come last
	endMarks   []int          // Go's numbers of the groups called endMark
}

// Without Multiline, .NET's $ also matches before a last line feed. Go cannot look ahead, so that
// is matched, after an empty group with this name which marks where the match must be cut back to.
const (
	endMark      = "footplate_end"
	lastLineFeed = `(?P<` + endMark + `>)\n\z`
)

// translate rewrites what Go spells otherwise. Its classes \d, \s and \w are only ASCII.
func translate(pattern string, options int) string {
	const ignoreCase, multiline, singleline, ignoreSpace = 1, 2, 16, 32
	var out strings.Builder
	for i, flag := range []int{ignoreCase, multiline, singleline} {
		if options&flag != 0 {
			out.WriteString("(?" + "ims"[i:i+1] + ")")
		}
	}
	sets := map[byte]string{'d': `\p{Nd}`, 's': `\s\v\x{85}\p{Z}`, 'w': `\p{L}\p{Mn}\p{Nd}\p{Pc}`}
	inSet := false
	for pattern != "" {
		piece, taken := pattern[:1], 1
		switch {
		case piece == `\` && len(pattern) > 1:
			letter := pattern[1]
			piece, taken = pattern[:2], 2
			switch {
			case letter == 'u' && len(pattern) >= 6:
				piece, taken = `\x{`+pattern[2:6]+`}`, 6
			case letter == 'Z':
				piece = `(?:\z|` + lastLineFeed + `)`
			case sets[letter] != "" && inSet:
				piece = sets[letter]
			case sets[letter] != "":
				piece = "[" + sets[letter] + "]"
			case sets[letter|0x20] != "" && !inSet:
				piece = "[^" + sets[letter|0x20] + "]"
			}
		case piece == "$" && !inSet:
			piece = `(?:$|` + lastLineFeed + `)`
		case !inSet && (strings.HasPrefix(pattern, "[]") || strings.HasPrefix(pattern, "[^]")): // this bracket does not close the set
			taken = strings.IndexByte(pattern, ']') + 1
			piece, inSet = pattern[:taken], true
		case piece == "[" || piece == "]":
			inSet = piece == "["
		case !inSet && options&ignoreSpace != 0 && strings.TrimSpace(piece) == "":
			piece = ""
		case !inSet && options&ignoreSpace != 0 && piece == "#":
			piece, taken = "", strings.IndexByte(pattern+"\n", '\n')
		}
		out.WriteString(piece)
		pattern = pattern[taken:]
	}
	return out.String()
}

func compile(c call, pattern string, options int) *expression {
	const explicitCapture, rightToLeft = 4, 64
	if len(pattern) > maxPattern || options&rightToLeft != 0 {
		unsupported(c, "a very long pattern, or one that runs from right to left")
	}
	translated := translate(pattern, options)
	tree, err := syntax.Parse(translated, syntax.Perl)
	var problem *syntax.Error
	if errors.As(err, &problem) && strings.HasPrefix(string(problem.Code), "missing") {
		c.Raise("ArgumentException", "parsing \""+pattern+"\" - "+string(problem.Code))
	}
	if err != nil || programSize(tree) > maxProgram {
		unsupported(c, "the pattern "+strconv.Quote(pattern))
	}
	compiled, err := regexp.Compile(translated)
	later, laterErr := regexp.Compile("(?s:.)(" + translated + ")")
	if err != nil || laterErr != nil {
		unsupported(c, "the pattern "+strconv.Quote(pattern))
	}
	e := &expression{Regexp: compiled, later: later, size: programSize(tree), sets: strings.Count(translated, `\p`)}
	var named []int
	for i, name := range e.SubexpNames() {
		if name == endMark {
			e.endMarks = append(e.endMarks, i)
		} else if name != "" {
			named = append(named, i)
		} else if i == 0 || options&explicitCapture == 0 {
			e.groups = append(e.groups, i)
		}
	}
	e.groups = append(e.groups, named...)
	return e
}

// programSize returns about how many instructions a pattern compiles to.
func programSize(tree *syntax.Regexp) int {
	size := 1
	if tree.Op == syntax.OpLiteral {
		size = len(tree.Rune)
	}
	for _, sub := range tree.Sub {
		size += programSize(sub)
	}
	return min(size*max(tree.Min, tree.Max, 1), maxProgram+1)
}

// newRegex fills in a Regex. It holds text as large as its program, so that the heap counts that.
func newRegex(c call, o *interp.Object, pattern value) {
	copy(o.Fields, []value{pattern, c.Option("RegexOptions")})
	c.Pay(100 * len(pattern.R.Text))
	e := compile(c, pattern.String(), o.Fields[1].Int())
	c.Append(o.Fields[2].R, make([]value, (e.size+30*e.sets)*programBytes/24)...)
	o.Cache = e
}

// regexCall returns the expression and the input of a static or an instance method. In both, any
// other argument is A[2].
func regexCall(c call) (*expression, []uint16) {
	o, input := c.A[0].R, 1
	if !c.Method.HasThis {
		o, input = c.New(c.Method.Owner, value{}, value{}, buffer(c.Machine)).R, 0
		newRegex(c, o, ref(c.Object(1)))
	}
	if o.Cache == nil {
		o.Cache = compile(c, o.Fields[0].String(), o.Fields[1].Int())
	}
	return o.Cache.(*expression), c.Chars(input)
}

// A meteredText is read by a search, which pays for each character. Places count UTF-16 units.
type meteredText struct {
	m     *machine
	text  []uint16
	price int
}

func (t *meteredText) ReadRune() (r rune, size int, err error) {
	if len(t.text) == 0 {
		return 0, 0, io.EOF
	}
	t.m.Pay(t.price)
	r, t.text = rune(t.text[0]), t.text[1:]
	return r, 1, nil
}

// all returns the places of up to n matches, or with -1 of all.
func (e *expression) all(c call, input []uint16, n int) (found [][]int) {
	for start := 0; start <= len(input) && len(found) != n; {
		c.Reserve(200 + 16*e.NumSubexp())
		before := max(start-1, 0)
		source := &meteredText{c.Machine, input[before:], 4 + e.size*(8+e.NumSubexp())/8}
		var places []int
		if start == 0 {
			places = e.FindReaderSubmatchIndex(source)
		} else {
			places = e.later.FindReaderSubmatchIndex(source)
			places = places[min(2, len(places)):]
		}
		if len(places) == 0 {
			break
		}
		for i := range places {
			if places[i] >= 0 {
				places[i] += before
			}
		}
		if slices.ContainsFunc(e.endMarks, func(group int) bool { return places[2*group] >= 0 }) {
			for i := range places {
				places[i] = min(places[i], len(input)-1)
			}
		}
		found = append(found, places)
		start = max(places[1], places[0]+1)
	}
	return found
}

func (e *expression) match(c call, input []uint16, places []int) value {
	group := func(class string, i int) value {
		if places == nil || places[2*i] < 0 {
			return c.New(c.Type(class), c.Literal(nil))
		}
		return c.New(c.Type(class), c.NewChars(input[places[2*i]:places[2*i+1]]), integer(places[2*i]), boolean(true))
	}
	m := group("Match", 0)
	groups := []value{m}
	for _, i := range e.groups[1:] {
		g := group("Group", i)
		*g.Field(captureName) = c.NewString(e.SubexpNames()[i])
		groups = append(groups, g)
	}
	*m.Field(matchGroups) = NewList(c.Machine, c.Type("GroupCollection"), groups)
	return m
}

func findGroup(c call, groups []value, name string) (value, bool) {
	c.Pay(len(groups))
	i, err := strconv.Atoi(name)
	if err != nil {
		i = slices.IndexFunc(groups, func(g value) bool { return name != "" && g.Field(captureName).String() == name })
	}
	if i < 0 || i >= len(groups) {
		return c.New(c.Type("Group"), c.Literal(nil)), false
	}
	return groups[i], true
}

// substitute expands $1, ${name}, $& and $$.
func substitute(c call, out *interp.Object, template string, match value) {
	for {
		plain, after, found := strings.Cut(template, "$")
		c.AppendText(out, interp.UTF16(plain))
		if !found {
			return
		}
		template = strings.TrimLeft(after, "0123456789")
		name := after[:len(after)-len(template)]
		if strings.HasPrefix(after, "{") {
			name, template, _ = strings.Cut(after[1:], "}")
		} else if strings.HasPrefix(after, "&") {
			name, template = "0", after[1:]
		}
		c.Pay(len(name))
		group, found := findGroup(c, ListItems(*match.Field(matchGroups)), name)
		if found {
			c.AppendText(out, group.Field(captureText).R.Text)
		} else {
			c.AppendText(out, []uint16{'$'})
			template = strings.TrimPrefix(after, "$")
		}
	}
}

func replaceMatches(c call) value {
	e, input := regexCall(c)
	count, limited := c.Find("int")
	if !limited {
		count = integer(-1)
	}
	out, done := c.NewChars(nil), 0
	for _, places := range e.all(c, input, count.Int()) {
		c.AppendText(out.R, input[done:places[0]])
		done = places[1]
		if c.Param(2).Short == "string" {
			substitute(c, out.R, c.Text(2), e.match(c, input, places))
		} else {
			c.AppendText(out.R, shown(c.Machine, c.Invoke(c.A[2], e.match(c, input, places)), ""))
		}
	}
	c.AppendText(out.R, input[done:])
	return out
}

func regexMembers() members {
	const input = "(string,string?,RegexOptions?)"
	return members{
		".ctor(string,RegexOptions?)": do(func(c call) {
			*c.Field(2) = buffer(c.Machine)
			newRegex(c, c.A[0].R, ref(c.Object(1)))
		}),
		"ToString()": interp.Getter(0),
		"Escape(string)": text(func(c call) string {
			return strings.NewReplacer(" ", `\ `, "#", `\#`).Replace(regexp.QuoteMeta(c.Text(0)))
		}),
		"IsMatch" + input: test(func(c call) bool {
			e, input := regexCall(c)
			return len(e.all(c, input, 1)) > 0
		}),
		"Match" + input: func(c call) value {
			e, input := regexCall(c)
			return e.match(c, input, append(e.all(c, input, 1), nil)[0])
		},
		"Matches" + input: func(c call) value {
			e, input := regexCall(c)
			var matches []value
			for _, places := range e.all(c, input, -1) {
				matches = append(matches, e.match(c, input, places))
			}
			return collection(c, matches)
		},
		"Split" + input: func(c call) value {
			e, input := regexCall(c)
			parts := c.NewArray(c.Method.Return, 0)
			done := 0
			for _, places := range e.all(c, input, -1) {
				c.Append(parts.R, c.NewChars(input[done:places[0]]))
				done = places[1]
				for _, i := range e.groups[1:] {
					if places[2*i] >= 0 {
						c.Append(parts.R, c.NewChars(input[places[2*i]:places[2*i+1]]))
					}
				}
			}
			c.Append(parts.R, c.NewChars(input[done:]))
			return parts
		},
		"Replace(string,string?,string|MatchEvaluator,RegexOptions|int?)": replaceMatches,
	}
}

func regexClasses() []class {
	const space = "System.Text.RegularExpressions."
	group := func(c call) value {
		g, _ := findGroup(c, items(c), goString(shownAt(c, 1)))
		return g
	}
	return []class{
		{Name: space + "Regex", Fields: "pattern:string options:int room:object[]", Members: regexMembers()},
		{Name: space + "Capture", Fields: "text:string index:int", Members: members{
			"get_Value() ToString()": interp.Getter(captureText),
			"get_Index()":            interp.Getter(captureIndex),
			"get_Length()":           func(c call) value { return integer(len(c.Field(captureText).R.Text)) },
		}},
		{Name: space + "Group", Base: "Capture", Fields: "success:bool name:string", Members: members{
			"get_Success()": interp.Getter(captureSuccess), "get_Name()": interp.Getter(captureName),
		}},
		{Name: space + "Match", Base: "Group", Fields: "groups:GroupCollection", Members: members{"get_Groups()": interp.Getter(matchGroups)}},
		{Name: space + "GroupCollection", Base: "ArrayList", Members: members{"get_Item(int|string)": group}},
		{Name: space + "MatchCollection", Base: "ArrayList"},
	}
}

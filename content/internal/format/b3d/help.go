package b3d

import (
	"iter"
	"slices"
	"strings"

	"footplate/content/help"
	"footplate/content/scan"
)

// The arguments of the commands. The parser takes their number from these lists.
var (
	vertexArgs   = append(help.Offset("m"), help.Values("", "normal x", "normal y", "normal z")...)
	faceArgs     = []help.Arg{help.Value("vertex", "", "Counted from 0 in this mesh builder. Give three or more, clockwise as seen from the front.")}
	cubeArgs     = help.Values("m", "half width", "half height", "half depth")
	cylinderArgs = []help.Arg{
		help.Value("sides", "", "2 or more."), help.Value("upper radius", "m", "A negative one leaves the top open."),
		help.Value("lower radius", "m", "A negative one leaves the bottom open."), help.Value("height", "m", ""),
	}
	coordinateArgs = []help.Arg{
		help.Value("vertex", "", "Counted from 0 in this mesh builder."),
		help.Value("x", "", "0 is the texture's left edge, and 1 its right."), help.Value("y", "", "0 is the texture's top, and 1 its bottom."),
	}
	scaleArgs    = help.Values("factor", "x", "y", "z")
	rotationArgs = append(help.Values("", "axis x", "axis y", "axis z"), help.Value("angle", "°", ""))
	shearArgs    = append(help.Values("", "across x", "across y", "across z", "along x", "along y", "along z"),
		help.Value("ratio", "", "How far a vertex moves along, for each metre that it lies across."))
	mirrorArgs  = help.Values("0 or 1", "x", "y", "z", "normal x", "normal y", "normal z")
	colourArgs  = append(help.Colour(), help.Value("alpha", "0 to 255", "1 can hardly be seen, and 255 is solid. 0 is solid too."))
	textureArgs = []help.Arg{help.File("day texture", "", help.Image, help.Beside), help.File("night texture", "", help.Image, help.Beside)}
	blendArgs   = []help.Arg{
		help.Choice("blend mode", "", "Normal=covers what is behind", "Additive=adds its light to what is behind"),
		help.Value("glow half distance", "m", "The distance at which the faces have half their brightness. 0 is no glow."),
		help.Choice("glow attenuation", "", "DivideExponent2=fades gently", "DivideExponent4=fades sharply"),
	}
	wrapArgs = []help.Arg{help.Choice("wrap mode", "Across first, then down.", "ClampClamp", "ClampRepeat", "RepeatClamp", "RepeatRepeat")}
	flagArgs = []help.Arg{help.Choice("on", "", "true", "false")}
)

const (
	aboveInBuilder   = " what is above it in this mesh builder."
	aboveInFile      = " everything above it in the file."
	unsupportedText  = "Footplate does not support this. Paint its effect into the texture."
	blendDescription = "Sets how this mesh builder's faces mix with what is behind them."
)

// Help describes a dialect to an editor.
func Help(d Dialect) *help.Format {
	topics, offers := map[*command]*help.Topic{}, []help.Offer{}
	for i := range commands {
		c := &commands[i]
		t := &help.Topic{Name: c.name(d), Text: c.text, Args: c.args, Repeats: c.repeats}
		if c.starts && d == B3D {
			t.Name = "[" + t.Name + "]"
		}
		topics[c] = t
		if c.text != unsupportedText {
			offers = append(offers, help.Offer{Text: t.Name, Topic: t})
		}
	}
	return &help.Format{
		Cut: func(text string, _ *string) iter.Seq[help.Statement] {
			return func(yield func(help.Statement) bool) { cut(text, d, topics, yield) }
		},
		Names:     func(string, string) (int, []help.Offer) { return 0, slices.Clip(offers) },
		Punctuate: help.Always(help.Punctuation{Open: map[Dialect]string{B3D: " ", CSV: ", "}[d], Separator: ", "}),
	}
}

func cut(text string, d Dialect, topics map[*command]*help.Topic, yield func(help.Statement) bool) {
	var comments commentFilter
	for start, whole := range scan.LinesAt(text) {
		code := comments.strip(whole, 1)
		if code != whole && strings.TrimSpace(code) == "" {
			code = ""
		}
		first, _, _ := strings.Cut(code, ",")
		head := trim(code, 0, len(first))
		word, rest := cutName(head.text)
		c, _ := lookUp(word)
		s := help.Statement{Span: help.Span{From: start, To: start + len(code)}, Topic: topics[c]}
		s.Name = help.Span{From: start + head.offset, To: start + head.offset + len(head.text) - len(rest)}
		args := help.Span{From: s.Name.To + 1, To: s.To}
		switch {
		case c == nil:
		case c.starts:
			s.Kind = help.Heading
		case rest == "" && len(first) < len(code):
			args.From = start + len(first) + 1
			s.Args = args.Split(text, ",")
		case args.From <= args.To && (rest != "" || d == B3D):
			s.Args = args.Split(text, ",")
		}
		if code != "" && !yield(s) {
			return
		}
		if len(code) < len(whole) && !yield(help.Statement{Span: help.Span{From: s.To + 1, To: start + len(whole)}, Kind: help.Comment}) {
			return
		}
	}
}

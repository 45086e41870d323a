package ui

import (
	"cmp"
	"math"
	"strconv"
	"unsafe"

	"footplate/cmd/internal/gui/ui/internal/atlas"
)

const (
	capHeight = 0.72 // of the Go fonts, in ems: capitals are what text is centred by
	ellipsis  = "…"
)

// A pen is a style made ready for the present scale.
type pen struct {
	atlas *atlas.Atlas
	font  atlas.Font
	size  int
}

func (c *Context) pen(s Style) pen { return pen{c.atlas, s.font(), max(c.pixels(s.size()), 1)} }

func (p pen) glyph(r rune) atlas.Glyph { return p.atlas.Glyph(r, p.font, p.size) }

// fit returns how many bytes of text fit in a width, and how wide those are, both widths in pixels.
func (p pen) fit(text string, room int) (bytes, width int) {
	for i, r := range text {
		advance := p.glyph(r).Advance
		if width+advance > room {
			return i, width
		}
		width += advance
	}
	return len(text), width
}

func (p pen) width(text string) int {
	_, width := p.fit(text, math.MaxInt32)
	return width
}

// Measure returns the width of one line of text.
func (c *Context) Measure(text string, s Style) float32 {
	return float32(c.pen(s).width(text)) / c.scale
}

// Label draws one line of text, centred from top to bottom of r. What does not fit becomes an
// ellipsis, and is shown in full while the pointer rests on it.
func (c *Context) Label(r Rect, text string, s Style) {
	if c.OnLabel != nil {
		c.OnLabel(text)
	}
	c.label(r, text, s)
}

func (c *Context) label(r Rect, text string, s Style) {
	if c.OnMisfit != nil && text != "" {
		c.checkFit(r, text, s)
	}
	c.readLabel(r, text)
	if r.W <= 0 || !c.Visible(r.Inset(0, -s.size()/2)) {
		return
	}
	p, box := c.pen(s), c.Pixels(r)
	room := box.Dx() + 1 // a rectangle cut to Measure's width may have lost a pixel in rounding
	shown, width := p.fit(text, room)
	tail := ""
	if shown < len(text) {
		tail = ellipsis
		shown, width = p.fit(text, room-p.width(tail))
		width += p.width(tail)
		c.Tip(r, text)
	}
	x := box.Min.X + (box.Dx()-width)*int(s.Align)/2
	baseline := (box.Min.Y + box.Max.Y + int(capHeight*float32(p.size)+0.5)) / 2
	colour := cmp.Or(s.Colour, Ink)
	x = c.write(p, x, baseline, text[:shown], colour)
	c.write(p, x, baseline, tail, colour)
}

// checkFit reports a label that cannot be read whole. One that can be scrolled into view fits.
func (c *Context) checkFit(r Rect, text string, s Style) {
	height := r.Intersect(c.clip).H
	if len(c.scroll) > 0 {
		height = min(r.H, c.clip.H)
	}
	tooTall := height < s.size()
	if tooTall || c.pen(s).width(text) > c.Pixels(r).Dx()+1 {
		c.OnMisfit(text, tooTall)
	}
}

// write draws text from a point in pixels and returns where the pen ends.
func (c *Context) write(p pen, x, baseline int, text string, colour Colour) int {
	for _, r := range text {
		g := p.glyph(r)
		c.stamp(x+g.Offset.X, baseline+g.Offset.Y, g.Place, colour)
		x += g.Advance
	}
	return x
}

// Paragraph draws text wrapped to the width of r, and cuts the height that it took off r's top.
// If r is too short, the last line that fits ends in an ellipsis.
func (c *Context) Paragraph(r *Rect, text string, s Style) {
	if c.OnLabel != nil {
		c.OnLabel(text)
	}
	p, room, height := c.pen(s), c.pixels(r.W), s.LineHeight()
	const slack = 0.01 // units lost to rounding when r was cut to ParagraphHeight
	for text != "" && r.H+slack >= height {
		line, rest := p.wrap(text, room)
		if rest != "" && r.H+slack < 2*height {
			line = text
		}
		c.label(r.CutTop(height), line, s)
		text = rest
	}
	if c.OnMisfit != nil && text != "" {
		c.OnMisfit(text, true)
	}
}

// ParagraphHeight returns the height of text wrapped to a width.
func (c *Context) ParagraphHeight(text string, width float32, s Style) float32 {
	p, lines := c.pen(s), 0
	for ; text != ""; lines++ {
		_, text = p.wrap(text, c.pixels(width))
	}
	return float32(lines) * s.LineHeight()
}

// Tip shows text beside the pointer while it is in r.
func (c *Context) Tip(r Rect, text string) {
	if c.active == 0 && c.Hovering(r) {
		c.tip = text
	}
}

func (c *Context) drawTip() {
	if c.tip == "" {
		return
	}
	const widest, belowPointer = 420, 20
	text, style := c.tip, Style{Size: 13}
	width := min(c.Measure(text, style)+1, widest)
	box := Rect{c.pointer[0], c.pointer[1] + belowPointer, width + 2*Gap, c.ParagraphHeight(text, width, style) + Gap}
	box.X = max(min(box.X, c.bounds.W-box.W), 0)
	if box.Bottom() > c.bounds.H {
		box.Y = max(c.pointer[1]-box.H-Gap, 0)
	}
	c.Card(box, Radius, Hovered)
	box = box.Inset(Gap, Gap/2)
	c.Paragraph(&box, text, style)
}

// since returns the text formatted since c.formatted had this length.
func (c *Context) since(start int) string {
	return unsafe.String(unsafe.SliceData(c.formatted[start:]), len(c.formatted)-start)
}

// Number formats a number with so many decimals. Like Clock and Join it allocates nothing, because
// its result is overwritten in the next frame: use strings.Clone to keep it.
func (c *Context) Number(v float64, decimals int) string {
	start := len(c.formatted)
	c.formatted = strconv.AppendFloat(c.formatted, withoutMinusZero(v, decimals), 'f', decimals, 64)
	return c.since(start)
}

// Clock formats seconds since midnight as HH:MM:SS.
func (c *Context) Clock(seconds float64) string {
	const day = 24 * 60 * 60
	start, s := len(c.formatted), (int(math.Floor(seconds))%day+day)%day
	for _, part := range [...]int{s / 3600, s / 60 % 60, s % 60} {
		c.formatted = append(c.formatted, ':', '0'+byte(part/10), '0'+byte(part%10))
	}
	return c.since(start + 1)
}

// Join puts pieces of text together.
func (c *Context) Join(pieces ...string) string {
	start := len(c.formatted)
	for _, piece := range pieces {
		c.formatted = append(c.formatted, piece...)
	}
	return c.since(start)
}

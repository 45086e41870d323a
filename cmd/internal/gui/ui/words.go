package ui

import (
	"math"

	"footplate/cmd/internal/gui/ui/internal/atlas"
	"footplate/cmd/internal/wording/lang"
)

// Text is lang.Text for this frame. It allocates nothing, because a result with values in it is
// overwritten in the next frame, as Number's is.
func (c *Context) Text(p lang.Phrase, values ...string) string {
	if len(values) == 0 {
		return lang.Text(p)
	}
	start := len(c.formatted)
	c.formatted = lang.Append(c.formatted, p, values...)
	return c.since(start)
}

// Count is lang.Count for this frame, in the same way.
func (c *Context) Count(n int, one lang.Singular, other lang.Phrase, values ...string) string {
	start := len(c.formatted)
	c.formatted = lang.AppendCount(c.formatted, n, one, other, values...)
	return c.since(start)
}

// Decimal is Number with the language's decimal mark. Number is for what an author would type in a file.
func (c *Context) Decimal(v float64, decimals int) string {
	start := len(c.formatted)
	c.formatted = lang.AppendNumber(c.formatted, withoutMinusZero(v, decimals), decimals)
	return c.since(start)
}

// withoutMinusZero makes zero of what would be written as "-0".
func withoutMinusZero(v float64, decimals int) float64 {
	if math.Abs(v) <= 0.5/math.Pow10(decimals) {
		return 0
	}
	return v
}

// CanDraw reports whether this system has a font for each character of a text.
func CanDraw(text string) bool { return atlas.CanDraw(text) }

// FontAdvice says what to do about text that LacksFont or ShowedBoxes has found.
const FontAdvice lang.Phrase = "To see Chinese, Japanese and Korean text, install the font Noto Sans CJK, and start Footplate again."

// LacksFont tries the first Chinese, Japanese or Korean character of a text, if it has one.
func LacksFont(text string) bool {
	for _, r := range text {
		if atlas.IsCJK(r) {
			return !CanDraw(string(r))
		}
	}
	return false
}

// ShowedBoxes reports whether Chinese, Japanese or Korean text has been drawn with no font for it.
func (c *Context) ShowedBoxes() bool { return c.atlas.LacksCJK() }

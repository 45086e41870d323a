package atlas

import (
	"image"
	"math"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A Font is one of the interface's typefaces.
type Font uint8

// The typefaces.
const (
	Regular Font = iota
	Medium
	Mono
	fontCount
)

// A Glyph is a character's place in the atlas and on the line, in pixels.
type Glyph struct {
	Place   image.Rectangle // empty for a space
	Offset  image.Point     // of the place's top left corner from the pen on the baseline
	Advance int
}

type glyphKey struct {
	r    rune
	size int16
	font Font
}

// Light strokes on a dark ground look thin when blended without regard to gamma; raising their
// coverage to this power gives them back their weight.
const strokeGamma = 0.8

// Glyph returns a character at a size in pixels to the em. Control characters are spaces.
func (a *Atlas) Glyph(r rune, f Font, size int) Glyph {
	key := glyphKey{r, int16(size), f}
	g, ok := a.glyphs[key]
	if !ok {
		g = a.rasterise(key)
		a.glyphs[key] = g
	}
	return g
}

func (a *Atlas) rasterise(key glyphKey) Glyph {
	r := key.r
	if unicode.IsControl(r) {
		r = ' '
	}
	typeface, found := a.fonts.with(r, key.font)
	a.fonts.lacksCJK = a.fonts.lacksCJK || !found && IsCJK(r)
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{
		Size: float64(key.size), DPI: 72, Hinting: font.HintingNone})
	if err != nil {
		return Glyph{}
	}
	// The pen moves by whole pixels; centring each glyph in its rounded width keeps the spacing even.
	exact, _ := face.GlyphAdvance(r)
	g := Glyph{Advance: exact.Round()}
	bounds, mask, from, _, _ := face.Glyph(fixed.Point26_6{X: (fixed.I(g.Advance) - exact) / 2}, r)
	if alpha, ok := mask.(*image.Alpha); ok && !bounds.Empty() {
		g.Offset = bounds.Min
		g.Place = a.add(bounds.Size(), func(x, y int) float64 {
			return math.Pow(float64(alpha.AlphaAt(from.X+x, from.Y+y).A)/255, strokeGamma)
		})
	}
	return g
}

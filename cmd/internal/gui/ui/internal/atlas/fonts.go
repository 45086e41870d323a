package atlas

import (
	"strings"
	"unicode"

	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/language"

	"footplate/content/typeface"
)

// fonts finds a font for each character: one of the Go fonts, else one of the system's.
type fonts struct {
	language language.Tag
	own      [fontCount]*sfnt.Font
	finders  [fontCount]typeface.Finder
	lacksCJK bool
}

func (f *fonts) with(r rune, which Font) (*sfnt.Font, bool) {
	if f.own[which] == nil {
		files := [fontCount][]byte{Regular: goregular.TTF, Medium: gomedium.TTF, Mono: gomono.TTF}
		f.own[which], _ = sfnt.Parse(files[which]) // embedded, so known to be sound
		f.finders[which] = typeface.Finder{Language: f.language, Bold: which == Medium}
	}
	return f.finders[which].With(r, f.own[which])
}

// SetLanguage chooses the forms of Chinese characters. Call it between frames.
func (a *Atlas) SetLanguage(tag language.Tag) {
	if a.fonts.language != tag {
		a.fonts = fonts{language: tag}
		a.Empty()
	}
}

// CanDraw reports whether some font has each character of a text.
func CanDraw(text string) bool {
	var f fonts
	return !strings.ContainsFunc(text, func(r rune) bool {
		_, found := f.with(r, Regular)
		return !found
	})
}

// IsCJK reports whether a character is Chinese, Japanese or Korean.
func IsCJK(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// LacksCJK reports whether such a character has been asked for that no font has.
func (a *Atlas) LacksCJK() bool { return a.fonts.lacksCJK }

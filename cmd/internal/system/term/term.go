// Package term writes to the terminal without letting an add-on's text take control of it.
package term

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe returns text as one harmless line: control characters, direction overrides and bytes
// that are not UTF-8 are spelt out.
func Safe(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, harmful) {
		return text
	}
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case size == 1 && (r == utf8.RuneError || harmful(r)):
			fmt.Fprintf(&b, `\x%02x`, text[0])
		case harmful(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
		text = text[size:]
	}
	return b.String()
}

func harmful(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Line formats one line, makes it safe and writes it.
func Line(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, Safe(fmt.Sprintf(format, args...)))
}

// Count returns "1 error" or "2 errors".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

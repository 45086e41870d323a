package sandbox

import (
	"strings"
	"unicode"
)

const maxText = 1000 // characters

// Printable returns a plug-in's text as one line that is safe to show, cut to a length.
func Printable(text string) string {
	words := strings.FieldsFunc(text[:min(len(text), 4*maxText)], func(r rune) bool { return r == ' ' || !unicode.IsGraphic(r) })
	line := []rune(strings.Join(words, " "))
	return string(line[:min(len(line), maxText)])
}

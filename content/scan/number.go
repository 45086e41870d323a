// Package scan reads the small things that all text formats share: lines,
// numbers, colours and misspelt names.
package scan

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"footplate/content/diag"
)

// ParseNumber reads the longest prefix of text that is a finite number once spaces are gone. A leading
// en or em dash counts as minus. exact says that the whole text is that number.
func ParseNumber(text string) (value float64, ok, exact bool) {
	text = strings.TrimSpace(text)
	if v, ok := plainDecimal(text); ok {
		return v, true, true
	}
	for _, dash := range [...]string{"–", "—", "−"} {
		if rest, ok := strings.CutPrefix(text, dash); ok {
			text = "-" + rest
		}
	}
	packed := text
	if rest, ok := strings.CutPrefix(text, "\uFFFD"); ok { // a dash, read in the wrong encoding
		packed = "-" + rest
	}
	if strings.ContainsFunc(text, unicode.IsSpace) {
		packed = strings.Join(strings.Fields(packed), "")
	}
	n := numberLength(packed)
	v, err := strconv.ParseFloat(packed[:n], 64)
	if err != nil {
		return 0, false, false
	}
	return v, true, n >= len(text)
}

// plainDecimal reads the plain decimals that make up nearly all of an object file. Up
// to 15 digits, one division rounds exactly as strconv does.
func plainDecimal(text string) (float64, bool) {
	digits, negative := strings.CutPrefix(text, "-")
	if len(digits) > 15 {
		return 0, false
	}
	var whole uint64
	scale, point := 1.0, false
	for i := range len(digits) {
		switch c := digits[i]; {
		case isDigit(c):
			whole = whole*10 + uint64(c-'0')
			if point {
				scale *= 10
			}
		case c == '.' && !point:
			point = true
		default:
			return 0, false
		}
	}
	if negative {
		scale = -scale
	}
	return float64(whole) / scale, digits != "" && digits != "."
}

func numberLength(s string) int {
	signed := func(i int) int {
		if i < len(s) && (s[i] == '-' || s[i] == '+') {
			return i + 1
		}
		return i
	}
	digits := func(i int) int {
		for i < len(s) && isDigit(s[i]) {
			i++
		}
		return i
	}
	end := digits(signed(0))
	if end < len(s) && s[end] == '.' {
		end = digits(end + 1)
	}
	if end < len(s) && s[end]|0x20 == 'e' {
		if from := signed(end + 1); digits(from) > from {
			end = digits(from)
		}
	}
	return end
}

func isDigit(c byte) bool { return c-'0' < 10 }

// Number reads a loose number, or gives fallback if text is empty or no number.
// It reports a text that is not wholly a number; what names the argument.
func Number(r diag.Reporter, at diag.Pos, what, text string, fallback float64) float64 {
	return ListedNumber(r, at, what, text, "", fallback)
}

// ListedNumber is Number for one of several that a separator, "," or ";", parts. Its advice is better.
func ListedNumber(r diag.Reporter, at diag.Pos, what, text, separator string, fallback float64) float64 {
	v, ok, exact := ParseNumber(text)
	if exact {
		return v
	}
	text = strings.TrimSpace(text)
	switch {
	case ok:
		reportLoose(r, at, what, text, separator, v)
		return v
	case text != "":
		reportNoNumber(r, at, what, text, fallback)
	}
	return fallback
}

// Integer is Number, rounded half to even and kept within 32 bits.
func Integer(r diag.Reporter, at diag.Pos, what, text string, fallback int) int {
	return ListedInteger(r, at, what, text, "", fallback)
}

// ListedInteger is ListedNumber, rounded as by Integer.
func ListedInteger(r diag.Reporter, at diag.Pos, what, text, separator string, fallback int) int {
	v := math.RoundToEven(ListedNumber(r, at, what, text, separator, float64(fallback)))
	if v < math.MinInt32 || v > math.MaxInt32 {
		r.Errorf(at, diag.BadNumber, "%s %q is too large for a whole number; %d is used instead", what, strings.TrimSpace(text), fallback)
		return fallback
	}
	return int(v)
}

// HexColour reads "#RRGGBB".
func HexColour(text string) (rgb [3]uint8, ok bool) {
	digits, ok := strings.CutPrefix(strings.TrimSpace(text), "#")
	v, err := strconv.ParseUint(digits, 16, 32)
	if !ok || err != nil || v > 0xFFFFFF {
		return rgb, false
	}
	return [3]uint8{uint8(v >> 16), uint8(v >> 8), uint8(v)}, true
}

package scan

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"footplate/content/diag"
)

// This file tells what was meant by a text that is not quite a number.

const decimal = `(?:\d+\.?\d*|\.\d+)`

var (
	twoNumbers   = regexp.MustCompile(`^([-+]?` + decimal + `)(\s+[-+]?|-)` + decimal + `$`)
	twoPoints    = regexp.MustCompile(`^[-+]?\d*\.\d+\.\d+$`)
	strayMark    = regexp.MustCompile("^[-+]?" + decimal + "[.`]$")
	spacedSign   = regexp.MustCompile(`^[-+]\s+` + decimal + `$`)
	numberRemark = regexp.MustCompile(`^[-+]?` + decimal + `(?:\s+|\s*(?:[(\[<#*]|//)[-\s]*)(\pL.*)$`)
	unitName     = regexp.MustCompile(`(?i)^(mph|km|km/h|kmh|kph|m/s|mm|cm|ft|feet|yd|yards|kg|t|kpa|bar|psi|ms|min|rad|e[-+\d].*)\W*$`)
	lookalikes   = strings.NewReplacer("O", "0", "o", "0", "l", "1", "I", "1")
)

var separatorNames = map[string]string{",": "comma", ";": "semicolon"}

// reportLoose reports a text of which only the start is the number v. separator parts the
// numbers of its list, and is "" for a number that stands alone.
func reportLoose(r diag.Reporter, at diag.Pos, what, text, separator string, v float64) {
	advice, fix := "write only the number", diag.Fix{Pos: at, Old: text, New: text}
	pair, remark := twoNumbers.FindStringSubmatch(text), numberRemark.FindStringSubmatch(text)
	switch {
	case pair != nil && separator != "":
		first, second := pair[1], text[len(pair[1]):]
		advice, fix.New = "add a "+separatorNames[separator]+" between the two numbers", first+separator+second
		// "1 000" and "1 .5" may each be one number, and "5-1" a sum.
		fix.Sure = pair[2] != "-" && (strings.ContainsAny(second, "-+") || strings.Contains(first, ".") && strings.Contains(second, "."))
	case twoPoints.MatchString(text) && separator != "":
		last := strings.LastIndexByte(text, '.')
		advice, fix.New = "it has two points, so put a "+separatorNames[separator]+" for one of them", text[:last]+separator+text[last+1:]
	case spacedSign.MatchString(text):
		fix.New, fix.Sure = strings.Join(strings.Fields(text), ""), true
	case strayMark.MatchString(text):
		fix.New, fix.Sure = text[:len(text)-1], !strings.HasSuffix(text, "..")
	case isExact(lookalikes.Replace(text)):
		advice, fix.New = "write digits, not letters that look like them", lookalikes.Replace(text)
	case isFullWidth(text):
		advice, fix.New = halfWidthAdvice, width.Narrow.String(text)
	case isExact(strings.Replace(text, "..", ".", 1)):
		advice, fix.New = "write one point", strings.Replace(text, "..", ".", 1)
	case remark != nil && IsRemark(remark[1]) && !unitName.MatchString(remark[1]):
		r.Notef(at, diag.LooseNumber, "%s %q is read as %g, and the remark is ignored; make it a comment", what, text, v)
		return
	case numberLength(text) > 0 && isExact(text[:numberLength(text)]):
		fix.New = text[:numberLength(text)]
	}
	diag.Offering(r, fix).Warnf(at, diag.LooseNumber, "%s %q is read as %g; %s", what, text, v, advice)
}

// reportNoNumber reports a text of which not even the start is a number.
func reportNoNumber(r diag.Reporter, at diag.Pos, what, text string, fallback float64) {
	advice := "write one, or leave it empty"
	if isFullWidth(text) {
		advice = halfWidthAdvice
	}
	for _, meant := range [...]string{lookalikes.Replace(text), width.Narrow.String(text), strings.Replace(text, "--", "-", 1), strings.Replace(text, "..", ".", 1)} {
		if isExact(meant) {
			r = diag.Offering(r, diag.Fix{Pos: at, Old: text, New: meant})
			break
		}
	}
	r.Errorf(at, diag.BadNumber, "%s %q is not a number, so %g is used; %s", what, text, fallback, advice)
}

const halfWidthAdvice = "type its full-width digits and marks in half-width"

// isFullWidth reports whether a text is numbers, with some of the wide digits or marks that an East Asian keyboard types.
func isFullWidth(text string) bool {
	narrow := width.Narrow.String(text)
	return narrow != text && strings.Trim(narrow, "0123456789+-.,; ") == ""
}

func isExact(text string) bool {
	_, _, exact := ParseNumber(text)
	return exact
}

// IsRemark reports whether a text is words, and not a number that was mistyped.
func IsRemark(text string) bool {
	text = strings.TrimLeft(text, "([<#*/-= \t")
	letters := 0
	for _, c := range text {
		if !unicode.IsLetter(c) {
			break
		}
		letters++
	}
	return letters >= 2 && !isExact(lookalikes.Replace(text))
}

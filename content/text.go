package content

import (
	"iter"

	"footplate/content/internal/scan"
)

type (
	// Section is a "[Name]" line, with its Name and Pos, and the Entries under it.
	// Lines before the first heading are in a section with no name.
	Section = scan.Section
	// Entry is a "Key = Value" line, whose two sides are at Pos and ValuePos. A
	// line with no "=" is all Key, and Bare.
	Entry = scan.Entry
	// Element is an XML element: its Name, trimmed Text, Children and Pos. Is tests
	// its name, and Child finds a child or gives nil, both ignoring case.
	Element = scan.Element
)

// Sections reads a file of "[Name]" and "Key = Value" lines, without ";"
// comments, empty lines and trailing commas.
func (ld *Loader) Sections(f File, at Pos) ([]Section, bool) {
	text, ok := ld.Text(f, at)
	return scan.Sections(ld, f.String(), text), ok
}

// XML reads an XML file into a nameless element that holds the document's root.
// After a fault in the syntax it holds what came before the fault.
func (ld *Loader) XML(f File, at Pos) (*Element, bool) {
	text, ok := ld.Text(f, at)
	return scan.XML(ld, f.String(), text), ok
}

// Lines yields each line of text with its number, counted from 1. A line may
// end in LF, CR LF or CR.
func Lines(text string) iter.Seq2[int, string] { return scan.Lines(text) }

// ParseNumber reads the longest prefix of text that is a finite number once
// spaces are gone. exact says that the whole text is that number.
func ParseNumber(text string) (value float64, ok, exact bool) {
	value, fit := scan.Loose(text)
	return value, fit != scan.NoNumber, fit == scan.Exact
}

// Number is ParseNumber with findings: it gives fallback if text is empty or no
// number, and reports a text that is not wholly one. what names the argument.
func Number(r Reporter, at Pos, what, text string, fallback float64) float64 {
	return scan.Number(r, at, what, text, fallback)
}

// Integer is Number, rounded half to even and kept within 32 bits.
func Integer(r Reporter, at Pos, what, text string, fallback int) int {
	return scan.Integer(r, at, what, text, fallback)
}

// HexColour reads "#RRGGBB".
func HexColour(text string) (rgb [3]uint8, ok bool) { return scan.HexColour(text) }

// DidYouMean returns `; did you mean "X"?` for the name nearest to a misspelt
// one, ignoring case, or "" if none is near.
func DidYouMean(wrong string, names iter.Seq[string]) string { return scan.DidYouMean(wrong, names) }

// Correction is DidYouMean, with other advice for a name that is near to none.
func Correction(wrong string, names iter.Seq[string]) string { return scan.Correction(wrong, names) }

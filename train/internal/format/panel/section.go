package panel

import (
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/train/internal/format/field"
)

// A sectionKind is a kind of section. Its name and each of its keys is a list of
// spellings separated by "|", of which the first is the one that the code uses.
type sectionKind struct {
	name  string
	keys  []string
	build func(*canvas, section)
}

// matchSpelling returns the first of some spellings, if the text is any of them.
func matchSpelling(spellings, text string) (string, bool) {
	text = strings.ReplaceAll(text, " ", "")
	for s := range strings.SplitSeq(spellings, "|") {
		if strings.EqualFold(s, text) {
			first, _, _ := strings.Cut(spellings, "|")
			return first, true
		}
	}
	return "", false
}

// findName returns the index and first spelling of the name that the text is, or else -1.
func findName(names []string, text string) (int, string) {
	for i, spellings := range names {
		if first, ok := matchSpelling(spellings, text); ok {
			return i, first
		}
	}
	return -1, ""
}

// nearestName returns the spelling that a text which is no name may stand for.
func nearestName(names []string, text string) scan.Suggestion {
	return scan.Suggest(text, strings.SplitSeq(strings.Join(names, "|"), "|"))
}

// build makes whatever a section describes, if it is of one of the kinds.
func (c *canvas) build(kinds []sectionKind, s scan.Section) {
	if c.full {
		return
	}
	var names []string
	for _, k := range kinds {
		names = append(names, k.name)
	}
	i, _ := findName(names, s.Name)
	if i < 0 {
		nearest := nearestName(names, s.Name)
		field.HeadingOf(c.ld, s).Offer(nearest).Errorf(s.Pos, diag.UnknownSection, "%s has no section %q%s", c.file.Name(), s.Name, nearest.Advice())
		return
	}
	sec := newSection(c.ld, s, kinds[i].keys)
	sec.bve5 = c.bve5
	kinds[i].build(c, sec)
}

// A section is a part of a file whose keys are known. Its methods report a value that is
// wrong, and give the default in its place.
type section struct {
	r       diag.Reporter
	name    string
	pos     diag.Pos
	entries map[string]scan.Entry
	bve5    bool // it is in a BVE 5 vehicle's panel
}

func newSection(r diag.Reporter, s scan.Section, keys []string) section {
	sec := section{r: r, name: s.Name, pos: s.Pos, entries: map[string]scan.Entry{}}
	for _, e := range s.Entries {
		switch i, key := findName(keys, e.Key); {
		case e.Bare:
			r.Warnf(e.Pos, diag.BadSyntax, "%q is ignored; write Key = Value, or start a comment with \";\"", e.Key)
		case i < 0:
			nearest, report := nearestName(keys, e.Key), r
			if s.NamePos.Line > 0 { // otherwise it was made from XML
				report = field.KeyOf(r, e).Offer(nearest)
			}
			report.Errorf(e.Pos, diag.UnknownKey, "%s has no key %q%s", s.Name, e.Key, nearest.Advice())
		case e.Value == "":
		case sec.has(key):
			r.Warnf(e.Pos, RepeatedKey, "%s is ignored, since line %d sets it already; remove one, or start a new section", e.Key, sec.entries[key].Pos.Line)
		default:
			sec.entries[key] = e
		}
	}
	return sec
}

func (sec section) has(key string) bool { return sec.entries[key].Value != "" }

// at returns the place of a key's value, or of the section if it has no such key.
func (sec section) at(key string) diag.Pos {
	if sec.has(key) {
		return sec.entries[key].ValuePos
	}
	return sec.pos
}

// needs reports a key that is absent, without which the section is left out.
func (sec section) needs(key string) bool {
	if !sec.has(key) {
		sec.r.Errorf(sec.pos, MissingKey, "this %s is left out, since it has no %s; add one", sec.name, key)
	}
	return sec.has(key)
}

// largest bounds every number in a panel, so that no sum or product of them overflows.
const largest = 1e9

func (sec section) parse(key, text string, fallback float64) float64 {
	x := scan.Number(sec.r, sec.at(key), key, text, fallback)
	if x < -largest || x > largest {
		sec.r.Errorf(sec.at(key), diag.BadValue, "%s is too large; %g is used instead", key, fallback)
		return fallback
	}
	return x
}

func (sec section) number(key string, fallback float64) float64 {
	return sec.parse(key, sec.entries[key].Value, fallback)
}

func (sec section) integer(key string, fallback int) int {
	return scan.Integer(sec.r, sec.at(key), key, sec.entries[key].Value, fallback)
}

// positive reads a number that must be above 0, and gives fallback if it is not.
func (sec section) positive(key string, fallback float64) float64 {
	const smallest = 1 / largest
	x := sec.number(key, fallback)
	if x < smallest && sec.has(key) {
		sec.r.Errorf(sec.at(key), diag.BadValue, "%s must be more than 0", key)
		return fallback
	}
	return x
}

// angle reads degrees and gives radians.
func (sec section) angle(key string, fallback float64) float64 {
	return mgl64.DegToRad(sec.number(key, fallback))
}

// fields splits a value at commas, or at the colons that old files use instead.
func (sec section) fields(key string) []string {
	return strings.Split(strings.ReplaceAll(sec.entries[key].Value, ":", ","), ",")
}

// numbers reads one number from each field over the defaults that it is given.
func (sec section) numbers(key string, fields []string, into []float64) {
	if len(fields) < len(into) && sec.has(key) {
		sec.r.Warnf(sec.at(key), diag.BadValue, "%s takes %d numbers, and the rest keep their defaults; put commas between them", key, len(into))
	} else if len(fields) > len(into) {
		sec.r.Warnf(sec.at(key), diag.BadValue, "%s takes %d numbers, and the rest are ignored; decimals are written with a point", key, len(into))
	}
	for i, field := range fields[:min(len(fields), len(into))] {
		into[i] = sec.parse(key, field, into[i])
	}
}

func (sec section) point(key string, fallback mgl64.Vec2) mgl64.Vec2 {
	sec.numbers(key, sec.fields(key), fallback[:])
	return fallback
}

// A colour is red, green and blue.
type colour = [3]uint8

var (
	black = colour{}
	white = colour{255, 255, 255}
	blue  = colour{0, 0, 255}
)

// colour reads "#RRGGBB" or three numbers.
func (sec section) colour(key string, fallback colour) colour {
	if !sec.has(key) {
		return fallback
	}
	return sec.colourOf(key, sec.fields(key), fallback)
}

func (sec section) colourOf(key string, fields []string, fallback colour) colour {
	if len(fields) == 0 {
		return fallback
	}
	if len(fields) == 1 {
		rgb, ok := scan.HexColour(sec.hexColour(fields[0]))
		if !ok {
			sec.r.Errorf(sec.at(key), diag.BadValue, "%s %q is not a colour; write #RRGGBB", key, fields[0])
			return fallback
		}
		return rgb
	}
	levels := []float64{float64(fallback[0]), float64(fallback[1]), float64(fallback[2])}
	sec.numbers(key, fields, levels)
	for i, level := range levels {
		fallback[i] = uint8(mgl64.Clamp(level, 0, 255))
	}
	return fallback
}

// choice returns which of the names a value is, or 0 if it is absent or none of them.
func (sec section) choice(key string, names ...string) int {
	return sec.choiceOf(key, sec.entries[key].Value, names)
}

func (sec section) choiceOf(key, text string, names []string) int {
	i, _ := findName(names, strings.TrimSpace(text))
	if i < 0 && text != "" {
		sec.r.Errorf(sec.at(key), diag.BadValue, "%s is %q, but must be one of %s", key, text, strings.Join(firstSpellings(names), ", "))
	}
	return max(i, 0)
}

func (sec section) flag(key string) bool { return sec.choice(key, "false|0", "true|1") == 1 }

func firstSpellings(names []string) (firsts []string) {
	for _, spellings := range names {
		first, _, _ := strings.Cut(spellings, "|")
		firsts = append(firsts, first)
	}
	return firsts
}

// Package animated reads the sections and keys of an .animated file. Finding the
// files and compiling the formulas that it names is left to the caller.
package animated

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/diag"
	"footplate/content/scan"
)

// Kind is the kind of a section.
type Kind uint8

const (
	Include Kind = iota
	Object
	Sound
	StateChangeSound
)

// Channel is something that a formula can drive. An object's channels are in
// the order in which they are evaluated.
type Channel uint8

const (
	State Channel = iota
	TranslateX
	TranslateY
	TranslateZ
	RotateX
	RotateY
	RotateZ
	ScaleX
	ScaleY
	ScaleZ
	TextureShiftX
	TextureShiftY
	TrackFollower
	Volume
	Pitch
	channels
)

// Notation says how a Drive's text is to be read.
type Notation uint8

const (
	Unset Notation = iota
	Infix
	Postfix
	Script // a file's name, then perhaps "?" and arguments
)

// A Drive is what a section says about one channel.
type Drive struct {
	Notation  Notation
	Source    scan.Entry
	Direction mgl64.Vec3
	Damped    bool
	Frequency float64
	Ratio     float64
}

// A Reference names a file. Its Name is empty for a gap in a list.
type Reference struct {
	Name string
	Pos  diag.Pos
}

// A Section holds the values of a section's keys, or their defaults.
type Section struct {
	Kind     Kind
	Pos      diag.Pos
	Files    []Reference // what is included, the states, or the sounds
	Position mgl64.Vec3
	Drives   [channels]Drive

	Axles     [2]float64
	Refresh   float64
	Timetable bool

	Volume, Pitch, Radius float64
	PerState              bool // each state has its own sound
	OnShow, OnHide        bool
}

// MaxReferences bounds the names of files in one .animated file, gaps included.
// A longer list is cut one past it.
const MaxReferences = 100_000

// defaultRadius is how far a sound is heard at full volume, in metres.
const defaultRadius = 30

// Read interprets one section. It reports an unknown one, and returns nil.
func Read(r diag.Reporter, source scan.Section) *Section {
	kind, ok := findKind(r, source)
	if !ok {
		return nil
	}
	s := &Section{Kind: kind, Pos: source.Pos, Volume: 1, Pitch: 1, Radius: defaultRadius, OnShow: true, OnHide: true}
	for c := TranslateX; c <= TextureShiftY; c++ {
		s.Drives[c].Direction[(c-TranslateX)%3] = 1
	}
	keys, seen := keysOf()[kind], map[string]int{}
	for _, e := range source.Entries {
		name := strings.ToLower(strings.ReplaceAll(e.Key, " ", ""))
		k, known := keys[name]
		switch {
		case e.Bare && kind == Include:
			s.Files = append(s.Files, Reference{e.Key, e.Pos})
		case e.Bare:
			r.Errorf(e.Pos, diag.BadSyntax, "%q is ignored; write Key = Value, or start a comment with \";\"", e.Key)
		case !known:
			nearest := scan.Suggest(e.Key, keys.names)
			nearest.Offer(r, e.Pos).Errorf(e.Pos, diag.UnknownKey, "[%s] has no key %q%s", kindNames[kind], e.Key, nearest.Advice())
		case e.Value == "":
		case seen[name] > 0:
			r.Warnf(e.Pos, RepeatedKey, "%s is ignored, since line %d sets it already; remove one, or start a new section", k.Name, seen[name])
		default:
			seen[name], e.Key = e.Pos.Line, k.Name
			k.read(s, value{r, e})
		}
	}
	if len(s.Files) == 0 && kind != Include {
		r.Warnf(s.Pos, diag.BadValue, "this [%s] names no file, so it does nothing", kindNames[kind])
	}
	return s
}

// RepeatedKey is the code of a key that is given twice in one section.
const RepeatedKey diag.Code = "repeated-key"

var kindNames = [...]string{"Include", "Object", "Sound", "StateChangeSound"}

func findKind(r diag.Reporter, source scan.Section) (Kind, bool) {
	for kind, name := range kindNames {
		if strings.EqualFold(name, strings.ReplaceAll(source.Name, " ", "")) {
			return Kind(kind), true
		}
		if strings.EqualFold(name, strings.TrimRight(strings.ReplaceAll(source.Name, " ", ""), "0123456789")) {
			r.Warnf(source.Pos, diag.BadSyntax, "[%s] is read as [%s]; remove the number", source.Name, name)
			return Kind(kind), true
		}
	}
	if source.Name == "" && len(source.Entries) > 0 {
		r.Warnf(source.Pos, diag.BadSyntax, "lines before the first section are ignored; put [Object] or [Include] above them")
	} else {
		nearest := scan.Suggest(source.Name, slices.Values(kindNames[:]))
		nearest.Offer(r, source.Pos.After("[")).Errorf(source.Pos, diag.UnknownSection, "there is no section [%s]%s", source.Name, nearest.Advice())
	}
	return 0, false
}

// A value is the right-hand side of a key.
type value struct {
	r diag.Reporter
	scan.Entry
}

// fields splits the value at its commas.
func (v value) fields() []Reference {
	var fields []Reference
	at := v.ValuePos
	for field := range strings.SplitSeq(v.Value, ",") {
		start, name := at, strings.TrimSpace(field)
		start.Column += utf8.RuneCountInString(field[:strings.Index(field, name)])
		fields = append(fields, Reference{name, start})
		at.Column += utf8.RuneCountInString(field) + 1
		if len(fields) > MaxReferences {
			break
		}
	}
	return fields
}

// vector reads n numbers; those that are absent are 0.
func (v value) vector(n int) (numbers mgl64.Vec3) {
	fields := v.fields()
	if len(fields) < n {
		v.r.Warnf(v.ValuePos, diag.BadValue, "%s takes %d numbers, and 0 is used for the rest; put commas between them", v.Key, n)
	}
	for i, field := range fields {
		if i == n {
			v.r.Warnf(field.Pos, diag.BadValue, "%s takes %d numbers, and the rest are ignored; decimals are written with a point", v.Key, n)
			break
		}
		numbers[i] = scan.Number(v.r, field.Pos, v.Key, field.Name, 0)
	}
	return numbers
}

// amount reads a number that may not be negative, and leaves it alone if it is.
func (v value) amount(into *float64) {
	if x := scan.Number(v.r, v.ValuePos, v.Key, v.Value, *into); x >= 0 {
		*into = x
	} else {
		v.r.Errorf(v.ValuePos, diag.BadValue, "%s may not be negative; %g is used instead", v.Key, *into)
	}
}

// choice reads one of two groups of words, and gives fallback for any other.
func (v value) choice(no, yes []string, fallback bool) bool {
	word := strings.ToLower(v.Value)
	if slices.Contains(no, word) || slices.Contains(yes, word) {
		return slices.Contains(yes, word)
	}
	v.r.Errorf(v.ValuePos, diag.BadValue, "%s is %q, but must be %s or %s", v.Key, v.Value, no[0], yes[0])
	return fallback
}

func (v value) flag() bool { return v.choice([]string{"0", "false"}, []string{"1", "true"}, true) }

// Package vehicle reads a vehicle of BVE 5 or 6: its own file, its parameters, and its tables of
// performance and motor noise. Every version of each file is read alike, since the later ones only
// add keys or move them.
package vehicle

import (
	"cmp"
	"fmt"
	"strings"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/train/internal/format/field"
	"footplate/train/stock"
)

// A Vehicle is what a vehicle's file and those that it names describe.
type Vehicle struct {
	Train *stock.Train
	// These are left for other readers, as is the train's cab. A file that is not named, or not found, does not exist.
	Sound, Picture stock.Reference
	Title          string // only old versions have one
}

// Is reports whether a file is a vehicle's own.
func Is(f content.File) bool {
	return !f.IsDir() && (f.Ext() == ".txt" || f.Ext() == ".ini") && f.BveTsKind() == "vehicle"
}

// keys says what to do with the value of each key of a section.
type keys map[string]func(field.Value)

// reader reads the files of one vehicle.
type reader struct {
	ld    *content.Loader
	train *stock.Train

	motorShare float64 // how many of the file's motor cars each of the train's stands for
}

// Read reads a vehicle. It fails if that has no parameters, and reports any other fault through ld.
// The train has yet to be finished.
func Read(ld *content.Loader, f content.File) (*Vehicle, error) {
	sections, ok := field.BveTsSections(ld, f, diag.Pos{})
	if !ok {
		return nil, fmt.Errorf("cannot read %s", f)
	}
	r := reader{ld: ld, train: stock.New()}
	v := &Vehicle{Train: r.train}
	var parameters, performance, noise stock.Reference
	var older, narrow, wide field.Value // the plug-in, by its three keys
	known := keys{
		"Parameters": r.file(f, &parameters), "PerformanceCurve": r.file(f, &performance), "MotorNoise": r.file(f, &noise),
		"Panel": r.file(f, &r.train.Cab.Interior), "Sound": r.file(f, &v.Sound), "Image": r.file(f, &v.Picture),
		"Ats": keep(&older), "Ats32": keep(&narrow), "Ats64": keep(&wide),
		"Title": text(&v.Title), "Comment": text(&r.train.Description), "Author": unused,
	}
	for _, s := range sections { // the first versions put these keys under headings
		r.entries(s, known, "a vehicle's file")
	}
	plugin := cmp.Or(narrow, older, wide)
	r.train.Plugin, r.train.PluginAt = plugin.Text, plugin.At
	r.train.Sources = []content.File{f}
	if !parameters.File.Exists() {
		return nil, fmt.Errorf("the vehicle %s has no parameters; name a file that exists with \"Parameters =\"", f)
	}
	if !r.readParameters(parameters) {
		return nil, fmt.Errorf("cannot read %s", parameters.File)
	}
	r.readPerformance(performance, f.Pos())
	r.readNoise(noise)
	return v, nil
}

// entries gives each value of a section to the function for its key. within names the section.
func (r *reader) entries(s scan.Section, known keys, within string) {
	for _, e := range s.Entries {
		if e.Bare {
			r.ld.Warnf(e.Pos, diag.BadSyntax, "%q is ignored; write Key = Value, or start a comment with \"#\"", e.Key)
			continue
		}
		use, ok := field.Lookup(field.KeyOf(r.ld, e), known, diag.UnknownKey, within)
		if ok && e.Value != "" {
			use(field.Value{Reporter: r.ld, At: e.ValuePos, Name: e.Key, Text: e.Value})
		}
	}
}

// sections reads a file whose sections are known, and returns their names in lower case, with their places.
func (r *reader) sections(f stock.Reference, known map[string]keys) (found map[string]diag.Pos, ok bool) {
	all, ok := field.BveTsSections(r.ld, f.File, f.At)
	found = map[string]diag.Pos{}
	for _, s := range all {
		name := strings.ToLower(field.HeadingOf(r.ld, s).Name)
		if strings.HasSuffix(name, content.DLLExtension) { // a plug-in keeps its own settings there
			continue
		}
		its, isKnown := field.Lookup(field.HeadingOf(r.ld, s), known, diag.UnknownSection, f.File.Name())
		if isKnown {
			found[name] = s.Pos
			r.entries(s, its, cmp.Or(s.Name, "the top of the file"))
		}
	}
	return found, ok
}

// file stores the file that a path names, from the folder of another.
func (r *reader) file(from content.File, dst *stock.Reference) func(field.Value) {
	return func(v field.Value) {
		f, _ := r.ld.Find(from.Dir(), v.Text, v.At)
		*dst = stock.Reference{File: f, At: v.At}
	}
}

func keep(dst *field.Value) func(field.Value) { return func(v field.Value) { *dst = v } }
func text(dst *string) func(field.Value)      { return func(v field.Value) { *dst = v.Text } }
func flag(dst *bool) func(field.Value)        { return func(v field.Value) { v.Flag(dst) } }

// unused takes a key by which nothing is lost.
func unused(field.Value) {}

// notModelled takes a key that would change the run or its sound a little.
func notModelled(v field.Value) {
	v.Reporter.Notef(v.At, diag.Unsupported, "%s has no effect in Footplate", v.Name)
}

func number(dst *float64, unit, lo, hi float64) func(field.Value) {
	return func(v field.Value) { v.Real(dst, unit, lo, hi) }
}

func whole(dst *int, lo, hi int) func(field.Value) {
	return func(v field.Value) { field.Whole(v, dst, lo, hi) }
}

// list gives each of a value's comma-separated parts to a function.
func list(parts ...func(field.Value)) func(field.Value) {
	return func(v field.Value) {
		given := v.Split()
		if len(given) != len(parts) {
			v.Reporter.Warnf(v.At, diag.BadValue, "%s takes %d numbers, and has %d; any more are ignored, and any missing keep their defaults", v.Name, len(parts), len(given))
		}
		for i := range min(len(given), len(parts)) {
			parts[i](given[i])
		}
	}
}

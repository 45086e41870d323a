package soundbank

import (
	"cmp"
	"strings"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/train/internal/format/field"
)

// reach is the most metres that a sound may be from its car, or carry.
const reach = 10e3

// readXML reports false if the file has no <CarSounds>.
func (r *reader) readXML(f content.File, at diag.Pos) (found bool) {
	document, ok := r.ld.XML(f, at)
	if !ok {
		return false
	}
	known := groups()
	for _, car := range cmp.Or(document.Child("openBVE"), document).Children {
		if !car.Is("CarSounds") {
			continue
		}
		found = true
		for _, e := range car.Children {
			if g, ok := field.Lookup(r.value(e), known, diag.UnknownKey, "<CarSounds>"); ok {
				r.readGroup(g, r.inOwnFile(e))
			}
		}
	}
	if !found {
		r.ld.Errorf(f.Pos(), diag.BadSyntax, "there is no <CarSounds> inside <openBVE>, so the file is ignored")
		return false
	}
	r.bank.NoiseInTrailers = true
	// The documentation has one sound, <Apply>, for a handle's move either way.
	for _, up := range [...]Role{PowerUp, BrakeUp} {
		if down := up + PowerDown - PowerUp; r.bank.Source(down, 0) == nil && r.bank.Source(up, 0) != nil {
			r.bank.sources[key{role: down}] = r.bank.Source(up, 0)
		}
	}
	return true
}

// inOwnFile returns the element that e stands for, if it holds only the name of an XML file, or else e.
func (r *reader) inOwnFile(e *scan.Element) *scan.Element {
	if len(e.Children) > 0 || e.Text == "" {
		return e
	}
	nothing := &scan.Element{Name: e.Name, Pos: e.Pos}
	if !strings.HasSuffix(strings.ToLower(e.Text), ".xml") {
		r.ld.Errorf(e.Pos, diag.BadSyntax, "<%s> has no <FileName>, and is ignored", e.Name)
		return nothing
	}
	f, ok := r.ld.Find(r.dir, e.Text, e.Pos)
	if !ok || r.included[f.String()+strings.ToLower(e.Name)] {
		return nothing
	}
	r.included[f.String()+strings.ToLower(e.Name)] = true
	document, ok := r.ld.XML(f, e.Pos)
	inner := document.Child("openBVE").Child(e.Name)
	if ok && inner == nil {
		r.ld.Errorf(f.Pos(), diag.BadSyntax, "there is no <%s> inside <openBVE>, so the file is ignored", e.Name)
	}
	return cmp.Or(inner, nothing)
}

func (r *reader) readGroup(g group, e *scan.Element) {
	switch {
	case g.numbered():
		for _, sound := range e.Children {
			number := cmp.Or(sound.Child("Index"), &scan.Element{Pos: sound.Pos})
			if index, ok := r.index(number.Text, number.Pos); ok {
				r.readSound(key{g.role, index}, sound)
			}
		}
	case g.names == nil || g.role == Adjust && e.Child("FileName") != nil:
		r.readSound(key{role: g.role}, e)
	default:
		seen := field.Seen{}
		for _, child := range e.Children {
			role, ok := field.Lookup(r.value(child), g.names, diag.UnknownKey, "<"+e.Name+">")
			ok = ok && seen.First(r.value(child))
			if ok && e.Is("Horn") && child.Child("FileName") == nil {
				r.readHorn(g, role, child)
			} else if ok {
				r.readSound(key{role: role}, child)
			}
		}
	}
}

// readHorn reads the parts of the horn that a role belongs to.
func (r *reader) readHorn(horns group, role Role, horn *scan.Element) {
	for _, part := range horn.Children {
		if part.Is("Toggle") {
			r.value(part).Flag(&r.bank.HornLoops[(role-PrimaryStart)/(SecondaryStart-PrimaryStart)])
		} else if role, ok := field.Lookup(field.Value{Reporter: r.ld, At: part.Pos, Name: horn.Name + part.Name}, horns.names, diag.UnknownKey, "<Horn>"); ok {
			r.readSound(key{role: role}, part)
		}
	}
}

func (r *reader) readSound(k key, e *scan.Element) {
	file := e.Child("FileName")
	if file == nil && (e.Text != "" || len(e.Children) > 0) {
		r.ld.Errorf(e.Pos, diag.BadSyntax, "<%s> has no <FileName>, and is ignored", e.Name)
	}
	if file == nil {
		return
	}
	s := cmp.Or(r.addNamed(k, file.Text, file.Pos), &Source{}) // the rest is checked even if the file is missing
	if k.role == Safety || k.role == Touch {
		s.Anchor, s.Radius = Centre, medium // unlike in sound.cfg
	}
	properties := map[string]func(field.Value){
		"FileName": nil, "Index": nil,
		"Radius": func(v field.Value) { v.Real(&s.Radius, 1, 0.01, reach) },
		"Position": func(v field.Value) {
			if v.Vector(&s.Offset, reach) {
				s.Anchor = Centre
			}
		},
	}
	for _, child := range e.Children {
		if read, _ := field.Lookup(r.value(child), properties, diag.UnknownKey, "<"+e.Name+">"); read != nil {
			read(r.value(child))
		}
	}
}

func (r *reader) value(e *scan.Element) field.Value {
	return field.Value{Reporter: r.ld, At: e.Pos, Name: e.Name, Text: e.Text}
}

package wavefront

import (
	"slices"
	"strings"

	"footplate/content/diag"
	"footplate/content/mesh"
)

const (
	maxMaterials = 1_000_000 // both those defined and the changes between them
	maxLibraries = 100
)

type material struct {
	paint                     mesh.Paint
	library                   mesh.Source
	colour, opacity, emission imageMap
	opacityGiven              bool  // by d, which Tr does not override
	ignored                   []use // statements and options, to be reported if the material is used

	used, glows bool
	finish      int32 // in the draft; that of the glow follows it
	glowPaint   mesh.Paint
}

// shading is the statements for a kind of lighting that is not drawn. Exporters write them unasked.
var shading = []string{"ka", "ks", "ns", "ni", "tf", "illum", "sharpness", "pr", "pm", "ps", "pc", "pcr", "aniso", "anisor"}

// library reads the files that an mtllib names. Their names may hold spaces.
func (p *parser) library() {
	first := 1
	for i := 1; i < len(p.words); i++ {
		w := p.words[i]
		if i < len(p.words)-1 && !strings.HasSuffix(strings.ToLower(w.text), ".mtl") {
			continue
		}
		name := mesh.LocalName(strings.Trim(p.text[p.words[first].offset:w.offset+len(w.text)], `"`))
		if !p.libraries[name] && p.below(len(p.libraries), maxLibraries, "files of materials") {
			p.libraries[name] = true
			library, text, ok := p.source.Library(name, p.at(first))
			p.incomplete = p.incomplete || !ok
			if ok {
				p.readLibrary(library, text)
			}
		}
		first = i + 1
	}
}

func (p *parser) readLibrary(library mesh.Source, text string) {
	s := statement{reporter: library, file: library.Name()}
	m := &material{} // what comes before the first name belongs to nothing
	ignore := func(word int) {
		const most = 32
		if len(m.ignored) < most {
			m.ignored = append(m.ignored, use{s.words[word].text, s.at(word)})
		}
	}
	for keyword := range s.each(text) {
		switch keyword {
		case "newmtl":
			if !p.below(len(p.materials), maxMaterials, "materials") {
				return
			}
			m = &material{paint: mesh.White, library: library}
			p.materials[strings.ToLower(s.rest(1))] = m
		case "kd":
			rgb := s.rgb()
			copy(m.paint.Colour[:], rgb[:])
		case "ke":
			m.paint.Emissive = s.rgb()
			m.paint.KeepsBrightness = m.paint.Emissive != [3]uint8{}
		case "d":
			m.paint.Colour[3], m.opacityGiven = mesh.Channel(s.number(max(1, len(s.words)-1), "opacity", 1)), true
		case "tr": // some exporters write 1 for opaque
			clearness := s.number(1, "transparency", 0)
			if !m.opacityGiven && clearness < 1 {
				m.paint.Colour[3] = mesh.Channel(1 - clearness)
			}
		case "map_kd", "map_ka":
			if keyword == "map_kd" || m.colour.name == "" {
				m.colour = s.imageMap(ignore)
			}
		case "map_d":
			m.opacity = s.imageMap(ignore)
		case "map_ke":
			m.emission = s.imageMap(ignore)
		case "":
		default:
			if strings.HasPrefix(keyword, "map_") || slices.Contains([]string{"bump", "norm", "disp", "decal", "refl"}, keyword) {
				ignore(0)
			} else if slices.Contains(shading, keyword) {
				library.Notef(s.at(0), diag.Unsupported, "highlights, reflections and a separate ambient colour are not drawn")
			} else {
				library.Warnf(s.at(0), diag.UnknownCommand, "there is no statement %q in an MTL file, and it is ignored", s.words[0].text)
			}
		}
	}
}

// rgb reads a colour, of which one number means a grey.
func (s *statement) rgb() [3]uint8 {
	red := s.number(1, "red", 1)
	return [3]uint8{mesh.Channel(red), mesh.Channel(s.number(2, "green", red)), mesh.Channel(s.number(3, "blue", red))}
}

// below reports whether a count is under its limit, and refuses the object if not.
func (p *parser) below(count, limit int, what string) bool {
	if count >= limit && !p.refused {
		p.source.Errorf(p.at(0), diag.LimitExceeded, "the object has over %d %s, and is left out; split it into several files", limit, what)
		p.refused = true
	}
	return !p.refused
}

func (p *parser) use() {
	if p.below(len(p.uses), maxMaterials, "changes of material") {
		p.uses = append(p.uses, use{p.rest(1), p.at(1)})
	}
}

package sounds

import (
	"strings"

	"footplate/content"
	"footplate/train/internal/field"
)

func (r *reader) readCfg(f content.File, at content.Pos) {
	sections, _ := r.ld.Sections(f, at)
	known := groups()
	for _, section := range sections {
		if section.Name == "" {
			r.readHeader(section)
		} else if g, ok := field.Lookup(r.named(section.Name, section.Pos), known, content.UnknownSection, f.Name()); ok {
			for _, entry := range section.Entries {
				r.readEntry(g, "["+section.Name+"]", entry)
			}
		}
	}
}

// readHeader checks what stands before the first section. The version line may be left out.
func (r *reader) readHeader(header content.Section) {
	for _, entry := range header.Entries {
		if !strings.HasPrefix(strings.ToLower(entry.Key), "version") {
			r.ld.Warnf(entry.Pos, content.BadSyntax, "%q is in no section, and is ignored; only \"Version 1.0\" belongs here", entry.Key)
		}
	}
}

func (r *reader) readEntry(g group, section string, entry content.Entry) {
	k, ok := key{role: g.role}, true
	switch {
	case entry.Bare:
		r.ld.Warnf(entry.Pos, content.BadSyntax, "%q has no \"=\", and is ignored; write a name or number, \"=\" and a file", entry.Key)
		return
	case g.numbered():
		k.index, ok = r.index(entry.Key, entry.Pos)
	case g.names != nil:
		k.role, ok = field.Lookup(r.named(entry.Key, entry.Pos), g.names, content.UnknownKey, section)
	}
	if ok {
		r.state(k, entry.Value, entry.ValuePos)
	}
}

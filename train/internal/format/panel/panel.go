// Package panel reads the cab files of every generation, and translates the flat
// ones into the same animated parts as the rest of the world is made of.
package panel

import (
	"fmt"
	"slices"
	"strings"

	"footplate/content"
	"footplate/content/anim"
	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/train/cab"
	"footplate/train/internal/format/field"
)

// The codes of findings about cab files.
const (
	UnknownSubject diag.Code = "unknown-subject"
	MissingKey     diag.Code = "missing-key"
	RepeatedKey              = field.RepeatedKey
	CabUnusable    diag.Code = "cab-unusable"
	NoCab          diag.Code = "no-cab"
	offPanel       diag.Code = "off-panel"
	badImage       diag.Code = "bad-image"
)

// Read reads a cab file of any kind. It returns nil if there is nothing in it to
// show, and the loader's findings say why.
func Read(ld *content.Loader, f content.File, at diag.Pos) *cab.Cab {
	var p *cab.Cab
	switch f.Ext() {
	case ".xml":
		p = readXML(ld, f, at)
	case ".cfg":
		p = readCfg(ld, f, at)
	default:
		p = &cab.Cab{Object: anim.Load(ld, f, at)}
	}
	return complete(p, f)
}

// complete gives a cab what its file left out. It returns nil if there is nothing in it to show.
func complete(p *cab.Cab, f content.File) *cab.Cab {
	if p == nil || p.Object == nil || p.Object.Bounds().Empty() {
		return nil
	}
	p.File = f
	if p.Windscreen == (cab.WindscreenSpec{}) { // the file describes none
		p.Windscreen = cab.PlainWindscreen()
		p.Windscreen.Drops = dropsRead(p.Object)
	}
	return p
}

func readCfg(ld *content.Loader, f content.File, at diag.Pos) *cab.Cab {
	sections, ok := ld.Sections(f, at)
	if !ok {
		return nil
	}
	// What comes before the first section is a line such as "Version 1.0".
	sections = slices.DeleteFunc(sections, func(s scan.Section) bool { return s.Name == "" })
	c := newCanvas(ld, f)
	if slices.ContainsFunc(sections, isThis) || strings.EqualFold(f.Name(), "panel2.cfg") {
		return c.readPanel2(panel2Kinds(), sections)
	}
	return c.readPanel1(sections)
}

// cabFileNames lists the files that can hold a cab, in order of preference.
var cabFileNames = [...]string{"panel.xml", "panel.animated.xml", "panel.animated", "panel2.cfg", "panel.cfg"}

// Choose reads the first usable cab file in a train's folder. It returns nil
// if there is none, since a train can be driven without a cab, and an error only
// if options.Panel is not there. The loader's encoding must be settled.
func Choose(ld *content.Loader, dir content.File, options cab.Options) (*cab.Cab, error) {
	files := cabFiles(ld, dir)
	if options.Panel != "" {
		chosen, ok := ld.Probe(dir, options.Panel)
		if !ok {
			names := Names(ld, dir)
			return nil, fmt.Errorf("there is no cab file %q in %s%s", options.Panel, dir, scan.DidYouMean(options.Panel, slices.Values(names)))
		}
		files = append([]content.File{chosen}, files[slices.Index(files, chosen)+1:]...)
	}
	if len(files) == 0 {
		ld.Warnf(dir.Pos(), NoCab, "the train has no cab, so it is driven with an open view; %s", cabAdvice(ld, dir))
	}
	for i, f := range files {
		read := Read(ld, f, diag.Pos{})
		if read == nil {
			instead := "the train is driven with an open view"
			if i+1 < len(files) {
				instead = files[i+1].Name() + " is tried instead"
			}
			ld.Warnf(f.Pos(), CabUnusable, "nothing in this cab could be loaded, so %s; mend the faults reported for it", instead)
			continue
		}
		if options.ReadAll {
			for _, weaker := range files[i+1:] {
				Read(ld, weaker, diag.Pos{})
			}
		}
		return read, nil
	}
	return nil, nil
}

// cabAdvice says how to give a cab to a train that has none. Notepad adds ".txt" to a name, and Windows hides that.
func cabAdvice(ld *content.Loader, dir content.File) string {
	for _, name := range cabFileNames {
		f, found := ld.Probe(dir, name+".txt")
		if found {
			return fmt.Sprintf("rename %s to %s", f.Name(), name)
		}
	}
	return "add a panel.animated or a panel2.cfg"
}

// cabFiles returns the cab files in a train's folder, in order of preference.
func cabFiles(ld *content.Loader, dir content.File) (files []content.File) {
	for _, name := range cabFileNames {
		if f, ok := ld.Probe(dir, name); ok {
			files = append(files, f)
		}
	}
	return files
}

// Names returns the names of the cab files in a train's folder, in order of preference.
func Names(ld *content.Loader, dir content.File) (names []string) {
	for _, f := range cabFiles(ld, dir) {
		names = append(names, f.Name())
	}
	return names
}

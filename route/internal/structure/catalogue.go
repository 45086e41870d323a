// Package structure keeps the objects that a route declares, and loads those that it uses.
package structure

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"footplate/content"
	"footplate/content/anim"
	"footplate/content/diag"
)

// The codes of findings about structures.
const (
	Unused   diag.Code = "unused-structure"
	Redefine diag.Code = "redefined-structure"
)

// defaults is where, in the built-in library, the objects that routes use undeclared are.
const defaults = "Railway/Object/Default/"

// Kind is one of the lists of structures, each of which has indices of its own. It is spelt as
// the command that declares them.
type Kind string

// The kinds.
const (
	Rail           Kind = "Rail"
	Ground         Kind = "Ground"
	WallL, WallR   Kind = "WallL", "WallR"
	DikeL, DikeR   Kind = "DikeL", "DikeR"
	FormL, FormR   Kind = "FormL", "FormR"
	FormCL, FormCR Kind = "FormCL", "FormCR"
	RoofL, RoofR   Kind = "RoofL", "RoofR"
	RoofCL, RoofCR Kind = "RoofCL", "RoofCR"
	CrackL, CrackR Kind = "CrackL", "CrackR"
	FreeObj        Kind = "FreeObj"
	Beacon         Kind = "Beacon"
	Weather        Kind = "Weather"
	Pole           Kind = "Pole"
	Signal         Kind = "Signal"
)

// A Key names a structure.
type Key struct {
	Kind  Kind
	Index int
	Rails int    // how many more rails than one a pole spans
	Name  string // in place of the rest, in a format that names its structures
}

// String spells the key as a route declares it.
func (k Key) String() string {
	switch k.Kind {
	case "":
		return fmt.Sprintf("the structure '%s'", k.Name)
	case Signal:
		return fmt.Sprintf("Signal(%d)", k.Index)
	case Pole:
		return fmt.Sprintf("Structure.Pole(%d;%d)", k.Rails, k.Index)
	}
	return fmt.Sprintf("Structure.%s(%d)", k.Kind, k.Index)
}

// An Entry is one declared or default object.
type Entry struct {
	File     content.File
	Declared diag.Pos     // zero for a default object
	Object   *anim.Object // set by Catalogue.Load; nil if it is unusable

	key           Key
	aspectLit     bool         // File is the head of a signal whose lamps are textures
	glow          content.File // of such a signal
	joined        bool         // it is a signal that is made of other entries
	heads, glares []*Entry     // of such a signal, by aspect; any may be nil
	used          bool
}

// A Catalogue is the structures of one route.
type Catalogue struct {
	Declarations map[diag.Pos]Key // what is declared at each place, whether or not its file is there
	ld           *content.Loader
	folder       *Folder        // nil if no file is to be looked for
	entries      map[Key]*Entry // nil for one whose file is missing
	builtIn      map[string]*Entry
	declared     []*Entry
	used         []*Entry // in order of first use
	standInNoted bool
}

// New returns an empty catalogue of objects in a folder. With no folder it only keeps track of
// what is declared.
func New(ld *content.Loader, objects *Folder) *Catalogue {
	return &Catalogue{ld: ld, folder: objects, entries: map[Key]*Entry{}, builtIn: map[string]*Entry{}, Declarations: map[diag.Pos]Key{}}
}

// Declare makes a key stand for the object at a path. An empty path stands for a missing object.
func (c *Catalogue) Declare(key Key, reference string, at diag.Pos) {
	if c.folder == nil || reference == "" {
		c.add(&Entry{key: key, Declared: at})
		return
	}
	file, ok := c.folder.Probe(reference)
	if !ok {
		file, ok = c.standInObject(reference, at)
	}
	if !ok {
		c.folder.Find(reference, at)
	}
	// OpenBVE was recorded laying the rail type before it in place of an absent null.b3d.
	if key.Kind == Rail && file.IsNullObject() && strings.EqualFold(path.Ext(reference), ".b3d") {
		c.ld.Warnf(at, diag.FileNotFound, "%s is not there, so the rail type before it goes on, as in OpenBVE; add an empty file of that name", reference)
		file = content.File{}
	}
	c.add(&Entry{key: key, File: file, Declared: at})
}

// DeclareIn is Declare for a path from a given folder, with no stand-in for a missing object.
func (c *Catalogue) DeclareIn(folder *Folder, key Key, reference string, at diag.Pos) {
	file, ok := folder.Find(reference, at)
	if ok {
		c.add(&Entry{key: key, File: file, Declared: at})
	}
}

func (c *Catalogue) add(e *Entry) {
	c.Declarations[e.Declared] = e.key
	old := c.entries[e.key]
	if !e.File.Exists() && c.folder != nil {
		c.entries[e.key] = old // a missing file leaves an earlier declaration standing
		return
	}
	if old != nil && old.File != e.File {
		earlier := fmt.Sprintf("line %d", old.Declared.Line)
		if old.Declared.File != e.Declared.File {
			earlier += " of " + old.Declared.File
		}
		label := "index"
		if e.key.Name != "" {
			label = "key"
		}
		c.ld.Warnf(e.Declared, Redefine, "%s is declared again, and this takes the place of %s everywhere; give one of them another %s", e.key, earlier, label)
	}
	c.entries[e.key] = e
	c.declared = append(c.declared, e)
}

// DefaultBackground returns the image behind a route that has none.
func DefaultBackground() (content.File, bool) {
	return content.Builtin().Find(defaults + "Background.jpg")
}

// Lookup returns a declared structure. The entry is nil if its file is missing, which has been reported.
func (c *Catalogue) Lookup(key Key) (e *Entry, declared bool) {
	e, declared = c.entries[key]
	return e, declared
}

// Loaded yields the structures that stand and have been loaded, in the order of their declarations.
func (c *Catalogue) Loaded() iter.Seq2[Key, *Entry] {
	return func(yield func(Key, *Entry) bool) {
		for _, e := range c.declared {
			if c.entries[e.key] == e && e.Object != nil && !yield(e.key, e) {
				return
			}
		}
	}
}

// Default returns one of the objects that routes use without declaring them, such as "Pole/1.b3d".
func (c *Catalogue) Default(name string) *Entry {
	e := c.builtIn[name]
	if e == nil {
		e = &Entry{}
		e.File, _ = content.Builtin().Find(defaults + name)
		c.builtIn[name] = e
	}
	return e
}

// Use marks an entry to be loaded. Those used first are loaded first.
func (c *Catalogue) Use(e *Entry) {
	if e == nil || e.used {
		return
	}
	e.used = true
	c.used = append(c.used, e)
	for _, part := range slices.Concat(e.heads, e.glares) {
		c.Use(part)
	}
}

// Files returns those of the structures that are declared.
func (c *Catalogue) Files() (files []content.File) {
	for _, e := range c.declared {
		if e.File.Exists() {
			files = append(files, e.File)
		}
	}
	return files
}

// Reload is Load with another loader. It returns the entries in use whose objects are new.
func (c *Catalogue) Reload(ld *content.Loader, unusedToo bool) map[*Entry]bool {
	before := make([]*anim.Object, len(c.used))
	for i, e := range c.used {
		before[i] = e.Object
	}
	c.ld = ld
	c.Load(unusedToo, func(int, int) {})
	changed := map[*Entry]bool{}
	for i, e := range c.used {
		if e.Object != before[i] {
			changed[e] = true
		}
	}
	return changed
}

// Load reads, in parallel, the objects that are used, and if asked the others too.
// progress is called after each, one call at a time.
func (c *Catalogue) Load(unusedToo bool, progress func(done, total int)) {
	wanted := c.used
	for _, e := range c.declared {
		if !e.used && unusedToo {
			c.ld.Notef(e.Declared, Unused, "%s is never placed; unless another route shares this line, it can go", e.key)
			wanted = append(wanted, e)
		}
	}
	var mu sync.Mutex
	done := 0
	content.Parallel(len(wanted), func(i int) {
		if e := wanted[i]; e.aspectLit {
			e.Object = c.litSignal(e)
		} else if !e.joined {
			e.Object = anim.Load(c.ld, e.File, e.Declared)
		}
		mu.Lock()
		defer mu.Unlock()
		done++
		progress(done, len(wanted))
	})
	for _, e := range c.used {
		if e.joined {
			e.Object = joinAspects(e)
		}
	}
}

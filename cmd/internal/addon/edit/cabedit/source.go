// Package cabedit turns what a cab designer does into lines of the cab's files: moving a part, giving
// it a pivot, calibrating a dial, lighting a lamp, adding a touch area. It needs no window.
//
// The files are the only model. The marks of a dial, for one, are read back from its formula.
// Places are in the coordinates of the cab's object: metres in the car, or for a flat panel its
// pixels with y negated.
package cabedit

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/content"
	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/train"
)

// ErrBuiltin says that a file is part of the program.
var ErrBuiltin = errors.New("the built-in train cannot be changed; start your own with: footplate new DIR --cab")

// Sources holds the text files of a cab as they were when it was loaded.
type Sources struct {
	loader *content.Loader // an empty one, with the train's encoding
	bve5   bool
	files  map[string]content.File // by their names in positions
	texts  map[string]*text
}

type text struct {
	path     string // on disk, or ""
	data     []byte
	encoding string
	bve5     bool // it is the panel or the parameters of a BVE 5 vehicle
	lines    []string
	sections []edit.Section
	elements map[[2]int]*edit.Element // by line and column; nil unless it is XML
}

func isBVE5(spec *train.Spec) bool { return spec.Stock.Performance != nil }

// NewSources returns the sources of a train that a loader has just read.
func NewSources(ld *content.Loader, spec *train.Spec) *Sources {
	s := &Sources{loader: ld.Fork(), bve5: isBVE5(spec), files: map[string]content.File{}, texts: map[string]*text{}}
	for _, f := range ld.Files() {
		s.files[f.String()] = f
	}
	s.keep(EyeFile(spec))
	if spec.Cab != nil {
		s.keep(spec.Cab.File)
	}
	return s
}

// keep reads a file, so that an edit can tell whether it has changed since.
func (s *Sources) keep(f content.File) {
	s.files[f.String()] = f
	s.text(f.String())
}

// open returns the file's document, unless it has changed since it was loaded.
func (t *text) open(step *edit.Step) (*edit.Document, error) {
	if t.path == "" {
		return nil, ErrBuiltin
	}
	d, err := step.OpenLoaded(t.path, t.data, t.encoding)
	if err == nil {
		d.HashComments = t.bve5
	}
	return d, err
}

func (s *Sources) text(name string) *text {
	t := s.texts[name]
	if t != nil {
		return t
	}
	t = &text{}
	s.texts[name] = t
	f := s.files[name]
	if !f.Exists() {
		return t
	}
	t.path, _ = f.OnDisk()
	t.data, _ = f.Read() // the loader has reported a failure
	t.encoding, t.bve5 = s.loader.EncodingOf(t.data), s.bve5 && !f.IsObject() && f.Ext() != ".xml"
	if t.bve5 && utf8.Valid(t.data) { // an old panel has no header to be known by
		t.encoding = "utf-8"
	}
	d, err := edit.Parse(name, t.data, t.encoding)
	if err != nil {
		return t
	}
	d.HashComments = t.bve5
	for _, line := range scan.Lines(d.Text()) {
		if t.bve5 {
			line = strings.Replace(line, "#", ";", 1) // which is the mark that names are found by
		}
		t.lines = append(t.lines, line)
	}
	if f.Ext() != ".xml" {
		t.sections = d.Sections()
		return t
	}
	t.elements = map[[2]int]*edit.Element{}
	root, _ := d.Root()
	for open := []*edit.Element{root}; root != nil && len(open) > 0; open = append(open[1:], open[0].Children...) {
		t.elements[[2]int{open[0].Line, open[0].Column}] = open[0]
	}
	return t
}

// Tell lets a history know what the files held, so that it refuses to edit any that differ.
func (s *Sources) Tell(h *edit.History) {
	h.Encoding = s.loader.Encoding()
	h.Forget()
	for _, t := range s.texts {
		if t.path != "" {
			h.Seen(t.path, t.data)
		}
	}
}

// A Block is the section, or the XML element, that describes a part or a touch area.
type Block struct {
	edit.Section
	Path    string // on disk; "" if the file is built in
	Comment string // what its author calls it, or ""

	at     diag.Pos // of the part, which under [Include] is the line of its file
	source *text
	xml    bool
}

// Block returns the block that a position is in.
func (s *Sources) Block(at diag.Pos) Block {
	t := s.text(at.File)
	b := Block{Path: t.path, at: at, source: t, xml: t.elements != nil}
	e := t.elements[[2]int{at.Line, at.Column}]
	after, _ := slices.BinarySearchFunc(t.sections, at.Line+1, func(s edit.Section, line int) int { return s.Line - line })
	if e != nil {
		b.Section = edit.Section{Name: e.Name, Line: e.Line}
		for _, child := range e.Children {
			b.Keys = append(b.Keys, edit.Key{Name: child.Name, Value: child.Text})
		}
	} else if after > 0 {
		b.Section = t.sections[after-1]
	}
	if !b.isBackground() { // the comment above that is about the whole file
		b.Comment = commentAt(t.lines, at.Line-1)
	}
	return b
}

// Is reports whether the block has a name, whatever its letter case.
func (b *Block) Is(name string) bool { return strings.EqualFold(b.Name, name) }

func (b *Block) isBackground() bool { return b.Is("This") || b.Is("Panel") }

// Same reports whether two blocks are the same lines.
func (b *Block) Same(other *Block) bool { return b.at == other.at }

// commentAt returns the comment that belongs to a line: on it, just above it, or just below it.
// Rules of dashes, and keys that are commented out, are passed over.
func commentAt(lines []string, index int) string {
	const farthest = 4 // lines above
	if index < 0 || index >= len(lines) {
		return ""
	}
	words, _ := comment(lines[index])
	for i := index - 1; words == "" && i >= max(index-farthest, 0); i-- {
		above, alone := comment(lines[i])
		if !alone {
			break
		}
		words = above
		if i < index-1 && strings.TrimSpace(lines[i+1]) == "" && (i == 0 || strings.TrimSpace(lines[i-1]) != "") {
			words = "" // it ends the section before, or heads the file
		}
	}
	if words == "" && index+1 < len(lines) && strings.HasPrefix(strings.TrimSpace(lines[index]), "[") {
		below, alone := comment(lines[index+1])
		if alone {
			return below
		}
	}
	return words
}

// comment returns the words of a line's comment, and whether there is nothing else on the line.
func comment(line string) (words string, alone bool) {
	mark := ";"
	if strings.HasPrefix(strings.TrimSpace(line), "<") {
		mark = "<!--"
	}
	code, words, _ := strings.Cut(line, mark)
	words = strings.TrimFunc(words, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`;-=*#_/~+<>,"`, c) })
	isFile := slices.Contains([]string{".b3d", ".csv", ".x", ".obj", ".animated"}, strings.ToLower(filepath.Ext(words)))
	if strings.ContainsAny(words, "=<") || strings.HasPrefix(words, "[") || isFile {
		words = ""
	}
	return strings.Join(strings.Fields(words), " "), strings.Trim(code, " \t,") == ""
}

// A writer changes the keys of one block. After its first error it does nothing.
type writer struct {
	Block
	document *edit.Document
	err      error
}

func (b Block) open(step *edit.Step) *writer {
	w := &writer{Block: b}
	w.document, w.err = b.source.open(step)
	return w
}

func (w *writer) set(key, value string) {
	switch {
	case w.err != nil:
	case w.xml:
		w.err = w.document.SetChild(w.Line, w.at.Column, key, value)
	default:
		w.err = w.document.SetKey(w.Line, key, value)
	}
}

// numbers returns a key's list, in which an old flat panel may have colons for commas.
func (b *Block) numbers(key string) mgl64.Vec3 {
	return edit.Vector(strings.ReplaceAll(b.Value(key), ":", ","))
}

func (w *writer) setNumbers(key string, xs ...float64) {
	old := w.Value(key)
	list := edit.Renumber(strings.ReplaceAll(old, ":", ","), xs...)
	if strings.Contains(old, ":") {
		list = strings.ReplaceAll(list, ",", ":")
	}
	w.set(key, list)
}

// spelling returns the one of a key's names that the block uses, or else the first.
func (b *Block) spelling(names ...string) string {
	return names[max(slices.IndexFunc(names, func(name string) bool { return b.Value(name) != "" }), 0)]
}

func (w *writer) remove(keys ...string) {
	for _, key := range keys {
		if w.err == nil && !w.xml {
			w.err = w.document.RemoveKey(w.Line, key)
		} else if w.err == nil && w.Value(key) != "" {
			var e *edit.Element
			e, w.err = w.document.Element(w.Line, w.at.Column)
			if child := e.Child(key); child != nil {
				w.err = w.document.RemoveElement(child.Line, child.Column)
			}
		}
	}
}

// Rename writes the comment above a section.
func (b Block) Rename(step *edit.Step, name string) error {
	w := b.open(step)
	switch {
	case w.err != nil:
		return w.err
	case b.xml || b.Is("Include"):
		return errors.New("only a section of its own can be named here; write a comment in a text editor")
	case b.Label != "" && b.Label != b.Comment:
		return errors.New("the line above this section holds another comment; change it in a text editor")
	}
	return w.document.SetLabel(b.Line, name)
}

// Remove takes a part or a touch area out of its file. The files that it names stay.
func (b Block) Remove(step *edit.Step) error {
	w := b.open(step)
	switch {
	case w.err != nil:
		return w.err
	case b.isBackground():
		return errors.New("a flat panel cannot do without this section")
	case b.xml:
		return w.document.RemoveElement(b.Line, b.at.Column)
	case b.Is("Include"):
		_, err := w.takeIncluded()
		return err
	}
	sections := w.document.Sections()
	next := slices.IndexFunc(sections, func(s edit.Section) bool { return s.Line > b.Line })
	if next >= 0 && strings.EqualFold(sections[next].Name, "StateChangeSound") {
		err := w.document.RemoveSection(sections[next].Line)
		if err != nil {
			return err
		}
	}
	return w.document.RemoveSection(b.Line)
}

// takeIncluded takes the part's file out of its [Include], and returns the file's name.
func (w *writer) takeIncluded() (string, error) {
	for _, k := range w.Keys {
		if k.Name == "" && strings.HasPrefix(lineFrom(w.document, w.at), k.Value) {
			return k.Value, w.document.Replace(w.at.Line, w.at.Column, k.Value, "")
		}
	}
	return "", edit.ErrChanged
}

// lineFrom returns the rest of a line from a position.
func lineFrom(d *edit.Document, at diag.Pos) string {
	for number, line := range scan.Lines(d.Text()) {
		if letters := []rune(line); number == at.Line && at.Column <= len(letters) {
			return string(letters[max(at.Column-1, 0):])
		}
	}
	return ""
}

// openObject is open for keys that only an [Object] has. A file under [Include] is given one.
func (b Block) openObject(step *edit.Step) *writer {
	w := b.open(step)
	if w.err != nil || !b.Is("Include") {
		return w
	}
	file, err := w.takeIncluded()
	if err != nil {
		w.err = err
		return w
	}
	position := edit.Vector(b.Value("Position"))
	keys := []edit.Key{{Name: "States", Value: file}, {Name: "Position", Value: edit.Numbers(position[:]...)}}
	w.Section = edit.Section{Name: "Object", Keys: keys}
	w.Line, w.err = w.document.AddSection("Object", b.Comment, keys...)
	return w
}

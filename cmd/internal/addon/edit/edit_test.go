package edit

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"footplate/content/diag"
	"footplate/content/scan"
)

const (
	sectionText = "; 運転台\n[Object]\n  States=針.csv ; 表示\n  position=0.50,1,2,,\n\n; Lamp\n[Object]\nStates = lamp.csv"
	xmlText     = "<openBVE>\n\t<!-- 表示 -->\n\t<Panel>\n\t\t<Touch>\n\t\t\t<Size> 1, 2 </Size> <!-- 針 -->\n\t\t\t<Command/>\n\t\t</Touch>\n\t</Panel>\n</openBVE>\n"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestEditsChangeTheFewestCharacters(t *testing.T) {
	for _, c := range []struct {
		text, old, with string
		change          func(*Document) error
	}{
		{sectionText, "0.50,1,2", "0.50,-1.25,2", func(d *Document) error { return d.SetKey(2, "Position", Renumber("0.50,1,2", 0.5, -1.25, 2)) }},
		{sectionText, "針.csv", "a.csv", func(d *Document) error { return d.SetKey(2, "states", "a.csv") }},
		{sectionText, ",,\n", ",,\n  A=b\n", func(d *Document) error { return d.SetKey(2, "A", "b") }},
		{sectionText, "lamp.csv", "lamp.csv\nA = b", func(d *Document) error { return d.SetKey(7, "A", "b") }},
		{sectionText, "  States=針.csv ", "", func(d *Document) error { return d.RemoveKey(2, "States") }},
		{sectionText, "\n; Lamp\n[Object]\nStates = lamp.csv", "", func(d *Document) error { return d.RemoveSection(7) }},
		{sectionText, "Lamp", "Door lamp", func(d *Document) error { return d.SetLabel(7, "Door\nlamp") }},
		{xmlText, "1, 2", "a &lt; b", func(d *Document) error { return d.SetChild(4, 3, "size", "a < b") }},
		{xmlText, "<Command/>", "<Command>x</Command>", func(d *Document) error { return d.SetChild(4, 0, "Command", "x") }},
		{xmlText, "\t\t\t<Command/>\n", "", func(d *Document) error { return d.RemoveElement(6, 0) }},
		{xmlText, "</Touch>", "</Touch>\n\t\t<A>\n\t\t\t<B>c</B>\n\t\t</A>", func(d *Document) error { return d.AddElement(3, 0, NewElement("A", Key{"B", "c"})) }},
		{"10, .Rail 1;$Rnd(1;2), .Curve 600", "600", "650", func(d *Document) error { return d.Replace(1, 31, "600", "650") }},
	} {
		d := must(Parse("f", []byte(c.text), ""))
		if err := c.change(d); err != nil || string(d.Bytes()) != strings.Replace(c.text, c.old, c.with, 1) {
			t.Errorf("%q to %q gave %q, %v", c.old, c.with, d.Bytes(), err)
		}
	}
}

func TestWhatCannotBeWrittenChangesNothing(t *testing.T) {
	const text = "[A]\nB = $Rnd(1,5)\nC = \xe9\x81\n"
	d := must(Parse("f", []byte(text), "windows-1252"))
	for i, err := range []error{d.SetKey(1, "B", "2"), d.Replace(2, 5, "3", "4"), d.Replace(2, 10, "1", "4")} {
		if !errors.Is(err, ErrDirective) {
			t.Errorf("edit %d of a directive gave %v", i, err)
		}
	}
	if d.SetKey(1, "C", "針") == nil || d.SetKey(1, "C", "a;b") == nil || !errors.Is(d.Replace(3, 1, "D", "E"), ErrChanged) || string(d.Bytes()) != text {
		t.Errorf("a bad edit was taken: %q", d.Bytes())
	}
}

// moveTo returns the change that gives the first section of a file a position.
func moveTo(path string, x float64) func(*Step) error {
	return func(s *Step) error {
		d, err := s.Open(path)
		if err != nil {
			return err
		}
		return d.SetKey(2, "Position", Number(x))
	}
}

func savedSections(t *testing.T, mode os.FileMode) (path string) {
	path = filepath.Join(t.TempDir(), "panel.animated")
	must(0, os.WriteFile(path, []byte(sectionText), mode))
	return path
}

func TestAFileChangedOutsideIsNotOverwritten(t *testing.T) {
	path, h := savedSections(t, 0o666), History{}
	dir := filepath.Dir(path)
	other := filepath.Join(dir, "new", "b")
	must(0, h.Do("move", func(s *Step) error { return errors.Join(s.Put(other, []byte("b")), moveTo(path, 1)(s)) }))
	written, begun := must(os.ReadFile(path)), h.Begin("move")
	must(0, moveTo(path, 2)(begun))
	must(0, os.WriteFile(path, []byte("theirs"), 0o666))
	_, undoing := h.Undo()
	for _, err := range []error{begun.Write(), undoing, h.Do("move", moveTo(path, 3))} {
		if !errors.Is(err, ErrChanged) || string(must(os.ReadFile(path))) != "theirs" || len(must(os.ReadFile(other))) != 1 {
			t.Errorf("got %v", err)
		}
	}
	must(0, os.WriteFile(path, written, 0o666))
	must(h.Undo())
	if string(must(os.ReadFile(path))) != sectionText || len(must(os.ReadDir(dir))) != 1 {
		t.Error("one undo did not take back the whole step, with its new folder")
	}
}

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	path := savedSections(t, 0o444)
	err := new(History).Do("move", moveTo(path, 1))
	if !errors.Is(err, ErrReadOnly) || string(must(os.ReadFile(path))) != sectionText {
		t.Errorf("got %v", err)
	}
}

func TestARunOfStepsKeepsEachVersionOnce(t *testing.T) {
	path, h := savedSections(t, 0o666), History{}
	for x := range 2 {
		h.Seen(path, must(os.ReadFile(path)))
		must(0, h.Do("move", moveTo(path, float64(x))))
	}
	first, second := h.done[0].changed[0], h.done[1].changed[0]
	if &first.after.data[0] != &second.before.data[0] || first.document != nil {
		t.Error("the text between two steps is kept more than once")
	}
}

func TestEveryEncodingThatLoadsCanBeEdited(t *testing.T) {
	d := must(Parse("a", []byte("\x82 x"), "cp850"))
	must(0, d.Replace(1, 3, "x", "ü"))
	if string(d.Bytes()) != "\x82 \x81" {
		t.Errorf("got %q", d.Bytes())
	}
}

// randomEdit makes one edit to each document, and checks it with the loaders' own readers.
func randomEdit(t *testing.T, r *rand.Rand, sections, panel *Document) error {
	key, value := []string{"States", "Position", "Layer"}[r.IntN(3)], fmt.Sprint("表ソ", r.IntN(99))
	all := sections.Sections()
	var err error
	if n := r.IntN(5); n == 0 || len(all) == 0 {
		_, err = sections.AddSection("Object", value, Key{key, value})
	} else if i := r.IntN(len(all)); n == 1 {
		err = sections.RemoveSection(all[i].Line)
	} else if n == 2 {
		err = sections.RemoveKey(all[i].Line, key)
	} else {
		err = sections.SetKey(all[i].Line, key, value)
		found := false
		for _, e := range scan.Sections(&diag.List{}, "", sections.Text())[i].Entries {
			found = found || strings.EqualFold(e.Key, key) && e.Value == value
		}
		if !found {
			t.Fatalf("%s = %s is not read from %q", key, value, sections.Text())
		}
	}
	elements := must(panel.elements())
	e := elements[r.IntN(len(elements))]
	switch n := r.IntN(3); {
	case n == 0 && e != elements[0]:
		return errors.Join(err, panel.RemoveElement(e.Line, e.Column))
	case n == 1:
		return errors.Join(err, panel.AddElement(e.Line, e.Column, NewElement("Touch", Key{key, value})))
	}
	err = errors.Join(err, panel.SetChild(e.Line, e.Column, key, value))
	if got := must(panel.Element(e.Line, e.Column)).Child(key); got == nil || got.Text != value {
		t.Fatalf("%s = %s is not read from %q", key, value, panel.Text())
	}
	return err
}

func TestAnyEditsUndoneRestoreEveryByte(t *testing.T) {
	for _, c := range []struct {
		name  string
		codec encoding.Encoding
	}{
		{"", unicode.UTF8}, {"shift_jis", unicode.UTF8BOM}, {"shift_jis", japanese.ShiftJIS},
		{"", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)}, {"", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
	} {
		for seed := range uint64(6) {
			r, end, dir := rand.New(rand.NewPCG(seed, 1)), []string{"\n", "\r\n"}[seed%2], t.TempDir()
			paths := []string{filepath.Join(dir, "panel.animated"), filepath.Join(dir, "panel.xml")}
			for i, text := range []string{sectionText, xmlText} {
				os.WriteFile(paths[i], must(c.codec.NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", end)))), 0o666)
			}
			onDisk := func() []byte { return append(must(os.ReadFile(paths[0])), must(os.ReadFile(paths[1]))...) }
			h, states := History{Encoding: c.name}, [][]byte{onDisk()}
			for range 20 {
				var err error
				done, undone := h.Steps()
				if n := r.IntN(6); n == 0 && done > 0 {
					_, err = h.Undo()
				} else if n == 1 && undone > 0 {
					_, err = h.Redo()
				} else {
					err = h.Do("edit", func(s *Step) error { return randomEdit(t, r, must(s.Open(paths[0])), must(s.Open(paths[1]))) })
					if after, _ := h.Steps(); after > done {
						states = append(states[:after], onDisk())
					}
				}
				done, _ = h.Steps()
				text := string(must(c.codec.NewDecoder().Bytes(must(os.ReadFile(paths[1])))))
				if err != nil || !bytes.Equal(onDisk(), states[done]) || strings.ContainsAny(strings.ReplaceAll(text, end, ""), "\r\n\ufffd") {
					t.Fatalf("%v, seed %d: %v; the files hold %q", c.codec, seed, err, onDisk())
				}
			}
			for done, _ := h.Steps(); done > 0; done-- {
				must(h.Undo())
			}
			if !bytes.Equal(onDisk(), states[0]) {
				t.Errorf("%v, seed %d: undoing all left %q", c.codec, seed, onDisk())
			}
		}
	}
}

func TestBytesThatDoNotSurviveDecodingAreKept(t *testing.T) {
	const text = "; \xfa\x4a \x87\x90 \x80\xff\r\n[A]\r\nB = 1\r\n\x1a" // signs that Shift_JIS has twice, and junk
	d := must(Parse("f", []byte(text), "shift_jis"))
	if err := d.SetKey(2, "C", "2"); err != nil || string(d.Bytes()) != strings.Replace(text, "\x1a", "C = 2\r\n\x1a", 1) {
		t.Errorf("got %q, %v", d.Bytes(), err)
	}
}

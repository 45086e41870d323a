package lang

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"footplate/cmd/internal/system/userfile"
)

//go:embed languages
var builtin embed.FS

const (
	version     = 1 // of a language's file
	extension   = ".toml"
	largestFile = 4 << 20
)

// A file is what a language's file holds. The TOML names are a stored format.
type file struct {
	Version     int               `toml:"version"`
	Name        string            `toml:"name"`
	EnglishName string            `toml:"english_name"`
	Font        string            `toml:"font"`
	Texts       map[Phrase]string `toml:"texts"`
	Counts      map[Phrase]forms  `toml:"counts"`
}

// A Folder holds the user's own language files, which add languages and correct the built-in ones.
// The empty Folder has none.
type Folder string

// Tags lists the languages, English first.
func (dir Folder) Tags() []language.Tag {
	entries, _ := builtin.ReadDir("languages")
	own, _ := os.ReadDir(string(dir)) // with no folder there are none
	tags := []language.Tag{English.Tag}
	for _, e := range slices.Concat(entries, own) {
		tag, ok := tagOfFile(e.Name())
		if ok && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

func tagOfFile(name string) (language.Tag, bool) {
	stem, found := strings.CutSuffix(strings.ToLower(name), extension)
	tag, err := language.Parse(stem)
	return tag, found && err == nil
}

// Path returns where the user's file for a language is, or would be.
func (dir Folder) Path(tag language.Tag) string {
	own, _ := os.ReadDir(string(dir))
	for _, e := range own {
		named, ok := tagOfFile(e.Name())
		if ok && named == tag {
			return filepath.Join(string(dir), e.Name())
		}
	}
	return filepath.Join(string(dir), tag.String()+extension)
}

// Match returns the language that suits the first of some names that any suits. A name is a tag, such
// as de-CH, or a locale, such as zh_TW.UTF-8. If none is suited, it returns English and false.
func (dir Folder) Match(names ...string) (language.Tag, bool) {
	tags := dir.Tags()
	matcher := language.NewMatcher(tags)
	for _, name := range names {
		end := strings.IndexAny(name+".", ".@")
		wanted, err := language.Parse(name[:end])
		_, i, confidence := matcher.Match(wanted)
		if err == nil && confidence >= language.High && sameBase(wanted, tags[i]) {
			return tags[i], true
		}
	}
	return English.Tag, false
}

func sameBase(a, b language.Tag) bool {
	first, _ := a.Base()
	second, _ := b.Base()
	return first == second
}

// BuiltinFile returns the text of a built-in language's file, or nil.
func BuiltinFile(tag language.Tag) []byte {
	data, _ := builtin.ReadFile("languages/" + tag.String() + extension)
	return data
}

// Load returns a language: the built-in entries, with the user's over them. It always returns what
// can be used. The error names the file and line of the first thing that cannot.
func (dir Folder) Load(tag language.Tag) (*Language, error) {
	l := &Language{Tag: tag, texts: map[Phrase]string{}, counts: map[Phrase]forms{}}
	if tag == English.Tag {
		l.Name = English.Name
	}
	err := l.add(tag.String()+extension, BuiltinFile(tag))
	if dir != "" {
		path := dir.Path(tag)
		data, unread := userfile.ReadPlain(path, largestFile)
		if !errors.Is(unread, fs.ErrNotExist) {
			err = cmp.Or(err, unread, l.add(path, userfile.Text(data)))
		}
	}
	l.Name = cmp.Or(l.Name, tag.String())
	l.EnglishName = cmp.Or(l.EnglishName, l.Name)
	return l, err
}

// add puts a file's entries in place of those that the language has, but for any with the wrong arguments.
func (l *Language) add(path string, data []byte) (err error) {
	f, err := parse(path, data)
	if err != nil {
		return err
	}
	l.Name, l.EnglishName, l.Font = cmp.Or(f.Name, l.Name), cmp.Or(f.EnglishName, l.EnglishName), cmp.Or(f.Font, l.Font)
	usable := func(p Phrase, fault error) bool {
		if fault != nil && err == nil {
			before, _, _ := bytes.Cut(data, fmt.Appendf(nil, "%q", p))
			err = fmt.Errorf("%s:%d: the entry for %q %w", path, 1+bytes.Count(before, []byte("\n")), p, fault)
		}
		return fault == nil
	}
	for _, p := range slices.Sorted(maps.Keys(f.Texts)) {
		if f.Texts[p] != "" && usable(p, checkArguments(p, f.Texts[p], "")) {
			l.texts[p] = f.Texts[p]
		}
	}
	for _, p := range slices.Sorted(maps.Keys(f.Counts)) {
		if usable(p, f.Counts[p].check(p)) {
			l.counts[p] = f.Counts[p]
		}
	}
	return err
}

func parse(path string, data []byte) (f file, err error) {
	err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&f)
	if f.Version > version {
		return f, fmt.Errorf("%s: %w", path, userfile.NewerError{Version: f.Version, Known: version})
	}
	unknown, isUnknown := errors.AsType[*toml.StrictMissingError](err)
	if isUnknown {
		line, _ := unknown.Errors[0].Position()
		return f, fmt.Errorf("%s:%d: this key has no place here; entries go under [texts] or [counts]", path, line)
	}
	fault, isPlaced := errors.AsType[*toml.DecodeError](err)
	if isPlaced {
		line, _ := fault.Position()
		return f, fmt.Errorf("%s:%d: %w", path, line, err)
	}
	if err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

func (f forms) check(p Phrase) (err error) {
	if f.Other == "" {
		return errors.New(`needs the form "other"`)
	}
	for _, text := range f.all() {
		if text != "" {
			err = cmp.Or(err, checkArguments(p, text, countName))
		}
	}
	return err
}

// checkArguments returns an error unless a translation has just the arguments of its phrase. It may lack the optional one.
func checkArguments(p Phrase, text, optional string) error {
	wanted, found := p.Arguments(), appendArguments(nil, text)
	for _, name := range found {
		if !slices.Contains(wanted, name) {
			return fmt.Errorf("has {%s}, which the English has not", name)
		}
	}
	for _, name := range wanted {
		if name != optional && !slices.Contains(found, name) {
			return fmt.Errorf("lacks {%s}", name)
		}
	}
	return nil
}

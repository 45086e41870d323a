package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"footplate/cmd/internal/config"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/system/editor"
	"footplate/cmd/internal/system/userfile"
	"footplate/cmd/internal/wording/lang"
	"footplate/content/diag"
)

// UseLanguage puts every screen into the language that the settings name. If that cannot be drawn,
// English is used. The error says what the user can do about that, or about a fault in their own file.
func UseLanguage(store *config.Store) error {
	l, err := loadLanguage(store)
	lang.Use(l)
	return err
}

func loadLanguage(store *config.Store) (*lang.Language, error) {
	tag, unknown := store.LanguageTag()
	l, err := store.Languages().Load(tag)
	if !canDraw(l) {
		return lang.English, fmt.Errorf("no font on this computer can show %s, so English is used; install %s, and start Footplate again",
			l.EnglishName, cmp.Or(l.Font, "one that can"))
	}
	return l, cmp.Or(unknown, err)
}

// canDraw tries a few of a language's words, since a font may have only some of its scripts.
func canDraw(l *lang.Language) bool {
	return ui.CanDraw(l.Name + l.Text("Settings") + l.Text("Close the doors and depart"))
}

// languagePage is the choice of a language.
type languagePage struct {
	tags, names []string // of the languages on offer, read when the page is first shown
	err         error    // what is wrong with the chosen one
}

func (p *languagePage) read(store *config.Store) {
	_, err := loadLanguage(store)
	*p = languagePage{tags: []string{""}, names: []string{""}, err: err}
	for _, tag := range store.Languages().Tags() {
		l, _ := store.Languages().Load(tag) // a fault is shown once the language is chosen
		name := l.Name
		if !canDraw(l) {
			name = l.EnglishName
		}
		p.tags, p.names = append(p.tags, tag.String()), append(p.names, name)
	}
}

func (o *Screen) language(s *screen.Stage, r *ui.Rect) {
	c, p := s.UI, &o.languages
	if p.tags == nil {
		p.read(o.store)
	}
	p.names[0] = c.Text("The system's")
	chosen := o.store.Language
	if chosen != "" {
		tag, _ := o.store.LanguageTag()
		chosen = tag.String()
	}
	if ui.Choose(c, r.Row(), c.Text("Language of the screens"), &chosen, p.tags, p.names...) {
		o.store.Language = chosen
		p.err = UseLanguage(o.store)
	}
	if p.err != nil {
		c.Paragraph(r, p.err.Error(), ui.Style{Colour: ui.Warning})
		r.CutTop(ui.Gap)
	}
	c.Paragraph(r, c.Text("The translations were made by a language model. Each is one file, which you can correct, or copy to add a language."), ui.Style{Colour: ui.Muted})
	r.CutTop(ui.Gap)
	row := r.Row()
	if c.Button(c.FootButton(&row, c.Text("Read the files again"))) {
		p.read(o.store)
		p.err = UseLanguage(o.store)
	}
	c.Disable(o.store.Languages() == "" || lang.Current().Tag == lang.English.Tag)
	if c.Button(c.FootButton(&row, c.Text("Correct this translation…"))) {
		p.err = editLanguage(s, o.store.Languages())
	}
	c.Disable(false)
}

// editLanguage opens the user's file for the language in use, which begins as a copy of the built-in one.
func editLanguage(s *screen.Stage, dir lang.Folder) error {
	tag := lang.Current().Tag
	path := dir.Path(tag)
	_, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = userfile.Write(path, lang.BuiltinFile(tag))
	}
	if err != nil {
		return err
	}
	s.Toast(path)
	return editor.Open(diag.Pos{File: path, Line: 1})
}

package assist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"footplate/content"
	"footplate/content/anim"
	"footplate/content/help"
)

// ItemKind says what a completion is.
type ItemKind uint8

// The kinds of completion.
const (
	CommandItem ItemKind = iota
	VariableItem
	WordItem
	EntryItem
	FileItem
	FolderItem
)

// An Item is something that may be typed.
type Item struct {
	Text   string
	Kind   ItemKind
	Detail string // one line
	Help   string // in Markdown
}

// Complete returns what may be typed at a cursor, in the order in which it is best shown. Each item
// takes the place of the span.
func (x *Index) Complete(cursor int) (help.Span, []Item) {
	p, within := x.statementAt(cursor)
	name := help.Span{From: cursor, To: cursor}
	scope := ""
	if p.n >= 0 {
		scope = p.statement().Scope
	}
	if within {
		s := p.statement()
		f, inField := p.fieldAt(cursor)
		switch {
		case s.Kind == help.Comment || s.Kind == help.Position:
			return name, nil
		case inField:
			return x.completeField(f, cursor)
		case !s.Name.Holds(cursor) && s.Name.From < s.Name.To:
			return name, nil
		}
		name.From = min(s.Name.From, cursor)
	}
	from, offers := x.subject.format.Names(scope, name.Of(x.own.text))
	name.From += from
	items := make([]Item, len(offers))
	for i, o := range offers {
		items[i] = Item{o.Text, CommandItem, x.signature(o.Topic, x.subject.format.Punctuate).Label, o.Topic.Text}
	}
	// Editors close a bracket as it is opened, and a name brings its own.
	if rest := x.own.text[cursor:]; name.From < cursor && rest != "" && slices.Contains([]string{"[]", "<>"}, x.own.text[name.From:name.From+1]+rest[:1]) {
		name.To++
	}
	return name, items
}

func (x *Index) completeField(f field, cursor int) (help.Span, []Item) {
	typed := help.Span{From: f.span.From, To: cursor}
	typed.From = typed.Trim(f.text).From
	var items []Item
	switch {
	case f.arg.Formula:
		word := wordAt(f.text, f.span, cursor)
		word.To = cursor
		return word, x.formulaItems(word.Of(f.text))
	case f.arg.Files.Kinds != 0:
		folder := strings.LastIndexAny(typed.Of(f.text), `\/`) + 1
		items = x.fileItems(f, typed.Of(f.text)[:folder])
		typed.From += folder
	case len(f.arg.Lists) > 0:
		items = x.entryItems(f)
	}
	for _, w := range f.arg.Words {
		items = append(items, Item{Text: w.Text, Kind: WordItem, Detail: w.Meaning})
	}
	if f.arg.Quoted && !strings.Contains(f.span.Of(f.text), "'") {
		for i := range items {
			items[i].Text = "'" + items[i].Text
			if items[i].Kind != FolderItem { // a folder's name is not the end of the path
				items[i].Text += "'"
			}
		}
	}
	return typed, items
}

func (x *Index) formulaItems(typed string) (items []Item) {
	if typed != "" && typed[0] <= '9' {
		return nil
	}
	for _, t := range anim.FormulaHelp() {
		items = append(items, Item{t.Name, VariableItem, x.signature(t, inFormula).Label, t.Text})
	}
	return items
}

// entryItems offers each key that the route declares in a field's lists, with what it stands for.
func (x *Index) entryItems(f field) (items []Item) {
	seen, qualifier := map[string]int{}, f.qualifier()
	for _, list := range f.arg.Lists {
		for _, p := range x.declared[list] {
			key, at := p.declaredKey()
			written, fits := strings.CutPrefix(key, qualifier)
			if strings.EqualFold(written, at.Of(p.text)) {
				written = at.Of(p.text)
			}
			if i, known := seen[key]; known && items[i].Help == list { // a later declaration takes its place
				items[i].Detail = p.summary()
			} else if !known && fits && p != f.place {
				seen[key] = len(items)
				items = append(items, Item{written, EntryItem, p.summary(), list})
			}
		}
	}
	numbers := make(map[string]int, len(items))
	for i := range items {
		numbers[items[i].Text], _ = strconv.Atoi(items[i].Text)
		items[i].Help = ""
	}
	slices.SortStableFunc(items, func(a, b Item) int { return cmp.Compare(numbers[a.Text], numbers[b.Text]) })
	return items
}

// fileItems offers the folders, and the files of the right kinds, in the folder that has been typed.
func (x *Index) fileItems(f field, typed string) (items []Item) {
	if !x.root.Exists() {
		return nil
	}
	dir, separator := x.folder(f), `\`
	if strings.HasSuffix(typed, "/") {
		separator = "/"
	}
	if typed != "" {
		dir, _ = dir.Find(cmp.Or(x.onDisk(dir, typed), typed))
	}
	for _, inner := range dir.List() {
		name := x.nameOf(inner)
		switch {
		case strings.HasPrefix(name, ".") || inner == f.file:
		case inner.IsDir() && f.arg.Files.Kinds == help.Train:
			items = append(items, Item{Text: name, Kind: FileItem})
		case inner.IsDir():
			items = append(items, Item{Text: name + separator, Kind: FolderItem})
		case kindsOf(inner)&f.arg.Files.Kinds != 0:
			items = append(items, Item{Text: name, Kind: FileItem})
		}
	}
	return items
}

// nameOf returns a file's name as it is written. One that is not UTF-8 is in the add-on's encoding.
func (x *Index) nameOf(f content.File) string {
	if utf8.ValidString(f.Name()) {
		return f.Name()
	}
	return x.ld.Decode([]byte(f.Name()))
}

// onDisk returns a path in the add-on's encoding if only that spelling exists, or else "".
func (x *Index) onDisk(dir content.File, path string) string {
	if _, ok := dir.Find(path); ok {
		return ""
	}
	encoded, _ := x.ld.Encode(strings.ReplaceAll(path, `\`, "/"))
	return encoded
}

func kindsOf(f content.File) (kinds help.FileKind) {
	switch f.Ext() {
	case ".wav", ".flac", ".mp3":
		return help.Sound
	case ".xml":
		return help.XML
	case content.PluginExtension:
		return help.Script
	case ".txt":
		return help.Part | help.Text
	case ".csv", ".rw", ".include", ".inc":
		kinds = help.Part
	}
	if f.IsObject() {
		kinds |= help.Object
	}
	if f.IsImage() {
		kinds |= help.Image
	}
	return kinds
}

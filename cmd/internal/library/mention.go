package library

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
)

// mayBeRead reports whether anything else in the library might read an add-on's files or name its
// train. To do so it must spell out the name of one of the add-on's own folders or routes, and
// seeking those in text is many times quicker than loading it. In any doubt the answer is yes.
func (w *work) mayBeRead(a *AddOn) bool {
	var others []string
	shared := map[string]bool{} // the folders that hold a file which is not the add-on's
	err := fs.WalkDir(w.root.FS(), ".", func(file string, e fs.DirEntry, err error) error {
		switch _, own := a.Files[file]; {
		case err != nil || e.IsDir() && file != ownFolder:
			return cmp.Or(err, w.ctx.Err())
		case e.IsDir():
			return fs.SkipDir
		case !e.Type().IsRegular():
			return errors.ErrUnsupported // a link may lead anywhere, under any name
		case !own:
			others = append(others, file)
			for dir := path.Dir(file); !shared[dir]; dir = path.Dir(dir) {
				shared[dir] = true
			}
		}
		return nil
	})
	names, told := a.telltales(shared)
	if err != nil || !told {
		return true
	}
	return slices.ContainsFunc(others, func(file string) bool { return w.ctx.Err() != nil || w.mentions(file, names) })
}

// telltales returns names, in lower case, of which any reference to the add-on's files holds one.
// There are none for a file that could be read without being named, or whose name has more than
// one encoding.
func (a *AddOn) telltales(shared map[string]bool) (names []string, ok bool) {
	for file := range a.Files {
		parts, lower := strings.Split(file, "/"), strings.ToLower(file)
		if strings.HasPrefix(lower, "documents/") {
			continue
		}
		depth := 1 // of the first folder that is not implied, as Train and Railway/Object are
		if strings.HasPrefix(lower, "railway/") {
			depth = 2
		}
		for depth < len(parts)-1 && shared[path.Join(parts[:depth+1]...)] {
			depth++
		}
		if depth >= len(parts)-1 && !strings.HasPrefix(lower, "railway/route/") {
			return nil, false
		}
		name := strings.ToLower(parts[min(depth, len(parts)-1)])
		if strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune("&'", r) }) {
			return nil, false
		}
		names = append(names, name)
	}
	return union(names, nil), true
}

// mentions reports whether a file holds any of some names as a whole word, or may.
func (w *work) mentions(file string, names []string) bool {
	const largest = 256 << 20
	media := []string{".bmp", ".png", ".jpg", ".jpeg", ".gif", ".dds", ".tga", ".wav", ".flac", ".mp3", ".pdf", ".dll", ".zip", ".7z", ".rar"}
	if slices.Contains(media, strings.ToLower(path.Ext(file))) {
		return false
	}
	if info, err := w.root.Stat(file); err != nil || info.Size() > largest {
		return true
	}
	data, err := w.root.ReadFile(file)
	if err != nil || bytes.HasPrefix(data, []byte("xof ")) && bytes.Contains(data[:min(len(data), 12)], []byte("zip")) { // a compressed object
		return true
	}
	text := data[:0]
	for _, b := range data {
		if 'A' <= b && b <= 'Z' {
			text = append(text, b-'A'+'a')
		} else if b != 0 { // as every other byte of UTF-16 is
			text = append(text, b)
		}
	}
	return slices.ContainsFunc(names, func(name string) bool { return hasWord(text, []byte(name)) })
}

func hasWord(text, word []byte) bool {
	letter := func(i int) bool { return i >= 0 && i < len(text) && 'a' <= text[i] && text[i] <= 'z' }
	for at := 0; ; at++ {
		i := bytes.Index(text[at:], word)
		if i < 0 {
			return false
		}
		if at += i; !letter(at-1) && !letter(at+len(word)) {
			return true
		}
	}
}

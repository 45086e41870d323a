package needs

import (
	"path"
	"slices"
	"strings"

	"footplate/content"
)

// A target is a path that leads to some leaving files: a file's own, or one from which theirs are made.
type target struct {
	path  string // in lower case
	files []*file
	train bool // it is the folder of a train that goes
	value bool // it has no extension, so it counts only where a value is written
}

// An ending is the last few names of some targets' paths. Many paths end alike, and share one.
type ending struct {
	name     string    // the first of those names
	mentions []mention // what a text that spells no more than this may mean
	longer   []ending  // those with one more folder
}

// endingCalled returns the ending in a list that has some name, which it adds if there is none.
// Each name is kept once, so that those of folders stay in the processor's cache.
func (t *targets) endingCalled(list *[]ending, name string) *ending {
	i := slices.IndexFunc(*list, func(e ending) bool { return e.name == name })
	if i < 0 {
		if t.names[name] == "" {
			t.names[name] = strings.Clone(name)
		}
		i = len(*list)
		*list = append(*list, ending{name: t.names[name]})
	}
	return &(*list)[i]
}

// targets holds those that one kind of file can name, by the hash of the last word of each.
type targets struct {
	all    []*target
	byWord map[uint32][]ending
	names  map[string]string
	filter [1 << filterBits]bool // is set for the top bits of each of those hashes
	// encodings are all in which one of the paths that are not ASCII can be written.
	encodings []string
}

const filterBits = 18

func (t *targets) add(each *target) {
	t.all = append(t.all, each)
	name := path.Base(each.path)
	for name != "" && step(0, name[len(name)-1]) == 0 { // as the bracket that ends "Unit (red)"
		name = name[:len(name)-1]
	}
	if name == "" {
		return
	}
	var hash uint32
	for _, c := range []byte(name) {
		hash = step(hash, c)
	}
	list := t.byWord[hash]
	e := t.endingCalled(&list, name)
	t.byWord[hash], t.filter[hash>>(32-filterBits)] = list, true
	for dir := path.Dir(each.path); ; dir = path.Dir(dir) {
		e.mentions = append(e.mentions, mention{target: each, start: dir})
		if dir == "." {
			return
		}
		e = t.endingCalled(&e.longer, strings.TrimRight(path.Base(dir), ". "))
	}
}

// aim works out the targets.
func (s *search) aim() {
	for k := object; k < kinds; k++ {
		s.targets[k] = &targets{byWord: map[uint32][]ending{}, names: map[string]string{}}
	}
	var foreign []string
	trains := map[string]bool{}
	for _, f := range s.all {
		if f.standsForTrain() {
			trains[path.Dir(f.lower)] = true
		}
		if !f.leaving {
			continue
		}
		own := []*file{f}
		for _, t := range s.targets[object:] {
			t.add(&target{path: f.lower, files: own})
		}
		if isImage(f.lower) { // a panel may leave out the extension
			s.targets[settings].add(&target{path: stem(f.lower), files: own, value: true})
		} else if path.Ext(f.lower) == content.PluginExtension { // it stands in for a native plug-in
			s.targets[settings].add(&target{path: stem(f.lower) + ".dll", files: own})
		}
		for name := range strings.SplitSeq(f.path, "/") {
			if !isASCII(name) {
				foreign = append(foreign, name)
			}
		}
	}
	for dir := range trains {
		leaving := slices.DeleteFunc(slices.Clone(s.under(dir)), func(f *file) bool { return !f.leaving })
		if len(leaving) > 0 && !s.Update { // a route may run it as another train
			s.targets[settings].add(&target{path: dir, files: leaving, value: true})
		}
	}
	for dir := range s.trains {
		s.targets[route].add(&target{path: dir, train: true})
	}
	s.aimAtSignals()
	encodings := encodingsOf(foreign)
	for _, t := range s.targets[object:] {
		t.encodings = encodings
	}
}

// aimAtSignals adds the objects that have numbered images beside them. A route may name one as a
// signal, with or without its extension, and so read the images too.
func (s *search) aimAtSignals() {
	parts := map[string][]*file{} // by the path that names them
	for _, image := range s.all {
		if !isImage(image.lower) {
			continue
		}
		for name := stem(image.lower); name != "" && isDigit(name[len(name)-1]); {
			name = name[:len(name)-1]
			for _, extension := range []string{".x", ".csv", ".b3d"} {
				bare := strings.TrimRight(name, " ")
				for _, head := range s.files[bare+extension] {
					for _, f := range []*file{head, image} {
						if f.leaving && (head.leaving || !s.Update) { // an updated signal has only its new images
							parts[bare] = append(parts[bare], f)
							parts[head.lower] = append(parts[head.lower], f)
						}
					}
				}
			}
		}
	}
	for name, files := range parts {
		s.targets[route].add(&target{path: name, files: files})
	}
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func isImage(lower string) bool {
	switch path.Ext(lower) {
	case ".bmp", ".png", ".gif", ".jpg", ".jpeg", ".tga", ".dds", ".tif", ".tiff":
		return true
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

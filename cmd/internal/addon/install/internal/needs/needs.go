// Package needs finds which of some files the rest of a library could read. It seeks their paths in
// the text of routes, objects and trains, which is hundreds of times quicker than loading those, and
// holds for every seed and every encoding. In any doubt a file is needed.
package needs

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"footplate/content"
)

// A Question is about files that may be taken out of a library. Paths are from its top, with slashes.
type Question struct {
	Dir string
	// Leaving holds the files that go unless they are needed. What a needed one reads is needed too.
	Leaving []string
	// Arriving says where on disk the files are that will be put in the library, or will replace others.
	Arriving map[string]string
	// Trains are the folders of trains, and the files of vehicles, that go. Any other train needs the files at the top of its folder.
	Trains []string
	// Update says that files at the top of a train's folder are needed only if they are named.
	Update bool
	// Owned reports whether an add-on has a file. Such a reader is given before any other.
	Owned func(file string) bool
}

// An Answer is what was found.
type Answer struct {
	// Readers has each needed file, with a file that stays and leads to it, or "" if none is known.
	Readers map[string]string
	// Stranded lists the routes that name one of the trains that go.
	Stranded []string
}

// A search is the state of one answer.
type search struct {
	Question
	files   map[string][]*file // by lower-case path
	all     []*file            // in order of path
	targets [kinds]*targets
	trains  map[string]bool // Question.Trains in lower case
}

// Find answers a question.
func Find(ctx context.Context, q Question) (Answer, error) {
	a := Answer{Readers: map[string]string{}}
	if len(q.Leaving) == 0 {
		return a, nil
	}
	s := &search{Question: q, trains: map[string]bool{}}
	for _, train := range q.Trains {
		s.trains[content.FoldName(train)] = true
	}
	linked, err := s.list(ctx)
	if err != nil {
		return a, err
	}
	s.aim()
	var owned, others []*file
	for _, f := range s.all {
		switch {
		case f.leaving:
		case q.Owned(f.path):
			owned = append(owned, f)
		default:
			others = append(others, f)
		}
	}
	for _, f := range linked {
		a.Readers[f.path] = ""
	}
	for _, readers := range [][]*file{owned, append(others, linked...)} {
		for len(readers) > 0 && err == nil {
			readers, err = s.follow(ctx, readers, &a)
		}
	}
	slices.Sort(a.Stranded)
	return a, err
}

// follow adds what some files read to the answer, and returns those that are new to it.
func (s *search) follow(ctx context.Context, readers []*file, a *Answer) (fresh []*file, err error) {
	var (
		group errgroup.Group
		mu    sync.Mutex
		first = map[*file]int{} // the first of the readers that needs each file
	)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, reader := range readers {
		if reader.kind == other && !s.readsItsFolder(reader) {
			continue
		}
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			needed, stranded, err := s.neededBy(reader)
			mu.Lock()
			defer mu.Unlock()
			for _, f := range needed {
				before, known := first[f]
				if !known || i < before {
					first[f] = i
				}
			}
			if stranded && !reader.leaving {
				a.Stranded = append(a.Stranded, reader.path)
			}
			if errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return err
		})
	}
	err = group.Wait()
	for _, f := range slices.SortedFunc(maps.Keys(first), byPath) {
		if _, known := a.Readers[f.path]; known {
			continue
		}
		reader := readers[first[f]]
		a.Readers[f.path] = reader.path
		if reader.leaving {
			a.Readers[f.path] = a.Readers[reader.path]
		}
		fresh = append(fresh, f)
	}
	return fresh, err
}

func byPath(a, b *file) int { return cmp.Compare(a.path, b.path) }

// readsItsFolder reports whether a file is a vehicle's plug-in or stands for a train that stays.
// Those read many files unnamed.
func (s *search) readsItsFolder(f *file) bool {
	if inScenarios(f.lower) && path.Ext(f.lower) == ".dll" {
		return !s.Update
	}
	return f.standsForTrain() && !s.Update && !s.trains[path.Dir(f.lower)]
}

// standsForTrain reports whether a file makes its folder a train. A train.xml among routes is a timetable.
func (f *file) standsForTrain() bool {
	name := path.Base(f.lower)
	return name == "train.dat" || name == "train.xml" && !strings.HasPrefix(f.lower, "railway/route/")
}

// neededBy returns the leaving files that one could read, and whether it names a train that goes.
func (s *search) neededBy(reader *file) (needed []*file, stranded bool, err error) {
	var found []mention
	if s.readsItsFolder(reader) {
		dir := path.Dir(reader.lower)
		needed = slices.DeleteFunc(slices.Clone(s.under(dir)), func(f *file) bool { return !f.leaving || path.Dir(f.lower) != dir })
	}
	switch reader.kind {
	case other:
		return needed, false, nil
	case route:
		found, err = s.readRoute(reader)
	default:
		var t text
		t, err = s.read(reader, reader.kind)
		found = t.mentions
	}
	starts := startsOf(reader)
	for _, m := range found {
		if m.train && m.from(starts) {
			stranded = true
			starts = append(starts, m.path) // a timetable's images are sought in the train's folder
		}
	}
	for _, m := range found {
		switch {
		case !m.from(starts):
		case reader.kind == bve5 && s.trains[m.path]:
			stranded = true
		default:
			needed = append(needed, m.files...)
		}
	}
	return needed, stranded, err
}

// startsOf returns the folders, in lower case, from which a file's paths may start.
func startsOf(f *file) []string {
	dir := path.Dir(f.lower)
	starts := []string{dir}
	if f.kind == object {
		return starts
	}
	if f.kind == bve5 {
		return scenarioStarts(dir)
	}
	inTrain := f.kind == settings && strings.HasPrefix(dir, "train/")
	for {
		if inTrain {
			starts = append(starts, dir)
		} else {
			starts = append(starts, path.Join(dir, "object"), path.Join(dir, "sound"), path.Join(dir, "train"))
		}
		if dir == "." {
			return starts
		}
		dir = path.Dir(dir)
	}
}

// Package bve5 reads the scenarios and maps of BVE 5 and 6, and tells a builder what they mean.
//
// Each subject, such as tracks or stations, has one file. It holds the table of that subject's
// statements and the functions that run them.
package bve5

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/route"
	"footplate/route/internal/build"
	"footplate/route/internal/bve5/lists"
	"footplate/route/internal/bve5/syntax"
)

// undefinedKey is the code of a finding about a key that no list or statement defines.
const undefinedKey diag.Code = "undefined-key"

type (
	statement = syntax.Statement
	handlers  map[string]func(*statement) // by the name of the form
)

// A stage says when a statement is run.
type stage uint8

const (
	listStage    stage = iota // as written, before all others
	shapeStage                // in track order, before the track is laid
	sectionStage              // in track order, before the other statements at its distance
	placeStage                // in track order
)

type handler struct {
	stage stage
	run   func(*statement)
}

type table map[string]handler

func (t table) add(s stage, all handlers) {
	for name, run := range all {
		t[name] = handler{s, run}
	}
}

// A reader is the state that all subjects share.
type reader struct {
	*build.Builder
	script *syntax.Script
	folder content.File // of the map. The paths in statements start there.

	tracks     trackReader
	structures structureReader
	sounds     soundReader
	signals    signalReader
	stations   stationReader
	sky        skyReader
	trains     trainReader

	lostLists   map[string]bool // the headers of the kinds of list of which one could not be read
	listsRead   map[listUse]bool
	suggestions int
}

// listUse is a list as one kind of statement loads it.
type listUse struct {
	file content.File
	form *syntax.Form
}

// Load reads a scenario, or a map by itself. options.Progress must be set.
func Load(ld *content.Loader, f content.File, options route.Options) (*route.Route, error) {
	ld.UseBveTsEncoding()
	r := &reader{Builder: build.New(ld, f, nil, options), lostLists: map[string]bool{}, listsRead: map[listUse]bool{}}
	r.Advice = build.Advice{NoStation: "add a Station.Load and a Station[].Put"}
	r.IfComplete = r.ifComplete
	chance := rand.New(newSource(options.Seed))
	mapFile, at, err := r.openScenario(f, chance)
	if err != nil {
		return nil, err
	}
	r.script, err = syntax.Read(ld, mapFile, at, chance)
	if err != nil {
		return nil, err
	}
	r.folder, r.Route.Sources = mapFile.Dir(), append(r.Route.Sources, r.script.Files...)
	if err := r.read(); err != nil {
		return nil, err
	}
	options.Progress(1)
	return r.Route, nil
}

func (r *reader) newTable() table {
	t := table{}
	r.tracks.register(r, t)
	r.structures.register(r, t)
	r.sounds.register(r, t)
	r.signals.register(r, t)
	r.stations.register(r, t)
	r.sky.register(r, t)
	r.trains.register(r, t)
	return t
}

// read shows the whole order of work.
func (r *reader) read() error {
	t := r.newTable()
	r.Route.StartMode = route.EmergencyBrakes
	r.Scenery.Visibility = build.ByExtent
	var along []placedStatement
	for i := range r.script.Statements {
		s := &r.script.Statements[i]
		h := t[s.Form.Name]
		if h.stage == listStage {
			h.run(s)
		} else {
			along = append(along, placedStatement{s, h})
		}
	}
	if len(along) == 0 {
		const cause = "the map puts nothing on the track, so this is no route to drive; if it is part of one, open the scenario"
		r.IfComplete().Errorf(r.script.Files[0].Pos(), build.EmptyRoute, cause)
		return fmt.Errorf("%s: %s", r.script.Files[0], cause)
	}
	slices.SortStableFunc(along, func(a, b placedStatement) int { return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.stage, b.stage)) })
	r.runAlong(along, func(s stage) bool { return s == shapeStage })
	r.tracks.lay(extent(along))
	r.runAlong(along, func(s stage) bool { return s > shapeStage })
	r.structures.finish()
	r.signals.finish()
	r.sky.finish()
	r.trains.finish()
	r.sounds.finish()
	return r.Finish()
}

// extent returns the first and last distance of the line. Other trains may stop far beyond it.
func extent(along []placedStatement) (first, last float64) {
	for len(along) > 1 && along[0].Form.Name == "Train.Stop" {
		along = along[1:]
	}
	for len(along) > 1 && along[len(along)-1].Form.Name == "Train.Stop" {
		along = along[:len(along)-1]
	}
	return along[0].At, along[len(along)-1].At
}

type placedStatement struct {
	*statement
	handler
}

// runAlong goes along the line, and runs the statements of some stages.
func (r *reader) runAlong(along []placedStatement, wanted func(stage) bool) {
	for _, s := range along {
		if r.Err != nil {
			return
		}
		if wanted(s.stage) {
			r.At = s.At
			if r.Route.Trace != nil {
				r.Route.Trace.AddCommand(s.Pos, s.At)
			}
			s.run(s.statement)
		}
	}
}

// ifComplete drops findings if an include was left out.
func (r *reader) ifComplete() diag.Reporter {
	if r.script.Incomplete {
		return &diag.List{}
	}
	return r.Loader
}

// readList returns the rows of the list that a statement loads, and its file. One that was loaded before has none.
func (r *reader) readList(s *statement, kind lists.Kind) ([]lists.Row, content.File) {
	path := s.Arg(0)
	f, ok := r.Loader.Find(r.folder, path.String(), path.Pos)
	var rows []lists.Row
	if ok && !r.listsRead[listUse{f, s.Form}] {
		r.listsRead[listUse{f, s.Form}] = true
		rows, ok = lists.Read(r.Loader, f, path.Pos, kind)
	}
	if !ok {
		r.lostLists[kind.Header] = true
	}
	return rows, f
}

// cellOf returns a key in a statement as if it were in a list.
func cellOf(v syntax.Value) lists.Cell { return lists.Cell{Text: v.String(), Pos: v.Pos} }

// lookUp returns what a list says of a key. It reports a key that is not there, unless a lost list may be the reason.
func lookUp[T any](r *reader, defined map[string]T, kind lists.Kind, key lists.Cell, outcome string) (T, bool) {
	found, ok := defined[syntax.Key(key.Text)]
	if !ok && !r.lostLists[kind.Header] {
		r.IfComplete().Errorf(key.Pos, undefinedKey, "the %s has no '%s', so %s%s", kind.Header, key.Text, outcome, suggest(r, defined, key.Text))
	}
	return found, ok
}

// suggest returns advice for a key that is not defined.
func suggest[T any](r *reader, defined map[string]T, key string) string {
	const mostCompared, shortest = 1_000_000, 3 // any short key is like any other
	const plain = "; define it, or check the key"
	r.suggestions += len(defined)
	if r.suggestions > mostCompared || len(key) < shortest {
		return plain
	}
	return cmp.Or(scan.DidYouMean(key, maps.Keys(defined)), plain)
}

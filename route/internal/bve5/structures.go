package bve5

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/diag"
	"footplate/route"
	"footplate/route/internal/build"
	"footplate/route/internal/bve5/lists"
	"footplate/route/internal/bve5/syntax"
	"footplate/route/internal/structure"
)

// The bits of a tilt.
const (
	followsGradient = 1
	followsCant     = 2
)

// structureReader runs the statements that declare and place structures.
type structureReader struct {
	*reader
	declared map[string]structure.Key
	folders  folders
	running  map[string]int // into patterns, by the repeater's key
	patterns []build.Pattern
}

// folders are those that hold lists. They keep back the findings about missing files, to give one for each absent pack.
type folders []*structure.Folder

func (all *folders) of(ld *content.Loader, list content.File, name string) *structure.Folder {
	i := slices.IndexFunc(*all, func(f *structure.Folder) bool { return f.Dir == list.Dir() })
	if i < 0 {
		i, *all = len(*all), append(*all, structure.FolderAt(ld, list.Dir(), name))
	}
	return (*all)[i]
}

func (all folders) report() {
	for _, f := range all {
		f.Report()
	}
}

func (r *structureReader) register(shared *reader, t table) {
	r.reader, r.declared, r.running = shared, map[string]structure.Key{}, map[string]int{}
	t.add(listStage, handlers{"Structure.Load": r.load})
	t.add(placeStage, handlers{
		"Structure.Put":        func(s *statement) { r.put(s, r.placement(s, 0, true)) },
		"Structure.Put0":       func(s *statement) { r.put(s, r.placement(s, 0, false)) },
		"Structure.PutBetween": r.putBetween,
		"Repeater.Begin":       func(s *statement) { r.begin(s, r.placement(s, 0, true)) },
		"Repeater.Begin0":      func(s *statement) { r.begin(s, r.placement(s, 0, false)) },
		"Repeater.End":         r.end,
	})
}

func (r *structureReader) load(s *statement) {
	if !r.WantsScenery() {
		r.lostLists[lists.Structures.Header] = true
		return
	}
	rows, list := r.readList(s, lists.Structures)
	for _, row := range rows {
		name, path := row.Cell(0), row.Cell(1)
		if name.Text == "" {
			continue
		}
		key := structure.Key{Name: syntax.Key(name.Text)}
		r.declared[key.Name] = key
		if path.Text != "" {
			r.Catalogue.DeclareIn(r.folders.of(r.Loader, list, "structure list"), key, path.Text, path.Pos)
		}
	}
}

// entry returns the structure with a key, or nil. An empty key stands for none.
func (r *structureReader) entry(name lists.Cell) *structure.Entry {
	if name.Text == "" {
		return nil
	}
	key, ok := lookUp(r.reader, r.declared, lists.Structures, name, "it is left out")
	if !ok {
		return nil
	}
	e, _ := r.Structure(key)
	return e
}

// A placement is the arguments that say how a structure stands.
type placement struct {
	route.Cause
	build.Stance
	next int // the argument after them
}

// placement reads a track, the offsets and angles if the statement has them, and then the tilt and span.
func (r *structureReader) placement(s *statement, first int, offsets bool) placement {
	p := placement{Cause: route.Cause{Source: s.Pos, SourceEnd: s.End, Rail: r.tracks.number(s.Arg(first))}, next: first + 1}
	take := func() float64 {
		p.next++
		return s.Number(p.next - 1)
	}
	if offsets {
		p.X = take()
		p.Y = take()
		p.Ahead = take()
		p.Pitch = 0 - mgl64.DegToRad(take())
		p.Yaw = mgl64.DegToRad(take())
		p.Roll = 0 - mgl64.DegToRad(take())
	}
	tilt := int(math.Mod(take(), 4))
	p.Level, p.Canted = tilt&followsGradient == 0, tilt&followsCant != 0
	p.Span, p.FixedAxes = take(), true
	return p
}

func (r *structureReader) put(s *statement, p placement) {
	r.Scenery.Stand(r.entry(cellOf(s.Key)), p.Cause, p.Stance, -1)
}

func (r *structureReader) putBetween(s *statement) {
	cause := route.Cause{Source: s.Pos, SourceEnd: s.End, Rail: r.tracks.number(s.Arg(0))}
	r.Scenery.PutBetween(r.entry(cellOf(s.Key)), cause, r.tracks.number(s.Arg(1)), s.Int(2) == 1)
}

func (r *structureReader) begin(s *statement, p placement) {
	r.end(s)
	interval := s.Number(p.next)
	if interval <= 0 {
		r.Loader.Errorf(s.Arg(p.next).Pos, diag.BadValue, "a repeater's interval must be above 0, so this one is left out; give the metres between its structures")
		return
	}
	pattern := build.Pattern{Cause: p.Cause, From: s.At, To: r.Route.End, Interval: interval, Stance: p.Stance}
	for _, key := range s.Args[p.next+1:] {
		pattern.Entries = append(pattern.Entries, r.entry(cellOf(key)))
	}
	r.running[s.Key.Key()], r.patterns = len(r.patterns), append(r.patterns, pattern)
}

// end is silent about a repeater that is not running, since maps end such ones to be safe.
func (r *structureReader) end(s *statement) {
	if i, running := r.running[s.Key.Key()]; running {
		r.patterns[i].To = s.At
		delete(r.running, s.Key.Key())
	}
}

func (r *structureReader) finish() {
	// A track is there wherever it is defined, but counts as laid only where something runs along it.
	for _, p := range r.patterns {
		r.Rails.MarkLaid(p.Cause.Rail, route.Stretch{From: p.From, To: p.To})
	}
	for _, p := range r.patterns {
		r.Scenery.Repeat(p)
	}
	r.layPlainTrack()
	r.folders.report()
}

// layPlainTrack gives rails and ground to a map that has no structures, or lacks those of its repeaters.
func (r *structureReader) layPlainTrack() {
	var lost, rails, anything []route.Stretch
	for _, p := range r.patterns {
		s := route.Stretch{From: p.From, To: p.To}
		if !slices.ContainsFunc(p.Entries, func(e *structure.Entry) bool { return e != nil }) {
			lost = append(lost, s)
			continue
		}
		anything = append(anything, s)
		if p.Cause.Rail == 0 && p.Canted {
			rails = append(rails, s)
		}
	}
	if len(r.declared) == 0 {
		lost = []route.Stretch{{From: r.Route.Start, To: r.Route.End}}
	}
	r.Scenery.LayPlain(lost, rails, anything)
}

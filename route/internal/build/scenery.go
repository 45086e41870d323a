package build

import (
	"cmp"
	"fmt"
	"math"

	"footplate/content/diag"
	"footplate/route"
	"footplate/route/internal/structure"
)

// GroundRail is the rail number of an object that stands on the ground.
const GroundRail = -1

// Scenery collects the objects to place, one segment after another.
type Scenery struct {
	*Common
	Cycles     map[structure.Key][]int // the indices of the structures that a key stands for, if it is a cycle
	Weather    Instance                // placed in every segment
	Infills    []Infill                // of the segment being built
	Visibility Visibility

	rails    *Rails
	objects  []pendingObject
	ground   *cycle
	onGround []pendingObject         // the free objects of the segment being built
	stances  map[*route.Cause]Stance // of the objects that stand on chords
	repeats  int                     // the places in all patterns
	last     placed                  // as the objects last were, if the route can be refreshed
}

// railScenery is what stands along one rail.
type railScenery struct {
	Borders      [2]Border // a wall and a dike
	Poles        Poles
	FirstScenery diag.Pos // the first command that gave the rail a type, a border or poles

	types     *cycle
	typesFrom int             // the segment at which that cycle began
	waiting   []pendingObject // the segment's objects, which are placed only if the rail is laid at its end
}

// HasType reports whether the rail has been given a type.
func (s *railScenery) HasType() bool { return s.types != nil }

// A Border is something that runs along a rail, on either side or both.
type Border struct {
	Sides   [2]Instance // left and right
	Started bool
}

// Poles stand along a rail at even intervals.
type Poles struct {
	Instance
	Key      structure.Key
	Location float64 // in tracks to the left; above 0, it mirrors a pole for one track
	Interval float64 // metres; 0 until it is first set
}

// due reports whether a pole stands at the start of the segment at that position.
func (p *Poles) due(at float64) bool {
	const slack = 0.01 // of an interval
	return p.entry != nil && math.Abs(at/p.Interval-math.Round(at/p.Interval)) <= slack
}

// An Instance is a structure as one command uses it. The zero value places nothing.
type Instance struct {
	entry *structure.Entry
	cause *route.Cause
}

// NewInstance returns an instance of a structure, which may be nil.
func NewInstance(e *structure.Entry, cause route.Cause) Instance {
	if e == nil {
		return Instance{}
	}
	cause.File, cause.Source = e.File, cmp.Or(cause.Source, e.Declared)
	return Instance{e, &cause}
}

// A cycle is the structures that take turns in segment after segment. Most have only one.
type cycle struct {
	indices   []int
	kind      structure.Kind
	cause     route.Cause
	instances map[int]Instance // made as they are first needed
}

func (b *Scenery) newCycle(key structure.Key, cause route.Cause) *cycle {
	c := &cycle{indices: b.Cycles[key], kind: key.Kind, cause: cause, instances: map[int]Instance{}}
	if c.indices == nil {
		c.indices = []int{key.Index}
	}
	return c
}

func (b *Scenery) instanceAt(c *cycle, turn int) Instance {
	index := c.indices[turn%len(c.indices)]
	f, made := c.instances[index]
	if !made && b.WantsScenery() {
		e, _ := b.Catalogue.Lookup(structure.Key{Kind: c.kind, Index: index})
		f = NewInstance(e, c.cause)
		c.instances[index] = f
	}
	return f
}

func (b *Scenery) begin(commands, segments int) {
	if b.WantsScenery() {
		const usualPerSegment = 6 // ground, a few rails and their borders
		b.objects = make([]pendingObject, 0, min(commands+usualPerSegment*segments, maxPlacements))
	}
	b.SetRailType(b.rails.State(0), 0, diag.Pos{})
	b.SetGround(0, diag.Pos{})
	weather, _ := b.Catalogue.Lookup(structure.Key{Kind: structure.Weather})
	b.Weather = NewInstance(weather, route.Cause{})
}

// SetGround chooses the ground, or a cycle of grounds, from this segment on.
func (b *Scenery) SetGround(index int, at diag.Pos) {
	b.ground = b.newCycle(structure.Key{Kind: structure.Ground, Index: index}, route.Cause{Source: at, Rail: GroundRail})
}

// SetRailType chooses how a rail looks and sounds from this segment on.
func (b *Scenery) SetRailType(s *RailState, index int, at diag.Pos) {
	s.types = b.newCycle(structure.Key{Kind: structure.Rail, Index: index}, route.Cause{Source: at, Rail: s.Number})
	s.typesFrom = b.segment
	b.rails.SoundLike(s, s.types.indices[0])
}

// Put places an object at the current position.
func (b *Scenery) Put(e *structure.Entry, cause route.Cause) { b.putForSection(e, cause, -1) }

// putForSection is Put for an object that shows the aspect of a section.
func (b *Scenery) putForSection(e *structure.Entry, cause route.Cause, section int) {
	if e == nil || !b.WantsScenery() {
		return
	}
	o := pendingObject{Instance: NewInstance(e, cause), at: b.At, section: int32(min(section, math.MaxInt32))}
	if cause.Rail == GroundRail {
		o.mount = onGround
		b.onGround = append(b.onGround, o)
	} else {
		s := b.rails.State(cause.Rail)
		s.waiting = append(s.waiting, o)
	}
}

// closeSegment adds the objects of the segment being built, now that all its commands are known.
func (b *Scenery) closeSegment() {
	at := b.SegmentStart()
	b.addInfills()
	if b.WantsScenery() {
		b.add(pendingObject{Instance: b.instanceAt(b.ground, b.first+b.segment), at: at, mount: onGround, section: -1})
		for _, o := range b.onGround {
			b.add(o)
		}
		b.onGround = b.onGround[:0]
		b.add(pendingObject{Instance: b.Weather, at: at, mount: level, section: -1})
	}
	for _, s := range b.rails.ordered {
		if s.Laid {
			b.addAlongRail(s, at)
		}
		for _, o := range s.waiting {
			if s.Laid {
				b.add(o)
			} else {
				b.rails.ReportUnlaid(o.cause.Source, s.Number, "what is placed on it is left out")
			}
		}
		s.waiting = s.waiting[:0]
	}
}

func (b *Scenery) addAlongRail(s *RailState, at float64) {
	turn := b.segment - s.typesFrom
	if len(s.types.indices) > 1 {
		b.rails.SoundLike(s, s.types.indices[turn%len(s.types.indices)])
	}
	if !b.WantsScenery() {
		return
	}
	b.add(pendingObject{Instance: b.instanceAt(s.types, turn), at: at, section: -1})
	if p := &s.Poles; p.due(at) {
		o := pendingObject{Instance: p.Instance, at: at, mount: spanning, section: -1}
		if p.Key.Rails == 0 && p.Location > 0 {
			o.mount = mirrored
		}
		b.add(o)
	}
	for _, border := range &s.Borders {
		for _, side := range border.Sides {
			b.add(pendingObject{Instance: side, at: at, section: -1})
		}
	}
}

func (b *Scenery) add(o pendingObject) { b.addIn(b.segment, o) }

// addAt adds an object to a line that is complete.
func (b *Scenery) addAt(o pendingObject) {
	r := b.Route
	b.addIn(min(max(int((o.at-r.Start)/r.SegmentLength), 0), len(r.Samples)-1), o)
}

func (b *Scenery) addIn(segment int, o pendingObject) {
	if o.entry == nil || b.Err != nil {
		return
	}
	if len(b.objects) == maxPlacements {
		b.refuseTooMany(o.cause.Source)
		return
	}
	o.segment = int32(segment)
	b.Catalogue.Use(o.entry)
	b.objects = append(b.objects, o)
}

func (b *Scenery) refuseTooMany(at diag.Pos) {
	b.Refuse(cmp.Or(at, b.Route.File.Pos()),
		fmt.Sprintf("the route places more than %d objects; look for a mistyped track position, or rails that are never ended", maxPlacements))
}

// PutDefault places one of the built-in objects, such as "StopPost.b3d".
func (b *Scenery) PutDefault(name string, cause route.Cause) { b.Put(b.Catalogue.Default(name), cause) }

// An Infill is a platform or a crack: something between two rails. Its structures depend on where
// the rails are, so they are chosen at the end of the segment.
type Infill struct {
	Source      diag.Pos
	Quiet       bool // its command has been reported already
	Rail        *RailState
	Across      *RailState // the other rail; nil if it is not widened to one
	Left, Right bool       // its side, if there is no other rail; with neither, it is only a left edge
	Crack       bool
	Index, Roof int
}

// addInfills adds the platforms and cracks of the segment being built.
func (b *Scenery) addInfills() {
	for i := range b.Infills {
		f := &b.Infills[i]
		left := !f.Right
		if f.Across != nil {
			gap := f.Across.Offset[0] - f.Rail.Offset[0]
			left = gap < 0
			if !f.Across.Laid {
				b.rails.ReportUnlaid(f.Source, f.Across.Number, "nothing can be stretched to it")
				continue
			}
			if !f.Crack {
				b.addPlatformEdge(f, f.Across, gap > 0)
			}
			if gap == 0 {
				continue
			}
		}
		if f.Crack {
			b.addPiece(f, f.Rail, f.Across, pick(left, structure.CrackL, structure.CrackR), f.Index)
			continue
		}
		b.addPlatformEdge(f, f.Rail, left)
		if f.Across != nil || f.Left || f.Right {
			b.addPiece(f, f.Rail, f.Across, pick(left, structure.FormCL, structure.FormCR), f.Index)
			if f.Roof > 0 {
				b.addPiece(f, f.Rail, f.Across, pick(left, structure.RoofCL, structure.RoofCR), f.Roof)
			}
		}
	}
	b.Infills = b.Infills[:0]
}

func pick(left bool, onLeft, onRight structure.Kind) structure.Kind {
	if left {
		return onLeft
	}
	return onRight
}

func (b *Scenery) addPlatformEdge(f *Infill, along *RailState, left bool) {
	b.addPiece(f, along, nil, pick(left, structure.FormL, structure.FormR), f.Index)
	if f.Roof > 0 {
		b.addPiece(f, along, nil, pick(left, structure.RoofL, structure.RoofR), f.Roof)
	}
}

func (b *Scenery) addPiece(f *Infill, along, across *RailState, kind structure.Kind, index int) {
	key := structure.Key{Kind: kind, Index: index}
	e, declared := b.Catalogue.Lookup(key)
	if !declared && !f.Quiet {
		b.ReportUndeclared(f.Source, key)
	}
	if e == nil || !b.WantsScenery() {
		return
	}
	o := pendingObject{Instance: NewInstance(e, route.Cause{Source: f.Source, Rail: along.Number}), at: b.SegmentStart(), section: -1}
	if across != nil {
		o.mount, o.across = widened, int32(across.Number)
	}
	along.waiting = append(along.waiting, o)
}

// ReportUndeclared reports the use of a structure that the route does not declare.
func (b *Scenery) ReportUndeclared(at diag.Pos, key structure.Key) {
	b.IfComplete().Errorf(at, UndefinedStructure, "%s is not declared, so it is left out; declare it, or check the index", key)
}

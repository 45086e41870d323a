// Package alpha keeps all see-through faces, static and moving, in one list
// from far to near, and draws it from cached sections.
package alpha

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/render/internal/frustum"
	"footplate/render/internal/gpu"
	"footplate/render/internal/occlusion"
	"footplate/render/internal/pack"
)

// Source is a block or model with see-through faces. Its owner sets the
// exported fields for each frame.
type Source struct {
	Shown    bool // if false, the rest need not be set
	Vertices gpu.Buffer
	Place    gpu.Place
	View     frustum.Frustum
	Cover    occlusion.View
	Eye      mgl64.Vec3 // in the source's own space
	Scale    float64    // metres to a unit of that space
	Hidden   []bool     // by part; may be empty

	shape   *pack.Shape
	entries []entry
	removed bool
}

// entry is a face in the list.
type entry struct {
	source  *Source
	face    *pack.Face
	serial  int     // orders ties
	depth   float64 // the squared distance from the eye, when it was last in view
	visible bool
	section *section // the one that it heads, if any
}

// tolerance is the ratio of squared distances past which two faces change
// places: 1% in distance. Faces that close barely overlap unless they are layers.
const tolerance = 1.01 * 1.01

// List is the faces in order. The zero value is ready.
type List struct {
	// ToPlane sorts by distance to each face's plane, and exactly.
	ToPlane bool

	sources []*Source
	order   []*entry
	serial  int
	changed bool // the sections no longer match the order
	culled  bool // some source was removed

	spare, moved []*entry
	kept         []bound
	sections
}

// Add puts a shape's see-through faces into the list, at the next Sort.
func (l *List) Add(shape *pack.Shape) *Source {
	s := &Source{shape: shape, entries: make([]entry, len(shape.Alpha))}
	for i := range s.entries {
		l.serial++
		s.entries[i] = entry{source: s, face: &shape.Alpha[i], serial: l.serial}
		l.order = append(l.order, &s.entries[i])
	}
	l.sources = append(l.sources, s)
	l.changed = true
	return s
}

// Remove takes a source's faces out of the list, at the next Sort.
func (l *List) Remove(s *Source) { s.removed, l.culled = true, true }

// Len counts the faces.
func (l *List) Len() int { return len(l.order) }

// Sort puts the faces in order, starting from the last one. Unless exact, it
// moves only faces that are in view and out of place by more than the
// tolerance: as a train runs, the faces ahead and behind pass through each
// other's distances all the time, and none of that shows.
func (l *List) Sort(exact bool) {
	if l.culled {
		l.sources = slices.DeleteFunc(l.sources, func(s *Source) bool { return s.removed })
		l.order = slices.DeleteFunc(l.order, func(e *entry) bool { return e.source.removed })
		l.culled, l.changed = false, true
	}
	for _, s := range l.sources {
		s.measure(exact, l.ToPlane)
	}
	if !exact {
		l.repair()
	} else if !slices.IsSortedFunc(l.order, farFirst) {
		slices.SortFunc(l.order, farFirst)
		l.changed = true
	}
}

func (s *Source) measure(all, toPlane bool) {
	for i := range s.entries {
		e := &s.entries[i]
		e.visible = s.Shown && s.View.Meets(&e.face.Box) && (len(s.Hidden) == 0 || !s.Hidden[e.face.Part])
		if e.visible || all {
			e.depth = e.face.DistanceSquared(s.Eye, toPlane) * s.Scale * s.Scale
		}
	}
}

func farFirst(a, b *entry) int {
	return cmp.Or(cmp.Compare(b.depth, a.depth), cmp.Compare(a.serial, b.serial))
}

// bound is a visible face that keeps its place, with the least depth up to it.
type bound struct {
	place   int
	nearest float64
}

// repair takes out both faces of each pair that is out of order, sorts those,
// and merges them back. That moves at most twice as many faces as must move,
// and takes linear time when few do.
func (l *List) repair() {
	l.kept, l.moved = l.kept[:0], l.moved[:0]
	for i, e := range l.order {
		if !e.visible {
			continue
		}
		if len(l.kept) == 0 {
			l.kept = append(l.kept, bound{i, e.depth})
			continue
		}
		top := l.kept[len(l.kept)-1]
		before := l.order[top.place]
		strict := l.ToPlane || before.face.Rectangle == e.face.Rectangle
		if e.depth > top.nearest*tolerance || strict && farFirst(before, e) > 0 {
			l.moved = append(l.moved, before, e)
			l.order[top.place], l.order[i] = nil, nil
			l.kept = l.kept[:len(l.kept)-1]
		} else {
			l.kept = append(l.kept, bound{i, min(top.nearest, e.depth)})
		}
	}
	if len(l.moved) > 0 {
		l.merge()
	}
}

// merge puts each moved face straight after the last visible face that is farther.
func (l *List) merge() {
	slices.SortFunc(l.moved, farFirst)
	merged, moved, kept := l.spare[:0], l.moved, l.kept
	due := func() {
		for len(moved) > 0 && (len(kept) == 0 || farFirst(moved[0], l.order[kept[0].place]) < 0) {
			merged, moved = append(merged, moved[0]), moved[1:]
		}
	}
	for _, e := range l.order {
		if e == nil || e.visible {
			due()
		}
		if e != nil {
			merged = append(merged, e)
			if e.visible {
				kept = kept[1:]
				due()
			}
		}
	}
	clear(l.order)
	clear(l.moved)
	l.order, l.spare, l.changed = merged, l.order, true
}

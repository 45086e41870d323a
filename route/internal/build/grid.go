package build

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/mesh"
	"footplate/route"
	"footplate/route/internal/steps"
	"footplate/route/internal/structure"
)

const (
	// roamingRange is the metres added to the radius of an object that formulas move.
	roamingRange = 1000.0
	// leastMargin, in metres, is how long an object stays in view after all of it is passed, at least.
	leastMargin = 20.0
)

// Visibility is how a route's author expects objects to vanish behind the camera.
type Visibility int

// The rules of visibility.
const (
	BySegment  Visibility = iota // with the segment that placed them
	ByExtent                     // once all of the object is passed
	ByDistance                   // never by track position
)

// mount says how an object stands on the line.
type mount uint8

const (
	onRail   mount = iota
	onGround       // under rail 0 by the height, and level
	level          // on rail 0, but level
	spanning       // on its rail, but offset square to rail 0, as a gantry is
	mirrored       // on its rail, with left and right exchanged
	widened        // on its rail, and widened to reach another
	onChord        // on its rail or the ground, as its stance says
	between        // on its rail, and bent to follow another too
)

// A pendingObject is an object to place once the line is laid and the object is loaded.
type pendingObject struct {
	Instance
	at          float64
	segment     int32
	section     int32 // -1 unless it is a signal
	across      int32 // the rail that it is widened to
	mount       mount
	keepsHeight bool // of its own rail, though it is between two
}

// placed is what has been made of the pending objects, in their order.
type placed struct {
	placements []route.Placement
	animated   []route.Animated
	ends       [][2]int32 // of each object's share of those two
}

// copyFrom adds an object as it was placed before.
func (p *placed) copyFrom(before *placed, object int) {
	from, to := [2]int32{}, before.ends[object]
	if object > 0 {
		from = before.ends[object-1]
	}
	p.placements = append(p.placements, before.placements[from[0]:to[0]]...)
	p.animated = append(p.animated, before.animated[from[1]:to[1]]...)
}

// A placer turns pending objects into placements.
type placer struct {
	*Scenery
	placed
	moving          map[*structure.Entry]route.Animated
	widenedMeshes   map[widening]*mesh.Mesh
	widenedVertices int // vertices in those
	curvedMeshes    map[trackCurve]*mesh.Mesh

	// Objects come rail by rail within each segment, so the last frame can often be used again.
	frame    route.Frame
	frameFor [2]int // its segment and rail
}

// A widening is a mesh widened to fit between two rails. Few differ, so each is made once.
type widening struct {
	mesh      *mesh.Mesh
	near, far float32
}

// grid places the objects. If it has done so before, it keeps those whose entries have not changed.
func (b *Scenery) grid(changed map[*structure.Entry]bool) *route.Grid {
	count := 0
	for i := range b.objects {
		o := &b.objects[i]
		if o.entry.Object != nil {
			count += len(o.entry.Object.Static)
		}
		if count > maxPlacements {
			b.refuseTooMany(o.cause.Source)
			return nil
		}
	}
	p := placer{
		Scenery: b, placed: placed{placements: make([]route.Placement, 0, count)}, frameFor: [2]int{-1},
		moving: map[*structure.Entry]route.Animated{}, widenedMeshes: map[widening]*mesh.Mesh{}, curvedMeshes: map[trackCurve]*mesh.Mesh{},
	}
	for i := range b.objects {
		o := &b.objects[i]
		if b.last.ends != nil && !changed[o.entry] {
			p.copyFrom(&b.last, i)
		} else if o.entry.Object != nil && b.Err == nil {
			p.place(o)
		}
		if b.Options.Refreshable {
			p.ends = append(p.ends, [2]int32{int32(len(p.placements)), int32(len(p.animated))})
		}
	}
	if b.Options.Refreshable { // the grid reorders the placements that it is given
		b.last = placed{append(b.last.placements[:0], p.placements...), p.animated, p.ends}
	}
	return route.NewGrid(p.placements, p.animated...)
}

func (p *placer) place(o *pendingObject) {
	base := p.base(o)
	frame := p.turned(base, o)
	if o.mount == mirrored {
		frame.Side = frame.Side.Mul(-1)
	}
	for _, piece := range o.entry.Object.Static {
		mesh := piece.Mesh
		if len(mesh.Faces) == 0 {
			continue
		}
		if o.mount == widened {
			mesh = p.widen(mesh, o)
		} else if o.mount == between {
			mesh = p.bend(mesh, o, &frame)
		} else if p.isPlainTrack(o) {
			mesh = p.curve(mesh, o, &frame)
		}
		transform := frame.Moved(piece.Offset).Matrix()
		p.placements = append(p.placements, route.Placement{Mesh: mesh, Transform: transform, At: o.at, Stretch: p.beside(o, &base, mesh.Bounds, &transform), Cause: o.cause})
	}
	if a := p.movingParts(o.entry); a.Object != nil {
		a.Transform, a.At, a.Cause, a.Section = frame.Matrix(), o.at, o.cause, int(o.section)
		if a.Section >= len(p.Route.Sections) {
			a.Section = -1
		}
		s := p.beside(o, &base, mesh.EmptyBox(), nil)
		a.Stretch = route.Stretch{From: s.From - a.Radius, To: s.To + a.Radius}
		p.animated = append(p.animated, a)
	}
}

// base returns where an object stands, facing along its rail.
func (p *placer) base(o *pendingObject) route.Frame {
	if o.mount == onChord || o.mount == between {
		return p.chordBase(o)
	}
	line, segment, c := p.rails.line, int(o.segment), o.cause
	start := line.Start() + float64(segment)*line.Length
	offset := mgl64.Vec3{c.X, c.Y, o.at - start}
	if o.mount == onGround || o.mount == level {
		chord := line.Chord(segment)
		chord.Gradient = 0
		if o.mount == onGround {
			offset[1] -= steps.Mix(p.rails.Heights.Around(start))
		}
		return route.FrameOf(chord).Moved(offset)
	}
	if p.frameFor != [2]int{segment, c.Rail} {
		chord := line.Chord(segment)
		if c.Rail != 0 {
			chord = line.ChordBeside(segment, p.rails.nodesOf(c.Rail).Span(segment))
		}
		p.frame, p.frameFor = route.FrameOf(chord), [2]int{segment, c.Rail}
	}
	frame := p.frame
	if o.mount == spanning {
		frame.Position = frame.Position.Add(route.FrameOf(line.Chord(segment)).Side.Mul(c.X))
		return frame
	}
	return frame.Moved(offset)
}

func (p *placer) widen(mesh *mesh.Mesh, o *pendingObject) *mesh.Mesh {
	from := p.rails.nodesOf(o.cause.Rail).Span(int(o.segment))
	to := p.rails.nodesOf(int(o.across)).Span(int(o.segment))
	key := widening{mesh, float32(to.Near[0] - from.Near[0]), float32(to.Far[0] - from.Far[0])}
	if p.widenedMeshes[key] == nil {
		p.countWidened(mesh, o)
		p.widenedMeshes[key] = mesh.Stretched(key.near, key.far)
	}
	return p.widenedMeshes[key]
}

// beside returns the track that an object counts as standing beside, under the route's rule of visibility.
func (p *placer) beside(o *pendingObject, base *route.Frame, bounds mesh.Box, transform *mgl64.Mat4) route.Stretch {
	length := p.Route.SegmentLength
	start := p.Route.Start + float64(o.segment)*length
	switch p.Visibility {
	case BySegment:
		return route.Stretch{From: start, To: start + length}
	case ByDistance:
		return route.Stretch{From: math.Inf(-1), To: math.Inf(1)}
	}
	margin := max(length, leastMargin)
	s := route.Stretch{From: start - margin, To: start + length + margin}
	if !bounds.Empty() {
		middle := mgl64.TransformCoordinate(bounds.Centre(), *transform).Sub(base.Position).Dot(base.Forward)
		var reach float64
		for axis := range 3 {
			reach += math.Abs(transform.Col(axis).Vec3().Dot(base.Forward)) * (bounds.Max[axis] - bounds.Min[axis]) / 2
		}
		s = route.Stretch{From: min(s.From, o.at+middle-reach), To: max(s.To, o.at+middle+reach)}
	}
	return s
}

// movingParts returns what is left of an entry's object once its static meshes are placed.
func (p *placer) movingParts(e *structure.Entry) route.Animated {
	if len(e.Object.Parts)+e.Object.Sounds() == 0 {
		return route.Animated{}
	}
	a, known := p.moving[e]
	if !known {
		a.Object = e.Object.Moving()
		a.Radius = a.Object.Radius()
		switch {
		case a.Object.FollowsTrack():
			a.Radius = math.Inf(1)
		case a.Object.Roams():
			a.Radius += roamingRange
		}
		p.moving[e] = a
	}
	return a
}

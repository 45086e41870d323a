package track

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"
)

// A Node is a segment start at which a route says something of a side rail.
// Offsets are metres to the right of rail 0 and above it.
type Node struct {
	Index   int        // into the line's segments
	Arrival mgl64.Vec2 // where the rail of the segment before ends
	Offset  mgl64.Vec2 // where it leaves from, and stays until the segment before the next node
	Cant    float64    // metres, positive leaning right
	Laid    bool       // false from where the rail is ended
}

// A Rail is a side rail: its nodes, in order. The empty Rail lies on rail 0.
type Rail []Node

// A Span is a side rail across one segment.
type Span struct {
	Near, Far mgl64.Vec2 // the offsets at the segment's start and end
	Cant      float64
	Laid      bool
}

// Span returns the rail across segment i. Where the rail is not laid, it is taken to run on
// beside rail 0 from where it starts or ends, so that what overruns it does not jump.
func (r Rail) Span(i int) Span {
	if len(r) == 0 {
		return Span{}
	}
	next := sort.Search(len(r), func(n int) bool { return r[n].Index > i })
	if next == 0 {
		return Span{Near: r[0].Offset, Far: r[0].Offset}
	}
	n := r[next-1]
	if !n.Laid {
		return Span{Near: n.Arrival, Far: n.Arrival}
	}
	s := Span{Near: n.Offset, Far: n.Offset, Cant: n.Cant, Laid: true}
	if next < len(r) && r[next].Index == i+1 {
		s.Far = r[next].Arrival
	}
	return s
}

// Beside returns the pose at p of the side rail that has span s there.
func (l *Line) Beside(p Place, s Span) Pose {
	pose := l.Pose(p).shifted(l.Offset(p, s))
	pose.Heading += math.Atan2(s.Far[0]-s.Near[0], l.Length)
	pose.Gradient = l.Gradient(p, s)
	return pose
}

// Offset returns how far right of rail 0 and above it the span is at p.
func (l *Line) Offset(p Place, s Span) mgl64.Vec2 {
	return s.Near.Add(s.Far.Sub(s.Near).Mul(l.fraction(p)))
}

// Gradient returns the rise over run at p of the rail that has span s there.
func (l *Line) Gradient(p Place, s Span) float64 {
	return l.Segments[p.Index].Gradient + (s.Far[1]-s.Near[1])/l.Length
}

// ChordBeside returns the straight line across segment i of the side rail that has span s there.
// Each end is set off square to its own segment's chord, which is what scenery is modelled to fit.
func (l *Line) ChordBeside(i int, s Span) Pose {
	pose := l.Chord(i).shifted(s.Near)
	if i+1 == len(l.Segments) {
		return pose
	}
	d := l.Chord(i + 1).shifted(s.Far).Position.Sub(pose.Position)
	if run := math.Hypot(d[0], d[2]); run > 0 {
		pose.Heading, pose.Gradient = math.Atan2(d[0], d[2]), d[1]/run
	}
	return pose
}

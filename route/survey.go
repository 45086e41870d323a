package route

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
)

// Written returns the stretch for which the route has commands, in whole segments. The track runs
// on beyond it.
func (r *Route) Written() Stretch {
	segments := math.Ceil((r.End-runOn-r.Start)/r.SegmentLength) - 2
	return Stretch{r.Start, r.Start + max(segments, 1)*r.SegmentLength}
}

// Nearest returns the track position at which rail 0 comes nearest to a point of the world.
func (r *Route) Nearest(point mgl64.Vec3) float64 {
	at, least := r.Start, math.Inf(1)
	for i := range r.line.Segments {
		if d := r.line.Segments[i].Start.Sub(point).LenSqr(); d < least {
			at, least = r.Start+float64(i)*r.SegmentLength, d
		}
	}
	const passes = 3
	for range passes {
		f := r.Follow(0, at)
		frame := f.Frame()
		at += mgl64.Clamp(point.Sub(frame.Position).Dot(frame.Forward), -r.SegmentLength, r.SegmentLength)
	}
	return mgl64.Clamp(at, r.Start, r.End)
}

// A Run is a stretch over which one rail is laid without a break.
type Run struct {
	Rail int
	Stretch
}

// Runs returns a new list of where each rail is laid, by rail and then in track order.
func (r *Route) Runs() []Run {
	runs := []Run{{0, Stretch{r.Start, r.End}}}
	for _, number := range slices.Sorted(maps.Keys(r.rails)) {
		laid := false
		for _, node := range r.rails[number].nodes {
			at := r.Start + float64(node.Index)*r.SegmentLength
			if node.Laid && !laid && number != 0 {
				runs = append(runs, Run{number, Stretch{at, r.End}})
			} else if laid && !node.Laid {
				runs[len(runs)-1].To = at
			}
			laid = node.Laid && number != 0
		}
	}
	return runs
}

// A Find is a placement that a ray meets.
type Find struct {
	content.Hit
	Placement *Placement
}

// Along returns the placements that a ray meets within some distance, nearest first.
func (g *Grid) Along(ray *content.Ray, reach float64) []Find {
	var finds []Find
	for _, id := range g.AppendInRange(nil, mgl64.Vec2{ray.Origin[0], ray.Origin[2]}, reach) {
		b := &g.blocks[id]
		if distance, ok := ray.Enters(b.Bounds); !ok || distance > reach {
			continue
		}
		for i := range slices.Backward(b.Placements) { // a later one covers an earlier in its plane
			p := &b.Placements[i]
			if hit, ok := ray.Hit(content.Model{Mesh: p.Mesh, Transform: p.Transform}); ok && hit.Distance <= reach {
				finds = append(finds, Find{hit, p})
			}
		}
	}
	slices.SortStableFunc(finds, func(a, b Find) int { return cmp.Compare(a.Distance, b.Distance) })
	return finds
}

// LooksLike reports whether two blocks, as of two loads of one route, bake to the same mesh.
func (b *Block) LooksLike(other *Block) bool {
	return b.Origin == other.Origin && slices.EqualFunc(b.Placements, other.Placements, func(p, q Placement) bool {
		return p.Transform == q.Transform && (p.Mesh == q.Mesh || // or else stretched anew
			slices.Equal(p.Mesh.Vertices, q.Mesh.Vertices) && slices.Equal(p.Mesh.Indices, q.Mesh.Indices) &&
				slices.Equal(p.Mesh.Faces, q.Mesh.Faces) && slices.Equal(p.Mesh.Materials, q.Mesh.Materials))
	})
}

// Square returns the x and z of the lowest corner of a block's square of ground, and its side.
func (b *Block) Square() (corner mgl64.Vec2, side float64) {
	inside := b.Placements[0].footprint().Centre()
	return mgl64.Vec2{math.Floor(inside[0] / blockSize), math.Floor(inside[2] / blockSize)}.Mul(blockSize), blockSize
}

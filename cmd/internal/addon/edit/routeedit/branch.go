package routeedit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/wording/lang"
	"footplate/content"
	"footplate/content/diag"
	"footplate/content/units"
	"footplate/route"
)

// BranchKind says what a branch does.
type BranchKind int

// The kinds of branch.
const (
	Loop    BranchKind = iota // a new rail leaves a rail, runs beside it and joins it again
	Diverge                   // a new rail leaves a rail, and runs on beside it
	Rejoin                    // a rail joins the nearest other one, and ends
)

// A Branch is a rail that leaves or joins another by two arcs, like an S. Its lengths are in metres.
type Branch struct {
	Kind     BranchKind
	Rail     int     // the one that is left, or the one that ends
	From, To float64 // track positions; only a Loop has To
	Offset   float64 // of a new rail, to the right of the one that it leaves
	Length   float64 // of each S
}

// share returns how far the rail is from the one that it leaves or joins, from 0 to 1.
func (b Branch) share(at float64) float64 {
	t := (at - b.From) / b.Length
	if b.Kind == Rejoin {
		t = 1 - t
	} else if b.Kind == Loop {
		t = min(t, (b.To-at)/b.Length)
	}
	t = mgl64.Clamp(t, 0, 1)
	if t > 0.5 {
		return 1 - 2*(1-t)*(1-t)
	}
	return 2 * t * t
}

// offset returns how far a rail is right of rail 0 and above it.
func (e *Editor) offset(rail int, at float64) mgl64.Vec2 {
	own := levelFrame(e.route.Rail(0).Path.Pose(at))
	d := e.route.Rail(rail).Path.Pose(at).Position.Sub(own.Position)
	return mgl64.Vec2{roundTo(d.Dot(own.Side), 0.001), roundTo(d[1], 0.001)}
}

// A course gives the offsets from rail 0 of a branch, at any track position.
type course func(at float64) mgl64.Vec2

// LayBranch plans a branch. Its positions and length are rounded as Snap does.
func (e *Editor) LayBranch(b Branch) (*Plan, error) {
	b.From, b.To, b.Length = e.Snap(b.From), e.Snap(b.To), e.Snap(b.Length)
	if b.Kind != Loop {
		b.To = b.From + b.Length
	}
	err := e.checkBranch(b)
	if err != nil {
		return nil, err
	}
	beside, apart := b.Rail, mgl64.Vec2{b.Offset, 0}
	if b.Kind == Rejoin {
		beside = e.nearestRail(b)
		apart = e.offset(b.Rail, b.From).Sub(e.offset(beside, b.From))
	}
	way := func(at float64) mgl64.Vec2 { return e.offset(beside, at).Add(apart.Mul(b.share(at))) }
	p := &Plan{Name: lang.Text([...]lang.Phrase{"Add a loop", "Add a diverging rail", "Join a rail"}[b.Kind])}
	p.comment = [...]string{"Loop beside rail ", "Branch from rail ", "Junction with rail "}[b.Kind] + e.RailName(beside)
	p.runs(b.From, b.To)
	p.fact([...]lang.Phrase{"Leaves rail", "Leaves rail", "Joins rail"}[b.Kind], e.RailName(beside))
	radius := arcRadius(b.Length, apart[0])
	if radius != 0 {
		const push = 0.65 // m/s² to the side, which passengers accept with no cant
		speed := 5 * math.Floor(units.ToKMH(math.Sqrt(push*math.Abs(radius)))/5)
		p.fact("Radius", lang.Text("{radius} m, for {speed} km/h", lang.Number(math.Abs(radius), 0), lang.Number(speed, 0)))
	}
	if e.isMap() {
		err = e.writeTrack(p, b, way, e.branchCant(b, beside))
	} else {
		e.writeRail(p, b, way, e.branchCant(b, beside))
	}
	if err != nil {
		return nil, err
	}
	e.traceBranch(p, b, way)
	return p, nil
}

func (e *Editor) checkBranch(b Branch) error {
	const widest = 200.0 // metres
	switch err := e.canStand(Spot{At: b.From}); {
	case err != nil:
		return err
	case b.Length <= 0 || b.To-b.From > longestWork:
		return fmt.Errorf("the change of track must have a length, and all must be within %g km", longestWork/1000)
	case b.Kind == Loop && b.To-b.From < 2*b.Length:
		return fmt.Errorf("a loop needs %g m to leave and join; end it at %g m or later", 2*b.Length, b.From+2*b.Length)
	case b.Kind != Rejoin && (b.Offset == 0 || math.Abs(b.Offset) > min(widest, b.Length/2)):
		return fmt.Errorf("the spacing must be above 0, and %g m at most for this length", min(widest, b.Length/2))
	case b.Kind == Rejoin && b.Rail == 0:
		return errors.New("rail 0 cannot end; click the rail that is to join another")
	case !e.laid(b.Rail, b.From, b.To):
		return fmt.Errorf("rail %s is not running all the way from %g to %g m", e.RailName(b.Rail), b.From, b.To)
	case b.Kind != Rejoin:
		return nil
	}
	rail := e.route.Rail(b.Rail)
	for at, last := b.From, e.offset(b.Rail, b.From); at < e.route.End; at += e.route.SegmentLength {
		if rail.LaidAt(at) && rail.Path.Cant(at) != rail.Path.Cant(b.From) {
			return fmt.Errorf("the cant of rail %s changes by %g m; join it further on, or take out its commands after %g m first", e.RailName(b.Rail), at, b.From)
		}
		if !rail.LaidAt(at) || !e.offset(b.Rail, at).ApproxFuncEqual(last, func(a, b float64) bool { return math.Abs(a-b) < 0.005 }) {
			return fmt.Errorf("rail %s moves or ends by %g m; take out its commands after %g m first", e.RailName(b.Rail), at, b.From)
		}
	}
	return nil
}

// nearestRail returns the rail that a rail is to join.
func (e *Editor) nearestRail(b Branch) (nearest int) {
	gap := func(rail int) float64 { return e.offset(rail, b.To).Sub(e.offset(b.Rail, b.From)).Len() }
	for _, rail := range slices.Sorted(maps.Keys(e.route.Rails)) {
		if rail != b.Rail && e.laid(rail, b.From, b.To) && gap(rail) < gap(nearest) {
			nearest = rail
		}
	}
	return nearest
}

// arcRadius returns that of the first of two arcs that move a rail sideways within a length. It is 0 for no move.
func arcRadius(length, sideways float64) float64 {
	if math.Abs(sideways) < 0.001 {
		return 0
	}
	return (length*length + sideways*sideways) / (4 * sideways)
}

// writeRail says where the rail is at the start of each segment in which it moves, or its cant changes.
func (e *Editor) writeRail(p *Plan, b Branch, way course, cant cantAt) {
	number := b.Rail
	if b.Kind != Rejoin {
		for number = 1; e.route.Rails[number] != nil; number++ {
		}
		p.fact("New rail", strconv.Itoa(number))
	}
	length := e.route.SegmentLength
	ofSegment := func(start float64) float64 { return cant(start + length/2) }
	last := math.Round((e.cantEnd(b, ofSegment, length) - b.From) / length)
	for n := 0.0; n <= last; n++ {
		at := b.From + n*length
		here := way(at)
		args := []string{strconv.Itoa(number), e.length(here[0]), e.length(here[1])}
		var cantArg []string
		if ofSegment(at) != 0 {
			cantArg = []string{millimetres(ofSegment(at))}
		}
		switch {
		case n == 0 && b.Kind != Rejoin:
			p.add(at, "RailStart", slices.Concat(args, []string{e.usualRailType()}, cantArg)...)
		case n == last && b.Kind != Diverge:
			p.add(at, "RailEnd", args...)
		case here == way(at-length) && ofSegment(at) == ofSegment(at-length):
		case cantArg != nil:
			p.add(at, "Rail", slices.Concat(args, []string{""}, cantArg)...) // with no type, it keeps its own
		default:
			p.add(at, "Rail", args...)
		}
	}
}

// usualRailType returns the rail type that is placed most often, which is most likely plain straight track.
func (e *Editor) usualRailType() string {
	if e.usualRail != "" {
		return e.usualRail
	}
	uses, grid := map[content.File]int{}, e.route.Grid
	for id := range grid.Len() {
		for _, p := range grid.Block(route.BlockID(id)).Placements {
			uses[p.Cause.File]++
		}
	}
	e.usualRail = "0"
	most := 0
	for _, s := range e.route.Trace.Structures {
		if s.Use == route.RailStructure && uses[s.File] > most {
			e.usualRail, most = s.Key, uses[s.File]
		}
	}
	return e.usualRail
}

// writeTrack gives a track of a map its arcs. A new one gets the rails and ballast of the track that it leaves.
func (e *Editor) writeTrack(p *Plan, b Branch, way course, cant cantAt) error {
	name := e.RailName(b.Rail)
	if b.Kind != Rejoin {
		name = e.freeKey(map[bool]string{false: "branch", true: "loop"}[b.Kind == Loop])
		p.fact("New track", name)
	}
	position := func(at, radius float64) {
		here := way(at)
		p.add(at, "Track["+e.key(name)+"].Position", e.length(here[0]), e.length(here[1]), e.length(roundTo(radius, 0.1)), "0")
	}
	arcs := func(from float64) {
		radius := arcRadius(b.Length, way(from + b.Length)[0]-way(from)[0])
		position(from, radius)
		position(from+b.Length/2, -radius)
		position(from+b.Length, 0)
	}
	arcs(b.From)
	if b.Kind == Loop {
		arcs(b.To - b.Length)
	}
	e.writeTrackCant(p, b, name, cant)
	var err error
	if b.Kind == Rejoin {
		err = e.endRepeaters(p, b)
	} else {
		e.copyRepeaters(p, b, name)
	}
	slices.SortStableFunc(p.commands, func(a, b command) int { return cmp.Compare(a.at, b.at) })
	return err
}

// repeatedNear returns, for each statement that places several objects on a rail near a position, those objects in track order.
func (e *Editor) repeatedNear(rail int, at float64) [][]*route.Placement {
	const reach = 120 // metres
	bySource, grid, point := map[diag.Pos][]*route.Placement{}, e.route.Grid, e.route.FrameAt(rail, at).Position
	for _, id := range grid.AppendInRange(nil, mgl64.Vec2{point[0], point[2]}, reach) {
		for i, p := range grid.Block(id).Placements {
			if p.Cause.Rail == rail && p.Cause.Source.File != "" && math.Abs(p.At-at) <= reach {
				bySource[p.Cause.Source] = append(bySource[p.Cause.Source], &grid.Block(id).Placements[i])
			}
		}
	}
	var all [][]*route.Placement
	for _, source := range slices.SortedFunc(maps.Keys(bySource), diag.Pos.Compare) {
		row := bySource[source]
		slices.SortStableFunc(row, func(a, b *route.Placement) int { return cmp.Compare(a.At, b.At) })
		row = slices.CompactFunc(row, func(a, b *route.Placement) bool { return a.At == b.At })
		n := len(row)
		if n > 1 && row[0].At <= at && at < row[n-1].At+(row[1].At-row[0].At) {
			all = append(all, row)
		}
	}
	return all
}

// copyRepeaters gives a new track the look of the one that it leaves. Some maps leave the own track
// bare, and draw another that lies on it, so those are tried next.
func (e *Editor) copyRepeaters(p *Plan, b Branch, name string) {
	const near = 0.3 // metres
	for _, rail := range append([]int{b.Rail}, slices.Sorted(maps.Keys(e.route.Rails))...) {
		if e.offset(rail, b.From).Sub(e.offset(b.Rail, b.From)).Len() < near && e.copyRepeatersOf(rail, p, b, name) > 0 {
			return
		}
	}
	p.fact("Its rails", lang.Text("none here to copy"))
}

func (e *Editor) copyRepeatersOf(rail int, p *Plan, b Branch, name string) (copied int) {
	const halfWidth, top = 4.0, 0.6 // metres from the rails, within which an object counts as track
	for _, row := range e.repeatedNear(rail, b.From) {
		cause, box := row[0].Cause, row[0].Mesh.Bounds
		i := slices.IndexFunc(e.Free, func(s route.Structure) bool { return s.File == cause.File })
		if i < 0 || max(-box.Min[0]-cause.X, box.Max[0]+cause.X) > halfWidth || box.Max[1]+cause.Y > top {
			continue
		}
		copied++
		repeater, interval := "Repeater["+e.key(fmt.Sprint(name, "-", copied))+"]", e.length(row[1].At-row[0].At)
		p.add(b.From, repeater+".Begin", e.key(name), e.length(cause.X), e.length(cause.Y), e.length(cause.Ahead), "0", "0", "0", "3", interval, interval, e.key(e.Free[i].Key))
		if b.Kind == Loop {
			p.add(b.To, repeater+".End")
		}
	}
	return copied
}

func (e *Editor) endRepeaters(p *Plan, b Branch) error {
	for _, row := range e.repeatedNear(b.Rail, b.To) {
		s, err := e.statementAt(row[0].Cause.Source)
		if err != nil {
			return err
		}
		if s.Topic.Name != "Repeater" || len(s.Indices) == 0 {
			continue
		}
		key := strings.TrimSpace(s.Indices[0].Of(s.text))
		if worksOut.MatchString(key) {
			return fmt.Errorf("the key of the repeater at %s is worked out, so it cannot be ended here; use a text editor", row[0].Cause.Source)
		}
		p.add(b.To, "Repeater["+key+"].End")
	}
	return nil
}

func (e *Editor) traceBranch(p *Plan, b Branch, way course) {
	frame := func(at float64) route.Frame {
		return levelFrame(e.route.Rail(0).Path.Pose(at)).Moved(way(at).Vec3(0))
	}
	to := b.To
	if b.Kind == Diverge {
		to += 2 * b.Length // it runs on
	}
	for at := b.From; at <= to; at += previewStep {
		p.Track = append(p.Track, frame(at))
	}
	if b.Kind != Rejoin {
		p.Marks = append(p.Marks, Mark{frame(b.From).Position, lang.Text("Leaves at {position} m", fmt.Sprint(b.From))})
	}
	if b.Kind != Diverge {
		p.Marks = append(p.Marks, Mark{frame(b.To).Position, lang.Text("Joins at {position} m", fmt.Sprint(b.To))})
	}
}

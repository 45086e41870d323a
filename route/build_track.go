package route

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"footplate/route/internal/csvrw"
	"footplate/route/internal/structure"
	"footplate/route/internal/track"
)

// A trackOrder is a track command at its position.
type trackOrder struct {
	at      float64
	command *csvrw.Command
	known   *command
}

// sortTrackCommands returns the track commands in track order, and the first and last position
// that has a command of any kind.
func (b *builder) sortTrackCommands() (orders []trackOrder, start, last float64) {
	positions := b.script.Positions(b.ld, &b.args.Units, min(maxPosition, maxSegments*b.r.SegmentLength))
	start = math.Inf(1)
	orders = make([]trackOrder, 0, len(b.script.Commands))
	for i := range b.script.Commands {
		c := &b.script.Commands[i]
		known := lookUp(c.Name)
		if c.Name.Track && known == nil {
			b.reportUnknown(c)
		}
		at, usable := 0.0, c.Name.Track && known != nil
		if c.Mark >= 0 {
			if at = positions[c.Mark]; math.IsNaN(at) {
				continue
			}
		}
		// A setting made before any position holds from wherever the line starts.
		if c.Mark >= 0 || usable && known.stage == pointStage {
			start, last = min(start, at), max(last, at)
		}
		if usable {
			orders = append(orders, trackOrder{at, c, known})
		}
	}
	slices.SortStableFunc(orders, func(p, q trackOrder) int { return cmp.Compare(p.at, q.at) })
	return orders, min(start, last), last
}

// obeyTrack walks the line a segment at a time, obeying each command on the way.
func (b *builder) obeyTrack(orders []trackOrder, start, last float64) {
	length := b.r.SegmentLength
	b.first = track.SegmentOf(start, length)
	end := track.SegmentOf(last+runOn, length) + 2
	b.shapes = make([]track.Shape, 0, end-b.first)
	if b.scenic() {
		const usualPerSegment = 6 // ground, a few rails and their borders
		b.orders = make([]order, 0, min(len(orders)+usualPerSegment*(end-b.first), maxPlacements))
	}
	b.beginTrack()
	for _, o := range orders {
		b.closeSegmentsTo(track.SegmentOf(o.at, length))
		if b.err != nil {
			return
		}
		b.at = o.at
		b.args.Open(o.command)
		if gap := o.at - b.segmentStart(); o.known.stage == segmentStage && gap > length/1000 {
			b.args.Warnf(b.args.At(), betweenSegments, "%s acts only where a segment starts, so this one at %g m acts at %g m; move it to a multiple of %g m",
				o.command.Name.Written, o.at, b.segmentStart(), length)
		}
		o.known.obey(b, b.args)
		b.args.Close()
	}
	b.closeSegmentsTo(track.SegmentOf(last, length))
	if math.Abs(b.shape.Radius) < leastRunOnRadius {
		b.shape.Radius = 0
	}
	b.closeSegmentsTo(end)
}

// segment returns the index, from the line's start, of the segment being built.
func (b *builder) segment() int { return len(b.shapes) }

func (b *builder) segmentStart() float64 { return float64(b.first+b.segment()) * b.r.SegmentLength }

// closeSegmentsTo finishes every segment before the one with that number.
func (b *builder) closeSegmentsTo(number int) {
	for b.first+b.segment() < number && b.err == nil {
		b.dressSegment()
		b.shapes = append(b.shapes, b.shape)
		b.shape.Turn = 0
		if b.railSegments += len(b.ordered); b.railSegments > maxRailSegments {
			b.refuse(b.r.File.Pos(), fmt.Sprintf("the route's rails times its segments come to more than %d; use rail numbers again once they have ended", maxRailSegments))
		}
	}
}

func (b *builder) beginTrace(orders []trackOrder) {
	if !b.options.Traced {
		return
	}
	t := &trace{make([]tracedCommand, 0, len(orders)), map[structure.Key]float64{}, b.catalogue.Declarations()}
	for _, o := range orders {
		c := tracedCommand{o.command.Pos(), o.at}
		if n := len(t.commands); n == 0 || t.commands[n-1].at != c.at || !sameLine(t.commands[n-1].source, c.source) {
			t.commands = append(t.commands, c)
		}
	}
	b.r.trace = t
}

func (b *builder) traceUse(key structure.Key) {
	if t := b.r.trace; t != nil {
		if _, used := t.firstUses[key]; !used {
			t.firstUses[key] = b.at
		}
	}
}

package route

import (
	"cmp"
	"math"
	"slices"

	"footplate/content"
	"footplate/route/internal/csvrw"
)

// strayGap is the metres by which a lone position must lie beyond all others to pass for a slip.
const strayGap = 20_000

// A trackOrder is a track command at its position.
type trackOrder struct {
	at      float64
	command *csvrw.Command
	known   *command
}

// sortTrackCommands returns the track commands in track order, and the first and last position
// that has a command of any kind.
func (b *builder) sortTrackCommands() (orders []trackOrder, start, last float64) {
	positions := b.positions()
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

// positions returns the metres of each of the script's marks. A wrong one keeps the position
// before it, and one that is too far is NaN.
func (b *builder) positions() []float64 {
	positions := make([]float64, len(b.script.Marks))
	farthest := min(maxPosition, maxSegments*b.r.SegmentLength)
	previous := 0.0
	for i, m := range b.script.Marks {
		at, ok := b.args.Units.Metres(m.Text, func(part string) float64 {
			v, _, _ := content.ParseNumber(part)
			return v
		})
		switch at += m.Offset; {
		case !ok:
			b.ld.Errorf(m.Pos, badPosition, "the track position %s has more parts than Options.UnitOfLength has units, and is left out", m.Text)
			at = previous
		case at < 0:
			b.ld.Errorf(m.Pos, badPosition, "the track position %s is below 0, and is left out; the commands after it stay at the position before", m.Text)
			at = previous
		case !(at <= farthest):
			b.ld.Errorf(m.Pos, content.LimitExceeded, "the track position %s is beyond the limit of %.0f km, and its commands are left out; correct the number", m.Text, farthest/1000)
			at = math.NaN()
		}
		positions[i], previous = at, at
	}
	b.doubtFarthest(positions)
	return positions
}

// doubtFarthest warns of a position that lies far beyond all others, though nearer ones follow it
// in the file: mostly it has a digit too many.
func (b *builder) doubtFarthest(positions []float64) {
	var farthest, second float64
	where := 0
	for i, at := range positions {
		if at > farthest {
			farthest, second, where = at, farthest, i
		} else if at > second {
			second = at
		}
	}
	followed := slices.ContainsFunc(positions[where:], func(at float64) bool { return at > 0 && at < farthest })
	if m := b.script.Marks; followed && farthest-second > max(strayGap, second) {
		b.ld.Warnf(m[where].Pos, badPosition, "the track position %s lies %.0f km beyond all others, and the line runs on to it; look for a digit too many", m[where].Text, (farthest-second)/1000)
	}
}

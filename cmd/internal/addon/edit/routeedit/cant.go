package routeedit

import (
	"math"

	"footplate/cmd/internal/addon/edit"
)

// A cantAt gives the cant of a branch at a track position, in metres to a millimetre.
type cantAt func(at float64) float64

// branchCant returns the cant of the rail that a branch runs beside, so that the two lean alike where
// they meet. A rail that joins another changes from its own cant to that one.
func (e *Editor) branchCant(b Branch, beside int) cantAt {
	other, extra := e.route.Rail(beside).Path, 0.0
	if b.Kind == Rejoin {
		extra = e.route.Rail(b.Rail).Path.Cant(b.From) - other.Cant(b.From)
	}
	return func(at float64) float64 { return roundTo(other.Cant(at)+extra*b.share(at), 0.001) }
}

// cantEnd returns the position up to which a branch's cant is written, in steps from its end. A rail
// that runs on follows the curve that it starts in, so that it does not lean on the straight after it.
func (e *Editor) cantEnd(b Branch, cant cantAt, step float64) float64 {
	at := b.To
	for b.Kind == Diverge && cant(at) != 0 && at < min(e.route.End, b.From+longestWork) {
		at += step
	}
	return at
}

// writeTrackCant gives a track of a map its cant, at each step where that is changing.
func (e *Editor) writeTrackCant(p *Plan, b Branch, name string, cant cantAt) {
	const step = 10.0 // metres
	statement := "Track[" + e.key(name) + "].Cant.Interpolate"
	if e.isOldMap(2.02) {
		statement = "Track[" + e.key(name) + "].Cant"
	}
	end := e.cantEnd(b, cant, step)
	for n := 0.0; n <= math.Ceil((end-b.From)/step); n++ {
		at := min(b.From+n*step, end)
		here := cant(at)
		if here != cant(max(b.From+(n-1)*step, b.From)) || here != cant(min(at+step, end)) || n == 0 && here != 0 {
			p.add(at, statement, e.length(here))
		}
	}
}

// millimetres writes a cant of a CSV or RW route.
func millimetres(metres float64) string { return edit.Number(roundTo(1000*metres, 1)) }

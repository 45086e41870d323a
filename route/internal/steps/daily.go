package steps

import (
	"cmp"
	"math"
	"slices"
)

const secondsPerDay = 24 * 3600.0

// A Daily is a value that goes round the clock: changes by time of day. It has at least one.
type Daily[T any] List[T]

// AllDay returns a value that never changes.
func AllDay[T any](value T) Daily[T] { return Daily[T]{{0, value}} }

// Around returns the values either side of a time, and how far it is from the one to the other.
func (d Daily[T]) Around(clock float64) (before, after T, fraction float64) {
	if len(d) == 1 {
		return d[0].Value, d[0].Value, 0
	}
	since := func(t, start float64) float64 { return t - start - secondsPerDay*math.Floor((t-start)/secondsPerDay) }
	n := List[T](d).passed(since(clock, 0))
	a, b := d[(n+len(d)-1)%len(d)], d[n%len(d)]
	if gap := since(b.At, a.At); gap > 0 {
		fraction = since(clock, a.At) / gap
	}
	return a.Value, b.Value, fraction
}

// InDayOrder makes values with times into a daily round.
func InDayOrder[T any](timed List[T]) Daily[T] {
	for i := range timed {
		timed[i].At = math.Mod(timed[i].At, secondsPerDay)
	}
	slices.SortStableFunc(timed, func(a, b Change[T]) int { return cmp.Compare(a.At, b.At) })
	return Daily[T](timed)
}

// Package steps holds values that change at points along the track, or at times of day.
package steps

// A List is a value that changes at points along the track, in order.
type List[T any] []Change[T]

// A Change is a value and where it takes effect.
type Change[T any] struct {
	At    float64
	Value T
}

// Set adds a change at or after the last one.
func (s *List[T]) Set(at float64, value T) { *s = append(*s, Change[T]{at, value}) }

// passed returns how many changes lie at or before the position.
func (s List[T]) passed(position float64) int {
	lo, hi := 0, len(s)
	for lo < hi {
		if mid := (lo + hi) / 2; s[mid].At <= position {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

// In returns the value in force at the position, or initial before the first change.
func (s List[T]) In(position float64, initial T) T {
	if n := s.passed(position); n > 0 {
		return s[n-1].Value
	}
	return initial
}

// Around returns the values either side of the position, and how far it is from the one to the
// other. Outside all changes, both are the nearest. There must be at least one.
func (s List[T]) Around(position float64) (before, after T, fraction float64) {
	n := s.passed(position)
	if n == 0 || n == len(s) {
		nearest := s[max(n-1, 0)].Value
		return nearest, nearest, 0
	}
	a, b := s[n-1], s[n]
	return a.Value, b.Value, (position - a.At) / (b.At - a.At)
}

// Restate is Set, but takes the place of a change at the same position.
func (s *List[T]) Restate(at float64, value T) {
	if n := len(*s); n > 0 && (*s)[n-1].At == at {
		*s = (*s)[:n-1]
	}
	s.Set(at, value)
}

// Last returns the latest value, or initial if there is none.
func (s List[T]) Last(initial T) T {
	if len(s) == 0 {
		return initial
	}
	return s[len(s)-1].Value
}

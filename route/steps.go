package route

// steps is a value that changes at points along the track, in order.
type steps[T any] []step[T]

type step[T any] struct {
	at    float64
	value T
}

// set adds a change at or after the last one.
func (s *steps[T]) set(at float64, value T) { *s = append(*s, step[T]{at, value}) }

// passed returns how many changes lie at or before the position.
func (s steps[T]) passed(position float64) int {
	lo, hi := 0, len(s)
	for lo < hi {
		if mid := (lo + hi) / 2; s[mid].at <= position {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

// in returns the value in force at the position, or initial before the first change.
func (s steps[T]) in(position float64, initial T) T {
	if n := s.passed(position); n > 0 {
		return s[n-1].value
	}
	return initial
}

// around returns the values either side of the position, and how far it is from the one to the
// other. Outside all changes, both are the nearest. There must be at least one.
func (s steps[T]) around(position float64) (before, after T, fraction float64) {
	n := s.passed(position)
	if n == 0 || n == len(s) {
		nearest := s[max(n-1, 0)].value
		return nearest, nearest, 0
	}
	a, b := s[n-1], s[n]
	return a.value, b.value, (position - a.at) / (b.at - a.at)
}

func mix[T float32 | float64](a, b T, fraction float64) T { return a + (b-a)*T(fraction) }

// restate is set, but takes the place of a change at the same position.
func (s *steps[T]) restate(at float64, value T) {
	if n := len(*s); n > 0 && (*s)[n-1].at == at {
		*s = (*s)[:n-1]
	}
	s.set(at, value)
}

// last returns the latest value, or initial if there is none.
func (s steps[T]) last(initial T) T {
	if len(s) == 0 {
		return initial
	}
	return s[len(s)-1].value
}

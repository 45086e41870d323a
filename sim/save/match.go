package save

import (
	"math"
	"slices"

	"footplate/sim"
)

// match returns, for each old landmark, the index of the same thing among the new ones, or -1. It is
// the one with the same name and place, else the nearest of that name, else one in the same place.
func match[M interface{ Base() sim.Landmark }](old, now []M) []int {
	const moved = 2000.0 // metres by which a named thing may have moved
	found, taken := slices.Repeat([]int{-1}, len(old)), make([]bool, len(now))
	pair := func(key func(sim.Landmark) (sim.Landmark, bool)) {
		free := map[sim.Landmark][]int{}
		for j, m := range now {
			if k, ok := key(m.Base()); ok && !taken[j] {
				free[k] = append(free[k], j)
			}
		}
		for i, m := range old {
			k, _ := key(m.Base())
			if found[i] >= 0 {
				continue
			}
			nearest := moved
			for _, j := range free[k] {
				if apart := math.Abs(now[j].Base().At - m.Base().At); !taken[j] && apart < nearest {
					found[i], nearest = j, apart
				}
			}
			if found[i] >= 0 {
				taken[found[i]] = true
			}
		}
	}
	pair(func(m sim.Landmark) (sim.Landmark, bool) { return m, true })
	pair(func(m sim.Landmark) (sim.Landmark, bool) { return sim.Landmark{Name: m.Name}, m.Name != "" })
	pair(func(m sim.Landmark) (sim.Landmark, bool) { return sim.Landmark{At: m.At}, true })
	return found
}

// lookUp returns what match found for an index from a file, or -1.
func lookUp(found []int, i int) int {
	if i < 0 || i >= len(found) {
		return -1
	}
	return found[i]
}

package alpha

import (
	"math/bits"

	"footplate/render/internal/gpu"
)

// leastStore is the indices that the buffer starts with.
const leastStore = 1 << 12

// slot is a section's stretch of the buffer. Its room is a power of two, or 0 if it has none.
type slot struct{ first, room uint32 }

// store is the index buffer that all sections of a list share, so that one draw can pass through several.
type store struct {
	buffer    gpu.Buffer
	size, end uint32       // in indices; nothing beyond the end has been handed out
	free      [33][]uint32 // the starts of slots, by the length in bits of their room
}

// fit gives a slot room for so many indices. It reports false if the buffer is full.
func (s *store) fit(at *slot, indices uint32) bool {
	room := uint32(1) << bits.Len32(indices-1)
	if at.room == room || at.room == 2*room {
		return true
	}
	s.giveBack(at)
	free := &s.free[bits.Len32(room)]
	switch last := len(*free) - 1; {
	case last >= 0:
		*at, *free = slot{(*free)[last], room}, (*free)[:last]
	case room <= s.size-s.end:
		*at, s.end = slot{s.end, room}, s.end+room
	default:
		return false
	}
	return true
}

func (s *store) giveBack(at *slot) {
	if at.room > 0 {
		free := &s.free[bits.Len32(at.room)]
		*free = append(*free, at.first)
	}
	*at = slot{}
}

// renew forgets all slots, and makes room for sections that have so many indices in all.
func (s *store) renew(device gpu.Device, indices uint32) {
	if s.buffer == 0 {
		s.buffer = device.NewBuffer()
	}
	for i := range s.free {
		s.free[i] = s.free[i][:0]
	}
	s.size, s.end = max(4*indices, leastStore), 0 // twice what their slots can take
	device.SizeBuffer(s.buffer, gpu.ChangingIndices, int(s.size)*gpu.IndexSize, nil)
}

package textures

import (
	"sync"

	"footplate/render/internal/gpu"
)

const (
	// The bytes that textures may take. A dense route needs a tenth of the smaller.
	// The larger is for a card that does not tell its memory.
	softwareLimit, cardLimit = 1 << 30, 2 << 30
	// leastLimit is as far as the limit is lowered when the device runs out of memory.
	leastLimit = 16 << 20
	// tiers is how many sizes a texture is tried at, each half the last.
	tiers = 5
)

// LimitFor returns the bytes that textures may take on a device. A quarter of
// a card's memory is left for buffers, the window and other programs.
func LimitFor(device gpu.Traits) int64 {
	switch {
	case device.Software:
		return softwareLimit
	case device.Memory > 0:
		return max(device.Memory/4*3, leastLimit)
	}
	return cardLimit
}

// LowerLimit returns the limit to try next, when the device had no room for what
// the store holds. It reports false if the limit is as low as it goes.
func (s *Store) LowerLimit() (limit int64, lower bool) {
	b := &s.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	return max(min(b.limit/2, b.held), leastLimit), b.limit > leastLimit
}

// A budget shares out memory so that the picture blurs before it loses anything.
// Its first half is for textures at full size, half of the rest for those that
// are halved once, and so on. It is safe for concurrent use.
type budget struct {
	limit int64

	mu   sync.Mutex
	held int64
}

func (b *budget) ceiling(tier int) int64 { return b.limit - b.limit>>(tier+1) }

func (b *budget) fits(bytes, tier int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.held+int64(bytes) <= b.ceiling(tier)
}

// take books some bytes, if they fit in a tier.
func (b *budget) take(bytes, tier int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.held+int64(bytes) > b.ceiling(tier) {
		return false
	}
	b.held += int64(bytes)
	return true
}

func (b *budget) giveBack(bytes int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.held -= int64(bytes)
}

// spent reports whether the last tier is half full, after which no more images are decoded.
func (b *budget) spent() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.held >= (b.ceiling(tiers-2)+b.ceiling(tiers-1))/2
}

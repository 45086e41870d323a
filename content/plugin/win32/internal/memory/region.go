package memory

import (
	"slices"
	"sort"
)

// Regions lie between Lowest and Highest, and start at a multiple of Granule.
const (
	Granule    = 64 << 10
	Lowest     = Granule
	Highest    = 0x7ff00000
	maxRegions = 4096
)

// A Protection says how a page may be used. The numbers are those of Windows, and 0 is a page that
// is not committed.
type Protection uint8

// The protections that callers name.
const (
	NoAccess  Protection = 0x01
	ReadOnly  Protection = 0x02
	ReadWrite Protection = 0x04
	RunWrite  Protection = 0x40
)

// Readable reports whether the page can be read and run.
func (p Protection) Readable() bool { return p > NoAccess }

// Writable reports whether the page can be changed.
func (p Protection) Writable() bool { return p&0xcc != 0 }

// A Region is a run of addresses that was reserved together.
type Region struct{ Base, Size uint32 }

// End returns the address after the region.
func (r Region) End() uint32 { return r.Base + r.Size }

// RoundUp returns the first multiple of a power of two that is not below n.
func RoundUp(n, unit uint32) uint32 { return (n + unit - 1) &^ (unit - 1) }

// after returns the index of the first region that ends after an address.
func (m *Memory) after(address uint32) int {
	return sort.Search(len(m.regions), func(i int) bool { return m.regions[i].End() > address })
}

// RegionAt returns the region that holds an address. If none does, it returns the gap from there
// to the next region.
func (m *Memory) RegionAt(address uint32) (r Region, found bool) {
	i := m.after(address)
	if i == len(m.regions) {
		return Region{address, max(Highest, address) - address}, false
	}
	if m.regions[i].Base > address {
		return Region{address, m.regions[i].Base - address}, false
	}
	return m.regions[i], true
}

// ReserveAt makes a region at an address, and reports whether there was room.
func (m *Memory) ReserveAt(base, size uint32) bool {
	gap, taken := m.RegionAt(base)
	if taken || base < Lowest || base%Granule != 0 || size == 0 || size > gap.Size || len(m.regions) >= maxRegions {
		return false
	}
	m.regions = slices.Insert(m.regions, m.after(base), Region{base, RoundUp(size, PageSize)})
	return true
}

// Reserve makes a region of at least one page, at the first place that has room.
func (m *Memory) Reserve(size uint32) uint32 {
	const first = 0x01000000 // small wild pointers fault, and programs keep their usual place
	m.Spend(len(m.regions) / 16)
	base := uint32(first)
	for _, r := range m.regions[m.after(first):] {
		if r.Base >= base && r.Base-base >= size {
			break
		}
		base = RoundUp(r.End(), Granule)
	}
	if !m.ReserveAt(base, max(size, 1)) {
		panic(TooLarge)
	}
	return base
}

// Allocate makes a region of zeros that can be read and written.
func (m *Memory) Allocate(size uint32) uint32 {
	base := m.Reserve(size)
	m.Protect(base, max(size, 1), ReadWrite)
	return base
}

// Release removes the region that starts at an address, and reports whether there was one.
func (m *Memory) Release(base uint32) bool {
	r, found := m.RegionAt(base)
	if !found || r.Base != base {
		return false
	}
	m.Protect(base, r.Size, 0)
	i := m.after(base)
	m.regions = slices.Delete(m.regions, i, i+1)
	return true
}

// Protection returns that of the page at an address.
func (m *Memory) Protection(address uint32) Protection {
	p := m.find(address)
	if p != nil {
		return p.protection
	}
	return 0
}

// Protect sets the protection of the pages that hold some bytes. It commits them if need be, and a
// protection of 0 discards them. It reports false if the bytes are not all in one region.
func (m *Memory) Protect(address, size uint32, protection Protection) bool {
	r, found := m.RegionAt(address)
	if !found || size > r.End()-address {
		return false
	}
	m.Spend(int(size / PageSize / 2))
	for at := address &^ (PageSize - 1); at < address+size; at += PageSize {
		p := m.page(at)
		if p.protection == 0 && protection != 0 {
			if m.committed >= MaxCommitted {
				panic(TooLarge)
			}
			m.committed += PageSize
		}
		if !protection.Readable() {
			m.dropCode(p, at)
		}
		if p.protection != 0 && protection == 0 {
			m.committed -= PageSize
			if p.own != nil {
				m.written -= PageSize
			}
			p.own = nil
		}
		p.protection = protection
		m.forget(at)
	}
	return true
}

// Map makes the pages at an address show some bytes, in place of zeros, until they are written.
// The bytes are whole pages and are never changed.
func (m *Memory) Map(address uint32, data []byte) {
	for ; len(data) > 0; address, data = address+PageSize, data[PageSize:] {
		m.page(address).mapped = (*pageBytes)(data)
		m.forget(address)
	}
}

// Allows reports whether all of some bytes can be read, or also written.
func (m *Memory) Allows(address, size uint32, write bool) bool {
	for at := uint64(address); at < uint64(address)+uint64(size); at = at&^(PageSize-1) + PageSize {
		p := m.Protection(uint32(at))
		if at >= Highest || !p.Readable() || write && !p.Writable() {
			return false
		}
	}
	return true
}

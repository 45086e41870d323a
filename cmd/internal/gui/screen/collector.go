package screen

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// gcPercent keeps the heap close to what is live. Decoded textures are nearly all
	// of the garbage, and steady frames make none, so collecting sooner costs little.
	gcPercent = 25
	// leastGarbage is the bytes by which a small heap may grow, so that it is not collected after every image.
	leastGarbage = 4 << 20
	// Once a wait for a scene has taken some collections, each lets it grow by a step more. Drawing
	// so large a scene takes more memory than that, so the wait does not raise the peak.
	patientCycles            = 6
	garbageStep, mostGarbage = 4 << 20, 28 << 20
)

// A collector sets the pace of the garbage collector.
type collector struct {
	mu      sync.Mutex
	loading bool
	cycles  uint64 // of collection, when the wait began
}

var theCollector = sync.OnceValue(func() *collector {
	c := &collector{loading: true, cycles: collections()}
	c.paceEachCycle()
	return c
})

func (c *collector) paceEachCycle() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pace()
	runtime.AddCleanup(new(*byte), (*collector).paceEachCycle, c)
}

func (c *collector) pace() {
	const leastHeap = 4 << 20 // that the runtime reckons with
	garbage := uint64(leastGarbage)
	if c.loading {
		garbage = garbageAfter(collections() - c.cycles)
	}
	live := readMetric("/gc/heap/live:bytes") // not translated
	debug.SetGCPercent(max(gcPercent, int(100*garbage/max(live, leastHeap))))
}

// garbageAfter returns the bytes by which the heap may grow after so many collections in one wait.
func garbageAfter(cycles uint64) uint64 {
	return min(leastGarbage+garbageStep*(max(cycles, patientCycles)-patientCycles), mostGarbage)
}

// wait is told when a wait for a scene begins and ends. After a long one, it gives the garbage back to the system.
func (c *collector) wait(begins bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	wasLong := !begins && collections() >= c.cycles+patientCycles
	c.loading, c.cycles = begins, collections()
	c.pace()
	if wasLong {
		debug.FreeOSMemory()
	}
}

func collections() uint64 {
	return readMetric("/gc/cycles/total:gc-cycles") // not translated
}

func readMetric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

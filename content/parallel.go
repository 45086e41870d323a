package content

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Parallel calls job for each of 0 to n-1, in roughly that order, on all
// processors, and returns when all are done.
func Parallel(n int, job func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
				job(int(i))
			}
		})
	}
	workers.Wait()
}

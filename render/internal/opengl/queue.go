//go:build cgo

package opengl

import (
	"time"

	"github.com/go-gl/gl/v2.1/gl"
)

// drawsInRun is how many draws a software renderer is given before it is set going.
const drawsInRun = 128

// queue bounds the draws that wait in a software renderer. llvmpipe takes about 60 kB for each,
// and keeps that long after it is drawn. Two runs may wait, so that its threads always have work.
type queue struct {
	hasFences bool
	draws     int        // since the last start
	fences    [2]uintptr // after the latest runs, the older first; 0 for none
}

func (d *device) countDraw() {
	d.queue.draws++
	if d.queue.draws == drawsInRun {
		d.Start()
	}
}

// Start matters to a software renderer, whose threads otherwise stand idle until the frame is whole.
func (d *device) Start() {
	d.queue.draws = 0
	if !d.traits.Software {
		return
	}
	var fence uintptr
	if d.queue.hasFences {
		fence = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	}
	gl.Flush()
	d.queue.advance(fence)
}

// advance waits for the oldest run, and takes the fence of a new one.
func (q *queue) advance(fence uintptr) {
	oldest := q.fences[0]
	if oldest != 0 {
		gl.ClientWaitSync(oldest, 0, uint64(time.Second))
		gl.DeleteSync(oldest)
	}
	q.fences = [...]uintptr{q.fences[1], fence}
}

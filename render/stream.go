package render

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/mesh"
	"footplate/render/clock"
	"footplate/render/internal/gpu"
	"footplate/render/internal/pack"
	"footplate/render/internal/textures"
)

// bufferPiece bounds one upload of vertices or indices, in bytes.
const bufferPiece = 256 << 10

// slowToMake is the bytes from which a new texture takes a software renderer over half a millisecond.
// That step cannot be cut up, so it is only ever the first of a frame.
const slowToMake = 768 << 10

// maxBacklog is the bytes of decoded texture at which work that is not urgent waits for the uploads.
const maxBacklog = 3 << 20

// mostBacklog is the bytes at which even urgent work waits, so that a block of huge textures is
// not held twice: decoded, and on the device.
const mostBacklog = 32 << 20

// Urgencies. Work is done in ascending order; a distance in metres may be added.
const (
	inView    = 0
	nearView  = 2e5 // a bend or a glance would show it
	sharper   = 4e5 // what is missing comes before what is not sharp
	outOfView = 1e6
	onStandby = 2e6
)

// The margins round a block that is out of view, as shares of its distance.
const (
	nextFramesMargin = 0.04 // a tight bend shows it sooner than it could be uploaded
	nearViewMargin   = 0.2
)

// unseenUrgency returns the urgency of a block that is not shown, and is gap metres away.
// isNext says that it may be needed within a few frames.
func unseenUrgency(it *item, bounds mesh.Box, gap, viewingDistance float64) (urgency float64, isNext bool) {
	const leastGap = 50 // metres
	seesWithin := func(share float64) bool {
		margin := mgl64.Vec3{1, 0, 1}.Mul(share * max(gap, leastGap))
		return it.seesSides(mesh.Box{Min: bounds.Min.Sub(margin), Max: bounds.Max.Add(margin)})
	}
	switch {
	case seesWithin(nextFramesMargin):
		return inView + gap, gap <= viewingDistance*(1+nextFramesMargin)
	case seesWithin(nearViewMargin):
		return nearView + gap, false
	}
	return outOfView + gap, false
}

// load is a block or mesh on its way to the device, or there.
type load struct {
	bake    func() *pack.Shape // runs on a worker
	isBlock bool
	isEarly bool    // it is one tile of a load that is still being baked, and nobody has requested it
	serial  uint64  // differs from that of every other load
	urgency float64 // guarded by the streamer's lock, as is taken
	taken   bool

	shape             *pack.Shape
	vertices, indices gpu.Buffer
	tilesSent         int
	bytesSent         int
	ready, freed      bool
}

// streamer bakes on workers, most urgent first, and uploads in short pieces on
// the frame's thread. All its methods but work and sendEarly belong to that thread.
type streamer struct {
	device  gpu.Device
	tiles   *textures.Store
	workers sync.WaitGroup
	serial  uint64
	pending int // requested, and neither ready nor freed

	mu      sync.Mutex
	changed sync.Cond // of queue, baked, waiting or closed
	queue   []*load
	sorted  bool // the most urgent is last
	baked   []*load
	waiting int // loads that are baked, and not yet uploaded
	closed  bool

	uploading []*load
}

func newStreamer(device gpu.Device, tiles *textures.Store) *streamer {
	s := &streamer{device: device, tiles: tiles}
	s.changed.L, tiles.Prepared = &s.mu, s.sendEarly
	for range runtime.GOMAXPROCS(0) {
		s.workers.Go(s.work)
	}
	return s
}

func (s *streamer) close() {
	s.mu.Lock()
	s.closed = true
	s.changed.Broadcast()
	s.mu.Unlock()
	s.workers.Wait()
}

// request queues a new load.
func (s *streamer) request(l *load) *load {
	s.pending++
	s.serial++
	l.serial = s.serial
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue, s.sorted = append(s.queue, l), false
	s.changed.Broadcast()
	return l
}

// hurry makes a load that is not ready at least that urgent.
func (s *streamer) hurry(l *load, urgency float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if urgency < l.urgency {
		l.urgency, s.sorted = urgency, false
		s.changed.Broadcast()
	}
}

func (s *streamer) work() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for !s.closed {
		if !s.sorted {
			slices.SortFunc(s.queue, func(a, b *load) int { return cmp.Compare(b.urgency, a.urgency) })
			s.sorted = true
		}
		last := len(s.queue) - 1
		if last < 0 || s.queue[last].urgency >= outOfView && s.waiting > 0 && s.tiles.Backlog() > maxBacklog {
			s.changed.Wait()
			continue
		}
		l := s.queue[last]
		s.queue[last], s.queue = nil, s.queue[:last]
		if l.taken {
			continue
		}
		l.taken = true
		s.mu.Unlock()
		shape := l.bake()
		s.mu.Lock()
		l.shape, l.bake = shape, nil
		s.baked = append(s.baked, l)
		s.waiting++
		s.changed.Broadcast()
	}
}

// sendEarly is called by a worker with each tile that it has decoded. If the backlog is long,
// it has the tile uploaded before its load is whole, and waits for that.
func (s *streamer) sendEarly(tile *textures.Tile) {
	if s.tiles.Backlog() <= mostBacklog {
		return
	}
	l := &load{isEarly: true, shape: &pack.Shape{Tiles: []*textures.Tile{tile}}}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.baked = append(s.baked, l)
	s.waiting++
	s.changed.Broadcast()
	for !l.taken && !s.closed {
		s.changed.Wait()
	}
}

// await waits until something has been baked, and uploads all that has.
func (s *streamer) await() {
	s.mu.Lock()
	for len(s.baked) == 0 && len(s.uploading) == 0 && s.pending > 0 {
		s.changed.Wait()
	}
	s.mu.Unlock()
	s.upload(math.MaxInt64)
}

// upload sends what the workers have baked until the clock reaches the deadline,
// and counts the blocks that became ready.
func (s *streamer) upload(deadline time.Duration) (blocks int) {
	s.mu.Lock()
	s.uploading = append(s.uploading, s.baked...)
	clear(s.baked)
	s.baked = s.baked[:0]
	slices.SortStableFunc(s.uploading, func(a, b *load) int { return cmp.Compare(a.urgency, b.urgency) })
	s.mu.Unlock()
	done := 0
	for first := true; done < len(s.uploading) && clock.Now() < deadline; first = false {
		l := s.uploading[done]
		if !first && deadline != math.MaxInt64 && l.nextIsSlow() {
			break
		}
		switch {
		case l.freed:
			s.release(l)
			done++
		case s.uploadPiece(l):
		case l.isEarly:
			s.mu.Lock()
			l.taken = true
			s.mu.Unlock()
			done++
		default:
			l.ready, l.shape.Vertices, l.shape.Indices = true, nil, nil
			s.pending--
			if done++; l.isBlock {
				blocks++
			}
		}
	}
	if s.uploading = slices.Delete(s.uploading, 0, done); done > 0 {
		s.mu.Lock()
		s.waiting -= done
		s.changed.Broadcast()
		s.mu.Unlock()
	}
	return blocks
}

// nextTile returns the first of a load's tiles that is not uploaded, or nil.
func (l *load) nextTile() *textures.Tile {
	for ; l.tilesSent < len(l.shape.Tiles); l.tilesSent++ {
		tile := l.shape.Tiles[l.tilesSent]
		if !tile.Uploaded() {
			return tile
		}
	}
	return nil
}

func (l *load) nextIsSlow() bool {
	tile := l.nextTile()
	return !l.freed && tile != nil && tile.BytesToMake() >= slowToMake
}

// uploadPiece does one short step of an upload, and reports whether there was one left.
func (s *streamer) uploadPiece(l *load) bool {
	tile := l.nextTile()
	if tile != nil {
		s.tiles.UploadPiece(tile)
		return true
	}
	buffer, role, data, at := &l.vertices, gpu.StaticVertices, gpu.Bytes(l.shape.Vertices), l.bytesSent
	if at >= len(data) {
		buffer, role, data, at = &l.indices, gpu.StaticIndices, gpu.Bytes(l.shape.Indices), at-len(data)
	}
	if at == len(data) {
		return false
	}
	if *buffer == 0 {
		*buffer = s.device.NewBuffer()
		s.device.SizeBuffer(*buffer, role, len(data), nil)
	}
	piece := data[at:min(at+bufferPiece, len(data))]
	s.device.WriteBuffer(*buffer, role, at, piece)
	l.bytesSent += len(piece)
	return true
}

// free gives up a load at whatever stage it is.
func (s *streamer) free(l *load) {
	if l.freed = true; l.ready {
		s.release(l)
		return
	}
	s.pending--
	s.mu.Lock()
	l.taken = true // if a worker has it, upload releases it
	s.mu.Unlock()
}

func (s *streamer) release(l *load) {
	for _, tile := range l.shape.Tiles {
		s.tiles.Release(tile)
	}
	for _, b := range [...]gpu.Buffer{l.vertices, l.indices} {
		if b != 0 {
			s.device.DeleteBuffer(b)
		}
	}
	l.ready = false
}

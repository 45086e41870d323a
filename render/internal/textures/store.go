// Package textures keeps the textures that are in use on the device. Workers
// decode them and make their mipmaps; the frame's thread uploads and frees them.
package textures

import (
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/picture"
	"footplate/render/internal/gpu"
)

// Array is one texture of the device. Each of its layers holds a tile.
type Array struct {
	ID     gpu.Texture // 0 until its first tile is uploaded
	kind   gpu.Format  // with the most layers that such an array may have
	format gpu.Format
	free   []uint8 // layers
}

// Key names a tile. A nil texture is plain white.
type Key struct {
	Texture      *mesh.Texture
	WrapU, WrapV Wrap
	Tested       bool // its holes will be alpha-tested, not blended
	// Summarised is for the full look. The tile gets a Summary, and if it is lacy its holes are blended after all.
	Summarised bool
}

// Tile is a texture in its place in an array. Its exported fields do not change.
type Tile struct {
	Array         *Array
	Patch         gpu.Patch
	Width, Height int
	Opacity       picture.Opacity
	HasCore       bool     // it is see-through in places, but has solid parts worth writing to depth
	Solid, Absent Cells    // of a texture that is not opaque
	Summary       *Summary // nil unless its key asks for it

	key       Key
	started   atomic.Bool // some worker is preparing it, or has
	prepare   sync.Once
	users     int // guarded by the store's lock
	idleSince int

	cost    int              // bytes of the budget
	finding *diag.Diagnostic // why it is not drawn as it should be
	pending []gpu.Rows       // still to be uploaded
	frames  []imageFrame     // of an animated image
	showing int

	halvings      int         // of the image, to make its first level
	leastHalvings int         // that the device and the budget allow
	whole         atomic.Bool // it keeps its full size
	isResizable   bool
	resizing      bool
	dropped       bool
}

// imageFrame is one frame of an animated image.
type imageFrame struct {
	rows []gpu.Rows
	ends float64 // seconds into the loop
}

const (
	// pieceBytes bounds one upload, so that a large texture spreads over several frames.
	pieceBytes = 256 << 10
	// hugeTexels is the area from which a decoded image is worth a collection of its own.
	hugeTexels = 4096 * 4096
	// idleFrames is how long an unused tile stays, in case a reload or the next block wants it.
	idleFrames = 30
	// leastCore is the share of solid texels from which a see-through texture hides what is behind it.
	leastCore = 0.02
)

// Store holds the tiles. Acquire and Release may be called from any goroutine;
// the rest belongs to the frame's thread.
type Store struct {
	// Prepared, if it is set before the store is used, is called by the goroutine that has decoded a tile.
	Prepared func(*Tile)

	device gpu.Device
	traits gpu.Traits
	filter gpu.Filter
	report func(diag.Diagnostic)

	budget  budget
	backlog atomic.Int64

	oneAtATime sync.Mutex

	mu     sync.Mutex
	tiles  map[Key]*Tile
	idle   []*Tile
	arrays map[gpu.Format][]*Array
	frame  int
	needs  Needs

	animated  []*Tile
	resizable []*Tile // that are uploaded
	reported  map[string]bool
}

// NewStore returns an empty store that may hold limit bytes.
// report, if not nil, is told once of each texture
// that cannot be decoded, and once if memory runs short.
func NewStore(device gpu.Device, filter gpu.Filter, limit int64, report func(diag.Diagnostic)) *Store {
	return &Store{
		device: device, traits: device.Traits(), filter: filter, report: report, budget: budget{limit: limit},
		tiles: map[Key]*Tile{}, arrays: map[gpu.Format][]*Array{}, needs: Needs{}, reported: map[string]bool{},
	}
}

// Acquire returns a tile at its full size, decoding it if need be. A broken image, or one that
// there is no memory for, gives a white tile.
func (s *Store) Acquire(key Key) *Tile { return s.AcquireAll([]Key{key}, Whole)[0] }

// AcquireAll is Acquire for several keys, which it may change. It decodes the tiles that no other goroutine has
// begun, and only then waits for the rest.
func (s *Store) AcquireAll(keys []Key, size Sizing) []*Tile {
	tiles := make([]*Tile, len(keys))
	for i := range keys {
		keys[i] = keys[i].simplified()
	}
	s.mu.Lock()
	for i, key := range keys {
		if s.tiles[key] == nil {
			s.tiles[key] = &Tile{key: key}
		}
		tiles[i] = s.tiles[key]
		tiles[i].users++
		if size == Whole {
			tiles[i].KeepWhole()
		}
	}
	s.mu.Unlock()
	for _, t := range tiles {
		if !t.started.Swap(true) {
			s.prepareOnce(t)
		}
	}
	for _, t := range tiles {
		s.prepareOnce(t)
	}
	return tiles
}

func (s *Store) prepareOnce(t *Tile) {
	t.prepare.Do(func() {
		if t.key.Texture != nil {
			t.Width, t.Height, _ = t.key.Texture.Size() // decoding will fail too, and say why
		}
		s.inTurn(t, func() { s.prepare(t) })
	})
}

// inTurn runs what prepares a tile, and passes the tile on. Huge ones take turns, so that two are never held at once.
func (s *Store) inTurn(t *Tile, prepare func()) {
	isHuge := t.Width*t.Height >= hugeTexels
	if isHuge {
		s.oneAtATime.Lock()
		defer s.oneAtATime.Unlock()
	}
	prepare()
	if s.Prepared != nil && t.Array != nil {
		s.Prepared(t)
	}
	if isHuge {
		debug.FreeOSMemory() // the runtime would keep it for seconds, while the device asks for more
	}
}

// Release undoes one Acquire.
func (s *Store) Release(t *Tile) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t.users--
	if t.users == 0 {
		if t.idleSince == 0 {
			s.idle = append(s.idle, t)
		}
		t.idleSince = s.frame + 1
	}
}

// freeLayer takes a layer of the fullest array that has one, so that the others can empty.
func (s *Store) freeLayer(format gpu.Format) (*Array, uint8) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var best *Array
	layers := 0
	for _, array := range s.arrays[format] {
		layers += array.format.Layers
		if len(array.free) > 0 && (best == nil || len(array.free) < len(best.free)) {
			best = array
		}
	}
	if best == nil {
		best = &Array{kind: format, format: format}
		best.format.Layers = layersFor(format, layers)
		for layer := best.format.Layers - 1; layer >= 0; layer-- {
			best.free = append(best.free, uint8(layer))
		}
		s.arrays[format] = append(s.arrays[format], best)
	}
	layer := best.free[len(best.free)-1]
	best.free = best.free[:len(best.free)-1]
	return best, layer
}

func bytesOf(pieces []gpu.Rows) (total int64) {
	for _, rows := range pieces {
		total += int64(len(rows.Pix))
	}
	return total
}

// Backlog returns the bytes that are decoded and not yet uploaded. Any goroutine may ask.
func (s *Store) Backlog() int64 { return s.backlog.Load() }

// isCopy reports whether a tile was made for a Resize, so that no key leads to it.
func (t *Tile) isCopy() bool { return !t.started.Load() }

// Uploaded reports whether the tile can be drawn.
func (t *Tile) Uploaded() bool { return len(t.pending) == 0 }

// BytesToMake returns the memory that the device must find in the next step of a tile's upload.
func (t *Tile) BytesToMake() int {
	if t.Array.ID != 0 {
		return 0
	}
	return t.Array.format.Bytes()
}

// UploadPiece does one short step of uploading a tile that is not yet uploaded.
func (s *Store) UploadPiece(t *Tile) {
	if t.Array.ID == 0 {
		t.Array.ID = s.device.NewTexture(t.Array.format)
		return
	}
	s.device.WriteTexture(t.Array.ID, t.pending[0])
	s.backlog.Add(-bytesOf(t.pending[:1]))
	t.pending = t.pending[1:]
	if len(t.pending) > 0 {
		return
	}
	t.pending = nil
	if len(t.frames) > 1 {
		s.animated = append(s.animated, t)
	}
	if t.isResizable && !t.isCopy() {
		s.resizable = append(s.resizable, t)
	}
	if t.finding != nil && s.report != nil {
		s.reportOnce(*t.finding)
	}
}

func (s *Store) reportOnce(d diag.Diagnostic) {
	subject := d.Pos.File
	if d.Code == diag.LimitExceeded {
		subject = d.Message // it is the same for all the textures that come late
	}
	if !s.reported[subject] {
		s.reported[subject] = true
		s.report(d)
	}
}

// Animate shows each animated image's frame for a time in seconds.
func (s *Store) Animate(time float64) {
	for _, t := range s.animated {
		loop := t.frames[len(t.frames)-1].ends
		into := time - loop*float64(int(time/loop))
		due := slices.IndexFunc(t.frames, func(f imageFrame) bool { return f.ends > into })
		if due >= 0 && due != t.showing {
			t.showing = due
			for _, rows := range t.frames[due].rows {
				s.device.WriteTexture(t.Array.ID, rows)
			}
		}
	}
}

// Sweep ends a frame. It frees the tiles that have been unused for a while, and arrays that are empty.
func (s *Store) Sweep() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.frame++
	s.idle = slices.DeleteFunc(s.idle, func(t *Tile) bool {
		if t.users == 0 && s.frame-t.idleSince < idleFrames && !t.isCopy() {
			return false
		}
		t.idleSince = 0
		if t.users == 0 {
			s.drop(t)
		}
		return true
	})
}

func (s *Store) drop(t *Tile) {
	if s.tiles[t.key] == t {
		delete(s.tiles, t.key)
	}
	t.dropped = true
	s.resizable = slices.DeleteFunc(s.resizable, func(other *Tile) bool { return other == t })
	s.budget.giveBack(t.cost)
	s.backlog.Add(-bytesOf(t.pending))
	s.animated = slices.DeleteFunc(s.animated, func(frames *Tile) bool { return frames == t })
	array := t.Array
	array.free = append(array.free, t.Patch.Layer)
	if len(array.free) < array.format.Layers {
		return
	}
	if array.ID != 0 {
		s.device.DeleteTexture(array.ID)
	}
	s.arrays[array.kind] = slices.DeleteFunc(s.arrays[array.kind], func(other *Array) bool { return other == array })
}

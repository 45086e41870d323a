package textures

import (
	"maps"

	"footplate/content/mesh"
	"footplate/render/internal/gpu"
)

// A large texture of scenery leaves out the mipmap levels that are too fine to be sampled from
// where the camera is. It has an array of its own, so a copy of another size can take its
// place without a change to any vertex.

const (
	// resizedTexels is the area from which a texture is worth an array of its own.
	resizedTexels = 256 * 256
	// leastTexels is the area below which it is not halved: little would be saved.
	leastTexels = 64 * 64
	// levelStep is how many levels a texture gains or loses at a time, since each change decodes it again.
	// The finest level is three quarters of the memory, so that one comes and goes alone.
	levelStep = 2
	// keptShare is the share of its distance at which a texture is reckoned to be when it may lose its
	// finest level, so that a train that shunts does not have it decoded again and again.
	keptShare = 0.75
)

// Sizing says how large a tile must be. Of those that ask for one tile, the most demanding decides.
type Sizing uint8

const (
	Whole    Sizing = iota
	AsNeeded        // as the Needs say
)

// KeepWhole has the tile brought to its full size, and kept at that.
func (t *Tile) KeepWhole() { t.whole.Store(true) }

// Needs holds the least density at which the camera sees each texture of scenery, for each pixel.
type Needs map[*mesh.Texture]Density

// Add notes one more place where a texture is seen.
func (n Needs) Add(texture *mesh.Texture, need Density) {
	other, seen := n[texture]
	if seen {
		need = need.Least(other)
	}
	n[texture] = need
}

// AddNeeds adds to the needs until they are next set. Any goroutine may call it.
func (s *Store) AddNeeds(needs Needs) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for texture, need := range needs {
		s.needs.Add(texture, need)
	}
}

// SetNeeds replaces the needs with a copy of these.
func (s *Store) SetNeeds(needs Needs) {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.needs)
	maps.Copy(s.needs, needs)
}

func (s *Store) isResizable(t *Tile) bool {
	return !t.whole.Load() && s.filter >= gpu.Bilinear && t.Width*t.Height >= resizedTexels
}

// spareLevels returns how many of a tile's finest levels cannot be seen from a share of its distance.
// known is false if nothing says.
func (s *Store) spareLevels(t *Tile, share float32) (levels int, known bool) {
	if t.whole.Load() {
		return 0, true
	}
	s.mu.Lock()
	need, known := s.needs[t.key.Texture]
	s.mu.Unlock()
	texels := share * need.texels(t.Width, t.Height, s.filter == gpu.Anisotropic)
	for ; texels >= 2 && t.Width*t.Height>>(2*(levels+1)) >= leastTexels; texels /= 2 {
		levels++
	}
	return levels, known
}

// Resize is a change of size that a tile is due for.
type Resize struct {
	Sharper bool

	tile     *Tile
	halvings int
}

// AppendResizes appends the changes that are due and not yet under way. Each must be given to
// Prepare, and then to Finish.
func (s *Store) AppendResizes(list []Resize) []Resize {
	for _, t := range s.resizable {
		spare, known := s.spareLevels(t, 1)
		resize := Resize{Sharper: spare < t.halvings, tile: t, halvings: spare}
		if resize.Sharper {
			resize.halvings = max(spare-spare%levelStep, min(spare, 1), t.leastHalvings)
		}
		due := resize.halvings < t.halvings || spare >= t.halvings+levelStep
		if t.halvings == 0 && spare == 1 {
			spare, _ = s.spareLevels(t, keptShare)
			due = spare == 1
		}
		if due && known && !t.resizing {
			t.resizing = true
			list = append(list, resize)
		}
	}
	return list
}

// Prepare decodes the copy, on any goroutine. The copy must be uploaded and released like any tile.
// There is none if memory is short, or the file is no longer what it was.
func (s *Store) Prepare(r Resize) []*Tile {
	old := r.tile
	t := &Tile{key: old.key, Width: old.Width, Height: old.Height, Opacity: old.Opacity, users: 1, isResizable: true}
	s.inTurn(t, func() {
		img, err := t.key.Texture.DecodeHalved(s.likelyHalvings(t, r.halvings))
		if err == nil && t.matches(img) && img.Frames == nil && s.book(t, img, r.halvings) {
			s.place(t, img, shrunk(img, img.Pix, t.halvings))
		}
	})
	if t.Array == nil {
		return nil
	}
	return []*Tile{t}
}

// Finish puts the uploaded copy in the tile's place, and leaves the copy with what the tile had.
func (s *Store) Finish(r Resize, copies []*Tile) {
	t := r.tile
	if len(copies) == 0 || t.dropped {
		return // it stays marked as resizing, so it is not tried again
	}
	t.resizing = false
	c := copies[0]
	if c.halvings > r.halvings {
		t.leastHalvings = min(c.halvings, t.halvings)
	}
	if c.halvings != r.halvings && c.halvings >= t.halvings {
		t.resizing = true // memory is short, and the copy is no better
		return
	}
	s.mu.Lock() // workers read the formats, to find free layers
	defer s.mu.Unlock()
	t.Array.ID, c.Array.ID = c.Array.ID, t.Array.ID
	t.Array.format, c.Array.format = c.Array.format, t.Array.format
	t.cost, c.cost = c.cost, t.cost
	t.halvings = c.halvings
}

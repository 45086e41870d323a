package textures

import (
	"fmt"

	"footplate/content/diag"
	"footplate/content/picture"
	"footplate/render/internal/gpu"
)

// prepare decodes a tile, finds it a place, and cuts it up for uploading.
func (s *Store) prepare(t *Tile) {
	img, spare := s.admit(t)
	t.Opacity = img.Opacity
	surveyed := max(t.halvings-spare, img.Halvings) // so that what is learnt of it does not depend on the camera
	top := shrunk(img, img.Pix, surveyed)
	t.HasCore = t.Opacity == picture.Alpha && top.solidShare() >= leastCore
	if t.key.Summarised {
		t.Summary = top.summarise()
		if t.Opacity == picture.Transparent && t.Summary.Lacy { // a test of alpha would break it up, or fill it in
			t.Opacity, t.HasCore = picture.Alpha, true
		}
	}
	if t.Opacity != picture.Opaque && img.Frames == nil {
		t.Solid, t.Absent = top.survey()
	}
	for range t.halvings - surveyed {
		top = top.halved()
	}
	s.place(t, img, top)
	ends := 0.0
	for _, frame := range img.Frames {
		ends += frame.Seconds
		t.frames = append(t.frames, imageFrame{t.pieces(shrunk(img, frame.Pix, t.halvings)), ends})
	}
}

// place finds a tile a layer, and cuts up its levels from top down.
func (s *Store) place(t *Tile, img *picture.Image, top level) {
	var format gpu.Format
	format, t.Patch = s.layoutOf(t, img, t.halvings)
	t.Array, t.Patch.Layer = s.freeLayer(format)
	t.pending = t.pieces(top)
	s.backlog.Add(bytesOf(t.pending))
}

// admit returns a tile's image, and books its memory. In place of one that cannot be drawn it
// returns white. spare is how many of the tile's halvings are only because it is far away.
func (s *Store) admit(t *Tile) (img *picture.Image, spare int) {
	const noRoom = "the textures in range fill their %d MiB, so further ones are left out; use smaller images, or a shorter viewing distance"
	if t.key.Texture == nil {
		return t.whiten(), 0
	}
	if s.budget.spent() {
		t.note(diag.Error, diag.LimitExceeded, noRoom, s.budget.limit>>20)
		return t.whiten(), 0
	}
	spare = s.plan(t)
	img, err := t.key.Texture.DecodeHalved(min(s.likelyHalvings(t, t.leastHalvings+spare), t.halvingsToSurvey()))
	if err != nil {
		t.note(diag.Error, diag.BadImage, "the image cannot be drawn: %v", err)
	}
	if err != nil || img.Width <= 0 || img.Height <= 0 {
		return t.whiten(), 0
	}
	if !t.matches(img) { // the file has just been saved
		t.Width, t.Height = img.Width<<img.Halvings, img.Height<<img.Halvings
		spare = s.plan(t)
	}
	if img.Frames != nil {
		t.isResizable, spare = false, 0
	}
	if !s.book(t, img, t.leastHalvings+spare) {
		t.note(diag.Error, diag.LimitExceeded, noRoom, s.budget.limit>>20)
		return t.whiten(), 0
	}
	t.leastHalvings = t.halvings - spare
	return img, spare
}

func (t *Tile) whiten() *picture.Image {
	t.Width, t.Height, t.isResizable = 1, 1, false
	return &picture.Image{Width: 1, Height: 1, Pix: []byte{255, 255, 255, 255}}
}

func (t *Tile) matches(img *picture.Image) bool {
	return img.Width == t.Width>>img.Halvings && img.Height == t.Height>>img.Halvings
}

// plan decides from a tile's size how often the device needs it halved. It returns how many more halvings its distance allows.
func (s *Store) plan(t *Tile) (spare int) {
	t.leastHalvings, t.isResizable = 0, s.isResizable(t)
	for max(t.Width, t.Height)>>t.leastHalvings > s.traits.MaxSide {
		t.leastHalvings++
	}
	if t.isResizable {
		spare, _ = s.spareLevels(t, 1)
	}
	return max(spare-t.leastHalvings, 0)
}

// surveyedTexels is the area of the largest level that is decoded only to learn what a texture is like.
const surveyedTexels = 2048 * 2048

func (t *Tile) halvingsToSurvey() (halvings int) {
	for t.Width*t.Height>>(2*halvings) > surveyedTexels {
		halvings++
	}
	return halvings
}

// likelyHalvings returns what book would make of some halvings now, if the tile is too large to decode whole without need.
func (s *Store) likelyHalvings(t *Tile, halvings int) int {
	if t.Width*t.Height <= surveyedTexels {
		return 0
	}
	for tier := range tiers - 1 {
		format := gpu.Format{Width: t.Width >> halvings, Height: t.Height >> halvings, Layers: 1, Filter: s.filter}
		if s.budget.fits(format.Bytes(), tier) {
			break
		}
		halvings++
	}
	return halvings
}

// book takes a tile's memory from the budget, and halves it more often than asked if that is short.
// It reports false if there is no room even so.
func (s *Store) book(t *Tile, img *picture.Image, halvings int) bool {
	for tier := range tiers {
		format, _ := s.layoutOf(t, img, halvings+tier)
		format.Layers = 1 + len(img.Frames) // the frames wait in our own memory
		if halvings+tier < img.Halvings || !s.budget.take(format.Bytes(), tier) {
			continue
		}
		t.cost, t.halvings = format.Bytes(), halvings+tier
		if tier > 0 {
			t.note(diag.Warning, diag.LimitExceeded,
				"the textures in range take over %d MiB, so further ones are drawn less sharply; use smaller images, or a shorter viewing distance", s.budget.ceiling(0)>>20)
		}
		return true
	}
	return false
}

func (t *Tile) note(severity diag.Severity, code diag.Code, format string, args ...any) {
	t.finding = &diag.Diagnostic{Severity: severity, Code: code, Pos: diag.Pos{File: t.key.Texture.Name()}, Message: fmt.Sprintf(format, args...), Count: 1}
}

// layoutOf gives an animated image an array of its own, since each of its frames would have to be padded.
// A resizable one has its own too.
func (s *Store) layoutOf(t *Tile, img *picture.Image, halvings int) (gpu.Format, gpu.Patch) {
	layers := s.traits.Layers
	if img.Frames != nil || t.isResizable {
		layers = 1
	}
	return layout(max(t.Width>>halvings, 1), max(t.Height>>halvings, 1), t.key.WrapU, t.key.WrapV, s.filter, layers)
}

func shrunk(img *picture.Image, pix []byte, halvings int) level {
	l := level{img.Width, img.Height, pix}
	for range halvings - img.Halvings {
		l = l.halved()
	}
	return l
}

// pieces makes all mipmap levels, and cuts them up for uploading.
func (t *Tile) pieces(l level) (pieces []gpu.Rows) {
	format := t.Array.format
	for number := range format.Levels() {
		smaller := l.halved() // before coverage is restored, so that its errors do not add up
		if number+t.halvings > 0 && t.key.Tested && t.Opacity == picture.Transparent {
			l.keepCoverage()
		}
		width, height := format.LevelSize(number)
		full := spread(l, width, height, t.key.WrapU, t.key.WrapV, format)
		for y, rows := 0, max(pieceBytes/(4*width), 1); y < height; y += rows {
			pix := full.pix[4*width*y : 4*width*min(y+rows, height)]
			pieces = append(pieces, gpu.Rows{Layer: int(t.Patch.Layer), Level: number, Y: y, Width: width, Pix: pix})
		}
		l = smaller
	}
	return pieces
}

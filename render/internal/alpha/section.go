package alpha

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/render/internal/gpu"
	"footplate/render/internal/occlusion"
	"footplate/render/internal/pack"
)

const (
	// sectionFaces is the mean length of a section. Every so-manyth face heads
	// one wherever it stands, so a face that moves changes only the sections
	// that it leaves and joins.
	sectionFaces = 100
	// longestSection bounds what one change can cost when the heads bunch up.
	longestSection = 4 * sectionFaces
)

// section is a stretch of the list with its cached indices.
type section struct {
	faces    []*entry
	slot     slot
	shown    bool // some face is in view
	uploaded bool
	cutting  int // the last cutting that used it
}

type sections struct {
	live, old, free []*section
	cutting         int
	store           store
	indices         []uint32
	runs            runs
}

// Counts is what drawing the list took.
type Counts struct{ Sections, Uploaded int }

// cut matches the sections to the order, keeping each whose faces are unchanged.
func (l *List) cut() {
	l.cutting++
	l.live, l.old = l.old[:0], l.live
	for rest := l.order; len(rest) > 0; {
		n := 1
		for n < min(len(rest), longestSection) && rest[n].serial%sectionFaces != 0 {
			n++
		}
		s := l.sectionHeadedBy(rest[0])
		if !slices.Equal(s.faces, rest[:n]) {
			clear(s.faces)
			s.faces, s.uploaded = append(s.faces[:0], rest[:n]...), false
		}
		s.cutting = l.cutting
		l.live, rest = append(l.live, s), rest[n:]
	}
	for _, s := range l.old {
		if s.cutting != l.cutting {
			s.faces[0].section = nil
			clear(s.faces)
			s.faces = s.faces[:0]
			l.store.giveBack(&s.slot)
			l.free = append(l.free, s)
		}
	}
}

func (l *List) sectionHeadedBy(head *entry) *section {
	if head.section == nil {
		if n := len(l.free); n > 0 {
			head.section, l.free = l.free[n-1], l.free[:n-1]
		} else {
			head.section = &section{faces: make([]*entry, 0, longestSection)}
		}
	}
	return head.section
}

// Draw draws the faces in view, in the device's current pass. A section with
// none in view is left alone, changed or not.
func (l *List) Draw(device gpu.Device, clipper *occlusion.Clipper) Counts {
	if l.changed {
		l.cut()
		l.changed = false
	}
	counts := Counts{Sections: len(l.live), Uploaded: l.uploadShown(device)}
	for _, s := range l.live {
		if s.shown {
			l.addToRuns(s)
		}
	}
	l.runs.flush(clipper, l.store.buffer)
	return counts
}

// uploadShown brings the sections in view up to date, before any is drawn, and counts those that it uploads.
func (l *List) uploadShown(device gpu.Device) (uploaded int) {
	for _, s := range l.live {
		s.shown = slices.ContainsFunc(s.faces, func(e *entry) bool { return e.visible })
		if !s.shown || s.uploaded {
			continue
		}
		if !l.upload(device, s) {
			l.renewStore(device)
			return l.uploadShown(device)
		}
		uploaded++
	}
	return uploaded
}

// upload reports false if the store has no room.
func (l *List) upload(device gpu.Device, s *section) bool {
	l.indices = l.indices[:0]
	for _, e := range s.faces {
		l.indices = append(l.indices, e.source.shape.AlphaIndices[e.face.First:][:e.face.Count]...)
	}
	s.uploaded = l.store.fit(&s.slot, uint32(len(l.indices)))
	if s.uploaded {
		device.WriteBuffer(l.store.buffer, gpu.ChangingIndices, int(s.slot.first)*gpu.IndexSize, gpu.Bytes(l.indices))
	}
	return s.uploaded
}

func (l *List) renewStore(device gpu.Device) {
	var indices uint32
	for _, e := range l.order {
		indices += e.face.Count
	}
	l.store.renew(device, indices)
	for _, s := range l.live {
		s.slot, s.uploaded = slot{}, false
	}
}

// addToRuns adds a section's faces that can be seen.
func (l *List) addToRuns(s *section) {
	end := s.slot.first
	for _, e := range s.faces {
		end += e.face.Count
		if !e.visible {
			continue
		}
		kind := runKind{e.source, e.source.shape.States[e.face.Material], e.source.Place.Opacity}
		if kind.state.Glow.Power != 0 {
			kind.opacity *= e.glow(&kind.state)
		}
		where, seen := e.source.Cover.Sees(&e.face.Box, e.face.Outline)
		if seen && kind.opacity != 0 {
			l.runs.add(kind, runFace{first: end - e.face.Count, count: e.face.Count, outline: e.source.View.Outline(&e.face.Box), where: where})
		}
	}
}

// glow returns how much of a glowing face shows, in steps that eight bits of
// colour can tell apart, so that neighbouring faces share a draw.
func (e *entry) glow(state *pack.DrawState) float32 {
	lead := e.face.Lead
	d := mgl64.Vec3{float64(lead[0]), float64(lead[1]), float64(lead[2])}.Sub(e.source.Eye).LenSqr() * e.source.Scale * e.source.Scale
	half := float64(state.Glow.Half) * float64(state.Glow.Half)
	if state.Glow.Power == 4 {
		d, half = d*d, half*half
	}
	if half == 0 {
		return 1
	}
	return float32(math.Round(255*d/(d+half)) / 255)
}

package alpha

import (
	"footplate/render/internal/frustum"
	"footplate/render/internal/gpu"
	"footplate/render/internal/occlusion"
	"footplate/render/internal/pack"
)

// Order matters only between faces that overlap in the picture. So a face joins an earlier draw
// of its kind, if it overlaps none of the faces that it then comes before.

const (
	// searchedRuns bounds how far back a face looks for a run to join.
	searchedRuns = 24
	// searchedFaces is the length from which a run counts as filling its outline.
	searchedFaces = 48
)

// runKind is what faces must share to be one draw.
type runKind struct {
	source  *Source
	state   pack.DrawState
	opacity float32
}

// run is the faces of one draw, as a chain through runs.faces.
type run struct {
	runKind
	first, last int
	length      int
	outline     frustum.Outline // of all its faces
}

type runFace struct {
	first, count uint32 // of the index buffer
	outline      frustum.Outline
	where        occlusion.Sighting
	next         int // unless it is the last of its run
}

// runs gathers the visible faces into draws.
type runs struct {
	list  []run
	faces []runFace
	draw  gpu.Draw
}

// add takes the faces from far to near.
func (rs *runs) add(kind runKind, face runFace) {
	number := len(rs.faces)
	rs.faces = append(rs.faces, face)
	r := rs.joinable(&kind, &face.outline)
	if r == nil {
		rs.list = append(rs.list, run{kind, number, number, 1, face.outline})
		return
	}
	rs.faces[r.last].next, r.last = number, number
	r.length++
	r.outline.Join(&face.outline)
}

// joinable returns the last run of a kind, unless a later one overlaps the outline.
func (rs *runs) joinable(kind *runKind, outline *frustum.Outline) *run {
	for i := len(rs.list) - 1; i >= max(len(rs.list)-searchedRuns, 0); i-- {
		if rs.list[i].runKind != *kind {
			continue
		}
		for later := i + 1; later < len(rs.list); later++ {
			if rs.overlaps(&rs.list[later], outline) {
				return nil
			}
		}
		return &rs.list[i]
	}
	return nil
}

func (rs *runs) overlaps(r *run, outline *frustum.Outline) bool {
	if !r.outline.Overlaps(outline) {
		return false
	}
	if r.length >= searchedFaces {
		return true
	}
	for i := r.first; !rs.faces[i].outline.Overlaps(outline); i = rs.faces[i].next {
		if i == r.last {
			return false
		}
	}
	return true
}

// flush draws the runs, and forgets them.
func (rs *runs) flush(clipper *occlusion.Clipper, indices gpu.Buffer) {
	d := &rs.draw
	for i := range rs.list {
		r := &rs.list[i]
		r.state.Apply(d)
		d.Vertices, d.Indices, d.Place = r.source.Vertices, indices, r.source.Place
		d.Place.Opacity = r.opacity
		for at := r.first; ; at = rs.faces[at].next {
			clipper.Add(d, rs.faces[at].first, rs.faces[at].count, &rs.faces[at].where)
			if at == r.last {
				break
			}
		}
		clipper.Flush(d)
	}
	clear(rs.list)
	clear(rs.faces)
	rs.list, rs.faces = rs.list[:0], rs.faces[:0]
}

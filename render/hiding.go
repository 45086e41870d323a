package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/render/internal/occlusion"
)

// hiding finds what solid faces hide. Only a software renderer uses it: a graphics card skips
// hidden pixels faster than they can be found here.
type hiding struct {
	on, inCab    bool // for the scenery, and for the cab
	cab, scenery occlusion.Buffer
	opening      image.Rectangle // the part of the picture in which scenery can show
	clipper      occlusion.Clipper
}

// startHiding comes before a frame's items are made. An instrument turns hiding off. So does
// anti-aliasing, since a face that covers a pixel's centre need not cover all its samples.
func (r *Renderer) startHiding(scene *content.Scene, size image.Point) {
	h := &r.hiding
	h.on = r.Software() && r.Debug == Debug{} && r.options.Samples == 0
	h.opening = image.Rectangle{Max: size}
	h.inCab = h.on && !scene.FlatCab // a flat panel's depths say nothing of its order
	if h.on {
		h.cab.Reset(size)
	}
}

// coverOf returns what may hide an item.
func (r *Renderer) coverOf(it *item) occlusion.View {
	h := &r.hiding
	switch {
	case it.inCab && h.inCab:
		return r.cabCover(it)
	case !it.inCab && h.on:
		return h.scenery.View(r.camera.scenery.Mul4(it.toView), sceneryNear, r.camera.distance, it.place.Mirrored)
	}
	return occlusion.View{}
}

func (r *Renderer) cabCover(it *item) occlusion.View {
	return r.hiding.cab.View(r.camera.cab.Mul4(it.toView), cabNear, cabFar, it.place.Mirrored)
}

func (h *hiding) background() occlusion.View {
	if !h.on {
		return occlusion.View{}
	}
	return h.scenery.Background()
}

// coverWithCab enters the cab's solid faces, and narrows the view of the scenery to what they leave open.
func (r *Renderer) coverWithCab(size image.Point) {
	h := &r.hiding
	if !h.on {
		return
	}
	for i := range r.cab.items {
		it := &r.cab.items[i]
		if !it.cover.Shifted { // a shift may bring holes
			view := r.cabCover(it)
			view.Cover(it.load.shape.Occluders)
		}
	}
	h.scenery.StartBehind(&h.cab)
	h.opening = h.scenery.Opening()
	if h.opening.Empty() {
		h.opening = image.Rect(0, 0, 1, 1)
	}
	r.culling.scenery = zoomTo(h.opening.Inset(-1), size).Mul4(r.camera.scenery)
}

// zoomTo returns the matrix that stretches a part of a picture of that size over all of clip space.
func zoomTo(part image.Rectangle, size image.Point) mgl64.Mat4 {
	width, height := float64(part.Dx()), float64(part.Dy())
	zoom := mgl64.Scale3D(float64(size.X)/width, float64(size.Y)/height, 1)
	zoom[12], zoom[13] = float64(size.X-part.Min.X-part.Max.X)/width, float64(part.Min.Y+part.Max.Y-size.Y)/height
	return zoom
}

// coverWithScenery enters the large opaque faces of the scenery.
func (r *Renderer) coverWithScenery() {
	if !r.hiding.on {
		return
	}
	for i := range r.scenery.items {
		it := &r.scenery.items[i]
		for _, batch := range it.load.shape.Opaque {
			for j := range batch.Spans {
				s := &batch.Spans[j]
				if s.Faces != nil && it.shows(s) {
					it.cover.CoverLarge(&s.Box, s.Faces.Large)
				}
			}
		}
	}
}

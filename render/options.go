package render

import (
	"fmt"
	"slices"
	"strings"

	"footplate/content"
	"footplate/render/internal/gpu"
)

// Options are fixed for the life of a renderer. The zero value works.
type Options struct {
	_ [0]func()

	Filter Filter
	// TrackVisibility hides scenery that is farther along the track than the
	// viewing distance, however near it is in space.
	TrackVisibility bool
	// Samples asks for anti-aliasing offscreen. A window brings its own.
	Samples int
	// Report, if set, hears once of each texture that cannot be decoded, whose
	// faces are drawn in their plain colour, and once if textures are blurred or
	// left out for want of memory. It is called on the renderer's goroutine.
	Report func(content.Diagnostic)
}

// Filter is how textures are sampled.
type Filter uint8

// The filters. All but Nearest use mipmaps.
const (
	AutoFilter Filter = iota // Anisotropic on a graphics card, Bilinear in software
	Nearest
	Bilinear
	Trilinear
	Anisotropic
)

var filterNames = [...]string{"auto", "nearest", "bilinear", "trilinear", "anisotropic"}

// String returns the name that ParseFilter takes.
func (f Filter) String() string { return filterNames[f] }

// ParseFilter returns the filter of that name.
func ParseFilter(name string) (Filter, error) {
	i := slices.Index(filterNames[:], strings.ToLower(name))
	if i < 0 {
		return 0, fmt.Errorf("unknown filter %q; use one of %s", name, strings.Join(filterNames[:], ", "))
	}
	return Filter(i), nil
}

func (f Filter) on(device gpu.Traits) gpu.Filter {
	if f == AutoFilter && device.Software {
		return gpu.Bilinear
	}
	return [...]gpu.Filter{gpu.Anisotropic, gpu.Nearest, gpu.Bilinear, gpu.Trilinear, gpu.Anisotropic}[f]
}

// Debug switches the instruments. It may be changed between frames.
type Debug struct {
	Wireframe bool
	BackFaces bool // draw faces from behind too
	Layers    bool // tint opaque faces green, transparent ones blue and alpha ones red
	Freeze    bool // go on culling and streaming for the camera as it was when this was set
}

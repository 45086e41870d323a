package render

import (
	"fmt"
	"slices"
	"strings"

	"footplate/render/internal/gpu"
)

// Filter is how textures are sampled.
type Filter uint8

// The filters. All but Nearest use mipmaps.
const (
	AutoFilter  Filter = iota // Anisotropic on a graphics card, Bilinear in software
	Nearest                   // one texel
	Bilinear                  // four texels of one mipmap
	Trilinear                 // of two mipmaps
	Anisotropic               // and sharp at a glancing angle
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

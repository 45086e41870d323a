//go:build !cgo

package opengl

import (
	"fmt"

	"footplate/render/internal/gpu"
)

// Current fails in a build without cgo.
func Current() (gpu.Device, error) {
	return nil, fmt.Errorf("this program was built with CGO_ENABLED=0 and cannot draw; build it with a C compiler, as \"make\" does; %w", errNeeds)
}

package process

import (
	"encoding/json"
	"errors"
	"fmt"

	"footplate/content/plugin/disk"
	"footplate/content/plugin/internal/sandbox"
	"footplate/content/plugin/win32/internal/memory"
	"footplate/content/plugin/win32/internal/x86"
)

// ErrBadSnapshot is the error for a snapshot that no process could have made.
var ErrBadSnapshot = errors.New("the plug-in's saved state is damaged")

type saved struct {
	State
	CPU x86.State `json:"cpu"`
}

// SaveState returns all but the memory and the disk, as JSON.
func (p *Process) SaveState() []byte {
	data, _ := json.Marshal(saved{p.State, p.CPU.State()}) // it holds nothing that JSON cannot
	return data
}

// Restore returns a new process from what SaveState and the memory's Save wrote.
func Restore(system System, d *disk.Disk, state, pages []byte) (*Process, error) {
	var s saved
	if json.Unmarshal(state, &s) != nil || !s.valid() {
		return nil, ErrBadSnapshot
	}
	p := newEmpty(system, d)
	p.State = s.State
	p.Modules = nil
	var err error
	stopped := p.Guard(func() {
		for _, m := range s.Modules {
			err = p.restoreModule(m)
			if err != nil {
				return
			}
		}
		if !p.Memory.Restore(pages) {
			err = ErrBadSnapshot
		}
	})
	if stopped != nil {
		return nil, ErrBadSnapshot
	}
	if err != nil {
		return nil, err
	}
	for _, binding := range p.Bindings {
		p.link(binding)
	}
	p.CPU.SetState(s.CPU)
	p.Effort = maxEffort
	return p, nil
}

func (p *Process) restoreModule(m *Module) error {
	sum := m.Sum
	if err := p.readModule(m); err != nil {
		return fmt.Errorf("%s cannot be loaded again: %w", sandbox.Printable(m.Name()), err)
	}
	if m.Sum != sum {
		return fmt.Errorf("it is the state of another build of %s", sandbox.Printable(m.Name()))
	}
	return p.mapModule(m)
}

func (s *saved) valid() bool {
	for _, m := range s.Modules {
		if m == nil || m.Base%memory.Granule != 0 || m.Base >= memory.Highest || len(m.Path) > maxPathBytes {
			return false
		}
	}
	for _, h := range s.Handles {
		if h != nil && (len(h.Path) > maxPathBytes || h.Position >= 1<<31) {
			return false
		}
	}
	return len(s.Modules) > 0 && len(s.Bindings) <= maxBindings && len(s.Handles) <= maxHandles && s.Statics != nil &&
		len(s.Folder) <= maxPathBytes && Encoding(s.CodePage) != nil && s.CPU.Fuel >= 0 && s.CPU.Fuel <= maxFuel
}

package win32

import (
	"fmt"
	"maps"

	"footplate/content/plugin/disk"
	"footplate/content/plugin/internal/sandbox"
	"footplate/content/plugin/win32/internal/memory"
	"footplate/content/plugin/win32/internal/process"
)

const (
	snapshotVersion = 1
	maxStateSize    = 8 << 20                   // bytes, unpacked
	maxMemorySize   = memory.MaxWritten * 9 / 8 // with the addresses of its pieces
)

// A Snapshot is all of a process between calls. Equal states give equal snapshots, and none is changed
// by what the process does later. The JSON names are a stored format.
type Snapshot struct {
	Version int `json:"version"`
	// State is deflated JSON: the processor, the DLLs with their checksums, and what is open.
	State []byte `json:"state"`
	// Memory is deflated, and holds only what differs from the DLLs' files and from zeros.
	Memory []byte     `json:"memory"`
	Files  disk.Layer `json:"files,omitempty"`
}

// Snapshot returns the state of the process, or nil if it has stopped.
func (p *Process) Snapshot() *Snapshot {
	if p.fault != nil {
		return nil
	}
	s := &Snapshot{Version: snapshotVersion, State: sandbox.Pack(p.guest.SaveState()), Memory: sandbox.Pack(p.guest.Save(nil))}
	if len(p.guest.Disk.Layer) > 0 {
		s.Files = maps.Clone(p.guest.Disk.Layer)
	}
	return s
}

// Restore returns a new process in the state of a snapshot, and runs none of the DLL. The disk must
// have the same DLLs at the same paths. The clock and the code page are the snapshot's.
func Restore(s *Snapshot, o Options) (*Process, error) {
	if s == nil || s.Version < 1 {
		return nil, process.ErrBadSnapshot
	}
	if s.Version > snapshotVersion {
		return nil, fmt.Errorf("the plug-in's saved state is of version %d, from a newer Footplate", s.Version)
	}
	state, stateWhole := sandbox.Unpack(s.State, maxStateSize)
	pages, pagesWhole := sandbox.Unpack(s.Memory, maxMemorySize)
	if !stateWhole || !pagesWhole || !s.Files.Fits() {
		return nil, process.ErrBadSnapshot
	}
	own := *o.Disk
	own.Layer = maps.Clone(s.Files)
	guest, err := process.Restore(system(), &own, state, pages)
	if err != nil {
		return nil, err
	}
	guest.Printed = o.Printed
	return &Process{guest: guest}, nil
}

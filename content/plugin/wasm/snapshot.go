package wasm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/tetratelabs/wazero/api"

	"footplate/content/plugin/internal/sandbox"
)

// A Snapshot is all of an instance's state between calls. Equal states give equal snapshots.
// The JSON names are a stored format.
type Snapshot struct {
	Module  string   `json:"module"` // a checksum of the file
	Pages   uint32   `json:"pages"`
	Globals []uint64 `json:"globals"`
	Fuel    uint64   `json:"fuel"`
	Clock   uint64   `json:"clock"`
	Draws   uint64   `json:"draws"`
	// Changes holds the pieces of memory that differ from a new instance's, deflated: for each
	// its address, in four bytes with the least first, and then its bytes. A plug-in in Go has
	// megabytes of memory, little of which ever changes.
	Changes []byte `json:"changes"`
}

const (
	pieceSize   = 256 // bytes
	addressSize = 4
)

var errBadSnapshot = errors.New("the plug-in's saved memory does not fit it")

func (in *Instance) global(i int) api.MutableGlobal {
	return in.guest.ExportedGlobal(fmt.Sprintf(globalExport, i)).(api.MutableGlobal)
}

// Snapshot returns the state of an instance that has not stopped.
func (in *Instance) Snapshot() *Snapshot {
	m, memory := in.module, in.memory()
	s := &Snapshot{Module: m.sum, Pages: uint32(len(memory) / pageSize), Fuel: in.system.fuel.Get(), Clock: in.system.clock, Draws: in.system.draws}
	for i := range m.globals {
		s.Globals = append(s.Globals, in.global(i).Get())
	}
	var blank [pieceSize]byte
	var changes []byte
	for at := 0; at < len(memory); at += pieceSize {
		was := blank[:]
		if at < len(m.pristine) {
			was = m.pristine[at : at+pieceSize]
		}
		if piece := memory[at : at+pieceSize]; !bytes.Equal(piece, was) {
			changes = append(binary.LittleEndian.AppendUint32(changes, uint32(at)), piece...)
		}
	}
	s.Changes = sandbox.Pack(changes)
	return s
}

// Restore returns a new instance in the state of a snapshot. An old one would not do, since
// memory cannot shrink.
func (m *Module) Restore(s *Snapshot) (*Instance, error) {
	if s.Module != m.sum {
		return nil, errors.New("it is the memory of another plug-in, or of another build of this one")
	}
	in, err := m.instantiate()
	if err != nil {
		return nil, err
	}
	pages := uint32(len(m.pristine) / pageSize)
	if s.Pages < pages || s.Pages > maxMemory/pageSize || len(s.Globals) != m.globals || s.Fuel > maxFuel {
		return nil, errBadSnapshot
	}
	_, ok := in.guest.Memory().Grow(s.Pages - pages)
	if !ok || !in.patch(s.Changes) {
		return nil, errBadSnapshot
	}
	for i, value := range s.Globals {
		in.global(i).Set(value)
	}
	in.system.fuel.Set(s.Fuel)
	in.system.clock, in.system.draws = s.Clock, s.Draws
	return in, nil
}

// patch writes a snapshot's changes into the memory, and reports whether they were whole.
func (in *Instance) patch(packed []byte) bool {
	const recordSize = addressSize + pieceSize
	memory := in.guest.Memory()
	changes, whole := sandbox.Unpack(packed, int64(memory.Size()/pieceSize*recordSize))
	for record := range slices.Chunk(changes, recordSize) {
		whole = whole && len(record) == recordSize && memory.Write(binary.LittleEndian.Uint32(record), record[addressSize:])
	}
	return whole
}

package edit

import (
	"bytes"
	"errors"

	"footplate/cmd/internal/system/atomicfile"
)

// ErrNoStep says that there is nothing to undo or redo.
var ErrNoStep = errors.New("there is no such step")

// A History makes steps, and takes them back. The zero value is ready. It is for one goroutine.
type History struct {
	// Encoding is that of files with no byte-order mark, as content.Loader.Encoding names it.
	Encoding string

	done, undone []*Step
	seen         map[string][]byte // by path
}

// Seen notes what a file held when it was loaded. A step then refuses to open it if another
// program has changed it since, because its lines may have moved.
func (h *History) Seen(path string, data []byte) {
	if h.seen == nil {
		h.seen = map[string][]byte{}
	}
	path = atomicfile.Target(path)
	earlier, known := h.seen[path]
	if !known || !bytes.Equal(earlier, data) { // the earlier bytes may be shared with a step
		h.seen[path] = data
	}
}

// Forget drops what Seen has noted, for when the files have all been loaded again.
func (h *History) Forget() { clear(h.seen) }

// Begin starts a step. Nothing happens until its Write.
func (h *History) Begin(name string) *Step { return &Step{history: h, name: name} }

// Do makes a step of what change does. If that fails, no file is touched.
func (h *History) Do(name string, change func(*Step) error) error {
	s := h.Begin(name)
	err := change(s)
	if err != nil {
		return err
	}
	return s.Write()
}

// Undo restores the bytes from before the last step, and returns the step.
func (h *History) Undo() (*Step, error) { return transfer(&h.done, &h.undone, backward) }

// Redo makes the last undone step again, and returns it.
func (h *History) Redo() (*Step, error) { return transfer(&h.undone, &h.done, forward) }

// Steps counts what can be undone and redone.
func (h *History) Steps() (undo, redo int) { return len(h.done), len(h.undone) }

func transfer(from, to *[]*Step, way direction) (*Step, error) {
	last := len(*from) - 1
	if last < 0 {
		return nil, ErrNoStep
	}
	s := (*from)[last]
	err := s.move(way)
	if err != nil {
		return nil, err
	}
	*from, *to = (*from)[:last], append(*to, s)
	return s, nil
}

package process

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"footplate/content/plugin/disk"
)

const (
	maxHandles  = 1024
	firstHandle = 0x20
	maxCached   = 48 << 20 // bytes of files that are kept at hand
)

// The handles of the console, which always exist.
const (
	StandardInput  = 0x10
	StandardOutput = 0x14
	StandardError  = 0x18
)

// A Kind is what a handle stands for.
type Kind string

// The kinds of handle.
const (
	File    Kind = "file"
	Console Kind = "console"
	Search  Kind = "search" // of a folder
	Signal  Kind = "signal" // an event or a semaphore
)

// A Handle is something that the guest has open. The JSON names are a stored format.
type Handle struct {
	Kind     Kind   `json:"kind"`
	Path     string `json:"path,omitempty"`
	Position uint32 `json:"position,omitempty"` // or the count of a signal
	Reads    bool   `json:"reads,omitempty"`
	Writes   bool   `json:"writes,omitempty"`
	Appends  bool   `json:"appends,omitempty"`
	Text     bool   `json:"text,omitempty"`   // the C runtime changes line ends
	Stays    bool   `json:"stays,omitempty"`  // a wait does not lower the signal
	Coding   string `json:"coding,omitempty"` // of a C stream that was opened with "ccs="
}

// NewHandle returns the number of a new handle.
func (p *Process) NewHandle(h Handle) uint32 {
	p.Charge(20 + len(p.Handles)/4)
	i := slices.Index(p.Handles, nil)
	if i < 0 {
		if len(p.Handles) >= maxHandles {
			panic(Stop("keeps too many files open"))
		}
		i, p.Handles = len(p.Handles), append(p.Handles, nil)
	}
	p.Handles[i] = &h
	return firstHandle + 4*uint32(i)
}

// Handle returns what a number stands for, if it is of a kind, or nil. The console counts as a file.
func (p *Process) Handle(number uint32, kind Kind) *Handle {
	if kind == File && number >= StandardInput && number <= StandardError {
		p.Charge(30)
		return &Handle{Kind: Console, Reads: true, Writes: true}
	}
	i := (number - firstHandle) / 4
	if i >= uint32(len(p.Handles)) || p.Handles[i] == nil || p.Handles[i].Kind != kind {
		return nil
	}
	return p.Handles[i]
}

// Close ends a handle, and reports whether there was one.
func (p *Process) Close(number uint32) bool {
	i := (number - firstHandle) / 4
	if i >= uint32(len(p.Handles)) || p.Handles[i] == nil {
		return number >= StandardInput && number <= StandardError
	}
	p.Handles[i] = nil
	for len(p.Handles) > 0 && p.Handles[len(p.Handles)-1] == nil {
		p.Handles = p.Handles[:len(p.Handles)-1]
	}
	return true
}

// ReadFile returns the bytes of a file, by its full path. The caller must not change them.
func (p *Process) ReadFile(path string) ([]byte, error) {
	p.Charge(5 + len(path)/4)
	if data, found := p.files[path]; found {
		return data, nil
	}
	data, err := p.Disk.Read(path)
	if errors.Is(err, disk.ErrTooLarge) {
		p.Spend(disk.MaxFileSize / 32)
	}
	p.Spend(200 + len(data)/32)
	if err != nil {
		return nil, err
	}
	if p.fileBytes+len(data) > maxCached || len(p.files) > maxHandles {
		p.forgetFiles()
	}
	p.files[path] = slices.Clip(data) // the room after it may be another process's
	p.fileBytes += len(data)
	return p.files[path], nil
}

func (p *Process) forgetFiles() {
	clear(p.files)
	p.fileBytes = 0
}

// WriteFile makes or replaces a file.
func (p *Process) WriteFile(path string, data []byte) error {
	p.Charge(60 + len(path) + 6*len(p.Disk.Layer))
	if !p.Disk.Rewrite(path, data) {
		p.chargeChange(path)
		if err := p.Disk.Write(path, data); err != nil {
			return err
		}
	}
	p.forgetFile(path)
	p.files[path] = data
	p.fileBytes += len(data)
	return nil
}

func (p *Process) chargeChange(path string) {
	p.ChargeDisk()
	p.Charge(len(path) * (20 + len(p.Disk.Layer)))
}

func (p *Process) forgetFile(path string) {
	p.Spend(len(p.files) / 2)
	for cached, data := range p.files {
		if strings.EqualFold(cached, path) {
			p.fileBytes -= len(data)
			delete(p.files, cached)
		}
	}
}

// Remove removes a file, or an empty folder.
func (p *Process) Remove(path string, folder bool) error {
	entry, found := p.Disk.Stat(path)
	if found && entry.Folder != folder {
		return fs.ErrPermission
	}
	for changed := range p.Disk.Layer {
		p.Charge(100 + 10*len(changed))
	}
	p.chargeChange(path)
	p.forgetFile(path)
	return p.Disk.Remove(path)
}

// CopyFile copies a file, or moves it.
func (p *Process) CopyFile(from, to string, replace, move bool) error {
	data, err := p.ReadFile(from)
	if err != nil || strings.EqualFold(from, to) {
		return err
	}
	_, found := p.Disk.Stat(to)
	if found && !replace {
		return fs.ErrExist
	}
	if err := p.WriteFile(to, slices.Clip(data)); err != nil || !move {
		return err
	}
	return p.Remove(from, false)
}

// An Opening says what to do about a file that does, or does not, exist.
type Opening struct{ Create, MustBeNew, Empty bool }

// Open returns the number of a handle for the file at h.Path.
func (p *Process) Open(h Handle, how Opening) (number uint32, err error) {
	entry, found := p.Disk.Stat(h.Path)
	switch {
	case entry.Folder:
		err = disk.ErrIsFolder
	case found && how.MustBeNew:
		err = fs.ErrExist
	case found && how.Empty, !found && how.Create:
		err = p.WriteFile(h.Path, nil)
	default:
		_, err = p.ReadFile(h.Path)
	}
	if err != nil {
		return 0, err
	}
	h.Kind = File
	return p.NewHandle(h), nil
}

// Unread returns the bytes of an open file from its position on.
func (p *Process) Unread(h *Handle) []byte {
	data := p.Contents(h)
	return data[min(h.Position, uint32(len(data))):]
}

// Contents returns all of an open file. One that has been removed is empty.
func (p *Process) Contents(h *Handle) []byte {
	if h.Kind != File {
		return nil
	}
	data, _ := p.ReadFile(h.Path)
	return data
}

// SeekFile moves the position from the start (0), from where it is (1) or from the end (2).
func (p *Process) SeekFile(h *Handle, offset int64, from uint32) bool {
	if from > 2 {
		return false
	}
	offset += [...]int64{0, int64(h.Position), int64(len(p.Contents(h)))}[from]
	if offset < 0 || offset >= 1<<31 {
		return false
	}
	h.Position = uint32(offset)
	return true
}

// WriteAt writes to an open file. Bytes that a snapshot may share are never changed, but they can be
// added to, so that a log costs no more as it grows.
func (p *Process) WriteAt(h *Handle, added []byte) error {
	if h.Kind == Console {
		p.Print(p.Decode(FromBytes(added), Narrow))
		return nil
	}
	if !h.Writes {
		return fs.ErrPermission
	}
	data := p.Contents(h)
	if h.Appends {
		h.Position = uint32(len(data))
	}
	end := int(h.Position) + len(added)
	if max(end, len(data)) > disk.MaxWritten {
		return disk.ErrFull
	}
	if int(h.Position) == len(data) {
		if end > cap(data) {
			p.Spend(end / 64)
		}
		data = append(data, added...)
	} else {
		data = p.resized(data, max(end, len(data)))
		copy(data[h.Position:], added)
	}
	if err := p.WriteFile(h.Path, data); err != nil {
		return err
	}
	h.Position = uint32(end)
	return nil
}

// Truncate makes an open file end at its position.
func (p *Process) Truncate(h *Handle) error {
	if h.Kind != File || !h.Writes || h.Position > disk.MaxWritten {
		return fs.ErrPermission
	}
	return p.WriteFile(h.Path, p.resized(p.Contents(h), int(h.Position)))
}

func (p *Process) resized(data []byte, size int) []byte {
	p.Charge(size / 16)
	changed := make([]byte, size)
	copy(changed, data)
	return changed
}

// MakeFolder makes a folder.
func (p *Process) MakeFolder(path string) error {
	p.chargeChange(path)
	return p.Disk.MakeFolder(path)
}

// Package archive is the file format of saves and recordings: lines of JSON. The first is a
// header, and each of the others is a snapshot, a control, or the end mark that shows the file
// to be whole. A save is a recording with one snapshot and no controls.
package archive

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Version is the newest version of the format that this program reads, and the one it writes.
const Version = 1

// maxSize is the largest file read, in bytes: about a day's driving of a hundred-car train.
const maxSize = 1 << 29

// The reasons why a file cannot be used.
var (
	ErrForeign  = errors.New("it is not a Footplate save or recording")
	ErrTooNew   = errors.New("it was made by a newer Footplate")
	ErrCutShort = errors.New("it is cut short")
	ErrDamaged  = errors.New("it is damaged")
)

// The kinds of file.
const (
	Save      = "save"
	Recording = "recording"
)

// opening is how every file begins, so that a file of another sort is refused unread.
const opening = `{"footplate":`

// A Header is the first line of a file.
type Header struct {
	Kind    string          `json:"footplate"`
	Version int             `json:"version"`
	About   json.RawMessage `json:"about"`
}

// An Entry is any later line. It has one of State, Control and End.
type Entry struct {
	Step    int64           `json:"step"` // ticks since the file began
	State   json.RawMessage `json:"state,omitempty"`
	Control string          `json:"do,omitempty"`
	End     bool            `json:"end,omitempty"`
}

// A Writer writes a file line by line, so that all but the end survives a crash.
type Writer struct {
	out *json.Encoder
	err error
}

// NewWriter writes the header of a file of a kind.
func NewWriter(w io.Writer, kind string, about json.RawMessage) *Writer {
	out := json.NewEncoder(w)
	return &Writer{out, out.Encode(Header{kind, Version, about})}
}

// Write adds an entry. After a failure it does nothing, and Err tells.
func (w *Writer) Write(e Entry) {
	if w.err == nil {
		w.err = w.out.Encode(e)
	}
}

// Err returns the first failure to write.
func (w *Writer) Err() error { return w.err }

// A File is all that a save or recording holds.
type File struct {
	Header
	Entries []Entry // in order of Step, starting with a snapshot
	Whole   bool    // the end mark was there
}

// Read reads a file. One that stops early but has its first snapshot is returned as not Whole.
func Read(r io.Reader) (*File, error) {
	limited := &io.LimitedReader{R: r, N: maxSize}
	in := bufio.NewReader(limited)
	f := &File{}
	if err := f.readHeader(in); err != nil {
		return nil, err
	}
	for number := 2; !f.Whole; number++ {
		line, err := in.ReadBytes('\n')
		if err != nil && err != io.EOF {
			return nil, err
		}
		if limited.N == 0 {
			return nil, fmt.Errorf("%w: it is over %d MiB", ErrDamaged, maxSize>>20)
		}
		if fault := f.add(line); fault != nil && err == nil {
			return nil, fmt.Errorf("%w at line %d: %v", ErrDamaged, number, fault)
		}
		if err == io.EOF {
			break
		}
	}
	if len(f.Entries) == 0 {
		return nil, ErrCutShort
	}
	return f, nil
}

func (f *File) readHeader(in *bufio.Reader) error {
	start, err := in.Peek(len(opening))
	if err != nil && err != io.EOF {
		return err
	}
	if !bytes.HasPrefix([]byte(opening), start) {
		return ErrForeign
	}
	line, err := in.ReadBytes('\n')
	if err == io.EOF {
		return ErrCutShort
	} else if err != nil {
		return err
	}
	if err := json.Unmarshal(line, &f.Header); err != nil {
		return fmt.Errorf("%w at line 1: %v", ErrDamaged, err)
	}
	if f.Version > Version {
		return fmt.Errorf("%w (format %d; this one reads up to %d)", ErrTooNew, f.Version, Version)
	}
	if f.Version < 1 || f.Kind != Save && f.Kind != Recording {
		return ErrForeign
	}
	return nil
}

func (f *File) add(line []byte) error {
	if len(bytes.TrimSpace(line)) == 0 {
		return nil
	}
	var e Entry
	if err := json.Unmarshal(line, &e); err != nil {
		return err
	}
	if n := len(f.Entries); n == 0 && (e.State == nil || e.Step != 0) {
		return errors.New("the first snapshot is missing")
	} else if n > 0 && e.Step < f.Entries[n-1].Step {
		return errors.New("time runs backward")
	}
	f.Entries, f.Whole = append(f.Entries, e), e.End
	return nil
}

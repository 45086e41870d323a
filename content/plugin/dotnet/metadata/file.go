// Package metadata reads a .NET assembly as ECMA-335 partition II lays it out: the tables, the
// heaps, signatures and method bodies. It gives no meaning to what it reads.
//
// Nothing is copied or indexed ahead of use, so a file costs no more memory than its own bytes. A
// cell or a name that lies outside the file reads as zero or as empty. Signatures and bodies, where
// damage could mislead, return errors.
package metadata

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// The reasons for refusing a file.
var (
	ErrNotAssembly = errors.New("it is not a .NET assembly")
	ErrDamaged     = errors.New("it is damaged or cut short")
)

// maxName is the most bytes in a name. C# allows 1,023.
const maxName = 1024

// A File is an assembly. It is immutable, and may be shared.
type File struct {
	data, sections           []byte
	strings, literals, blobs []byte
	tables                   [tableCount]table
}

// A reader takes little-endian values from bytes. Past the end it gives zeros and sets bad.
type reader struct {
	data []byte
	bad  bool
}

func (r *reader) take(n uint32) []byte {
	if uint64(n) > uint64(len(r.data)) {
		r.data, r.bad = nil, true
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) uint(size uint32) uint32 {
	var word [4]byte
	copy(word[:], r.take(size))
	return binary.LittleEndian.Uint32(word[:])
}

// packed reads a compressed unsigned integer.
func (r *reader) packed() uint32 {
	first := r.uint(1)
	switch {
	case first < 0x80:
		return first
	case first < 0xC0:
		return first&0x3F<<8 | r.uint(1)
	}
	return first&0x1F<<24 | r.uint(1)<<16 | r.uint(1)<<8 | r.uint(1)
}

func from(data []byte, offset uint32) *reader {
	r := &reader{data: data}
	r.take(offset)
	return r
}

// headers returns the address of the CLI header, or 0, and the table of sections.
func headers(data []byte) (address uint32, sections []byte) {
	const sectionSize, cliDirectory = 40, 14
	r := from(data, from(data, 0x3C).uint(4))
	if !bytes.HasPrefix(data, []byte("MZ")) || string(r.take(4)) != "PE\x00\x00" {
		return 0, nil
	}
	coff := r.take(20)
	optional := r.take(from(coff, 16).uint(2))
	directories := uint32(96)
	if from(optional, 0).uint(2) == 0x20B {
		directories = 112
	}
	count := min(from(coff, 2).uint(2), 96)
	return from(optional, directories+8*cliDirectory).uint(4), r.take(count * sectionSize)
}

// Read opens an assembly. The file keeps data, so the caller must not change it.
func Read(data []byte) (*File, error) {
	address, sections := headers(data)
	if address == 0 {
		return nil, ErrNotAssembly
	}
	f := &File{data: data, sections: sections}
	cli := f.At(address)
	root := f.At(from(cli, 8).uint(4))
	r := &reader{data: root}
	if string(r.take(4)) != "BSJB" {
		return nil, ErrDamaged
	}
	r.take(8)
	r.take(r.uint(4))
	r.take(2)
	streams := map[string][]byte{}
	for range r.uint(2) {
		stream := from(root, r.uint(4))
		content := stream.take(r.uint(4))
		name := cString(r.data)
		r.take(uint32(len(name)+4) &^ 3)
		if r.bad || stream.bad {
			return nil, ErrDamaged
		}
		streams[name] = content
	}
	f.strings, f.literals, f.blobs = streams["#Strings"], streams["#US"], streams["#Blob"]
	if !f.readTables(streams["#~"]) {
		return nil, ErrDamaged
	}
	return f, nil
}

// At returns the bytes from an address in the loaded image to the end of its section.
func (f *File) At(address uint32) []byte {
	for r := (reader{data: f.sections}); len(r.data) > 0; {
		r.take(12)
		start, size, offset := r.uint(4), r.uint(4), r.uint(4)
		r.take(16)
		if address >= start && address-start < size {
			return from(from(f.data, offset).take(size), address-start).data
		}
	}
	return nil
}

func cString(data []byte) string {
	text, _, _ := bytes.Cut(data[:min(len(data), maxName)], []byte{0})
	return string(text)
}

// Name returns the text that a cell points to.
func (f *File) Name(row Token, column int) string {
	return cString(from(f.strings, f.Cell(row, column)).data)
}

// Blob returns the bytes that a cell points to.
func (f *File) Blob(row Token, column int) []byte {
	r := from(f.blobs, f.Cell(row, column))
	return r.take(r.packed())
}

// Literal returns the UTF-16 text that the operand of ldstr names.
func (f *File) Literal(t Token) []uint16 {
	r := from(f.literals, uint32(t.Row()))
	data := r.take(r.packed())
	text := make([]uint16, len(data)/2)
	for i := range text {
		text[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return text
}

package xfile

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

// The binary tokens that matter. The others are punctuation and the keywords of templates.
const (
	binaryName     = 1
	binaryString   = 2
	binaryInteger  = 3
	binaryGUID     = 5
	binaryIntegers = 6
	binaryFloats   = 7
	binaryOpening  = 10
	binaryClosing  = 11
	binaryTemplate = 31

	guidSize = 16
)

type binaryLexer struct {
	data    []byte
	doubles bool // floats have 64 bits
	decode  func([]byte) string
	left    uint32 // numbers still to come in the current list
	floats  bool   // that list is of floats
}

func (l *binaryLexer) next() token {
	for l.left == 0 {
		if len(l.data) < 2 {
			return token{}
		}
		switch code := binary.LittleEndian.Uint16(l.take(2)); code {
		case binaryName:
			return token{kind: word, text: l.text()}
		case binaryString: // its terminator is passed over as punctuation
			return token{kind: quoted, text: l.text()}
		case binaryInteger:
			l.left, l.floats = 1, false
		case binaryIntegers, binaryFloats:
			l.left, l.floats = l.uint32(), code == binaryFloats
		case binaryGUID:
			l.take(guidSize)
		case binaryOpening:
			return token{kind: opening, text: "{"}
		case binaryClosing:
			return token{kind: closing, text: "}"}
		case binaryTemplate:
			return token{kind: word, text: "template"}
		}
	}
	l.left--
	t := token{kind: number}
	switch {
	case l.floats && l.doubles && len(l.data) >= 8:
		t.value = math.Float64frombits(binary.LittleEndian.Uint64(l.take(8)))
	case l.floats && l.doubles, len(l.data) < 4:
		l.data, l.left, t = nil, 0, token{}
	case l.floats:
		t.value = float64(math.Float32frombits(l.uint32()))
	default:
		t.value = float64(l.uint32())
	}
	return t
}

// take returns the next n bytes, or all that are left.
func (l *binaryLexer) take(n uint32) []byte {
	taken := l.data[:min(int64(n), int64(len(l.data)))]
	l.data = l.data[len(taken):]
	return taken
}

func (l *binaryLexer) uint32() uint32 {
	if b := l.take(4); len(b) == 4 {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

func (l *binaryLexer) text() string { return l.decode(l.take(l.uint32())) }

// maxUnpacked is lower than the limit for a plain file, since a few kilobytes can ask for it.
const maxUnpacked = 32 << 20

var errTooLarge = fmt.Errorf("the object unpacks to over %d MiB, and is left out", maxUnpacked>>20)

// unpack undoes MSZIP: a total size, then deflated blocks, each of which may
// refer back to the one before.
func unpack(data []byte) ([]byte, error) {
	const (
		totalSize   = 4
		blockHeader = 6 // unpacked size, packed size with the mark, and the mark
		mark        = "CK"
		window      = 32 << 10
	)
	// The sizes are added up first, so that a bomb is refused without unpacking it.
	type block struct {
		packed []byte
		size   int
	}
	var blocks []block
	total := 0
	for rest := data[min(totalSize, len(data)):]; len(rest) >= blockHeader; {
		size, packed := int(binary.LittleEndian.Uint16(rest)), int(binary.LittleEndian.Uint16(rest[2:]))
		if string(rest[4:blockHeader]) != mark || packed < len(mark) {
			return nil, errors.New("a block lacks its mark")
		}
		next := min(len(rest), 4+packed)
		blocks, rest = append(blocks, block{rest[blockHeader:next], size}), rest[next:]
		total += size
		if total > maxUnpacked || len(blocks) > 4*maxUnpacked/window {
			return nil, errTooLarge
		}
	}
	if len(blocks) == 0 {
		return nil, io.ErrUnexpectedEOF
	}
	out := slices.Grow([]byte(nil), total)
	inflater := flate.NewReader(nil)
	for _, b := range blocks {
		if err := inflater.(flate.Resetter).Reset(bytes.NewReader(b.packed), out[max(0, len(out)-window):]); err != nil {
			return nil, err
		}
		out = out[:len(out)+b.size]
		if _, err := io.ReadFull(inflater, out[len(out)-b.size:]); err != nil {
			return nil, err
		}
	}
	return out, nil
}

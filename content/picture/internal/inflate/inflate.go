// Package inflate unpacks DEFLATE streams (RFC 1951) that are in memory.
//
// Unpacking PNG files is most of the time that a modern route takes to load. compress/flate reads
// its input a byte at a time, and takes three times as long.
package inflate

import (
	"encoding/binary"
	"errors"
	"io"
)

// MostRatio is the most bytes that one byte of a stream can stand for.
const MostRatio = 1032

// ErrDamaged is the error for a stream that breaks the format's rules.
var ErrDamaged = errors.New("its packed data is damaged")

const (
	history     = 32 << 10 // how far back a copy may reach
	leastWindow = 4 * history
	word        = 8
	// overshoot is how far past a goal may be written: the longest copy, made in whole words.
	overshoot = 258 + word
)

// The kinds of block.
const (
	stored = iota
	fixed
	dynamic
	betweenBlocks
)

// A Reader unpacks one stream at a time. It looks at nothing past the bytes that are asked for.
type Reader struct {
	bitReader
	window        []byte
	read, written int // in the window

	block               int
	isLast              bool
	storedLeft          int
	literals, distances code
	hasFixedCodes       bool
}

// Reset starts on the stream that the parts make together.
func (r *Reader) Reset(parts [][]byte) {
	r.bitReader, r.read, r.written, r.block, r.isLast = bitReader{later: parts}, 0, 0, betweenBlocks, false
}

// Next returns the next n bytes, with some spare capacity. They must not be changed, and last until
// the next call. The error is ErrDamaged, or io.ErrUnexpectedEOF if the stream holds too little.
func (r *Reader) Next(n int) ([]byte, error) {
	if r.read+n+overshoot > len(r.window) {
		r.makeRoom(n)
	}
	for goal := r.read + n; r.written < goal; {
		var err error
		switch r.block {
		case betweenBlocks:
			err = r.startBlock()
		case stored:
			err = r.copyStored(goal)
		default:
			err = r.unpack(goal)
		}
		if r.overran() {
			return nil, io.ErrUnexpectedEOF
		}
		if err != nil {
			return nil, err
		}
	}
	r.read += n
	return r.window[r.read-n : r.read], nil
}

func (r *Reader) makeRoom(n int) {
	dropped := max(r.read-history, 0)
	kept := r.window[dropped:r.written]
	if len(r.window) < history+n+overshoot {
		r.window = make([]byte, leastWindow+n)
	}
	r.read, r.written = r.read-dropped, copy(r.window, kept)
}

func (r *Reader) startBlock() error {
	if r.isLast {
		return io.ErrUnexpectedEOF
	}
	r.isLast, r.block = r.take(1) == 1, r.take(2)
	sound := false
	switch r.block {
	case stored:
		r.take(r.count % 8)
		r.storedLeft = r.take(16)
		sound = r.take(16) == r.storedLeft^0xffff
	case fixed:
		sound = r.useFixedCodes()
	case dynamic:
		sound = r.readCodes()
	}
	if !sound {
		return ErrDamaged
	}
	return nil
}

func (r *Reader) copyStored(goal int) error {
	end := min(r.written+r.storedLeft, goal)
	r.storedLeft -= end - r.written
	if r.storedLeft == 0 {
		r.block = betweenBlocks
	}
	for ; r.count > 0 && r.written < end; r.written++ {
		r.window[r.written] = byte(r.take(8))
	}
	for r.written < end {
		if !r.hasBytes() {
			return io.ErrUnexpectedEOF
		}
		n := copy(r.window[r.written:end], r.part[r.at:])
		r.bits, r.at, r.written = 0, r.at+n, r.written+n
	}
	return nil
}

// unpack reads symbols towards a goal: those that unpackQuickly can, and then one more.
func (r *Reader) unpack(goal int) error {
	r.unpackQuickly(goal)
	if r.written >= goal {
		return nil
	}
	e, value := r.symbol(&r.literals)
	switch {
	case e&isLiteral != 0:
		r.window[r.written] = byte(value)
		r.written++
	case e&isEnd != 0:
		r.block = betweenBlocks
	case e&isCopy != 0:
		far, distance := r.symbol(&r.distances)
		if far&isCopy == 0 || distance > r.written {
			return ErrDamaged
		}
		for from, end := r.written-distance, r.written+value; r.written < end; {
			r.written += copy(r.window[r.written:end], r.window[from:r.written])
		}
	default:
		return ErrDamaged
	}
	return nil
}

// unpackQuickly reads symbols until the goal is reached, one is unusual, or the end of a part is near.
// It makes no calls, so that its state stays in registers, and it may write past what it has unpacked.
func (r *Reader) unpackQuickly(goal int) {
	in, out, at, written, bits, count := r.part, r.window, r.at, r.written, r.bits, r.count
	for at+word <= len(in) && written < goal {
		bits |= binary.LittleEndian.Uint64(in[at:at+word:len(in)]) << (count & 63)
		at, count = at+int(63-count)>>3, count|leastBits
		e := r.literals.short[bits&shortMask]
		if e&isLiteral != 0 {
			for {
				out[written] = byte(e >> valueShift)
				written, bits, count = written+1, bits>>e.length(), count-e.length()
				e = r.literals.short[bits&shortMask]
				if e&isLiteral == 0 || count < shortBits {
					break
				}
			}
			continue
		}
		rest := bits >> e.length()
		far := r.distances.short[rest&shortMask]
		length, distance := e.value(bits), far.value(rest)
		if e&far&isCopy == 0 || distance > written {
			break
		}
		bits, count = rest>>far.length(), count-e.length()-far.length()
		end := written + length
		if distance < word {
			pattern := binary.LittleEndian.Uint64(out[written-distance:]) & (1<<(8*distance&63) - 1) * repeaters[distance&7]
			for step := int(patternSteps[distance&7]); written < end; written += step {
				binary.LittleEndian.PutUint64(out[written:written+word:len(out)], pattern)
			}
		} else {
			for ; written < end; written += word {
				*(*[word]byte)(out[written : written+word]) = [word]byte(out[written-distance : written-distance+word])
			}
		}
		written = end
	}
	r.at, r.written, r.bits, r.count = at, written, bits, count
}

// By the length of a pattern of bytes: the factor that repeats it through a word, and the bytes of its whole repeats there.
var (
	repeaters    = [8]uint64{1: 0x0101010101010101, 0x0001000100010001, 1 | 1<<24 | 1<<48, 1 | 1<<32, 1 | 1<<40, 1 | 1<<48, 1 | 1<<56}
	patternSteps = [8]uint8{1: 8, 8, 6, 8, 5, 6, 7}
)

// Package inflate unpacks DEFLATE streams (RFC 1951) whose unpacked length is known.
//
// Unpacking PNG files is most of the time that a modern route takes to load. compress/flate reads
// a byte at a time and copies through a window. With all the input and output in memory, neither is needed.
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

// Fill fills out from the stream that the parts make together. What follows in the stream is not read.
// The error is ErrDamaged, or io.ErrUnexpectedEOF if the stream holds too little.
func Fill(out []byte, parts [][]byte) error {
	d := decoder{out: out, reader: reader{later: parts}}
	for last := false; d.written < len(out); {
		if last {
			return io.ErrUnexpectedEOF
		}
		last = d.take(1) == 1
		err := d.block()
		if d.overran() {
			return io.ErrUnexpectedEOF
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// reader hands out a stream's bits, lowest first. Past the end it gives zeros.
type reader struct {
	part  []byte
	at    int // in part
	later [][]byte

	bits    uint64 // above the count, they are zeros or the stream's next
	count   uint
	padding uint // how many zeros have been put in bits
}

// leastBits is how many bits a refill leaves. A length and its distance take at most 48.
const leastBits = 56

func (r *reader) refill() {
	for ; r.count < leastBits; r.count += 8 {
		if !r.hasBytes() {
			r.padding += 8
			continue
		}
		r.bits |= uint64(r.part[r.at]) << r.count
		r.at++
	}
}

// hasBytes moves on to a part that has bytes left, and reports whether there is one.
func (r *reader) hasBytes() bool {
	for r.at == len(r.part) && len(r.later) > 0 {
		r.part, r.at, r.later = r.later[0], 0, r.later[1:]
	}
	return r.at < len(r.part)
}

func (r *reader) overran() bool { return r.count < r.padding }

func (r *reader) take(n uint) int {
	if r.count < n {
		r.refill()
	}
	value := r.bits & (1<<n - 1)
	r.bits, r.count = r.bits>>n, r.count-n
	return int(value)
}

// symbol reads one symbol of a code, and returns it with its value.
func (r *reader) symbol(c *code) (entry, int) {
	r.refill()
	e := c.find(r.bits)
	value := e.value(r.bits)
	r.take(e.length())
	return e, value
}

type decoder struct {
	reader
	out                 []byte
	written             int
	literals, distances code
	hasFixedCodes       bool
}

func (d *decoder) block() error {
	const stored, fixed, dynamic = 0, 1, 2
	switch d.take(2) {
	case stored:
		return d.copyStored()
	case fixed:
		d.useFixedCodes()
		return d.unpack()
	case dynamic:
		if d.readCodes() {
			return d.unpack()
		}
	}
	return ErrDamaged
}

func (d *decoder) copyStored() error {
	d.take(d.count % 8)
	length := d.take(16)
	if d.take(16) != length^0xffff {
		return ErrDamaged
	}
	end := min(d.written+length, len(d.out))
	for ; d.count > 0 && d.written < end; d.written++ {
		d.out[d.written] = byte(d.take(8))
	}
	for d.written < end {
		if !d.hasBytes() {
			return io.ErrUnexpectedEOF
		}
		n := copy(d.out[d.written:end], d.part[d.at:])
		d.bits, d.at, d.written = 0, d.at+n, d.written+n
	}
	return nil
}

// unpack reads a block's symbols. It takes one at a time those that unpackQuickly leaves.
func (d *decoder) unpack() error {
	for d.unpackQuickly(); d.written < len(d.out) && !d.overran(); d.unpackQuickly() {
		e, value := d.symbol(&d.literals)
		switch {
		case e&isLiteral != 0:
			d.out[d.written] = byte(value)
			d.written++
		case e&isEnd != 0:
			return nil
		case e&isCopy != 0:
			e, distance := d.symbol(&d.distances)
			if e&isCopy == 0 || distance > d.written {
				return ErrDamaged
			}
			end := min(d.written+value, len(d.out))
			for from := d.written - distance; d.written < end; {
				d.written += copy(d.out[d.written:end], d.out[from:d.written])
			}
		default:
			return ErrDamaged
		}
	}
	return nil
}

// unpackQuickly reads symbols until one is unusual, or the end of a part or of the output is near.
// It makes no calls, so that its state stays in registers, and it may write past what it has unpacked.
func (d *decoder) unpackQuickly() {
	const word, longestCopy = 8, 258
	in, out, at, written, bits, count := d.part, d.out, d.at, d.written, d.bits, d.count
	for at+word <= len(in) && written+longestCopy+2*word <= len(out) {
		bits |= binary.LittleEndian.Uint64(in[at:at+word:len(in)]) << (count & 63)
		at, count = at+int(63-count)>>3, count|leastBits
		e := d.literals.short[bits&shortMask]
		if e&isLiteral != 0 {
			for {
				out[written] = byte(e >> valueShift)
				written, bits, count = written+1, bits>>e.length(), count-e.length()
				e = d.literals.short[bits&shortMask]
				if e&isLiteral == 0 || count < shortBits {
					break
				}
			}
			continue
		}
		rest := bits >> e.length()
		far := d.distances.short[rest&shortMask]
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
	d.at, d.written, d.bits, d.count = at, written, bits, count
}

// By the length of a pattern of bytes: the factor that repeats it through a word, and the bytes of its whole repeats there.
var (
	repeaters    = [8]uint64{1: 0x0101010101010101, 0x0001000100010001, 1 | 1<<24 | 1<<48, 1 | 1<<32, 1 | 1<<40, 1 | 1<<48, 1 | 1<<56}
	patternSteps = [8]uint8{1: 8, 8, 6, 8, 5, 6, 7}
)

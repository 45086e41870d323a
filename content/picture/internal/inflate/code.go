package inflate

import (
	"bytes"
	"math/bits"
	"slices"
)

// entry is what a symbol means. From its lowest bit up, it holds the length of the symbol's code
// with its extra bits, its kind, the length of its code alone, and its least value.
// Zero stands for a code that is not known.
type entry uint32

const (
	isLiteral entry = 1 << 6
	isCopy    entry = 1 << 7 // a length or a distance
	isEnd     entry = 1 << 14

	codeShift, valueShift = 8, 16
)

func (e entry) length() uint { return uint(e & 63) }

// value adds the extra bits to the least value. The stream's bits must start with the symbol.
func (e entry) value(bits uint64) int {
	return int(e>>valueShift) + int(bits&(1<<e.length()-1)>>(e>>codeShift&63))
}

const (
	longestCode = 15
	// shortBits is the length up to which a code is found in one step.
	shortBits = 11
	shortMask = 1<<shortBits - 1

	literalSymbols, distanceSymbols = 288, 32
)

// code is a Huffman code.
type code struct {
	short  [1 << shortBits]entry // by the stream's next bits
	sorted [literalSymbols]entry // in the order of their codes
	counts [longestCode + 1]int  // of codes, by length
}

// find returns the entry of the symbol with which the bits start.
func (c *code) find(bits uint64) entry {
	e := c.short[bits&shortMask]
	if e != 0 {
		return e
	}
	passed, index := 0, 0 // the codes that are shorter; the place among those of this length
	for _, count := range c.counts[1:] {
		index, bits = index<<1|int(bits&1), bits>>1
		if index < count {
			return c.sorted[passed+index]
		}
		passed, index = passed+count, index-count
	}
	return 0
}

// set makes the code in which each symbol has the given length. It reports false if there is none.
func (c *code) set(lengths []uint8, meanings []entry) bool {
	clear(c.counts[:])
	for _, length := range lengths {
		c.counts[length]++
	}
	var starts [longestCode + 2]int
	for length, unused := 1, 1; length <= longestCode; length++ {
		starts[length+1], unused = starts[length]+c.counts[length], 2*unused-c.counts[length]
		if unused < 0 {
			return false
		}
	}
	for symbol, length := range lengths {
		if length > 0 {
			c.sorted[starts[length]] = meanings[symbol] + entry(length)<<codeShift + entry(length)
			starts[length]++
		}
	}
	c.short[0] = 0
	sorted, next := c.sorted[:], uint16(0)
	for length := 1; length <= shortBits; length++ {
		half := 1 << (length - 1)
		copy(c.short[half:], c.short[:half]) // a shorter code holds, whatever bit follows it
		for _, e := range sorted[:c.counts[length]] {
			c.short[bits.Reverse16(next)] = e
			next += 1 << (16 - length)
		}
		sorted = sorted[c.counts[length]:]
	}
	return true
}

// The meanings of the symbols of the three codes. Those that the format reserves have none.
var literalMeanings, distanceMeanings, lengthMeanings = meanings()

func meanings() (literals [literalSymbols]entry, distances [distanceSymbols]entry, lengths [19]entry) {
	for i := range 256 {
		literals[i] = isLiteral | entry(i)<<valueShift
	}
	ranges := func(list []entry, least, eachWidth int) {
		for i := range list {
			extra := max(i/eachWidth-1, 0)
			list[i] = isCopy | entry(least<<valueShift|extra)
			least += 1 << extra
		}
	}
	literals[256], literals[285] = isEnd, isCopy|258<<valueShift
	ranges(literals[257:285], 3, 4)
	ranges(distances[:30], 1, 2)
	copy(lengths[:16], literals[:])
	lengths[16], lengths[17], lengths[18] = isCopy|3<<valueShift|2, isZeros|3<<valueShift|3, isZeros|11<<valueShift|7
	return literals, distances, lengths
}

// isZeros is the kind of a run of symbols that have no code.
const isZeros entry = 1 << 15

func (r *Reader) useFixedCodes() bool {
	run := func(length byte, symbols int) []uint8 { return bytes.Repeat([]byte{length}, symbols) }
	r.hasFixedCodes = r.hasFixedCodes ||
		r.literals.set(slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8)), literalMeanings[:]) &&
			r.distances.set(run(5, distanceSymbols), distanceMeanings[:])
	return r.hasFixedCodes
}

// readCodes reads a block's own codes, and reports whether they are sound.
func (r *Reader) readCodes() bool {
	r.hasFixedCodes = false
	literals, distances, given := 257+r.take(5), 1+r.take(5), 4+r.take(4)
	order := [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	var ownLengths [len(order)]uint8
	for _, symbol := range order[:given] {
		ownLengths[symbol] = uint8(r.take(3))
	}
	lengthCode := &r.distances // which is not needed yet
	if !lengthCode.set(ownLengths[:], lengthMeanings[:]) {
		return false
	}
	lengths := make([]uint8, 0, literalSymbols+distanceSymbols)
	for len(lengths) < literals+distances {
		e, value := r.symbol(lengthCode)
		length, repeats := uint8(0), value
		switch {
		case e&isLiteral != 0:
			length, repeats = uint8(value), 1
		case e&isCopy != 0 && len(lengths) > 0:
			length = lengths[len(lengths)-1]
		case e&isZeros == 0:
			return false
		}
		for range repeats {
			lengths = append(lengths, length)
		}
	}
	return len(lengths) == literals+distances &&
		r.literals.set(lengths[:literals], literalMeanings[:]) && r.distances.set(lengths[literals:], distanceMeanings[:])
}

package inflate

// bitReader hands out a stream's bits, lowest first. Past the end it gives zeros.
type bitReader struct {
	part  []byte
	at    int // in part
	later [][]byte

	bits    uint64 // above the count, they are zeros or the stream's next
	count   uint
	padding uint // how many zeros have been put in bits
}

// leastBits is how many bits a refill leaves. A length and its distance take at most 48.
const leastBits = 56

func (r *bitReader) refill() {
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
func (r *bitReader) hasBytes() bool {
	for r.at == len(r.part) && len(r.later) > 0 {
		r.part, r.at, r.later = r.later[0], 0, r.later[1:]
	}
	return r.at < len(r.part)
}

func (r *bitReader) overran() bool { return r.count < r.padding }

func (r *bitReader) take(n uint) int {
	if r.count < n {
		r.refill()
	}
	value := r.bits & (1<<n - 1)
	r.bits, r.count = r.bits>>n, r.count-n
	return int(value)
}

// symbol reads one symbol of a code, and returns it with its value.
func (r *bitReader) symbol(c *code) (entry, int) {
	r.refill()
	e := c.find(r.bits)
	value := e.value(r.bits)
	r.take(e.length())
	return e, value
}

package inflate

import (
	"bytes"
	"compress/flate"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
)

// sample has common and rare bytes, so that codes are short and long, and repeats from near and far.
func sample(r *rand.Rand, length int) (data []byte) {
	for len(data) < length {
		if len(data) == 0 || r.IntN(8) > 0 {
			data = append(data, byte(r.ExpFloat64()*12))
			continue
		}
		distance := 1 + r.IntN(min(len(data), 1<<r.IntN(16)))
		for range r.IntN(1 << r.IntN(10)) {
			data = append(data, data[len(data)-distance])
		}
	}
	return data
}

// pack ends a block after each of the pieces.
func pack(level int, pieces ...[]byte) []byte {
	var out bytes.Buffer
	w, _ := flate.NewWriter(&out, level)
	for _, piece := range pieces {
		w.Write(piece)
		w.Flush()
	}
	w.Close()
	return out.Bytes()
}

// fill reads a stream in rows of one length.
func fill(out []byte, parts [][]byte, row int) error {
	var r Reader
	r.Reset(parts)
	for piece := range slices.Chunk(out, row) {
		data, err := r.Next(len(piece))
		if err != nil {
			return err
		}
		copy(piece, data)
	}
	return nil
}

func TestStreamIsUnpackedHoweverItIsCutAndWhereverItIsLeft(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 57 {
		data := sample(r, 1<<(i%19))
		cut := r.IntN(len(data))
		stream := pack([]int{flate.HuffmanOnly, flate.NoCompression, 1, 6, 9}[i%5], data[:cut], data[cut:])
		parts := slices.Collect(slices.Chunk(stream, 1+r.IntN(1<<r.IntN(16))))
		for _, want := range [][]byte{data, data[:cut]} {
			got := make([]byte, len(want))
			err := fill(got, parts, 1+r.IntN(1<<r.IntN(19)))
			if err != nil || !bytes.Equal(got, want) {
				t.Fatalf("sample %d, to %d of %d bytes: differs (%v)", i, len(want), len(data), err)
			}
		}
	}
}

func TestStreamThatHoldsTooLittleIsCutShort(t *testing.T) {
	data := sample(rand.New(rand.NewPCG(3, 4)), 2000)
	for _, level := range []int{flate.NoCompression, 6} {
		const ending = 16 // bytes that hold no data, at most
		stream := pack(level, data)
		for length := range len(stream) - ending {
			err := fill(make([]byte, len(data)), [][]byte{stream[:length]}, 100)
			if !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Fatalf("level %d, %d of %d bytes: %v", level, length, len(stream), err)
			}
		}
		err := fill(make([]byte, len(data)+1), [][]byte{stream}, 100)
		if !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("level %d, past the last block: %v", level, err)
		}
	}
}

// FuzzReader holds that whatever compress/flate can unpack comes out the same, and that nothing else panics.
func FuzzReader(f *testing.F) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, level := range []int{flate.HuffmanOnly, flate.NoCompression, 6} {
		f.Add(pack(level, sample(r, 20), sample(r, 900)), uint8(40))
	}
	f.Fuzz(func(t *testing.T, stream []byte, partLength uint8) {
		const most = 1 << 18
		parts := slices.Collect(slices.Chunk(stream, 1+int(partLength)))
		_ = fill(make([]byte, most), parts, 100)
		want, _ := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(stream)), most))
		got := make([]byte, len(want))
		err := fill(got, parts, 100)
		if err != nil || !bytes.Equal(got, want) {
			t.Fatalf("differs (%v)", err)
		}
	})
}

func BenchmarkReader(b *testing.B) {
	data := sample(rand.New(rand.NewPCG(7, 8)), 1<<20)
	parts := [][]byte{pack(6, data)}
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		err := fill(data, parts, 4096)
		if err != nil {
			b.Fatal(err)
		}
	}
}

// Package sandbox holds what the WebAssembly, Win32 and .NET sandboxes share.
package sandbox

import (
	"bytes"
	"compress/flate"
	"io"
	"sync"
)

// A packer has a megabyte of tables, which would take longer to make than a snapshot does.
var packers = sync.Pool{New: func() any {
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // only a wrong level fails
	return packer
}}

// Pack deflates a part of a snapshot.
func Pack(data []byte) []byte {
	var packed bytes.Buffer
	packer := packers.Get().(*flate.Writer)
	defer packers.Put(packer)
	packer.Reset(&packed)
	_, _ = packer.Write(data) // a buffer takes any write
	_ = packer.Close()
	return packed.Bytes()
}

// Unpack is the reverse of Pack. It reports false if the data is damaged, or has more than most bytes.
func Unpack(packed []byte, most int64) ([]byte, bool) {
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), most+1))
	return data, err == nil && int64(len(data)) <= most
}

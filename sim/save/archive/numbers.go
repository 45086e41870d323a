package archive

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// bounds gives the largest size of a number in a snapshot, by the end of its key, which names the
// unit. Each is far above what a run can reach, and far below what would overflow.
var bounds = [...]struct {
	suffix  string
	largest float64
}{
	{"permitted_ms", math.MaxFloat64}, // a plug-in may permit any speed
	{"ceiling_ms", math.MaxFloat64},   // a route lifts a limit of ATS-P by giving it a huge one
	{"_ms", 1e4}, {"_ms2", 1e7}, {"_pa", 1e10}, {"_m", 1e10}, {"_s", 1e10}, {"ticks", 1e11},
}

// CheckNumbers returns an error for the first absurd number in a snapshot, which must be valid JSON.
func CheckNumbers(state []byte) error {
	var key []byte
	for i := 0; i < len(state); i++ {
		start := i
		switch c := state[i]; {
		case c == '"':
			for i++; state[i] != '"'; i++ {
				if state[i] == '\\' {
					i++
				}
			}
			if bytes.HasPrefix(bytes.TrimLeft(state[i+1:], " \t"), []byte{':'}) {
				key = state[start+1 : i]
			}
		case c == '-' || c >= '0' && c <= '9':
			for i+1 < len(state) && bytes.IndexByte([]byte("0123456789.eE+-"), state[i+1]) >= 0 {
				i++
			}
			if number := state[start : i+1]; absurd(key, number) {
				return fmt.Errorf("%.40q cannot be %.40s", key, number)
			}
		}
	}
	return nil
}

func absurd(key, number []byte) bool {
	largest := 1e12
	if !bytes.ContainsAny(number, ".eE") {
		largest = math.MaxUint64 // a whole number with no unit may be a set of bits
	}
	for _, b := range bounds {
		if bytes.HasSuffix(key, []byte(b.suffix)) {
			largest = b.largest
			break
		}
	}
	value, err := strconv.ParseFloat(string(number), 64)
	return err != nil || math.Abs(value) > largest
}

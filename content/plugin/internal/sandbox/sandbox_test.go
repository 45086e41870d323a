package sandbox

import (
	"strings"
	"testing"
)

func TestUnpackRefusesWhatIsDamagedOrTooLarge(t *testing.T) {
	const text = "the memory of a plug-in"
	packed := Pack([]byte(text))
	data, whole := Unpack(packed, int64(len(text)))
	if !whole || string(data) != text {
		t.Errorf("got %q, %v", data, whole)
	}
	_, large := Unpack(packed, int64(len(text))-1)
	_, cut := Unpack(packed[:len(packed)/2], int64(len(text)))
	if large || cut {
		t.Errorf("too large: %v; cut short: %v", large, cut)
	}
}

func TestPrintableTextIsOneShortLine(t *testing.T) {
	for text, want := range map[string]string{
		" no\r\n\x1b brakes\u202e ":    "no brakes",
		strings.Repeat("駅", 2*maxText): strings.Repeat("駅", maxText),
	} {
		got := Printable(text)
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

package userfile

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFileIsReadUpToItsLimit(t *testing.T) {
	const most = 1 << 20
	path := filepath.Join(t.TempDir(), "new", "file")
	for size, want := range map[int]string{most: "<nil>", most + 1: "it is over 1 MiB"} {
		err := Write(path, make([]byte, size))
		if err != nil {
			t.Fatal(err)
		}
		for _, read := range []func(string, int64) ([]byte, error){Read, ReadPlain} {
			data, err := read(path, most)
			if fmt.Sprint(Cause(err)) != want || err == nil && len(data) != size {
				t.Errorf("of %d bytes got %d, and %v", size, len(data), err)
			}
		}
	}
}

func TestJSONIsHeldToItsVersion(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 1}`:                  "<nil>",
		"\uFEFF{\"version\": 2}\r\n":      "<nil>",
		`{"version": 3, "size": "large"}`: "from a newer Footplate",
		`{"size": 1}`:                     "it has no version",
		"{\"version\": 1,\n\n}":           "line 3: ",
	} {
		var file struct{ Version, Size int }
		err := DecodeJSON([]byte(text), &file, &file.Version, 2)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

package addon

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPathOfAnotherKindIsToldWhatItIsFor(t *testing.T) {
	for name, advice := range map[string]string{
		"Valley.ZIP": "footplate install", "Valley.save": "--resume", "Valley.rec": "--replay", "train.dat": "it is a train",
	} {
		path := filepath.Join(t.TempDir(), name)
		err := os.WriteFile(path, []byte("OPENBVE\n"), 0o666)
		if err != nil {
			t.Fatal(err)
		}
		_, _, err = new(Libraries).OpenAs(path, Route)
		if err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%s as a route gives %v", name, err)
		}
	}
}

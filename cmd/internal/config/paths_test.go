package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestPathsThatAreNotUTF8AreKept(t *testing.T) {
	s := OpenIn(t.TempDir())
	path := filepath.Join(s.Dir, "caf\xe9")
	s.Library.Folder, s.Library.Others = path, []string{path}
	s.Library.SetEncoding(path, "big5")
	s.SetRouteUnits(path, Imperial)
	if err := s.Save(); err != nil {
		t.Fatal(err)
	}
	again := OpenIn(s.Dir)
	if again.ReadErr != nil || !reflect.DeepEqual(again.Library, s.Library) || again.RouteUnits[path] != Imperial {
		t.Errorf("%v: read as %#v and %#v", again.ReadErr, again.Library, again.RouteUnits)
	}
}

func TestAnyTitleNamesAFileInItsFolder(t *testing.T) {
	s := OpenIn(t.TempDir())
	for _, title := range []string{"Local / Rapid 10:30", "../../above", strings.Repeat("線", 200)} {
		path, err := s.NewScreenshot(title)
		if err == nil {
			err = os.WriteFile(path, nil, 0o666)
		}
		if err != nil || filepath.Dir(path) != filepath.Join(s.Dir, "screenshots") {
			t.Errorf("%q gave %s, and %v", title, path, err)
		}
	}
}

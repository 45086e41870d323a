package disk

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"footplate/content"
)

func trainDisk() *Disk {
	library := content.NewLibrary(fstest.MapFS{
		"Train/Unit/Ats.ini": {Data: []byte("old")},
		"Train/secret.txt":   {Data: []byte("secret")},
	}, "test")
	folder, _ := library.Root().Find(`Train\Unit`)
	return New(`C:\train`, folder)
}

func TestPathsAreReadAsWindowsReadsThem(t *testing.T) {
	for name, want := range map[string]string{
		`c:/train//a\..\B.ini. `: `C:\train\B.ini`,
		`x.txt`:                  `C:\cwd\x.txt`,
		`..\..\..\x`:             `C:\x`,
		`\\?\C:\train\`:          `C:\train`,
		`\\server\share\x`:       `?:\server\share\x`,
	} {
		if got := Absolute(name); got != want {
			t.Errorf("Absolute(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestOnlyTheMountedFolderShows(t *testing.T) {
	d := trainDisk()
	if data, err := d.Read(`c:/TRAIN/ats.INI`); err != nil || string(data) != "old" {
		t.Errorf("read %q, %v", data, err)
	}
	for _, path := range []string{`C:\train\..\secret.txt`, `C:\train\.. \secret.txt`, `D:\train\Ats.ini`, `/etc/passwd`,
		`C:\train\x??..\secret.txt`, `C:\train\..??x\secret.txt`, "C:\\train\\..\t\\secret.txt", "C:\\train\\..\u3000\\secret.txt", `C:\train\x??Ats.ini`} {
		if _, err := d.Read(path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v", path, err)
		}
	}
	if got := d.List(`C:\train\..??x`); len(got) > 0 {
		t.Errorf("the mount's parent shows %v", got)
	}
	if got := d.List(`C:\`); !slices.Equal(got, []Entry{{"cwd", true}, {"train", true}}) {
		t.Errorf("the root holds %v", got)
	}
}

func TestWritesGoToTheLayerAndRewind(t *testing.T) {
	d := trainDisk()
	before := maps.Clone(d.Layer)
	if err := errors.Join(d.Write(`C:\train\New.txt`, []byte("new")), d.Remove(`C:\train\ats.ini`)); err != nil {
		t.Fatal(err)
	}
	if got := d.List(`C:\Train`); !slices.Equal(got, []Entry{{"New.txt", false}}) {
		t.Errorf("the folder holds %v", got)
	}
	d.Layer = before
	if got := d.List(`C:\train`); !slices.Equal(got, []Entry{{"Ats.ini", false}}) {
		t.Errorf("after a restore the folder holds %v", got)
	}
}

func TestTheLayerIsBounded(t *testing.T) {
	if err := trainDisk().Write(`big`, make([]byte, MaxWritten)); !errors.Is(err, ErrFull) {
		t.Errorf("got %v", err)
	}
}

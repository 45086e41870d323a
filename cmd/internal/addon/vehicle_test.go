package addon

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"footplate/train"
)

func TestAFolderThatIsNearlyATrainSaysWhatToDo(t *testing.T) {
	for name, want := range map[string]string{"Short.txt": "such as Short.txt", "Train.dat.txt": "rename its Train.dat.txt to train.dat"} {
		dir := t.TempDir()
		err := os.WriteFile(filepath.Join(dir, name), []byte("BveTs Vehicle 2.00\n"), 0o666)
		if err == nil {
			_, _, err = new(Libraries).OpenAs(dir, Train)
		}
		if err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAVehicleInASubfolderIsATrainAndReadsOnlyItsDownload(t *testing.T) {
	top := filepath.Join(t.TempDir(), "Pack")
	for name, text := range map[string]string{
		"Formations/Short.txt": "BveTs Vehicle 2.00\nParameters = ..\\Parameters.ini\nPerformanceCurve = ..\\Curves.txt",
		"Parameters.ini":       "BveTs Vehicle Parameters 2.01", "Curves.txt": "; tables\n[Power]\nForce = Force.csv",
		"Force.csv": "BveTs Vehicle Performance Table 2.01\n0,20000",
		"Ats.dll":   "", "Ats.ini": "[Data]", "detailmodules.txt": "Ats.dll", "private.ini": "[Account]\nVolume = 3",
	} {
		file := filepath.Join(top, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	f, _, err := new(Libraries).OpenAs(filepath.Join(top, "Formations", "Short.txt"), Train)
	if err != nil {
		t.Fatal(err)
	}
	ld := Options{}.Loader()
	spec, err := train.Load(ld, f, train.Options{SkipCab: true})
	if err != nil || len(ld.Diagnostics()) > 0 || spec.File != f || spec.Name != "Formations/Short" {
		t.Fatalf("loading: %v %v", err, ld.Diagnostics())
	}
	for name, want := range map[string]bool{"Ats.ini": true, "detailmodules.txt": true, "private.ini": false} {
		if _, found := f.Dir().Find("../" + name); found != want {
			t.Errorf("%s is found: %v, want %v", name, found, want)
		}
	}
}

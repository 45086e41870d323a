package train_test

import (
	"testing"
	"testing/fstest"

	"footplate/content"
	"footplate/train"
)

func libraryOf(paths ...string) *content.Library {
	files := fstest.MapFS{}
	for _, path := range paths {
		files[path] = &fstest.MapFile{}
	}
	return content.NewLibrary(files, "library")
}

func TestATrainsOwnFilesStandForItsFolder(t *testing.T) {
	root := libraryOf("Unit/TRAIN.DAT", "Unit/panel2.cfg", "Unit/body.b3d", "Loose/panel2.cfg").Root()
	for path, want := range map[string]bool{"Unit": true, "Unit/train.dat": true, "Unit/panel2.cfg": true, "Unit/body.b3d": false, "Loose": false, "Loose/panel2.cfg": false} {
		f, _ := root.Find(path)
		if dir, ok := train.Of(f); ok != want || ok && dir.Name() != "Unit" {
			t.Errorf("%s gives %v, %t", path, dir, ok)
		}
	}
}

func TestTheNearestTrainOfANameIsFound(t *testing.T) {
	own := libraryOf("Pack/Railway/Route/a.csv", "Pack/train/A/train.dat", "Train/A/train.dat", "Train/B/notes.txt", "Train/train.dat")
	other := libraryOf("Train/B/train.dat")
	route, _ := own.Root().Find("Pack/Railway/Route/a.csv")
	for name, want := range map[string]string{"a": "Pack/train/A", "B": "Train/B", "Footplate": "Train/Footplate", "C": "", "": ""} {
		if dir, ok := train.Find(name, route, other); dir.Path() != want || ok != (want != "") {
			t.Errorf("%q gives %q, want %q", name, dir.Path(), want)
		}
	}
}

func TestAFolderIsATrainWithOnlyATrainXMLThatHasCars(t *testing.T) {
	root := content.NewLibrary(fstest.MapFS{
		"Unit/train.xml":  {Data: []byte("<openBVE><Train><CAR/></Train></openBVE>")},
		"Route/train.xml": {Data: []byte("<openBVE><TrackFollowingObject><Train/></TrackFollowingObject></openBVE>")},
	}, "library").Root()
	for path, want := range map[string]bool{"Unit": true, "Unit/train.xml": true, "Route": false} {
		f, _ := root.Find(path)
		_, got := train.Of(f)
		if got != want {
			t.Errorf("%s is a train: %t", path, got)
		}
	}
}

// Package importer writes a model as B3D objects and an .animated file with a part for each. When the
// model has changed it brings them up to date, and keeps what the user has added.
package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/edit"
	"footplate/cmd/internal/addon/kit"
	"footplate/cmd/internal/addon/model"
	"footplate/content"
	"footplate/train"
)

// A Result says what an import did.
type Result struct {
	File                    string // the .animated file
	Added, Updated, Removed int    // parts
	Notes                   []string
}

// A job is one import, or one carrying of children, under way.
type job struct {
	Result
	step     *edit.Step
	document *edit.Document // of File
	folder   string         // which holds the model's objects, images and record; it lies beside File
	record   record
	names    model.FileNames // in use in the folder
}

func (j *job) note(format string, args ...any) {
	j.Notes = append(j.Notes, fmt.Sprintf(format, args...))
}

// Import writes a model into a folder, whole or not at all. As a cab, it goes into the panel.animated
// of the train there, and a folder with no train is given one.
func Import(modelFile, dir string, asCab bool) (Result, error) {
	m, err := model.Read(modelFile)
	if err != nil {
		return Result{}, err
	}
	title := strings.TrimSuffix(filepath.Base(modelFile), filepath.Ext(modelFile))
	name := model.FileNames{}.New(title, "")
	history := &edit.History{}
	j := &job{Result: Result{File: edit.PathIn(dir, name+".animated"), Notes: m.Notes}, step: history.Begin("Import"), folder: edit.PathIn(dir, name)}
	var eye mgl64.Vec3
	if asCab {
		eye, history.Encoding, err = j.prepareTrain(dir)
		if err != nil {
			return Result{}, err
		}
	} else {
		history.Encoding = encodingOf(j.File)
	}
	err = j.open()
	if err != nil {
		return Result{}, err
	}
	if j.record.Version == 0 {
		j.record = record{Version: recordVersion, Animated: filepath.Base(j.File), Files: map[string]string{}}
		if asCab {
			j.record.Place = j.seat(m, eye)
		}
	}
	m.Move(j.record.Place.matrix())
	for _, stage := range []func() error{func() error { return j.update(m) }, j.carry, j.saveRecord, j.step.Write} {
		err = stage()
		if err != nil {
			return Result{}, err
		}
	}
	return j.Result, nil
}

// encodingOf returns the text encoding of a file, or "" if it is not there yet.
func encodingOf(path string) string {
	f, _, err := new(addon.Libraries).Open(path)
	if err != nil {
		return ""
	}
	ld := addon.Options{}.Loader()
	ld.DetectEncoding(f)
	return ld.Encoding()
}

// prepareTrain returns the driver's eye and the text encoding of the train in a folder.
func (j *job) prepareTrain(dir string) (eye mgl64.Vec3, encoding string, err error) {
	j.File = edit.PathIn(dir, "panel.animated")
	folder := addon.BuiltinTrain()
	_, err = os.Stat(dir)
	kind := addon.Folder
	var found content.File
	if !errors.Is(err, fs.ErrNotExist) {
		found, kind, err = new(addon.Libraries).OpenAs(dir, addon.Train, addon.Folder)
		if err != nil {
			return eye, "", err
		}
	}
	if kind == addon.Train && !found.IsDir() {
		return eye, "", fmt.Errorf("%s is a BVE 5 vehicle; name the folder of an openBVE train, or a new one", dir)
	}
	if kind == addon.Train {
		folder, err = found, nil
	} else {
		j.note("there was no train in %s, so it has been given a small one", dir)
		err = kit.AddTrain(j.step, dir)
	}
	if err != nil {
		return eye, "", err
	}
	ld := addon.Options{}.Loader()
	spec, err := train.Load(ld, folder, train.Options{SkipCab: true, SkipExterior: true})
	if err != nil {
		return eye, "", err
	}
	for _, name := range []string{"panel.xml", "panel.animated.xml"} {
		text, _ := os.ReadFile(edit.PathIn(dir, name)) // most trains have neither
		if len(text) > 0 && !strings.Contains(strings.ToLower(ld.Decode(text)), ">panel.animated<") {
			j.note("%s is used in place of panel.animated; rename it, or include panel.animated in it", name)
		}
	}
	return spec.Eye, ld.Encoding(), nil
}

// open reads the .animated file and the record of the last import, if there are any.
func (j *job) open() error {
	_, exists, err := j.step.Read(j.File)
	if err == nil && !exists {
		const heading = "\uFEFF; Positions are in metres, and angles in radians. Importing the model again keeps what you add here.\r\n"
		err = j.step.Put(j.File, []byte(heading))
	}
	if err != nil {
		return err
	}
	j.document, err = j.step.Open(j.File)
	if err != nil {
		return err
	}
	err = j.readRecord()
	if err != nil {
		return err
	}
	if !strings.EqualFold(cmp.Or(j.record.Animated, filepath.Base(j.File)), filepath.Base(j.File)) {
		return fmt.Errorf("%s holds the objects of %s; choose another folder, or rename the model", j.folder, j.record.Animated)
	}
	j.names = model.FileNames{}
	entries, _ := os.ReadDir(j.folder) // it is not there at the first import
	for _, e := range entries {
		j.names[strings.ToLower(e.Name())] = true
	}
	for name := range j.record.Files {
		j.names[strings.ToLower(name)] = true
	}
	for i := range j.record.Parts {
		j.record.Parts[i].forgotten = !exists
	}
	return nil
}

// Package convert copies a train, and turns its flat panel into a 3D cab that looks the same from the driver's eye.
package convert

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/edit"
	"footplate/cmd/internal/system/atomicfile"
	"footplate/content"
	"footplate/content/diag"
	"footplate/train"
	"footplate/train/cab"
)

// A Result says what a conversion did.
type Result struct {
	Panel content.File // the flat panel that was converted
	File  string       // the new panel.animated
	Parts int
	Notes []string
}

// A job is one conversion under way.
type job struct {
	Result
	spec     *train.Spec
	encoding string
	draft    string // the folder that becomes the new train
}

func (j *job) note(format string, args ...any) {
	j.Notes = append(j.Notes, fmt.Sprintf(format, args...))
}

// Train writes a converted copy of a train into a folder that is new or empty, whole or not at all.
// panel names the flat panel to convert; if it is "", that is the first that the train has.
func Train(ld *content.Loader, source content.File, panel, dir string) (Result, error) {
	if !source.IsDir() {
		return Result{}, fmt.Errorf("%s is a BVE 5 vehicle, and only the panels of openBVE's trains can be converted", source)
	}
	spec, err := loadFlat(ld, source, panel)
	if err != nil {
		return Result{}, err
	}
	dir, err = checkTarget(spec.Dir, dir)
	if err != nil {
		return Result{}, err
	}
	err = os.MkdirAll(filepath.Dir(dir), 0o777)
	if err != nil {
		return Result{}, atomicfile.Explain(dir, err)
	}
	scratch, err := os.MkdirTemp(filepath.Dir(dir), ".footplate-")
	if err != nil {
		return Result{}, atomicfile.Explain(dir, err)
	}
	defer os.RemoveAll(scratch)
	j := &job{spec: spec, encoding: ld.Encoding(), draft: filepath.Join(scratch, "train")}
	j.Panel, j.File = spec.Cab.File, filepath.Join(dir, "panel.animated")
	for _, stage := range []func() error{j.copyTrain, j.writeCab} {
		err = stage()
		if err != nil {
			return Result{}, err
		}
	}
	err = moveInto(j.draft, dir)
	if err != nil {
		return Result{}, atomicfile.Explain(dir, err)
	}
	j.noteLostFiles(ld, dir)
	return j.Result, nil
}

// loadFlat loads a train with a flat panel as its cab.
func loadFlat(ld *content.Loader, source content.File, panel string) (*train.Spec, error) {
	name := panel
	if name == "" {
		name = firstFlat(ld, source)
	}
	spec, err := train.Load(ld, source, train.Options{Cab: cab.Options{Panel: name}})
	if err != nil || spec.Cab.Flat() {
		return spec, err
	}
	if panel != "" {
		return nil, fmt.Errorf("%s is not a flat panel that can be loaded", panel)
	}
	return nil, fmt.Errorf("%s has no flat panel to convert: no panel.cfg, panel2.cfg or flat panel.xml could be loaded", source)
}

// firstFlat names the first cab file that gives a flat panel, or else the last that was tried; "" is the
// train's usual cab. Its trials leave no findings in ld, where they would be counted twice.
func firstFlat(ld *content.Loader, source content.File) (tried string) {
	for _, name := range [...]string{"", "panel.xml", "panel2.cfg", "panel.cfg"} {
		_, found := source.Find(name)
		if name != "" && !found {
			continue
		}
		tried = name
		spec, err := train.Load(ld.Fork(), source, train.Options{SkipExterior: true, Cab: cab.Options{Panel: name}})
		if err != nil || spec.Cab.Flat() {
			break
		}
	}
	return tried
}

// checkTarget returns the folder to write, without a separator at its end.
func checkTarget(source content.File, dir string) (string, error) {
	dir = filepath.Clean(dir)
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 || err != nil && !errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("%s is already there; choose a new or an empty folder", dir)
	}
	path, _ := source.OnDisk()
	original, err := os.Stat(path)
	if err != nil { // it is the built-in train
		return dir, nil
	}
	above, err := filepath.Abs(dir)
	for ; err == nil && above != filepath.Dir(above); above = filepath.Dir(above) {
		info, missing := os.Stat(above)
		if missing == nil && os.SameFile(info, original) {
			return "", fmt.Errorf("%s is inside the train; choose a folder beside it", dir)
		}
	}
	return dir, err
}

// moveInto makes a draft the folder dir. An empty one stays where it is, since a terminal may be open in it.
func moveInto(draft, dir string) error {
	_, err := os.Stat(dir)
	if err != nil {
		return os.Rename(draft, dir)
	}
	entries, err := os.ReadDir(draft)
	for _, e := range entries {
		err = cmp.Or(err, os.Rename(filepath.Join(draft, e.Name()), filepath.Join(dir, e.Name())))
	}
	return err
}

// copyTrain copies the train's folder, and renames the cab files that the new cab would replace or lose to.
func (j *job) copyTrain() error {
	err := addon.CopyTree(j.spec.Dir, j.draft)
	for _, name := range []string{"panel.xml", "panel.animated.xml", "panel.animated"} {
		path := edit.PathIn(j.draft, name)
		_, absent := os.Stat(path)
		if err == nil && absent == nil {
			kept := j.unused(filepath.Base(path) + ".old")
			j.note("the train's own %s is kept as %s", filepath.Base(path), kept)
			err = os.Rename(path, filepath.Join(j.draft, kept))
		}
	}
	return err
}

// unused returns a name, with a number after it if the train has that name already.
func (j *job) unused(wanted string) string {
	for n, name := 2, wanted; ; n, name = n+1, fmt.Sprint(wanted, n) {
		_, err := os.Stat(edit.PathIn(j.draft, name))
		if err != nil {
			return name
		}
	}
}

// noteLostFiles reports files that the train found outside its own folder, and that the copy cannot find.
func (j *job) noteLostFiles(original *content.Loader, dir string) {
	errorsOf := func(ld *content.Loader) []diag.Diagnostic {
		return slices.DeleteFunc(ld.Diagnostics(), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	}
	ld := addon.Options{Encoding: j.encoding}.Loader()
	folder, _, err := new(addon.Libraries).Open(dir)
	if err == nil {
		_, err = train.Load(ld, folder, train.Options{})
	}
	if err != nil {
		j.note("the copy cannot be loaded where it is (%v); put it beside the original", err)
	} else if len(errorsOf(ld)) > len(errorsOf(original)) {
		j.note("the train uses files outside its own folder, which the copy cannot find; put it beside the original")
	}
}

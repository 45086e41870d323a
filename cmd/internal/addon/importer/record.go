package importer

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/cmd/internal/system/userfile"
)

const (
	recordName    = "import.json"
	recordVersion = 1
)

// A record is what the last import wrote. It tells the user's changes from the model's.
type record struct {
	Version  int               `json:"version"`
	Animated string            `json:"animated"` // the name of the file that lists the parts
	Place    placement         `json:"place"`
	Parts    []part            `json:"parts"`  // each after its parent
	Images   map[string]string `json:"images"` // file names, by the names of the images
	Files    map[string]string `json:"files"`  // checksums, by file name
}

// A part is an object of the model, as it was last imported.
type part struct {
	Name   string     `json:"name"`
	Parent string     `json:"parent,omitempty"`
	File   string     `json:"file"`
	Origin mgl64.Vec3 `json:"origin"`
	Axes   mgl64.Mat3 `json:"axes"`
	// Carried is the checksum of the keys that it was given to move with a parent, or "".
	Carried string `json:"carried,omitempty"`

	forgotten bool // the whole .animated file is gone, so a missing section was not removed on purpose
}

func (j *job) readRecord() error {
	path := filepath.Join(j.folder, recordName)
	data, exists, err := j.step.Read(path)
	if err != nil || !exists {
		return err
	}
	r := &j.record
	err = userfile.DecodeJSON(data, r, &r.Version, recordVersion)
	if r.Version > recordVersion {
		return fmt.Errorf("%s: %w", path, err)
	}
	files := slices.Concat(slices.Collect(maps.Keys(r.Files)), slices.Collect(maps.Values(r.Images)))
	for _, p := range r.Parts {
		files = append(files, p.File)
	}
	outside := func(name string) bool { return !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) }
	if err != nil || r.Files == nil || slices.ContainsFunc(files, outside) {
		return fmt.Errorf("%s is damaged, or is not the record of an import; restore it, or choose another folder", path)
	}
	return nil
}

func (j *job) saveRecord() error {
	data, err := json.MarshalIndent(j.record, "", "\t")
	if err != nil {
		return err
	}
	return j.step.Put(filepath.Join(j.folder, recordName), append(data, '\n'))
}

// keptBelow ends the model's share of an object file.
const keptBelow = "; Lines below this one are kept when the model is imported again."

// split parts a file into what the model gave and what has been added after it.
func split(name string, data []byte) (given, added []byte) {
	if filepath.Ext(name) != ".b3d" {
		return data, nil
	}
	given, added, _ = bytes.Cut(data, []byte(keptBelow))
	return given, bytes.TrimLeft(added, "\r\n")
}

// checksum leaves out what an editor or Git may change in a text: line ends and a byte-order mark.
func checksum(data []byte) string {
	plain := bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	return fmt.Sprintf("%.12x", sha256.Sum256(plain))
}

// read returns a file of the model's folder. For an object that is its text, whatever byte-order mark it was saved with.
func (j *job) read(name string) (data []byte, exists bool, err error) {
	data, exists, err = j.step.Read(filepath.Join(j.folder, name))
	if err != nil || filepath.Ext(name) != ".b3d" {
		return data, exists, err
	}
	d, err := edit.Parse(name, data, "")
	if err != nil {
		return nil, false, err
	}
	return []byte(d.Text()), exists, nil
}

// writeObject gives an object file a text that read would return, and keeps the way in which it was saved.
func (j *job) writeObject(name string, text []byte) error {
	path := filepath.Join(j.folder, name)
	data, _, err := j.step.Read(path)
	if err != nil {
		return err
	}
	d, err := edit.Parse(path, data, "")
	if err == nil {
		err = d.Splice(0, len(d.Text()), string(text))
	}
	if err != nil {
		return err
	}
	return j.step.Put(path, d.Bytes())
}

// put writes the model's share of a file. If the user has changed that, it stays as long as the model's is the same.
func (j *job) put(name string, given []byte) (changed bool, err error) {
	path := filepath.Join(j.folder, name)
	data, exists, err := j.read(name)
	sum := checksum(given)
	if err != nil || exists && sum == j.record.Files[name] {
		return false, err
	}
	found, added := split(name, data)
	if exists && checksum(found) != j.record.Files[name] {
		return false, fmt.Errorf("%s has been edited since it was imported, and the model has changed too; move the file away, and import again", path)
	}
	j.record.Files[name] = sum
	if filepath.Ext(name) == ".b3d" {
		return true, j.writeObject(name, slices.Concat(given, []byte(keptBelow+"\r\n"), added))
	}
	return true, j.step.Put(path, given)
}

// editAdded changes the lines that follow the model's share of an object file.
func (j *job) editAdded(name string, change func(lines []string) []string) error {
	data, _, err := j.read(name)
	if err != nil || !bytes.Contains(data, []byte(keptBelow)) {
		return err
	}
	given, added := split(name, data)
	lines := slices.Collect(strings.Lines(string(added)))
	changed := change(slices.Clone(lines))
	if slices.Equal(lines, changed) {
		return nil
	}
	return j.writeObject(name, slices.Concat(given, []byte(keptBelow+"\r\n"+strings.Join(changed, ""))))
}

// removeUnedited deletes a file that is just as it was imported.
func (j *job) removeUnedited(name string) error {
	path := filepath.Join(j.folder, name)
	data, _, err := j.read(name)
	given, added := split(name, data)
	sum := j.record.Files[name]
	delete(j.record.Files, name)
	if err != nil || len(added) > 0 || checksum(given) != sum {
		return err
	}
	return j.step.Remove(path)
}

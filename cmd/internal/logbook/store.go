// Package logbook keeps a record of every drive, and works out totals and best scores from them.
//
// Each drive has a file of its own, which only that drive writes. So programs that run at once need
// no lock, and a damaged file costs one entry. No file that cannot be read is changed or deleted.
package logbook

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"footplate/cmd/internal/system/atomicfile"
	"footplate/cmd/internal/system/pathtext"
	"footplate/cmd/internal/system/userfile"
)

const (
	version            = 1
	entryExtension     = ".json"
	recordingExtension = ".rec"
	// largestEntry is the bytes of a drive with some tens of thousands of stops.
	largestEntry = 8 << 20
	// RecordingsKept is how many of the latest drives can be watched, besides the best ones.
	RecordingsKept = 20
)

// A Folder is where a logbook is. The empty one holds nothing.
type Folder string

// In returns the logbook's folder in a configuration folder, which may be empty.
func In(configuration string) Folder {
	if configuration == "" {
		return ""
	}
	return Folder(filepath.Join(configuration, "logbook"))
}

// NewID returns a name for a drive that begins at some moment, which no other drive has.
func NewID(when time.Time) string {
	const letters = 8
	return when.UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:letters])
}

func (f Folder) file(id, extension string) string { return filepath.Join(string(f), id+extension) }

// NewRecording returns the path for the logbook's own recording of a drive, and makes the folder.
func (f Folder) NewRecording(id string) (string, error) {
	return f.file(id, recordingExtension), atomicfile.Explain(string(f), os.MkdirAll(string(f), 0o777))
}

// A stored drive is what its file holds.
type stored struct {
	Version int `json:"version"`
	Entry
}

type storedWithSpeeds struct {
	stored
	Speeds []Point `json:"speeds"`
}

// Write stores a drive and its speeds, in place of what was stored of it before.
func (f Folder) Write(e Entry, speeds []Point) error {
	data, err := json.Marshal(storedWithSpeeds{stored{version, e}, speeds})
	if err != nil {
		return err
	}
	return userfile.Write(f.file(e.ID, entryExtension), append(data, '\n'))
}

// Speeds returns the speeds of a drive, in the order in which they were driven.
func (f Folder) Speeds(id string) ([]Point, error) {
	var drive storedWithSpeeds
	err := read(f.file(id, entryExtension), &drive, &drive.stored)
	return drive.Speeds, err
}

// A Damage is a file of the logbook that cannot be read.
type Damage struct {
	File  pathtext.Path `json:"file"`
	Cause string        `json:"cause"`
}

func (d Damage) Error() string {
	return fmt.Sprintf("%s cannot be read, and is left as it is: %s", d.File, d.Cause)
}

// Read returns all that can be read of the logbook.
func (f Folder) Read() *Book {
	book := &Book{}
	files, err := os.ReadDir(string(f))
	if f != "" && err != nil && !errors.Is(err, fs.ErrNotExist) {
		book.Damage = append(book.Damage, Damage{pathtext.Path(f), userfile.Cause(err).Error()})
	}
	for _, file := range files {
		id, isEntry := strings.CutSuffix(file.Name(), entryExtension)
		if !isEntry || strings.HasPrefix(id, ".") { // file managers leave hidden files beside ours
			continue
		}
		var drive stored
		path := f.file(id, entryExtension)
		err := read(path, &drive, &drive)
		if err != nil {
			book.Damage = append(book.Damage, Damage{pathtext.Path(path), err.Error()})
			continue
		}
		drive.ID = id
		drive.Recording = firstFile(f.file(id, recordingExtension), string(drive.Recording))
		book.Drives = append(book.Drives, drive.Entry)
	}
	slices.SortFunc(book.Drives, func(a, b Entry) int { return cmp.Or(b.When.Compare(a.When), cmp.Compare(b.ID, a.ID)) })
	book.sum()
	return book
}

func firstFile(paths ...string) pathtext.Path {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && info.Mode().IsRegular() {
			return pathtext.Path(path)
		}
	}
	return ""
}

// read fills a value from a drive's file, and checks head, which is a part of that value.
func read[T stored | storedWithSpeeds](path string, into *T, head *stored) error {
	data, err := userfile.ReadPlain(path, largestEntry)
	if err != nil {
		return userfile.Cause(err)
	}
	return cmp.Or(userfile.DecodeJSON(data, into, &head.Version, version), head.check())
}

// check refuses what no drive could have stored, so that the totals stay numbers.
func (e *Entry) check() error {
	const most = 1e12
	possible := func(x float64) bool { return x >= -most && x <= most }
	switch {
	case e.When.IsZero() || e.Route.Path == "" || e.Train.Path == "":
		return errors.New("it lacks its date, its route or its train")
	case e.Seconds < 0 || e.Distance < 0 || !possible(e.Seconds) || !possible(e.Distance):
		return errors.New("its time or its distance is impossible")
	}
	for _, stop := range e.Stops {
		if !possible(stop.Error) || !possible(stop.Late) {
			return fmt.Errorf("its stop at %s is impossible", stop.Station)
		}
	}
	return nil
}

// Tidy deletes the logbook's own recordings of drives that are neither recent nor a best score.
// It keeps that of the drive with an ID, even if the clock has been put back.
func (f Folder) Tidy(keep string) {
	book := f.Read()
	for i := RecordingsKept; i < len(book.Drives); i++ {
		e := &book.Drives[i]
		own := f.file(e.ID, recordingExtension)
		if string(e.Recording) == own && e.ID != keep && !book.IsBest(e) {
			_ = os.Remove(own) // what is missed goes the next time
		}
	}
}

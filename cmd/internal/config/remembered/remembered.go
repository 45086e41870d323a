// Package remembered keeps what the program notes by itself: where the launcher was left, the
// favourites, and the view in each cab. They change all the time, so they are kept out of the
// settings, which the user edits.
package remembered

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"footplate/cmd/internal/system/pathtext"
	"footplate/cmd/internal/system/userfile"
)

const (
	fileName = "remembered.json"
	version  = 1
	// largestFile is far more than the favourites and views of any library come to.
	largestFile = 4 << 20
)

// Notes are all that is remembered. The JSON names are a stored format. A path is in full for an
// add-on on disk, and else from the top of the built-in library.
type Notes struct {
	Version    int             `json:"version"`
	Launcher   Launcher        `json:"launcher,omitzero"`
	Favourites []pathtext.Path `json:"favourites,omitempty"`
	Views      []View          `json:"views,omitempty"`
}

// Launcher is where the launcher was left.
type Launcher struct {
	Page     string        `json:"page,omitempty"`
	Route    pathtext.Path `json:"route,omitempty"`
	Train    pathtext.Path `json:"train,omitempty"` // empty for the route's own
	Start    int           `json:"start,omitempty"` // which of the route's stops, from 0
	Weather  string        `json:"weather,omitempty"`
	Computer bool          `json:"computer,omitempty"`
	Options
	// OptionsFor is the train that the safety system and the cab were chosen for.
	OptionsFor  pathtext.Path   `json:"options_for,omitempty"`
	OpenFolders []pathtext.Path `json:"open_folders,omitempty"`
}

// Options are the less usual choices for a drive. The zero value is the usual drive.
type Options struct {
	OwnTime bool    `json:"own_time,omitempty"` // the clock starts at Time, and not at the timetable's
	Time    int     `json:"time_s,omitempty"`   // since midnight
	OwnLoad bool    `json:"own_load,omitempty"` // the load is Load, and not the route's
	Load    float64 `json:"load,omitempty"`     // as for sim.Options
	Safety  string  `json:"safety,omitempty"`   // as for sim.Options
	Cold    bool    `json:"cold,omitempty"`
	Cab     string  `json:"cab,omitempty"` // the name of a file in the train's folder
	Record  bool    `json:"record,omitempty"`
}

// A View is how the driver last sat in a cab.
type View struct {
	Cab          pathtext.Path `json:"cab"`
	Offset       [3]float64    `json:"offset_m"`
	Yaw          float64       `json:"yaw_rad"`
	Pitch        float64       `json:"pitch_rad"`
	Roll         float64       `json:"roll_rad"`
	Magnify      float64       `json:"magnify"`
	Unrestricted bool          `json:"unrestricted,omitempty"`
}

// Read returns the notes in a configuration folder, which may be empty or absent.
func Read(dir string) (Notes, error) {
	path := filepath.Join(dir, fileName)
	data, err := userfile.ReadPlain(path, largestFile)
	if dir == "" || errors.Is(err, fs.ErrNotExist) {
		return Notes{Version: version}, nil
	}
	var notes Notes
	if err == nil {
		err = userfile.DecodeJSON(data, &notes, &notes.Version, version)
	}
	if err != nil {
		return Notes{}, fmt.Errorf("the favourites and views in %s cannot be read (%w); the file is left as it is, and you can delete it to start again", path, userfile.Cause(err))
	}
	return notes, nil
}

// Change changes the notes as the file now has them, since another window may have changed others.
// It writes nothing if they stay the same, or if the file cannot be read.
func Change(dir string, change func(*Notes)) error {
	notes, err := Read(dir)
	if dir == "" || err != nil {
		return err
	}
	before, _ := json.MarshalIndent(notes, "", "\t") // it has just been read
	change(&notes)
	after, err := json.MarshalIndent(notes, "", "\t")
	if err != nil || bytes.Equal(before, after) {
		return err
	}
	return userfile.Write(filepath.Join(dir, fileName), append(after, '\n'))
}

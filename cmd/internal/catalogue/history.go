package catalogue

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/atomicfile"
	"footplate/cmd/internal/duty"
	"footplate/sim"
)

const (
	recentFile    = "recent.json"
	recentVersion = 1
	mostRecent    = 30
	mostSaves     = 200
)

// An Outing is all that a player chooses for a drive. The JSON names are a stored format.
type Outing struct {
	Route    Path    `json:"route"`
	Train    Path    `json:"train,omitempty"`   // empty for the one that the route names
	Station  string  `json:"station,omitempty"` // as for sim.Options
	At       float64 `json:"at_m,omitempty"`    // in place of a station whose name is not enough
	Computer bool    `json:"computer,omitempty"`
}

// Plan finds the outing's route and train.
func (o Outing) Plan(shelf *addon.Shelf) (plan duty.Plan, err error) {
	if plan.Start = (sim.Options{Station: o.Station, Computer: o.Computer}); o.At != 0 {
		plan.Start.At = &o.At
	}
	if plan.RouteFile, err = o.Route.Open(shelf, addon.Route); err == nil {
		plan.TrainDir, err = o.Train.Open(shelf, addon.Train)
	}
	return plan, err
}

// A Recent is an outing that has been driven.
type Recent struct {
	Outing
	Title string    `json:"title"`
	When  time.Time `json:"when"`
}

type recents struct {
	Version int      `json:"version"`
	Drives  []Recent `json:"drives"`
}

// Recents returns the drives that are listed in a folder, the latest first.
func Recents(dir string) ([]Recent, error) {
	path := filepath.Join(dir, recentFile)
	data, err := os.ReadFile(path)
	if dir == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var list recents
	if err == nil {
		err = json.Unmarshal(data, &list)
	}
	if err == nil && list.Version != recentVersion {
		err = fmt.Errorf("it is of version %d", list.Version)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the recent drives in %s (%v); delete it to start a new list", path, err)
	}
	return list.Drives, nil
}

// Remember puts a drive at the top of a folder's list. A list that cannot be read is left alone.
func Remember(dir string, drive Recent) error {
	drives, err := Recents(dir)
	if dir == "" || err != nil {
		return err
	}
	drives = slices.Insert(slices.DeleteFunc(drives, func(r Recent) bool { return r.Outing == drive.Outing }), 0, drive)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, recentFile), func(w io.Writer) error {
		return json.NewEncoder(w).Encode(recents{recentVersion, drives[:min(len(drives), mostRecent)]})
	})
}

// A Save is a saved drive, as a list shows it.
type Save struct {
	File         string
	When         time.Time
	Title, Train string
	Place        string  // the station that the train was at or coming to
	Clock        float64 // seconds since midnight
	Err          error   // why it cannot be read
}

// Saves returns the latest saves under a folder, the latest first.
func Saves(dir string) (saves []Save) {
	if dir == "" {
		return nil
	}
	dir = filepath.Join(dir, "saves")
	entries, _ := os.ReadDir(dir) // with no folder there are none
	for _, e := range entries {
		if info, err := e.Info(); err == nil && info.Mode().IsRegular() && filepath.Ext(e.Name()) == ".save" {
			saves = append(saves, Save{File: filepath.Join(dir, e.Name()), When: info.ModTime(), Title: e.Name()})
		}
	}
	slices.SortStableFunc(saves, func(a, b Save) int { return b.When.Compare(a.When) })
	saves = saves[:min(len(saves), mostSaves)]
	for i := range saves {
		saves[i].Err = saves[i].read()
	}
	return saves
}

func (s *Save) read() error {
	file, err := os.Open(s.File)
	if err != nil {
		return err
	}
	defer file.Close()
	saved, err := sim.ReadSaved(file)
	if err != nil {
		return err
	}
	s.Title, s.Train, s.Place, s.Clock = strings.TrimSuffix(saved.Route, filepath.Ext(saved.Route)), saved.Train, saved.Place, saved.Time
	if f, ok := addon.BuiltinRoute().Dir().Find(saved.Route); ok && saved.Options.Origin.Route == "" {
		s.Title = duty.Title(f)
	}
	return nil
}

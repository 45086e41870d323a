package catalogue

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/moved"
	"footplate/cmd/internal/config/remembered"
	"footplate/cmd/internal/runner"
	"footplate/cmd/internal/system/userfile"
	"footplate/sim"
)

const (
	recentFile    = "recent.json"
	recentVersion = 1
	mostRecent    = 30
	// largestRecent is far more than the bytes of that many drives.
	largestRecent = 4 << 20
)

// A Choice is all that a player chooses for a drive. The JSON names are a stored format.
type Choice struct {
	Route    Path    `json:"route"`
	Train    Path    `json:"train,omitempty"`   // empty for the one that the route names
	Station  string  `json:"station,omitempty"` // as for sim.Options
	At       float64 `json:"at_m,omitempty"`    // in place of a station whose name is not enough
	Computer bool    `json:"computer,omitempty"`
	Weather  string  `json:"weather,omitempty"` // as for sim.Options
	remembered.Options
}

// AfterMove returns the choice with the paths that its route and train have after any move of their library.
func (o Choice) AfterMove(libraries *addon.Libraries) (Choice, error) {
	var route moved.Place
	var err error
	if !o.Route.Builtin() {
		route, err = moved.Find(libraries, addon.Route, string(o.Route))
		o.Route = Path(route.Path)
	}
	if !o.Train.Builtin() && err == nil {
		var train string
		train, err = moved.FindTrain(libraries, string(o.Train), route.Path)
		o.Train = Path(train)
	}
	return o, err
}

// Plan finds the choice's route and train.
func (o Choice) Plan(libraries *addon.Libraries) (plan runner.Plan, err error) {
	plan.Start = (sim.Options{Station: o.Station, Computer: o.Computer, Weather: o.Weather, Safety: o.Safety, Cold: o.Cold})
	plan.Panel = o.Cab
	if o.OwnTime {
		plan.Start.Time = new(float64(o.Time))
	}
	if o.OwnLoad {
		plan.Start.Load = &o.Load
	}
	if o.At != 0 {
		plan.Start.At = &o.At
	}
	plan.RouteFile, err = o.Route.Open(libraries, addon.Route)
	if err == nil {
		plan.TrainDir, err = o.Train.Open(libraries, addon.Train)
	}
	return plan, err
}

// A Recent is a choice that has been driven.
type Recent struct {
	Choice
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
	data, err := userfile.ReadPlain(path, largestRecent)
	if dir == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var list recents
	if err == nil {
		err = userfile.DecodeJSON(data, &list, &list.Version, recentVersion)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the recent drives in %s (%w); the file is left as it is, and you can delete it to start a new list", path, userfile.Cause(err))
	}
	return list.Drives, nil
}

// Remember puts a drive at the top of a folder's list, in place of its earlier entry and of any that
// it had before a move. A list that cannot be read is left alone.
func Remember(dir string, drive Recent, formerly ...Choice) error {
	drives, err := Recents(dir)
	if dir == "" || err != nil {
		return err
	}
	drives = slices.Insert(slices.DeleteFunc(drives, func(r Recent) bool { return r.Choice == drive.Choice || slices.Contains(formerly, r.Choice) }), 0, drive)
	data, err := json.Marshal(recents{recentVersion, drives[:min(len(drives), mostRecent)]})
	if err != nil {
		return err
	}
	return userfile.Write(filepath.Join(dir, recentFile), append(data, '\n'))
}

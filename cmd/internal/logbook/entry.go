package logbook

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"footplate/cmd/internal/config"
	"footplate/cmd/internal/system/pathtext"
	"footplate/content"
	"footplate/sim"
)

// An Entry is one drive. The JSON names are a stored format, and what the logbook command prints.
type Entry struct {
	ID      string    `json:"id"` // the name of its files
	When    time.Time `json:"when"`
	Route   AddOn     `json:"route"`
	Train   AddOn     `json:"train"`
	Weather string    `json:"weather,omitempty"` // as for sim.Options

	// The ending and the score are those of the whole run, even if it was resumed.
	Ending   sim.Ending `json:"ending,omitempty"` // empty if the driver left before the end
	Score    int        `json:"score"`
	Possible int        `json:"possible_score"`

	// These count only what was driven since the run began or was resumed, so entries can be added up.
	Seconds        float64          `json:"driven_s"`
	Distance       float64          `json:"distance_m"`
	Stops          []sim.StopReport `json:"stops"`
	PassedAtDanger int              `json:"signals_passed_at_danger"`

	Conditions
	// Saves holds the state's hash at each save, by which a resumed drive finds the one that it continues.
	Saves []string `json:"saves,omitempty"`
	// Recording is a file that shows the drive. It is stored only if the driver asked for one. A
	// Book gives the logbook's own where it has that, and nothing if there is no such file now.
	Recording pathtext.Path `json:"recording,omitempty"`
}

// Conditions say what help a driver had.
type Conditions struct {
	Aids     []config.Aid `json:"aids"`
	Computer bool         `json:"computer,omitempty"` // drove at least a part
	Jumped   bool         `json:"jumped,omitempty"`   // to a station
	Rewound  bool         `json:"rewound,omitempty"`
	Lesson   bool         `json:"lesson,omitempty"`
	Resumed  bool         `json:"resumed,omitempty"`
	// Untraced says that it goes on from a save or a recording whose driving the logbook does not have.
	Untraced bool `json:"untraced,omitempty"`
}

// After returns the conditions of a run whose earlier part had others.
func (c Conditions) After(earlier Conditions) Conditions {
	c.Aids = slices.Clone(c.Aids)
	for _, aid := range earlier.Aids {
		if !slices.Contains(c.Aids, aid) {
			c.Aids = append(c.Aids, aid)
		}
	}
	c.Computer, c.Jumped, c.Rewound = c.Computer || earlier.Computer, c.Jumped || earlier.Jumped, c.Rewound || earlier.Rewound
	c.Lesson, c.Untraced = c.Lesson || earlier.Lesson, c.Untraced || earlier.Untraced
	return c
}

// Ranked reports whether the drive can be a best score: the player drove all of it, and got somewhere.
// A jump would let one stop be scored again and again.
func (e *Entry) Ranked() bool {
	return !e.Computer && !e.Jumped && !e.Lesson && !e.Untraced && (e.Possible > 0 || e.Ending == sim.Finished)
}

// OnTime counts the stops at which the train was not late.
func (e *Entry) OnTime() (count int) {
	for _, stop := range e.Stops {
		if !Late(stop) {
			count++
		}
	}
	return count
}

// Late reports whether a stop lost points for its time.
func Late(stop sim.StopReport) bool {
	return stop.Late > sim.GoodLateness
}

// An AddOn is the route or the train of a drive.
type AddOn struct {
	Title string `json:"title"`
	// Path is in full if the add-on is on disk, and else from the top of the built-in library.
	Path pathtext.Path `json:"path"`
}

// AddOnOf returns the add-on for a route's file or a train's folder.
func AddOnOf(f content.File, title string) AddOn {
	full, _ := f.OnDisk()
	return AddOn{title, pathtext.Path(cmp.Or(full, f.Path()))}
}

// A Key is the same for an add-on wherever its library is, so best scores outlast a move.
type Key string

// Key returns the add-on's key.
func (a AddOn) Key() Key { return KeyOf(string(a.Path)) }

// KeyOf returns the key of the add-on at a path, given as for an AddOn.
func KeyOf(path string) Key {
	slashed := strings.ToLower(filepath.ToSlash(path))
	if !filepath.IsAbs(path) {
		return Key("built in:" + slashed)
	}
	inside := 0
	for _, top := range []string{"/railway/route/", "/train/", "/scenarios/"} {
		inside = max(inside, strings.LastIndex(slashed, top))
	}
	return Key(slashed[inside:])
}

// A Point is a track position in metres, and the speed there in m/s.
type Point [2]float64

package sim

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"footplate/content"
	"footplate/route"
	"footplate/sim/internal/archive"
	"footplate/train"
)

// The reasons for refusing a save or a recording. Errors wrap them, and read well after the
// file's name and a colon.
var (
	ErrForeign  = archive.ErrForeign
	ErrTooNew   = archive.ErrTooNew
	ErrCutShort = archive.ErrCutShort
	ErrDamaged  = archive.ErrDamaged
	ErrChanged  = errors.New("its route or train has changed since it was made")
)

// A digest names one of the files that decide how a run goes, and its contents.
type digest struct {
	File string `json:"file"`
	Sum  string `json:"sum"`
}

// digestsOf reads the files now, for an author may edit them during the run. Line ends are
// left out, since copying between systems changes them.
func digestsOf(lists ...[]content.File) []digest {
	var digests []digest
	for _, f := range slices.Concat(lists...) {
		data, _ := f.Read() // one that has vanished counts as empty
		digests = append(digests, digest{f.Name(), fingerprint(bytes.ReplaceAll(data, []byte{'\r'}, nil))})
	}
	return digests
}

// about is the header of a save or recording. The JSON names are a stored format.
type about struct {
	Route   string   `json:"route"`
	Train   string   `json:"train"`
	Place   string   `json:"place"`
	Time    float64  `json:"time_s"`
	Options Options  `json:"options"`
	Content []digest `json:"content"`
}

func (w *World) startFile(out io.Writer, kind string) (*archive.Writer, error) {
	if w.player == nil {
		return nil, errors.New("a world with no train cannot be saved")
	}
	a := about{Route: w.route.File.Name(), Train: w.player.spec.Name, Time: w.Time(), Options: w.options, Content: w.digests}
	a.Options.Safety = w.safety.Name // a later version may choose otherwise
	if station := w.stationStatus(w.player).Station; station != nil {
		a.Place = station.Name
	}
	header, err := json.Marshal(a)
	if err != nil {
		return nil, err
	}
	state, err := w.capture()
	if err != nil {
		return nil, err
	}
	file := archive.NewWriter(out, kind, header)
	file.Write(archive.Entry{State: state})
	return file, file.Err()
}

// Save writes the world's state, from which [Saved.Resume] carries on.
func (w *World) Save(out io.Writer) error {
	file, err := w.startFile(out, archive.Save)
	if err != nil {
		return err
	}
	file.Write(archive.Entry{End: true})
	return file.Err()
}

// Saved is a save or a recording that has been read. Load the content that its Options name,
// with their seed, and then resume or replay it.
type Saved struct {
	// Options are those that the run began with. Set OtherTrains before going on.
	Options Options
	// Force, if set, lets it be used though it is cut short or its content has changed.
	Force bool

	Route, Train string  // the names of the route's file and the train's folder
	Place        string  // the station that the train was at or coming to
	Time         float64 // seconds since midnight
	Recording    bool    // it can be replayed

	digests []digest
	file    *archive.File
}

// ReadSaved reads a save or a recording.
func ReadSaved(in io.Reader) (*Saved, error) {
	file, err := archive.Read(in)
	if err != nil {
		return nil, err
	}
	var a about
	if err := json.Unmarshal(file.About, &a); err != nil {
		return nil, fmt.Errorf("%w at line 1: %v", ErrDamaged, err)
	}
	return &Saved{
		Options: a.Options, Route: a.Route, Train: a.Train, Place: a.Place, Time: a.Time,
		Recording: file.Kind == archive.Recording, digests: a.Content, file: file,
	}, nil
}

// open builds a world for the file, and says why it does not fit the content, if it does not.
func (s *Saved) open(r *route.Route, spec *train.Spec) (w *World, misfit, err error) {
	if spec == nil {
		return nil, nil, errors.New("it needs its train")
	}
	if w, err = build(r, spec, s.Options); err != nil {
		return nil, nil, err
	}
	if d, found := firstMissing(s.digests, w.digests); found {
		return w, fmt.Errorf("%w: %s differs", ErrChanged, d.File), nil
	}
	if d, found := firstMissing(w.digests, s.digests); found {
		return w, fmt.Errorf("%w: %s is new", ErrChanged, d.File), nil
	}
	return w, nil, nil
}

// firstMissing returns the first of some files whose contents none of the others has. Order does
// not count, since a later version may read them in another.
func firstMissing(files, others []digest) (digest, bool) {
	left := map[string]int{}
	for _, d := range others {
		left[d.Sum]++
	}
	for _, d := range files {
		if left[d.Sum]--; left[d.Sum] < 0 {
			return d, true
		}
	}
	return digest{}, false
}

// load restores a snapshot from the file, as the start of what can be rewound.
func (s *Saved) load(w *World, state json.RawMessage, changed error) error {
	if err := w.restore(state); err != nil && changed != nil {
		return fmt.Errorf("%w, too much to go on from it: %v", changed, err)
	} else if err != nil {
		return fmt.Errorf("%w: %v", ErrDamaged, err)
	}
	if w.player.train.PluginRestarted() {
		w.note(LogChanged, 0, "The safety plug-in has changed since this was saved, so it starts afresh")
	}
	w.history = w.history[:0]
	w.keepMoment()
	return nil
}

// Resume returns the world as it was saved, or as a recording left it. With Force, it goes on
// even from a file that is cut short or whose content has changed, so long as the state fits.
func (s *Saved) Resume(r *route.Route, spec *train.Spec) (*World, error) {
	w, changed, err := s.open(r, spec)
	if err = s.refuse(err, changed); err != nil {
		return nil, err
	}
	var last json.RawMessage
	for _, e := range s.file.Entries {
		if e.State != nil {
			last = e.State
		}
	}
	if err := s.load(w, last, changed); err != nil {
		return nil, err
	}
	return w, nil
}

func (s *Saved) refuse(err, changed error) error {
	switch {
	case err != nil || s.Force:
		return err
	case !s.file.Whole:
		return ErrCutShort
	}
	return changed
}
